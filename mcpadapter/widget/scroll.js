// Keeping the buyer's place in a list.

/**
 * Notes how far down the buyer is, and returns a function that goes back there. Either
 * this page scrolls, or the host fits the frame to it and scrolls a page of its own,
 * which a sandboxed frame can measure and move only by way of an element.
 */
async function bookmark() {
  const ownOffset = scrollY;
  const hiddenByHost = await new Promise((resolve) => {
    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
      observer.disconnect();
      resolve(intersectionRect.top);
    });
    observer.observe(document.body);
  });

  function scrollHost() {
    const mark = el("div", { style: `position: absolute; top: ${hiddenByHost}px; width: 1px; height: 1px` });
    document.body.append(mark);
    mark.scrollIntoView({ block: "start" });
    mark.remove();
  }

  const frameHeight = innerHeight;
  return () => {
    if (ownOffset > 0 || hiddenByHost === 0) return scrollTo(0, ownOffset);
    // The host may take a while to give the frame its old height.
    const whenThereIsRoom = () => innerHeight === frameHeight && scrollHost();
    addEventListener("resize", whenThereIsRoom, { signal: AbortSignal.timeout(5000) });
    whenThereIsRoom();
  };
}

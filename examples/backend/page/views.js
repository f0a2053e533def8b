// What every part of the page draws with. Strings only ever become text nodes, so nothing typed is markup.

export const $ = (selector, within = document) => within.querySelector(selector);

/** Makes an element from a selector such as "p.quiet". Children that are false, empty or 0 are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const button = (selector, onclick, ...children) => Object.assign(el(selector, ...children), { type: "button", onclick });
export const line = (...parts) => parts.filter(Boolean).join(" · ");
export const words = (name) => name?.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ").toLowerCase().replace(/\b(vin|vat|suv|lpg|[afr]wd)\b/, (short) => short.toUpperCase());
export const percent = (share) => (share < 0.01 ? "<1%" : `${Math.min(99, Math.round(share * 100))}%`);
export const nameOf = ({ year, make, model }) => [year, make, model].filter(Boolean).join(" ");
export const specsOf = ({ mileage, fuel, transmission, color, baseColor }) => line(
  mileage && `${mileage.value.toLocaleString()} ${mileage.unit}`, words(fuel), words(transmission), color ?? words(baseColor));
export const money = ({ amount, currency }) => amount.toLocaleString(undefined, currency && { style: "currency", currency, trailingZeroDisplay: "stripIfInteger" });

/** Fills an element's background as far as a share reaches. */
export function withBar(element, share) {
  element.style.setProperty("--share", `${share * 100}%`);
  return element;
}

/** Shows a question's options, with its two ways out. */
export function questionView({ text, options, none, unknown }, answer) {
  const option = (o) => withBar(button("button.option", () => answer(o), el("span", o.label), el("span.quiet", percent(o.probability))), o.probability);
  const wayOut = (o) => button("button.chip", () => answer(o), line(o.label, o.probability >= 0.05 && percent(o.probability)));
  return [el("h2.question", text), ...(options ?? []).map(option), el("p.row", [none, unknown].filter(({ id }) => id).map(wayOut))];
}

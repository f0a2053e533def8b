// Every node is built here, and strings only ever become text nodes, so that
// nothing a seller writes can be read as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

/** Makes an element from "tag.class.class". Children that are absent or empty are left out. */
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(node, attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const icons = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  expand: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  shrink: "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M7 7l10 10M17 7L7 17",
  question: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.3M12 18.5v.01",
  pin: "M12 21s7-6.2 7-11.5a7 7 0 0 0-14 0C5 14.8 12 21 12 21zM12 7.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
};

function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icons[name] }));
}

function isWebAddress(text) {
  return /^https?:\/\//i.test(text);
}

function fullScreenButton() {
  return el("button.expand", { onclick: () => host.toggleFullScreen() },
    el("span.when-inline", {}, icon("expand"), say("Full screen")),
    el("span.when-fullscreen", {}, icon("shrink"), say("Exit full screen")));
}

/** A description list of those [name, value] pairs that have a value. The names are given in English. */
function facts(className, pairs) {
  const rows = pairs.filter(([, value]) => value).map(([name, value]) => el("div", {}, el("dt", {}, say(name)), el("dd", {}, value)));
  return rows.length > 0 && el(`dl.${className}`, {}, rows);
}

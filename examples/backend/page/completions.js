// The list of completions under the box. The focus stays in the box, and the arrow keys move the choice.

import { call, latest } from "./server.js";
import { $, el } from "./views.js";

const input = $("#text");
const list = $("#completions");
const next = latest();
const longest = 200; // more than this is an advert, which needs no completing

export function closeCompletions() {
  list.replaceChildren();
  input.removeAttribute("aria-activedescendant");
  return next();
}

/** Offers completions for what the box holds. Picking a trim submits the form. */
export async function complete() {
  const signal = closeCompletions();
  const text = input.value;
  if (!text.trim() || text.length > longest || text.includes("\n")) return;
  const completions = await call(`GET completions?${new URLSearchParams({ text })}`, undefined, signal);
  list.replaceChildren(...completions.map((completion, i) => Object.assign(el("li", completion.text), {
    id: `completion-${i}`,
    role: "option",
    onclick() {
      input.value = `${completion.line} `;
      return completion.level === "trim" ? input.form.requestSubmit() : complete();
    },
  })));
}

const chosen = () => $("[aria-selected=true]", list);

/** Moves the choice, which passes through the text as typed between the last option and the first. */
function move(step) {
  const stops = [null, ...list.children];
  const to = stops.at((stops.indexOf(chosen()) + step) % stops.length);
  for (const option of list.children) option.ariaSelected = option === to;
  input.setAttribute("aria-activedescendant", to?.id ?? "");
}

input.addEventListener("keydown", (event) => {
  const action = {
    ArrowDown: list.firstChild && (() => move(1)),
    ArrowUp: list.firstChild && (() => move(-1)),
    Escape: closeCompletions,
    Enter: () => (chosen() ? chosen().click() : input.form.requestSubmit()),
  }[event.key];
  if (!action || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  action();
});
input.addEventListener("blur", closeCompletions);
list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would lose the focus before the click

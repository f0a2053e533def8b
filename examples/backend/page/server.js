// Calling the server, and telling the person what came of it.

import { $, button, el } from "./views.js";

/** Calls a route such as "POST stock", with a body of JSON or a file. */
export async function call(route, body, signal) {
  const [method, path] = route.split(" ");
  const content = body instanceof File ? { body } : body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, text;
  try {
    response = await fetch(`api/${path}`, { method, signal, ...content });
    text = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new Error("the server did not answer. Try again.");
  }
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

/** Makes a change, during which the part of the page that asked for it is out of use. */
export async function write(part, route, body) {
  const focused = document.activeElement;
  hush();
  part.inert = true;
  try {
    return await call(route, body);
  } finally {
    part.inert = false;
    if (document.activeElement === document.body) focused.focus();
    dispatchEvent(new Event("written")); // after a failure too, since only the reply may have been lost
  }
}

/** Returns a function that gives a new signal, and aborts the last one, so that a late reply stays away. */
export function latest() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

export function hush() {
  for (const box of ["#failure", "#notice"]) $(box).replaceChildren();
}

function show(box, ...parts) {
  hush();
  $(box).append(el("div", parts), button("button.chip", hush, "Dismiss"));
}

export const say = (text, warnings = [], action) => show("#notice", el("p", text), ...warnings.map((warning) => el("p.problem", warning)), action);

export function report(error) {
  if (error.name !== "AbortError") show("#failure", el("p.problem", error.message));
}

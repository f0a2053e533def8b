// A paged list of cars, which the stock and the review list both are.

import { call, latest } from "./server.js";
import { $, button, el } from "./views.js";

/**
 * Keeps a section's list up to date. The rows come from a route's reply, and query gives the route's own
 * parameters. It returns a function that shows the first page.
 */
export function pagedList(section, { route, size, query = () => ({}), rows, empty }) {
  const next = latest();
  const [back, place, forward] = [button("button.chip", () => show(page - 1), "Previous"), el("span.quiet"), button("button.chip", () => show(page + 1), "Next")];
  $("nav", section).append(back, place, forward);
  place.role = "status";
  let page = 0;

  async function show(wanted) {
    const signal = next();
    page = Math.max(wanted, 0);
    section.ariaBusy = true;
    const reply = await call(`GET ${route}?${new URLSearchParams({ ...query(), page, size })}`, undefined, signal)
      .finally(() => (section.ariaBusy = signal.aborted)); // if so, a newer call is under way
    const total = reply.totalVehicles;
    const last = Math.max(Math.ceil(total / size) - 1, 0);
    if (page > last) return show(last); // its only car has left

    const focused = section.contains(document.activeElement) && document.activeElement;
    $(".total", section).textContent = total;
    $(".cars", section).replaceChildren(...(total ? rows(reply) : [el("li.quiet", empty())]));
    $("nav", section).hidden = last === 0;
    place.textContent = `${page * size + 1}–${Math.min((page + 1) * size, total)} of ${total}`;
    [back.disabled, forward.disabled] = [page === 0, page === last];
    if (focused && (!focused.isConnected || focused.disabled)) { // a keyboard keeps its place
      (document.getElementById(focused.id) ?? $("[open] > summary", section) ?? section).focus({ preventScroll: true });
    }
  }

  addEventListener("written", () => show(page));
  show(0);
  return () => show(0);
}

// The cars that are in stock and wait for an answer.

import { pagedList } from "./list.js";
import { say, write } from "./server.js";
import { $, button, el, line, nameOf, questionView, specsOf } from "./views.js";

const section = $("#review");
let opened; // the id of the car whose question is on show

/** Answers or declines, and once the car is settled opens the one that follows it. */
async function settle(route, body, following) {
  const { vehicle, question, warnings } = await write(section, route, body);
  if (!question) opened = following?.vehicle.id;
  const trim = vehicle.catalog ? `is the ${line(vehicle.trim, vehicle.finish)}` : "stays as typed";
  say(`The ${nameOf(vehicle)} ${question ? "has another question" : trim}.`, warnings);
}

function pendingView({ vehicle, text, question }, i, cars) {
  const [path, following] = [`review/${vehicle.id}`, cars[i + 1]];
  const summary = el("summary", el("b", nameOf(vehicle)), el("span.quiet", line(vehicle.plate ?? vehicle.externalId ?? vehicle.vin, text)));
  summary.onclick = () => {
    opened = opened === vehicle.id ? undefined : vehicle.id;
  };
  const view = el("details", summary, el("div.card",
    el("p.quiet", specsOf(vehicle)),
    questionView(question, ({ id }) => settle(`POST ${path}`, { answer: id }, following)),
    el("div.others", button("button", () => settle(`DELETE ${path}`, undefined, following), "Keep it as typed"))));
  return el("li", Object.assign(view, { name: "review", open: vehicle.id === opened }));
}

pagedList(section, {
  route: "review",
  size: 5,
  rows: ({ cars }) => cars.map(pendingView),
  empty: () => "No car waits for an answer.",
});

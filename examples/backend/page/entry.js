// Adding a car: describe it, answer the questions, and choose how it goes into stock.

import { closeCompletions, complete } from "./completions.js";
import { doubtsView, resultView } from "./result.js";
import { call, hush, latest, say, write } from "./server.js";
import { $, button, nameOf, words } from "./views.js";

const input = $("#text");
const next = latest();

/** Clears the last step, and drops any reply to it that is still on its way. */
function nextStep() {
  closeCompletions();
  for (const part of ["#doubts", "#failure", "#result", "#spoken"]) $(part).replaceChildren();
  return next();
}

/** Searches for the text. The answers are the options picked so far. */
async function search(answers = []) {
  const description = { text: input.value, answers: answers.map(({ id }) => id) };
  const result = await call("POST search", description, nextStep());
  hush();
  $("#result").replaceChildren(...resultView(description.text, answers, result, {
    answer: (option) => search([...answers, option]),
    undo: () => search(answers.slice(0, -1)),
    add: (choice) => add({ ...description, ...choice }),
  }));
  $("#spoken").textContent = $("#result h2").textContent;
  if (document.activeElement === document.body) $("#result").focus(); // the button that had the focus is gone
}

/** Puts what a picture says in the box. A doubtful VIN goes there only when the person picks it. */
async function scan(file) {
  const signal = nextStep();
  say("Reading the picture…");
  const { text = "", doubtfulVins = [] } = await call("POST picture", file, signal).finally(hush);
  if (!text && !doubtfulVins.length) throw new Error("the picture does not say which car it is. Photograph the papers or the VIN, close up.");
  input.value = text;
  if (text) await search();
  $("#doubts").replaceChildren(...doubtsView(doubtfulVins, (vin) => {
    input.value = `${vin} ${input.value}`.trim();
    return search();
  }));
}

/** If it fails the result stays, to be tried again: the server knows a repeat. */
async function add(choice) {
  const car = await write($("#result"), "POST stock", choice);
  if (input.value === choice.text) {
    nextStep();
    input.value = "";
  }
  input.focus();
  if (car.known) {
    const mayBeTwin = !car.vin && !car.plate;
    const news = car.changed ? ` Updated: ${car.changed.map(words).join(", ")}.` : "";
    say(`The ${nameOf(car)} is in stock already.${news}`, mayBeTwin ? [] : car.warnings,
      mayBeTwin && button("button.chip", () => add({ ...choice, another: true }), "Add another like it"));
  } else {
    say(`Added the ${nameOf(car)} to stock${car.review?.question ? ", with a question to review" : ""}.`, car.warnings);
  }
}

input.addEventListener("input", () => {
  nextStep();
  complete();
});
$("#describe").addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
$("#camera").addEventListener("click", () => $("#picture").click());
$("#picture").addEventListener("change", ({ target }) => {
  if (target.files.length) scan(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});

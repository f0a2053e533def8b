// How the result of a search looks.

import { button, el, line, percent, questionView, withBar, words } from "./views.js";

export const doubtsView = (vins, take) => (vins.length
  ? [el("span.quiet", "The VIN is not clear. Pick it if it is the same as on the car:"), ...vins.map((vin) => button("button.chip", () => take(vin), vin))]
  : []);

export function resultView(text, answers, result, { answer, undo, add }) {
  const { status, hints, candidates, questions, assumptions = [], problems = [], corrections = [] } = result;
  const asTyped = (summary) => el("details", el("summary", summary), asTypedView(result, add));
  const isDispute = questions?.[0].field === "vin"; // until that is settled, nobody knows which car to add
  const outcome = {
    high_confidence_match: () => el("div.card.sure",
      el("h2", "This is the car"),
      candidateView(candidates[0], add, "button.primary"),
      assumptions.length && el("p.quiet", `Assumed, as the text does not say: ${assumptions.map(({ value }) => words(value)).join(", ")}.`),
      asTyped("Not this one? Add it as typed")),
    multiple_candidates: () => el("div.card",
      questionView(questions[0], answer),
      !isDispute && el("div.others",
        button("button", () => add({}), "Add now, answer later"),
        el("details", el("summary", "Choose among the likeliest trims"), candidates.map((candidate) => candidateView(candidate, add, "button"))),
        asTyped("Add it as typed, with no trim"))),
    no_matches: () => el("div.card",
      el("h2", "No trim of the catalogue fits"),
      el("p.quiet", "Change the description, or add the car as typed. It gets the facts that are sure."),
      asTypedView(result, add)),
  };
  return [
    readingView(text, hints.spans ?? []),
    ...corrections.map(({ from, to }) => el("p.quiet", `Read “${from}” as “${to}”.`)),
    ...problems.map(({ message }) => el("p.problem", message)),
    answers.length && el("p.row.answers", `You said: ${line(...answers.map(({ label }) => label))}`, button("button.chip", undo, "Undo")),
    el("div.outcome", outcome[status](), factsView(result)),
  ].filter(Boolean);
}

const isAdvert = (text) => text.length > 200 || text.trim().includes("\n");

/** Shows the text with each span's field under its words. Of an advert it shows only those words. */
function readingView(text, spans) {
  const marks = []; // spans that overlap share a mark: "320d" is a model, a badge and a fuel
  for (const { start, end, field } of spans) {
    if (!(start < marks.at(-1)?.end)) marks.push({ start, end, fields: new Set() });
    const mark = marks.at(-1);
    mark.end = Math.max(mark.end, end);
    mark.fields.add(words(field));
  }
  const bytes = new TextEncoder().encode(text); // spans count UTF-8 bytes
  const between = (start, end) => new TextDecoder().decode(bytes.subarray(start, end));
  const plain = (start, end) => !isAdvert(text) && /[^\s,;]/.test(between(start, end)) && el("span", between(start, end));
  return el("p.reading", marks.flatMap(({ start, end, fields }, i) => [
    plain(marks[i - 1]?.end, start),
    el("span", el("mark", between(start, end)), el("small", [...fields].join(", "))),
  ]), plain(marks.at(-1)?.end));
}

/** Shows the likeliest value of each field, which comes first among the facts. */
function factsView({ facts, open = [] }) {
  const likeliest = facts.filter((fact, i) => fact.field !== facts[i - 1]?.field);
  const shown = ({ field, value }) => (field === "power" ? `${value} kW` : ["make", "model", "finish"].includes(field) ? value : words(value));
  const isOpen = ({ field, stated }) => !stated && open.includes(field); // what the dealer states is stored, however sure
  return facts.length && el("table.facts",
    el("caption", "What is known"),
    likeliest.map((fact) => el(isOpen(fact) ? "tr.open" : "tr",
      el("th.quiet", fact.field),
      el("td", shown(fact), isOpen(fact) && "?"),
      el("td.quiet", fact.stated ? "stated" : "inferred"),
      withBar(el("td.quiet", percent(fact.probability)), fact.probability))));
}

function candidateView({ trim, confidence }, add, selector) {
  const years = trim.yearFrom && `${trim.yearFrom}–${trim.yearTo ?? "today"}`;
  return el("div.candidate",
    el("div",
      el("h3", `${trim.make} ${trim.model} ${trim.name}`),
      el("p.quiet", line(trim.generation, years, words(trim.fuel), words(trim.transmission), words(trim.body)))),
    el("p.confidence", el("b", percent(confidence)), " likely"),
    button(selector, () => add({ trim: { provider: trim.provider, id: trim.id } }), "Add to stock"));
}

/** Asks for the names of a car that gets no trim. Where the matcher knows none, it suggests the words that were not read. */
function asTypedView({ facts, open = [], hints }, add) {
  const unread = [...(hints.words ?? [])];
  const name = (field) => (!open.includes(field) && facts.find((fact) => fact.field === field)?.value) || hints[field] || unread.shift() || "";
  const field = (label, properties) => el("label", label, Object.assign(el("input"), properties));
  const form = el("form.fields",
    field("Make", { name: "make", value: name("make"), required: true }),
    field("Model", { name: "model", value: name("model"), required: true }),
    field("Version, if any", { name: "trim" }),
    el("button.primary", "Add as typed"));
  form.onsubmit = (event) => {
    event.preventDefault();
    add({ asTyped: Object.fromEntries(new FormData(form)) });
  };
  return form;
}

// What is on screen, and how it changes.

const main = document.querySelector("main");

/** Draws the view that is on screen. It is kept so that a change of language can draw it again. */
let view;

/**
 * The buyer's list: the search that it shows, the changes to its arguments that are
 * on their way, and why the last ones failed. It outlasts a look at one listing.
 */
let list;

const host = new Host({
  "tool-result": showResult,
  "tool-cancelled": () => show(() => el("p.placeholder", {}, say("The search was cancelled."))),
  "locale-changed": () => show(view),
});

function show(next, focus) {
  view = next;
  document.documentElement.lang = language();
  document.title = say("Vehicles for sale");
  main.replaceChildren(view());
  if (focus) main.querySelector(focus)?.focus();
}

function listView() {
  return resultsView(list, { open: openListing, change: searchAgain });
}

/** The text of a result that has nothing to draw. A failure's is JSON. */
function messageOf(result) {
  const text = result.content?.find((part) => part.type === "text")?.text ?? say("There is nothing to show.");
  try {
    return JSON.parse(text).message;
  } catch {
    return text;
  }
}

function viewOf(result) {
  return result._meta?.["trimline/view"] ?? {};
}

function showResult(result) {
  const { search, vehicle, inStock } = viewOf(result);
  list = { search };
  if (search) show(listView);
  else if (vehicle) show(() => detailsView({ vehicle }, { inStock }));
  else show(() => el("p.notice", { role: "alert" }, messageOf(result)));
}

async function openListing(listing) {
  const { search } = list;
  const returnThere = await bookmark();
  function back() {
    show(listView);
    const opener = main.querySelectorAll(".open")[list.search.result.listings.indexOf(listing)];
    (opener ?? main.querySelector("h1")).focus({ preventScroll: true });
    if (list.search === search) returnThere();
    tellModel("The buyer is looking at the list of results.");
  }
  show(() => detailsView(listing, { inStock: true, back }), "h1");
  const { vehicle } = listing;
  const price = vehicle.price?.amount > 0 && formatMoney(vehicle.price.amount, vehicle.price.currency, { locale: "en-US" });
  tellModel(joined(", ", `The buyer is looking at the ${titleOf(vehicle)}`, price, vehicle.id && `id ${vehicle.id}`, vehicle.vin && `VIN ${vehicle.vin}`));
}

/** Lets the model answer a question about "this one". */
function tellModel(text) {
  host.suggest("ui/update-model-context", { content: [{ type: "text", text }] });
}

/** Repeats the search with other arguments, then focuses a selector. */
async function searchAgain(changes, focus) {
  const { search } = list;
  const asked = (list = { search, pending: changes });
  main.firstElementChild.ariaBusy = true;
  const result = await host.request("tools/call", { name: search.tool, arguments: { ...search.arguments, ...changes } })
    .catch((error) => ({ content: [{ type: "text", text: error.message }] }));
  if (list !== asked) return;
  const found = viewOf(result).search;
  list = found ? { search: found } : { search, failure: messageOf(result) };
  if (view !== listView) return; // the buyer has opened a listing meanwhile
  show(listView, found && focus);
  main.querySelector("[role=alert]")?.focus();
}

show(() => el("p.placeholder", {}, say("Looking through the stock…")));
host.connect();

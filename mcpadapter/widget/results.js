// One page of a search.

/** Names the fields of some parts of a fit, after a label. */
function fieldsLine(label, parts) {
  const names = new Set(parts.map((part) => fieldName(part.condition.field)));
  return names.size > 0 && el("p.small.unmet", {}, labelled(label, [...names].join(", ")));
}

function card(listing, open) {
  const { vehicle, fit, distance } = listing;
  const { dealer = {} } = vehicle.listing ?? {};
  const unmet = fit.parts?.filter((part) => !part.met) ?? [];
  const where = joined(" · ", formatDistance(distance), joined(", ", dealer.city, dealer.region) || dealer.name);
  return el("li.card", {},
    picture(vehicle, photosOf(vehicle)[0]),
    fit.parts && el(unmet.length > 0 ? "span.badge.fit.unmet" : "span.badge.fit.met", {}, say("{0}% fit", fit.score)),
    el("div.text", {},
      el("h2", {}, el("button.open", { onclick: () => open(listing) }, titleOf(vehicle))),
      el("p.muted.one-line", {}, trimOf(vehicle)),
      el("p.figures", {}, el("span.price", {}, formatPrice(vehicle)), el("span.muted", {}, formatDistance(vehicle.mileage))),
      el("ul.chips", {}, [reservation(vehicle), fuelOf(vehicle), inWords(vehicle.drive)].map((text) => text && el("li", {}, text))),
      fieldsLine(say("Not met"), unmet.filter((part) => !part.unstated)),
      fieldsLine(say("Not stated"), unmet.filter((part) => part.unstated)),
      where && el("p.small.muted.where", {}, icon("pin"), el("span.one-line", {}, where))));
}

function overview({ summary, listings }) {
  const span = (range, format) => range && [...new Set([range.min, range.max])].map(format).join(" – ");
  const inKilometers = listings.some(({ vehicle }) => vehicle.mileage?.unit === "km");
  const mileage = span(inKilometers ? summary.kilometers : summary.miles, (n) => formatNumber(n));
  const ranges = [
    span(summary.price, (n) => formatMoney(n, summary.currency)),
    mileage && `${mileage} ${inKilometers ? "km" : "mi"}`,
    span(summary.year, String),
  ];
  return el("ul.overview.muted", {}, ranges.map((text) => text && el("li", {}, text)));
}

/** Names an order that the model chose and the menu lacks, such as "seats_desc". */
function otherOrder(sort) {
  const [field, way] = sort.toLowerCase().split("_");
  return joined(" ", fieldName(field), { asc: "↑", desc: "↓" }[way]);
}

function sortMenu({ sort = "fit_score", location }, change) {
  const orders = new Map([
    ["fit_score", "Best fit"], ["price_asc", "Lowest price"], ["price_desc", "Highest price"], ["miles_asc", "Lowest mileage"], ["year_desc", "Newest"],
  ]);
  if (location) orders.set("distance", "Nearest");
  if (!orders.has(sort)) orders.set(sort, otherOrder(sort));
  return el("select.sort", { "aria-label": say("Sort by"), onchange: ({ target }) => change({ sort: target.value, cursor: undefined }, ".sort") },
    [...orders].map(([value, name]) => el("option", { value, selected: value === sort }, say(name))));
}

/** Tells where each condition ended up, so one that was widened and then dropped is only dropped. */
function relaxedNotice({ relaxed, summary }) {
  const lastSteps = new Map(relaxed?.map((step) => [JSON.stringify(step.asked), step]));
  return relaxed && el("div.notice", {},
    el("strong", {}, summary.total > 0 ? say("Nothing matched every wish, so the search was widened") : say("The search was widened, and still found nothing")),
    el("ul", {}, [...lastSteps.values()].map((step) => el("li", {}, formatRelaxation(step, summary.currency)))));
}

function unstatedNote({ unstated }) {
  const counts = new Set(unstated?.map(({ name, count }) => `${fieldName(name)} (${formatCount(count)})`));
  return unstated && el("p.small.muted.unstated", {}, labelled(say("Not stated, so left out"), [...counts].join(", ")));
}

function pager({ offset, listings, summary, previous, next }, change) {
  const button = (cursor, ...label) => el("button", { disabled: !cursor, onclick: () => change({ cursor }, "h1") }, label);
  return (previous || next) && el("nav.pager", { "aria-label": say("Pages") },
    button(previous, icon("left"), say("Previous")),
    el("span.muted", {}, say("{0}–{1} of {2}", ...[offset + 1, offset + listings.length, summary.total].map((n) => formatNumber(n)))),
    button(next, say("Next"), icon("right")));
}

function emptyPage({ cursor }, change) {
  return el("div.placeholder", {}, drawing({}), cursor
    ? [el("p", {}, say("The stock has changed since the last page.")), el("button", { onclick: () => change({ cursor: undefined }, "h1") }, say("Start again"))]
    : el("p", {}, say("Try fewer must-haves or a wider area.")));
}

/** Open shows a listing; change repeats the search with other arguments, then focuses a selector. */
function resultsView({ search: { arguments: args, result }, pending, failure }, { open, change }) {
  const { total } = result.summary;
  return el("div.results", { "aria-busy": Boolean(pending) },
    el("header", {},
      el("div", {},
        el("h1", { tabindex: -1 }, total ? formatCount(total) : say("No vehicles")),
        overview(result),
        unstatedNote(result)),
      el("div.toolbar", {}, total > 1 && sortMenu({ ...args, ...pending }, change), fullScreenButton())),
    failure && el("p.notice", { role: "alert", tabindex: -1 }, labelled(say("That did not load"), failure)),
    relaxedNotice(result),
    result.listings.length > 0 ? el("ul.grid", {}, result.listings.map((listing) => card(listing, open))) : emptyPage(args, change),
    pager(result, change));
}

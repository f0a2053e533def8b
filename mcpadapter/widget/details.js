// One vehicle in full.

function gallery(vehicle) {
  const photos = photosOf(vehicle);
  const frame = el("div");
  const counter = el("span.badge.counter", { role: "status" });
  let shown = 0;

  function turn(by) {
    shown = (shown + by + photos.length) % photos.length;
    frame.replaceChildren(picture(vehicle, photos[shown], say("Photo {0} of {1}", shown + 1, titleOf(vehicle))));
    counter.textContent = photos.length > 0 ? `${shown + 1} / ${photos.length}` : say("No photos");
  }

  function onkeydown({ key }) {
    if (key === "ArrowLeft") turn(-1);
    if (key === "ArrowRight") turn(1);
  }

  turn(0);
  return el("div.gallery", { onkeydown }, frame, counter, photos.length > 1 && [
    el("button.turn.previous", { "aria-label": say("Previous photo"), onclick: () => turn(-1) }, icon("left")),
    el("button.turn.next", { "aria-label": say("Next photo"), onclick: () => turn(1) }, icon("right")),
  ]);
}

function section(selector, title, ...content) {
  return content.some(Boolean) && el(selector, {}, el("h2", {}, title), ...content);
}

/** A car without a stock number is filed under its plate or VIN, which have rows of their own. */
function stockNumberOf({ externalId, plate, vin }) {
  const bare = (text = "") => text.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "");
  return ![plate, vin].map(bare).includes(bare(externalId)) && externalId;
}

function specification(vehicle) {
  const { engine = {}, listing = {} } = vehicle;
  const engineFigures = joined(" · ",
    engine.size && `${formatNumber(engine.size / 1000, { minimumFractionDigits: 1, maximumFractionDigits: 1 })} L`,
    engine.cylinders && say("{0} cylinders", engine.cylinders),
    engine.power && `${engine.power} kW`);
  return facts("specification", [
    ["Engine", listing.engine || engineFigures],
    ["Transmission", inWords(vehicle.transmission)],
    ["Drivetrain", inWords(vehicle.drive)],
    ["Fuel", fuelOf(vehicle)],
    ["MPG", joined(" · ", listing.mpgCity && say("{0} city", formatNumber(listing.mpgCity)), listing.mpgHighway && say("{0} highway", formatNumber(listing.mpgHighway)))],
    ["Body", joined(", ", inWords(vehicle.body), listing.bodySubtype)],
    ["Exterior", vehicle.color || inWords(vehicle.baseColor)],
    ["Interior", listing.interiorColor],
    ["Doors", vehicle.doors],
    ["Seats", vehicle.seats],
    ["Plate", vehicle.plate],
    ["Stock number", stockNumberOf(vehicle)],
    ["VIN", vehicle.vin],
  ]);
}

/** Some sellers list 200 items, so all but the first few fold away. */
function checklist(items = []) {
  const unfolded = 12;
  const list = (part) => el("ul.checklist", {}, part.map((item) => el("li", {}, icon("check"), el("span", {}, item))));
  const rest = items.slice(unfolded);
  return items.length > 0 && el("div", {},
    list(items.slice(0, unfolded)),
    rest.length > 0 && el("details", {}, el("summary", {}, say("{0} more", rest.length)), list(rest)));
}

function shortfall({ condition, actual, unstated }, currency) {
  if (unstated) return say("Not stated");
  return actual ? labelled(say("Not met"), say("this one has {0}", formatValue(condition.field, actual, currency))) : say("Not met");
}

function fitPanel({ score, parts = [] }, currency) {
  const row = (part) => el(part.met ? "li.met" : "li.unmet", {},
    icon(part.met ? "check" : part.unstated ? "question" : "cross"),
    el("span", {}, formatCondition(part.condition, currency), !part.met && el("span.small", {}, shortfall(part, currency))),
    el("span.muted", {}, formatNumber(part.score / 100, { style: "percent" })));
  return parts.length > 0 && section("section.panel", say("Why it is a {0}% fit", score), el("ul.fit-parts", {}, parts.map(row)));
}

function dealerPanel({ dealer = {}, url }, distance) {
  const town = [joined(", ", dealer.city, dealer.region), dealer.postalCode];
  const lines = [dealer.address, joined(" ", ...(language() === "en" ? town : town.reverse())), dealer.phone];
  return section("section.panel.dealer", say("Dealer"),
    dealer.name && el("p", {}, el("strong", {}, dealer.name)),
    ...lines.map((line) => line && el("p.muted", {}, line)),
    distance && el("p.muted", {}, say("{0} away", formatDistance(distance))),
    isWebAddress(url) && el("button.primary", { onclick: () => host.suggest("ui/open-link", { url }) }, say("View on the dealer’s site")));
}

/** Back is given when there are results to return to. */
function detailsView({ vehicle, fit, distance }, { inStock, back }) {
  const { listing = {} } = vehicle;
  return el("article.details", { onkeydown: ({ key }) => key === "Escape" && back?.() },
    el("header", {},
      back && el("button", { onclick: back }, icon("left"), say("Results")),
      el("div.name", {},
        el("h1", { tabindex: -1 }, titleOf(vehicle)),
        el("p.muted", {}, joined(" · ", reservation(vehicle), trimOf(vehicle), inWords(vehicle.condition), formatDistance(vehicle.mileage)))),
      inStock && el("p.price", {}, formatPrice(vehicle)),
      fullScreenButton()),
    !inStock && el("p.notice", {}, el("strong", {}, say("Not in stock.")), " ", say("This is what the VIN itself says.")),
    el(inStock ? "div.columns" : "div.columns.decoded", {},
      el("div.story", {},
        gallery(vehicle),
        section("section", say("Specification"), specification(vehicle)),
        section("section", say("Features"), checklist(listing.features)),
        section("section", say("Options"), checklist(listing.options)),
        section("section", say("Seller’s comments"), listing.comments && el("p.comments", {}, listing.comments))),
      inStock && el("div.side", {}, fit && fitPanel(fit, vehicle.price?.currency), paymentCalculator(vehicle), dealerPanel(listing, distance))));
}

// Wording for people. Numbers follow the host's locale.

function formatNumber(n, options, locale = host.context.locale) {
  try {
    return n.toLocaleString(locale?.replaceAll("_", "-"), { numberingSystem: "latn", ...options });
  } catch {
    return n.toLocaleString(language()); // the locale or the currency code is malformed
  }
}

/** Shows cents only where there are some, unless digits says otherwise. */
function formatMoney(amount, currency, { digits = Math.round(amount * 100) % 100 ? 2 : 0, locale } = {}) {
  const style = currency ? { style: "currency", currency } : {};
  return formatNumber(amount, { ...style, minimumFractionDigits: digits, maximumFractionDigits: digits }, locale);
}

function formatPrice({ price }) {
  return price?.amount > 0 ? formatMoney(price.amount, price.currency) : say("Not priced");
}

function formatDistance(distance) {
  return distance && `${formatNumber(distance.value)} ${distance.unit}`;
}

function formatCount(vehicles) {
  return vehicles === 1 ? say("1 vehicle") : say("{0} vehicles", formatNumber(vehicles));
}

function joined(separator, ...parts) {
  return parts.filter(Boolean).join(separator);
}

function labelled(label, text) {
  return say("{0}: {1}", label, text);
}

function titleOf(vehicle) {
  return joined(" ", vehicle.year, vehicle.make, vehicle.model) || say("Vehicle");
}

function trimOf(vehicle) {
  return joined(" ", vehicle.trim, vehicle.finish);
}

/** Turns "PLUG_IN_HYBRID" into "Plug-in hybrid" and "has_sunroof" into "Sunroof", in the host's language. */
function inWords(code = "") {
  const words = code.toLowerCase().replace(/^has_/, "").replaceAll("_", " ");
  return say(words.charAt(0).toUpperCase() + words.slice(1));
}

function fuelOf({ fuel, price }) {
  return fuel === "PETROL" && price?.currency === "USD" ? say("Gasoline") : inWords(fuel);
}

function reservation({ status }) {
  return status === "RESERVED" && say("Reserved");
}

const fieldNames = {
  miles: "Mileage",
  kilometers: "Mileage",
  body_type: "Body",
  body_subtype: "Cab",
  base_exterior_color: "Colour",
  fuel_type: "Fuel",
  semantic_tags: "Style",
};

function fieldName(field) {
  return inWords(fieldNames[field] ?? field);
}

function formatValue(field, value, currency) {
  switch (field) {
    case "price":
      return formatMoney(Number(value), currency);
    case "miles":
    case "kilometers":
      return formatDistance({ value: Number(value), unit: field === "miles" ? "mi" : "km" });
    case "make":
    case "model":
    case "trim":
      return value;
    default:
      return String(value).split(", ").map(inWords).join(", ");
  }
}

const comparisons = { "<": "under {0}", "<=": "up to {0}", ">": "over {0}", ">=": "from {0}", not_in: "not {0}" };

/** Words what a condition asks for, as in "up to $30,000". */
function formatWish({ field, operator, number = 0, values }, currency) {
  return say(comparisons[operator] ?? "{0}", (values ?? [number]).map((value) => formatValue(field, value, currency)).join(", "));
}

function formatCondition(condition, currency) {
  return labelled(fieldName(condition.field), formatWish(condition, currency));
}

function formatRelaxation({ action, asked, widened, radius }, currency) {
  if (radius) return say("Dealers up to {0} away are included", formatDistance(radius));
  if (action === "ignored") return say("“{0}” cannot be checked", formatCondition(asked, currency));
  if (action === "dropped") return say("“{0}” is no longer required", formatCondition(asked, currency));
  const bounds = widened.map(({ field, number = 0 }) => formatValue(field, number, currency)).join("–");
  const wish = say(comparisons[asked.operator] ?? "{0}", bounds);
  return labelled(fieldName(asked.field), say("{0} instead of {1}", wish, formatValue(asked.field, asked.number ?? 0, currency)));
}

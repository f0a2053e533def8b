// The payment calculator.

/** The level payment that repays a loan with monthly compounding. */
function monthlyPayment(principal, annualPercent, months) {
  const rate = annualPercent / 1200;
  // The denominator is 1 - (1 + rate)^-months, in a form that stays exact for tiny rates.
  return rate === 0 ? principal / months : (principal * rate) / -Math.expm1(-months * Math.log1p(rate));
}

/**
 * Reads an amount as people type it, or returns NaN. No price has three decimals, so
 * a point or a comma before three digits marks thousands, whatever the locale:
 * "5.000", "5,000" and "5 000" are all five thousand, and "5,50" is five and a half.
 */
function parseAmount(text) {
  const bare = text.replace(/[\s'’\p{Sc}]/gu, "");
  const [, whole, cents = ""] = /^(\d*|[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3})(?:[.,](\d{0,2}))?$/.exec(bare) ?? [];
  return whole === undefined ? NaN : Number(`0${whole.replace(/\D/g, "")}.${cents}`);
}

/** A rate has no thousands, so either mark is the decimal one. */
function parseRate(text) {
  const bare = text.replace(/[\s%]/g, "").replace(",", ".");
  return /^\d*\.?\d*$/.test(bare) ? Number(`0${bare}`) : NaN;
}

function paymentCalculator({ price }) {
  const asked = price?.amount > 0 ? price.amount : 0;
  const money = (amount, digits) => formatMoney(amount, price?.currency, { digits });
  // An input of type number would read "5.000" by the browser's rules, as five.
  const field = (value) => el("input", { inputmode: "decimal", autocomplete: "off", value });
  const inputs = {
    "Price": field(asked ? formatMoney(asked) : ""),
    "Down payment": field(formatMoney(Math.round(asked / 1000) * 100)),
    "APR %": field(formatNumber(6.9)),
    "Term": el("select", {}, [12, 24, 36, 48, 60, 72, 84].map((n) => el("option", { value: n, selected: n === 60 }, say("{0} months", n)))),
  };
  const answer = el("div.answer", { role: "status" });

  function read(name, parse, max) {
    const n = parse(inputs[name].value);
    inputs[name].ariaInvalid = !(n <= max);
    return n <= max ? n : NaN;
  }

  function estimate() {
    const [total, down, apr] = [read("Price", parseAmount, 1e9), read("Down payment", parseAmount, 1e9), read("APR %", parseRate, 100)];
    if (Number.isNaN(total + down + apr)) return [el("p.muted", {}, say("Use amounts of zero or more, and an APR up to 100."))];
    if (total === 0) return [el("p.muted", {}, say("Enter a price to see the payment."))];
    const [financed, months] = [Math.max(0, total - down), Number(inputs.Term.value)];
    const payment = monthlyPayment(financed, apr, months);
    return [
      el("p", {}, el("strong.monthly", {}, money(payment, 2)), el("span.muted", {}, " ", say("a month"))),
      facts("totals", [["Financed", money(financed)], ["Interest", money(Math.max(0, payment * months - financed), 0)]]),
    ];
  }

  const update = () => answer.replaceChildren(...estimate());
  update();
  return el("section.panel.payment", { oninput: update },
    el("h2", {}, say("Estimate your payment")),
    el("div.inputs", {}, Object.entries(inputs).map(([name, input]) => el("label", {}, el("span", {}, say(name)), input))),
    answer,
    el("p.small.muted", {}, say("Before taxes and fees. Not an offer of credit.")));
}

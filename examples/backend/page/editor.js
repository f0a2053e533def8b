// The dialog that edits, sells or deletes a car.

import { say, write } from "./server.js";
import { $, nameOf, words } from "./views.js";

const dialog = $("#editor");
const form = $("form", dialog);

/** Reads 14.900, 14,900 and 14 900,50 alike. A number input would take one of them for fourteen point nine. */
function number(text) {
  const [, whole, cents = 0] = text.match(/^(\d+|[1-9]\d{0,2}(?:[.,'\s]\d{3})+)(?:[.,](\d\d?))?$/) ?? [];
  if (!whole) throw new Error(`“${text}” is not a number such as 14900 or 14900.50`);
  return Number(`${whole.replace(/\D/g, "")}.${cents}`);
}

/** The fields that are not plain text in the vehicle. The server adds the currency and the unit. */
const readers = {
  price: (text) => ({ amount: number(text) }),
  salePrice: (text) => ({ amount: number(text) }),
  mileage: (text) => ({ value: Math.round(number(text)) }),
  year: number,
};

const entered = () => Object.fromEntries(new FormData(form));

function fill(values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? "";
  showSale();
}

function showSale() {
  for (const input of form.querySelectorAll(".if-sold input")) input.disabled = form.status.value !== "SOLD";
}

/** Shows a failure in the dialog, where nothing that was typed is lost. */
async function attempt(change) {
  $(".problem", form).replaceChildren();
  try {
    const [text, warnings] = await change();
    dialog.close();
    say(text, warnings);
  } catch (error) {
    if (!dialog.open) throw error;
    $(".problem", form).textContent = error.message;
  }
}

/** Opens the dialog on a car, with some fields already changed. */
export function edit(car, start = {}) {
  const { status = "AVAILABLE", price, salePrice, soldOn, mileage, year, plate, externalId, vin } = car;
  fill({
    status, soldOn, year, plate, externalId, vin, price: price?.amount, salePrice: salePrice?.amount, mileage: mileage?.value,
    fuel: words(car.fuel), transmission: words(car.transmission), color: car.color ?? words(car.baseColor),
  });
  const before = entered();
  fill(start);
  $("h2", form).textContent = nameOf(car);
  $(".problem", form).replaceChildren();
  $(".unit", form).textContent = mileage ? `(${mileage.unit})` : "";
  for (const label of form.querySelectorAll(".currency")) label.textContent = price?.currency ? `(${price.currency})` : "";

  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const changed = Object.entries(entered()).filter(([name, text]) => text !== (before[name] ?? "")); // so that a colleague's other changes stay
      if (!changed.length) return ["Nothing was changed."];
      const patch = Object.fromEntries(changed.map(([name, text]) => [name, text.trim() ? (readers[name] ?? String)(text.trim()) : null]));
      const { vehicle, warnings } = await write(form, `PATCH stock/${car.id}`, patch);
      return [`The ${nameOf(vehicle)} is ${words(patch.status) ?? "saved"}.`, warnings];
    });
  };
  form.delete.onclick = () => confirm(`Delete the ${nameOf(car)} for good? To keep its history, mark it as sold.`)
    && attempt(async () => [`Deleted the ${nameOf(await write(form, `DELETE stock/${car.id}`))}.`]);
  dialog.showModal();
  const first = start.status ? form.salePrice : form.price;
  first.focus();
  first.select();
}

form.status.addEventListener("change", showSale);
form.cancel.addEventListener("click", () => dialog.close());

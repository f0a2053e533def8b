// The whole stock, with its search.

import { edit } from "./editor.js";
import { pagedList } from "./list.js";
import { $, button, el, line, money, nameOf, specsOf } from "./views.js";

const filters = $("#filters");

function carView(car) {
  const { id, trim, finish, review, status, salePrice, soldOn } = car;
  const action = (label, start) => Object.assign(button("button.chip", () => edit(car, start), label), { id: `${start ? "sell" : "edit"}-${id}`, ariaLabel: `${label}: ${nameOf(car)}` });
  const sale = () => ["Sold", soldOn && `on ${new Date(`${soldOn}T12:00`).toLocaleDateString()}`, salePrice && `for ${money(salePrice)}`].filter(Boolean).join(" ");
  const tags = [status === "SOLD" && sale(), status === "RESERVED" && "Reserved", review?.question && "To review"];
  return el("li",
    el("h3", el("span", nameOf(car)), car.price && el("span", money(car.price))),
    el("p", line(trim, finish)),
    el("p.quiet", specsOf(car)),
    el("p.quiet", line(car.plate, car.externalId, car.vin)),
    el("p.row", tags.map((tag) => tag && el("span.tag", tag)), action("Edit"), status !== "SOLD" && action("Mark sold", { status: "SOLD" })));
}

const showFirstPage = pagedList($("#stock"), {
  route: "stock",
  size: 10,
  query: () => Object.fromEntries(new FormData(filters)),
  rows: ({ vehicles }) => vehicles.map(carView),
  empty: () => (filters.words.value || filters.status.value ? "No car fits. Sold cars are under “Sold”." : "The cars you add appear here."),
});

filters.addEventListener("input", showFirstPage);
filters.addEventListener("submit", (event) => event.preventDefault());

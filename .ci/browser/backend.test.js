// The page of examples/backend. Run by TestPageInChromium in
// examples/backend/browser_test.go, which serves it.
//
// No test sleeps or reads the page straight after an action: each waits for what it expects.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, launch, screenshot, site } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

const golf = "Golf 7 1.6 tdi 115cv dsg Highline 2018, 84.000 km, nera, € 14.900";
const panda = "Fiat Panda 2017, 52.000 km, rossa, 7.400 €";
const audi = "Audi A4 Avant 2.0 tdi s tronic Business 2017, 96.000 km, € 17.500";

async function api(route, body) {
  const [method, path] = route.split(" ");
  const response = await fetch(`${site}/api/${path}`, { method, body: JSON.stringify(body), headers: { Connection: "close" } });
  assert.ok(response.ok, await response.clone().text());
  return response.json();
}

const stored = async (query = "") => (await api(`GET stock?size=500&${query}`)).vehicles;

/** Opens the page on a stock of just these cars. The test fails if a script throws. */
async function open(t, { cars = [], width = 1280, height = 720, colorScheme = "light", locale = "en-GB" } = {}) {
  for (const { id } of [...await stored(), ...await stored("status=SOLD")]) await api(`DELETE stock/${id}`);
  for (const text of cars) await api("POST stock", { text });
  const page = await browser.newPage({ viewport: { width, height }, colorScheme, locale, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(180_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(site);
  await listed(page);
  return page;
}

const box = (page) => page.getByLabel("Describe it");
const button = (within, name) => within.getByRole("button", { name, exact: true });
const option = (page, name) => page.getByRole("option", { name, exact: true });
const told = (page, text) => page.locator("footer").getByText(text).waitFor();
const texts = (page, selector) => page.locator(selector).allInnerTexts();
const reading = (page) => page.locator(".reading > :has(mark)").evaluateAll((marks) => Object.fromEntries(marks.map((mark) => mark.innerText.split("\n"))));

/** Waits until both lists show the answer to their last request. */
async function listed(page) {
  for (const id of ["stock", "review"]) await page.locator(`#${id}[aria-busy=false]`).waitFor();
}

/** An action clears the last result at once, so the card that this waits for is the next. */
const result = (page) => page.locator("#result .card").waitFor();

async function match(page, text) {
  await box(page).fill(text);
  await page.keyboard.press("Enter");
  await result(page);
}

async function answer(page, name) {
  await page.locator("#result").getByRole("button", { name }).first().click();
  await result(page);
}

/** Gives the likeliest answer until the matcher is sure. */
async function settle(page) {
  for (let answers = 0; await page.locator("#result .option").count(); answers++) {
    assert.ok(answers < 5, "the questions do not end");
    await answer(page, /%$/);
  }
}

/** Adds the car on show, and returns the stock's new entry. */
async function add(page, how = "Add to stock") {
  await button(page, how).first().click();
  await told(page, /^Added the/);
  await listed(page);
  return page.locator("#stock li").first().innerText();
}

/** Clicks twice on one spot, the second time once the first click has had its effect. */
async function slowDoubleClick(page, target, effect) {
  await target.click();
  await effect();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

async function inspect(page, name) {
  await page.mouse.move(0, 0);
  await screenshot(page, `backend-${name}`);
  await assertAccessible(page);
}

test("a full description is read, matched and added", async (t) => {
  const page = await open(t);
  await inspect(page, "empty");
  await match(page, golf);
  const read = await reading(page);
  assert.deepEqual([read.Golf, read["115cv"], read.dsg, read["84.000 km"], read["€ 14.900"]], ["model", "power", "transmission", "mileage", "price"]);
  await settle(page);
  assert.match(await page.locator(".sure").innerText(), /Volkswagen Golf 1\.6 TDI 115 hp DSG.*\d+% likely/s);
  await inspect(page, "sure");
  assert.match(await add(page), /^2018 Volkswagen Golf\s+€14,900\s+1\.6 TDI 115 hp DSG · Highline\s+84,000 km · diesel · automatic · black/);
  assert.equal(await page.locator("textarea:focus").inputValue(), "");
  await page.reload();
  await page.getByText("2018 Volkswagen Golf").waitFor();
});

test("facts say how sure they are, and only the sure ones are stored", async (t) => {
  const page = await open(t);
  await match(page, "Golf tdi 2018");
  const facts = (await texts(page, ".facts tr")).join("\n");
  for (const row of [/make\s+Volkswagen\s+inferred\s+9\d%/, /fuel\s+diesel\s+stated\s+9\d%/, /power\s+\d+ kW\?\s+inferred\s+[1-8]\d%/]) assert.match(facts, row);
  await page.getByText("Add it as typed").click();
  await add(page, "Add as typed");
  const [car] = await stored();
  assert.deepEqual([car.make, car.fuel, car.engine?.power, car.catalog], ["Volkswagen", "DIESEL", undefined, undefined]);
});

test("a car that the catalogue lacks is said to be so, and added as typed", async (t) => {
  const page = await open(t);
  await match(page, "Wiesmann MF4 2010 benzina, 31.000 km, € 120.000");
  assert.equal(await page.locator("#result h2").innerText(), "No trim of the catalogue fits");
  await page.getByLabel("Version").fill("GT");
  await inspect(page, "unknown");
  assert.match(await add(page, "Add as typed"), /^2010 Wiesmann MF4\s+€120,000\s+GT\s+31,000 km · petrol/);
  assert.equal(await page.locator("#review .total").innerText(), "0");
});

for (const wayOut of [/^none of these/, /^don't know/]) {
  test(`answering ${wayOut} leads to adding the car as typed`, async (t) => {
    const page = await open(t);
    await match(page, "Lada Niva 1.9 diesel 2015, 60.000 km");
    for (let answers = 0; await page.locator("#result .option").count(); answers++) {
      assert.ok(answers < 8, "the questions do not end");
      assert.doesNotMatch((await texts(page, "#result .option")).join(), /99%/);
      await answer(page, wayOut);
    }
    assert.match(await add(page, "Add as typed"), /^2015 Lada Niva\s+60,000 km · diesel/);
  });
}

for (const [believed, make, vin] of [[/^the description/, "Fiat", undefined], [/^the VIN/, "Volkswagen", "WVWZZZAUZJW000001"]]) {
  test(`a VIN that contradicts the text is asked about once: ${believed}`, async (t) => {
    const page = await open(t);
    await match(page, "Fiat Panda 1.2 2017, 52.000 km, WVWZZZAUZJW000001");
    assert.match(await page.locator(".question").innerText(), /Which is right/);
    await answer(page, believed);
    assert.doesNotMatch(await page.locator("#result .card").innerText(), /Which is right/);
    await settle(page);
    await add(page);
    const [car] = await stored();
    assert.deepEqual([car.make, car.vin, car.mileage.value], [make, vin, 52000]);
  });
}

test("a double click is one answer", async (t) => {
  const page = await open(t);
  await match(page, "BMW 3 Series 2019");
  await page.evaluate(() => document.addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1)));
  await slowDoubleClick(page, page.locator("#result .option").nth(1), () => page.locator(".answers").waitFor());
  assert.equal(await page.evaluate(() => window.clicks), 1);
  await result(page);
  assert.doesNotMatch(await page.locator(".answers").innerText(), /·/);
});

test("a completion keeps the other words", async (t) => {
  const page = await open(t);
  await box(page).fill("2018 golf tdi ex demo, 84.000 km");
  await page.getByRole("option", { name: /^Volkswagen Golf 1\.6 TDI/ }).first().click();
  await result(page);
  assert.match(await box(page).inputValue(), /^2018 Volkswagen Golf 1\.6 TDI .* ex demo, 84\.000 km $/);
});

test("arrow keys move through the completions, from a make to a trim", async (t) => {
  const page = await open(t);
  const chosen = () => box(page).evaluate((input) => document.getElementById(input.getAttribute("aria-activedescendant"))?.textContent);
  await box(page).fill("volksw");
  await option(page, "Volkswagen").waitFor();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await option(page, "Volkswagen Golf").waitFor();
  const models = await texts(page, "#completions li");
  for (const [key, want] of [["ArrowDown", models[0]], ["ArrowDown", models[1]], ["ArrowUp", models[0]], ["ArrowUp", undefined], ["ArrowUp", models.at(-1)]]) {
    await page.keyboard.press(key);
    assert.equal(await chosen(), want);
  }
  await inspect(page, "completions");
  await page.keyboard.press("Enter");
  await page.getByRole("option", { name: `${models.at(-1)} ` }).first().waitFor();
  await page.keyboard.press("Escape");
  assert.deepEqual([await texts(page, "#completions li"), await box(page).inputValue()], [[], `${models.at(-1)} `]);
});

test("saving again after a lost reply adds one car, and a twin can still be added", async (t) => {
  const page = await open(t);
  await match(page, golf);
  await settle(page);
  await page.route("**/api/stock", async (route) => {
    await route.fetch({ timeout: 0 });
    await route.abort();
  }, { times: 1 });
  await button(page, "Add to stock").click();
  await told(page, "did not answer");
  await button(page, "Add to stock").click();
  await told(page, "in stock already");
  assert.equal((await stored()).length, 1);
  await add(page, "Add another like it");
  assert.equal((await stored()).length, 2);
});

test("a car that comes in again says what it changed", async (t) => {
  const page = await open(t, { cars: [`${golf}, targa FG 123 HK`] });
  await match(page, `${golf.replace("14.900", "13.900")}, targa FG123HK`);
  await settle(page);
  await button(page, "Add to stock").click();
  await told(page, "in stock already. Updated: price.");
});

test("a question is answered, and the answer undone, by keyboard", async (t) => {
  const page = await open(t);
  await match(page, "Peugeot 3008 Allure 2020, 61.500 km, grise, 19.400 €");
  const options = await texts(page, ".option");
  assert.ok(options.length > 1);
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator(".answers").waitFor();
  assert.ok((await page.locator(".answers").innerText()).toLowerCase().includes(options[0].split("\n")[0].toLowerCase()));
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("#result:not(:has(.answers)) .card").waitFor();
  assert.deepEqual(await texts(page, ".option"), options);
  await settle(page);
  assert.match(await add(page), /^2020 Peugeot 3008\s+€19,400.*61,500 km.*grey/s);
});

test("a person may choose a trim unasked, and a double click adds it once", async (t) => {
  const page = await open(t);
  await match(page, panda);
  await page.getByText("Choose among").click();
  await inspect(page, "candidates");
  const name = await page.locator(".candidate h3").nth(1).innerText();
  await button(page, "Add to stock").nth(1).dblclick();
  await told(page, "Added the 2017 Fiat Panda");
  assert.deepEqual((await stored()).map(({ trim }) => `Fiat Panda ${trim}`), [name]);
});

test("questions and problems come in the browser's language", async (t) => {
  const page = await open(t, { locale: "it-IT", cars: [audi] });
  await match(page, "Golf tdi 2018, 84.000 km, 92.000 km");
  assert.match(await page.locator("#result .problem").innerText(), /il testo/);
  await button(page.locator("#result"), "non lo so").waitFor();
  await page.locator("#review summary").click();
  await button(page.locator("#review"), "non lo so").waitFor();
});

test("a whole advert is read, and a van is found", async (t) => {
  const page = await open(t);
  const terms = "We are open every day of the week, and happy to show you round.\n".repeat(400);
  await match(page, `Fiat Ducato 2.3 Multijet 130cv 2018\nBianco, unico proprietario\nDistribuzione fatta a 90.000 km, ora 121.000 km\nPrezzo € 15.900\n${terms}`);
  assert.doesNotMatch(await page.locator(".reading").innerText(), /every day/);
  await inspect(page, "advert");
  await settle(page);
  assert.match(await add(page), /^2018 Fiat Ducato\s+€15,900.*121,000 km/s);

  await box(page).fill(terms.repeat(2));
  await page.keyboard.press("Enter");
  await told(page, "32768");
});

test("spans fall on the right words after letters of several bytes", async (t) => {
  const page = await open(t);
  await match(page, "🚗 Škoda Octavia Kombi 2.0 TDI 150 PS DSG 2021, weiß, 48.000 km, 21.900 €");
  const read = await reading(page);
  assert.deepEqual([read["Škoda"], read.Octavia, read["weiß"], read["48.000 km"]], ["make", "model", "color", "mileage"]);
});

test("an unsure car waits for review, where it is answered or kept as typed", async (t) => {
  const page = await open(t, { cars: [panda] });
  const review = page.locator("#review");
  await match(page, "Opel Corsa 1.2 2016, 70.000 km");
  assert.match(await add(page, "Add now, answer later"), /To review/);
  await review.getByText("2016 Opel Corsa").click();
  await inspect(page, "review");
  for (let answers = 0; await review.getByText("2016 Opel Corsa").count(); answers++) {
    assert.ok(answers < 5, "the questions do not end");
    await review.locator("[open] .option").first().click();
    await told(page, /^The 2016 Opel Corsa (has another question|is the)/);
    await listed(page);
  }
  assert.match(await review.locator("[open] > summary:focus").innerText(), /^2017 Fiat Panda/);
  await button(review, "Keep it as typed").click();
  await review.getByText("No car waits").waitFor();
  assert.deepEqual((await stored()).map((car) => [car.model, Boolean(car.catalog)]), [["Corsa", true], ["Panda", false]]);
});

test("the whole stock is paged, searched and sorted", async (t) => {
  const cars = Array.from({ length: 21 }, (_, i) => `${i % 7 ? "Fiat Panda" : "VW Polo"} 2016, ${20 + 3 * i}.000 km, € ${9000 - 100 * i}`);
  const page = await open(t, { cars });
  const stock = page.locator("#stock");
  const prices = async () => {
    await listed(page);
    return texts(page, "#stock h3 span + span");
  };
  await button(stock, "Next").dblclick();
  await stock.getByText("21–21 of 21").waitFor();
  assert.deepEqual(await prices(), ["€9,000"]);

  await button(stock, "Mark sold: 2016 Volkswagen Polo").click();
  await button(page, "Save").click();
  await stock.getByText("11–20 of 20").waitFor(); // the last page is gone

  await page.getByLabel("Search the stock").fill("vw 2016");
  assert.deepEqual(await prices(), ["€7,600", "€8,300"]);
  await page.getByLabel("Order").selectOption("Highest price");
  assert.deepEqual(await prices(), ["€8,300", "€7,600"]);
  await page.getByLabel("Search the stock").fill("tractor");
  await stock.getByText("No car fits").waitFor();
});

test("a car is edited, sold, put back and deleted", async (t) => {
  const page = await open(t, { cars: [golf], width: 390 });
  const editor = page.getByRole("dialog");
  const [edit, price] = [button(page, "Edit: 2018 Volkswagen Golf"), editor.getByLabel("Price (EUR)")];
  const save = async (message) => {
    await page.keyboard.press("Enter");
    await told(page, message);
    await listed(page);
  };
  await edit.click();
  await price.fill("cheap");
  await page.keyboard.press("Enter");
  await editor.getByText("is not a number").waitFor();
  await inspect(page, "editor");
  await price.fill("13.900");
  await editor.getByLabel("Colour").fill("");
  await editor.getByLabel("Mileage (km)").fill("8 400");
  await save("the odometer goes backwards");
  assert.match(await page.locator("#stock li").innerText(), /€13,900.*8,400 km · diesel · automatic\s+Edit/s);
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Edit: 2018 Volkswagen Golf");

  await button(page, "Mark sold: 2018 Volkswagen Golf").click();
  await page.keyboard.type("13 500,50");
  await save("is sold");
  assert.equal(await page.locator("#stock .total").innerText(), "0");
  await page.getByLabel("Show").selectOption("Sold");
  await page.getByText(/Sold on \S+ for €13,500\.50/).waitFor();

  await edit.click();
  await editor.getByLabel("Status").selectOption("Available");
  await price.focus();
  await save("is available");
  assert.deepEqual((await stored()).map((car) => [car.price.amount, car.salePrice]), [[13900, undefined]]);

  await page.getByLabel("Show").selectOption("In stock");
  await listed(page);
  await edit.click();
  page.once("dialog", (question) => question.accept());
  await button(editor, "Delete").click();
  await told(page, "Deleted the");
  assert.deepEqual(await stored(), []);
});

for (const [name, look] of Object.entries({ light: { height: 770 }, dark: { colorScheme: "dark" }, phone: { width: 360, height: 1900 } })) {
  test(`a question beside the stock, ${name}`, async (t) => {
    const cars = [golf, "Škoda Octavia Kombi 2.0 TDI 150 PS DSG 2021, weiß, 48.000 km, 21.900 €", panda, "Peugeot 3008 1.5 BlueHDi 130 EAT8 Allure 2020, 61.500 km, grise, 19.400 €"];
    const page = await open(t, { cars, ...look });
    await match(page, audi);
    assert.ok(await page.locator("#result .option").count() > 1);
    await inspect(page, `question-${name}`);
  });
}

test("editing the text withdraws the match, and a late reply stays away", async (t) => {
  const page = await open(t);
  await match(page, golf);
  await page.keyboard.type("x");
  assert.equal(await page.locator("#result .card").count(), 0);

  await page.route("**/api/search", () => {}); // never answered
  await Promise.all([page.waitForRequest("**/api/search"), page.keyboard.press("Enter")]);
  await Promise.all([page.waitForEvent("requestfailed", (request) => request.url().endsWith("/search")), box(page).fill("volksw")]);
  await option(page, "Volkswagen").waitFor();
  assert.equal(await page.locator("#failure").innerText(), "");
});

test("a refusal is shown and loses nothing", async (t) => {
  const vin = "S0AZZZAUZJW000001"; // of no known maker, so it fits both cars
  const page = await open(t, { cars: [`${golf} ${vin}`] });
  const text = `Fiat Panda 1.2 69cv manuale 2017 ${vin}`;
  await match(page, text);
  await settle(page);
  await button(page, "Add to stock").click();
  await page.getByRole("alert").getByText(/VIN/).waitFor();
  assert.equal(await box(page).inputValue(), text);
  await button(page, "Add to stock").click({ trial: true });
  await inspect(page, "refusal");
});

test("what is typed is never markup", async (t) => {
  const page = await open(t, { width: 360 });
  const html = `<img src=x onerror=alert(1)><u>"Tom & Jerry"</u>`;
  await match(page, html);
  assert.equal((await page.locator(".reading").evaluate((p) => [...p.children].map((part) => part.firstChild.textContent).join(""))).replaceAll(" ", ""), html.replaceAll(" ", ""));
  await inspect(page, "markup");
  for (const name of ["Make", "Model"]) await page.getByLabel(name, { exact: true }).fill(html);
  assert.ok((await add(page, "Add as typed")).includes(html));
  assert.equal(await page.locator("img, u").count(), 0);
});

test("the camera button puts what a picture says in the box, and a doubtful VIN only when it is picked", async (t) => {
  const page = await open(t, { width: 390 });
  const photograph = async (file) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Photograph the papers or the VIN").click()]);
    await chooser.setFiles(file);
  };
  const sticker = "../../vehicle/picture/testdata/sticker.webp";
  await photograph(sticker);
  await result(page);
  assert.equal(await box(page).inputValue(), "1HGCG1655YA010001");

  await photograph({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await page.getByRole("alert").getByText(/not a JPEG/).waitFor();

  const vin = "WVWZZZAUZJW012345";
  await page.route("**/api/picture", (route) => route.fulfill({ json: { text: "Volkswagen Golf", doubtfulVins: [vin, "WVWZZZAUZJW012346"] } }));
  await photograph(sticker);
  await button(page, vin).waitFor();
  assert.equal(await box(page).inputValue(), "Volkswagen Golf");
  await inspect(page, "picture");
  await button(page, vin).click();
  assert.equal(await box(page).inputValue(), `${vin} Volkswagen Golf`);
});

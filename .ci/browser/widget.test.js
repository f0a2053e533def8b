// The inventory widget, fed by the real tools. Run by TestWidgetInChromium in
// mcpadapter/widget_test.go, which has the stock.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { assertAccessible, launch, screenshot, site } from "./chromium.js";

const hostScript = buildSync({ entryPoints: ["widget-host.js"], bundle: true, minify: true, write: false }).outputFiles[0].text;
const browser = await launch();
after(() => browser.close());

const pickup = { vin: "1FTFW5L80RFB10001" };
const condition = (field, operator, value, preference_level) => ({ field, operator, value, preference_level });

/** Shows a tool's result. The test fails if a script throws. */
async function show(t, tool, args, { width = 960, height = 2000, ...context } = {}) {
  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(site);
  await page.addScriptTag({ content: hostScript });
  await page.evaluate((call) => showTool(...call), [`cars_${tool}`, args, {
    theme: "light", locale: "en-US", displayMode: "inline", availableDisplayModes: ["inline", "fullscreen"],
    styles: { variables: { "--font-sans": "Arial, sans-serif" } }, ...context,
  }]);
  const widget = page.frames()[1];
  await widget.locator("h1, [role=alert]").waitFor();
  return { page, widget, button: (name) => widget.getByRole("button", { name }) };
}

const titles = (widget) => widget.locator(".card h2").allInnerTexts();
const focused = (widget) => widget.evaluate(() => document.activeElement.innerText);
const sees = (widget, text) => widget.getByText(text).first().waitFor();

/** Waits for the host to size the frame as the widget asked. */
const isFitted = (widget) => widget.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);

/** Checks and pictures the widget. */
async function inspect(page, widget, name) {
  await isFitted(widget);
  await screenshot(page.locator("iframe"), name);
  await assertAccessible(widget);
}

for (const [name, look] of Object.entries({ light: {}, dark: { theme: "dark" }, "phone-light": { width: 360 }, "phone-dark": { width: 360, theme: "dark" } })) {
  test(`a relaxed search and a listing, ${name}`, async (t) => {
    const conditions = [condition("price", "<=", 32000), condition("year", ">=", 2019), condition("base_exterior_color", "in", ["purple"])];
    const { page, widget, button } = await show(t, "search_vehicles", { conditions, location: { zip: "94103", radius: 40 }, limit: 8 }, look);
    assert.equal(await widget.locator("h1").innerText(), "8 vehicles");
    assert.deepEqual(await widget.locator(".notice li").allInnerTexts(), ["Dealers up to 90 mi away are included", "“Colour: Purple” is no longer required"]);
    assert.match(await widget.locator(".card").first().innerText(), /^68% fit\s+2023 Kia Niro\s+EX\s+\$27,300\s+15,900 mi.*Not met: Colour\s+12 mi · Oakland, CA$/s);
    const background = await widget.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(background, look.theme ? "rgb(22, 24, 29)" : "rgb(255, 255, 255)");
    await inspect(page, widget, `results-${name}`);

    await button("2023 Kia Niro").click();
    await sees(widget, "Not met: this one has Blue");
    await inspect(page, widget, `listing-${name}`);
  });
}

test("paging, sorting, opening and going back, by keyboard alone", async (t) => {
  const { page, widget, button } = await show(t, "search_vehicles", { conditions: [], sort: "price_asc", limit: 5 });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const firstPage = await titles(widget);
  assert.ok(await button("Previous").isDisabled());
  await press("Tab");
  await widget.locator(".sort:focus").waitFor();
  await press(...Array(7).fill("Tab"));
  assert.equal(await focused(widget), "Next");
  await press("Enter");
  await sees(widget, "6–10 of 13");
  assert.equal(await focused(widget), "13 vehicles");

  await press("Tab", "Tab", "Tab", "Tab", "Enter");
  await sees(widget, "Estimate your payment");
  assert.equal(await focused(widget), "2021 Toyota RAV4");
  await page.waitForFunction(() => asked.context[0] === "The buyer is looking at the 2021 Toyota RAV4, $28,450, id 2");
  await press("Escape");
  await sees(widget, "6–10 of 13");
  assert.equal(await focused(widget), "2021 Toyota RAV4");

  await press("Tab", "Tab", "Tab", "Tab", "Enter");
  await sees(widget, "1–5 of 13");
  assert.deepEqual(await titles(widget), firstPage);
  await press("Tab", "ArrowDown");
  await sees(widget, "18,400 mi");
  assert.equal((await titles(widget))[0], "2024 Ford F-150");
});

test("a page that fails to load leaves the results in place", async (t) => {
  const { page, widget, button } = await show(t, "search_vehicles", { conditions: [], limit: 2 });
  await page.route("**/mcp", (route) => route.abort(), { times: 1 });
  await button("Next").click();
  await sees(widget, "That did not load");
  await sees(widget, "1–2 of 13");
  await button("Next").click();
  await sees(widget, "3–4 of 13");
});

const scrolling = {
  "the host's page": { look: { width: 360, height: 500 }, scroller: ({ page }) => page },
  "a frame of fixed height": { look: { width: 360, height: 500, containerDimensions: { height: 500 } }, scroller: ({ widget }) => widget },
};
for (const [name, { look, scroller }] of Object.entries(scrolling)) {
  test(`going back keeps the order, the page and the place in ${name}`, async (t) => {
    const shown = await show(t, "search_vehicles", { conditions: [], limit: 6 }, look);
    const { widget, button } = shown;
    await widget.getByLabel("Sort by").selectOption("price_desc");
    await widget.locator(".card:first-child", { hasText: "F-150" }).waitFor();
    await button("Next").click();
    await sees(widget, "7–12 of 13");
    const before = await titles(widget);
    const offset = 401;
    await scroller(shown).waitForFunction((offset) => (scrollTo(0, offset), scrollY === offset), offset);

    await button(before[3]).click();
    await button("Results").waitFor();
    await scroller(shown).waitForFunction((offset) => scrollY < offset, offset);
    if (!look.containerDimensions) await isFitted(widget);
    await button("Results").click();
    await scroller(shown).waitForFunction((offset) => scrollY === offset, offset);
    assert.deepEqual([await titles(widget), await widget.getByLabel("Sort by").inputValue(), await focused(widget)], [before, "price_desc", before[3]]);
  });
}

test("the menu agrees with the grid after a sort that is slow or fails", async (t) => {
  const { page, widget, button } = await show(t, "search_vehicles", { conditions: [], sort: "price_asc", limit: 3 });
  const menu = widget.getByLabel("Sort by");
  await page.route("**/mcp", (route) => route.abort(), { times: 1 });
  await menu.selectOption("year_desc");
  await sees(widget, "That did not load");
  assert.deepEqual([await menu.inputValue(), (await titles(widget))[0]], ["price_asc", "2017 Honda Fit"]);

  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route("**/mcp", hold, { times: 1 });
  await menu.selectOption("price_desc");
  await button("2017 Honda Fit").click();
  await button("Results").waitFor();
  const route = await held;
  await route.fulfill({ response: await route.fetch() });
  assert.equal(await widget.locator("h1").innerText(), "2017 Honda Fit");
  await button("Results").click();
  await widget.locator(".card:first-child", { hasText: "F-150" }).waitFor();
  assert.equal(await menu.inputValue(), "price_desc");
});

test("what a listing does not state is told from what it misses, and counted", async (t) => {
  const { widget, button } = await show(t, "search_vehicles", { conditions: [condition("make", "in", ["Honda"], 5), condition("base_exterior_color", "in", ["pink"])] });
  assert.deepEqual(await widget.locator(".card p.unmet").allInnerTexts(), ["Not stated: Colour", "Not met: Colour"]);
  await button("2017 Honda Fit").click();
  assert.match(await widget.locator(".fit-parts .unmet").innerText(), /^Colour: Pink\s+Not stated/);

  const blue = await show(t, "search_vehicles", { conditions: [condition("base_exterior_color", "in", ["blue"]), condition("price", "<", 50000)] });
  assert.equal(await blue.widget.locator(".unstated").innerText(), "Not stated, so left out: Colour (2 vehicles), Price (2 vehicles)");
  assert.equal(await blue.page.evaluate(() => toolResult.structuredContent.listings), undefined, "the model is spared the listings");
});

test("the nearer miss ranks first, and the notice says where each wish ended", async (t) => {
  const search = async (...conditions) => (await show(t, "search_vehicles", { conditions, companyId: "autohaus" })).widget;
  const widened = await search(condition("kilometers", "<=", 50000), condition("features", "in", ["has_massage_seats"]));
  assert.deepEqual(await widened.locator(".notice li").allInnerTexts(), ["“Features: Massage seats” cannot be checked", "Mileage: up to 62,500 km instead of 50,000 km"]);

  const dropped = await search(condition("kilometers", "<=", 30000));
  assert.deepEqual(await dropped.locator(".notice li").allInnerTexts(), ["“Mileage: up to 30,000 km” is no longer required"]);
  assert.deepEqual([await titles(dropped), await dropped.locator(".fit").allInnerTexts()], [["2020 Volkswagen Golf", "2020 Volkswagen Polo"], ["6% fit", "4% fit"]]);
});

test("a car without a VIN opens by its id, with its cents and its plate", async (t) => {
  const specification = async (widget) => (await widget.locator(".specification").innerText()).replace(/\s+/g, " ");
  const { page, widget, button } = await show(t, "search_vehicles", { conditions: [], companyId: "autohaus" });
  assert.deepEqual(await widget.locator(".price").allInnerTexts(), ["€12,500", "€18,499.90"]);
  await button("Polo").click();
  await sees(widget, "Reserved · 61,000 km");
  assert.match(await specification(widget), /Stock number P-7$/);

  const id = await page.evaluate(() => toolResult._meta["trimline/view"].search.result.listings[1].vehicle.id);
  const golf = await show(t, "get-vin-details", { id, companyId: "autohaus" });
  assert.match(await specification(golf.widget), /Plate M-AB 123$/);
});

for (const [locale, words] of Object.entries({
  "de-DE": ["2 Fahrzeuge", "Keine Angabe: Farbe", "Anzahlung", "Finanziert 13.499,90 €"],
  "fr-FR": ["2 véhicules", "Non précisé : Couleur", "Apport", "Montant financé 13 499,90 €"],
  "it-IT": ["2 veicoli", "Non indicato: Colore", "Anticipo", "Finanziato 13.499,90 €"],
  "es-ES": ["2 vehículos", "No indicado: Color", "Entrada", "Financiado 13.499,90 €"],
  "nl-NL": ["2 vehicles", "Not stated: Colour", "Down payment", "Financed € 13.499,90"],
})) {
  test(`the widget in ${locale}, where 5.000 is five thousand`, async (t) => {
    const [count, unstated, downPayment, financed] = words;
    const conditions = [condition("base_exterior_color", "in", ["red"]), condition("kilometers", "<=", 70000)];
    const { page, widget, button } = await show(t, "search_vehicles", { conditions, location: { town: "München", unit: "km" }, companyId: "autohaus" }, { locale, width: 360 });
    await sees(widget, count);
    await sees(widget, unstated);
    await inspect(page, widget, `results-${locale}`);
    await button("Golf").click();
    for (const typed of ["5.000", "5000", "5 000", "5.000,00 €", "5,000"]) {
      await widget.getByLabel(downPayment).fill(typed);
      assert.equal((await widget.locator(".totals > div").first().innerText()).replace(/\s+/g, " "), financed, typed);
    }
    await inspect(page, widget, `listing-${locale}`);
  });
}

test("a change of language redraws the view", async (t) => {
  const { page, widget } = await show(t, "get-vin-details", pickup);
  await page.evaluate(() => bridge.sendHostContextChange({ locale: "it-CH" }));
  await sees(widget, "Calcola la rata");
  assert.equal(await widget.locator("html").getAttribute("lang"), "it");
});

test("a photo that is missing or from an undeclared origin gives way to the drawing", async (t) => {
  const { page, widget } = await show(t, "search_vehicles", { conditions: [], limit: 13 });
  await inspect(page, widget, "all-bodies");
  await widget.waitForFunction(() => document.images.length === 1 && document.images[0].naturalWidth > 0);
  assert.match(await widget.locator(".card", { hasText: "Ioniq 5" }).innerText(), /Not priced\s+0 mi/);
});

test("the details of a VIN in stock", async (t) => {
  const { page, widget, button } = await show(t, "get-vin-details", pickup);
  const text = await widget.locator("main").innerText();
  for (const fact of ["3.5L V6 Twin Turbo", "Automatic", "18 city · 23 highway", "Leather seats", "Tow package", "One owner", "Example Motors", "555-0100"]) {
    assert.ok(text.includes(fact), fact);
  }
  await inspect(page, widget, "details");

  await button("Next photo").click();
  assert.match(await widget.getByAltText("Photo 2").getAttribute("src"), /plum$/);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await sees(widget, "3 / 3");

  await button("View on the dealer’s site").click();
  await button(/^Full screen/).click();
  await button("Exit full screen").click();
  await button(/^Full screen/).waitFor();
  assert.deepEqual(await page.evaluate(() => [asked.links, asked.modes]), [["https://example.com/stock/1"], ["fullscreen", "inline"]]);

  await page.evaluate(() => bridge.sendHostContextChange({ theme: "dark", availableDisplayModes: ["inline"] }));
  await button(/^Full screen/).waitFor({ state: "hidden" });
  assert.equal(await widget.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  assert.deepEqual(await page.evaluate(() => bridge.teardownResource({})), {});
});

test("the payment calculator agrees with the amortisation formula", async (t) => {
  const { widget } = await show(t, "get-vin-details", pickup);
  async function quote(price, down, apr, months) {
    for (const [label, value] of [["Price", price], ["Down payment", down], ["APR %", apr]]) await widget.getByLabel(label).fill(String(value));
    await widget.getByLabel("Term").selectOption(String(months));
    return widget.locator(".answer").innerText();
  }
  const dollars = (amount, digits) => `$${amount.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
  for (const [price, down, apr, months] of [[48900, 4900, 6.9, 60], [20000, 0, 5, 48], [12345.67, 345, 29.99, 84], [9000, 1000, 0.01, 12]]) {
    const rate = apr / 100 / 12;
    const growth = (1 + rate) ** months;
    const payment = ((price - down) * rate * growth) / (growth - 1);
    const want = `${dollars(payment, 2)} a month Financed ${dollars(price - down, Number.isInteger(price) ? 0 : 2)} Interest ${dollars(payment * months - price + down, 0)}`;
    assert.equal((await quote(price, down, apr, months)).replace(/\s+/g, " "), want);
  }
  assert.match(await quote(30000, 6000, 0, 48), /^\$500\.00 a month\s+Financed\s+\$24,000\s+Interest\s+\$0$/);
  assert.match(await quote(30000, 40000, 5, 48), /^\$0\.00 a month/);
  assert.match(await quote(30000, 0, -1, 48), /^Use amounts of zero or more/);
  assert.match(await quote("1,030,000.50", "30.000,5", "0,0 %", 48), /Financed\s+\$1,000,000\s/);
  for (const unclear of ["5.0000", "1.2.3", "5k", "0.500"]) assert.match(await quote(30000, unclear, 5, 48), /^Use amounts/, unclear);
  assert.match(await quote("", 0, 5, 48), /^Enter a price/);
});

test("listing text is never markup", async (t) => {
  const { page, widget } = await show(t, "search_vehicles", { conditions: [condition("year", "=", 1999)] }, { width: 360 });
  const html = `</script><b id=x>"Tom & Jerry"</b><img src=x onerror=alert(1)>`;
  assert.deepEqual(await titles(widget), [`1999 ${html} ${html}`]);
  assert.equal(await widget.locator("main :is(b, img, script)").count(), 0);
  await widget.locator(".card").click();
  assert.equal(await widget.locator(".comments").innerText(), html);
  assert.equal(await widget.locator("main :is(b, img, script)").count(), 0);
  await inspect(page, widget, "markup");
});

test("a VIN that is not in stock", async (t) => {
  const { page, widget } = await show(t, "get-vin-details", { vin: "1HGCG1655YA010001" });
  assert.equal(await widget.locator("h1").innerText(), "2000 Honda Accord");
  await sees(widget, "Not in stock.");
  assert.equal(await widget.locator(".payment, .price").count(), 0);
  await inspect(page, widget, "decoded");
});

test("no results, a refusal and a cancelled call", async (t) => {
  const { page, widget } = await show(t, "search_vehicles", { conditions: [condition("price", "<", 100, 5)] });
  assert.equal(await widget.locator("h1").innerText(), "No vehicles");
  await inspect(page, widget, "empty");
  await page.evaluate(() => bridge.sendToolCancelled({}));
  await sees(widget, "The search was cancelled.");

  const refused = await show(t, "search_vehicles", { conditions: [condition("wings", "=", 2)] });
  assert.match(await refused.widget.getByRole("alert").innerText(), /^invalid input: unknown field "wings"/);
});

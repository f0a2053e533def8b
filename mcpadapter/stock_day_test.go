package mcpadapter_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// These tests read only a result's text, as some clients let a model do.

func dealerOn(t *testing.T, trims match.Catalog, country string) *client {
	stock := &mcpadapter.Stock{Store: dbtest.SQLite(t).Store(t, nil), Matcher: selectionOver(t, trims).Matcher}
	return connect(t, &mcpadapter.Options{Stock: stock, AllowWrites: true, Scope: vehicle.Scope{Country: country}})
}

// stockGolfs adds diesels, each a day longer in stock and 100 dearer than the last, and a petrol Panda.
func (c *client) stockGolfs(n int) {
	for i := range n {
		c.addVehicle(fmt.Sprintf(`{"description": "VW Golf 1.6 TDI 115cv DSG Highline 2018 nera, 84.000 km, targa FX%03dAB, WVWZZZAUZJW%06[1]d",
			"userOverrides": {"price": %d, "externalId": "G%[1]d", "stockedOn": %[3]q, "listing": {"photos": ["https://cars.example/%[1]d.jpg"]}}}`,
			i, 14000+100*i, time.Now().UTC().AddDate(0, 0, -i).Format(time.DateOnly)))
	}
	c.addVehicle(`{"description": "Fiat Panda 1.2 69cv manuale benzina 2016, € 6.900"}`)
}

func TestRepricingTakesTwoCalls(t *testing.T) {
	c := dealerOn(t, catalog.Starter(), "it")
	c.stockGolfs(29)
	const cut = `{"filters": {"fuel": "diesel"}, "percent": -3, "roundTo": 100`
	var preview struct {
		Vehicles []struct{ Previous, New vehicle.Vehicle }
	}
	text := c.read("update_vehicles", cut+`}`, &preview)
	wantIn(t, text, "29 of 29 vehicles would change")
	if first := preview.Vehicles[0]; first.Previous.Price.Amount != 14000 || first.New.Price.Amount != 13600 {
		t.Errorf("got %+v", first)
	}
	wantIn(t, c.read("get_vehicle", `{"externalId": "G0"}`, nil), "14000 EUR")

	apply := cut + `, "previewToken": ` + regexp.MustCompile(`"\w+"`).FindString(text) + `}`
	wantIn(t, c.read("update_vehicles", apply, nil), "Changed 29 of 29")
	c.fail("update_vehicles", apply, "CONFLICT")
	wantIn(t, c.read("get_vehicle", `{"numberPlate": "fx 000 ab"}`, nil), "13600 EUR")
	wantIn(t, c.read("get_vehicle", `{"vehicleId": 30}`, nil), "6900 EUR")
	wantIn(t, c.read("update_vehicles", `{"vehicleIds": [1, 30], "amount": -4000}`, nil), "1 have warnings")
}

func TestTheListIsCompactAndFilters(t *testing.T) {
	c := dealerOn(t, catalog.Starter(), "it")
	c.stockGolfs(10)
	const most = 340 // for a car that has all three keys
	plain, compact := c.call("list_vehicles", `{}`, nil), c.call("list_vehicles", `{"view": "compact"}`, nil)
	inText, structured := len(textOf(plain))/10, len(jsonText(t, compact.StructuredContent))/10
	if t.Logf("a car takes %d bytes of the text, and %d of the compact structured content", inText, structured); max(inText, structured) > most {
		t.Errorf("want at most %d bytes a car", most)
	}
	wantIn(t, jsonText(t, plain.StructuredContent), "cars.example", `"engine"`)
	wantIn(t, textOf(c.call("list_vehicles", `{"view": "full"}`, nil)), "cars.example", "ask for page 1")

	c.call("update_vehicle", `{"externalId": "G9", "updates": {"status": "RESERVED"}}`, nil)
	for args, want := range map[string]int{
		`{"fuel": "benzina"}`: 1, `{"minYear": 2017}`: 10, `{"maxYear": 2016}`: 1, `{"minDaysInStock": 7}`: 3, `{"maxDaysInStock": 1}`: 3, `{"status": "reserved"}`: 1,
	} {
		var page stockapi.Page
		if c.read("list_vehicles", args, &page); page.Total != want {
			t.Errorf("%s: got %d cars, want %d", args, page.Total, want)
		}
	}
}

func TestWhatShouldIAsk(t *testing.T) {
	c := dealerOn(t, catalog.Starter(), "it")
	c.stockGolfs(5)
	wantIn(t, c.read("update_vehicle", `{"vin": "wvwzzzauzjw000004", "updates": {"status": "SOLD", "salePrice": 13500}}`, nil), "sold for 13500 EUR", `"AVAILABLE"`)
	wantIn(t, c.read("get_price_range", `{"description": "golf diesel 2019, 90.000 km"}`, nil), "In stock: 4, from 14000 to 14300, median 14150", "Sold: 1, from 13500")
	wantIn(t, c.read("get_price_range", `{"externalId": "G0"}`, nil), "In stock: 3, from 14100")
	wantIn(t, c.read("get_price_range", `{"description": "Golf 2009"}`, nil), "In stock: none", "too few")
}

func TestNoWrongWriteIsSilent(t *testing.T) {
	c := dealerOn(t, catalog.Starter(), "uk")
	wantIn(t, c.read("add_vehicle", `{"description": "VW Golf 1.6 TDI 115ps DSG 2018, 15,000 miles", "userOverrides": {"price": 799900, "externalId": "7"}}`, nil), "799900 GBP")
	for _, step := range []struct {
		updates, want, warning string
	}{
		{`"mileage": 20000`, `20000 mi, price 799900 GBP` + "\n" + `Changed mileage. The values before, where it had any: {"mileage":{"value":15000,"unit":"mi"}}`, ""},
		{`"mileage": {"value": 40000, "unit": "km"}`, "40000 km", ""},
		{`"mileage": "30000"`, "30000 km", "backwards"},
		{`"condition": "usato"`, `"condition":"USED"`, ""},
		{`"condition": "USED"`, "Nothing changed", ""},
		{`"transmission": "banana"`, `{"transmission":"AUTOMATIC"}`, "banana"},
		{`"price": 799.9`, `{"price":{"amount":799900,"currency":"GBP"}}`, "799.9"},
		{`"status": {"name": "SOLD"}`, ", sold", ""},
	} {
		var out struct{ Warnings []string }
		text := textOf(c.call("update_vehicle", `{"externalId": "7", "updates": {`+step.updates+`}}`, &out))
		wantIn(t, text, step.want)
		if warned := step.warning != ""; warned != strings.Contains(text, "Warning: ") || warned && !strings.Contains(out.Warnings[0], step.warning) {
			t.Errorf("%s: got the warnings %q", step.updates, out.Warnings)
		}
	}
	c.fail("update_vehicle_price", `{"externalId": "1", "newPrice": 5}`, "VEHICLE_NOT_FOUND") // it is the car's id
	wantIn(t, c.read("add_vehicle", `{"description": "Ford Fiesta", "keepIfUnsure": true, "userOverrides": {"mileage": 9000}}`, nil), "9000 km", "if it is miles")

	wantIn(t, c.read("list_vehicles", `{"companyId": "nroth"}`, nil), `Warning: the stock had no vehicle of the company "nroth"`)
	wantIn(t, textOf(c.try("get_vehicle", `{"vehicleId": 1, "companyId": "nroth"}`)), "check companyId")
	wantIn(t, c.read("add_vehicle", `{"description": "Ford Fiesta", "keepIfUnsure": true, "companyId": "north"}`, nil), "check companyId")
	if text := c.read("list_vehicles", `{"companyId": "north"}`, nil); strings.Contains(text, "Warning") {
		t.Errorf("a company with stock got %s", text)
	}
}

func TestAResultCanBeSentBackWhole(t *testing.T) {
	c := dealerOn(t, catalog.Starter(), "it")
	c.stockGolfs(1)
	var cut, read json.RawMessage
	c.read("update_vehicle_price", `{"vehicleId": 1, "newPrice": 140}`, &cut)
	c.read("get_vehicle", `{"vehicleId": 1}`, &read)
	for _, whole := range []json.RawMessage{cut, read} {
		wantIn(t, c.read("update_vehicle", fmt.Sprintf(`{"vehicleId": 1, "updates": %s}`, whole), nil), "Nothing changed")
	}
	var v vehicle.Vehicle
	if c.read("update_vehicle", `{"vehicleId": 1, "addPhotos": ["https://cars.example/side.jpg"]}`, &v); len(v.Listing.Photos) != 2 {
		t.Errorf("got the photos %q", v.Listing.Photos)
	}
}

func TestAVINAloneIsEnough(t *testing.T) {
	const accord = `"1HGCG1655YA010001"`
	for _, args := range []string{`{"description": ` + accord + `}`, `{"userOverrides": {"vin": ` + accord + `}}`} {
		for _, c := range []*client{dealerOn(t, must(catalog.New(stockTrims()))(t), ""), connectStock(t, dbtest.SQLite(t).Store(t, nil), nil)} {
			wantIn(t, c.read("add_vehicle", args, nil), "In stock (created): Honda Accord (vehicle 1), 2000, no price")
		}
	}
	c := dealerOn(t, catalog.Starter(), "it")
	text := c.read("add_vehicle", `{"description": "WVWZZZAUZJW000001"}`, nil)
	wantIn(t, text, "In stock (waiting): Volkswagen Golf")
	for id := optionID.FindStringSubmatch(text); id != nil; id = optionID.FindStringSubmatch(text) {
		text = c.read("answer_vehicle_question", fmt.Sprintf(`{"vin": "WVWZZZAUZJW000001", "answer": %q}`, id[1]), nil)
	}
	wantIn(t, text, "The trim is settled")
	wantIn(t, c.read("add_vehicle", `{"description": "1HGCG1655YA010002"}`, nil), "Nothing was added", "not a valid VIN")
}

func TestACarThatCannotBeKeptYetSaysHowToGoOn(t *testing.T) {
	c := dealerOn(t, catalog.Starter(), "it")
	wantIn(t, c.read("add_vehicle", `{"description": "Toyota hybrid", "keepIfUnsure": true}`, nil), "[toyota-yaris]", "cannot be stored without model")
	wantIn(t, c.read("add_vehicle", `{"description": "Toyota hybrid", "keepIfUnsure": true, "answers": ["toyota-yaris"]}`, nil), "In stock (waiting): Toyota Yaris")
	wantIn(t, c.read("add_vehicle", `{"description": "Zorblax Quill 2015"}`, nil), "make and model in userOverrides")
	wantIn(t, c.read("add_vehicle", `{"description": "Zorblax Quill 2015", "keepIfUnsure": true, "userOverrides": {"make": "Zorblax", "model": "Quill"}}`, nil),
		"In stock (created): Zorblax Quill")
}

package mcpadapter_test

import (
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	_ "modernc.org/sqlite"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/match/inventory/eutown"
	"github.com/trimline-go/trimline/match/inventory/uszip"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

const pickupVIN = "1FTFW5L80RFB10001"

// forecourt is an invented stock. The pickup comes first, and has a full listing.
func forecourt() []vehicle.Vehicle {
	dealers := []vehicle.Dealer{
		{Name: "Example Motors", Address: "1 Example Street", City: "Oakland", Region: "CA", PostalCode: "94611", Phone: "555-0100"},
		{Name: "Sample Autos", City: "San Jose", Region: "CA", PostalCode: "95112"},
		{Name: "Specimen Cars", City: "Sacramento", Region: "CA", PostalCode: "95814"},
	}
	var cars []vehicle.Vehicle
	add := func(year int, name, trim string, body vehicle.Body, color vehicle.Color, fuel vehicle.Fuel, drive vehicle.Drive, miles int, price float64) {
		v := vehicle.Vehicle{
			Year: year, Trim: trim, Body: body, BaseColor: color, Fuel: fuel, Drive: drive, Transmission: vehicle.Automatic, Condition: vehicle.ConditionUsed,
			Mileage: &vehicle.Distance{Value: miles, Unit: vehicle.Miles}, Listing: vehicle.Listing{Dealer: dealers[len(cars)%3]},
		}
		v.Make, v.Model, _ = strings.Cut(name, " ")
		if price > 0 {
			v.Price = &vehicle.Money{Amount: price, Currency: "USD"}
		}
		cars = append(cars, v)
	}
	add(2024, "Ford F-150", "Lariat", vehicle.Pickup, vehicle.Blue, vehicle.Petrol, vehicle.AWD, 18_400, 48_900)
	add(2021, "Toyota RAV4", "Hybrid XLE", vehicle.SUV, vehicle.Red, vehicle.Hybrid, vehicle.AWD, 36_200, 28_450)
	add(2020, "Honda Accord", "Sport", vehicle.Sedan, vehicle.Black, vehicle.Petrol, vehicle.FWD, 41_950, 22_990)
	add(2022, "Subaru Outback", "Premium", vehicle.Estate, vehicle.Green, vehicle.Petrol, vehicle.AWD, 27_300, 26_700)
	add(2019, "Volkswagen Golf", "SE", vehicle.Hatchback, vehicle.Yellow, vehicle.Petrol, vehicle.FWD, 52_800, 16_250)
	add(2021, "Toyota Sienna", "LE", vehicle.Minivan, vehicle.Silver, vehicle.Hybrid, vehicle.FWD, 48_100, 33_500)
	add(2022, "Mazda MX-5", "Club", vehicle.Convertible, vehicle.Red, vehicle.Petrol, vehicle.RWD, 12_650, 25_900)
	add(2020, "Ford Mustang", "GT", vehicle.Coupe, vehicle.Orange, vehicle.Petrol, vehicle.RWD, 30_400, 31_800)
	add(2021, "Ford Transit", "250 Cargo", vehicle.Van, vehicle.White, vehicle.Diesel, vehicle.RWD, 61_000, 29_400)
	add(2023, "Kia Niro", "EX", vehicle.SUV, vehicle.Blue, vehicle.PlugInHybrid, vehicle.FWD, 15_900, 27_300)
	add(2025, "Hyundai Ioniq 5", "SEL", vehicle.SUV, vehicle.Grey, vehicle.Electric, vehicle.AWD, 0, 0)
	add(2017, "Honda Fit", "", "", "", "", "", 88_000, 11_900)

	pickup := &cars[0]
	pickup.VIN, pickup.Color, pickup.Seats = pickupVIN, "Harbour Blue Metallic", 5
	l := &pickup.Listing
	l.Engine, l.BodySubtype, l.InteriorColor, l.MPGCity, l.MPGHighway = "3.5L V6 Twin Turbo", "SuperCrew", "Black", 18, 23
	l.Features = []string{"Leather seats", "Heated front seats", "Navigation", "Backup camera", "Apple CarPlay", "Adaptive cruise control"}
	l.Options = []string{"Tow package", "Spray-in bed liner"}
	l.Comments, l.URL = "One owner, with a full service history.\nNew tyres last spring.", "https://example.com/stock/1"
	return cars
}

// autohaus is a German dealer's invented stock, which has no VINs.
func autohaus() []vehicle.Vehicle {
	car := func(model, town string, km int, euros float64) vehicle.Vehicle {
		return vehicle.Vehicle{
			Year: 2020, Make: "Volkswagen", Model: model, Body: vehicle.Hatchback, Fuel: vehicle.Diesel, Drive: vehicle.FWD, Transmission: vehicle.Manual,
			Mileage: &vehicle.Distance{Value: km, Unit: vehicle.Kilometers}, Price: &vehicle.Money{Amount: euros, Currency: "EUR"},
			Listing: vehicle.Listing{Dealer: vehicle.Dealer{Name: "Autohaus Beispiel", City: town, PostalCode: "80331"}},
		}
	}
	golf, polo, up := car("Golf", "München", 52_000, 18_499.90), car("Polo", "Dachau", 61_000, 12_500), car("Up", "München", 9000, 9000)
	golf.Plate, golf.ExternalID, golf.BaseColor, golf.Listing.Features = "M-AB 123", "MAB123", vehicle.Blue, []string{"Kunstleder", "Sitzheizung"}
	polo.ExternalID, polo.Status, up.Status = "P-7", vehicle.Reserved, vehicle.Sold
	return []vehicle.Vehicle{golf, polo, up}
}

func addCars(t *testing.T, store *sqlstock.Store, tenant string, cars []vehicle.Vehicle) {
	t.Helper()
	for _, v := range cars {
		if _, err := store.Add(t.Context(), vehicle.Scope{Tenant: tenant}, stockapi.AddRequest{Vehicle: v}); err != nil {
			t.Fatal(err)
		}
	}
}

// inventoryOver puts cars in a SQLite store, and returns the options that search it.
func inventoryOver(t *testing.T, cars []vehicle.Vehicle) (*mcpadapter.Options, *sqlstock.Store) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "stock.db")+"?_synchronous=OFF")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	store := sqlstock.New(db, nil)
	if err := store.Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	addCars(t, store, "", cars)
	searcher, err := inventory.New(store, &inventory.Options{Locate: uszip.Locate, LocateTown: eutown.Locate})
	if err != nil {
		t.Fatal(err)
	}
	return &mcpadapter.Options{Inventory: &mcpadapter.Inventory{Searcher: searcher}}, store
}

type inventoryPage struct {
	Total    int
	Relaxed  []string
	Next     string `json:"next_cursor"`
	Previous string `json:"previous_cursor"`
	Listings []struct{ Model string }
}

func (c *client) searchVehicles(args string) (page inventoryPage, models string) {
	c.t.Helper()
	c.call("search_vehicles", args, &page)
	var names []string
	for _, l := range page.Listings {
		names = append(names, l.Model)
	}
	return page, strings.Join(names, ", ")
}

func TestInventoryDefinitions(t *testing.T) {
	opts, _ := inventoryOver(t, nil)
	checkDefinitions(t, "inventory", *opts)
}

func TestSearchVehiclesAnswer(t *testing.T) {
	opts, _ := inventoryOver(t, forecourt())
	result := connect(t, opts).call("search_vehicles", `{"conditions": [
		{"field": "body_type", "operator": "in", "value": ["SUV"], "preference_level": 5},
		{"field": "price", "operator": "<=", "value": 22000}], "location": {"zip": "94103"}}`, nil)
	const text = `Vehicles found: 1.
Searched near latitude 37.77, longitude -122.41.
Nothing met every condition, so the search widened the radius to 100 mi, then widened price <= 22000 to price <= 27500.
Price: 27300 to 27300 USD.
Year: 2023 to 2023.
Mileage: 15900 to 15900 mi (25589 to 25589 km).
Top makes: Kia (1). Top models: Kia Niro (1).
Left out for not stating a field: body_type (1), price (1).
1. 2023 Kia Niro EX, 27300 USD, 15900 mi, SUV, BLUE, PLUG_IN_HYBRID, AUTOMATIC, FWD, id 10, 12 mi away, fit 65 (price <= 22000: not met, scores 22)`
	if diff := cmp.Diff(text, textOf(result)); diff != "" {
		t.Error(diff)
	}
	want := map[string]any{
		"id": 10.0, "transmission": "AUTOMATIC", "year": 2023.0, "make": "Kia", "model": "Niro", "trim": "EX", "price": 27300.0, "currency": "USD", "miles": 15900.0,
		"body_type": "SUV", "exterior_color": "BLUE", "drivetrain": "FWD", "fuel_type": "PLUG_IN_HYBRID",
		"fit_score": 65.0, "fit_details": []any{"price <= 22000: not met, scores 22"}, "distance": "12 mi",
	}
	if diff := cmp.Diff([]any{want}, result.StructuredContent.(map[string]any)["listings"]); diff != "" {
		t.Error(diff)
	}
}

func TestAEuropeanStockByTextAlone(t *testing.T) {
	opts, _ := inventoryOver(t, autohaus())
	c := connect(t, opts)
	const golf = "2020 Volkswagen Golf, 18499.90 EUR, 52000 km, HATCHBACK, BLUE, DIESEL, MANUAL, FWD, id 1, plate M-AB 123"
	for _, call := range []struct{ tool, args, want string }{
		{"search_vehicles", `{"conditions": [], "location": {"town": "Munich", "unit": "km"}}`, "1. " + golf + ", 0 km away, fit 100"},
		{"search_vehicles", `{"conditions": []}`, "Vehicles found: 2.\nPrice: 12500 to 18499.90 EUR."},
		{"search_vehicles", `{"conditions": []}`, "Polo, reserved, 12500 EUR"},
		{"search_vehicles", `{"conditions": [{"field": "base_exterior_color", "operator": "in", "value": "red"}]}`, "id 2, fit 0 (base_exterior_color in [red]: not stated)"},
		{"search_vehicles", `{"conditions": [{"field": "features", "operator": "in", "value": "has_leatherette_seats", "preference_level": 5}]}`, "features (1).\n1. " + golf},
		{"search_vehicles", `{"conditions": [{"field": "features", "operator": "in", "value": "has_massage_seats"}]}`, "ignored features in [has_massage_seats], which it cannot read"},
		{"get-vin-details", `{"id": 1}`, "In stock: " + golf + "."},
	} {
		if text := textOf(c.call(call.tool, call.args, nil)); !strings.Contains(text, call.want) {
			t.Errorf("%s(%s) lacks %q:\n%s", call.tool, call.args, call.want, text)
		}
	}
	c.fail("get-vin-details", `{"id": 3}`, "VEHICLE_NOT_FOUND") // it is sold
	c.fail("get-vin-details", `{"id": 1, "companyId": "another"}`, "VEHICLE_NOT_FOUND")
	c.fail("get-vin-details", `{}`, "INVALID_INPUT")
	if f := c.fail("search_vehicles", `{"conditions": [], "location": {"zip": "80331"}}`, "INVALID_INPUT"); !strings.Contains(f.Message, "give a town") {
		t.Errorf("a German postal code gives %q", f.Message)
	}
}

func TestAListingIsCompact(t *testing.T) {
	opts, _ := inventoryOver(t, forecourt())
	var page struct{ Listings []map[string]any }
	text := textOf(connect(t, opts).call("search_vehicles", `{"conditions": [], "location": {"zip": "94103", "radius": 200}}`, &page))
	asJSON, asText := len(jsonText(t, page.Listings))/len(page.Listings), len(text)/len(page.Listings)
	t.Logf("bytes a car: %d as JSON, %d as text", asJSON, asText)
	if max(asJSON, asText) > 300 {
		t.Error("want at most 300")
	}
}

func TestSearchVehiclesArguments(t *testing.T) {
	opts, _ := inventoryOver(t, forecourt())
	c := connect(t, opts)
	for args, want := range map[string]string{
		`[{"field": "price", "operator": "<", "value": "17000"}]`:                               "Fit, Golf",
		`"[{\"field\": \"year\", \"operator\": \"=\", \"value\": 2019}]"`:                       "Golf",
		`[{"field": "make", "operator": "in", "value": "honda"}]`:                               "Fit, Accord",
		`[{"field": "make", "operator": "in", "value": "[\"Kia\", \"Mazda\"]"}]`:                "MX-5, Niro",
		`[{"field": "trim", "operator": "in", "value": [250]}]`:                                 "Transit",
		`[{"field": "miles", "operator": "=", "value": 0}]`:                                     "Ioniq 5",
		`[{"field": "km", "operator": ">", "value": 100000}]`:                                   "Fit",
		`[{"field": "features", "operator": "in", "value": ["has_leather_seats"]}]`:             "F-150",
		`[{"field": "body_subtype", "operator": "in", "value": ["Crew Cab"]}]`:                  "F-150",
		`[{"field": "semantic_tags", "operator": "in", "value": ["sporty"]}]`:                   "MX-5, Mustang",
		`[{"field": "price", "operator": "<", "value": 11000}], "relax": false`:                 "",
		`[{"field": "price", "operator": "<", "value": 11000, "preference_level": "5"}]`:        "",
		`[], "sort": "price_desc", "limit": 2`:                                                  "F-150, Sienna",
		`[], "limit": 2, "location": {"latitude": 38.6, "longitude": -121.5, "radius": 20}`:     "Fit, Accord",
		`[], "limit": 1, "location": {"zip": 95112, "radius": 5, "unit": "km"}, "sort": "year"`: "Ioniq 5",
	} {
		if _, got := c.searchVehicles(`{"conditions": ` + args + `}`); got != want {
			t.Errorf("%s found %q, want %q", args, got, want)
		}
	}
}

func TestSearchVehiclesRefusals(t *testing.T) {
	opts, _ := inventoryOver(t, forecourt())
	c := connect(t, opts)
	for args, want := range map[string]string{
		`[{"field": "colour", "operator": "in", "value": ["red"]}]`:      "use one of make, model, trim, year, price",
		`[{"field": "make", "operator": "=", "value": "Ford"}]`:          "use one of in, not_in",
		`[{"field": "price", "operator": "between", "value": [1, 2]}]`:   "use one of =, <, <=, >, >=",
		`[{"field": "price", "operator": "<", "value": "cheap"}]`:        "price takes one plain number",
		`[{"field": "price", "operator": "<", "value": "NaN"}]`:          "price takes one plain number",
		`[{"field": "price", "operator": "<", "value": {"max": 1}}]`:     "conditions[0].value must be a number or a list",
		`[{"field": "make", "operator": "in", "value": []}]`:             "conditions[0].value must be a number or a list",
		`[{"field": "price", "operator": "<", "value": null}]`:           "conditions[0].value is required",
		`[{"field": "fuel_type", "operator": "in", "value": ["steam"]}]`: "use one of petrol, diesel",
		`[], "location": {"latitude": 38.6}`:                             "a latitude and a longitude",
		`[], "location": {"zip": "00000"}`:                               `postal code "00000" is not known`,
		`[], "location": {"zip": "20121"}, "country": "it"`:              `postal code "20121" is not known`,
		`[], "cursor": "page-2"`:                                         "the cursor is not from this search",
		`[{"field": "year", "operator": ">", "value": 2022},
		  {"field": "year", "operator": "<", "value": 2020}]`: "no vehicle can have year > 2022 and year < 2020",
	} {
		if f := c.fail("search_vehicles", `{"conditions": `+args+`}`, "INVALID_INPUT"); !strings.Contains(f.Message, want) {
			t.Errorf("%s: the message %q lacks %q", args, f.Message, want)
		}
	}
}

func TestSearchVehiclesSeesChangesAndKeepsItsPlace(t *testing.T) {
	opts, store := inventoryOver(t, forecourt())
	c := connect(t, opts)
	const byPrice = `{"conditions": [], "sort": "price_asc", "limit": 3, "cursor": %q}`
	first, models := c.searchVehicles(fmt.Sprintf(byPrice, ""))
	if first.Total != 12 || models != "Fit, Golf, Accord" {
		t.Fatalf("the first page has %s of %d", models, first.Total)
	}

	const fit, golf, outback = 12, 5, 4 // ids
	_, err := store.Update(t.Context(), vehicle.Scope{}, outback, vehicle.Patch{Set: vehicle.Vehicle{Price: &vehicle.Money{Amount: 24_000}}})
	if err := errors.Join(err, store.Delete(t.Context(), vehicle.Scope{}, fit), store.Delete(t.Context(), vehicle.Scope{}, golf)); err != nil {
		t.Fatal(err)
	}
	second, models := c.searchVehicles(fmt.Sprintf(byPrice, first.Next))
	if second.Total != 10 || models != "Outback, MX-5, Niro" {
		t.Errorf("the second page has %s of %d", models, second.Total)
	}
	if text := textOf(c.call("search_vehicles", fmt.Sprintf(byPrice, first.Next), nil)); !strings.Contains(text, second.Next) || !strings.Contains(text, second.Previous) {
		t.Errorf("the text lacks a cursor:\n%s", text)
	}
	if _, models := c.searchVehicles(fmt.Sprintf(byPrice, second.Previous)); models != "Accord" {
		t.Errorf("the page before it has %s", models)
	}
	if other, _ := c.searchVehicles(`{"conditions": [], "companyId": "another"}`); other.Total != 0 {
		t.Errorf("another tenant finds %d vehicles", other.Total)
	}
}

func TestSearchVehiclesInCarspark(t *testing.T) {
	carspark := stocktest.NewServer(nil)
	defer carspark.Close()
	stock, scope := carspark.Client(), vehicle.Scope{Tenant: "1", Country: "it"}
	searcher, err := inventory.New(stock, nil)
	if err != nil {
		t.Fatal(err)
	}
	c := connect(t, &mcpadapter.Options{Scope: scope, Inventory: &mcpadapter.Inventory{Searcher: searcher}})
	if page, _ := c.searchVehicles(`{"conditions": []}`); page.Total != 0 {
		t.Fatalf("an empty stock has %d vehicles", page.Total)
	}
	added, err := stock.Add(t.Context(), scope, stockapi.AddRequest{Vehicle: stocktest.Vehicle()})
	if err != nil {
		t.Fatal(err)
	}
	searcher.Invalidate(scope.Tenant)
	if _, models := c.searchVehicles(`{"conditions": []}`); models != added.Model {
		t.Errorf("found %q, want %q", models, added.Model)
	}
}

func TestWidgetHostGetsListingsOutsideTheModelsView(t *testing.T) {
	opts, _ := inventoryOver(t, forecourt())
	server := newServer()
	if err := mcpadapter.Mount(server, opts); err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(mcpadapter.RememberWidgetHosts(
		mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})))
	t.Cleanup(site.Close)
	host := &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}}
	host.Capabilities.AddExtension("io.modelcontextprotocol/ui", map[string]any{"mimeTypes": []string{"text/html;profile=mcp-app"}})

	for _, protocol := range []string{"2026-07-28", "2025-11-25", "2025-06-18"} {
		session := &mcp.ClientSessionOptions{ProtocolVersion: protocol}
		for as, wantListings := range map[*mcp.ClientOptions]int{host: 0, nil: 12} {
			for way, c := range map[string]*client{
				"in memory": dial(t, server, as, session),
				"over HTTP": dialOver(t, &mcp.StreamableClientTransport{Endpoint: site.URL}, as, session),
			} {
				var page inventoryPage
				var view struct {
					Search struct{ Result inventory.Result }
				}
				// The padding takes the request past what is searched for capabilities.
				convert(t, c.call("search_vehicles", `{"conditions": [], "sort": "price`+strings.Repeat(" ", 70_000)+`"}`, &page).Meta["trimline/view"], &view)
				if shown := len(view.Search.Result.Listings); page.Total != 12 || len(page.Listings) != wantListings || shown != 12 {
					t.Errorf("%s %s: the model got %d listings of %d and the widget %d; want %d of 12, and 12", protocol, way, len(page.Listings), page.Total, shown, wantListings)
				}
			}
		}
	}
}

func TestGetVINDetails(t *testing.T) {
	opts, _ := inventoryOver(t, forecourt())
	c := connect(t, opts)
	result := c.call("get-vin-details", `{"vin": "1ftfw5l80-rfb 10001"}`, nil)
	want := map[string]any{
		"id": 1.0, "transmission": "AUTOMATIC", "in_stock": true, "vin": pickupVIN, "year": 2024.0, "make": "Ford", "model": "F-150", "trim": "Lariat", "price": 48900.0, "currency": "USD",
		"miles": 18400.0, "body_type": "PICKUP", "exterior_color": "Harbour Blue Metallic", "drivetrain": "AWD", "fuel_type": "PETROL",
	}
	if diff := cmp.Diff(want, result.StructuredContent); diff != "" {
		t.Error(diff)
	}

	for args, want := range map[string]string{
		`{"vin": "1HGCG1655YA010001"}`:                       "is not in stock. The VIN decodes as 2000 Honda Accord",
		`{"vin": "` + pickupVIN + `", "companyId": "other"}`: "is not in stock. The VIN decodes as 2024 Ford F-150",
	} {
		var got map[string]any
		if text := textOf(c.call("get-vin-details", args, &got)); !strings.Contains(text, want) || got["in_stock"] != false || got["price"] != nil {
			t.Errorf("%s = %q, %v; want %q and no price", args, text, got, want)
		}
	}
	c.fail("get-vin-details", `{"vin": "1HGCG"}`, "INVALID_INPUT")
	c.fail("get-vin-details", `{"vin": " "}`, "INVALID_INPUT")
}

func TestInventoryOptions(t *testing.T) {
	opts, _ := inventoryOver(t, nil)
	for _, origin := range []string{"cdn.example.com", "*", "https://cdn.example.com/photos", "https://a.example; script-src *"} {
		opts.Inventory.PhotoOrigins = []string{origin}
		if err := mcpadapter.Mount(newServer(), opts); !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("the photo origin %q gives %v, want ErrInvalid", origin, err)
		}
	}
	if err := mcpadapter.Mount(newServer(), &mcpadapter.Options{Inventory: &mcpadapter.Inventory{}}); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("no searcher gives %v, want ErrInvalid", err)
	}

	opts.Inventory.PhotoOrigins = []string{"https://*.example.com/"}
	c := connect(t, opts)
	read, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: c.tools["get-vin-details"].Meta["ui/resourceUri"].(string)})
	if err != nil {
		t.Fatal(err)
	}
	want := mcp.Meta{"ui": map[string]any{"prefersBorder": true, "csp": map[string]any{"resourceDomains": []any{"https://*.example.com"}}}}
	if page := read.Contents[0]; page.MIMEType != "text/html;profile=mcp-app" || !cmp.Equal(page.Meta, want) {
		t.Errorf("the widget is a %s with %v, want an MCP App with %v", page.MIMEType, page.Meta, want)
	}
}

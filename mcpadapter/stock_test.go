package mcpadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

// stockTrims are two trims that differ in their engine, and a stranger.
func stockTrims() []vehicle.Trim {
	manual := vehicle.Trim{
		ID: "1", Provider: "datak", Make: "Volkswagen", Model: "Golf", Name: "1.6 TDI Business", YearFrom: 2017, YearTo: 2020,
		Fuel: vehicle.Diesel, Body: vehicle.Hatchback, Transmission: vehicle.Manual, Drive: vehicle.FWD,
		Engine: vehicle.Engine{Size: 1598, Power: 85, PowerHP: 115}, Doors: 5, Seats: 5,
	}
	petrol, panda := manual, manual
	petrol.ID, petrol.Name, petrol.Fuel, petrol.Engine = "2", "1.0 TSI Business", vehicle.Petrol, vehicle.Engine{Size: 999, Power: 85, PowerHP: 115}
	panda.ID, panda.Make, panda.Model, panda.Name = "3", "Fiat", "Panda", "1.3 MJT Easy"
	return []vehicle.Trim{manual, petrol, panda}
}

func connectStock(t *testing.T, store stockapi.Reader, trims match.Catalog) *client {
	t.Helper()
	tools := &mcpadapter.Stock{Store: store}
	if trims != nil {
		var err error
		if tools.Matcher, err = match.New(trims, &match.Options{Threshold: lenient}); err != nil {
			t.Fatal(err)
		}
	}
	return connect(t, &mcpadapter.Options{Stock: tools, AllowWrites: true, Scope: vehicle.Scope{Tenant: "1", Country: "it"}})
}

// eachStock gives a test a way to start, and start again, a server on each kind of stock.
func eachStock(t *testing.T, test func(t *testing.T, start func(*testing.T) *client)) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		trims, err := catalog.New(stockTrims())
		if err != nil {
			t.Fatal(err)
		}
		test(t, func(t *testing.T) *client { return connectStock(t, db.Store(t, nil), trims) })
	})
	t.Run("carspark", func(t *testing.T) {
		server := stocktest.NewServer(&stocktest.ServerOptions{Trims: stockTrims()})
		defer server.Close()
		test(t, func(t *testing.T) *client { return connectStock(t, server.Client(), server.Client()) })
	})
}

type addedVehicle struct {
	Status     string
	Outcome    string
	Question   struct{ Options []struct{ ID string } }
	Warnings   []string
	Vehicle    vehicle.Vehicle
	Match      struct{ Confidence float64 }
	Refinement struct {
		Questions []string
		Filters   []struct{ Filter json.RawMessage }
	} `json:"refinementSuggestions"`
}

func (c *client) addVehicle(args string) (out addedVehicle) {
	c.t.Helper()
	c.call("add_vehicle", args, &out)
	return out
}

func (c *client) listStock(args string) (page stockapi.Page) {
	c.t.Helper()
	c.call("list_vehicles", args, &page)
	return page
}

func TestStockDefinitions(t *testing.T) {
	matcher, err := match.New(catalog.Starter(), nil)
	if err != nil {
		t.Fatal(err)
	}
	checkDefinitions(t, "stock", mcpadapter.Options{Stock: &mcpadapter.Stock{Store: dbtest.SQLite(t).Store(t, nil), Matcher: matcher}})
}

func TestStockWritesAreMountedOnlyWhenAsked(t *testing.T) {
	store := dbtest.SQLite(t).Store(t, nil)
	for _, c := range []*client{
		connect(t, &mcpadapter.Options{Stock: &mcpadapter.Stock{Store: store}}),
		connectStock(t, struct{ stockapi.Reader }{store}, nil),
	} {
		if names := slices.Sorted(maps.Keys(c.tools)); !slices.Equal(names, []string{"get_price_range", "get_vehicle", "list_vehicles"}) {
			t.Errorf("got tools %v", names)
		}
	}
}

func TestStockLifeOfACar(t *testing.T) {
	eachStock(t, func(t *testing.T, start func(*testing.T) *client) {
		c := start(t)
		added := c.addVehicle(`{"description": "VW Golf 1.6 TDI 115cv Business 2018, 84.000 km, € 14.500",
			"userOverrides": {"condition": "used", "firstRegistration": "2018-03", "plate": "fx123ab"}}`)
		v := added.Vehicle
		if added.Status != "added" || added.Match.Confidence <= lenient || v.Catalog.ID != "1" ||
			stockFacts(v) != "Volkswagen Golf 2018 FX123AB USED 84000 14500" {
			t.Fatalf("got %+v", added)
		}

		id := fmt.Sprintf(`{"vehicleId": %d`, v.ID)
		c.call("update_vehicle", id+`, "updates": {"engine": {"size": 1600}, "body": "ESTATE", "plate": null, "firstRegistration": "04-2018"}}`, nil)
		c.call("update_vehicle", id+`, "updates": "{\"seat\": 4, \"gearbox\": {\"name\": \"AUTOMATIC\"}, \"color\": \"Rosso\"}"}`, nil)
		c.call("update_vehicle_price", id+`, "newPrice": "13900"}`, nil)
		v.Engine.Size, v.Body, v.Plate, v.Seats, v.Transmission = 1600, vehicle.Estate, "", 4, vehicle.Automatic
		v.Color, v.BaseColor, v.Price.Amount, v.FirstRegistration = "Rosso", vehicle.Red, 13900, "2018-04"

		c.Close()
		c = start(t)
		var got vehicle.Vehicle
		c.call("get_vehicle", id+`}`, &got)
		v.UpdatedAt, v.Extra = got.UpdatedAt, got.Extra
		if diff := cmp.Diff(v, got); diff != "" {
			t.Errorf("after a restart (-want +got):\n%s", diff)
		}

		c.fail("delete_vehicle", id+`}`, "INVALID_INPUT")
		c.fail("delete_vehicle", id+`, "confirm": true, "companyId": "2"}`, "VEHICLE_NOT_FOUND")
		for _, confirm := range []bool{false, true} {
			var out struct{ Deleted bool }
			c.call("delete_vehicle", fmt.Sprintf(`%s, "confirm": %t}`, id, confirm), &out)
			if gone := c.listStock(`{}`).Total == 0; out.Deleted != confirm || gone != confirm {
				t.Errorf("with confirm %t: reported %t, gone %t", confirm, out.Deleted, gone)
			}
		}
		c.fail("get_vehicle", id+`}`, "VEHICLE_NOT_FOUND")
	})
}

func stockFacts(v vehicle.Vehicle) string {
	if v.Mileage == nil || v.Price == nil {
		return "no mileage or no price"
	}
	return strings.TrimSpace(fmt.Sprintln(v.Make, v.Model, v.Year, v.Plate, v.Condition, v.Mileage.Value, v.Price.Amount))
}

func TestStockAddsOnlyWhenSure(t *testing.T) {
	eachStock(t, func(t *testing.T, start func(*testing.T) *client) {
		c := start(t)
		const golf = `{"description": "Volkswagen Golf", "userOverrides": {"price": 20000, "condition": "NEW"}`
		asked := c.addVehicle(golf + `}`)
		if asked.Status != "multiple_candidates" || len(asked.Refinement.Questions) == 0 {
			t.Fatalf("got %+v, want a question", asked)
		}
		if out := c.addVehicle(`{"description": "garden shed"}`); out.Status != "no_matches" {
			t.Errorf("got %+v, want no match", out)
		}
		if total := c.listStock(`{}`).Total; total != 0 {
			t.Errorf("%d vehicles were added without a confident match", total)
		}
		if out := c.addVehicle(golf + `, "filters": ` + string(asked.Refinement.Filters[0].Filter) + `}`); out.Status != "added" {
			t.Errorf("with the answer, got %+v", out)
		}
	})
}

func TestStockAddKeepsWhereAVehicleCameFrom(t *testing.T) {
	trims, err := catalog.New(stockTrims())
	if err != nil {
		t.Fatal(err)
	}
	store := &recordingStock{Stock: dbtest.SQLite(t).Store(t, nil)}
	const text = "Fiat Panda 1.3 MJT Easy diesel 2018"
	out := connectStock(t, store, trims).addVehicle(`{"description": "` + text + `"}`)
	if req := store.added; req.Description != text || req.Trim.ID != "3" || req.Confidence != out.Match.Confidence || req.Confidence == 0 {
		t.Errorf("the stock got %+v", req)
	}
}

type recordingStock struct {
	stockapi.Stock
	added stockapi.AddRequest
}

func (s *recordingStock) Add(ctx context.Context, scope vehicle.Scope, req stockapi.AddRequest) (vehicle.Vehicle, error) {
	s.added = req
	return s.Stock.Add(ctx, scope, req)
}

// oldTemplate is a template as agents know it from the older tools.
const oldTemplate = `{"make": "Fiat", "model": "Panda", "version": "1.2 Easy", "year": "2019", "fuel": "PETROL", "transmission": "MANUAL",
	"engine": {"size": 1242, "power": 51, "powerHp": 69}, "doors": 5, "seats": 4, "body": "Hatchback", "drive": "FWD"}`

func TestStockAddFromTemplateAndList(t *testing.T) {
	eachStock(t, func(t *testing.T, start func(*testing.T) *client) {
		c := start(t)
		for i, price := range []int{9000, 7000, 8000, 8000} {
			c.addVehicle(fmt.Sprintf(`{"template": %q, "userOverrides": {"price": %d, "condition": "USED", "mileage": %d, "externalId": "S%[2]d",
				"firstRegistration": "201905", "plate": "P%[4]d", "color": "Bianco", "note": "n"}}`, oldTemplate, price, 1000*min(i, 2), min(i, 2))) // the last is a retry
		}
		for args, want := range map[string]string{
			`{}`:                                     "P0 P1 P2",
			`{"sort": "price:desc"}`:                 "P0 P2 P1",
			`{"size": 2, "page": 1}`:                 "P2",
			`{"minPrice": 7500, "maxPrice": "8500"}`: "P2",
			`{"kmMin": 1, "kmMax": 1000}`:            "P1",
			`{"make": "fiat", "model": "panda", "numberPlate": "p0"}`: "P0",
			`{"make": "Ford"}`: "",
			`{"modelName": "and", "vehicleType": "USED", "hasImages": false, "externalId": "S7000"}`: "P1",
			`{"hasImages": true}`: "",
			`{"companyId": "2"}`:  "",
		} {
			var plates []string
			for _, v := range c.listStock(args).Vehicles {
				if plates = append(plates, v.Plate); v.Extra != nil || v.Color != "Bianco" || v.Trim != "1.2 Easy" || v.Body != vehicle.Hatchback {
					t.Errorf("%s: got %+v", args, v)
				}
			}
			if got := strings.Join(plates, " "); got != want {
				t.Errorf("%s: got %q, want %q", args, got, want)
			}
		}
	})
}

func TestStockBasicDataInventsNothing(t *testing.T) {
	const args = `{"basicData": {"make": "Fiat", "model": "Panda", "year": 2024, "price": 12000, "fuel": "PETROL", "transmission": "MANUAL", "condition": "NEW"}}`
	v := connectStock(t, dbtest.SQLite(t).Store(t, nil), nil).addVehicle(args).Vehicle
	if v.ID == 0 || v.Body != "" || v.Engine != (vehicle.Engine{}) || v.Seats != 0 || v.FirstRegistration != "" {
		t.Errorf("got %+v", v)
	}

	server := stocktest.NewServer(nil)
	defer server.Close()
	c := connectStock(t, server.Client(), nil)
	if f := c.fail("add_vehicle", args, "INVALID_INPUT"); !strings.HasSuffix(f.Message, "lacks body, drive, engine.power") {
		t.Errorf("got %q", f.Message)
	}
	server.Fail(stocktest.Fault{Status: 429, RetryAfter: "60"})
	c.fail("list_vehicles", `{}`, "STOCK_UNAVAILABLE")
}

func TestStockRefusesBadCalls(t *testing.T) {
	c := connectStock(t, dbtest.SQLite(t).Store(t, nil), nil)
	const car = `{"template": ` + oldTemplate + `, "userOverrides": {"price": 1, "condition": "NEW", "vin": "ZFA31200000000001"}}`
	before := c.addVehicle(car).Vehicle
	c.fail("add_vehicle", strings.Replace(car, "Fiat", "Toyota", 1), "CONFLICT")
	for _, tc := range []struct{ tool, args, want string }{
		{"add_vehicle", `{}`, "exactly one of"},
		{"add_vehicle", `{"description": "Panda", "template": ` + oldTemplate + `}`, "exactly one of"},
		{"add_vehicle", `{"description": "Panda"}`, "needs a catalogue"},
		{"add_vehicle", `{"template": ` + oldTemplate + `}`, "lacks price, condition"},
		{"add_vehicle", `{"template": ` + oldTemplate + `, "filters": {"doors": 3}}`, "only with description"},
		{"add_vehicle", `{"basicData": {"make": "Fiat", "model": "Uno", "price": 1}}`, "lacks year, fuel, transmission, condition"},
		{"update_vehicle", `{"vehicleId": 1, "updates": {}}`, "at least one field"},
		{"update_vehicle", `{"vehicleId": 1, "updates": {"doors": 3, "milage": 5}}`, `"milage" is not a field`},
		{"update_vehicle", `{"vehicleId": 1, "updates": {"seats": 5, "seat": 7}}`, "seats is 5 but seat is 7"},
		{"update_vehicle_price", `{"vehicleId": 1, "newPrice": -1}`, "0 or more"},
		{"update_vehicle_price", `{"vehicleId": 1, "newPrice": "14.500"}`, "thousands or a fraction"},
		{"update_vehicle_price", `{"vehicleId": 1}`, "newPrice is required"},
		{"update_vehicle_price", `{"newPrice": 5}`, "or else vin, numberPlate or externalId"},
		{"update_vehicle_price", `{"vehicleId": 2, "vin": "ZFA31200000000001", "newPrice": 5}`, "name two cars"},
		{"update_vehicle", `{"vehicleId": 1, "updates": {"doors": 3}, "addPhotos": ["https://cars.example/1.jpg"]}`, "either updates"},
		{"update_vehicle", `{"vehicleId": 1, "addPhotos": ["front.jpg"]}`, "not an http or https URL"},
		{"update_vehicles", `{}`, "say what to change"},
		{"update_vehicles", `{"vehicleIds": [], "percent": -5}`, "is empty"},
		{"update_vehicles", `{"filters": {"fuell": "DIESEL"}, "percent": -5}`, "filters.fuell is not known"},
		{"get_price_range", `{}`, "either a description"},
		{"list_vehicles", `{"model": "Panda"}`, "needs the make"},
		{"list_vehicles", `{"size": 51}`, "50 or less"},
	} {
		if f := c.fail(tc.tool, tc.args, "INVALID_INPUT"); !strings.Contains(f.Message, tc.want) {
			t.Errorf("%s(%s): got %q, want %q", tc.tool, tc.args, f.Message, tc.want)
		}
	}
	if diff := cmp.Diff([]vehicle.Vehicle{before}, c.listStock(`{}`).Vehicles); diff != "" {
		t.Errorf("a refused call changed the stock:\n%s", diff)
	}
}

func TestStockReviewAndSale(t *testing.T) {
	business, highline := stockTrims()[0], stockTrims()[0]
	highline.ID, highline.Name = "4", "1.6 TDI Highline"
	trims, err := catalog.New([]vehicle.Trim{business, highline})
	if err != nil {
		t.Fatal(err)
	}
	tools := &mcpadapter.Stock{Store: dbtest.SQLite(t).Store(t, nil), Matcher: must(match.New(trims, nil))(t)}
	c := connect(t, &mcpadapter.Options{Stock: tools, AllowWrites: true, Scope: vehicle.Scope{Country: "it"}})
	const golf = `{"description": "Volkswagen Golf 1.6 TDI 115cv manuale 2018, € 15.000", "keepIfUnsure": true, "userOverrides": {"externalId": "%s"}}`
	first := c.addVehicle(fmt.Sprintf(golf, "A1"))
	c.addVehicle(fmt.Sprintf(golf, "A2"))
	if first.Status != "added" || first.Outcome != "waiting" || first.Vehicle.Review.State != nil {
		t.Fatalf("got %+v", first)
	}
	waiting := func() int {
		var list struct{ TotalVehicles int }
		c.call("list_vehicle_questions", `{}`, &list)
		return list.TotalVehicles
	}
	if n := waiting(); n != 2 {
		t.Errorf("%d wait, want 2", n)
	}
	c.fail("answer_vehicle_question", `{"vehicleId": 1}`, "INVALID_INPUT")
	c.fail("answer_vehicle_question", `{"vehicleId": 1, "answer": "banana"}`, "INVALID_INPUT")
	var answered struct{ Trim vehicle.TrimRef }
	c.call("answer_vehicle_question", fmt.Sprintf(`{"vehicleId": 1, "answer": %q}`, first.Question.Options[0].ID), &answered)
	c.call("answer_vehicle_question", `{"vehicleId": 2, "decline": true}`, nil)
	if n := waiting(); n != 0 || answered.Trim.ID == "" {
		t.Errorf("%d wait, and the answer gave the trim %v", n, answered.Trim)
	}

	var cut addedVehicle
	c.call("update_vehicle_price", `{"vehicleId": 1, "newPrice": 150}`, &cut)
	c.call("update_vehicle", `{"vehicleId": 1, "updates": {"status": "sold", "salePrice": 140}}`, nil)
	var sold struct {
		vehicle.Vehicle
		PriceChanges []json.RawMessage
	}
	c.call("get_vehicle", `{"vehicleId": 1}`, &sold)
	if len(cut.Warnings) != 1 || sold.SoldOn == "" || *sold.SalePrice != (vehicle.Money{Amount: 140, Currency: "EUR"}) || len(sold.PriceChanges) != 1 {
		t.Errorf("got the warnings %q and %+v", cut.Warnings, sold)
	}
	if onSale, gone := c.listStock(`{}`), c.listStock(`{"status": "SOLD"}`); onSale.Total != 1 || gone.Total != 1 || gone.Vehicles[0].ID != 1 {
		t.Errorf("got %+v on sale and %+v sold", onSale, gone)
	}
}

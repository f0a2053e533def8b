package inventory_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/match/inventory/eutown"
	"github.com/trimline-go/trimline/match/inventory/uszip"
	"github.com/trimline-go/trimline/vehicle"
)

// cars is a stock that gives each vehicle without an id its place in the list, from 1.
type cars []vehicle.Vehicle

func (c cars) All(context.Context, vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	return func(yield func(vehicle.Vehicle, error) bool) {
		for i, v := range c {
			if v.ID == 0 {
				v.ID = int64(i + 1)
			}
			if !yield(v, nil) {
				return
			}
		}
	}
}

func newSearcher(t testing.TB, source inventory.Source, options *inventory.Options) *inventory.Searcher {
	t.Helper()
	s, err := inventory.New(source, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func search(t testing.TB, s *inventory.Searcher, q inventory.Query) inventory.Result {
	t.Helper()
	r, err := s.Search(t.Context(), vehicle.Scope{}, q)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func ids(r inventory.Result) (ids []int64) {
	for _, l := range r.Listings {
		ids = append(ids, l.Vehicle.ID)
	}
	return ids
}

func in(field inventory.Field, values ...string) inventory.Condition {
	return inventory.Condition{Field: field, Operator: inventory.In, Values: values}
}

func notIn(field inventory.Field, values ...string) inventory.Condition {
	return inventory.Condition{Field: field, Operator: inventory.NotIn, Values: values}
}

func number(field inventory.Field, operator inventory.Operator, n float64) inventory.Condition {
	return inventory.Condition{Field: field, Operator: operator, Number: n}
}

func level(n int, c inventory.Condition) inventory.Condition {
	c.Level = n
	return c
}

func where(conditions ...inventory.Condition) inventory.Query {
	return inventory.Query{Conditions: conditions}
}

func dollars(n float64) *vehicle.Money { return &vehicle.Money{Amount: n, Currency: "USD"} }

func miles(n int) *vehicle.Distance { return &vehicle.Distance{Value: n, Unit: vehicle.Miles} }

func at(latitude, longitude float64) vehicle.Listing {
	return vehicle.Listing{Dealer: vehicle.Dealer{Place: &vehicle.Place{Latitude: latitude, Longitude: longitude}}}
}

func equipped(items ...string) vehicle.Vehicle {
	return vehicle.Vehicle{Listing: vehicle.Listing{Features: items[:1], Options: items[1:]}}
}

func TestConditions(t *testing.T) {
	type car = vehicle.Vehicle
	crewCab := vehicle.Listing{BodySubtype: "SuperCrew"}
	for _, c := range []struct {
		condition inventory.Condition
		yes, no   car
	}{
		{in(inventory.Make, "skoda"), car{Make: "ŠKODA"}, car{Make: "Seat"}},
		{in(inventory.Make, "mercedes benz"), car{Make: "Mercedes-Benz"}, car{}},
		{in(inventory.Make, "VW"), car{Make: "Volkswagen"}, car{Make: "Volvo"}},
		{in(inventory.Make, "Chevrolet"), car{Make: "Chevy"}, car{Make: "Chery"}},
		{in(inventory.Make, "Range Rover"), car{Make: "Land Rover"}, car{Make: "Rover"}},
		{in(inventory.Make, "Chevrolet"), car{Make: "Corvette"}, car{Make: "Ford"}},
		{in(inventory.Make, "Rover"), car{Make: "ROVER"}, car{Make: "Land Rover"}},
		{notIn(inventory.Make, "Ford"), car{Make: "Kia"}, car{}},
		{in(inventory.Model, "F-150"), car{Model: "F150 Lariat"}, car{Model: "F-1500"}},
		{in(inventory.Model, "rav 4"), car{Model: "RAV4"}, car{Model: "RAV"}},
		{in(inventory.Model, "CX-3"), car{Model: "CX-3"}, car{Model: "CX-30"}},
		{in(inventory.Model, "Cherokee"), car{Model: "Cherokee Sport"}, car{Model: "Grand Cherokee"}},
		{in(inventory.Model, "Ram 1500"), car{Make: "RAM", Model: "1500 Laramie"}, car{Make: "RAM", Model: "2500"}},
		{in(inventory.Model, "Mazda3"), car{Make: "Mazda", Model: "3"}, car{Make: "BMW", Model: "3 Series"}},
		{notIn(inventory.Model, "Ram 1500", "Ford"), car{Make: "Ford", Model: "Ka"}, car{Make: "Ram", Model: "1500"}},
		{in(inventory.Trim, "EX"), car{Model: "CR-V EX"}, car{Model: "CR-V", Trim: "EX-L"}},
		{in(inventory.Trim, "m sport"), car{Trim: "320d Touring", Finish: "MSport"}, car{Trim: "320d Sport"}},
		{number(inventory.Price, "<=", 100), car{Price: dollars(100)}, car{Price: dollars(100.01)}},
		{number(inventory.Price, "<=", 100), car{Price: dollars(1)}, car{Price: dollars(0)}},
		{number(inventory.Price, ">=", 0), car{Price: dollars(1)}, car{}},
		{number(inventory.Miles, "<", 1), car{Mileage: miles(0)}, car{}},
		{number("kilometres", "<=", 100), car{Mileage: miles(62)}, car{Mileage: miles(63)}},
		{number(inventory.MPG, "=", 24), car{Listing: vehicle.Listing{MPGCity: 20, MPGHighway: 30}}, car{Listing: vehicle.Listing{MPGCity: 20}}},
		{in(" Body_Type", "Pickup Truck"), car{Body: vehicle.Pickup}, car{Body: vehicle.Van}},
		{in(inventory.BodyType, "hearse"), car{Body: "HEARSE"}, car{Body: vehicle.Estate}},
		{in(inventory.BodySubtype, "crew cab"), car{Body: vehicle.Pickup, Listing: crewCab}, car{Body: vehicle.Sedan, Listing: crewCab}},
		{in(inventory.Color, "gray"), car{BaseColor: vehicle.Grey}, car{Color: "Granite"}},
		{in(inventory.Color, "red"), car{Color: "Red"}, car{Color: "Red", BaseColor: vehicle.Orange}},
		{in(inventory.Drivetrain, "4WD"), car{Drive: vehicle.AWD}, car{Drive: vehicle.FWD}},
		{in(inventory.FuelType, "gasoline", "plug-in hybrid"), car{Fuel: vehicle.PlugInHybrid}, car{Fuel: vehicle.Hybrid}},
		{in(inventory.Features, "has_leather_seats"), equipped("Leather-Trimmed Seats"), equipped("Leather steering wheel", "Leatherette seats", "Faux leather")},
		{in(inventory.Features, "has_sunroof", "navigation"), equipped("Moonroof", "Sat-Nav"), equipped("Moonroof", "No navigation")},
		{notIn(inventory.Features, "has_sunroof", "has_navigation"), equipped("Sunroof delete"), equipped("Tetto apribile")},
		{in(inventory.SemanticTags, "Family Friendly"), car{Body: vehicle.Minivan}, car{Body: vehicle.Pickup, Seats: 6}},
		{in(inventory.SemanticTags, "fuel-efficient"), car{Listing: vehicle.Listing{MPGCity: 28, MPGHighway: 36}}, car{Fuel: vehicle.Hybrid, Body: vehicle.Pickup}},
		{in(inventory.SemanticTags, "luxury", "off-road"), car{Make: "Land Rover", Model: "Defender 110", Drive: vehicle.AWD}, car{Make: "Jeep", Model: "Wrangler", Drive: vehicle.AWD}},
	} {
		if got := search(t, newSearcher(t, cars{c.yes, c.no}, nil), where(level(5, c.condition))); !slices.Equal(ids(got), []int64{1}) {
			t.Errorf("%s finds %v, want only the first of\n%+v\n%+v", c.condition, ids(got), c.yes, c.no)
		}
	}
}

func TestFit(t *testing.T) {
	s := newSearcher(t, cars{
		{Model: "Corolla Cross", Year: 2024, Price: dollars(30_000)},
		{Model: "Corolla", Year: 2020, Price: dollars(15_000)},
	}, nil)
	for yearLevel, want := range map[int]string{
		1: "2: 95 = 100 70 100; 1: 85 = 90 100 70",
		5: "1: 91 = 90 100 70; 2: 85 = 100 70 100",
	} {
		price := level(2, number(inventory.Price, "<=", 30_000))
		var got []string
		for _, l := range search(t, s, where(in(inventory.Model, "corolla"), level(yearLevel, number(inventory.Year, ">=", 2020)), price)).Listings {
			p := l.Fit.Parts
			got = append(got, fmt.Sprintf("%d: %d = %d %d %d", l.Vehicle.ID, l.Fit.Score, p[0].Score, p[1].Score, p[2].Score))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("with the year at level %d: %q, want %q", yearLevel, got, want)
		}
	}
}

func TestRelaxingGoesInOrder(t *testing.T) {
	q := where(
		number(inventory.Price, "<=", 20_000), in(inventory.Make, "Kia"), number(inventory.Year, "=", 2020), in(inventory.Color, "red"),
		level(4, in(inventory.SemanticTags, "sporty")), level(5, in(inventory.SemanticTags, "luxury")), level(5, number(inventory.Miles, "<", 10)),
	)
	q.Location = &inventory.Location{Place: &vehicle.Place{}, Radius: 20, Unit: vehicle.Kilometers}
	steps := []string{
		"dropped semantic_tags in [sporty]",
		"widened the radius to 100 km",
		"dropped base_exterior_color in [red]",
		"widened year = 2020 to year >= 2018 and year <= 2022",
		"dropped year = 2020",
		"dropped make in [Kia]",
		"widened price <= 20000 to price <= 25000",
		"dropped price <= 20000",
	}
	for name, c := range map[string]struct {
		car          vehicle.Vehicle
		steps, total int
	}{
		"stops at the first match": {vehicle.Vehicle{Make: "Audi", Price: dollars(25_000), Mileage: miles(9), Listing: at(0.8, 0)}, 7, 1},
		"keeps a level 5 number":   {vehicle.Vehicle{Make: "Audi", Mileage: miles(10), Listing: at(0, 0)}, 8, 0},
		"keeps a level 5 tag":      {vehicle.Vehicle{Make: "Kia", Mileage: miles(9), Listing: at(0, 0)}, 8, 0},
		"keeps the location":       {vehicle.Vehicle{Make: "Audi", Mileage: miles(9), Listing: at(1, 0)}, 8, 0},
	} {
		r := search(t, newSearcher(t, cars{c.car}, nil), q)
		if got, want := fmt.Sprint(r.Relaxed), fmt.Sprint(steps[:c.steps]); got != want || r.Summary.Total != c.total {
			t.Errorf("%s: found %d after %s\nwant %d after %s", name, r.Summary.Total, got, c.total, want)
		}
	}
}

func TestNearMissesRankFirstAndSaySo(t *testing.T) {
	s := newSearcher(t, cars{{Price: dollars(24_000)}, {Price: dollars(21_000)}, {Price: dollars(26_000)}}, nil)
	r := search(t, s, where(number(inventory.Price, "<=", 20_000)))
	want := inventory.Fit{Score: 52, Parts: []inventory.FitPart{{Condition: level(4, number(inventory.Price, "<=", 20_000)), Actual: "21000", Score: 52}}}
	if diff := cmp.Diff(want, r.Listings[0].Fit); diff != "" || !slices.Equal(ids(r), []int64{2, 1}) {
		t.Errorf("found %v, want [2 1]\n%s", ids(r), diff)
	}
}

func TestTheSmallerMissRanksFirst(t *testing.T) {
	for name, c := range map[string]struct {
		near, far int
		sameFit   bool
	}{
		"past the widened bound":    {70_000, 120_000, false},
		"too close for whole marks": {50_100, 50_200, true},
		"both very far":             {400_000, 900_000, true},
	} {
		s := newSearcher(t, cars{{Mileage: miles(c.far), Price: dollars(1)}, {Mileage: miles(c.near), Price: dollars(2)}}, nil)
		r := search(t, s, where(number(inventory.Miles, "<=", 50_000)))
		if !slices.Equal(ids(r), []int64{2, 1}) || (r.Listings[0].Fit.Score == r.Listings[1].Fit.Score) != c.sameFit {
			t.Errorf("%s: %+v", name, r.Listings)
		}
	}
}

func TestSilenceIsToldFromAMiss(t *testing.T) {
	red := equipped("Bluetooth")
	red.BaseColor = vehicle.Red
	s := newSearcher(t, cars{red, {}}, nil)
	for _, c := range []inventory.Condition{in(inventory.Color, "blue"), in(inventory.Features, "has_sunroof")} {
		r := search(t, s, where(c))
		if missing, silent := r.Listings[0].Fit.Parts[0], r.Listings[1].Fit.Parts[0]; missing.Met || missing.Unstated || silent.Met || !silent.Unstated {
			t.Errorf("%s: the car that misses has %+v, and the silent one %+v", c, missing, silent)
		}
		if got, want := search(t, s, where(level(5, c))).Unstated, []inventory.Count{{Name: string(c.Field), Count: 1}}; !slices.Equal(got, want) {
			t.Errorf("%s leaves out %v, want %v", c, got, want)
		}
	}
	if r := search(t, s, where(notIn(inventory.Features, "has_sunroof"))); r.Summary.Total != 2 || r.Unstated != nil || r.Listings[1].Fit.Parts[0].Unstated {
		t.Errorf("neither car shows a sunroof, yet: %+v", r)
	}
}

func TestAFeatureThatCannotBeReadIsSetAsideFirst(t *testing.T) {
	s := newSearcher(t, cars{equipped("Sunroof"), equipped("Bluetooth")}, nil)
	wish := level(4, in(inventory.Features, "has_moonroof", "has_ejector_seat"))
	r := search(t, s, where(level(1, notIn(inventory.Features, "has_bluetooth")), wish))
	const want = "[ignored features in [has_ejector_seat], which it cannot read from listings]"
	if fmt.Sprint(r.Relaxed) != want || !slices.Equal(ids(r), []int64{1}) || !r.Listings[0].Fit.Parts[1].Met || !r.Listings[0].Fit.Parts[2].Unstated {
		t.Errorf("got %+v, want the car with a sunroof after %s", r, want)
	}
	for _, q := range []inventory.Query{where(level(5, wish)), {Conditions: []inventory.Condition{wish}, Strict: true}} {
		if _, err := s.Search(t.Context(), vehicle.Scope{}, q); !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("%+v cannot give way, and gives %v; want ErrInvalid", q, err)
		}
	}
}

func TestSummary(t *testing.T) {
	s := newSearcher(t, cars{
		{Make: "Ram", Model: "1500", Year: 2019, Price: dollars(30_000), Mileage: miles(0)},
		{Make: "Kia", Model: "Rio", Year: 2021, Mileage: &vehicle.Distance{Value: 1000, Unit: vehicle.Kilometers}},
		{Make: "RAM", Model: "1500", Year: 2020, Price: dollars(20_000)},
		{Make: "Ford", Model: "Ka", Price: dollars(900)},
	}, nil)
	r := search(t, s, inventory.Query{Conditions: []inventory.Condition{number(inventory.Year, ">", 2000)}, Limit: 1})
	want := inventory.Summary{
		Total: 3, Currency: "USD", Price: &inventory.Range{Min: 20_000, Max: 30_000}, Year: &inventory.Range{Min: 2019, Max: 2021},
		Miles: &inventory.Range{Max: 621}, Kilometers: &inventory.Range{Max: 1000},
		Makes:  []inventory.Count{{Name: "Ram", Count: 2}, {Name: "Kia", Count: 1}},
		Models: []inventory.Count{{Name: "Ram 1500", Count: 2}, {Name: "Kia Rio", Count: 1}},
	}
	if diff := cmp.Diff(want, r.Summary) + cmp.Diff([]inventory.Count{{Name: "year", Count: 1}}, r.Unstated); diff != "" {
		t.Error(diff)
	}
}

func TestDistance(t *testing.T) {
	locate := func(country, code string) (vehicle.Place, bool) {
		return vehicle.Place{Latitude: 48.8566, Longitude: 2.3522}, country == "fr" && code == "75001"
	}
	paris := vehicle.Listing{Dealer: vehicle.Dealer{PostalCode: "75001"}}
	s := newSearcher(t, cars{{Listing: at(51.5074, -0.1278)}, {Listing: paris}, {}, {Listing: at(45.4642, 9.19)}}, &inventory.Options{Locate: locate})
	r, err := s.Search(t.Context(), vehicle.Scope{Country: "FR"}, inventory.Query{
		Location: &inventory.Location{PostalCode: "75001", Radius: 400, Unit: vehicle.Kilometers}, Sort: inventory.Nearest,
	})
	if err != nil || !slices.Equal(ids(r), []int64{2, 1}) || r.Listings[1].Distance.Value != 344 || r.Unstated[0] != (inventory.Count{Name: "location", Count: 1}) {
		t.Errorf("got %+v, %v; want Paris, then London at 344 km, and one car without a place", r, err)
	}
}

func TestAPostalCodeIsPlacedOnlyInItsOwnCountry(t *testing.T) {
	const alsoInVirginia = "20121" // Milan
	anywhere := func(string, string) (vehicle.Place, bool) { return vehicle.Place{Latitude: 45.5, Longitude: 9.2}, true }
	for name, c := range map[string]struct {
		country, currency string
		locate            func(country, code string) (vehicle.Place, bool)
		placed            bool
	}{
		"the scope is in Italy":           {"it", "USD", uszip.Locate, false},
		"the prices are in euros":         {"", "EUR", uszip.Locate, false},
		"the prices are in dollars":       {"", "USD", uszip.Locate, true},
		"the scope outweighs the prices":  {"us", "EUR", uszip.Locate, true},
		"nothing tells the country":       {"", "", uszip.Locate, true},
		"a locator that knows no country": {"", "EUR", anywhere, true},
	} {
		car := vehicle.Vehicle{Price: &vehicle.Money{Amount: 1, Currency: c.currency}}
		car.Listing.Dealer.PostalCode = alsoInVirginia
		s, scope := newSearcher(t, cars{car}, &inventory.Options{Locate: c.locate}), vehicle.Scope{Country: c.country}
		if _, err := s.Search(t.Context(), scope, inventory.Query{Location: &inventory.Location{PostalCode: alsoInVirginia}}); errors.Is(err, vehicle.ErrInvalid) == c.placed {
			t.Errorf("%s: the buyer's code gives %v", name, err)
		}
		r, err := s.Search(t.Context(), scope, inventory.Query{Location: &inventory.Location{Place: &vehicle.Place{}, Radius: 20_000}})
		if err != nil || (r.Summary.Total == 1) != c.placed {
			t.Errorf("%s: %d dealers are placed, %v", name, r.Summary.Total, err)
		}
	}
}

func TestTownsPlaceBuyersAndDealers(t *testing.T) {
	dealerIn := func(town, code string) vehicle.Vehicle {
		return vehicle.Vehicle{Price: &vehicle.Money{Amount: 1, Currency: "EUR"}, Listing: vehicle.Listing{Dealer: vehicle.Dealer{City: town, PostalCode: code}}}
	}
	s := newSearcher(t, cars{dealerIn("Augsburg", "86150"), dealerIn("Berlin", "10115"), dealerIn("Dachau", "")},
		&inventory.Options{Locate: uszip.Locate, LocateTown: eutown.Locate})
	for _, scope := range []vehicle.Scope{{}, {Country: "de"}} {
		near := func(l inventory.Location) (inventory.Result, error) {
			return s.Search(t.Context(), scope, inventory.Query{Location: &l})
		}
		if r, err := near(inventory.Location{PostalCode: "80331", Town: "München"}); err != nil || !slices.Equal(ids(r), []int64{3, 1}) {
			t.Errorf("near Munich in %+v: %v, %v; want Dachau, then Augsburg", scope, ids(r), err)
		}
		for want, l := range map[string]inventory.Location{"give a town, or a latitude": {PostalCode: "80331"}, "several have that name": {Town: "Neustadt"}} {
			if _, err := near(l); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v in %+v gives %v, want an ErrInvalid with %q", l, scope, err, want)
			}
		}
	}
}

func TestCursorKeepsItsRelaxing(t *testing.T) {
	stock := cars{{Price: dollars(110)}, {Price: dollars(120)}}
	q := inventory.Query{Conditions: []inventory.Condition{number(inventory.Price, "<=", 100)}, Limit: 1}
	q.Cursor = search(t, newSearcher(t, stock, nil), q).Next
	// Another replica answers, after a car has arrived that needs no relaxing.
	r := search(t, newSearcher(t, append(stock, vehicle.Vehicle{Price: dollars(90)}), nil), q)
	if !slices.Equal(ids(r), []int64{2}) || len(r.Relaxed) != 1 {
		t.Errorf("the second page has %v after %v, want [2] after one step", ids(r), r.Relaxed)
	}
}

func TestRefusals(t *testing.T) {
	s := newSearcher(t, cars{{}, {}}, nil)
	next := search(t, s, inventory.Query{Limit: 1}).Next
	near := func(l inventory.Location) inventory.Query { return inventory.Query{Location: &l} }
	for want, q := range map[string]inventory.Query{
		`unknown field "wings"; use one of make, model,`:             where(in("wings", "2")),
		`year does not take the operator "in"; use one of =, <, <=`:  where(in(inventory.Year, "2020")),
		`make does not take the operator ">"; use one of in, not_in`: where(number(inventory.Make, ">", 1)),
		`unknown features "ejector seat"; use one of has_leather`:    where(in(inventory.Features, "ejector seat")),
		`unknown condition "certified"; use one of new, used, km0`:   where(in(inventory.NewOrUsed, "certified")),
		"the preference level of make is 6":                          where(level(6, in(inventory.Make, "Kia"))),
		"price takes one plain number":                               where(number(inventory.Price, "<", math.NaN())),
		"make takes a list of 1 to 100":                              where(in(inventory.Make)),
		`"-" is no value of model`:                                   where(in(inventory.Model, "-")),
		"at most 200 bytes":                                          where(in(inventory.Model, strings.Repeat("x", 201))),
		"at most 40 conditions":                                      where(make([]inventory.Condition, 41)...),
		"the limit runs from 1 to 100":                               {Limit: -1},
		`unknown sort "make_asc"`:                                    {Sort: "make_asc"},
		"sorting by distance needs a location":                       {Sort: inventory.Nearest},
		"the cursor is not from this search":                         {Cursor: next, Sort: inventory.Newest},
		"or start again without it":                                  {Cursor: next[:20]},
		"a location needs":                                           near(inventory.Location{Radius: 5}),
		`the postal code "94103" is not known`:                       near(inventory.Location{PostalCode: "94103"}),
		"latitude runs from -90 to 90":                               near(inventory.Location{Place: &vehicle.Place{Latitude: 91}}),
		"the radius must be above zero":                              near(inventory.Location{Radius: -1}),
		`unknown unit "leagues"`:                                     near(inventory.Location{Unit: "leagues"}),
	} {
		if _, err := s.Search(t.Context(), vehicle.Scope{}, q); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an ErrInvalid with %q", err, want)
		}
	}
}

func TestContradictions(t *testing.T) {
	s := newSearcher(t, cars{}, nil)
	for _, c := range []struct {
		a, b  inventory.Condition
		clash bool
	}{
		{number(inventory.Price, ">", 100), number(inventory.Price, "<=", 100), true},
		{number(inventory.Price, ">", 100), number(inventory.Price, "<", 101), false},
		{number(inventory.Year, ">", 2019), number(inventory.Year, "<", 2020), true},
		{number(inventory.Miles, ">=", 100), number(inventory.Kilometers, "<=", 150), true},
		{number(inventory.Miles, ">=", 1), number(inventory.Kilometers, "<=", 1), false},
		{in(inventory.Make, "Kia"), in(inventory.Make, "Ford"), true},
		{in(inventory.FuelType, "gas"), notIn(inventory.FuelType, "petrol"), true},
		{in(inventory.Model, "Corolla Cross"), notIn(inventory.Model, "Corolla"), true},
		{in(inventory.Model, "Corolla"), notIn(inventory.Model, "Corolla Cross"), false},
		{in(inventory.Trim, "320d"), in(inventory.Trim, "Touring"), false},
		{in(inventory.Trim, "M Sport"), notIn(inventory.Trim, "Sport"), true},
		{in(inventory.Features, "sunroof", "bluetooth"), notIn(inventory.Features, "has_sunroof"), true},
		{in(inventory.BodySubtype, "crew cab"), in(inventory.BodyType, "sedan"), true},
		{in(inventory.BodySubtype, "crew cab"), in(inventory.BodyType, "sedan", "truck"), false},
	} {
		_, err := s.Search(t.Context(), vehicle.Scope{}, where(c.a, number(inventory.Seats, "=", 5), c.b))
		named := errors.Is(err, vehicle.ErrInvalid) && strings.HasSuffix(err.Error(), fmt.Sprintf("no vehicle can have %s and %s", c.a, c.b))
		if c.clash && !named || !c.clash && err != nil {
			t.Errorf("%s and %s: %v; want a contradiction: %t", c.a, c.b, err, c.clash)
		}
	}
}

func TestByVIN(t *testing.T) {
	want := equipped("Sunroof", "Line one\nline two")
	want.ID, want.VIN = 41, "WVGZZZ5NZEW010001"
	s := newSearcher(t, append(make(cars, 40), want), nil)
	for range 2 {
		got, err := s.ByVIN(t.Context(), vehicle.Scope{}, "wvg-zzz 5nzew010001")
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		got.Listing.Features[0] = "changed by the caller"
	}
	if _, err := s.ByVIN(t.Context(), vehicle.Scope{}, "WVGZZZ5NZEW010002"); !errors.Is(err, vehicle.ErrNotFound) {
		t.Errorf("another VIN gives %v, want ErrNotFound", err)
	}
}

// A flag for each must fit 64 bits, and each name must be read as itself.
func TestEveryListedValueCanBeAskedFor(t *testing.T) {
	s := newSearcher(t, cars{}, nil)
	for _, f := range inventory.Fields() {
		if len(f.Values) > 64 {
			t.Errorf("%s has %d values", f.Name, len(f.Values))
		}
		for i, value := range f.Values {
			search(t, s, where(in(f.Name, value), notIn(f.Name, slices.Delete(slices.Clone(f.Values), i, i+1)...)))
		}
	}
}

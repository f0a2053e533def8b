package intake_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock/sqlstocktest"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

type car = vehicle.Vehicle

const (
	golfVIN = "WVWZZZAUZJW000001"
	// golfText has all that Carspark requires beyond a trim, and so has pandaText, which fits two.
	golfText  = "VW Golf 1.6 TDI Business 115cv manuale 03/2018, usata, 84.000 km, € 14.500"
	pandaText = "Fiat Panda 1.2 benzina 69cv manuale 05/2018, usata, 40.000 km, € 8.500"
)

var italy = vehicle.Scope{Tenant: "1", Country: "it"}

func trims() []vehicle.Trim {
	golf := vehicle.Trim{
		ID: "1", Provider: "datak", Make: "Volkswagen", Model: "Golf", Name: "1.6 TDI Business", YearFrom: 2017, YearTo: 2020,
		Fuel: vehicle.Diesel, Body: vehicle.Hatchback, Transmission: vehicle.Manual, Drive: vehicle.FWD,
		Engine: vehicle.Engine{Size: 1598, Power: 85, PowerHP: 115}, Doors: 5, Seats: 5,
	}
	easy := golf
	easy.ID, easy.Make, easy.Model, easy.Name = "2", "Fiat", "Panda", "1.2 Easy"
	easy.Fuel, easy.Engine = vehicle.Petrol, vehicle.Engine{Size: 1242, Power: 51, PowerHP: 69}
	lounge := easy
	lounge.ID, lounge.Name = "3", "1.2 Lounge"
	return []vehicle.Trim{golf, easy, lounge}
}

// shop is one dealer's desk, at which any error fails the test.
type shop struct {
	testing.TB
	*intake.Desk
	stock stockapi.Stock
}

func newShop(t testing.TB, stock stockapi.Stock, catalog match.Catalog, opts intake.Options) shop {
	t.Helper()
	if catalog == nil {
		catalog = must(memory.New(trims()))(t)
	}
	selections, _ := stock.(match.SelectionStore)
	opts.Matcher = must(match.New(catalog, &match.Options{DecodeVIN: vin.Hints, Selections: selections, Observer: opts.Observer}))(t)
	return shop{t, intake.New(stock, &opts), stock}
}

func oneShop(t testing.TB) shop { return newShop(t, sqlstocktest.New(t), nil, intake.Options{}) }

// eachShop runs a test on both databases and on the fake Carspark.
func eachShop(t *testing.T, test func(shop)) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) { test(newShop(t, db.Store(t, nil), nil, intake.Options{})) })
	t.Run("carspark", func(t *testing.T) {
		server := stocktest.NewServer(&stocktest.ServerOptions{Trims: trims()})
		defer server.Close()
		test(newShop(t, server.Client(), server.Client(), intake.Options{}))
	})
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (s shop) take(text string, v car) intake.Receipt {
	s.Helper()
	return must(s.Take(s.Context(), italy, intake.Entry{Text: text, Vehicle: v}))(s)
}

func (s shop) change(id int64, set car) intake.Receipt {
	s.Helper()
	return must(s.Change(s.Context(), italy, id, vehicle.Patch{Set: set}))(s)
}

func (s shop) load(text string, opts *intake.ImportOptions) intake.Report {
	s.Helper()
	f := must(feed.Read(strings.NewReader(text), &feed.Options{Country: "it", DecodeVIN: vin.Hints}))(s)
	defer f.Close()
	return must(s.Import(s.Context(), italy, f, opts))(s)
}

func (s shop) all() (cars []car) {
	s.Helper()
	for v, err := range s.stock.All(s.Context(), italy) {
		cars = append(cars, must(v, err)(s))
	}
	return cars
}

func euros(amount float64) *vehicle.Money { return &vehicle.Money{Amount: amount, Currency: "EUR"} }

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantKind(t testing.TB, what string, err, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("%s: got error %v, want %v", what, err, kind)
	}
}

func wantWarning(t testing.TB, r intake.Receipt, want string) {
	t.Helper()
	if got := strings.Join(r.Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("got the warnings %q, want %q", r.Warnings, want)
	}
}

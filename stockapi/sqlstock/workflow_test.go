package sqlstock_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

func fleetOf(n int) (cars []car) {
	for row, err := range fleet(n) {
		if err == nil {
			cars = append(cars, row.Vehicle)
		}
	}
	return cars
}

func rows(all ...sqlstock.Row) func(func(sqlstock.Row, error) bool) {
	return func(yield func(sqlstock.Row, error) bool) {
		for _, row := range all {
			if !yield(row, nil) {
				return
			}
		}
	}
}

// The stored counts and the partial indexes must agree with a plain reading of every car.
func TestListsAgreeWithTheCarsAsTheyAreSold(t *testing.T) {
	now := time.Date(2026, time.March, 31, 12, 0, 0, 0, time.UTC)
	eachShop(t, &sqlstock.Options{NoEvidence: true, Now: func() time.Time { return now }}, func(s shop) {
		s.loadRows("dms", fleet(150))
		random := rand.New(rand.NewPCG(3, 4))
		for range 120 {
			s.update(int64(1+random.IntN(150)), car{
				Status: []vehicle.Status{vehicle.Sold, vehicle.Sold, vehicle.Reserved, vehicle.Available}[random.IntN(4)],
				Fuel:   []vehicle.Fuel{vehicle.Diesel, ""}[random.IntN(2)], StockedOn: fmt.Sprintf("2026-03-%02d", 1+random.IntN(30)),
			})
		}
		unsold := func(v car) bool { return v.Status != vehicle.Sold }
		cheap := func(v car) bool { return v.Price != nil && v.Price.Amount <= 30500 }
		for i, c := range []struct {
			req   stockapi.ListRequest
			keeps func(car) bool
		}{
			{stockapi.ListRequest{}, unsold},
			{stockapi.ListRequest{WithSold: true}, func(car) bool { return true }},
			{stockapi.ListRequest{MaxPrice: new(30500.0)}, func(v car) bool { return unsold(v) && cheap(v) }},
			{stockapi.ListRequest{MaxPrice: new(30500.0), MinKm: new(50100)}, func(v car) bool { return unsold(v) && cheap(v) && v.Mileage.Value >= 50100 }},
			{stockapi.ListRequest{Make: "make 3"}, func(v car) bool { return unsold(v) && v.Make == "Make 3" }},
			{stockapi.ListRequest{Status: "sold", ModelContains: "-3"}, func(v car) bool { return !unsold(v) && strings.Contains(v.Model, "-3") }},
			{stockapi.ListRequest{Status: vehicle.Available}, func(v car) bool { return unsold(v) && v.Status != vehicle.Reserved }},
			{stockapi.ListRequest{Fuel: "diesel", MinYear: new(2015)}, func(v car) bool { return unsold(v) && v.Fuel == vehicle.Diesel && v.Year >= 2015 }},
			{stockapi.ListRequest{MinDays: new(5), MaxDays: new(20)}, func(v car) bool { return unsold(v) && v.DaysInStock(now) >= 5 && v.DaysInStock(now) <= 20 }},
		} {
			want := ids(slices.DeleteFunc(s.all(), func(v car) bool { return !c.keeps(v) }))
			for _, c.req.Sort = range []stockapi.SortField{stockapi.ByCreation, stockapi.ByPrice} {
				c.req.Size = 500
				page := s.list(c.req)
				if got := slices.Sorted(slices.Values(ids(page.Vehicles))); len(want) == 0 || page.Total != len(want) || !slices.Equal(got, want) {
					s.Errorf("request %d by %s: got %v of %d, want %v", i, c.req.Sort, got, page.Total, want)
				}
			}
		}
	})
}

func TestASnapshotRetiresOnlyWhatItsFeedLeftOut(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		cars := fleetOf(12)
		s.load("dms", cars[:10]...)
		s.load("portal", cars[10])
		s.add(cars[11])
		snapshot := func(req sqlstock.ImportRequest, cars ...car) (report, error) {
			req.Source, req.Snapshot, req.Rows = "dms", true, rowsOf(cars...)
			return s.store.Import(s.Context(), dealer, req)
		}
		before, version := s.all(), s.version()
		repriced := fleetOf(10)
		for _, i := range []int{0, 1, 3} {
			repriced[i].Price = euros(1)
		}
		for what, feed := range map[string][]car{"leaves out 3 of": cars[:7], "leaves out 10 of": nil, "changes the price of 3 of": repriced} {
			got, err := snapshot(sqlstock.ImportRequest{}, feed...)
			wantKind(s, what, err, vehicle.ErrConflict)
			dry, err := snapshot(sqlstock.ImportRequest{DryRun: true}, feed...)
			s.must(err)
			if same(s, "dry run", dry, got); !strings.Contains(got.Unusual, what) {
				s.Errorf("got %q, want %q", got.Unusual, what)
			}
		}
		same(s, "stock after refusals and dry runs", s.all(), before)
		same(s, "version", s.version(), version)

		got, err := snapshot(sqlstock.ImportRequest{}, append(cars[:8:8], car{VIN: cars[8].VIN})...)
		s.must(err)
		same(s, "a row that fails spares its car", []int{got.Retired, len(got.Failed)}, []int{1, 1})
		same(s, "sold", ids(s.list(stockapi.ListRequest{Status: vehicle.Sold}).Vehicles), []int64{10})
		same(s, "it does not come back", s.load("dms", cars[9]), report{Unchanged: 1})
		s.update(10, car{Status: vehicle.Available})

		got, err = snapshot(sqlstock.ImportRequest{Confirmed: true}, cars[0])
		s.must(err)
		same(s, "left on sale", ids(s.list(stockapi.ListRequest{}).Vehicles), []int64{1, 10, 11, 12})
		same(s, "retired", got.Retired, 8)
	})
}

func TestWhatWasInferredGivesWay(t *testing.T) {
	trim := vehicle.TrimRef{Provider: "p", ID: "g1"}
	eachShop(t, nil, func(s shop) {
		step := func(what string, row sqlstock.Row, body vehicle.Body, ref vehicle.TrimRef, question string) {
			s.Helper()
			s.loadRows("dms", rows(row))
			v := s.only()
			same(s, what, []string{string(v.Body), v.Catalog.ID, v.Review.Question}, []string{string(body), ref.ID, question})
		}
		unsure := car{Body: vehicle.Hatchback, Review: vehicle.Review{Question: "Which?"}}
		step("a row that was not matched", sqlstock.Row{Vehicle: golf()}, "", vehicle.TrimRef{}, "")
		step("the same row, matched", sqlstock.Row{Vehicle: golf(), Inferred: unsure}, vehicle.Hatchback, vehicle.TrimRef{}, "Which?")
		step("and then with a trim", sqlstock.Row{Vehicle: golf(), Inferred: car{Body: vehicle.Estate, Catalog: trim}}, vehicle.Estate, trim, "")
		step("a doubt takes no trim away", sqlstock.Row{Vehicle: golf(), Inferred: unsure}, vehicle.Estate, trim, "")
		step("but a correction does", sqlstock.Row{Vehicle: golfWith(car{Body: vehicle.Van}), Inferred: unsure}, vehicle.Van, vehicle.TrimRef{}, "Which?")
		s.update(s.only().ID, car{Review: vehicle.Review{Declined: true}}, "review")
		step("a person's word stands", sqlstock.Row{Vehicle: golfWith(car{Body: vehicle.Van}), Inferred: car{Catalog: trim}}, vehicle.Van, vehicle.TrimRef{}, "")
	})
}

func TestAnUnreadValueStaysInStockAndOnRecord(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		s.load("dms", golf())
		silent := sqlstock.Row{Vehicle: golfWith(car{Mileage: km(85000)}, "price"), Unread: []string{"price"}}
		same(s, "report", s.loadRows("dms", rows(silent)), report{Updated: 1})
		same(s, "again", s.loadRows("dms", rows(silent)), report{Unchanged: 1})
		record := s.current(golfVIN)
		same(s, "price", s.only().Price, euros(15000))
		same(s, "record", []any{record.Number, record.Fields["asking_price_cents"], record.Fields["odometer_km"]}, []any{2, evidence.Int(1500000), evidence.Int(85000)})
		s.load("dms", golfWith(car{}, "price"))
		same(s, "a price that the feed does take back", s.only().Price, nil)
	})
}

func TestKeysOfOtherCars(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		accord := s.add(car{ExternalID: "A1", Make: "Honda", Model: "Accord"})
		camry := car{ExternalID: "A1", Make: "Toyota", Model: "Camry"}
		_, err := s.store.Add(s.Context(), dealer, stockapi.AddRequest{Vehicle: camry})
		wantKind(s, "Add", err, vehicle.ErrConflict)
		wantKind(s, "Import", s.load("dms", camry).Failed[0], vehicle.ErrConflict)
		same(s, "the first car", s.only(), accord)

		s.add(golfWith(car{Plate: "fx 123 ab"}, "vin"))
		same(s, "by plate and then by VIN", s.load("dms", golfWith(car{Plate: "FX-123-AB", ExternalID: "G1"})), report{Updated: 1})
		panda := func(number string) car { return car{ExternalID: number, Plate: "TBC", Make: "Fiat", Model: "Panda"} }
		same(s, "a word in place of a plate", s.load("dms", panda("P1"), panda("P2")), report{Added: 2})
	})
}

func TestAPriceChangeIsSmallAndReadsBackWhole(t *testing.T) {
	const cars, rounds = 100, 6
	db := dbtest.SQLite(t)
	s, pool := shop{t, db.Store(t, decoding)}, db.Open(t)
	size := func() (bytes int) {
		s.must(pool.QueryRow(`SELECT page_size * (page_count - freelist_count) FROM pragma_page_size, pragma_page_count, pragma_freelist_count`).Scan(&bytes))
		return bytes
	}
	var last sqlstock.Row
	reprice := func(round int) {
		s.loadRows("dms", func(yield func(sqlstock.Row, error) bool) {
			for row, err := range fleet(cars) {
				last = row
				last.Vehicle.Price = euros(float64(20000 - 10*round - last.Line))
				last.Raw += fmt.Sprint(",", last.Vehicle.Price.Amount)
				yield(last, err)
			}
		})
	}
	reprice(0)
	before := size()
	for round := 1; round <= rounds; round++ {
		reprice(round)
	}
	each := (size() - before) / (cars * rounds)
	if t.Logf("a price change adds %d bytes", each); each > 700 {
		t.Error("want at most 700")
	}
	vin := last.Vehicle.VIN
	same(t, "the newest row", s.payload(vin, "FEED:dms"), last.Raw)
	same(t, "the newest price", s.current(vin).Fields["asking_price_cents"], evidence.Int(1984000))
	changes, err := s.store.Prices(t.Context(), dealer, cars)
	s.must(err)
	same(t, "prices", []any{len(changes), changes[0].From, changes[rounds-1].To}, []any{rounds, euros(19900), euros(19840)})
	_, err = s.store.Prices(t.Context(), otherDealer, cars)
	wantKind(t, "another tenant's prices", err, vehicle.ErrNotFound)
}

func TestADatabaseThatCannotGrowSaysSo(t *testing.T) {
	pool := dbtest.SQLite(t).Open(t)
	pool.SetMaxOpenConns(1)
	s := shop{t, sqlstock.New(pool, nil)}
	s.must(s.store.Migrate(t.Context()))
	_, err := pool.Exec(`PRAGMA max_page_count = 60`)
	s.must(err)
	_, err = s.store.Import(t.Context(), dealer, sqlstock.ImportRequest{Rows: fleet(100)})
	if err == nil || !strings.Contains(err.Error(), "cannot grow") {
		t.Errorf("got %v", err)
	}
}

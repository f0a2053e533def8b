package sqlstock_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

func eachDialect(b *testing.B, run func(b *testing.B, open func(testing.TB) dbtest.Database)) {
	b.Run("sqlite", func(b *testing.B) { run(b, dbtest.SQLite) })
	b.Run("postgres", func(b *testing.B) { run(b, dbtest.Postgres) })
}

// filled returns a store that has imported n cars, with their evidence.
func filled(b *testing.B, db dbtest.Database, n int) *sqlstock.Store {
	s := shop{b, db.Store(b, &sqlstock.Options{DecodeVIN: vin.Hints})}
	same(b, "cars added", s.loadRows("dms", fleet(n)).Added, n)
	settle := `PRAGMA wal_checkpoint(TRUNCATE)` // what each database does by itself before long
	if db.Dialect == sqlstock.PostgreSQL {
		settle = `VACUUM ANALYZE trimline_vehicles, trimline_tallies, trimline_bands, trimline_cells, trimline_revisions`
	}
	_, err := db.Open(b).Exec(settle)
	s.must(err)
	return s.store
}

func medianMicroseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2]) / float64(time.Microsecond)
}

// BenchmarkScale reads from one tenant with 10,000 cars and from one with
// 100,000, in databases of their own. The two take turns in random order, so that
// noise meets both. The times are medians.
func BenchmarkScale(b *testing.B) {
	eachDialect(b, func(b *testing.B, open func(testing.TB) dbtest.Database) {
		sizes := []int{10_000, 100_000}
		stores := []*sqlstock.Store{filled(b, open(b), sizes[0]), filled(b, open(b), sizes[1])}
		compare := func(name string, read func(s shop, car int)) {
			b.Run(name, func(b *testing.B) {
				var spent [2][]time.Duration
				for b.Loop() {
					for _, i := range rand.Perm(2) {
						start := time.Now()
						read(shop{b, stores[i]}, rand.IntN(sizes[i]))
						spent[i] = append(spent[i], time.Since(start))
					}
				}
				b.ReportMetric(0, "ns/op")
				small, large := medianMicroseconds(spent[0]), medianMicroseconds(spent[1])
				b.ReportMetric(small, "µs@10k")
				b.ReportMetric(large, "µs@100k")
				b.ReportMetric(large/small, "ratio")
			})
		}
		page := func(name string, req stockapi.ListRequest) {
			compare("page/"+name, func(s shop, _ int) {
				if len(s.list(req).Vehicles) != 10 {
					s.Fatal("the page is not full")
				}
			})
		}

		compare("get", func(s shop, car int) {
			_, err := s.store.Get(s.Context(), dealer, int64(car+1))
			s.must(err)
		})
		compare("evidence", func(s shop, car int) { s.current(fleetVIN(car)) })
		low, high := new(15000.0), new(25000.0)
		page("newest", stockapi.ListRequest{Descending: true})
		page("dearest", stockapi.ListRequest{Sort: stockapi.ByPrice, Descending: true})
		page("make", stockapi.ListRequest{Make: "Make 3"})
		page("model", stockapi.ListRequest{Make: "Make 3", Model: "Model 3-5", Sort: stockapi.ByPrice})
		page("condition+photos", stockapi.ListRequest{Condition: vehicle.ConditionUsed, HasPhotos: new(true), Sort: stockapi.ByMileage})
		page("price", stockapi.ListRequest{MinPrice: low, MaxPrice: high})
		page("km", stockapi.ListRequest{MaxKm: new(50000), Sort: stockapi.ByPrice})
		page("make+price", stockapi.ListRequest{Make: "Make 3", MinPrice: low, MaxPrice: high, Sort: stockapi.ByPrice})
		page("make+condition+price", stockapi.ListRequest{Make: "Make 3", Condition: vehicle.ConditionUsed, MaxPrice: high})
		page("model+price", stockapi.ListRequest{Make: "Make 3", Model: "Model 3-5", MaxPrice: high})
		page("price+km", stockapi.ListRequest{MaxPrice: high, MaxKm: new(100000)})
		page("odd-price+km", stockapi.ListRequest{MaxPrice: new(22500.0), MaxKm: new(110000)}) // halfway into their cells
		page("part-of-model", stockapi.ListRequest{ModelContains: "l 3-5"})
		page("part-of-model+price", stockapi.ListRequest{ModelContains: "l 3-5", MaxPrice: high})
		page("part-of-many-makes+price", stockapi.ListRequest{ModelContains: "-5", MaxPrice: high})
		page("make+price+km", stockapi.ListRequest{Make: "Make 3", MaxPrice: high, MaxKm: new(100000)})
	})
}

// BenchmarkImport loads 5,000 cars into an empty database without evidence,
// then with it, and then once more, unchanged.
func BenchmarkImport(b *testing.B) {
	const cars = 5000
	eachDialect(b, func(b *testing.B, open func(testing.TB) dbtest.Database) {
		timed := func(s shop, wantAdded int) time.Duration {
			start := time.Now()
			report := s.loadRows("dms", fleet(cars))
			same(b, "report", report, sqlstock.ImportReport{Added: wantAdded, Unchanged: cars - wantAdded})
			return time.Since(start)
		}
		var without, with, again time.Duration
		for b.Loop() {
			without += timed(shop{b, open(b).Store(b, &sqlstock.Options{NoEvidence: true})}, cars)
			s := shop{b, open(b).Store(b, &sqlstock.Options{DecodeVIN: vin.Hints})}
			with += timed(s, cars)
			again += timed(s, 0)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(cars*b.N)/without.Seconds(), "plain-rows/s")
		b.ReportMetric(float64(cars*b.N)/with.Seconds(), "evidence-rows/s")
		b.ReportMetric(float64(cars*b.N)/again.Seconds(), "unchanged-rows/s")
		b.ReportMetric(float64(with)/float64(without), "ratio")
	})
}

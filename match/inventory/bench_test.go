package inventory_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

var listings = flag.Int("listings", 1_000_000, "the size of the benchmark's stock")

// market is an invented stock of that many cars: 30 makes of 10 models, at 5,000
// dealers, each car with a VIN, three photos, six features and a comment.
type market int

func (m market) All(context.Context, vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	bodies := []vehicle.Body{vehicle.SUV, vehicle.SUV, vehicle.SUV, vehicle.SUV, vehicle.Sedan, vehicle.Sedan, vehicle.Pickup, vehicle.Pickup, vehicle.Hatchback, vehicle.Minivan}
	colors := []vehicle.Color{vehicle.Black, vehicle.White, vehicle.Grey, vehicle.Silver, vehicle.Blue, vehicle.Red}
	features := []string{"Leather seats", "Sunroof", "Navigation", "Backup camera", "Bluetooth", "Heated seats", "Apple CarPlay", "Alloy wheels", "Tow package", "Remote start"}
	return func(yield func(vehicle.Vehicle, error) bool) {
		r := rand.New(rand.NewPCG(1, 2))
		for id := range int64(m) {
			maker, model, age, dealer := min(r.IntN(30), r.IntN(30)), r.IntN(10), r.IntN(12), r.IntN(5000)
			v := vehicle.Vehicle{
				ID: id + 1, VIN: fmt.Sprintf("1%016X", r.Uint64()), Year: 2026 - age,
				Make: fmt.Sprint("Make", maker), Model: fmt.Sprint("Model", maker*10+model), Trim: fmt.Sprint("Trim", r.IntN(8)),
				Body: bodies[model], BaseColor: colors[r.IntN(len(colors))], Fuel: vehicle.Petrol, Transmission: vehicle.Automatic, Drive: vehicle.AWD, Condition: vehicle.ConditionUsed,
				Price:   &vehicle.Money{Amount: float64((15_000 + r.IntN(60_000)) * (16 - age) / 16), Currency: "USD"},
				Mileage: &vehicle.Distance{Value: r.IntN(5000 + age*18_000), Unit: vehicle.Miles},
				Listing: vehicle.Listing{
					Features: features[r.IntN(5):][:6], Comments: "One owner, serviced on time, two keys.", MPGCity: float64(15 + model), MPGHighway: float64(22 + model),
					Dealer: vehicle.Dealer{Name: fmt.Sprint("Dealer ", dealer), Place: &vehicle.Place{Latitude: float64(30 + dealer%17), Longitude: float64(-120 + dealer/100)}},
				},
			}
			for photo := range 3 {
				v.Listing.Photos = append(v.Listing.Photos, fmt.Sprintf("https://example.com/%s/%d.jpg", v.VIN, photo))
			}
			if !yield(v, nil) {
				return
			}
		}
	}
}

// A shopper is a five-condition search, in a form that both engines can be given.
type shopper struct {
	makes              [3]string
	year, price, miles int
}

func (s shopper) query() inventory.Query {
	return inventory.Query{Conditions: []inventory.Condition{
		in(inventory.BodyType, "suv"),
		in(inventory.Make, s.makes[:]...),
		number(inventory.Year, ">=", float64(s.year)),
		number(inventory.Price, "<=", float64(s.price)),
		number(inventory.Miles, "<=", float64(s.miles)),
	}}
}

// BenchmarkSearch times a search with its summary and first page, here and in
// SQLite, and fails if their answers differ. Run it with -bench Search$/./index
// under /usr/bin/time -v for the peak memory of the index alone.
func BenchmarkSearch(b *testing.B) {
	searcher := newSearcher(b, market(*listings), &inventory.Options{MaxAge: time.Hour, LoadTimeout: time.Hour})
	start := time.Now()
	search(b, searcher, inventory.Query{})
	loading := time.Since(start)
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)

	dir := b.TempDir()
	peer := sync.OnceValues(func() (*sql.DB, error) { return loadSQLite(b.Context(), dir, market(*listings)) })
	for _, c := range []struct {
		name string
		shopper
	}{
		{"common", shopper{[3]string{"Make0", "Make1", "Make2"}, 2020, 35_000, 60_000}},
		{"rare", shopper{[3]string{"Make24", "Make25", "Make26"}, 2024, 25_000, 20_000}},
	} {
		want := search(b, searcher, c.query())
		b.Run(c.name+"/index", func(b *testing.B) {
			for b.Loop() {
				search(b, searcher, c.query())
			}
			b.ReportMetric(float64(want.Summary.Total), "matches")
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
			b.ReportMetric(loading.Seconds(), "load-s")
		})
		b.Run(c.name+"/sqlite", func(b *testing.B) {
			db, err := peer()
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				total, page, err := searchSQLite(db, c.shopper)
				if err != nil || total != want.Summary.Total || !slices.Equal(page, ids(want)) {
					b.Fatalf("SQLite finds %d, first %v, %v; the index %d, first %v", total, page, err, want.Summary.Total, ids(want))
				}
			}
		})
	}
}

// BenchmarkSearchAfterWrite times, in turn, a search straight after one write and
// the same search again. The writes reprice, add and remove cars at random. It
// reports both medians, the ratio of the means, and the longest wait. That is a
// tidying if an eighth of the stock was written, as with -benchtime 130000x.
func BenchmarkSearchAfterWrite(b *testing.B) {
	q := shopper{[3]string{"Make0", "Make1", "Make2"}, 2020, 35_000, 60_000}.query()
	for _, size := range []int{10_000, *listings} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			stock, arrivals := &journal{first: market(size)}, carsOf(b, market(1000))
			searcher := newSearcher(b, stock, &inventory.Options{LoadTimeout: time.Hour})
			r, nextID := rand.New(rand.NewPCG(3, 4)), int64(size)
			timeAfter(b, searcher, q, func() {
				v, id := arrivals[r.IntN(len(arrivals))], 1+r.Int64N(nextID)
				v.Price = dollars(v.Price.Amount - float64(r.IntN(100_000))/100)
				switch r.IntN(4) {
				case 0:
					stock.write(write{id: nil})
				case 1:
					nextID++
					stock.write(write{nextID: &v})
				default:
					stock.write(write{id: &v})
				}
			})
			stock.wantReads(b, 1)
		})
	}
	b.Run("10000-in-sqlite", func(b *testing.B) {
		store := storeOf(b, dbtest.SQLite(b), market(10_000))
		r := rand.New(rand.NewPCG(3, 4))
		timeAfter(b, newSearcher(b, store, nil), q, func() {
			reprice := vehicle.Patch{Set: vehicle.Vehicle{Price: dollars(float64(10_000 + r.IntN(60_000)))}}
			if _, err := store.Store.Update(b.Context(), vehicle.Scope{}, 1+r.Int64N(10_000), reprice); err != nil {
				b.Fatal(err)
			}
		})
	})
}

func timeAfter(b *testing.B, searcher *inventory.Searcher, q inventory.Query, write func()) {
	timed := func() float64 {
		start := time.Now()
		search(b, searcher, q)
		return time.Since(start).Seconds() * 1000
	}
	timed()
	var after, warm []float64
	var afterSum, warmSum float64
	for i := 0; b.Loop(); i++ {
		write()
		after, warm = append(after, timed()), append(warm, timed())
		afterSum, warmSum = afterSum+after[i], warmSum+warm[i]
	}
	slices.Sort(after)
	slices.Sort(warm)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(after[b.N/2], "after-write-ms")
	b.ReportMetric(warm[b.N/2], "warm-ms")
	b.ReportMetric(afterSum/warmSum, "ratio-of-means")
	b.ReportMetric(after[b.N-1], "longest-ms")
}

// loadSQLite gives SQLite its best case: an index made for this very query,
// which covers it, with statistics and a cache that holds all of it.
func loadSQLite(ctx context.Context, dir string, source inventory.Source) (*sql.DB, error) {
	db, err := sql.Open("sqlite", filepath.Join(dir, "peer.db"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	context.AfterFunc(ctx, func() { db.Close() })
	if _, err := db.Exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000; PRAGMA temp_store = MEMORY;
		CREATE TABLE cars (id INTEGER PRIMARY KEY, body TEXT, make TEXT, model TEXT, year INTEGER, price REAL, miles INTEGER, listing TEXT);
		BEGIN`); err != nil {
		return nil, err
	}
	insert, err := db.Prepare(`INSERT INTO cars VALUES (?, ?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return nil, err
	}
	defer insert.Close()
	for v, err := range source.All(ctx, vehicle.Scope{}) {
		if err != nil {
			return nil, err
		}
		listing, _ := json.Marshal(v)
		if _, err := insert.Exec(v.ID, string(v.Body), v.Make, v.Model, v.Year, v.Price.Amount, v.Mileage.Value, listing); err != nil {
			return nil, err
		}
	}
	_, err = db.Exec(`CREATE INDEX cars_search ON cars (body, make, year, price, miles, model); ANALYZE; COMMIT`)
	return db, err
}

// searchSQLite reads the summary's figures by model, then the best twelve listings by the same fit score.
func searchSQLite(db *sql.DB, s shopper) (total int, page []int64, err error) {
	const matches = `FROM cars WHERE body = 'SUV' AND make IN (?1, ?2, ?3) AND year >= ?4 AND price <= ?5 AND miles <= ?6`
	args := []any{s.makes[0], s.makes[1], s.makes[2], s.year, s.price, s.miles}
	var byModel string
	if err := db.QueryRow(`SELECT sum(n), json_group_array(figures) FROM (
		SELECT count(*) n, json_array(make, model, count(*), min(price), max(price), min(miles), max(miles), min(year), max(year)) figures
		`+matches+` GROUP BY make, model)`, args...).Scan(&total, &byModel); err != nil {
		return 0, nil, err
	}
	rows, err := db.Query(`SELECT listing FROM (
		SELECT id, 3 * min(30, (year - ?4) * 60 / 8) + 4 * min(30, CAST(?5 - price AS INTEGER) * 60 / ?5) + 3 * min(30, (?6 - miles) * 60 / ?6) fit
		`+matches+` ORDER BY fit DESC, price, id LIMIT 12) JOIN cars USING (id) ORDER BY fit DESC, price, id`, args...)
	if err != nil {
		return 0, nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var listing []byte
		var v vehicle.Vehicle
		if err := rows.Scan(&listing); err != nil {
			return 0, nil, err
		}
		if err := json.Unmarshal(listing, &v); err != nil {
			return 0, nil, err
		}
		page = append(page, v.ID)
	}
	return total, page, rows.Err()
}

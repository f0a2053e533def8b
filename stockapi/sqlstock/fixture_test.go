package sqlstock_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

var update = flag.Bool("update", false, "write testdata/schemaN.db, and what it holds, for the current schema")

var otherDealer = vehicle.Scope{Tenant: "dealer-8", Country: "it"}

// Each database in testdata was written by a release, and stays for good. Beside
// it is all that the release read from it.
func TestReleasedDatabasesOpenWhole(t *testing.T) {
	if *update {
		writeFixture(t)
	}
	paths, _ := filepath.Glob("testdata/*.db")
	migrations, _ := filepath.Glob("migrations/*.sql")
	if newest := fmt.Sprintf("schema%d.db", len(migrations)); !slices.Contains(paths, filepath.Join("testdata", newest)) {
		t.Fatalf("testdata lacks %s; run with -update", newest)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, db := shop{TB: t}, dbtest.SQLite(t)
			file, err := os.ReadFile(path)
			s.must(err)
			s.must(os.WriteFile(db.Address, file, 0o600))
			want, err := os.ReadFile(strings.TrimSuffix(path, ".db") + ".jsonl")
			s.must(err)
			s.store = db.Store(t, decoding)
			same(t, "contents", s.contents(), string(want))

			// It also remembers what the feed said, what the dealer entered, and which ids are spent.
			same(t, "the same feed", s.loadRows("dms", fleet(2)), report{Unchanged: 1, Added: 1})
			same(t, "ids", ids(s.all()), []int64{1, 2, 5})
			same(t, "a new price", len(s.load("dms", golfWith(car{Price: euros(1)})).Kept), 1)
			same(t, "history", s.history(evidence.HistoryRequest{VIN: golfVIN}), []int{4, 3, 2, 1})
		})
	}
}

func writeFixture(t *testing.T) {
	db, opts := dbtest.SQLite(t), *decoding
	now := time.Date(2026, time.December, 1, 9, 0, 0, 0, time.UTC)
	opts.Now, opts.Rules.Synthetic = func() time.Time { return now }, true
	s := shop{t, db.Store(t, &opts)}

	v, err := s.store.Add(t.Context(), dealer, describedGolf())
	s.must(err)
	s.update(v.ID, car{Price: euros(14500), Plate: "FX123AB", Extra: map[string]json.RawMessage{"note": []byte(`{"keys":2,"spare":null}`)}})
	s.load("dms", golfWith(car{ExternalID: "A1", Doors: 5}))
	s.loadRows("dms", fleet(2))
	s.must(s.store.Delete(t.Context(), dealer, 3))
	_, err = s.store.Add(t.Context(), otherDealer, stockapi.AddRequest{Vehicle: car{Make: "Škoda", Model: "Octavia", Mileage: km(0)}})
	s.must(err)
	s.must(s.store.SaveSelection(t.Context(), otherDealer, match.Selection{Wording: "golf tdi", Text: "Golf TDI", Trim: vehicle.TrimRef{ID: "g1"}, ConfirmedAt: now}))

	var version int
	pool := db.Open(t)
	s.must(pool.QueryRow(`SELECT MAX(version) FROM trimline_schema`).Scan(&version))
	name := fmt.Sprint("testdata/schema", version)
	s.must(os.MkdirAll("testdata", 0o750))
	s.must(os.RemoveAll(name + ".db"))
	_, err = pool.Exec(`PRAGMA page_size = 1024; VACUUM INTO '` + name + `.db'`)
	s.must(err)
	s.must(os.WriteFile(name+".jsonl", []byte(s.contents()), 0o600))
}

// contents returns all that can be read for both dealers, as lines of JSON.
func (s shop) contents() string {
	var text strings.Builder
	line := func(v any, err error) {
		s.must(err)
		s.must(json.NewEncoder(&text).Encode(v))
	}
	for _, scope := range []vehicle.Scope{dealer, otherDealer} {
		line(s.store.Version(s.Context(), scope))
		line(s.store.List(s.Context(), scope, stockapi.ListRequest{}))
		line(s.store.List(s.Context(), scope, stockapi.ListRequest{MaxPrice: new(20000.0)}))
		line(s.store.List(s.Context(), scope, stockapi.ListRequest{MaxPrice: new(20000.0), MaxKm: new(100000)}))
		line(s.store.Selections(s.Context(), scope))
		page, err := s.store.Summaries(s.Context(), scope, evidence.ListRequest{})
		line(page, err)
		for _, summary := range page.Items {
			line(s.store.History(s.Context(), scope, evidence.HistoryRequest{VIN: summary.VIN}))
			links := s.links(summary.VIN)
			for _, source := range s.sources(summary.VIN) {
				line(s.store.Observation(s.Context(), scope, links[source].ObservationID))
			}
		}
	}
	return text.String()
}

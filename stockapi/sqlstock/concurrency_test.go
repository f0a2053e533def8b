package sqlstock_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// together runs n writers at once, spread over four replicas.
func together(t *testing.T, db dbtest.Database, n int, write func(i int, store *sqlstock.Store) error) {
	replicas := []*sqlstock.Store{db.Store(t, nil), db.Store(t, nil), db.Store(t, nil), db.Store(t, nil)}
	var writers sync.WaitGroup
	for i := range n {
		writers.Go(func() {
			if err := write(i, replicas[i%len(replicas)]); err != nil {
				t.Errorf("writer %d: %v", i, err)
			}
		})
	}
	writers.Wait()
}

// sixteenEdits returns changes to 16 different fields, each of which is evidence, and new in each round.
func sixteenEdits(round int) []car {
	name := fmt.Sprint("N", round)
	return []car{
		{Make: name}, {Model: name}, {Trim: name}, {Plate: name}, {Year: 2000 + round}, {FirstRegistration: fmt.Sprint(2000+round, "-01")},
		{Body: vehicle.Body(name)}, {Fuel: vehicle.Fuel(name)}, {Drive: vehicle.Drive(name)}, {Doors: round}, {Seats: round},
		{Engine: vehicle.Engine{Size: 1000 * round}}, {Engine: vehicle.Engine{Cylinders: round}},
		{Price: euros(float64(round))}, {Mileage: km(round)}, {Listing: vehicle.Listing{Dealer: vehicle.Dealer{ID: name}}},
	}
}

func TestSixteenWritersLoseNothing(t *testing.T) {
	const rounds = 3
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		t.Parallel()
		s := shop{t, db.Store(t, nil)}
		want := s.add(golf())
		var seen sync.Map // revisions as JSON, by number, as they were read between the writes
		together(t, db, 16, func(i int, store *sqlstock.Store) error {
			for round := 1; round <= rounds; round++ {
				if _, err := store.Update(t.Context(), dealer, want.ID, vehicle.Patch{Set: sixteenEdits(round)[i]}); err != nil {
					return err
				}
				revision, err := store.Current(t.Context(), dealer, golfVIN)
				if err != nil {
					return err
				}
				seen.Store(revision.Number, asJSON(t, revision))
			}
			return nil
		})

		for _, set := range sixteenEdits(rounds) {
			var err error
			want, err = vehicle.Patch{Set: set}.Apply(want)
			s.must(err)
		}
		got := s.only()
		want.UpdatedAt = got.UpdatedAt
		same(t, "car", got, want)

		var numbers []int
		for n := 1 + 16*rounds; n > 0; n-- {
			numbers = append(numbers, n)
		}
		same(t, "revisions", s.history(evidence.HistoryRequest{VIN: golfVIN, Limit: 100}), numbers)
		for number, then := range seen.Range {
			now, err := s.store.Revision(t.Context(), dealer, golfVIN, number.(int))
			s.must(err)
			same(t, now.ID, asJSON(t, now), then.(string))
		}
	})
}

func TestRacingWritersAddOneCar(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		t.Parallel()
		var added atomic.Int64
		together(t, db, 16, func(i int, store *sqlstock.Store) error {
			if i >= 8 {
				report, err := store.Import(t.Context(), dealer, sqlstock.ImportRequest{Source: fmt.Sprint(i), Rows: rowsOf(golf())})
				added.Add(int64(report.Added))
				return err
			}
			_, err := store.Add(t.Context(), dealer, stockapi.AddRequest{Vehicle: golf()})
			if errors.Is(err, vehicle.ErrConflict) {
				return nil
			}
			added.Add(1)
			return err
		})
		same(t, "writers that added it", added.Load(), 1)
		same(t, "total", shop{t, db.Store(t, nil)}.list(stockapi.ListRequest{}).Total, 1)
	})
}

// The environment of the process that [TestKilledWriterLosesNothing] starts.
const (
	childAddress = "SQLSTOCK_TEST_ADDRESS"
	childDialect = "SQLSTOCK_TEST_DIALECT"
)

// The test starts a copy of itself that writes without end and prints each write
// that has returned. It kills the copy after a different number of them each time.
func TestKilledWriterLosesNothing(t *testing.T) {
	if address := os.Getenv(childAddress); address != "" {
		dialect, _ := strconv.Atoi(os.Getenv(childDialect))
		writeForever(shop{t, dbtest.Database{Dialect: sqlstock.Dialect(dialect), Address: address}.Store(t, nil)})
	}
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		t.Parallel()
		acknowledged := map[int64]int{} // the mileage, by id
		for _, writes := range []int{1, 8, 21} {
			killAfter(t, db, writes, acknowledged)
		}

		s := shop{t, db.Store(t, nil)}
		stock := s.all()
		for _, v := range stock {
			if v.Mileage.Value < acknowledged[v.ID] {
				t.Errorf("vehicle %d has %d km, but %d was acknowledged", v.ID, v.Mileage.Value, acknowledged[v.ID])
			}
			delete(acknowledged, v.ID)
			revision := s.current(v.VIN) // each write is one more km and one more revision
			same(t, "evidence", []any{revision.Number, revision.Fields["odometer_km"]}, []any{v.Mileage.Value, evidence.Int(v.Mileage.Value)})
		}
		same(t, "acknowledged cars that are missing", len(acknowledged), 0)
		same(t, "total", s.list(stockapi.ListRequest{MinKm: new(1)}).Total, len(stock))
	})
}

func writeForever(s shop) {
	for n := len(s.all()); ; n++ {
		id := s.add(golfWith(car{VIN: fleetVIN(n), Mileage: km(1)})).ID
		fmt.Println(id, 1)
		for mileage := 2; mileage <= 3; mileage++ {
			s.update(id, car{Mileage: km(mileage)})
			fmt.Println(id, mileage)
		}
	}
}

func killAfter(t *testing.T, db dbtest.Database, writes int, acknowledged map[int64]int) {
	s := shop{TB: t}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKilledWriterLosesNothing$")
	child.Env = append(os.Environ(), childAddress+"="+db.Address, fmt.Sprint(childDialect, "=", db.Dialect))
	out, err := child.StdoutPipe()
	s.must(err)
	s.must(child.Start())
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var id int64
		var mileage int
		if _, err := fmt.Sscan(lines.Text(), &id, &mileage); err != nil {
			t.Errorf("the writer said: %s", lines.Text())
		}
		acknowledged[id] = mileage
		if writes--; writes == 0 {
			s.must(child.Process.Kill())
		}
	}
	if err := child.Wait(); err == nil || writes > 0 {
		t.Fatalf("the writer ended by itself: %v", err)
	}
}

package inventory_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

// A journal is an incremental stock: the cars that it began with, and each write since.
type journal struct {
	first inventory.Source

	mu     sync.Mutex
	writes []write // the version is their number
	reads  int
	err    error         // of Changes
	delay  time.Duration // of the next call of Changes, after it has looked
}

// A write has, by id, each car's new state, or nil for one that was deleted.
type write map[int64]*vehicle.Vehicle

func (j *journal) write(w write) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.writes = append(j.writes, w)
}

func (j *journal) since(version int64) (changed cars, removed []int64, touched write) {
	touched = write{}
	for _, w := range j.writes[version:] {
		maps.Copy(touched, w)
	}
	for id, v := range touched {
		if v == nil {
			removed = append(removed, id)
		} else {
			changed = append(changed, *v)
			changed[len(changed)-1].ID = id
		}
	}
	return changed, removed, touched
}

func (j *journal) All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.reads++
	changed, _, touched := j.since(0)
	return func(yield func(vehicle.Vehicle, error) bool) {
		for v, err := range j.first.All(ctx, scope) {
			if _, replaced := touched[v.ID]; !replaced && !yield(v, err) {
				return
			}
		}
		changed.All(ctx, scope)(yield)
	}
}

func (j *journal) Version(context.Context, vehicle.Scope) (int64, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return int64(len(j.writes)), nil
}

func (j *journal) Changes(_ context.Context, _ vehicle.Scope, since int64) ([]vehicle.Vehicle, []int64, int64, error) {
	j.mu.Lock()
	defer time.Sleep(j.delay)
	defer j.mu.Unlock()
	j.delay = 0
	changed, removed, _ := j.since(since)
	return changed, removed, int64(len(j.writes)), j.err
}

func (j *journal) wantReads(t rapid.TB, want int) {
	t.Helper()
	if j.reads != want {
		t.Errorf("the stock was read whole %d times, want %d", j.reads, want)
	}
}

// carsOf reads a source whole, in the order of its ids.
func carsOf(t rapid.TB, source inventory.Source) (stock cars) {
	for v, err := range source.All(context.Background(), vehicle.Scope{}) {
		if err != nil {
			t.Fatal(err)
		}
		stock = append(stock, v)
	}
	slices.SortFunc(stock, func(a, b vehicle.Vehicle) int { return cmp.Compare(a.ID, b.ID) })
	return stock
}

// anyWrittenCar often has a price, mileage, currency or body that no other car has.
var anyWrittenCar = rapid.Custom(func(t *rapid.T) *vehicle.Vehicle {
	v := anyCar.Draw(t, "car")
	v.VIN, v.Status = chosen(t, []string{"VIN1", "VIN2"}), chosen(t, []vehicle.Status{vehicle.Available, vehicle.Reserved, vehicle.Sold})
	if rapid.Bool().Draw(t, "unlike the others") {
		v.Price = &vehicle.Money{Amount: float64(rapid.IntRange(1, 60).Draw(t, "price") * 500), Currency: chosen(t, []string{"USD", "EUR"})}
		v.Mileage = miles(rapid.IntRange(0, 60).Draw(t, "miles") * 1000)
		v.Body = cmp.Or(v.Body, "HEARSE")
	}
	return &v
})

// Small stocks are tidied at nearly every write. Large ones gather rows and values that are out of order.
func TestWritesAgreeWithAFreshIndexAndBruteForce(t *testing.T) {
	seedRapid()
	rapid.Check(t, func(rt *rapid.T) {
		kinds := rapid.SliceOfN(anyCar, 0, 6).Draw(rt, "kinds")
		stock := &journal{first: cars(slices.Repeat(kinds, rapid.SampledFrom([]int{1, 8, 50}).Draw(rt, "copies")))}
		s := newSearcher(t, stock, nil)
		search(t, s, inventory.Query{})
		anyID := rapid.OneOf(rapid.Int64Range(1, 5), rapid.Int64Range(1, 320))
		anyWrite := rapid.MapOfN(anyID, rapid.OneOf(anyWrittenCar, anyWrittenCar, rapid.Just[*vehicle.Vehicle](nil)), 1, 4)
		for range 6 {
			for _, w := range rapid.SliceOfN(anyWrite, 1, 2).Draw(rt, "writes") {
				stock.write(w)
			}
			now := carsOf(rt, stock)
			fresh := newSearcher(t, now, nil)
			q := anyQuery.Draw(rt, "query")
			q.Limit += len(now) / 10
			for _, q := range []inventory.Query{q, {Limit: 1}, where(in(inventory.BodyType, "hearse"))} {
				checkSameAnswers(rt, s, fresh, q)
			}
			checkSameCars(rt, s, fresh, anyID.Draw(rt, "id"))
			if len(now) < 60 {
				checkQuery(rt, s, now, q)
			}
		}
		stock.wantReads(rt, 1+6) // once by the searcher, and at each step by this test
	})
}

// checkSameAnswers compares a query's first two pages, with their summaries and cursors.
func checkSameAnswers(t rapid.TB, s, fresh *inventory.Searcher, q inventory.Query) {
	for range 2 {
		got, err := s.Search(context.Background(), vehicle.Scope{}, q)
		want, wantErr := fresh.Search(context.Background(), vehicle.Scope{}, q)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(want, got) {
			t.Fatalf("%v gives %v, and on a fresh index %v\n%s", q, err, wantErr, gocmp.Diff(want, got))
		}
		if q.Cursor = got.Next; q.Cursor == "" {
			return
		}
	}
}

func checkSameCars(t *rapid.T, s, fresh *inventory.Searcher, id int64) {
	find := func(s *inventory.Searcher) (found []vehicle.Vehicle, errs string) {
		byID, idErr := s.ByID(t.Context(), vehicle.Scope{}, id)
		byVIN, vinErr := s.ByVIN(t.Context(), vehicle.Scope{}, "VIN1")
		return []vehicle.Vehicle{byID, byVIN}, fmt.Sprint(idErr, vinErr)
	}
	got, errs := find(s)
	if want, wantErrs := find(fresh); errs != wantErrs || !reflect.DeepEqual(want, got) {
		t.Fatalf("looking up gives %s, and on a fresh index %s\n%s", errs, wantErrs, gocmp.Diff(want, got))
	}
}

// Each write swaps one car for another and reprices a third, so a search that saw half of one would show it.
func TestSearchesBesideWritesSeeEachWholeOrNotAtAll(t *testing.T) {
	const size, writes = 100, 200
	stock := &journal{first: slices.Repeat(cars{{Price: dollars(1)}}, size)}
	s := newSearcher(t, stock, nil)
	dearest := inventory.Query{Sort: inventory.MostExpensive, Limit: 2}
	search(t, s, dearest)
	check := func(atLeast float64) {
		r, err := s.Search(t.Context(), vehicle.Scope{}, dearest)
		if err != nil || r.Summary.Total != size || r.Summary.Price.Max < atLeast {
			t.Errorf("after the write of %v: %+v, %v", atLeast, r.Summary, err)
		} else if a, b := r.Listings[0].Vehicle.Price.Amount, r.Listings[1].Vehicle.Price.Amount; a != b || a != r.Summary.Price.Max {
			t.Errorf("the dearest cars cost %v and %v, and the summary says %v", a, b, r.Summary.Price.Max)
		}
	}
	var readers sync.WaitGroup
	for range 3 {
		readers.Go(func() {
			for range writes {
				check(1)
			}
		})
	}
	for n := int64(2); n < writes; n++ {
		v := &vehicle.Vehicle{Price: dollars(float64(n))}
		stock.write(write{1: v, n: nil, size + n - 1: v})
		check(float64(n))
	}
	readers.Wait()
	stock.wantReads(t, 1)
}

// firstOnly filters a source that it embeds, and knows nothing of the Changes that it gets with it.
type firstOnly struct{ *journal }

func (f firstOnly) All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	return f.first.All(ctx, scope)
}

func TestAnEmbeddedSourceDoesNotGetPastAFilter(t *testing.T) {
	stock := firstOnly{&journal{first: cars{{}}}}
	s := newSearcher(t, stock, nil)
	wantTotal(t, s, "", 1)
	stock.write(write{2: {}})
	wantTotal(t, s, "", 1)
}

func TestChangesThatFail(t *testing.T) {
	stock := &journal{first: cars{{}}}
	s := newSearcher(t, stock, nil)
	wantTotal(t, s, "", 1)
	wantError := func(want error) {
		t.Helper()
		if _, err := s.Search(t.Context(), vehicle.Scope{}, inventory.Query{}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v rather than an old answer", err, want)
		}
	}
	stock.write(write{2: {}})
	stock.err = vehicle.ErrUnavailable
	wantError(vehicle.ErrUnavailable)

	stock.err = nil
	stock.write(write{3: {Price: dollars(math.NaN())}})
	wantError(vehicle.ErrContract)
	stock.write(write{3: {}})
	s.Invalidate("")
	wantTotal(t, s, "", 3)
	stock.wantReads(t, 1)

	stock.err = vehicle.ErrNotFound
	stock.write(write{4: {}})
	wantTotal(t, s, "", 4)
	stock.wantReads(t, 2)

	stock.err = nil
	stock.write(write{0: {}})
	wantError(vehicle.ErrContract)
}

func TestChangesThatComeLateUndoNoNewerOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stock := &journal{first: cars{{}}, delay: time.Minute}
		s := newSearcher(t, stock, &inventory.Options{LoadTimeout: time.Second})
		wantTotal(t, s, "", 1)
		stock.write(write{2: {}})
		if _, err := s.Search(t.Context(), vehicle.Scope{}, inventory.Query{}); !errors.Is(err, vehicle.ErrTimeout) {
			t.Errorf("got %v, want ErrTimeout", err)
		}
		stock.write(write{2: nil})
		wantTotal(t, s, "", 1)
		time.Sleep(time.Hour)
		wantTotal(t, s, "", 1)
	})
}

package inventory_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

// slowStock takes a second to read, and yields the vehicles, without ids, that it had at the start.
type slowStock struct {
	mu      sync.Mutex
	tenants map[string]int // how many vehicles each has
	reads   int
	err     error // ends a read
}

func (s *slowStock) add(tenant string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tenants == nil {
		s.tenants = map[string]int{}
	}
	s.tenants[tenant]++
}

func (s *slowStock) All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reads++
	count, err := s.tenants[scope.Tenant], s.err
	return func(yield func(vehicle.Vehicle, error) bool) {
		for i := range count {
			if !yield(vehicle.Vehicle{Doors: i}, nil) {
				return
			}
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			yield(vehicle.Vehicle{}, err)
		}
	}
}

type versionedStock struct{ slowStock }

func (s *versionedStock) Version(_ context.Context, scope vehicle.Scope) (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return int64(s.tenants[scope.Tenant]), nil
}

func wantTotal(t *testing.T, s *inventory.Searcher, tenant string, want int) {
	t.Helper()
	if r, err := s.Search(t.Context(), vehicle.Scope{Tenant: tenant}, inventory.Query{}); err != nil || r.Summary.Total != want {
		t.Errorf("tenant %q has %d vehicles, %v; want %d", tenant, r.Summary.Total, err, want)
	}
}

func (s *slowStock) wantReads(t *testing.T, want int) {
	t.Helper()
	if s.reads != want {
		t.Errorf("the stock was read %d times, want %d", s.reads, want)
	}
}

func TestVersionedStockIsReadOncePerChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stock versionedStock
		s := newSearcher(t, &stock, nil)
		wantTotal(t, s, "a", 0)
		stock.add("a")
		wantTotal(t, s, "a", 1)
		stock.add("b")
		time.Sleep(time.Hour)
		wantTotal(t, s, "a", 1)
		stock.wantReads(t, 2)
	})
}

func TestOtherStockIsReadWhenOldOrInvalidated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stock slowStock
		s := newSearcher(t, &stock, &inventory.Options{MaxAge: 10 * time.Second})
		wantTotal(t, s, "a", 0)
		stock.add("a")
		s.Invalidate("b")
		time.Sleep(9 * time.Second)
		wantTotal(t, s, "a", 0)
		time.Sleep(time.Second)
		wantTotal(t, s, "a", 1)
		stock.add("a")
		s.Invalidate("a")
		wantTotal(t, s, "a", 2)
	})
}

func TestWriteDuringALoadIsSeen(t *testing.T) {
	var plain slowStock
	var versioned versionedStock
	for source, write := range map[inventory.Source]func(*inventory.Searcher){
		&plain:     func(s *inventory.Searcher) { plain.add(""); s.Invalidate("") },
		&versioned: func(*inventory.Searcher) { versioned.add("") },
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newSearcher(t, source, nil)
			var early sync.WaitGroup
			early.Go(func() { wantTotal(t, s, "", 0) })
			time.Sleep(time.Second / 2)
			write(s)
			wantTotal(t, s, "", 1)
			early.Wait()
		})
	}
}

func TestLoadIsSharedAndOutlivesItsFirstCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stock slowStock
		stock.add("")
		s := newSearcher(t, &stock, nil)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := s.Search(ctx, vehicle.Scope{}, inventory.Query{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the impatient caller got %v", err)
		}
		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() { wantTotal(t, s, "", 1) })
		}
		callers.Wait()
		stock.wantReads(t, 1)
	})
}

func TestTenantsAreApartAndTheCacheIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stock := slowStock{tenants: map[string]int{"a": 1, "b": 2, "c": 3}}
		s := newSearcher(t, &stock, &inventory.Options{MaxStocks: 2})
		for _, tenant := range []string{"a", "b", "a", "c", "a", "b"} {
			wantTotal(t, s, tenant, stock.tenants[tenant])
		}
		stock.wantReads(t, 4) // b was pushed out by c
	})
}

func TestFailedLoadIsAnErrorAndIsNotKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stock versionedStock
		s := newSearcher(t, &stock, nil)
		wantTotal(t, s, "", 0)
		stock.add("")
		stock.err = vehicle.ErrUnavailable
		if _, err := s.Search(t.Context(), vehicle.Scope{}, inventory.Query{}); !errors.Is(err, vehicle.ErrUnavailable) {
			t.Errorf("got %v, want the source's error rather than an old or partial answer", err)
		}
		stock.err = nil
		wantTotal(t, s, "", 1)

		hasty := newSearcher(t, &stock, &inventory.Options{LoadTimeout: time.Millisecond})
		if _, err := hasty.ByVIN(t.Context(), vehicle.Scope{}, "1"); !errors.Is(err, vehicle.ErrTimeout) {
			t.Errorf("got %v, want ErrTimeout", err)
		}
		broken := newSearcher(t, cars{{Price: dollars(math.NaN())}}, nil)
		if _, err := broken.Search(t.Context(), vehicle.Scope{}, inventory.Query{}); !errors.Is(err, vehicle.ErrContract) {
			t.Errorf("got %v, want ErrContract", err)
		}
	})
}

func TestVehiclesWithoutIDsArePagedInTheSourcesOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSearcher(t, &slowStock{tenants: map[string]int{"": 3}}, nil)
		var doors []int
		for q := (inventory.Query{Limit: 1}); len(doors) == 0 || q.Cursor != ""; {
			r := search(t, s, q)
			doors, q.Cursor = append(doors, r.Listings[0].Vehicle.Doors), r.Next
		}
		if !slices.Equal(doors, []int{0, 1, 2}) {
			t.Errorf("the pages hold %v", doors)
		}
	})
}

func TestObserverHearsOfEachSearch(t *testing.T) {
	var heard []string
	s := newSearcher(t, cars{{Make: "Kia"}, {Make: "Kia"}}, &inventory.Options{Observer: func(_ context.Context, e vehicle.Event) {
		heard = append(heard, fmt.Sprintf("%s %s %q %d %t", e.Operation, e.Scope.Country, e.Outcome, e.Count, e.Err != nil))
	}})
	ford := in(inventory.Make, "Ford")
	for _, q := range []inventory.Query{{Limit: 1}, where(ford), where(level(5, ford)), {Limit: -1}} {
		_, _ = s.Search(t.Context(), vehicle.Scope{Country: "GB"}, q) // the observer has the error
	}
	want := []string{`search uk "found" 2 false`, `search uk "relaxed" 2 false`, `search uk "none" 0 false`, `search uk "" 0 true`}
	if !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestNewRefusesBadOptions(t *testing.T) {
	_, noSource := inventory.New(nil, nil)
	_, negative := inventory.New(cars{}, &inventory.Options{MaxAge: -1})
	if !errors.Is(noSource, vehicle.ErrInvalid) || !errors.Is(negative, vehicle.ErrInvalid) {
		t.Errorf("got %v and %v, want ErrInvalid twice", noSource, negative)
	}
}

// faultyStock panics at one place in a user's code, until that is mended.
type faultyStock struct{ at string }

func (s *faultyStock) pass(place string) {
	if s.at == place {
		panic("a fault in " + place)
	}
}

func (s *faultyStock) All(context.Context, vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	s.pass("All")
	return func(yield func(vehicle.Vehicle, error) bool) {
		yield(vehicle.Vehicle{Listing: vehicle.Listing{Dealer: vehicle.Dealer{PostalCode: "the dealer's code"}}}, nil)
		s.pass("the sequence")
	}
}

func (s *faultyStock) Version(ctx context.Context, _ vehicle.Scope) (int64, error) {
	if _, loading := ctx.Deadline(); loading {
		s.pass("Version, while loading")
	}
	s.pass("Version")
	return 1, nil
}

func TestPanicsBecomeErrors(t *testing.T) {
	for _, at := range []string{"All", "the sequence", "Version", "Version, while loading", "the dealer's code", "the buyer's code"} {
		stock := &faultyStock{at}
		s, err := inventory.New(stock, &inventory.Options{Locate: func(_, code string) (vehicle.Place, bool) {
			stock.pass(code)
			return vehicle.Place{Latitude: 45, Longitude: 9}, true
		}})
		if err != nil {
			t.Fatal(err)
		}
		query := inventory.Query{Location: &inventory.Location{PostalCode: "the buyer's code"}}
		if _, err := s.Search(t.Context(), vehicle.Scope{}, query); err == nil || !strings.Contains(err.Error(), "a fault in "+at) {
			t.Errorf("a panic in %s gave %v", at, err)
		}
		stock.at = ""
		if r, err := s.Search(t.Context(), vehicle.Scope{}, query); err != nil || r.Summary.Total != 1 {
			t.Errorf("once %s was mended: %d vehicles and %v", at, r.Summary.Total, err)
		}
	}
}

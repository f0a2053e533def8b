package match_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

// remote is a catalogue with only the cascade, which counts its calls.
type remote struct {
	match.Catalog
	calls atomic.Int32
	// before, when set, runs at the start of each call for trims.
	before func(ctx context.Context, of vehicle.Model) error
}

func (r *remote) Makes(ctx context.Context, s vehicle.Scope) ([]vehicle.Make, error) {
	r.calls.Add(1)
	return r.Catalog.Makes(ctx, s)
}

func (r *remote) Models(ctx context.Context, s vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error) {
	r.calls.Add(1)
	return r.Catalog.Models(ctx, s, of)
}

func (r *remote) Trims(ctx context.Context, s vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	if r.calls.Add(1); r.before != nil {
		if err := r.before(ctx, of); err != nil {
			return nil, err
		}
	}
	return r.Catalog.Trims(ctx, s, of)
}

type sharedRemote struct{ *remote }

func (sharedRemote) Shared() bool { return true }

const polo = "VW Polo 1.0 TSI 95 Life 2022"

func TestLoadingIsLazyAndKept(t *testing.T) {
	trims := &remote{Catalog: frozen(t)}
	m := newMatcher(t, trims, nil)
	expect := func(when string, want int32) {
		t.Helper()
		if got := trims.calls.Swap(0); got != want {
			t.Errorf("%s: %d calls, want %d", when, got, want)
		}
	}
	expect("before any search", 0)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { _, _ = m.Search(t.Context(), match.Query{Text: polo}) })
	}
	callers.Wait()
	expect("cold, with eight callers", 3)
	search(t, m, match.Query{Text: polo})
	expect("warm", 0)
	search(t, m, match.Query{Text: polo, Scope: vehicle.Scope{Tenant: "other"}})
	expect("for another tenant", 3)
	m.Invalidate()
	search(t, m, match.Query{Text: polo})
	expect("after Invalidate", 3)

	m = newMatcher(t, sharedRemote{trims}, nil)
	if err := m.Warm(t.Context(), vehicle.Scope{}); err != nil {
		t.Fatal(err)
	}
	trims.calls.Store(0)
	search(t, m, match.Query{Text: "Toyota hybrid", Scope: vehicle.Scope{Tenant: "other"}})
	expect("warmed and shared", 0)
}

func TestAFailedLoadIsAnErrorAndIsTriedAgain(t *testing.T) {
	trims := &remote{Catalog: frozen(t), before: func(_ context.Context, of vehicle.Model) error {
		if of.Name == "Golf Variant" {
			return vehicle.ErrUnavailable
		}
		return nil
	}}
	m := newMatcher(t, trims, nil)
	q := match.Query{Text: "Golf 1.6 TDI 115 Highline DSG 2018"}
	if got, err := m.Search(t.Context(), q); !errors.Is(err, vehicle.ErrUnavailable) {
		t.Errorf("with half a model loaded: got %s, %v", got.Status, err)
	}
	trims.before = nil
	if got := search(t, m, q); pick(got) != "golf-tdi-high-dsg" {
		t.Errorf("once it is back: got %s", got.Status)
	}
}

func TestALoadOutlivesItsFirstCallerButNotItsTimeout(t *testing.T) {
	all := frozen(t)
	synctest.Test(t, func(t *testing.T) {
		trims := &remote{Catalog: all, before: func(ctx context.Context, _ vehicle.Model) error {
			time.Sleep(10 * time.Second)
			return ctx.Err()
		}}
		m := newMatcher(t, trims, nil)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := m.Search(impatient, match.Query{Text: polo}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the first caller got %v", err)
		}
		if got := search(t, m, match.Query{Text: polo}); pick(got) != "polo" || trims.calls.Load() != 3 {
			t.Errorf("the second got %s after %d calls", got.Status, trims.calls.Load())
		}

		m = newMatcher(t, trims, &match.Options{LoadTimeout: 5 * time.Second})
		if _, err := m.Search(t.Context(), match.Query{Text: polo}); !errors.Is(err, vehicle.ErrTimeout) {
			t.Errorf("past the load timeout: got %v", err)
		}
		time.Sleep(time.Minute)
	})
}

func TestTrimWalksACatalogueThatCannotFindOne(t *testing.T) {
	m := newMatcher(t, &remote{Catalog: frozen(t)}, nil)
	if got, err := m.Trim(t.Context(), vehicle.Scope{}, ref("prius")); err != nil || got.Model != "Prius" {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := m.Trim(t.Context(), vehicle.Scope{}, vehicle.TrimRef{Provider: "other", ID: "prius"}); !errors.Is(err, vehicle.ErrNotFound) {
		t.Errorf("another provider's id: %v", err)
	}
}

func TestSearchAllKeepsOrderAndFailsRowByRow(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	var queries []match.Query
	for range 20 {
		for _, c := range searchCases(t) {
			queries = append(queries, match.Query{Text: c.text})
		}
		queries = append(queries, match.Query{})
	}
	i := 0
	for got, err := range m.SearchAll(t.Context(), slices.Values(queries)) {
		want, wantErr := m.Search(t.Context(), queries[i])
		if top(got) != top(want) || got.Confidence != want.Confidence || (err == nil) != (wantErr == nil) {
			t.Fatalf("row %d: got %s, %v; alone it gives %s, %v", i, top(got), err, top(want), wantErr)
		}
		i++
	}
	if i != len(queries) {
		t.Errorf("%d results for %d queries", i, len(queries))
	}
}

func TestSearchAllStopsAnEndlessSource(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	drawn := 0
	endless := func(yield func(match.Query) bool) {
		for drawn++; yield(match.Query{Text: polo}); {
			drawn++
		}
	}
	for _, err := range m.SearchAll(t.Context(), endless) {
		if err != nil {
			t.Error(err)
		}
		break
	}
	if drawn > 256 {
		t.Errorf("drew %d queries for one result", drawn)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range m.SearchAll(ctx, endless) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the last error is %v", last)
	}
}

// registry is a catalogue that knows which trims one VIN may be.
type registry struct{ *catalog.Catalog }

func (r registry) Identify(ctx context.Context, scope vehicle.Scope, car match.Identity) ([]vehicle.Trim, error) {
	if car.VIN != "WVWZZZAUZJW010001" {
		return nil, nil
	}
	trim, err := r.Trim(ctx, scope, ref("golf-tdi150"))
	return []vehicle.Trim{trim}, err
}

func TestTheCataloguesOwnVINLookUpNarrows(t *testing.T) {
	m := newMatcher(t, registry{frozen(t)}, nil)
	if got := search(t, m, match.Query{Text: "WVWZZZAUZJW010001"}); pick(got) != "golf-tdi150" || len(got.Candidates) != 1 {
		t.Errorf("a known VIN alone: got %s %s at %.2f", got.Status, top(got), got.Confidence)
	}
	if got := search(t, m, match.Query{Text: "Golf 1.0 TSI 110 benzina WVWZZZAUZJW010001"}); pick(got) != "" {
		t.Errorf("a known VIN against the text: got %s", pick(got))
	}
	if got := search(t, m, match.Query{Text: polo + " WVWZZZAWZNU010001"}); pick(got) != "polo" {
		t.Errorf("an unknown VIN: got %s", got.Status)
	}
	got, err := m.Validate(t.Context(), match.ValidateRequest{Trim: ref("golf-tsi"), VIN: "WVWZZZAUZJW010001"})
	if err != nil || got.Valid {
		t.Errorf("another trim is valid for the VIN: %+v, %v", got, err)
	}
}

func TestInvalidateScopeLeavesOtherTenantsLoaded(t *testing.T) {
	trims := &remote{Catalog: frozen(t)}
	m := newMatcher(t, trims, nil)
	ours, theirs := vehicle.Scope{Tenant: "ours"}, vehicle.Scope{Tenant: "theirs"}
	calls := func(scope vehicle.Scope) int32 {
		search(t, m, match.Query{Text: polo, Scope: scope})
		return trims.calls.Swap(0)
	}
	calls(ours)
	calls(theirs)
	if err := m.InvalidateScope(ours); err != nil {
		t.Fatal(err)
	}
	if a, b := calls(ours), calls(theirs); a != 3 || b != 0 {
		t.Errorf("the tenant that was cleared made %d calls and the other %d", a, b)
	}
	if err := m.InvalidateScope(vehicle.Scope{Class: "boat"}); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("a bad scope: %v", err)
	}
}

// faulty panics in the one call that it is named after.
type faulty struct {
	*catalog.Catalog
	match.SelectionStore
	in string
}

func (f faulty) pass(call string) {
	if call == f.in {
		panic("fault in " + call)
	}
}

func (f faulty) Shared() bool { f.pass("Shared"); return true }

func (f faulty) Trims(ctx context.Context, s vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	f.pass("Trims")
	return f.Catalog.Trims(ctx, s, of)
}

func (f faulty) Identify(context.Context, vehicle.Scope, match.Identity) ([]vehicle.Trim, error) {
	f.pass("Identify")
	return nil, nil
}

func (f faulty) Selections(context.Context, vehicle.Scope) ([]match.Selection, error) {
	f.pass("Selections")
	return nil, nil
}

func TestAPanicOnOurGoroutinesIsAnError(t *testing.T) {
	for _, call := range []string{"Shared", "Trims", "Identify", "Selections", "DecodeVIN", "Now"} {
		f := faulty{Catalog: frozen(t), in: call}
		m := newMatcher(t, f, &match.Options{
			Selections: f,
			DecodeVIN:  func(string) vehicle.Hints { f.pass("DecodeVIN"); return vehicle.Hints{} },
			Now:        func() time.Time { f.pass("Now"); return time.Now() },
		})
		var last error
		for _, err := range m.SearchAll(t.Context(), slices.Values([]match.Query{{Text: polo + " WVWZZZAWZNU010001"}})) {
			last = err
		}
		if last == nil || !strings.Contains(last.Error(), "fault in "+call) {
			t.Errorf("%s: got %v", call, last)
		}
	}
}

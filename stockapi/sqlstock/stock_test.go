package sqlstock_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

func TestContract(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(testing.TB) dbtest.Database{"sqlite": dbtest.SQLite, "postgres": dbtest.Postgres} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stocktest.RunStock(t, func(t *testing.T) stockapi.Stock { return open(t).Store(t, nil) })
		})
	}
}

func TestVersionRisesWithEachChangeToStock(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		same(s, "version of an empty stock", s.version(), 0)
		var id int64
		for _, step := range []struct {
			what  string
			do    func()
			rises bool
		}{
			{"add", func() { id = s.add(golf()).ID }, true},
			{"update", func() { s.update(id, vehicle.Vehicle{Doors: 5}) }, true},
			{"the same update", func() { s.update(id, vehicle.Vehicle{Doors: 5}) }, false},
			{"import", func() { s.load("dms", golfWith(vehicle.Vehicle{Seats: 5})) }, true},
			{"the same import", func() { s.load("dms", golfWith(vehicle.Vehicle{Seats: 5})) }, false},
			{"another tenant's add", func() {
				_, err := s.store.Add(s.Context(), vehicle.Scope{Tenant: "other"}, stockapi.AddRequest{Vehicle: golf()})
				s.must(err)
			}, false},
			{"delete", func() { s.must(s.store.Delete(s.Context(), dealer, id)) }, true},
		} {
			before := s.version()
			step.do()
			same(s, "version rose after "+step.what, s.version() > before, step.rises)
		}
	})
}

func TestIDsAreNotUsedAgain(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		first := s.add(golf())
		s.must(s.store.Delete(s.Context(), dealer, first.ID))
		if second := s.add(golf()); second.ID <= first.ID {
			s.Errorf("the id %d came after %d", second.ID, first.ID)
		}
	})
}

func TestTenantsShareNothing(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		ctx, other := s.Context(), vehicle.Scope{Tenant: "Dealer-7"}
		ours := s.add(golfWith(vehicle.Vehicle{ExternalID: "A1"}))
		observation := s.current(golfVIN).Provenance["make"][0].ObservationID

		_, err := s.store.Current(ctx, other, golfVIN)
		wantKind(s, "Current", err, vehicle.ErrNotFound)
		_, err = s.store.Revision(ctx, other, golfVIN, 1)
		wantKind(s, "Revision", err, vehicle.ErrNotFound)
		_, err = s.store.Observation(ctx, other, observation)
		wantKind(s, "Observation", err, vehicle.ErrNotFound)
		summaries, err := s.store.Summaries(ctx, other, evidence.ListRequest{})
		s.must(err)
		same(s, "summaries", summaries.Total+len(summaries.Items), 0)
		page, err := s.store.List(ctx, other, stockapi.ListRequest{MinPrice: new(1.0)})
		s.must(err)
		same(s, "total in a price range", page.Total, 0)

		report, err := s.store.Import(ctx, other, sqlstock.ImportRequest{Rows: rowsOf(golfWith(vehicle.Vehicle{ExternalID: "A1", Doors: 3}))})
		s.must(err)
		same(s, "their import of our VIN", report, sqlstock.ImportReport{Added: 1})
		same(s, "our car", s.only(), ours)
		same(s, "our revision", s.current(golfVIN).Number, 1)
	})
}

func TestSelections(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		ctx, italy := s.Context(), vehicle.Scope{Tenant: "a", Country: "it"}
		selections := func(scope vehicle.Scope) []match.Selection {
			all, err := s.store.Selections(ctx, scope)
			s.must(err)
			return all
		}
		chosen := match.Selection{
			Wording: "golf tdi \x00" + strings.Repeat("é", 4000), Text: "Golf TDI'; --",
			Trim: vehicle.TrimRef{ID: "1"}, ConfirmedAt: time.Date(2026, 8, 1, 12, 0, 0, 1, time.UTC),
		}
		s.must(s.store.SaveSelection(ctx, italy, chosen))
		chosen.Trim.ID = "2"
		s.must(s.store.SaveSelection(ctx, vehicle.Scope{Tenant: "a", Country: "IT", Class: vehicle.ClassCar}, chosen))

		for _, other := range []vehicle.Scope{{Tenant: "b", Country: "it"}, {Tenant: "a", Country: "de"}, {Tenant: "a", Country: "it", Class: vehicle.ClassLCV}} {
			same(s, "another scope's selections", len(selections(other)), 0)
			wantKind(s, "deleting from another scope", s.store.DeleteSelection(ctx, other, chosen.Wording), vehicle.ErrNotFound)
		}
		same(s, "selections", selections(italy), []match.Selection{chosen})
		s.must(s.store.DeleteSelection(ctx, italy, chosen.Wording))
		same(s, "selections left", len(selections(italy)), 0)
	})
}

func TestBadRequestsAreRefused(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		ctx := s.Context()
		errorOf := func(_ any, err error) error { return err }
		for what, err := range map[string]error{
			"tenant":          errorOf(s.store.Version(ctx, vehicle.Scope{Tenant: "a\x00"})),
			"description":     errorOf(s.store.Add(ctx, dealer, stockapi.AddRequest{Vehicle: golf(), Description: strings.Repeat("x", 1<<17)})),
			"confidence":      errorOf(s.store.Add(ctx, dealer, stockapi.AddRequest{Vehicle: golf(), Confidence: 85})),
			"source":          errorOf(s.store.Import(ctx, dealer, sqlstock.ImportRequest{Source: "a\nb", Rows: rowsOf(golf())})),
			"no rows":         errorOf(s.store.Import(ctx, dealer, sqlstock.ImportRequest{})),
			"VIN":             errorOf(s.store.Current(ctx, dealer, "WVW")),
			"revision number": errorOf(s.store.Revision(ctx, dealer, golfVIN, 0)),
			"observation id":  errorOf(s.store.Observation(ctx, dealer, "a b")),
			"limit":           errorOf(s.store.Summaries(ctx, dealer, evidence.ListRequest{Limit: 101})),
			"claim":           s.store.Observe(ctx, dealer, sqlstock.ObserveRequest{VIN: golfVIN, Claims: []evidence.Claim{{}}}),
		} {
			wantKind(s, what, err, vehicle.ErrInvalid)
		}
		same(s, "vehicles stored", len(s.all()), 0)
	})
}

func TestAnEndedContextWritesNothing(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		late, cancel := context.WithDeadline(s.Context(), time.Unix(0, 0))
		defer cancel()
		_, err := s.store.Add(late, dealer, stockapi.AddRequest{Vehicle: golf()})
		wantKind(s, "past the deadline", err, vehicle.ErrTimeout)
		cancelled, cancel := context.WithCancel(s.Context())
		cancel()
		_, err = s.store.Add(cancelled, dealer, stockapi.AddRequest{Vehicle: golf()})
		wantKind(s, "cancelled", err, context.Canceled)
		same(s, "vehicles stored", len(s.all()), 0)
	})
}

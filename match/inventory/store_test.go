package inventory_test

import (
	"context"
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
)

// countedStore counts how often a real store is read whole.
type countedStore struct {
	Store *sqlstock.Store
	reads int
}

func (s *countedStore) Version(ctx context.Context, scope vehicle.Scope) (int64, error) {
	return s.Store.Version(ctx, scope)
}

func (s *countedStore) Changes(ctx context.Context, scope vehicle.Scope, since int64) ([]vehicle.Vehicle, []int64, int64, error) {
	return s.Store.Changes(ctx, scope, since)
}

func (s *countedStore) All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	s.reads++
	return s.Store.All(ctx, scope)
}

func storeOf(t testing.TB, db dbtest.Database, source inventory.Source) *countedStore {
	store := &countedStore{Store: db.Store(t, nil)}
	for _, v := range carsOf(t, source) {
		v.ID, v.VIN = 0, ""
		if _, err := store.Store.Add(t.Context(), vehicle.Scope{}, stockapi.AddRequest{Vehicle: v}); err != nil {
			t.Fatal(err)
		}
	}
	return store
}

func TestSearchKeepsUpWithTheSQLStore(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		store := storeOf(t, db, market(40))
		s, r := newSearcher(t, store, nil), rand.New(rand.NewPCG(5, 6))
		for step := range 40 {
			stock := carsOf(t, store.Store)
			checkSameAnswers(t, s, newSearcher(t, stock, nil), inventory.Query{Sort: inventory.Cheapest, Limit: 30})

			var err error
			switch id := stock[r.IntN(len(stock))].ID; step % 4 {
			case 0:
				err = store.Store.Delete(t.Context(), vehicle.Scope{}, id)
			case 1:
				_, err = store.Store.Add(t.Context(), vehicle.Scope{Tenant: []string{"", "another"}[r.IntN(2)]}, stockapi.AddRequest{Vehicle: vehicle.Vehicle{Make: "Kia", Model: "Rio"}})
			default:
				status := []vehicle.Status{vehicle.Available, vehicle.Reserved, vehicle.Sold}[r.IntN(3)]
				_, err = store.Store.Update(t.Context(), vehicle.Scope{}, id, vehicle.Patch{Set: vehicle.Vehicle{Status: status, Price: dollars(float64(1000 + step))}})
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if store.reads != 1 {
			t.Errorf("the store was read whole %d times, want once", store.reads)
		}
	})
}

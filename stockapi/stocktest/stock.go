package stocktest

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// RunStock checks that a stock keeps the promises of [stockapi.Stock]. Each
// subtest calls open for an empty stock, and works as the tenants "1" and "2"
// in Italy. The stock may add to a vehicle's Extra, and must change nothing else.
func RunStock(t *testing.T, open func(t *testing.T) stockapi.Stock) {
	for _, test := range []struct {
		name string
		run  func(dealer)
	}{
		{"AddAndGet", addAndGet},
		{"ZeroIsNotUnknown", zeroIsNotUnknown},
		{"BadVehicles", badVehicles},
		{"ExternalID", externalID},
		{"DuplicateVIN", duplicateVIN},
		{"Update", update},
		{"BadPatches", badPatches},
		{"Delete", deleteVehicle},
		{"Tenants", tenants},
		{"ConcurrentAdds", concurrentAdds},
		{"ConcurrentUpdates", concurrentUpdates},
		{"Cancellation", cancellation},
		{"Filters", filters},
		{"ListedPhotos", listedPhotos},
		{"Order", order},
		{"Paging", paging},
		{"BadListRequests", badListRequests},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.run(dealer{t, open(t), vehicle.Scope{Tenant: "1", Country: "it"}})
		})
	}
}

func addAndGet(d dealer) {
	want := Vehicle()
	want.ExternalID, want.VIN, want.Plate, want.Finish = "A-1", someVIN, "FX123AB", "Business"
	want.Catalog = vehicle.TrimRef{Provider: "own", ID: "000123"}
	want.Mileage = &vehicle.Distance{Value: 52000, Unit: vehicle.Miles}
	want.Price = euros(21499.99)
	want.Listing = vehicle.Listing{
		Photos:   []string{"https://photos.example/2.jpg", "https://photos.example/1.jpg"},
		Features: []string{"Navigatore"}, Options: []string{"Tetto apribile"},
		Comments: "Unico proprietario.\n<b>Perché</b> no? '; -- 100%",
		Dealer:   vehicle.Dealer{Name: "Autosalone", Place: &vehicle.Place{Latitude: 45.46, Longitude: 9.19}},
	}
	want.Extra = map[string]json.RawMessage{"tags": []byte(`["a",""]`), "note": []byte(`null`), "demo": []byte(`false`)}

	added := d.add(func(v *vehicle.Vehicle) {
		*v = want.Clone()
		v.ID, v.Class, v.VIN = 987654, "", " "+strings.ToLower(someVIN)
	})
	if added.ID <= 0 || added.ID == 987654 || added.CreatedAt.IsZero() {
		d.Fatalf("Add gave id %d and creation time %v; want the stock's own", added.ID, added.CreatedAt)
	}
	want.ID = added.ID
	d.wantSame("Add", added, want)
	added.Price.Amount, added.Listing.Photos[0] = 1, "changed by the caller"
	d.wantStored(want)
	for _, listed := range d.list(stockapi.ListRequest{}).Vehicles {
		d.wantSame("List", listed, want)
	}
	d.wantTotal(1)
}

func zeroIsNotUnknown(d dealer) {
	for _, mileage := range []*vehicle.Distance{km(0), nil} {
		want := Vehicle()
		want.Condition, want.FirstRegistration, want.Mileage, want.Price = vehicle.ConditionNew, "", mileage, euros(0)
		want.ID = d.add(func(v *vehicle.Vehicle) { *v = want }).ID
		d.wantStored(want)
	}
}

func badVehicles(d dealer) {
	_, err := d.tryAdd(func(v *vehicle.Vehicle) { v.Model = " " })
	if missing, ok := errors.AsType[*vehicle.MissingFieldsError](err); !ok || !cmp.Equal(missing.Fields, []string{"model"}) {
		d.Errorf("Add without a model: got error %v, want a MissingFieldsError that lists it", err)
	}
	for what, edit := range map[string]func(*vehicle.Vehicle){
		"a negative price": func(v *vehicle.Vehicle) { v.Price = euros(-1) },
		"a short VIN":      func(v *vehicle.Vehicle) { v.VIN = "WBA123" },
		"a NUL":            func(v *vehicle.Vehicle) { v.Trim = "a\x00b" },
		"a huge comment":   func(v *vehicle.Vehicle) { v.Listing.Comments = strings.Repeat("x", 1<<20) },
	} {
		_, err := d.tryAdd(edit)
		wantKind(d.T, "Add with "+what, err, vehicle.ErrInvalid)
	}
	d.wantTotal(0)

	d.scope.Country = "atlantis"
	_, err = d.tryAdd(nil)
	wantKind(d.T, "Add in an unknown country", err, vehicle.ErrInvalid)
}

func externalID(d dealer) {
	longer := d.add(func(v *vehicle.Vehicle) { v.ExternalID = "A-10" })
	first := d.add(func(v *vehicle.Vehicle) { v.ExternalID, v.VIN = "A-1", someVIN })
	again := d.add(func(v *vehicle.Vehicle) { v.ExternalID, v.VIN, v.Price = "A-1", someVIN, euros(1) })
	d.wantSame("Add again", again, first)
	d.wantTotal(2)
	err := d.tryUpdate(longer.ID, vehicle.Patch{Set: vehicle.Vehicle{ExternalID: "A-1"}})
	wantKind(d.T, "Update to a taken external id", err, vehicle.ErrConflict)
}

func duplicateVIN(d dealer) {
	first := d.add(func(v *vehicle.Vehicle) { v.VIN = someVIN })
	second := d.add(func(v *vehicle.Vehicle) { v.VIN = otherVIN })
	_, err := d.tryAdd(func(v *vehicle.Vehicle) { v.VIN = strings.ToLower(someVIN) })
	wantKind(d.T, "Add with a taken VIN", err, vehicle.ErrConflict)

	take := vehicle.Patch{Set: vehicle.Vehicle{VIN: someVIN}}
	wantKind(d.T, "Update to a taken VIN", d.tryUpdate(second.ID, take), vehicle.ErrConflict)
	d.wantStored(second)
	wantKind(d.T, "Update to its own VIN", d.tryUpdate(first.ID, take), nil)
	wantKind(d.T, "clearing a VIN", d.tryUpdate(first.ID, vehicle.Patch{Clear: []string{"vin"}}), nil)
	wantKind(d.T, "Update to a freed VIN", d.tryUpdate(second.ID, take), nil)
}

func update(d dealer) {
	want := Vehicle()
	want.Plate, want.Extra = "FX123AB", map[string]json.RawMessage{"note": []byte(`"kept"`)}
	added := d.add(func(v *vehicle.Vehicle) { *v = want })
	want.ID = added.ID
	step := func(what string, patch vehicle.Patch) {
		d.Helper()
		got, err := d.stock.Update(d.Context(), d.scope, want.ID, patch)
		if err != nil {
			d.Fatalf("%s: %v", what, err)
		}
		if !got.CreatedAt.Equal(added.CreatedAt) || got.UpdatedAt.Before(added.UpdatedAt) {
			d.Errorf("%s: the times went from %v and %v to %v and %v", what, added.CreatedAt, added.UpdatedAt, got.CreatedAt, got.UpdatedAt)
		}
		d.wantSame(what, got, want)
		d.wantStored(want)
	}

	step("an empty patch", vehicle.Patch{})
	want.Engine.Size = 1998
	step("setting the engine's size", vehicle.Patch{Set: vehicle.Vehicle{Engine: vehicle.Engine{Size: 1998}}})
	want.Engine.Power, want.Engine.PowerHP = 110, 150
	step("setting the power", vehicle.Patch{Set: vehicle.Vehicle{Engine: vehicle.Engine{Power: 110}}})
	want.Price, want.Mileage = euros(19900), km(0)
	step("setting price and mileage", vehicle.Patch{Set: vehicle.Vehicle{Price: &vehicle.Money{Amount: 19900}, Mileage: km(0)}})
	want.Make, want.Model, want.Color, want.BaseColor = "Alpina", "D3", "Blu Estoril", vehicle.Blue
	step("setting names and colour", vehicle.Patch{Set: vehicle.Vehicle{Make: "Alpina", Model: "D3", Color: "Blu Estoril", BaseColor: vehicle.Blue}})
	want.Plate, want.Engine.Size, want.Color, want.BaseColor = "", 0, "", ""
	step("clearing", vehicle.Patch{Clear: []string{"plate", "engine.size", "color"}})

	if got := d.list(stockapi.ListRequest{Make: "alpina", MaxPrice: new(19900.0), MaxKm: new(0)}).Total; got != 1 {
		d.Errorf("List by the new values finds %d vehicles, want 1", got)
	}
}

func badPatches(d dealer) {
	before := d.add(nil)
	for what, patch := range map[string]vehicle.Patch{
		"an unknown path":  {Set: vehicle.Vehicle{Doors: 3}, Clear: []string{"wings"}},
		"no make":          {Clear: []string{"make"}},
		"a negative price": {Set: vehicle.Vehicle{Doors: 3, Price: euros(-1)}},
		"another id":       {Set: vehicle.Vehicle{ID: before.ID + 1}},
	} {
		wantKind(d.T, "Update with "+what, d.tryUpdate(before.ID, patch), vehicle.ErrInvalid)
	}
	d.wantStored(before)
}

func (d dealer) wantAbsent(id int64) {
	d.Helper()
	_, err := d.stock.Get(d.Context(), d.scope, id)
	wantKind(d.T, "Get", err, vehicle.ErrNotFound)
	wantKind(d.T, "Update", d.tryUpdate(id, vehicle.Patch{Set: vehicle.Vehicle{Doors: 3}}), vehicle.ErrNotFound)
	wantKind(d.T, "Delete", d.stock.Delete(d.Context(), d.scope, id), vehicle.ErrNotFound)
}

func identified(v *vehicle.Vehicle) { v.VIN, v.ExternalID = someVIN, "A-1" }

func deleteVehicle(d dealer) {
	kept, gone := d.add(nil), d.add(identified)
	wantKind(d.T, "Delete", d.stock.Delete(d.Context(), d.scope, gone.ID), nil)
	d.wantAbsent(gone.ID)
	d.wantStored(kept)
	d.wantTotal(1)
	if back := d.add(identified); back.ID == gone.ID {
		d.Errorf("the id %d of a deleted vehicle was given out again", gone.ID)
	}
}

func tenants(d dealer) {
	ours, rival := d.add(identified), d.rival()
	rival.wantAbsent(ours.ID)
	rival.wantTotal(0)
	for v, err := range d.stock.All(d.Context(), rival.scope) {
		d.Errorf("All yields vehicle %d and error %v to a tenant with no stock", v.ID, err)
	}
	rival.add(func(v *vehicle.Vehicle) { identified(v); v.Doors = 3 })
	rival.wantTotal(1)
	d.wantTotal(1)
	d.wantStored(ours)
}

const writers = 16

func concurrently(n int, call func(i int) error) []error {
	errs := make([]error, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { errs[i] = call(i) })
	}
	group.Wait()
	return errs
}

func concurrentAdds(d dealer) {
	errs := concurrently(writers, func(int) error {
		_, err := d.tryAdd(identified)
		return err
	})
	wantKind(d.T, "adding one external id at once", errors.Join(errs...), nil)
	d.wantTotal(1)

	for _, err := range concurrently(writers, func(int) error {
		_, err := d.tryAdd(func(v *vehicle.Vehicle) { v.VIN = otherVIN })
		return err
	}) {
		if err != nil {
			wantKind(d.T, "adding one VIN at once", err, vehicle.ErrConflict)
		}
	}
	d.wantTotal(2)
}

func concurrentUpdates(d dealer) {
	want := Vehicle()
	want.ID, want.Extra = d.add(nil).ID, map[string]json.RawMessage{}
	flags := strings.Fields(`accidentDamaged billable comingSoon corporate deductible demo lastMinuteOffer luxury
		negotiable noviceDrivable onSale promptDelivery reservedNegotiation servicingDoc visibility warranty`)
	for _, flag := range flags {
		want.Extra[flag] = []byte("true")
	}
	errs := concurrently(writers, func(i int) error {
		return d.tryUpdate(want.ID, vehicle.Patch{Set: vehicle.Vehicle{Extra: map[string]json.RawMessage{flags[i]: []byte("true")}}})
	})
	wantKind(d.T, "updating different fields at once", errors.Join(errs...), nil)
	d.wantStored(want)
}

func cancellation(d dealer) {
	ctx, cancel := context.WithCancel(d.Context())
	cancel()
	_, err := d.stock.Add(ctx, d.scope, stockapi.AddRequest{Vehicle: Vehicle()})
	wantKind(d.T, "Add", err, context.Canceled)
	d.wantTotal(0)

	var last error
	for _, last = range d.stock.All(ctx, d.scope) {
		continue
	}
	wantKind(d.T, "All", last, context.Canceled)
}

package intake_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock/sqlstocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func TestValuesAreReadOrWarnedOf(t *testing.T) {
	s := newShop(t, sqlstocktest.New(t), nil, intake.Options{Words: "automatic: slushbox"})
	r := s.take("", car{Make: "Iveco", Model: "Daily", Class: "Autocarro", Condition: "usato", Fuel: "coal", Review: vehicle.Review{Declined: true}})
	same(t, "taken", []any{r.Vehicle.Class, r.Vehicle.Condition}, []any{vehicle.ClassLCV, vehicle.ConditionUsed})
	wantWarning(t, r, `fuel "coal"`)

	id := r.Vehicle.ID
	r = s.change(id, car{Transmission: "slushbox", Fuel: "COAL"})
	same(t, "an own word", r.Vehicle.Transmission, vehicle.Automatic)
	wantWarning(t, r, "")
	wantWarning(t, s.change(id, car{Fuel: "plug_in_hybrid"}), "")
	r = s.change(id, car{Fuel: "HYBRID_PETROL"})
	same(t, "a provider's key", r.Vehicle.Fuel, "HYBRID_PETROL")
	wantWarning(t, r, "filters will miss it")

	extra := func(key, value string) car {
		return car{Extra: map[string]json.RawMessage{key: json.RawMessage(value)}}
	}
	wantWarning(t, s.change(id, extra("onSale", `false`)), "set status")
	wantWarning(t, s.change(id, extra("status", `{"name": "X9"}`)), "set status")
	same(t, "a status in Carspark's form", s.change(id, extra("status", `{"name": "SOLD"}`)).Vehicle.Status, vehicle.Sold)
	wantWarning(t, s.change(id, car{Price: euros(9000)}), "the car is sold")

	_, err := intake.New(s.stock, &intake.Options{Words: "weasel: stoat"}).Change(t.Context(), italy, id, vehicle.Patch{})
	wantKind(t, "faulty words", err, vehicle.ErrInvalid)
}

func TestAddPhotos(t *testing.T) {
	const front, side = "https://cars.example/front.jpg", "https://cars.example/side.jpg"
	s := oneShop(t)
	id := s.take(golfText, car{Listing: vehicle.Listing{Photos: []string{front}}}).Vehicle.ID
	for _, want := range []intake.Outcome{intake.Updated, intake.Unchanged} {
		r := must(s.AddPhotos(t.Context(), italy, id, []string{side, front}))(t)
		same(t, "photos", []any{r.Outcome, r.Vehicle.Listing.Photos}, []any{want, []string{front, side}})
	}
}

func TestReadStoresNothing(t *testing.T) {
	s := oneShop(t)
	v := must(s.Read(t.Context(), italy, intake.Entry{Text: golfText}))(t)
	same(t, "read", []any{v.Catalog.ID, v.Price, len(s.all())}, []any{"1", euros(14500), 0})
}

// failingStock cannot update one car.
type failingStock struct {
	stockapi.Stock
	id int64
}

func (s failingStock) Update(ctx context.Context, scope vehicle.Scope, id int64, patch vehicle.Patch) (car, error) {
	if id == s.id {
		return car{}, vehicle.ErrUnavailable
	}
	return s.Stock.Update(ctx, scope, id, patch)
}

func TestABulkChangeThatStopsSaysWhere(t *testing.T) {
	s := newShop(t, failingStock{sqlstocktest.New(t), 2}, nil, intake.Options{})
	for _, number := range []string{"A", "B", "C", "D"} {
		s.take(golfText, car{ExternalID: number})
	}
	_, token, _ := s.ChangeAll(t.Context(), italy, intake.Bulk{Amount: -500})
	done, _, err := s.ChangeAll(t.Context(), italy, intake.Bulk{Amount: -500, Confirm: token})
	if wantKind(t, "halfway", err, vehicle.ErrUnavailable); len(done) != 1 || !strings.Contains(err.Error(), "[3 4]") {
		t.Errorf("got %d receipts and %v", len(done), err)
	}
}

package vehicle_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/vehicle"
)

func TestParseStatus(t *testing.T) {
	for text, want := range map[string]vehicle.Status{
		"": "", "n/a": "", "VENDUTA": vehicle.Sold, "not_available": vehicle.Sold, "Sold - awaiting collection": vehicle.Sold,
		"Réservée": vehicle.Reserved, "Sale pending": vehicle.Reserved, "Not sold": vehicle.Available, "verfügbar": vehicle.Available,
	} {
		if got, err := vehicle.ParseStatus(text); got != want || err != nil {
			t.Errorf("%q: got %q and %v, want %q", text, got, err, want)
		}
	}
	if _, err := vehicle.ParseStatus("soldier"); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("a word that is no status gave %v", err)
	}
}

func TestASaleIsUndoneWhole(t *testing.T) {
	onSale := vehicle.Vehicle{Make: "Fiat", Model: "Panda", Status: vehicle.Available, Price: &vehicle.Money{Amount: 9000, Currency: "EUR"}}
	sold, err := vehicle.Patch{Set: vehicle.Vehicle{Status: "sold", ReservedOn: "2026-03-01", SoldOn: "2026-03-05", SalePrice: &vehicle.Money{Amount: 8500}}}.Apply(onSale)
	if err != nil || sold.Status != vehicle.Sold || *sold.SalePrice != (vehicle.Money{Amount: 8500, Currency: "EUR"}) {
		t.Fatalf("got %+v and %v", sold, err)
	}
	writtenBack := sold
	writtenBack.Status = vehicle.Available
	for _, set := range []vehicle.Vehicle{{Status: vehicle.Available}, writtenBack} {
		got, err := vehicle.Patch{Set: set}.Apply(sold)
		if diff := cmp.Diff(onSale, got); diff != "" || err != nil {
			t.Errorf("%v (-want +got):\n%s", err, diff)
		}
	}
	for _, set := range []vehicle.Vehicle{{SalePrice: sold.SalePrice}, {ReservedOn: "2026-03-01"}, {Status: "banana"}, {StockedOn: "03/01/2026"}} {
		if _, err := (vehicle.Patch{Set: set}).Apply(onSale); !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("setting %+v gave %v", set, err)
		}
	}
}

func TestDaysInStock(t *testing.T) {
	now := time.Date(2026, time.March, 11, 8, 0, 0, 0, time.UTC)
	created := now.Add(-9 * time.Hour)
	for want, v := range map[int]vehicle.Vehicle{
		0:  {},
		1:  {CreatedAt: created},
		10: {CreatedAt: created, StockedOn: "2026-03-01"},
		4:  {StockedOn: "2026-03-01", SoldOn: "2026-03-05"},
	} {
		if got := v.DaysInStock(now); got != want {
			t.Errorf("%+v: got %d days, want %d", v, got, want)
		}
	}
}

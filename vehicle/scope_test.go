package vehicle_test

import (
	"errors"
	"testing"

	"github.com/trimline-go/trimline/vehicle"
)

func TestScopeTakesAnyCountry(t *testing.T) {
	for given, want := range map[string]string{"": "", " ": "", "nl": "nl", " PL ": "pl", "ke": "ke", "GB": "uk", "uk": "uk"} {
		if got, err := (vehicle.Scope{Country: given}).Normalize(); err != nil || got.Country != want {
			t.Errorf("%q: got %q and %v, want %q", given, got.Country, err, want)
		}
	}
	for _, given := range []string{"xx", "eu", "en", "n", "nld", "-", "it uk"} {
		if _, err := (vehicle.Scope{Country: given}).Normalize(); !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("%q: got %v, want an ErrInvalid", given, err)
		}
	}
}

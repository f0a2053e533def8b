package starter_test

import (
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// walk lists every car and van that a country sees, each once.
func walk(t testing.TB, c match.Catalog, country string) (all []vehicle.Trim) {
	for _, class := range []vehicle.Class{vehicle.ClassCar, vehicle.ClassLCV} {
		scope := vehicle.Scope{Country: country, Class: class}
		for _, maker := range orFail(c.Makes(t.Context(), scope))(t) {
			for _, model := range orFail(c.Models(t.Context(), scope, maker))(t) {
				trims := orFail(c.Trims(t.Context(), scope, model))(t)
				if len(trims) == 0 {
					t.Errorf("%+v lists %v, which has no trims", scope, model)
				}
				for _, trim := range trims {
					if class == vehicle.ClassCar || trim.Class == vehicle.ClassLCV {
						all = append(all, trim)
					}
				}
			}
		}
	}
	return all
}

// orFail is used as orFail(c.Makes(ctx, scope))(t).
func orFail[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

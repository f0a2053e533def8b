package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/vehicle"
)

// Trim returns one trim, or [vehicle.ErrNotFound].
func (m *Matcher) Trim(ctx context.Context, scope vehicle.Scope, ref vehicle.TrimRef) (vehicle.Trim, error) {
	s, err := m.begin(ctx, scope)
	if err != nil {
		return vehicle.Trim{}, err
	}
	defer s.done()
	return s.trim(ctx, ref)
}

func (s *search) trim(ctx context.Context, ref vehicle.TrimRef) (vehicle.Trim, error) {
	return orAmongVans(s, func(scope vehicle.Scope) (vehicle.Trim, error) { return s.trimIn(ctx, scope, ref) })
}

// orAmongVans looks something up in the call's scope and then, if that named no class, among the vans.
func orAmongVans[T vehicle.Trim | vehicle.Vehicle](s *search, find func(vehicle.Scope) (T, error)) (T, error) {
	found, err := find(s.scope)
	if s.Vans == nil || !errors.Is(err, vehicle.ErrNotFound) {
		return found, err
	}
	if found, err = find(s.vanScope()); err == nil {
		s.foundClass = vehicle.ClassLCV
	}
	return found, err
}

// trimIn tries the cheapest way first, as [TrimFinder] describes.
func (s *search) trimIn(ctx context.Context, scope vehicle.Scope, ref vehicle.TrimRef) (vehicle.Trim, error) {
	if ref.ID == "" {
		return vehicle.Trim{}, fmt.Errorf("%w: the trim id is empty", vehicle.ErrInvalid)
	}
	if catalog, ok := s.catalog.(TrimFinder); ok {
		return catalog.Trim(ctx, scope, ref)
	}
	if t := loadedTrim(s.indexOf(scope), ref); t != nil {
		return *t, nil
	}
	if catalog, ok := s.catalog.(Compiler); ok {
		v, err := catalog.Compile(ctx, scope, ref)
		if err != nil {
			return vehicle.Trim{}, err
		}
		return vehicle.Trim{
			ID: ref.ID, Provider: cmp.Or(v.Catalog.Provider, ref.Provider), Make: v.Make, Model: v.Model, Name: v.Trim, Class: v.Class,
			Fuel: v.Fuel, Body: v.Body, Transmission: v.Transmission, Drive: v.Drive, Engine: v.Engine, Doors: v.Doors, Seats: v.Seats,
		}, nil
	}
	if err := s.Warm(ctx, scope); err != nil {
		return vehicle.Trim{}, err
	}
	if t := loadedTrim(s.indexOf(scope), ref); t != nil {
		return *t, nil
	}
	return vehicle.Trim{}, fmt.Errorf("%w: the catalogue has no trim %.80q", vehicle.ErrNotFound, ref.ID)
}

func loadedTrim(x *index.Index, ref vehicle.TrimRef) *vehicle.Trim {
	for _, f := range x.Loaded() {
		if row := f.Find(ref); row != nil {
			return row.Trim
		}
	}
	return nil
}

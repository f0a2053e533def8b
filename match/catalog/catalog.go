// Package catalog holds trim catalogues in memory, ready for [match.New].
//
//	trims, err := catalog.Open("trims.csv", nil)
//	...
//	matcher, err := match.New(trims, nil)
//
// [Starter] needs no set-up. [Open] reads a dealer's own file or an official one
// (UK VCA, French ADEME, US EPA) as it was published, and [New] takes a slice.
// [Combine] joins several, each for its country if need be.
//
// This package links a spreadsheet reader. A program that opens no file is half
// the size with match/starter or match/memory.
//
// A catalogue that lives in a database or behind an API does not need this
// package: implement [match.Catalog] over it.
package catalog

import (
	"context"
	"sync"

	"github.com/trimline-go/trimline/internal/matching/inmemory"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

// Catalog is a fixed set of trims, the same for every tenant. It is safe for
// concurrent use. Makes and models are listed by name and found in any letter
// case. The slices that its methods return must not be changed.
type Catalog struct {
	held    inmemory.Catalog
	reports []Report
}

var (
	_ match.Catalog    = (*Catalog)(nil)
	_ match.TrimFinder = (*Catalog)(nil)
	_ match.Sharer     = (*Catalog)(nil)
)

// New returns a catalogue of a copy of the trims, serving every country. A trim
// that names no provider gets "catalog". One that lacks an id, a make or a
// model, or repeats an id of its provider, is a [vehicle.ErrInvalid].
func New(trims []vehicle.Trim) (*Catalog, error) {
	held, err := inmemory.New(trims)
	if err != nil {
		return nil, err
	}
	return &Catalog{held: held}, nil
}

// Starter returns the catalogue of [starter.Catalog], in the form that [Combine] takes.
func Starter() *Catalog { return sharedStarter() }

var sharedStarter = sync.OnceValue(func() *Catalog {
	return &Catalog{held: *starter.Catalog().(*inmemory.Catalog)}
})

// ForCountry returns the same trims as a catalogue that serves one country, and
// searches that name none. An unknown country is a [vehicle.ErrInvalid].
func (c *Catalog) ForCountry(country string) (*Catalog, error) {
	held, err := c.held.ForCountry(country)
	if err != nil {
		return nil, err
	}
	return &Catalog{held: held, reports: c.reports}, nil
}

// Combine returns one catalogue with the trims of all, each still serving the
// countries it served. Different trims with the same provider and id in one country
// are a [vehicle.ErrConflict].
func Combine(catalogs ...*Catalog) (*Catalog, error) {
	var all Catalog
	for _, c := range catalogs {
		if err := all.held.Add(&c.held); err != nil {
			return nil, err
		}
		all.reports = append(all.reports, c.reports...)
	}
	return &all, nil
}

// Shared reports that every tenant sees the same trims.
func (*Catalog) Shared() bool { return true }

// Makes lists the makes that have a trim in the scope.
func (c *Catalog) Makes(ctx context.Context, scope vehicle.Scope) ([]vehicle.Make, error) {
	return c.held.Makes(ctx, scope)
}

// Models lists the models of a make that have a trim in the scope.
func (c *Catalog) Models(ctx context.Context, scope vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error) {
	return c.held.Models(ctx, scope, of)
}

// Trims lists the trims of a model in the scope, of every generation.
func (c *Catalog) Trims(ctx context.Context, scope vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	return c.held.Trims(ctx, scope, of)
}

// Trim finds a trim in the scope, or returns [vehicle.ErrNotFound]. In combined
// catalogues, a reference that fits several trims is a [vehicle.ErrInvalid].
func (c *Catalog) Trim(ctx context.Context, scope vehicle.Scope, ref vehicle.TrimRef) (vehicle.Trim, error) {
	return c.held.Trim(ctx, scope, ref)
}

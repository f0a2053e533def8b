// Package inmemory is the one catalogue behind match/starter, match/memory and
// match/catalog. It reads no files, so the first two stay light.
package inmemory

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/trimline-go/trimline/vehicle"
)

// DefaultProvider is the provider of a trim that names none.
const DefaultProvider = "catalog"

// Source is a set of trims that never changes. It is given a normalised scope,
// and may list makes and models in any order, in a slice of the caller's own.
type Source interface {
	Makes(scope vehicle.Scope) []vehicle.Make
	Models(scope vehicle.Scope, of vehicle.Make) []vehicle.Model
	Trims(scope vehicle.Scope, of vehicle.Model) []vehicle.Trim
	// Find returns the trim with an id from each provider that the reference allows.
	Find(scope vehicle.Scope, ref vehicle.TrimRef) []vehicle.Trim
}

// Catalog serves the trims of its sources to the matcher. The zero Catalog is empty.
type Catalog struct {
	parts []part
}

// part is a source and the country it serves, or "" for all.
type part struct {
	Source
	country string
}

// Of returns a catalogue that serves a source to every country.
func Of(source Source) Catalog { return Catalog{parts: []part{{Source: source}}} }

// New returns a catalogue of a copy of the trims.
func New(trims []vehicle.Trim) (Catalog, error) {
	b := NewBuilder(len(trims))
	for i, trim := range trims {
		trim.Provider = cmp.Or(trim.Provider, DefaultProvider)
		if err := b.Add(trim); err != nil {
			return Catalog{}, fmt.Errorf("%w: trims[%d]: %w", vehicle.ErrInvalid, i, err)
		}
	}
	return Of(b.Index()), nil
}

// ForCountry returns the same trims for one country, and for searches that name none.
func (c *Catalog) ForCountry(country string) (Catalog, error) {
	scope, err := vehicle.Scope{Country: country}.Normalize()
	if err != nil {
		return Catalog{}, err
	}
	parts := slices.Clone(c.parts)
	for i := range parts {
		parts[i].country = scope.Country
	}
	return Catalog{parts: parts}, nil
}

// Add takes in the trims of another catalogue, unless one id would then stand for two trims.
func (c *Catalog) Add(other *Catalog) error {
	for _, p := range other.parts {
		for earlier := range c.serving(p.country) {
			if ref, ok := p.clash(earlier); ok {
				return fmt.Errorf("%w: two catalogues of provider %q have the id %q; give each its own provider or country",
					vehicle.ErrConflict, ref.Provider, ref.ID)
			}
		}
		c.parts = append(c.parts, p)
	}
	return nil
}

// narrow gives a scope with no country the part's own, so that the starter kept to Britain has Vauxhalls.
func (p part) narrow(scope vehicle.Scope) vehicle.Scope {
	scope.Country = cmp.Or(scope.Country, p.country)
	return scope
}

// clash walks the part that is an index. The one other source is the starter, which agrees with itself.
func (p part) clash(other part) (vehicle.TrimRef, bool) {
	country := cmp.Or(p.country, other.country)
	if x, ok := p.Source.(*Index); ok {
		return x.clash(other.Source, country)
	}
	if x, ok := other.Source.(*Index); ok {
		return x.clash(p.Source, country)
	}
	return vehicle.TrimRef{}, false
}

// Shared reports that every tenant sees the same trims.
func (*Catalog) Shared() bool { return true }

// Makes lists the makes that have a trim in the scope.
func (c *Catalog) Makes(_ context.Context, scope vehicle.Scope) ([]vehicle.Make, error) {
	makes, err := gather(c, scope, Source.Makes)
	return distinct(makes, func(m vehicle.Make) string { return m.Name }), err
}

// Models lists the models of a make that have a trim in the scope.
func (c *Catalog) Models(_ context.Context, scope vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error) {
	models, err := gather(c, scope, func(s Source, scope vehicle.Scope) []vehicle.Model { return s.Models(scope, of) })
	return distinct(models, func(m vehicle.Model) string { return m.Name }), err
}

// Trims lists the trims of a model in the scope, of every generation.
func (c *Catalog) Trims(_ context.Context, scope vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	return gather(c, scope, func(s Source, scope vehicle.Scope) []vehicle.Trim { return s.Trims(scope, of) })
}

// Trim finds a trim in the scope, or returns [vehicle.ErrNotFound]. In combined
// catalogues, a reference that fits several trims is a [vehicle.ErrInvalid].
func (c *Catalog) Trim(_ context.Context, scope vehicle.Scope, ref vehicle.TrimRef) (vehicle.Trim, error) {
	var asked []Source // one that serves two countries may have two names for a trim
	found, err := gather(c, scope, func(s Source, scope vehicle.Scope) []vehicle.Trim {
		if slices.Contains(asked, s) {
			return nil
		}
		asked = append(asked, s)
		return s.Find(scope, ref)
	})
	if err != nil {
		return vehicle.Trim{}, err
	}
	if len(found) == 0 {
		return vehicle.Trim{}, fmt.Errorf("%w: the catalogue has no trim %.80q", vehicle.ErrNotFound, ref.ID)
	}
	if i := slices.IndexFunc(found, func(t vehicle.Trim) bool { return t != found[0] }); i > 0 {
		return vehicle.Trim{}, fmt.Errorf("%w: both %q and %q have a trim %q; name the provider and the country",
			vehicle.ErrInvalid, found[0].Provider, found[i].Provider, ref.ID)
	}
	return found[0], nil
}

func (c *Catalog) serving(country string) iter.Seq[part] {
	return func(yield func(part) bool) {
		for _, p := range c.parts {
			if (country == "" || p.country == "" || p.country == country) && !yield(p) {
				return
			}
		}
	}
}

// gather joins the lists of the sources that serve a scope. A list that comes
// from one source alone is not copied.
func gather[T any](c *Catalog, scope vehicle.Scope, list func(Source, vehicle.Scope) []T) ([]T, error) {
	scope, err := scope.Normalize()
	if err != nil {
		return nil, err
	}
	var all []T
	for p := range c.serving(scope.Country) {
		if more := slices.Clip(list(p.Source, p.narrow(scope))); len(all) == 0 {
			all = more
		} else {
			all = append(all, more...)
		}
	}
	return all, nil
}

// distinct sorts by name and keeps the first spelling of each.
func distinct[T any](list []T, name func(T) string) []T {
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(key(name(a)), key(name(b))) })
	return slices.CompactFunc(list, func(a, b T) bool { return key(name(a)) == key(name(b)) })
}

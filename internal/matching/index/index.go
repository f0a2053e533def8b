// Package index loads a catalogue as it is needed and finds the families of
// trims that a text is about.
//
// Catalogues name things untidily: "MERCEDES BENZ" and "Mercedes-AMG" are one
// make, and "New Golf, 2013" and "Golf VII Variant" one family. The index reads
// those names with the lexicon and files them under its makes and models. For a
// name that the lexicon lacks it makes up an entry, so any catalogue matches.
package index

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trimline-go/trimline/internal/lazy"
	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	// MaxEntries is the most makes, models of a make, or trims of a model that a catalogue may return.
	MaxEntries = 100_000
	// parallelLoads bounds the catalogue calls that one search has in flight at each level.
	parallelLoads = 4
)

// Catalog is match.Catalog, which this package cannot import.
type Catalog interface {
	Makes(ctx context.Context, scope vehicle.Scope) ([]vehicle.Make, error)
	Models(ctx context.Context, scope vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error)
	Trims(ctx context.Context, scope vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error)
}

// Index is one scope's view of a catalogue. It is safe for concurrent use.
type Index struct {
	Catalog Catalog
	Scope   vehicle.Scope
	Lexicon *lexicon.Lexicon
	// Market tells how common each make and model is in the scope's country.
	Market *market.Market
	// Timeout bounds the loading of the makes, of one make's models, or of one family.
	Timeout time.Duration

	makes    lazy.Value[Makes]
	families atomic.Pointer[[]*Family]
}

// Makes is a catalogue's makes.
type Makes struct {
	// Listed is the catalogue's own list, and All the same under the lexicon's names, in order.
	Listed []vehicle.Make
	All    []*Make
	byName map[*lexicon.Make]*Make
	extra  read.ExtraMakes
}

// Of returns the catalogue's entry for a make, or nil.
func (m *Makes) Of(mk *lexicon.Make) *Make { return m.byName[mk] }

// Make is every make of a catalogue that has one name in the lexicon.
type Make struct {
	*lexicon.Make
	Listed []vehicle.Make
	// Share is its part of the market.
	Share float64
	shelf lazy.Value[shelf]
}

// shelf is a make's families.
type shelf struct {
	families []*Family
	byKey    map[token.Key]*Family
	extra    read.ExtraModels
}

// Family is every model of a make that belongs to one family.
type Family struct {
	*lexicon.Model
	Of     *Make
	Listed []vehicle.Model
	// Share is its part of the whole market.
	Share float64
	// Members are the listed models that have a name of their own, as the Grand Cherokee has. They have no trims.
	Members []*Family
	// shared are models of another family that also go by this one's name, as "Matiz / Spark" does.
	shared []vehicle.Model
	loaded lazy.Value[engine.Family]
}

func (x *Index) source() lazy.Source { return lazy.Source{Name: "the catalogue", Timeout: x.Timeout} }

// Makes returns the makes, loading them on first use.
func (x *Index) Makes(ctx context.Context) (*Makes, error) {
	if m := x.makes.Loaded(); m != nil {
		return m, nil
	}
	return x.makes.Get(ctx, x.source(), x.loadMakes)
}

func (x *Index) loadMakes(ctx context.Context) (*Makes, error) {
	listed, err := x.Catalog.Makes(ctx, x.Scope)
	if err := checked("the makes", len(listed), err); err != nil {
		return nil, err
	}
	makes := &Makes{Listed: listed, byName: map[*lexicon.Make]*Make{}, extra: read.ExtraMakes{}}
	var r read.Reader
	for _, mk := range listed {
		r.Start(x.Lexicon, mk.Name)
		names := r.NamedMakes()
		if len(names) == 0 {
			name := lexicon.NewName(mk.Name)
			if makes.extra[name.Key] == nil {
				makes.extra[name.Key] = &lexicon.Make{Name: name}
			}
			names = append(names, makes.extra[name.Key])
		}
		for _, name := range names {
			if makes.byName[name] == nil {
				makes.byName[name] = &Make{Make: name}
				makes.All = append(makes.All, makes.byName[name])
			}
			if entry := makes.byName[name]; !slices.Contains(entry.Listed, mk) {
				entry.Listed = append(entry.Listed, mk)
			}
		}
	}
	expected := x.Market.OfAnyCar(x.Scope.Country, nil)
	for _, mk := range makes.All {
		mk.Share = expected.Share(market.Make, mk.Key)
	}
	slices.SortFunc(makes.All, func(a, b *Make) int { return strings.Compare(a.Folded, b.Folded) })
	return makes, nil
}

func checked(what string, n int, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("loading %s: %w", what, err)
	case n > MaxEntries:
		return fmt.Errorf("%w: loading %s: %d entries; the limit is %d", vehicle.ErrContract, what, n, MaxEntries)
	}
	return nil
}

// Families returns a make's families in order, loading them on first use.
func (x *Index) Families(ctx context.Context, mk *Make) ([]*Family, error) {
	s, err := x.shelf(ctx, mk)
	if err != nil {
		return nil, err
	}
	return s.families, nil
}

func (x *Index) shelf(ctx context.Context, mk *Make) (*shelf, error) {
	if s := mk.shelf.Loaded(); s != nil {
		return s, nil
	}
	return mk.shelf.Get(ctx, x.source(), func(ctx context.Context) (*shelf, error) {
		s := &shelf{byKey: map[token.Key]*Family{}, extra: read.ExtraModels{}}
		r := read.Reader{NoTypos: true}
		for _, listed := range mk.Listed {
			models, err := x.Catalog.Models(ctx, x.Scope, listed)
			if err := checked("the models of "+listed.Name, len(models), err); err != nil {
				return nil, err
			}
			for _, model := range models {
				s.add(x.Lexicon, &r, mk, model)
			}
		}
		expected := x.Market.OfAnyCar(x.Scope.Country, mk.Make)
		for _, f := range s.families {
			f.Share = mk.Share * expected.Share(market.Model, f.Key)
		}
		slices.SortFunc(s.families, func(a, b *Family) int { return strings.Compare(a.Folded, b.Folded) })
		return s, nil
	})
}

// add files a model under its name, and under each other name that it goes by.
func (s *shelf) add(lex *lexicon.Lexicon, r *read.Reader, mk *Make, listed vehicle.Model) {
	own := s.familyOf(lex, r, mk, listed.Name)
	own.Listed = append(own.Listed, listed)
	for _, name := range r.OtherNames(lex, mk.Make, listed.Name) {
		if f := s.familyOf(lex, r, mk, name); f != own && !slices.Contains(f.shared, listed) {
			f.shared = append(f.shared, listed)
		}
	}
}

// familyOf finds or starts the family of a model's name.
func (s *shelf) familyOf(lex *lexicon.Lexicon, r *read.Reader, mk *Make, name string) *Family {
	model, words := r.StartName(lex, mk.Make, name)
	if model == nil {
		model = lexicon.NewModel(mk.Make, words)
	}
	f := s.byKey[model.Family.Key]
	if f == nil {
		f = &Family{Model: model.Family, Of: mk}
		s.byKey[f.Key], s.families = f, append(s.families, f)
		if words != "" {
			s.extra[f.Key] = model
		}
	}
	if model.Key != f.Key && !slices.ContainsFunc(f.Members, func(m *Family) bool { return m.Key == model.Key }) {
		f.Members = append(f.Members, &Family{Model: model, Of: mk})
	}
	return f
}

// Trims returns a family's trims, loading them on first use.
func (x *Index) Trims(ctx context.Context, f *Family) (*engine.Family, error) {
	if l := f.loaded.Loaded(); l != nil {
		return l, nil
	}
	return f.loaded.Get(ctx, x.source(), func(ctx context.Context) (*engine.Family, error) {
		b := engine.NewBuilder(x.Lexicon, f.Model)
		for _, model := range slices.Concat(f.Listed, f.shared) {
			trims, err := x.Catalog.Trims(ctx, x.Scope, model)
			if err := checked("the trims of "+model.Name, len(trims), err); err != nil {
				return nil, err
			}
			for i := range trims {
				b.Add(&trims[i])
			}
		}
		return b.Family(), nil
	})
}

// AllTrims appends the trims of the families to all, loading several at a time.
func (x *Index) AllTrims(ctx context.Context, all []*engine.Family, families []*Family) ([]*engine.Family, error) {
	var group errgroup.Group
	group.SetLimit(parallelLoads)
	for _, f := range families {
		if f.loaded.Loaded() == nil {
			group.Go(func() error {
				_, err := x.Trims(ctx, f)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, f := range families {
		all = append(all, f.loaded.Loaded())
	}
	return all, nil
}

// AllFamilies returns every make's families, loading several makes at a time.
func (x *Index) AllFamilies(ctx context.Context) ([]*Family, error) {
	if all := x.families.Load(); all != nil {
		return *all, nil
	}
	makes, err := x.Makes(ctx)
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(parallelLoads)
	for _, mk := range makes.All {
		if mk.shelf.Loaded() == nil {
			group.Go(func() error {
				_, err := x.shelf(ctx, mk)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var all []*Family
	for _, mk := range makes.All {
		all = append(all, mk.shelf.Loaded().families...)
	}
	x.families.Store(&all)
	return all, nil
}

// Loaded returns the families whose trims are loaded already.
func (x *Index) Loaded() (all []*engine.Family) {
	makes := x.makes.Loaded()
	if makes == nil {
		return nil
	}
	for _, mk := range makes.All {
		if s := mk.shelf.Loaded(); s != nil {
			for _, f := range s.families {
				if l := f.loaded.Loaded(); l != nil {
					all = append(all, l)
				}
			}
		}
	}
	return all
}

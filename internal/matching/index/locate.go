package index

import (
	"context"
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

// What the catalogue adds to a reading's strength. It settles a tie, as between the
// SEAT and the Cupra Leon, and never puts a car that it has in place of one that it lacks.
const listed, listedByKin = 0.1, 0.05

// Place is where in a catalogue a text belongs. Make is nil when the catalogue
// lacks the text's make, and Family when it lacks its model or the text names none.
type Place struct {
	Make   *Make
	Family *Family
	// Namesakes are other makes' models of the same name, when the text names no make.
	Namesakes []*Family
	// Overruled is another make's model that the text names, when the given make has won over it.
	Overruled *lexicon.Model
}

// Locate chooses among the readings of the text that r has started on, and
// finds its make and model. The given make, if any, is the caller's.
func (x *Index) Locate(ctx context.Context, r *read.Reader, given *lexicon.Make) (Place, error) {
	makes, err := x.Makes(ctx)
	if err != nil {
		return Place{}, err
	}
	readings := r.NameReadings(makes.extra, given)
	if len(readings) == 0 {
		return x.locateByModel(ctx, r, makes)
	}
	places := make([]Place, 0, 4)
	for i := range readings {
		place, err := x.place(ctx, r, makes, &readings[i])
		if err != nil {
			return Place{}, err
		}
		places = append(places, place)
	}
	best := read.Strongest(readings)
	chosen, place := readings[best], places[best]
	for i, other := range readings {
		switch f := places[i].Family; {
		case other.MakeNaming != read.Implied:
		case chosen.MakeNaming == read.Given && r.Contests(other, chosen):
			place.Overruled = other.Model
		case chosen.MakeNaming == read.Implied && other.IsNamesakeOf(chosen) && f != nil && f != place.Family && !slices.Contains(place.Namesakes, f):
			place.Namesakes = append(place.Namesakes, f)
		}
	}
	r.Choose(chosen)
	return place, nil
}

// place completes a reading with its model, and strengthens it if the catalogue has that.
func (x *Index) place(ctx context.Context, r *read.Reader, makes *Makes, n *read.NameReading) (Place, error) {
	place := Place{Make: makes.byName[n.Make]}
	if place.Make == nil {
		r.FindModel(n, nil)
		return x.placeByKin(ctx, r, makes, n, place)
	}
	s, err := x.shelf(ctx, place.Make)
	if err != nil {
		return Place{}, err
	}
	if r.FindModel(n, s.extra); n.Model != nil {
		place.Family = s.byKey[n.Model.Family.Key]
	}
	if place.Family == nil {
		return x.placeByKin(ctx, r, makes, n, place)
	}
	n.Strength += listed
	return x.placeBySubBrand(ctx, r, makes, n, place)
}

// placeBySubBrand moves a "Fiat 500 Abarth" to Abarth, unless the catalogue lists it among Fiat's trims.
func (x *Index) placeBySubBrand(ctx context.Context, r *read.Reader, makes *Makes, n *read.NameReading, own Place) (Place, error) {
	moved, ok := r.SubBrand(*n)
	if !ok || makes.byName[moved.Make] == nil {
		return own, nil
	}
	mk := makes.byName[moved.Make]
	trims, err := x.Trims(ctx, own.Family)
	if err != nil || trims.Knows(mk.Key) {
		return own, err
	}
	f, err := x.familyOf(ctx, mk, own.Family.Model)
	if f == nil {
		return own, err
	}
	*n = moved
	return Place{Make: mk, Family: f}, nil
}

// placeByKin looks for the model under related makes: a Vauxhall Corsa among Opels.
func (x *Index) placeByKin(ctx context.Context, r *read.Reader, makes *Makes, n *read.NameReading, own Place) (Place, error) {
	for _, kin := range n.Make.Kin {
		mk := makes.byName[kin]
		if mk == nil {
			continue
		}
		if n.Model == nil {
			r.FindModelOf(n, kin)
		}
		if n.Model == nil {
			if own.Make == nil {
				own.Make = mk
			}
			continue
		}
		f, err := x.familyOf(ctx, mk, n.Model.Family)
		if f != nil || err != nil {
			n.Strength += listedByKin
			return Place{Make: mk, Family: f}, err
		}
	}
	return own, nil
}

// Twin returns the same family under a related make, if the catalogue has it:
// the DS 3 was a Citroën first.
func (x *Index) Twin(ctx context.Context, of Place) (*Family, error) {
	makes, err := x.Makes(ctx)
	if err != nil {
		return nil, err
	}
	for _, kin := range of.Make.Kin {
		if mk := makes.byName[kin]; mk != nil {
			if f, err := x.familyOf(ctx, mk, of.Family.Model); f != nil || err != nil {
				return f, err
			}
		}
	}
	return nil, nil
}

// familyOf returns the make's family of the same name as the model. It asks the
// catalogue only if the lexicon says that the make has one.
func (x *Index) familyOf(ctx context.Context, mk *Make, model *lexicon.Model) (*Family, error) {
	if !slices.ContainsFunc(mk.Models, func(m *lexicon.Model) bool { return m.Key == model.Key }) {
		return nil, nil
	}
	s, err := x.shelf(ctx, mk)
	if err != nil {
		return nil, err
	}
	return s.byKey[model.Key], nil
}

// locateByModel serves a text with no make that the lexicon can tell. Its model
// may still be one that only the catalogue knows, which takes every make's models to find out.
func (x *Index) locateByModel(ctx context.Context, r *read.Reader, makes *Makes) (Place, error) {
	if _, err := x.AllFamilies(ctx); err != nil {
		return Place{}, err
	}
	for _, mk := range makes.All {
		s := mk.shelf.Loaded()
		if n, ok := r.AnyModel(mk.Make, s.extra); ok {
			r.Choose(n)
			return Place{Make: mk, Family: s.byKey[n.Model.Key]}, nil
		}
	}
	return Place{}, nil
}

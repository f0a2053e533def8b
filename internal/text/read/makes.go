package read

import (
	"iter"
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// ExtraMakes are a catalogue's makes that the lexicon lacks.
type ExtraMakes map[token.Key]*lexicon.Make

// namedMake returns the reading in which the car's make is the first that the text names. It is zero if there is none.
func (r *Reader) namedMake(extra ExtraMakes) (n NameReading) {
	var misspelt bool
	if n.Make, n.makeAt, misspelt = r.nextMake(0, extra); n.Make == nil {
		return n
	}
	if n.Strength = 1; misspelt {
		n.MakeNaming = Misspelt
	}
	if len(n.Make.Kin) == 0 {
		return n
	}
	if kin, next, _ := r.nextMake(n.makeAt.To, nil); slices.Contains(n.Make.Kin, kin) && r.yieldsTo(n.Make, n.makeAt, kin, next) {
		n.Make, n.makeAt, n.parentAt = kin, next, n.makeAt
	}
	return n
}

// yieldsTo reports whether the second of two related makes is the car's, as in
// "BMW Mini", "Fiat Abarth" and "Fiat 500 Abarth 595".
func (r *Reader) yieldsTo(first *lexicon.Make, at Mention, second *lexicon.Make, next Mention) bool {
	if next.From == at.To {
		return !r.namesModel(next.From, first)
	}
	_, end := r.modelPhrase(at.To, first)
	return end == next.From && r.namesModel(next.To, second)
}

// NamedMakes returns every make that the text names: two for "Chrysler Jeep".
func (r *Reader) NamedMakes() (makes []*lexicon.Make) {
	for mk, at, _ := r.nextMake(0, nil); mk != nil && (at.From == 0 || len(makes) > 0); mk, at, _ = r.nextMake(at.To, nil) {
		makes = append(makes, mk)
	}
	return makes
}

// SubBrand returns the reading in which a related make, named straight after
// the model, is the car's: that of "Fiat 500 Abarth", but not of "Fiat 500 Abarth look".
func (r *Reader) SubBrand(n NameReading) (NameReading, bool) {
	if len(n.Make.Kin) == 0 {
		return n, false
	}
	kin, at, _ := r.nextMake(n.modelAt.To, nil)
	if at.From != n.modelAt.To || !slices.Contains(n.Make.Kin, kin) || r.slots[at.From].longest > at.To-at.From {
		return n, false
	}
	n.Make, n.MakeNaming, n.makeAt, n.parentAt = kin, Stated, at, n.makeAt
	if m, _ := r.modelPhrase(n.modelAt.From, kin); m != nil {
		n.Model = m.Model
	}
	return n, true
}

// nextMake returns the first make that is named at or after token from.
func (r *Reader) nextMake(from int, extra ExtraMakes) (mk *lexicon.Make, at Mention, misspelt bool) {
	for i := from; i < len(r.Tokens); i++ {
		if r.gap(i) == token.Glued || r.slots[i].taken || r.isUnit(i) {
			continue
		}
		mk, end := findExtra(r, i, extra)
		for n := r.slots[i].longest; i+n > end; n-- {
			if p := r.phrase(i, n); p != nil && p.Make != nil && (!p.Misspelt || !r.NoTypos) {
				return p.Make, Mention{Make, i, i + n}, p.Misspelt
			}
		}
		if mk != nil {
			return mk, Mention{Make, i, end}, false
		}
	}
	return nil, Mention{}, false
}

// isUnit reports whether token i is a unit after a small number: "5 dr", "7 seat".
func (r *Reader) isUnit(i int) bool {
	if !r.is(i-1, token.Integer) || r.Tokens[i-1].Len() > 1 {
		return false
	}
	unit, _ := r.unit(i)
	return unit != 0
}

// findExtra returns the longest name at token i that is in names, and where it ends.
func findExtra[T lexicon.Make | lexicon.Model](r *Reader, i int, names map[token.Key]*T) (found *T, end int) {
	end = i
	if len(names) == 0 {
		return nil, end
	}
	key := token.Seed
	for j := i; j < i+lexicon.MaxPhrase && (j == i || r.continues(j)) && !r.slots[j].taken; j++ {
		key = key.Add(r.Folded(j, j+1))
		if name := names[key]; name != nil {
			found, end = name, j+1
		}
	}
	return found, end
}

// modelsOnTheirOwn yields the models named at token i, if they are clear without a make.
// A short number or a lone letter never is, and an everyday word needs a figure nearby.
func (r *Reader) modelsOnTheirOwn(i int) iter.Seq[*lexicon.Model] {
	return func(yield func(*lexicon.Model) bool) {
		if r.gap(i) == token.Glued {
			return
		}
		for n := r.slots[i].longest; n > 0; n-- {
			p := r.phrase(i, n)
			if p == nil || len(p.Models) == 0 || n == 1 && !r.standsAlone(i) || r.isCylinderLayout(i, i+n) {
				continue
			}
			if m := p.Models[0]; m.Common && (p.General != nil || i > 2 || !r.hasFigure() && !r.namesTrim(i+n)) || m.Misspelt && r.NoTypos {
				continue
			}
			for _, m := range p.Models {
				if !yield(m.Model) {
					break
				}
			}
			return
		}
		if model := r.badgeOnItsOwn(i); model != nil {
			yield(model)
		}
	}
}

func (r *Reader) standsAlone(i int) bool {
	switch t := &r.Tokens[i]; {
	case t.Kind == token.Integer:
		unit, _ := r.unit(i + 1)
		return i <= 1 && t.Len() >= 3 && t.Value%100 != 0 && !r.isYear(i) && unit == 0 || t.Value == 500 && i <= 1 && unit == 0
	case t.Len() == 1:
		return r.is(i+1, token.Integer) && r.Tokens[i+1].Len() == 3 && r.Tokens[i+1].Value%10 == 0 && i <= 1
	}
	return true
}

// badgeOnItsOwn returns the model of a badge that has its letter, as "320d" does.
func (r *Reader) badgeOnItsOwn(i int) *lexicon.Model {
	p := r.phrase(i, 1)
	if p == nil || !r.is(i, token.Integer) || r.gap(i+1) != token.Glued {
		return nil
	}
	if suffix, _ := r.meaning(i + 1); suffix == nil || suffix.Build == (lexicon.Build{}) {
		return nil
	}
	return p.Implies()
}

func (r *Reader) hasFigure() bool {
	return slices.ContainsFunc(r.Tokens, func(t token.Token) bool { return t.Kind == token.Decimal || t.Kind == token.Integer })
}

// namesTrim reports whether a finish or an engine is named at token i, and another word for a trim straight after it.
func (r *Reader) namesTrim(i int) bool {
	first, end := r.meaning(i)
	second, _ := r.meaning(end)
	return first != nil && first.Class > lexicon.Unknown && second != nil && (second.Class > lexicon.Unknown || second.Build != (lexicon.Build{}))
}

// namesModel reports whether one of a make's models is named at token i.
func (r *Reader) namesModel(i int, of *lexicon.Make) bool {
	if i >= len(r.Tokens) {
		return false
	}
	m, _ := r.modelPhrase(i, of)
	return m != nil
}

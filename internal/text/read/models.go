package read

import (
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// anyModelTokens is how far into a text a model may begin when nothing points to its make.
const anyModelTokens = 4

// ExtraModels are a catalogue's models of one make that the lexicon lacks.
type ExtraModels map[token.Key]*lexicon.Model

// FindModel completes a reading with a model of its make: found by its name, by
// a badge or code that implies it, by a word one slip from its name, or by default.
func (r *Reader) FindModel(n *NameReading, extra ExtraModels) {
	r.NameReading = *n
	// What follows the make comes first, so that the 2008 of "2008 Peugeot 207" is a year.
	_ = r.scanModels(r.makeAt.From, len(r.Tokens), extra) || r.scanModels(0, r.makeAt.From, extra)
	r.preferLongSlip()
	if r.Model == nil && !r.findImpliedModel() && !r.findMisspeltModel(extra) && r.Make.Default != nil {
		r.Model, r.ModelNaming = r.Make.Default, Implied
	}
	*n, r.NameReading = r.NameReading, NameReading{}
	r.weigh(n)
}

// FindModelOf looks for a model of a make related to a reading's, and takes that make if it finds one.
func (r *Reader) FindModelOf(n *NameReading, kin *lexicon.Make) {
	r.NameReading, r.Make = *n, kin
	if r.scanModels(r.makeAt.To, len(r.Tokens), nil) {
		*n = r.NameReading
		r.weigh(n)
	}
	r.NameReading = NameReading{}
}

// takeModel takes the words of the model that was chosen.
func (r *Reader) takeModel() {
	if at := r.impliedBy; at.To > 0 {
		r.mention(Model, at.From, at.To)
	} else if at := r.modelAt; at.To > 0 {
		r.mention(Model, at.From, at.To)
		r.setModel(r.Model)
		r.take(at.From, at.To)
	}
}

// setModel settles the model, and takes every mention of its family. The most
// specific one counts, so "Audi A6 S6" is an S6.
func (r *Reader) setModel(model *lexicon.Model) {
	r.Model = model
	for i := 0; i < len(r.Tokens); i++ {
		m, end := r.modelPhrase(i, model.Make)
		if m == nil || m.Model.Family != model.Family || r.isYear(i) && i != r.modelAt.From && (i == 0 || !r.repeatsMake(i-1, i)) || !r.repeatsModel(i, end) {
			continue
		}
		if len(m.Model.Marks) > len(r.Model.Marks) {
			r.Model = m.Model
		}
		r.apply(m, i, end)
		r.take(i, end)
		i = end - 1
	}
}

// repeatsModel reports whether tokens that spell the model are meant as the
// model: the second 3 of "Mazda 3 3 doors" and the second 208 of "208 THP 208 ch" are not.
func (r *Reader) repeatsModel(from, to int) bool {
	if from == r.modelAt.From && to == r.modelAt.To {
		return true
	}
	unit, _ := r.unit(to)
	return r.gap(from) != token.Glued && (to-from > 1 || r.Tokens[from].Len() > 1 && unit == 0 || r.leadsBadge(from))
}

func (r *Reader) scanModels(from, to int, extra ExtraModels) bool {
	for i := from; i < to; i++ {
		model, end := findExtra(r, i, extra)
		naming := Stated
		if m, known := r.modelPhrase(i, r.Make); m != nil && known >= end {
			model, end = m.Model, known
			if m.Misspelt {
				naming = Misspelt
			}
		}
		// The make's own word names a model only with more to it: "Mazda3", but not the "Mini" of "Mini Clubman".
		if model != nil && (i != r.makeAt.From || end > r.makeAt.To) && r.mayBeModel(i, end) && (model != r.Make.Default || !r.hasOtherModel(end)) {
			r.nameModel(model, i, end, naming)
			return true
		}
	}
	return false
}

func (r *Reader) hasOtherModel(from int) bool {
	for i := from; i < len(r.Tokens); i++ {
		if m, _ := r.modelPhrase(i, r.Make); m != nil && m.Model != r.Make.Default {
			return true
		}
	}
	return false
}

func (r *Reader) nameModel(model *lexicon.Model, from, to int, naming Naming) {
	r.Model, r.ModelNaming, r.modelAt = model, naming, Mention{Model, from, to}
}

// modelPhrase returns the longest name of one of a make's models at token i, and where it ends.
func (r *Reader) modelPhrase(i int, of *lexicon.Make) (*lexicon.Meaning, int) {
	for n := r.slots[i].longest; n > 0; n-- {
		p := r.phrase(i, n)
		if p == nil || n > 1 && r.splitsPhrase(i+n) {
			continue
		}
		if m := p.ModelOf(of); m != nil && (!m.Misspelt || !r.NoTypos) {
			return m, i + n
		}
	}
	return nil, i
}

// splitsPhrase reports whether a name that ends before token i would take the
// first letter of something else: the X of "Aygo X-Play", the E of "500 e-Hybrid".
func (r *Reader) splitsPhrase(i int) bool {
	last := i - 1
	return r.gap(last) > token.Joined && r.gap(i) <= token.Joined && r.slots[last].longest > 1 && r.Tokens[last].Len() == 1
}

// mayBeModel reports whether tokens that spell a model can be one where they
// stand. A short number or a lone letter must come straight after the make.
func (r *Reader) mayBeModel(from, to int) bool {
	afterMake := from == r.makeAt.To || from == r.makeAt.From || from == r.makeAt.To+1 && r.repeatsMake(from-1, from)
	switch t := &r.Tokens[from]; {
	case afterMake:
		return true
	case t.Gap == token.Glued, r.isCylinderLayout(from, to):
		return false
	case to-from > 1:
		return true
	case t.Kind == token.Integer:
		unit, _ := r.unit(to)
		return t.Len() >= 3 && t.Value%100 != 0 && unit == 0 && (!r.isYear(from) || from > r.makeAt.From && to < len(r.Tokens))
	case t.Len() == 1:
		return r.leadsBadge(from)
	}
	return true
}

// isCylinderLayout reports whether a name that is also an engine's word stands by
// a size or a badge, as the I4 of "BMW 328i 2.0L I4" does.
func (r *Reader) isCylinderLayout(from, to int) bool {
	if p := r.phrase(from, to-from); p == nil || p.General == nil || p.General.Class != lexicon.Engine {
		return false
	}
	return slices.ContainsFunc(r.Tokens[:min(to+1, len(r.Tokens))], func(t token.Token) bool {
		return t.Kind == token.Decimal && t.Value < 9000 || t.Kind == token.Integer && t.Len() == 3 && t.Start < r.Tokens[from].Start
	})
}

// leadsBadge reports whether token i comes before a badge, as the C of "C 220" does.
func (r *Reader) leadsBadge(i int) bool {
	m, _ := r.meaning(i + 1)
	return m != nil && m.Class == lexicon.Badge && r.is(i+1, token.Integer)
}

func (r *Reader) findImpliedModel() bool {
	for i := range r.Tokens {
		m, end := r.meaning(i)
		if m == nil || m.Model == nil {
			continue
		}
		if unit, _ := r.unit(end); unit == 0 || unit == lexicon.DoorCount {
			r.nameModel(m.Model, i, i, Implied)
			r.impliedBy = Mention{Model, i, end}
			return true
		}
	}
	return false
}

// AnyModel looks for a model with a clear name among those of a make that the text does not name.
func (r *Reader) AnyModel(mk *lexicon.Make, extra ExtraModels) (NameReading, bool) {
	for i := range min(len(r.Tokens), anyModelTokens) {
		model, end := findExtra(r, i, extra)
		if model != nil && r.slots[i].longest == 0 && r.gap(i) != token.Glued && r.is(i, token.Word) && len(model.Folded) >= 3 {
			return NameReading{Make: mk, MakeNaming: Implied, Model: model, modelAt: Mention{Model, i, end}}, true
		}
	}
	return NameReading{}, false
}

func (r *Reader) longestPhrase(i int) *lexicon.Phrase {
	if n := r.slots[i].longest; n > 0 {
		return r.slots[i].phrases[n-1]
	}
	return nil
}

// addMarks adds the words that set the model apart within its family.
func (r *Reader) addMarks() {
	if r.Model == nil {
		return
	}
	for _, mark := range r.Model.Marks {
		r.Terms = slices.DeleteFunc(r.Terms, func(t Term) bool { return t.Key == mark.Key })
		r.Terms = append(r.Terms, Term{Term: mark, From: r.modelAt.From, To: r.modelAt.From})
	}
}

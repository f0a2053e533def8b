package engine

import (
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

// Verdict is what a feature says for or against a trim. They run from the
// weakest claim on an explanation to the strongest.
type Verdict uint8

// The verdicts.
const (
	Silent Verdict = iota // too slight to mention
	Unknown
	Exact
	Inferred // exact, by a fact that only the trim's name gives
	Unstated
	Partial
	Conflict
)

// slight is the size of a feature below which it is not worth a mention, as
// four-wheel drive is not in a model where nearly every trim has it.
const slight = 0.2

// Verdicts has a verdict for each field that a trim can have.
type Verdicts [read.Finish + 1]Verdict

// Explain compares one row with the query, field by field.
func (k *Ranker) Explain(f *Family, row *Row) (verdicts Verdicts) {
	for feature, n := range k.Compare(f, row)[:FirstOfMarket] {
		if n > slight {
			about := &features[feature]
			verdicts[about.field] = max(verdicts[about.field], about.verdict)
		}
	}
	s := &f.specs[row.spec]
	for _, field := range [...]read.Field{read.Fuel, read.Body, read.Gearbox, read.Drive} {
		if verdicts[field] == Exact && !s.listed.has(field) {
			verdicts[field] = Inferred
		}
	}
	return verdicts
}

// Contradicts reports whether the text states something that rules a row out.
// A word that no trim of the model has does not: it may be the seller's own name for it.
func (k *Ranker) Contradicts(f *Family, row *Row) bool {
	found := k.Compare(f, row)
	found[finishForeign], found[variantForeign] = 0, 0
	return hasConflict(found)
}

// HasForeignWord reports whether the text has a finish, or a word of its own, that no trim of the family has.
func (k *Ranker) HasForeignWord(f *Family) bool {
	k.use(f)
	return k.words.foreign[lexicon.Finish]+k.words.foreign[lexicon.Unknown]+k.words.foreign[lexicon.Variant] > 0
}

func hasConflict(found *Vector) bool {
	for feature, n := range found {
		if n*isConflict[feature] > 0 {
			return true
		}
	}
	return false
}

// Assumed reports whether the text is silent on a gearbox, drive, body or fuel
// that sets the first car apart from a rival of the same finish and engine.
func (k *Ranker) Assumed(field read.Field) bool {
	const rivals = 10
	stated := [...]bool{read.Fuel: k.Fuel != 0 || k.Assist != 0, read.Body: k.Body != 0, read.Gearbox: k.Gearbox != 0, read.Drive: k.Drive != 0}
	top := k.Cars[0]
	marked := (field == read.Gearbox || field == read.Drive) && top.Trait(field) != 0 // explained as unstated instead
	return !stated[field] && !marked && slices.ContainsFunc(k.Cars[1:min(len(k.Cars), rivals)], func(c Car) bool {
		return c.Score < top.Score && c.Family == top.Family && c.Trait(field) != top.Trait(field) &&
			(field == read.Fuel || c.Trait(read.Power) == top.Trait(read.Power)) && c.Trait(read.Finish) == top.Trait(read.Finish)
	})
}

// Stated returns the text's words for a field, or its value when that came from elsewhere.
func (k *Ranker) Stated(field read.Field) string {
	r := k.Reader
	if said := r.Said(field); said != "" {
		return said
	}
	var words phrase
	for _, t := range r.Terms {
		if fieldOf(t.Class) != field || t.Loose {
			continue
		}
		if t.From < t.To {
			t.Text = r.Text(t.From, t.To)
		}
		words.add(t.Text)
	}
	if words != "" {
		return string(words)
	}
	if field == read.Year {
		return period{k.FirstYear, k.LastYear}.String()
	}
	return describe(&k.Facts, field)
}

// Repairs calls each with every word of the text that was read as another word of the family.
func (k *Ranker) Repairs(f *Family, each func(typed, meant string)) {
	k.use(f)
	for _, fix := range k.words.repaired {
		each(fix.typed, f.vocabulary[fix.word].Text)
	}
}

// fieldOf returns the field that a class of word speaks of.
func fieldOf(c lexicon.Class) read.Field {
	switch c {
	case lexicon.Engine:
		return read.Badge
	case lexicon.Variant, lexicon.Style:
		return read.Variant
	}
	return read.Finish
}

// phrase is words with spaces between them.
type phrase string

func (p *phrase) add(word string) {
	const longest = 120 // past which nobody reads, and joining would not be linear
	if *p == "" {
		*p = phrase(word)
	} else if word != "" && len(*p) < longest {
		*p += " " + phrase(word)
	}
}

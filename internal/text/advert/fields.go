package advert

import (
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// wordedFields are the labels whose values are words.
const wordedFields = lexicon.AsMake | lexicon.AsModel | lexicon.AsVersion | lexicon.AsEngine |
	lexicon.AsFuel | lexicon.AsGearbox | lexicon.AsBody | lexicon.AsDrive | lexicon.AsCondition | lexicon.AsPaint

// isField reports whether the label that ends before token i is one of a list or a table, and not a word of a sentence.
func (a *Advert) isField(i int) bool {
	if i == 0 || i >= len(a.Tokens) {
		return false
	}
	opens := a.pause(a.words[i-1].from) >= dash
	return a.pause(i) == colon || opens && (a.pause(i) == dash || a.pause(i) == newLine || len(a.between(i)) > 1 && a.Tokens[i].Mark == 0)
}

// value returns the tokens from i to the end of the clause, or to the next label.
func (a *Advert) value(i int) stretch {
	v := stretch{i, i}
	for v.to < min(i+cutTitle, len(a.Tokens)) && (v.to == i || a.pause(v.to) <= colon) {
		w := &a.words[v.to]
		if w.used || a.pause(w.to) == colon && (v.to > i || w.cue != nil || a.pause(i) != colon || a.between(w.to) != "\t") {
			break
		}
		v.to++
	}
	return v
}

// field reads a label at token i and its value, and returns where they end, or i.
func (a *Advert) field(i int) int {
	cue, next := a.cue(i)
	isName := cue.Before.Has(lexicon.AsMake | lexicon.AsModel)
	if !a.isField(next) && (a.pause(i) != newLine || isName && a.title.to > 0 || a.title.has(i)) || next == len(a.Tokens) {
		return i
	}
	v := a.value(next)
	switch {
	case v.to == v.from, isName && a.title.to > 0 && (a.car().model != nil || a.title.has(i) && a.car().make == nil):
		return i
	case isName, cue.Before.Has(lexicon.AsVersion) && (a.title.to == 0 || a.shareOfTrimWords(v) >= 0.5):
	case cue.Before.Has(lexicon.AsEngine):
		v.to = a.pastTrimWords(v)
	default:
		return a.listedValue(i, v)
	}
	if v.to == v.from {
		return i
	}
	a.describe(v)
	a.use(stretch{i, v.to})
	return v.to
}

func (a *Advert) pastTrimWords(s stretch) int {
	i := s.from
	for i < s.to && a.trimWord(i) > i && !a.startsDate(i) {
		if q, _ := a.quantityAt(i); q.unit != 0 || q.inThousands {
			break
		}
		i = a.trimWord(i)
	}
	return min(i, s.to)
}

func (a *Advert) quantityAt(i int) (quantity, bool) {
	if !a.isNumber(i) {
		return quantity{}, false
	}
	return a.quantity(i)
}

// listedValue reads the value of a field that has a short list of them, as it would a cell.
func (a *Advert) listedValue(label int, v stretch) int {
	const longest = 6 // tokens; more are a sentence
	v.to = min(v.to, v.from+longest)
	for _, f := range listedFields {
		if !a.words[label].cue.Before.Has(f.role) || a.label(v.from, lexicon.AsPaint|lexicon.AsOtherColor).before.Has(lexicon.AsOtherColor) {
			continue
		}
		if name := a.lex.Value(f.field, a.Text(v.from, v.to)).Exact(); name != "" {
			a.claim(claim{role: f.role, strength: labelled, stretch: v, text: name})
			a.use(stretch{label, v.from})
			return v.from // its words and figures may say more: "Automatic 7-speed", "Diesel 84.000 km"
		}
	}
	return label
}

var listedFields = [...]struct {
	role  lexicon.Roles
	field lexicon.Field
}{
	{lexicon.AsFuel, lexicon.FuelField}, {lexicon.AsGearbox, lexicon.GearboxField}, {lexicon.AsBody, lexicon.BodyField},
	{lexicon.AsDrive, lexicon.DriveField}, {lexicon.AsCondition, lexicon.ConditionField}, {lexicon.AsPaint, lexicon.ColorField},
}

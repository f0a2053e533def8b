package lexicon

import (
	"bytes"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
)

// Field is something about a car that has a short list of values.
type Field uint8

// The fields.
const (
	FuelField Field = iota
	GearboxField
	BodyField
	DriveField
	ColorField
	ConditionField
	ClassField
	CabField
	// Fields is how many there are, to range over.
	Fields
)

// fields has each field's name and values. Of two values in one text the earlier
// wins: "Petrol plug-in" is a plug-in, and "Automatic with manual mode" an automatic.
var fields = [Fields]struct {
	name   string
	values []string
}{
	{"fuel", []string{"PLUG_IN_HYBRID", "HYBRID", "METHANE", "LPG", "HYDROGEN", "ELECTRIC", "DIESEL", "PETROL"}},
	{"gearbox", []string{"AUTOMATIC", "MANUAL"}},
	{"body", []string{"CHASSIS_CAB", "PICKUP", "CONVERTIBLE", "SUV", "MINIVAN", "ESTATE", "VAN", "COUPE", "HATCHBACK", "SEDAN"}},
	{"drive", []string{"AWD", "FWD", "RWD"}},
	{"color", []string{"SILVER", "BLACK", "WHITE", "GREY", "BLUE", "RED", "GREEN", "YELLOW", "ORANGE", "BROWN", "BEIGE", "GOLD", "PURPLE", "PINK"}},
	{"condition", []string{"KM0", "USED", "NEW"}},
	{"class", []string{"lcv", "car"}},
	{"cab", []string{"CREW_CAB", "EXTENDED_CAB", "DOUBLE_CAB", "REGULAR_CAB"}},
}

// String returns the field's name.
func (f Field) String() string { return fields[f].name }

// Value is what a text that is known to be about one field says: a cell, a
// search's condition or a tool's argument.
type Value struct {
	// Name is the value of the vehicle package's enum, or "".
	Name string
	// Known tells a text that has no value to give, such as "2WD" or "n/a", from one that is not understood.
	Known bool
	// Guess marks a likely value, as SEDAN is for "Berlina". It is good enough to
	// list a car under, and not to choose a trim by.
	Guess bool
	// Partial marks a text that says more than Name does, as "petrol or diesel" and "certified" do.
	Partial bool
}

// Exact returns the name unless it is partial. A cell is read for what it can
// give, but a filter must not drop a part of what it was asked.
func (v Value) Exact() string {
	if v.Partial {
		return ""
	}
	return v.Name
}

// standing orders the ways in which a phrase gives a value, the surest first.
type standing uint8

const (
	stated standing = iota
	inCompound
	guessed
	valueless
)

// valuePhrase is what one spelling says about one field.
type valuePhrase struct {
	name     string
	standing standing
	rank     int
	// whole limits the phrase to a text that has nothing else but numbers.
	whole   bool
	partial bool
}

// vocabulary is one field's phrases.
type vocabulary struct {
	phrases map[token.Key]valuePhrase
	// stems also count inside a longer word.
	stems []Name
	// spellings has the phrases of one word, for an abbreviation.
	spellings []Name
}

// Value reads a text about one field, such as "Benzina/GPL", "8-Speed A/T" or "Tiefschwarz Perleffekt".
func (l *Lexicon) Value(f Field, text string) Value {
	switch {
	case slices.Contains(fields[f].values, text):
		return Value{Name: text, Known: true}
	case Blank(text):
		return Value{Known: true}
	}
	list := token.Of(text)
	found := l.valuesIn(&l.vocabularies[f], list)
	if len(found) == 0 {
		return Value{}
	}
	best := slices.MinFunc(found, func(a, b valuePhrase) int {
		if a.standing != b.standing {
			return int(a.standing) - int(b.standing)
		}
		return a.rank - b.rank
	})
	v := Value{Name: best.name, Known: true, Guess: best.standing == guessed, Partial: best.partial}
	for _, other := range found {
		burns := other.name == "PETROL" || other.name == "DIESEL"
		switch {
		case other.standing != best.standing || other.name == best.name:
		case best.name == "ELECTRIC" && burns:
			v.Name = "HYBRID"
		case slices.Contains(assistNames, best.name) && (burns || other.name == "ELECTRIC" || other.name == "HYBRID"):
		default:
			v.Partial = true
		}
	}
	return v
}

// valuesIn returns the phrases of a text, the longest at each place, leaving out those that it denies.
func (l *Lexicon) valuesIn(v *vocabulary, list *token.List) (found []valuePhrase) {
	first, last := 0, len(list.Tokens)
	for first < last && list.Tokens[first].Kind != token.Word {
		first++
	}
	for first < last && list.Tokens[last-1].Kind != token.Word {
		last--
	}
	for i := 0; i < len(list.Tokens); {
		longest, end := valuePhrase{}, i
		for to, key := i+1, token.Seed; to <= min(i+MaxPhrase, len(list.Tokens)); to++ {
			key = key.Add(list.Folded(to-1, to))
			if p, ok := v.phrases[key]; ok && (!p.whole || i <= first && to >= last) {
				longest, end = p, to
			}
		}
		switch t := &list.Tokens[i]; {
		case end == i && t.Kind == token.Word && strings.HasPrefix(list.Source[t.End:], "."):
			found = v.appendStems(v.appendCompleted(found, list.Folded(i, i+1)), list.Folded(i, i+1))
		case end == i:
			found = v.appendStems(found, list.Folded(i, i+1))
		case i == 0 || !l.denies(list.Tokens[i-1].Key):
			found = append(found, longest)
		}
		i = max(end, i+1)
	}
	return found
}

// appendCompleted adds the value of an abbreviation such as "BENZ.", if all the phrases that start so agree on it.
func (v *vocabulary) appendCompleted(found []valuePhrase, start []byte) []valuePhrase {
	const shortest = 3
	var first *valuePhrase
	for _, s := range v.spellings {
		switch p := v.phrases[s.Key]; {
		case len(start) < shortest || !strings.HasPrefix(s.Folded, string(start)) || p.standing != stated:
		case first == nil:
			first = &p
		case first.name != p.name:
			return found
		}
	}
	if first == nil {
		return found
	}
	return append(found, *first)
}

// appendStems adds the values that are part of a word. A short stem must end it,
// as in "Tornadorot", or "Prototype" would be red.
func (v *vocabulary) appendStems(found []valuePhrase, word []byte) []valuePhrase {
	const short = 3
	for _, stem := range v.stems {
		if part := []byte(stem.Folded); bytes.HasSuffix(word, part) || len(part) > short && bytes.Contains(word, part) {
			p := v.phrases[stem.Key]
			p.standing = max(p.standing, inCompound)
			found = append(found, p)
		}
	}
	return found
}

func (l *Lexicon) denies(word token.Key) bool {
	p, _ := l.Find(word)
	return p != nil && p.General != nil && p.General.Lead == Not
}

// Blank reports whether a value is empty, or one of the usual ways to say so.
func Blank(text string) bool {
	switch text {
	case "", "-", "--", "–", "—", "?", ".", `\N`, "#N/A", "k.A.", "k. A.",
		"n/a", "N/A", "na", "NA", "n.a.", "N.A.", "n/d", "N/D", "nd", "ND", "n.d.", "N.D.", "nc", "NC", "n.c.", "N.C.",
		"n.v.t.", "N.v.t.", "N.V.T.", "Niet geregistreerd", "NIET GEREGISTREERD", "niet geregistreerd",
		"null", "Null", "NULL", "nan", "NaN", "none", "None", "NONE", "unknown", "Unknown", "UNKNOWN", "Unspecified":
		return true
	}
	return false
}

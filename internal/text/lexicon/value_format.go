package lexicon

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
)

// valueTags is what the tags of one line say about reading a [Value].
type valueTags struct {
	// cell and whole keep the line's words out of descriptions.
	cell, whole              bool
	guess, partial, compound bool
	// gives has the line's value for each field that it speaks of.
	gives map[Field]string
	// others are the tags that a description's reader knows.
	others []string
}

func newValueTags(tags []string) (valueTags, error) {
	t := valueTags{gives: map[Field]string{}}
	for _, tag := range tags {
		switch tag {
		case "cell":
			t.cell = true
		case "whole":
			t.whole = true
		case "guess":
			t.guess = true
		case "partial":
			t.partial = true
		case "compound":
			t.compound = true
		case "chassis-cab":
			t.gives[BodyField] = "CHASSIS_CAB"
		case "any-body":
			t.gives[BodyField] = ""
		case "class=car", "class=lcv":
			t.gives[ClassField] = strings.TrimPrefix(tag, "class=")
		case "cab=regular", "cab=extended", "cab=double", "cab=crew":
			t.gives[CabField] = strings.ToUpper(strings.TrimPrefix(tag, "cab=")) + "_CAB"
		default:
			t.others = append(t.others, tag)
		}
	}
	if len(t.gives) > 0 && !t.valuesOnly() {
		return t, errors.New(`descriptions state no class, cab or such a body; add the tag "cell" or "whole"`)
	}
	var m Meaning
	if err := m.tag(t.others); err != nil {
		return t, err
	}
	t.take(&m)
	if len(t.gives) == 0 && len(t.others) < len(tags) {
		return t, fmt.Errorf("%q needs a tag for a value, such as diesel or color=red", strings.Join(tags, " "))
	}
	return t, nil
}

func (t *valueTags) valuesOnly() bool { return t.cell || t.whole }

// take adds the values that the words have in a description.
func (t *valueTags) take(m *Meaning) {
	if m.Suffix { // the e of "530e" is nothing without its number
		return
	}
	names := m.Stated()
	for f, name := range [...]string{
		FuelField: names.Fuel, GearboxField: names.Gearbox, BodyField: names.Body, DriveField: names.Drive,
		ColorField: m.Color, ConditionField: m.Condition,
	} {
		if name != "" || Field(f) == DriveField && m.Drive == TwoWheel {
			t.gives[Field(f)] = name
		}
	}
}

// addTo gives the spellings the line's values, in place of any that they had.
func (t *valueTags) addTo(all *[Fields]vocabulary, spellings []spelling) {
	for f, name := range t.gives {
		v := &all[f]
		if v.phrases == nil {
			v.phrases = map[token.Key]valuePhrase{}
		}
		// A user's own colour or condition is not among the field's values, and ranks first.
		p := valuePhrase{name: name, rank: slices.Index(fields[f].values, name), whole: t.whole, partial: t.partial}
		if t.guess {
			p.standing, p.rank = guessed, len(v.phrases) // Of two guesses, the earlier line's wins.
		} else if name == "" {
			p.standing = valueless
		}
		for _, s := range spellings {
			if !s.misspelt && !strings.ContainsAny(s.Text, " -/") {
				v.spellings = append(v.spellings, s.Name)
			}
			if v.phrases[s.Key] = p; t.compound {
				v.stems = append(v.stems, s.Name)
			}
		}
	}
}

package market

import (
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// misread is the chance that one unknown word is a mention of some value, in a language or a spelling that we lack.
const misread = 0.03

// Choice is a value and its probability.
type Choice struct {
	Value       Value
	Probability float64
}

// Expectation is what the market makes of one car. It can be reused, and then allocates nothing.
type Expectation struct {
	subject *Subject
	// odds has the sums for the slots and their mentions, and lists the weights for the other facts.
	odds    [2 * slotCount]float32
	lists   [][]weight
	choices [Facts][]Choice
	// known has the facts whose choices are worked out.
	known facts
	// knowsDrive says that the country has figures for it. Few sites state the drive, and America's shares are not Europe's.
	knowsDrive bool
	knowsModel bool
}

// Expect works out what the market makes of a subject of some make and model. Either may be nil.
func (m *Market) Expect(e *Expectation, s *Subject, mk *lexicon.Make, model *lexicon.Model) {
	e.subject, e.odds, e.known, e.knowsDrive, e.lists = s, [2 * slotCount]float32{}, 0, false, e.lists[:0]
	e.knowsModel = false
	keys := sectionKeys(mk, model)
	for i, l := range m.layers {
		var sections [len(keys)]*section
		for i, key := range keys {
			if load := l[key]; load != nil && (i == ofAny || key != 0) {
				sections[i] = load()
			}
		}
		hasCountry := sections[ofAny].find(s.parts[country].key) != nil
		e.knowsModel = e.knowsModel || sections[ofModel] != nil
		for j := range s.groups {
			g, key := &s.groups[j], s.groups[j].keyAnywhere
			if hasCountry {
				key = g.key
			}
			e.add(sections[g.section].find(key), g.section == ofAny && (i > 0 || g.of == [3]circumstance{country}))
		}
	}
}

// OfAnyCar returns what the market makes of a car in a country, of which no more is known than its make, if that.
func (m *Market) OfAnyCar(country string, mk *lexicon.Make) *Expectation {
	var e Expectation
	var s Subject
	s.Describe(country, 0, &read.Facts{}, &read.Reader{})
	m.Expect(&e, &s, mk, nil)
	return &e
}

// KnowsModel reports whether the market has figures for the car's own model.
func (e *Expectation) KnowsModel() bool { return e.knowsModel }

func sectionKeys(mk *lexicon.Make, model *lexicon.Model) (keys [ofModel + 1]token.Key) {
	if mk != nil {
		keys[ofMake] = sectionKey(mk.Key, 0)
	}
	if mk != nil && model != nil {
		keys[ofModel] = sectionKey(mk.Key, model.Family.Key)
	}
	return keys
}

// add sums a group's weights for the slots, which come first, and keeps the rest for when they are asked for.
func (e *Expectation) add(weights []weight, isLocal bool) {
	for i, w := range weights {
		if w.outcome >= 2*slotCount {
			e.lists = append(e.lists, weights[i:])
			return
		}
		e.odds[w.outcome] += w.odds
		e.knowsDrive = e.knowsDrive || isLocal && w.outcome < slotCount && slots[w.outcome].fact == Drive
	}
}

// Of returns the probabilities of a fact's values, given that the text does not
// state it. They are none if the market cannot tell, and are valid until the next car.
func (e *Expectation) Of(f Fact) []Choice {
	if e.known&(1<<f) != 0 {
		return e.choices[f]
	}
	e.known |= 1 << f
	choices := e.logOdds(e.choices[f][:0], f)
	if f == Drive && !e.knowsDrive {
		choices = choices[:0]
	}
	softmax(choices)
	if f < Power && len(choices) > 0 {
		e.discountSilence(f, choices)
	}
	e.choices[f] = choices
	return choices
}

// logOdds appends each of a fact's values with the sum of its weights.
func (e *Expectation) logOdds(choices []Choice, f Fact) []Choice {
	if f < Power {
		for i := range slots {
			if slots[i].fact == f {
				choices = append(choices, Choice{slots[i].value, float64(e.odds[i])})
			}
		}
		return choices
	}
	choices = append(choices, Choice{})
	for _, weights := range e.lists {
		for _, w := range weights {
			if w.outcome > outcomeOf(f) {
				break
			}
			if w.outcome < outcomeOf(f) {
				continue
			}
			i := indexOf(choices, w.value)
			if i < 0 {
				i, choices = len(choices), append(choices, Choice{Value: w.value})
			}
			choices[i].Probability += float64(w.odds)
		}
	}
	return choices
}

func indexOf(choices []Choice, v Value) int {
	return slices.IndexFunc(choices, func(c Choice) bool { return c.Value == v })
}

// discountSilence weighs each value by the chance that a seller whose car has it says nothing.
func (e *Expectation) discountSilence(f Fact, choices []Choice) {
	first := slices.IndexFunc(slots, func(s slot) bool { return s.fact == f })
	understood := 1 - min(misread*float64(e.subject.unread), 0.5)
	for i := range choices {
		if f != Assist || i > 0 { // nobody mentions the lack of a second fuel
			says := 1 / (1 + math.Exp(-float64(e.odds[mentionOf(first+i)])))
			choices[i].Probability *= 1 - says*understood
		}
	}
	normalize(choices)
}

// softmax turns log odds into probabilities.
func softmax(choices []Choice) {
	top := math.Inf(-1)
	for _, c := range choices {
		top = max(top, c.Probability)
	}
	for i := range choices {
		choices[i].Probability = math.Exp(choices[i].Probability - top)
	}
	normalize(choices)
}

func normalize(choices []Choice) {
	total := 0.0
	for _, c := range choices {
		total += c.Probability
	}
	for i := range choices {
		choices[i].Probability /= total
	}
}

// SamePower reports whether two powers in kW are one engine's, as makers and sellers round them.
func SamePower(a, b Value) bool {
	return a != 0 && b != 0 && 1000*(max(a, b)-min(a, b)) <= 36*max(a, b)
}

// Share returns the probability of one value. A value that is not listed gets a part of what the rare ones have.
func (e *Expectation) Share(f Fact, v Value) (p float64) {
	const rareValues = 8
	for _, c := range e.Of(f) {
		switch {
		case c.Value == v, f == Power && SamePower(c.Value, v):
			p += c.Probability
		case f >= Power && c.Value == 0:
			p += c.Probability / rareValues
		}
	}
	return p
}

package read

import (
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Naming says how a make or a model was found.
type Naming uint8

// The ways to find a name.
const (
	Stated Naming = iota
	Misspelt
	Implied
	// Given is a make that comes from the caller and not from the text.
	Given
)

// NameReading is one reading of which car a text is about. "Leon" has two, a
// SEAT and a Cupra, and "Ranger Rover" a Ford, a Rover and a Land Rover.
type NameReading struct {
	Make                    *lexicon.Make
	Model                   *lexicon.Model
	MakeNaming, ModelNaming Naming
	// Strength is about how many words the reading explains, less the cost of its slips.
	Strength float64
	// makeAt and modelAt are where those were named, if they were, and parentAt
	// where a make was that yields to this one: the BMW of "BMW Mini".
	makeAt, modelAt, parentAt Mention
	// impliedBy is the badge or code that stands for the model.
	impliedBy Mention
}

// What counts for or against a reading, in words.
const (
	// slipCost lets a slip that explains two words beat an exact word, and no more.
	slipCost = 0.6
	// givenCost puts the text's own make before the caller's.
	givenCost = 0.2
	// apart is what a model's words count for when others lie between it and its make.
	apart = 0.5
	// lateCost, for each token before the name, settles a tie for the first.
	lateCost = 0.001
)

// NameReadings lists the makes that the text may be about: one that it names,
// perhaps with a slip, the given one, if any, and those of a model that stands
// alone. The list is valid until the next text, and [Reader.FindModel] completes each.
func (r *Reader) NameReadings(extra ExtraMakes, given *lexicon.Make) []NameReading {
	r.readings = r.readings[:0]
	r.findLongSlips()
	named := r.namedMake(extra)
	before := len(r.Tokens)
	if named.Make != nil {
		r.readings, before = append(r.readings, named), named.makeAt.From
	}
	if given != nil && given != named.Make {
		r.readings = append(r.readings, NameReading{Make: given, MakeNaming: Given, Strength: 1 - givenCost})
	}
	stated := len(r.readings)
	r.addImpliedMakes(before, named.Make)
	if implied := r.readings[stated:]; named.Make == nil || len(implied) > 0 {
		if slip := r.misspeltMake(implied, extra); slip.Make != nil && r.NoTypos {
			return nil
		} else if slip.Make != nil {
			r.readings = append(r.readings, slip)
		}
	}
	return r.readings
}

// addImpliedMakes adds each make of the first model that stands alone before a token.
// A later model does not count, or "Ford Focus, no Golf" could be a Volkswagen. Nor does
// one of the make that is named after it: "Corsa Vauxhall" is no Opel.
func (r *Reader) addImpliedMakes(before int, named *lexicon.Make) {
	add := func(mk *lexicon.Make, at int) {
		if !slices.ContainsFunc(r.readings, func(n NameReading) bool { return n.Make == mk }) {
			r.readings = append(r.readings, NameReading{Make: mk, MakeNaming: Implied, makeAt: Mention{From: at, To: at}})
		}
	}
	for i := range before {
		if named != nil && r.namesModel(i, named) {
			return
		}
		found := false
		for model := range r.modelsOnTheirOwn(i) {
			add(model.Make, i)
			found = true
		}
		for _, slip := range r.longSlips {
			if slip.at.From == i && r.is(i, token.Word) {
				add(slip.model.Make, i)
				found = true
			}
		}
		if found {
			return
		}
	}
}

// weigh adds the words of a reading's model to its strength.
func (r *Reader) weigh(n *NameReading) {
	words := 0.0
	switch {
	case n.ModelNaming == Misspelt:
		words = r.words(n.modelAt) - slipCost
	case n.ModelNaming == Stated:
		words = r.words(n.modelAt)
	case n.impliedBy.To > 0:
		words = 1
	}
	if n.makeAt.To > n.makeAt.From && n.modelAt.From != n.makeAt.To && n.modelAt.From != n.makeAt.From {
		words *= apart
	}
	n.Strength += words - lateCost*float64(n.makeAt.From)
}

// words counts tokens as a person would: "C4 Picasso" is two.
func (r *Reader) words(at Mention) (n float64) {
	for i := at.From; i < at.To; i++ {
		if i == at.From || r.gap(i) > token.Joined {
			n++
		}
	}
	return n
}

// Strongest returns the place of the strongest of the readings, the first among
// equals, or -1. A make that is only guessed from a model never beats a given one.
func Strongest(readings []NameReading) int {
	isGiven := slices.ContainsFunc(readings, func(n NameReading) bool { return n.MakeNaming == Given })
	best := -1
	for i := range readings {
		if n := &readings[i]; (!isGiven || n.MakeNaming != Implied) && (best < 0 || n.Strength > readings[best].Strength) {
			best = i
		}
	}
	return best
}

// IsNamesakeOf reports whether two readings take the same words for their models.
func (n NameReading) IsNamesakeOf(other NameReading) bool {
	return n.Model != nil && n.modelAt == other.modelAt && n.impliedBy == other.impliedBy
}

// Contests reports whether a reading names another car than the chosen one, in
// words that mean nothing for the chosen make. A Skoda's Monte Carlo is no Chevrolet.
func (r *Reader) Contests(n, chosen NameReading) bool {
	at := n.modelAt
	if n.ModelNaming != Stated || !r.is(at.From, token.Word) || at.To == at.From || chosen.Model != nil {
		return false
	}
	p := r.phrase(at.From, at.To-at.From)
	return p != nil && p.For(chosen.Make) == nil
}

// Choose settles the make and the model, and takes their words.
func (r *Reader) Choose(n NameReading) {
	r.NameReading = n
	r.take(n.parentAt.From, n.parentAt.To)
	if n.makeAt.To > n.makeAt.From {
		r.mention(Make, n.makeAt.From, n.makeAt.To)
	}
	r.takeModel()
}

// FindName settles the make and the model with the lexicon alone.
func (r *Reader) FindName() {
	readings := r.NameReadings(nil, nil)
	for i := range readings {
		r.FindModel(&readings[i], nil)
	}
	if best := Strongest(readings); best >= 0 {
		r.Choose(readings[best])
	}
}

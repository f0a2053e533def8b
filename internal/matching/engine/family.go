package engine

import (
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// Family is the trims of one model and its close relatives, read once and laid
// out for scoring. It never changes once built.
//
// Hundreds of rows share a few dozen specifications and wordings, so each
// distinct one is kept, and scored, once.
type Family struct {
	Model *lexicon.Model
	Rows  []Row
	// Cars is how many different cars the rows are.
	Cars int
	// Mixed says that the rows come from several providers, whose ids may clash.
	Mixed bool

	// carKeys has a hash of each car's first trim id.
	carKeys []token.Key
	periods []period
	specs   []spec
	// rowsOf lists each spec's rows, so that a spec that is far behind costs nothing for each of them.
	rowsOf     [][]int32
	wordings   []wording
	vocabulary []word
	// powers are the rows' different powers, and powerCrowds the log of how many cars have each.
	powers      []market.Value
	powerCrowds []float64
	wordIndex   map[token.Key]int32

	// The shares of the rows that have each thing. What most rows have goes without saying.
	bodyShare                                                                                 [lexicon.Pickup + 1]float32
	assistShare                                                                               [lexicon.Methane + 1]float32
	allWheelShare, automaticShare, electricShare, finishShare, namedSedanShare, fourDoorShare float32
	// sparseness is the share of the rows that are their car's only one, for a year or two. It
	// is high in a catalogue drawn from adverts, which has gaps in its years and finishes.
	sparseness float64
}

// Row is one trim of a family.
type Row struct {
	Trim *vehicle.Trim
	// Car numbers the car that the row is. Rows that differ only in wheels, years or spelling share it.
	Car                   int32
	period, spec, wording int32
}

// period is the first and last year on sale. Zero leaves an end open.
type period struct{ from, to int }

// wording is a row's words, as indexes into the vocabulary.
type wording struct {
	words []int32
	// list says that the name lists several finishes, any of which will do.
	list bool
	// engineLevel says that the row stands for every finish.
	engineLevel bool
	// submodel is a finish that the catalogue lists as a model of its own, such as the FR of "Leon FR".
	submodel token.Key
}

type word struct {
	lexicon.Term
	folded string
	// rarity is the share of the rows that lack the word.
	rarity float32
	// boosts marks the words that make an engine a stronger one of the same size.
	boosts bool
	// namesModel marks the words that set a model apart within its family, as Aircross does.
	namesModel bool
}

// Find returns the row of a trim, or nil.
func (f *Family) Find(ref vehicle.TrimRef) *Row {
	for i := range f.Rows {
		if t := f.Rows[i].Trim; t.ID == ref.ID && (ref.Provider == "" || t.Provider == ref.Provider) {
			return &f.Rows[i]
		}
	}
	return nil
}

// Knows reports whether any of the family's trims has a word.
func (f *Family) Knows(word token.Key) bool {
	_, ok := f.wordIndex[word]
	return ok
}

func (f *Family) isFinish(word int32) bool { return f.vocabulary[word].Class == lexicon.Finish }

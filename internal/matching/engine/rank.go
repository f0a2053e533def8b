// Package engine scores a text against a catalogue's trims and turns the scores
// into probabilities.
//
// A comparison of the text with one trim yields features: the power agrees, the
// year is one late, the text is silent on a gearbox that few such cars have. Fitted
// weights turn them into log odds, and a softmax gives each car its share. Presence
// is the chance that the catalogue has the text's car at all. The belief joins
// those with the market: a probability for each fact, and a confidence for each car.
package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// How far behind the best a car is dropped, in log odds. One in 3,000 is too remote to move
// a probability, but down to one in 160,000 a car may be shown as an alternative.
const remote, negligible = 8, 12

// equal is the difference below which two scores or shares are the same.
const equal = 1e-6

// Query is a text that has been read.
type Query struct {
	// Reader holds the text's words.
	Reader *read.Reader
	// Facts are the text's, with any from elsewhere filled in.
	read.Facts
	// FirstYear and LastYear are when the car may have been registered, or zero.
	FirstYear, LastYear int
	// Exact turns off the repair of misspelt words, and drops cars with a conflict.
	Exact bool
	// Stump is the folded start of a word that is still being typed.
	Stump  string
	Filter *Filter
	// Declined are the ids of the answers that a person turned down.
	Declined []string
	// Shown, if set, is how many cars are enough for remote ones not to be looked for.
	Shown int
	// Market is consulted for the Country, which may be empty.
	Market  *market.Market
	Country string
}

// NewQuery returns the query for the text that r has read.
func NewQuery(r *read.Reader, m *market.Market) Query {
	return Query{Reader: r, Market: m, Facts: r.Facts, FirstYear: r.Year, LastYear: r.LastYear()}
}

// Car is one candidate: the best row among those that are the same car.
type Car struct {
	Family *Family
	Row    *Row
	// Score is in log odds, and Share is the probability among the candidates.
	Score, Share float64
	// Conflicts says that something in the text does.
	Conflicts bool
	place     int
}

// Ranker ranks cars for one query at a time. It can be reused, and then allocates nothing.
type Ranker struct {
	// Cars are the candidates. Sort puts them in order.
	Cars []Car

	// Beliefs has the values of each fact. [Ranker.Believe] sets them.
	Beliefs [market.Power + 1][]Weighed

	comparison
	periodScores, specScores, wordingScores []score
	// places has each car of the family in hand among Cars, counting from 1.
	places []int32
	found  Vector
	// mayRepeat says that one trim could be among the cars twice.
	mayRepeat bool
}

// Rank scores every allowed row of the families, and leaves the cars that are not negligible in Cars.
func (k *Ranker) Rank(w *Vector, q *Query, families []*Family) {
	k.weights, k.Query, k.family = w, q, nil
	k.severalFamilies, k.outlook.model = len(families) > 1, nil
	k.subject.Describe(q.Country, q.FirstYear, &q.Facts, q.Reader)
	k.Cars, k.mayRepeat = k.Cars[:0], len(families) > 1 || q.Filter != nil && q.Filter.IDs != nil
	best, rows := math.Inf(-1), 0
	for _, f := range families {
		first := len(k.Cars)
		if k.scoreRows(f, rows); k.severalFamilies {
			spread(k.Cars[first:], k.modelShare())
			k.family = nil // the outlook is no longer its own
		}
		for i := first; i < len(k.Cars); i++ {
			best = max(best, k.Cars[i].Score)
		}
		rows += len(f.Rows)
	}
	k.Cars = slices.DeleteFunc(k.Cars, func(c Car) bool { return c.Score <= best-negligible })
	for i := range k.Cars {
		k.Cars[i].Share = math.Exp(k.Cars[i].Score - best)
	}
	k.rescale()
}

// rescale makes the shares add up to 1, and returns what they added up to.
func (k *Ranker) rescale() (total float64) {
	for i := range k.Cars {
		total += k.Cars[i].Share
	}
	for i := range k.Cars {
		k.Cars[i].Share /= total
	}
	return total
}

// use turns the comparison to a family.
func (k *Ranker) use(f *Family) {
	if k.family != f {
		k.family = f
		k.bind()
	}
}

// scoreRows adds a family's cars, each by its best row. So many rows of other families come before.
func (k *Ranker) scoreRows(f *Family, before int) {
	k.family = f
	k.bind()
	k.tally = tally{weights: k.weights}
	k.periodScores = zeroed(k.periodScores, len(f.periods))
	forYears := math.Inf(-1)
	for i, p := range f.periods {
		k.period(p)
		k.periodScores[i] = k.take()
		forYears = max(forYears, k.periodScores[i].odds)
	}
	k.specScores = zeroed(k.specScores, len(f.specs))
	for i := range f.specs {
		k.spec(&f.specs[i])
		k.specScores[i] = k.take()
	}
	k.wordingScores, k.places = zeroed(k.wordingScores, len(f.wordings)), zeroed(k.places, f.Cars)

	first, best := len(k.Cars), k.likelyBest(f, forYears)
	if k.Shown > 0 {
		best = k.collect(f, before, forYears, best, remote)
		near := 0
		for i := first; i < len(k.Cars); i++ {
			near += int(flag(k.Cars[i].Score >= best-remote))
		}
		if near >= k.Shown {
			return
		}
	}
	k.collect(f, before, forYears, best, negligible)
}

// collect adds the cars that are within a margin of the best score so far, and returns the new best.
// Most rows are too far behind by their years and facts for any words to save them, and words cost the most to compare.
func (k *Ranker) collect(f *Family, before int, forYears, best, margin float64) float64 {
	forWords := k.mostForWords()
	for spec, s := range k.specScores {
		if s.odds+forYears+forWords < best-margin {
			continue
		}
		for _, i := range f.rowsOf[spec] {
			row := &f.Rows[i]
			p := k.periodScores[row.period]
			if p.odds+s.odds+forWords < best-margin || !k.Filter.Allows(f, row) {
				continue
			}
			w := k.wordingScore(row)
			car := Car{Family: f, Row: row, Score: p.odds + s.odds + w.odds, Conflicts: p.conflict || s.conflict || w.conflict, place: before + int(i)}
			if car.Score >= best-margin && (!k.Exact || !car.Conflicts) {
				k.keep(car)
				best = max(best, car.Score)
			}
		}
	}
	return best
}

// keep adds a car, or puts it in place of a worse row of the same car. Of equal rows, the catalogue's first stays.
func (k *Ranker) keep(car Car) {
	place := &k.places[car.Row.Car]
	if *place == 0 {
		k.Cars = append(k.Cars, car)
		*place = int32(len(k.Cars))
	} else if rival := &k.Cars[*place-1]; car.Score > rival.Score || car.Score == rival.Score && car.place < rival.place {
		*rival = car
	}
}

// likelyBest is the score of the row whose years and facts fit best.
func (k *Ranker) likelyBest(f *Family, forYears float64) float64 {
	var best *Row
	top := math.Inf(-1)
	for spec, s := range k.specScores {
		if k.Exact || s.odds+forYears <= top {
			continue
		}
		for _, i := range f.rowsOf[spec] {
			if row := &f.Rows[i]; k.periodScores[row.period].odds+s.odds > top && k.Filter.Allows(f, row) {
				best, top = row, k.periodScores[row.period].odds+s.odds
			}
		}
	}
	if best == nil {
		return top
	}
	return top + k.wordingScore(best).odds
}

// wordingScore compares a row's words, unless that has been done.
func (k *Ranker) wordingScore(row *Row) score {
	known := &k.wordingScores[row.wording]
	if !known.taken {
		k.wording(&k.family.wordings[row.wording])
		*known = k.take()
	}
	return *known
}

// Sort orders the cars from the likeliest down. Equals go by tie, if set, then by their place in the catalogue.
func (k *Ranker) Sort(tie func(a, b Car) int) {
	slices.SortFunc(k.Cars, func(a, b Car) int {
		switch {
		case a.Score > b.Score+equal:
			return -1
		case b.Score > a.Score+equal:
			return 1
		case tie == nil:
			return a.place - b.place
		}
		return cmp.Or(tie(a, b), a.place-b.place)
	})
	if k.mayRepeat {
		k.joinRepeats()
	}
	k.absorb()
}

// joinRepeats makes one car of those with one provider and id. No answer could tell them apart.
func (k *Ranker) joinRepeats() {
	first, kept := make(map[vehicle.TrimRef]int, len(k.Cars)), k.Cars[:0]
	for _, c := range k.Cars {
		if i, seen := first[c.Row.Trim.Ref()]; seen {
			kept[i].Share += c.Share
		} else {
			first[c.Row.Trim.Ref()], kept = len(kept), append(kept, c)
		}
	}
	k.Cars = kept
	k.sortByShare()
}

// sortByShare keeps the order of equals.
func (k *Ranker) sortByShare() {
	slices.SortStableFunc(k.Cars, func(a, b Car) int {
		if math.Abs(a.Share-b.Share) <= equal*a.Share {
			return 0
		}
		return cmp.Compare(b.Share, a.Share)
	})
}

// absorb adds to the first car the close rivals that are only vaguer listings of
// it: given "Lounge", a row with no finish and the same engine is no rival to the Lounge.
func (k *Ranker) absorb() {
	const nearest = 8
	if len(k.Cars) < 2 {
		return
	}
	top := &k.Cars[0]
	f := top.Family
	k.use(f)
	joined := f.specs[top.Row.spec]
	for i := 1; i < min(len(k.Cars), nearest); i++ {
		c := k.Cars[i]
		if c.Family == f && sameCar(&joined, &f.specs[c.Row.spec]) && k.sameWords(&f.wordings[top.Row.wording], &f.wordings[c.Row.wording]) {
			Fill(&joined.Facts, c.Facts())
			top.Share += c.Share
			k.Cars = slices.Delete(k.Cars, i, i+1)
			i--
		}
	}
}

// Favour puts a row first with the given share. The other cars keep their order and divide the rest.
func (k *Ranker) Favour(f *Family, row *Row, share float64) {
	k.Cars = slices.DeleteFunc(k.Cars, func(c Car) bool { return c.Family == f && c.Row.Car == row.Car })
	for i := range k.Cars {
		k.Cars[i].Share *= 1 - share
	}
	k.Cars = slices.Insert(k.Cars, 0, Car{Family: f, Row: row, Share: share})
}

// Compare returns the features of one row for the query last ranked. They are
// valid until the next call. This is the plain path that Rank must agree with.
func (k *Ranker) Compare(f *Family, row *Row) *Vector {
	k.use(f)
	k.found = Vector{}
	k.tally.found = &k.found
	k.period(f.periods[row.period])
	k.spec(&f.specs[row.spec])
	k.wording(&f.wordings[row.wording])
	return &k.found
}

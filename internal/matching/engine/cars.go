package engine

import (
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Catalogues list one car many times: once per wheel size, model year or data
// provider. Were those rivals, no match could be confident, so rows are grouped
// into cars: those with the same telling words and no fact in conflict.

// edition is a word that one spelling of a finish has and the next leaves out.
var edition = token.KeyOf("edition")

// car is what the rows of one car say between them.
type car struct {
	spec
	period
	// previous is the last car with the same telling words, counting from 1.
	previous int32
	repeated bool
}

// findCars numbers the cars. Rows that say most go first, so that a row with no
// power joins one engine and does not bridge two.
func (f *Family) findCars() {
	order := make([]*Row, len(f.Rows))
	for i := range f.Rows {
		order[i] = &f.Rows[i]
	}
	slices.SortStableFunc(order, func(a, b *Row) int { return f.specs[b.spec].detail() - f.specs[a.spec].detail() })

	cars, latest := make([]car, 0, len(f.Rows)/2+1), map[token.Key]int32{}
	for _, row := range order {
		s, p, words := &f.specs[row.spec], f.periods[row.period], f.tellingWords(row)
		var best *car
		for n := latest[words]; n > 0; n = cars[n-1].previous {
			if c := &cars[n-1]; (best == nil || c.distance(p) <= best.distance(p)) && sameCar(&c.spec, s) {
				best, row.Car = c, n-1
			}
		}
		if best == nil {
			row.Car, cars = int32(len(cars)), append(cars, car{spec: *s, period: p, previous: latest[words]})
			latest[words] = row.Car + 1
			f.carKeys = append(f.carKeys, token.Seed.Add([]byte(row.Trim.Provider)).Add([]byte(row.Trim.ID)))
			continue
		}
		Fill(&best.Facts, &s.Facts)
		best.period, best.named, best.repeated = period{min(best.from, p.from), max(best.to, p.to)}, best.named|s.named, true
	}
	f.Cars = len(cars)
	for i := range cars {
		f.sparseness += one(!cars[i].repeated && cars[i].to != 0 && cars[i].to-cars[i].from <= 1) / float64(len(f.Rows))
	}
}

func (s *spec) detail() int {
	return int(4*flag(s.Power[0] != 0) + 2*flag(s.Gearbox != 0) + flag(s.Size[0] != 0) + flag(s.Badge != 0) + flag(s.Doors != 0))
}

func (p period) distance(q period) int { return max(p.from-q.to, q.from-p.to, 0) }

// tellingWords hashes the words that make a row a different car, in any order.
func (f *Family) tellingWords(row *Row) (sum token.Key) {
	for _, i := range f.wordings[row.wording].words {
		if w := &f.vocabulary[i]; w.tells() {
			sum += w.Key
		}
	}
	return sum
}

func (w *word) tells() bool {
	switch w.Class {
	case lexicon.Engine:
		return false
	case lexicon.Unknown:
		return len(w.folded) > 2
	case lexicon.Minor:
		return w.Key != edition
	}
	return true
}

func sameCar(a, b *spec) bool {
	return agree(a.Fuel, b.Fuel) && sameAssist(a, b) && sameGearbox(a, b) &&
		(a.Drive == lexicon.AllWheel) == (b.Drive == lexicon.AllWheel) && sameBody(a, b) &&
		agree(a.Generation, b.Generation) && agree(a.Seats, b.Seats) && agree(a.Battery, b.Battery) && agree(a.Badge, b.Badge) &&
		(a.Size[0] == 0 || b.Size[0] == 0 || sizeGap(&a.Facts, &b.Facts) <= sameSize && !renamed(a.Size[0], b)) &&
		sameOutput(a, b)
}

// sameOutput lets the columns of two hybrids differ, since one may count the motor and the other not.
func sameOutput(a, b *spec) bool {
	return a.Power[0] == 0 || b.Power[0] == 0 || powerGap(&a.Facts, &b.Facts) <= nearPower ||
		a.isHybrid() && b.isHybrid() && !a.named.has(read.Power) && !b.named.has(read.Power) && a.Size[0] != 0 && b.Size[0] != 0
}

// agree reports whether two values are equal or one is unknown.
func agree[T comparable](a, b T) bool {
	var unknown T
	return a == b || a == unknown || b == unknown
}

// sameGearbox takes a name's silence for a manual when the catalogue has no column to say so.
func sameGearbox(a, b *spec) bool {
	byNameAlone := func(s *spec) bool {
		return s.Gearbox == lexicon.Automatic && s.named.has(read.Gearbox) && !s.listed.has(read.Gearbox) && !s.isHybrid()
	}
	return a.Gearbox == b.Gearbox || agree(a.Gearbox, b.Gearbox) && !byNameAlone(a) && !byNameAlone(b)
}

func sameAssist(a, b *spec) bool {
	low, high := min(a.Assist, b.Assist), max(a.Assist, b.Assist)
	return low == high || low == lexicon.Hybrid && high <= lexicon.PlugIn || low == 0 && high == lexicon.Mild
}

func sameBody(a, b *spec) bool {
	if a.Doors != 0 && b.Doors != 0 && a.Doors != b.Doors && a.Doors+b.Doors != 5 {
		return false
	}
	x, y := a.markedBody(), b.markedBody()
	return x == y || a.Body == b.Body || !isMarked(x) && !isMarked(y) && (x == 0 || y == 0)
}

// markedBody is the body, unless a column alone gives it and the catalogue may have meant little by it.
func (s *spec) markedBody() lexicon.Body {
	if s.named.has(read.Body) || isMarked(s.Body) {
		return s.Body
	}
	return 0
}

// isMarked reports whether a body is one that sellers name when a car has it.
func isMarked(b lexicon.Body) bool { return b >= lexicon.Estate }

// Repeats reports whether a states all that b does, and perhaps more.
func Repeats(a, b *read.Facts) bool {
	x, y := spec{Facts: *a}, spec{Facts: *b}
	Fill(&x.Facts, b)
	Fill(&y.Facts, a)
	return x.Facts == *a && sameCar(&x, &y)
}

// sameWords reports whether two wordings tell of one car, as far as this text goes:
// they differ only by finish words that the text has, and only one of them has any.
func (c *comparison) sameWords(top, rival *wording) bool {
	topSaid, topOther := c.surplus(top, rival)
	rivalSaid, rivalOther := c.surplus(rival, top)
	return !topOther && !rivalOther && (!rivalSaid || !topSaid && !slices.ContainsFunc(top.words, c.family.isFinish))
}

// surplus sorts the telling words that a has and b lacks into finish words that the text has, and others.
func (c *comparison) surplus(a, b *wording) (said, other bool) {
	for _, i := range a.words {
		switch w := &c.family.vocabulary[i]; {
		case !w.tells() || slices.Contains(b.words, i):
		case c.words.sayings[i] != unsaid && fieldOf(w.Class) == read.Finish:
			said = true
		case !a.list:
			other = true
		}
	}
	return said, other
}

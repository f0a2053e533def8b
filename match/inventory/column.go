package inventory

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
)

const (
	// unstated is the code of a listing that does not state a column's value.
	unstated = 0
	// mixed is the code of a zone whose rows differ.
	mixed = math.MaxUint32
	// zoneRows is how many rows are filtered at a time.
	zoneRows = 256
)

// A coding gives each row a code.
type coding struct {
	codes []uint32 // by row
	zones []uint32 // by row/zoneRows: the code that all the zone's rows share, or mixed
	uses  []int32  // by code: how many cars on sale have it
}

// push adds a row.
func (c *coding) push(code uint32) {
	if len(c.codes)%zoneRows == 0 {
		c.zones = append(c.zones, code)
	} else if last := &c.zones[len(c.zones)-1]; *last != code {
		*last = mixed
	}
	c.codes = append(c.codes, code)
	c.uses[code]++
}

// release stops counting a row whose car has gone.
func (c *coding) release(row uint32) { c.uses[c.codes[row]]-- }

// erase makes a row unstated.
func (c *coding) erase(row uint32) { c.codes[row], c.zones[row/zoneRows] = unstated, mixed }

// usedCodes returns the codes of the values that some car on sale has.
func (c *coding) usedCodes() []uint32 {
	return slices.DeleteFunc(sequence(len(c.uses))[unstated+1:], func(code uint32) bool { return c.uses[code] == 0 })
}

// A column holds one value of every listing.
type column[T comparable] struct {
	coding
	values []T // by code
	lookup map[T]uint32
}

func newColumn[T comparable]() *column[T] {
	return &column[T]{coding: coding{uses: make([]int32, 1)}, values: make([]T, 1), lookup: map[T]uint32{}}
}

func (c *column[T]) add(value T, stated bool) {
	code := uint32(unstated)
	if stated {
		if code = c.lookup[value]; code == unstated {
			code = uint32(len(c.values))
			c.lookup[value], c.values, c.uses = code, append(c.values, value), append(c.uses, 0)
		}
	}
	c.push(code)
}

func (c *column[T]) at(row uint32) (value T, stated bool) {
	code := c.codes[row]
	return c.values[code], code != unstated
}

// used returns the values that some car on sale has.
func (c *column[T]) used() []T { return pick(c.values, c.usedCodes()) }

// judge scores a column's values. An unstated one misses.
func (c *column[T]) judge(scoreOf func(T) score) judge {
	return judge{&c.coding, func(code uint32) score {
		if code == unstated {
			return missed
		}
		return scoreOf(c.values[code])
	}}
}

// tidy keeps the given rows, in that order, and the values that they have.
func (c *column[T]) tidy(rows []uint32) {
	c.keep(rows, c.usedCodes())
	for code := unstated + 1; code < len(c.values); code++ {
		c.lookup[c.values[code]] = uint32(code)
	}
}

// keep numbers rows and codes afresh, in the order given, and empties the lookup.
func (c *column[T]) keep(rows, codes []uint32) {
	codes = slices.Insert(codes, 0, unstated)
	renamed := make([]uint32, len(c.values))
	for code, old := range codes {
		renamed[old] = uint32(code)
	}
	old := c.codes
	c.coding = coding{codes: make([]uint32, 0, withRoom(len(rows))), uses: make([]int32, len(codes))}
	c.values, c.lookup = pick(c.values, codes), map[T]uint32{}
	for _, row := range rows {
		c.push(renamed[old[row]])
	}
}

// A wordColumn keeps each value as the seller wrote it and as it is compared.
type wordColumn struct {
	*column[string]
	keys  map[string]string
	keyOf func(word string) string
}

func (c *wordColumn) add(word string) {
	if word != "" && c.lookup[word] == unstated {
		c.keys[word] = c.keyOf(word)
	}
	c.column.add(word, word != "")
}

func (c *wordColumn) tidy(rows []uint32) {
	c.column.tidy(rows)
	maps.DeleteFunc(c.keys, func(word, _ string) bool { return c.lookup[word] == unstated })
}

// A numberColumn has its first codes in the order of their values. Only values
// that have come since it was tidied follow in no order, and are in the lookup.
type numberColumn struct {
	*column[float64]
	sorted int // how many codes are in order, unstated included
}

func (c *numberColumn) add(n float64, stated bool) {
	if i, found := slices.BinarySearch(c.values[unstated+1:c.sorted], n); found && stated {
		c.push(uint32(unstated + 1 + i))
	} else {
		c.column.add(n, stated)
	}
}

func (c *numberColumn) tidy(rows []uint32) {
	codes := c.usedCodes()
	slices.SortFunc(codes, func(a, b uint32) int { return cmp.Compare(c.values[a], c.values[b]) })
	c.keep(rows, codes)
	c.sorted = len(c.values)
}

// filterAround is a filter by a scorer that only rises or only falls on each
// side of bound. Equal scores are then runs, found by bisection, so 200,000
// distinct mileages cost about a thousand calls.
func (c *numberColumn) filterAround(bound float64, scoreOf func(float64) score) *filter {
	f := c.judge(scoreOf).filterFrom(c.sorted)
	values, scores := c.values[unstated+1:c.sorted], f.scores[unstated+1:]
	middle, _ := slices.BinarySearch(values, bound)
	scoreRuns(values[:middle], scores[:middle], scoreOf)
	scoreRuns(values[middle:], scores[middle:], scoreOf)
	return f
}

// scoreRuns scores sorted values by a scorer that only rises or only falls.
func scoreRuns(values []float64, scores []score, scoreOf func(float64) score) {
	for len(values) > 0 {
		first := scoreOf(values[0])
		run := scores[:sort.Search(len(values), func(i int) bool { return scoreOf(values[i]) != first })]
		run[0] = first
		for done := 1; done < len(run); done *= 2 {
			copy(run[done:], run[:done])
		}
		values, scores = values[len(run):], scores[len(run):]
	}
}

// sequence returns the numbers from 0 up to n.
func sequence(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// pick returns the items at the given places.
func pick[T any](items []T, places []uint32) []T {
	picked := make([]T, len(places), withRoom(len(places)))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

// withRoom is a capacity that lasts until the next tidying, so that no single write copies every column.
func withRoom(size int) int { return size + size/tidyShare + 1 }

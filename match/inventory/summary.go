package inventory

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const topNames = 5

// A tally adds up the matches of a search.
type tally struct {
	ix                             *index
	total                          int
	price, miles, kilometers, year extent
	makes, cars                    []int // by code
}

func newTally(ix *index) *tally {
	of := func(name Field) extent { return extent{ix.numbers[name], Range{math.Inf(1), math.Inf(-1)}} }
	return &tally{
		ix: ix, price: of(Price), miles: of(Miles), kilometers: of(Kilometers), year: of(Year),
		makes: make([]int, len(ix.words[Make].values)), cars: make([]int, len(ix.cars.values)),
	}
}

func (t *tally) add(rows []uint32) {
	t.total += len(rows)
	for _, e := range []*extent{&t.price, &t.miles, &t.kilometers, &t.year} {
		e.add(rows)
	}
	makes, cars := t.ix.words[Make].codes, t.ix.cars.codes
	for _, row := range rows {
		t.makes[makes[row]]++
		t.cars[cars[row]]++
	}
}

func (t *tally) summary() Summary {
	makes, models := t.ix.words[Make], t.ix.words[Model]
	return Summary{
		Total: t.total, Currency: t.ix.currency(),
		Price: t.price.asRange(), Miles: t.miles.asRange(), Kilometers: t.kilometers.asRange(), Year: t.year.asRange(),
		Makes: top(t.makes, makes.values, func(name string) (string, string) { return name, makes.keys[name] }),
		Models: top(t.cars, t.ix.cars.values, func(c makeAndModel) (string, string) {
			return strings.TrimSpace(c.make + " " + c.model), makes.keys[c.make] + "/" + squeeze(models.keys[c.model])
		}),
	}
}

// An extent follows the lowest and highest values of a column.
type extent struct {
	numbers *numberColumn
	Range
}

// add compares codes, which is quicker than comparing values, unless some are out of order.
func (e *extent) add(rows []uint32) {
	codes := e.numbers.codes
	var belowLowest, highest uint32 = math.MaxUint32, unstated
	for _, row := range rows {
		// Taking one off wraps unstated round to the top, where min ignores it.
		belowLowest, highest = min(belowLowest, codes[row]-1), max(highest, codes[row])
	}
	if int(highest) < e.numbers.sorted {
		e.include(belowLowest + 1)
		e.include(highest)
		return
	}
	for _, row := range rows {
		e.include(codes[row])
	}
}

func (e *extent) include(code uint32) {
	if n := e.numbers.values[code]; code != unstated {
		e.Min, e.Max = min(e.Min, n), max(e.Max, n)
	}
}

func (e *extent) asRange() *Range {
	if e.Min > e.Max {
		return nil
	}
	return new(e.Range)
}

// top returns the most frequent values. Spellings with one key count together
// under the commonest or, in a tie, the last: "Ram" rather than "RAM".
func top[T any](counts []int, values []T, spell func(T) (name, key string)) []Count {
	totals, commonest := map[string]int{}, map[string]Count{}
	for code, n := range counts {
		if code == unstated || n == 0 {
			continue
		}
		name, key := spell(values[code])
		totals[key] += n
		if best := commonest[key]; n > best.Count || n == best.Count && name > best.Name {
			commonest[key] = Count{name, n}
		}
	}
	var merged []Count
	for key, total := range totals {
		merged = append(merged, Count{commonest[key].Name, total})
	}
	slices.SortFunc(merged, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return merged[:min(len(merged), topNames)]
}

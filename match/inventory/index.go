package inventory

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// An index is the cars on sale in one stock. Its rows are sorted by kind of car,
// so that most zones pass or fail as a whole. Those written since it was last
// tidied come at the end.
type index struct {
	mu  sync.RWMutex // searches share it, and a batch of changes has it alone
	lex *lexicon.Lexicon

	numbers    map[Field]*numberColumn
	words      map[Field]*wordColumn
	sets       map[Field]*column[flags]
	places     *column[vehicle.Place]
	cars       *column[makeAndModel]
	currencies *column[string]
	onSale     *column[bool] // unstated for a row whose car has gone or has a newer row
	columns    []anyColumn   // all of the above

	// By row:
	ids   []int64
	slots []uint32 // in the archive
	vins  []uint32 // checksums

	rows     map[int64]uint32 // of the cars on sale, by id
	vehicles archive
	tagRules []tagRule
	edits    int // since the last tidying
}

type anyColumn interface {
	release(row uint32)
	tidy(rows []uint32)
}

type makeAndModel struct{ make, model string }

func newIndex(lex *lexicon.Lexicon) (ix *index, err error) {
	ix = &index{
		lex: lex, numbers: map[Field]*numberColumn{}, words: map[Field]*wordColumn{}, sets: map[Field]*column[flags]{},
		places: newColumn[vehicle.Place](), cars: newColumn[makeAndModel](), currencies: newColumn[string](), onSale: newColumn[bool](),
		rows: map[int64]uint32{},
	}
	ix.columns = []anyColumn{ix.places, ix.cars, ix.currencies, ix.onSale}
	for _, f := range fields() {
		switch {
		case f.number != nil:
			ix.numbers[f.name] = &numberColumn{newColumn[float64](), unstated + 1}
			ix.columns = append(ix.columns, ix.numbers[f.name])
		case f.word != nil:
			ix.words[f.name] = &wordColumn{newColumn[string](), map[string]string{}, func(word string) string { return f.keyOf(lex, word) }}
			ix.columns = append(ix.columns, ix.words[f.name])
		default:
			ix.sets[f.name] = newColumn[flags]()
			ix.columns = append(ix.columns, ix.sets[f.name])
		}
	}
	ix.tagRules, err = ix.newTagRules()
	return ix, err
}

// size counts the rows, with those whose cars have gone.
func (ix *index) size() int { return len(ix.ids) }

// judge returns the scores that a criterion gives to its column.
func (ix *index) judge(c criterion) judge {
	switch words := ix.words[c.Field]; {
	case c.field.number != nil:
		return ix.numbers[c.Field].judge(c.numberScorer())
	case c.Field == Model:
		makes := ix.words[Make]
		return ix.cars.judge(func(car makeAndModel) score { return c.scoreModel(makes.keys[car.make], words.keys[car.model]) })
	case words != nil:
		return words.judge(func(word string) score { return c.scoreWord(words.keys[word]) })
	}
	// A listing that states no equipment is scored as having none, so that it passes not_in.
	sets, scoreOf := ix.sets[c.Field], c.flagScorer()
	return judge{&sets.coding, func(code uint32) score { return scoreOf(sets.values[code]) }}
}

// filters returns a filter for each criterion.
func (ix *index) filters(criteria []criterion) ([]*filter, error) {
	filters := make([]*filter, len(criteria))
	for i, c := range criteria {
		if err := ix.checkValues(c); err != nil {
			return nil, err
		}
		if c.field.number != nil {
			filters[i] = ix.numbers[c.Field].filterAround(c.Number, c.numberScorer())
		} else {
			filters[i] = ix.judge(c).filter()
		}
	}
	return filters, nil
}

// matches yields, zone by zone, the rows of the cars on sale that pass every filter.
func (ix *index) matches(filters []*filter) iter.Seq[[]uint32] {
	onSale := ix.onSale.judge(func(bool) score { return perfect }).filter()
	return scan(ix.size(), append(slices.Clip(filters), onSale))
}

// checkValues refuses a value of an enumerated field that is neither known nor
// in stock. Searching for it would relax the condition and hide the slip.
func (ix *index) checkValues(c criterion) error {
	if c.field.values == nil || c.unreadable {
		return nil
	}
	for i, value := range c.Values {
		if c.meanings[i] == "" && !ix.words[c.Field].has(c.keys[i]) {
			return invalid("unknown %s %.40q; use one of %s", c.Field, value, join(c.field.values))
		}
	}
	return nil
}

func (c *wordColumn) has(key string) bool {
	return c != nil && slices.ContainsFunc(c.used(), func(word string) bool { return sameName(c.keys[word], key) == perfect })
}

// actual returns in words what a row has for a criterion's field.
func (ix *index) actual(c criterion, row uint32) string {
	switch {
	case c.field.number != nil:
		if n, stated := ix.numbers[c.Field].at(row); stated {
			return formatNumber(n)
		}
		return ""
	case c.field.word != nil:
		word, _ := ix.words[c.Field].at(row)
		return word
	}
	set, _ := ix.sets[c.Field].at(row)
	return join(c.field.valuesIn(set & c.flags()))
}

// currency returns that of the stock's prices, or "" unless they name exactly one.
func (ix *index) currency() string {
	if used := ix.currencies.used(); len(used) == 1 {
		return used[0]
	}
	return ""
}

func (ix *index) byID(id int64) (vehicle.Vehicle, error) {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	row, found := ix.rows[id]
	if !found {
		return vehicle.Vehicle{}, fmt.Errorf("%w: no vehicle on sale has the id %d", vehicle.ErrNotFound, id)
	}
	return ix.vehicles.reader().read(ix.slots[row])
}

// byVIN returns, of several cars with one VIN, that with the lowest id.
func (ix *index) byVIN(vin string) (vehicle.Vehicle, error) {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	var rows []int
	want := checksum(vin)
	for row, sum := range ix.vins {
		if sum == want && ix.onSale.codes[row] != unstated {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(ix.ids[a], ix.ids[b]) })
	for _, row := range rows {
		if v, err := ix.vehicles.reader().read(ix.slots[row]); err != nil || plainVIN(v.VIN) == vin {
			return v, err
		}
	}
	return vehicle.Vehicle{}, fmt.Errorf("%w: no vehicle in stock has the VIN %.40q", vehicle.ErrNotFound, vin)
}

func plainVIN(vin string) string {
	return strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(vin, "-", "")), ""))
}

func checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

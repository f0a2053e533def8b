package inventory

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/equipment"
	"github.com/trimline-go/trimline/vehicle"
)

// An index is tidied once one row in tidyShare has been written. That bounds both
// the share of rows that slow a search down and the cost of tidying to each write.
const tidyShare = 8

// A writer loads an index, or applies one batch of changes to it.
type writer struct {
	*index
	placer placer
	// Sellers repeat the same few thousand features, paints and addresses.
	features  map[string]flags
	paints    map[string]string // each has its base colour
	addresses map[address]*vehicle.Place
}

func (ix *index) writer(p placer) *writer {
	return &writer{ix, p, map[string]flags{}, map[string]string{}, map[address]*vehicle.Place{}}
}

// An entry is a vehicle that is ready to be added. All that can fail or that
// calls the user's code is done in making it, before the index is touched.
type entry struct {
	*vehicle.Vehicle
	line  []byte // JSON
	place *vehicle.Place
}

func (w *writer) prepare(v *vehicle.Vehicle) (entry, error) {
	line, err := json.Marshal(v)
	if err != nil {
		return entry{}, fmt.Errorf("%w: vehicle %d of the stock has a number, date or extra field that is not valid", vehicle.ErrContract, v.ID)
	}
	return entry{v, line, w.placeOf(v)}, nil
}

// load fills an index that nobody searches yet.
func (w *writer) load(vehicles iter.Seq2[vehicle.Vehicle, error]) error {
	var v vehicle.Vehicle // declared once, because its address escapes
	var err error
	for v, err = range vehicles {
		if err != nil {
			return err
		}
		if v.Status == vehicle.Sold {
			continue
		}
		e, err := w.prepare(&v)
		if err != nil {
			return err
		}
		if err := w.add(e); err != nil {
			return err
		}
	}
	w.tidy()
	return nil
}

// apply makes changes that a search sees either all or none of. Applying them twice does no harm.
func (w *writer) apply(ctx context.Context, changed []vehicle.Vehicle, removed []int64) (err error) {
	entries := make([]entry, len(changed))
	for i := range changed {
		if changed[i].ID == 0 {
			return fmt.Errorf("%w: the stock reports a change to a vehicle that has no id", vehicle.ErrContract)
		}
		if entries[i], err = w.prepare(&changed[i]); err != nil {
			return err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return err // these came too late, and newer changes may be in already
	}
	for _, id := range removed {
		w.remove(id)
	}
	for _, e := range entries {
		if w.remove(e.ID); e.Status == vehicle.Sold {
			continue
		}
		if err := w.add(e); err != nil {
			return err
		}
	}
	if w.edits += len(removed) + len(entries); w.edits > len(w.rows)/tidyShare {
		w.tidy()
	}
	return nil
}

// remove takes a car off sale, if it is on. Its row stays until the next tidying.
func (ix *index) remove(id int64) {
	row, found := ix.rows[id]
	if !found {
		return
	}
	for _, c := range ix.columns {
		c.release(row)
	}
	ix.onSale.erase(row)
	ix.vehicles.release(ix.slots[row])
	delete(ix.rows, id)
}

func (w *writer) add(e entry) error {
	if len(w.rows) == MaxListings {
		return invalid("the stock has more than the %d vehicles that can be searched", MaxListings)
	}
	slot, err := w.vehicles.put(e.line)
	if err != nil {
		return err
	}
	// Vehicles without an id keep the source's order.
	row, id := uint32(w.size()), cmp.Or(e.ID, math.MinInt64+int64(slot))
	w.rows[id], w.ids, w.slots, w.vins = row, append(w.ids, id), append(w.slots, slot), append(w.vins, checksum(plainVIN(e.VIN)))

	for _, f := range fields() {
		switch {
		case f.number != nil:
			w.numbers[f.name].add(f.number(e.Vehicle))
		case f.word != nil:
			w.words[f.name].add(w.wordOf(f, e.Vehicle))
		}
	}
	features, options := e.Listing.Features, e.Listing.Options
	w.sets[Features].add(w.featuresOf(features)|w.featuresOf(options), len(features)+len(options) > 0)
	w.places.add(*cmp.Or(e.place, &vehicle.Place{}), e.place != nil)
	car, currency := makeAndModel{strings.TrimSpace(e.Make), strings.TrimSpace(e.Model)}, currencyOf(e.Vehicle)
	w.cars.add(car, car.model != "")
	w.currencies.add(currency, currency != "")
	w.onSale.add(true, true)
	w.sets[SemanticTags].add(w.tagsOf(row), true) // last, since tags follow from the other columns
	return nil
}

// wordOf returns a vehicle's word for a field. A paint's name that states a
// colour stands in for the base colour, and a cab counts only on a body that has one.
func (w *writer) wordOf(f *field, v *vehicle.Vehicle) string {
	word := strings.TrimSpace(f.word(v))
	switch {
	case f.name == Color && word == "":
		base, seen := w.paints[v.Color]
		if !seen {
			if value := w.lex.Value(f.reads, v.Color); !value.Guess {
				base = strings.ToLower(value.Exact())
			}
			w.paints[v.Color] = base
		}
		return base
	case f.name == BodySubtype && word != "" && v.Body != "" && !hasCab(fieldNamed(BodyType).keyOf(w.lex, string(v.Body))):
		return ""
	}
	return word
}

func (w *writer) featuresOf(items []string) (all flags) {
	for _, item := range items {
		set, seen := w.features[item]
		if !seen {
			set = flags(equipment.In(item))
			w.features[item] = set
		}
		all |= set
	}
	return all
}

// placeOf returns where a vehicle's dealer is, or nil.
func (w *writer) placeOf(v *vehicle.Vehicle) *vehicle.Place {
	dealer := &v.Listing.Dealer
	if dealer.Place != nil && onEarth(*dealer.Place) {
		return dealer.Place
	}
	at := address{dealer.PostalCode, dealer.City, currencyOf(v)}
	place, seen := w.addresses[at]
	if !seen {
		place = w.placer.place(at)
		w.addresses[at] = place
	}
	return place
}

// tidy drops the rows of cars that have gone and the values that only they had,
// and sorts the rest by what is asked for most.
func (ix *index) tidy() {
	rows := slices.DeleteFunc(sequence(ix.size()), func(row uint32) bool { return ix.onSale.codes[row] == unstated })
	keys := [][]uint32{ix.words[BodyType].codes, ix.words[Make].codes, ix.words[Model].codes, ix.numbers[Year].codes}
	slices.SortFunc(rows, func(a, b uint32) int {
		for _, codes := range keys {
			if codes[a] != codes[b] {
				return cmp.Compare(codes[a], codes[b])
			}
		}
		return 0
	})
	for _, c := range ix.columns {
		c.tidy(rows)
	}
	ix.ids, ix.slots, ix.vins, ix.edits = pick(ix.ids, rows), pick(ix.slots, rows), pick(ix.vins, rows), 0
	for row, id := range ix.ids {
		ix.rows[id] = uint32(row)
	}
}

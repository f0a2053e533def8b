package feed

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// layout says which columns hold what.
type layout struct {
	opts   Options
	header []string
	// words reads the cells that hold one value, and parser those that describe the car.
	words  column.Words
	parser *vehicle.Parser
	// car has the columns that any table about cars may have.
	car *column.Layout
	// listing has the columns of each header field in patterns.txt. Photos may fill dozens.
	listing map[string][]int
	// trimIDs has the columns that name a catalogue's trim, and so not one car.
	trimIDs []int
	// matched has the columns that matching added. In an export, ownTrim has the trim's id and provider.
	matched column.Matched
	ownTrim []int
	// sources has the columns that each part of a vehicle is read from.
	sources map[string][]int
	// dealerCenter marks an export of that American system, which states no units.
	dealerCenter bool
	// hasStates tells a column of states from one of Italy's provinces, where MI is Milan.
	hasStates bool
	// currency is the one that every price states which states any.
	currency string
}

func newLayout(header []string, opts Options) (*layout, error) {
	lex, err := lexicon.New(opts.Words)
	if err != nil {
		return nil, invalid("%w", err)
	}
	l := &layout{opts: opts, header: header, words: remembering(lex.Value), listing: map[string][]int{}, dealerCenter: column.Find(header, "DCID") >= 0}
	if l.parser, err = vehicle.NewParser(&vehicle.ParserOptions{Words: opts.Words}); err != nil {
		return nil, err
	}
	byHand := slices.Collect(maps.Values(opts.Columns))
	l.matched = column.FindMatched(header)
	if id, provider := slices.Index(header, column.MatchTrim), slices.Index(header, column.MatchProvider); l.matched == nil && id >= 0 && provider >= 0 {
		l.ownTrim = []int{id, provider}
	}
	for i, name := range l.matched.Hide(header) {
		switch field := listingField(name); {
		case column.Find(byHand, name) >= 0, slices.Contains(l.ownTrim, i):
		case field != "":
			l.listing[field] = append(l.listing[field], i)
		case lookUp("id", column.Key(name)) == "trim":
			l.trimIDs = append(l.trimIDs, i)
		}
	}
	l.hasStates = slices.ContainsFunc(l.listing["region"], func(i int) bool { return strings.HasSuffix(column.Key(header[i]), "state") })
	carColumns, err := l.mapListing()
	if err != nil {
		return nil, err
	}
	if l.car, err = column.Place(l.carHeader(), carColumns, l.words); err != nil {
		return nil, err
	}
	described := l.car.Has(column.Title) || l.car.Has(column.Description) || l.car.Has(column.VIN) && opts.DecodeVIN != nil
	if !described && !l.car.Has(column.Model) {
		return nil, invalid("no columns name the make and model; the columns are %s. Name them with the column option, as in --column make=Brand", column.List(header))
	}
	l.findSources()
	return l, nil
}

// remembering reads each short cell once, since a column of fuels or colours repeats a few.
func remembering(words column.Words) column.Words {
	type cell struct {
		field lexicon.Field
		text  string
	}
	known := map[cell]lexicon.Value{}
	return func(field lexicon.Field, text string) lexicon.Value {
		value, ok := known[cell{field, text}]
		if !ok {
			if value = words(field, text); len(known) < 10_000 && len(text) <= 64 {
				known[cell{field, strings.Clone(text)}] = value
			}
		}
		return value
	}
}

// mapListing applies the caller's mapping of listing fields, and returns the rest of it.
func (l *layout) mapListing() (map[string]string, error) {
	rest := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(l.opts.Columns)) {
		header := l.opts.Columns[name]
		switch field, i := listingField(name), column.Find(l.header, header); {
		case field == "":
			rest[name] = header
		case header == "":
			delete(l.listing, field)
		case i < 0:
			return nil, invalid("there is no column %.60q for %s; the columns are %s", header, field, column.List(l.header))
		default:
			l.listing[field] = []int{i}
		}
	}
	return rest, nil
}

// carHeader blanks the headers that package column would mistake for its own.
func (l *layout) carHeader() []string {
	header := l.matched.Hide(l.header)
	for _, columns := range l.listing {
		for _, i := range columns {
			header[i] = ""
		}
	}
	for _, i := range slices.Concat(l.trimIDs, l.ownTrim) {
		header[i] = ""
	}
	// Meta has new or used under state_of_vehicle, and wear under condition.
	if i := column.Find(header, "condition"); i >= 0 && column.Find(header, "state_of_vehicle") >= 0 {
		header[i] = ""
	}
	return header
}

func (l *layout) unused() []string {
	unused := l.car.Unused(
		column.ID, column.StockNumber, column.VIN, column.Plate, column.Class, column.Make, column.Model, column.Trim,
		column.Finish, column.Engine, column.Title, column.Description, column.Year, column.Registered, column.Fuel,
		column.Gearbox, column.Body, column.Drive, column.CC, column.Cylinders, column.Doors, column.Seats,
		column.KW, column.HP, column.Power, column.Price, column.Mileage, column.Color, column.Condition,
	)
	for _, i := range l.trimIDs {
		unused = append(unused, column.Tidy(l.header[i]))
	}
	return unused
}

// raw returns the filled cells as a JSON object, whose keys package json sorts.
func (l *layout) raw(cells []string) string {
	filled := map[string]string{}
	for i, cell := range cells {
		if strings.TrimSpace(cell) == "" {
			continue
		}
		name := ""
		if i < len(l.header) {
			name = l.header[i]
		}
		if earlier, repeated := filled[name]; repeated {
			cell = earlier + "\n" + cell
		}
		filled[name] = cell
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(filled) // strings into memory: cannot fail
	return strings.TrimSpace(text.String())
}

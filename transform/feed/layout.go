package feed

import (
	"encoding/json"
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
	// columns has the place of each field.
	columns *column.Layout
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

func newLayout(header []string, sample [][]string, opts Options) (*layout, error) {
	lex, err := lexicon.New(opts.Words)
	if err != nil {
		return nil, invalid("%w", err)
	}
	l := &layout{opts: opts, header: header, words: remembering(lex.Value), dealerCenter: column.Find(header, "DCID") >= 0}
	if l.parser, err = vehicle.NewParser(&vehicle.ParserOptions{Words: opts.Words}); err != nil {
		return nil, err
	}
	l.matched = column.FindMatched(header)
	visible := l.matched.Hide(header)
	if id, provider := slices.Index(header, column.MatchTrim), slices.Index(header, column.MatchProvider); l.matched == nil && id >= 0 && provider >= 0 {
		l.ownTrim, visible[id], visible[provider] = []int{id, provider}, "", ""
	}
	if l.columns, err = column.PlaceList(visible, sample, opts.Columns, l.words); err != nil {
		return nil, err
	}
	described := l.columns.Has(column.Title) || l.columns.Has(column.Description) || l.columns.Has(column.VIN) && opts.DecodeVIN != nil
	if !described && !l.columns.Has(column.Model) {
		return nil, invalid("no columns name the make and model; the columns are %s. Name them with the column option, as in --column make=Brand", column.List(header))
	}
	l.hasStates = slices.ContainsFunc(l.columns.Indexes("region"), func(i int) bool { return strings.HasSuffix(column.Key(header[i]), "state") })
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

func (l *layout) unused() []string {
	ofCatalogues := []column.Field{column.Provider, column.Generation, column.YearFrom, column.YearTo}
	return l.columns.Unused(func(field column.Field) bool { return !slices.Contains(ofCatalogues, field) })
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

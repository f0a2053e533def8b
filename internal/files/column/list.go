package column

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// ListOptions returns what package table needs to find the header and the rows of a list of cars.
func ListOptions(byHand map[string]string, encoding, sheet string) table.Options {
	w := lists()
	field := func(header string) Field { return cmp.Or(w.meanings(header)...).field }
	return table.Options{
		Encoding: encoding, Sheet: sheet,
		Known:     orByHand(byHand, func(header string) bool { return field(header) != "" }),
		Essential: func(header string) bool { return slices.Contains([]Field{Make, Model, VIN}, field(header)) },
		Under: func(group, name string) string {
			joined := group + " " + name
			switch alone, together := field(name), field(joined); {
			case w.isOther(group), together != "" && together != alone, alone == "" && field(group) != "":
				return joined
			}
			return name
		},
	}
}

// PlaceList is like [Place] for a list of cars, whose headers may also be qualified, cut
// short or nested. Where a header could be several fields, the sample of rows decides.
func PlaceList(header []string, sample [][]string, byHand map[string]string, words Words) (*Layout, error) {
	w := lists()
	var hidden []string
	for _, name := range header {
		hidden = append(hidden, w.keys["beside"+Key(name)]...)
	}
	choices := make([][]meaning, len(header))
	for i, name := range header {
		if !slices.Contains(hidden, Key(name)) {
			choices[i] = w.meanings(name)
		}
	}
	w.readBesideMake(header, choices)
	for i := range choices {
		cells := columnOf(sample, i)
		choices[i] = slices.DeleteFunc(slices.Clone(byCells(choices[i], cells, words)), func(m meaning) bool { return isNamesake(m.field, header, i, cells) })
	}
	mapped, err := mapByHand(header, byHand, listFields(), w.meanings)
	if err != nil {
		return nil, err
	}
	return newLayout(header, choices, mapped, true, words), nil
}

// readBesideMake takes the objects around the make to be the car, whatever they are called,
// so that beside "record.make" the price is "record.price".
func (w *listWords) readBesideMake(header []string, choices [][]meaning) {
	var path string
	for i, name := range header {
		if m := cmp.Or(choices[i]...); m.field == Make && m.distance != nested {
			return
		} else if m.field == Make {
			path = cmp.Or(path, name)
		}
	}
	for end := range len(path) {
		for i, name := range header {
			if rest, ok := strings.CutPrefix(name, path[:end+1]); ok && path[end] == '.' && len(choices[i]) == 0 {
				choices[i] = w.meanings(rest)
			}
		}
	}
}

// listFields returns the names of the fields that a list's columns may be mapped to.
func listFields() []string {
	return slices.Concat(fieldsOf(headersText), fieldsOf(listsText), []string{string(MileageUnit), string(PowerUnit)})
}

// CheckIsCar refuses a row whose class or body is that of another vehicle, such as a boat.
func (l *Layout) CheckIsCar(cells []string) error {
	for _, field := range []Field{Class, Body} {
		cell := l.Cell(cells, field)
		if cell == "" || field == Body && l.words(lexicon.BodyField, cell).Known { // Opel's estates are Caravans
			continue
		}
		if lists().is("nocar", cell) {
			return fmt.Errorf("%w: column %.40q: %.40q is not a car or a van", vehicle.ErrInvalid, l.Header(cells, field), cell)
		}
	}
	return nil
}

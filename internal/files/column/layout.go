package column

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// Layout says which column holds each field. It is safe for concurrent use.
type Layout struct {
	header []string
	// columns has the first column of each field, from left to right.
	columns []*placed
	byField map[Field][]*placed
	words   Words
}

// placed is a column and its field.
type placed struct {
	meaning
	index  int
	byHand bool
	// lower is the header in lower case, for the unit in it.
	header, lower string
}

// Place finds the fields among the headers of a catalogue. byHand maps a field's name to
// a header and comes first; an empty header leaves the field out. An unknown field
// or a header that the table lacks is a [vehicle.ErrInvalid].
func Place(header []string, byHand map[string]string, words Words) (*Layout, error) {
	meanings := func(name string) []meaning {
		if m, ok := recognize(name); ok {
			return []meaning{m}
		}
		return nil
	}
	mapped, err := mapByHand(header, byHand, fieldsOf(headersText), meanings)
	if err != nil {
		return nil, err
	}
	choices := make([][]meaning, len(header))
	for i, name := range header {
		choices[i] = meanings(name)
	}
	return newLayout(header, choices, mapped, false, words), nil
}

func fieldsOf(text string) (fields []string) {
	for field := range Entries(text) {
		fields = append(fields, field)
	}
	return fields
}

// mapByHand returns the position of each field's column, or -1 for a field that is
// left out. A field goes by its own name or by any header that stands for it.
func mapByHand(header []string, byHand map[string]string, fields []string, meanings func(string) []meaning) (map[Field]int, error) {
	mapped := map[Field]int{}
	for _, name := range slices.Sorted(maps.Keys(byHand)) {
		field := cmp.Or(meanings(name)...).field
		if i := Find(fields, name); i >= 0 {
			field = Field(fields[i])
		} else if field == "" {
			slices.Sort(fields)
			return nil, fmt.Errorf("%w: %.40q is not a field; use one of %s", vehicle.ErrInvalid, name, strings.Join(slices.Compact(fields), ", "))
		}
		if mapped[field] = -1; byHand[name] == "" {
			continue
		}
		if mapped[field] = Find(header, byHand[name]); mapped[field] < 0 {
			return nil, fmt.Errorf("%w: there is no column %.60q for %s; the columns are %s", vehicle.ErrInvalid, byHand[name], field, List(header))
		}
	}
	return mapped, nil
}

// newLayout gives each field to the column with the best claim. One that loses tries its
// next choice. With spares, it may in the end stand behind the winner.
func newLayout(header []string, choices [][]meaning, mapped map[Field]int, spares bool, words Words) *Layout {
	l := &Layout{header: header, words: words, byField: map[Field][]*placed{}}
	column := func(i int, m meaning) *placed {
		return &placed{meaning: m, index: i, header: header[i], lower: withUnitApart(strings.ToLower(header[i]))}
	}
	var losers []*placed
	var claim func(i int)
	claim = func(i int) {
		if len(choices[i]) == 0 {
			return
		}
		c := column(i, choices[i][0])
		if _, byHand := mapped[c.field]; !byHand {
			rivals := l.byField[c.field]
			if rivals == nil || c.compare(rivals[0]) < 0 {
				l.byField[c.field], c = []*placed{c}, cmp.Or(rivals...)
			}
		}
		if c != nil {
			losers, choices[c.index] = append(losers, c), choices[c.index][1:]
			claim(c.index)
		}
	}
	taken := slices.Collect(maps.Values(mapped))
	for i := range header {
		if !slices.Contains(taken, i) {
			claim(i)
		}
	}
	slices.SortFunc(losers, (*placed).compare)
	for _, c := range losers {
		if all := l.byField[c.field]; spares && len(choices[c.index]) == 0 && all != nil && c.standsBehind(all[0]) {
			l.byField[c.field] = append(all, c)
		}
	}
	for field, i := range mapped {
		if i >= 0 {
			l.byField[field] = []*placed{column(i, meaning{field: field})}
			l.byField[field][0].byHand = true
		}
	}
	for _, all := range l.byField {
		l.columns = append(l.columns, all[0])
	}
	slices.SortFunc(l.columns, func(a, b *placed) int { return cmp.Or(a.index-b.index, cmp.Compare(a.field, b.field)) })
	return l
}

// withUnitApart repeats as a word of its own a unit that ends a header, as in "amountGBP".
func withUnitApart(lower string) string {
	for _, unit := range []string{"miles", "eur", "gbp", "usd", "cad", "chf"} {
		if strings.HasSuffix(lower, unit) {
			return lower + " " + unit
		}
	}
	return lower
}

func (c *placed) compare(other *placed) int {
	if c.field == Photos { // the main picture may have the longer header
		return cmp.Or(cmp.Compare(strings.Count(c.lower, "additional"), strings.Count(other.lower, "additional")), c.index-other.index)
	}
	return cmp.Or(int(c.distance-other.distance), c.rank-other.rank, c.index-other.index)
}

// standsBehind reports whether a column adds to the first of its field, or stands in for it
// in a row that leaves that empty. Other names for a field often mean something a little different.
func (c *placed) standsBehind(first *placed) bool {
	switch c.field {
	case Photos, Features, Options, Comments, URL, Address, Status, SalePrice:
		return true
	case Price:
		return first.rank != taxedRank
	}
	// As "brand" and "brand.name" are in rows of two shapes, and "Price" is not twice in one sheet.
	return c.rank == first.rank && c.distance == qualified
}

// Find returns the position of a header, compared by [Key], or -1.
func Find(header []string, name string) int {
	if i := slices.Index(header, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(header, func(h string) bool { return Key(h) == Key(name) })
}

// List quotes the first headers for a message.
func List(header []string) string {
	const most = 20
	var quoted []string
	for _, name := range header[:min(len(header), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(header) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(header)-most))
	}
	return strings.Join(quoted, ", ")
}

// in returns the first of a field's columns that a row fills, or else the first, or nil.
func (l *Layout) in(cells []string, field Field) *placed {
	all := l.byField[field]
	if len(all) > 1 {
		for _, c := range all {
			cell := Tidy(cells[c.index])
			if isZero := (field == Price || field == SalePrice) && hasDigit(cell) && !HasAmount(cell); !Empty(cell) && !isZero {
				return c
			}
		}
	}
	return cmp.Or(all...)
}

// Has reports whether a column holds the field.
func (l *Layout) Has(field Field) bool { return l.byField[field] != nil }

// Indexes returns the positions of a field's columns, the best first.
func (l *Layout) Indexes(field Field) (indexes []int) {
	for _, c := range l.byField[field] {
		indexes = append(indexes, c.index)
	}
	return indexes
}

// MappedByHand reports whether the user chose the field's column.
func (l *Layout) MappedByHand(field Field) bool { return l.Has(field) && l.byField[field][0].byHand }

// Header returns the header of the column that holds a field in a row, or "".
func (l *Layout) Header(cells []string, field Field) string {
	if c := l.in(cells, field); c != nil {
		return Tidy(c.header)
	}
	return ""
}

// Cell returns a field's cell with its spaces tidied, or "" if no column holds it.
func (l *Layout) Cell(cells []string, field Field) string {
	if c := l.in(cells, field); c != nil {
		return Tidy(cells[c.index])
	}
	return ""
}

// Cells returns the filled cells of all a field's columns, with their line breaks.
func (l *Layout) Cells(cells []string, field Field) (filled []string) {
	for _, c := range l.byField[field] {
		if !Empty(Tidy(cells[c.index])) {
			filled = append(filled, cells[c.index])
		}
	}
	return filled
}

// Units returns the words that may give the unit of a figure: its header, and the cell of the unit's own column.
func (l *Layout) Units(cells []string, field, unit Field) string {
	c := l.in(cells, field)
	switch {
	case c == nil:
		return ""
	case l.Has(unit):
		return l.Cell(cells, unit) + " " + c.lower
	}
	return c.lower
}

// Unused lists the headers of the columns that hold no field for which used is true.
func (l *Layout) Unused(used func(Field) bool) []string {
	header := slices.Clone(l.header)
	for field, all := range l.byField {
		for _, c := range all {
			if used(field) {
				header[c.index] = ""
			}
		}
	}
	for i := range header {
		header[i] = Tidy(header[i])
	}
	if header = slices.DeleteFunc(header, func(name string) bool { return name == "" }); len(header) == 0 {
		return nil
	}
	return header
}

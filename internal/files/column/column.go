// Package column gives meaning to the cells of a table about cars: it places
// headers written in English, Italian, German, French or Spanish, and reads
// values as people type them.
//
//	layout, err := column.Place(t.Header, nil, lexicon.Builtin().Value)
//	...
//	hints, problems := layout.Hints(row.Cells, "it")
//
// Every Parse function gives the zero value and no error for an [Empty] cell.
// Its errors quote the cell and leave the line and the error kind to the caller.
package column

import (
	"cmp"
	_ "embed"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// Field is what a column holds. Its value is the name by which a user maps it.
type Field string

// The fields.
const (
	ID          Field = "id"
	Provider    Field = "provider"
	Make        Field = "make"
	Model       Field = "model"
	Trim        Field = "trim"
	Finish      Field = "finish"
	Engine      Field = "engine" // in words, such as "1.6 TDI"
	Generation  Field = "generation"
	Title       Field = "title"
	Description Field = "description"
	Year        Field = "year" // one, or a range
	YearFrom    Field = "year_from"
	YearTo      Field = "year_to"
	Registered  Field = "registered"
	Fuel        Field = "fuel"
	Gearbox     Field = "gearbox"
	Body        Field = "body"
	Drive       Field = "drive"
	CC          Field = "cc"
	Cylinders   Field = "cylinders"
	Doors       Field = "doors"
	Seats       Field = "seats"
	Class       Field = "class"
	KW          Field = "kw"
	HP          Field = "hp"
	Power       Field = "power" // each cell states its unit
	VIN         Field = "vin"
	Plate       Field = "plate"
	StockNumber Field = "stock_number"
	Price       Field = "price"
	Mileage     Field = "mileage"
	Color       Field = "color"
	Condition   Field = "condition"
)

//go:embed headers.txt
var headersText string

// meaning is what a header stands for. The lowest rank wins.
type meaning struct {
	value string
	rank  int
}

// Entries yields the head and the list of each "head: a, b, c" line.
func Entries(text string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for line := range strings.Lines(text) {
			head, list, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if ok && head[0] != '#' && !yield(head, strings.Split(list, ", ")) {
				return
			}
		}
	}
}

var headers = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for field, names := range Entries(headersText) {
		for _, name := range names {
			key := Key(name)
			if strings.Contains(name, ".") {
				key = name // a JSON path counts only as written
			}
			all[key] = meaning{field, len(all)}
		}
	}
	return all
})

const (
	maxHeaderBytes = 80
	units          = "kw bhp hp ps cv ch chdin kwps kwcv kwch kwhp pskw cvkw cc ccm cm3 cm l litres liters km mi miles eur euro gbp usd"
)

var plainLetters = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u", "+", "", ".", "")

// Key is the form in which headers are compared: "Türen", "TUEREN" and
// " turen:" have the same one.
func Key(header string) string {
	return plainLetters.Replace(strings.Join(token.Words(header, token.Glued), ""))
}

// recognize finds a header's field, with any unit at either end set aside.
func recognize(header string) (meaning, bool) {
	if len(header) > maxHeaderBytes {
		return meaning{}, false
	}
	if m, ok := headers()[header]; ok {
		return m, true
	}
	words := strings.Join(token.Words(header, token.Glued), "")
	m, ok := recognizeWords(words)
	if !ok && withTax.MatchString(words) {
		// Beside a price that says it has the tax in it, one that does not say is likely to be without.
		m, _ = recognizeWords(withTax.ReplaceAllString(words, ""))
		return meaning{string(Price), -1}, Field(m.value) == Price
	}
	return m, ok
}

// withTax is how a header, its words run together, says that a price is what a buyer pays.
var withTax = regexp.MustCompile(`(including|inklusive|in[ck]l?\.?|with|mit|con)\d*(vat|taxes|tax|mwst|ust|iva|tva)|` +
	`(vat|tax|iva|tva)(included|inclus[ae]|incluido|incl?|compresa|comprise)|ttc|brutto|gross|lordo|ivato`)

// recognizeWords makes a key only once the unit is off, or the o and e of "prezzo eur" would be an ö.
func recognizeWords(words string) (meaning, bool) {
	if m, ok := headers()[plainLetters.Replace(words)]; ok {
		return m, true
	}
	for unit := range strings.FieldsSeq(units) {
		if !strings.HasSuffix(words, unit) && !strings.HasPrefix(words, unit) {
			continue
		}
		for _, name := range []string{strings.TrimSuffix(words, "in"+unit), strings.TrimSuffix(words, "en"+unit), strings.TrimSuffix(words, unit), strings.TrimPrefix(words, unit)} {
			m, ok := headers()[plainLetters.Replace(name)]
			if m.value = string(withUnit(Field(m.value), unit)); ok && m.value != "" {
				return m, true
			}
		}
	}
	return meaning{}, false
}

// withUnit returns what a field becomes when its header has a unit, or "" if it takes none.
func withUnit(field Field, unit string) Field {
	switch power := field == Power || field == Engine || field == KW || field == HP; unit {
	case "kw":
		if field == HP {
			return Power
		} else if power {
			return KW
		}
	case "bhp", "hp", "ps", "cv", "ch", "chdin":
		if field == KW {
			return Power
		} else if power {
			return HP
		}
	case "kwps", "kwcv", "kwch", "kwhp", "pskw", "cvkw":
		if power {
			return Power
		}
	case "cc", "ccm", "cm3", "cm", "l", "litres", "liters":
		if field == CC || field == Engine {
			return CC
		}
	default:
		if field == Mileage || field == Price {
			return field
		}
	}
	return ""
}

// Known reports whether a header names a field.
func Known(header string) bool {
	_, ok := recognize(header)
	return ok
}

// KnownWith is like [Known], and also accepts the headers that are mapped by hand.
func KnownWith(byHand map[string]string) func(header string) bool {
	mapped := map[string]bool{}
	for _, name := range byHand {
		mapped[Key(name)] = true
	}
	delete(mapped, "")
	return func(header string) bool { return Known(header) || len(mapped) > 0 && mapped[Key(header)] }
}

// Layout says which column holds each field. It is safe for concurrent use.
type Layout struct {
	header  []string
	columns []placed // from left to right
	words   Words
}

// placed is a column and its field.
type placed struct {
	field  Field
	index  int
	byHand bool
	// lower is the header in lower case, for the unit in it.
	header, lower string
}

// Place finds the fields among the headers. byHand maps a field's name to a
// header and comes first; an empty header leaves the field out. An unknown field
// or a header that the table lacks is a [vehicle.ErrInvalid].
func Place(header []string, byHand map[string]string, words Words) (*Layout, error) {
	mapped := map[Field]int{}
	for _, name := range slices.Sorted(maps.Keys(byHand)) {
		field, err := fieldNamed(name)
		if err != nil {
			return nil, err
		}
		if mapped[field] = -1; byHand[name] == "" {
			continue
		}
		if mapped[field] = Find(header, byHand[name]); mapped[field] < 0 {
			return nil, fmt.Errorf("%w: there is no column %.60q for %s; the columns are %s", vehicle.ErrInvalid, byHand[name], field, List(header))
		}
	}
	taken := slices.Collect(maps.Values(mapped))
	index, ranks := map[Field]int{}, map[Field]int{}
	for i, name := range header {
		m, ok := recognize(name)
		if rank, seen := ranks[Field(m.value)]; ok && !slices.Contains(taken, i) && (!seen || m.rank < rank) {
			index[Field(m.value)], ranks[Field(m.value)] = i, m.rank
		}
	}
	maps.Copy(index, mapped)
	l := &Layout{header: header, words: words}
	for field, i := range index {
		if _, byHand := mapped[field]; i >= 0 {
			l.columns = append(l.columns, placed{field, i, byHand, header[i], strings.ToLower(header[i])})
		}
	}
	slices.SortFunc(l.columns, func(a, b placed) int { return cmp.Or(a.index-b.index, cmp.Compare(a.field, b.field)) })
	return l, nil
}

// Find returns the position of a header, compared by [Key], or -1.
func Find(header []string, name string) int {
	if i := slices.Index(header, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(header, func(h string) bool { return Key(h) == Key(name) })
}

// fieldNamed accepts a field's own name or any header that stands for it.
func fieldNamed(name string) (Field, error) {
	var fields []string
	for field := range Entries(headersText) {
		fields = append(fields, field)
	}
	if i := Find(fields, name); i >= 0 {
		return Field(fields[i]), nil
	}
	if m, ok := recognize(name); ok {
		return Field(m.value), nil
	}
	return "", fmt.Errorf("%w: %.40q is not a field; use one of %s", vehicle.ErrInvalid, name, strings.Join(slices.Compact(fields), ", "))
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

func (l *Layout) column(field Field) *placed {
	for i := range l.columns {
		if l.columns[i].field == field {
			return &l.columns[i]
		}
	}
	return nil
}

// Has reports whether a column holds the field.
func (l *Layout) Has(field Field) bool { return l.column(field) != nil }

// Index returns the position of a field's column, or -1.
func (l *Layout) Index(field Field) int {
	if c := l.column(field); c != nil {
		return c.index
	}
	return -1
}

// MappedByHand reports whether the user chose the field's column.
func (l *Layout) MappedByHand(field Field) bool { return l.Has(field) && l.column(field).byHand }

// Header returns the header of a field's column, or "".
func (l *Layout) Header(field Field) string { return l.Cell(l.header, field) }

// Cell returns a field's cell with its spaces tidied, or "" if no column holds it.
func (l *Layout) Cell(cells []string, field Field) string {
	if c := l.column(field); c != nil {
		return Tidy(cells[c.index])
	}
	return ""
}

// Unused lists the headers of the columns that hold none of the given fields.
func (l *Layout) Unused(fields ...Field) []string {
	var unused []string
	for i, name := range l.header {
		used := func(c placed) bool { return c.index == i && slices.Contains(fields, c.field) }
		if name = Tidy(name); name != "" && !slices.ContainsFunc(l.columns, used) {
			unused = append(unused, name)
		}
	}
	return unused
}

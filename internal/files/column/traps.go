package column

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

var rounded = regexp.MustCompile(`^\d(?:[.,]\d+[eE]\+?|[eE]\+)\d\d\d?$`)

// CheckID refuses an id that a spreadsheet has rounded, since many then become one.
func CheckID(cell string) error {
	if rounded.MatchString(cell) {
		return fmt.Errorf("%q is an id that a spreadsheet took for a number and rounded; format the column as text and export it again", cell)
	}
	return nil
}

// BareVIN takes off a remark such as the "(OK)" that auctions write after a VIN.
func BareVIN(cell string) string {
	vin, _, _ := strings.Cut(cell, " (")
	return vin
}

// Masked reports whether a VIN has its end hidden, as auction lists hide the serial number.
func Masked(vin string) bool { return strings.HasSuffix(vin, "*") }

// totals are the words that a row of sums starts with.
const totals = " total totals totale totali totaux totales subtotal subtotale sum summe gesamt gesamtsumme zwischensumme insgesamt somma somme suma "

// ErrTotal is the error of a row for which [Layout.IsTotal] is true.
var ErrTotal = fmt.Errorf("%w: the row holds totals and no car", vehicle.ErrInvalid)

// IsTotal reports whether a row sums up the others, as "Total,2,cars,21000" does.
// A dealer may be called Total Cars, so a row that names a known make is none.
func (l *Layout) IsTotal(cells []string) bool {
	i := slices.IndexFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
	if i < 0 || len(cells[i]) > maxHeaderBytes {
		return false
	}
	words := token.Words(cells[i], token.Glued)
	if len(words) > 1 && slices.Contains([]string{"grand", "gran", "sub", "sous"}, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || !strings.Contains(totals, " "+words[0]+" ") {
		return false
	}
	said, _ := vehicle.Parse(l.Describe(cells)) // an empty text names no make
	return !slices.ContainsFunc(said.Spans, func(s vehicle.Span) bool { return s.Field == vehicle.FieldMake })
}

// UnsavedNote is the note on a cell that is a formula without its result.
func UnsavedNote(header string) string {
	return fmt.Sprintf("column %.40q: the cell is a formula whose result is not saved, so it is not read; open the file in a spreadsheet and save it", header)
}

package catalog

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// official is the layout of a publisher's open data.
type official struct {
	name string
	// headers are all in every edition, and together in no other file.
	headers []string
	// encoding is the publisher's, when it is not UTF-8.
	encoding string
	trim     func(*officialRow) vehicle.Trim
}

func officials() []official {
	return []official{
		{"UK VCA", []string{"Manufacturer", "Model", "Description", "Transmission", "Engine Capacity", "Fuel Type", "Euro Standard"}, "windows-1252", vcaTrim},
		{"ADEME", []string{"Marque", "Libellé modèle", "Modèle", "Description Commerciale", "Energie", "Puissance maximale"}, "", ademeTrim},
		{"ADEME 2014", []string{"lib_mrq", "lib_mod_doss", "lib_mod", "dscom", "cod_cbr", "puiss_max"}, "windows-1252", ademe2014Trim},
		{"US EPA", []string{"make", "model", "year", "displ", "trany", "VClass", "fuelType1"}, "", epaTrim},
	}
}

func officialHeader(header string) bool {
	return slices.ContainsFunc(officials(), func(o official) bool { return slices.Contains(o.headers, header) })
}

func recognize(header []string) (official, bool) {
	for _, o := range officials() {
		if !slices.ContainsFunc(o.headers, func(name string) bool { return column.Find(header, name) < 0 }) {
			return o, true
		}
	}
	return official{}, false
}

func (o official) reader(header []string, words column.Words) rowReader {
	index := map[string]int{}
	return func(cells []string) (vehicle.Trim, []error) {
		row := officialRow{header: header, index: index, words: words, cells: cells}
		trim := o.trim(&row)
		return trim, row.problems
	}
}

// officialRow reads a row's cells by their headers and collects their problems.
type officialRow struct {
	header   []string
	index    map[string]int // of the headers asked for so far
	words    column.Words
	cells    []string
	problems []error
}

// text returns a cell, or "" in an edition that lacks the column.
func (r *officialRow) text(header string) string {
	i, ok := r.index[header]
	if !ok {
		i = column.Find(r.header, header)
		r.index[header] = i
	}
	if i < 0 {
		return ""
	}
	return column.Tidy(undoDoubleEncoding(r.cells[i]))
}

func cell[T any](r *officialRow, header string, parse func(string) (T, error)) T {
	value, err := parse(r.text(header))
	if err != nil {
		r.problems = append(r.problems, column.Problem(header, err))
	}
	return value
}

// value reads a cell that must hold one of a field's values.
func value[T ~string](r *officialRow, field lexicon.Field, header string) T {
	return cell(r, header, func(text string) (T, error) { return column.ParseValue[T](r.words, field, text) })
}

// valueIfAny is like [value] for a column that mostly says something else.
func valueIfAny[T ~string](r *officialRow, field lexicon.Field, header string) T {
	return T(r.words(field, r.text(header)).Name)
}

func (r *officialRow) size(header string) int {
	return cell(r, header, func(text string) (int, error) { return column.ParseSize(text, header) })
}

func (r *officialRow) kilowatts(header string) vehicle.Engine {
	return cell(r, header, func(text string) (vehicle.Engine, error) { return column.ParsePower(text, "kw") })
}

// lostLetters mends what an earlier program replaced with U+FFFD: the two names
// that need their accent to be found, and otherwise symbols such as ®.
var lostLetters = strings.NewReplacer("M\ufffdgane", "Mégane", "oup\ufffd", "oupé", "\ufffd", "")

// undoDoubleEncoding turns "CoupÃ©" into "Coupé". ADEME has published names in
// that state, and a VCA file that was saved again as UTF-8 reads that way.
func undoDoubleEncoding(text string) string {
	if !strings.ContainsAny(text, "ÂÃÅâï") {
		return text
	}
	if raw, err := charmap.Windows1252.NewEncoder().String(text); err == nil && utf8.ValidString(raw) {
		return lostLetters.Replace(raw)
	}
	return text
}

// properMake undoes ADEME's dots and its cut at ten letters, and the VCA's use
// of the importer's name.
func properMake(name string) string {
	switch name = strings.ToUpper(name); name {
	case "ALFA-ROMEO":
		return "ALFA ROMEO"
	case "ASTON MART", "ASTON MARTIN LAGONDA":
		return "ASTON MARTIN"
	case "B.M.W.", "M.G.":
		return strings.ReplaceAll(name, ".", "")
	case "LAMBORGHIN":
		return "LAMBORGHINI"
	case "MERCEDES":
		return "MERCEDES-BENZ"
	case "ROLLS ROYC", "ROLLS ROYCE":
		return "ROLLS-ROYCE"
	case "BENTLEY MOTORS", "INEOS AUTOMOTIVE LTD", "KGM UK MOTORS LTD", "MG MOTORS UK", "MORGAN MOTOR COMPANY",
		"SMART UK AUTOMOTIVE LTD", "VOLKSWAGEN C.V.":
		return strings.Fields(name)[0]
	}
	return name
}

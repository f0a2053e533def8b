package column

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// columnOf returns the filled cells of one column of a sample.
func columnOf(sample [][]string, i int) (cells []string) {
	for _, row := range sample {
		if cell := Tidy(row[i]); !Empty(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// byCells returns the meanings that a column's cells bear out, the best first. A
// header that is plainly one field's keeps it, so that a bad cell is reported as such.
func byCells(meanings []meaning, cells []string, words Words) []meaning {
	if len(meanings) == 0 || len(meanings) == 1 && isPlain(meanings[0]) {
		return meanings
	}
	var fitting, untested []meaning
	shares := map[Field]float64{}
	for _, m := range meanings {
		switch test := cellTests[m.field]; {
		case needsDistinct(m) && len(slices.Compact(slices.Sorted(slices.Values(cells))))*10 < len(cells)*9:
		case test == nil, len(cells) == 0 && len(meanings) == 1 && m.distance == qualified:
			untested = append(untested, m)
		default:
			if shares[m.field] = share(cells, test, words); shares[m.field] > 0.5 {
				fitting = append(fitting, m)
			} else if isCatalogueName(m) {
				untested = append(untested, m)
			}
		}
	}
	slices.SortStableFunc(fitting, func(a, b meaning) int { return cmp.Compare(shares[b.field], shares[a.field]) })
	return append(fitting, untested...)
}

// isNamesake reports whether a column has a field's very name, and holds something else.
func isNamesake(field Field, header []string, i int, cells []string) bool {
	mostly := func(is func(cell string) bool) bool {
		return share(cells, func(cell string, _ Words) bool { return is(cell) }, nil) > 0.5
	}
	switch field {
	case Plate: // the age band of a British one
		return mostly(func(cell string) bool { return len(cell) <= 2 })
	case Title:
		return mostly(func(cell string) bool { return lists().is("papers", cell) })
	case HP: // in France, CV is as often the fiscal horsepower
		return Key(header[i]) == "cv" && Find(header, "marque") >= 0 && slices.ContainsFunc(cells, func(cell string) bool { return !isBetween(40, maxHP)(cell, nil) })
	}
	return false
}

// isPlain reports whether a header's only meaning holds whatever its cells are. A qualified
// one is tested if it is a figure's, since words there would fail the row.
func isPlain(m meaning) bool {
	worded := []Field{Fuel, Gearbox, Body, Drive, Condition, Class, Status, Features, Plate}
	return !needsDistinct(m) && (m.distance == exact || m.distance == qualified && slices.Contains(worded, m.field))
}

// isCatalogueName reports whether a header is a name in headers.txt as it stands. Those are the plainest.
func isCatalogueName(m meaning) bool { return m.distance == exact && m.rank < len(headers()) }

// needsDistinct is true of the less plain names for a car's key. A "Lot" may be a car, or the yard where many stand.
func needsDistinct(m meaning) bool {
	return (m.field == StockNumber || m.field == ID) && !isCatalogueName(m)
}

func share(cells []string, test cellTest, words Words) float64 {
	fit := 0
	for _, cell := range cells {
		if test(cell, words) {
			fit++
		}
	}
	return float64(fit) / float64(max(len(cells), 1))
}

// cellTest reports whether a cell looks like one of a field.
type cellTest func(cell string, words Words) bool

// cellTests has the fields that can be told by their cells.
var cellTests = map[Field]cellTest{
	Gearbox: isValue(lexicon.GearboxField), Body: isValue(lexicon.BodyField), Drive: isValue(lexicon.DriveField),
	Condition: isValue(lexicon.ConditionField), Year: isDate, Registered: isDate,
	Doors: isBetween(2, 6), Seats: isBetween(2, 24), Cylinders: isBetween(2, 16),
	KW: isBetween(3, maxHP), HP: isBetween(minHP, maxHP), Power: isBetween(3, maxHP), Mileage: isBetween(0, 5e6),
	Price: func(cell string, words Words) bool {
		return !hasDigit(cell) && len(cell) > 2 || isBetween(0, 1e9)(cell, words)
	},
	CC: func(cell string, words Words) bool {
		return isBetween(49, 10000)(cell, words) || strings.ContainsAny(cell, ".,") && isBetween(0.5, 10)(cell, words)
	},
	// "1.6 TDI" names a fuel too, but says more.
	Fuel: func(cell string, words Words) bool {
		return !hasDigit(strings.ReplaceAll(cell, "85", "")) && isValue(lexicon.FuelField)(cell, words)
	},
	Class: func(cell string, words Words) bool {
		return isValue(lexicon.ClassField)(cell, words) || lists().is("nocar", cell)
	},
	Status: func(cell string, _ Words) bool {
		status, _ := vehicle.ParseStatus(cell)
		return status != ""
	},
	Plate: func(cell string, words Words) bool {
		return len(cell) <= 12 && strings.ContainsFunc(cell, unicode.IsLetter) && hasDigit(cell) && !isDate(cell, words)
	},
	VIN: func(cell string, _ Words) bool { return len(strings.ReplaceAll(cell, " ", "")) == 17 },
	// German has one word for a car's equipment and its equipment line.
	Features: func(cell string, _ Words) bool {
		said, _ := vehicle.Parse(cell)
		return said.Finish == "" || strings.ContainsAny(cell, ",;|")
	},
	Title: func(cell string, _ Words) bool {
		said, _ := vehicle.Parse(cell) // a cell that is too long names nothing
		return said.Make != "" || said.Model != ""
	},
}

func isValue(field lexicon.Field) cellTest {
	return func(cell string, words Words) bool { return words(field, cell).Known }
}

func hasDigit(cell string) bool { return strings.ContainsAny(cell, "0123456789") }

// isBetween allows a second figure, as in "110 kW (150 PS)", and not the three of a date.
func isBetween(low, high float64) cellTest {
	return func(cell string, _ Words) bool {
		found, err := figures(cell)
		return err == nil && len(found) <= 2 && (found[0].value == 0 || low <= found[0].value && found[0].value <= high)
	}
}

var plainDate = regexp.MustCompile(`^[\d\pP ]+(T\d.*)?$`)

func isDate(cell string, _ Words) bool {
	_, _, err := ParseDate(cell, "")
	month, _ := wordsIn(cell)
	return err == nil && (plainDate.MatchString(cell) || month != 0)
}

package column

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// doubt is the error for a cell that can be read but not used.
type doubt struct{ reason string }

func (d *doubt) Error() string { return d.reason }

// Doubt returns an error that is [Doubtful].
func Doubt(format string, args ...any) error { return &doubt{fmt.Sprintf(format, args...)} }

// Doubtful reports whether an error is about a word that is not known, or a
// figure that lacks its unit or that no car has. The rest of such a row is
// likely to be sound, which cannot be said of one with words for a number.
func Doubtful(err error) bool {
	_, ok := errors.AsType[*doubt](err)
	return ok
}

var (
	numberPattern = regexp.MustCompile(`\d{1,3}(?:[ '’]\d{3})+\b(?:[.,]\d+)?|\d+(?:[.,]\d+)*(?:[eE]\+?\d\d?\b)?`)
	grouped       = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:\.\d{3})+(,\d+)?|(?:,\d{3})+(\.\d+)?)$`)
	groupMarks    = strings.NewReplacer(" ", "", "'", "", "’", "", ".", "", ",", "")
)

// figure is a number in a cell, and the word after it in lower case.
type figure struct {
	value float64
	// marked means that it was written with a point or a comma.
	marked bool
	unit   string
}

// figures reads the numbers in a cell. A point or comma before exactly three
// digits groups thousands; any other is a decimal mark.
func figures(cell string) ([]figure, error) {
	return appendFigures(make([]figure, 0, maxFigures), cell) // inlined, so the slice stays on the stack
}

const maxFigures = 4

func appendFigures(found []figure, cell string) ([]figure, error) {
	if n, err := strconv.Atoi(cell); err == nil && n >= 0 {
		return append(found, figure{value: float64(n)}), nil
	}
	cell = Tidy(cell)
	for _, at := range numberPattern.FindAllStringIndex(cell, maxFigures) {
		text := cell[at[0]:at[1]]
		whole, fraction := text, ""
		if m := grouped.FindStringSubmatch(text); m != nil {
			fraction = m[1] + m[2]
			whole = strings.TrimSuffix(text, fraction)
		} else if i := strings.IndexAny(text, ".,"); i >= 0 {
			whole, fraction = text[:i], text[i:]
		}
		value, err := strconv.ParseFloat(groupMarks.Replace(whole)+strings.Replace(fraction, ",", ".", 1), 64)
		if negative := len(found) == 0 && strings.ContainsAny(cell[:at[0]], "-−"); err != nil || negative {
			found = nil
			break
		}
		after := strings.TrimLeft(cell[at[1]:], " ")
		unit := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
		found = append(found, figure{value, strings.ContainsAny(text, ".,"), strings.ToLower(unit)})
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%.40q is not a number of zero or more", cell)
	}
	return found, nil
}

// within rounds a figure and checks that a car could have it. Zero is unknown.
func within(value float64, low, high int, cell, what string) (int, error) {
	if value = math.Round(value); value != 0 && (value < float64(low) || value > float64(high)) {
		return 0, Doubt("%.40q is not a possible %s", cell, what)
	}
	return int(value), nil
}

// ParseCount reads a number of doors, seats or cylinders. "4/5" gives the larger,
// and "2+2" the sum.
func ParseCount(cell string) (int, error) {
	if Empty(cell) {
		return 0, nil
	}
	found, err := figures(cell)
	if err != nil {
		return 0, err
	}
	count := found[0].value
	if len(found) > 1 && strings.Contains(cell, "+") {
		count += found[1].value
	} else if len(found) > 1 {
		count = max(count, found[1].value)
	}
	return within(count, 1, 24, cell, "count")
}

// ParseSize reads an engine's size in cc from "1598", "1.598 cm³", "1,6" or
// "2 l". A bare "2" is litres unless the header says cc.
func ParseSize(cell, header string) (int, error) {
	if Empty(cell) {
		return 0, nil
	}
	found, err := figures(cell)
	if err != nil {
		return 0, err
	}
	size := found[0]
	inCC := strings.Contains(header, "cc") || strings.Contains(header, "cm")
	if size.value < 10 && (size.marked || strings.HasPrefix(size.unit, "l") || !inCC) {
		size.value *= 1000
	}
	return within(size.value, 49, 10000, cell, "engine size")
}

const (
	minHP = 20 // a smaller figure is nearly always the French or Spanish fiscal horsepower
	maxHP = 2500
)

// ParsePower reads "110 kW", "150 CV", "148 bhp", "110 kW (150 PS)" or "110/150",
// and gives both kW and metric hp. unit is that of a bare number: "kw", "hp",
// "bhp", or "" when it is not known.
func ParsePower(cell, unit string) (vehicle.Engine, error) {
	if Empty(cell) || cell == "0" {
		return vehicle.Engine{}, nil
	}
	found, err := figures(cell)
	if err != nil {
		return vehicle.Engine{}, err
	}
	if len(found) == 2 {
		low, high := min(found[0].value, found[1].value), max(found[0].value, found[1].value)
		if high <= maxHP && SamePower(low, high) {
			return vehicle.Engine{Power: int(math.Round(low)), PowerHP: int(math.Round(high))}, nil
		}
	}
	given := found[0]
	if given.marked && given.value > maxHP {
		given.value /= 1000 // "96,000" has three decimals
	}
	var e vehicle.Engine
	switch cmp.Or(given.unit, unit) {
	case "kw":
		e.Power, err = within(given.value, 3, maxHP*3/4, cell, "power")
	case "hp", "ps", "cv", "ch", "pk":
		e.PowerHP, err = within(given.value, minHP, maxHP, cell, "power")
	case "bhp":
		e.PowerHP, err = within(power.HPOfBrake(given.value), minHP, maxHP, cell, "power")
	default:
		err = Doubt("%.40q could be kW or hp; put the unit in the header, or map the column to kw or hp", cell)
	}
	return e.WithBothPowers(), err
}

// SamePower reports whether a figure in kW and one in hp agree within 3%.
func SamePower(kw, hp float64) bool { return kw > 0 && math.Abs(power.HP(kw)-hp) <= 0.03*hp }

// ParseMileage reads "84.000 km", "52k miles" or "84000". Without a unit in the
// cell or the header, it is in the country's.
func ParseMileage(cell, header, countryCode string) (*vehicle.Distance, error) {
	if Empty(cell) {
		return nil, nil
	}
	found, err := figures(cell)
	if err != nil && lists().is("unmetered", cell) {
		return nil, Doubt("%.40q says that the mileage is not known", cell)
	} else if err != nil {
		return nil, err
	}
	if unit := found[0].unit; unit == "k" || unit == "tkm" || unit == "mila" {
		found[0].value *= 1000
	}
	value, err := within(found[0].value, 0, 5_000_000, cell, "mileage")
	if err != nil {
		return nil, err
	}
	for _, word := range token.Words(cell+" "+header, token.Glued) {
		switch {
		case word == "mi" || word == "miles" || word == "mls" || word == "smi": // schema.org has SMI and KMT
			return &vehicle.Distance{Value: value, Unit: vehicle.Miles}, nil
		case strings.Contains(word, "km") || strings.Contains(word, "ilomet"):
			return &vehicle.Distance{Value: value, Unit: vehicle.Kilometers}, nil
		}
	}
	if country.Of(countryCode).Miles {
		return &vehicle.Distance{Value: value, Unit: vehicle.Miles}, nil
	}
	return &vehicle.Distance{Value: value, Unit: vehicle.Kilometers}, nil
}

// HasAmount reports whether a cell has a figure other than zero, which lists write for no price.
func HasAmount(cell string) bool { return strings.ContainsAny(cell, "123456789") }

// ParsePrice reads "€ 18.500,00", "$39,998" or "48900.00 CAD". The currency is
// the cell's or the header's, or else empty. Zero, and words such as "POA" or
// "Not Priced", give no price and no error. A figure that its words make
// something else, as in "199 €/mese", is [Doubtful].
func ParsePrice(cell, header string) (*vehicle.Money, error) {
	if !HasAmount(cell) {
		return nil, nil
	}
	found, err := figures(cell)
	if err != nil {
		return nil, err
	}
	price := &vehicle.Money{Amount: found[0].value}
	if found[0].unit == "k" {
		price.Amount *= 1000
	}
	if words := strings.Replace(strings.ToUpper(cell), currency(cell), "", 1); strings.ContainsFunc(words, unicode.IsLetter) {
		// The reader of descriptions knows an instalment, a deposit and a former price from the
		// price. Of a small figure it is shown only the words, since the column vouches for its size.
		text := cell
		if len(found) == 1 && price.Amount < 2500 { // below which the reader suspects an instalment
			text = numberPattern.ReplaceAllString(Tidy(cell), "900")
		}
		said, _ := vehicle.Parse("price: " + text) // a cell that is too long says nothing
		if said.Price == nil {
			return nil, Doubt("%.40q is an instalment or another figure than the price", cell)
		}
		if len(found) > 1 {
			price.Amount = said.Price.Amount
		}
	}
	price.Currency = currency(cell + " " + header)
	return price, nil
}

// currency returns the first that a text names by its symbol or its code. A
// dollar sign gives way to a later code: "$39,998 CAD" is not in US dollars.
func currency(text string) (found string) {
	inWord := false
	for i, r := range text {
		switch {
		case r == '€' || r == '£' || r == '$':
			found = cmp.Or(found, map[rune]string{'€': "EUR", '£': "GBP", '$': "USD"}[r])
		case !inWord && i+3 <= len(text) && (found == "" || found == "USD"):
			for _, code := range [...]string{"EUR", "GBP", "USD", "CAD", "AUD", "CHF"} {
				if strings.EqualFold(text[i:i+3], code) {
					found = code
				}
			}
		}
		inWord = unicode.IsLetter(r)
	}
	return found
}

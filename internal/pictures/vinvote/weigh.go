package vinvote

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/checkdigit"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// How much a text looks like a VIN, beside one of a known model that has no check digit.
const (
	unknownMaker = 0.01
	unknownModel = 0.7
	// Nearly all of Volkswagen's car plants have a letter, at position 11.
	unusualPlant = 0.1
	// A right check digit rules out ten misreadings in eleven.
	vouchedFor = 4
	// outOfForm is for what breaks a habit of the maker's. It may still be right, but is never sure.
	outOfForm = 0.02
)

type verdict struct {
	weight             float64
	hasMaker, hasModel bool
}

// weights remembers verdicts, since the readings of one line have most candidates in common.
type weights map[string]verdict

func (w weights) of(text string) verdict {
	v, ok := w[text]
	if !ok {
		v = weigh(text)
		w[text] = v
	}
	return v
}

func weigh(text string) verdict {
	info := vin.Decode(text)
	v := verdict{weight: 1, hasMaker: info.Manufacturer != "", hasModel: hasModel(info)}
	switch {
	case !isSerial(text):
		return verdict{}
	case !v.hasMaker:
		v.weight = unknownMaker
	case !v.hasModel:
		v.weight = unknownModel
	}
	if strings.HasPrefix(text, "WVW") && isDigit(text[10]) {
		v.weight *= unusualPlant
	}
	switch {
	case !info.Valid, isOutOfForm(info):
		v.weight *= outOfForm
	case !hasCheckDigit(info):
	case text[8] == checkdigit.Of(text):
		v.weight *= vouchedFor
	default:
		v.weight *= outOfForm
	}
	return v
}

func hasModel(info vin.Info) bool { return info.Model != "" || info.Models != nil }

// hasFiller reports whether a VIN has the ZZZ that the Volkswagen group writes in Europe.
func hasFiller(text string) bool { return text[3:6] == "ZZZ" }

func hasBrokenFiller(text string) bool { return strings.Count(text[3:6], "Z") == 2 }

// isOutOfForm knows that America and China end a VIN with five digits. It also
// knows the Volkswagen group's VINs, most of which have no check digit to show a
// misreading, and a Z that is easily taken for a 2 or a 7.
func isOutOfForm(info vin.Info) bool {
	text := info.VIN
	switch {
	case (info.Region == "North America" || info.Country == "China") && !isDigit(text[12]):
		return true
	case !slices.Contains([]string{"Volkswagen", "Audi", "SEAT", "Cupra", "Skoda", "Porsche"}, info.Make):
		return false
	case !hasFiller(text):
		return hasBrokenFiller(text) || text[8] == 'Z'
	case !hasModel(info), info.Region == "North America", strings.ContainsAny(text[9:10], "0UZ"):
		return true
	case info.Make != "Porsche" && strings.Trim(text[11:], "0123456789") != "":
		return true
	case info.Make == "Audi": // Audi gave up the Z at position 9 in 2002, and the others began to in 2020.
		return text[8] == 'Z' && info.Year > 2002
	}
	return text[8] != 'Z' && info.Year < 2020
}

// hasCheckDigit reports whether position 9 is meant as a check digit. Where it
// is not, one misreading in eleven fits by chance, and must gain nothing by it.
func hasCheckDigit(info vin.Info) bool {
	text := info.VIN
	if text[8] != 'X' && !isDigit(text[8]) && hasFiller(text) {
		return false
	}
	// These write one in every market, though only America and China ask for it.
	if slices.Contains([]string{"Audi", "BMW", "Cupra", "Lexus", "MINI", "SEAT", "Skoda", "Tesla", "Toyota", "Volkswagen"}, info.Make) {
		return true
	}
	// Any other car has one if it was made for those markets, and then the decode depends on it.
	right := vin.Decode(text[:8] + string(checkdigit.Of(text)) + text[9:])
	wrong := vin.Decode(text[:8] + "A" + text[9:])
	return !wrong.Valid || right.Engine != wrong.Engine || right.Body != wrong.Body
}

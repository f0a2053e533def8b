package evidence

import (
	"math"
	"slices"
	"strconv"

	"github.com/trimline-go/trimline/internal/stock/samecar"
)

// agree reports whether two values of a field state the same fact. Each
// allowance covers what a spelling or a conversion does to one fact, and no
// more: to hide a real disagreement is worse than to show a needless one.
// The car's make, if known, helps to read a model's name.
func agree(field string, a, b, maker Value) bool {
	if a == b || a.IsZero() || b.IsZero() {
		return a == b
	}
	switch field {
	case fieldMake:
		return samecar.Make(a.String(), b.String())
	case fieldModel:
		var name string
		if !maker.IsZero() {
			name = maker.String()
		}
		return samecar.Model(a.String(), b.String(), name)
	case fieldTrim:
		return samecar.Trim(a.String(), b.String())
	case fieldPower:
		// Horsepower converts to within a kilowatt, and bhp and PS differ by 1.4%.
		x, y := a.number(), b.number()
		return math.Abs(x-y) <= max(1, 0.02*max(x, y))
	case fieldLiters:
		// Makers round generously: 1,248 cc is sold as a 1.3, and 2,143 cc as a 2.2.
		return math.Round(1000*math.Abs(a.number()-b.number())) < 60
	case fieldOdometer:
		// A reading that has been through whole miles may be one kilometre out.
		return math.Abs(a.number()-b.number()) <= 1
	}
	return false
}

// withoutFamilyName drops a European VIN's model when another source names a member
// of that family. Such a VIN gives only the type, which a Golf Plus shares with the Golf.
func withoutFamilyName(vin string, models []offer) []offer {
	const firstOfEurope = "S"
	return slices.DeleteFunc(slices.Clone(models), func(family offer) bool {
		return family.claim.Source == SourceVIN && vin >= firstOfEurope && slices.ContainsFunc(models, func(o offer) bool {
			return samecar.Member(o.value.String(), family.value.String()) && !agree(fieldModel, o.value, family.value, Value{})
		})
	})
}

// number returns NaN, which is close to nothing, for a value that is no number.
func (v Value) number() float64 {
	f, err := strconv.ParseFloat(v.text, 64)
	if err != nil {
		return math.NaN()
	}
	return f
}

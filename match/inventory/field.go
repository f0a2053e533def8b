package inventory

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/equipment"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// Field is something that a [Condition] can ask about.
type Field string

// The fields. [Fields] gives the operators, values and default level of each.
const (
	// Make is a whole name or a usual short one, such as "VW".
	Make Field = "make"
	// Model is a name's first words: "F-150" finds "F150 Lariat", and "CX-3" no "CX-30".
	// The make may come first, as in "Ram 1500".
	Model Field = "model"
	// Trim is any run of words in the trim or, for a listing without one, in what follows the model's first word.
	Trim Field = "trim"
	Year Field = "year"
	// Price is compared as stated, whatever its currency.
	Price      Field = "price"
	Miles      Field = "miles"
	Kilometers Field = "kilometers"
	BodyType   Field = "body_type"
	// BodySubtype is the cab. Only pickups and chassis cabs have one.
	BodySubtype  Field = "body_subtype"
	Color        Field = "base_exterior_color"
	Drivetrain   Field = "drivetrain"
	FuelType     Field = "fuel_type"
	Transmission Field = "transmission"
	// NewOrUsed is the vehicle's condition.
	NewOrUsed Field = "condition"
	// MPG is the combined figure, in whole miles per US gallon.
	MPG   Field = "mpg"
	Seats Field = "seats"
	Doors Field = "doors"
	// Features are read from the seller's lists of features and options.
	Features Field = "features"
	// SemanticTags, such as "family-friendly", follow from the other fields.
	SemanticTags Field = "semantic_tags"
)

// FieldInfo says how a field is asked about.
type FieldInfo struct {
	Name         Field      `json:"name"`
	Operators    []Operator `json:"operators"`
	DefaultLevel int        `json:"defaultLevel"`
	// Values is empty for numbers and for free names such as a model's.
	Values []string `json:"values,omitempty"`
}

// Fields describes every field, for building a form or a tool's description.
func Fields() []FieldInfo {
	var infos []FieldInfo
	for _, f := range fields() {
		infos = append(infos, FieldInfo{f.name, f.operators(), f.level, slices.Clone(f.values)})
	}
	return infos
}

// A field is a number, a word or, with neither reader, a set of flags.
type field struct {
	name  Field
	level int

	number     func(*vehicle.Vehicle) (n float64, stated bool)
	better     direction
	fractional bool
	slack      float64 // how far a bound widens; zero for a quarter of it

	word  func(*vehicle.Vehicle) string
	match func(have, want string) score // of two keys

	values []string      // if the field has a list of them
	reads  lexicon.Field // how a word with values is read
}

// flags has a bit for each of a field's values.
type flags uint64

func (f *field) flag(value string) flags { return 1 << slices.Index(f.values, value) }

func (f *field) valuesIn(set flags) []string {
	return slices.DeleteFunc(slices.Clone(f.values), func(value string) bool { return set&f.flag(value) == 0 })
}

type direction int

const (
	lower  direction = -1
	higher direction = 1
)

var fields = sync.OnceValue(func() []*field {
	type car = *vehicle.Vehicle
	oneOf := func(name Field, level int, reads lexicon.Field, values string, word func(car) string) *field {
		return &field{name: name, level: level, match: sameName, word: word, values: strings.Fields(values), reads: reads}
	}
	return []*field{
		{name: Make, level: 3, match: sameName, word: func(v car) string { return v.Make }},
		{name: Model, level: 3, match: startsWith, word: func(v car) string { return v.Model }},
		{name: Trim, level: 2, match: contains, word: trimOf},
		{name: Year, level: 3, better: higher, slack: 2, number: func(v car) (float64, bool) { return positive(v.Year) }},
		{name: Price, level: 4, better: lower, fractional: true, number: priceOf},
		{name: Miles, level: 3, better: lower, number: mileageIn(vehicle.Miles)},
		{name: Kilometers, level: 3, better: lower, number: mileageIn(vehicle.Kilometers)},
		oneOf(BodyType, 3, lexicon.BodyField, "sedan hatchback suv estate coupe convertible van minivan pickup chassis_cab",
			func(v car) string { return string(v.Body) }),
		oneOf(BodySubtype, 3, lexicon.CabField, "regular_cab extended_cab crew_cab double_cab",
			func(v car) string { return v.Listing.BodySubtype }),
		oneOf(Color, 2, lexicon.ColorField, "black white grey silver blue red green yellow orange brown beige gold purple pink",
			func(v car) string { return string(v.BaseColor) }),
		oneOf(Drivetrain, 3, lexicon.DriveField, "fwd rwd awd", func(v car) string { return string(v.Drive) }),
		oneOf(FuelType, 3, lexicon.FuelField, "petrol diesel electric hybrid plug_in_hybrid lpg methane hydrogen",
			func(v car) string { return string(v.Fuel) }),
		oneOf(Transmission, 3, lexicon.GearboxField, "manual automatic", func(v car) string { return string(v.Transmission) }),
		oneOf(NewOrUsed, 3, lexicon.ConditionField, "new used km0", func(v car) string { return string(v.Condition) }),
		{name: MPG, level: 3, better: higher, number: mpgOf},
		{name: Seats, level: 3, number: func(v car) (float64, bool) { return positive(v.Seats) }},
		{name: Doors, level: 3, number: func(v car) (float64, bool) { return positive(v.Doors) }},
		{name: Features, level: 2, values: equipment.Names()},
		{name: SemanticTags, level: 2, values: tagNames()},
	}
})

// fieldNamed returns nil for an unknown name.
func fieldNamed(name Field) *field {
	name = Field(strings.ToLower(strings.TrimSpace(string(name))))
	if name == "km" || name == "kilometres" {
		name = Kilometers
	}
	if i := slices.IndexFunc(fields(), func(f *field) bool { return f.name == name }); i >= 0 {
		return fields()[i]
	}
	return nil
}

func (f *field) operators() []Operator {
	if f.number != nil {
		return []Operator{Equal, Below, AtMost, Above, AtLeast}
	}
	return []Operator{In, NotIn}
}

func positive[N int | float64](n N) (float64, bool) { return float64(n), n > 0 }

func priceOf(v *vehicle.Vehicle) (float64, bool) {
	if v.Price == nil {
		return 0, false
	}
	return positive(v.Price.Amount)
}

func currencyOf(v *vehicle.Vehicle) string {
	if v.Price == nil {
		return ""
	}
	return v.Price.Currency
}

func mileageIn(unit vehicle.DistanceUnit) func(*vehicle.Vehicle) (float64, bool) {
	return func(v *vehicle.Vehicle) (float64, bool) {
		if v.Mileage == nil {
			return 0, false
		}
		return float64(v.Mileage.In(unit)), v.Mileage.Value >= 0
	}
}

// mpgOf combines as the EPA does: 55% of the distance is driven in town.
func mpgOf(v *vehicle.Vehicle) (float64, bool) {
	city, highway := v.Listing.MPGCity, v.Listing.MPGHighway
	if city <= 0 || highway <= 0 {
		return positive(math.Round(max(city, highway)))
	}
	return math.Round(1 / (0.55/city + 0.45/highway)), true
}

// trimOf falls back on the model because feeds write "F-150 Lariat" there.
func trimOf(v *vehicle.Vehicle) string {
	_, afterModel, _ := strings.Cut(v.Model, " ")
	return cmp.Or(strings.TrimSpace(v.Trim+" "+v.Finish), afterModel)
}

func hasCab(bodyKey string) bool { return bodyKey == "pickup" || bodyKey == "chassis cab" }

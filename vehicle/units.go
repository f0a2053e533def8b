package vehicle

import (
	"math"

	"github.com/trimline-go/trimline/internal/power"
)

const kilometresPerMile = 1.609344

// Engine holds an engine's figures. Zero means unknown.
type Engine struct {
	// Size is the displacement in cc.
	Size int `json:"size,omitempty"`
	// Power is in kW.
	Power int `json:"power,omitempty"`
	// PowerHP is in metric horsepower (PS, CV, ch).
	PowerHP   int `json:"powerHp,omitempty"`
	Cylinders int `json:"cylinders,omitempty"`
}

// WithBothPowers returns the engine with a missing Power or PowerHP converted
// from the other.
func (e Engine) WithBothPowers() Engine {
	if e.Power == 0 {
		e.Power = int(math.Round(power.Kilowatts(float64(e.PowerHP))))
	}
	if e.PowerHP == 0 {
		e.PowerHP = int(math.Round(power.HP(float64(e.Power))))
	}
	return e
}

// Money is an amount in a currency's main unit.
type Money struct {
	Amount float64 `json:"amount"`
	// Currency is an ISO 4217 code such as EUR, or empty when the source gave none.
	Currency string `json:"currency,omitempty"`
}

// DistanceUnit is the unit of a [Distance].
type DistanceUnit string

// The units of distance.
const (
	Kilometers DistanceUnit = "km"
	Miles      DistanceUnit = "mi"
)

// Distance is a mileage in the unit it was stated in.
type Distance struct {
	Value int          `json:"value"`
	Unit  DistanceUnit `json:"unit"`
}

// In returns the distance in the given unit, rounded to a whole number.
func (d Distance) In(unit DistanceUnit) int {
	switch {
	case d.Unit == Miles && unit == Kilometers:
		return int(math.Round(float64(d.Value) * kilometresPerMile))
	case d.Unit != Miles && unit == Miles:
		return int(math.Round(float64(d.Value) / kilometresPerMile))
	}
	return d.Value
}

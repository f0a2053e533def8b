package market

import (
	"slices"

	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// Truth is what a site's fields, or a stock's, say of a car. Zero is unknown.
type Truth struct {
	lexicon.Build
	Kilowatts, Year int
	Errors          Errors
	// BodyGap is set when the site has no word for a saloon or a hatchback and gives no body, which is
	// then taken for one of those. It is how often the site leaves out a body that it has a word for.
	BodyGap float64
}

// Errors are how often a site's field is wrong, for each fact.
type Errors [Facts]float64

// Likelihood is the chance that a site says what it does of a car that really has
// a value. It is 1 for every value when the site says nothing of the fact.
func (t *Truth) Likelihood(f Fact, v Value) float64 {
	// Sites file many mild hybrids as hybrids, and we file them under their fuel.
	const firstMild, filedAsHybrid = 2019, 0.1
	isHybrid := t.Assist == lexicon.Hybrid || t.Assist == lexicon.PlugIn
	var fits bool
	switch {
	case !t.Gives(f):
		return 1
	case f == Fuel && t.Fuel == 0:
		fits = v == Value(lexicon.Petrol) || v == Value(lexicon.Diesel) && isHybrid
	case f == Assist && t.Assist == lexicon.Hybrid && v == 0 && t.Year >= firstMild:
		return filedAsHybrid
	case f == Body && t.BodyGap > 0:
		return max(t.BodyGap, one(v == Value(lexicon.Sedan) || v == Value(lexicon.Hatchback)))
	case f == Drive && v == Value(lexicon.TwoWheel):
		fits = t.Drive != lexicon.AllWheel
	case f == Power && SamePower(Value(power.Kilowatts(float64(v))), Value(t.Kilowatts)): // converted twice
		return t.Errors[f] / 2
	case f == Power:
		fits = SamePower(v, Value(t.Kilowatts))
	default:
		fits = v == t.value(f) || f == Assist && t.Assist == lexicon.Hybrid && v == Value(lexicon.PlugIn)
	}
	if fits {
		return 1 - t.Errors[f]
	}
	return t.Errors[f] * [...]float64{Fuel: 0.5, Assist: 0.25, Gearbox: 1, Drive: 0.5, Body: 0.125, Power: 0.05}[f] // shared among the wrong values
}

// Spread completes the likelihoods of an open fact's values, of which rare is the one that stands for the unlisted.
// If the site's value is none of the listed, then the car has a rare one, or else the site is wrong.
func Spread(likelihoods []float64, rare int, wrong float64) {
	const outside = 0.8 // the share of a site's errors that give a value which the model never had
	if slices.Max(likelihoods) > 0.5 {
		return
	}
	for i := range likelihoods {
		likelihoods[i] = wrong * outside
	}
	likelihoods[rare] = 1
}

// Gives reports whether the site says anything of a fact. An electric motor's power is
// filed too loosely to count: peak or lasting, alone or with the engine's.
func (t *Truth) Gives(f Fact) bool {
	switch f {
	case Fuel, Assist:
		return t.Fuel != 0 && t.Fuel != lexicon.Hydrogen || t.Assist != 0
	case Power:
		return t.Kilowatts != 0 && t.Fuel != lexicon.Electric && t.Assist != lexicon.Hybrid && t.Assist != lexicon.PlugIn
	}
	return t.value(f) != 0
}

func (t *Truth) value(f Fact) Value {
	return [Facts]Value{Value(t.Fuel), Value(t.Assist), Value(t.Gearbox), Value(t.Drive), Value(t.Body), Value(t.Kilowatts)}[f]
}

// MeasureErrors takes a site to be wrong whenever it contradicts the seller's own words. It leaves out the power.
func MeasureErrors(samples []Sample) (errors Errors) {
	for _, f := range [...]Fact{Fuel, Gearbox, Drive} {
		var stated, wrong float64
		for i := range samples {
			if s := &samples[i]; s.Stated[f] != 0 && s.Gives(f) && s.stated(f) != 0 {
				stated++
				wrong += one(s.Likelihood(f, s.stated(f)) < 0.5)
			}
		}
		errors[f] = wrong / max(stated, 1)
	}
	// Sellers and sites name these too differently to tell who is wrong.
	errors[Assist], errors[Body] = errors[Fuel], errors[Gearbox]
	return errors
}

// FillBodyGaps reads the missing bodies of one country's samples. Left out, they would make every Golf an estate.
func FillBodyGaps(samples []Sample) {
	var estates, missed float64
	for i := range samples {
		s := &samples[i]
		if s.Body == lexicon.Sedan {
			return
		}
		if s.Stated[Body] == Value(lexicon.Estate) {
			estates, missed = estates+1, missed+one(s.Body == 0)
		}
	}
	for i := range samples {
		if s := &samples[i]; s.Body == 0 && missed < estates {
			s.Body, s.BodyGap = lexicon.Hatchback, (missed+1)/(estates+1)
		}
	}
}

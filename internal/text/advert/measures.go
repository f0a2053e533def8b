package advert

import (
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// measure reads a number that is a part of the car's specification, and returns where it ends, or i.
// Where a title gives the unit, that is left to package read.
func (a *Advert) measure(i int) int {
	unit, end := a.unit(i + 1)
	inTitle := a.title.has(i)
	if unit != lexicon.KilowattHours && inTitle && (unit != 0 || !a.cuesSeen.Has(measuredFields)) {
		return i
	}
	value, _ := a.number(i, false)
	c := a.label(i, measuredFields|lexicon.AsEngine)
	if !a.isField(i) && a.pause(c.from) != newLine {
		c.before &= lexicon.AsEngine
	}
	m := a.measured(claim{stretch: stretch{i, end}, number: value, unit: unit, strength: plain}, c.before)
	switch {
	case unit == lexicon.KilowattHours && a.isConsumption(quantity{value: a.wholeAt(end), stretch: stretch{min(end, len(a.Tokens)-1), end}}):
		a.use(m.stretch)
	case m.role == 0 || a.gap(i) <= token.Joined && a.pause(i) == noPause && !inTitle:
		return i
	case c.before.Has(m.role):
		m.strength = labelled
		a.claim(m)
		a.use(stretch{c.from, end})
	case inTitle:
		m.strength = headline
		a.claim(m)
	default:
		a.claim(m)
	}
	return end
}

func (a *Advert) wholeAt(i int) float64 {
	if !a.isNumber(i) {
		return 0
	}
	return a.whole(i)
}

const measuredFields = lexicon.AsPower | lexicon.AsSize | lexicon.AsDoors | lexicon.AsSeats | lexicon.AsBattery

// measured gives a number the role that its unit or its label allows, if it is of a likely size.
func (a *Advert) measured(m claim, label lexicon.Roles) claim {
	is := func(unit lexicon.Unit, role lexicon.Roles) bool {
		return m.unit == unit || m.unit == 0 && label.Has(role)
	}
	within := func(least, most float64) bool { return least <= m.number && m.number <= most }
	isEngine := label.Has(lexicon.AsSize|lexicon.AsEngine) || a.startsEngine(m.to)
	switch {
	case (is(lexicon.Horsepower, lexicon.AsPower) || m.unit == lexicon.BrakeHorsepower) && within(25, 2000):
		m.role = lexicon.AsPower
	case m.unit == lexicon.Kilowatts && within(25, 1500) && (label.Has(lexicon.AsPower|lexicon.AsEngine) || a.isClause(m.stretch)):
		m.role = lexicon.AsPower
	case (is(lexicon.CubicCentimeters, lexicon.AsSize) || m.unit == lexicon.Liters && label.Has(lexicon.AsSize)) && within(500, 9000) &&
		(label.Has(lexicon.AsSize) || string(a.Folded(m.to-1, m.to)) != "cm"):
		m.role, m.unit = lexicon.AsSize, lexicon.CubicCentimeters
	case (m.unit == 0 || m.unit == lexicon.Liters) && isEngine && within(0.6, 9) && a.is(m.from, token.Decimal):
		m.role, m.unit, m.number = lexicon.AsSize, lexicon.CubicCentimeters, float64(a.Tokens[m.from].Value)
	case is(lexicon.KilowattHours, lexicon.AsBattery) && within(1, 300) && (m.unit != 0 || m.number > 12):
		m.role, m.unit = lexicon.AsBattery, lexicon.KilowattHours
	case !a.is(m.from, token.Integer):
	case is(lexicon.DoorCount, lexicon.AsDoors) && within(2, 5) && !a.isDatePart(m.from+1) && (m.unit == 0 || len(a.Folded(m.from, m.to)) > 2):
		m.role, m.unit = lexicon.AsDoors, lexicon.DoorCount
	case is(lexicon.SeatCount, lexicon.AsSeats) && within(2, 9) && (label.Has(lexicon.AsSeats) || m.number > 4):
		m.role, m.unit = lexicon.AsSeats, lexicon.SeatCount
	}
	return m
}

// startsEngine reports whether the word at token i is "engine", a fuel or an engine's name.
func (a *Advert) startsEngine(i int) bool {
	if a.pause(i) != noPause {
		return false
	}
	cue, _ := a.cue(i)
	m, _ := a.meaning(i)
	return cue.Before.Has(lexicon.AsEngine) || m != nil && !m.Suffix && (m.Class == lexicon.Engine || m.Fuel != 0)
}

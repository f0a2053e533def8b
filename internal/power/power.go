// Package power converts between the units in which an engine's power is given.
// Horsepower, without more, is the metric one: PS, CV or ch.
package power

const (
	kilowattsPerHP = 0.73549875
	hpPerBHP       = 1.01387
)

// HP returns the horsepower of so many kilowatts.
func HP(kilowatts float64) float64 { return kilowatts / kilowattsPerHP }

// Kilowatts returns the kilowatts of so much horsepower.
func Kilowatts(hp float64) float64 { return hp * kilowattsPerHP }

// HPOfBrake returns the horsepower of so much brake horsepower, the British and American unit.
func HPOfBrake(bhp float64) float64 { return bhp * hpPerBHP }

// Package vehicle says what a car is, and reads what people type about one.
//
//	hints, err := vehicle.Parse("Golf 7 1.6 TDI 115cv DSG 2018, 84.000 km")
//
// [Parse] needs no catalogue. It returns [Hints]: the make, model, year, engine
// and so on, each with the [Span] of text that it came from. To get from a
// description to a catalogue's trim, use package match. [ParseFuel] and its siblings
// read one value, such as a cell of your own table, by the same words.
//
// The rest of the package is the vocabulary that every Trimline package shares.
// A [Trim] is a row of a catalogue. A [Vehicle] is one car, in stock or on its
// way there, and a [Patch] changes one. A [Scope] says whose data a call may see.
// Every error wraps an [ErrorKind].
package vehicle

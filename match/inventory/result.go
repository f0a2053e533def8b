package inventory

import (
	"fmt"

	"github.com/trimline-go/trimline/vehicle"
)

// Result is one page of a search, with a summary of all its pages.
type Result struct {
	Summary  Summary `json:"summary"`
	Listings []Hit   `json:"listings"`
	// Offset counts the listings on earlier pages.
	Offset int `json:"offset"`
	// Relaxed lists the steps by which the search gave way, in order. If the
	// total is still zero, they were tried in vain.
	Relaxed []Relaxation `json:"relaxed,omitempty"`
	// Unstated counts, for each field that filtered, the listings of the whole
	// stock that could not match because they do not state it. Those that
	// could not be placed on the map are under "location".
	Unstated []Count `json:"unstated,omitempty"`
	// Center is where the query's [Location] was placed.
	Center *vehicle.Place `json:"center,omitempty"`
	// Next and Previous are cursors, empty at either end. A cursor marks a
	// position in the order, so cars added or sold between two pages make no
	// other car repeat or go missing.
	Next     string `json:"next,omitempty"`
	Previous string `json:"previous,omitempty"`
}

// Summary describes every listing that matched.
type Summary struct {
	Total int `json:"total"`
	// A range is nil when no match states the value.
	Price      *Range `json:"price,omitempty"`
	Miles      *Range `json:"miles,omitempty"`
	Kilometers *Range `json:"kilometers,omitempty"`
	Year       *Range `json:"year,omitempty"`
	// Currency is that of the stock's prices. It is empty unless they name exactly one.
	Currency string `json:"currency,omitempty"`
	// Makes and Models are the five most frequent.
	Makes  []Count `json:"makes,omitempty"`
	Models []Count `json:"models,omitempty"`
}

// Range is the lowest and the highest value of a field.
type Range struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// Count is a number of listings.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Hit is a vehicle that matched.
type Hit struct {
	Vehicle vehicle.Vehicle `json:"vehicle"`
	Fit     Fit             `json:"fit"`
	// Distance is set when the query has a [Location], and is in its unit.
	Distance *vehicle.Distance `json:"distance,omitempty"`
}

// Fit says how well a listing meets the conditions as they were asked.
type Fit struct {
	// Score, from 0 to 100, is the mean of the parts' scores weighted by their levels.
	Score int `json:"score"`
	// Parts has one entry for each condition, in the query's order. Features
	// that were [Ignored] have one of their own.
	Parts []FitPart `json:"parts,omitempty"`
}

// FitPart says how well a listing meets one condition.
type FitPart struct {
	Condition Condition `json:"condition"`
	// Actual is what the listing has, or empty when it does not say.
	Actual string `json:"actual,omitempty"`
	// Met is false only for a condition that was relaxed.
	Met bool `json:"met"`
	// Unstated says that the condition is not met only because the listing does not say.
	Unstated bool `json:"unstated,omitempty"`
	Score    int  `json:"score"`
}

// Action is a way of relaxing a search.
type Action string

// The actions.
const (
	Widened Action = "widened"
	Dropped Action = "dropped"
	// Ignored is for features that the search cannot read from any listing.
	Ignored Action = "ignored"
)

// Relaxation is one step by which a search gave way: on a condition or on the radius.
type Relaxation struct {
	Action Action `json:"action"`
	// Asked is the condition that gave way. Widened is what took its place:
	// one bound or, for [Equal], two.
	Asked   Condition   `json:"asked,omitzero"`
	Widened []Condition `json:"widened,omitempty"`
	// Radius is the wider radius.
	Radius *vehicle.Distance `json:"radius,omitempty"`
}

// String returns the step as in "widened price <= 20000 to price <= 25000".
func (r Relaxation) String() string {
	switch {
	case r.Radius != nil:
		return fmt.Sprintf("widened the radius to %d %s", r.Radius.Value, r.Radius.Unit)
	case r.Action == Widened:
		return fmt.Sprintf("widened %s to %s", r.Asked, describe(r.Widened))
	case r.Action == Ignored:
		return fmt.Sprintf("ignored %s, which it cannot read from listings", r.Asked)
	}
	return "dropped " + r.Asked.String()
}

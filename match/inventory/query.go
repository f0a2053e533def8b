package inventory

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// The limits of a [Query].
const (
	MaxConditions = 40
	MaxValues     = 100 // in one condition
	MaxValueBytes = 200
	MaxLimit      = 100
)

const defaultLimit = 12

// Operator compares a field with a condition's value.
type Operator string

// The operators. Numbers take the first five, and other fields the last two.
const (
	Equal   Operator = "="
	Below   Operator = "<"
	AtMost  Operator = "<="
	Above   Operator = ">"
	AtLeast Operator = ">="
	// In asks for one of the values or, for [Features] and [SemanticTags], all of them.
	In Operator = "in"
	// NotIn asks for none of the values.
	NotIn Operator = "not_in"
)

// Required is the highest preference level. A condition that has it is never relaxed.
const Required = 5

// Condition is one thing that a buyer wants. A range is two conditions.
type Condition struct {
	Field    Field    `json:"field"`
	Operator Operator `json:"operator"`
	// Number is the bound of a numeric field.
	Number float64 `json:"number,omitempty"`
	// Values is the list of any other field. Case, accents and punctuation are ignored.
	Values []string `json:"values,omitempty"`
	// Level runs from 1, a plus, to 5, [Required]. Zero means the field's default.
	Level int `json:"level,omitempty"`
}

// String returns the condition as in "price <= 30000" or "make in [Ford, Ram]".
func (c Condition) String() string {
	if c.Operator == In || c.Operator == NotIn {
		return fmt.Sprintf("%s %s [%s]", c.Field, c.Operator, strings.Join(c.Values, ", "))
	}
	return fmt.Sprintf("%s %s %s", c.Field, c.Operator, formatNumber(c.Number))
}

// Location limits a search to dealers near a point.
type Location struct {
	// Place is the centre. Without it, PostalCode is looked up with
	// [Options.Locate] and, failing that, Town with [Options.LocateTown].
	Place      *vehicle.Place `json:"place,omitempty"`
	PostalCode string         `json:"postalCode,omitempty"`
	Town       string         `json:"town,omitempty"`
	// Radius is measured in a straight line. It defaults to 50 miles.
	Radius float64 `json:"radius,omitempty"`
	// Unit is that of Radius and of [Listing.Distance]. It defaults to miles.
	Unit vehicle.DistanceUnit `json:"unit,omitempty"`
}

// Sort is an order of listings. Besides the constants, any numeric field
// followed by "_asc" or "_desc" is one, and the field alone puts the best
// first. Listings that lack the value come last in either direction.
type Sort string

// The common orders.
const (
	BestFit       Sort = "fit_score"
	Nearest       Sort = "distance"
	Cheapest      Sort = "price_asc"
	MostExpensive Sort = "price_desc"
	LowestMileage Sort = "miles_asc"
	Newest        Sort = "year_desc"
)

// Query is a search. The zero Query finds every listing.
type Query struct {
	Conditions []Condition `json:"conditions,omitempty"`
	Location   *Location   `json:"location,omitempty"`
	// Sort defaults to [BestFit].
	Sort Sort `json:"sort,omitempty"`
	// Strict turns relaxing off.
	Strict bool `json:"strict,omitempty"`
	// Cursor is [Result.Next] or [Result.Previous] of the same query. Only Limit may differ.
	Cursor string `json:"cursor,omitempty"`
	// Limit is the size of a page. It defaults to 12.
	Limit int `json:"limit,omitempty"`
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", vehicle.ErrInvalid, fmt.Sprintf(format, args...))
}

func join[S ~string](items []S) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, ", ")
}

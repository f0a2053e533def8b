package stockapi

import (
	"cmp"
	"context"
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trimline-go/trimline/vehicle"
)

// Reader reads one tenant's stock.
type Reader interface {
	// Get returns [vehicle.ErrNotFound] for an id that the tenant does not have.
	Get(ctx context.Context, scope vehicle.Scope, id int64) (vehicle.Vehicle, error)
	// List returns one page of the vehicles that meet the request.
	List(ctx context.Context, scope vehicle.Scope, req ListRequest) (Page, error)
	// All yields every vehicle, sold or not, and stops at the first error.
	All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error]
}

// Writer changes one tenant's stock.
type Writer interface {
	// Add checks a vehicle with [vehicle.Vehicle.Normalize], gives it the scope's
	// class if it has none, stores it, and returns it with a new id and times.
	// Adding an external id again returns the vehicle that has it. A second
	// vehicle with one VIN is a [vehicle.ErrConflict], and in Trimline's own stocks
	// so is the external id of a car with another VIN, make or model.
	Add(ctx context.Context, scope vehicle.Scope, req AddRequest) (vehicle.Vehicle, error)
	// Update applies a patch with [vehicle.Patch.Apply] and returns the result.
	// Taking another vehicle's VIN or external id is a [vehicle.ErrConflict].
	Update(ctx context.Context, scope vehicle.Scope, id int64, patch vehicle.Patch) (vehicle.Vehicle, error)
	// Delete removes a vehicle for good, or returns [vehicle.ErrNotFound].
	Delete(ctx context.Context, scope vehicle.Scope, id int64) error
}

// Stock can be read and written.
type Stock interface {
	Reader
	Writer
}

// AddRequest is a vehicle to add and, for a stock that keeps evidence, where it came from.
type AddRequest struct {
	Vehicle vehicle.Vehicle
	// Description is the text that the vehicle was matched from, if any.
	Description string
	// Trim is the catalogue row that it was matched to, with the match's Confidence,
	// which is zero when a person chose the trim.
	Trim       vehicle.Trim
	Confidence float64
	// Inferred lists the JSON paths of the values that the dealer did not give, such as a
	// "body" read from the VIN. A feed may change them, and no evidence calls them the dealer's.
	Inferred []string
}

// SortField is what a list can be ordered by.
type SortField string

// The orders. Vehicles that lack the value come last in either direction, and
// ties fall by id.
const (
	ByCreation SortField = "creationDate"
	ByPrice    SortField = "price"
	ByMileage  SortField = "mileage"
)

// ListRequest selects a page of stock. A zero field allows anything, and a
// vehicle that lacks a value meets no condition on it. Sold vehicles are left out
// unless Status or WithSold asks for them, or a VIN, plate or external id names one.
type ListRequest struct {
	// Make and Model are whole names, in any letter case. Model needs Make.
	// Trimline's own stocks also find a make's other spellings: VW for Volkswagen.
	Make, Model string
	// ModelContains is a part of the model's name, in any letter case.
	ModelContains string
	// A plate is compared as [vehicle.NormalizePlate] gives it.
	VIN, Plate, ExternalID string
	Condition              vehicle.Condition
	HasPhotos              *bool
	MinPrice, MaxPrice     *float64
	MinKm, MaxKm           *int
	Fuel                   vehicle.Fuel
	MinYear, MaxYear       *int
	// MinDays and MaxDays bound [vehicle.Vehicle.DaysInStock].
	MinDays, MaxDays *int
	Status           vehicle.Status
	WithSold         bool
	// Waiting keeps the vehicles that have an open question in their Review.
	Waiting bool

	// Sort defaults to [ByCreation].
	Sort       SortField
	Descending bool
	// Page counts from 0. Size defaults to 10 and may be up to 500.
	Page, Size int
}

const (
	defaultPageSize = 10
	maxPageSize     = 500
	maxPage         = 1_000_000
	maxFilterBytes  = 255
)

// Normalize returns the request with its defaults filled in and its text in the
// form that [vehicle.Vehicle.Normalize] stores. A request that makes no sense,
// such as a minimum above its maximum, is a [vehicle.ErrInvalid]. Every stock
// calls it first.
func (r ListRequest) Normalize() (ListRequest, error) {
	for _, s := range []*string{&r.Make, &r.Model, &r.ModelContains, &r.VIN, &r.Plate, &r.ExternalID, (*string)(&r.Condition), (*string)(&r.Fuel)} {
		*s = strings.TrimSpace(*s)
		if len(*s) > maxFilterBytes || !utf8.ValidString(*s) || strings.ContainsFunc(*s, unicode.IsControl) {
			return ListRequest{}, invalidf("a filter is plain text of at most %d bytes", maxFilterBytes)
		}
	}
	r.VIN, r.Plate = strings.ToUpper(r.VIN), strings.ToUpper(r.Plate)
	r.Condition = vehicle.Condition(strings.ToUpper(string(r.Condition)))
	r.Fuel = vehicle.Fuel(strings.ToUpper(string(r.Fuel)))
	var err error
	if r.Status, err = vehicle.ParseStatus(string(r.Status)); err != nil {
		return ListRequest{}, err
	}
	r.WithSold = r.WithSold || r.Status == vehicle.Sold || cmp.Or(r.VIN, r.Plate, r.ExternalID) != ""
	r.Sort, r.Size = cmp.Or(r.Sort, ByCreation), cmp.Or(r.Size, defaultPageSize)

	switch {
	case r.Model != "" && r.Make == "":
		return ListRequest{}, invalidf("a filter on the model needs the make too")
	case r.Sort != ByCreation && r.Sort != ByPrice && r.Sort != ByMileage:
		return ListRequest{}, invalidf("cannot sort by %.40q; use creationDate, price or mileage", r.Sort)
	case r.Page < 0 || r.Page > maxPage:
		return ListRequest{}, invalidf("page is %d, and must be from 0 to %d", r.Page, maxPage)
	case r.Size < 0 || r.Size > maxPageSize:
		return ListRequest{}, invalidf("size is %d, and must be from 1 to %d", r.Size, maxPageSize)
	}
	if err := cmp.Or(checkRange("price", r.MinPrice, r.MaxPrice, 1e15), checkRange("mileage", r.MinKm, r.MaxKm, math.MaxInt32),
		checkRange("year", r.MinYear, r.MaxYear, 9999), checkRange("days in stock", r.MinDays, r.MaxDays, math.MaxInt32)); err != nil {
		return ListRequest{}, err
	}
	return r, nil
}

func checkRange[N int | float64](name string, lowest, highest *N, limit N) error {
	for _, n := range []*N{lowest, highest} {
		if n != nil && (*n < 0 || *n > limit || math.IsNaN(float64(*n))) {
			return invalidf("a bound on %s is %v, and must be from 0 to %v", name, *n, limit)
		}
	}
	if lowest != nil && highest != nil && *lowest > *highest {
		return invalidf("the lowest %s, %v, is above the highest, %v", name, *lowest, *highest)
	}
	return nil
}

// Page is one page of stock.
type Page struct {
	Vehicles []vehicle.Vehicle `json:"vehicles"`
	// Total counts the vehicles on all pages.
	Total int `json:"totalVehicles"`
	Page  int `json:"page"`
	Size  int `json:"size"`
}

package match

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	defaultCandidates = 5
	maxCandidates     = 100
	maxTrimIDs        = 1000
)

// Query is one request to [Matcher.Search].
type Query struct {
	Scope vehicle.Scope
	// Text is the description or a whole advert, of at most [vehicle.MaxDescriptionBytes].
	Text string
	// Filter holds hard conditions: a trim that breaks one is never a candidate.
	Filter Filter
	// Hints holds soft ones, such as a feed's own columns. They fill in what the
	// text leaves unsaid; what the text states wins.
	Hints vehicle.Hints
	// Threshold replaces the matcher's own for this query when it is not zero.
	Threshold float64
	// MaxCandidates defaults to 5 and may be up to 100.
	MaxCandidates int
	// Exact allows aliases, but no corrected typo and no conflicting fact.
	Exact bool
}

// Filter narrows a search. A zero field allows anything, and a trim whose value
// is unknown passes.
type Filter struct {
	Make  string `json:"make,omitempty"`
	Model string `json:"model,omitempty"`
	// Year keeps the trims that could have been registered in that year.
	Year         int                  `json:"year,omitempty"`
	Fuel         vehicle.Fuel         `json:"fuelType,omitempty"`
	Body         vehicle.Body         `json:"bodyType,omitempty"`
	Transmission vehicle.Transmission `json:"transmission,omitempty"`
	Drive        vehicle.Drive        `json:"drive,omitempty"`
	Doors        int                  `json:"doors,omitempty"`
	// Power is in kW and agrees within 3%.
	Power int `json:"power,omitempty"`
	// TrimIDs, up to 1,000, says that the car is one of these trims. Answers that
	// no other field can express use it. Where two catalogues share an id, write "provider:id".
	TrimIDs []string `json:"trimIds,omitempty"`
	// Declined, up to 1,000, holds the ids of the options that a person turned down,
	// and the fields that they could not tell. [Question.None] and [Question.Unknown] fill it.
	Declined []string `json:"declined,omitempty"`
}

func (q *Query) check() error {
	h := &q.Hints
	words := len(h.Make) + len(h.Model) + len(h.Generation) + len(h.Badge) + len(h.Finish) + len(h.VIN)
	for _, word := range h.Words {
		words += len(word) + 1
	}
	switch {
	case q.MaxCandidates < 0 || q.MaxCandidates > maxCandidates:
		return fmt.Errorf("%w: %d candidates were asked for; the range is 1 to %d", vehicle.ErrInvalid, q.MaxCandidates, maxCandidates)
	case words > vehicle.MaxTextBytes:
		return fmt.Errorf("%w: the hints hold more than %d bytes of text", vehicle.ErrInvalid, vehicle.MaxTextBytes)
	}
	return cmp.Or(checkThreshold(q.Threshold), q.Filter.check())
}

// readValues puts the filter's values in their usual form: "gasolio" is [vehicle.Diesel]. One that is not known stays.
func (f *Filter) readValues(p *vehicle.Parser) {
	readValue(&f.Fuel, p.ParseFuel)
	readValue(&f.Body, p.ParseBody)
	readValue(&f.Transmission, p.ParseTransmission)
	readValue(&f.Drive, p.ParseDrive)
}

// readHints is like [Filter.readValues] for hints.
func readHints(h *vehicle.Hints, p *vehicle.Parser) {
	readValue(&h.Fuel, p.ParseFuel)
	readValue(&h.Body, p.ParseBody)
	readValue(&h.Transmission, p.ParseTransmission)
	readValue(&h.Drive, p.ParseDrive)
	readValue(&h.Color, p.ParseColor)
	readValue(&h.Condition, p.ParseCondition)
}

func readValue[T ~string](value *T, parse func(string) (T, error)) {
	if *value != "" {
		usual, _ := parse(string(*value))
		*value = cmp.Or(usual, *value)
	}
}

// check refuses what would otherwise be ignored, since a filter is a promise.
func (f *Filter) check() error {
	c := f.conditions()
	var wrong string
	switch {
	case len(f.Make)+len(f.Model) > vehicle.MaxTextBytes:
		wrong = "make and model are too long"
	case max(len(f.TrimIDs), len(f.Declined)) > maxTrimIDs:
		wrong = fmt.Sprintf("ids are more than %d", maxTrimIDs)
	case f.Fuel != "" && c.Fuel == 0 && c.Assist == 0:
		wrong = fmt.Sprintf("fuel %.40q is unknown", f.Fuel)
	case f.Body != "" && c.Body == 0:
		wrong = fmt.Sprintf("body %.40q is unknown", f.Body)
	case f.Transmission != "" && c.Gearbox == 0:
		wrong = fmt.Sprintf("transmission %.40q is unknown", f.Transmission)
	case f.Drive != "" && c.Drive == 0:
		wrong = fmt.Sprintf("drive %.40q is unknown", f.Drive)
	case f.Year < 0 || f.Doors != int(c.Doors) || f.Power != 0 && c.Power[0] == 0:
		wrong = "year, doors or power is out of range"
	default:
		return nil
	}
	return fmt.Errorf("%w: the filter's %s", vehicle.ErrInvalid, wrong)
}

// hints returns what the filter states about the car, its names apart.
func (f *Filter) hints() vehicle.Hints {
	return vehicle.Hints{
		Year: f.Year, Fuel: f.Fuel, Body: f.Body, Transmission: f.Transmission, Drive: f.Drive, Doors: f.Doors,
		Engine: vehicle.Engine{Power: f.Power}.WithBothPowers(),
	}
}

func (f *Filter) conditions() engine.Filter {
	hints := f.hints()
	hints.Engine.PowerHP = 0 // rounded, and the kW are exact
	conditions := engine.Filter{Facts: engine.FactsOfHints(&hints), Year: f.Year}
	if len(f.TrimIDs) > 0 {
		conditions.IDs = f.TrimIDs
	}
	return conditions
}

// declining returns the filter with more that was declined.
func (f *Filter) declining(ids ...string) Filter {
	more := *f
	more.Declined = slices.Concat(f.Declined, ids)
	return more
}

func (f *Filter) mayAsk(field vehicle.Field) bool { return !slices.Contains(f.Declined, string(field)) }

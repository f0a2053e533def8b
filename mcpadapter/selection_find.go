package mcpadapter

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// trimFilters is a match.Filter as the tools take it and offer it back.
type trimFilters struct {
	Year            string               `json:"year,omitempty"`
	ManufactureDate string               `json:"manufactureDate,omitempty" jsonschema:"MM-YYYY."`
	Fuel            vehicle.Fuel         `json:"fuelType,omitempty" enum:"DIESEL,PETROL,ELECTRIC,HYBRID,PLUG_IN_HYBRID,LPG,METHANE,HYDROGEN"`
	Body            vehicle.Body         `json:"bodyType,omitempty" enum:"SEDAN,HATCHBACK,SUV,ESTATE,COUPE,CONVERTIBLE,VAN,MINIVAN,PICKUP"`
	Transmission    vehicle.Transmission `json:"transmission,omitempty" enum:"MANUAL,AUTOMATIC"`
	Make            string               `json:"make,omitempty"`
	Model           string               `json:"model,omitempty"`
	Drive           vehicle.Drive        `json:"drive,omitempty" enum:"FWD,RWD,AWD"`
	Doors           int                  `json:"doors,omitempty" min:"1"`
	Power           int                  `json:"power,omitempty" min:"1" jsonschema:"In kW."`
	TrimIDs         []string             `json:"trimIds,omitempty"`
	Declined        []string             `json:"declined,omitempty"`
}

func filtersOf(f match.Filter) trimFilters {
	filters := trimFilters{
		Fuel: f.Fuel, Body: f.Body, Transmission: f.Transmission, Make: f.Make, Model: f.Model,
		Drive: f.Drive, Doors: f.Doors, Power: f.Power, TrimIDs: f.TrimIDs, Declined: f.Declined,
	}
	if f.Year != 0 {
		filters.Year = strconv.Itoa(f.Year)
	}
	return filters
}

func (f trimFilters) filter() (match.Filter, error) {
	year, ok := yearIn(f.Year, "2006")
	if !ok {
		return match.Filter{}, badArgument("filters.year", "must be a year such as 2019")
	}
	made, ok := yearIn(f.ManufactureDate, "1-2006", "1/2006", "1.2006", "2006-1", "2006")
	if !ok {
		return match.Filter{}, badArgument("filters.manufactureDate", "must be a month and year such as 03-2019")
	}
	if year != 0 && made != 0 && year != made {
		return match.Filter{}, badArgument("filters.year", "is %d but filters.manufactureDate is in %d; give one of them", year, made)
	}
	return match.Filter{
		Year: max(year, made), Fuel: f.Fuel, Body: f.Body, Transmission: f.Transmission, Make: f.Make, Model: f.Model,
		Drive: f.Drive, Doors: f.Doors, Power: f.Power, TrimIDs: f.TrimIDs, Declined: f.Declined,
	}, nil
}

// yearIn returns the year of a date, or zero if there is no date.
func yearIn(date string, layouts ...string) (year int, ok bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, strings.TrimSpace(date)); err == nil {
			return t.Year(), true
		}
	}
	return 0, date == ""
}

// searchArgs are the arguments that a single search and a batch share.
type searchArgs struct {
	Filters trimFilters   `json:"filters,omitzero" jsonschema:"Hard conditions."`
	Options searchOptions `json:"options,omitzero" jsonschema:"How to search."`
	languageArgs
	scopeArgs
}

type searchOptions struct {
	RequireExactMatch   bool  `json:"requireExactMatch,omitempty" default:"false" jsonschema:"No corrected typo or conflicting fact."`
	MaxCandidates       int   `json:"maxCandidates,omitempty" min:"1" max:"100" default:"5"`
	IncludeAlternatives *bool `json:"includeAlternatives,omitempty" default:"true"`
}

func (a searchArgs) query(scope vehicle.Scope, text string) (match.Query, error) {
	filter, err := a.Filters.filter()
	return match.Query{Scope: scope, Text: text, Filter: filter, MaxCandidates: a.Options.MaxCandidates, Exact: a.Options.RequireExactMatch}, err
}

// alternatives returns the runners-up to show beside a confident match.
func (o searchOptions) alternatives(candidates []match.Candidate) []trimChoice {
	if o.IncludeAlternatives != nil && !*o.IncludeAlternatives {
		return nil
	}
	return trimChoices(candidates[1:min(3, len(candidates))])
}

type findInput struct {
	Description string `json:"description" jsonschema:"A few words or a whole advert, of up to 32 KiB."`
	answerArgs
	searchArgs
}

func (s selectionTools) find() tool[findInput, searchOutcome] {
	return tool[findInput, searchOutcome]{
		name:  "find_vehicle_by_description",
		title: "Find a vehicle from a description",
		description: "Turn free text about a car into its exact catalogue trim. Pass the text unchanged. " +
			"high_confidence_match comes with the compiled vehicle. For multiple_candidates, do not guess: put the question to the person, then call again " +
			"with answers. no_matches says what to try instead. facts says how sure each thing about the car is.",
		effect:  reads,
		subject: "TRIM",
		run:     s.runFind,
		summary: searchOutcome.summary,
	}
}

// runFind returns no outcome while a question is on its way to the person.
func (s selectionTools) runFind(ctx context.Context, c *call, in findInput) (searchOutcome, error) {
	query, err := in.query(c.scope, in.Description)
	if err != nil {
		return searchOutcome{}, err
	}
	result, err := s.searchAsking(ctx, c, query, in.Answers)
	if err != nil || c.ask != nil {
		return searchOutcome{}, err
	}
	return s.outcomeOf(ctx, c, result, in.Options)
}

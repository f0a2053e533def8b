package mcpadapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

type addVehicleInput struct {
	Description string      `json:"description,omitempty" jsonschema:"The car in words, or its VIN alone. Mileage, price and plate are read from it too."`
	Filters     trimFilters `json:"filters,omitzero" jsonschema:"Hard conditions, with description."`
	answerArgs
	Template      vehicleFields `json:"template,omitempty" jsonschema:"A vehicle that another tool compiled. It needs a price and a condition."`
	BasicData     vehicleFields `json:"basicData,omitempty" jsonschema:"A car that is in no catalogue. Required: make, model, year, price, fuel, transmission, condition. Optional: version, doors, body, drive, seats, engine {size in cc, power in kW}."`
	UserOverrides vehicleFields `json:"userOverrides,omitempty" jsonschema:"What is true of this one car: price, condition (NEW, USED or KM0), mileage (km, or {value, unit: mi}), firstRegistration (2019-03), plate, vin, color, externalId, or any other field."`
	KeepIfUnsure  bool          `json:"keepIfUnsure,omitempty" jsonschema:"Store it even if its trim is unsure or not in the catalogue."`
	Another       bool          `json:"another,omitempty" jsonschema:"Add a twin of a car just added, when neither has a VIN, plate or externalId."`
	languageArgs
	scopeArgs
}

const vehicleAdded match.Status = "added"

const vinLength = 17

// addVehicleOutput has the search's outcome when there was a description.
type addVehicleOutput struct {
	Status  match.Status     `json:"status" enum:"added,multiple_candidates,no_matches" jsonschema:"Nothing was stored unless this is added."`
	Vehicle *vehicle.Vehicle `json:"vehicle,omitempty" jsonschema:"The vehicle as it is in stock, with its id."`
	Outcome intake.Outcome   `json:"outcome,omitempty" enum:"created,updated,unchanged,waiting"`
	history
	searchOutcome
}

func (s stockTools) add() tool[addVehicleInput, addVehicleOutput] {
	return tool[addVehicleInput, addVehicleOutput]{
		name:  "add_vehicle",
		title: "Add a vehicle to the stock",
		description: "Put a car in stock. Give one of description, template and basicData, and what else you know in userOverrides. " +
			"A description is added only on a confident match; otherwise put the question to the person and call again with answers. " +
			"Never make up a missing field. Give the externalId, vin and plate where there are any: a car that is in stock already is then updated. " +
			"The call is safe to repeat. update_vehicle lists the usual values.",
		effect:  overwrites,
		subject: "TRIM",
		run:     s.runAdd,
		summary: addVehicleOutput.summary,
	}
}

func (s stockTools) runAdd(ctx context.Context, c *call, in addVehicleInput) (addVehicleOutput, error) {
	overrides, err := transform.ParsePatch(in.UserOverrides.bytes())
	if err != nil {
		return addVehicleOutput{}, err
	}
	if len(in.Template)+len(in.BasicData) == 0 {
		in.Description = cmp.Or(in.Description, overrides.Set.VIN)
	}
	if err := in.checkMode(); err != nil {
		return addVehicleOutput{}, err
	}
	if country.Of(c.scope.Country).Miles && (in.UserOverrides.hasBareMileage() || in.BasicData.hasBareMileage()) {
		c.warnings = append(c.warnings, `a bare mileage is in km here; if it is miles, set it to {"value": ..., "unit": "mi"}`)
	}
	entry := intake.Entry{Text: in.Description, Vehicle: overrides.Set, Clear: overrides.Clear, Another: in.Another}
	if in.Description != "" {
		return s.addDescribed(ctx, c, in, entry)
	}
	if entry.Vehicle, err = in.given(overrides); err != nil {
		return addVehicleOutput{}, err
	}
	return s.take(ctx, c, entry, searchOutcome{})
}

// addDescribed matches an entry, which the person may be asked about first, and stores it if that is sure enough.
func (s stockTools) addDescribed(ctx context.Context, c *call, in addVehicleInput, entry intake.Entry) (_ addVehicleOutput, err error) {
	decoded := vin.Decode(entry.Text)
	byVIN := decoded.Valid // it says which car this is, whatever its trim
	switch {
	case s.matcher == nil && byVIN:
		return s.take(ctx, c, entry, searchOutcome{})
	case s.matcher == nil:
		return addVehicleOutput{}, badArgument("description", "needs a catalogue, which this server lacks; use basicData")
	}
	selection, query := selectionTools{s.matcher}, entry.Query(c.scope)
	if query.Filter, err = in.Filters.filter(); err != nil {
		return addVehicleOutput{}, err
	}
	result, err := selection.searchAsking(ctx, c, query, in.Answers)
	if entry.Match = &result; err != nil || c.ask != nil {
		return addVehicleOutput{}, err
	}
	found, err := selection.outcomeOf(ctx, c, result, searchOptions{})
	if found.Status == match.NoMatches && len(decoded.VIN) == vinLength && !strings.Contains(entry.Text, " ") && !byVIN {
		c.warnings = append(c.warnings, "that is not a valid VIN: "+decoded.Problem)
	}
	unsure := addVehicleOutput{Status: found.Status, searchOutcome: found}
	switch {
	case err != nil || found.Match == nil && !in.KeepIfUnsure && !byVIN:
		return unsure, err
	case found.Match != nil:
		return s.take(ctx, c, entry, found)
	}
	// The stock keeps the question, so the candidates and their filters are of no more use.
	out, err := s.take(ctx, c, entry, searchOutcome{Facts: found.Facts, Corrections: found.Corrections, SearchPath: found.SearchPath})
	if missing, ok := errors.AsType[*vehicle.MissingFieldsError](err); ok {
		c.warnings = append(c.warnings, "it cannot be stored without "+strings.Join(missing.Fields, ", ")+"; answer the question if there is one, or give that in userOverrides")
		return unsure, nil
	}
	return out, err
}

func (s stockTools) take(ctx context.Context, c *call, entry intake.Entry, found searchOutcome) (addVehicleOutput, error) {
	r, err := s.desk.Take(ctx, c.scope, entry)
	c.warnings, found.Question = append(c.warnings, r.Warnings...), c.questionOf(r.Question)
	return addVehicleOutput{vehicleAdded, new(forModel(r.Vehicle)), r.Outcome, historyOf(&r), found}, err
}

func (in addVehicleInput) checkMode() error {
	modes := 0
	for _, given := range []bool{in.Description != "", len(in.Template) > 0, len(in.BasicData) > 0} {
		if given {
			modes++
		}
	}
	switch {
	case modes != 1:
		return badArgument("", "must have exactly one of description, template and basicData")
	case in.Description == "" && !reflect.ValueOf(in.Filters).IsZero():
		return badArgument("filters", "goes only with description")
	case in.Description == "" && len(in.Answers) > 0:
		return badArgument("answers", "goes only with description")
	}
	return nil
}

// given returns the vehicle of a template or of basic data, which must have what
// the tool's contract requires of that form.
func (in addVehicleInput) given(overrides vehicle.Patch) (vehicle.Vehicle, error) {
	fields, basic := in.Template, len(in.BasicData) > 0
	if basic {
		fields = in.BasicData
	}
	v, err := transform.Parse(fields.bytes())
	if err == nil {
		v, err = overrides.Apply(v)
	}
	if err != nil {
		return v, err
	}
	v.Review.Declined = basic
	var missing []string
	need := func(path string, lacking bool) {
		if lacking {
			missing = append(missing, path)
		}
	}
	need("year", basic && v.Year == 0)
	need("fuel", basic && v.Fuel == "")
	need("transmission", basic && v.Transmission == "")
	need("price", v.Price == nil)
	need("condition", v.Condition == "")
	if missing != nil {
		return v, &vehicle.MissingFieldsError{Fields: missing}
	}
	return v, nil
}

func (out addVehicleOutput) summary() string {
	if out.Vehicle == nil {
		text := "Nothing was added. " + out.searchOutcome.summary()
		if out.PartialVehicle != nil && out.PartialVehicle.Model != "" {
			text += "\nTo store it now without a trim, call again with keepIfUnsure."
		} else if out.Question == nil {
			text += "\nTo store a car that the catalogue lacks, call again with keepIfUnsure, and its make and model in userOverrides."
		}
		return text
	}
	lines := []string{fmt.Sprintf("In stock (%s): %s", out.Outcome, stockLabel(*out.Vehicle)), out.history.summary()}
	if out.Question != nil {
		lines = append(lines, out.Question.inStock())
	}
	if out.Match != nil {
		return joinLines(append(lines, out.searchOutcome.summary())...)
	}
	return joinLines(append(lines, out.remarks())...)
}

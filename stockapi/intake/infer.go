package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// finding is what can be inferred about a car.
type finding struct {
	// Vehicle has the inferred values, which may be more than the car lacks.
	vehicle.Vehicle
	// trim and confidence are as in [stockapi.AddRequest].
	trim       vehicle.Trim
	confidence float64
	warnings   []string
}

// infer joins what a search and the VIN say about the car that the dealer gave. The
// result is nil if there was no search.
func (d *Desk) infer(ctx context.Context, given *vehicle.Vehicle, q *match.Query, result *match.Result) (f finding, err error) {
	if result != nil && d.opts.Matcher != nil {
		if f, err = d.fromSearch(ctx, given, q, result); err != nil {
			return f, err
		}
	}
	decoded, warning := fromVIN(given.VIN, cmp.Or(given.Make, f.Make), cmp.Or(given.Year, f.Year))
	if warning != "" {
		f.warnings = append(f.warnings, warning)
	}
	// The VIN is about this very car, but rounds the engine's size and has its own names.
	f.Body, f.Doors = cmp.Or(decoded.Body, f.Body), cmp.Or(decoded.Doors, f.Doors)
	parts.Fill(&f.Vehicle, &decoded)
	if given.Trim != "" {
		f.Finish = "" // it was read from that very name
	}
	// These are never inferred. A price here would be the catalogue's.
	f.VIN, f.Plate, f.Price, f.Mileage = "", "", nil, nil
	return f, nil
}

func (d *Desk) fromSearch(ctx context.Context, given *vehicle.Vehicle, q *match.Query, result *match.Result) (f finding, err error) {
	for _, problem := range result.Problems {
		if result.Status != match.NoMatches && problem.Field != vehicle.FieldVIN {
			f.warnings = append(f.warnings, problem.Message)
		}
	}
	ref := given.Catalog
	if result.Status == match.HighConfidence && !given.Review.Declined {
		if best := result.Candidates[0].Trim; ref.ID == "" || ref.ID == best.ID && cmp.Or(ref.Provider, best.Provider) == best.Provider {
			ref, f.trim, f.confidence = best.Ref(), best, result.Confidence
		}
	}
	if ref.ID != "" {
		return f, d.compile(ctx, &f, match.CompileRequest{Scope: q.Scope, Trim: ref, Hints: result.Hints})
	}
	if f.Vehicle, _, err = result.CompileFacts(0); err != nil {
		return f, err
	}
	if maker := result.Fact(vehicle.FieldMake); f.Make == "" && given.Make == "" && maker.Value != "" && !maker.Stated {
		f.Make, f.warnings = maker.Value, append(f.warnings, "the make "+maker.Value+" is a guess, since another has a model of that name")
	}
	f.Make, f.Model = cmp.Or(f.Make, result.Hints.Make), cmp.Or(f.Model, result.Hints.Model) // as typed, if not as known
	if len(result.Candidates) > 0 && !slices.ContainsFunc(result.Candidates, func(c match.Candidate) bool { return c.Trim.Class != vehicle.ClassLCV }) {
		f.Class = vehicle.ClassLCV // whichever trim it is
	}
	switch {
	case given.Review.Declined:
	case result.Status == match.MultipleCandidates:
		f.Review, err = openReview(q, result.Questions[0])
	case len(q.Filter.Declined) > 0:
		f.Review.Declined = true
	}
	return f, err
}

// compile keeps a trim that the catalogue lacks, since it may be another catalogue's.
func (d *Desk) compile(ctx context.Context, f *finding, req match.CompileRequest) (err error) {
	if f.trim.ID == "" {
		f.trim, err = d.opts.Matcher.Trim(ctx, req.Scope, req.Trim)
	}
	if err == nil {
		f.Vehicle, err = d.opts.Matcher.Compile(ctx, req)
	}
	if errors.Is(err, vehicle.ErrNotFound) {
		f.warnings = append(f.warnings, "the trim id is not in this catalogue, so it is kept but adds nothing")
		f.Make, f.Model = req.Hints.Make, req.Hints.Model
		return nil
	}
	return err
}

// fromVIN returns what a VIN says for sure about a car of a make, or why it is not to be believed.
func fromVIN(text, maker string, year int) (_ vehicle.Vehicle, warning string) {
	const firstYear = 1981 // before it, a chassis number was whatever the maker chose
	if text == "" || year != 0 && year < firstYear {
		return vehicle.Vehicle{}, ""
	}
	info := vin.Decode(text)
	switch {
	case !info.Valid:
		return vehicle.Vehicle{}, "VIN " + info.VIN + ": " + info.Problem
	case maker != "" && !strings.EqualFold(maker, info.Make) && !vin.CanBe(text, maker) && !samecar.Make(maker, info.Make):
		return vehicle.Vehicle{}, fmt.Sprintf("VIN %s is of the make %s, not %s", info.VIN, cmp.Or(info.Make, info.Manufacturer), maker)
	}
	v := vehicle.Vehicle{Model: info.Model, Year: info.Year, Body: info.Body, Doors: info.Doors, Engine: info.Engine}
	if info.TwinMake == "" {
		v.Make = info.Make
	}
	if info.Fuel != vehicle.Petrol && info.Fuel != vehicle.Hybrid { // makers file hybrids under either
		v.Fuel = info.Fuel
	}
	return v, ""
}

// hintsOf returns what a vehicle says that helps to match it.
func hintsOf(v *vehicle.Vehicle) vehicle.Hints {
	return vehicle.Hints{
		Make: v.Make, Model: v.Model, Year: v.Year, Registered: vehicle.Period{From: v.FirstRegistration, To: v.FirstRegistration},
		Fuel: v.Fuel, Body: v.Body, Transmission: v.Transmission, Drive: v.Drive, Engine: v.Engine, Doors: v.Doors, Seats: v.Seats,
		Condition: v.Condition, VIN: v.VIN,
	}
}

// stated returns what the dealer's own words say, out of hints that may hold more. It leaves the names to the catalogue.
func stated(h *vehicle.Hints) vehicle.Vehicle {
	v := vehicle.Vehicle{
		VIN: h.VIN, Plate: h.Plate, Mileage: h.Mileage, Price: h.Price, BaseColor: h.Color, Condition: h.Condition,
		Listing: vehicle.Listing{Owners: h.Owners, VAT: h.VAT, BatteryKWh: h.BatteryKWh, InspectionDue: h.InspectionDue},
	}
	if h.Registered.From == h.Registered.To {
		v.FirstRegistration = h.Registered.From
	}
	all := specification(h)
	for field, part := range map[vehicle.Field]string{
		vehicle.FieldYear: "year", vehicle.FieldFuel: "fuel", vehicle.FieldBody: "body", vehicle.FieldTransmission: "transmission",
		vehicle.FieldDrive: "drive", vehicle.FieldDoors: "doors", vehicle.FieldSeats: "seats",
		vehicle.FieldEngineSize: "engine.size", vehicle.FieldPower: "engine.power",
	} {
		if slices.ContainsFunc(h.Spans, func(s vehicle.Span) bool { return s.Field == field }) {
			parts.Copy(&v, &all, part)
		}
	}
	return v
}

func specification(h *vehicle.Hints) vehicle.Vehicle {
	return vehicle.Vehicle{Year: h.Year, Fuel: h.Fuel, Body: h.Body, Transmission: h.Transmission, Drive: h.Drive, Engine: h.Engine, Doors: h.Doors, Seats: h.Seats}
}

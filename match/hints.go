package match

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// knowledge is a query with all else that is known about its car.
type knowledge struct {
	// Request's hints are the filter's names, the query's hints and the VIN's, in that order.
	resolve.Request
	// taught is the trim that the tenant confirmed for this wording, and vague says that the lesson may be too general.
	taught *vehicle.Trim
	vague  bool
	// dispute is set while nobody has said whether the VIN or the text is right.
	dispute  *dispute
	problems []Problem
}

func (s *search) gather(ctx context.Context, q *Query, said *vehicle.Hints) (known knowledge, err error) {
	known.Request = resolve.Request{Text: q.Text, Hints: q.Hints, Filter: q.Filter.conditions(), Declined: q.Filter.Declined, Exact: q.Exact}
	known.Shown = cmp.Or(q.MaxCandidates, defaultCandidates)
	known.Hints.Make, known.Hints.Model = cmp.Or(q.Filter.Make, q.Hints.Make), cmp.Or(q.Filter.Model, q.Hints.Model)
	if cmp.Or(said.VIN, q.Hints.VIN, said.Plate, q.Hints.Plate) != "" {
		if err := s.consultIdentity(ctx, &known, said); err != nil {
			return known, err
		}
	}
	for _, doubt := range said.Doubts {
		known.problems = append(known.problems, Problem{Field: doubt.Field, Message: doubt.String(), Code: string(doubt.Code), Stated: strings.Join(doubt.Values, ", ")})
	}
	err = s.recall(ctx, &known, said)
	return known, err
}

// hints returns all that is known, under the names that the catalogue led to.
// What the filter settles comes first, so that a vehicle compiled from them has it.
func (s *search) hints(said vehicle.Hints, known *vehicle.Hints, filter *Filter) vehicle.Hints {
	all := filter.hints()
	fill(&all, &said)
	fill(&all, known)
	all.Doubts, all.Words, all.Spans = said.Doubts, said.Words, said.Spans
	if r := &s.Reader; r.Make != nil {
		if all.Make = r.Make.Text; r.Model != nil {
			all.Model = r.Model.Text
		} else if r.MakeNaming == read.Given {
			all.Model = known.Model
		}
	}
	return all
}

// settleNumber takes back the guess that a bare number is the horsepower, if the car gives it another role.
func (s *search) settleNumber(h *vehicle.Hints, car engine.Car) {
	switch number, reading, ok := s.Ranker.BareNumber(car); {
	case !ok:
	case reading.Role == read.AsHorsepower:
		h.Engine.Power, h.Engine.PowerHP = 0, number
	case reading.Role == read.AsKilowatts:
		h.Engine.Power, h.Engine.PowerHP = number, 0
	default:
		h.Engine.Power, h.Engine.PowerHP = 0, 0
		h.Spans = slices.DeleteFunc(h.Spans, func(span vehicle.Span) bool { return span.Field == vehicle.FieldPower })
	}
	h.Engine = h.Engine.WithBothPowers()
}

// fill gives h the values that it lacks and other has.
func fill(h, other *vehicle.Hints) {
	h.Make, h.Model, h.Generation = cmp.Or(h.Make, other.Make), cmp.Or(h.Model, other.Model), cmp.Or(h.Generation, other.Generation)
	if h.Year == 0 || h.Year == other.Year {
		h.Year, h.Registered = other.Year, cmp.Or(h.Registered, other.Registered)
	}
	h.Fuel, h.Body = cmp.Or(h.Fuel, other.Fuel), cmp.Or(h.Body, other.Body)
	h.Transmission, h.Drive = cmp.Or(h.Transmission, other.Transmission), cmp.Or(h.Drive, other.Drive)
	h.Doors, h.Seats = cmp.Or(h.Doors, other.Doors), cmp.Or(h.Seats, other.Seats)
	fillEngine(&h.Engine, other.Engine)
	h.Badge, h.Finish = cmp.Or(h.Badge, other.Badge), cmp.Or(h.Finish, other.Finish)
	h.Mileage, h.Price = cmp.Or(h.Mileage, other.Mileage), cmp.Or(h.Price, other.Price)
	h.Color, h.Condition, h.VIN = cmp.Or(h.Color, other.Color), cmp.Or(h.Condition, other.Condition), cmp.Or(h.VIN, other.VIN)
	h.Plate, h.Owners, h.VAT = cmp.Or(h.Plate, other.Plate), cmp.Or(h.Owners, other.Owners), cmp.Or(h.VAT, other.VAT)
	h.BatteryKWh, h.InspectionDue = cmp.Or(h.BatteryKWh, other.BatteryKWh), cmp.Or(h.InspectionDue, other.InspectionDue)
	if len(h.Equipment) == 0 {
		h.Equipment = other.Equipment
		return
	}
	for _, feature := range other.Equipment {
		if !slices.Contains(h.Equipment, feature) {
			h.Equipment = append(slices.Clip(h.Equipment), feature)
		}
	}
}

func fillEngine(e *vehicle.Engine, other vehicle.Engine) {
	e.Size, e.Cylinders = cmp.Or(e.Size, other.Size), cmp.Or(e.Cylinders, other.Cylinders)
	if e.Power == 0 && e.PowerHP == 0 {
		e.Power, e.PowerHP = other.Power, other.PowerHP
	}
}

// overruled reports a hinted gearbox that the text has won over. A feed's column is often a default, so it costs no confidence.
func overruled(used, hinted *vehicle.Hints, filter *Filter) []Problem {
	if a, b := engine.FactsOfHints(used).Gearbox, engine.FactsOfHints(hinted).Gearbox; b != 0 && a != b && filter.Transmission == "" {
		return []Problem{problem(vehicle.FieldTransmission, "hint_overruled", a.String(), b.String())}
	}
	return nil
}

package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/text/equipment"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// CompileRequest names a trim and what is known about the one car.
type CompileRequest struct {
	Scope vehicle.Scope
	// Trim may be any of the catalogue's: a search's pick, a person's, or a stored id.
	Trim vehicle.TrimRef
	// Hints add the year, mileage, colour, price, VIN, plate and equipment, and whatever the trim leaves unknown.
	Hints vehicle.Hints
}

// Compile builds a stock-ready vehicle from a trim, or returns [vehicle.ErrNotFound].
// What neither the trim nor the hints give stays unknown.
func (m *Matcher) Compile(ctx context.Context, req CompileRequest) (vehicle.Vehicle, error) {
	s, err := m.begin(ctx, req.Scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	defer s.done()
	readHints(&req.Hints, s.parser)
	v, err := s.compile(ctx, req.Trim, &req.Hints)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	if req.Scope.Class == "" && v.Body == vehicle.Van { // a catalogue may list a van among its cars too
		s.foundClass = vehicle.ClassLCV
	}
	v.Class = cmp.Or(v.Class, s.foundClass)
	addHints(&v, &req.Hints)
	return v.Clone(), nil
}

func (s *search) compile(ctx context.Context, ref vehicle.TrimRef, hints *vehicle.Hints) (vehicle.Vehicle, error) {
	catalog, isCompiler := s.catalog.(Compiler)
	if !isCompiler || ref.ID == "" {
		t, err := s.trim(ctx, ref)
		if err != nil {
			return vehicle.Vehicle{}, err
		}
		return s.compileRow(&t, hints), nil
	}
	v, err := orAmongVans(s, func(scope vehicle.Scope) (vehicle.Vehicle, error) { return catalog.Compile(ctx, scope, ref) })
	v.Catalog = cmp.Or(v.Catalog, ref)
	if t := loadedTrim(s.Index, ref); t != nil {
		// Where the row is silent a search went by the hints, so the vehicle must too.
		row := s.compileRow(t, &vehicle.Hints{})
		v.Fuel, v.Body = unlessSilent(v.Fuel, row.Fuel, hints.Fuel), unlessSilent(v.Body, row.Body, hints.Body)
		v.Transmission = unlessSilent(v.Transmission, row.Transmission, hints.Transmission)
		v.Drive, v.Doors = unlessSilent(v.Drive, row.Drive, hints.Drive), unlessSilent(v.Doors, row.Doors, hints.Doors)
	}
	return v, err
}

// unlessSilent returns the compiled value, or the hinted one if the trim's row has none.
func unlessSilent[T comparable](compiled, row, hinted T) T {
	var unknown T
	if row == unknown {
		return cmp.Or(hinted, compiled)
	}
	return compiled
}

// compileRow reads a row as a search does, where its name wins over its columns.
func (s *search) compileRow(t *vehicle.Trim, hints *vehicle.Hints) vehicle.Vehicle {
	car := s.lone(s.nameOf(t.Make, t.Model), t)
	facts := car.Facts()
	names := facts.Names()
	v := vehicle.Vehicle{
		Class: t.Class, Make: t.Make, Model: t.Model, Trim: t.Name, Catalog: t.Ref(),
		Fuel:         cmp.Or(vehicle.Fuel(names.Fuel), t.Fuel),
		Body:         cmp.Or(vehicle.Body(names.Body), t.Body),
		Transmission: cmp.Or(vehicle.Transmission(names.Gearbox), t.Transmission),
		Drive:        cmp.Or(vehicle.Drive(names.Drive), t.Drive),
		Engine:       engineOf(t.Engine, facts, hints.Engine),
		Doors:        cmp.Or(int(facts.Doors), t.Doors),
		Seats:        cmp.Or(int(facts.Seats), t.Seats),
	}
	// A mild hybrid passes both as its fuel and as a hybrid, so it is what it was found as.
	if facts.Assist == lexicon.Mild && hints.Fuel != v.Fuel && (hints.Fuel == vehicle.Hybrid || hints.Fuel == "" && t.Fuel == vehicle.Hybrid) {
		v.Fuel = vehicle.Hybrid
	} else if facts.Assist == lexicon.Mild && facts.Fuel == 0 && hints.Fuel != vehicle.Electric {
		v.Fuel = cmp.Or(hints.Fuel, v.Fuel)
	}
	if hints.Fuel == vehicle.LPG && v.Fuel == vehicle.Petrol { // it was converted
		v.Fuel = vehicle.LPG
	}
	if t.EngineLevel || car.Trait(read.Finish) == 0 {
		v.Finish = hints.Finish
	}
	return v
}

// engineOf completes a trim's columns from its name. A name's "115 CV" is kept
// when it fits the listed 85 kW, which would otherwise convert to 116. Where the
// two differ a search accepts either, so the one nearer to the stated power stands.
func engineOf(e vehicle.Engine, named *read.Facts, stated vehicle.Engine) vehicle.Engine {
	e.Size = cmp.Or(e.Size, int(named.Size[0]))
	gap := func(a, b int) int { return max(a-b, b-a) }
	switch name, column, want := engine.Kilowatts(named), e.WithBothPowers().Power, stated.WithBothPowers().Power; {
	case column == 0 || gap(name, column) <= 1:
		e.PowerHP = engine.Horsepower(named)
	case want != 0 && gap(name, want) < gap(column, want):
		e.Power, e.PowerHP = 0, engine.Horsepower(named)
	}
	return e.WithBothPowers()
}

func addHints(v *vehicle.Vehicle, h *vehicle.Hints) {
	v.Year, v.VIN = cmp.Or(h.Year, v.Year), cmp.Or(h.VIN, v.VIN)
	if h.Registered.From == h.Registered.To {
		v.FirstRegistration = cmp.Or(h.Registered.From, v.FirstRegistration)
	}
	v.Mileage, v.Price = cmp.Or(h.Mileage, v.Mileage), cmp.Or(h.Price, v.Price)
	v.BaseColor, v.Condition = cmp.Or(h.Color, v.BaseColor), cmp.Or(h.Condition, v.Condition)

	v.Fuel, v.Body = cmp.Or(v.Fuel, h.Fuel), cmp.Or(v.Body, h.Body)
	v.Transmission, v.Drive = cmp.Or(v.Transmission, h.Transmission), cmp.Or(v.Drive, h.Drive)
	v.Doors, v.Seats = cmp.Or(v.Doors, h.Doors), cmp.Or(v.Seats, h.Seats)
	fillEngine(&v.Engine, h.Engine)
	v.Plate = cmp.Or(vehicle.NormalizePlate(h.Plate), v.Plate)
	addExtras(&v.Listing, h)
}

// addExtras adds what an advert says beyond the specification, and the features that the listing does not show yet.
func addExtras(l *vehicle.Listing, h *vehicle.Hints) {
	l.Owners, l.VAT = cmp.Or(h.Owners, l.Owners), cmp.Or(h.VAT, l.VAT)
	l.BatteryKWh, l.InspectionDue = cmp.Or(h.BatteryKWh, l.BatteryKWh), cmp.Or(h.InspectionDue, l.InspectionDue)
	var shown equipment.Set
	for _, item := range slices.Concat(l.Features, l.Options) {
		shown |= equipment.In(item)
	}
	for _, name := range h.Equipment {
		item := equipment.Words(name)
		if features := equipment.In(item); features == 0 || features&^shown != 0 {
			l.Features = append(slices.Clip(l.Features), item)
		}
	}
}

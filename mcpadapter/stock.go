package mcpadapter

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
)

// Stock is the toolset that keeps a dealer's stock: get_vehicle, list_vehicles,
// get_price_range and, as writes, add_vehicle, update_vehicle, update_vehicles,
// update_vehicle_price and delete_vehicle.
// With a matcher it also has list_vehicle_questions and the write answer_vehicle_question.
type Stock struct {
	// Store is required. The tools that write are mounted only if it is a [stockapi.Stock].
	Store stockapi.Reader
	// Matcher lets add_vehicle take a plain description.
	Matcher *match.Matcher
	// Desk does the work. Set it, over the same Store and Matcher, to share your
	// program's own or to observe the writes. By default the toolset makes one.
	Desk *intake.Desk
}

func (s *Stock) mount(m *mounter) error {
	if s.Store == nil {
		return fmt.Errorf("%w: the stock toolset needs a Store", vehicle.ErrInvalid)
	}
	stock, writable := s.Store.(stockapi.Stock)
	if !writable { // the desk's writes are then never called
		stock = struct {
			stockapi.Reader
			stockapi.Writer
		}{Reader: s.Store}
	}
	set := toolset{mounter: m, service: "STOCK"}
	tools := stockTools{s.Store, cmp.Or(s.Desk, intake.New(stock, &intake.Options{Matcher: s.Matcher, Words: m.opts.Words})), s.Matcher}
	addTool(set, tools.get())
	addTool(set, tools.list())
	addTool(set, tools.priceRange())
	if !writable {
		return nil
	}
	addTool(set, tools.add())
	addTool(set, tools.update())
	addTool(set, tools.updateMany())
	addTool(set, tools.updatePrice())
	addTool(set, tools.remove())
	if s.Matcher != nil {
		addTool(set, tools.listQuestions())
		addTool(set, tools.answerQuestion())
	}
	return nil
}

// stockTools has a method for each tool, which returns its definition.
type stockTools struct {
	stock   stockapi.Reader
	desk    *intake.Desk
	matcher *match.Matcher // may be nil
}

// carKeys name a vehicle in stock. Each kind has its own argument, so that the
// stock number 12 is never taken for the id 12.
type carKeys struct {
	VehicleID   int64  `json:"vehicleId,omitempty" min:"1" jsonschema:"The car's id."`
	VIN         string `json:"vin,omitempty" jsonschema:"Or its VIN."`
	NumberPlate string `json:"numberPlate,omitempty" jsonschema:"Or plate."`
	ExternalID  string `json:"externalId,omitempty" jsonschema:"Or stock number."`
}

// idOf returns the id of the one car that all the given keys name.
func (s stockTools) idOf(ctx context.Context, scope vehicle.Scope, keys carKeys) (int64, error) {
	id := keys.VehicleID
	for _, key := range [...]struct{ kind, value string }{{"vin:", keys.VIN}, {"stock:", keys.ExternalID}, {"plate:", keys.NumberPlate}} {
		if key.value == "" {
			continue
		}
		v, err := s.desk.Find(ctx, scope, key.kind+key.value)
		if err != nil {
			return 0, err
		}
		if id = cmp.Or(id, v.ID); id != v.ID {
			return 0, badArgument("", "name two cars, vehicles %d and %d; give one key", id, v.ID)
		}
	}
	if id == 0 {
		return 0, badArgument("vehicleId", "is required, or else vin, numberPlate or externalId")
	}
	return id, nil
}

func (s stockTools) find(ctx context.Context, scope vehicle.Scope, keys carKeys) (vehicle.Vehicle, error) {
	id, err := s.idOf(ctx, scope, keys)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return s.stock.Get(ctx, scope, id)
}

// forModel leaves out what only the library can read.
func forModel(v vehicle.Vehicle) vehicle.Vehicle {
	v.Review.State = nil
	return v
}

// stockLabel describes a vehicle in one line.
func stockLabel(v vehicle.Vehicle) string {
	parts := []string{fmt.Sprintf("%s (vehicle %d)", joinWords(v.Make, v.Model, v.Trim, v.Finish), v.ID), labelled("", v.Year), "", "no price", ""}
	if v.Mileage != nil {
		parts[2] = fmt.Sprint(v.Mileage.Value, " ", v.Mileage.Unit)
	}
	if v.Price != nil {
		parts[3] = "price " + moneyText(v.Price)
	}
	if v.Status == vehicle.Reserved || v.Status == vehicle.Sold {
		parts[4] = strings.ToLower(string(v.Status))
	}
	if v.SalePrice != nil {
		parts[4] += " for " + moneyText(v.SalePrice)
	}
	return oneLine(joinGiven(", ", parts))
}

func moneyText(m *vehicle.Money) string { return joinWords(amountText(m.Amount), m.Currency) }

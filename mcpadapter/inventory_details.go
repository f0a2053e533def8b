package mcpadapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

type vinDetailsArgs struct {
	VIN string `json:"vin,omitempty" jsonschema:"Case, spaces and hyphens are ignored."`
	ID  int64  `json:"id,omitempty" jsonschema:"From a search, in place of the VIN."`
	scopeArgs
}

// carFacts is the little that a model needs of a listing. The seller's free text stays out of its context.
type carFacts struct {
	ID           int64                `json:"id,omitempty"`
	VIN          string               `json:"vin,omitempty"`
	Plate        string               `json:"plate,omitempty"`
	Reserved     bool                 `json:"reserved,omitempty"`
	Year         int                  `json:"year,omitempty"`
	Make         string               `json:"make,omitempty"`
	Model        string               `json:"model,omitempty"`
	Trim         string               `json:"trim,omitempty"`
	Price        float64              `json:"price,omitempty"`
	Currency     string               `json:"currency,omitempty"`
	Miles        *int                 `json:"miles,omitempty"`
	Kilometers   *int                 `json:"kilometers,omitempty"`
	Body         vehicle.Body         `json:"body_type,omitempty"`
	Color        string               `json:"exterior_color,omitempty"`
	Drive        vehicle.Drive        `json:"drivetrain,omitempty"`
	Fuel         vehicle.Fuel         `json:"fuel_type,omitempty"`
	Transmission vehicle.Transmission `json:"transmission,omitempty"`
}

type vinDetails struct {
	InStock bool `json:"in_stock" jsonschema:"When false, the other fields are what the VIN itself says."`
	carFacts
}

func (t inventoryTools) details(ctx context.Context, c *call, in vinDetailsArgs) (vinDetails, error) {
	v, inStock, err := t.find(ctx, c.scope, in)
	if err != nil {
		return vinDetails{}, err
	}
	c.meta = widgetView{Vehicle: &v, InStock: inStock}.meta()
	return vinDetails{inStock, factsOf(v)}, nil
}

func (t inventoryTools) find(ctx context.Context, scope vehicle.Scope, in vinDetailsArgs) (v vehicle.Vehicle, inStock bool, err error) {
	switch {
	case in.ID != 0:
		v, err = t.searcher.ByID(ctx, scope, in.ID)
	case in.VIN != "":
		v, err = t.searcher.ByVIN(ctx, scope, in.VIN)
	default:
		err = badArgument("vin", "or id is required")
	}
	if errors.Is(err, vehicle.ErrNotFound) && in.ID == 0 {
		v, err = decodedVehicle(in.VIN)
		return v, false, err
	}
	return v, true, err
}

func decodedVehicle(text string) (vehicle.Vehicle, error) {
	info := vin.Decode(text)
	if !info.Valid {
		return vehicle.Vehicle{}, fmt.Errorf("%w: that VIN is not in stock and is not valid: %s", vehicle.ErrInvalid, info.Problem)
	}
	return vehicle.Vehicle{
		VIN: info.VIN, Year: info.Year, Make: info.Make, Model: info.Model, Trim: strings.TrimSpace(info.Series + " " + info.Trim),
		Body: info.Body, Fuel: info.Fuel, Doors: info.Doors, Engine: info.Engine,
	}, nil
}

func factsOf(v vehicle.Vehicle) carFacts {
	facts := carFacts{
		ID: v.ID, VIN: v.VIN, Plate: v.Plate, Reserved: v.Status == vehicle.Reserved,
		Year: v.Year, Make: v.Make, Model: v.Model, Trim: strings.TrimSpace(v.Trim + " " + v.Finish),
		Body: v.Body, Color: cmp.Or(v.Color, string(v.BaseColor)), Drive: v.Drive, Fuel: v.Fuel, Transmission: v.Transmission,
	}
	if v.Price != nil {
		facts.Price, facts.Currency = v.Price.Amount, v.Price.Currency
	}
	if v.Mileage != nil {
		facts.Miles = new(v.Mileage.In(vehicle.Miles))
		if v.Mileage.Unit != vehicle.Miles {
			facts.Kilometers = &v.Mileage.Value
		}
	}
	return facts
}

// line words all the facts, for a client that shows the model only text.
func (f carFacts) line() string {
	name := cmp.Or(oneLine(labelled("", f.Year), f.Make, f.Model, f.Trim), "an unknown vehicle")
	price, mileage, status := "", "", ""
	if f.Price > 0 {
		price = oneLine(amountText(f.Price), f.Currency)
	} else if f.ID != 0 {
		price = "no price"
	}
	if f.Kilometers != nil {
		mileage = fmt.Sprint(*f.Kilometers, " km")
	} else if f.Miles != nil {
		mileage = fmt.Sprint(*f.Miles, " mi")
	}
	if f.Reserved {
		status = "reserved"
	}
	parts := []string{
		name, status, price, mileage, string(f.Body), f.Color, string(f.Fuel), string(f.Transmission), string(f.Drive),
		labelled("id", f.ID), labelled("VIN", f.VIN), labelled("plate", f.Plate),
	}
	return oneLine(joinGiven(", ", parts))
}

func (d vinDetails) text() string {
	if d.InStock {
		return "In stock: " + d.line() + "."
	}
	said := d.carFacts
	said.VIN = ""
	return fmt.Sprintf("%s is not in stock. The VIN decodes as %s.", d.VIN, said.line())
}

package mcpadapter

import (
	"context"
	"encoding/json"
	"maps"
	"strings"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
)

// usualValues steers a model to our spellings, since the enums are open and an unknown word would be stored.
const usualValues = "fuel: PETROL, DIESEL, ELECTRIC, HYBRID, PLUG_IN_HYBRID, LPG, METHANE. " +
	"transmission: MANUAL, AUTOMATIC. drive: FWD, RWD, AWD. body: SEDAN, HATCHBACK, SUV, ESTATE, COUPE, CONVERTIBLE, VAN, MINIVAN, PICKUP."

// vehicleFields is a vehicle, or a part of one, in either format.
type vehicleFields map[string]json.RawMessage

// bytes leaves out what our results add to a vehicle, so that one can be sent back whole.
func (f vehicleFields) bytes() []byte {
	own := vehicleFields{}
	maps.Copy(own, f)
	for _, key := range []string{warningsKey, "priceChanges", "daysInStock", "photoCount", "changed", "previous"} {
		delete(own, key)
	}
	return []byte(jsonOf(own))
}

// hasBareMileage reports whether there is a mileage without a unit, which package transform reads as kilometres.
func (f vehicleFields) hasBareMileage() bool {
	mileage := string(f["mileage"])
	return mileage != "" && mileage != "null" && mileage != `""` && mileage[0] != '{'
}

// change reads the fields as a change to a car in stock, whose own unit a bare mileage has.
func (f vehicleFields) change() (vehicle.Patch, error) {
	patch, err := transform.ParsePatch(f.bytes())
	if patch.Set.Mileage != nil && f.hasBareMileage() {
		patch.Set.Mileage.Unit = ""
	}
	return patch, err
}

// history is what a write did to a car that was in stock.
type history struct {
	Changed  []string         `json:"changed,omitempty" jsonschema:"The fields that differ."`
	Previous *vehicle.Vehicle `json:"previous,omitempty" jsonschema:"The values that they had, if any."`
}

func historyOf(r *intake.Receipt) history {
	if len(r.Changed) == 0 {
		return history{}
	}
	before := forModel(*r.Before)
	before.Status = sale.Status(&before)
	return history{r.Changed, new(parts.Pick(&before, r.Changed...))}
}

func (h history) summary() string {
	if h.Previous == nil {
		return ""
	}
	return "Changed " + strings.Join(h.Changed, ", ") + ". The values before, where it had any: " + jsonOf(h.Previous)
}

type updateVehicleInput struct {
	carKeys
	Updates   vehicleFields `json:"updates,omitempty" jsonschema:"Fields as get_vehicle or the Stock API names them, such as {\"engine\": {\"size\": 1995}, \"color\": \"Blue\"}. A null clears one. A bare mileage is in the car's own unit."`
	AddPhotos []string      `json:"addPhotos,omitempty" jsonschema:"In place of updates: URLs to add to its photos."`
	scopeArgs
}

func (s stockTools) update() tool[updateVehicleInput, updatedVehicle] {
	return tool[updateVehicleInput, updatedVehicle]{
		name:  "update_vehicle",
		title: "Change a vehicle in stock",
		description: "Change some fields of a vehicle in stock. Send only what changes; a list is replaced whole. " +
			"To record a sale, set status to SOLD, with salePrice if it is known; the other statuses are RESERVED and AVAILABLE. " + usualValues,
		effect: overwrites,
		run: func(ctx context.Context, c *call, in updateVehicleInput) (updatedVehicle, error) {
			if (len(in.Updates) == 0) == (len(in.AddPhotos) == 0) {
				return updatedVehicle{}, badArgument("", "must have either updates, with at least one field, or addPhotos")
			}
			patch, err := in.Updates.change()
			if err != nil {
				return updatedVehicle{}, err
			}
			return s.write(ctx, c, in.carKeys, func(id int64) (intake.Receipt, error) {
				if len(in.AddPhotos) > 0 {
					return s.desk.AddPhotos(ctx, c.scope, id, in.AddPhotos)
				}
				return s.desk.Change(ctx, c.scope, id, patch)
			})
		},
		summary: updatedVehicle.summary,
	}
}

type updatedVehicle struct {
	vehicle.Vehicle
	history
}

// write does something to the car that the keys name, and passes its warnings on.
func (s stockTools) write(ctx context.Context, c *call, keys carKeys, do func(id int64) (intake.Receipt, error)) (updatedVehicle, error) {
	id, err := s.idOf(ctx, c.scope, keys)
	if err != nil {
		return updatedVehicle{}, err
	}
	r, err := do(id)
	c.warnings = append(c.warnings, r.Warnings...)
	return updatedVehicle{forModel(r.Vehicle), historyOf(&r)}, err
}

func (out updatedVehicle) summary() string {
	if out.Previous == nil {
		return "Nothing changed, since it had those values: " + stockLabel(out.Vehicle)
	}
	return joinLines("Updated: "+stockLabel(out.Vehicle), out.history.summary())
}

type updatePriceInput struct {
	carKeys
	NewPrice float64 `json:"newPrice" min:"0" jsonschema:"What the buyer pays, tax included."`
	Currency string  `json:"currency,omitempty" jsonschema:"Defaults to the old price's, or the country's."`
	scopeArgs
}

func (s stockTools) updatePrice() tool[updatePriceInput, updatedVehicle] {
	return tool[updatePriceInput, updatedVehicle]{
		name:        "update_vehicle_price",
		title:       "Change a price",
		description: "Set the asking price of one vehicle in stock. The result has the old price.",
		effect:      overwrites,
		run: func(ctx context.Context, c *call, in updatePriceInput) (updatedVehicle, error) {
			patch := vehicle.Patch{Set: vehicle.Vehicle{Price: &vehicle.Money{Amount: in.NewPrice, Currency: in.Currency}}}
			return s.write(ctx, c, in.carKeys, func(id int64) (intake.Receipt, error) { return s.desk.Change(ctx, c.scope, id, patch) })
		},
		summary: updatedVehicle.summary,
	}
}

type deleteVehicleInput struct {
	carKeys
	Confirm bool `json:"confirm" jsonschema:"True only once the person has agreed."`
	scopeArgs
}

type deleteVehicleOutput struct {
	Deleted bool            `json:"deleted"`
	Vehicle vehicle.Vehicle `json:"vehicle" jsonschema:"The vehicle that was, or would be, deleted."`
}

func (s stockTools) remove() tool[deleteVehicleInput, deleteVehicleOutput] {
	return tool[deleteVehicleInput, deleteVehicleOutput]{
		name:  "delete_vehicle",
		title: "Delete a vehicle from the stock",
		description: "Delete a vehicle for good. For a car that was sold, set its status instead. " +
			"With confirm false it only returns the vehicle: show that to the person first.",
		effect: overwrites,
		run: func(ctx context.Context, c *call, in deleteVehicleInput) (deleteVehicleOutput, error) {
			v, err := s.find(ctx, c.scope, in.carKeys)
			if err == nil && in.Confirm {
				v, err = s.desk.Delete(ctx, c.scope, v.ID)
			}
			return deleteVehicleOutput{Deleted: in.Confirm, Vehicle: forModel(v)}, err
		},
		summary: func(out deleteVehicleOutput) string {
			if out.Deleted {
				return "Deleted: " + stockLabel(out.Vehicle)
			}
			return "Nothing was deleted. With confirm true, this goes for good: " + stockLabel(out.Vehicle)
		},
	}
}

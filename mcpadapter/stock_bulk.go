package mcpadapter

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
)

// maxBulkShown keeps a change to the whole stock from filling the caller's context.
const maxBulkShown = 50

type bulkInput struct {
	Filters    stockFilters  `json:"filters,omitzero" jsonschema:"As in list_vehicles. None means every unsold car."`
	VehicleIDs []int64       `json:"vehicleIds,omitempty" jsonschema:"In place of filters."`
	Percent    float64       `json:"percent,omitempty" jsonschema:"Added to each price: -5 takes 5% off."`
	Amount     float64       `json:"amount,omitempty" jsonschema:"Added to each price: -500 takes 500 off."`
	RoundTo    float64       `json:"roundTo,omitempty" min:"0" jsonschema:"Rounds each price to a multiple of it."`
	Updates    vehicleFields `json:"updates,omitempty" jsonschema:"As in update_vehicle."`
	Token      string        `json:"previewToken,omitempty" jsonschema:"From the preview, once the person agrees."`
	scopeArgs
}

type bulkOutput struct {
	Applied  bool       `json:"applied"`
	Token    string     `json:"previewToken,omitempty"`
	Matched  int        `json:"matched"`
	Changed  int        `json:"changed"`
	Doubtful int        `json:"withWarnings"`
	Vehicles []bulkItem `json:"vehicles" jsonschema:"Up to 50, those with warnings first."`
}

type bulkItem struct {
	VehicleID int64            `json:"vehicleId"`
	Name      string           `json:"name"`
	Previous  *vehicle.Vehicle `json:"previous,omitempty"`
	New       *vehicle.Vehicle `json:"new,omitempty"`
	Warnings  []string         `json:"warnings,omitempty"`
}

func (s stockTools) updateMany() tool[bulkInput, bulkOutput] {
	return tool[bulkInput, bulkOutput]{
		name:  "update_vehicles",
		title: "Reprice or change many vehicles",
		description: "Reprice or change up to 1,000 vehicles. The first call changes nothing and returns a preview: show it to the person, " +
			"then repeat the call with its previewToken.",
		effect: overwrites,
		refine: func(input *jsonschema.Schema) {
			for _, filter := range input.Properties["filters"].Properties {
				filter.Description = "" // list_vehicles has them
			}
		},
		run:     s.runUpdateMany,
		summary: bulkOutput.summary,
	}
}

func (s stockTools) runUpdateMany(ctx context.Context, c *call, in bulkInput) (bulkOutput, error) {
	if in.VehicleIDs != nil && len(in.VehicleIDs) == 0 {
		return bulkOutput{}, badArgument("vehicleIds", "is empty; leave it out to choose by filters")
	}
	patch, err := in.Updates.change()
	if err != nil {
		return bulkOutput{}, err
	}
	receipts, token, err := s.desk.ChangeAll(ctx, c.scope, intake.Bulk{
		Cars: in.Filters.request(), IDs: in.VehicleIDs, Patch: patch, Percent: in.Percent, Amount: in.Amount, RoundTo: in.RoundTo, Confirm: in.Token,
	})
	if err != nil {
		return bulkOutput{}, err
	}
	out := bulkOutput{Applied: in.Token != "", Matched: len(receipts)}
	for _, r := range receipts {
		v := &r.Vehicle
		item := bulkItem{VehicleID: v.ID, Name: oneLine(labelled("", v.Year), v.Make, v.Model, v.Trim), Previous: historyOf(&r).Previous, Warnings: r.Warnings}
		if item.Previous != nil {
			item.New = new(forModel(parts.Pick(v, r.Changed...)))
			out.Changed++
		}
		if len(r.Warnings) > 0 {
			out.Vehicles = slices.Insert(out.Vehicles, out.Doubtful, item)
			out.Doubtful++
		} else {
			out.Vehicles = append(out.Vehicles, item)
		}
	}
	if out.Vehicles = out.Vehicles[:min(len(out.Vehicles), maxBulkShown)]; !out.Applied && out.Changed > 0 {
		out.Token = token
	}
	return out, nil
}

func (out bulkOutput) summary() string {
	text := fmt.Sprintf("Changed %d of %d vehicles.", out.Changed, out.Matched)
	if !out.Applied {
		text = fmt.Sprintf("Preview, with nothing changed yet: %d of %d vehicles would change.", out.Changed, out.Matched)
	}
	if out.Doubtful > 0 {
		text += fmt.Sprintf(" Warning: %d have warnings, and are listed first.", out.Doubtful)
	}
	if len(out.Vehicles) < out.Matched {
		text += fmt.Sprintf(" Only %d are listed.", len(out.Vehicles))
	}
	if out.Token != "" {
		text += fmt.Sprintf(" Once the person agrees, repeat the call with previewToken %q.", out.Token)
	}
	return text
}

package mcpadapter

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

type inventoryArgs struct {
	Conditions []conditionArgs `json:"conditions" jsonschema:"What the buyer wants. An empty list finds everything."`
	Location   *locationArgs   `json:"location,omitempty" jsonschema:"Only dealers near a postal code or town of the country, or near coordinates."`
	Sort       inventory.Sort  `json:"sort,omitempty" jsonschema:"fit_score (the default), distance, or a numeric field with _asc or _desc, such as price_asc, miles_asc or year_desc."`
	Cursor     string          `json:"cursor,omitempty" jsonschema:"next_cursor or previous_cursor of an earlier result. Keep the other arguments the same."`
	Limit      int             `json:"limit,omitempty" min:"1" max:"100" jsonschema:"Listings on a page. Defaults to 12."`
	Relax      *bool           `json:"relax,omitempty" default:"true" jsonschema:"Whether to relax the conditions when nothing matches."`
	scopeArgs
}

type conditionArgs struct {
	Field    inventory.Field    `json:"field"`
	Operator inventory.Operator `json:"operator" jsonschema:"Numbers take =, <, <=, > and >=; a range is two conditions. Other fields take in and not_in. For features and semantic_tags, in means all of the list."`
	Value    json.RawMessage    `json:"value"`
	Level    int                `json:"preference_level,omitempty" min:"1" max:"5"`
}

type locationArgs struct {
	ZIP       string               `json:"zip,omitempty"`
	Town      string               `json:"town,omitempty"`
	Latitude  *float64             `json:"latitude,omitempty"`
	Longitude *float64             `json:"longitude,omitempty"`
	Radius    float64              `json:"radius,omitempty" jsonschema:"In a straight line. Defaults to 50 miles."`
	Unit      vehicle.DistanceUnit `json:"unit,omitempty" jsonschema:"mi (the default) or km."`
}

// describeConditions tells the model the library's own fields, values and default levels.
func describeConditions(input *jsonschema.Schema) {
	var numbers, lists, values, levels []string
	for _, f := range inventory.Fields() {
		if f.Operators[0] == inventory.In {
			lists = append(lists, string(f.Name))
		} else {
			numbers = append(numbers, string(f.Name))
		}
		if len(f.Values) > 0 {
			values = append(values, fmt.Sprintf("%s: %s.", f.Name, strings.Join(f.Values, ", ")))
		}
		if f.DefaultLevel != 3 {
			levels = append(levels, fmt.Sprintf("%s %d", f.Name, f.DefaultLevel))
		}
	}
	condition := input.Properties["conditions"].Items.Properties
	condition["field"].Description = fmt.Sprintf("Numbers: %s. Lists: %s. Only pickups and chassis cabs have a body_subtype.",
		strings.Join(numbers, ", "), strings.Join(lists, ", "))
	condition["preference_level"].Description = "From 1 (a plus) to 5 (never relaxed). Defaults: " + strings.Join(levels, ", ") + ", others 3."
	condition["value"] = &jsonschema.Schema{
		Description: "A number, or a list of strings. " + strings.Join(values, " "),
		AnyOf:       []*jsonschema.Schema{{Type: "number"}, {Type: "string"}, {Type: "array", Items: &jsonschema.Schema{Type: "string"}}},
	}
}

func (in inventoryArgs) query() (inventory.Query, error) {
	q := inventory.Query{Sort: in.Sort, Cursor: in.Cursor, Limit: in.Limit, Strict: !*in.Relax}
	for i, args := range in.Conditions {
		c, err := args.condition()
		if err != nil {
			return q, badArgument(fmt.Sprintf("conditions[%d].value", i), "must be a number or a list of strings")
		}
		q.Conditions = append(q.Conditions, c)
	}
	if l := in.Location; l != nil && *l != (locationArgs{}) {
		q.Location = &inventory.Location{PostalCode: l.ZIP, Town: l.Town, Radius: l.Radius, Unit: l.Unit}
		if l.Latitude != nil && l.Longitude != nil {
			q.Location.Place = &vehicle.Place{Latitude: *l.Latitude, Longitude: *l.Longitude}
		}
	}
	return q, nil
}

// condition leaves a value that does not suit its operator as a list, for the library to refuse with its reason.
func (args conditionArgs) condition() (inventory.Condition, error) {
	c := inventory.Condition{Field: args.Field, Operator: args.Operator, Level: args.Level}
	list := &jsonschema.Schema{Type: "array", MinItems: new(1), Items: &jsonschema.Schema{Type: "string"}}
	if err := (argumentReader{}).decode(args.Value, list, &c.Values); err != nil {
		return c, err
	}
	if n, err := strconv.ParseFloat(c.Values[0], 64); err == nil && len(c.Values) == 1 && strings.ContainsAny(string(c.Operator), "<=>") {
		c.Number, c.Values = n, nil
	}
	return c, nil
}

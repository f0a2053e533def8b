package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/trimline-go/trimline/vehicle"
)

type parseCommand struct {
	descriptions
	Country string `placeholder:"CC" help:"Where the text is from, as a two-letter code such as it or uk. It gives the currency and unit of a bare figure, the order of a date and the form of a plate."`
	ownWords
}

func (c *parseCommand) Run(con console) error {
	words, err := c.read()
	if err != nil {
		return err
	}
	parser, err := vehicle.NewParser(&vehicle.ParserOptions{Words: words})
	if err != nil {
		return err
	}
	if _, err := (vehicle.Scope{Country: c.Country}).Normalize(); err != nil {
		return err
	}
	return c.each(con, func(text string, out *bufio.Writer) error {
		hints, err := parser.ParseIn(c.Country, text)
		switch {
		case err != nil:
			return err
		case c.JSON:
			return json.NewEncoder(out).Encode(hints)
		}
		return printHints(out, &hints)
	})
}

// printHints prints a line for each field: its name, its value and the words that gave it.
func printHints(w io.Writer, h *vehicle.Hints) error {
	values := hintValues(h)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if h.Make != "" && !hasSpan(h, vehicle.FieldMake) {
		fmt.Fprintf(table, "make\t%s\tfrom the model\n", h.Make)
	}
	for _, span := range h.Spans {
		if span.Field != vehicle.FieldEquipment {
			fmt.Fprintf(table, "%s\t%s\t%q\n", span.Field, values[span.Field], span.Text)
		}
	}
	for _, feature := range h.Equipment {
		fmt.Fprintf(table, "%s\t%s\n", vehicle.FieldEquipment, feature)
	}
	if len(h.Words) > 0 {
		fmt.Fprintf(table, "other words\t\t%q\n", strings.Join(h.Words, " "))
	}
	for _, doubt := range h.Doubts {
		fmt.Fprintf(table, "Doubt: %s.\n", doubt)
	}
	if len(h.Spans)+len(h.Doubts) == 0 {
		fmt.Fprintln(table, "The text says nothing about a car.")
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func hasSpan(h *vehicle.Hints, field vehicle.Field) bool {
	return slices.ContainsFunc(h.Spans, func(s vehicle.Span) bool { return s.Field == field })
}

func hintValues(h *vehicle.Hints) map[vehicle.Field]string {
	values := map[vehicle.Field]string{
		vehicle.FieldMake: h.Make, vehicle.FieldModel: h.Model, vehicle.FieldGeneration: h.Generation,
		vehicle.FieldYear: strconv.Itoa(h.Year), vehicle.FieldFuel: string(h.Fuel), vehicle.FieldBody: string(h.Body),
		vehicle.FieldTransmission: string(h.Transmission), vehicle.FieldDrive: string(h.Drive),
		vehicle.FieldDoors: strconv.Itoa(h.Doors), vehicle.FieldSeats: strconv.Itoa(h.Seats),
		vehicle.FieldEngineSize: fmt.Sprintf("%d cc", h.Engine.Size),
		vehicle.FieldPower:      fmt.Sprintf("%d hp (%d kW)", h.Engine.PowerHP, h.Engine.Power),
		vehicle.FieldBadge:      h.Badge, vehicle.FieldFinish: h.Finish,
		vehicle.FieldColor: string(h.Color), vehicle.FieldCondition: string(h.Condition), vehicle.FieldVIN: h.VIN,
		vehicle.FieldPlate: h.Plate, vehicle.FieldOwners: strconv.Itoa(h.Owners), vehicle.FieldVAT: string(h.VAT),
		vehicle.FieldBattery: fmt.Sprintf("%g kWh", h.BatteryKWh), vehicle.FieldInspection: h.InspectionDue,
	}
	if when := h.Registered; when.From != when.To {
		values[vehicle.FieldYear] = when.From + " to " + when.To
	} else if when.From != "" {
		values[vehicle.FieldYear] = when.From
	}
	if h.Mileage != nil {
		values[vehicle.FieldMileage] = fmt.Sprintf("%d %s", h.Mileage.Value, h.Mileage.Unit)
	}
	if h.Price != nil {
		values[vehicle.FieldPrice] = strings.Replace(fmt.Sprintf("%.2f %s", h.Price.Amount, h.Price.Currency), ".00", "", 1)
	}
	return values
}

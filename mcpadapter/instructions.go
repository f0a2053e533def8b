package mcpadapter

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/country"
)

// usualCalls is the order of calls, a task to a line. A line is given only if each {tool} in it is mounted.
const usualCalls = `To identify a car, pass its text unchanged to {find_vehicle_by_description}. If the result is a question, ask the person and never guess; then repeat the call with the option's id added to answers.
To take a car in, call {add_vehicle} with its description or its VIN. It needs no search first.
Cars that are in stock with an open question are in {list_vehicle_questions}; settle each with {answer_vehicle_question}.
The dealer's own view of the stock is {list_vehicles}, and {get_vehicle} has all of one car. Name a car by its vehicleId, vin, numberPlate or externalId (stock number).
"What should I ask for it?" is {get_price_range}.
Reprice one car with {update_vehicle_price}, and many with {update_vehicles}. To reserve or sell one, set its status with {update_vehicle}; do not delete it.
A buyer's wishes go to {search_vehicles}, and {get-vin-details} shows one of its cars.
To see where a fact came from, call {lookup_vehicle} and then {explain_vehicle_field}.
`

var toolInText = regexp.MustCompile(`\{[^}]+\}`)

// withInstructions adds ours to those that the user gave the server, which are fixed when it is built.
func (m *mounter) withInstructions(next mcp.MethodHandler) mcp.MethodHandler {
	ours := m.instructions()
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if err != nil {
			return nil, err
		}
		switch greeting := result.(type) {
		case *mcp.InitializeResult:
			greeting.Instructions = joinLines(greeting.Instructions, ours)
		case *mcp.DiscoverResult:
			greeting.Instructions = joinLines(greeting.Instructions, ours)
		}
		return result, nil
	}
}

func (m *mounter) instructions() string {
	lines := []string{m.market()}
	for line := range strings.Lines(usualCalls) {
		mounted := true
		line = toolInText.ReplaceAllStringFunc(line, func(braced string) string {
			name := m.name(strings.Trim(braced, "{}"))
			mounted = mounted && slices.ContainsFunc(m.tools, func(t mountedTool) bool { return t.definition.Name == name })
			return name
		})
		if mounted {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	if !m.opts.AllowWrites {
		lines = append(lines, "These tools only read.")
	}
	return joinLines(append(lines, "Leave out companyId unless the person names another company. Tell the person of any warnings in a result.")...)
}

func (m *mounter) market() string {
	home := country.Of(m.opts.Scope.Country)
	if home.Code == "" {
		return "The car tools have no default country. Give country where you know it: it sets the market and the currency."
	}
	unit := "km"
	if home.Miles {
		unit = "miles"
	}
	text := fmt.Sprintf("The car tools' default country is %q, where odometers count %s", home.Code, unit)
	if home.Currency != "" {
		text += " and prices are in " + home.Currency
	}
	return text + "."
}

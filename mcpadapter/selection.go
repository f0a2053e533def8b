package mcpadapter

import (
	"context"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/vin"
)

const catalogService = "CATALOG"

// Selection is the toolset that finds a trim in a catalogue:
// find_vehicle_by_description, find_vehicles_batch, search_and_compile_vehicle,
// get_vehicle_suggestions, validate_vehicle_selection,
// get_vehicle_version_template, decode_vin and, as a write,
// confirm_vehicle_selection. With search_and_compile_vehicle come the makes,
// models and trims as resources, with completions.
type Selection struct {
	// Matcher is required. For decode_vin to offer trims, build it with
	// [match.Options.DecodeVIN].
	Matcher *match.Matcher
	// Pictures, when set, adds identify_vehicle_from_image. Its calls may take
	// 31 MiB, so raise your transport's limit to that.
	Pictures *picture.Scanner
}

func (s *Selection) mount(m *mounter) error {
	if s.Matcher == nil {
		return fmt.Errorf("%w: the selection toolset needs a Matcher", vehicle.ErrInvalid)
	}
	set := toolset{mounter: m, service: catalogService}
	tools := selectionTools{s.Matcher}
	addTool(set, tools.find())
	addTool(set, tools.batch())
	addTool(set, tools.browse())
	addTool(set, tools.suggest())
	addTool(set, tools.validate())
	addTool(set, tools.confirm())
	addTool(set, tools.template())
	addTool(set, tools.decodeVIN())
	if s.Pictures != nil {
		addTool(toolset{mounter: m, service: "PICTURE"}, tools.identify(s.Pictures))
	}
	if m.keeps(browseToolName) {
		m.extras = append(m.extras, catalogResources{mounter: m, selectionTools: tools}.addTo)
	}
	return nil
}

// selectionTools has a method for each tool, which returns its definition.
type selectionTools struct{ matcher *match.Matcher }

// trimArgs names a trim.
type trimArgs struct {
	TrimID   string `json:"trimId" jsonschema:"A trim id from a search."`
	Provider string `json:"provider,omitempty" jsonschema:"Defaults to the catalogue's own."`
}

func (a trimArgs) ref() vehicle.TrimRef { return vehicle.TrimRef{Provider: a.Provider, ID: a.TrimID} }

type validateInput struct {
	trimArgs
	Description string `json:"description,omitempty" jsonschema:"What was said about the car."`
	VIN         string `json:"vin,omitempty" jsonschema:"The car's VIN."`
	languageArgs
	scopeArgs
}

func (s selectionTools) validate() tool[validateInput, match.Validation] {
	return tool[validateInput, match.Validation]{
		name:  "validate_vehicle_selection",
		title: "Check a chosen trim",
		description: "Check that a trim exists in this market, and that it agrees with a description or a VIN. " +
			"Use it before stocking a trim that a person picked or that was stored earlier.",
		effect:  reads,
		subject: "TRIM",
		run: func(ctx context.Context, c *call, in validateInput) (match.Validation, error) {
			v, err := s.matcher.Validate(ctx, match.ValidateRequest{Scope: c.scope, Trim: in.ref(), Text: in.Description, VIN: in.VIN})
			v.Problems = mapped(v.Problems, c.translator.Problem)
			return v, err
		},
		summary: func(v match.Validation) string {
			if v.Valid && v.Trim != nil {
				return "Valid: " + trimLabel(*v.Trim) + "."
			}
			return "Not valid: " + strings.Join(problemMessages(v.Problems), "; ")
		},
	}
}

type confirmInput struct {
	Description string `json:"description" jsonschema:"The description, as it was typed."`
	trimArgs
	Undo bool `json:"undo,omitempty" jsonschema:"Forget what was confirmed for this description instead."`
	scopeArgs
}

type confirmOutput struct {
	Status    string           `json:"status" enum:"confirmed,forgotten"`
	Selection *match.Selection `json:"selection,omitempty"`
}

func (s selectionTools) confirm() tool[confirmInput, confirmOutput] {
	return tool[confirmInput, confirmOutput]{
		name:  "confirm_vehicle_selection",
		title: "Remember a choice",
		description: "Teach the matcher that, for this company, a description and wordings like it mean this trim. " +
			"Use it only after a person has chosen the trim. It replaces an earlier choice.",
		effect:  overwrites,
		subject: "SELECTION",
		run: func(ctx context.Context, c *call, in confirmInput) (confirmOutput, error) {
			if in.Undo {
				return confirmOutput{Status: "forgotten"}, s.matcher.Forget(ctx, c.scope, in.Description)
			}
			c.subject = "TRIM"
			selection, err := s.matcher.Confirm(ctx, match.ConfirmRequest{Scope: c.scope, Text: in.Description, Trim: in.ref()})
			return confirmOutput{Status: "confirmed", Selection: &selection}, err
		},
		summary: func(out confirmOutput) string {
			if out.Selection == nil {
				return "The choice is forgotten."
			}
			return fmt.Sprintf("From now on %q means trim %s.", out.Selection.Text, out.Selection.Trim.ID)
		},
	}
}

type templateInput struct {
	ProviderCode string `json:"providerCode" jsonschema:"A trim id from a search."`
	Provider     string `json:"provider,omitempty" jsonschema:"Defaults to the catalogue's own."`
	scopeArgs
}

func (s selectionTools) template() tool[templateInput, vehicle.Vehicle] {
	return tool[templateInput, vehicle.Vehicle]{
		name:        "get_vehicle_version_template",
		title:       "Compile a trim",
		description: "Compile a trim whose id you have into a vehicle, as a template for add_vehicle.",
		effect:      reads,
		subject:     "TRIM",
		run: func(ctx context.Context, c *call, in templateInput) (vehicle.Vehicle, error) {
			return s.matcher.Compile(ctx, match.CompileRequest{Scope: c.scope, Trim: vehicle.TrimRef{Provider: in.Provider, ID: in.ProviderCode}})
		},
		summary: func(v vehicle.Vehicle) string { return "Compiled " + joinWords(v.Make, v.Model, v.Trim) + "." },
	}
}

type decodeVINInput struct {
	VIN string `json:"vin" jsonschema:"Case, spaces and hyphens are ignored."`
	scopeArgs
}

type decodeVINOutput struct {
	vin.Info
	Candidates []trimChoice `json:"candidates" jsonschema:"The catalogue trims that the car may be, best first."`
}

func (s selectionTools) decodeVIN() tool[decodeVINInput, decodeVINOutput] {
	return tool[decodeVINInput, decodeVINOutput]{
		name:        "decode_vin",
		title:       "Decode a VIN",
		description: "Read what a VIN itself says (validity, make, model, year, and at times body, fuel and engine), and list the trims that it may be.",
		effect:      reads,
		run: func(ctx context.Context, c *call, in decodeVINInput) (decodeVINOutput, error) {
			info := vin.Decode(in.VIN)
			if !info.Valid {
				return decodeVINOutput{Info: info}, nil
			}
			result, err := s.matcher.Search(ctx, match.Query{Scope: c.scope, Text: info.VIN})
			return decodeVINOutput{Info: info, Candidates: trimChoices(result.Candidates)}, err
		},
		summary: decodeVINOutput.summary,
	}
}

func (out decodeVINOutput) summary() string {
	if !out.Valid {
		return "Not a valid VIN: " + out.Problem
	}
	car := joinWords(out.Make, out.Model, strings.Join(out.Models, " or "))
	if car == "" {
		car = "an unknown make"
	}
	if out.Year != 0 {
		car += fmt.Sprintf(", model year %d", out.Year)
	}
	return fmt.Sprintf("%s is a valid VIN: %s. Candidate trims: %d.%s", out.VIN, car, len(out.Candidates), listChoices(out.Candidates))
}

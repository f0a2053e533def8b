package mcpadapter

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	browseToolName = "search_and_compile_vehicle"
	// trimsPerPage keeps a model with hundreds of trims from filling the caller's context.
	trimsPerPage = 50
)

type browseInput struct {
	Make    string      `json:"makeNameOrId,omitempty" jsonschema:"The make."`
	Model   string      `json:"modelNameOrId,omitempty" jsonschema:"The model."`
	Trim    string      `json:"trimDescription,omitempty" jsonschema:"A trim's name, or words from it."`
	Filters trimFilters `json:"filters,omitzero" jsonschema:"Hard conditions."`
	Page    int         `json:"page,omitempty" min:"0" max:"1000000" jsonschema:"Of 50 trims, counting from 0."`
	answerArgs
	languageArgs
	scopeArgs
}

// browseOutput is a list to choose from, or the outcome of a search within one model.
type browseOutput struct {
	Status     match.Status    `json:"status" enum:"select_make,select_model,select_trim,high_confidence_match,multiple_candidates,no_matches"`
	Make       string          `json:"make,omitempty"`
	Model      string          `json:"model,omitempty"`
	Makes      []vehicle.Make  `json:"makes,omitempty"`
	Models     []vehicle.Model `json:"models,omitempty"`
	Trims      []vehicle.Trim  `json:"trims,omitempty"`
	TotalTrims int             `json:"totalTrims,omitempty" jsonschema:"The trims on all pages. To see others, add filters or ask for the next page."`
	searchOutcome
}

func (s selectionTools) browse() tool[browseInput, browseOutput] {
	return tool[browseInput, browseOutput]{
		name:  browseToolName,
		title: "Browse makes, models and trims",
		description: "Walk the catalogue a step at a time: nothing given lists the makes, a make lists its models, a model lists its trims, " +
			"and a trim that the description or the filters settle is compiled into a vehicle. Names may be misspelt.",
		effect:  reads,
		subject: "TRIM",
		run: func(ctx context.Context, c *call, in browseInput) (browseOutput, error) {
			filter, err := in.Filters.filter()
			if err != nil {
				return browseOutput{}, err
			}
			out, err := s.walk(ctx, c, match.BrowseRequest{Make: in.Make, Model: in.Model, Trim: in.Trim, Filter: filter}, in.Answers)
			first := min(in.Page*trimsPerPage, len(out.Trims))
			out.Trims = out.Trims[first:min(first+trimsPerPage, len(out.Trims))]
			return out, err
		},
		summary: browseOutput.summary,
	}
}

func (s selectionTools) walk(ctx context.Context, c *call, req match.BrowseRequest, answers []string) (browseOutput, error) {
	var menu match.Menu
	_, err := c.follow(answers, req.Filter, func(filter match.Filter) (_ match.Result, err error) {
		req.Scope, req.Filter = c.scope, filter
		menu, err = s.matcher.Browse(ctx, req)
		return *cmp.Or(menu.Result, &match.Result{}), err
	})
	if err != nil {
		return browseOutput{}, err
	}
	out := browseOutput{Make: menu.Make, Model: menu.Model}
	if menu.Result != nil {
		out.searchOutcome, err = s.outcomeOf(ctx, c, *menu.Result, searchOptions{})
		out.Status = menu.Result.Status
	} else {
		out.Status = "select_" + match.Status(menu.Level)
		out.Makes, out.Models, out.Trims, out.TotalTrims = menu.Makes, menu.Models, menu.Trims, len(menu.Trims)
	}
	out.addProblems(c, menu.Problems)
	out.SearchPath = searchSteps(menu.Path)
	return out, err
}

func (out browseOutput) summary() string {
	var heading string
	var names []string
	switch out.Status {
	case "select_make":
		heading, names = "Makes", mapped(out.Makes, func(m vehicle.Make) string { return m.Name })
	case "select_model":
		heading, names = out.Make+" models", mapped(out.Models, func(m vehicle.Model) string { return joinWords(m.Name, m.Generation) })
	case "select_trim":
		heading = joinWords(out.Make, out.Model, "trims")
		names = mapped(out.Trims, func(t vehicle.Trim) string { return fmt.Sprintf("%s (trim id %s)", t.Name, t.ID) })
	default:
		return out.searchOutcome.summary()
	}
	const shown = 20
	total := max(len(names), out.TotalTrims)
	if names = names[:min(shown, len(names))]; total > len(names) {
		names = append(names, fmt.Sprintf("and %d more", total-len(names)))
	}
	return joinLines(out.remarks(), fmt.Sprintf("%s (%d): %s", heading, total, strings.Join(names, ", ")))
}

type suggestInput struct {
	PartialInfo struct {
		Make  string `json:"make,omitempty"`
		Model string `json:"model,omitempty"`
		Year  int    `json:"year,omitempty"`
	} `json:"partialInfo,omitzero" jsonschema:"What little is known."`
	Reason match.Reason `json:"reason,omitempty" enum:"no_matches,too_many_matches,unclear_input" jsonschema:"What went wrong."`
	languageArgs
	scopeArgs
}

func (s selectionTools) suggest() tool[suggestInput, searchAdvice] {
	return tool[suggestInput, searchAdvice]{
		name:        "get_vehicle_suggestions",
		title:       "Suggest what to try next",
		description: "Get advice after a search found nothing or too much: similar makes and models, and the questions that narrow a model down.",
		effect:      reads,
		run: func(ctx context.Context, c *call, in suggestInput) (searchAdvice, error) {
			known := in.PartialInfo
			suggestions, err := s.matcher.Suggest(ctx, match.SuggestRequest{Scope: c.scope, Make: known.Make, Model: known.Model, Year: known.Year, Reason: in.Reason})
			return c.adviceOf(suggestions), err
		},
		summary: func(advice searchAdvice) string { return advice.RecommendedAction },
	}
}

package mcpadapter

import (
	"context"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

type batchInput struct {
	Descriptions []string `json:"descriptions" min:"1" max:"100" jsonschema:"One car each."`
	searchArgs
}

type batchOutput struct {
	Results []batchItem `json:"results" jsonschema:"One for each description, in the same order."`
}

// batchFailed is the status of an item that could not be searched.
const batchFailed match.Status = "error"

type batchItem struct {
	Index        int             `json:"index"`
	Status       match.Status    `json:"status" enum:"high_confidence_match,multiple_candidates,no_matches,error"`
	Confidence   float64         `json:"confidence"`
	Trim         *vehicle.Trim   `json:"trim,omitempty" jsonschema:"Set for a confident match only."`
	Alternatives []trimChoice    `json:"alternatives,omitempty"`
	Candidates   []trimChoice    `json:"candidates,omitempty"`
	Question     string          `json:"question,omitempty"`
	Options      []option        `json:"options,omitempty"`
	Facts        []match.Fact    `json:"facts,omitempty"`
	Problems     []match.Problem `json:"problems,omitempty"`
	Advice       string          `json:"recommendedAction,omitempty"`
	Error        *failure        `json:"error,omitempty"`
}

func (s selectionTools) batch() tool[batchInput, batchOutput] {
	return tool[batchInput, batchOutput]{
		name:  "find_vehicles_batch",
		title: "Find many vehicles",
		description: "Match up to 100 descriptions, in order. A bad one fails alone. " +
			"It compiles no vehicle. To answer a question, pass that description and answers to find_vehicle_by_description or add_vehicle.",
		effect:  reads,
		run:     s.runBatch,
		summary: batchOutput.summary,
		compact: batchOutput.compact,
	}
}

func (s selectionTools) runBatch(ctx context.Context, c *call, in batchInput) (out batchOutput, err error) {
	queries := make([]match.Query, len(in.Descriptions))
	for i, text := range in.Descriptions {
		if queries[i], err = in.query(c.scope, text); err != nil {
			return out, err
		}
	}
	for result, err := range s.matcher.SearchAll(ctx, slices.Values(queries)) {
		item := batchItem{Index: len(out.Results), Status: result.Status, Confidence: result.Confidence, Facts: result.Facts}
		item.Problems = mapped(result.Problems, c.translator.Problem)
		switch {
		case err != nil:
			item.Status, item.Error = batchFailed, describe(err, catalogService, "TRIM")
		case result.Status == match.HighConfidence:
			item.Trim, item.Alternatives = &result.Candidates[0].Trim, in.Options.alternatives(result.Candidates)
		case result.Status == match.MultipleCandidates:
			asked := c.questionOf(&result.Questions[0])
			item.Candidates, item.Question, item.Options = trimChoices(result.Candidates), asked.Text, asked.Options
		default:
			item.Advice = result.Suggestions.Action
		}
		out.Results = append(out.Results, item)
		c.progress(ctx, len(out.Results), len(queries))
	}
	return out, ctx.Err()
}

// progress tells a client that asked for it how far the call has come.
func (c *call) progress(ctx context.Context, done, total int) {
	if token := c.req.Params.GetProgressToken(); token != nil {
		// A notification that is lost costs the result nothing.
		_ = c.req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Total: float64(total)})
	}
}

func (out batchOutput) summary() string {
	count := map[match.Status]int{}
	for _, item := range out.Results {
		count[item.Status]++
	}
	return fmt.Sprintf("Of %d: %d matched, %d with a question, %d not found, %d failed.", len(out.Results),
		count[match.HighConfidence], count[match.MultipleCandidates], count[match.NoMatches], count[batchFailed])
}

// compactItem is a batchItem in few enough bytes for a model to read a hundred.
type compactItem struct {
	Index      int          `json:"index"`
	Status     match.Status `json:"status"`
	Confidence float64      `json:"confidence,omitempty"`
	Trim       string       `json:"trim,omitempty"`
	Likeliest  string       `json:"likeliest,omitempty"`
	Question   string       `json:"question,omitempty"`
	Options    []string     `json:"options,omitempty"`
	Facts      string       `json:"facts,omitempty"`
	Problems   []string     `json:"problems,omitempty"`
	Advice     string       `json:"recommendedAction,omitempty"`
	Error      *failure     `json:"error,omitempty"`
}

func (out batchOutput) compact() any {
	return map[string][]compactItem{"results": mapped(out.Results, func(item batchItem) compactItem {
		short := compactItem{
			Index: item.Index, Status: item.Status, Confidence: hundredths(item.Confidence), Question: item.Question,
			Options: mapped(item.Options, func(o option) string { return fmt.Sprintf("[%s] %s", o.ID, o.Label) }),
			Facts:   factsText(item.Facts), Problems: mapped(item.Problems, problemLine), Advice: item.Advice, Error: item.Error,
		}
		if item.Trim != nil {
			short.Trim = trimLabel(*item.Trim)
		} else if len(item.Candidates) > 0 {
			short.Likeliest = trimLabel(item.Candidates[0].Trim)
		}
		return short
	})}
}

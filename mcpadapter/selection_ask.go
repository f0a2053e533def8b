package mcpadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match"
)

const (
	// answerKey names both the request for input and the one field of its form.
	answerKey = "answer"
	// maxQuestions is how many questions one call may put to a person.
	maxQuestions = 3
	// multiRoundVersion is the first protocol in which a call can ask more than once.
	multiRoundVersion = "2026-07-28"
)

// question is a match.Question without its filters, and with "none" and "unknown" among its options.
type question struct {
	Field   string   `json:"field,omitempty"`
	Text    string   `json:"text"`
	Options []option `json:"options"`
}

type option struct {
	ID          string  `json:"id"`
	Label       string  `json:"label"`
	Probability float64 `json:"probability,omitempty"`
}

// questionOf words a question in the call's language.
func (c *call) questionOf(q *match.Question) *question {
	if q == nil {
		return nil
	}
	worded := c.translator.Question(*q)
	return &question{string(q.Field), worded.Text, mapped(allAnswers(worded), func(a match.Answer) option {
		return option{a.ID, a.Label, hundredths(a.Probability)}
	})}
}

func allAnswers(q match.Question) []match.Answer {
	return append(slices.Clip(q.Options), q.None, q.Unknown)
}

func (q *question) summary() string {
	return joinLines(q.Text, joinLines(mapped(q.Options, func(o option) string { return fmt.Sprintf("  [%s] %s", o.ID, oneLine(o.Label)) })...))
}

// answerArgs lets a model answer by ids. The server keeps nothing, so each call has them all.
type answerArgs struct {
	Answers []string `json:"answers,omitempty" max:"100" jsonschema:"All option ids chosen so far, in order."`
}

// follow searches, and then again for each answer. Each narrows the filter, so no question comes twice.
func (c *call) follow(answers []string, filter match.Filter, search func(match.Filter) (match.Result, error)) (match.Result, error) {
	for i := 0; ; i++ {
		result, err := search(filter)
		if err != nil || i == len(answers) {
			return result, err
		}
		chosen, err := c.translator.Result(result).Answer(answers[i])
		if err != nil {
			return match.Result{}, fmt.Errorf("%w (at answers[%d]; give every answer so far, in order, and keep the other arguments the same)", err, i)
		}
		filter, c.answers = chosen.Filter, append(c.answers, chosen.ID)
	}
}

// interview is the state of a call that has asked a question. It travels through
// the client, so any replica can take the answer. A client that alters it gains
// nothing: it holds only filters, which the client could have sent anyway.
type interview struct {
	Asked int `json:"asked"`
	// Answers are the ids of those before the question, and Filter is where they led.
	Answers  []string       `json:"answers"`
	Filter   match.Filter   `json:"filter"`
	Question match.Question `json:"question"`
}

// searchAsking follows the model's answers and, if the person can be asked, puts the
// matcher's next question to them by setting c.ask. The tool then runs again with the reply.
func (s selectionTools) searchAsking(ctx context.Context, c *call, query match.Query, answers []string) (match.Result, error) {
	var state interview
	mayAsk := c.canAsk()
	if reply, replied := c.req.Params.InputResponses[answerKey].(*mcp.ElicitResult); replied {
		if err := json.Unmarshal([]byte(c.req.Params.RequestState), &state); err != nil {
			return match.Result{}, badArgument("requestState", "must be sent back as it was received")
		}
		query.Filter, c.answers, answers = state.Filter, state.Answers, nil
		label, _ := reply.Content[answerKey].(string)
		chosen, unknown := match.Result{Questions: []match.Question{state.Question}}.Answer(label)
		answered := reply.Action == "accept" && unknown == nil
		if answered {
			query.Filter, c.answers = chosen.Filter, append(c.answers, chosen.ID)
		}
		mayAsk = mayAsk && answered && state.Asked < maxQuestions && c.req.ProtocolVersion() >= multiRoundVersion
	}
	result, err := c.follow(answers, query.Filter, func(filter match.Filter) (match.Result, error) {
		query.Filter = filter
		return s.matcher.Search(ctx, query)
	})
	if err != nil || result.Status != match.MultipleCandidates || !mayAsk {
		return result, err
	}
	return result, c.pose(interview{state.Asked + 1, c.answers, query.Filter, c.translator.Question(result.Questions[0])})
}

// canAsk reports whether the client shows forms. An older client on a stateless
// server has no capabilities on record, which is right: it cannot be reached.
func (c *call) canAsk() bool {
	client := c.req.ClientCapabilities()
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

func (c *call) pose(state interview) error {
	labels := mapped(allAnswers(state.Question), func(a match.Answer) any { return a.Label })
	choice := &jsonschema.Schema{Type: "string", Title: state.Question.Text, Enum: labels}
	form := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{answerKey: choice}, Required: []string{answerKey}}

	encoded, err := json.Marshal(state)
	c.ask = &mcp.CallToolResult{
		InputRequests: mcp.InputRequestMap{answerKey: &mcp.ElicitParams{Mode: "form", Message: state.Question.Text, RequestedSchema: form}},
		RequestState:  string(encoded),
	}
	return err
}

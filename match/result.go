package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/phrase"
	"github.com/trimline-go/trimline/vehicle"
)

// Status is the outcome of a search.
type Status string

// The outcomes.
const (
	// HighConfidence means that the first candidate's confidence is above the threshold.
	HighConfidence Status = "high_confidence_match"
	// MultipleCandidates means that some trims are plausible and none is sure.
	// The result holds at least one question.
	MultipleCandidates Status = "multiple_candidates"
	// NoMatches means that nothing is plausible. The result holds suggestions.
	NoMatches Status = "no_matches"
)

// Result is the answer to a [Query].
type Result struct {
	Status Status `json:"status"`
	// Confidence is the probability that the first candidate is right.
	Confidence float64 `json:"confidence"`
	// Candidates are different cars, best first. It is empty for [NoMatches].
	Candidates []Candidate `json:"candidates"`
	// Facts say how sure each thing about the real car is, whatever the status. A
	// field's likeliest value comes first, and then any other with a chance of one in ten.
	Facts []Fact `json:"facts"`
	// Questions, best first, are set for [MultipleCandidates].
	Questions []Question `json:"questions,omitempty"`
	// Assumptions are what the first candidate takes for granted because the text is silent.
	Assumptions []Assumption `json:"assumptions,omitempty"`
	// Corrections are the typos that were read as something else.
	Corrections []Correction `json:"corrections,omitempty"`
	// Problems are contradictions within the query, such as a VIN of another
	// make, and for [NoMatches] the reasons why nothing was found.
	Problems []Problem `json:"problems,omitempty"`
	// Suggestions is set for [NoMatches].
	Suggestions *Suggestions `json:"suggestions,omitempty"`
	// Hints is what the text and the query's hints said. Pass it to [Matcher.Compile].
	Hints vehicle.Hints `json:"hints"`
	// Path shows the way through make, model and trim.
	Path []Step `json:"searchPath"`
}

// Candidate is a trim that the text may mean.
type Candidate struct {
	Trim vehicle.Trim `json:"trim"`
	// Confidence is the probability that this is the car, given its rivals and
	// the chance that the catalogue lacks it.
	Confidence float64 `json:"confidence"`
	Fit        Fit     `json:"fit"`
}

// Question asks for the one thing that best tells the candidates apart.
type Question struct {
	// Field is what is asked about, and so the question's stable code.
	Field vehicle.Field `json:"field"`
	Text  string        `json:"text"`
	// Options are the answers, likeliest first.
	Options []Answer `json:"options"`
	// None is the answer "none of these". It leads to the less likely trims, and at last to [NoMatches].
	None Answer `json:"none"`
	// Unknown is the answer "don't know". It leads to another question, and at last
	// to [NoMatches] with the facts that are known.
	Unknown Answer `json:"unknown"`
}

// The ids of the two answers that every question has.
const (
	AnswerNone    = "none"
	AnswerUnknown = "unknown"
)

// Answer is one answer to a [Question].
type Answer struct {
	// ID is short, as "diesel" or "85kw" is, and the same whenever this answer is offered.
	ID    string `json:"id"`
	Label string `json:"label"`
	// Probability is the chance that this is the true answer. Those of the options and of None add up to 1.
	Probability float64 `json:"probability"`
	// Filter is the query's filter with this answer added. Put it in the query
	// and search again.
	Filter Filter `json:"filter"`
}

// Answer returns the answer that has an id or a label, in any letter case, from
// the first question that offers it. Any other is a [vehicle.ErrInvalid] that lists the right ones.
func (r Result) Answer(id string) (Answer, error) {
	var ids []string
	id = strings.TrimSpace(id)
	for _, q := range r.Questions {
		for _, a := range append(slices.Clip(q.Options), q.None, q.Unknown) {
			if strings.EqualFold(a.ID, id) || strings.EqualFold(a.Label, id) {
				return a, nil
			}
			if !slices.Contains(ids, a.ID) {
				ids = append(ids, a.ID)
			}
		}
	}
	if len(ids) == 0 {
		return Answer{}, fmt.Errorf("%w: there is no question to answer", vehicle.ErrInvalid)
	}
	return Answer{}, fmt.Errorf("%w: %.40q is not an answer; use one of %s", vehicle.ErrInvalid, id, strings.Join(ids, ", "))
}

// Assumption is a value taken from silence: no automatic mentioned, so manual.
type Assumption struct {
	Field vehicle.Field `json:"field"`
	Value string        `json:"value"`
}

// Correction is a typo and what it was read as.
type Correction struct {
	Field vehicle.Field `json:"field"`
	From  string        `json:"from"`
	To    string        `json:"to"`
}

// Problem is something wrong with a query or a selection.
type Problem struct {
	Field vehicle.Field `json:"field"`
	// Message is for people, in English. Package locale translates it.
	Message string `json:"message"`
	// Code says which kind of problem it is, and stays the same from release to release. docs/library.md lists the codes.
	Code string `json:"code,omitempty"`
	// Stated is what was said, and Value what that is at odds with. Either may be empty.
	Stated string `json:"stated,omitempty"`
	Value  string `json:"value,omitempty"`
}

// problem words the problem that has a code in package phrase.
func problem(field vehicle.Field, code, stated, value string) Problem {
	return Problem{Field: field, Code: code, Stated: stated, Value: value, Message: phrase.English(code, string(field), stated, value)}
}

// Step is one level of the cascade.
type Step struct {
	// Level is [vehicle.FieldMake], [vehicle.FieldModel] or [vehicle.FieldTrim].
	Level vehicle.Field `json:"level"`
	// Input is the words that were used, and Result what they led to. Either may be empty.
	Input  string `json:"input"`
	Result string `json:"result"`
}

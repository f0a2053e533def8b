package match

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// maxCasesBytes bounds a file of cases.
const maxCasesBytes = 64 << 20

// Label is what a careful dealer would make of a description.
type Label string

// The labels.
const (
	// LabelOne is a settled case: the dealer would pick one car and ask nothing.
	LabelOne Label = "one"
	// LabelSeveral is an open case: really different trims stay possible.
	LabelSeveral Label = "several"
	// LabelAbsent says that the catalogue lacks the car.
	LabelAbsent Label = "absent"
)

// Case is a description and its right answer.
type Case struct {
	Text  string `json:"text"`
	Label Label  `json:"verdict"`
	// IDs are the trims that fit, and none for an absent car. For one car, list every row that is that car.
	IDs []string `json:"ids"`
}

func (c Case) names(candidate Candidate) bool { return slices.Contains(c.IDs, candidate.Trim.ID) }

func (c Case) check() error {
	if c.Text == "" {
		return fmt.Errorf("%w: the case has no text", vehicle.ErrInvalid)
	}
	if !slices.Contains([]Label{LabelOne, LabelSeveral, LabelAbsent}, c.Label) || (c.Label == LabelAbsent) != (len(c.IDs) == 0) {
		return fmt.Errorf("%w: the verdict must be one or several, with ids, or absent, with none", vehicle.ErrInvalid)
	}
	return nil
}

// ReadCases reads up to 64 MiB of JSON Lines, one [Case] a line. A line that is
// not one, or a file without any, is a [vehicle.ErrInvalid].
func ReadCases(r io.Reader) (cases []Case, err error) {
	text, err := io.ReadAll(io.LimitReader(r, maxCasesBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxCasesBytes {
		return nil, fmt.Errorf("%w: the cases have more than %d bytes", vehicle.ErrInvalid, maxCasesBytes)
	}
	for i, line := range bytes.Split(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\n")) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if line[0] != '{' {
			return nil, fmt.Errorf("line %d: %w: each line must be one JSON object, with no comment, code fence or list around it", i+1, vehicle.ErrInvalid)
		}
		var c Case
		if err := json.Unmarshal(line, &c); err != nil {
			return nil, fmt.Errorf("line %d: %w: %w", i+1, vehicle.ErrInvalid, err)
		}
		c.Label = Label(strings.ToLower(strings.TrimSpace(string(c.Label))))
		if err := c.check(); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%w: there are no cases", vehicle.ErrInvalid)
	}
	return cases, nil
}

// evaluator is one run over the cases.
type evaluator struct {
	*Matcher
	scope vehicle.Scope
	tally
}

// Evaluate searches for each case and counts the outcomes, so that a test can hold
// accuracy on your own catalogue and descriptions. Having no cases is a [vehicle.ErrInvalid].
func (m *Matcher) Evaluate(ctx context.Context, scope vehicle.Scope, cases []Case) (Evaluation, error) {
	if len(cases) == 0 {
		return Evaluation{}, fmt.Errorf("%w: there are no cases", vehicle.ErrInvalid)
	}
	e := evaluator{Matcher: m, scope: scope}
	for _, c := range cases {
		if err := e.try(ctx, c); err != nil {
			return Evaluation{}, fmt.Errorf("the case %.80q: %w", c.Text, err)
		}
	}
	e.calibrate()
	slices.Sort(e.UnknownIDs)
	e.UnknownIDs = slices.Compact(e.UnknownIDs)
	return e.Evaluation, nil
}

// try searches for a case, and runs the trial that its label allows.
func (e *evaluator) try(ctx context.Context, c Case) error {
	if err := c.check(); err != nil {
		return err
	}
	result, err := e.search(ctx, c.Text, Filter{})
	if err != nil {
		return err
	}
	for _, id := range c.IDs {
		if _, err := e.Trim(ctx, e.scope, vehicle.TrimRef{ID: id}); errors.Is(err, vehicle.ErrNotFound) {
			e.UnknownIDs = append(e.UnknownIDs, id)
		}
	}
	switch e.add(c, &result); c.Label {
	case LabelOne:
		return e.tryWithout(ctx, c)
	case LabelSeveral:
		return e.tryAnswering(ctx, c, result)
	}
	return nil
}

func (e *evaluator) search(ctx context.Context, text string, filter Filter) (Result, error) {
	return e.Search(ctx, Query{Scope: e.scope, Text: text, Filter: filter, MaxCandidates: maxCandidates})
}

// without is a catalogue with some trims removed.
type without struct {
	Catalog
	ids []string
}

func (w without) Trims(ctx context.Context, scope vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	trims, err := w.Catalog.Trims(ctx, scope, of)
	return slices.DeleteFunc(slices.Clone(trims), func(t vehicle.Trim) bool { return slices.Contains(w.ids, t.ID) }), err
}

// tryWithout removes the right trims and sees whether a neighbour wins confidently.
func (e *evaluator) tryWithout(ctx context.Context, c Case) error {
	result, err := e.over(without{e.catalog, c.IDs}).Search(ctx, Query{Scope: e.scope, Text: c.Text})
	e.RefusesRemoved.count(result.Status != HighConfidence)
	return err
}

// tryAnswering takes each of the case's cars among the candidates in turn as the truth, and answers until one is picked.
func (e *evaluator) tryAnswering(ctx context.Context, c Case, first Result) (err error) {
	const patience = 6
	var asked, settled Figure
	for _, truth := range first.Candidates {
		if !c.names(truth) {
			continue
		}
		result, n := first, 0
		for ; result.Status == MultipleCandidates && n < patience; n++ {
			if result, err = e.answer(ctx, c.Text, result.Questions[0], truth.Trim); err != nil {
				return err
			}
		}
		asked.add(float64(n))
		settled.count(result.Status == HighConfidence && result.Candidates[0].Trim == truth.Trim)
	}
	if e.Settles.add(settled.Value); asked.Of > 0 {
		e.Questions.add(asked.Value)
	}
	return nil
}

// answer returns the result of the answer that leaves the true trim likeliest, or none if no answer has it.
func (e *evaluator) answer(ctx context.Context, text string, q Question, truth vehicle.Trim) (best Result, err error) {
	likeliest := 0.0
	for _, option := range append(slices.Clip(q.Options), q.None) {
		result, err := e.search(ctx, text, option.Filter)
		if err != nil {
			return best, err
		}
		for _, c := range result.Candidates {
			if c.Trim == truth && c.Confidence > likeliest {
				best, likeliest = result, c.Confidence
			}
		}
	}
	return best, nil
}

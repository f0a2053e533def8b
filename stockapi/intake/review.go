package intake

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// openSearch is a [vehicle.Review]'s State. It holds the question itself, so that the
// answers which a person was shown stay valid whatever the matcher learns meanwhile.
type openSearch struct {
	Text     string         `json:"text"`
	Country  string         `json:"country,omitempty"`
	Class    vehicle.Class  `json:"class,omitempty"`
	Hints    vehicle.Hints  `json:"hints,omitzero"`
	Question match.Question `json:"question"`
}

func openReview(q *match.Query, question match.Question) (vehicle.Review, error) {
	s := openSearch{q.Text, q.Scope.Country, q.Scope.Class, q.Hints, question}
	s.Hints.Price, s.Hints.Mileage = nil, nil // or every new price would make a new question
	s.Question.Options = slices.Clone(question.Options)
	for _, answer := range answersOf(&s.Question) {
		answer.Probability = math.Round(100*answer.Probability) / 100
	}
	state, err := json.Marshal(&s)
	return vehicle.Review{Question: question.Text, State: state}, err
}

func answersOf(q *match.Question) (all []*match.Answer) {
	for i := range q.Options {
		all = append(all, &q.Options[i])
	}
	return append(all, &q.None, &q.Unknown)
}

func searchOf(v *vehicle.Vehicle) (s openSearch, err error) {
	if v.Review.Question == "" {
		return s, fmt.Errorf("%w: %s has no open question", vehicle.ErrConflict, samecar.Label(v))
	}
	if json.Unmarshal(v.Review.State, &s) != nil {
		// Somebody else wrote the question. It can still be shown, and declined.
		s = openSearch{Question: match.Question{Text: v.Review.Question}}
	}
	return s, nil
}

// withQuestion marks a receipt as waiting if its car is.
func withQuestion(r Receipt) Receipt {
	if s, err := searchOf(&r.Vehicle); err == nil {
		r.Outcome, r.Question = Waiting, &s.Question
	}
	return r
}

// Pending is a car in stock that waits for an answer.
type Pending struct {
	Vehicle vehicle.Vehicle `json:"vehicle"`
	// Text is what the car was matched by.
	Text     string         `json:"text"`
	Question match.Question `json:"question"`
}

// Waiting returns a page of the unsold cars that have an open question, and how many
// there are on all pages. The request narrows and pages them as it does any list.
func (d *Desk) Waiting(ctx context.Context, scope vehicle.Scope, req stockapi.ListRequest) (cars []Pending, total int, err error) {
	req.Waiting = true
	page, err := d.stock.List(ctx, scope, req)
	if err != nil {
		return nil, 0, err
	}
	for _, v := range page.Vehicles {
		s, err := searchOf(&v)
		if err != nil {
			return nil, 0, invalidf("this stock cannot list the cars that wait for an answer")
		}
		cars = append(cars, Pending{v, s.Text, s.Question})
	}
	return cars, page.Total, nil
}

// Answer answers a car's open question with the id or the label of an option, or with
// [match.AnswerNone] or [match.AnswerUnknown]. That leads to a trim, which the matcher
// is then taught for the car's wording; or to another question; or, when no trim
// is left, to the car staying as it is.
//
// An answer that was not offered is a [vehicle.ErrInvalid] that lists the right
// ones, and a car with no open question is a [vehicle.ErrConflict].
func (d *Desk) Answer(ctx context.Context, scope vehicle.Scope, id int64, answer string) (Receipt, error) {
	return d.inTurn(ctx, vehicle.OperationAnswer, scope, func() (Receipt, error) {
		v, err := d.stock.Get(ctx, scope, id)
		if err != nil {
			return Receipt{}, err
		}
		patch, warnings, err := d.answer(ctx, scope.Tenant, &v, answer)
		if err != nil {
			return Receipt{}, err
		}
		r, err := d.change(ctx, scope, v, patch)
		if err != nil {
			return Receipt{}, err
		}
		r.Warnings = distinct(r.Warnings, warnings)
		return withQuestion(r), nil
	})
}

// answer returns the change that an answer makes to a car.
func (d *Desk) answer(ctx context.Context, tenant string, v *vehicle.Vehicle, answer string) (patch vehicle.Patch, warnings []string, err error) {
	s, err := searchOf(v)
	if err != nil {
		return patch, nil, err
	}
	if d.opts.Matcher == nil {
		return patch, nil, invalidf("answering takes a catalogue, and there is none; the question can only be declined")
	}
	chosen, err := match.Result{Questions: []match.Question{s.Question}}.Answer(answer)
	if err != nil {
		return patch, nil, err
	}
	q := match.Query{Scope: vehicle.Scope{Tenant: tenant, Country: s.Country, Class: s.Class}, Text: s.Text, Hints: s.Hints, Filter: chosen.Filter}
	result, err := d.opts.Matcher.Search(ctx, q)
	if err != nil {
		return patch, nil, err
	}
	if result.Status == match.NoMatches && len(q.Filter.Declined) == 0 {
		return patch, nil, invalidf("no trim fits %q; answer with the catalogue that asked the question", chosen.Label)
	}
	kept, wrong := v.Clone(), s.disproved(chosen.ID, &result)
	parts.Clear(&kept, wrong...)
	f, err := d.infer(ctx, &kept, &q, &result)
	if err != nil {
		return patch, nil, err
	}
	patch = vehicle.Patch{Set: parts.Pick(&f.Vehicle, append(parts.Lacking(&kept, &f.Vehicle), "review")...), Clear: append(wrong, "review")}
	// A car cannot be without these, so they stay until there are others.
	patch.Clear = slices.DeleteFunc(patch.Clear, func(part string) bool { return part == "make" || part == "model" })
	if f.Catalog.ID == "" {
		return patch, f.warnings, nil
	}
	// What was only inferred gives way to the trim that a person has chosen.
	said := stated(&result.Hints)
	parts.Fill(&said, new(specification(&s.Hints)))
	for _, part := range []string{"fuel", "transmission", "drive", "engine.power"} {
		if parts.Has(&said, part) {
			continue
		}
		// The dealer may have typed it in since. Two powers may differ only in their rounding.
		if part != "engine.power" && parts.Has(&kept, part) && parts.Has(&f.Vehicle, part) && !parts.Equal(&kept, &f.Vehicle, part) {
			f.warnings = append(f.warnings, "the car had another "+part+", and gets that of the trim")
		}
		parts.Copy(&patch.Set, &f.Vehicle, part)
	}
	// A wording that the VIN overruled, or that was made from the VIN's names, stands for no trim.
	byVIN := slices.Contains(q.Filter.Declined, believeText) || s.Hints.VIN != "" && s.Text == column.Join(v.Make, v.Model)
	if teaches(chosen.ID) && !byVIN { // before the write, so that the call can be repeated if it fails
		_, err = d.opts.Matcher.Confirm(ctx, match.ConfirmRequest{Scope: q.Scope, Text: q.Text, Trim: f.Catalog})
	}
	return patch, f.warnings, err
}

// The ids of the answers to whether the description or the VIN is right.
const believeText, believeVIN = "text", "decoded"

// disproved lists the parts of a waiting car that an answer, which led to a result, takes back.
func (s *openSearch) disproved(answer string, result *match.Result) []string {
	disputed := s.Question.Field == vehicle.FieldVIN
	switch maker := result.Fact(vehicle.FieldMake); {
	case disputed && answer == believeVIN:
		return []string{"make", "model", "trim", "finish", "year", "firstRegistration", "fuel", "body", "transmission", "drive", "doors", "seats", "engine.size", "engine.power"}
	case disputed && answer == believeText && s.Hints.VIN == "": // it was only read from the text
		return []string{"vin"}
	case s.Hints.Make == "" && maker.Value != "" && !maker.Stated: // it was a guess
		return []string{"make"}
	}
	return nil
}

// teaches reports whether the trim that a last answer led to is a person's word for it.
func teaches(answer string) bool { return answer != match.AnswerUnknown }

// Decline closes a car's open question. The car stays as it is, and no import asks again.
func (d *Desk) Decline(ctx context.Context, scope vehicle.Scope, id int64) (Receipt, error) {
	return d.inTurn(ctx, vehicle.OperationAnswer, scope, func() (Receipt, error) {
		v, err := d.stock.Get(ctx, scope, id)
		if err == nil && !v.Review.Declined {
			_, err = searchOf(&v)
		}
		if err != nil {
			return Receipt{}, err
		}
		return d.change(ctx, scope, v, vehicle.Patch{Set: vehicle.Vehicle{Review: vehicle.Review{Declined: true}}, Clear: []string{"review"}})
	})
}

// replay takes a search through the answers that a sheet holds, and returns the ids
// of those that applied. One that does not apply ends it, and problem says why.
func replay(ctx context.Context, m *match.Matcher, q *match.Query, result *match.Result, answers []string) (ids []string, problem string, err error) {
	for _, answer := range answers {
		if result.Status != match.MultipleCandidates {
			return ids, fmt.Sprintf("the answer %.60q is not used, since there is no question", answer), nil
		}
		chosen, unknown := result.Answer(answer)
		if unknown != nil {
			return ids, unknown.Error(), nil //nolint:nilerr // a bad cell is a note on its row
		}
		q.Filter, ids = chosen.Filter, append(ids, chosen.ID)
		if *result, err = m.Search(ctx, *q); err != nil {
			return nil, "", err
		}
	}
	return ids, "", nil
}

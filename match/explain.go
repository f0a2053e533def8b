package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// usualParts is how many parts a fit has room for before it needs memory of its own.
const usualParts = 8

// explainer writes the fits of one search's candidates.
type explainer struct {
	*search
	// parts backs every fit's parts, and stated remembers the text's side of each.
	parts  []Part
	stated [len(engine.Verdicts{})]string
}

func (s *search) explainer(candidates int) explainer {
	return explainer{search: s, parts: make([]Part, 0, candidates*usualParts)}
}

func (e *explainer) fit(car engine.Car) Fit {
	r, trim, first := &e.Reader, car.Row.Trim, len(e.parts)
	if r.Make != nil {
		e.add(vehicle.FieldMake, naming(r.MakeNaming, r.Make == car.Family.Model.Make), e.makeSaid(), trim.Make)
	}
	if r.Model != nil {
		said := r.Said(read.Model)
		e.add(vehicle.FieldModel, naming(r.ModelNaming, spells(&e.Spare.List, trim.Model, said)), said, trim.Model)
	}
	verdicts := [...]Verdict{
		engine.Unknown: Unknown, engine.Exact: Exact, engine.Inferred: Inferred,
		engine.Unstated: Unstated, engine.Partial: Partial, engine.Conflict: Conflict,
	}
	for i, verdict := range e.Ranker.Explain(car.Family, car.Row) {
		field, stated := read.Field(i), ""
		if verdict == engine.Silent {
			continue
		}
		if verdict != engine.Unstated {
			if e.stated[i] == "" {
				e.stated[i] = e.Ranker.Stated(field)
			}
			stated = e.stated[i]
		}
		e.add(vehicle.Field(field.String()), verdicts[verdict], stated, car.Value(field))
	}
	return newFit(slices.Clip(e.parts[first:]))
}

func (e *explainer) add(field vehicle.Field, v Verdict, stated, value string) {
	e.parts = append(e.parts, Part{Field: field, Verdict: v, Score: v.score(), Stated: stated, Value: value})
}

func naming(how read.Naming, sameSpelling bool) Verdict {
	switch {
	case how == read.Implied:
		return Inferred
	case how == read.Misspelt || !sameSpelling:
		return Fuzzy
	}
	return Exact
}

// spells reports whether a name holds the typed words, case, accents and gaps aside.
func spells(scratch *token.List, name, typed string) bool {
	if strings.EqualFold(name, typed) {
		return true
	}
	return scratch.Contains(name, typed)
}

// Whose words a trim conflicts with, as the codes of those problems begin.
const ofText, ofVIN = "text", "vin"

// conflicts lists a fit's conflicts as problems.
func conflicts(fit Fit, source string) (problems []Problem) {
	for _, part := range fit.Parts {
		if part.Verdict == Conflict && part.Value == "" {
			problems = append(problems, problem(part.Field, source+"_lacking", part.Stated, ""))
		} else if part.Verdict == Conflict {
			problems = append(problems, problem(part.Field, source+"_conflict", part.Stated, part.Value))
		}
	}
	return problems
}

// assumptions lists what the first car has because the text is silent.
func (s *search) assumptions() (all []Assumption) {
	top := s.Ranker.Cars[0]
	has := top.Facts().Names()
	for _, open := range [...]struct {
		field read.Field
		value string
	}{
		{read.Gearbox, cmp.Or(has.Gearbox, string(vehicle.Manual))},
		{read.Drive, cmp.Or(has.Drive, "two-wheel drive")},
		{read.Body, cmp.Or(has.Body, "the standard body")},
		{read.Fuel, has.Fuel},
	} {
		if open.value != "" && s.Ranker.Assumed(open.field) {
			all = append(all, Assumption{vehicle.Field(open.field.String()), open.value})
		}
	}
	return all
}

package match

import (
	"context"

	"github.com/trimline-go/trimline/vehicle"
)

// noMatch ends a search that found nothing, with the reasons and advice.
func (s *search) noMatch(ctx context.Context, res Result, why ...Problem) (Result, error) {
	advice, err := s.advise(ctx, ReasonNoMatches, res.Hints.Year)
	if err != nil {
		return Result{}, err
	}
	res.Confidence, res.Candidates, res.Assumptions = 0, []Candidate{}, nil
	res.Status, res.Problems, res.Suggestions = NoMatches, append(res.Problems, why...), &advice
	return res, nil
}

// missing says why the text led to no family.
func (s *search) missing(vin string) Problem {
	switch r := &s.Reader; {
	case r.Make == nil && vin != "" && s.opts.DecodeVIN != nil:
		return problem(vehicle.FieldVIN, "unknown_vin", vin, "")
	case r.NoTypos && r.InPlaceOfMake() != "":
		return problem(vehicle.FieldMake, "nothing_like", r.InPlaceOfMake(), "")
	case r.Make == nil:
		return problem(vehicle.FieldMake, "no_make", "", "")
	case s.Place.Make == nil:
		return problem(vehicle.FieldMake, "not_in_catalog", r.Make.Text, "")
	case r.Model == nil && s.Place.Overruled != nil:
		return s.otherMake()
	case r.Model == nil:
		return problem(vehicle.FieldModel, "no_model", r.Make.Text, "")
	case s.Vans != nil:
		return problem(vehicle.FieldModel, "not_in_catalog", r.Make.Text+" "+r.Model.Text, "")
	default:
		return problem(vehicle.FieldModel, "not_in_class", r.Make.Text+" "+r.Model.Text, string(s.scope.Class))
	}
}

func (s *search) otherMake() Problem {
	named := s.Place.Overruled
	return problem(vehicle.FieldMake, "other_make", named.Make.Text+" "+named.Text, s.Reader.Make.Text)
}

// misfits says why none of a family's trims will do.
func (s *search) misfits(q *Query) []Problem {
	switch {
	case len(s.Ranker.Cars) > 0:
	case len(q.Filter.Declined) > 0:
		return []Problem{problem(vehicle.FieldTrim, "all_declined", "", "")}
	case q.Exact:
		return []Problem{problem(vehicle.FieldTrim, "all_conflict", "", "")}
	default:
		return []Problem{problem(vehicle.FieldTrim, "none_passes", "", "")}
	}
	nearest, explain := s.Ranker.Cars[0], s.explainer(1)
	problems := []Problem{problem(vehicle.FieldTrim, "none_close", "", nearest.Row.Trim.Name)}
	return append(problems, conflicts(explain.fit(nearest), ofText)...)
}

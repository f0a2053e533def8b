package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/vehicle"
)

// ValidateRequest names a chosen trim and, optionally, what it must agree with.
type ValidateRequest struct {
	Scope vehicle.Scope
	Trim  vehicle.TrimRef
	Text  string
	VIN   string
}

// Validation is the verdict on a chosen trim.
type Validation struct {
	Valid    bool      `json:"valid"`
	Problems []Problem `json:"problems"`
	// Trim is nil when the catalogue lacks it.
	Trim *vehicle.Trim `json:"trim,omitempty"`
}

// Validate checks that a trim exists and compiles, and that neither the text nor
// the VIN contradicts it, which covers whether it was on sale in their year.
// A trim that the catalogue lacks is a problem, not an error, and so is a VIN that cannot be one.
func (m *Matcher) Validate(ctx context.Context, req ValidateRequest) (Validation, error) {
	s, err := m.begin(ctx, req.Scope)
	if err != nil {
		return Validation{}, err
	}
	defer s.done()
	var said vehicle.Hints
	if req.Text != "" {
		if said, err = m.parser.ParseIn(s.scope.Country, req.Text); err != nil {
			return Validation{}, err
		}
	}
	v := Validation{Problems: []Problem{}}
	trim, err := s.trim(ctx, req.Trim)
	if err == nil {
		v.Trim = &trim
		_, err = s.compile(ctx, req.Trim, &said)
	}
	if errors.Is(err, vehicle.ErrNotFound) {
		v.Problems = append(v.Problems, problem(vehicle.FieldTrim, "unknown_trim", fmt.Sprintf("%.80s", req.Trim.ID), ""))
		return v, nil
	}
	if err != nil {
		return Validation{}, err
	}
	byText, err := s.objections(ctx, resolve.Request{Text: req.Text}, &trim, ofText)
	if err != nil {
		return Validation{}, err
	}
	byVIN, err := s.checkVIN(ctx, cmp.Or(req.VIN, said.VIN), &said, &trim)
	if err != nil {
		return Validation{}, err
	}
	v.Problems = append(append(v.Problems, byText...), byVIN...)
	v.Valid = len(v.Problems) == 0
	return v, nil
}

// objections reads a text as a search would, and lists what it has against one trim.
func (s *search) objections(ctx context.Context, req resolve.Request, trim *vehicle.Trim, source string) ([]Problem, error) {
	req.Fallback = resolve.Names{Make: trim.Make, Model: trim.Model}
	if err := s.Resolve(ctx, &req); err != nil {
		return nil, err
	}
	explain := s.explainer(1)
	car, found := s.Car(trim.Ref())
	if r := &s.Reader; !found {
		wanted, has := name{make: r.Make}, s.nameOf(trim.Make, trim.Model)
		if car = s.lone(has, trim); r.Model != nil {
			wanted.model = r.Model.Family
		}
		if !wanted.sameMake(has) {
			explain.add(vehicle.FieldMake, Conflict, r.Make.Text, trim.Make)
		}
		if !wanted.sameModel(has) {
			explain.add(vehicle.FieldModel, Conflict, r.Model.Text, trim.Model)
		}
	}
	explain.fit(car)
	return conflicts(Fit{Parts: explain.parts}, source), nil
}

func (s *search) checkVIN(ctx context.Context, typed string, said *vehicle.Hints, trim *vehicle.Trim) ([]Problem, error) {
	vin, problems := plainVIN(typed, cmp.Or(said.Year, trim.YearFrom))
	if vin == "" {
		return problems, nil
	}
	decoded, trims, err := s.lookUpVIN(ctx, vin)
	if err == nil {
		problems, err = s.objections(ctx, resolve.Request{Hints: decoded}, trim, ofVIN)
	}
	if said.VIN != "" && said.VIN != vin {
		problems = append(problems, problem(vehicle.FieldVIN, "other_vin", said.VIN, ""))
	}
	isTrim := func(t vehicle.Trim) bool {
		return t.ID == trim.ID && cmp.Or(t.Provider, trim.Provider) == trim.Provider
	}
	if len(trims) > 0 && !slices.ContainsFunc(trims, isTrim) {
		problems = append(problems, problem(vehicle.FieldVIN, "vin_of_other_trims", "", ""))
	}
	return problems, err
}

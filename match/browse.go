package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// BrowseRequest is a position in the cascade. Make and Model are names, matched fuzzily, or ids.
type BrowseRequest struct {
	Scope       vehicle.Scope
	Make, Model string
	// Trim is a description of the trim. With it, Browse searches within the model.
	Trim   string
	Filter Filter
}

// Menu is what can be chosen next.
type Menu struct {
	// Level says which of Makes, Models and Trims is the list to choose from.
	// A name that is not found leaves the menu at that level, with a problem.
	Level vehicle.Field `json:"level"`
	// Make and Model are the names settled so far.
	Make   string          `json:"make,omitempty"`
	Model  string          `json:"model,omitempty"`
	Makes  []vehicle.Make  `json:"makes,omitempty"`
	Models []vehicle.Model `json:"models,omitempty"`
	Trims  []vehicle.Trim  `json:"trims,omitempty"`
	// Result is set when the request described a trim, or the filter left just one.
	Result   *Result   `json:"result,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	Path     []Step    `json:"searchPath"`
}

// Browse walks the cascade one step: nothing lists the makes, a make its models
// and a model its trims. If the scope names no class, a name that the cars lack is looked for among the vans.
func (m *Matcher) Browse(ctx context.Context, req BrowseRequest) (Menu, error) {
	s, err := m.begin(ctx, req.Scope)
	if err != nil {
		return Menu{}, err
	}
	defer s.done()
	req.Filter.readValues(s.parser)
	if err := cmp.Or(s.checkText(req.Make+req.Model+req.Trim), req.Filter.check()); err != nil {
		return Menu{}, err
	}
	req.Make, req.Model = strings.TrimSpace(cmp.Or(req.Make, req.Filter.Make)), strings.TrimSpace(cmp.Or(req.Model, req.Filter.Model))
	menu, err := s.browse(ctx, &req)
	if err != nil || s.Vans == nil || menu.Level == vehicle.FieldTrim || len(menu.Problems) == 0 {
		return menu, err
	}
	s.scope, s.Index, s.Vans = s.vanScope(), s.vanIndex(), nil
	if ofVans, err := s.browse(ctx, &req); err != nil || ofVans.Level == vehicle.FieldTrim || len(ofVans.Problems) == 0 {
		return ofVans, err
	}
	return menu, nil
}

func (s *search) browse(ctx context.Context, req *BrowseRequest) (Menu, error) {
	menu := Menu{Path: []Step{}}
	mk, err := s.chooseMake(ctx, &menu, req)
	if mk == nil {
		return menu, err
	}
	family, err := s.chooseModel(ctx, &menu, req, mk)
	if family == nil {
		return menu, err
	}
	err = s.chooseTrim(ctx, &menu, req, family)
	return menu, err
}

// step records one level, and a problem if a name was given and led nowhere.
func (menu *Menu) step(level vehicle.Field, input, result string) {
	if menu.Level = level; input == "" {
		return
	}
	menu.Path = append(menu.Path, Step{level, input, result})
	if result == "" {
		menu.Problems = append(menu.Problems, problem(level, "nothing_like", fmt.Sprintf("%.80s", input), ""))
	}
}

func (s *search) chooseMake(ctx context.Context, menu *Menu, req *BrowseRequest) (*index.Make, error) {
	makes, err := s.Index.Makes(ctx)
	if err != nil {
		return nil, err
	}
	typed := cmp.Or(req.Make, req.Model) // a model can imply its make
	var place index.Place
	if i := slices.IndexFunc(makes.All, func(mk *index.Make) bool {
		return slices.ContainsFunc(mk.Listed, func(l vehicle.Make) bool { return l.ID != "" && l.ID == req.Make })
	}); i >= 0 {
		place.Make = makes.All[i]
	} else if typed != "" {
		if place, err = s.Find(ctx, typed); err != nil {
			return nil, err
		}
	}
	if place.Make == nil {
		menu.Makes = slices.Clone(makes.Listed)
	} else {
		menu.Make = place.Make.Listed[0].Name
	}
	menu.step(vehicle.FieldMake, typed, menu.Make)
	return place.Make, nil
}

func (s *search) chooseModel(ctx context.Context, menu *Menu, req *BrowseRequest, mk *index.Make) (*index.Family, error) {
	families, err := s.Index.Families(ctx, mk)
	if err != nil {
		return nil, err
	}
	var models []vehicle.Model
	for _, f := range commonestFirst(families, func(f *index.Family) float64 { return float64(s.popular.ofModel(f.Model)) }) {
		for _, listed := range f.Listed {
			if req.Model != "" && (listed.ID == req.Model || strings.EqualFold(listed.Name, req.Model)) {
				menu.Model = listed.Name
				menu.step(vehicle.FieldModel, req.Model, menu.Model)
				return f, nil
			}
		}
		models = append(models, f.Listed...)
	}
	var place index.Place
	if req.Model != "" {
		if place, err = s.Find(ctx, mk.Text+" "+req.Model); err != nil {
			return nil, err
		}
	}
	if place.Family == nil {
		menu.Models = models
	} else {
		menu.Model = s.Spare.Model.Text
	}
	menu.step(vehicle.FieldModel, req.Model, menu.Model)
	return place.Family, nil
}

func (s *search) chooseTrim(ctx context.Context, menu *Menu, req *BrowseRequest, of *index.Family) error {
	family, err := s.Index.Trims(ctx, of)
	if err != nil {
		return err
	}
	menu.Level = vehicle.FieldTrim
	trims := listTrims(family, menu.Model, req.Filter.conditions())
	q := Query{Text: of.Of.Text + " " + menu.Model + "\n" + req.Trim, Filter: req.Filter}
	q.Filter.Make, q.Filter.Model = "", ""
	switch described := strings.TrimSpace(req.Trim); {
	case described != "":
		if ids := named(trims, described); ids != nil {
			q.Text, q.Filter.TrimIDs = of.Of.Text+" "+menu.Model, ids
		}
	case len(trims) == 1:
		q.Filter.TrimIDs = []string{trims[0].ID}
	default:
		if menu.Trims = trims; len(trims) == 0 {
			menu.Problems = append(menu.Problems, problem(vehicle.FieldTrim, "none_passes", "", ""))
		}
		return nil
	}
	result, err := s.run(ctx, &q)
	if err != nil {
		return err
	}
	step := Step{Level: vehicle.FieldTrim, Input: req.Trim}
	if len(result.Candidates) > 0 {
		step.Result = result.Candidates[0].Trim.Name
	}
	menu.Result, menu.Path = &result, append(menu.Path, step)
	return nil
}

// listTrims returns the trims that pass a filter. If the catalogue has a model
// of just that name, the rest of its family is left out.
func listTrims(f *engine.Family, model string, filter engine.Filter) (trims []vehicle.Trim) {
	isListed := slices.ContainsFunc(f.Rows, func(row engine.Row) bool { return row.Trim.Model == model })
	for i := range f.Rows {
		if row := &f.Rows[i]; (!isListed || row.Trim.Model == model) && filter.Allows(f, row) {
			trims = append(trims, *row.Trim)
		}
	}
	return trims
}

// named returns the ids of the trims that have this very id or name.
func named(trims []vehicle.Trim, name string) (ids []string) {
	key := token.KeyOf(name)
	for i := range trims {
		if t := &trims[i]; (t.ID == name || token.KeyOf(t.Name) == key) && len(ids) < maxTrimIDs {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

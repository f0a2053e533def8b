package match

import (
	"slices"
	"sync"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

var builtin = sync.OnceValue(func() *Matcher {
	m, err := newMatcher(nil, Options{})
	if err != nil {
		panic(err) // the words and the weights are embedded, and every test reads them
	}
	return m
})

// Score says how well one trim fits what was parsed from a description. It uses
// the built-in words and no catalogue, so it knows nothing of the trim's rivals.
func Score(hints vehicle.Hints, trim vehicle.Trim) Fit { return builtin().Score(hints, trim) }

// Score is like the function [Score], with the matcher's own words.
func (m *Matcher) Score(hints vehicle.Hints, trim vehicle.Trim) Fit {
	s := m.newSearch("")
	defer s.done()
	return s.score(&hints, &trim)
}

func (s *search) score(hints *vehicle.Hints, trim *vehicle.Trim) Fit {
	wanted, has := s.nameOf(hints.Make, hints.Model), s.nameOf(trim.Make, trim.Model)
	car := s.lone(has, trim)

	s.ReadHints(car.Family.Model, hints)
	s.Rank(&resolve.Request{Hints: *hints})

	explain := s.explainer(1)
	if wanted.make != nil {
		explain.add(vehicle.FieldMake, compareNames(wanted.sameMake(has), has.make != nil && wanted.make.Key == has.make.Key), hints.Make, trim.Make)
	}
	if wanted.model != nil {
		explain.add(vehicle.FieldModel, compareNames(wanted.sameModel(has), spells(&s.Spare.List, trim.Model, hints.Model)), hints.Model, trim.Model)
	}
	explain.fit(car)
	for i, part := range explain.parts {
		if at := slices.IndexFunc(hints.Spans, func(span vehicle.Span) bool { return span.Field == part.Field }); at >= 0 && part.Verdict != Unstated {
			explain.parts[i].Stated = hints.Spans[at].Text
		}
	}
	return newFit(explain.parts)
}

func compareNames(same, sameSpelling bool) Verdict {
	switch {
	case !same:
		return Conflict
	case !sameSpelling:
		return Fuzzy
	}
	return Exact
}

// lone reads a trim on its own, as a family of one.
func (s *search) lone(of name, trim *vehicle.Trim) engine.Car {
	if of.model == nil {
		of.model = lexicon.NewModel(&lexicon.Make{}, trim.Model)
	}
	family := engine.Lone(s.Lexicon, of.model, trim)
	return engine.Car{Family: family, Row: &family.Rows[0]}
}

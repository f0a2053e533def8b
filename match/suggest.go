package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

const maxSimilar, maxSamples = 3, 10

// Reason is why a caller wants suggestions.
type Reason string

// The reasons.
const (
	ReasonNoMatches Reason = "no_matches"
	ReasonTooMany   Reason = "too_many_matches"
	ReasonUnclear   Reason = "unclear_input"
)

// SuggestRequest is what little is known, and what went wrong.
type SuggestRequest struct {
	Scope       vehicle.Scope
	Make, Model string
	Year        int
	Reason      Reason
}

// Suggestions say what to try next.
type Suggestions struct {
	SimilarMakes  []Similar `json:"similarMakes,omitempty"`
	SimilarModels []Similar `json:"similarModels,omitempty"`
	// Corrections are the words of the input that look like a typo.
	Corrections []Correction `json:"corrections,omitempty"`
	// Make is the make that was recognised or is nearest, with some of its ModelCount models.
	Make         string   `json:"make,omitempty"`
	ModelCount   int      `json:"modelCount,omitempty"`
	SampleModels []string `json:"sampleModels,omitempty"`
	// SampleMakes is set when there is no make to go on.
	SampleMakes []string `json:"sampleMakes,omitempty"`
	// Questions narrow down a model that has too many trims.
	Questions []Question `json:"questions,omitempty"`
	// Action is the advice in one sentence.
	Action string `json:"action"`
}

// Similar is a catalogue name close to what was typed.
type Similar struct {
	Name string `json:"name"`
	// Similarity runs from 0 to 1.
	Similarity float64 `json:"similarity"`
}

// Suggest advises on what to try next.
func (m *Matcher) Suggest(ctx context.Context, req SuggestRequest) (Suggestions, error) {
	if !slices.Contains([]Reason{"", ReasonNoMatches, ReasonTooMany, ReasonUnclear}, req.Reason) {
		return Suggestions{}, fmt.Errorf("%w: unknown reason %.40q", vehicle.ErrInvalid, req.Reason)
	}
	text := req.Make + " " + req.Model
	s, err := m.begin(ctx, req.Scope)
	if err != nil {
		return Suggestions{}, err
	}
	defer s.done()
	if err := s.checkText(text); err != nil {
		return Suggestions{}, err
	}
	filter := Filter{Year: req.Year}
	request := resolve.Request{Text: text, Filter: filter.conditions()}
	if err := s.Read(ctx, &request); err != nil {
		return Suggestions{}, err
	}
	advice, err := s.advise(ctx, req.Reason, req.Year)
	if err != nil || s.Place.Family == nil || req.Reason == ReasonNoMatches {
		return advice, err
	}
	if err := s.Load(ctx); err != nil {
		return Suggestions{}, err
	}
	if s.Rank(&request); len(s.Ranker.Cars) > 1 {
		advice.Questions = s.questions(filter, 1, false)
	}
	return advice, nil
}

// advise gives advice on the text that the reader holds.
func (s *search) advise(ctx context.Context, why Reason, year int) (Suggestions, error) {
	makes, err := s.Found.Makes(ctx)
	if err != nil {
		return Suggestions{}, err
	}
	r, mk := &s.Reader, s.Place.Make
	advice := Suggestions{Corrections: s.corrections()}
	if mk == nil && r.InPlaceOfMake() != "" && makes.Of(r.Make) != nil {
		// The model implies a make that the catalogue has, and only the word before it is at fault.
		const implied = 0.5
		mk = makes.Of(r.Make)
		advice.SimilarMakes = []Similar{{mk.Text, max(implied, token.Similarity([]byte(token.Fold(r.InPlaceOfMake())), mk.Folded))}}
	} else if mk == nil || len(advice.Corrections) > 0 {
		var nearest *index.Make
		nearest, advice.SimilarMakes = similar(&r.List, 0, s.popular.makes(makes.All), func(m *index.Make) lexicon.Name { return m.Name })
		mk = cmp.Or(mk, nearest)
	}
	if mk == nil {
		for _, m := range first(s.popular.makes(makes.All), maxSamples) {
			advice.SampleMakes = append(advice.SampleMakes, m.Text)
		}
		advice.Action = `Start with a make that the catalogue has, then the model, engine and year, as in "Volkswagen Golf 1.6 TDI 2018".`
		return advice, nil
	}
	families, err := s.Found.Families(ctx, mk)
	if err != nil {
		return Suggestions{}, err
	}
	families = s.popular.families(families)
	advice.Make, advice.ModelCount = mk.Text, len(families)
	for _, f := range first(families, maxSamples) {
		advice.SampleModels = append(advice.SampleModels, f.Text)
	}
	if s.Place.Family == nil {
		_, advice.SimilarModels = similar(&r.List, r.MakeEnd(), families, func(f *index.Family) lexicon.Name { return f.Name })
	}
	advice.Action = s.action(&advice, why, year)
	return advice, nil
}

func (s *search) action(advice *Suggestions, why Reason, year int) string {
	switch {
	case s.Place.Make == nil:
		return fmt.Sprintf("Check the make: the nearest in the catalogue is %s.", advice.Make)
	case s.Place.Family == nil && s.Reader.Model != nil && s.scope.Class == vehicle.ClassCar && s.Vans == nil:
		return fmt.Sprintf("Name one of the catalogue's cars by %s or, if this is a van, search the class lcv.", advice.Make)
	case len(advice.SimilarModels) > 0:
		return fmt.Sprintf("Check the model: the nearest in the catalogue is %s %s.", advice.Make, advice.SimilarModels[0].Name)
	case s.Place.Family == nil:
		return fmt.Sprintf("Name one of the catalogue's models of %s.", advice.Make)
	case why == ReasonNoMatches:
		return fmt.Sprintf("The catalogue has the %s %s: check the year and the engine, or leave them out and choose from its trims.", advice.Make, s.Place.Family.Text)
	case year == 0:
		return "Add the year, then the engine's size and power, the gearbox and the finish."
	}
	return "Add the engine's size and power, the gearbox and the finish, or answer a question."
}

// similar returns the names closest to the first few words from token start on, and the item that is closest.
func similar[T *index.Make | *index.Family](text *token.List, start int, items []T, nameOf func(T) lexicon.Name) (nearest T, names []Similar) {
	const words = 3
	best := 0.0
	for _, item := range items {
		name, score := nameOf(item), 0.0
		for i := start; i < min(start+words, len(text.Tokens)); i++ {
			for end := i + 1; end <= min(i+2, len(text.Tokens)); end++ {
				score = max(score, token.Similarity(text.Folded(i, end), name.Folded))
			}
		}
		if score > 0 {
			names = append(names, Similar{name.Text, score})
			if score > best {
				nearest, best = item, score
			}
		}
	}
	slices.SortStableFunc(names, func(a, b Similar) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return nearest, first(names, maxSimilar)
}

func first[T *index.Make | *index.Family | Similar | group](items []T, n int) []T {
	return items[:min(len(items), n)]
}

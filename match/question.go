package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	maxQuestions = 3
	// maxOptions is as many as a person takes in at a glance. Models are known by name, so more of them will do.
	maxOptions, maxModels = 8, 40
	// maxAsked bounds the cars that questions are drawn from, and unlikely is how
	// far behind the first a car may be and still be one of them.
	maxAsked, unlikely = 300, 0.002
	// leastOption is the probability below which an answer is not offered. "None of these" still leads to it.
	leastOption = 0.01
	// settled is the probability of one answer above which a field is not worth a question.
	settled = 0.93
	// A list of whole trims is harder to answer than "Which gearbox?", so it must tell this much more to come first.
	trimHandicap = 0.65
)

// group is the cars that give one answer.
type group struct {
	trait token.Key
	first engine.Car
	share float64
}

// topic is a field that could be asked about, and the entropy of its answer.
type topic struct {
	field read.Field
	tells float64
}

// questions returns those that best split the probability, the best first. It
// uses up the ranked cars, and returns none once the person has passed on them all.
//
// In doubt, the market expects an engine or a gearbox that the cars lack. An answer that
// lists trims would vouch for those unseen, so it is offered only with the whole trim.
func (s *search) questions(filter Filter, presence float64, inDoubt bool) []Question {
	cars, fields := s.Ranker.Cars, engine.Askable[:]
	if cars[0].Conflicts { // the catalogue may lack the car, which only a whole trim can settle
		fields = []read.Field{engine.WholeTrim}
	} else if s.Place.Family == nil && filter.mayAsk(vehicle.FieldModel) {
		if cars = slices.DeleteFunc(cars, hasConflict); len(s.split(cars, read.Model)) > 1 {
			return []Question{s.question(cars, read.Model, filter, presence)}
		}
	}
	if i := slices.IndexFunc(cars, func(c engine.Car) bool { return c.Share < unlikely*cars[0].Share }); i > 0 {
		cars = cars[:i]
	}
	if cars = cars[:min(len(cars), maxAsked)]; len(fields) > 1 {
		cars = slices.DeleteFunc(cars, hasConflict)
	}

	topics := make([]topic, 0, len(engine.Askable))
	for _, field := range fields {
		switch tells := s.tells(cars, field); {
		case !filter.mayAsk(fieldAsked(field)), inDoubt && (field == read.Finish || field == read.Variant || field == read.Generation):
		case field == engine.WholeTrim && cars[0].Share*presence < leastOption:
		case field == engine.WholeTrim:
			topics = append(topics, topic{field, trimHandicap * tells})
		case tells > 0:
			topics = append(topics, topic{field, tells})
		}
	}
	slices.SortStableFunc(topics, func(a, b topic) int { return cmp.Compare(b.tells, a.tells) })
	questions := make([]Question, min(len(topics), maxQuestions))
	for i := range questions {
		questions[i] = s.question(cars, topics[i].field, filter, presence)
	}
	return questions
}

func hasConflict(c engine.Car) bool { return c.Conflicts }

func fieldAsked(field read.Field) vehicle.Field {
	if field == engine.WholeTrim {
		return vehicle.FieldTrim
	}
	return vehicle.Field(field.String())
}

// split groups the cars by their answer, the likeliest first. The groups are valid until the next call.
func (s *search) split(cars []engine.Car, field read.Field) []group {
	groups, total := s.groups[:0], 0.0
	for _, c := range cars {
		key, i := c.Trait(field), -1
		if field != engine.WholeTrim {
			i = slices.IndexFunc(groups, func(g group) bool { return g.trait == key })
		}
		if i < 0 {
			i, groups = len(groups), append(groups, group{trait: key, first: c})
		}
		groups[i].share += c.Share
		total += c.Share
	}
	for i := range groups {
		groups[i].share /= total
	}
	if field != engine.WholeTrim { // the cars are in order already
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.share, a.share) })
	}
	s.groups = groups
	return groups
}

// shown returns the groups that get an option each, and the share of the rest.
// An option's probability is its group's share times the scale.
func shown(groups []group, field read.Field, scale float64) (_ []group, rest float64) {
	n := min(len(groups), maxOptions)
	if field == read.Model {
		n = min(len(groups), maxModels)
	}
	for n > 1 && groups[n-1].share*scale < leastOption {
		n--
	}
	for _, g := range groups[n:] {
		rest += g.share
	}
	return groups[:n], rest
}

// tells is the entropy of the answer about a field. It is 0 if the answer is as
// good as known, or if a likely car would have none to give.
func (s *search) tells(cars []engine.Car, field read.Field) float64 {
	groups, rest := shown(s.split(cars, field), field, 1)
	if field != engine.WholeTrim && (len(groups) == 1 || groups[0].share > settled) {
		return 0
	}
	entropy := 0.0
	if rest > 0 {
		entropy = -rest * math.Log(rest)
	}
	for _, g := range groups {
		if g.trait == 0 && blankAnswer(field) == "" {
			return 0
		}
		entropy -= g.share * math.Log(g.share)
	}
	return entropy
}

func (s *search) question(cars []engine.Car, field read.Field, filter Filter, presence float64) Question {
	// A car that the catalogue lacks has a gearbox too, but it is none of the trims.
	scale := 1.0
	if field == engine.WholeTrim {
		scale = 0
		for _, c := range cars {
			scale += c.Share * presence
		}
	}
	groups, rest := shown(s.split(cars, field), field, scale)
	q := Question{Field: fieldAsked(field), Text: questionText(field, len(groups)), Options: make([]Answer, 0, len(groups)+1)}
	ids := make([]string, 0, len(cars))
	for _, g := range groups {
		option := Answer{ID: g.first.AnswerID(field), Label: s.label(g, field), Probability: g.share * scale, Filter: filter}
		if field == read.Model && s.Place.Family == nil {
			option.Filter.Make, option.Filter.Model = g.first.Family.Model.Make.Text, g.first.Family.Model.Text
		} else if !option.Filter.state(g, field) || !option.Filter.isolates(g, field, cars) {
			first := len(ids)
			ids = appendIDs(ids, cars, field, g.trait)
			option.Filter.TrimIDs = slices.Clip(ids[first:])
		}
		if slices.ContainsFunc(q.Options, func(o Answer) bool { return o.Label == option.Label }) {
			option.Label += " [" + idAmong(cars, g.first.Row.Trim) + "]"
		}
		q.Options = append(q.Options, option)
	}
	if rest *= scale; rest < leastOption {
		q.addWaysOut(filter, 1-scale+rest)
		return q
	}
	q.addWaysOut(filter, 1-scale)
	q.Options = append(q.Options, Answer{ID: "other", Label: "something else", Probability: rest, Filter: q.None.Filter})
	return q
}

// addWaysOut adds the two answers that every question has.
func (q *Question) addWaysOut(filter Filter, none float64) {
	ids := make([]string, len(q.Options))
	for i := range ids {
		ids[i] = q.Options[i].ID
	}
	q.None = Answer{ID: AnswerNone, Label: "none of these", Probability: max(none, 0), Filter: filter.declining(ids...)}
	q.Unknown = Answer{ID: AnswerUnknown, Label: "don't know", Filter: filter.declining(string(q.Field))}
}

// appendIDs appends the trim ids of the cars that give one answer.
func appendIDs(ids []string, cars []engine.Car, field read.Field, trait token.Key) []string {
	first := len(ids)
	for _, c := range cars {
		if c.Trait(field) != trait {
			continue
		}
		if id := idAmong(cars, c.Row.Trim); !slices.Contains(ids[first:], id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// idAmong returns a trim's id, with its provider if the cars come from several.
func idAmong(cars []engine.Car, t *vehicle.Trim) string {
	if slices.ContainsFunc(cars, func(c engine.Car) bool { return c.Family.Mixed || c.Row.Trim.Provider != t.Provider }) {
		return engine.FullID(t)
	}
	return t.ID
}

// state adds a group's answer to the filter, and reports whether the filter has a field for it.
func (f *Filter) state(g group, field read.Field) bool {
	facts := g.first.Facts()
	switch names := facts.Names(); {
	case field == read.Gearbox:
		f.Transmission = cmp.Or(vehicle.Transmission(names.Gearbox), vehicle.Manual)
	case g.trait == 0:
		return false
	case field == read.Fuel:
		f.Fuel = vehicle.Fuel(names.Fuel)
	case field == read.Body:
		f.Body = vehicle.Body(names.Body)
	case field == read.Drive:
		f.Drive = vehicle.AWD
	case field == read.Doors:
		f.Doors = int(facts.Doors)
	case field == read.Power:
		f.Power = engine.Kilowatts(facts)
	default:
		return false
	}
	return true
}

// isolates reports whether the filter keeps a group's cars and no others. It may
// not: 500 hp lets 510 through, and "automatic" a trim that does not say.
func (f *Filter) isolates(g group, field read.Field, cars []engine.Car) bool {
	conditions := f.conditions()
	return !slices.ContainsFunc(cars, func(c engine.Car) bool {
		return conditions.Allows(c.Family, c.Row) != (c.Trait(field) == g.trait)
	})
}

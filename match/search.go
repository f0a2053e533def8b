package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// certain is 1, but for the rounding of a sum of shares.
const certain = 1 - 1e-9

// search is the working memory of one call. It is pooled, so a warm search
// allocates little more than its result.
type search struct {
	*Matcher
	resolve.Resolver
	scope vehicle.Scope
	// foundClass is the class among which a trim was found by its id.
	foundClass vehicle.Class
	scratch    []Fact
	groups     []group
	// vans is the method vanIndex, bound once.
	vans func() *index.Index
}

// begin starts a call in a scope. The caller ends it with done.
func (m *Matcher) begin(ctx context.Context, scope vehicle.Scope) (*search, error) {
	normal, err := scope.Normalize()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	s := m.newSearch(normal.Country)
	s.foundClass = normal.Class
	if s.scope, s.Index, s.Vans = normal, m.indexOf(normal), nil; scope.Class == "" {
		s.Vans = s.vans
	}
	return s, nil
}

func (m *Matcher) newSearch(country string) *search {
	s, ok := m.searches.Get().(*search)
	if !ok {
		s = &search{Matcher: m, Resolver: resolve.Resolver{Lexicon: m.lexicon, Weights: m.weights, Market: m.market, Tie: m.popular.compare}}
		s.vans = s.vanIndex
	}
	s.Reset(m.opts.Now().Year(), country)
	return s
}

func (s *search) done() { s.searches.Put(s) }

func (s *search) vanScope() vehicle.Scope {
	scope := s.scope
	scope.Class = vehicle.ClassLCV
	return scope
}

func (s *search) vanIndex() *index.Index { return s.indexOf(s.vanScope()) }

// Search finds the trim that a description means. If the scope names no class it
// looks among the cars, and among the vans for a text that is about one.
func (m *Matcher) Search(ctx context.Context, q Query) (res Result, err error) {
	if observe := m.opts.Observer; observe != nil {
		defer func(start time.Time) {
			observe(ctx, vehicle.Event{
				Operation: vehicle.OperationMatch, Scope: q.Scope, Outcome: string(res.Status), Count: len(res.Candidates), Duration: time.Since(start), Err: err,
			})
		}(time.Now())
	}
	s, err := m.begin(ctx, q.Scope)
	if err != nil {
		return Result{}, err
	}
	defer s.done()
	return s.run(ctx, &q)
}

func (s *search) run(ctx context.Context, q *Query) (Result, error) {
	q.Filter.readValues(s.parser)
	readHints(&q.Hints, s.parser)
	said, err := s.parser.ParseIn(s.scope.Country, q.Text)
	if err := cmp.Or(err, q.check()); err != nil {
		return Result{}, err
	}
	known, err := s.gather(ctx, q, &said)
	if err != nil {
		return Result{}, err
	}
	res, err := s.find(ctx, q, &said, &known)
	if res.Status == NoMatches && known.dispute != nil && q.Filter.mayAsk(vehicle.FieldVIN) {
		return s.offerDecoded(ctx, *q, res, known.dispute)
	}
	return res, err
}

// find ranks the trims by what a text said and all else that is known.
func (s *search) find(ctx context.Context, q *Query, said *vehicle.Hints, known *knowledge) (Result, error) {
	if err := s.Read(ctx, &known.Request); err != nil {
		return Result{}, err
	}
	res := Result{Candidates: []Candidate{}, Facts: []Fact{}, Problems: known.problems, Path: s.path(q.Text), Corrections: s.corrections()}
	res.Hints = s.hints(*said, &known.Hints, &q.Filter)
	clash, err := s.clash(ctx, &q.Filter)
	if err != nil {
		return Result{}, err
	}
	if clash != nil {
		return s.noMatch(ctx, res, clash...)
	}
	if err := s.Load(ctx); err != nil {
		return Result{}, err
	}
	s.Rank(&known.Request)
	presence := s.presence(q, known)
	left := s.Ranker.Believe(presence)
	res.Facts = s.facts(presence, &res.Hints, &q.Filter)
	switch cars := s.Ranker.Cars; {
	case len(s.Families) == 0:
		return s.noMatch(ctx, res, s.missing(res.Hints.VIN))
	case len(cars) == 0 || presence*left < leastOption:
		return s.noMatch(ctx, res, s.misfits(q)...)
	}
	if s.conclude(&res, q, known, presence*left, left < settled); res.Status == MultipleCandidates && len(res.Questions) == 0 {
		res.Questions = nil
		return s.noMatch(ctx, res, problem(vehicle.FieldTrim, "left_open", "", ""))
	}
	return res, nil
}

// clash returns a problem if the filter rules out the text's make or model.
func (s *search) clash(ctx context.Context, f *Filter) ([]Problem, error) {
	if f.Make == "" && f.Model == "" {
		return nil, nil
	}
	if allowed, err := s.Confine(ctx, resolve.Names{Make: f.Make, Model: f.Model}); allowed || err != nil {
		return nil, err
	}
	name := strings.TrimSpace(f.Make + " " + f.Model)
	return []Problem{problem(vehicle.FieldModel, "filter_names", name, "")}, nil
}

// presence is the probability that the car is among the candidates.
func (s *search) presence(q *Query, known *knowledge) float64 {
	// A person may accept one trim in spite of the text. A VIN, or an answer that leaves several, may not.
	if len(q.Filter.TrimIDs) == 1 && len(s.Ranker.Cars) > 0 {
		return 1
	}
	presence := 1.0
	switch {
	case s.favour(known):
	case len(s.Ranker.Cars) == 0:
		return 0
	case known.Filter.IDs == nil || s.Ranker.Cars[0].Conflicts:
		presence = s.Presence()
	case len(q.Filter.TrimIDs) > 0: // an answer about one thing, where a VIN is about the whole car
		presence = engine.Trusted
	}
	if known.dispute != nil || s.Place.Overruled != nil {
		presence /= 2 // the text or what contradicts it is wrong, and either may be
	}
	return presence
}

// conclude turns the ranked cars into a pick or a question.
func (s *search) conclude(res *Result, q *Query, known *knowledge, presence float64, inDoubt bool) {
	cars := s.Ranker.Cars
	res.Confidence = cars[0].Share * presence
	res.Candidates = make([]Candidate, min(len(cars), known.Shown))
	explain := s.explainer(len(res.Candidates))
	for i := range res.Candidates {
		res.Candidates[i] = Candidate{Trim: *cars[i].Row.Trim, Confidence: cars[i].Share * presence, Fit: explain.fit(cars[i])}
	}
	s.Ranker.Repairs(cars[0].Family, func(typed, meant string) {
		res.Corrections = append(res.Corrections, Correction{vehicle.FieldFinish, typed, meant})
	})
	res.Assumptions = s.assumptions()
	if s.Reader.Guessed && q.Filter.Power == 0 {
		s.settleNumber(&res.Hints, cars[0])
	}
	if res.Problems = append(res.Problems, overruled(&res.Hints, &q.Hints, &q.Filter)...); s.Place.Overruled != nil {
		res.Problems = append(res.Problems, s.otherMake())
	}
	res.Path[2].Result = cars[0].Row.Trim.Name
	if len(s.Place.Namesakes) > 0 {
		res.Hints.Make = cars[0].Family.Model.Make.Text
		res.Path[0].Result = res.Hints.Make
	}

	threshold := cmp.Or(q.Threshold, s.opts.Threshold)
	if res.Status = HighConfidence; res.Confidence > threshold || res.Confidence > certain {
		return
	}
	if res.Status = MultipleCandidates; known.dispute != nil && q.Filter.mayAsk(vehicle.FieldVIN) {
		res.Questions = []Question{known.dispute.question(q.Filter)}
	} else {
		res.Questions = s.questions(q.Filter, presence, inDoubt)
	}
}

// path lists the way through make and model. The trim's step has no result yet.
func (s *search) path(text string) []Step {
	r := &s.Reader
	path := []Step{
		{Level: vehicle.FieldMake, Input: s.makeSaid()},
		{Level: vehicle.FieldModel, Input: r.Said(read.Model)},
		{Level: vehicle.FieldTrim, Input: text},
	}
	if s.Place.Make == nil {
		return path[:1]
	}
	if path[0].Result = s.Place.Make.Text; s.Place.Family != nil {
		path[1].Result = s.Place.Family.Text
	}
	return path
}

// makeSaid returns the make as the text or the caller stated it, or "".
func (s *search) makeSaid() string {
	if r := &s.Reader; r.MakeNaming == read.Given {
		return r.Make.Text
	}
	return s.Reader.Said(read.Make)
}

func (s *search) corrections() (all []Correction) {
	r := &s.Reader
	if r.Make != nil && r.MakeNaming == read.Misspelt {
		all = append(all, Correction{vehicle.FieldMake, r.Said(read.Make), r.Make.Text})
	}
	if r.Model != nil && r.ModelNaming == read.Misspelt {
		all = append(all, Correction{vehicle.FieldModel, r.Said(read.Model), r.Model.Text})
	}
	for _, slip := range r.Slips {
		field := vehicle.FieldFinish
		if i := slices.IndexFunc(r.Mentions, func(m read.Mention) bool { return m.From == slip.At }); i >= 0 {
			field = vehicle.Field(r.Mentions[i].Field.String())
		}
		all = append(all, Correction{field, r.Text(slip.At, slip.At+1), slip.Meant.Text})
	}
	return all
}

// checkText refuses a name, or words to complete, that are too long or no text.
func (s *search) checkText(text string) error {
	switch {
	case len(text) > vehicle.MaxTextBytes:
		return fmt.Errorf("%w: the text has %d bytes; the limit is %d", vehicle.ErrInvalid, len(text), vehicle.MaxTextBytes)
	case !utf8.ValidString(text):
		return fmt.Errorf("%w: the text is not valid UTF-8", vehicle.ErrInvalid)
	}
	return nil
}

// Package resolve is the one path from a text to a belief about which car it means.
//
// [Resolver.Read] chooses among the text's readings with the help of the catalogue
// and of what the caller knows, and [Resolver.Rank] compares the trims that this
// leads to. Searching, validating, suggesting, completing and fitting the weights all take it.
package resolve

import (
	"context"
	"slices"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// Names are a make and a model as a caller wrote them. Either may be empty.
type Names struct{ Make, Model string }

// Request is a text and what else is known about its car.
type Request struct {
	Text string
	// Hints fill in what the text leaves unsaid. Their make beats one that is only guessed from a model.
	Hints vehicle.Hints
	// Fallback names the car if neither the text nor the hints do.
	Fallback Names
	// Filter holds the conditions that a candidate must meet.
	Filter engine.Filter
	// Declined are the ids of the answers that a person turned down.
	Declined []string
	// Shown is how many cars the caller shows. Zero asks for all that are not negligible.
	Shown int
	// Exact allows no corrected slip and no conflicting fact.
	Exact bool
	// Stump is the folded start of a word that is still being typed.
	Stump string
}

// Resolver resolves one text at a time. It can be reused, and then allocates next to nothing.
type Resolver struct {
	Lexicon *lexicon.Lexicon
	Weights *engine.Vector
	Market  *market.Market
	// Index is the catalogue. Vans, when set, returns the one to try if the text is about a van.
	Index *index.Index
	Vans  func() *index.Index
	// Tie orders equally likely cars. It may be nil.
	Tie func(a, b engine.Car) int

	// Reader holds the text, and Spare any other that has to be read on the way.
	Reader, Spare read.Reader
	// Place is where the text belongs in the index Found, and Families are the trims that are ranked.
	Found    *index.Index
	Place    index.Place
	Families []*engine.Family
	Ranker   engine.Ranker

	request Request
	query   engine.Query
	// confined says that only the place's own make will do.
	confined bool
	// undeclined is the share that the cars had between them before some were declined.
	undeclined float64
}

// Reset begins a new call. The year tells the readers which numbers are too large to be
// one. The country, which may be empty, chooses the market and how dates and units are read.
func (s *Resolver) Reset(thisYear int, countryCode string) {
	in := country.Of(countryCode)
	for _, r := range [...]*read.Reader{&s.Reader, &s.Spare} {
		r.ThisYear, r.Country, r.NoTypos = thisYear, in, false
	}
}

// Resolve reads a text and ranks the trims that it may mean.
func (s *Resolver) Resolve(ctx context.Context, req *Request) error {
	if err := s.Read(ctx, req); err != nil {
		return err
	}
	if err := s.Load(ctx); err != nil {
		return err
	}
	s.Rank(req)
	return nil
}

// Load loads the trims of the place that was found: of one model and its
// namesakes, or of every model when the text names only a make.
func (s *Resolver) Load(ctx context.Context) (err error) {
	s.Families = s.Families[:0]
	switch {
	case s.Place.Family != nil:
		return s.loadModel(ctx)
	case s.Place.Make == nil || s.Reader.Model != nil || s.Place.Overruled != nil:
		return nil
	}
	all, err := s.Found.Families(ctx, s.Place.Make)
	if err != nil {
		return err
	}
	if s.Families, err = s.Found.AllTrims(ctx, s.Families, all); err == nil && s.namesStranger() {
		s.Families = s.Families[:0]
	}
	return err
}

func (s *Resolver) loadModel(ctx context.Context) error {
	own, err := s.Found.Trims(ctx, s.Place.Family)
	if err != nil {
		return err
	}
	s.Families = append(s.Families, own)
	if s.confined {
		return nil
	}
	others := s.Place.Namesakes
	// Around the years in which a model changed its make, it may be listed under either.
	if year := s.Reader.Year; len(s.Place.Make.Kin) > 0 && year != 0 && (!own.OnSale(year) || !own.OnSale(year-1)) {
		twin, err := s.Found.Twin(ctx, s.Place)
		if err != nil {
			return err
		}
		if twin != nil && !slices.Contains(others, twin) {
			others = append(others, twin)
		}
	}
	if len(others) > 0 {
		s.Families, err = s.Found.AllTrims(ctx, s.Families, others)
	}
	return err
}

// namesStranger reports whether the make is followed by a word that none of its
// trims has. That is a model which the catalogue lacks, not a text without one.
func (s *Resolver) namesStranger() bool {
	r := &s.Reader
	return slices.ContainsFunc(r.Terms, func(t read.Term) bool {
		return t.From == r.MakeEnd() && t.Class == lexicon.Unknown &&
			!slices.ContainsFunc(s.Families, func(f *engine.Family) bool { return f.Knows(t.Key) })
	})
}

// Rank compares the families with what was read, the hints and the filter, and
// leaves the plausible cars in the ranker, the likeliest first.
func (s *Resolver) Rank(req *Request) {
	r, q := &s.Reader, &s.query
	s.request = *req
	*q = engine.NewQuery(r, s.Market)
	q.Country = r.Country.Code
	q.Exact, q.Stump, q.Declined = req.Exact, req.Stump, req.Declined
	if len(req.Declined) == 0 { // or else the cars behind may be the ones left
		q.Shown = req.Shown
	}
	if r.Year == 0 {
		q.FirstYear, q.LastYear = req.Hints.Year, req.Hints.Year
	}
	hinted := engine.FactsOfHints(&req.Hints)
	if r.Guessed && hinted.Power[0] != 0 && hinted.Power[0] != r.Power[0] {
		read.Append(q.Power[:], hinted.Power[0])
	}
	engine.Fill(&q.Facts, &hinted)
	if filter := &s.request.Filter; !filter.IsZero() {
		// A filter is also a statement: after the answer "automatic", the text is no longer silent about it.
		stated := filter.Facts
		engine.Fill(&stated, &q.Facts)
		if q.Filter, q.Facts = filter, stated; filter.Year != 0 {
			q.FirstYear, q.LastYear = filter.Year, filter.Year
		}
	}
	s.Ranker.Rank(s.Weights, q, s.Families)
	s.Ranker.Sort(s.Tie)
	if s.undeclined = 1; len(req.Declined) > 0 {
		s.undeclined = s.Ranker.Decline()
	}
}

// Presence is the probability that the text's car is among the ranked cars, of which there must be some.
func (s *Resolver) Presence() float64 {
	p := s.Ranker.Presence()
	return p * s.undeclined / (p*s.undeclined + 1 - p)
}

// Car returns a trim as one of the loaded families has it.
func (s *Resolver) Car(ref vehicle.TrimRef) (engine.Car, bool) {
	for _, f := range s.Families {
		if row := f.Find(ref); row != nil {
			return engine.Car{Family: f, Row: row}, true
		}
	}
	return engine.Car{}, false
}

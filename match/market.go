package match

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// maxMarketCars is the most vehicles that a market is fitted to.
const maxMarketCars = 200_000

// mistyped is how often a stock's field is taken to be wrong.
const mistyped = 0.01

const marketHeader = `# How these %d vehicles differ from the market that Trimline knows. Each figure adds to the
# log odds of a value for one group of cars. docs/matching.md explains the format.
`

// FitMarket learns what is common among your own stock or sales, such as a sqlstock
// store's All, and returns the figures as text for [Options.Market]. They move every
// confidence, so fit them to cars like those that you will search for. The more cars
// share a value, the further it moves; no figure rests on fewer than three.
//
// The scope gives the country. A vehicle without a make is passed over. Having none left, or more than 200,000, is a [vehicle.ErrInvalid].
func (m *Matcher) FitMarket(ctx context.Context, scope vehicle.Scope, vehicles iter.Seq2[vehicle.Vehicle, error]) (string, error) {
	s, err := m.begin(ctx, scope)
	if err != nil {
		return "", err
	}
	defer s.done()
	var samples []market.Sample
	for v, err := range vehicles {
		switch {
		case err != nil || ctx.Err() != nil:
			return "", cmp.Or(err, ctx.Err())
		case len(samples) == maxMarketCars:
			return "", fmt.Errorf("%w: a market is fitted to at most %d vehicles", vehicle.ErrInvalid, maxMarketCars)
		case strings.TrimSpace(v.Make) != "":
			samples = append(samples, s.sampleOf(&v, len(samples)%2 == 0))
		}
	}
	if len(samples) == 0 {
		return "", fmt.Errorf("%w: no vehicle has a make", vehicle.ErrInvalid)
	}
	return fmt.Sprintf(marketHeader, len(samples)) + market.Fit(market.Shipped(), samples), nil
}

// sampleOf describes a vehicle as a seller might. Some give the engine and some
// only the name, so the figures must serve both.
func (s *search) sampleOf(v *vehicle.Vehicle, withEngine bool) market.Sample {
	h := vehicle.Hints{Fuel: v.Fuel, Body: v.Body, Transmission: v.Transmission, Drive: v.Drive, Engine: v.Engine}
	readHints(&h, s.parser)
	named, r := s.nameOf(v.Make, v.Model), &s.Reader
	r.ReadTrim(s.Lexicon, cmp.Or(named.model, lexicon.NewModel(named.make, "")), v.Model+"\n"+v.Trim+" "+v.Finish)
	has := engine.FactsOfHints(&h)
	engine.Fill(&has, &r.Facts)
	sample := market.Sample{Make: named.make, Model: named.model, Truth: market.Truth{Build: has.Build, Kilowatts: engine.Kilowatts(&has)}}
	for fact := range market.Finish {
		sample.Errors[fact] = mistyped
	}
	said := read.Facts{}
	if withEngine {
		said.Fuel, said.Size, said.Badge = has.Fuel, has.Size, has.Badge
	}
	sample.Describe(s.scope.Country, v.Year, &said, r)
	return sample
}

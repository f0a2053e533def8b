package main

import (
	"context"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/match"
)

// How hard each weight is drawn back to its prior, as the inverse of a variance. Cross-validation chose them.
const labelPull, advertPull, presencePull = 1.0, 5.0, 0.5

// sharpness undoes a flattening: an open case asks for even shares among its trims, though some of them are likelier.
const sharpness = 1.15

// removal is how much a case counts again with its right trims taken out, when the first car is surely wrong.
const removal = 0.02

// stage fits some of the weights, with the others as they stand.
type stage struct {
	// texts are the adverts or the labelled cases, of which it takes one in every so many.
	texts []advert
	every int
	free  func(engine.Feature) bool
	pull  float64
	// losses are those of one text that has been resolved.
	losses func(*advert, *resolve.Resolver) []loss
}

// fitWeights fits the ranking, then the presence, then the facts, without the texts of one fold.
func (b *bench) fitWeights(ctx context.Context, without int) (*engine.Vector, error) {
	w := engine.Priors()
	labelled := stage{b.cases, 1, func(f engine.Feature) bool { return f < engine.FirstOfMarket && !f.IsJudgedBySites() }, labelPull, b.labelLosses}
	for n, st := range []stage{
		labelled,
		{b.adverts, 5, engine.Feature.IsJudgedBySites, advertPull, b.siteLosses},
		labelled,
		{b.cases, 1, func(f engine.Feature) bool { return engine.FirstOfPresence <= f && f < engine.FirstOfValues }, presencePull, b.presenceLosses},
		{b.adverts, 3, func(f engine.Feature) bool { return f >= engine.FirstOfValues }, advertPull, b.factLosses},
	} {
		var losses []loss
		for i := 0; i < len(st.texts); i += st.every {
			a := &st.texts[i]
			if a.fold() == without {
				continue
			}
			// The weights serve every catalogue, so some of the adverts meet the starter.
			in, req := []*index.Index{a.catalog, a.catalog, a.catalog, a.starter}[i/st.every%4], resolve.Request{}
			if a.Label != "" {
				in, req = a.catalog, a.told()
			}
			s, err := b.resolve(ctx, a, in, w, req)
			if err != nil {
				return nil, err
			}
			losses = append(losses, st.losses(a, s)...)
		}
		minimise(w, st.free, st.pull, losses)
		for f := engine.FirstOfMarket; f < engine.FirstOfPresence; f++ {
			w[f] = min(w[f], 1) // a share counts as itself at most
		}
		for f := range engine.FirstOfMarket {
			if n == 2 && st.free(f) {
				w[f] *= sharpness
			}
		}
	}
	return w, nil
}

// isSpoilt reports whether a case was labelled a manual on silence alone, and its site says otherwise.
func (b *bench) isSpoilt(a *advert, s *resolve.Resolver) bool {
	for _, f := range s.Families {
		for i := range f.Rows {
			if car := (engine.Car{Family: f, Row: &f.Rows[i]}); slices.Contains(a.IDs, car.Row.Trim.ID) && b.likelihood(a, car, market.Gearbox) > 0.1 {
				return false
			}
		}
	}
	return a.Label != match.LabelAbsent
}

// likelihood is the chance of a site's word on some facts if a car is the real one.
func (b *bench) likelihood(a *advert, car engine.Car, facts ...market.Fact) float64 {
	// A trim that does not give a fact has about the chance of a guess.
	guess := [...]float64{market.Fuel: 0.5, market.Assist: 0.8, market.Gearbox: 0.5, market.Drive: 0.4, market.Power: 0.4}
	p := 1.0
	for _, fact := range facts {
		if v := car.Values()[fact]; v == engine.Unlisted && a.truth.Gives(fact) {
			p *= guess[fact]
		} else {
			p *= a.truth.Likelihood(fact, v)
		}
	}
	return p
}

// bodyLikelihood is like likelihood for the two bodies on which sites and catalogues agree.
func bodyLikelihood(a *advert, car engine.Car) float64 {
	const wrong = 0.1
	for _, body := range [...]lexicon.Body{lexicon.Estate, lexicon.Convertible} {
		if a.truth.Body != 0 && (a.truth.Body == body) != (car.Facts().Body == body) {
			return max(wrong, a.truth.BodyGap)
		}
	}
	return 1
}

// labelLosses has the labelled trims win. Of an open case's, those that its site bears out should do equally well.
func (b *bench) labelLosses(a *advert, s *resolve.Resolver) []loss {
	const hopeless = 14
	if a.Label == match.LabelAbsent || s.Place.Family == nil || b.isSpoilt(a, s) {
		return nil
	}
	var rivals []rival
	k, f, places := &s.Ranker, s.Families[0], map[int32]int{}
	for i := range f.Rows {
		car := engine.Car{Family: f, Row: &f.Rows[i]}
		found, right := sparse(k.Compare(f, car.Row)[:], 0), slices.Contains(a.IDs, car.Row.Trim.ID)
		if !right && found.dot(s.Weights) < k.Cars[0].Score-hopeless {
			continue
		}
		if _, ok := places[car.Row.Car]; !ok {
			places[car.Row.Car], rivals = len(rivals), append(rivals, rival{})
		}
		r := &rivals[places[car.Row.Car]]
		if right {
			r.likelihood = max(r.likelihood, b.likelihood(a, car, market.Fuel, market.Gearbox, market.Power))
		}
		if !slices.ContainsFunc(r.rows, func(f features) bool { return slices.Equal(f, found) }) {
			r.rows = append(r.rows, found)
		}
	}
	if !slices.ContainsFunc(rivals, func(r rival) bool { return r.likelihood > 0 }) {
		return nil
	}
	return []loss{choiceLoss(rivals, a.Label == match.LabelSeveral)}
}

// siteLosses has the cars win that agree with the site, where the catalogue seems to have one.
func (b *bench) siteLosses(a *advert, s *resolve.Resolver) []loss {
	const nearest, agreeing = 40, 0.1
	k := &s.Ranker
	if s.Place.Family == nil || len(k.Cars) < 2 || k.Cars[0].Conflicts {
		return nil
	}
	var rivals []rival
	for _, car := range k.Cars[:min(len(k.Cars), nearest)] {
		likelihood := b.likelihood(a, car, market.Fuel, market.Assist, market.Gearbox, market.Drive, market.Power)
		likelihood *= bodyLikelihood(a, car)
		rivals = append(rivals, rival{[]features{sparse(k.Compare(car.Family, car.Row)[:], 0)}, likelihood})
	}
	if !slices.ContainsFunc(rivals, func(r rival) bool { return r.likelihood > agreeing }) {
		return nil
	}
	return []loss{choiceLoss(rivals, false)}
}

// presenceLosses judges the first car. In an open case it is right as often as its share among the labelled cars says.
func (b *bench) presenceLosses(a *advert, s *resolve.Resolver) []loss {
	k := &s.Ranker
	if len(k.Cars) == 0 || b.isSpoilt(a, s) {
		return nil
	}
	right := map[*engine.Family]map[int32]bool{}
	for _, f := range s.Families {
		right[f] = map[int32]bool{}
		for _, row := range f.Rows {
			right[f][row.Car] = right[f][row.Car] || slices.Contains(a.IDs, row.Trim.ID)
		}
	}
	var truth, labelled float64
	for _, car := range k.Cars {
		if right[car.Family][car.Row.Car] {
			labelled += car.Share
		}
	}
	top := k.Cars[0]
	if right[top.Family][top.Row.Car] {
		truth = top.Share / labelled
	}
	losses := []loss{presenceLoss(sparse(k.PresenceFeatures()[:], 0), top.Share, truth, 1)}
	if a.Label != match.LabelOne {
		return losses
	}
	without := a.told()
	without.Filter.IDs = []string{}
	for _, f := range s.Families {
		for _, row := range f.Rows {
			if !right[f][row.Car] {
				without.Filter.IDs = append(without.Filter.IDs, row.Trim.ID)
			}
		}
	}
	if s.Rank(&without); len(k.Cars) > 0 {
		losses = append(losses, presenceLoss(sparse(k.PresenceFeatures()[:], 0), k.Cars[0].Share, 0, removal))
	}
	return losses
}

// factLosses has the value win that the site gives, for each fact that the text leaves unsaid.
func (b *bench) factLosses(a *advert, s *resolve.Resolver) (losses []loss) {
	k, presence := &s.Ranker, 0.0
	if len(k.Cars) > 0 {
		presence = s.Presence()
	}
	k.Believe(presence)
	for i, values := range k.Beliefs {
		fact := market.Fact(i)
		if len(values) < 2 || fact == market.Body || !a.truth.Gives(fact) {
			continue
		}
		rivals, likelihoods := make([]rival, len(values)), make([]float64, len(values))
		for j, w := range values {
			likelihoods[j] = a.truth.Likelihood(fact, w.Value)
		}
		if fact == market.Power {
			market.Spread(likelihoods, slices.IndexFunc(values, func(w engine.Weighed) bool { return w.Value == 0 }), a.truth.Errors[fact])
		}
		for j, w := range values {
			rivals[j] = rival{[]features{sparse(w.Features[:], engine.FirstFeature(fact))}, likelihoods[j]}
		}
		losses = append(losses, choiceLoss(rivals, false))
	}
	return losses
}

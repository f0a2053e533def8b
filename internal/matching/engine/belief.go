package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

// Trusted is the probability of what a text states in so many words. Sellers slip too.
const Trusted = 0.995

// leastPower is the share below which a power that only the market knows counts among the rare ones.
const leastPower = 0.04

// The features that weigh one value of a fact. The facts of the build share one set of weights, and the power has its own.
const (
	byMarket    = iota // the log of its share in the market
	byTrims            // the log of its share among the ranked cars
	byPresence         // that again, times the presence
	bySparse           // no car has it, in a catalogue with gaps
	byLack             // no car has it, though the first fits an engine that the text gives
	byIgnorance        // no car has it, and the market has never seen the model
	byNumber           // the text has it as a bare number
	byRarity           // it stands for all the values that neither lists
	valueFeatures
)

// Weighed is one value of a fact, with the evidence for it.
type Weighed struct {
	market.Choice
	// Listed is its share among the ranked cars.
	Listed   float64
	Stated   bool
	Features [valueFeatures]float64
}

// FirstFeature returns the first of the features that weigh a fact's values.
func FirstFeature(fact market.Fact) Feature {
	return [...]Feature{market.Fuel: fuelByMarket, market.Assist: fuelByMarket, market.Gearbox: buildByMarket,
		market.Drive: buildByMarket, market.Body: buildByMarket, market.Power: powerByMarket}[fact]
}

// Believe works out the probability of each fact about the real car, and sorts the
// cars again by what that leaves of their shares. It returns how much that is in all.
// The presence is that of [Ranker.Presence], or 1 if somebody vouches for one of the cars.
//
// The facts rest on both the market and the catalogue, since the catalogue may
// lack the car: an engine that it lists only as a manual may be common as an automatic.
func (k *Ranker) Believe(presence float64) (left float64) {
	if k.severalFamilies || k.family == nil {
		k.family = nil // the outlook is about to be the text's, and not a family's
		k.expect(k.Reader.Make, k.Reader.Model)
	}
	for fact := range k.Beliefs {
		k.weigh(market.Fact(fact), presence)
	}
	k.plugsImplyAutomatic()
	for _, fact := range [...]market.Fact{market.Fuel, market.Assist, market.Gearbox, market.Drive, market.Power} {
		if presence == 1 || k.subject.Stated[fact] != 0 || fact == market.Power && k.Power[0] != 0 {
			continue
		}
		for i := range k.Cars {
			if c := &k.Cars[i]; c.Family.specs[c.Row.spec].mayBeDoubted(fact) {
				c.Share *= k.doubt(fact, c.Values()[fact])
			}
		}
	}
	k.sortByShare()
	return k.rescale()
}

// plugsImplyAutomatic makes an automatic at least as likely as a car with a plug, whatever some sites say of those.
func (k *Ranker) plugsImplyAutomatic() {
	believed := func(fact market.Fact, v market.Value) float64 {
		if i := slices.IndexFunc(k.Beliefs[fact], func(w Weighed) bool { return w.Value == v }); i >= 0 {
			return k.Beliefs[fact][i].Probability
		}
		return 0
	}
	const automatic = market.Value(lexicon.Automatic)
	plug := max(believed(market.Fuel, market.Value(lexicon.Electric)), believed(market.Assist, market.Value(lexicon.PlugIn)))
	was := believed(market.Gearbox, automatic)
	for i := 0; i < len(k.Beliefs[market.Gearbox]) && 0 < was && was < plug; i++ {
		if w := &k.Beliefs[market.Gearbox][i]; w.Value == automatic {
			w.Probability = plug
		} else {
			w.Probability *= (1 - plug) / (1 - was)
		}
	}
}

// mayBeDoubted reports whether the market knows enough to doubt a trim's value. An electric motor's
// power is given in too many ways, and sites and catalogues each call some mild hybrids hybrids.
func (s *spec) mayBeDoubted(fact market.Fact) bool {
	if fact == market.Assist {
		return s.Assist >= lexicon.LPG
	}
	return fact != market.Power || !s.isHybrid() && s.Fuel != lexicon.Electric
}

// doubt is how much of the ranked cars' share of a value is left once the market has been heard.
func (k *Ranker) doubt(fact market.Fact, v market.Value) float64 {
	if v == Unlisted {
		return 1
	}
	var believed, listed float64
	for i := range k.Beliefs[fact] {
		if w := &k.Beliefs[fact][i]; agrees(fact, v, w.Value) {
			believed, listed = believed+w.Probability, listed+w.Listed
		}
	}
	if believed >= listed {
		return 1
	}
	return believed / listed
}

// agrees reports whether a trim that has one value is a car that has the other.
func agrees(fact market.Fact, trim, car market.Value) bool {
	switch {
	case fact == market.Power:
		return market.SamePower(trim, car)
	case fact == market.Drive && trim == market.Value(lexicon.TwoWheel):
		return car != market.Value(lexicon.AllWheel)
	}
	return trim == car
}

// weigh fills in the belief about one fact. It is empty if nothing is known, and has the one value if that is stated.
func (k *Ranker) weigh(fact market.Fact, presence float64) {
	values := k.Beliefs[fact][:0]
	if stated := k.subject.Stated[fact]; stated != 0 {
		k.Beliefs[fact] = append(values, Weighed{Choice: market.Choice{Value: stated, Probability: Trusted}, Stated: true})
		return
	}
	guess := k.guessedPower(fact)
	values, hasMarket := k.gather(fact, values, guess)
	sparse := 0.0
	if len(k.Cars) > 0 {
		sparse = k.Cars[0].Family.sparseness
	}
	// whole is how far the cars alone decide. A text that names no engine means one of the catalogue's, unless that has gaps.
	whole := one(presence == 1)
	if fact == market.Body { // sites name bodies too loosely to outvote a catalogue
		whole = presence
	} else if fact == market.Power && !k.givesEngine {
		whole = max(whole, presence*(1-sparse))
	}
	first, total := FirstFeature(fact), 0.0
	for i := range values {
		w := &values[i]
		if !hasMarket {
			w.Probability = w.Listed
		}
		const floor = 0.01
		listed := math.Log(w.Listed+floor) * one(len(k.Cars) > 0)
		lacked := floor / (w.Listed + floor)
		w.Features = [valueFeatures]float64{
			byMarket: math.Log(w.Probability + floor/100), byTrims: listed, byPresence: listed * presence,
			bySparse: lacked * sparse, byLack: lacked * presence * one(k.givesEngine),
			byIgnorance: lacked * presence * one(!k.outlook.KnowsModel()),
			byNumber:    one(fact == market.Power && market.SamePower(w.Value, guess)), byRarity: one(fact == market.Power && w.Value == 0),
		}
		w.Stated = w.Features[byNumber] != 0
		odds := 0.0
		for j, x := range w.Features {
			odds += x * k.weights[first+Feature(j)]
		}
		if w.Probability = math.Exp(odds); len(k.Declined) > 0 && slices.Contains(k.Declined, valueID(fact, w.Value)) {
			w.Probability = 0
		}
		total += w.Probability
	}
	for i := range values {
		w := &values[i]
		w.Probability = (1-whole)*w.Probability/cmp.Or(total, 1) + whole*w.Listed
	}
	k.Beliefs[fact] = values
}

// guessedPower returns the kW that a bare number stands for, unless the first car gives the number another role.
func (k *Ranker) guessedPower(fact market.Fact) market.Value {
	if fact != market.Power || !k.Guessed {
		return 0
	}
	if len(k.Cars) > 0 {
		switch number, reading, ok := k.BareNumber(k.Cars[0]); {
		case !ok:
		case reading.Role == read.AsHorsepower:
			return market.Value(math.Round(power.Kilowatts(float64(number))))
		case reading.Role == read.AsKilowatts:
			return market.Value(number)
		default:
			return 0
		}
	}
	return market.Value(Kilowatts(&k.Facts))
}

// gather lists a fact's values with their shares in the market, as probabilities, and among the cars.
func (k *Ranker) gather(fact market.Fact, values []Weighed, guess market.Value) (_ []Weighed, hasMarket bool) {
	place := func(v market.Value) *Weighed {
		for i := range values {
			if values[i].Value == v || fact == market.Power && market.SamePower(values[i].Value, v) {
				return &values[i]
			}
		}
		values = append(values, Weighed{Choice: market.Choice{Value: v}})
		return &values[len(values)-1]
	}
	// The cars come first, so that a power is as the likeliest of them gives it.
	var unlisted, twoWheel float64
	for i := range k.Cars {
		switch c := &k.Cars[i]; {
		case c.Values()[fact] == Unlisted:
			unlisted += c.Share
		case fact == market.Drive && c.Values()[fact] == market.Value(lexicon.TwoWheel):
			twoWheel += c.Share
		default:
			place(c.Values()[fact]).Listed += c.Share
		}
	}
	if guess != 0 {
		place(guess)
	}
	choices, rare := k.outlook.Of(fact), 0.0
	if len(choices) == 0 {
		if unlisted+twoWheel > 0 {
			place(Unlisted).Listed = unlisted + twoWheel
		}
		return values, false
	}
	// Of powers that are one engine's, the commonest spelling should come first.
	slices.SortFunc(choices, func(a, b market.Choice) int { return cmp.Compare(b.Probability, a.Probability) })
	for _, choice := range choices {
		isKnown := func(w Weighed) bool { return market.SamePower(w.Value, choice.Value) }
		if fact == market.Power && choice.Probability < leastPower && !slices.ContainsFunc(values, isKnown) {
			choice.Value = 0
		}
		w := place(choice.Value)
		w.Probability += choice.Probability
		w.Listed += choice.Probability * unlisted
		if twoWheel > 0 && choice.Value != market.Value(lexicon.AllWheel) {
			w.Listed += twoWheel * choice.Probability / (1 - k.outlook.Share(fact, market.Value(lexicon.AllWheel)))
		}
	}
	if fact == market.Power {
		rare = k.outlook.Share(fact, Unlisted)
		for i := range values {
			values[i].Probability = cmp.Or(values[i].Probability, rare)
		}
	}
	return values, true
}

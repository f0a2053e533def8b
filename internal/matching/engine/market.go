package engine

import (
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// Unlisted is the value of a fact that a trim does not give.
const Unlisted = ^market.Value(0)

// rarest is the least share that the market gives anything, so that what a text states always outweighs it.
const rarest = 0.004

// Values has a trim's value for each fact up to the power.
type Values [market.Power + 1]market.Value

// Values returns the car's facts in the market's terms.
func (c Car) Values() *Values { return &c.Family.specs[c.Row.spec].values }

// findValues fills in each spec's values, once its twins are known.
func (f *Family) findValues() {
	for i := range f.specs {
		s := &f.specs[i]
		v := Values{market.Value(s.Fuel), market.Value(s.Assist), market.Value(s.Gearbox), market.Value(s.Drive), market.Value(s.Body), market.Value(s.kilowatts)}
		if s.Gearbox == 0 && s.hasAutomaticTwin {
			v[market.Gearbox] = market.Value(lexicon.Manual)
		}
		if s.Drive == 0 && s.hasAllWheelTwin {
			v[market.Drive] = market.Value(lexicon.TwoWheel)
		}
		if s.Fuel == 0 && s.Assist >= lexicon.LPG {
			v[market.Fuel] = market.Value(lexicon.Petrol)
		}
		for fact := range v {
			if v[fact] == 0 && (market.Fact(fact) != market.Assist || s.Fuel == 0) {
				v[fact] = Unlisted
			}
		}
		if s.Assist == lexicon.Mild {
			v[market.Assist] = 0
		}
		if s.powerIndex = slices.Index(f.powers, v[market.Power]); s.powerIndex < 0 {
			s.powerIndex, f.powers, f.powerCrowds = len(f.powers), append(f.powers, v[market.Power]), append(f.powerCrowds, 0)
		}
		s.values = v
	}
	counted := make([]bool, f.Cars)
	for _, row := range f.Rows {
		f.powerCrowds[f.specs[row.spec].powerIndex] += one(!counted[row.Car])
		counted[row.Car] = true
	}
	for i, cars := range f.powerCrowds {
		f.powerCrowds[i] = math.Log(max(cars, 1))
	}
}

// outlook is the market's view of one family for one text, as the log of each value's share.
type outlook struct {
	market.Expectation
	// model is the one that the expectation is of.
	model *lexicon.Model
	// builds is indexed by a fact and its value, and unlisted by a fact.
	builds   [market.Power][lexicon.Pickup + 1]float64
	unlisted [market.Finish + 1]float64
	// powers is indexed like the family's, and finishes like its vocabulary.
	powers, finishes []float64
	commonestFinish  float64
}

func logShare(p float64) float64 { return math.Log(p + rarest) }

// expect turns to the market for one model, or for a make alone.
func (c *comparison) expect(mk *lexicon.Make, model *lexicon.Model) {
	if o := &c.outlook; o.model != model || model == nil {
		o.model = model
		c.Market.Expect(&o.Expectation, &c.subject, mk, model)
	}
}

// consultMarket works out the shares of what the text leaves unsaid.
func (c *comparison) consultMarket() {
	o, f := &c.outlook, c.family
	// A Vauxhall Corsa has its own market, though the catalogue lists it as an Opel.
	if r := c.Reader; r.Model != nil && r.Model.Family.Key == f.Model.Key && !c.severalFamilies {
		c.expect(r.Make, r.Model.Family)
	} else {
		c.expect(f.Model.Make, f.Model)
	}
	o.builds, o.unlisted = [market.Power][lexicon.Pickup + 1]float64{}, [market.Finish + 1]float64{}
	for fact := range market.Power {
		if c.subject.Stated[fact] == 0 {
			o.shareBuild(fact)
		}
	}
	if o.powers = zeroed(o.powers, len(f.powers)); c.Power[0] == 0 {
		o.unlisted[market.Power] = o.typical(market.Power)
		for i, kw := range f.powers {
			if o.powers[i] = o.unlisted[market.Power]; kw != Unlisted {
				o.powers[i] = logShare(o.Share(market.Power, kw))
			}
		}
	}
	if o.finishes, o.commonestFinish = zeroed(o.finishes, len(f.vocabulary)), 0; !c.givesFinish {
		typical := o.typical(market.Finish)
		for i := range f.vocabulary {
			if f.isFinish(int32(i)) {
				o.finishes[i] = logShare(o.Share(market.Finish, f.vocabulary[i].Key)) - typical
				o.commonestFinish = max(o.commonestFinish, o.finishes[i])
			}
		}
	}
}

func (o *outlook) shareBuild(fact market.Fact) {
	shares, choices := &o.builds[fact], o.Of(fact)
	switch {
	case len(choices) == 0:
	case fact == market.Body: // sites and catalogues agree only on these two
		estate, convertible := o.Share(fact, market.Value(lexicon.Estate)), o.Share(fact, market.Value(lexicon.Convertible))
		o.unlisted[fact] = logShare(1 - estate - convertible)
		for body := range shares {
			shares[body] = o.unlisted[fact]
		}
		shares[lexicon.Estate], shares[lexicon.Convertible] = logShare(estate), logShare(convertible)
	default:
		for _, choice := range choices {
			shares[choice.Value] = logShare(choice.Probability)
		}
		if o.unlisted[fact] = o.typical(fact); fact == market.Drive {
			shares[lexicon.TwoWheel] = logShare(1 - o.Share(fact, market.Value(lexicon.AllWheel)))
		}
	}
}

// typical is the share that a car's value has on average. A trim that gives none is neither likelier nor less likely for it.
func (o *outlook) typical(fact market.Fact) float64 {
	sum := 0.0
	for _, choice := range o.Of(fact) {
		if fact < market.Power || choice.Value != 0 {
			sum += choice.Probability * choice.Probability
		}
	}
	return logShare(max(sum, o.Share(fact, Unlisted)))
}

// commonness weighs how common a trim's facts are among the cars that this text could be about.
func (c *comparison) commonness(s *spec) {
	o := &c.outlook
	for fact, feature := range [...]Feature{marketFuel, marketAssist, marketGearbox, marketDrive, marketBody} {
		// An engine that comes with one gearbox is no rarer for that gearbox being rare.
		if feature == marketGearbox && (!s.hasManualTwin || !s.hasAutomaticTwin) {
			feature = marketOnlyGearbox
		}
		if v := s.values[fact]; v == Unlisted {
			c.addTimes(feature, o.unlisted[fact])
		} else {
			c.addTimes(feature, o.builds[fact][v])
		}
	}
	if c.Power[0] == 0 {
		c.addTimes(marketPower, o.powers[s.powerIndex])
		c.addTimes(engineCrowd, c.family.powerCrowds[s.powerIndex]*one(!c.givesFinish))
	}
}

// modelShare is the log of how common the family's model is.
func (c *comparison) modelShare() float64 {
	const trust = 0.6 // the adverts are no fair sample of models
	model := c.family.Model
	c.expect(model.Make, nil)
	share := logShare(c.outlook.Share(market.Model, model.Key))
	if c.Reader.Model != nil { // a namesake of another make, whose share knows neither the year nor the engine
		share = (share + logShare(c.outlook.Share(market.Make, model.Make.Key))) / 3
	}
	return share * trust
}

// spread gives a family's cars its model's share to divide among them, however many they are.
func spread(cars []Car, modelShare float64) {
	top, total := math.Inf(-1), 0.0
	for i := range cars {
		top = max(top, cars[i].Score)
	}
	for i := range cars {
		total += math.Exp(cars[i].Score - top)
	}
	for i := range cars {
		cars[i].Score += modelShare - math.Log(total)
	}
}

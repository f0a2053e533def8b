package match

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// DefaultBar is the probability from which a fact is sure enough to go into a form unasked.
const DefaultBar = 0.95

const (
	// leastFact is the probability below which a value is listed only if it is the likeliest.
	leastFact = 0.1
	// mended is the probability of a name that was read through a slip.
	mended = 0.97
	// listedModel is the chance that a text which names no model means one of the catalogue's.
	listedModel = 0.9
)

// factFields are the fields of the facts, in their order.
var factFields = [...]vehicle.Field{
	vehicle.FieldMake, vehicle.FieldModel, vehicle.FieldFuel, vehicle.FieldTransmission,
	vehicle.FieldPower, vehicle.FieldBody, vehicle.FieldDrive, vehicle.FieldFinish,
}

// Fact is one thing about the real car, whether or not the catalogue has it.
type Fact struct {
	// Field is make, model, fuel, transmission, power, body, drive or finish.
	Field vehicle.Field `json:"field"`
	// Value is a name, a value of the vehicle package's enums, or for the power a number of kW.
	Value       string  `json:"value"`
	Probability float64 `json:"probability"`
	// Stated says that the text, a hint or a filter gives it. Otherwise it is inferred from the catalogue and the market.
	Stated bool `json:"stated"`
}

// Fact returns the likeliest value of a field. It is zero if nothing is known.
func (r Result) Fact(field vehicle.Field) Fact {
	if i := slices.IndexFunc(r.Facts, func(f Fact) bool { return f.Field == field }); i >= 0 {
		return r.Facts[i]
	}
	return Fact{}
}

// CompileFacts builds a vehicle that has no trim, from the hints and from the facts
// whose probability reaches a bar, and lists the facts' fields that stay open. So an
// unsure search still fills most of a form. A bar of zero means [DefaultBar], and
// one outside 0 to 1 is a [vehicle.ErrInvalid].
func (r Result) CompileFacts(bar float64) (v vehicle.Vehicle, open []vehicle.Field, err error) {
	if !(bar >= 0 && bar <= 1) {
		return v, nil, fmt.Errorf("%w: the bar is %v; it must be from 0 to 1", vehicle.ErrInvalid, bar)
	}
	var sure [len(factFields)]string
	for i, field := range factFields {
		if f := r.Fact(field); f.Probability >= cmp.Or(bar, DefaultBar) {
			sure[i] = f.Value
		} else {
			open = append(open, field)
		}
	}
	h := r.Hints
	v.Make, v.Model, v.Finish = sure[0], sure[1], sure[7]
	h.Fuel, h.Transmission, h.Body, h.Drive = vehicle.Fuel(sure[2]), vehicle.Transmission(sure[3]), vehicle.Body(sure[5]), vehicle.Drive(sure[6])
	if kw, _ := strconv.Atoi(sure[4]); kw != h.Engine.Power {
		h.Engine.Power, h.Engine.PowerHP = kw, 0
	}
	h.Engine = h.Engine.WithBothPowers()
	addHints(&v, &h)
	return v.Clone(), open, nil
}

// factList gathers the facts of one search.
type factList struct {
	all []Fact
	// first is where the values of the field in hand begin.
	first int
}

// add adds to the probability of a value. The fields come one after another.
func (l *factList) add(field vehicle.Field, value string, probability float64, stated bool) {
	if l.first < len(l.all) && l.all[l.first].Field != field {
		l.close()
	}
	if value == "" || probability < leastOption {
		return
	}
	if i := slices.IndexFunc(l.all[l.first:], func(f Fact) bool { return f.Value == value }); i >= 0 {
		l.all[l.first+i].Probability += probability
	} else {
		l.all = append(l.all, Fact{field, value, probability, stated})
	}
}

// close keeps the likely values of the field in hand, in order.
func (l *factList) close() {
	values := l.all[l.first:]
	slices.SortStableFunc(values, func(a, b Fact) int { return cmp.Compare(b.Probability, a.Probability) })
	for i := range values {
		if values[i].Probability = min(values[i].Probability, engine.Trusted); i > 0 && values[i].Probability < leastFact {
			l.all = l.all[:l.first+i]
			break
		}
	}
	l.first = len(l.all)
}

// facts lists what is believed of the car, given the presence and all that was said of it.
func (s *search) facts(presence float64, said *vehicle.Hints, filter *Filter) []Fact {
	l := factList{all: s.scratch[:0]}
	s.addNames(&l)
	// A stated petrol may still be a hybrid's, but only a known model can suggest that.
	if fuel := cmp.Or(filter.Fuel, said.Fuel); filter.Fuel != "" || fuel != "" && s.Reader.Model == nil && len(s.Ranker.Cars) == 0 {
		l.add(vehicle.FieldFuel, string(fuel), engine.Trusted, true)
	} else {
		s.addFuels(&l, string(said.Fuel))
	}
	for _, of := range [...]struct {
		field vehicle.Field
		fact  market.Fact
	}{{vehicle.FieldTransmission, market.Gearbox}, {vehicle.FieldPower, market.Power}, {vehicle.FieldBody, market.Body}, {vehicle.FieldDrive, market.Drive}} {
		for _, w := range s.Ranker.Beliefs[of.fact] {
			if w.Probability >= leastOption && (w.Stated || s.Reader.Make != nil) {
				l.add(of.field, valueName(of.fact, w.Value), w.Probability, w.Stated)
			}
		}
	}
	if said.Finish != "" {
		l.add(vehicle.FieldFinish, said.Finish, engine.Trusted, true)
	} else if cars := s.Ranker.Cars; len(cars) > 0 {
		for _, g := range first(s.split(cars[:min(len(cars), maxAsked)], read.Finish), maxOptions) {
			if g.share*presence >= leastFact {
				l.add(vehicle.FieldFinish, g.first.Value(read.Finish), g.share*presence, false)
			}
		}
	}
	l.close()
	s.scratch = l.all
	return append([]Fact{}, l.all...)
}

func (s *search) addNames(l *factList) {
	r, cars := &s.Reader, s.Ranker.Cars
	sure := func(how read.Naming) float64 {
		if how == read.Misspelt {
			return mended
		}
		return engine.Trusted
	}
	switch {
	case r.Make == nil:
		return
	case len(s.Place.Namesakes) > 0 && len(cars) > 0:
		for _, c := range cars {
			l.add(vehicle.FieldMake, c.Family.Model.Make.Text, c.Share*engine.Trusted, false)
		}
	case s.Place.Overruled != nil:
		l.add(vehicle.FieldMake, r.Make.Text, 0.5, true)
	default:
		l.add(vehicle.FieldMake, r.Make.Text, sure(r.MakeNaming), r.MakeNaming != read.Implied)
	}
	if r.Model != nil {
		l.add(vehicle.FieldModel, r.Model.Text, sure(r.ModelNaming), r.ModelNaming != read.Implied)
	} else if len(cars) > 0 {
		for _, g := range s.split(cars, read.Model) {
			l.add(vehicle.FieldModel, g.first.Family.Model.Text, g.share*listedModel, false)
		}
	}
}

// addFuels joins what the engine burns with its second source of energy, as the vehicle package's fuels do.
func (s *search) addFuels(l *factList, said string) {
	for _, burns := range s.Ranker.Beliefs[market.Fuel] {
		for _, second := range s.Ranker.Beliefs[market.Assist] {
			b := lexicon.Build{Fuel: lexicon.Fuel(burns.Value), Assist: lexicon.Assist(second.Value)}
			if !second.Stated && (b.Fuel >= lexicon.Electric || b.Fuel == lexicon.Diesel && b.Assist >= lexicon.LPG) {
				b.Assist = 0 // no car has both
			}
			if name := b.Names().Fuel; name == said || s.Reader.Make != nil {
				l.add(vehicle.FieldFuel, name, burns.Probability*second.Probability, name == said)
			}
		}
	}
}

func valueName(fact market.Fact, v market.Value) string {
	switch {
	case v == 0 || v == engine.Unlisted:
		return ""
	case fact == market.Gearbox:
		return lexicon.Build{Gearbox: lexicon.Gearbox(v)}.Names().Gearbox
	case fact == market.Body:
		return lexicon.Build{Body: lexicon.Body(v)}.Names().Body
	case fact == market.Drive:
		return lexicon.Build{Drive: lexicon.Drive(v)}.Names().Drive
	}
	return strconv.Itoa(int(v))
}

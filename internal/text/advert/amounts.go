package advert

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// The roles of the cues that bear on a sum of money, and on a distance.
const (
	moneyRoles    = lexicon.AsPrice | lexicon.AsCost | lexicon.AsJob | lexicon.AsPeriod | lexicon.AsVATExtra
	distanceRoles = lexicon.AsMileage | lexicon.AsDistance | lexicon.AsJob | lexicon.AsPeriod |
		lexicon.AsPast | lexicon.AsPresent | lexicon.AsLikely | lexicon.AsAlternative
)

// Outside these, a bare "2k" or "650k" is a code or a payload and no mileage.
const leastBareThousands, mostBareThousands = 10_000, 500_000

// amount reads a sum of money or a distance whose number starts at token i, and returns where it ends, or i.
func (a *Advert) amount(i int) int {
	q, ok := a.quantity(i)
	if !ok {
		return i
	}
	if a.isPolishPower(q) {
		a.claim(claim{role: lexicon.AsPower, strength: labelled, stretch: q.stretch, number: q.value, unit: lexicon.Horsepower})
		a.use(stretch{a.label(i, lexicon.AsPower).from, q.to})
		return q.to
	}
	of := moneyRoles | distanceRoles
	if q.unit.IsMoney() {
		of = moneyRoles
	} else if q.unit.IsDistance() {
		of = distanceRoles
	}
	c := a.around(q.stretch, of)
	switch roles := c.direct(); {
	case q.unit.IsMoney():
		a.money(q, &c)
	case q.unit.IsDistance():
		a.distance(q, &c)
	case !a.mayBeAmount(q, &c):
		return i
	case roles.Has(lexicon.AsMileage) && !roles.Has(lexicon.AsPrice):
		a.distance(q, &c)
	case roles.Has(lexicon.AsPrice) && !roles.Has(lexicon.AsPresent):
		a.money(q, &c)
	case q.inThousands && leastBareThousands <= q.value && q.value < mostBareThousands && !a.hasOtherK(i):
		a.distance(q, &c)
	default:
		return i
	}
	a.useWithCues(&c)
	return q.to
}

// isPolishPower reports whether a "KM" is the Polish for horsepower.
func (a *Advert) isPolishPower(q quantity) bool {
	return q.unit == lexicon.Kilometers && q.value < 1000 && a.Text(q.to-1, q.to) == "KM" && (a.Country.Code == "pl" || a.label(q.from, lexicon.AsPower).before != 0)
}

// mayBeAmount reports whether a number without a unit is too large, or too clearly labelled, to be a power or a year.
func (a *Advert) mayBeAmount(q quantity, c *context) bool {
	if unit, _ := a.unit(q.to); unit != 0 && a.pause(q.to+1) != colon && !a.isNumber(q.to+1) {
		return false
	}
	if strings.HasPrefix(a.Source[a.Tokens[q.to-1].End:], "%") {
		return false
	}
	if c.before != 0 && a.pause(q.from) == colon && (a.gap(q.to) != token.Glued || a.Tokens[q.to].Len() > 1) { // not "4E+04"
		return a.is(q.from, token.Integer) || q.value >= 100
	}
	return q.value >= 1000 && !a.isYear(q.from) || q.value >= 100 && c.after.Has(lexicon.AsMileage) && !a.isYear(q.from)
}

// hasOtherK reports whether the K after token i is no thousand, as in a Mercedes "C 200 K" or a "360k" camera.
func (a *Advert) hasOtherK(i int) bool {
	m, _ := a.meaning(i)
	p, _ := a.phrase(max(i-1, 0))
	followsName := p != nil && (p.Make != nil || p.ModelOf(a.car().make) != nil)
	standsApart := a.gap(i+1) != token.Glued && a.Tokens[i+1].Len() == 1
	return standsApart || m != nil && (m.Class == lexicon.Talk || m.Class == lexicon.Badge && followsName)
}

package advert

import (
	"math"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// distance gives a distance its role.
func (a *Advert) distance(q quantity, c *context) {
	const most = 3_000_000
	mileage := claim{role: lexicon.AsMileage, stretch: q.stretch, number: math.Round(q.value), unit: q.unit}
	switch roles := c.direct(); {
	case q.value >= most, a.isConsumption(q):
		return
	case roles.Has(lexicon.AsAlternative) && !roles.Has(lexicon.AsMileage) && (c.near != 0 || !a.title.has(q.from)): // "3 years or 60,000 miles"
		return
	case roles.Has(lexicon.AsDistance|lexicon.AsPeriod) && !a.isCalled(lexicon.AsMileage, q.from):
		return
	case c.before.Has(lexicon.AsPast|lexicon.AsJob) && !c.before.Has(lexicon.AsPresent) && a.isPast(q, c), a.continuesHistory(q, c):
		mileage.role = lexicon.AsPast
	default:
		mileage.strength = a.mileageStrength(q, c)
	}
	if q.unit == 0 {
		mileage.unit, mileage.doubt = a.bareUnit(c)
	}
	a.claim(mileage)
}

// isCalled reports whether token i follows a label of that role and a colon, which nothing else outweighs.
func (a *Advert) isCalled(role lexicon.Roles, i int) bool {
	if a.pause(i) != colon || a.words[i-1].cue == nil || !a.words[i-1].cue.Before.Has(role) {
		return false
	}
	return a.label(i, ^lexicon.Roles(0)).before&(lexicon.AsPast|lexicon.AsCost) == 0
}

// isPast reports whether a cue for a past reading means it. "It has done 60,000
// miles" is no job, and a title's "AT" or "A" is seldom a preposition.
func (a *Advert) isPast(q quantity, c *context) bool {
	if c.before.Has(lexicon.AsPast) {
		return !a.title.has(q.from) || (c.before | c.near).Has(lexicon.AsJob)
	}
	return !c.direct().Has(lexicon.AsLikely|lexicon.AsMileage) && !a.title.has(q.from)
}

// isConsumption reports whether a distance is the 100 km of "4,8 l/100 km".
func (a *Advert) isConsumption(q quantity) bool {
	if q.value != 100 {
		return false
	}
	for i := q.from - 1; i >= max(q.from-3, 0); i-- {
		if cue := a.words[i].cue; cue != nil && (cue.Unit == lexicon.Liters || cue.Unit == lexicon.KilowattHours) {
			return true
		}
	}
	return a.Tokens[q.from].Mark == '/'
}

// continuesHistory reports whether a distance is a row of a service record: next to the row before, or to a full date.
func (a *Advert) continuesHistory(q quantity, c *context) bool {
	const between = 3 // "24.07.2019 Service A 16.484 km"
	if len(a.claims) == 0 || a.title.has(q.from) {
		return false
	}
	last := &a.claims[len(a.claims)-1]
	switch {
	case q.from-last.to > between || c.direct().Has(lexicon.AsMileage|lexicon.AsLikely) || !a.isNumber(q.from):
		return false
	case last.role == lexicon.AsPast:
		isListed := a.pause(q.from) == comma && (q.inThousands || a.isNumber(q.to) || a.isNumber(q.to+1))
		return q.from-last.to <= 1 && (!a.opensClause(q.from) || isListed || q.value < last.number)
	}
	return last.role == lexicon.AsYear && last.strength == none && last.date.Month != 0 && !a.isNearTop(q.from)
}

func (a *Advert) mileageStrength(q quantity, c *context) strength {
	// Below these, a distance in prose is more often a range or a trip, and a bare "15k" as often the price.
	const least, leastRound, leastBare = 1000, 5000, 30_000
	roles, hasRival := c.direct(), c.near.Has(lexicon.AsDistance|lexicon.AsJob)
	isLikely, inTitle := roles.Has(lexicon.AsLikely), a.title.has(q.from)
	bareIsUsual := inTitle || a.Country.Code == "" || a.Country.Miles
	switch {
	case roles.Has(lexicon.AsMileage):
		return labelled
	case q.unit == 0 && ((q.value < leastBare || !bareIsUsual) && !isLikely || roles.Has(lexicon.AsCost) || hasRival):
		return none
	case inTitle && c.near.Has(lexicon.AsDistance) && a.followsRival(q) && int(q.value)%leastRound == 0: // "garanzia 100.000 km"
		return none
	case inTitle && (hasRival || q.value < least):
		return plain
	case inTitle:
		return headline
	case q.value < least && (!isLikely || !a.isNearTop(q.from) || int(q.value)%10 == 0) && !a.isClause(q.stretch):
		return none
	case q.value < leastRound && int(q.value)%100 == 0 && !isLikely:
		return none
	case a.hasOtherLabel(c), string(a.Folded(q.to-1, q.to)) == "mile": // "a 100,000 mile warranty"
		return none
	case hasRival && (!isLikely || c.near.Has(lexicon.AsJob) || int(q.value)%leastRound == 0):
		return none
	case isLikely || a.opensClause(q.from):
		return marked
	}
	return plain
}

// followsRival reports whether the word before a distance is one such as "warranty".
func (a *Advert) followsRival(q quantity) bool {
	cue := a.words[q.from-1].cue
	return cue != nil && cue.Near.Has(lexicon.AsDistance)
}

// bareUnit returns the unit of a mileage that has none, and a doubt's code if nothing tells it.
func (a *Advert) bareUnit(c *context) (unit lexicon.Unit, doubt string) {
	switch {
	case c.implies != 0:
		return c.implies, ""
	case a.Country.Miles:
		return lexicon.Miles, ""
	case a.Country.Code != "":
		return lexicon.Kilometers, ""
	case strings.ContainsAny(a.Source[max(a.Tokens[c.from].Start-200, 0):min(int(a.Tokens[c.from].Start)+200, len(a.Source))], "£$"):
		return lexicon.Miles, assumedUnit
	}
	return lexicon.Kilometers, assumedUnit
}

// dropImplausible takes back the unlabelled mileages in prose that are lower
// than a past one, and beside an exact one those that are as round as a warranty's.
func (a *Advert) dropImplausible() {
	const round = 2000
	past, hasExact := 0.0, false
	for i := range a.claims {
		if c := &a.claims[i]; c.role == lexicon.AsPast {
			past = max(past, c.size())
		} else if c.role == lexicon.AsMileage && c.strength >= plain && int(c.number)%100 != 0 && c.number > round {
			hasExact = true
		}
	}
	for i := range a.claims {
		if c := &a.claims[i]; c.role == lexicon.AsMileage && c.strength < headline && (c.size() < 0.95*past || hasExact && int(c.number)%round == 0) {
			c.strength = none
		}
	}
}

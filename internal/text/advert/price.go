package advert

import (
	"cmp"
	"math"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// The least that is taken for a car's price: with a label, without one, and in the middle of a sentence, where most sums are bills.
const leastPrice, leastUnlabelledPrice, leastPriceInProse = 100, 1000, 2500

// The values of vehicle.VAT that depend on the price.
const vatExtra, vatIncluded = "EXCLUDED", "INCLUDED"

// money gives a sum its role.
func (a *Advert) money(q quantity, c *context) {
	const most = 100_000_000
	if a.isStartingPrice(q, c) {
		a.claim(claim{role: lexicon.AsPrice, stretch: q.stretch, number: q.value, text: a.currency(q.unit), strength: weak})
		return
	}
	if a.countsInstalments(q, c) || c.direct().Has(lexicon.AsCost|lexicon.AsPeriod) || c.before.Has(lexicon.AsJob) && !c.before.Has(lexicon.AsPrice) || q.value < leastPrice || q.value >= most {
		return
	}
	price := claim{role: lexicon.AsPrice, stretch: q.stretch, number: q.value, text: a.currency(q.unit), strength: a.priceStrength(q, c)}
	if c.after.Has(lexicon.AsVATExtra) {
		price.strength = min(price.strength, weak) // it yields to the price with VAT
		a.claim(claim{role: lexicon.AsVATExtra, stretch: stretch{q.to, c.to}, text: vatExtra})
	}
	a.claim(price)
}

// isStartingPrice reports whether a sum is a car's after a word that may lead a price or a cost: "ab 14.500 €", but not "Leasing ab 199 €".
func (a *Advert) isStartingPrice(q quantity, c *context) bool {
	const either = lexicon.AsPrice | lexicon.AsCost
	if c.before&either != either || !q.unit.IsMoney() || q.value < leastPriceInProse || (c.after | c.near).Has(lexicon.AsCost|lexicon.AsPeriod|lexicon.AsJob) {
		return false
	}
	lead := &a.words[q.from-1]
	if lead.cue.Before&either != either {
		return false
	}
	// Other words before it may name anything that has a price, so only the car's own name may.
	label := a.label(lead.from, moneyRoles).before
	return label == lexicon.AsPrice || label == 0 && (a.opensClause(lead.from) || a.title.has(q.from) && a.endsTrimWord(lead.from))
}

// endsTrimWord reports whether a word that describes a trim ends before token i.
func (a *Advert) endsTrimWord(i int) bool {
	return a.trimWord(i-1) == i || i > 1 && a.trimWord(i-2) == i
}

// countsInstalments reports whether a small sum has the number of its instalments beside it, as
// in "48 x £159", "48 rate da 159 €" and "159 € x 48". It uses that number up, or it would be taken for a power.
func (a *Advert) countsInstalments(q quantity, c *context) bool {
	isCount := func(i int) bool {
		return a.is(i, token.Integer) && a.Tokens[i].Len() == 2 && a.Tokens[i].Value%12 == 0 && a.gap(i) >= token.Spaced
	}
	isTimes := func(i int) bool { return a.is(i, token.Word) && string(a.Folded(i, i+1)) == "x" && !a.opensClause(i) }
	switch {
	case q.value >= leastUnlabelledPrice:
		return false
	case isTimes(c.to) && isCount(c.to+1):
		c.to += 2
	case isTimes(c.from-1) && isCount(c.from-2):
		c.from -= 2
	case c.before.Has(lexicon.AsCost) && !a.opensClause(c.from) && isCount(c.from-1):
		c.from--
	default:
		return false
	}
	return true
}

func (a *Advert) priceStrength(q quantity, c *context) strength {
	const closing = 5 // tokens of "£3,995 p/x welcome"
	hasRival := c.near.Has(lexicon.AsCost | lexicon.AsJob)
	small := q.value < leastUnlabelledPrice
	switch {
	case c.direct().Has(lexicon.AsPrice) && (!hasRival || !small):
		return labelled
	case c.near.Has(lexicon.AsJob) && (small || a.words[q.from-1].cue != nil && a.words[q.from-1].cue.Filler): // "new clutch £650", "Reparatur für 1.200 €"
		return none
	case a.title.has(q.from) && (hasRival || small):
		return plain
	case a.title.has(q.from):
		return headline
	case q.value != math.Floor(q.value) && q.value-math.Floor(q.value) < 0.9: // the list price of an extra
		return none
	case a.until(newLine, q.to-1, closing) == len(a.Tokens) && (a.opensClause(q.from) || !hasRival && !small && q.to == len(a.Tokens)):
		return headline
	case hasRival || small || a.hasOtherLabel(c) || a.Tokens[q.from].Mark == '(':
		return none
	case a.opensClause(q.from):
		return marked
	case q.value < leastPriceInProse:
		return none
	}
	return plain
}

// vat notes a phrase such as "VAT qualifying". That VAT is included says the least.
func (a *Advert) vat(i int) {
	status := claim{role: lexicon.AsVATExtra, stretch: a.words[i].stretch, text: a.words[i].cue.VAT, strength: marked}
	if status.text == vatIncluded {
		status.strength = weak
	}
	if !a.isDenied(i) {
		a.claim(status)
	}
	if !a.words[i].cue.Filler { // the price may follow, as in "Prix TTC : 8 490 €"
		a.use(status.stretch)
	}
}

// settlePrice fills the price and the VAT status. That VAT comes on top counts only of the asking price.
func (a *Advert) settlePrice() {
	a.dropInstalments()
	price := a.winner(lexicon.AsPrice, weak)
	a.Price, a.Currency = price.number, price.text
	for i := range a.claims {
		if c := &a.claims[i]; c.text == vatExtra && c.from == price.to {
			c.strength = labelled
		}
	}
	a.VAT = a.winner(lexicon.AsVATExtra, marked).text
}

// currency returns the code of a sum's currency, which may be unknown.
func (a *Advert) currency(unit lexicon.Unit) string {
	if own := a.Country.Currency; unit == lexicon.Dollars && (own == "CAD" || own == "AUD" || own == "NZD" || own == "MXN") {
		return own
	}
	return cmp.Or(unit.String(), a.Country.Currency)
}

// dropInstalments takes back the small sums without a label if the car is too young to go for so little.
// They are instalments, in whatever words: "renting 299 €", "159 € sur 36 mois".
func (a *Advert) dropInstalments() {
	if !a.isYoung() {
		return
	}
	for i := range a.claims {
		if c := &a.claims[i]; c.role == lexicon.AsPrice && c.strength < labelled && c.number < leastUnlabelledPrice {
			c.strength = none
		}
	}
}

// isYoung reports whether the earliest year that may be the car's is one of the last ten.
func (a *Advert) isYoung() bool {
	const years = 10
	earliest := math.MaxInt
	for i := a.title.from; i < a.title.to; i++ {
		if a.isYear(i) && !a.words[i].used && !a.isModelAfterMake(i) {
			earliest = min(earliest, a.Tokens[i].Value)
		}
	}
	for i := range a.claims {
		if c := &a.claims[i]; c.role.Has(lexicon.AsYear|lexicon.AsRegistration) && c.strength > none {
			earliest = min(earliest, c.date.Year)
		}
	}
	return earliest >= a.ThisYear-years && earliest != math.MaxInt
}

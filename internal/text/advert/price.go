package advert

import (
	"cmp"
	"math"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// The least that is taken for a car's price: with a label, without one, and in the middle of a sentence, where most sums are bills.
const leastPrice, leastUnlabelledPrice, leastPriceInProse = 100, 1000, 2500

// The values of vehicle.VAT that depend on the price.
const vatExtra, vatIncluded = "EXCLUDED", "INCLUDED"

// money gives a sum its role.
func (a *Advert) money(q quantity, c *context) {
	const most = 100_000_000
	if c.direct().Has(lexicon.AsCost|lexicon.AsPeriod) || c.before.Has(lexicon.AsJob) && !c.before.Has(lexicon.AsPrice) || q.value < leastPrice || q.value >= most {
		return
	}
	price := claim{role: lexicon.AsPrice, stretch: q.stretch, number: q.value, text: a.currency(q.unit), strength: a.priceStrength(q, c)}
	if c.after.Has(lexicon.AsVATExtra) {
		price.strength = min(price.strength, weak) // it yields to the price with VAT
		a.claim(claim{role: lexicon.AsVATExtra, stretch: stretch{q.to, c.to}, text: vatExtra})
	}
	a.claim(price)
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

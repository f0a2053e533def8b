package advert

import (
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// quantity is a number as people write money and distances.
type quantity struct {
	value float64
	unit  lexicon.Unit
	// stretch holds the number and its unit.
	stretch
	// inThousands marks "90k".
	inThousands bool
}

// quantity reads the number at token i with a currency or a unit of distance on either side, if it has one.
func (a *Advert) quantity(i int) (q quantity, ok bool) {
	t := &a.Tokens[i]
	if t.Kind == token.Integer && t.Len() > 1 && a.Source[t.Start] == '0' {
		return q, false
	}
	before, _ := a.cue(i - 1)
	isLed := (before.Unit.IsMoney() || before.Unit.IsDistance()) && a.pause(i) <= colon && a.leads(i-1)
	if t.Gap == token.Glued && t.Len() < 4 && !isLed && a.is(i-1, token.Word) && a.words[i-1].cue == nil { // the 3 of "C3 km 0"
		return q, false
	}
	q.from = i
	q.value, q.to = a.number(i, isLed)
	if end := a.thousands(q.to); end > q.to {
		q.value, q.to, q.inThousands = q.value*1000, end, true
	}
	if next, _ := a.unit(q.to + 1); next.IsDistance() && a.gap(q.to) == token.Glued && a.Text(q.to, q.to+1) == "+" { // "91,000+ miles"
		q.to++
	}
	unit, end := a.unit(q.to)
	if hasUnit := unit.IsMoney() || unit.IsDistance(); hasUnit && !a.passesOn(q, end) && !a.isEmissionClass(q.to) && !a.isKM0(q) && (!isLed || unit == before.Unit) {
		q.unit, q.to = unit, end
	}
	if isLed {
		q.unit, q.from = before.Unit, i-1
	}
	if q.unit == lexicon.ThousandKilometers {
		if q.unit = lexicon.Kilometers; q.value < 1000 {
			q.value *= 1000
		}
	}
	return q, q.unit != 0 || q.inThousands || a.cuesSeen.Has(lexicon.AsPrice|lexicon.AsMileage)
}

// thousands returns where the "k" of "90k" or the "xxx" of "90,xxx" at token i ends, or i. "K1500" has none.
func (a *Advert) thousands(i int) int {
	if a.is(i, token.Word) && string(a.Folded(i, i+1)) == "xxx" {
		return i + 1
	}
	if unit, end := a.unit(i); unit == lexicon.Thousand && (a.gap(end) != token.Glued || !a.isNumber(end)) {
		return end
	}
	return i
}

// leads reports whether the unit at token i belongs to the number after it, as in "km 84.000" and "£999".
func (a *Advert) leads(i int) bool {
	if !a.isNumber(i+1) || a.pause(i+1) > colon {
		return false
	}
	_, end := a.number(i+1, true)
	unit, _ := a.unit(end)
	own, next := a.words[i].cue.Unit, &a.Tokens[i+1]
	switch {
	case a.is(i, token.Symbol) && a.gap(i+1) == token.Glued, a.pause(i+1) == colon:
		return true
	case own == lexicon.Miles && a.Tokens[i].Len() < len("miles"): // Michigan and a postal code
		return false
	case unit != 0 && unit != own && unit != lexicon.Thousand && !a.isNumber(end+1), a.isYear(i + 1), a.isDatePart(i + 2):
		return false
	}
	return next.Kind == token.Integer && (next.Value >= 100 || end > i+2 || own.IsDistance() && next.Value > 0) || unit == lexicon.Thousand
}

// passesOn reports whether the unit between a number and another is the second's: that of "2014 km 69.000" and "208 £5,000".
func (a *Advert) passesOn(q quantity, unitEnd int) bool {
	if unitEnd != q.to+1 || !a.leads(q.to) {
		return false
	}
	_, end := a.number(unitEnd, true)
	next, _ := a.unit(end)
	switch own := a.words[q.to].cue.Unit; {
	case a.pause(unitEnd) == colon, a.gap(unitEnd) == token.Glued && a.gap(q.to) != token.Glued:
		return true
	case a.gap(q.to) == token.Glued:
		return false
	case next == own:
		return a.isYear(q.from) // "2014 km 69.000 km", but not "580 km 45.000 km"
	case next != 0 && !a.isNumber(end+1):
		return false
	}
	return q.value < 1000 || len(a.Text(q.from, q.to)) == len("3008")
}

// isEmissionClass tells the "Euro 6" at token i from a currency.
func (a *Advert) isEmissionClass(i int) bool {
	if a.words[i].cue.Unit != lexicon.Euros || !a.is(i, token.Word) || a.pause(i+1) != noPause || !a.is(i+1, token.Integer) {
		return false
	}
	unit, _ := a.unit(i + 2)
	return a.Tokens[i+1].Len() == 1 && (unit == 0 || a.gap(i+2) == token.Glued)
}

// isKM0 reports whether the "km" after a small number or a year is that of the condition "km 0".
func (a *Advert) isKM0(q quantity) bool {
	if q.value >= 1000 && !a.isYear(q.from) || a.pause(q.to+1) != noPause {
		return false
	}
	p, _ := a.lex.Find(a.Tokens[q.to].Key.Add(a.Folded(q.to+1, q.to+2)))
	return p != nil && p.General != nil && p.General.Condition != ""
}

// number reads the number at token i with any groups of thousands and cents, and returns where it ends.
// Led says that a unit stands before it.
func (a *Advert) number(i int, led bool) (value float64, end int) {
	t := &a.Tokens[i]
	if t.Kind == token.Decimal {
		return float64(t.Value) / 1000, i + 1
	}
	value, end = float64(t.Value), i+1
	if groups := a.groupsAfter(i, led); groups > 0 {
		for ; end <= i+groups; end++ {
			value = value*1000 + a.whole(end)
		}
	}
	typed := a.Text(end-1, end)
	switch n := len(typed); {
	case n > 3 && (typed[n-3] == '.' || typed[n-3] == ',') && a.is(end-1, token.Integer): // cents that the token holds
		cents, _ := strconv.Atoi(typed[n-2:])
		value += float64(cents) / 100
	case a.areCents(end):
		fraction, _ := strconv.ParseFloat("."+a.Text(end, end+1), 64)
		value, end = value+fraction, end+1
	}
	return value, end
}

func (a *Advert) whole(i int) float64 {
	if a.is(i, token.Decimal) {
		return float64(a.Tokens[i].Value) / 1000
	}
	return float64(a.Tokens[i].Value)
}

func (a *Advert) areCents(i int) bool {
	if !a.is(i, token.Integer) || a.Tokens[i].Len() > 2 {
		return false
	}
	between := a.between(i)
	unit, _ := a.unit(i + 1)
	return (between == "," || between == ".") && (unit == 0 || unit.IsMoney()) || between == ", " && a.Tokens[i].Value == 0 && unit.IsMoney()
}

// groupsAfter counts the groups of three digits that spaces or apostrophes join
// to token i. It tells "84 000 km" from "Golf 7 150 cv" and "208 120 000 km".
func (a *Advert) groupsAfter(i int, led bool) int {
	if a.Tokens[i].Len() > 3 || !a.isGroup(i+1) || a.gap(i) == token.Glued && !led {
		return 0
	}
	introduced := led || a.label(i, lexicon.AsPrice|lexicon.AsMileage).before != 0
	if a.isGroup(i + 2) {
		if a.Tokens[i+2].Value == 0 && a.Tokens[i].Len() == 1 && (introduced || a.opensClause(i)) {
			return 2
		} else if !introduced {
			return 0
		}
	}
	isRound, next := a.Tokens[i+1].Value == 0, i+2
	if a.areCents(next) {
		next++
	}
	switch unit, _ := a.unit(next); {
	case unit == 0 && (introduced || isRound), led && unit != 0 && a.isNumber(next+1):
		return 1
	case !unit.IsMoney() && !unit.IsDistance(), a.isEmissionClass(next), a.isModelAfterMake(i):
		return 0
	case isRound || !a.is(next, token.Symbol) || a.gap(next) == token.Glued || a.gap(next+1) != token.Glued:
		return 1
	}
	return 0 // "Clio 4 120 £5,000"
}

func (a *Advert) isGroup(i int) bool {
	if !a.isNumber(i) || a.gap(i) > token.Spaced || a.pause(i) != noPause || a.Tokens[i].Mark != 0 && a.Tokens[i].Mark != '\'' {
		return false
	}
	whole, _, _ := strings.Cut(string(a.Folded(i, i+1)), ".")
	return len(whole) == 3
}

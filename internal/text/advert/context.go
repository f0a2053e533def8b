package advert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// context is what the cues around a figure say of it.
type context struct {
	before, after, near lexicon.Roles
	// implies is the unit that a label stands for.
	implies lexicon.Unit
	// stretch is the figure with the cues that touch it, and job a cue in its clause that names some work.
	stretch
	job stretch
}

func (a *Advert) useWithCues(c *context) {
	a.use(c.stretch)
	a.use(c.job)
}

// direct returns the roles that the cues which touch the figure give.
func (c *context) direct() lexicon.Roles { return c.before | c.after }

// label reads the run of fillers, and of cues for some roles, that ends before token i.
func (a *Advert) label(i int, of lexicon.Roles) context {
	c := context{stretch: stretch{i, i}}
	for at := i; at > 0 && i-at < reach; {
		w := &a.words[at-1]
		if w.cue == nil || w.used || !w.cue.Before.Has(of) && !w.cue.Filler {
			break
		}
		// A label that stands alone reaches over a line break or a dash, as in a table.
		if p := a.pause(at); p == comma || p > comma && (c.before != 0 || w.cue.Filler || !a.opensClause(w.from)) {
			break
		}
		if at = w.from; w.cue.Before.Has(of) {
			c.before, c.implies, c.from = c.before|w.cue.Before&of, cmp.Or(c.implies, w.cue.Implies), at
		}
	}
	return c
}

// around reads the cues for some roles that bear on a figure.
func (a *Advert) around(figure stretch, of lexicon.Roles) context {
	c := a.label(figure.from, of)
	c.to = figure.to
	for i := figure.from; i > 0 && figure.from-i < reach && !a.opensClause(i); i-- {
		if w := &a.words[i-1]; w.cue != nil && w.cue.Near.Has(of) {
			if c.near |= w.cue.Near & of; w.cue.Near.Has(lexicon.AsJob) {
				c.job = w.stretch
			}
		}
	}
	fillers := 0
	for i := figure.to; fillers < 3 && (a.pause(i) == noPause || i < len(a.Tokens) && a.Tokens[i].Mark == '/'); fillers++ {
		cue, end := a.cue(i)
		if end == i || a.labelsNext(figure, cue, end) {
			break
		}
		roles := cue.After & of
		if a.Tokens[i].Mark != '/' && (fillers == 0 || !a.words[i-1].cue.Filler) {
			roles &^= lexicon.AsPeriod // "£20 a year" and "£20/year", but not "£9,000 year 2016"
		}
		// Past a word for VAT or for the price, a cue that does not end its clause may be about something else.
		if c.after.Has(lexicon.AsVATExtra) && !a.opensClause(end) {
			roles &^= lexicon.AsCost // "£199 + VAT monthly", but not "£9,000 + VAT delivery possible"
		} else if c.after.Has(lexicon.AsPrice) && !a.opensClause(end) {
			roles &^= lexicon.AsCost | lexicon.AsPeriod // "£9,000 ono a year MOT"
		}
		if roles != 0 {
			c.after, c.implies, c.to = c.after|roles, cmp.Or(c.implies, cue.Implies), end
		}
		// What is said of VAT may stand between a sum and its period: "199 € HT/mois".
		if i = end; !cue.Filler && !roles.Has(lexicon.AsVATExtra|lexicon.AsPrice) {
			break
		}
	}
	return c
}

// hasOtherLabel reports whether a figure in prose follows a label that no cue explains: "Buyout: $35,000".
func (a *Advert) hasOtherLabel(c *context) bool {
	return c.before == 0 && a.pause(c.from) == colon && !a.title.has(c.from)
}

// labelsNext reports whether a cue that follows a figure belongs to what comes after it. Of two
// figures it takes the smaller, as in "300 km range 41.000 km" and "41.000 km range 300 km". Of two
// sums so alike that neither is a deposit it takes the larger, which is the list price: "$28,500 MSRP $45,000".
func (a *Advert) labelsNext(figure stretch, cue *lexicon.Cue, end int) bool {
	const alike = 3 // times
	if a.pause(end) == colon {
		return true
	}
	if a.Tokens[a.words[end-1].from].Mark == '(' && cue.Before != 0 && !a.opensClause(end) && !strings.Contains(a.between(end), ")") {
		return !cue.Filler && a.hasNumber(stretch{end, a.until(comma, end, reach/2)}) // "4.500 € (Neupreis lag bei 16.000 €)"
	}
	first := figure.from
	if !a.isNumber(first) {
		first++
	}
	if a.is(end, token.Symbol) && a.pause(end) == noPause {
		end++
	}
	if cue.Before == 0 || a.pause(end) != noPause || !a.is(end, token.Integer) || !a.isNumber(first) {
		return false
	}
	own, next := a.Tokens[first].Value, a.Tokens[end].Value
	if cue.Before.Has(lexicon.AsCost) && !a.isYear(end) && min(own, next) >= leastUnlabelledPrice && alike*min(own, next) > max(own, next) {
		return next > own
	}
	return next < own
}

func (a *Advert) hasNumber(s stretch) bool {
	return slices.ContainsFunc(a.Tokens[s.from:s.to], func(t token.Token) bool { return t.Kind == token.Integer })
}

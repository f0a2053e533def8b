package advert

import (
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// setAsideOtherCars uses up what a text says of a car that is not for sale, so that nothing
// reads it: from the clause that names another car, or offers to swap for one, to the end of the sentence.
func (a *Advert) setAsideOtherCars() {
	if a.title.to == len(a.Tokens) && !a.cuesSeen.Has(lexicon.AsSwap) {
		return
	}
	first := a.car().to
	if a.car().make == nil {
		first = a.title.to
	}
	for i := first; i < len(a.Tokens); i++ {
		aside := a.otherCarAt(i)
		for j := aside.from; j < aside.to; j++ {
			a.words[j].used, a.words[j].aside = true, true
		}
		i = max(i, aside.to-1)
	}
}

// otherCarAt returns what is said of another car whose name starts at token i. It may be empty.
// Many models' names are also words, so one needs its make, a year or talk of a swap.
func (a *Advert) otherCarAt(i int) stretch {
	const longest = 32 // tokens; some adverts are one sentence
	other := a.nameIn(stretch{i, i + 1})
	if other.make != nil && other.model == nil {
		other = a.nameIn(stretch{i, min(other.to+1, len(a.Tokens))})
	}
	if other.make == nil {
		return stretch{}
	}
	clause, aside := i, stretch{i, a.until(fullStop, i, longest)}
	for i-clause < reach && clause > a.car().to && !a.opensClause(clause) {
		clause--
	}
	if a.isYear(i-1) && !a.opensClause(i) {
		aside.from--
	}
	swap := slices.IndexFunc(a.words[clause:aside.to], func(w word) bool { return w.cue != nil && w.cue.Before.Has(lexicon.AsSwap) })
	isFull := other.model != nil && other.to-other.from > 1 && a.gap(i+1) != token.Glued
	switch {
	case swap >= 0 && clause+swap < i:
		aside.from = min(aside.from, clause+swap)
	case a.isOwn(other), swap < 0 && (a.title.has(i) || !isFull), !isFull && aside.from == i:
		return stretch{}
	}
	aside.to = a.beforeOwnOffer(aside)
	return aside
}

// beforeOwnOffer returns where an aside ends, which is early if the text goes on to a label or to the price.
func (a *Advert) beforeOwnOffer(aside stretch) int {
	for i := aside.from + 1; i < aside.to; i++ {
		cue, end := a.cue(i)
		if cue.Before != 0 && a.pause(end) == colon && !cue.Before.Has(lexicon.AsSwap) || a.opensClause(i) && cue.Before.Has(lexicon.AsPrice) {
			return i
		}
	}
	return aside.to
}

// isOwn reports whether a name may be that of the title's car.
func (a *Advert) isOwn(n name) bool {
	own := a.car()
	if own.make == nil {
		return true
	}
	if p, _ := a.phrase(n.from); p.ModelOf(own.make) != nil {
		n.make, n.model = own.make, p.ModelOf(own.make).Model
	}
	isKin := n.make == own.make || slices.Contains(own.make.Kin, n.make)
	return isKin && (n.model == nil || own.model == nil || n.model.Family.Key == own.model.Family.Key)
}

// findRestatements adds the first places where the prose names the car again, often more
// fully than the title does: "a 2011 Audi A3 2.0 TDI Sport". A year there is the car's.
func (a *Advert) findRestatements() {
	const most = 2
	for i, found := a.title.to, 0; i < len(a.Tokens) && found < most && a.title.to > 0 && a.car().make != nil; i++ {
		s := a.restatementAt(i)
		if s.to == i {
			continue
		}
		if a.dateRestatement(s) || s.to > i+2 {
			found++
		}
		a.describe(s)
		i = s.to - 1
	}
}

// restatementAt returns the car's name at token i with the words for its trim that follow. It may be empty.
func (a *Advert) restatementAt(i int) stretch {
	own, s := a.car(), stretch{i, i}
	p, end := a.phrase(i)
	if p == nil || a.words[i].used || a.gap(i) == token.Glued {
		return s
	}
	if p.Make == own.make {
		p, _ = a.phrase(end)
	} else if !a.is(i, token.Word) || len(a.Folded(i, end)) < 2 {
		return s
	}
	if p == nil || !a.namesOwnModel(p) {
		return s
	}
	for s.to < min(i+cutTitle, len(a.Tokens)) && (s.to == i || a.pause(s.to) == noPause) && !a.words[s.to].used && !a.startsDate(s.to) {
		next := a.trimWord(s.to)
		cue, end := a.cue(s.to)
		isFiller := cue.Filler && end == next && a.Tokens[s.to].Len() > 1 && a.gap(s.to) != token.Glued // "A 200 de 2018" is no hybrid
		if next == s.to || isFiller {
			break
		}
		s.to = next
	}
	return s
}

func (a *Advert) namesOwnModel(p *lexicon.Phrase) bool {
	own := a.car()
	m := p.ModelOf(own.make)
	if m == nil {
		m = p.For(own.make)
	}
	return m != nil && m.Model != nil && (own.model == nil || m.Model.Family == own.model.Family)
}

// standsByName reports whether a date has one of the title's first words next to it in its
// clause. That finds the year of "2007 Mack CXN" though the lexicon has no such make.
func (a *Advert) standsByName(date stretch) bool {
	first := a.Tokens[a.title.from:min(a.title.from+2, a.title.to)]
	isName := func(i int) bool {
		return a.is(i, token.Word) && a.Tokens[i].Len() > 2 && slices.ContainsFunc(first, func(t token.Token) bool { return t.Key == a.Tokens[i].Key })
	}
	before := date.from - 1
	if cue, _ := a.cue(before); cue.Filler {
		before--
	}
	return a.pause(date.to) == noPause && isName(date.to) || a.isNearTop(before) && a.pause(date.from) == noPause && isName(before) && !a.title.has(before)
}

func (a *Advert) startsDate(i int) bool {
	d := a.dateAt(i)
	return d.Year != 0 && !d.short && !a.isMeasure(d) && !a.isModelAfterMake(i)
}

// dateRestatement strengthens a date that stands next to a restatement, and reports whether there is one.
func (a *Advert) dateRestatement(s stretch) (found bool) {
	const before, after = 1, 3 // tokens between: "2016 16 Twingo", "Polo 1.6 TDI ist von 2011"
	first, _ := slices.BinarySearchFunc(a.claims, s.from-reach, func(c claim, from int) int { return c.from - from })
	for i := first; i < len(a.claims) && a.claims[i].from <= s.to+after; i++ {
		c := &a.claims[i]
		leads := c.to <= s.from && s.from-c.to <= before && a.until(fullStop, c.from, reach) > s.from
		follows := c.from >= s.to && a.until(fullStop, s.to-1, reach) > c.from
		if c.role == lexicon.AsYear && c.strength <= weak && (leads || follows) {
			c.strength, found = weak, true
		}
	}
	return found
}

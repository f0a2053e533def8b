package advert

import (
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// statement reads a word for a colour, and in prose one for a fuel, gearbox,
// drive or body. It returns where the word ends, or i.
//
// Prose has such words for much else: automatic wipers, a manual, electric seats. So one
// counts only in a clause of its own, or next to its label or its figure: "6 speed manual", "diesel engine".
func (a *Advert) statement(i int) int {
	m, end := a.meaning(i)
	switch {
	case m == nil || !a.is(i, token.Word):
		return i
	case m.Color != "":
		a.color(m, stretch{i, end})
		return end
	case a.title.has(i) || m.Build == (lexicon.Build{}) || m.Suffix || a.gap(i) == token.Glued && m.Class != lexicon.Engine || a.isDenied(i):
		return i
	}
	at, names := stretch{i, end}, m.Names()
	beside := a.label(i, wordedFields).before
	if next, _ := a.cue(end); a.pause(end) == noPause && a.pause(a.words[end].to) != colon {
		beside |= next.Before
	}
	if i > 0 && a.pause(i) == noPause && a.words[i-1].cue != nil && a.words[i-1].cue.Unit == lexicon.GearCount {
		beside |= lexicon.AsGearbox
	}
	if a.is(i-1, token.Decimal) && a.pause(i) == noPause || beside.Has(lexicon.AsEngine) && m.Fuel != lexicon.Electric {
		beside |= lexicon.AsFuel
	}
	if or, _ := a.cue(end); or.Before.Has(lexicon.AsAlternative) && a.pause(end) == noPause {
		if other, _ := a.meaning(end + 1); other != nil && other.Build != (lexicon.Build{}) {
			return i // "manual or automatic"
		}
	}
	isAlone := a.isClause(at) && m.Class == lexicon.Plain && (m.Fuel != lexicon.Electric || a.pause(i) > comma) && !m.Late && !m.Common && len(a.Folded(i, end)) > 2
	for _, said := range [...]claim{
		{role: lexicon.AsFuel, text: names.Fuel}, {role: lexicon.AsGearbox, text: names.Gearbox},
		{role: lexicon.AsDrive, text: names.Drive}, {role: lexicon.AsBody, text: names.Body},
	} {
		if said.strength, said.stretch = plain, at; said.text != "" && (isAlone || beside.Has(said.role) && (!m.Common || a.gap(i) == token.Glued)) {
			a.claim(said)
		}
	}
	return i
}

// color tells the paint from the seats' colour. A title's other colours stay for package read.
func (a *Advert) color(m *lexicon.Meaning, at stretch) {
	c := a.around(at, lexicon.AsPaint|lexicon.AsOtherColor)
	paint := claim{role: lexicon.AsPaint, stretch: at, text: m.Color}
	before, _ := a.cue(at.from - 1)
	switch {
	case c.after.Has(lexicon.AsOtherColor), c.before.Has(lexicon.AsOtherColor) && !c.after.Has(lexicon.AsPaint):
		a.use(c.stretch)
		return
	case c.direct().Has(lexicon.AsPaint):
		paint.strength = headline
		a.use(c.stretch)
	case !a.title.has(at.from) && a.opensClause(at.to) && (a.opensClause(at.from) || before.After.Has(lexicon.AsPaint)):
		paint.strength = weak
	}
	a.claim(paint)
}

// owners reads "2 owners", "first owner" or "Halter: 2", and returns where that ends, or i.
func (a *Advert) owners(i int) int {
	const most = 15
	if !a.cuesSeen.Has(lexicon.AsOwners) || a.gap(i) <= token.Joined && a.isNumber(i-1) {
		return i
	}
	count, next := a.cue(i)
	owners := claim{role: lexicon.AsOwners, strength: plain, stretch: stretch{i, max(next, i+1)}, number: float64(count.Count)}
	if count.Count == 0 && a.is(i, token.Integer) {
		owners.number = a.whole(i)
	}
	after, end := a.cue(owners.to)
	switch label := a.label(i, lexicon.AsOwners); {
	case owners.number < 1 || owners.number > most:
		return i
	case count.After.Has(lexicon.AsOwners):
	case after.After.Has(lexicon.AsOwners) && a.pause(owners.to) == noPause && a.pause(end) != colon:
		owners.to = end
	case label.before.Has(lexicon.AsOwners) && a.isField(i):
		owners.from, owners.strength = label.from, labelled
	default:
		return i
	}
	a.claim(owners)
	a.use(owners.stretch)
	return owners.to
}

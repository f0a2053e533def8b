package advert

import (
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// specification are the roles of the claims that go into the excerpt.
var specification = [...]lexicon.Roles{
	lexicon.AsFuel, lexicon.AsGearbox, lexicon.AsBody, lexicon.AsDrive, lexicon.AsCondition,
	lexicon.AsSize, lexicon.AsPower, lexicon.AsDoors, lexicon.AsSeats, lexicon.AsBattery,
}

// describe adds some words to the excerpt, unless it has all that one car can need.
func (a *Advert) describe(s stretch) {
	const most = 8
	if len(a.described) < most {
		a.described = append(a.described, s)
	}
}

// excerpt leaves in a list the words that describe the car: the title, the
// values of labels, the restatements, and then each fact on which the rest agrees.
func (a *Advert) excerpt(list *token.List) {
	var facts [len(specification)]*claim
	isTitle := a.List == list && a.title == stretch{0, len(a.Tokens)} && len(a.described) == 0
	for i := 0; i < len(facts) && a.claimed.Has(wordedFields|measuredFields); i++ {
		worthReporting := labelled
		if specification[i] == lexicon.AsBattery {
			worthReporting++ // the offer has done so
		}
		if c, _ := a.choose(specification[i], worthReporting); c != nil && (c.strength == labelled || !a.title.has(c.from)) {
			facts[i], isTitle = c, false
		}
	}
	if isTitle {
		return
	}
	source := list.Source
	if a.List == list {
		a.spare, *list = *list, a.spare
		a.List = &a.spare
	}
	list.Reset(source)
	list.Copy(a.List, a.title.from, a.title.to)
	for _, s := range a.described {
		list.Copy(a.List, s.from, s.to)
	}
	for _, c := range facts {
		if c != nil {
			list.Paraphrase(c.String(), a.Tokens[c.from].Start, a.Tokens[c.to-1].End)
		}
	}
	a.addLastLine(list)
	for i := range list.Tokens {
		t := &list.Tokens[i]
		t.Start, t.End = a.rewritten.origin(t.Start, t.End)
	}
}

// addLastLine adds the text's last line if it has nothing but words for a trim. A caller's own go there.
func (a *Advert) addLastLine(list *token.List) {
	line := stretch{len(a.Tokens) - 1, len(a.Tokens)}
	for line.from > 0 && a.pause(line.from) != newLine && line.to-line.from < shortLine {
		line.from--
	}
	if line.from < max(a.title.to, 1) || a.pause(line.from) != newLine || a.isNumber(line.from) && a.gap(line.from+1) != token.Glued {
		return
	}
	if m, _ := a.meaning(line.from); m != nil && m.Class > lexicon.Unknown && !a.words[line.from].used {
		list.Copy(a.List, line.from, a.pastTrimWords(line))
	}
}

// Examined returns how many of the excerpt's first tokens were looked at for a role: the title's, unless it is plain.
func (a *Advert) Examined() int { return min(a.title.to, len(a.words)) - a.title.from }

// IsUsed reports whether token i of the excerpt has its role already, as a price and its label do.
func (a *Advert) IsUsed(i int) bool { return i < a.Examined() && a.words[a.title.from+i].used }

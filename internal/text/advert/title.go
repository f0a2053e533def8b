package advert

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Lengths, in tokens.
const (
	longestTitle = 48 // a longer line is prose, and only its start is the title
	cutTitle     = 24
	shortLine    = 12
	top          = 40 // how far past the title a list of the car's facts may reach
)

// layout is what is known about the text as a whole.
type layout struct {
	title stretch
	// cuesSeen has every role that some cue gives, and claimed every one that has a claim.
	cuesSeen, claimed lexicon.Roles
	// hasCode says that some letters and digits may be a VIN.
	hasCode bool
	// named is the car of the title, once isNamed says that it was looked for.
	named   name
	isNamed bool
}

// name is a make and a model, either of which may be nil.
type name struct {
	make  *lexicon.Make
	model *lexicon.Model
	stretch
}

// findTitle finds the first lines, which name the car.
func (a *Advert) findTitle() {
	if len(a.Tokens) == 0 {
		a.title = stretch{}
		return
	}
	a.title = a.titleLine(0)
	if a.title.to == len(a.Tokens) && !a.cuesSeen.Has(lexicon.AsMake|lexicon.AsModel) {
		return
	}
	if first := a.nameIn(a.title); first.make == nil || a.label(first.from, lexicon.AsMake|lexicon.AsModel).before != 0 && a.isField(first.from) {
		a.title = a.laterTitle()
	}
	// A short text is all title, as is a name that runs over several lines.
	const fewLines = 3
	isShort := a.lines(fewLines+1) <= fewLines
	for a.title.to > a.title.from && a.title.to < len(a.Tokens) && a.pause(a.title.to) == newLine && a.title.to-a.title.from < longestTitle {
		next := stretch{a.title.to, a.until(newLine, a.title.to, longestTitle)}
		if a.pause(next.to) != newLine || a.hasLabel(next) || a.shareOfTrimWords(next) < 0.7 && (!isShort || a.isSentence(next)) {
			break
		}
		a.title.to = next.to
	}
}

// titleLine returns the line that starts at token i, or the first sentence of a long one.
func (a *Advert) titleLine(i int) stretch {
	if end := a.until(newLine, i, longestTitle); a.pause(end) == newLine {
		return stretch{i, end}
	}
	line := stretch{i, i + cutTitle}
	line.to = a.until(fullStop, max(a.nameIn(line).to-1, i), cutTitle)
	return line
}

// laterTitle is for a text whose first line names no car. Its title is a line soon after that does, or
// else that first line. A list that has the name under labels has none.
func (a *Advert) laterTitle() stretch {
	const lines = 5
	for i := range a.words {
		cue, end := a.cue(i)
		labelsName := cue.Before.Has(lexicon.AsMake) || cue.Before.Has(lexicon.AsModel) && a.opensClause(i)
		if labelsName && a.isField(end) && (a.isNearTop(i) || a.rewritten.isUsed()) {
			return stretch{}
		}
	}
	for n, i := 0, a.title.to; n < lines && i < len(a.Tokens); n++ {
		line := a.titleLine(i)
		if found := a.nameIn(line); found.model != nil && (found.from == i || found.to-found.from > 1 || n == 0) {
			return line
		}
		i = line.to
	}
	return a.title
}

// lines counts the text's lines, up to a limit.
func (a *Advert) lines(limit int) (n int) {
	for i := 0; i < len(a.Tokens) && n < limit; i = a.until(newLine, i, len(a.Tokens)) {
		n++
	}
	return n
}

// isSentence reports whether a line is prose, by its length or its punctuation.
func (a *Advert) isSentence(line stretch) bool {
	const shortest = 7
	if line.to-line.from >= shortest && a.shareOfTrimWords(line) < 0.4 {
		return true
	}
	return a.until(comma, line.from, longestTitle) < line.to || strings.HasPrefix(a.Source[a.Tokens[line.to-1].End:], ".")
}

func (a *Advert) hasLabel(line stretch) bool {
	for i := line.from; i < line.to; i++ {
		if cue, end := a.cue(i); cue.Before != 0 && !cue.Filler && a.isField(end) {
			return true
		}
	}
	return false
}

func (a *Advert) isNearTop(i int) bool { return i < a.title.to+top }

// shareOfTrimWords returns how much of a line is numbers and words that describe a trim.
func (a *Advert) shareOfTrimWords(line stretch) float64 {
	known := 0
	for i := line.from; i < line.to; {
		end := a.trimWord(i)
		known, i = known+end-i, max(end, i+1)
	}
	return float64(known) / float64(line.to-line.from)
}

// trimWord returns where a number, a unit, a name or a word for a trim that starts at token i ends, or i.
func (a *Advert) trimWord(i int) int {
	p, end := a.phrase(i)
	if own := a.car().make; p != nil && own != nil && (p.Make == own || p.ModelOf(own) != nil) {
		return end
	}
	if m, end := a.meaning(i); m != nil && (m.Class > lexicon.Unknown || m.Build != (lexicon.Build{}) && !m.Common || m.Unit != 0 && a.isNumber(i-1)) {
		return end
	}
	if a.isNumber(i) {
		return i + 1
	}
	return i
}

// car returns the car that the title names, or that a list does under its labels.
func (a *Advert) car() *name {
	if !a.isNamed {
		within := a.title
		if within.to == 0 {
			within.to = min(len(a.Tokens), 2*top)
		}
		a.named, a.isNamed = a.nameIn(within), true
	}
	return &a.named
}

// nameIn returns the first make or clear model's name among some tokens, with the model that follows a make.
func (a *Advert) nameIn(s stretch) (n name) {
	for i := s.from; i < s.to; i++ {
		p, end := a.phrase(i)
		switch {
		case p == nil || a.gap(i) == token.Glued:
		case n.make != nil && p.ModelOf(n.make) != nil && i >= n.to:
			n.model, n.to = p.ModelOf(n.make).Model, end
			return n
		case n.make != nil && p.For(n.make) != nil && p.For(n.make).Model != nil && i == n.to: // "BMW E36"
			n.model, n.to = p.For(n.make).Model, end
			return n
		case n.make != nil:
		case p.Make != nil:
			n = name{make: p.Make, stretch: stretch{i, end}}
		case len(p.Models) > 0 && (!p.Models[0].Common || i < a.title.from+2 || a.isYear(i-1)) && p.General == nil && a.is(i, token.Word) && len(a.Folded(i, end)) > 1:
			return name{p.Models[0].Model.Make, p.Models[0].Model, stretch{i, end}}
		}
	}
	return n
}

// isModelAfterMake reports whether the number at token i is a name, as in "Peugeot 2008".
func (a *Advert) isModelAfterMake(i int) bool {
	if i == 0 {
		return false
	}
	before, _ := a.lex.Find(a.Tokens[i-1].Key)
	p, _ := a.lex.Find(a.Tokens[i].Key)
	return before != nil && before.Make != nil && p != nil && p.ModelOf(before.Make) != nil
}

package advert

import (
	"slices"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// reach is the most tokens between a figure and a cue that bears on it.
const reach = 10

// pause is how strongly punctuation parts a token from the one before.
type pause uint8

const (
	noPause pause = iota
	colon         // or whatever else stands between a label and its value
	comma
	dash // or a bullet, a bar, a star
	fullStop
	newLine
)

// word is what is known about one token.
type word struct {
	// cue is the cue that the token is a part of, if any, and stretch is all of that cue's tokens.
	cue *lexicon.Cue
	stretch
	pause pause
	// used marks a token that has its role, and is not to be read again.
	used bool
	// aside marks one that is about another car.
	aside bool
}

func (a *Advert) findCues() {
	a.words = slices.Grow(a.words[:0], len(a.Tokens))[:len(a.Tokens)]
	for i := 0; i < len(a.Tokens); {
		cue, end := a.lex.CueAt(a.Tokens, i)
		if cue == nil && i+1 < len(a.Tokens) && a.Tokens[i+1].Gap == token.Broken && strings.Contains(a.between(i+1), ":") {
			cue, end = a.gluedLabel(i), i+1
		} else if a.gap(i) == token.Glued && cue != nil && cue.Unit == 0 && a.Tokens[i].Len() < 3 { // the A of "CR100A"
			cue, end = nil, i
		}
		if cue != nil {
			a.cuesSeen |= cue.Before | cue.After | cue.Near
		}
		for at := (stretch{i, max(end, i+1)}); i < at.to; i++ {
			a.words[i] = word{cue: cue, stretch: at, pause: a.pauseBefore(i)}
		}
	}
}

// gluedLabel returns the label that ends token i, where a web page's line break was lost: "PriusMileage".
func (a *Advert) gluedLabel(i int) *lexicon.Cue {
	typed := a.Text(i, i+1)
	capital := strings.LastIndexFunc(typed, unicode.IsUpper)
	if capital < 1 || len(typed)-capital < 4 {
		return nil
	}
	cue, _ := a.lex.CueAt([]token.Token{{Key: token.KeyOf(typed[capital:])}}, 0)
	return cue
}

func (a *Advert) pauseBefore(i int) pause {
	switch t := &a.Tokens[i]; {
	case t.Gap == token.Line:
		return newLine
	case t.Gap <= token.Joined && t.Mark != '=' && t.Mark != '~', t.Start == a.Tokens[i-1].End+1 && a.Source[t.Start-1] == ' ':
		return noPause
	}
	switch between := a.between(i); {
	case strings.ContainsAny(between, ":=\t"):
		return colon
	case strings.ContainsAny(between, "!?…"), strings.Contains(between, ".") && len(between) > 1 && !a.abbreviates(i-1):
		return fullStop
	case strings.ContainsAny(between, ",;"):
		return comma
	case strings.ContainsAny(between, "|*~>"), len(between) > 2 && strings.ContainsFunc(between, isBullet):
		return dash
	}
	return noPause
}

func isBullet(r rune) bool {
	return r == '/' || r == '•' || r == '·' || unicode.In(r, unicode.Pd, unicode.So, unicode.Sm)
}

// abbreviates reports whether the full stop after token i is likelier that of "ca.", "Bj." or "2." than a sentence's.
func (a *Advert) abbreviates(i int) bool {
	const short, labels = 4, lexicon.AsYear | lexicon.AsRegistration | lexicon.AsPrice | lexicon.AsMileage
	cue := a.words[i].cue
	if cue == nil || a.Tokens[i].Len() == 1 {
		return a.Tokens[i].Len() == 1
	}
	return cue.Unit != 0 && !a.isNumber(i-1) || a.Tokens[i].Len() <= short && (cue.Filler || cue.Before.Has(labels) || cue.Month != 0)
}

// between returns the punctuation and spaces before token i.
func (a *Advert) between(i int) string {
	if i == 0 {
		return a.Source[:a.Tokens[0].Start]
	}
	return a.Source[a.Tokens[i-1].End:a.Tokens[i].Start]
}

// pause returns the pause before token i. Past the end it is a line's.
func (a *Advert) pause(i int) pause {
	if i >= len(a.words) {
		return newLine
	}
	return a.words[i].pause
}

func (a *Advert) opensClause(i int) bool { return a.pause(i) >= comma }

// isClause reports whether some tokens have a clause to themselves.
func (a *Advert) isClause(s stretch) bool { return a.opensClause(s.from) && a.opensClause(s.to) }

// until returns the first token after i, and within a limit, that follows such a pause or a longer one.
func (a *Advert) until(p pause, i, limit int) int {
	end := i + 1
	for end < i+limit && a.pause(end) < p {
		end++
	}
	return end
}

// gap returns the gap before token i. Past the end it is a line's.
func (a *Advert) gap(i int) token.Gap {
	if i >= len(a.Tokens) {
		return token.Line
	}
	return a.Tokens[i].Gap
}

func (a *Advert) is(i int, kind token.Kind) bool {
	return 0 <= i && i < len(a.Tokens) && a.Tokens[i].Kind == kind
}

func (a *Advert) isNumber(i int) bool { return a.is(i, token.Integer) || a.is(i, token.Decimal) }

// cue returns the unused cue that starts at token i and where it ends, or else an empty one and i.
func (a *Advert) cue(i int) (*lexicon.Cue, int) {
	if i < 0 || i >= len(a.words) || a.words[i].cue == nil || a.words[i].from != i || a.words[i].used {
		return &a.noCue, i
	}
	return a.words[i].cue, a.words[i].to
}

// unit returns the unit that follows a number at token i and where it ends, or 0 and i.
func (a *Advert) unit(i int) (lexicon.Unit, int) {
	if cue, end := a.cue(i); cue.Unit != 0 && (a.pause(i) == noPause || strings.HasPrefix(a.between(i), ",-")) { // "14.900,- €"
		return cue.Unit, end
	}
	return 0, i
}

func (a *Advert) use(s stretch) {
	for i := s.from; i < s.to; i++ {
		a.words[i].used = true
	}
}

// phrase returns the lexicon's longest phrase at token i and where it ends, or nil and i.
func (a *Advert) phrase(i int) (longest *lexicon.Phrase, end int) {
	const short = 4 // words this short run together by chance
	end = i
	spaced := false
	for to, key := i, token.Seed; to < min(i+lexicon.MaxPhrase, len(a.Tokens)) && (to == i || a.gap(to) < token.Broken); to++ {
		key, spaced = key.Add(a.Folded(to, to+1)), spaced || to > i && a.gap(to) == token.Spaced
		p, more := a.lex.Find(key)
		if p != nil && (!spaced || len(a.Folded(i, to+1)) > short) {
			longest, end = p, to+1
		}
		if !more {
			break
		}
	}
	return longest, end
}

// meaning returns what the phrase at token i means for the title's make and where it ends, or nil.
func (a *Advert) meaning(i int) (*lexicon.Meaning, int) {
	p, end := a.phrase(i)
	if p == nil {
		return nil, i
	}
	return p.For(a.car().make), end
}

// isDenied reports whether the word before token i is one such as "no".
func (a *Advert) isDenied(i int) bool {
	if i == 0 || a.pause(i) != noPause {
		return false
	}
	p, _ := a.lex.Find(a.Tokens[i-1].Key)
	return p != nil && p.General != nil && p.General.Lead == lexicon.Not
}

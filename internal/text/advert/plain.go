package advert

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
)

// isPlainTitle reports whether the text is one short line in which no step would find anything, as
// four titles in five are. It is a short cut for speed, so it may be wrong only in saying no.
func (a *Advert) isPlainTitle() bool {
	if len(a.Tokens) == 0 {
		return true
	}
	if len(a.Tokens) > longestTitle || strings.IndexByte(a.Source, ':') >= 0 || strings.IndexByte(a.Source, '\t') >= 0 {
		return false
	}
	if a.lex.HasLeadingCue(a.Tokens) {
		return false
	}
	for i := 1; i < len(a.Tokens); i++ {
		if t := &a.Tokens[i]; t.Gap == token.Line || t.Mark == '=' || a.mayFollowLabel(i) || a.mayJoinDate(i) || a.mayFollowCode(i) || a.mayStartPlate(i-1) {
			return false
		}
	}
	first, _ := a.lex.CueAt(a.Tokens, 0)
	return (first == nil || first.Before == 0) && !a.mayHoldVIN()
}

// mayFollowLabel reports whether a label ends before token i, as in a list that has bars or dashes for colons.
func (a *Advert) mayFollowLabel(i int) bool {
	const longest = 3 // tokens
	if t := &a.Tokens[i]; t.Gap <= token.Joined || t.Mark == 0 || t.Mark == '(' || t.Mark == ',' {
		return false
	}
	for from := i - 1; from >= max(i-longest, 0); from-- {
		if cue, end := a.lex.CueAt(a.Tokens[:i], from); end == i && cue.Before.Has(wordedFields|measuredFields) {
			return true
		}
	}
	return false
}

// mayJoinDate reports whether token i and the one before may be parts of a date.
func (a *Advert) mayJoinDate(i int) bool {
	t, before := &a.Tokens[i], &a.Tokens[i-1]
	if t.Kind != token.Integer || before.Kind == token.Word {
		return false
	}
	return t.Mark == '/' || t.Gap == token.Joined || t.Len() == 2 && before.Len() == 2
}

// mayFollowCode reports whether the token before token i may start a certificate's code.
func (a *Advert) mayFollowCode(i int) bool {
	t, before := &a.Tokens[i], &a.Tokens[i-1]
	return before.Len() == 1 && before.Kind == token.Word && (t.Kind != token.Word && (t.Mark == '.' || i == 1) || before.Mark == '(' && t.Mark != '/')
}

// mayStartPlate reports whether a plate without a label may start at token i.
func (a *Advert) mayStartPlate(i int) bool {
	t, next := &a.Tokens[i], &a.Tokens[i+1]
	if t.Gap == token.Glued || !a.startsLikePlate(i) {
		return false
	}
	switch at, countries := a.plateForm(i); countries {
	case "es":
		return !a.isYear(i) || next.Gap != token.Spaced
	case "de":
		return a.Tokens[i+2].Len() > 1 && !a.isYear(i+2) && (next.Mark == '-' || a.Country.Code == "de") && a.isCapitals(at)
	default:
		return countries != ""
	}
}

// standsApart reports whether a title's number is one that package read needs no help with:
// no cue touches it but a unit of the specification, and it is no part of a date or of a longer number.
func (a *Advert) standsApart(i int) bool {
	isQuiet := func(j int) bool {
		return j < 0 || j >= len(a.words) || a.words[j].cue == nil || a.words[j].cue.IsInert()
	}
	if a.is(i+1, token.Integer) || a.thousands(i+1) > i+1 || a.isYear(i) && a.cuesSeen.Has(dateRoles) {
		return false
	}
	return isQuiet(i-1) && isQuiet(i) && isQuiet(i+1) && (a.gap(i+1) != token.Glued || isQuiet(i+2))
}

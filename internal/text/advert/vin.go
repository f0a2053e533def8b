package advert

import (
	"bytes"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// vinLength is a VIN's, and nearly how many characters a mistyped one may lack.
const vinLength, nearly = 17, 2

// identity reads a VIN or a plate that starts at token i, and returns where it ends, or i.
func (a *Advert) identity(i int) int {
	if a.gap(i) == token.Glued && (i == 0 || a.words[i-1].cue == nil || !a.words[i-1].cue.Before.Has(lexicon.AsVIN|lexicon.AsPlate)) {
		return i
	}
	label := a.label(i, lexicon.AsVIN|lexicon.AsPlate)
	if a.hasCode || label.before.Has(lexicon.AsVIN) {
		if end := a.vin(i, label); end > i {
			return end
		}
	}
	return a.plate(i, label)
}

// mayHoldVIN reports whether the text has letters and digits glued to nearly a VIN's length, or what may be a spaced one's serial number.
func (a *Advert) mayHoldVIN() bool {
	start := int32(0)
	for i := range a.Tokens {
		t := &a.Tokens[i]
		if t.Gap != token.Glued {
			start = t.Start
		} else if t.End-start >= vinLength-nearly {
			return true
		}
		isSerial := t.Kind == token.Integer && (t.Len() > 4 || t.Len() == 4 && a.is(i-1, token.Integer) && !a.isYear(i)) && int(t.End-t.Start) == t.Len()
		if isSerial || t.Len() == 3 && string(a.Folded(i, i+1)) == "zzz" {
			return true
		}
	}
	return false
}

// vin reads a VIN in any spacing, with O taken for the 0 that it must be. It reports one that it cannot read.
func (a *Advert) vin(i int, label context) int {
	isLabelled := label.before.Has(lexicon.AsVIN)
	run, groups := a.code(i)
	if cue, _ := a.cue(i); cue.Before.Has(lexicon.AsVIN) || isLabelled && (cue.Filler || cue.Before != 0) && a.gap(i+1) != token.Glued {
		return i
	}
	found := claim{role: lexicon.AsVIN, strength: plain, stretch: run}
	if code := a.Folded(run.from, run.to); len(code) == vinLength && (groups == 1 || isLabelled || a.isSpacedVIN(run)) {
		found.text = plainVIN(code, isLabelled)
	}
	if found.text != "" {
		a.claim(found)
	} else if found.to = a.unreadableVIN(i, isLabelled); found.to > i {
		found.text = a.Text(i, found.to)
		a.doubt(unreadableVIN, &found)
	}
	if isLabelled && found.to > i {
		a.use(label.stretch)
	}
	a.use(found.stretch)
	return found.to
}

// code returns the letters and digits from token i on, in whole groups, until they are as many as a VIN has.
func (a *Advert) code(i int) (run stretch, groups int) {
	run = stretch{i, i}
	for length := 0; run.to < len(a.Tokens); run.to++ {
		t := &a.Tokens[run.to]
		if isNext := run.to == i || t.Gap != token.Glued; isNext && length >= vinLength || length > 2*vinLength ||
			run.to > i && (t.Gap > token.Spaced || t.Kind == token.Symbol || t.Kind == token.Decimal || a.words[run.to].used) {
			break
		} else if isNext {
			groups++
		}
		length += t.Len()
	}
	return run, groups
}

// plainVIN returns 17 folded characters as a VIN, or "". Without a label it must look like one, and end in its serial number.
func plainVIN(code []byte, isLabelled bool) string {
	digits, letters := 0, 0
	for _, c := range code {
		switch {
		case '0' <= c && c <= '9':
			digits++
		case c < 'a' || c > 'z' || c == 'i' || c == 'q':
			return ""
		case c != 'o':
			letters++
		}
	}
	last := code[len(code)-1]
	if letters == 0 || digits == 0 || !isLabelled && (last > '9' && last != 'o' || bytes.ContainsRune(code, 'o') && (digits < 2 || !endsInSerial(code))) {
		return ""
	}
	return strings.ReplaceAll(strings.ToUpper(string(code)), "O", "0")
}

func endsInSerial(code []byte) bool {
	const serial = 5
	return len(bytes.Trim(code[vinLength-serial:], "0123456789o")) == 0
}

// isSpacedVIN tells "WVW ZZZ AUZ JW 123456" from words and figures that happen to have 17 characters.
func (a *Advert) isSpacedVIN(run stretch) bool {
	code := a.Folded(run.from, run.to)
	if !endsInSerial(code) || a.isYear(run.to-1) || !bytes.ContainsFunc(code[:3], func(c rune) bool { return c > '9' }) {
		return false
	}
	if unit, _ := a.unit(run.to); unit != 0 && !a.isNumber(run.to+1) || strings.ContainsAny(a.Text(run.from, run.to), ".,/") {
		return false
	}
	typed := a.Text(run.from, run.to)
	for i := run.from; i < run.to; i++ {
		p, _ := a.lex.Find(a.Tokens[i].Key)
		isWord := a.is(i, token.Word) && a.Tokens[i].Len() > 2 && (p != nil || a.words[i].cue != nil)
		if isWord || a.isYear(i) && a.gap(i) != token.Glued {
			return false
		}
	}
	first := a.group(run.from)
	return len(a.Folded(first.from, first.to)) >= 3 && (typed == strings.ToUpper(typed) || bytes.Contains(code, []byte("zzz")))
}

// group returns the tokens that are glued to token i.
func (a *Advert) group(i int) stretch {
	end := i + 1
	for a.gap(end) == token.Glued && !a.is(end, token.Symbol) && end-i < 2*vinLength {
		end++
	}
	return stretch{i, end}
}

// unreadableVIN returns where something that was meant as a VIN ends, or i: a code after
// such a label, or one in capitals that is nearly as long as a VIN and ends like one.
func (a *Advert) unreadableVIN(i int, isLabelled bool) int {
	const least, serial = 6, 4
	at := a.group(i)
	length := len(a.Folded(at.from, at.to))
	if !isLabelled {
		last := &a.Tokens[at.to-1]
		hasSerial := at.to-i > 1 && last.Kind == token.Integer && last.Len() >= serial && !a.isYear(at.to-1)
		if length < vinLength-nearly || length > vinLength+1 || !hasSerial || !a.isCapitals(at) {
			return i
		}
		return at.to
	}
	for length < vinLength && a.pause(at.to) == noPause && !a.is(at.to, token.Symbol) && a.isCodeGroup(a.group(at.to)) {
		at.to = a.group(at.to).to
		length = len(a.Folded(at.from, at.to))
	}
	code := a.Folded(at.from, at.to)
	isCode := a.isCodeGroup(a.group(i)) && (bytes.ContainsAny(code, "0123456789") || bytes.Contains(code, []byte("zzz")))
	if !isCode || length < least || a.pause(i) != colon && length < vinLength/2 {
		return i
	}
	return at.to
}

// isCodeGroup reports whether glued tokens are no word and no figure with a unit.
func (a *Advert) isCodeGroup(g stretch) bool {
	p, end := a.phrase(g.from)
	unit, _ := a.unit(g.to)
	isWord := g.to-g.from == 1 && a.is(g.from, token.Word)
	return (p == nil || end < g.to || a.isNumber(g.from)) && unit == 0 && !a.isYear(g.to-1) && (!isWord || a.isCapitals(g) && a.words[g.from].cue == nil)
}

func (a *Advert) isCapitals(s stretch) bool {
	return !strings.ContainsFunc(a.Text(s.from, s.to), func(c rune) bool { return 'a' <= c && c <= 'z' })
}

package advert

import (
	"bytes"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// certificateField returns the label and the unit of a field of the European
// registration certificate (Directive 1999/37/EC), or "" for one that we do not read.
func certificateField(code []byte) (label, unit string) {
	switch string(code) {
	case "a":
		return "plate", ""
	case "b":
		return "first registration", ""
	case "d1":
		return "make", ""
	case "d3":
		return "model", ""
	case "e":
		return "vin", ""
	case "p1":
		return "displacement", "cc"
	case "p2":
		return "power", "kW"
	case "p3":
		return "fuel", ""
	case "r":
		return "colour", ""
	case "s1":
		return "seats", "seats"
	}
	return "", ""
}

// rewriteCertificate reads a text that has a certificate's codes. It drops the other
// codes' values, which are weights, type numbers and the holder's address, and keeps the lines that have no code.
func (a *Advert) rewriteCertificate() bool {
	if !a.hasCertificateCodes() {
		return false
	}
	w, copied := &a.rewritten, 0
	for i := 0; i < len(a.Tokens); {
		code := stretch{i, a.codeEnd(i)}
		if code.to == i {
			i++
			continue
		}
		w.copy(copied, int(a.Tokens[i].Start))
		label, unit := certificateField(a.Folded(i, min(i+2, code.to)))
		for unit != "" && a.codeEnd(code.to) > code.to && a.gap(code.to) != token.Line { // "P.2/P.4 85/4000"
			code.to = a.codeEnd(code.to)
		}
		value := a.certificateValue(code.to)
		if label != "" {
			a.rewriteField(label, unit, value)
		}
		i, copied = value.to, int(a.Tokens[value.to-1].End)
	}
	w.copy(copied, len(a.Source))
	w.isCertificate = true
	return true
}

// hasCertificateCodes reports whether the text has two fields that we read, or starts a line with a dotted one.
func (a *Advert) hasCertificateCodes() bool {
	found := 0
	for i := range a.Tokens {
		if a.Tokens[i].Len() > 1 {
			continue
		}
		end := a.codeEnd(i)
		if end == i {
			continue
		}
		if label, _ := certificateField(a.Folded(i, end)); label != "" {
			if found++; found == 2 || a.gap(i) == token.Line && (end > i+1 && a.Tokens[i+1].Mark == '.' || a.gap(end) != token.Line && label == "first registration") {
				return true
			}
		}
	}
	return false
}

// codeEnd returns where a field's code that starts at token i ends, or i. "D.1" and "(D1)"
// are codes anywhere, and "D1" at the start of a line. A lone letter also needs a fitting value.
func (a *Advert) codeEnd(i int) int {
	if !a.is(i, token.Word) || a.Tokens[i].Len() > 1 || a.gap(i) == token.Glued || a.gap(i) == token.Joined && a.Tokens[i].Mark != '/' {
		return i
	}
	letter := a.Folded(i, i+1)[0]
	opens := a.gap(i) == token.Line || a.Tokens[i].Mark == '('
	if a.isNumber(i+1) && a.gap(i+1) <= token.Joined {
		isDotted := a.Tokens[i+1].Mark == '.'
		isDigit := a.Tokens[i+1].Len() == 1 || a.is(i+1, token.Decimal)
		if isDigit && strings.IndexByte("cdfjnopsuvxyz", letter) >= 0 && (isDotted || opens && a.gap(i+1) == token.Glued) && a.gap(i+2) != token.Glued {
			return i + 2
		}
		return i
	}
	if a.gap(i+1) > token.Joined && a.fitsCode(letter, i+1, opens) {
		return i + 1
	}
	return i
}

// fitsCode reports whether what starts at token i is a value for a one-letter code.
func (a *Advert) fitsCode(letter byte, i int, opens bool) bool {
	if i >= len(a.Tokens) {
		return false
	}
	cue, _ := a.lex.CueAt(a.Tokens, i)
	captions := func(role lexicon.Roles) bool { return opens && cue != nil && cue.Before.Has(role) }
	switch letter {
	case 'a':
		_, countries := a.plateForm(i)
		return countries != "" || captions(lexicon.AsPlate)
	case 'b':
		if !a.is(i, token.Integer) || !a.is(i+1, token.Integer) {
			return captions(lexicon.AsRegistration)
		}
		endsInYear := a.Tokens[i].Len() <= 2 && (a.isYear(i+2) || opens && a.isYear(i+1))
		return endsInYear || opens && a.isYear(i) && a.gap(i+1) == token.Joined
	case 'e':
		g := a.group(i)
		return captions(lexicon.AsVIN) || len(a.Folded(g.from, g.to)) >= vinLength-4 && g.to-g.from > 1 ||
			opens && bytes.Contains(a.Folded(i, min(i+2, len(a.Tokens))), []byte("zzz"))
	case 'r':
		m, _ := a.phrase(i)
		return captions(lexicon.AsPaint) || m != nil && m.General != nil && m.General.Color != "" && (opens || a.isNumber(i-2))
	}
	return opens && strings.IndexByte("ghijklqt", letter) >= 0 && a.isNumber(i) && a.rewritten.isUsed()
}

// certificateValue returns what follows a code, up to the next one or the end of the line.
// If that is nothing, or only the field's printed name, the value is on the next line.
func (a *Advert) certificateValue(i int) stretch {
	v := stretch{i, i}
	for v.to < len(a.Tokens) && a.codeEnd(v.to) == v.to && (a.gap(v.to) != token.Line || v.from == v.to) {
		if cue, end := a.lex.CueAt(a.Tokens, v.to); v.to == v.from && v.from-i < reach && cue != nil && cue.Before != 0 && a.isCaption(cue, v.to, end) {
			v = stretch{end, end}
		} else {
			v.to++
		}
	}
	return v
}

// isCaption tells a field's printed name from a value that starts like one: "Model S", "AU 123 AB".
func (a *Advert) isCaption(cue *lexicon.Cue, from, to int) bool {
	const captions = wordedFields | measuredFields | lexicon.AsRegistration | lexicon.AsPlate | lexicon.AsVIN
	return cue.Before.Has(captions) && len(a.Folded(from, to)) > 2
}

// rewriteField writes one field. A figure is the first in its value, as the rest are captions and engine speeds.
func (a *Advert) rewriteField(label, unit string, value stretch) {
	for unit != "" && value.from < value.to && (!a.isNumber(value.from) || a.gap(value.from) == token.Glued) {
		value.from++
	}
	if value.from == value.to {
		return
	}
	text := a.Text(value.from, value.to)
	if unit != "" {
		value.to = value.from + 1
		text = strings.TrimLeft(a.Text(value.from, value.to), "0")
	}
	w, start, end := &a.rewritten, int(a.Tokens[value.from].Start), int(a.Tokens[value.to-1].End)
	w.label(label, start, end)
	w.add(text, start, end)
	w.unit(unit, start, end)
}

package advert

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// plate reads a number plate that starts at token i, and returns where it ends, or i.
//
// A plate's form is also that of much else: "GT 150 CV", "XC60 AWD", "2019 GTD". So
// without a label it must have the country's form, and no part of it may mean anything.
func (a *Advert) plate(i int, label context) int {
	isLabelled := label.before.Has(lexicon.AsPlate)
	at, countries := a.plateForm(i)
	switch {
	case countries != "" && isLabelled && (!a.isYear(i) || !a.meansSomething(at.to-1)):
	case countries != "" && strings.Contains(countries, a.Country.Code) && a.isOnlyPlate(at, countries):
	case isLabelled && a.isField(i) && a.isOtherPlate(a.value(i)):
		at, countries = a.value(i), ""
	case isLabelled && a.isOtherPlate(a.group(i)) && !a.meansSomething(i) && a.is(i, token.Word):
		at, countries = a.group(i), ""
	default:
		return i
	}
	plate := claim{role: lexicon.AsPlate, strength: plain, stretch: at, text: a.Text(at.from, at.to)}
	if plate.text = CompactPlate(plate.text); isLabelled {
		plate.strength = labelled
		a.use(label.stretch)
	}
	a.claim(plate)
	if countries == "uk" {
		a.halfYear(a.Tokens[i+1].Value, at)
	}
	a.use(at)
	return at.to
}

// plateForm returns the tokens from i on that have the form of a current plate, and the codes of the countries that use it.
func (a *Advert) plateForm(i int) (at stretch, countries string) {
	if at.from = i; !a.startsLikePlate(i) {
		return at, ""
	}
	letters := func(i, least, most int) bool { return a.isPlatePart(i, token.Word, least, most) }
	digits := func(i, least, most int) bool { return a.isPlatePart(i, token.Integer, least, most) }
	switch {
	case letters(i, 2, 2) && digits(i+1, 3, 3) && letters(i+2, 2, 2) && !bytes.ContainsAny(a.Folded(i, i+3), "iou"):
		at.to, countries = i+3, "it fr"
	case letters(i, 2, 2) && digits(i+1, 2, 2) && letters(i+2, 3, 3) && !bytes.ContainsAny(a.Folded(i, i+3), "iq") &&
		HalfYear(a.Tokens[i+1].Value, a.ThisYear).Year != 0:
		at.to, countries = i+3, "uk"
	case digits(i, 4, 4) && letters(i+1, 3, 3) && !bytes.ContainsAny(a.Folded(i+1, i+2), "aeiouq"):
		at.to, countries = i+2, "es"
	case letters(i, 1, 3) && letters(i+1, 1, 2) && digits(i+2, 1, 4):
		if at.to, countries = i+3, "de"; a.gap(i+3) == token.Glued && letters(i+3, 1, 1) && bytes.ContainsAny(a.Folded(i+3, i+4), "eh") {
			at.to++ // an electric or a historic car
		}
	default:
		return at, ""
	}
	if a.gap(at.to-1) > token.Spaced || a.gap(at.to) <= token.Joined && a.Tokens[at.to].Mark != '/' {
		return at, ""
	}
	return at, countries
}

// startsLikePlate is a quick test of a form's first two parts, which most tokens fail.
func (a *Advert) startsLikePlate(i int) bool {
	if i+1 >= len(a.Tokens) || a.Tokens[i+1].Gap > token.Spaced {
		return false
	}
	first, second := &a.Tokens[i], &a.Tokens[i+1]
	if first.Kind == token.Word {
		return first.Len() == 2 && second.Kind == token.Integer || first.Len() <= 3 && second.Kind == token.Word && second.Len() <= 2
	}
	return first.Len() == 4 && second.Len() == 3
}

func (a *Advert) isPlatePart(i int, kind token.Kind, least, most int) bool {
	if !a.is(i, kind) {
		return false
	}
	t := &a.Tokens[i]
	return least <= t.Len() && t.Len() <= most && (kind == token.Word || int(t.End-t.Start) == t.Len())
}

// isOnlyPlate reports whether tokens in a plate's form can be nothing else.
func (a *Advert) isOnlyPlate(at stretch, countries string) bool {
	isSpaced, last := strings.Contains(a.Text(at.from, at.to), " "), at.to-1
	first, end := a.phrase(at.from)
	switch own := a.car().make; {
	case a.gap(at.from) == token.Joined && a.Tokens[at.from].Mark != '/':
		return false
	case isSpaced && !a.isCapitals(at) && (a.Country.Code == "" || a.isKnown(at.from)):
		return false
	case first != nil && (end > at.from+1 || first.Make != nil || first.ModelOf(own) != nil || first.For(own) != first.General):
		return false
	case countries == "es":
		return !a.isKnown(last) && (!isSpaced || !a.isYear(at.from) && a.Tokens[at.from].Value%100 != 0)
	case countries == "de":
		return a.isOnlyGermanPlate(at)
	case isSpaced:
		m, _ := a.meaning(at.from)
		startsTrim := m != nil && (m.Fuel != 0 || m.Class > lexicon.Unknown) && a.Country.Code == ""
		endsWell := !a.isKnown(last) || a.isTalk(last) && countries != "uk" && a.isCapitals(at) // HK is also a brand of loudspeaker
		return !startsTrim && endsWell && (a.gap(at.from+1) != token.Spaced || a.gap(last) == token.Spaced)
	}
	unit, _ := a.unit(last)
	isHyphened := a.gap(at.from+1) == token.Joined && a.gap(last) == token.Joined
	return isHyphened || !a.meansSomething(last) || unit == 0 && (first == nil || a.isTalk(last))
}

// isOnlyGermanPlate is stricter, as any two short words and a number have that form. Without its hyphen it needs the country.
func (a *Advert) isOnlyGermanPlate(at stretch) bool {
	district, letters, number := at.from, at.from+1, at.from+2
	if unit, _ := a.unit(at.to); unit != 0 || a.isYear(number) || a.Tokens[number].Len() == 1 || a.meansSomething(number) || !a.isCapitals(at) {
		return false
	}
	if a.gap(letters) == token.Joined && a.Tokens[letters].Mark == '-' {
		return a.Tokens[district].Len() == 1 || !a.isKnown(district)
	}
	return a.Country.Code == "de" && !a.isKnown(district) && !a.isKnown(letters) && a.Tokens[number].Len() > 2
}

func (a *Advert) isTalk(i int) bool {
	m, _ := a.meaning(i)
	return m != nil && m.Class == lexicon.Talk && a.words[i].cue == nil
}

func (a *Advert) isKnown(i int) bool { return a.words[i].cue != nil || a.meansSomething(i) }

// meansSomething reports whether a phrase of the lexicon starts at token i.
func (a *Advert) meansSomething(i int) bool {
	p, _ := a.phrase(i)
	own := a.car().make
	return p != nil && (p.For(own) != nil || p.Make != nil || p.ModelOf(own) != nil)
}

// isOtherPlate reports whether a label's value may be an older plate, a personal one or another country's.
func (a *Advert) isOtherPlate(at stretch) bool {
	const shortest, longest = 4, 9
	if at.to == at.from || a.dateAt(at.from).Month != 0 || a.isYear(at.from) {
		return false
	}
	code := a.Folded(at.from, at.to)
	unit, _ := a.unit(at.from + 1)
	return shortest <= len(code) && len(code) <= longest && unit != lexicon.Plate && bytes.ContainsAny(code, "0123456789") && len(bytes.Trim(code, "0123456789")) > 0
}

// CompactPlate returns a plate's letters and digits, in upper case.
func CompactPlate(plate string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, plate)
}

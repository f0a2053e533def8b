package advert

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

const dateRoles = lexicon.AsRegistration | lexicon.AsYear | lexicon.AsModelYear | lexicon.AsInspection | lexicon.AsOtherDate | lexicon.AsJob

// lapsed is how many years old an inspection's date must be to be none: nobody advertises one that ran out years ago.
const lapsed = 3

// date gives the date at token i its role and returns where it ends, or i. A title's
// bare year stays for package read, which knows whether it is a Peugeot's name.
func (a *Advert) date(i int) int {
	if unit, end := a.unit(i + 1); unit == lexicon.Plate && a.is(i, token.Integer) && a.Tokens[i].Len() == 2 {
		return a.halfYear(a.Tokens[i].Value, stretch{i, end})
	}
	d := a.dateAt(i)
	if d.Year == 0 || a.isMeasure(d) || d.Month == 0 && a.isModelAfterMake(i) {
		return i
	}
	c := a.around(d.stretch, dateRoles)
	roles := c.before
	if a.Country.MonthFirst && a.pause(i) != colon {
		roles &^= lexicon.AsRegistration // there it is the licence, which is renewed
	}
	if roles == 0 && c.after.Has(lexicon.AsModelYear) && (d.short || !a.title.has(i)) && d.Month == 0 {
		roles = lexicon.AsModelYear
	} else {
		c.to = d.to
	}
	isBareYear := d.Month == 0 && a.title.has(i)
	switch {
	case roles == 0 && d.short, isBareYear && !d.short && a.isTitleYear(d, roles, c.near):
		return i
	case roles.Has(lexicon.AsYear|lexicon.AsRegistration) && !roles.Has(lexicon.AsJob) && d.Year <= a.ThisYear-lapsed && a.title.has(i): // "TÜV Bj 2010"
		a.registration(d, roles, c.stretch)
	case roles.Has(lexicon.AsInspection) && !roles.Has(lexicon.AsJob) && (!d.short || d.Month != 0 || d.Year%100 > 12): // "TÜV 08" is a month
		a.claim(claim{role: lexicon.AsInspection, strength: labelled, stretch: d.stretch, date: d.Date})
	case roles.Has(lexicon.AsOtherDate|lexicon.AsJob|lexicon.AsInspection) && !a.isCalled(lexicon.AsRegistration|lexicon.AsYear, i):
	case roles != 0:
		a.registration(d, roles, c.stretch)
	case c.near.Has(dateRoles): // it is probably that job's or that warranty's
	default:
		a.registration(d, 0, d.stretch)
		if !a.title.has(i) {
			return d.to // a restatement of the car's name may yet claim it
		}
		c.from = i
	}
	a.useWithCues(&c)
	return d.to
}

// isMeasure reports whether what looks like a date has a unit: "1998 cc", "2000 km", "4/16V".
func (a *Advert) isMeasure(d writtenDate) bool {
	unit, end := a.unit(d.to)
	switch {
	case d.Month != 0 && a.Tokens[d.to-1].Len() == 4 || d.to-d.from > 2:
		return false
	case a.Tokens[d.to-1].Len() == 2 && a.groupsAfter(d.to-1, false) > 0:
		return true
	case unit.IsMoney() || unit.IsDistance():
		return !a.passesOn(quantity{value: float64(d.Year), stretch: d.stretch}, end) && !a.isEmissionClass(d.to) && !a.isKM0(quantity{stretch: d.stretch})
	case strings.HasPrefix(a.Source[a.Tokens[d.to-1].End:], "%"), unit == lexicon.CubicCentimeters, unit != 0 && a.Tokens[d.to-1].Len() != 4:
		return true
	}
	before, _ := a.cue(d.from - 1)
	return d.Month == 0 && (before.Unit != 0 && a.leads(d.from-1) && before.Before == 0 || a.isCalled(lexicon.AsPrice|lexicon.AsMileage|lexicon.AsSize, d.from))
}

// isTitleYear reports whether a title's bare year may be the car's. One that
// ends the title may, even after "TÜV".
func (a *Advert) isTitleYear(d writtenDate, before, near lexicon.Roles) bool {
	switch {
	case before == 0:
		return near == 0 || !a.hasEarlierYear(d)
	case before.Has(lexicon.AsJob | lexicon.AsRegistration | lexicon.AsYear | lexicon.AsModelYear):
		return false
	}
	isWarranty := before.Has(lexicon.AsOtherDate) && a.words[d.from-1].cue.Near.Has(lexicon.AsOtherDate)
	return (before.Has(lexicon.AsInspection) || isWarranty) && d.to == a.title.to && d.Year <= a.ThisYear-lapsed && !a.hasEarlierYear(d)
}

// hasEarlierYear reports whether the title has a year that comes before a date, in the text and in time.
func (a *Advert) hasEarlierYear(d writtenDate) bool {
	for i := a.title.from; i < d.from; i++ {
		if a.isYear(i) && a.Tokens[i].Value <= d.Year && !a.isModelAfterMake(i) && !a.words[i].used {
			return true
		}
	}
	return false
}

// registration notes a date that may be the car's own.
func (a *Advert) registration(d writtenDate, roles lexicon.Roles, at stretch) {
	if d.Year > a.ThisYear+1 && a.Tokens[d.to-1].Len() != 4 {
		d.Year -= 100
	}
	year := claim{role: lexicon.AsYear, stretch: at, date: d.Date}
	switch {
	case d.Year > a.ThisYear+1 || d.Year < firstYear:
		return
	case roles.Has(lexicon.AsRegistration):
		year.strength = labelled
	case roles.Has(lexicon.AsModelYear):
		year.strength = marked
	case roles.Has(lexicon.AsYear):
		year.strength = headline
	case a.title.has(d.from):
		year.strength = plain
	case a.isClause(d.stretch) && a.isNearTop(d.from), a.standsByName(d.stretch), d.from == a.title.to && d.Month == 0:
		year.strength = weak
	}
	if d.eitherOrder && !a.rewritten.isCertificate {
		year.doubt = assumedDay
	}
	a.claim(year)
}

// halfYear notes the age of a British plate, and returns where its words end.
func (a *Advert) halfYear(identifier int, at stretch) int {
	if d := HalfYear(identifier, a.ThisYear); d.Year != 0 {
		a.claim(claim{role: lexicon.AsRegistration, strength: plain, stretch: at, date: d})
		a.use(at)
		return at.to
	}
	return at.from
}

// HasDates reports whether the text has a date or a plate that [Advert.Registered] would weigh.
func (a *Advert) HasDates() bool { return a.claimed.Has(lexicon.AsYear | lexicon.AsRegistration) }

// Registered returns when the car was first registered, and the words that say so, given its title's bare year, if any.
//
// A label wins over the title's year, unless it is further down and more than a year off: then the
// two compete. A date without a label, or a plate's half-year, only adds the month to a stated year.
func (a *Advert) Registered(title Date, at Span) (Date, Span) {
	date, from := title, (*claim)(nil)
	stated, contested := a.choose(lexicon.AsYear, marked)
	isClose := stated != nil && (title.Year == 0 || max(stated.date.Year-title.Year, title.Year-stated.date.Year) <= 1)
	switch {
	case contested && (title.Year == 0 || a.isInDoubt(lexicon.AsYear)):
		return Date{}, Span{}
	case stated == nil:
	case title.Year == 0, stated.date.Year == title.Year, isClose && stated.strength >= headline:
		date, from = stated.date, stated
	case stated.strength >= headline && a.title.has(stated.from):
		date, from = stated.date, stated
	case stated.strength >= headline:
		span := a.span(stated)
		a.Doubts = append(a.Doubts, Doubt{competing, []string{title.String(), stated.String()}, []Span{{span.Field, at.Start, at.End}, span}})
		return Date{}, Span{}
	}
	plate, _ := a.choose(lexicon.AsRegistration, labelled)
	if plate != nil && date.Month == 0 && (date.Year == 0 || date.Year == plate.date.Year || date.Year == plate.date.LastYear()) {
		date, from = plate.date.Within(date.Year), plate
	}
	if from != nil {
		a.accept(from)
		at = a.span(from)
	}
	return date, at
}

func (a *Advert) isInDoubt(role lexicon.Roles) bool {
	return len(a.Doubts) > 0 && a.Doubts[len(a.Doubts)-1].Spans[0].Field == role.Field()
}

package advert

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
)

const firstYear = 1950

// Date is a year, or some months in a row.
type Date struct {
	Year int
	// Month is the first month it may have been, and Months how many there are. Both are zero for a plain year.
	Month, Months int
}

// LastYear is the last year that the date may fall in.
func (d Date) LastYear() int { return d.Year + max(d.Month+d.Months-2, 0)/12 }

// String returns the date as "2019-03", or as "2019" unless it is one month.
func (d Date) String() string {
	if d.Months != 1 {
		return strconv.Itoa(d.Year)
	}
	return fmt.Sprintf("%d-%02d", d.Year, d.Month)
}

// Within returns the months of a half-year that a stated year leaves: January and February, if it is the second of two.
func (d Date) Within(year int) Date {
	if year > d.Year {
		return Date{year, 1, 2}
	}
	return d
}

func (d Date) overlaps(other Date) bool {
	return d.Year == other.Year && (d.Months != 1 || other.Months != 1 || d.Month == other.Month)
}

// HalfYear reads a British age identifier: 19 is March to August 2019, and 69 is
// September 2019 to February 2020. It is zero for a number that has not been one yet.
func HalfYear(identifier, thisYear int) Date {
	const months = 6
	d := Date{2000 + identifier, 3, months}
	if identifier > 50 {
		d = Date{2000 + identifier - 50, 9, months}
	}
	if identifier < 2 || d.Year > thisYear {
		return Date{}
	}
	return d
}

// IsYear reports whether a token may be the year of a car.
func IsYear(t *token.Token, thisYear int) bool {
	return t.Kind == token.Integer && t.End-t.Start == 4 && firstYear <= t.Value && t.Value <= thisYear+1
}

// FullYear returns the year that two digits stand for, which is no later than the given one.
func FullYear(digits, latest int) int {
	if 2000+digits <= latest {
		return 2000 + digits
	}
	return 1900 + digits
}

func (a *Advert) isYear(i int) bool {
	return 0 <= i && i < len(a.Tokens) && IsYear(&a.Tokens[i], a.ThisYear)
}

// writtenDate is a date as a text has it.
type writtenDate struct {
	Date
	stretch
	// short marks a form that is a date only after a label: "11.27", "98".
	short bool
	// eitherOrder marks a day and a month that nothing tells apart.
	eitherOrder bool
}

// yearsAhead is how far off an inspection or the end of a warranty may be.
const yearsAhead = 8

// dateAt recognises 2019, 03/2019, 03/19, 12.03.2019, 2019-03-12, "12 March 2019" and "March 12, 2019".
func (a *Advert) dateAt(i int) (d writtenDate) {
	if d = a.namedMonthAt(i); d.Year != 0 || !a.isNumber(i) {
		return d
	}
	d = writtenDate{}
	var parts [3]part
	n, end := a.partsAt(i, &parts)
	d.stretch = stretch{i, end}
	first, second, last := parts[0], parts[1], parts[n-1]
	switch {
	case n == 1:
		d.Year, d.short = a.yearOf(first), first.digits == 2
	case first.digits == 4 && second.digits < 2 && n == 2: // the model year 2022.5
		d.to, d.Year = i+1, a.yearOf(first)
	case first.digits == 4:
		d.Date = month(a.yearOf(first), second.value)
	case n == 2:
		d.Date, d.short = month(a.yearOf(last), first.value), last.digits == 2 && (a.is(i, token.Decimal) || a.Tokens[i+1].Mark != '/')
	case first.value > 31 || second.value > 31:
	case second.value > 12 || a.Country.MonthFirst && first.value <= 12:
		d.Date = month(a.yearOf(last), first.value)
	default:
		d.Date = month(a.yearOf(last), second.value)
		d.eitherOrder = first.value <= 12 && first.value != second.value && !a.Country.DayFirst && a.Tokens[end-1].Mark != '.'
	}
	return d
}

func month(year, month int) Date {
	if year == 0 || month < 1 || month > 12 {
		return Date{}
	}
	return Date{year, month, 1}
}

// part is one of the numbers of a date.
type part struct{ value, digits int }

// partsAt reads up to three numbers with a date's marks between them, and returns how many and where they end.
func (a *Advert) partsAt(i int, parts *[3]part) (n, end int) {
	for end = i; n < len(parts) && (end == i || a.isDatePart(end) || a.isSpacedDate(i)); end++ {
		t := &a.Tokens[end]
		if t.Kind == token.Integer {
			parts[n] = part{t.Value, int(t.End - t.Start)}
		} else if folded := a.Folded(end, end+1); n == 0 && folded[len(folded)-3] == '.' { // "12.03" is one token
			parts[0], parts[1] = part{t.Value / 1000, len(folded) - 3}, part{t.Value % 1000 / 10, 2}
			n++
		}
		n++
	}
	return n, end
}

func (a *Advert) isDatePart(i int) bool {
	if !a.is(i, token.Integer) || a.words[i].used || a.Tokens[i].Len() > 4 {
		return false
	}
	t := &a.Tokens[i]
	return t.Mark == '/' && strings.TrimSpace(a.between(i)) == "/" || t.Gap == token.Joined && (t.Mark == '.' || t.Mark == '-')
}

// isSpacedDate reports whether a date is written as "12 03 2019", as British certificates have it.
func (a *Advert) isSpacedDate(i int) bool {
	return a.isYear(i+2) && a.is(i, token.Integer) && a.is(i+1, token.Integer) && a.Tokens[i].Len() == 2 && a.Tokens[i+1].Len() == 2 &&
		a.Tokens[i+1].Value <= 12 && a.pause(i+1) == noPause && a.pause(i+2) == noPause
}

func (a *Advert) yearOf(p part) int {
	switch {
	case p.digits == 2:
		return FullYear(p.value, a.ThisYear+yearsAhead)
	case p.digits == 4 && firstYear <= p.value && p.value <= a.ThisYear+yearsAhead:
		return p.value
	}
	return 0
}

// namedMonthAt reads a date whose month is a word.
func (a *Advert) namedMonthAt(i int) writtenDate {
	at := a.pastDay(i)
	cue, end := a.cue(at)
	if cue.Month == 0 {
		return a.spacedMonth(i, at)
	}
	if next := a.pastDay(end); a.is(next, token.Integer) && a.Tokens[next].Len() == 4 {
		end = next
	} else if filler, next := a.cue(end); filler.Filler {
		end = next
	}
	if !a.is(end, token.Integer) || a.pause(end) > comma {
		return writtenDate{}
	}
	t := &a.Tokens[end]
	return writtenDate{Date: month(a.yearOf(part{t.Value, t.Len()}), int(cue.Month)), stretch: stretch{i, end + 1}, short: t.Len() == 2}
}

// spacedMonth reads a month's number that stands apart from its year: "06. 2017", "10 del 2014".
func (a *Advert) spacedMonth(i, year int) writtenDate {
	if year == i || !a.isYear(year) || a.gap(i+1) != token.Spaced {
		return writtenDate{}
	}
	if hasOf := year > i+1 && a.Folded(i+1, i+2)[0] == 'd'; !hasOf && a.Source[a.Tokens[i].Start] != '0' {
		return writtenDate{}
	}
	return writtenDate{Date: month(a.Tokens[year].Value, a.Tokens[i].Value), stretch: stretch{i, year + 1}, short: true}
}

// pastDay returns the token after a day such as "30th" or "29 de", or i.
func (a *Advert) pastDay(i int) int {
	if !a.is(i, token.Integer) || a.Tokens[i].Len() > 2 || a.Tokens[i].Value > 31 || a.gap(i) <= token.Joined && a.isNumber(i-1) {
		return i
	}
	if i++; a.gap(i) == token.Glued && a.Tokens[i].Len() == 2 {
		i++
	}
	if cue, end := a.cue(i); cue.Filler {
		return end
	}
	return i
}

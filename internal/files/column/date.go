package column

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/text/token"
)

//go:embed dates.txt
var datesText string

// dateWords maps the key of each phrase in dates.txt to its meaning.
var dateWords = sync.OnceValue(func() map[token.Key]string {
	all := map[token.Key]string{}
	for meaning, phrases := range Entries(datesText) {
		for _, phrase := range phrases {
			all[token.KeyOf(phrase)] = meaning
		}
	}
	return all
})

// wordsIn returns what a cell's words say: a month, or 0, and which ends of a range of years are open.
func wordsIn(cell string) (month int, ends []string) {
	words := token.Words(cell, token.Glued)
	for i := range words {
		for n := 1; n <= 2 && i+n <= len(words); n++ {
			switch meaning := dateWords()[token.Seed.Add([]byte(strings.Join(words[i:i+n], "")))]; {
			case number(meaning) != 0:
				month = cmp.Or(month, number(meaning))
			case meaning != "":
				ends = append(ends, meaning)
			}
		}
	}
	return month, ends
}

const (
	firstYear = 1885
	lastYear  = 2099
)

var (
	// noise is a time of day, a spreadsheet's decimals, or a British plate's age as in "2012 (12)".
	noise      = regexp.MustCompile(`[T ]\d\d?:\d\d.*$|[.,]0+$| ?\(\d\d( reg| plate)?\)$`)
	shortDates = regexp.MustCompile(`^\d\d?[/.](\d\d) ?[-–—] ?\d\d?[/.](\d\d)$`)
	slashDate  = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-]\d\d`)
	digits     = regexp.MustCompile(`\d+`)
	fullYear   = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)\b`)
	shortEnd   = regexp.MustCompile(`^(\d{4}) ?[-–—/] ?(\d\d)$`)
)

// ParseDate reads the year and the month from "2019", "03/2019", "2019-03-15",
// "15.03.19", "Mar-19", "20190315" or a spreadsheet's day number. The month is 0
// when it is not stated, and for "01/02/2019" when no country says which comes first.
func ParseDate(cell, countryCode string) (year, month int, err error) {
	if Empty(cell) || cell == "0" {
		return 0, 0, nil
	}
	if year, err := strconv.Atoi(cell); err == nil && year >= firstYear && year <= lastYear {
		return year, 0, nil
	}
	text := noise.ReplaceAllString(cell, "")
	parts := digits.FindAllString(text, 4)
	if month, _ = wordsIn(text); month != 0 && len(parts) > 0 {
		year = yearOf(parts[len(parts)-1])
		if len(parts[0]) == 4 {
			year = number(parts[0])
		}
	} else {
		year, month = numericDate(parts, country.Of(countryCode), strings.Contains(text, "."))
	}
	if year < firstYear || year > lastYear || month > 12 {
		return 0, 0, fmt.Errorf("%.40q is not a year or a date", cell)
	}
	return year, month, nil
}

func numericDate(parts []string, in country.Country, dotted bool) (year, month int) {
	switch {
	case len(parts) == 0 || len(parts) > 3:
		return 0, 0
	case len(parts) == 1:
		return compactDate(parts[0])
	case len(parts[1]) == 3 && len(parts[len(parts)-1]) == 3: // "2.019" and "20,190,315", with thousands marks
		return compactDate(strings.Join(parts, ""))
	case len(parts) == 2 && len(parts[0]) == 4 && len(parts[1]) == 2 && number(parts[1]) > 12: // "2019/69", with a plate's age
		return number(parts[0]), 0
	case len(parts[0]) == 4:
		return number(parts[0]), number(parts[1])
	case len(parts) == 2:
		return yearOf(parts[1]), number(parts[0])
	}
	switch first, second := number(parts[0]), number(parts[1]); {
	case first > 12 || first == second || second <= 12 && (dotted || in.DayFirst):
		month = second
	case second > 12 || in.MonthFirst:
		month = first
	}
	return yearOf(parts[2]), month
}

// DateNote warns of a row whose date cannot be in the country's order, such as
// 03/25/2019 in Italy. That one is read rightly, but the same file's 03/04/2019 is not.
func (l *Layout) DateNote(cells []string, countryCode string) string {
	in := country.Of(countryCode)
	for _, field := range []Field{Registered, Year} {
		m := slashDate.FindStringSubmatch(l.Cell(cells, field))
		if m == nil || !in.DayFirst && !in.MonthFirst {
			continue
		}
		month, day, first := number(m[2]), number(m[1]), "month"
		if in.MonthFirst {
			month, day, first = day, month, "day"
		}
		if month > 12 && day <= 12 {
			return fmt.Sprintf("column %.40q: the %s comes first, which is not the order in %s, so other rows may have the wrong month; write dates as 2019-03-25",
				l.Header(cells, field), first, in.Code)
		}
	}
	return ""
}

func compactDate(text string) (year, month int) {
	switch len(text) {
	case 5: // days since the spreadsheets' epoch; this range is 1954 to 2064
		if days := number(text); days >= 20000 && days < 60000 {
			date := time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC)
			return date.Year(), int(date.Month())
		}
	case 6, 8:
		return number(text[:4]), number(text[4:6])
	}
	return yearOf(text), 0
}

// yearOf reads two digits as a year from 1950 to 2049.
func yearOf(text string) int {
	if len(text) == 2 {
		return 1950 + (number(text)+50)%100
	}
	return number(text)
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // too many digits give a number that no date has
	return n
}

// ParseYears reads "2018-2021", "2018/21", "03/2018 – 06/2021", "since 2018" or
// "bis 2021". An open end is 0, and one year or date is both ends.
func ParseYears(cell string) (from, to int, err error) {
	if year, err := strconv.Atoi(cell); err == nil && year >= firstYear && year <= lastYear {
		return year, year, nil
	}
	if m := shortEnd.FindStringSubmatch(cell); m != nil && (number(m[2]) > 12 || yearOf(m[2]) > number(m[1])) {
		return ordered(number(m[1]), yearOf(m[2]), cell)
	}
	if m := shortDates.FindStringSubmatch(cell); m != nil {
		return ordered(yearOf(m[1]), yearOf(m[2]), cell)
	}
	if m := fullYear.FindAllStringSubmatch(cell, -1); len(m) > 1 {
		return ordered(number(m[0][1]), number(m[len(m)-1][1]), cell)
	}
	year, _, err := ParseDate(cell, "")
	const marks = "-–—>+…"
	switch _, ends := wordsIn(cell); {
	case slices.Contains(ends, "FROM"), slices.Contains(ends, "NOW"), strings.TrimRight(cell, marks) != cell, strings.HasPrefix(cell, ">"):
		return year, 0, err
	case slices.Contains(ends, "TO"), strings.TrimLeft(cell, marks+"<") != cell:
		return 0, year, err
	}
	return year, year, err
}

func ordered(from, to int, cell string) (int, int, error) {
	if from > to {
		return 0, 0, fmt.Errorf("%.40q ends before it starts", cell)
	}
	return from, to, nil
}

// parseLastYear reads the end of a range, which may be a word such as "present".
func parseLastYear(cell string) (int, error) {
	year, _, err := ParseDate(cell, "")
	if err == nil {
		return year, nil
	}
	if _, ends := wordsIn(cell); slices.Contains(ends, "NOW") || cell == "9999" {
		return 0, nil
	}
	return 0, err
}

// ParseDay reads a whole date as [ParseDate] reads its year and month, and gives it
// as "2019-03-15". One that lacks its day, or could be either way round, is [Doubtful].
func ParseDay(cell, countryCode string) (string, error) {
	if Empty(cell) || cell == "0" {
		return "", nil
	}
	year, month, err := ParseDate(cell, countryCode)
	text := noise.ReplaceAllString(cell, "")
	named, _ := wordsIn(text)
	var day int
	switch parts := digits.FindAllString(text, 4); {
	case err != nil:
	case len(parts) == 1 && len(text) == 5:
		day = time.Date(1899, time.December, 30+number(text), 0, 0, 0, 0, time.UTC).Day()
	case len(parts) == 1 && len(text) == 8:
		day = number(text[6:])
	case len(parts) < 2 || len(parts) == 2 && named == 0:
	case len(parts[0]) == 4:
		day = number(parts[len(parts)-1])
	case month == 0:
		return "", Doubt("day and month could be either way round; set the country, or write dates as 2019-03-25")
	case named == 0 && number(parts[0]) == month:
		day = number(parts[1])
	default:
		day = number(parts[0])
	}
	if date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC); day != 0 && date.Day() == day {
		return date.Format(time.DateOnly), nil
	}
	return "", Doubt("%.40q is not a whole date", cell)
}

// Package country knows the countries' codes, and what a figure that states no
// unit means in each. It has a list of its own because golang.org/x/text/language
// would add its tables to every program that names a scope.
package country

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// Country is what holds in one country. The zero Country is no particular one,
// and has the neutral defaults: kilometres, no currency and no order of dates.
type Country struct {
	// Code is that of ISO 3166-1 in lower case, but "uk" for the United Kingdom.
	Code string
	// Currency is a code of ISO 4217, or "" if we do not know it.
	Currency string
	// Miles says that odometers count miles.
	Miles bool
	// DayFirst and MonthFirst say how 01/02/2019 is read. Both are false if we do not know.
	DayFirst, MonthFirst bool
}

//go:embed countries.txt
var text string

var countries = sync.OnceValue(func() map[string]Country {
	all := make(map[string]Country, 250)
	for line := range strings.Lines(text) {
		head, codes, ok := strings.Cut(line, ":")
		if !ok || line[0] == '#' {
			continue
		}
		facts := strings.Fields(head)
		for code := range strings.FieldsSeq(codes) {
			all[code] = Country{code, strings.Trim(facts[0], "-"), facts[1] == "mi", facts[2] == "day", facts[2] == "month"}
		}
	}
	return all
})

// Of returns the country of a two-letter code in any letter case, or the zero Country.
func Of(code string) Country {
	if code = strings.ToLower(strings.TrimSpace(code)); code == "gb" {
		code = "uk"
	}
	return countries()[code]
}

// Familiar returns, in order, the codes of the countries of which we know more than the code.
func Familiar() (codes []string) {
	for code, c := range countries() {
		if c.Currency != "" {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	return codes
}

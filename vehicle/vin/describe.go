package vin

import (
	"slices"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/checkdigit"
)

// The year codes come round every 30 years. A is 1980, 2010 and 2040.
const (
	yearCodes = "ABCDEFGHJKLMNPRSTVWXY123456789"
	firstYear = 1980
)

// describe fills in what the maker's schemes say of a VIN, and returns the
// makes that the car may be of, the likeliest first.
func (m *maker) describe(info *Info) (makes []string) {
	var found findings
	found, info.Year = m.find(info.VIN)
	found.fill(info)
	info.Manufacturer = m.company
	if makes = found.makes(); len(makes) == 0 && m.make != "" {
		makes = strings.Split(m.make, "/")
	}
	switch len(makes) {
	case 1:
		info.Make = makes[0]
	case 2:
		info.Make, info.TwinMake = makes[0], makes[1]
	}
	return makes
}

// find returns the rules that fit a VIN, and its model year.
//
// Nothing in a VIN names its market, and the same characters mean different
// things in different ones. A right check digit points to North America, but one
// European VIN in eleven has it by chance, so it takes a fitting model as well
// to overrule a European scheme.
func (m *maker) find(vin string) (found findings, year int) {
	found = make(findings, 0, 24)
	var years []int
	if !hasFiller(vin) && (vin[8] == checkdigit.Of(vin) || checkIsMandatory(vin)) {
		years = americanYears(vin)
	}
	for _, year := range years {
		if found = found.withModels(m.american(), year, vin); len(found) > 0 {
			return found, year
		}
	}
	if found = found.european(m.european(), vin); len(found) > 0 {
		return found, europeanYear(vin, found.only(yearField))
	}
	// The model is newer than the table, or is no car. Position 7 is a guide only for cars.
	if len(years) == 1 || len(years) > 1 && slices.ContainsFunc(m.american(), func(s scheme) bool { return s.covers(years[0]) }) {
		return nil, years[0]
	}
	return nil, 0
}

// americanYears returns the model years that position 10 may stand for, the
// likelier first. Since 2010 a car or light truck has a letter at position 7.
func americanYears(vin string) []int {
	early := yearFrom(firstYear, vin[9])
	late := early + len(yearCodes)
	switch {
	case early == 0:
		return nil
	case late > time.Now().Year()+2: // A model year may go on sale early in the year before.
		return []int{early}
	case vin[6] >= 'A':
		return []int{late, early}
	}
	return []int{early, late}
}

// europeanYear applies a rule such as "10 from 1998": the position of the year's
// code, and the first year that it can stand for.
func europeanYear(vin, rule string) int {
	position, from, ok := strings.Cut(rule, " from ")
	if !ok {
		return 0
	}
	return yearFrom(number(from), vin[number(position)-1])
}

// yearFrom returns the first year from start on that has the code, or 0 if it is no year's.
func yearFrom(start int, code byte) int {
	i := strings.IndexByte(yearCodes, code)
	if i < 0 {
		return 0
	}
	year := firstYear + i
	for year < start {
		year += len(yearCodes)
	}
	return year
}

// covers is true of any year for a scheme that states none.
func (s scheme) covers(year int) bool { return s.to == 0 || s.from <= year && year <= s.to }

package vehicle

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/phrase"
)

// DoubtCode says what kind of doubt the parser has. The codes stay the same from release to release.
type DoubtCode string

// The kinds of doubt.
const (
	// DoubtCompetingValues means that the text gives a field several values, and none was taken.
	DoubtCompetingValues DoubtCode = "competing_values"
	// DoubtUnreadableVIN means that its one value was meant as a VIN and cannot be one.
	DoubtUnreadableVIN DoubtCode = "unreadable_vin"
	// DoubtAssumedUnit means that a mileage has no unit and no country. Its one value is what was taken.
	DoubtAssumedUnit DoubtCode = "assumed_unit"
	// DoubtAssumedDayFirst means that a date such as 03/04/2019 has no country. Its one value is what was taken.
	DoubtAssumedDayFirst DoubtCode = "assumed_day_first"
	// DoubtUnreadableJSON means that JSON breaks off, and was read up to there. Its one value is what comes just before.
	DoubtUnreadableJSON DoubtCode = "unreadable_json"
)

// Doubt is something that a description says and that cannot be relied on.
type Doubt struct {
	Code  DoubtCode `json:"code"`
	Field Field     `json:"field"`
	// Values are in no language: "14900 EUR", "84000 km", "2019-03", "DIESEL". Spans has the words of each.
	Values []string `json:"values"`
	Spans  []Span   `json:"spans"`
}

// String returns the doubt in English.
func (d Doubt) String() string {
	return phrase.English(string(d.Code), string(d.Field), strings.Join(d.Values, " and "), "")
}

package country

import (
	"testing"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
)

// The list is checked against the tables that it spares a program.
func TestListAgreesWithCLDR(t *testing.T) {
	if got := len(countries()); got != 249 {
		t.Errorf("there are %d countries, and ISO 3166-1 has 249", got)
	}
	joinedTheEuroSince := map[string]bool{"bg": true, "hr": true}
	for code, c := range countries() {
		region, err := language.ParseRegion(code)
		if region = region.Canonicalize(); err != nil || !region.IsCountry() {
			t.Errorf("%s is no country", code)
		}
		if unit, _ := currency.FromRegion(region); c.Currency != "" && c.Currency != unit.String() && !joinedTheEuroSince[code] {
			t.Errorf("%s pays in %s, not %s", code, unit, c.Currency)
		}
	}
}

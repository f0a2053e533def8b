package column_test

import (
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

func TestParseDay(t *testing.T) {
	for _, c := range []struct{ cell, country, want string }{
		{"2026-03-04T10:00:00Z", "", "2026-03-04"}, {"04/03/2026", "it", "2026-03-04"}, {"03/04/26", "us", "2026-03-04"}, {"4.3.2026", "", "2026-03-04"},
		{"25/03/2026", "us", "2026-03-25"}, {"3 March 2026", "", "2026-03-03"}, {"Mar 4, 2026", "", "2026-03-04"}, {"20260304", "", "2026-03-04"}, {"46085", "", "2026-03-04"},
		{"04/03/2026", "", ""}, {"03/2026", "it", ""}, {"March 2026", "", ""}, {"Mar-26", "", ""}, {"31/02/2026", "it", ""}, {"soon", "", ""},
	} {
		if got, err := column.ParseDay(c.cell, c.country); got != c.want || c.want == "" && !column.Doubtful(err) {
			t.Errorf("%q in %q: got %q and %v, want %q", c.cell, c.country, got, err, c.want)
		}
	}
}

func TestRoundedIDsAndTotals(t *testing.T) {
	layout, err := column.Place([]string{"Dealer", "Make", "Model", "ID"}, nil, lexicon.Builtin().Value)
	if err != nil {
		t.Fatal(err)
	}
	for id, rounded := range map[string]bool{"1.23457E+11": true, "1,23E+17": true, "5E+11": true, "123456789012": false, "1E100": false} {
		if _, problems := layout.Trim([]string{"", "Fiat", "Panda", id}); (problems != nil) != rounded {
			t.Errorf("the id %s gave %v", id, problems)
		}
	}
	for row, want := range map[string]bool{"Total,2,cars,": true, ",Summe:,12,": true, "Grand total,,,": true, "Total Cars Ltd,Fiat,Panda,": false, "Summit,Zil,130,": false} {
		if got := layout.IsTotal(strings.Split(row, ",")); got != want {
			t.Errorf("%s: got %t", row, got)
		}
	}
}

package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/testkit/cases"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// golfs reads a text about a Golf, and builds a family of the names between semicolons.
func golfs(text, names string) (*engine.Query, *engine.Family) {
	r := &read.Reader{ThisYear: 2026}
	r.Read(lexicon.Builtin(), "VW Golf "+text)
	b := engine.NewBuilder(lexicon.Builtin(), r.Model)
	for name := range strings.SplitSeq(names, ";") {
		b.Add(&vehicle.Trim{ID: name, Model: "Golf", Name: name, YearFrom: 2017, YearTo: 2019})
	}
	return new(engine.NewQuery(r, new(market.Market))), b.Family()
}

func TestAComparisonFindsItsFeatures(t *testing.T) {
	cases.Each(t, "testdata/features.txt", func(cells []string) (got, want string) {
		query, family := golfs(cells[0], cells[1])
		var k engine.Ranker
		k.Rank(new(engine.Vector), query, nil)
		var found []string
		for feature, n := range k.Compare(family, &family.Rows[0]) {
			if name := engine.Feature(feature).String(); n != 0 && engine.Feature(feature) < engine.FirstOfMarket && name != "silenceFull" {
				found = append(found, name)
			}
		}
		return strings.Join(found, " "), cells[2]
	})
}

func TestRowsAreGroupedIntoCars(t *testing.T) {
	cases.Each(t, "testdata/cars.txt", func(cells []string) (got, want string) {
		_, family := golfs("", cells[0])
		return fmt.Sprint(family.Cars), cells[1]
	})
}

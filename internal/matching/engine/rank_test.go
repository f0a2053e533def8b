package engine_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var words = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(
	"1.6 2.0 TDI TSI turbo 115 150cv 110kW DSG7 manual 4Motion Variant Sportback GTI Highline Life Pack Plus Edition "+
		"hybrid PHEV 3p 5p VII Zonda Highlnie Klima 2018 7pl")), 0, 7), func(w []string) string { return strings.Join(w, " ") })

func drawFamily(t *rapid.T, lex *lexicon.Lexicon, model *lexicon.Model) *engine.Family {
	b := engine.NewBuilder(lex, model)
	for i := range rapid.IntRange(1, 30).Draw(t, "rows") {
		from := rapid.IntRange(2012, 2022).Draw(t, "from")
		b.Add(&vehicle.Trim{ID: fmt.Sprint(i), Model: "Golf", Name: words.Draw(t, "name"), YearFrom: from, YearTo: from + rapid.IntRange(0, 4).Draw(t, "span")})
	}
	return b.Family()
}

// Rank scores each distinct period, specification and wording once, and reuses its
// memory. The plain path compares every row on its own, with a new ranker.
func TestRankAgreesWithComparingEveryRow(t *testing.T) {
	lex, err := lexicon.New("")
	if err != nil {
		t.Fatal(err)
	}
	weights, err := engine.Fitted()
	if err != nil {
		t.Fatal(err)
	}
	var fast engine.Ranker
	r := read.Reader{ThisYear: 2026}
	rapid.Check(t, func(t *rapid.T) {
		r.Read(lex, "VW Golf "+words.Draw(t, "text"))
		family, query := drawFamily(t, lex, r.Model), engine.NewQuery(&r, market.Shipped())
		query.Shown = rapid.IntRange(0, 5).Draw(t, "shown")
		fast.Rank(weights, &query, []*engine.Family{family})

		best, total := map[int32]float64{}, 0.0
		for i := range family.Rows {
			var plain engine.Ranker
			plain.Rank(weights, &query, nil)
			row := &family.Rows[i]
			best[row.Car] = max(best[row.Car], math.Exp(plain.Compare(family, row).Dot(weights)))
		}
		for _, odds := range best {
			total += odds
		}
		for _, car := range fast.Cars {
			if want := best[car.Row.Car] / total; math.Abs(car.Share-want) > 1e-3 {
				t.Fatalf("%q has the share %v, and %v by the plain path", car.Row.Trim.Name, car.Share, want)
			}
			delete(best, car.Row.Car)
		}
		mayDrop := 1e-5
		if query.Shown > 0 && len(fast.Cars) >= query.Shown {
			mayDrop = 4e-4
		}
		for car, odds := range best {
			if odds/total > mayDrop {
				t.Fatalf("car %d was dropped with a share of %v", car, odds/total)
			}
		}
	})
}

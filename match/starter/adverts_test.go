package starter_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

// advert is a title and the fields that its site gave.
type advert struct {
	Text string
	Site struct {
		Make, Model string
		Fuel        vehicle.Fuel
		KW          int
	}
}

// tally counts adverts. Those rated have the site's fuel and power.
type tally struct{ adverts, models, rated, engines, listed int }

func (n *tally) log(t *testing.T, name string) {
	t.Logf("%-3s %5d adverts, model %.1f%%; %5d with fuel and power, engine first %.1f%%, engine listed %.1f%%", name,
		n.adverts, percent(n.models, n.adverts), n.rated, percent(n.engines, n.rated), percent(n.listed, n.rated))
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// TestOnAdverts matches the benchmark's adverts from 2000 on against the
// starter; docs/starter.md has the method. With -v it lists the misses.
func TestOnAdverts(t *testing.T) {
	skipWithoutSharedData(t)
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var all tally
	for _, country := range []string{"de", "es", "fr", "it", "uk"} {
		var market tally
		models := rowsByModel(t, country)
		for _, advert := range readAdverts(t, country) {
			result, err := matcher.Search(t.Context(), match.Query{Scope: vehicle.Scope{Country: country}, Text: advert.Text})
			if err != nil {
				t.Fatalf("%q: %v", advert.Text, err)
			}
			var first vehicle.Trim
			if len(result.Candidates) > 0 {
				first = result.Candidates[0].Trim
			}
			all.count(advert, first, models)
			if miss := market.count(advert, first, models); miss != "" {
				t.Logf("miss %s: %s %v: got %q", miss, advert.Text, advert.Site, first.ID)
			}
		}
		market.log(t, country)
	}
	all.log(t, "all")
	if percent(all.models, all.adverts) < 95 || percent(all.listed, all.rated) < 92 || percent(all.engines, all.rated) < 77 {
		t.Error("want the model for 95% of the adverts, and the engine listed for 92% and first for 77%")
	}
}

// count adds an advert and its first candidate, and says what was missed.
func (n *tally) count(advert advert, first vehicle.Trim, models map[string][]vehicle.Trim) (miss string) {
	model := advert.model(models)
	found := model != "" && model == modelKey(first.Make, first.Model)
	n.adverts++
	if found {
		n.models++
	} else {
		miss = "model " + cmp.Or(model, "unknown")
	}
	if advert.Site.Fuel == "" || advert.Site.KW == 0 {
		return miss
	}
	n.rated++
	if !slices.ContainsFunc(models[model], advert.hasEngineOf) {
		return cmp.Or(miss, "unlisted engine")
	}
	n.listed++
	if !found || !advert.hasEngineOf(first) {
		return cmp.Or(miss, "listed engine")
	}
	n.engines++
	return ""
}

func (a advert) hasEngineOf(row vehicle.Trim) bool {
	return fuelAgrees(row, a.Site.Fuel) && withinPercent(row.Engine.Power, a.Site.KW, 5)
}

// model returns the key of the starter's model that the site's fields or the
// title begin with, whichever is longer. It does not use the matcher.
func (a advert) model(models map[string][]vehicle.Trim) string {
	title := leadingYear.ReplaceAllString(a.Text, "")
	return slices.MaxFunc([]string{
		longestModel(models, title),
		longestModel(models, a.Site.Make+" "+a.Site.Model),
	}, func(a, b string) int { return len(a) - len(b) })
}

var (
	leadingYear  = regexp.MustCompile(`^(19|20)\d\d `)
	trailingYear = regexp.MustCompile(`(19|20)\d\d$`)
)

// readAdverts returns a market's adverts from 2000 on. Each text has the
// year of registration first or last.
func readAdverts(t *testing.T, country string) []advert {
	data, err := os.ReadFile(filepath.Join(sharedData, "bench", country, "adverts.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var adverts []advert
	for line := range bytes.Lines(data) {
		var advert advert
		if err := json.Unmarshal(line, &advert); err != nil {
			t.Fatal(err)
		}
		year := cmp.Or(leadingYear.FindString(advert.Text), trailingYear.FindString(advert.Text))
		if strings.TrimSpace(year) >= "2000" {
			adverts = append(adverts, advert)
		}
	}
	return adverts
}

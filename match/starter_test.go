package match_test

import (
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

func TestASubBrandAfterTheModel(t *testing.T) {
	m := newMatcher(t, catalog.Starter(), nil)
	for text, want := range map[string]string{
		"Fiat 500 Abarth 1.4 135cv 2010":     "Abarth 500",
		"Fiat 500 Abarth 595":                "Abarth 595",
		"Abarth 695 180cv 2018":              "Abarth 695",
		"Fiat 124 Spider Abarth":             "Abarth 124 Spider",
		"Seat Ateca Cupra 300 2019":          "Cupra Ateca",
		"Seat Leon Cupra 2.0 TSI 280 2015":   "SEAT Leon",
		"Fiat 500 Abarth look 1.2 69cv 2015": "Fiat 500",
	} {
		got := search(t, m, match.Query{Text: text})
		if len(got.Candidates) == 0 || got.Candidates[0].Trim.Make+" "+got.Candidates[0].Trim.Model != want {
			t.Errorf("%q: got %q, want a %s", text, top(got), want)
		}
		if got.Hints.Engine.PowerHP == 595 {
			t.Errorf("%q: the model's number is read as its power", text)
		}
	}
}

func TestAVanIsNotTakenForItsPassengerVersion(t *testing.T) {
	m := newMatcher(t, catalog.Starter(), nil)
	const text = "Ford Transit Custom 2.0 EcoBlue 130 manual 2019"
	if got := search(t, m, match.Query{Text: text}); got.Candidates[0].Trim.Body != vehicle.Van {
		t.Errorf("%q is first a %s", text, top(got))
	}
	for word, want := range map[string]vehicle.Body{" Kombi": vehicle.Minivan, " panel van": vehicle.Van} {
		if got := search(t, m, match.Query{Text: text + word}); pick(got) == "" || got.Candidates[0].Trim.Body != want {
			t.Errorf("%q: got %s %s, want a confident %s", text+word, got.Status, top(got), want)
		}
	}
}

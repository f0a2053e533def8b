package match_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

type searchCase struct {
	line              int
	outcome, id, text string
}

func searchCases(t testing.TB) (cases []searchCase) {
	t.Helper()
	file, err := os.ReadFile("testdata/search.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(file), "\n") {
		if f := strings.Fields(line); len(f) > 2 && f[0] != "#" {
			cases = append(cases, searchCase{i + 1, f[0], f[1], strings.Join(f[2:], " ")})
		}
	}
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	return cases
}

func TestSearch(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	allowed := map[string][]match.Status{
		"sure": {match.HighConfidence}, "ask": {match.MultipleCandidates}, "best": {match.HighConfidence, match.MultipleCandidates},
		"unsure": {match.MultipleCandidates, match.NoMatches}, "none": {match.NoMatches},
	}
	for _, c := range searchCases(t) {
		got := search(t, m, match.Query{Text: c.text})
		if !slices.Contains(allowed[c.outcome], got.Status) || c.id != "-" && top(got) != c.id {
			t.Errorf("testdata/search.txt:%d: %q: got %s %s at %.2f, want %s %s", c.line, c.text, got.Status, top(got), got.Confidence, c.outcome, c.id)
		}
	}
}

// checkResult holds what Result's documentation promises of any result.
func checkResult(t *testing.T, r match.Result) {
	t.Helper()
	total := 0.0
	for i, c := range r.Candidates {
		if total += c.Confidence; c.Confidence < 0 || c.Confidence > r.Confidence+1e-6 || i == 0 && c.Confidence != r.Confidence {
			t.Errorf("candidate %d has the confidence %v in a result of %v", i, c.Confidence, r.Confidence)
		}
	}
	if total > 1+1e-9 || math.IsNaN(total) {
		t.Errorf("the confidences add up to %v", total)
	}
	none := r.Status == match.NoMatches
	if none != (len(r.Candidates) == 0) || none != (r.Suggestions != nil) || none && len(r.Problems) == 0 || len(r.Path) == 0 {
		t.Errorf("the result is not whole: %+v", r)
	}
	sums := map[vehicle.Field]float64{}
	for _, f := range r.Facts {
		if sums[f.Field] += f.Probability; !(f.Probability > 0 && sums[f.Field] < 1+1e-9) || f.Value == "" || f.Probability > r.Fact(f.Field).Probability {
			t.Errorf("the facts are %+v", r.Facts)
		}
	}
	for _, q := range r.Questions {
		total := q.None.Probability
		for _, o := range q.Options {
			if total += o.Probability; o.Probability < 0.005 || o.ID == "" {
				t.Errorf("%q offers %+v", q.Text, o)
			}
		}
		if math.Abs(total-1) > 1e-6 {
			t.Errorf("the answers to %q add up to %v", q.Text, total)
		}
	}
	if asks := r.Status == match.MultipleCandidates; asks != (len(r.Questions) > 0) {
		t.Errorf("%s with %d questions", r.Status, len(r.Questions))
	}
}

func FuzzSearch(f *testing.F) {
	for _, c := range searchCases(f) {
		f.Add(c.text, false)
		f.Add(c.text, true)
	}
	m := newMatcher(f, catalog.Starter(), &match.Options{DecodeVIN: vin.Hints})
	f.Fuzz(func(t *testing.T, text string, exact bool) {
		result, err := m.Search(t.Context(), match.Query{Text: text, Exact: exact})
		if err == nil {
			checkResult(t, result)
			_, err = m.Complete(t.Context(), match.CompleteRequest{Text: text})
		}
		if err != nil && !errors.Is(err, vehicle.ErrInvalid) {
			t.Error(err)
		}
	})
}

func TestSearchExplainsItself(t *testing.T) {
	got := search(t, newMatcher(t, frozen(t), nil), match.Query{Text: "2019 BMW 3 series diesel automatic"})
	want := map[vehicle.Field]match.Verdict{"make": "exact", "model": "fuzzy", "year": "exact", "fuel": "exact", "transmission": "inferred"}
	if diff := cmp.Diff(want, verdicts(got.Candidates[0].Fit)); pick(got) != "320d" || diff != "" {
		t.Errorf("got %s at %.2f, with the verdicts (-want +got):\n%s", top(got), got.Confidence, diff)
	}
	path := []match.Step{
		{Level: "make", Input: "BMW", Result: "BMW"},
		{Level: "model", Input: "3 series", Result: "3 Series"},
		{Level: "trim", Input: "2019 BMW 3 series diesel automatic", Result: "320d Automatic"},
	}
	if diff := cmp.Diff(path, got.Path); diff != "" {
		t.Errorf("path (-want +got):\n%s", diff)
	}
}

func TestHintsOverrideAnAssumptionButNotTheText(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	q := match.Query{Text: "Peugeot 308 1.2 PureTech 130 Allure 2020"}
	manual := match.Assumption{Field: vehicle.FieldTransmission, Value: "MANUAL"}
	if got := search(t, m, q); !slices.Contains(got.Assumptions, manual) {
		t.Errorf("the assumptions are %v", got.Assumptions)
	}
	q.Hints.Transmission = vehicle.Automatic
	if got := search(t, m, q); pick(got) != "308-allure-eat8" || slices.Contains(got.Assumptions, manual) {
		t.Errorf("with a hint: got %s, assuming %v", top(got), got.Assumptions)
	}
	q.Text += " manuelle"
	if got := search(t, m, q); pick(got) != "308-allure" || len(got.Problems) != 1 {
		t.Errorf("with a hint against the text: got %s and the problems %v", top(got), got.Problems)
	}
	columns := vehicle.Hints{Make: "VW", Model: "Golf", Finish: "Highline", Year: 2018, Body: vehicle.Estate}
	if got := search(t, m, match.Query{Text: "1.6 TDI 115", Hints: columns}); pick(got) != "golf-variant" || got.Hints.Make != "Volkswagen" {
		t.Errorf("with the names in hints: got %s and %+v", top(got), got.Hints)
	}
}

func TestFiltersAreHard(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for want, filter := range map[string]match.Filter{
		"golf-8 golf-tsi":           {Fuel: vehicle.Petrol},
		"golf-8":                    {Year: 2023},
		"golf-tdi-high-dsg":         {Transmission: "Automatik"},
		"golf-variant":              {Body: vehicle.Estate},
		"golf-tdi150":               {Power: 110},
		"golf-tdi-comfort golf-tsi": {TrimIDs: []string{"golf-tsi", "golf-tdi-comfort", "polo"}},
		"":                          {Make: "Peugeot"},
	} {
		var ids []string
		for _, c := range search(t, m, match.Query{Text: "VW Golf", Filter: filter}).Candidates {
			ids = append(ids, c.Trim.ID)
		}
		if slices.Sort(ids); strings.Join(ids, " ") != want {
			t.Errorf("%+v: got %v, want %s", filter, ids, want)
		}
	}
}

func TestExactAllowsNoTypoOrConflict(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	got := search(t, m, match.Query{Text: "Tezla Model 3"})
	if want := []match.Correction{{Field: "make", From: "Tezla", To: "Tesla"}}; top(got) != "model-3" || !slices.Equal(got.Corrections, want) {
		t.Errorf("got %s with the corrections %v", top(got), got.Corrections)
	}
	if got = search(t, m, match.Query{Text: "Tezla Model 3", Exact: true}); got.Status != match.NoMatches || got.Suggestions.Make != "Tesla" {
		t.Errorf("exactly: got %+v", got)
	}
	got = search(t, m, match.Query{Text: "Tozloo Model 3", Exact: true})
	if got.Status != match.NoMatches || got.Problems[0].Stated != "Tozloo" || got.Suggestions.Make != "Tesla" ||
		top(search(t, m, match.Query{Text: "Model 3", Exact: true})) != "model-3" {
		t.Errorf("with an unknown make: got %+v", got)
	}
	if got = search(t, m, match.Query{Text: "VW Polo 1.0 TSI 110 CV Life", Exact: true}); got.Status != match.NoMatches {
		t.Errorf("with another power: got %s", top(got))
	}
	if got = search(t, m, match.Query{Text: "VW Polo 1.0 TSI 95 CV Life", Exact: true}); pick(got) != "polo" {
		t.Errorf("with an alias: got %s", got.Status)
	}
}

func TestThreshold(t *testing.T) {
	m := newMatcher(t, frozen(t), &match.Options{Threshold: 1})
	q := match.Query{Text: "VW Polo 1.0 TSI 95 Life 2022"}
	if got := search(t, m, q); got.Status != match.MultipleCandidates {
		t.Errorf("at the matcher's threshold of 1: got %s", got.Status)
	}
	if q.Threshold = 0.5; pick(search(t, m, q)) != "polo" {
		t.Error("the query's own threshold was not used")
	}
}

func TestAVINNarrowsOrContradicts(t *testing.T) {
	m := newMatcher(t, frozen(t), &match.Options{DecodeVIN: vin.Hints})
	const accord = "1HGCG1655YA010001"
	for _, text := range []string{accord, "Honda Accord " + accord} {
		if got := search(t, m, match.Query{Text: text}); top(got) != "accord-2000" || got.Hints.Year != 2000 || len(got.Problems) > 0 {
			t.Errorf("%q: got %s, %+v and %v", text, top(got), got.Hints, got.Problems)
		}
	}
	for text, field := range map[string]vehicle.Field{"VW Polo 1.0 TSI 95 Life ": "make", "Honda Accord 2.4 LX 2016 ": "year"} {
		got := search(t, m, match.Query{Text: text + accord})
		if got.Status != match.MultipleCandidates || len(got.Problems) == 0 || got.Problems[0].Field != field {
			t.Errorf("%q: got %s with the problems %v", text, got.Status, got.Problems)
		}
	}
}

func TestPopularityOrdersEqualsAndAddsNoConfidence(t *testing.T) {
	q := match.Query{Text: "Quillon Zephyr 1.4"}
	plain := search(t, newMatcher(t, frozen(t), nil), q)
	m := newMatcher(t, frozen(t), &match.Options{Popularity: []match.Popularity{
		{Make: "Quillon", Model: "Zephyr", TrimID: "zephyr-2", Count: 9000}, {Make: "VW", Model: "Polo", Count: 5},
	}})
	got := search(t, m, q)
	if top(plain) != "zephyr-1" || top(got) != "zephyr-2" || math.Abs(got.Confidence-plain.Confidence) > 1e-9 {
		t.Errorf("got %s at %v, and %s at %v without counts", top(got), got.Confidence, top(plain), plain.Confidence)
	}
	advice, err := m.Suggest(t.Context(), match.SuggestRequest{Make: "Volkswagen"})
	if err != nil || !slices.Equal(advice.SampleModels, []string{"Polo", "Golf"}) {
		t.Errorf("the samples are %v, %v", advice.SampleModels, err)
	}
}

func TestOwnWordsReachSearchAndScore(t *testing.T) {
	const words = "automatic: slushbox\n[Volkswagen]\nmodel: Golf = Rabbit\nfinish: Highline = Poshline"
	m := newMatcher(t, frozen(t), &match.Options{Words: words})
	got := search(t, m, match.Query{Text: "Rabbit 1.6 TDI 115 Poshline slushbox 2018"})
	if pick(got) != "golf-tdi-high-dsg" {
		t.Fatalf("got %s %s", got.Status, top(got))
	}
	hints, trim := vehicle.Hints{Model: "Rabbit", Finish: "Poshline"}, got.Candidates[0].Trim
	if own, builtin := verdicts(m.Score(hints, trim)), verdicts(match.Score(hints, trim)); own["finish"] != match.Exact || builtin["finish"] == match.Exact {
		t.Errorf("scored %v with the words and %v without", own, builtin)
	}
}

func TestSearchRefusesBadQueries(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for want, q := range map[string]match.Query{
		"empty":      {},
		"32768":      {Text: strings.Repeat("Golf ", 7000)},
		"UTF-8":      {Text: "Golf \xff"},
		"country":    {Text: "Golf", Scope: vehicle.Scope{Country: "xx"}},
		"threshold":  {Text: "Golf", Threshold: math.NaN()},
		"candidates": {Text: "Golf", MaxCandidates: 101},
		"fuel":       {Text: "Golf", Filter: match.Filter{Fuel: "COAL"}},
		"hints":      {Text: "Golf", Hints: vehicle.Hints{Finish: strings.Repeat("x", 5000)}},
	} {
		if _, err := m.Search(t.Context(), q); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an invalid input that mentions %s", err, want)
		}
	}
}

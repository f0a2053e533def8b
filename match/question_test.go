package match_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/vehicle/vin"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

func TestTheQuestionIsAboutWhatIsOpen(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for text, want := range map[string]vehicle.Field{
		"Toyota hybrid":           vehicle.FieldModel,
		"Quillon Zephyr 1.4 2021": vehicle.FieldFinish,
		"VW Polo 1.0 TSI 100 CV":  vehicle.FieldTrim, // the catalogue may lack it
	} {
		if got := search(t, m, match.Query{Text: text}); len(got.Questions) == 0 || got.Questions[0].Field != want {
			t.Errorf("%q: got %s at %.2f and %+v, want a question about the %s", text, got.Status, got.Confidence, got.Questions, want)
		}
	}
}

// Whatever is answered, the questions come to an end, and between them the answers reach every likely trim.
func TestEveryAnswerLeadsToAPick(t *testing.T) {
	small, starter := newMatcher(t, frozen(t), nil), newMatcher(t, catalog.Starter(), nil)
	for text, m := range map[string]*match.Matcher{
		"Golf": small, "Peugeot 308": small, "Mercedes C 220": small, "Toyota": small, "Golf 1.6 TDI 2018": small,
		"Tesla Model 3 2021": starter, "Toyota hybrid": starter, "Fiat Panda 2017": starter, "BMW 320d": starter,
	} {
		reached := map[string]bool{}
		var follow func(filter match.Filter, depth int)
		follow = func(filter match.Filter, depth int) {
			got := search(t, m, match.Query{Text: text, Filter: filter})
			checkResult(t, got)
			if reached[pick(got)] = true; got.Status == match.NoMatches || depth > 6 {
				t.Fatalf("%q with %+v: got %s after %d questions", text, filter, got.Status, depth)
			}
			if got.Candidates[0].Fit.Total < 0.5 {
				t.Errorf("%q: an answer led to a conflict: %v", text, got.Candidates[0].Fit.Parts)
			}
			if got.Status == match.MultipleCandidates {
				for _, option := range got.Questions[0].Options {
					follow(option.Filter, depth+1)
				}
			}
		}
		follow(match.Filter{}, 0)
		for _, c := range search(t, m, match.Query{Text: text}).Candidates {
			if !reached[c.Trim.ID] && c.Confidence > 1-match.DefaultThreshold {
				t.Errorf("%q: no answers lead to %s", text, c.Trim.ID)
			}
		}
	}
}

// Two catalogues may share an id, and a careless one may even repeat its own.
type twice struct{ match.Catalog }

func (c twice) Trims(ctx context.Context, scope vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	trims, err := c.Catalog.Trims(ctx, scope, of)
	all := slices.Clone(trims)
	for _, t := range trims {
		other, repeat := t, t
		other.Provider, other.Name, repeat.Name = "other", t.Name+" Zonda", t.Name+" Huayra"
		all = append(all, other, repeat)
	}
	return all, err
}

// Even "none of these" and "don't know", in any order and at the strictest threshold, come to an end.
func TestNoChainOfAnswersLoops(t *testing.T) {
	options := &match.Options{DecodeVIN: vin.Hints, Threshold: 1}
	matchers := []*match.Matcher{newMatcher(t, frozen(t), options), newMatcher(t, twice{frozen(t)}, options), namesakes(t)}
	texts := []string{"Golf", "Toyota", "Golf 1.6 TDI 2018", "Zephyr 1.4", "Leon 300 2021", "Polo 100 CV", "Polo 1HGCG1655YA010001", "Accord 2016 1HGCG1655YA010001"}
	confirm(t, matchers[0], vehicle.Scope{}, "Golf", "golf-8")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		m, q := matchers[random.IntN(len(matchers))], match.Query{Text: texts[random.IntN(len(texts))]}
		asked := map[string]bool{}
		for got := search(t, m, q); got.Status == match.MultipleCandidates; got = search(t, m, q) {
			checkResult(t, got)
			question := got.Questions[random.IntN(len(got.Questions))]
			answers, seen := append(slices.Clip(question.Options), question.None, question.Unknown), question.Text
			for _, a := range question.Options {
				seen += " " + a.ID
			}
			if asked[seen] {
				t.Fatalf("%q with %+v asks again: %s", q.Text, q.Filter, seen)
			}
			asked[seen], q.Filter = true, answers[random.IntN(len(answers))].Filter
		}
	}
}

func TestAnswersByID(t *testing.T) {
	m := newMatcher(t, frozen(t), &match.Options{DecodeVIN: vin.Hints})
	const accord = " 1HGCG1655YA010001"
	for _, c := range []struct{ text, answers, want string }{
		{"Quillon Zephyr 1.4 manual 2021", "Tempest", "zephyr-2 2021"},
		{"Quillon Zephyr 1.4 manual 2021", "none", "no_matches"},
		{"Quillon Zephyr 1.4 manual 2021", "unknown unknown", "no_matches"},
		{"Toyota hybrid Active 2020", "toyota-prius", "prius 2020"},
		{"Honda Accord 2.4 LX automatic 2016" + accord, "text", "accord-2017 2016"},
		{"Honda Accord EX automatic 2016 2.4" + accord, "decoded", "accord-2000 2000" + accord},
		{"VW Polo 1.0 TSI 95 Life" + accord, "none", "no_matches"},
	} {
		q := match.Query{Text: c.text}
		result := search(t, m, q)
		for id := range strings.FieldsSeq(c.answers) {
			answer, err := result.Answer(id)
			if err != nil {
				t.Fatalf("%q: %v", c.text, err)
			}
			q.Filter = answer.Filter
			result = search(t, m, q)
		}
		got := string(result.Status)
		if result.Status != match.NoMatches {
			got = strings.TrimSpace(fmt.Sprint(top(result), " ", result.Hints.Year, " ", result.Hints.VIN))
		}
		if got != c.want {
			t.Errorf("%q answered %q: got %s, want %s", c.text, c.answers, got, c.want)
		}
	}
	if _, err := search(t, m, match.Query{Text: "Zephyr 1.4"}).Answer("gale"); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), "breeze, tempest") {
		t.Errorf("an answer that was not offered: %v", err)
	}
}

package locale_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/text/phrase"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/locale"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

func Example() {
	trims, err := memory.New([]vehicle.Trim{
		{ID: "1", Make: "Quillon", Model: "Zephyr", Name: "1.4 90 CV 3p"},
		{ID: "2", Make: "Quillon", Model: "Zephyr", Name: "1.4 90 CV 5p"},
	})
	if err != nil {
		log.Fatal(err)
	}
	matcher, err := match.New(trims, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(context.Background(), match.Query{Text: "Quillon Zephyr 1.4"})
	if err != nil {
		log.Fatal(err)
	}

	italian, err := locale.For("it-IT")
	question := italian.Result(result).Questions[0]
	fmt.Println(question.Text, question.Options[0].Label, question.Options[0].ID, err)
	// Output: Quante porte ha? 3 porte 3-doors <nil>
}

func translator(t *testing.T, language string) locale.Translator {
	t.Helper()
	tr, err := locale.For(language)
	if err != nil {
		t.Fatal(err)
	}
	return tr
}

func TestTheLanguageIsChosenAsABrowserWould(t *testing.T) {
	for language, want := range map[string]string{
		"": "Is it this one?", "nl": "Is it this one?", "en-GB, it;q=0.5": "Is it this one?",
		"DE": "Ist es dieses?", "fr-CH": "Est-ce celle-ci ?", "pl, es;q=0.8, en;q=0.5": "¿Es este?",
	} {
		if got := translator(t, language).Question(match.Question{Text: "Is it this one?"}).Text; got != want {
			t.Errorf("%q: got %q, want %q", language, got, want)
		}
	}
	if _, err := locale.For("not a language!"); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestALabelKeepsTheCataloguesName(t *testing.T) {
	q := match.Question{Options: []match.Answer{{Label: "Golf 1,6 TDI 100%s Life, petrol hybrid, 115 hp, manual, 5 doors, from 2016"}, {Label: "115 hp (85 kW)"}}}
	got := translator(t, "de").Question(q).Options
	if got[0].Label != "Golf 1,6 TDI 100%s Life, Benzin Hybrid, 115 PS, Schaltgetriebe, 5 Türen, ab 2016" || got[1].Label != "115 PS (85 kW)" || q.Options[1].Label != "115 hp (85 kW)" {
		t.Errorf("got %+v from %+v", got, q.Options)
	}
}

func TestEachTranslationHasThePlacesOfItsEnglish(t *testing.T) {
	places := func(text string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`{\w+}|#`).FindAllString(text, -1)))
	}
	for code, texts := range phrase.All() {
		for _, text := range texts {
			if text == "" || !slices.Equal(places(text), places(texts[0])) {
				t.Errorf("%s: %q", code, text)
			}
		}
	}
}

func TestAllThatTheMatcherSaysIsTranslated(t *testing.T) {
	m, err := match.New(starter.Catalog(), &match.Options{DecodeVIN: vin.Hints})
	if err != nil {
		t.Fatal(err)
	}
	german, asked, reported := translator(t, "de"), map[vehicle.Field]bool{}, map[string]bool{}
	for _, text := range []string{
		"Toyota hybrid", "Golf 2015", "BMW 320d 2019", "Fiat Panda 2017", "Audi A3 1.6 TDI 2014", "Ford Focus 2.0 diesel", "potatoes", "Fiat Flibbertigibbet",
		"Golf 6.5 V12 1975", "Polo 1.0 TSI 2020 1HGCG1655YA010001", "Golf 1.6 TDI 2018 price 9.900 € price 12.500 €", "Trabant 601",
	} {
		result, err := m.Search(t.Context(), match.Query{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		got := german.Result(result)
		for i, q := range got.Questions {
			if asked[q.Field] = true; q.Text == result.Questions[i].Text || q.None.Label == result.Questions[i].None.Label || q.None.ID != match.AnswerNone {
				t.Errorf("%q asks %+v", text, q)
			}
		}
		for i, p := range got.Problems {
			if reported[p.Code] = true; p.Message == result.Problems[i].Message || strings.Contains(p.Message, "%!") {
				t.Errorf("%q reports %+v", text, p)
			}
		}
	}
	if len(asked) < 5 || len(reported) < 5 {
		t.Errorf("the texts led only to %v and %v", asked, reported)
	}
}

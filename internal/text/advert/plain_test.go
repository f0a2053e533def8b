package advert

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// findsInFull reports whether reading a started text in full takes or changes anything.
func findsInFull(a *Advert, list *token.List) bool {
	before := slices.Clone(list.Tokens)
	a.readInFull(list)
	_, _ = a.Registered(Date{}, Span{})
	return len(a.Spans)+len(a.Doubts) > 0 || !slices.Equal(list.Tokens, before) || slices.ContainsFunc(a.words, func(w word) bool { return w.used })
}

func TestThePlainTitleShortCutLosesNothing(t *testing.T) {
	words := strings.Fields(`Golf VW Peugeot 2008 2019 1.6 1598 TDI S M A B E D P AB CDE BCD GT 19 69 12 03 5 123 84.000 150 cv kW p km € k at in
		doors seats power fuel diesel manual black leather Pack Plus range year March plate 1st owner ZZZ WVW (s/s) Euro per month`)
	gaps := []string{" ", " ", " ", " ", " ", "", "-", "/", ".", ", ", " - ", " (", ") ", "*"}
	random, plain := rand.New(rand.NewPCG(1, 2)), 0
	var a Advert
	var list token.List
	for range 100_000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString(words[random.IntN(len(words))] + gaps[random.IntN(len(gaps))])
		}
		list.Split(text.String())
		a.start(lexicon.Builtin(), &list, Setting{ThisYear: 2026, Country: country.Of([]string{"", "de", "uk", "it", "es"}[random.IntN(5)])})
		if !a.isPlainTitle() {
			continue
		}
		if plain++; findsInFull(&a, &list) {
			t.Errorf("%q in %q is not plain", text.String(), a.Country.Code)
		}
	}
	if plain < 10_000 {
		t.Errorf("only %d titles took the short cut", plain)
	}
}

package match_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

func ExampleMatcher_Evaluate() {
	ctx, matcher := context.Background(), showroom()

	evaluation, err := matcher.Evaluate(ctx, vehicle.Scope{}, []match.Case{
		{Text: "308 PureTech 130 Allure manuelle", Label: match.LabelOne, IDs: []string{"2"}},
		{Text: "Peugeot 308 essence", Label: match.LabelSeveral, IDs: []string{"1", "2"}},
		{Text: "Peugeot 308 GTi 270", Label: match.LabelAbsent},
	})
	if err != nil || evaluation.Precision.Value < 0.97 {
		log.Fatal(err, evaluation.Misses)
	}
	fmt.Println(evaluation.Top1.Value, evaluation.Asks.Value, evaluation.Refuses.Value)
	// Output: 1 1 1
}

func TestEvaluateCountsAWrongLabelAsAMiss(t *testing.T) {
	cases, err := match.ReadCases(strings.NewReader(`
		{"text": "VW Polo 1.0 TSI 95 Life manual 2022", "verdict": "ONE", "ids": ["polo"]}
		{"text": "VW Polo 1.0 TSI 95 Life manual 2022", "verdict": "one", "ids": ["gone"]}
		{"text": "Quillon Zephyr 1.4", "verdict": "several", "ids": ["zephyr-1", "zephyr-2"]}`))
	if err != nil {
		t.Fatal(err)
	}
	got, err := newMatcher(t, frozen(t), nil).Evaluate(t.Context(), vehicle.Scope{}, cases)
	half, all := match.Figure{Value: 0.5, Of: 2}, match.Figure{Value: 1, Of: 1}
	if err != nil || got.Top1 != half || got.Precision != half || got.RefusesRemoved != half || got.Questions != all || got.Settles != all ||
		len(got.Misses) != 1 || fmt.Sprint(got.UnknownIDs) != "[gone]" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadCasesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "no cases", "\n[]": "line 2", `{"text": 1}`: "line 1", `{"verdict": "absent"}`: "no text", `{"text": "Golf", "verdict": "one"}`: "with ids",
	} {
		if _, err := match.ReadCases(strings.NewReader(text)); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a word of %q", text, err, want)
		}
	}
}

package match_test

import (
	"errors"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

func confirm(t *testing.T, m *match.Matcher, scope vehicle.Scope, text, id string) {
	t.Helper()
	if _, err := m.Confirm(t.Context(), match.ConfirmRequest{Scope: scope, Text: text, Trim: ref(id)}); err != nil {
		t.Fatal(err)
	}
}

func TestConfirmTeachesOneTenantUntilForgotten(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	ours, theirs := vehicle.Scope{Tenant: "ours"}, vehicle.Scope{Tenant: "theirs"}
	const text = "Golf 1.6 TDI Executive 2018"
	confirm(t, m, ours, text, "golf-tdi-high")
	for text, want := range map[string]string{
		text: "golf-tdi-high",
		"2019 VW GOLF executive 1,6 tdi, 84.000 km, Klima": "golf-tdi-high",
		"Golf 1.6 TDI 115 CV Executive":                    "golf-tdi-high",
		"Golf Executive 2018":                              "", // says less
		"Golf 1.6 TDI 2018":                                "",
		"Golf 1.6 TDI Executive DSG 2018":                  "", // says otherwise
		"Golf 1.6 TDI Executive 2010":                      "",
	} {
		if got := search(t, m, match.Query{Scope: ours, Text: text}); pick(got) != want {
			t.Errorf("%q: got %s %s, want %q", text, got.Status, top(got), want)
		}
	}
	if got := search(t, m, match.Query{Scope: theirs, Text: text}); pick(got) != "" {
		t.Errorf("another tenant got %s", pick(got))
	}
	if err := m.Forget(t.Context(), theirs, text); !errors.Is(err, vehicle.ErrNotFound) {
		t.Errorf("another tenant's Forget: %v", err)
	}
	if err := m.Forget(t.Context(), ours, "golf 1.6 tdi executive, 2018"); err != nil {
		t.Fatal(err)
	}
	if got := search(t, m, match.Query{Scope: ours, Text: text}); pick(got) != "" {
		t.Errorf("after Forget: got %s", pick(got))
	}
}

func TestAWrongConfirmationDoesNotOverrideAFact(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	const text = "Golf 1.6 TDI 115 Highline DSG 2018"
	for _, wrong := range []string{"golf-tdi-high", "golf-tsi", "golf-tdi-comfort", "polo", "308-allure"} {
		confirm(t, m, vehicle.Scope{}, text, wrong)
		if got := search(t, m, match.Query{Text: text}); pick(got) != "golf-tdi-high-dsg" {
			t.Errorf("after confirming %s: got %s", wrong, top(got))
		}
	}
}

func TestConfirmTeachesADealersOwnName(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	confirm(t, m, vehicle.Scope{}, "courtesy runabout", "aygo")
	if got := search(t, m, match.Query{Text: "Courtesy Runabout"}); pick(got) != "aygo" {
		t.Errorf("got %s", got.Status)
	}
	if _, err := m.Confirm(t.Context(), match.ConfirmRequest{Text: "Golf", Trim: ref("gone")}); !errors.Is(err, vehicle.ErrNotFound) {
		t.Errorf("an unknown trim: %v", err)
	}
}

func TestALessonReachesOnlyAsFarAsItsWording(t *testing.T) {
	for _, c := range []struct{ taught, alike, other string }{
		{"fleet 10234", "Fleet 10234, 61.000 km", "fleet 10235"},
		{"fleet 10234", "10234 fleet", "fleet"},
		{"lot 2018", "Lot 2018, 9.900 €", "lot 2019"},
		{"pool 150", "150 pool", "pool 151"},
		{"Golf unit 4471", "VW Golf unit 4471 diesel", "Golf unit 4472"},
		{"Golf runabout 115", "Golf runabout 115 2019", "Golf runabout 116"},
		{"Golf 2018", "GOLF, 2018", "Golf 2019"},
		{"Golf 2018", "golf 2018", "Golf diesel 2018"},
		{"Golf 1.6 TDI 2018", "Golf 1,6 tdi 2018", "Golf 1.6 TDI 2019, 30.000 km"},
		{"Golf Highline", "golf highline", "Golf Highline 2018"},
	} {
		m := newMatcher(t, frozen(t), nil)
		before := search(t, m, match.Query{Text: c.other})
		confirm(t, m, vehicle.Scope{}, c.taught, "golf-variant")
		if got := search(t, m, match.Query{Text: c.alike}); pick(got) != "golf-variant" {
			t.Errorf("%q did not teach %q: got %s %s", c.taught, c.alike, got.Status, top(got))
		}
		if got := search(t, m, match.Query{Text: c.other}); top(got) != top(before) || got.Confidence != before.Confidence {
			t.Errorf("%q captured %q: got %s at %.2f", c.taught, c.other, top(got), got.Confidence)
		}
	}
}

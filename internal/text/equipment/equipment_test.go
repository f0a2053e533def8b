package equipment

import (
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/text/token"
)

func namesIn(set Set) string { return strings.Join(set.Names(), " ") }

func TestIn(t *testing.T) {
	for item, want := range map[string]string{
		"Heated Leather Seats":       "has_leather_seats has_heated_seats",
		"Power Driver’s Seat":        "has_power_seats",
		"Driver's in-dash nav":       "has_navigation",
		"RÜCKFAHRKAMERA":             "has_backup_camera",
		"3rd-row bench":              "has_third_row_seating",
		"Leather-wrapped shift knob": "",
		"Sunroof delete":             "",
		"Navy carpet":                "",
	} {
		if got := namesIn(In(item)); got != want {
			t.Errorf("%q shows %q, want %q", item, got, want)
		}
	}
}

func TestAtFindsTheLongestPhrase(t *testing.T) {
	var list token.List
	list.Split("with heated front and rear seats, 2019")
	if p, end := At(&list, 1); namesIn(p.Shows) != "has_heated_seats" || end != 6 {
		t.Errorf("got %q up to token %d", namesIn(p.Shows), end)
	}
}

func TestEveryPhraseIsReachable(t *testing.T) {
	for line := range strings.Lines(text) {
		if name, phrases, _ := strings.Cut(line, ":"); strings.HasPrefix(name, "has_") {
			for phrase := range strings.SplitSeq(phrases, ",") {
				if !strings.Contains(namesIn(In(phrase)), name) || Named(phrase) == "" {
					t.Errorf("%q does not show %s", phrase, name)
				}
			}
		}
	}
}

// A listing holds a description's features as words, which inventory search must read back.
func TestWordsShowTheirFeature(t *testing.T) {
	for _, name := range Names() {
		if !slices.Contains(In(Words(name)).Names(), name) {
			t.Errorf("%q does not show %s", Words(name), name)
		}
	}
}

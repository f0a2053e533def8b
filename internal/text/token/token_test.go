package token

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"Škoda CITROËN Weiß":  "skoda citroen weiss",
		"Me\u0301gane":        "megane",
		"320d C-HR":           "320 d c hr",
		"1,6 1.598 84.000 km": "1.6 1598 84000 km",
		"12.500,00€ 03.2019":  "12500 € 03 2019",
		`Tekna+ 17'' *** 18"`: `tekna + 17 " 18 "`,
		"\xff🚗":               "",
	} {
		var l List
		l.Split(text)
		var got []string
		for i := range l.Tokens {
			got = append(got, string(l.Folded(i, i+1)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// plainDistance is the definition, with no table and no early exit.
func plainDistance(a, b string) int {
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	change := 1
	if a[0] == b[0] {
		change = 0
	}
	d := min(plainDistance(a[1:], b)+1, plainDistance(a, b[1:])+1, plainDistance(a[1:], b[1:])+change)
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		d = min(d, plainDistance(a[2:], b[2:])+1)
	}
	return d
}

func TestDistanceAgreesWithItsDefinition(t *testing.T) {
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		texts = slices.Concat(texts, []string{texts[i] + "a", texts[i] + "b", texts[i] + "c"})
	}
	for _, a := range texts {
		for _, b := range texts {
			want := plainDistance(a, b)
			for limit := range 3 {
				if got := Distance([]byte(a), b, limit); got != min(want, limit+1) {
					t.Fatalf("%q to %q within %d: got %d, and the distance is %d", a, b, limit, got, want)
				}
			}
		}
	}
}

func TestWords(t *testing.T) {
	for apart, want := range map[Gap]string{Glued: "c hr 1.8 h tekna + 17", Joined: "c hr 1.8h tekna+ 17", Spaced: "chr 1.8h tekna+ 17"} {
		if got := strings.Join(Words(`C-HR 1,8h (Tékna+) €17"`, apart), " "); got != want {
			t.Errorf("parted by gap %d: got %q, want %q", apart, got, want)
		}
	}
}

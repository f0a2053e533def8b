package makes_test

import (
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

func TestMatcher(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{"VW", "Volkswagen", true},
		{"citroen", "Citroën", true},
		{"Mercedes", "MERCEDES-BENZ", true},
		{"Chevy", "Chevrolet", true},
		{"Home Built", "home-built", true},
		{"比亚迪", "比亚迪", true},
		{"比亚迪", "蔚来", false},
		{"Alpina", "Alpine", false},
		{"Tatra", "Tata", false},
		{"Abarth", "Fiat", false},
		{"Cupra", "SEAT", false},
		{"Opel", "Vauxhall", false},
		{"Rover", "Land Rover", false},
		{"Golf", "Volkswagen", false},
		{"Fia", "Fiat", false},
		{"?", "!", false},
	} {
		if makes.Matcher(tc.a)(tc.b) != tc.same || makes.Matcher(tc.b)(tc.a) != tc.same {
			t.Errorf("%q and %q: want same to be %t both ways", tc.a, tc.b, tc.same)
		}
	}
}

func TestCompare(t *testing.T) {
	lex, err := lexicon.New("[Volkswagen = Wolfsburg]")
	if err != nil {
		t.Fatal(err)
	}
	for want, pairs := range map[makes.Likeness][]string{
		makes.Same:      {"Wolfsburg|VW", "Porshe|Porsche", "Tesla Motors|Tesla", "Range Rover|range-rover"},
		makes.Implied:   {"Range Rover|Land Rover", "Corvette|Chevrolet", "Ford Trucks|Ford", "Golf|Polo"},
		makes.Related:   {"Opel|Vauxhall", "Dodge|RAM"},
		makes.Different: {"Polaris Ranger|Ford", "Rover|Land Rover", "Audi|"},
	} {
		for _, pair := range pairs {
			x, y, _ := strings.Cut(pair, "|")
			if a, b := makes.Read(lex, x), makes.Read(lex, y); makes.Compare(a, b) != want || makes.Compare(b, a) != want {
				t.Errorf("%s: got %d, want %d both ways", pair, makes.Compare(a, b), want)
			}
		}
	}
}

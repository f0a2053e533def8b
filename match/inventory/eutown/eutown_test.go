package eutown_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/trimline-go/trimline/match/inventory/eutown"
)

func ExampleLocate() {
	fmt.Println(eutown.Locate("de", "München"))
	// Output: {48.14 11.58} true
}

func TestLocate(t *testing.T) {
	for _, c := range []struct {
		country     string
		names       []string
		north, east float64
	}{
		{"de", []string{"Munich", " MUENCHEN ", "munchen", "Monaco di Baviera"}, 48.1, 11.6},
		{"DE", []string{"Frankfurt", "Frankfurt am Main", "Frankfurt/Main"}, 50.1, 8.7},
		{"de", []string{"Frankfurt (Oder)"}, 52.3, 14.5},
		{"de", []string{"Gießen", "Giessen"}, 50.6, 8.7},
		{"de", []string{"Zwiesel"}, 49, 13.2},
		{"it", []string{"Milano", "Milan", "Mailand"}, 45.5, 9.2},
		{"it", []string{"Reggio Emilia", "Reggio nell'Emilia"}, 44.7, 10.6},
		{"fr", []string{"Saint-Étienne", "saint etienne", "St Etienne"}, 45.4, 4.4},
		{"es", []string{"A Coruña", "La Coruna"}, 43.4, -8.4},
		{"es", []string{"Salamanca"}, 41, -5.7}, // also a district of Madrid
		{"de", []string{"Freiburg", "Freiburg im Breisgau"}, 48, 7.9},
		{"gb", []string{"London", "Londres"}, 51.5, -0.1},
		{"uk", []string{"St Albans", "St. Albans", "Saint Albans"}, 51.8, -0.3},
		{"", []string{"Paris"}, 48.9, 2.3},
	} {
		for _, name := range c.names {
			if got, found := eutown.Locate(c.country, name); !found || math.Hypot(got.Latitude-c.north, got.Longitude-c.east) > 0.1 {
				t.Errorf("Locate(%q, %q) = %v, %v; want about %v, %v", c.country, name, got, found, c.north, c.east)
			}
		}
	}
	for _, c := range [][2]string{{"de", "Neustadt"}, {"fr", "Boulogne"}, {"de", "Milano"}, {"us", "Paris"}, {"zz", "Paris"}, {"de", "80331"}, {"de", "Münc"}, {"", ""}, {"", "zzzz"}} {
		if got, found := eutown.Locate(c[0], c[1]); found {
			t.Errorf("Locate(%q, %q) = %v, want nothing", c[0], c[1], got)
		}
	}
}

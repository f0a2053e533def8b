package market

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

const automatic = Value(lexicon.Automatic)

func sample(text string, truth Truth) Sample {
	r := read.Reader{ThisYear: 2026}
	r.Read(lexicon.Builtin(), text)
	s := Sample{Truth: truth, Make: r.Make, Model: r.Model, Advert: true}
	s.Describe("it", r.Year, &r.Facts, &r)
	return s
}

func share(m *Market, text string, f Fact, v Value) float64 {
	var e Expectation
	s := sample(text, Truth{})
	m.Expect(&e, &s.Subject, s.Make, s.Model)
	return e.Share(f, v)
}

// fitted returns the market of so many adverts of each kind, written as "count|text|gearbox|kW".
func fitted(t *testing.T, kinds ...string) (*Market, string) {
	t.Helper()
	var samples []Sample
	for _, kind := range kinds {
		var count int
		var truth Truth
		cells := strings.Split(kind, "|")
		if _, err := fmt.Sscan(cells[0]+" "+cells[3], &count, &truth.Kilowatts); err != nil {
			t.Fatal(err)
		}
		truth.Build = lexicon.Names{Gearbox: cells[2]}.Build()
		for range count {
			samples = append(samples, sample(cells[1], truth))
		}
	}
	figures := Fit(new(Market), samples)
	m, err := new(Market).With(figures)
	if err != nil {
		t.Fatal(err)
	}
	return m, figures
}

func TestSilenceCountsAsMuchAsSellersSpeak(t *testing.T) {
	// Half of both models are automatics, but only the Golf's sellers say so.
	m, _ := fitted(t, "200|Golf|manual|0", "190|Golf DSG|automatic|0", "10|Golf|automatic|0", "200|BMW X1|manual|0", "200|BMW X1|automatic|0")
	for text, want := range map[string]float64{"Golf": 0.05, "BMW X1": 0.5} {
		if got := share(m, text, Gearbox, automatic); math.Abs(got-want) > 0.04 {
			t.Errorf("a silent %s is an automatic at %.2f, want %.2f", text, got, want)
		}
	}
	if plain, unread := share(m, "Golf", Gearbox, automatic), share(m, "Golf zelfschakelend versnelling", Gearbox, automatic); unread < 1.5*plain {
		t.Errorf("words that cannot be read moved it from %.2f to %.2f", plain, unread)
	}
}

func TestAnUnseenModelTakesAfterItsMakeAndEngine(t *testing.T) {
	m, _ := fitted(t, "50|Audi A4 2.0 TDI|automatic|110", "50|Audi A6 2.0 TDI|automatic|110", "50|Fiat Panda 1.2|manual|51", "50|Fiat Punto 1.2|manual|51")
	if audi, fiat := share(m, "Audi Q5", Gearbox, automatic), share(m, "Fiat Tipo", Gearbox, automatic); audi < fiat+0.3 {
		t.Errorf("an unseen Audi is an automatic at %.2f, and an unseen Fiat at %.2f", audi, fiat)
	}
	if got := share(m, "Audi Q5 2.0 TDI", Power, 110); got < 0.8 {
		t.Errorf("the make's engine has its power at %.2f", got)
	}
}

func TestNoFigureIsAboutOneAdvert(t *testing.T) {
	if _, figures := fitted(t, "50|Fiat Panda 1.2|manual|51", "2|Ferrari Roma 3.9|automatic|456"); strings.Contains(figures, "Roma") || !strings.Contains(figures, "Panda") {
		t.Errorf("the figures are:\n%s", figures)
	}
}

func TestBadFiguresNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"it: automatic +1":           "line 1: a group belongs under",
		"[*]\n\nit automatic":        "line 3: want",
		"[*]\nit: flying +1":         `line 2: "flying +1" is not an outcome`,
		"[*]\nit: automatic NaN":     "line 2",
		"[*]\nit: automatic 1e9":     "line 2",
		"# saved oddly\r[*]\r":       "line 1: a line must end",
		"[Fiat]\n*: 51kW +1\n[Fiat]": "line 3",
	} {
		if _, err := Shipped().With(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheShippedFiguresAreSoundAndSmall(t *testing.T) {
	if err := check(shipped); err != nil || len(shipped) > 1_000_000 || len(slots) != slotCount {
		t.Errorf("%d bytes and %d slots: %v", len(shipped), len(slots), err)
	}
}

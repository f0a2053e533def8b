package vehicle_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/vehicle"
)

type parseCase struct{ place, country, text, want string }

func parseCases(t testing.TB) (cases []parseCase) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/parse/*.txt")
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(file), "\n") {
			if want, ok := strings.CutPrefix(line, "\t"); ok {
				cases[len(cases)-1].want = want
			} else if line != "" && line[0] != '#' {
				c := parseCase{place: fmt.Sprint(path, ":", i+1), text: strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(line)}
				if line[0] == '[' {
					c.country, c.text, _ = strings.Cut(c.text[1:], "] ")
				}
				cases = append(cases, c)
			}
		}
	}
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	return cases
}

// fixedParser returns a parser whose clock stands in 2026.
func fixedParser(t testing.TB) *vehicle.Parser {
	t.Helper()
	p, err := vehicle.NewParser(&vehicle.ParserOptions{Now: func() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// summary writes hints as the cases do.
func summary(h vehicle.Hints) string {
	var registered, mileage, price string
	if h.Registered.From != "" {
		registered = h.Registered.From + ".." + h.Registered.To
	}
	if h.Mileage != nil {
		mileage = fmt.Sprintf("%d%s", h.Mileage.Value, h.Mileage.Unit)
	}
	if h.Price != nil {
		price = fmt.Sprintf("%g%s", h.Price.Amount, h.Price.Currency)
	}
	all := fmt.Sprintf("make=%s|model=%s|generation=%s|year=%d|registered=%s|fuel=%s|body=%s|gearbox=%s|drive=%s|doors=%d|seats=%d|"+
		"cc=%d|hp=%d|kw=%d|badge=%s|finish=%s|mileage=%s|price=%s|color=%s|condition=%s|vin=%s|plate=%s|"+
		"equipment=%s|owners=%d|vat=%s|kwh=%g|inspection=%s",
		h.Make, h.Model, h.Generation, h.Year, registered, h.Fuel, h.Body, h.Transmission, h.Drive, h.Doors, h.Seats,
		h.Engine.Size, h.Engine.PowerHP, h.Engine.Power, h.Badge, h.Finish, mileage, price, h.Color, h.Condition, h.VIN, h.Plate,
		strings.Join(h.Equipment, ","), h.Owners, h.VAT, h.BatteryKWh, h.InspectionDue)
	for _, d := range h.Doubts {
		all += fmt.Sprintf("|%s(%s)=%s", d.Code, d.Field, strings.Join(d.Values, ","))
	}
	fields := strings.Split(strings.ReplaceAll(all, " ", "_"), "|")
	return strings.Join(slices.DeleteFunc(fields, func(f string) bool { return strings.HasSuffix(f, "=") || strings.HasSuffix(f, "=0") }), " ")
}

// Line breaks of any kind are one, and so are letter cases in a title.
func TestParse(t *testing.T) {
	for _, c := range parseCases(t) {
		texts := []string{c.text, strings.ReplaceAll(c.text, "\n", "\r"), "\uFEFF" + strings.ReplaceAll(c.text, "\n", " \r\n\r\n") + "\n"}
		if strings.Contains(c.place, "titles") {
			texts = append(texts, strings.ToUpper(c.text), strings.ToLower(c.text))
		}
		for _, text := range texts {
			hints, err := fixedParser(t).ParseIn(c.country, text)
			if got := summary(hints); err != nil || !strings.EqualFold(got, c.want) {
				t.Errorf("%s: %q\n got %s %v\nwant %s", c.place, text, got, err, c.want)
				break
			}
		}
	}
}

func TestParseInRefusesAnUnknownCountry(t *testing.T) {
	if _, err := fixedParser(t).ParseIn("Italy", "Panda"); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), "two-letter") {
		t.Errorf("got %v", err)
	}
}

func TestParseRefusesBadText(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty", " \t\n": "empty", "Golf \xff": "UTF-8", strings.Repeat("a", vehicle.MaxDescriptionBytes+1): "32768",
	} {
		if _, err := vehicle.Parse(text); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want an invalid input that mentions %s", text, err, want)
		}
	}
}

func TestParserUsesItsClock(t *testing.T) {
	p, err := vehicle.NewParser(&vehicle.ParserOptions{Now: func() time.Time { return time.Date(2015, 1, 1, 0, 0, 0, 0, time.UTC) }})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{"Golf 2016": 2016, "Golf 2019": 0} {
		if hints, _ := p.Parse(text); hints.Year != want {
			t.Errorf("%q in 2015: got the year %d, want %d", text, hints.Year, want)
		}
	}
}

func TestParserNamesTheBadLineOfWords(t *testing.T) {
	for words, want := range map[string]string{
		"# mine\nturbine: whoosh":  `line 2: unknown tag "turbine"`,
		"cue before=bribe: tip":    `unknown tag "before=bribe"`,
		"no colon here":            "line 1",
		"model: Rabbit":            "under a [Make] line",
		"[VW]\nbadge of Hare: 500": `no model "hare"`,
	} {
		if _, err := vehicle.NewParser(&vehicle.ParserOptions{Words: words}); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an invalid input that mentions %s", words, err, want)
		}
	}
}

// BenchmarkParse should show no more time per byte for the longest text than for a short one, whatever it repeats.
func BenchmarkParse(b *testing.B) {
	b.Run("title", func(b *testing.B) {
		for b.Loop() {
			_, _ = vehicle.Parse("Volkswagen Golf 1.6 TDI 115cv DSG Highline 5p 2018")
		}
	})
	var all strings.Builder
	for _, c := range parseCases(b) {
		if strings.Contains(c.place, "figures") {
			all.WriteString(c.text + "\n")
		}
	}
	for _, filler := range [][2]string{
		{"prose", all.String()}, {"digits", "1 "}, {"prices", "£1,500 "}, {"labels", "Model: "}, {"codes", "P.2 "}, {"glued", "A1"},
		{"names", "Golf 2019 "}, {"braces", `{"@a":`}, {"objects", `{"@a":1}`}, {"swaps", "swap Ford Ka "}, {"lines", "a\n"},
	} {
		for _, size := range []int{1 << 10, vehicle.MaxDescriptionBytes} {
			text := strings.ToValidUTF8(("VW Golf\n" + strings.Repeat(filler[1], size))[:size], "")
			b.Run(fmt.Sprint(filler[0], "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					_, _ = vehicle.Parse(text)
				}
			})
		}
	}
}

func TestAWordForAPriceOrACostLeadsAStartingPrice(t *testing.T) {
	p, err := vehicle.NewParser(&vehicle.ParserOptions{Words: "cue before=price+cost: ab"})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]float64{
		"Astra 2019 ab 12.900 €":            12900,
		"Astra Kombi, Preis ab 12.900 €":    12900,
		"Astra ab 12.900 €, Preis 13.400 €": 13400,
		"Astra ab 189 €":                    0,
		"Astra ab 3.000 € Anzahlung":        0,
		"Astra Leasing ab 3.000 €":          0,
		"Astra Finanzierung ab 3.000 €":     0,
	} {
		var got float64
		if hints, _ := p.ParseIn("de", text); hints.Price != nil {
			got = hints.Price.Amount
		}
		if got != want {
			t.Errorf("%s: got %g, want %g", text, got, want)
		}
	}
}

func TestOwnCuesGiveFiguresTheirRoles(t *testing.T) {
	p, err := vehicle.NewParser(&vehicle.ParserOptions{Words: "cue before=cost: reservation\ncue before=price: windscreen\nregistered: on the road"})
	if err != nil {
		t.Fatal(err)
	}
	hints, _ := p.ParseIn("uk", "Ford Ka\nReservation £2,000, windscreen 3,495, on the road 2016")
	if got, want := summary(hints), "make=Ford model=Ka year=2016 price=3495GBP"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

package column

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

func TestHeaders(t *testing.T) {
	for field, names := range map[Field]string{
		Make:     "MARCA| Marke |Marque*|make_name",
		Doors:    "Türen|TUEREN|Tu\u0308ren|N° porte",
		YearFrom: "yearFrom|Anno (da)|Año desde|Baujahr von",
		KW:       "kW|Potenza (kW)|Leistung in kW|power_kw|engine.power|Puissance en kW",
		HP:       "PS|Potencia CV|Power (bhp)|engine.powerHp",
		Power:    "Leistung|Engine Power|Potenza kW/CV|kW (PS)",
		CC:       "Cilindrata (cc)|Hubraum [cm³]|engine.size|Engine (L)",
		Mileage:  "Km|Mileage (miles)|Kilométrage|mileage.value",
		Price:    "Prezzo €|Price (GBP)",
		"":       "Puissance fiscale|CV fiscali|Battery kWh|Make (km)|Interior Color|",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got, _ := recognize(name); got.field != field {
				t.Errorf("%q is %q, want %q", name, got.field, field)
			}
		}
	}
}

// A later entry must not take a name from an earlier one, nor a phrase be too long to be found.
func TestEveryEntryIsReachable(t *testing.T) {
	for field, names := range Entries(headersText) {
		for _, name := range names {
			if got, _ := recognize(name); string(got.field) != field {
				t.Errorf("header %q is %q, want %q", name, got.field, field)
			}
		}
	}
	for want, phrases := range Entries(datesText) {
		for _, phrase := range phrases {
			if month, ends := wordsIn(strings.ToUpper(phrase)); month != number(want) || month == 0 && !slices.Contains(ends, want) {
				t.Errorf("%q is %d and %q, want %s", phrase, month, ends, want)
			}
		}
	}
}

func TestPlace(t *testing.T) {
	header := []string{"Name", "Typ", "Version", "Hersteller", "Leistung", "Note"}
	layout, err := Place(header, map[string]string{"Modell": "name", "kw": "Leistung", "make": ""}, nil)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{layout.Header(header, Model), layout.Header(header, Trim), layout.Header(header, KW), layout.Header(header, Power), layout.Header(header, Make)}
	if diff := cmp.Diff([]string{"Name", "Version", "Leistung", "", ""}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"Typ", "Hersteller", "Note"}, layout.UnusedByTrim()); diff != "" {
		t.Error(diff)
	}
	for want, byHand := range map[string]map[string]string{`"wings" is not a field`: {"wings": "Note"}, `no column "Marke" for make`: {"make": "Marke"}} {
		if _, err := Place(header, byHand, nil); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// show prints a parsed value, "doubt" or "error".
func show[T any](value T, err error) string {
	if Doubtful(err) {
		return "doubt"
	} else if err != nil {
		return "error"
	}
	return strings.Trim(fmt.Sprint(value), "&{}")
}

func pair(a, b int, err error) string { return show(fmt.Sprint(a, b), err) }

func TestValues(t *testing.T) {
	tests := []struct {
		name  string
		parse func(cell string) string
		cases map[string]string // from the result to its cells
	}{
		{"size", func(c string) string { return show(ParseSize(c, "cilindrata")) }, map[string]string{
			"1598": "1598|1.598|1,598|1 598 cm³|1'598|1598.0|1.598,00|1598cc|1.598E+03", "1600": "1.6|1,6 l", "2000": "2|2.0", "0": "|0|n/a",
			"doubt": "19997|20", "error": "big|-1598|1.5.9",
		}},
		{"size in cc", func(c string) string { return show(ParseSize(c, "cc")) }, map[string]string{"doubt": "2", "2000": "2,0|2 l"}},
		{"power", func(c string) string { return show(ParsePower(c, "")) }, map[string]string{
			"0 110 150 0": "110 kW|150 CV|150PS|148 bhp|110 kW (150 PS)|150/110|110,000 kW", "0 750 1020 0": "1.020 PS", "doubt": "150|139855 kW|7 CV", "0 0 0 0": "0|-",
		}},
		{"power in kW", func(c string) string { return show(ParsePower(c, "kw")) }, map[string]string{"0 96 131 0": "96|96.000|95,6", "0 110 150 0": "150 ch"}},
		{"count", func(c string) string { return show(ParseCount(c)) }, map[string]string{"5": "5|5.0|5p|4/5|5 porte", "4": "2+2", "doubt": "55", "error": "five"}},
		{"mileage", func(c string) string { return show(ParseMileage(c, "odometer", "uk")) }, map[string]string{
			"84000 km": "84.000 km|84\u202f000 Km|84tkm", "52000 mi": "52,000|52k miles", "0 mi": "0", "<nil>": "", "error": "-5",
		}},
		{"price", func(c string) string { return show(ParsePrice(c, "price")) }, map[string]string{
			"18500.5 EUR": "€ 18.500,50|ab 18.500,50 €|18 500,5 EUR", "18500 ": "18.500,-|18.5k", "39998 USD": "$39,998", "48900 CAD": "48900.00 CAD|$48,900 CAD", "<nil>": "POA|0",
			"doubt": "199 €/mese|$299 biweekly|ab 199 €",
		}},
		{"date", func(c string) string { return pair(ParseDate(c, "")) }, map[string]string{
			"2019 3": "03/2019|3.2019|2019-03|2019-03-15T10:00:00Z|15/03/2019|3/15/19|01.03.19|Mar-19|1 marzo 2019|March 1, 2019|20190315|20,190,315|43539|03/19",
			"2019 0": "2019|2019.0|'19|MY2019|01/02/2019|2,019|2.019|2019 (69)|2019/69", "error": "soon|13/13/2019|219",
		}},
		{"date in Italy", func(c string) string { return pair(ParseDate(c, "it")) }, map[string]string{"2019 2": "01/02/2019"}},
		{"date in the US", func(c string) string { return pair(ParseDate(c, "us")) }, map[string]string{"2019 1": "01/02/2019"}},
		{"years", func(c string) string { return pair(ParseYears(c)) }, map[string]string{
			"2018 2021": "2018-2021|2018 – 2021|2018/21|03/2018 - 06/2021|dal 2018 al 2021|03/18-06/21", "2018 0": "2018-|2018 - present|ab 2018|2018+|2018 onwards|2018 to date",
			"0 2021": "bis 2021|-2021", "2018 2018": "2018|2018-03", "1998 2004": "1998-04", "error": "2021-2018|old",
		}},
		{"body", func(c string) string {
			return show(ParseValue[vehicle.Body](Words(lexicon.Builtin().Value).Sure(), lexicon.BodyField, c))
		}, map[string]string{"ESTATE": "Kombi", "HATCHBACK": "Berlina due volumi", "": "Berlina|Limousine|n/a", "doubt": "boat"}},
	}
	for _, tt := range tests {
		for want, cells := range tt.cases {
			for cell := range strings.SplitSeq(cells, "|") {
				if got := tt.parse(cell); got != want {
					t.Errorf("%s %q = %q, want %q", tt.name, cell, got, want)
				}
			}
		}
	}
}

func TestHints(t *testing.T) {
	layout, err := Place(strings.Split("Marke|EZ|PS|Kilometerstand|Preis (EUR)|Farbe|Zustand|Kraftstoff", "|"), nil, lexicon.Builtin().Value)
	if err != nil {
		t.Fatal(err)
	}
	got, problems := layout.Hints(strings.Split(" VW |03/2019|150|84.000|18.500|Schwarz Metallic|Gebraucht|Kohle", "|"), "uk")
	want := vehicle.Hints{
		Make: "VW", Year: 2019, Registered: vehicle.Period{From: "2019-03", To: "2019-03"}, Engine: vehicle.Engine{Power: 110, PowerHP: 150},
		Mileage: &vehicle.Distance{Value: 84000, Unit: vehicle.Kilometers}, Price: &vehicle.Money{Amount: 18500, Currency: "EUR"},
		Color: vehicle.Black, Condition: vehicle.ConditionUsed,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got, want := Reasons(problems), `column "Kraftstoff": "Kohle" is not a known fuel`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRow(f *testing.F) {
	f.Add("1.598,5 kW / 2018-21")
	header := strings.Fields("year year_to registered power cc doors price mileage fuel trim finish")
	layout, _ := Place(header, nil, lexicon.Builtin().Value)
	f.Fuzz(func(t *testing.T, cell string) {
		cells := make([]string, len(header))
		for i := range cells {
			cells[i] = cell
		}
		trim, _ := layout.Trim(cells)
		if hints, _ := layout.Hints(cells, ""); hints.Year > lastYear || trim.Engine.Power < 0 || trim.Engine.Power > maxHP {
			t.Errorf("%q gave %+v and %+v", cell, hints, trim)
		}
	})
}

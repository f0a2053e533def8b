package vehicle_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/trimline-go/trimline/vehicle"
)

// checkReading holds what is true of any text's hints.
func checkReading(t *testing.T, p *vehicle.Parser, country, text string) {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%q in %q: %v\n%s", text, country, fault, debug.Stack())
		}
	}()
	h, err := p.ParseIn(country, text)
	if fine := utf8.ValidString(text) && len(text) <= vehicle.MaxDescriptionBytes && strings.TrimSpace(text) != ""; fine != (err == nil) {
		t.Fatalf("%q: got the error %v", text, err)
	}
	spans := h.Spans
	filled := map[vehicle.Field]bool{
		vehicle.FieldPrice: h.Price != nil, vehicle.FieldMileage: h.Mileage != nil, vehicle.FieldYear: h.Year != 0,
		vehicle.FieldVIN: h.VIN != "", vehicle.FieldPlate: h.Plate != "", vehicle.FieldOwners: h.Owners != 0, vehicle.FieldInspection: h.InspectionDue != "",
	}
	for _, d := range h.Doubts {
		if spans = slices.Concat(spans, d.Spans); len(d.Values) == 0 || len(d.Values) != len(d.Spans) {
			t.Errorf("%q: the doubt %+v lacks values or spans", text, d)
		}
		if d.Code == vehicle.DoubtCompetingValues && (len(d.Values) < 2 || filled[d.Field]) {
			t.Errorf("%q: %v, but the hints are %+v", text, d, h)
		}
	}
	for _, span := range spans {
		if span.Text == "" || text[span.Start:span.End] != span.Text || !utf8.ValidString(span.Text) {
			t.Errorf("%q: the span %+v is not in the text", text, span)
		}
	}
	for field, isFilled := range filled {
		if isFilled != slices.ContainsFunc(h.Spans, func(s vehicle.Span) bool { return s.Field == field }) {
			t.Errorf("%q: the %s and its span do not go together in %+v", text, field, h)
		}
	}
	car := vehicle.Vehicle{Make: "any", Model: "any", Year: h.Year, VIN: h.VIN, FirstRegistration: h.Registered.From, Mileage: h.Mileage, Price: h.Price}
	if _, err := car.Normalize(); err != nil || h.Plate != vehicle.NormalizePlate(h.Plate) {
		t.Errorf("%q: a stock would refuse %+v: %v", text, h, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range parseCases(f) {
		f.Add(c.text, false)
	}
	p := fixedParser(f)
	f.Fuzz(func(t *testing.T, text string, isBritish bool) {
		checkReading(t, p, map[bool]string{true: "uk"}[isBritish], text)
	})
}

// Scraps of the cases, put together at random, reach further into the reader than random bytes do.
func TestAnyMixOfTheCasesIsReadSoundly(t *testing.T) {
	random, cases, p := rand.New(rand.NewPCG(1, 2)), parseCases(t), fixedParser(t)
	for range 20_000 {
		var text strings.Builder
		for range 1 + random.IntN(4) {
			scrap := cases[random.IntN(len(cases))].text
			from := random.IntN(len(scrap)) * random.IntN(2)
			text.WriteString(strings.ToValidUTF8(scrap[from:from+1+random.IntN(len(scrap)-from)], ""))
			text.WriteString([]string{"", " ", "\n", ": ", ", "}[random.IntN(5)])
		}
		checkReading(t, p, []string{"", "uk", "de", "us", "it"}[random.IntN(5)], text.String())
	}
}

// An advert is a title and clauses in any order, among them figures that are not the car's.
func TestTheCarsFiguresAreFoundAmongOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, language := range []struct{ country, thousands, clauses string }{
		{"uk", ",", "£%[1]s ono|covered %[2]s miles|first registered 04/%[3]d|£%[4]s deposit|was £%[5]s|cambelt changed at %[6]s miles|MOT until June 2026|trading since 1966|£165 a year road tax|warranty up to 100,000 miles"},
		{"de", ".", "Preis %[1]s,- €|Kilometerstand %[2]s|EZ 04/%[3]d|Anzahlung %[4]s €|Neupreis %[5]s Euro|Zahnriemen bei %[6]s km gewechselt|TÜV bis 06/2026|5,4 l/100 km|250 km/h|ab 199 € mtl."},
		{"fr", " ", "prix : %[1]s €|%[2]s km au compteur|mise en circulation le 12/04/%[3]d|apport %[4]s €|prix neuf %[5]s €|distribution faite à %[6]s km|garantie jusqu'en 2027|199 €/mois|autonomie 400 km"},
		{"it", ".", "prezzo € %[1]s|km %[2]s|immatricolata aprile %[3]d|anticipo %[4]s euro|listino € %[5]s|tagliando fatto a %[6]s km|revisione 06/2026|199 € al mese|concessionaria dal 1987"},
		{"es", ".", "precio %[1]s euros|kilómetros: %[2]s|matriculado en abril de %[3]d|entrada %[4]s €|antes %[5]s €|correa cambiada a los %[6]s km|ITV hasta 06/2026|desde 199 €/mes"},
	} {
		grouped := func(n int) string { return fmt.Sprintf("%d%s%03d", n/1000, language.thousands, n%1000) }
		for range 200 {
			price, mileage, year := 3000+random.IntN(60_000), 20_000+random.IntN(200_000), 2005+random.IntN(20)
			clauses := strings.Split(fmt.Sprintf(language.clauses, grouped(price), grouped(mileage), year, grouped(1000+price/9), grouped(price*3/2), grouped(mileage*2/3)), "|")
			random.Shuffle(len(clauses), func(i, j int) { clauses[i], clauses[j] = clauses[j], clauses[i] })
			separator := []string{", ", "\n", "\r\n", " - ", ". ", " • "}[random.IntN(6)]
			text := "Ford Focus 1.0 EcoBoost" + separator + strings.Join(clauses, separator)
			h, err := fixedParser(t).ParseIn(language.country, text)
			if err != nil || h.Price == nil || h.Mileage == nil || h.Price.Amount != float64(price) || h.Mileage.Value != mileage || h.Year != year || h.Doubts != nil {
				t.Fatalf("%q\ngot %s %v", text, summary(h), err)
			}
		}
	}
}

func TestPlatesAndVINsAreReadInAnySpacing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(from string, n int) string {
		picked := make([]byte, n)
		for i := range picked {
			picked[i] = from[random.IntN(len(from))]
		}
		return string(picked)
	}
	const letters, digits = "BCDFGHJKLMNPRSTVWXYZ", "123456789"
	for range 500 {
		vin := []string{pick(letters, 3), "ZZZ", pick(letters+digits, 3), pick(letters, 2), "0" + pick(digits, 5)}
		plate := [][]string{
			{pick(letters, 2), pick(digits, 3), pick(letters, 2)},
			{pick(letters, 2) + "19", pick(letters, 3)},
			{"7" + pick(digits, 3), pick(letters, 3)},
			{pick(letters, 1+random.IntN(3)), pick(letters, 2), pick(digits, 3)},
		}[random.IntN(4)]
		gap := []string{"", " ", "-"}[random.IntN(3)]
		text := "Golf 1.6, plate: " + strings.Join(plate, gap) + ", VIN " + strings.ReplaceAll(strings.Join(vin, gap), "0", pick("0O", 1))
		if random.IntN(2) == 0 {
			text = strings.ToLower(text)
		}
		if h, err := fixedParser(t).Parse(text); err != nil || h.VIN != strings.Join(vin, "") || h.Plate != strings.Join(plate, "") {
			t.Fatalf("%q: got %s %v", text, summary(h), err)
		}
	}
}

// A parser keeps its working memory from one text to the next.
func TestAReadingOwesNothingToTheOneBefore(t *testing.T) {
	cases, used := parseCases(t), fixedParser(t)
	for _, c := range cases {
		want, _ := fixedParser(t).Parse(c.text)
		if got, _ := used.Parse(c.text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", c.place, got, want)
		}
	}
}

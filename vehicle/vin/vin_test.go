package vin

import (
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/internal/checkdigit"
	"github.com/trimline-go/trimline/vehicle"
)

// checked returns the VIN with the check digit that the rest gives.
func checked(vin string) string { return vin[:8] + string(checkdigit.Of(vin)) + vin[9:] }

func TestDecodeNamesTheCar(t *testing.T) {
	for _, c := range []struct {
		why, vin, make, models string
		year                   int
	}{
		{"a digit at position 7 means before 2010", "1HGCG1655YA010001", "Honda", "Accord", 2000},
		{"the engine tells overlapping schemes apart", "1FTFW5L80RFB10001", "Ford", "F-150", 2024},
		{"the other side of that overlap", checked("1FTFW5HT0REB10001"), "Ford", "F-550", 2024},
		{"Europe needs no check digit", "WVGZZZ5NZEW010001", "Volkswagen", "Tiguan", 2014},
		{"position 10 is the side of the wheel", "WDD2470031J010001", "Mercedes-Benz", "B-Class", 0},
		{"two models share a code", "VF3MRHNYHHS010001", "Peugeot", "3008, 5008", 2017},
		{"case, spaces and hyphens", " 1hg-cg165 5ya\u00a0010\u2013001\n", "Honda", "Accord", 2000},
		{"Skoda", "TMBJJ7NE5G0010001", "Skoda", "Octavia", 2016},
		{"the plant tells a Leon", "VSSZZZ5FZJR010001", "SEAT", "Leon", 2018},
		{"from an Ateca", "VSSZZZ5FZJ6510001", "SEAT", "Ateca", 2018},
		{"Cupra", "VSSZZZKMZNR010001", "Cupra", "Formentor", 2022},
		{"Dacia has no year", "UU1HSDCVG55010001", "Dacia", "Duster", 0},
		{"Citroen", "VF7SXHMRVKT510001", "Citroen", "C3", 2019},
		{"Peugeot's newer code", "VR3UPHNKSLT010001", "Peugeot", "208", 2020},
		{"an old Peugeot has a serial number there", "VF32C8HZA48010001", "Peugeot", "206", 0},
		{"an old type is from the earlier cycle", "WVWZZZ6NZTW010001", "Volkswagen", "Polo", 1996},
		{"a new type is from the later", "WVWZZZAWZTU010001", "Volkswagen", "Polo", 2026},
		{"an unknown type keeps its make and year", "WVWZZZXXZRW010001", "Volkswagen", "", 2024},
		{"a European Golf with a check digit is no American GTI", checked("WVWZZZCD0PW010001"), "Volkswagen", "Golf", 2023},
		{"a check digit that is right by chance", checked("VF1XXXXX055010001"), "Renault", "", 0},
		{"Ford of Europe has the year at 11", "WF0KXXGCBKFA10001", "Ford", "Focus", 2015},
		{"a European BMW", "WBA3D31000F010001", "BMW", "3 Series", 0},
		{"BMW's codes since 2020", "WBA31EF0005010001", "BMW", "X1", 0},
		{"an American BMW that only our list knows keeps its year", checked("WBA7R8C00LB010001"), "BMW", "7 Series", 2020},
		{"Opel's platform and body", "W0L0AHM7592010001", "Opel", "Zafira", 2009},
		{"Toyota's line", "SB1KE3JE00E010001", "Toyota", "Auris", 0},
		{"Nissan's code", "SJNFAAF15U6010001", "Nissan", "Juke", 0},
		{"a code that vPIC gives to two makes", "KMHK3815GJU010001", "Hyundai", "Kona", 2018},
		{"a Kia from Hyundai's plant", "TMAEH811ABJ010001", "Kia", "Venga", 2011},
		{"a Dacia under Renault's code", "VF1HJD40X61010001", "Dacia", "Duster", 0},
		{"a Jeep from Italy has no check digit", "1C4BU0000GPD10001", "Jeep", "Renegade", 2016},
		{"nor has a Honda from Mexico for Europe", "3HGRU1830GM010001", "Honda", "HR-V", 2016},
		{"nor one from China", "LUCGE375083010001", "Honda", "Jazz", 2008},
		{"an engine is no model", checked("WBA3A5C50DF010001"), "BMW", "3 Series", 2013},
		{"a make within a maker", checked("JTKDE177070010001"), "Scion", "tC", 2007},
		{"one code for several makes", checked("1C4HJXDG0LW010001"), "Jeep", "Wrangler", 2020},
		{"a model that the table lacks", checked("1HGXX9X90RA010001"), "Honda", "", 2024},
		{"position 7 says nothing of a lorry", checked("1XKYD49X0FJ010001"), "Kenworth", "", 0},
		{"an unknown maker", "ZZZ12345678901234", "", "", 0},
	} {
		t.Run(c.why, func(t *testing.T) {
			got := Decode(c.vin)
			models := got.Model + strings.Join(got.Models, ", ")
			if !got.Valid || got.Make != c.make || models != c.models || got.Year != c.year {
				t.Errorf("Decode(%q) = %+v\nwant a valid %d %s %s", c.vin, got, c.year, c.make, c.models)
			}
		})
	}
}

func TestDecodeGivesDetails(t *testing.T) {
	want := Info{
		VIN: "1FTFW5L80RFB10001", Valid: true,
		Region: "North America", Country: "United States", Manufacturer: "FORD MOTOR COMPANY",
		Make: "Ford", Model: "F-150", Year: 2024, Series: "Lariat",
		Body: vehicle.Pickup, Fuel: vehicle.Petrol, Engine: vehicle.Engine{Size: 3500, Cylinders: 6},
	}
	if diff := cmp.Diff(want, Decode(want.VIN)); diff != "" {
		t.Error(diff)
	}
	for vin, want := range map[string]vehicle.Fuel{
		"1FT7W2BT0NEE10001": vehicle.Diesel,
		"5YJ3E1EA0KF010001": vehicle.Electric,
		"JTDKN3DU0C0010001": vehicle.Hybrid,
		"JTDKARFP0K3010001": vehicle.PlugInHybrid,
	} {
		if got := Decode(checked(vin)); got.Fuel != want {
			t.Errorf("got %+v, want the fuel %s", got, want)
		}
	}
}

func TestDecodeExplainsWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ text, problem, suggestion, make string }{
		{"", "this has 0", "", ""},
		{"1HGCG1655YA01000", "this has 16", "", ""},
		{strings.Repeat("1", 1<<20), "far more", "", ""},
		{"1HGCG1655YA01000é", "not 'É' (position 17)", "", ""},
		{"1HGCG1655YAO10001", "the O at position 12 may be a 0", "1HGCG1655YA010001", ""},
		{"iHGCG1655YA0100q1", "the I at position 1 may be a 1", "1HGCG1655YA010001", ""},
		{"1HGCG1655YAO10002", "never holds I, O or Q", "", ""},
		{"1HGCG1654YA010001", "is 4, but the rest give 5", "", "Honda"},
		{"LRW3E7EK0MC010002", "check digit", "", "Tesla"},
	} {
		got := Decode(c.text)
		if got.Valid || !strings.Contains(got.Problem, c.problem) || got.Suggestion != c.suggestion || got.Make != c.make {
			t.Errorf("Decode(%.20q) = %+v", c.text, got)
		}
		if hints := Hints(c.text); !reflect.ValueOf(hints).IsZero() {
			t.Errorf("Hints(%.20q) = %+v", c.text, hints)
		}
	}
}

func TestHintsAreSure(t *testing.T) {
	for _, want := range []vehicle.Hints{
		{VIN: "VF3MRHNYHHS010001", Make: "Peugeot", Year: 2017},
		{VIN: "WDD2470031J010001", Make: "Mercedes-Benz", Model: "B-Class"},
		{VIN: "W0L0XEP68G4010001", Model: "Corsa", Year: 2016}, // Opel or Vauxhall
		{VIN: "VF1XXXXX055010001"},                             // Renault or Dacia
		{VIN: "VF1RJA00666010001", Make: "Renault", Model: "Clio"},
		{VIN: "TMAXX811ABJ010001", Year: 2011}, // Hyundai or Kia
		{VIN: "WVWZZZE1ZMP010001", Make: "Volkswagen", Model: "ID.3", Year: 2021, Fuel: vehicle.Electric},
		{VIN: checked("WBA3A5C50DF010001"), Make: "BMW", Model: "3 Series", Year: 2013, Badge: "328i", Engine: vehicle.Engine{Size: 2000, Cylinders: 4}},
	} {
		if diff := cmp.Diff(want, Hints(want.VIN)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestHintsOfAMaskedVIN(t *testing.T) {
	want := Hints("1HGCG1655YA010001")
	want.VIN = ""
	if diff := cmp.Diff(want, Hints("1hgcg1655ya******")); diff != "" || want.Model != "Accord" {
		t.Error(want, diff)
	}
	for _, text := range []string{"1HGCG************", "*****************", "1HGCG1655YA010001*", "1HG**1655YA******"} {
		if hints := Hints(text); !reflect.ValueOf(hints).IsZero() {
			t.Errorf("Hints(%q) = %+v", text, hints)
		}
	}
}

func TestCanBe(t *testing.T) {
	for _, c := range []struct {
		vin, make string
		want      bool
	}{
		{"VF1XXXXX055010001", "Dacia", true},
		{"VF1XXXXX055010001", "renault", true},
		{"VF1XXXXX055010001", "Peugeot", false},
		{"VF1RJA00666010001", "Dacia", false}, // a Clio
		{"TMAEH811ABJ010001", "KIA", true},
		{"W0L0XEP68G4010001", "Vauxhall", true},
		{"WVGZZZ5NZEW010001", "VW", true},
		{"VF7SXHMRVKT510001", "Citroën", true},
		{"ZZZ12345678901234", "Fiat", true},
		{"1HGCG1654YA010001", "Fiat", true}, // mistyped
	} {
		if got := CanBe(c.vin, c.make); got != c.want {
			t.Errorf("CanBe(%s, %s) = %t", c.vin, c.make, got)
		}
	}
}

// One European VIN in eleven has a right check digit by chance. That must not
// hand it to an American scheme.
func TestChanceCheckDigitChangesNothing(t *testing.T) {
	for _, start := range []string{
		"WDD2470031J", "WDB2110061A", "WDC2539052F", "W1K1770031J", "WME4533421K", "VF1RJA0066U",
		"VF32C8HZ148", "ZFA3120000J", "ZAR94000007", "WAUZZZ8V1GA", "WP0ZZZ991KS", "WF0KXXGC1KF",
	} {
		lucky := start + "010000"
		for i := 0; lucky[8] != checkdigit.Of(lucky); i++ {
			lucky = lucky[:15] + string([]byte{'0' + byte(i/10), '0' + byte(i%10)})
		}
		want := Decode(lucky[:16] + string('0'+(lucky[16]-'0'+1)%10))
		want.VIN = lucky
		if diff := cmp.Diff(want, Decode(lucky)); diff != "" {
			t.Error(diff)
		}
	}
}

// TestWholeTable reads every rule, as no one program would, and holds it to the memory that we promise.
func TestWholeTable(t *testing.T) {
	syntax := regexp.MustCompile(`^(?:(?:[A-Z0-9*]|\[(?:[A-Z0-9](?:-[A-Z0-9])?)+\]){1,10}(?: |$))+$`)
	modelName := regexp.MustCompile(`^[^|]+\|[^|]+$`)
	for code, m := range makers() {
		for _, s := range append(m.european(), m.american()...) {
			for _, r := range slices.Concat(s.rules().models, s.rules().details) {
				if !syntax.MatchString(r.patterns) || r.field == modelField && !modelName.MatchString(r.value) {
					t.Errorf("%s has the rule %+v", code, r)
				}
				// These panic on a number that is none.
				findings{&r}.fill(&Info{})
				europeanYear("WVGZZZ5NZEW010001", findings{&r}.only(yearField))
			}
		}
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	megabytes := float64(stats.HeapAlloc) / 1e6
	t.Logf("the whole table takes %.1f MB", megabytes)
	if megabytes > 20 {
		t.Error("that is over 20 MB")
	}
}

func TestEuropeanSchemesHaveMakers(t *testing.T) {
	for row := range rows(europeText) {
		for code := range strings.FieldsSeq(row[1]) {
			if row[0] == "scheme" && makers()[code] == nil {
				t.Errorf("no maker has the code %s", code)
			}
		}
	}
}

func TestPatterns(t *testing.T) {
	for text, want := range map[string]bool{
		"*": true, "X FW": true, "FW X": true, "FX [A-E]W": false, "FW5": true, "FW6": false, "[A-F][SW]": true, "[A-EG]": false,
		"**[1-35-7]": true, "******RFB1": true, "******RFB2": false,
	} {
		if fits("1FTFW5L80RFB10001", text) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got := Decode(checked("KNDJN2A20G7010001")); got.Model != "Soul" {
				t.Errorf("got %+v", got)
			}
		})
	}
	group.Wait()
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"1FTFW5L80RFB10001", "wvg zzz-5nzew010001", "VF3MRHNYHHS010001", "1HGCG1655YAO10001", "1A9AAAAAAAA111111", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := Decode(text)
		if got.Valid != (got.Problem == "") || got.Valid && len(got.VIN) != length || got.Model != "" && got.Models != nil {
			t.Errorf("%+v contradicts itself", got)
		}
		if got.Suggestion != "" && !Decode(got.Suggestion).Valid {
			t.Errorf("the suggestion %s is not valid", got.Suggestion)
		}
		if got.Valid && !cmp.Equal(got, Decode(got.VIN)) {
			t.Errorf("%q and %q decode differently", text, got.VIN)
		}
	})
}

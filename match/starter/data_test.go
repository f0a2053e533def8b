package starter

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/vehicle"
)

// lastYear is the last year that the data knows of.
const lastYear = 2026

// allRows reads both regions in full, and names the line of any fault.
func allRows(t *testing.T) (rows []vehicle.Trim) {
	t.Helper()
	for dir, conventions := range map[string]rules{"data/europe": europeanRules(), "data/america": americanRules()} {
		r, err := readRegion(dir, conventions)
		if err != nil {
			t.Fatal(err)
		}
		for _, generations := range r.byID {
			for _, g := range generations {
				more, err := g.readEngines()
				if err != nil {
					t.Fatal(err)
				}
				rows = append(rows, more...)
			}
		}
	}
	return rows
}

func readText(text string, conventions rules) (rows []vehicle.Trim, err error) {
	generations, err := readOutline(text, conventions)
	if err != nil {
		return nil, err
	}
	for _, g := range generations {
		more, err := g.readEngines()
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

func TestIDsAreUniqueSlugs(t *testing.T) {
	slug := regexp.MustCompile(`^[a-z0-9.+]+(-[a-z0-9.+]+)+$`)
	seen := map[string]bool{}
	for _, row := range allRows(t) {
		if seen[row.ID] || !slug.MatchString(row.ID) {
			t.Errorf("%s is used twice, or is no slug", row.ID)
		}
		seen[row.ID] = true
	}
}

func TestValuesArePlausible(t *testing.T) {
	litres := regexp.MustCompile(`^\d\.\d+ `)
	for _, row := range allRows(t) {
		check := func(ok bool, what string) {
			if !ok {
				t.Errorf("%s: implausible %s: %+v", row.ID, what, row)
			}
		}
		size, hp := row.Engine.Size, row.Engine.PowerHP
		check(row.YearFrom >= 1980 && row.YearFrom <= lastYear, "first year")
		check(row.YearTo == 0 || row.YearTo >= row.YearFrom && row.YearTo <= lastYear, "last year")
		check(hp == 0 || hp >= 5 && hp <= 1100, "power")
		if row.Fuel == vehicle.Electric || row.Fuel == vehicle.Hydrogen {
			check(size == 0 && row.Transmission == vehicle.Automatic, "electric drive")
			continue
		}
		check(size >= 590 && size <= 8400, "size")
		check(electrified(row.Fuel) || hp == 0 || hp*1000/size >= 27 && hp*1000/size <= 220, "power per litre")
		if named, err := strconv.ParseFloat(strings.TrimSpace(litres.FindString(row.Name)), 64); err == nil {
			check(max(named*1000-float64(size), float64(size)-named*1000) < 150, "size for its name") // the Viano 2.0 has 2,143 cc
		}
	}
}

func TestFormat(t *testing.T) {
	rows, err := readText(`
# A comment.
[Škoda] auto DSG; awd 4x4
Octavia / III 5E: 13-20; hatch3/5, estate Combi Tour 15-
	2.0 TDI: D 1968 150 MA -14, 184 A4 estate
#1: 23-; van; RWD
	Long Range: E 204 Af
`, europeanRules())
	if err != nil {
		t.Fatal(err)
	}
	manual := vehicle.Trim{
		ID: "skoda-octavia-iii-5e-2.0-tdi-150-hp", Provider: "starter", Make: "Škoda", Model: "Octavia",
		Name: "2.0 TDI 150 hp", Generation: "III 5E", YearFrom: 2013, YearTo: 2014,
		Fuel: vehicle.Diesel, Body: vehicle.Hatchback, Transmission: vehicle.Manual, Drive: vehicle.FWD,
		Engine: vehicle.Engine{Size: 1968, Power: 110, PowerHP: 150}, Class: vehicle.ClassCar, EngineLevel: true,
	}
	automatic := manual
	automatic.ID, automatic.Name, automatic.Transmission = manual.ID+"-dsg", manual.Name+" DSG", vehicle.Automatic
	estate := automatic
	estate.ID, estate.Name = "skoda-octavia-iii-5e-2.0-tdi-4x4-combi-tour-184-hp-dsg", "2.0 TDI 4x4 Combi Tour 184 hp DSG"
	estate.YearFrom, estate.YearTo, estate.Body, estate.Doors, estate.Drive = 2015, 2020, vehicle.Estate, 5, vehicle.AWD
	estate.Engine = vehicle.Engine{Size: 1968, Power: 135, PowerHP: 184}
	van := vehicle.Trim{
		ID: "skoda-1-long-range-fwd-204-hp", Provider: "starter", Make: "Škoda", Model: "#1",
		Name: "Long Range FWD 204 hp", YearFrom: 2023,
		Fuel: vehicle.Electric, Body: vehicle.Van, Transmission: vehicle.Automatic, Drive: vehicle.FWD,
		Engine: vehicle.Engine{Power: 150, PowerHP: 204}, Class: vehicle.ClassLCV, EngineLevel: true,
	}
	if diff := cmp.Diff([]vehicle.Trim{manual, automatic, estate, van}, rows); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
}

func TestAmericanFormat(t *testing.T) {
	rows, err := readText(`
[Ford] awd 4x4
F-150: 97-; pickup4 Crew Cab, pickup2 Regular Cab; RWD
	5.0 V8: P 5.0 395 A4 18-20 Crew
Focus: 12-18; hatch
	2.0: P 2.0 ? M
	Electric: E 143 A 23kWh
`, americanRules())
	if err != nil {
		t.Fatal(err)
	}
	type brief struct {
		ID, Name    string
		From, Doors int
		Engine      vehicle.Engine
	}
	var got []brief
	for _, row := range rows {
		got = append(got, brief{row.ID, row.Name, row.YearFrom, row.Doors, row.Engine})
	}
	if diff := cmp.Diff([]brief{
		{"us-ford-f-150-5.0-v8-4x4-crew-cab-395-hp", "5.0 V8 4x4 Crew Cab 395 hp", 2018, 4, vehicle.Engine{Size: 5000, Power: 294, PowerHP: 400}},
		{"us-ford-focus-2.0-manual", "2.0 Manual", 2012, 0, vehicle.Engine{Size: 2000}},
		{"us-ford-focus-electric-143-hp", "Electric 23 kWh 143 hp", 2012, 0, vehicle.Engine{Power: 107, PowerHP: 145}},
	}, got); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
}

func TestFormatNamesTheBadLine(t *testing.T) {
	const golf = "[VW]\nGolf: 12-20; hatch\n"
	for text, want := range map[string]string{
		"[VW":                                `"[VW": want [MAKE]`,
		"[VW] turbo":                         `unknown option "turbo"`,
		"[VW] in uk Vauxhall":                "want in COUNTRY NAME is NAME",
		"Golf: 12-20; hatch":                 "want MODEL",
		"[VW]\nGolf: 2012; hatch":            `"2012" is not a range of years`,
		"[VW]\nGolf: 12-; wagon":             `unknown body "wagon"`,
		golf + "[Audi]\n\t1.6: D 1598 115 M": "straight below its generation",
		golf + "\t1.6 D 1598 115 M":          "want ENGINE",
		golf + "\t1.6: X 1598 115 M":         `vw-golf: "1.6: X 1598 115 M": unknown fuel "X"`,
		golf + "\t1.6: D big 115 M":          `"big" is no size`,
		golf + "\t1.6: D 1598 M":             `version "M": want the power first`,
		golf + "\t1.6: D 1598 115":           `version "115": no gearbox`,
		golf + "\t1.6: D 1598 115 M 21-":     "no year within the generation's",
		golf + "\t1.6: D 1598 115 M estate":  `"estate" is no gearbox, range of years or body`,
	} {
		if _, err := readText(text, europeanRules()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

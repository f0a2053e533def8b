package match_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

func namesakes(t *testing.T) *match.Matcher {
	t.Helper()
	return matcherOver(t,
		vehicle.Trim{ID: "seat", Make: "SEAT", Model: "Leon", Name: "2.0 TSI 300 DSG", YearFrom: 2017, YearTo: 2021},
		vehicle.Trim{ID: "seat-tdi", Make: "SEAT", Model: "Leon", Name: "1.6 TDI 115", YearFrom: 2017, YearTo: 2021},
		vehicle.Trim{ID: "cupra", Make: "Cupra", Model: "Leon", Name: "2.0 TSI 300 DSG", YearFrom: 2020, YearTo: 2024},
		vehicle.Trim{ID: "ranger", Make: "Ford", Model: "Ranger", Name: "3.0 TDCi"},
		vehicle.Trim{ID: "rover", Make: "Land Rover", Model: "Range Rover", Name: "3.0 SDV6"},
		vehicle.Trim{ID: "sport", Make: "Land Rover", Model: "Range Rover Sport", Name: "3.0 SDV6"},
		vehicle.Trim{ID: "matiz", Make: "Chevrolet", Model: "Matiz / Spark", Name: "1.0 66 hp"},
		vehicle.Trim{ID: "zephyr", Make: "Quillon", Model: "Zephyr / Mistral", Name: "1.4 Breeze"},
		vehicle.Trim{ID: "van", Make: "Ford", Model: "Transit", Name: "2.0 EcoBlue 130", Class: vehicle.ClassLCV},
		vehicle.Trim{ID: "berlingo", Make: "Citroën", Model: "Berlingo", Name: "1.6 HDi 100", Class: vehicle.ClassCar},
		vehicle.Trim{ID: "berlingo-van", Make: "Citroën", Model: "Berlingo", Name: "1.6 HDi 100", Body: vehicle.Van, Class: vehicle.ClassLCV},
	)
}

func TestTheCatalogueAndTheCallerSettleAName(t *testing.T) {
	m := namesakes(t)
	const leon = "Leon 2.0 TSI 300 DSG 2021"
	for _, c := range []struct {
		query match.Query
		want  string
	}{
		{match.Query{Text: leon, Hints: vehicle.Hints{Make: "Cupra"}}, "cupra"},
		{match.Query{Text: leon, Filter: match.Filter{Make: "cupra"}}, "cupra"},
		{match.Query{Text: leon, Hints: vehicle.Hints{Make: "Seat"}}, "seat"},
		{match.Query{Text: "Seat " + leon, Hints: vehicle.Hints{Make: "Cupra"}}, "seat"},
		{match.Query{Text: "Leon 2.0 TSI 300 DSG 2024"}, "cupra"},
		{match.Query{Text: "Leon 1.6 TDI 115"}, "seat-tdi"},
		{match.Query{Text: "Ranger Rover Sport 3.0"}, "sport"},
		{match.Query{Text: "Range Rover Sprot 3.0"}, "sport"},
		{match.Query{Text: "Land Rover Rnage Rover 3.0"}, "rover"},
		{match.Query{Text: "Ranger 3.0"}, "ranger"},
		{match.Query{Text: "Ranger Rover Sport 3.0", Exact: true}, "ranger"},
		{match.Query{Text: "Chevrolet Matiz 1.0"}, "matiz"},
		{match.Query{Text: "Chevrolet Spark 1.0"}, "matiz"},
		{match.Query{Text: "Quillon Mistral 1.4"}, "zephyr"},
		{match.Query{Text: "Ford Transit 350 L3H2 2.0 130"}, "van"},
		{match.Query{Text: "Ford Transit 2.0 130", Scope: vehicle.Scope{Class: vehicle.ClassCar}}, ""},
		{match.Query{Text: "Berlingo 1.6 HDi 100"}, "berlingo"},
		{match.Query{Text: "Berlingo furgone 1.6 HDi 100"}, "berlingo-van"},
	} {
		got := search(t, m, c.query)
		if checkResult(t, got); top(got) != c.want || len(got.Candidates) > 0 && got.Hints.Make != got.Candidates[0].Trim.Make {
			t.Errorf("%+v: got %q of %s, want %q", c.query, top(got), got.Hints.Make, c.want)
		}
	}
	if got := search(t, m, match.Query{Text: leon}); pick(got) != "" || len(got.Candidates) < 2 {
		t.Errorf("a name that two makes share: got %s %s", got.Status, top(got))
	}
	if got := search(t, m, match.Query{Text: "Chevrolet 1.0"}); len(got.Candidates) != 1 {
		t.Errorf("a model of two names is %d candidates", len(got.Candidates))
	}
}

func TestAGuessedMakeNeverBeatsAStatedOne(t *testing.T) {
	m := namesakes(t)
	for _, hints := range []vehicle.Hints{{Make: "Ford"}, {Make: "Ford", Model: "Ranger"}} {
		got := search(t, m, match.Query{Text: "Berlingo 3.0 TDCi", Hints: hints})
		if pick(got) != "" || got.Hints.Make != "Ford" || len(got.Problems) == 0 || !strings.Contains(got.Problems[0].Message, "Berlingo but the make is given as Ford") {
			t.Errorf("%+v: got %s %s with %v", hints, got.Status, top(got), got.Problems)
		}
	}
}

func TestAVanThatWasFoundCompilesAndValidates(t *testing.T) {
	m := namesakes(t)
	if car, err := m.Compile(t.Context(), match.CompileRequest{Trim: ref("van")}); err != nil || car.Class != vehicle.ClassLCV {
		t.Errorf("compiled %+v, %v", car, err)
	}
	for id, text := range map[string]string{"van": "Transit 2.0", "matiz": "Spark 1.0", "cupra": "Leon 300"} {
		if got, err := m.Validate(t.Context(), match.ValidateRequest{Trim: ref(id), Text: text}); err != nil || !got.Valid {
			t.Errorf("%s for %q: %v, %v", id, text, got.Problems, err)
		}
	}
}

func TestTheCatalogueSettlesABareNumber(t *testing.T) {
	electric := func(id, mk, model, name string, kw int) vehicle.Trim {
		return vehicle.Trim{ID: id, Make: mk, Model: model, Name: name, Fuel: vehicle.Electric, Engine: vehicle.Engine{Power: kw}}
	}
	m := matcherOver(t,
		electric("60", "Skoda", "Enyaq", "iV 60", 132), electric("80", "Skoda", "Enyaq", "iV 80", 150),
		electric("39", "Hyundai", "Kona", "Electric 39 kWh", 100), electric("64", "Hyundai", "Kona", "Electric 64 kWh", 150),
		electric("75d", "Tesla", "Model S", "75D", 245), electric("90d", "Tesla", "Model S", "90D", 311),
		vehicle.Trim{ID: "85kw", Make: "VW", Model: "Golf", Name: "1.6 TDI 85 kW"}, vehicle.Trim{ID: "66kw", Make: "VW", Model: "Golf", Name: "1.6 TDI 66 kW"},
	)
	for text, want := range map[string]string{
		"Enyaq iV 60": "60 0", "Kona electric 64": "64 0", "Tesla Model S 90D": "90d 0", "Golf 1.6 TDI 85": "85kw 85", "Golf 1.6 TDI 90": "66kw 66",
	} {
		got := search(t, m, match.Query{Text: text})
		if found := fmt.Sprint(top(got), " ", got.Hints.Engine.Power); found != want || got.Candidates[0].Fit.Total < 0.8 {
			t.Errorf("%q: got the trim and kW %s, want %s: %v", text, found, want, got.Candidates)
		}
	}
}

func TestAbbreviationsAreReadOnBothSides(t *testing.T) {
	audi := func(name string) vehicle.Trim { return vehicle.Trim{ID: name, Make: "Audi", Model: "A3", Name: name} }
	m := matcherOver(t, audi("Sport"), audi("Sportback Sport"), audi("Sportback Business"), audi("Sportback Hghln"), audi("Sportback Brimstone"))
	for text, want := range map[string]string{
		"Sprtbk Bsns": "Sportback Business", "SPRTBK SPRT": "Sportback Sport", "Sportback Highline": "Sportback Hghln", "Sprtbck Brmstn": "Sportback Brimstone",
	} {
		if got := search(t, m, match.Query{Text: "Audi A3 " + text}); top(got) != want || len(got.Corrections) == 0 && text[2] != 'o' {
			t.Errorf("%q: got %s with the corrections %v", text, top(got), got.Corrections)
		}
	}
	if got := parse(t, "Golf Cmfrtln Cnvrtbl"); got.Finish != "comfortline" || got.Body != vehicle.Convertible {
		t.Errorf("with no catalogue: got %+v", got)
	}
}

package match_test

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

func parse(t *testing.T, text string) vehicle.Hints {
	t.Helper()
	hints, err := vehicle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return hints
}

func TestCompileJoinsColumnsNameAndHints(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	hints := parse(t, "Golf Highline benzina 03/2018 nera 0 km 12.500 €")
	got, err := m.Compile(t.Context(), match.CompileRequest{Trim: ref("golf-tdi-high-dsg"), Hints: hints})
	want := vehicle.Vehicle{
		Class: vehicle.ClassCar, Make: "Volkswagen", Model: "Golf", Trim: "VII 1.6 TDI 115 Highline DSG7",
		Catalog: vehicle.TrimRef{Provider: "test", ID: "golf-tdi-high-dsg"}, Year: 2018, FirstRegistration: "2018-03",
		Body: vehicle.Hatchback, Fuel: vehicle.Diesel, Transmission: vehicle.Automatic, Doors: 5,
		Engine: vehicle.Engine{Size: 1598, Power: 85, PowerHP: 115}, BaseColor: vehicle.Black,
		Mileage: &vehicle.Distance{Unit: vehicle.Kilometers}, Price: &vehicle.Money{Amount: 12500, Currency: "EUR"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	got, err = m.Compile(t.Context(), match.CompileRequest{Trim: ref("308-sw")})
	if engine := (vehicle.Engine{Size: 1200, Power: 96, PowerHP: 130}); err != nil || got.Engine != engine || got.Body != vehicle.Estate || got.Year != 0 {
		t.Errorf("from the name alone: got %+v, %v", got, err)
	}
	if _, err := m.Compile(t.Context(), match.CompileRequest{Trim: ref("gone")}); !errors.Is(err, vehicle.ErrNotFound) {
		t.Errorf("an unknown trim: %v", err)
	}
}

func TestCompileCarriesTheFinishOntoAnEngineLevelTrim(t *testing.T) {
	trims, err := catalog.New([]vehicle.Trim{{ID: "1", Make: "Fiat", Model: "Panda", Name: "1.2 69 hp", EngineLevel: true}})
	if err != nil {
		t.Fatal(err)
	}
	got, err := newMatcher(t, trims, nil).Compile(t.Context(), match.CompileRequest{Trim: ref("1"), Hints: parse(t, "Panda 1.2 Lounge")})
	if err != nil || got.Finish != "Lounge" {
		t.Errorf("got the finish %q, %v", got.Finish, err)
	}
}

func TestScore(t *testing.T) {
	trim := vehicle.Trim{ID: "1", Make: "Volkswagen", Model: "Golf", Name: "1.6 TDI 115 Highline DSG", YearFrom: 2017, YearTo: 2020}
	type fields = map[vehicle.Field]match.Verdict
	best := 1.0
	for _, c := range []struct {
		text string
		want fields
	}{
		{"VW Golf TDI 85 kW Highline automatic 2018", fields{"fuel": "inferred", "badge": "exact", "make": "exact", "model": "exact", "year": "exact", "power": "exact", "finish": "exact", "transmission": "inferred"}},
		{"VW Golf Highline 2021 5 doors", fields{"make": "exact", "model": "exact", "year": "partial", "doors": "unknown", "finish": "exact", "transmission": "unstated"}},
		{"VW Golf Highline DSG petrol", fields{"make": "exact", "model": "exact", "fuel": "conflict", "finish": "exact", "transmission": "inferred"}},
		{"Fiat Panda Highline DSG", fields{"make": "conflict", "model": "conflict", "finish": "exact", "transmission": "inferred"}},
	} {
		fit := match.Score(parse(t, c.text), trim)
		if diff := cmp.Diff(c.want, verdicts(fit)); diff != "" || fit.Total >= best {
			t.Errorf("%q scores %.2f after %.2f (-want +got):\n%s", c.text, fit.Total, best, diff)
		}
		best = fit.Total
	}
	if fit := match.Score(vehicle.Hints{}, vehicle.Trim{}); fit.Total != 0 || len(fit.Parts) != 0 {
		t.Errorf("nothing against nothing: %+v", fit)
	}
}

// untidy has rows whose names and columns disagree, or say nothing.
var untidy = []vehicle.Trim{
	{ID: "bare", Make: "Fiat", Model: "Tipo", Name: "Lounge"},
	{ID: "estate", Make: "Fiat", Model: "Tipo", Name: "SW 1.4 95 CV GPL 5p", Body: vehicle.Hatchback, Fuel: vehicle.Petrol, Doors: 4},
	{ID: "mild", Make: "Fiat", Model: "Tipo", Name: "1.5 MHEV 130 CV DCT", Fuel: vehicle.Petrol, Transmission: vehicle.Manual},
	{ID: "four", Make: "Fiat", Model: "Tipo", Name: "1.6 MJT 120 CV 4x4", Drive: vehicle.FWD, Engine: vehicle.Engine{Power: 70}},
}

// templates compiles every trim as a manual petrol saloon.
type templates struct{ match.Catalog }

func (templates) Compile(context.Context, vehicle.Scope, vehicle.TrimRef) (vehicle.Vehicle, error) {
	return vehicle.Vehicle{Make: "Fiat", Model: "Tipo", Fuel: vehicle.Petrol, Body: vehicle.Sedan, Transmission: vehicle.Manual}, nil
}

func TestWhatAFilterSettledIsInTheVehicle(t *testing.T) {
	bare, err := catalog.New(untidy[:1])
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []*match.Matcher{matcherOver(t, untidy...), newMatcher(t, templates{bare}, nil)} {
		for _, f := range []match.Filter{
			{Transmission: vehicle.Automatic}, {Transmission: vehicle.Manual}, {Fuel: vehicle.LPG}, {Fuel: vehicle.Hybrid}, {Fuel: vehicle.Petrol},
			{Body: vehicle.Estate}, {Drive: vehicle.AWD}, {Doors: 5}, {Year: 2019}, {Power: 88}, {Power: 70},
		} {
			result := search(t, m, match.Query{Text: "Fiat Tipo 2017", Filter: f, MaxCandidates: 100})
			if len(result.Candidates) == 0 {
				t.Errorf("%+v leaves no trim", f)
			}
			for _, c := range result.Candidates {
				v, err := m.Compile(t.Context(), match.CompileRequest{Trim: c.Trim.Ref(), Hints: result.Hints})
				got := match.Filter{Transmission: v.Transmission, Fuel: v.Fuel, Body: v.Body, Drive: v.Drive, Doors: v.Doors, Year: v.Year, Power: v.Engine.Power}
				set := cmp.FilterPath(func(p cmp.Path) bool { want, _ := p.Last().Values(); return want.IsZero() }, cmp.Ignore())
				if diff := cmp.Diff(f, got, set); err != nil || diff != "" {
					t.Errorf("%s: %v (-filter +vehicle):\n%s", c.Trim.ID, err, diff)
				}
			}
		}
	}
}

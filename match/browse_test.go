package match_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

func TestBrowse(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for _, c := range []struct {
		req  match.BrowseRequest
		want string
	}{
		{match.BrowseRequest{}, "make: 9"},
		{match.BrowseRequest{Make: "Zzyzx"}, "make: 9 problem"},
		{match.BrowseRequest{Make: "vw"}, "model: 3"},
		{match.BrowseRequest{Make: "vw", Model: "Passat"}, "model: 3 problem"},
		{match.BrowseRequest{Make: "volkswagon", Model: "golf"}, "trim: 6"},
		{match.BrowseRequest{Make: "Mercedes", Model: "C-Klasse"}, "trim: 4"},
		{match.BrowseRequest{Model: "Golf", Filter: match.Filter{Fuel: vehicle.Petrol}}, "trim: 2"},
		{match.BrowseRequest{Make: "vw", Model: "Golf Variant"}, "trim: 0 golf-variant"},
		{match.BrowseRequest{Make: "vw", Model: "Golf", Trim: "2.0 TDI 150 Comfortline"}, "trim: 0 golf-tdi150"},
		{match.BrowseRequest{Make: "vw", Model: "Golf", Trim: "golf-tsi"}, "trim: 0 golf-tsi"},
	} {
		menu, err := m.Browse(t.Context(), c.req)
		got := fmt.Sprintf("%s: %d", menu.Level, len(menu.Makes)+len(menu.Models)+len(menu.Trims))
		if menu.Result != nil {
			got += " " + pick(*menu.Result)
		}
		if len(menu.Problems) > 0 {
			got += " problem"
		}
		if err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v; want %q", c.req, got, err, c.want)
		}
	}
}

func TestVansAndVINsOnTheStarter(t *testing.T) {
	m := newMatcher(t, starter.Catalog(), &match.Options{DecodeVIN: vin.Hints})
	if menu, err := m.Browse(t.Context(), match.BrowseRequest{Make: "Fiat", Model: "Ducato"}); err != nil || len(menu.Trims) == 0 {
		t.Errorf("got %+v, %v", menu.Problems, err)
	}
	van := search(t, m, match.Query{Text: "Transit Custom 2.0 TDCi furgone"}).Candidates[0].Trim
	if v, err := m.Compile(t.Context(), match.CompileRequest{Trim: van.Ref()}); err != nil || v.Class != vehicle.ClassLCV {
		t.Errorf("the van has the class %q, %v", v.Class, err)
	}
	disputed := match.Query{Text: "Lada Samara 2009 WVWZZZ1KZ9W000001"}
	got := search(t, m, disputed)
	checkResult(t, got)
	for id, want := range map[string]string{"decoded": "Volkswagen", "text": "Lada"} {
		answer, err := got.Answer(id)
		if disputed.Filter = answer.Filter; err != nil || search(t, m, disputed).Fact(vehicle.FieldMake).Value != want {
			t.Errorf("believing the %s of a car that the catalogue lacks: %v, %+v", id, err, search(t, m, disputed).Facts)
		}
	}
	if got := search(t, m, match.Query{Text: "1HGCG1656YA010001"}); got.Problems[0].Code != "unknown_vin" {
		t.Errorf("a wrong check digit gives %+v", got.Problems)
	}
}

func TestComplete(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for typed, want := range map[string]string{
		"t":                     "Toyota|Tesla",
		"volsk":                 "Volkswagen",
		"coro":                  "Toyota Corolla",
		"vw ":                   "Volkswagen Golf|Volkswagen Polo",
		"toyota pr":             "Toyota Prius",
		"toyota corl":           "Toyota Corolla",
		"quillon zephyr 1.4 te": "Quillon Zephyr 1.4 Tempest|Quillon Zephyr 1.4 Breeze",
		"golf 1.6 tdi dsg hi":   "Volkswagen Golf VII 1.6 TDI 115 Highline DSG7|Volkswagen Golf VII 1.6 TDI 115 Highline",
		"bwm":                   "BMW",
		"mrcds":                 "Mercedes-Benz",
		"toyota crla":           "Toyota Corolla",
		"bmw 32":                "BMW 3 Series|BMW Series 3 320d Automatic",
		"bmw 33":                "",
		"potatoes":              "",
	} {
		completions, err := m.Complete(t.Context(), match.CompleteRequest{Text: typed, Limit: 2})
		var lines []string
		for _, c := range completions {
			lines = append(lines, c.Text)
		}
		if got := strings.Join(lines, "|"); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestCompletionKeepsTheOtherWords(t *testing.T) {
	m := newMatcher(t, starter.Catalog(), nil)
	for _, c := range []struct{ typed, pick, want string }{
		{"volksw", "Volkswagen", "Volkswagen"},
		{"2018 vw ", "Volkswagen Golf", "2018 Volkswagen Golf"},
		{"nera vw gol", "Volkswagen Golf", "nera Volkswagen Golf"},
		{"2018 golf tdi", "Volkswagen Golf 1.6 TDI 115 hp", "2018 Volkswagen Golf 1.6 TDI 115 hp"},
		{"golf 2018, 115 000 km, ex demo, tetto apribile 1.6 td", "Volkswagen Golf 1.6 TDI 115 hp", "Volkswagen Golf 1.6 TDI 115 hp 2018, 115 000 km, ex demo, tetto apribile"},
		{"2018 volksw", "Volkswagen", "2018 Volkswagen"},
		{"2018 gol", "Volkswagen Golf", "2018 Volkswagen Golf"},
		{"gr cherok", "Jeep Grand Cherokee", "Jeep Grand Cherokee"},
		{"Jeep gr cherok", "Jeep Grand Cherokee", "Jeep Grand Cherokee"},
		{"range rover sp", "Land Rover Range Rover Sport", "Land Rover Range Rover Sport"},
		{"fiat duc", "Fiat Ducato", "Fiat Ducato"},
		{"bmw 32", "BMW 3 Series", "BMW 3 Series"},
		{"5 doors bmw ", "BMW 5 Series", "5 doors BMW 5 Series"},
	} {
		offers, err := m.Complete(t.Context(), match.CompleteRequest{Text: c.typed})
		if i := slices.IndexFunc(offers, func(o match.Completion) bool { return o.Text == c.pick }); i < 0 || offers[i].Line != c.want {
			t.Errorf("%q: got %+v, %v; want %q to give %q", c.typed, offers, err, c.pick, c.want)
		}
	}
}

func TestSuggest(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for req, want := range map[match.SuggestRequest]string{
		{}:                                   "Start with a make",
		{Make: "Hondaaa"}:                    "the nearest in the catalogue is Honda",
		{Make: "Toyota", Model: "Karola"}:    "Name one of",
		{Make: "Toyota", Model: "Corrollah"}: "Toyota Corolla",
		{Make: "VW", Model: "Golf", Reason: match.ReasonTooMany}: "Add the year",
	} {
		got, err := m.Suggest(t.Context(), req)
		if err != nil || !strings.Contains(got.Action, want) || (req.Reason == match.ReasonTooMany) != (len(got.Questions) > 0) {
			t.Errorf("%+v: got %+v, %v; want the advice %q", req, got, err, want)
		}
	}
}

func TestValidate(t *testing.T) {
	m := newMatcher(t, frozen(t), &match.Options{DecodeVIN: vin.Hints})
	const accord = "1HGCG1655YA010001"
	for req, want := range map[match.ValidateRequest]string{
		{Trim: ref("polo")}:                                                "",
		{Trim: ref("polo"), Text: polo}:                                    "",
		{Trim: ref("accord-2000"), VIN: accord}:                            "",
		{Trim: ref("accord-2000"), VIN: " 1hgcg1655ya010001 "}:             "",
		{Trim: ref("polo"), VIN: "banana"}:                                 "vin",
		{Trim: ref("polo"), VIN: "WVWZZZAWZNU01000"}:                       "vin",
		{Trim: ref("polo"), VIN: "WVWZZZAWZNUO10001"}:                      "vin",
		{Trim: ref("accord-2000"), VIN: accord, Text: "1HGCG1657YA010002"}: "vin",
		{Trim: ref("gone")}:                                                "trim",
		{Trim: ref("polo"), Text: "Polo 2012"}:                             "year",
		{Trim: ref("polo"), Text: "Golf diesel"}:                           "model fuel",
		{Trim: ref("accord-2017"), Text: "car " + accord}:                  "year",
	} {
		got, err := m.Validate(t.Context(), req)
		var fields []string
		for _, p := range got.Problems {
			fields = append(fields, string(p.Field))
		}
		if err != nil || strings.Join(fields, " ") != want || got.Valid != (want == "") {
			t.Errorf("%+v: got %+v, %v; want problems with %q", req, got.Problems, err, want)
		}
	}
}

func TestAMaskedVINIsUsedOrReported(t *testing.T) {
	m := newMatcher(t, starter.Catalog(), &match.Options{DecodeVIN: vin.Hints})
	const accord = "1HGCG1655YA******"
	if got := search(t, m, match.Query{Text: "Honda Accord", Hints: vehicle.Hints{VIN: accord}}); got.Hints.Year != 2000 || got.Hints.VIN != "" || len(got.Problems) > 0 {
		t.Errorf("got %+v with %+v", got.Hints, got.Problems)
	}
	for masked, want := range map[string]string{accord: "vin_disagrees", "1HG**************": "not_a_vin"} {
		got := search(t, m, match.Query{Text: "Toyota Camry 2012", Hints: vehicle.Hints{VIN: masked}})
		if len(got.Problems) == 0 || got.Problems[0].Code != want || got.Hints.VIN != "" {
			t.Errorf("%s gives %+v, want %s", masked, got.Problems, want)
		}
	}
}

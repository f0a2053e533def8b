package match_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

const smallPrint = `
Automatic wipers, electric windows and sport seats. Last serviced at 41,000 miles.
We would take in part exchange a 2012 Golf Variant 2.0 TDI 150 Comfortline, or any automatic estate.`

func TestAnyFormOfDescriptionFindsTheTrimOfItsTitle(t *testing.T) {
	m := newMatcher(t, frozen(t), nil)
	for want, texts := range map[string][]string{
		"golf-tdi-high-dsg": {
			"Golf 1.6 TDI 115 Highline DSG 2018" + smallPrint,
			"Golf 1.6 TDI 115 Highline DSG 2018" + strings.Repeat(smallPrint, 150),
			"VW Golf\nA lovely 2018 Golf 1.6 TDI Highline, in daily use. Automatic gearbox." + smallPrint,
			`{"@type": "Car", "name": "Golf 1.6 TDI Highline", "vehicleTransmission": "Automatic", "productionDate": "2018"}`,
		},
		"golf-tdi150": {"B 12.03.2019\nD.1 VOLKSWAGEN\nD.2 AU 115\nD.3 GOLF\nP.1 1968\nP.2 110\nP.3 DIESEL"},
	} {
		for _, text := range texts {
			if got := search(t, m, match.Query{Text: text}); top(got) != want {
				t.Errorf("%.90q: got %s %s, want %s", text, got.Status, top(got), want)
			}
		}
	}
	hinted := match.Query{Text: "Golf 1.6 TDI 2018" + smallPrint, Hints: vehicle.Hints{Finish: "Comfortline"}}
	if got := search(t, m, hinted); top(got) != "golf-tdi-comfort" {
		t.Errorf("an advert with a hinted finish: got %s", top(got))
	}
}

func TestAnAdvertsExtrasReachTheVehicle(t *testing.T) {
	m, scope := newMatcher(t, frozen(t), nil), vehicle.Scope{Country: "uk"}
	got := search(t, m, match.Query{
		Scope: scope, Hints: vehicle.Hints{Equipment: []string{"has_sunroof", "has_navigation"}},
		Text: "Golf 2.0 TDI 150 Comfortline AB68 CDE\nMileage: 40,000. Sat nav, no tow bar, 2 owners, MOT until 06/2027. Price 9,500, VAT qualifying.",
	})
	car, err := m.Compile(t.Context(), match.CompileRequest{Scope: scope, Trim: ref(top(got)), Hints: got.Hints})
	if err != nil {
		t.Fatal(err)
	}
	listing := vehicle.Listing{Features: []string{"navigation", "sunroof"}, Owners: 2, VAT: vehicle.VATDeductible, InspectionDue: "2027-06"}
	if diff := cmp.Diff(listing, car.Listing); diff != "" {
		t.Error(diff)
	}
	if car.Plate != "AB68CDE" || car.Year != 2018 || *car.Mileage != (vehicle.Distance{Value: 40000, Unit: vehicle.Miles}) || *car.Price != (vehicle.Money{Amount: 9500, Currency: "GBP"}) {
		t.Errorf("got %s of %d, %v, %v", car.Plate, car.Year, car.Mileage, car.Price)
	}
}

func TestTheParsersDoubtsAreProblems(t *testing.T) {
	got := search(t, newMatcher(t, frozen(t), nil), match.Query{Text: "Golf 2.0 TDI 150 2018, 84.000 km, 120.000 km, VIN WVWZZZAUZJW1234"})
	if len(got.Problems) != 2 || got.Problems[0].Field != vehicle.FieldVIN || got.Problems[1].Field != vehicle.FieldMileage || len(got.Hints.Doubts) != 2 {
		t.Errorf("got the problems %+v and the doubts %+v", got.Problems, got.Hints.Doubts)
	}
	if top(got) != "golf-tdi150" || got.Hints.Mileage != nil {
		t.Errorf("got %s with %v", top(got), got.Hints.Mileage)
	}
}

// plateRegistry is a catalogue that knows one plate, and fails on another.
type plateRegistry struct{ *catalog.Catalog }

func (r plateRegistry) Identify(ctx context.Context, scope vehicle.Scope, car match.Identity) ([]vehicle.Trim, error) {
	switch car {
	case match.Identity{Plate: "EX456ZK"}:
		trim, err := r.Trim(ctx, scope, ref("golf-tdi150"))
		return []vehicle.Trim{trim}, err
	case match.Identity{Plate: "ZZ999ZZ"}:
		return nil, vehicle.ErrUnavailable
	}
	return nil, nil
}

func TestTheCatalogueLooksUpAPlate(t *testing.T) {
	m := newMatcher(t, plateRegistry{frozen(t)}, nil)
	for _, q := range []match.Query{{Text: "targa ex 456 zk"}, {Text: "Golf", Hints: vehicle.Hints{Plate: "ex-456-zk"}}} {
		if got := search(t, m, q); pick(got) != "golf-tdi150" {
			t.Errorf("%q: got %s %s", q.Text, got.Status, top(got))
		}
	}
	if got := search(t, m, match.Query{Text: polo + " targa AB123CD"}); pick(got) != "polo" {
		t.Errorf("an unknown plate: got %s", got.Status)
	}
	if _, err := m.Search(t.Context(), match.Query{Text: "Golf targa ZZ999ZZ"}); !errors.Is(err, vehicle.ErrUnavailable) {
		t.Errorf("a failed look-up: got %v", err)
	}

	q := match.Query{Text: polo + " targa EX456ZK"}
	got := search(t, m, q)
	if pick(got) != "" || !strings.Contains(got.Questions[0].Text, "plate") {
		t.Fatalf("another car's plate: got %s %+v", got.Status, got.Questions)
	}
	for i, want := range [][2]string{{"polo", ""}, {"golf-tdi150", "EX456ZK"}} {
		q.Filter = got.Questions[0].Options[i].Filter
		if answered := search(t, m, q); top(answered) != want[0] || answered.Hints.Plate != want[1] {
			t.Errorf("answer %d: got %s with the plate %q, want %q", i, top(answered), answered.Hints.Plate, want)
		}
	}
}

package match_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

func ExampleResult_CompileFacts() {
	ctx, matcher := context.Background(), showroom()

	result, err := matcher.Search(ctx, match.Query{Text: "Fiat Panda 1.2 benzina 69cv lounge 2016, 54.000 km"})
	if err != nil {
		log.Fatal(err)
	}
	car, open, err := result.CompileFacts(0.9)
	fmt.Println(result.Status, car.Model, car.Transmission, car.Engine.Power, car.Mileage.Value, slices.Contains(open, vehicle.FieldDrive), err)
	// Output: no_matches Panda MANUAL 51 54000 true <nil>
}

func ExampleMatcher_FitMarket() {
	ctx, matcher := context.Background(), showroom()
	sales := repeat(vehicle.Vehicle{Make: "Peugeot", Model: "308", Transmission: vehicle.Automatic}, 500)

	france := vehicle.Scope{Country: "fr"}
	figures, err := matcher.FitMarket(ctx, france, sales)
	if err != nil {
		log.Fatal(err)
	}
	matcher, err = match.New(starter.Catalog(), &match.Options{Market: figures})
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(ctx, match.Query{Scope: france, Text: "Peugeot 308 2015"})
	fmt.Println(result.Fact(vehicle.FieldTransmission).Value, err)
	// Output: AUTOMATIC <nil>
}

// These rest on the market's figures that ship, so they hold only what any dealer knows.
func TestFactsAreAboutTheRealCar(t *testing.T) {
	full := newMatcher(t, starter.Catalog(), nil)
	manualOnly := matcherOver(t, vehicle.Trim{ID: "1", Make: "BMW", Model: "5 Series", Name: "520d Touring M Sport", Transmission: vehicle.Manual})
	for _, c := range []struct {
		m             *match.Matcher
		country, text string
		want          match.Fact // its probability is the least
	}{
		{full, "de", "BMW 520d touring 2019 m sport", match.Fact{Field: "transmission", Value: "AUTOMATIC", Probability: 0.8}},
		{manualOnly, "de", "BMW 520d touring 2019 m sport", match.Fact{Field: "transmission", Value: "AUTOMATIC", Probability: 0.5}},
		{manualOnly, "de", "BMW 520d touring 2019 m sport", match.Fact{Field: "power", Value: "140", Probability: 0.6}},
		{manualOnly, "de", "BMW 520d touring 2019 m sport", match.Fact{Field: "finish", Value: "m sport", Probability: 0.99, Stated: true}},
		{manualOnly, "it", "Fiat Panda 1.2 lounge 2016", match.Fact{Field: "transmission", Value: "MANUAL", Probability: 0.9}},
		{full, "it", "Fiat Panda 1.2 lounge 2016", match.Fact{Field: "fuel", Value: "PETROL", Probability: 0.85}},
		{full, "it", "Panda 1.3 mjt", match.Fact{Field: "fuel", Value: "DIESEL", Probability: 0.98, Stated: true}},
		{full, "it", "Panda 1.3 mjt", match.Fact{Field: "make", Value: "Fiat", Probability: 0.98}},
		{full, "it", "Toyota hybrid", match.Fact{Field: "model", Value: "Yaris", Probability: 0.2}},
		{full, "us", "2018 Honda Civic", match.Fact{Field: "transmission", Value: "AUTOMATIC", Probability: 0.8}},
		{full, "pl", "Tesla Model 3 2021", match.Fact{Field: "transmission", Value: "AUTOMATIC", Probability: 0.99}},
		{full, "de", "Skoda Elroq 60 2025", match.Fact{Field: "power", Value: "150", Probability: 0.6}},
	} {
		result := search(t, c.m, match.Query{Scope: vehicle.Scope{Country: c.country}, Text: c.text})
		got := result.Fact(c.want.Field)
		if checkResult(t, result); got.Value != c.want.Value || got.Probability < c.want.Probability || got.Stated != c.want.Stated {
			t.Errorf("%q: got %+v, want %+v", c.text, got, c.want)
		}
		if c.m == manualOnly && pick(result) != "" {
			t.Errorf("%q is confidently the manual", c.text)
		}
	}
}

func TestAnswersMoveTheFacts(t *testing.T) {
	m, q := newMatcher(t, starter.Catalog(), nil), match.Query{Text: "Golf 1.6 TDI 115 2018"}
	for _, filter := range []match.Filter{{Transmission: vehicle.Automatic}, {Declined: []string{"manual"}}} {
		q.Filter = filter
		if got := search(t, m, q).Fact(vehicle.FieldTransmission); got.Value != "AUTOMATIC" || got.Probability < 0.99 {
			t.Errorf("%+v: got %+v", filter, got)
		}
	}
}

func TestCompileFactsFillsOnlyWhatIsSure(t *testing.T) {
	result := match.Result{Hints: parse(t, "Golf 140 2018 red"), Facts: []match.Fact{
		{Field: "make", Value: "Volkswagen", Probability: 0.99}, {Field: "fuel", Value: "DIESEL", Probability: 0.96},
		{Field: "transmission", Value: "MANUAL", Probability: 0.7}, {Field: "power", Value: "110", Probability: 0.6},
	}}
	for bar, want := range map[float64]string{
		0:   "Volkswagen DIESEL  0 2018 RED [model transmission power body drive finish]",
		0.5: "Volkswagen DIESEL MANUAL 150 2018 RED [model body drive finish]",
	} {
		v, open, err := result.CompileFacts(bar)
		if got := fmt.Sprintf("%s %s %s %d %d %s %v", v.Make, v.Fuel, v.Transmission, v.Engine.PowerHP, v.Year, v.BaseColor, open); err != nil || got != want {
			t.Errorf("at %v: got %s, %v; want %s", bar, got, err, want)
		}
	}
	if _, _, err := result.CompileFacts(95); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("a bar of 95: %v", err)
	}
}

func repeat(car vehicle.Vehicle, times int) func(func(vehicle.Vehicle, error) bool) {
	return func(yield func(vehicle.Vehicle, error) bool) {
		for range times {
			if !yield(car, nil) {
				return
			}
		}
	}
}

func TestADealersOwnMarketMovesTheConfidence(t *testing.T) {
	plain, scope := newMatcher(t, frozen(t), nil), vehicle.Scope{Country: "fr"}
	q := match.Query{Scope: scope, Text: "Peugeot 308 1.2 PureTech 130 Allure 2020"}
	car := vehicle.Vehicle{Make: "PEUGEOT", Model: "308", Year: 2020, Transmission: vehicle.Automatic}
	manual := func(r match.Result) float64 {
		return r.Candidates[slices.IndexFunc(r.Candidates, func(c match.Candidate) bool { return c.Trim.ID == "308-allure" })].Confidence
	}
	last := search(t, plain, q)
	for _, cars := range []int{5, 2000} {
		figures, err := plain.FitMarket(t.Context(), scope, repeat(car, cars))
		if err != nil {
			t.Fatal(err)
		}
		got := search(t, newMatcher(t, frozen(t), &match.Options{Market: figures}), q)
		if manual(got) > manual(last)-0.05 || (top(got) == "308-allure-eat8") != (cars > 5) {
			t.Errorf("after %d automatics: got %s, and the manual went from %.2f to %.2f", cars, top(got), manual(last), manual(got))
		}
		last = got
	}
	if _, err := plain.FitMarket(t.Context(), scope, repeat(vehicle.Vehicle{}, 5)); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("cars without a make: %v", err)
	}
	if _, err := match.New(frozen(t), &match.Options{Market: "id,make"}); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("a file that holds no figures: %v", err)
	}
}

func TestWhatIsPopularComesFirst(t *testing.T) {
	m := newMatcher(t, starter.Catalog(), nil)
	for typed, want := range map[[2]string]string{{"it", "f"}: "Fiat", {"uk", "f"}: "Ford", {"it", "fiat p"}: "Fiat Panda", {"fr", "renault c"}: "Renault Clio"} {
		got, err := m.Complete(t.Context(), match.CompleteRequest{Scope: vehicle.Scope{Country: typed[0]}, Text: typed[1]})
		if err != nil || len(got) == 0 || got[0].Text != want {
			t.Errorf("%v: got %v, %v; want %s first", typed, got, err, want)
		}
	}
}

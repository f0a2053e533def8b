package match_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

func Example() {
	ctx := context.Background()
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(ctx, match.Query{Text: "Golf 7 1.6 tdi 115cv dsg highline 2018"})
	if err != nil || result.Status != match.HighConfidence {
		log.Fatal(err, result.Questions)
	}
	car, err := matcher.Compile(ctx, match.CompileRequest{Trim: result.Candidates[0].Trim.Ref(), Hints: result.Hints})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(car.Make, car.Model, car.Trim, car.Finish, car.Year)
	// Output: Volkswagen Golf 1.6 TDI 115 hp DSG highline 2018
}

// showroom is a matcher over three trims.
func showroom() *match.Matcher {
	trims, err := memory.New([]vehicle.Trim{
		{ID: "1", Make: "Peugeot", Model: "308", Name: "1.2 PureTech 130 Active"},
		{ID: "2", Make: "Peugeot", Model: "308", Name: "1.2 PureTech 130 Allure"},
		{ID: "3", Make: "Peugeot", Model: "3008", Name: "1.5 BlueHDi 130 Allure EAT8"},
	})
	if err != nil {
		log.Fatal(err)
	}
	matcher, err := match.New(trims, nil)
	if err != nil {
		log.Fatal(err)
	}
	return matcher
}

func ExampleMatcher_Search_question() {
	ctx, matcher := context.Background(), showroom()

	query := match.Query{Text: "Peugeot 308 PureTech 130"}
	result, err := matcher.Search(ctx, query)
	for err == nil && result.Status == match.MultipleCandidates {
		question := result.Questions[0]
		answer := question.Options[0] // whichever the person picks
		fmt.Println(question.Text, answer.Label)
		query.Filter = answer.Filter
		result, err = matcher.Search(ctx, query)
	}
	fmt.Println(result.Candidates[0].Trim.Name, err)
	// Output:
	// Which finish is it? Allure
	// 1.2 PureTech 130 Allure <nil>
}

func ExampleMatcher_SearchAll() {
	ctx, matcher := context.Background(), showroom()

	queries := []match.Query{{Text: "Peugeot 308 1.2 PureTech 130 Allure"}, {Text: ""}, {Text: "Fiat Panda"}}
	for result, err := range matcher.SearchAll(ctx, slices.Values(queries)) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(result.Status)
	}
	// Output:
	// high_confidence_match
	// invalid input: the description is empty
	// no_matches
}

func ExampleMatcher_Complete() {
	completions, err := showroom().Complete(context.Background(), match.CompleteRequest{Text: "peugot 30"})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range completions {
		fmt.Println(c.Text)
	}
	// Output:
	// Peugeot 308
	// Peugeot 3008
}

func ExampleMatcher_Confirm() {
	ctx, matcher := context.Background(), showroom()

	dealer := vehicle.Scope{Tenant: "dealer-7"}
	_, err := matcher.Confirm(ctx, match.ConfirmRequest{Scope: dealer, Text: "Peugeot 308 fleet special", Trim: vehicle.TrimRef{ID: "1"}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(ctx, match.Query{Scope: dealer, Text: "PEUGEOT 308 Fleet Special, 42.000 km"})
	fmt.Println(result.Status, result.Candidates[0].Trim.Name, err)
	// Output: high_confidence_match 1.2 PureTech 130 Active <nil>
}

func ExampleScore() {
	hints, err := vehicle.Parse("VW Golf diesel 110 kW manual")
	if err != nil {
		log.Fatal(err)
	}
	fit := match.Score(hints, vehicle.Trim{Make: "Volkswagen", Model: "Golf", Name: "2.0 TDI 150 DSG"})
	for _, part := range fit.Parts {
		fmt.Println(part)
	}
	// Output:
	// make: "VW" fits Volkswagen (exact)
	// model: "Golf" fits Golf (exact)
	// fuel: "diesel" fits diesel (inferred)
	// transmission: the text says "manual" but the trim has automatic
	// power: "110 kW" fits 150 hp (exact)
}

// ownCatalog stands for a catalogue over the caller's own database.
type ownCatalog struct{ rows []vehicle.Trim }

func (c ownCatalog) Makes(context.Context, vehicle.Scope) ([]vehicle.Make, error) {
	return []vehicle.Make{{Name: "Fiat"}}, nil
}

func (c ownCatalog) Models(_ context.Context, _ vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error) {
	return []vehicle.Model{{Make: of, Name: "Panda"}}, nil
}

func (c ownCatalog) Trims(context.Context, vehicle.Scope, vehicle.Model) ([]vehicle.Trim, error) {
	return c.rows, nil
}

func ExampleCatalog() {
	matcher, err := match.New(ownCatalog{rows: []vehicle.Trim{
		{ID: "312-1", Provider: "own", Make: "Fiat", Model: "Panda", Name: "1.2 69 CV Lounge"},
		{ID: "312-2", Provider: "own", Make: "Fiat", Model: "Panda", Name: "1.3 MJT 95 CV Lounge"},
	}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(context.Background(), match.Query{Text: "Panda Multijet 70 kW Lounge"})
	fmt.Println(result.Candidates[0].Trim.ID, err)
	// Output: 312-2 <nil>
}

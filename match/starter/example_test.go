package starter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
)

// The starter knows engines, not finishes, so the finish comes from the advert.
func ExampleCatalog() {
	ctx := context.Background()
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(ctx, match.Query{Text: "Golf 7 1.6 tdi 115cv dsg Highline 2018"})
	if err != nil {
		log.Fatal(err)
	}
	trim := result.Candidates[0].Trim
	car, err := matcher.Compile(ctx, match.CompileRequest{Trim: trim.Ref(), Hints: result.Hints})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s %s, %s\n", trim.Provider, car.Model, trim.Name, car.Finish)
	// Output:
	// starter: Golf 1.6 TDI 115 hp DSG, Highline
}

// Consumer uses Trimline as another module does. .ci/checks/install copies it
// out of the checkout and builds it there.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

func main() {
	car, err := identify(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(car.Year, car.Make, car.Model, car.Trim)
}

// identify returns the car that a description means, if the matcher is sure.
func identify(ctx context.Context, text string) (vehicle.Vehicle, error) {
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	result, err := matcher.Search(ctx, match.Query{Text: text})
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	if result.Status != match.HighConfidence {
		return vehicle.Vehicle{}, fmt.Errorf("%q gives %s", text, result.Status)
	}
	return matcher.Compile(ctx, match.CompileRequest{Trim: result.Candidates[0].Trim.Ref(), Hints: result.Hints})
}

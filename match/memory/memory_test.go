package memory_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func ExampleNew() {
	trims, err := memory.New([]vehicle.Trim{
		{ID: "1", Make: "Peugeot", Model: "308", Name: "1.2 PureTech 130 Active"},
		{ID: "2", Make: "Peugeot", Model: "308", Name: "1.2 PureTech 130 Allure"},
	})
	if err != nil {
		log.Fatal(err)
	}
	matcher, err := match.New(trims, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := matcher.Search(context.Background(), match.Query{Text: "308 puretech allure"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Candidates[0].Trim.Name)
	// Output: 1.2 PureTech 130 Allure
}

func TestContract(t *testing.T) {
	trims, err := memory.New([]vehicle.Trim{{ID: "1", Make: "Fiat", Model: "Panda"}, {ID: "2", Make: "Fiat", Model: "500"}})
	if err != nil {
		t.Fatal(err)
	}
	stocktest.RunCatalog(t, trims, vehicle.Scope{})
}

func TestNewRefusesABadTrim(t *testing.T) {
	if trims, err := memory.New([]vehicle.Trim{{Make: "Fiat", Model: "Uno"}}); trims != nil || !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("got %v and %v, want no catalogue and %v", trims, err, vehicle.ErrInvalid)
	}
}

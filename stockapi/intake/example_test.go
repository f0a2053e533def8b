package intake_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
)

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// A car comes in, waits for an answer, and is sold.
func Example() {
	ctx, scope := context.Background(), vehicle.Scope{Tenant: "dealer-7", Country: "it"}
	dir, err := os.MkdirTemp("", "stock")
	check(err)
	defer os.RemoveAll(dir)
	db, err := sql.Open("sqlite", filepath.Join(dir, "stock.db")+"?_journal_mode=WAL")
	check(err)
	defer db.Close()
	stock := sqlstock.New(db, nil)
	check(stock.Migrate(ctx))
	catalog, err := memory.New(trims())
	check(err)

	matcher, err := match.New(catalog, &match.Options{Selections: stock})
	check(err)
	desk := intake.New(stock, &intake.Options{Matcher: matcher})

	r, err := desk.Take(ctx, scope, intake.Entry{Text: "Fiat Panda 1.2 69cv manuale 2018, € 8.500"})
	check(err)
	fmt.Println(r.Outcome, r.Question.Text)

	r, err = desk.Answer(ctx, scope, r.Vehicle.ID, "lounge")
	check(err)
	fmt.Println(r.Outcome, r.Vehicle.Trim)

	r, err = desk.Change(ctx, scope, r.Vehicle.ID, vehicle.Patch{Set: vehicle.Vehicle{Status: vehicle.Sold}})
	check(err)
	fmt.Println(r.Outcome, r.Changed)
	// Output:
	// waiting Which finish is it?
	// updated 1.2 Lounge
	// updated [soldOn status]
}

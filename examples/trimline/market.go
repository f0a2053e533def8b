package main

import (
	"context"
	"fmt"
	"os"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

type fitMarketCommand struct {
	File    string           `arg:"" help:"Your stock or sales, in any file that import reads."`
	Out     string           `required:"" placeholder:"FILE" help:"File to write the figures to. Pass it to other commands as --market."`
	Country string           `placeholder:"CC" help:"The country that you will search in, as a two-letter code."`
	Reading catalogs.Reading `group:"Reading" embed:""`
	ownWords
}

func (c *fitMarketCommand) Run(ctx context.Context, con console) error {
	words, err := c.read()
	if err != nil {
		return err
	}
	matcher, err := match.New(starter.Catalog(), &match.Options{Words: words})
	if err != nil {
		return err
	}
	f, err := openFeed(ctx, c.File, &feed.Options{
		Country: c.Country, DecodeVIN: vin.Hints, Columns: c.Reading.Column, Encoding: c.Reading.Encoding, Sheet: c.Reading.Sheet, Words: words,
	})
	if err != nil {
		return err
	}
	defer f.Close()
	cars := 0
	figures, err := matcher.FitMarket(ctx, vehicle.Scope{Country: c.Country}, func(yield func(vehicle.Vehicle, error) bool) {
		for row, err := range f.Rows() {
			if err == nil && row.Err != nil {
				fmt.Fprintf(con.err, "line %d: left out: %v\n", row.Line, row.Err)
			} else if cars++; !yield(row.Vehicle, err) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Out, []byte(figures), 0o600); err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Fitted to %d cars. Use it with --market %s\n", cars, c.Out)
	return nil
}

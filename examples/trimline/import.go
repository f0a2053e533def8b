package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/examples/internal/database"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

type importCommand struct {
	File string `arg:"" help:"Feed or stock sheet: CSV, TSV, XML, JSON or XLSX."`
	stockFlags
	Source     string `default:"feed" placeholder:"NAME" help:"Name of the feed. Use the same one each time you load it."`
	Snapshot   bool   `help:"The file is complete: the cars that this feed listed before and now leaves out are sold."`
	Confirm    bool   `help:"Load a snapshot even if it retires or reprices an unusual share of the stock."`
	DryRun     bool   `help:"Print what would change, and change nothing."`
	RemoveSold bool   `help:"Delete the cars that the feed marks as sold, in place of keeping them as sold."`
	NoMatch    bool   `help:"Look for no trims and ask no questions."`

	Country     string               `group:"Reading" placeholder:"CC" help:"Market, for matching and for units and dates that the file leaves open: a two-letter code such as it or us."`
	Currency    string               `group:"Reading" placeholder:"CODE" help:"Currency of prices that state none."`
	MileageUnit vehicle.DistanceUnit `group:"Reading" placeholder:"km|mi" help:"Unit of mileages that state none."`
	Reading     catalogs.Reading     `group:"Reading" embed:""`
	catalogFlags
}

func (c *importCommand) Run(ctx context.Context, con console) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300) // an import keeps little, so by default a tenth of its time goes to collecting garbage
	}
	words, err := c.read()
	if err != nil {
		return err
	}
	f, err := openFeed(ctx, c.File, &feed.Options{
		Country: c.Country, Currency: c.Currency, MileageUnit: c.MileageUnit, DecodeVIN: vin.Hints,
		Columns: c.Reading.Column, Encoding: c.Reading.Encoding, Sheet: c.Reading.Sheet, Words: words,
	})
	if err != nil {
		return err
	}
	defer f.Close()
	if c.DryRun && errors.Is(c.check(), os.ErrNotExist) {
		c.DB = database.Memory
	}
	desk, db, err := c.openDesk(ctx, c.DB, con.err)
	if err != nil {
		return err
	}
	defer db.Close()
	if c.NoMatch {
		desk = intake.New(db, nil)
	}

	r, err := desk.Import(ctx, vehicle.Scope{Tenant: c.Tenant, Country: f.Country()}, f, &intake.ImportOptions{
		Source: c.Source, Snapshot: c.Snapshot, Confirmed: c.Confirm, DryRun: c.DryRun, RemoveSold: c.RemoveSold,
	})
	switch {
	case err != nil && r.Unusual != "" && !c.Confirm:
		printFaults(con.err, &r, f.UnusedColumns())
		return fmt.Errorf("%w with --confirm, or see what it would do with --dry-run", err)
	case err != nil && r.Added+r.Updated > 0:
		return fmt.Errorf("stopped after adding %d cars and updating %d; import again to finish: %w", r.Added, r.Updated, err)
	case err != nil:
		return err
	}
	printFaults(con.err, &r, f.UnusedColumns())
	c.print(con.out, &r)
	if len(r.Failed) > 0 && r.Added+r.Updated+r.Unchanged == 0 {
		return errors.New("no row could be loaded")
	}
	return nil
}

// openFeed also reads the file through, so that a damaged one creates nothing.
func openFeed(ctx context.Context, path string, opts *feed.Options) (*feed.Feed, error) {
	f, err := interruptible(ctx, func() (*feed.Feed, error) { return feed.Open(path, opts) })
	if err != nil {
		return nil, err
	}
	if err := f.Check(ctx); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (c *importCommand) print(w io.Writer, r *intake.Report) {
	for _, change := range r.Changes {
		if change.Line == 0 {
			fmt.Fprintln(w, "not in the file:", receiptLine(&change.Receipt))
		} else if c.DryRun {
			fmt.Fprintf(w, "line %d: %s\n", change.Line, receiptLine(&change.Receipt))
		}
	}
	fmt.Fprintf(w, "%d added, %d updated, %d unchanged, %d sold, %d failed\n", r.Added, r.Updated, r.Unchanged, r.Sold+r.Retired, len(r.Failed))
	if r.Matched+r.Waiting > 0 {
		fmt.Fprintf(w, "%d matched to a trim, %d with a question for trimline review\n", r.Matched, r.Waiting)
	}
	if c.DryRun && r.Unusual != "" && !c.Confirm {
		fmt.Fprintf(w, "It would be refused without --confirm: %s.\n", r.Unusual)
	}
	if c.DryRun {
		fmt.Fprintln(w, "This was a dry run, and nothing was changed.")
	}
}

// printFaults prints each note once, at its first line.
func printFaults(w io.Writer, r *intake.Report, unused []string) {
	if len(unused) > 0 {
		fmt.Fprintf(w, "note: columns not read: %.120q\n", unused)
	}
	lines := map[string]int{}
	for _, note := range r.Notes {
		lines[note.Text]++
	}
	for _, note := range r.Notes {
		if n := lines[note.Text]; n > 1 {
			fmt.Fprintf(w, "note: line %d and %d more: %s\n", note.Line, n-1, plain(note.Text))
		} else if n == 1 {
			fmt.Fprintf(w, "note: line %d: %s\n", note.Line, plain(note.Text))
		}
		delete(lines, note.Text)
	}
	for _, kept := range r.Kept {
		fmt.Fprintf(w, "line %d: kept the dealer's own %s\n", kept.Line, strings.Join(kept.Fields, ", "))
	}
	for _, failure := range r.Failed {
		fmt.Fprintln(w, failure)
	}
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform/sheet"
	"github.com/trimline-go/trimline/vehicle"
)

type batchCommand struct {
	In  string `arg:"" help:"Stock list: CSV, TSV, JSON, JSON Lines, XML or XLSX, zipped or not."`
	Out string `required:"" placeholder:"FILE" help:"File to write, ending in .csv, .tsv, .xlsx, .json or .jsonl."`

	Country string           `placeholder:"CC" help:"Market, as a two-letter code such as it or uk."`
	Class   vehicle.Class    `placeholder:"car|lcv" help:"Vehicle class of rows that state none. Without it, cars, and vans for a row that is about one."`
	List    catalogs.Reading `embed:""`
	catalogFlags
}

// failed is the status of a row that could not be searched.
const failed match.Status = "error"

func (c *batchCommand) Run(ctx context.Context, con console) error {
	words, err := c.read()
	if err != nil {
		return err
	}
	list, err := interruptible(ctx, func() (*sheet.List, error) {
		return sheet.Open(c.In, &sheet.Options{Country: c.Country, Encoding: c.List.Encoding, Sheet: c.List.Sheet, Columns: c.List.Column, Words: words})
	})
	if err != nil {
		return err
	}
	defer list.Close()
	scope, err := (&matching{Country: c.Country, Class: c.Class}).scope()
	if err != nil {
		return err
	}
	if c.catalogs().Reads(c.Out) {
		return fmt.Errorf("%w: %s is a catalogue; write to another file", vehicle.ErrInvalid, c.Out)
	}
	newMatcher, err := c.openCatalog(con.err)
	if err != nil {
		return err
	}
	matcher, err := newMatcher(nil)
	if err != nil {
		return err
	}

	bar := progressBar(ctx, list, con.err)
	r, err := intake.MatchSheet(ctx, matcher, scope, list, c.Out, func() { _ = bar.Add(1) }) // a bar that cannot be drawn costs the result nothing
	if err := errors.Join(err, bar.Clear()); err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Wrote %s to %s: %d confident, %d with a question, %d with no match, %d failed.\n",
		rowCount(r.Rows), c.Out, r.Confident, r.Unsure, r.Unmatched, r.Failed)
	if unused := list.UnusedColumns(); len(unused) > 0 {
		fmt.Fprintf(con.out, "Columns copied but not read for matching: %.120q\n", unused)
	}
	if r.Noted > 0 {
		fmt.Fprintf(con.out, "%s could not be read in full; see the note column. The first is line %d: %s\n", rowCount(r.Noted), r.FirstNote.Line, r.FirstNote.Text)
	}
	return nil
}

// progressBar shows only on a terminal, where it is worth a pass to count the rows.
func progressBar(ctx context.Context, list *sheet.List, w io.Writer) *progressbar.ProgressBar {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return progressbar.NewOptions(-1, progressbar.OptionSetVisibility(false), progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	rows := 0
	for _, err := range list.Rows() {
		if rows++; err != nil || ctx.Err() != nil {
			break // the pass that matches will meet it too
		}
	}
	return progressbar.NewOptions(rows, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Matching"),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond))
}

func rowCount(n int) string {
	if n == 1 {
		return "1 row"
	}
	return strconv.Itoa(n) + " rows"
}

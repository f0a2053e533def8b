package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trimline-go/trimline/internal/lazy"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
)

// ImportOptions says how to load a feed. Nil and zero values mean the defaults.
type ImportOptions struct {
	// Source, Snapshot, Confirmed and DryRun are as in [sqlstock.ImportRequest].
	Source                      string
	Snapshot, Confirmed, DryRun bool
	// RemoveSold deletes the cars that the feed marks as sold, in place of keeping them as sold.
	RemoveSold bool
}

// Report says what an import did, or would do.
type Report struct {
	sqlstock.ImportReport
	// Matched counts the cars that got a trim, and Waiting those that got a question.
	Matched, Waiting int
	// Changes has each car that was changed, in the feed's order, and then those that a
	// snapshot retired. The cars that were added are listed only in a dry run.
	Changes []Change
	// Notes are what was left out or assumed, and the warnings, in the order of their lines.
	Notes []Note
}

// Change is what a row did to a car. Line is 0 for one that a snapshot retired.
type Change struct {
	Line int
	Receipt
}

// Note is a remark on a row.
type Note struct {
	Line int
	Text string
}

// importer is a stock that remembers what each feed has said.
type importer interface {
	Import(ctx context.Context, scope vehicle.Scope, req sqlstock.ImportRequest) (sqlstock.ImportReport, error)
}

// Import keeps the stock in step with a feed, by the rules of [sqlstock.Store.Import].
// Each row is matched and has its gaps filled as in [Desk.Take]. A list that [MatchSheet]
// wrote brings its trims and its answers, which teach the matcher.
//
// A damaged file changes nothing, and a column that is absent or cannot be read leaves
// the stored values alone. A stock that has no such Import method is a [vehicle.ErrInvalid].
// A snapshot that is refused comes with the report of what it would have done. With any other
// error, only the counts of rows are sure to be of what was committed.
func (d *Desk) Import(ctx context.Context, scope vehicle.Scope, f *feed.Feed, opts *ImportOptions) (report Report, err error) {
	run := &importRun{desk: d, scope: scope, ImportOptions: *cmp.Or(opts, &ImportOptions{})}
	defer func(start time.Time) {
		e := vehicle.Event{Operation: vehicle.OperationImport, Scope: scope, Outcome: "dry_run", Err: err}
		if !run.DryRun {
			e.Outcome, e.Count = "imported", report.Added+len(report.Changes)
		}
		d.observe(ctx, e, start)
	}(time.Now())

	stock, ok := d.stock.(importer)
	if !ok {
		return Report{}, invalidf("this stock does not remember what a feed has said, so it cannot import one; take its rows in one by one")
	}
	if err := f.Check(ctx); err != nil {
		return Report{}, err
	}
	if err = run.load(ctx, stock, f); err == nil && !run.DryRun {
		err = run.finish(ctx)
	}
	slices.SortStableFunc(run.Notes, func(a, b Note) int { return a.Line - b.Line })
	return run.Report, err
}

// importRun is one call of [Desk.Import].
type importRun struct {
	desk *Desk
	ImportOptions
	Report
	scope vehicle.Scope
	// sold has the cars that are to be removed.
	sold []int64
	// rowNotes and lessons belong to the goroutine that reads, until it ends.
	rowNotes []Note
	lessons  []match.ConfirmRequest
}

// matchedRow is a row on its way to the stock.
type matchedRow struct {
	sqlstock.Row
	err error
}

// load reads and matches rows on a second goroutine, while the stock writes the earlier ones.
func (run *importRun) load(ctx context.Context, stock importer, f *feed.Feed) (err error) {
	loading, fail := context.WithCancelCause(ctx)
	rows := make(chan *matchedRow, 6000) // a few of the stock's batches, so that reading goes on through a commit
	var reading sync.WaitGroup
	reading.Go(func() {
		defer close(rows)
		if _, err := lazy.Contain("the import", func() (struct{}, error) { return struct{}{}, run.read(loading, f, rows) }); err != nil {
			fail(err) // before the rows end, so that a part of a snapshot never passes for the whole
		}
	})
	run.ImportReport, err = stock.Import(loading, run.scope, sqlstock.ImportRequest{
		Source: run.Source, Snapshot: run.Snapshot, Confirmed: run.Confirmed, DryRun: run.DryRun, Each: run.note,
		Rows: func(yield func(sqlstock.Row, error) bool) {
			for row := range rows {
				if !yield(row.Row, row.err) {
					return
				}
			}
		},
	})
	if ctx.Err() == nil {
		err = cmp.Or(context.Cause(loading), err)
	}
	fail(nil)
	reading.Wait()
	run.Notes = append(run.rowNotes, run.Notes...)
	return err
}

func (run *importRun) read(ctx context.Context, f *feed.Feed, rows chan<- *matchedRow) error {
	for row, err := range f.Rows() {
		if err != nil {
			return err
		}
		if row.Totals {
			run.rowNotes = append(run.rowNotes, Note{row.Line, "the row holds totals and no car, so it is skipped"})
			continue
		}
		out := &matchedRow{sqlstock.Row{Vehicle: row.Vehicle, Raw: row.Raw, Line: row.Line, Unread: row.Unread}, row.Err}
		if row.Err == nil && !row.Sold {
			notes, err := run.match(ctx, &row, &out.Row)
			if err != nil {
				return err
			}
			for _, note := range slices.Concat(row.Notes, notes) {
				run.rowNotes = append(run.rowNotes, Note{row.Line, note})
			}
		}
		select {
		case rows <- out:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// match adds to a row all that can be inferred.
func (run *importRun) match(ctx context.Context, row *feed.Row, out *sqlstock.Row) (notes []string, err error) {
	q := match.Query{Scope: run.scope, Text: row.Text, Hints: row.Hints, MaxCandidates: 1}
	q.Scope.Class = cmp.Or(row.Vehicle.Class, q.Scope.Class)
	result, notes, err := run.search(ctx, &q, row)
	if err != nil {
		return nil, err
	}
	f, err := run.desk.infer(ctx, &row.Vehicle, &q, result)
	if err != nil {
		return nil, err
	}
	if len(row.Answers) > 0 && f.Catalog.ID != "" { // a person chose it
		out.Vehicle.Catalog = f.Catalog
		if teaches(row.Answers[len(row.Answers)-1]) {
			run.lessons = append(run.lessons, match.ConfirmRequest{Scope: q.Scope, Text: q.Text, Trim: f.Catalog})
		}
	}
	if row.DaysInStock != nil {
		f.StockedOn = sale.Day(run.desk.opts.Now().AddDate(0, 0, -*row.DaysInStock))
	}
	out.Inferred = parts.Pick(&f.Vehicle, parts.Lacking(&out.Vehicle, &f.Vehicle)...)
	return append(notes, f.warnings...), nil
}

// search returns nil for a row that is not to be matched, or cannot be.
func (run *importRun) search(ctx context.Context, q *match.Query, row *feed.Row) (_ *match.Result, notes []string, err error) {
	if run.desk.opts.Matcher == nil {
		return nil, nil, nil
	}
	result, err := run.desk.opts.Matcher.Search(ctx, *q)
	if errors.Is(err, vehicle.ErrInvalid) {
		return nil, []string{"the row is not matched: " + err.Error()}, nil
	}
	if err != nil || row.Vehicle.Catalog.ID != "" {
		return &result, nil, err
	}
	_, problem, err := replay(ctx, run.desk.opts.Matcher, q, &result, row.Answers)
	if problem == "" {
		return &result, nil, err
	}
	if result.Status == match.HighConfidence { // but the person meant something else, so ask
		q.Threshold = 1
		result, err = run.desk.opts.Matcher.Search(ctx, *q)
	}
	return &result, []string{problem}, err
}

// note is the stock's [sqlstock.ImportRequest.Each].
func (run *importRun) note(row sqlstock.Row, before, after vehicle.Vehicle) {
	notef := func(format string, args ...any) {
		run.Notes = append(run.Notes, Note{row.Line, fmt.Sprintf(format, args...)})
	}
	saysSold := row.Vehicle.Status == vehicle.Sold
	switch {
	case after.ID == 0:
		notef("sold, so not loaded")
		return
	case saysSold && run.RemoveSold:
		notef("sold, so vehicle %d is deleted", after.ID)
		run.sold = append(run.sold, after.ID)
		return
	case before.Status == vehicle.Sold:
		if !saysSold {
			notef("%s is sold, and stays so until it is marked available", samecar.Label(&before))
		}
		return
	}
	if after.Catalog.ID != "" && after.Catalog != before.Catalog {
		run.Matched++
	}
	if after.Review.Question != "" && before.Review.Question == "" {
		run.Waiting++
	}
	switch {
	case before.ID != 0:
		r := receipt(before, after)
		for _, warning := range r.Warnings {
			if !strings.HasPrefix(warning, "VIN ") { // which the row has a note about already
				notef("%s", warning)
			}
		}
		run.Changes = append(run.Changes, Change{row.Line, r})
	case run.DryRun:
		after.ID = 0 // it was rolled back
		run.Changes = append(run.Changes, Change{row.Line, Receipt{Outcome: Created, Vehicle: after}})
	}
}

// finish does what had to wait for the commit.
func (run *importRun) finish(ctx context.Context) error {
	for _, id := range run.sold {
		if err := run.desk.stock.Delete(ctx, run.scope, id); err != nil && !errors.Is(err, vehicle.ErrNotFound) {
			return err
		}
	}
	for _, lesson := range run.lessons {
		if _, err := run.desk.opts.Matcher.Confirm(ctx, lesson); err != nil {
			return err
		}
	}
	return nil
}

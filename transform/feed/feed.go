package feed

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/vehicle"
)

// Options says what a file leaves unsaid. Nil and zero values mean the defaults.
type Options struct {
	// Country is a code as in [vehicle.Scope]. It gives the unit of a bare mileage and,
	// where we know them, the currency of a bare price and the order of day and month.
	// Without it they follow each row's address or the file's currency, with a note.
	Country string
	// MileageUnit and Currency are for figures that state none, whatever the country.
	MileageUnit vehicle.DistanceUnit
	Currency    string
	// Columns maps a field, such as "price", to the header that holds it. An
	// empty header leaves the field out.
	Columns map[string]string
	// Words adds the caller's own words for what cells and titles say, as in [vehicle.ParserOptions].
	Words string
	// Encoding names the encoding of text, such as "windows-1252". The default is
	// UTF-8. XML declares its own.
	Encoding string
	// Sheet names the sheet of a workbook, or the file in a zip, when several could be meant.
	Sheet string
	// DecodeVIN, such as vin.Hints, names the cars of a file that has no column for make or
	// model, and reads what is left of a VIN whose end is hidden by asterisks.
	DecodeVIN func(vin string) vehicle.Hints
}

// Row is one car of a feed.
type Row struct {
	// Line is where the row starts in its file, from 1.
	Line int
	// Vehicle has passed [vehicle.Vehicle.Normalize], or is zero when Err is set.
	Vehicle vehicle.Vehicle
	// Sold reports that the feed lists the car as sold or withdrawn, as its Status does.
	Sold bool
	// Unread lists the JSON paths, such as "price", about which the row says nothing,
	// because the file has no such column or the cell could not be read. An empty
	// cell does say something: that the car has no such value.
	Unread []string
	// DaysInStock is set when the row counts them, in place of giving a day.
	DaysInStock *int
	// Text and Hints are what to match the car by, and Answers are a person's
	// answers to the questions of a list that was matched before.
	Text    string
	Hints   vehicle.Hints
	Answers []string
	// Raw is a JSON object of the row's filled cells, as written. It does not
	// depend on the order of rows or columns.
	Raw string
	// Notes say what was left out or assumed. Rows with the same cause have the same note.
	Notes []string
	// Err is why the row cannot be used. It wraps [vehicle.ErrInvalid].
	Err error
	// Totals says that the reason is that it sums up the other rows.
	Totals bool
}

// Feed is an open file. It is not safe for concurrent use.
type Feed struct {
	layout *layout
	table  *table.Table
	// checked says that the file has been read to its end.
	checked bool
}

// Open opens a file and places its columns. A file that is no list of cars, or
// is past a limit, is a [vehicle.ErrInvalid]. The limits are 512 MiB in a file,
// 2,000,000 rows, 1 MiB in a row, 2,000 columns and 32 levels of nesting.
func Open(path string, opts *Options) (*Feed, error) {
	return open(opts, func(reading table.Options) (*table.Table, error) { return table.Open(path, reading) })
}

// Read is like [Open] for what r holds. A regular file is read in place and
// must stay open; anything else is first copied into memory.
func Read(r io.Reader, opts *Options) (*Feed, error) {
	return open(opts, func(reading table.Options) (*table.Table, error) { return table.Read(r, reading) })
}

func open(opts *Options, openTable func(table.Options) (*table.Table, error)) (*Feed, error) {
	o, err := opts.normalize()
	if err != nil {
		return nil, err
	}
	t, err := openTable(column.ListOptions(o.Columns, o.Encoding, o.Sheet))
	if err != nil {
		return nil, err
	}
	l, err := newLayout(t.Header, t.Sample(), o)
	if err != nil {
		defer t.Close()
		return nil, t.Explain(err)
	}
	return &Feed{layout: l, table: t}, nil
}

// Rows yields the rows, from the first each time it is called. An error means
// that the rest of the file cannot be read, and ends the sequence. The fault of
// a single row is in [Row.Err].
func (f *Feed) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if f.layout.opts.Country == "" {
			_ = f.Check(context.Background()) // for the file's currency; the rows meet any error again
		}
		for record, err := range f.table.Rows() {
			if err != nil {
				yield(Row{}, err)
				return
			}
			if !yield(f.layout.read(record), nil) {
				return
			}
		}
	}
}

// Check reads the file through and returns the error that would end [Feed.Rows], if any. Call it
// first, so that a damaged file changes nothing, and so that the context can stop a long read.
func (f *Feed) Check(ctx context.Context) error {
	needsCurrency := f.layout.opts.Country == ""
	if f.checked || f.table.Sound && !needsCurrency {
		return ctx.Err()
	}
	seen := currencies{}
	for record, err := range f.table.Rows() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if needsCurrency && record.Err == nil {
			seen.add(f.layout, record.Cells)
		}
	}
	f.checked, f.layout.currency = true, seen.sole()
	return nil
}

// Country returns the code of [Options.Country], which may have been given by its name.
func (f *Feed) Country() string { return f.layout.opts.Country }

// UnusedColumns lists the headers of the columns that are not read, other than into [Row.Raw].
func (f *Feed) UnusedColumns() []string { return f.layout.unused() }

// Close releases the file.
func (f *Feed) Close() error { return f.table.Close() }

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{vehicle.ErrInvalid}, args...)...)
}

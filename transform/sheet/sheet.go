// Package sheet reads a stock list as descriptions to match, and writes the same
// rows back with columns added.
//
//	list, err := sheet.Open("stock.csv", nil)
//	...
//	out, err := list.Create("matched.xlsx", sheet.Column{Name: "trim"})
//	...
//	defer out.Close()
//	for row, err := range list.Rows() {
//		// Search with row.Text and row.Hints.
//		err = out.Write(row, name)
//	}
//	err = out.Commit()
//
// Both sides stream. Package intake has the columns that "trimline batch" adds. To
// turn a list into vehicles, use package feed instead.
package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// Options adjusts how a list is read. Nil and zero values mean the defaults.
type Options struct {
	// Country settles whether 01/02/2019 is in January and whether a bare mileage is in miles.
	Country string
	// Encoding names the encoding of a text file, such as "windows-1252". The default is UTF-8.
	Encoding string
	// Sheet names the sheet of a workbook, or the file in a zip, when several could be meant.
	Sheet string
	// Columns maps a field to the header of its column, as in {"description": "Auto"},
	// for headers that are not recognised. An empty header leaves a field out.
	Columns map[string]string
	// Words adds the caller's own words for what cells say, as in [vehicle.ParserOptions].
	Words string
}

// List is an open stock list. It is not safe for concurrent use.
type List struct {
	path    string
	opts    Options
	table   *table.Table
	layout  *column.Layout
	matched column.Matched
}

// Row is one car.
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line int
	// Cells are the row as it was written, in the order of [List.Header].
	Cells []string
	// Text describes the car. It is the title or description column, with any of
	// the make, model and version columns that this lacks.
	Text string
	// Hints holds the other columns, such as year, fuel, gearbox and power.
	Hints vehicle.Hints
	// Class is the row's own, when the list has a column that tells cars from vans.
	Class vehicle.Class
	// Answers are a person's, in order, to the questions of a list that was matched before.
	Answers []string
	// Notes names the cells that could not be read and so gave no hint, and a date in another country's order.
	Notes []string
	// Err is a [vehicle.ErrInvalid] when this row alone cannot be matched. It can still be written.
	Err error

	from table.Row
}

// Open opens CSV, TSV, JSON, JSON Lines, XML or XLSX, zipped or not, with headers in
// English, Italian, German, French, Spanish or Dutch. A file that is broken, or has
// neither a description nor a model column, is a [vehicle.ErrInvalid].
func Open(path string, opts *Options) (*List, error) {
	l := &List{path: path, opts: *cmp.Or(opts, &Options{})}
	scope, err := vehicle.Scope{Country: l.opts.Country}.Normalize()
	if err != nil {
		return nil, err
	}
	l.opts.Country = scope.Country
	lex, err := lexicon.New(l.opts.Words)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", vehicle.ErrInvalid, err)
	}
	l.table, err = table.Open(path, column.ListOptions(l.opts.Columns, l.opts.Encoding, l.opts.Sheet))
	if errors.As(err, new(*fs.PathError)) {
		return nil, err // It names the file already.
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := l.place(lex); err != nil {
		defer l.Close()
		return nil, fmt.Errorf("%s: %w", path, l.table.Explain(err))
	}
	return l, nil
}

func (l *List) place(lex *lexicon.Lexicon) (err error) {
	l.matched = column.FindMatched(l.table.Header)
	if l.layout, err = column.PlaceList(l.matched.Hide(l.table.Header), l.table.Sample(), l.opts.Columns, column.Words(lex.Value).Sure()); err != nil {
		return err
	}
	if l.layout.Has(column.Title) || l.layout.Has(column.Description) || l.layout.Has(column.Model) {
		return nil
	}
	return fmt.Errorf("%w: line %d: no column is known to hold a description or a model; map one by hand, as in --column description=HEADER, "+
		"or put the header Description above a bare list; the columns are %s",
		vehicle.ErrInvalid, max(l.table.HeaderLine, 1), column.List(l.table.Header))
}

// Close releases the file.
func (l *List) Close() error { return l.table.Close() }

// Header returns the names of the columns as they were written.
func (l *List) Header() []string { return l.table.Header }

// UnusedColumns lists the headers of the columns that give a row neither text nor hints. They are copied all the same.
func (l *List) UnusedColumns() []string { return l.layout.UnusedByHints() }

// Rows yields the rows that are not empty, from the first each time it is
// called. An error means that the rest cannot be read, and ends the sequence.
func (l *List) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range l.table.Rows() {
			if err != nil {
				yield(Row{}, fmt.Errorf("%s: %w", l.path, err))
				return
			}
			if !yield(l.read(row), nil) {
				return
			}
		}
	}
}

func (l *List) read(from table.Row) Row {
	row := Row{Line: from.Line, Cells: from.Cells, from: from}
	if from.Err != nil {
		row.Err = fmt.Errorf("%w: %w", vehicle.ErrInvalid, from.Err)
		return row
	}
	if l.layout.IsTotal(row.Cells) {
		row.Err = column.ErrTotal
		return row
	}
	if row.Err = l.layout.CheckIsCar(row.Cells); row.Err != nil {
		return row
	}
	row.Answers = l.matched.Answers(row.Cells)
	var problems []error
	row.Hints, problems = l.layout.Hints(row.Cells, l.opts.Country)
	var err error
	if row.Class, err = l.layout.Class(row.Cells); err != nil {
		problems = append(problems, column.Problem(l.layout.Header(row.Cells, column.Class), err))
	}
	for _, problem := range problems {
		row.Notes = append(row.Notes, problem.Error())
	}
	for i, name := range l.table.Header {
		if from.Unsaved(i) {
			row.Notes = append(row.Notes, column.UnsavedNote(name))
		}
	}
	if note := l.layout.DateNote(row.Cells, l.opts.Country); note != "" {
		row.Notes = append(row.Notes, note)
	}
	if row.Text = l.layout.Describe(row.Cells); row.Text == "" {
		row.Err = fmt.Errorf("%w: the row describes no car", vehicle.ErrInvalid)
	}
	return row
}

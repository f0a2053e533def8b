package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/internal/matching/inmemory"
	"github.com/trimline-go/trimline/vehicle"
)

// maxNameBytes bounds a row's make, model and name together.
const maxNameBytes = 1024

// Report accounts for every row of a file: Rows is Trims + Repeats + len(Skipped).
type Report struct {
	// File is the path given to [Open].
	File string `json:"file,omitempty"`
	// Layout names the publisher of an official file, and is empty for any other.
	Layout string `json:"layout,omitempty"`
	// Rows counts the rows below the header that are not empty.
	Rows int `json:"rows"`
	// Trims counts those that became a trim.
	Trims int `json:"trims"`
	// Repeats counts those that say the same as an earlier one.
	Repeats int `json:"repeats"`
	// Skipped are the rows that were left out.
	Skipped []Note `json:"skipped,omitempty"`
	// Incomplete are the rows that were kept without a cell, because it is
	// missing, or holds a word that is not known or a figure that no car has.
	Incomplete []Note `json:"incomplete,omitempty"`
	// UnusedColumns are the headers of a user's file that gave no field.
	UnusedColumns []string `json:"unusedColumns,omitempty"`
}

// Note says what is wrong with one row.
type Note struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// String gives the line and the reason.
func (n Note) String() string { return fmt.Sprintf("line %d: %s", n.Line, n.Reason) }

// Reports returns one report for each file that the catalogue was read from.
func (c *Catalog) Reports() []Report {
	return slices.Clone(c.reports)
}

// loader builds a catalogue from the rows of a table.
type loader struct {
	*inmemory.Builder
	read rowReader
	// cells is what read reads values with.
	cells *cellReader
	// contents has the hash of each trim whose id is not that hash, by its id.
	contents map[string]string
	// provider overrides a row's own, and fallback stands in for it.
	provider, fallback string
	report             Report
}

func (l *loader) load(t *table.Table) (*Catalog, error) {
	if err := l.addRows(t); err != nil {
		return nil, err
	}
	switch report := l.report; {
	case report.Rows == 0:
		return nil, fmt.Errorf("%w: there are no rows below the header", vehicle.ErrInvalid)
	case report.Trims == 0:
		return nil, fmt.Errorf("%w: no row can be used: %s", vehicle.ErrInvalid, report.Skipped[0])
	default:
		return &Catalog{held: inmemory.Of(l.Index()), reports: []Report{report}}, nil
	}
}

// readRow is a row, and what was made of it.
type readRow struct {
	table.Row
	trim     vehicle.Trim
	problems []error
	// forID is the trim as the recipe for ids reads it, when that differs.
	forID *vehicle.Trim
}

// addRows files each chunk of rows on another goroutine while it reads the next, which saves a third of the time.
func (l *loader) addRows(t *table.Table) error {
	const chunk = 512
	var filing sync.WaitGroup
	defer filing.Wait()
	var rows, spare []readRow
	file := func() {
		filing.Wait()
		rows, spare = spare[:0], rows
		filing.Go(func() {
			for i := range spare {
				l.report.Rows++
				if err := l.addRow(&spare[i]); err != nil {
					l.report.Skipped = append(l.report.Skipped, Note{spare[i].Line, err.Error()})
				}
			}
		})
	}
	for row, err := range t.Rows() {
		if err != nil {
			return err
		}
		read := readRow{Row: row}
		if row.Err == nil {
			l.cells.fill(&read, l.read)
		}
		if rows = append(rows, read); len(rows) == chunk {
			file()
		}
	}
	file()
	return nil
}

func (l *loader) addRow(row *readRow) error {
	if row.Err != nil {
		return row.Err
	}
	trim, problems := row.trim, row.problems
	if i := slices.IndexFunc(problems, func(err error) bool { return !column.Doubtful(err) }); i >= 0 {
		return problems[i]
	}
	if len(trim.Make)+len(trim.Model)+len(trim.Name) > maxNameBytes {
		return fmt.Errorf("the names are longer than the limit of %d bytes", maxNameBytes)
	}
	// Cells are slices of their whole line, which the catalogue should not keep alive.
	trim.Provider = cmp.Or(l.provider, strings.Clone(trim.Provider), l.fallback)
	trim.ID, trim.Name, trim.Generation = strings.Clone(trim.ID), strings.Clone(trim.Name), strings.Clone(trim.Generation)
	if trim.ID == "" {
		if trim.ID = l.newID(trim, row.forID); trim.ID == "" {
			l.report.Repeats++
			return nil
		}
	}
	if err := l.Add(trim); err != nil {
		return err
	}
	l.report.Trims++
	if row.Missing > 0 {
		problems = append(problems, fmt.Errorf("the row has %d cells and the header %d", len(row.Cells)-row.Missing, len(row.Cells)))
	}
	if len(problems) > 0 {
		l.report.Incomplete = append(l.report.Incomplete, Note{row.Line, column.Reasons(problems)})
	}
	return nil
}

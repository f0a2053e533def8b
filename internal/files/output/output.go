// Package output writes rows as CSV, TSV, XLSX, JSON or JSON Lines, in such a way
// that package table reads the same cells back and a spreadsheet runs none of them.
package output

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/table"
)

// Column is a column of the file.
type Column struct {
	Name string
	// Numeric makes a value such as "0.93" a number in XLSX and JSON, and gives it
	// a decimal comma in CSV with semicolons.
	Numeric bool
	// Copied says that the cells come from the file that [Row.From] was read from.
	Copied bool
}

// Options says what kind of file to write.
type Options struct {
	// Format is csv, tsv, xlsx, json, jsonl or ndjson.
	Format string
	// Semicolons parts the cells of CSV, and Marked starts text with a byte-order mark.
	Semicolons, Marked bool
	// ForMachines leaves a telephone number, which holds no word that could be run, without a guard.
	ForMachines bool
	// From1904 is as in [table.Table].
	From1904 bool
}

// Row is a row to write.
type Row struct {
	// Cells has one for each column, and then any that the row had too many.
	Cells []string
	// From is the row that the copied cells were read from, if any. They keep their types.
	From table.Row
	// Choices, if any, are offered as a drop-down list in the cell at ChoiceColumn, where the format has those.
	Choices      []string
	ChoiceColumn int
}

// Writer writes one file.
type Writer struct {
	buffer  *bufio.Writer
	format  format
	columns []Column
}

// format writes one kind of file.
type format interface {
	write(row Row) error
	finish() error
	close() error
}

// ErrFormat is the error for a format that is not known.
var ErrFormat = errors.New("unknown format")

// New starts a file with its header. The writer must be closed.
func New(to io.Writer, columns []Column, opts Options) (*Writer, error) {
	w := &Writer{buffer: bufio.NewWriter(to), columns: columns}
	var err error
	switch opts.Format {
	case "csv", "tsv":
		w.format, err = newDelimited(w, opts)
	case "xlsx":
		w.format, err = newWorkbook(w, opts)
	case "json", "jsonl", "ndjson":
		w.format = &objects{w: w, list: opts.Format == "json"}
	default:
		return nil, ErrFormat
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Write writes a row, and may change its cells.
func (w *Writer) Write(row Row) error { return w.format.write(row) }

// Finish ends the file.
func (w *Writer) Finish() error {
	if err := w.format.finish(); err != nil {
		return err
	}
	return w.buffer.Flush()
}

// Close releases what the writer holds.
func (w *Writer) Close() error { return w.format.close() }

func (w *Writer) header() Row {
	names := make([]string, len(w.columns))
	for i, c := range w.columns {
		names[i] = c.Name
	}
	return Row{Cells: names}
}

func (w *Writer) column(i int) Column {
	if i < len(w.columns) {
		return w.columns[i]
	}
	return Column{}
}

var decimal = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?$`)

// numeric reports whether a cell is in a numeric column and holds a number.
func (w *Writer) numeric(i int, cell string) bool {
	return w.column(i).Numeric && decimal.MatchString(cell)
}

// UnusedName returns the name, with a suffix such as "_2" if it is taken.
func UnusedName(name string, used []string) string {
	candidate := name
	for n := 2; slices.ContainsFunc(used, func(u string) bool { return strings.EqualFold(u, candidate) }); n++ {
		candidate = fmt.Sprintf("%s_%d", name, n)
	}
	return candidate
}

package sheet

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/output"
	"github.com/trimline-go/trimline/vehicle"
)

// Column is a column to add.
type Column struct {
	// Name gets a suffix such as "_2" if the list has a column of that name. In a
	// list that was matched before, it takes the place of the one that matching added.
	Name string
	// Numeric makes a value such as "0.93" a number in XLSX and JSON, and gives it
	// a decimal comma in CSV with semicolons.
	Numeric bool
}

// Writer writes a list's rows with columns added. Nothing appears at its path
// until [Writer.Commit].
type Writer struct {
	path string
	file *os.File
	out  *output.Writer
	// width is how many columns the list has, and places where each added one goes.
	width  int
	places []int
	// columns counts them all.
	columns int
}

// Create starts a copy of the list, in the format that the path's extension
// names: .csv, .tsv, .xlsx, .json, .jsonl or .ndjson. Text is UTF-8, and CSV keeps
// the list's semicolons. A cell that a spreadsheet would run as a formula stays
// text: in CSV and TSV it gets an apostrophe in front, which reading takes off
// again. From XLSX to XLSX, the rows that are read after this call keep their cells' types.
//
// Another extension, or the list's own path, is a [vehicle.ErrInvalid].
func (l *List) Create(path string, added ...Column) (*Writer, error) {
	mode := os.FileMode(0o666)
	if existing, err := os.Stat(path); err == nil {
		if own, err := os.Stat(l.path); err == nil && os.SameFile(own, existing) {
			return nil, fmt.Errorf("%w: %s is the input; write to another file", vehicle.ErrInvalid, path)
		}
		if !existing.Mode().IsRegular() {
			return nil, fmt.Errorf("%w: %s is not a regular file", vehicle.ErrInvalid, path)
		}
		mode = existing.Mode().Perm()
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".trimline-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	w := &Writer{path: path, file: file, width: len(l.Header())}
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	l.table.KeepTypes = format == "xlsx"
	w.out, err = output.New(file, w.place(l, added), output.Options{
		Format: format, Semicolons: l.table.Separator == ';', From1904: l.table.From1904,
		// Excel needs a byte-order mark to show UTF-8, and scripts trip over one, so do as the input did.
		Marked: l.table.Marked || l.opts.Encoding != "",
	})
	if errors.Is(err, output.ErrFormat) {
		err = fmt.Errorf("%w: %s must end in .csv, .tsv, .xlsx, .json or .jsonl", vehicle.ErrInvalid, path)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// place returns the list's columns with the added ones.
func (w *Writer) place(l *List, added []Column) (columns []output.Column) {
	names := slices.Clone(l.Header())
	for _, name := range names {
		columns = append(columns, output.Column{Name: name, Copied: true})
	}
	for _, c := range added {
		i, replaces := l.matched[c.Name]
		if !replaces {
			i, names, columns = len(names), append(names, output.UnusedName(c.Name, names)), append(columns, output.Column{})
		}
		columns[i], w.places = output.Column{Name: names[i], Numeric: c.Numeric}, append(w.places, i)
	}
	w.columns = len(columns)
	return columns
}

// Write writes a row of the list, and one value for each added column. Cells
// that a row has beyond the header go last, so that the added ones stay in line.
func (w *Writer) Write(row Row, values ...string) error {
	return w.WriteChoices(row, 0, nil, values...)
}

// WriteChoices is like [Writer.Write]. In XLSX it also offers choices, as a
// drop-down list, in one of the added columns, which count from 0.
func (w *Writer) WriteChoices(row Row, column int, choices []string, values ...string) error {
	if len(row.Cells) < w.width || len(values) != len(w.places) || len(choices) > 0 && (column < 0 || column >= len(values)) {
		return fmt.Errorf("%w: a row needs %d cells and %d values, and its choices go with one of those", vehicle.ErrInvalid, w.width, len(w.places))
	}
	out := output.Row{Cells: slices.Concat(row.Cells[:w.width], make([]string, w.columns-w.width), row.Cells[w.width:]), From: row.from}
	for i, value := range values {
		out.Cells[w.places[i]] = value
	}
	if out.From.Line = row.Line; len(choices) > 0 {
		out.Choices, out.ChoiceColumn = choices, w.places[column]
	}
	return w.out.Write(out)
}

// Commit finishes the file and puts it in place, replacing any that was there.
func (w *Writer) Commit() error {
	defer w.Close()
	for _, step := range []func() error{w.out.Finish, w.file.Sync, w.file.Close} {
		if err := step(); err != nil {
			return fmt.Errorf("cannot write %s: %w", w.path, err)
		}
	}
	return os.Rename(w.file.Name(), w.path)
}

// Close throws away what was written, unless it was committed.
func (w *Writer) Close() error {
	w.file.Close() // a second close fails, and the content no longer matters
	err := os.RemoveAll(w.file.Name())
	if w.out != nil {
		err = errors.Join(err, w.out.Close())
	}
	return err
}

// Package table reads the rows of a file as people save it: CSV with any of the
// usual separators, JSON, JSON Lines, XML or XLSX, zipped or not.
//
//	t, err := table.Open(path, table.Options{Known: column.Known})
//	...
//	defer t.Close()
//	for row, err := range t.Rows() { ... }
//
// The format is told from the content, never from the name. A title above the
// header, empty rows and repeats of the header are passed over. Cells are text;
// package column gives them meaning. Every error about a file's content wraps
// [vehicle.ErrInvalid] and names the line where there is one.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// The limits. A file past one of them is refused.
const (
	MaxFileBytes = 512 << 20 // as stored, and again when unzipped
	MaxRowBytes  = 1 << 20
	MaxRows      = 2_000_000 // empty ones included
	MaxColumns   = 2000
	MaxDepth     = 32 // of objects within a JSON row, or of XML elements
)

// Options says how to read a file.
type Options struct {
	// Encoding names the encoding of text, such as "windows-1252". The default is UTF-8.
	Encoding string
	// Sheet names the sheet of a workbook, or the file in a zip, when several could be meant.
	Sheet string
	// Known reports whether a cell is a header that the caller understands. The
	// header is the row near the top with most such cells, or else the widest.
	Known func(cell string) bool
	// Essential reports whether a known header is one that only a row has, as "make" is and
	// "url" is not. It tells the rows of JSON and XML from the lists around and within them.
	Essential func(cell string) bool
	// Under returns the header of a column that has a name below a group's label, as
	// "kW" may be below "Power". Without it a header is one row.
	Under func(group, name string) string
}

// Row is one row below the header. The caller may keep it.
type Row struct {
	// Line is where the row starts, from 1.
	Line int
	// Cells has one entry for each header, as written. Nested objects and elements are
	// spread over headers such as "engine.power". A list of strings is joined with "|",
	// any other list stays JSON, and repeated elements are on a line each.
	Cells []string
	// Missing counts the cells that a line of text lacked at its end. They are empty in Cells.
	Missing int
	// Cut says that the file ends within such a line, whose last cell may then be cut too.
	Cut bool
	// Stored has the first cells of a workbook's row, when the sheet has formulas or [Table.KeepTypes] is set.
	Stored []Stored
	// JSON is the row's object, when the file is JSON.
	JSON []byte
	// Err says why this row alone cannot be trusted, without its line. A row
	// that is wider than the header keeps all its cells.
	Err error
}

// Unsaved reports whether a cell is empty for being a formula without its result.
func (r Row) Unsaved(column int) bool {
	return column < len(r.Stored) && r.Stored[column].Kind == Unsaved
}

// Table is an open file. Its rows are streamed, not held.
type Table struct {
	// Header has the names of the columns as written. Some may be empty.
	Header []string
	// HeaderLine is the header's last line, or 0 for JSON and XML.
	HeaderLine int
	// Separator is the one that a text file uses, or 0.
	Separator byte
	// Size is the file's, in bytes as stored.
	Size int64
	// Marked is true when text begins with UTF-8's byte-order mark.
	Marked bool
	// From1904 is true for a workbook that counts its dates from that year.
	From1904 bool
	// Sound says that the file has been read to its end, so that [Table.Rows] meets no error.
	Sound bool
	// KeepTypes, which the caller may set, fills in [Row.Stored].
	KeepTypes bool

	opts     Options
	encoding encoding.Encoding
	records  records
	closers  []io.Closer
	// headerRows has the header as written, and asked what [Options.Known] has said.
	headerRows [][]string
	asked      map[string]bool
	// readings has each way to read rows that was tried: by each separator, or from each sheet.
	readings []records
}

// records reads a file from its start each time it is ranged over.
type records = iter.Seq2[Row, error]

// Open opens a file and finds its header.
func Open(path string, opts Options) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t, err := Read(f, opts)
	if err != nil {
		f.Close()
		return nil, err
	}
	t.closers = append(t.closers, f)
	return t, nil
}

// Read finds the header of what r holds. A regular file is read in place and
// must stay open; anything else is first copied into memory.
func Read(r io.Reader, opts Options) (*Table, error) {
	t := &Table{opts: opts, encoding: encoding.Nop, asked: map[string]bool{}}
	if err := t.SetEncoding(opts.Encoding); err != nil {
		return nil, err
	}
	content, err := randomAccess(r)
	if err != nil {
		return nil, err
	}
	t.Size = content.Size()
	if err := t.unpack(content); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// SetEncoding changes the encoding in which rows are read, for a caller that
// learns it from the header. An empty name changes nothing.
func (t *Table) SetEncoding(name string) error {
	if name == "" {
		return nil
	}
	enc, err := htmlindex.Get(name)
	if err != nil {
		return invalid("unknown encoding %.40q; try windows-1252, iso-8859-15 or utf-16", name)
	}
	if canonical, _ := htmlindex.Name(enc); canonical == "utf-8" {
		enc = encoding.Nop // the UTF-8 decoder would replace bad bytes in silence
	}
	t.encoding = enc
	return nil
}

// Close releases the file.
func (t *Table) Close() error {
	var err error
	for _, c := range t.closers {
		err = errors.Join(err, c.Close())
	}
	return err
}

// Rows yields the rows, from the first each time it is called. An error means
// that the rest of the file cannot be read, and ends the sequence.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range limited(t.records) {
			if err != nil {
				yield(Row{}, err)
				return
			}
			if row.Line <= t.HeaderLine || row.Err == nil && blank(row.Cells) || t.repeatsHeader(row.Cells) {
				continue
			}
			if t.fit(&row); !yield(row, nil) {
				return
			}
		}
	}
}

// Sample returns the cells of the first rows, by which a caller may tell what a column holds.
func (t *Table) Sample() (sample [][]string) {
	const most = 200
	for row, err := range t.Rows() {
		if err != nil || len(sample) == most {
			break // reading the rows meets the error again
		}
		if row.Err == nil {
			sample = append(sample, row.Cells)
		}
	}
	return sample
}

// limited ends the rows with an error once there are too many.
func limited(rows records) records {
	return func(yield func(Row, error) bool) {
		count := 0
		for row, err := range rows {
			if count++; count > MaxRows {
				err = tooManyRows(row.Line)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// fit gives a row the header's width.
func (t *Table) fit(row *Row) {
	switch have, want := len(row.Cells), len(t.Header); {
	case have < want:
		if t.Separator != 0 && !blank(t.Header[have:]) {
			row.Missing = want - have
		}
		row.Cells = append(row.Cells, make([]string, want-have)...)
	case blank(row.Cells[want:]):
		row.Cells = row.Cells[:want]
	default:
		row.Err = fmt.Errorf("the row has %d cells and the header %d", have, want)
	}
	row.Cut = row.Cut && row.Missing > 0
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func randomAccess(r io.Reader) (*io.SectionReader, error) {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > MaxFileBytes {
				return nil, tooLarge()
			}
			return io.NewSectionReader(f, 0, info.Size()), nil
		}
	}
	data, err := io.ReadAll(&capped{r: r, left: MaxFileBytes, err: tooLarge()})
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// capped fails with err once more than left bytes have been read.
type capped struct {
	r    io.Reader
	left int64
	err  error
}

func (c *capped) Read(p []byte) (int, error) {
	if c.left < 0 {
		return 0, c.err
	}
	n, err := c.r.Read(p[:min(int64(len(p)), c.left+1)])
	if c.left -= int64(n); c.left < 0 {
		return n, c.err
	}
	return n, err
}

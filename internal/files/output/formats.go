package output

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/files/table"
)

// delimited is CSV or TSV.
type delimited struct {
	w           *Writer
	csv         *csv.Writer
	forMachines bool
}

func newDelimited(w *Writer, opts Options) (format, error) {
	if opts.Marked {
		_, _ = w.buffer.WriteString("\ufeff") // the buffer keeps any error for Finish
	}
	d := delimited{w, csv.NewWriter(w.buffer), opts.ForMachines}
	if opts.Format == "tsv" {
		d.csv.Comma = '\t'
	} else if opts.Semicolons {
		d.csv.Comma = ';'
	}
	return d, d.write(w.header())
}

var telephone = regexp.MustCompile(`^\+[\d ().-]+$`)

func (d delimited) write(row Row) error {
	for i, cell := range row.Cells {
		switch {
		case d.w.numeric(i, cell):
			if d.csv.Comma == ';' { // spreadsheets that save with semicolons would read 0.930 as 930
				row.Cells[i] = strings.Replace(cell, ".", ",", 1)
			}
		case table.NeedsGuard(cell) && (!d.forMachines || !telephone.MatchString(cell)):
			row.Cells[i] = "'" + cell
		}
	}
	return d.csv.Write(row.Cells)
}

func (d delimited) finish() error {
	d.csv.Flush()
	return d.csv.Error()
}

func (delimited) close() error { return nil }

// objects is a JSON list or JSON Lines.
type objects struct {
	w    *Writer
	list bool
	keys []string
	rows int
}

// key names a column, even one whose header is empty, repeated or missing.
func (o *objects) key(i int) string {
	if i == len(o.keys) {
		o.keys = append(o.keys, UnusedName(cmp.Or(o.w.column(i).Name, "column_"+strconv.Itoa(i+1)), o.keys))
	}
	return o.keys[i]
}

// write keeps a row that came from JSON as it was, with its nesting and its numbers.
func (o *objects) write(row Row) error {
	members, err := o.copied(row.From.JSON)
	if err != nil {
		return err
	}
	for i, cell := range row.Cells {
		key := o.key(i)
		if row.From.JSON != nil && o.w.column(i).Copied {
			continue
		}
		value, _ := json.Marshal(cell) // a string always can be
		if o.w.numeric(i, cell) {
			value = []byte(cell)
		} else if cell == "" {
			value = []byte("null")
		}
		members = append(members, member(key, value))
	}
	before, after := "", "\n"
	if o.rows++; o.list && o.rows == 1 {
		before, after = "[\n", ""
	} else if o.list {
		before, after = ",\n", ""
	}
	_, err = fmt.Fprintf(o.w.buffer, "%s{%s}%s", before, bytes.Join(members, []byte(",")), after)
	return err
}

func member(key string, value []byte) []byte {
	quoted, _ := json.Marshal(key) // a string always can be
	return slices.Concat(quoted, []byte(":"), value)
}

// copied returns the members of an object, less those that a new column replaces.
func (o *objects) copied(object []byte) (members [][]byte, err error) {
	if object == nil {
		return nil, nil
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, object); err != nil {
		return nil, err
	}
	d := json.NewDecoder(&compact)
	for _, err = d.Token(); err == nil && d.More(); {
		token, _ := d.Token() // the object is known to be valid JSON
		key, _ := token.(string)
		var value json.RawMessage
		if err = d.Decode(&value); !slices.ContainsFunc(o.w.columns, func(c Column) bool { return !c.Copied && c.Name == key }) {
			members = append(members, member(key, value))
		}
	}
	return members, err
}

func (o *objects) finish() (err error) {
	if o.list && o.rows == 0 {
		_, err = o.w.buffer.WriteString("[]\n")
	} else if o.list {
		_, err = o.w.buffer.WriteString("\n]\n")
	}
	return err
}

func (*objects) close() error { return nil }

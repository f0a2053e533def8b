package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// openJSON reads a list of objects, objects one after another (JSON Lines), or
// the lists inside an object such as {"trims": [...]}. Objects may leave keys out,
// so one whole pass collects the header.
func (t *Table) openJSON(text source) error {
	listed, err := isOneDocument(text)
	if err != nil {
		return err
	}
	err = t.collectKeys(objects(text, listed))
	if listed && err == nil && t.rate(Row{Cells: t.Header}).known == 0 {
		// The list may belong to a lone row, as its photos do.
		lone := Table{opts: t.opts}
		if lone.collectKeys(objects(text, false)) == nil && t.rate(Row{Cells: lone.Header}).known > 0 {
			t.Header, t.records = lone.Header, lone.records
		}
	}
	return err
}

// isOneDocument reports whether the text is one value that holds a list of rows.
func isOneDocument(text source) (bool, error) {
	d, err := newDecoder(text)
	if err != nil {
		return false, err
	}
	if _, err := d.value(); err == nil && d.More() {
		return false, nil
	}
	if d, err = newDecoder(text); err != nil {
		return false, err
	}
	return d.enterList() == nil, nil
}

func (t *Table) collectKeys(objects records) error {
	index := map[string]int{}
	for row, err := range limited(objects) {
		if err == nil && row.Err == nil {
			err = flatten(row, func(key, _ string) {
				if _, ok := index[key]; !ok {
					index[key] = len(t.Header)
					t.Header = append(t.Header, key)
				}
			})
		}
		if err != nil {
			return err
		}
		if len(t.Header) > MaxColumns {
			return tooWide(row.Line)
		}
	}
	if len(t.Header) == 0 {
		return invalid("the file has no rows; each must be a JSON object")
	}
	t.records = func(yield func(Row, error) bool) {
		for row, err := range objects {
			row.Cells = make([]string, len(index))
			if err == nil && row.Err == nil {
				err = flatten(row, func(key, value string) { row.Cells[index[key]] = value })
			}
			if !yield(row, err) {
				return
			}
		}
	}
	return nil
}

// objects yields rows that have their JSON and no cells yet.
func objects(text source, listed bool) records {
	return func(yield func(Row, error) bool) {
		d, err := newDecoder(text)
		if err != nil {
			yield(Row{}, err)
			return
		}
		if listed {
			err = d.enterList()
		}
		for err == nil {
			for d.More() {
				if row, err := d.value(); !yield(row, err) || err != nil {
					return
				}
			}
			if _, err = d.Token(); err == nil {
				err = d.enterList()
			} else if listed && errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(Row{}, d.explain(err))
		}
	}
}

// decoder is a JSON decoder that knows its line and bounds each value.
type decoder struct {
	*json.Decoder
	input    capped
	newlines lineCounter
}

type lineCounter int

func (n *lineCounter) Write(p []byte) (int, error) {
	*n += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

var errRowTooLong = errors.New("row too long")

func newDecoder(text source) (*decoder, error) {
	r, err := text()
	if err != nil {
		return nil, err
	}
	d := &decoder{}
	d.input = capped{r: io.TeeReader(r, &d.newlines), left: MaxRowBytes, err: errRowTooLong}
	d.Decoder = json.NewDecoder(&d.input)
	return d, nil
}

// line is the line that decoding has reached.
func (d *decoder) line() int {
	var ahead lineCounter
	_, _ = io.Copy(&ahead, d.Buffered()) // from memory to a counter: cannot fail
	return int(d.newlines-ahead) + 1
}

// enterList moves into the next list of objects, or returns [io.EOF].
func (d *decoder) enterList() error {
	for {
		token, err := d.Token()
		if err != nil {
			return err
		}
		if token == json.Delim('[') && d.More() {
			var next [1]byte
			if _, err := d.Buffered().Read(next[:]); err == nil && next[0] == '{' {
				return nil
			}
		}
	}
}

func (d *decoder) value() (Row, error) {
	d.input.left = MaxRowBytes
	var raw json.RawMessage
	if err := d.Decode(&raw); err != nil {
		return Row{}, d.explain(err)
	}
	row := Row{Line: d.line() - bytes.Count(raw, []byte("\n")), JSON: raw}
	if len(raw) > MaxRowBytes {
		return Row{}, rowTooLong(row.Line)
	}
	if raw[0] != '{' {
		row.JSON, row.Err = nil, errors.New("the row is not a JSON object")
	}
	return row, checkText(raw, row.Line)
}

// explain names the line on which the value that failed begins.
func (d *decoder) explain(err error) error {
	ahead, _ := io.ReadAll(d.Buffered())
	gap := ahead[:len(ahead)-len(bytes.TrimLeft(ahead, " \t\r\n"))]
	line := d.line() + bytes.Count(gap, []byte("\n"))
	switch {
	case errors.Is(err, vehicle.ErrInvalid):
		return err
	case errors.Is(err, errRowTooLong):
		return rowTooLong(line)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return invalid("line %d: the JSON ends too soon", line)
	}
	return invalid("line %d: the JSON is broken: %v", line, err)
}

// flatten calls cell for each value in a row, in the order written.
func flatten(row Row, cell func(key, value string)) error {
	var walk func(object []byte, prefix string, depth int) error
	walk = func(object []byte, prefix string, depth int) error {
		if depth > MaxDepth {
			return invalid("line %d: objects are nested deeper than the limit of %d", row.Line, MaxDepth)
		}
		d := json.NewDecoder(bytes.NewReader(object))
		_, err := d.Token()
		for err == nil && d.More() {
			token, _ := d.Token() // the row is known to be valid JSON
			key, _ := token.(string)
			var value json.RawMessage
			if err = d.Decode(&value); err == nil && value[0] == '{' {
				err = walk(value, prefix+key+".", depth+1)
			} else {
				cell(prefix+key, cellText(value))
			}
		}
		return err
	}
	return walk(row.JSON, "", 1)
}

func cellText(value []byte) string {
	var text string
	var list []string
	switch {
	case bytes.HasPrefix(value, []byte(`"`)) && json.Unmarshal(value, &text) == nil:
		return text
	case bytes.HasPrefix(value, []byte("[")) && json.Unmarshal(value, &list) == nil:
		return strings.Join(list, "|")
	case string(value) == "null":
		return ""
	}
	return string(value)
}

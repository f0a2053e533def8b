package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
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
	if listed && t.isLoneRow(text) {
		listed = false
	}
	return t.collectKeys(t.flattened(objects(text, listed)))
}

// isLoneRow reports whether a document is itself a row, to which its list belongs as its photos do.
func (t *Table) isLoneRow(text source) bool {
	firstKeys := func(listed bool) (keys []string) {
		rows := 0
		for row, err := range t.flattened(objects(text, listed)) {
			for _, cell := range row.cells {
				keys = append(keys, cell.key)
			}
			if rows++; err != nil || rows == headerWindow {
				break
			}
		}
		return keys
	}
	inList, inDocument := firstKeys(true), firstKeys(false)
	if t.essential(inList...) {
		return false
	}
	return t.essential(inDocument...) || !slices.ContainsFunc(inList, t.known) && slices.ContainsFunc(inDocument, t.known)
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

func (t *Table) flattened(objects records) iter.Seq2[keyed, error] {
	return func(yield func(keyed, error) bool) {
		for object, err := range objects {
			row := keyed{Row: object}
			if err == nil && row.Err == nil {
				err = t.flatten(&row, row.JSON, "", 1)
			}
			if !yield(row, err) {
				return
			}
		}
	}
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

// flatten adds a cell for each value of an object, in the order written.
func (t *Table) flatten(row *keyed, object []byte, prefix string, depth int) error {
	if depth > MaxDepth {
		return tooDeep(row.Line)
	}
	for name, value := range members(object) {
		key := prefix + name
		if value[0] == '[' {
			value = t.unwrapped(key, value)
		}
		if value[0] != '{' {
			row.cells = append(row.cells, keyedCell{key, cellText(value)})
		} else if err := t.flatten(row, value, key+".", depth+1); err != nil {
			return err
		}
	}
	return nil
}

// unwrapped returns the one object of a list that only wraps it, as in "offers": [{"price": 9}], or else the list.
func (t *Table) unwrapped(key string, list []byte) []byte {
	var items []json.RawMessage
	if t.opts.Essential == nil || t.known(key) || json.Unmarshal(list, &items) != nil || len(items) != 1 || items[0][0] != '{' {
		return list
	}
	for name := range members(items[0]) {
		if t.known(key + "." + name) {
			return items[0]
		}
	}
	return list
}

// members yields the names and values of an object that is known to be valid JSON.
// A decoder would check each value again at every depth, and take four times as long.
func members(object []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		var name string
		depth, start := 0, 1
		for i := 0; i < len(object); i++ {
			switch c := object[i]; {
			case c == '"':
				for i++; object[i] != '"'; i++ {
					if object[i] == '\\' {
						i++
					}
				}
			case c == '{' || c == '[':
				depth++
			case depth > 1 && (c == '}' || c == ']'):
				depth--
			case depth == 1 && c == ':':
				name, start = cellText(bytes.TrimSpace(object[start:i])), i+1
			case depth == 1 && (c == ',' || c == '}'):
				if value := bytes.TrimSpace(object[start:i]); len(value) > 0 && !yield(name, value) {
					return
				}
				start = i + 1
			}
		}
	}
}

func cellText(value []byte) string {
	var text string
	var list []string
	switch {
	case value[0] == '"' && bytes.IndexByte(value, '\\') < 0:
		return string(value[1 : len(value)-1])
	case value[0] == '"' && json.Unmarshal(value, &text) == nil:
		return text
	case value[0] == '[' && json.Unmarshal(value, &list) == nil:
		return strings.Join(list, "|")
	case string(value) == "null":
		return ""
	}
	return string(value)
}

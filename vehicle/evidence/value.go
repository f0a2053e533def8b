package evidence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Value is any JSON value, in a canonical form that == can compare. The zero
// Value is null, which states nothing.
type Value struct {
	// text is in the style that the material hash is defined over: sorted keys,
	// a space after each comma and colon, and ASCII alone. It is empty for null.
	text string
}

// Fields maps field names, such as "make" and "odometer_km", to values.
type Fields map[string]Value

// Text returns a string value.
func Text(s string) Value { return Value{string(appendQuoted(make([]byte, 0, 64), s))} }

// Int returns a whole number.
func Int(n int) Value { return Value{strconv.Itoa(n)} }

// Float returns a number that keeps its decimal point, as in 2.0. It returns
// null for what JSON cannot hold.
func Float(f float64) Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Value{}
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return Value{text}
}

// IsZero reports whether the value is null.
func (v Value) IsZero() bool { return v.text == "" }

// Equal reports whether two values are the same JSON.
func (v Value) Equal(other Value) bool { return v == other }

// String returns a string value as it is, and any other as JSON.
func (v Value) String() string {
	if strings.HasPrefix(v.text, `"`) && !strings.Contains(v.text, `\`) {
		return v.text[1 : len(v.text)-1]
	}
	var s string
	if strings.HasPrefix(v.text, `"`) && json.Unmarshal([]byte(v.text), &s) == nil {
		return s
	}
	return string(v.appendTo(nil))
}

// MarshalJSON returns the value itself.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendTo(nil), nil }

// UnmarshalJSON takes any JSON value. A number keeps its spelling.
func (v *Value) UnmarshalJSON(data []byte) error {
	if isPlain(data) {
		v.text = string(data)
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return err
	}
	*v = Value{}
	if decoded != nil {
		v.text = string(appendCanonical(nil, decoded))
	}
	return nil
}

// isPlain reports whether data is a number, or a string that needs no escape,
// and so is canonical already.
func isPlain(data []byte) bool {
	return len(data) > 0 && (data[0] == '"' || '0' <= data[0] && data[0] <= '9') &&
		!bytes.ContainsFunc(data, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' })
}

func (v Value) appendTo(b []byte) []byte {
	if v.IsZero() {
		return append(b, "null"...)
	}
	return append(b, v.text...)
}

func (f Fields) appendTo(b []byte) []byte {
	return appendObject(b, f, func(b []byte, v Value) []byte { return v.appendTo(b) })
}

func appendCanonical(b []byte, decoded any) []byte {
	switch v := decoded.(type) {
	case nil:
		return append(b, "null"...)
	case string:
		return appendQuoted(b, v)
	case []any:
		return appendList(b, v, appendCanonical)
	case map[string]any:
		return appendObject(b, v, appendCanonical)
	}
	return fmt.Append(b, decoded)
}

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}

func appendObject[T any](b []byte, members map[string]T, appendValue func([]byte, T) []byte) []byte {
	b = append(b, '{')
	for i, key := range sortedKeys(members) {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = append(appendQuoted(b, key), ": "...)
		b = appendValue(b, members[key])
	}
	return append(b, '}')
}

func appendQuoted(b []byte, s string) []byte {
	const escaped, letters = "\"\\\n\r\t\b\f", `"\nrtbf`
	b = append(b, '"')
	for _, r := range s {
		if ' ' <= r && r <= '~' && r != '"' && r != '\\' {
			b = append(b, byte(r))
		} else if i := strings.IndexRune(escaped, r); i >= 0 {
			b = append(b, '\\', letters[i])
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				b = fmt.Appendf(b, `\u%04x`, unit)
			}
		}
	}
	return append(b, '"')
}

func sortedKeys[T any](m map[string]T) []string {
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}

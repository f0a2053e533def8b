package mcpadapter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/trimline-go/trimline/internal/files/preamble"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// maxArgumentBytes holds a full batch of whole adverts, at 10 KiB each.
const maxArgumentBytes = 1 << 20

// argumentReader checks a call's arguments against the input schema, and words
// what is wrong for a model that must fix its call.
//
// Unless strict, it first repairs what models often get wrong: an object, list,
// number or boolean sent as a string, a number sent for a string, one item sent
// for a list, an enum in another case or in other words ("gasolio"), and null or ""
// for an optional argument.
// An unknown argument is always refused: a misspelt filter must not be ignored.
type argumentReader struct {
	strict     bool
	lex        *lexicon.Lexicon // needed only for a schema with an enum
	extraBytes int
}

func (r argumentReader) decode(data json.RawMessage, s *jsonschema.Schema, into any) error {
	if limit := maxArgumentBytes + r.extraBytes; len(data) > limit {
		return badArgument("", "may take up to %d bytes", limit)
	}
	if len(data) == 0 || string(data) == "null" {
		data = json.RawMessage("{}")
	}
	value, err := parseJSON(data)
	if err != nil {
		return badArgument("", "must be a JSON object")
	}
	if value, err = r.conform(value, s, ""); err != nil {
		return err
	}
	if data, err = json.Marshal(value); err != nil {
		return err
	}
	err = json.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return badArgument(mismatch.Field, "has the wrong type or is out of range")
	}
	return err
}

// parseJSON keeps numbers as written, since an 18-digit trim id does not fit a float.
func parseJSON(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err = decoder.Decode(&value); err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		err = errors.New("text after the JSON value")
	}
	return value, err
}

// conform returns the value in the form that the schema asks for.
func (r argumentReader) conform(value any, s *jsonschema.Schema, path string) (any, error) {
	if s == nil {
		return value, nil
	}
	s, nullable := nonNull(s)
	if s.Type == "" || nullable && value == nil {
		return value, nil
	}
	if !r.strict {
		if mayBeThousands(value, s) {
			return nil, badArgument(path, "is %q, which may mean thousands or a fraction; send a JSON number with no separator", value)
		}
		value = repair(value, s.Type)
	}
	switch v := value.(type) {
	case map[string]any:
		if s.Type == "object" {
			return v, r.conformObject(v, s, path)
		}
	case []any:
		if s.Type == "array" {
			return v, r.conformList(v, s, path)
		}
	case json.Number:
		if s.Type == "number" || s.Type == "integer" {
			return conformNumber(v, s, path)
		}
	case string:
		if s.Type == "string" {
			return r.conformString(v, s, path)
		}
		if what := preamble.Of([]byte(v)); what != "" {
			return nil, badArgument(path, "must be a JSON %s, without %s", s.Type, what)
		}
	case bool:
		if s.Type == "boolean" {
			return v, nil
		}
	}
	return nil, badArgument(path, "must be a JSON %s", s.Type)
}

var dottedThousands = regexp.MustCompile(`^\s*[1-9]\d{0,2}\.\d{3}\s*$`)

// mayBeThousands reports whether a count or an amount was sent as text such as
// "14.500", which is how much of Europe writes 14500. A coordinate is neither.
func mayBeThousands(value any, s *jsonschema.Schema) bool {
	text, _ := value.(string)
	isAmount := s.Type == "number" && s.Minimum != nil && *s.Minimum >= 0
	return (isAmount || s.Type == "integer") && dottedThousands.MatchString(text)
}

// repair converts a value that was sent in another type than the wanted one, if it can.
func repair(value any, want string) any {
	if text, ok := value.(string); ok && want != "string" {
		if parsed, err := parseJSON([]byte(text)); err == nil {
			value = parsed
		}
	}
	if number, ok := value.(json.Number); ok && want == "string" {
		return number.String()
	}
	if value == nil && want == "string" {
		return "" // an empty cell in a batch must fail alone
	}
	if _, ok := value.([]any); !ok && value != nil && want == "array" {
		return []any{value}
	}
	return value
}

func (r argumentReader) conformObject(object map[string]any, s *jsonschema.Schema, path string) (err error) {
	if path != "" {
		path += "."
	}
	closed := s.AdditionalProperties != nil && s.AdditionalProperties.Not != nil
	for _, key := range slices.Sorted(maps.Keys(object)) {
		value, declared := object[key], s.Properties[key] != nil
		if !declared && closed {
			return badArgument(fmt.Sprintf("%s%.64s", path, key), "is not known; use %s", strings.Join(s.PropertyOrder, ", "))
		}
		if declared && !r.strict && (value == nil || value == "" && !slices.Contains(s.Required, key)) {
			delete(object, key)
		} else if object[key], err = r.conform(value, propertyOf(s, key), path+key); err != nil {
			return err
		}
	}
	for _, key := range s.PropertyOrder {
		if _, given := object[key]; given {
			continue
		}
		if slices.Contains(s.Required, key) {
			return badArgument(path+key, "is required")
		}
		if property, _ := nonNull(s.Properties[key]); property.Default != nil {
			object[key] = property.Default
		}
	}
	return nil
}

func (r argumentReader) conformList(list []any, s *jsonschema.Schema, path string) (err error) {
	if s.MinItems != nil && len(list) < *s.MinItems {
		return badArgument(path, "needs %d or more items", *s.MinItems)
	}
	if s.MaxItems != nil && len(list) > *s.MaxItems {
		return badArgument(path, "may have up to %d items, not %d", *s.MaxItems, len(list))
	}
	for i := range list {
		if list[i], err = r.conform(list[i], s.Items, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func conformNumber(number json.Number, s *jsonschema.Schema, path string) (json.Number, error) {
	n, err := number.Float64()
	switch {
	case err != nil:
		return "", badArgument(path, "is out of range")
	case s.Minimum != nil && n < *s.Minimum:
		return "", badArgument(path, "must be %.0f or more", *s.Minimum)
	case s.Maximum != nil && n > *s.Maximum:
		return "", badArgument(path, "must be %.0f or less", *s.Maximum)
	case s.Type == "integer" && n != math.Trunc(n):
		return "", badArgument(path, "must be a whole number")
	case s.Type == "integer" && strings.ContainsAny(number.String(), ".eE"):
		return json.Number(strconv.FormatFloat(n, 'f', 0, 64)), nil // JSON Schema counts 3.0 as an integer; Go does not
	}
	return number, nil
}

func (r argumentReader) conformString(text string, s *jsonschema.Schema, path string) (string, error) {
	if s.Enum == nil {
		return text, nil
	}
	allowed := make([]string, len(s.Enum))
	for i, value := range s.Enum {
		allowed[i] = fmt.Sprint(value)
		if text == allowed[i] || !r.strict && strings.EqualFold(strings.TrimSpace(text), allowed[i]) {
			return allowed[i], nil
		}
	}
	for field := range lexicon.Fields { // No two fields share a value, so the schema need not name its own.
		if value := r.lex.Value(field, text).Exact(); !r.strict && slices.Contains(allowed, value) {
			return value, nil
		}
	}
	return "", badArgument(path, "must be one of %s", strings.Join(allowed, ", "))
}

// badArgument reports what is wrong with the argument at a path, or with all of them if it is empty.
func badArgument(path, format string, args ...any) error {
	if path == "" {
		path = "the arguments"
	}
	return fmt.Errorf("%w: %s %s", vehicle.ErrInvalid, path, fmt.Sprintf(format, args...))
}

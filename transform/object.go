package transform

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/files/preamble"
	"github.com/trimline-go/trimline/vehicle"
)

// MaxBytes is the size of the largest JSON document that is read.
const MaxBytes = 1 << 20

// object is a JSON object. Both formats are handled flat, with dotted keys such
// as "engine.size" and "priceGross.listPrice", so that each value has one name.
type object map[string]json.RawMessage

// userGroups and apiGroups list the objects that are flattened, outermost first.
func userGroups() []string { return []string{"engine", "listing", "listing.dealer"} }
func apiGroups() []string  { return []string{"priceGross", "priceNet"} }

// readObject decodes a JSON object and flattens the groups.
func readObject(data []byte, groups []string) (object, error) {
	if len(data) > MaxBytes {
		return nil, invalidf("the vehicle takes %d bytes, and the limit is %d", len(data), MaxBytes)
	}
	var o object
	if err := json.Unmarshal(data, &o); err != nil || o == nil {
		if what := preamble.Of(data); what != "" {
			return nil, invalidf("the vehicle comes after %s; remove all that is not JSON", what)
		}
		return nil, invalidf("the vehicle is not a JSON object")
	}
	for _, group := range groups {
		var members object
		if json.Unmarshal(o[group], &members) != nil || len(members) == 0 {
			continue
		}
		delete(o, group)
		for name, value := range members {
			key := group + "." + name
			if dotted, ok := o[key]; ok && !sameJSON(dotted, value) {
				return nil, disagreement(statement{name: key, raw: dotted}, statement{name: key, raw: value})
			}
			o[key] = value
		}
	}
	return o, nil
}

// nested undoes the flattening of the groups.
func (o object) nested(groups []string) object {
	o = maps.Clone(o)
	for _, group := range slices.Backward(groups) {
		members := object{}
		for key, value := range o {
			if name, ok := strings.CutPrefix(key, group+"."); ok {
				members[name] = value
				delete(o, key)
			}
		}
		o.set(group, members)
	}
	return o
}

// flatten returns the fields of v that are known, apart from Extra.
func flatten(v vehicle.Vehicle) (object, error) {
	v.Extra = nil
	data, err := json.Marshal(v)
	if err != nil {
		return nil, invalidf("the vehicle cannot be written as JSON: %v", err)
	}
	return readObject(data, userGroups())
}

// vehicle undoes [flatten].
func (o object) vehicle() (v vehicle.Vehicle, err error) {
	decoder := json.NewDecoder(bytes.NewReader(encode(o.nested(userGroups()))))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&v)
	return v, err
}

// pick returns the part of o that has the given keys.
func (o object) pick(keys []string) object {
	part := object{}
	for _, key := range keys {
		if value, ok := o[key]; ok {
			part[key] = value
		}
	}
	return part
}

func (o object) remove(keys []string) {
	for _, key := range keys {
		delete(o, key)
	}
}

// set stores a value unless it is unknown, and returns o.
func (o object) set(key string, value any) object {
	if data := known(value); data != nil {
		o[key] = data
	}
	return o
}

// get returns the value of a key, which is zero when the key is absent or null.
// A number may be written in a string, and text such as the model 500 as a number.
func get[T any](o object, key string) (value T, err error) {
	data, ok := o[key]
	if !ok || json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	var respelt T
	if json.Unmarshal(respell(data, reflect.TypeFor[T]()), &respelt) == nil {
		return respelt, nil
	}
	return *new(T), unreadable(key, data, reflect.TypeFor[T]())
}

// plainNumber leaves out "18.500", which is as likely to be thousands as a fraction.
var plainNumber = regexp.MustCompile(`^"? *(-?(?:0|[1-9]\d*)(?:\.\d\d?)?) *"?$`)

// respell puts a number in quotes, or takes it out of them, to suit a type.
func respell(data json.RawMessage, want reflect.Type) json.RawMessage {
	match := plainNumber.FindSubmatch(data)
	switch {
	case match == nil:
		return data
	case want.Kind() != reflect.String:
		return match[1]
	case data[0] != '"':
		return encode(string(data))
	}
	return data
}

// known returns a value as JSON, or nil for one that is zero or empty.
func known(value any) json.RawMessage {
	v := reflect.ValueOf(value)
	if v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0 {
		return nil
	}
	return encode(value)
}

// encode is for values that came from JSON, and so can be written as JSON.
func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

func isNull(data json.RawMessage) bool { return string(data) == "null" }

func isComposite(data json.RawMessage) bool {
	return len(data) > 0 && (data[0] == '{' || data[0] == '[')
}

// sameJSON ignores spacing, the order of keys and the spelling of numbers.
func sameJSON(a, b json.RawMessage) bool {
	var x, y any
	return bytes.Equal(a, b) || json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

func unreadable(name string, data json.RawMessage, want reflect.Type) error {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	var expected string
	switch want.Kind() {
	case reflect.Int, reflect.Int64:
		expected = "a whole number, with no separator or unit"
	case reflect.Float64:
		expected = "a number, with no thousands separator or unit"
	case reflect.String:
		expected = "text"
	case reflect.Slice:
		expected = "a list"
	case reflect.Struct:
		expected = "an object with " + strings.Join(jsonNames(want), ", ")
	default:
		expected = "an object"
	}
	if want == reflect.TypeFor[time.Time]() {
		expected = "a time such as 2019-03-01T12:00:00Z"
	}
	return invalidf("%s is %.80s, and must be %s", name, data, expected)
}

// jsonNames returns the names of a struct's fields, in order.
func jsonNames(t reflect.Type) (names []string) {
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

func invalidf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", vehicle.ErrInvalid, fmt.Sprintf(format, args...))
}

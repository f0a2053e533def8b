package mcpadapter

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

// direction tells a tool's input from its output.
type direction bool

const (
	inbound  direction = true
	outbound direction = false
)

// schemaOf describes a Go type in the part of JSON Schema that every model
// provider takes. The SDK's own inference does not: it writes type arrays and a
// bare true.
//
//   - A field is required unless it is omitempty or omitzero.
//   - A pointer field that is neither may be null and, in an input, absent.
//   - json.RawMessage and any stand for any JSON value, and a map of them for
//     any object. Arguments of these types reach the handler as sent, nulls included.
//   - An input struct refuses unknown keys; an output may grow.
//   - The tag jsonschema is a field's description. The tags enum (with commas),
//     min and max (of a number, or of a list's length) and default are enforced
//     on arguments.
func schemaOf(t reflect.Type, dir direction) *jsonschema.Schema {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return &jsonschema.Schema{Type: "string", Format: "date-time"}
	case isFreeForm(t):
		return anyValue(dir)
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), dir)
	case reflect.String:
		return &jsonschema.Schema{Type: "string"}
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Float32, reflect.Float64:
		return &jsonschema.Schema{Type: "number"}
	case reflect.Slice, reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: schemaOf(t.Elem(), dir)}
	case reflect.Map:
		if isFreeForm(t.Elem()) {
			return &jsonschema.Schema{Type: "object"}
		}
		return &jsonschema.Schema{Type: "object", AdditionalProperties: schemaOf(t.Elem(), dir)}
	case reflect.Struct:
		return structSchema(t, dir)
	}
	return &jsonschema.Schema{Type: "integer"}
}

func isFreeForm(t reflect.Type) bool {
	return t.Kind() == reflect.Interface || t == reflect.TypeFor[json.RawMessage]()
}

func anyValue(dir direction) *jsonschema.Schema {
	single := func() []*jsonschema.Schema {
		return []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}, {Type: "object"}}
	}
	if dir == inbound { // some providers refuse an input list that does not describe its items
		list := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{AnyOf: single()}}
		return &jsonschema.Schema{AnyOf: append(single(), list)}
	}
	return &jsonschema.Schema{AnyOf: append(single(), &jsonschema.Schema{Type: "array"}, &jsonschema.Schema{Type: "null"})}
}

func structSchema(t reflect.Type, dir direction) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	if dir == inbound {
		s.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}} // written as false
	}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" || s.Properties[name] != nil {
			continue
		}
		property := schemaOf(field.Type, dir)
		constrain(property, field.Tag)
		optional := strings.Contains(options, "omit")
		if field.Type.Kind() == reflect.Pointer && !optional {
			property = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{property, {Type: "null"}}}
			optional = dir == inbound
		}
		property.Description = field.Tag.Get("jsonschema")
		s.Properties[name] = property
		s.PropertyOrder = append(s.PropertyOrder, name)
		if !optional {
			s.Required = append(s.Required, name)
		}
	}
	return s
}

// constrain adds what a field's tags say about its values.
func constrain(s *jsonschema.Schema, tag reflect.StructTag) {
	if values, ok := tag.Lookup("enum"); ok {
		for value := range strings.SplitSeq(values, ",") {
			s.Enum = append(s.Enum, value)
		}
	}
	if value, ok := tag.Lookup("default"); ok {
		if s.Type == "string" {
			value = strconv.Quote(value)
		}
		s.Default = json.RawMessage(value)
	}
	bound := func(key string, value **float64, length **int) {
		if n, err := strconv.Atoi(tag.Get(key)); err == nil && s.Type == "array" {
			*length = &n
		} else if err == nil {
			*value = new(float64(n))
		}
	}
	bound("min", &s.Minimum, &s.MinItems)
	bound("max", &s.Maximum, &s.MaxItems)
}

// outline returns an output schema with the names and types of its own fields and
// nothing of what is inside them. Whatever fits the schema fits its outline.
func outline(s *jsonschema.Schema) *jsonschema.Schema {
	short := &jsonschema.Schema{Type: s.Type, Properties: map[string]*jsonschema.Schema{}, PropertyOrder: s.PropertyOrder}
	for name, property := range s.Properties {
		short.Properties[name] = typeOnly(property)
	}
	return short
}

func typeOnly(s *jsonschema.Schema) *jsonschema.Schema {
	short := &jsonschema.Schema{Type: s.Type}
	for _, choice := range s.AnyOf {
		short.AnyOf = append(short.AnyOf, typeOnly(choice))
	}
	return short
}

// nonNull returns the schema of a nullable value's other values, and whether s is nullable.
func nonNull(s *jsonschema.Schema) (*jsonschema.Schema, bool) {
	if len(s.AnyOf) == 2 && s.AnyOf[1].Type == "null" {
		return s.AnyOf[0], true
	}
	return s, false
}

// encodeResult writes a tool's output, with a nil slice or map as the empty one that its schema promises.
func encodeResult(out any, s *jsonschema.Schema) (json.RawMessage, error) {
	data, err := json.Marshal(out)
	if err != nil || !bytes.Contains(data, []byte(":null")) {
		return data, err
	}
	value, err := parseJSON(data)
	if err != nil {
		return nil, err
	}
	return json.Marshal(fillEmpty(value, s))
}

func fillEmpty(value any, s *jsonschema.Schema) any {
	if s == nil {
		return value
	}
	inner, _ := nonNull(s)
	switch v := value.(type) {
	case nil:
		switch s.Type {
		case "array":
			return []any{}
		case "object":
			return map[string]any{}
		}
	case []any:
		for i := range v {
			v[i] = fillEmpty(v[i], inner.Items)
		}
	case map[string]any:
		for key := range v {
			v[key] = fillEmpty(v[key], propertyOf(inner, key))
		}
	}
	return value
}

// propertyOf returns the schema of one key of an object, or nil if any value will do.
func propertyOf(s *jsonschema.Schema, key string) *jsonschema.Schema {
	if property, ok := s.Properties[key]; ok {
		return property
	}
	return s.AdditionalProperties
}

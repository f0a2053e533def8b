// Package parts cuts a vehicle into the parts that a dealer or a feed changes one
// at a time. A part's name is a JSON path, such as "price", "engine.size" or
// "extra.note". The two powers are the one part "engine.power", and the two
// colours are "color". The id and the times are no parts.
package parts

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/vehicle"
)

// Extra is what the name of a key of [vehicle.Vehicle.Extra] starts with.
const Extra = "extra."

// layout has the struct fields of each part, by its name and in the order of the names.
type layout struct {
	fields  map[string][][]int
	names   []string
	ordered [][][]int
}

var fixed = sync.OnceValue(func() layout {
	l := layout{fields: map[string][][]int{}}
	l.add(reflect.TypeFor[vehicle.Vehicle](), "", nil)
	slices.Sort(l.names)
	for _, name := range l.names {
		l.ordered = append(l.ordered, l.fields[name])
	}
	return l
})

func (l *layout) add(t reflect.Type, path string, index []int) {
	for field := range t.Fields() {
		tag, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		name, at := path+tag, slices.Concat(index, field.Index)
		switch name {
		case "id", "createdAt", "updatedAt", "extra":
			continue
		case "engine", "listing", "listing.dealer":
			l.add(field.Type, name+".", at)
			continue
		case "baseColor":
			name = "color"
		case "engine.powerHp":
			name = "engine.power"
		}
		if l.fields[name] == nil {
			l.names = append(l.names, name)
		}
		l.fields[name] = append(l.fields[name], at)
	}
}

// All returns the parts that any vehicle can have, in order. The caller must not change them.
func All() []string { return fixed().names }

// Of returns, in order, the parts that one of the vehicles has.
func Of(vehicles ...*vehicle.Vehicle) []string {
	l := fixed()
	names := make([]string, 0, 24)
	for i, name := range l.names {
		if slices.ContainsFunc(vehicles, func(v *vehicle.Vehicle) bool { return hasAny(v, l.ordered[i]) }) {
			names = append(names, name)
		}
	}
	known := len(names)
	for _, v := range vehicles {
		for key := range v.Extra {
			names = append(names, Extra+key)
		}
	}
	if len(names) > known {
		slices.Sort(names)
	}
	return slices.Compact(names)
}

// Has reports whether a part of v is known.
func Has(v *vehicle.Vehicle, name string) bool {
	if key, ok := strings.CutPrefix(name, Extra); ok {
		return v.Extra[key] != nil
	}
	return hasAny(v, fixed().fields[name])
}

func hasAny(v *vehicle.Vehicle, fields [][]int) bool {
	return slices.ContainsFunc(fields, func(at []int) bool { return !isUnknown(field(v, at)) })
}

func field(v *vehicle.Vehicle, at []int) reflect.Value {
	return reflect.ValueOf(v).Elem().FieldByIndex(at)
}

func isUnknown(v reflect.Value) bool { return v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0 }

// Equal reports whether two vehicles have the same value of a part, or both none.
func Equal(a, b *vehicle.Vehicle, name string) bool {
	if key, ok := strings.CutPrefix(name, Extra); ok {
		return compact(a.Extra[key]) == compact(b.Extra[key])
	}
	return !slices.ContainsFunc(fixed().fields[name], func(at []int) bool {
		x, y := field(a, at), field(b, at)
		return (!isUnknown(x) || !isUnknown(y)) && !reflect.DeepEqual(x.Addr().Interface(), y.Addr().Interface())
	})
}

// compact gives a value as a stock stores it.
func compact(value json.RawMessage) string {
	var text bytes.Buffer
	_ = json.Compact(&text, value) // no value gives no text
	return text.String()
}

// Changed returns, in order, the parts in which two vehicles differ.
func Changed(a, b *vehicle.Vehicle) []string {
	return slices.DeleteFunc(Of(a, b), func(name string) bool { return Equal(a, b, name) })
}

// Copy makes the named parts of dst what they are in src, be that unknown. The two then share memory.
func Copy(dst, src *vehicle.Vehicle, names ...string) {
	for _, name := range names {
		switch key, isExtra := strings.CutPrefix(name, Extra); {
		case !isExtra:
			for _, at := range fixed().fields[name] {
				field(dst, at).Set(field(src, at))
			}
		case src.Extra[key] == nil:
			delete(dst.Extra, key)
		case dst.Extra == nil:
			dst.Extra = map[string]json.RawMessage{key: src.Extra[key]}
		default:
			dst.Extra[key] = src.Extra[key]
		}
	}
}

// Clear makes the named parts unknown.
func Clear(v *vehicle.Vehicle, names ...string) { Copy(v, &vehicle.Vehicle{}, names...) }

// Pick returns a vehicle that has only the named parts of v.
func Pick(v *vehicle.Vehicle, names ...string) (picked vehicle.Vehicle) {
	Copy(&picked, v, names...)
	return picked
}

// Lacking returns, in order, the parts that other has and v has not.
func Lacking(v, other *vehicle.Vehicle) []string {
	return slices.DeleteFunc(Of(other), func(name string) bool { return Has(v, name) })
}

// Fill gives v the parts that it lacks and other has, and returns their names.
func Fill(v, other *vehicle.Vehicle) []string {
	gaps := Lacking(v, other)
	Copy(v, other, gaps...)
	return gaps
}

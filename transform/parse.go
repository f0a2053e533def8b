package transform

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// Parse reads a vehicle in either format or a mix. It also takes the short forms
// that people write: "version": "320d", "price": 21500, "mileage": 84000 (in
// km), "engine.size": 1995, and a number in a string.
//
// An unknown field, a value of the wrong type, two values for one field that
// disagree, or more than [MaxBytes] is a [vehicle.ErrInvalid] that names them.
// Whether the values are possible is for [vehicle.Vehicle.Normalize] to say.
func Parse(data []byte) (vehicle.Vehicle, error) {
	in := input{}
	if err := in.read(data); err != nil {
		return vehicle.Vehicle{}, err
	}
	return assemble(in.fields(), in.extra)
}

// ParsePatch reads a change to a vehicle, as [Parse] reads a vehicle. What is
// not named stays as it is, and a null or empty value clears its field.
func ParsePatch(data []byte) (vehicle.Patch, error) {
	in := input{nullClears: true}
	err := in.read(data)
	if err != nil {
		return vehicle.Patch{}, err
	}
	var patch vehicle.Patch
	for path, s := range in.stated {
		if s.value == nil {
			patch.Clear = append(patch.Clear, path)
		}
	}
	for key, value := range in.extra {
		if isNull(value) {
			patch.Clear = append(patch.Clear, "extra."+key)
			delete(in.extra, key)
		}
	}
	slices.Sort(patch.Clear)
	if patch.Set, err = assemble(in.fields(), in.extra); err != nil {
		return vehicle.Patch{}, err
	}
	return patch, nil
}

// statement is what the input says about one field.
type statement struct {
	name  string          // the key that was used
	raw   json.RawMessage // as written
	value json.RawMessage // as [flatten] gives it; nil for unknown
}

func disagreement(a, b statement) error {
	return invalidf("%.60s is %.80s but %.60s is %.80s; give one of them", a.name, a.raw, b.name, b.raw)
}

// input is a document in either format, sorted out.
type input struct {
	// nullClears makes a null disagree with a value. Otherwise it only means unknown.
	nullClears bool
	stated     map[string]statement // by path in a vehicle
	extra      object
}

func (in *input) fields() object {
	fields := object{}
	for path, s := range in.stated {
		if s.value != nil {
			fields[path] = s.value
		}
	}
	return fields
}

func (in *input) read(data []byte) error {
	doc, err := readObject(data, slices.Concat(userGroups(), apiGroups()))
	if err != nil {
		return err
	}
	extra, err := get[object](doc, "extra")
	if err != nil {
		return err
	}
	delete(doc, "extra")

	in.stated, in.extra = map[string]statement{}, object{}
	for _, key := range slices.Sorted(maps.Keys(doc)) {
		if err := in.sortOut(key, doc[key]); err != nil {
			return err
		}
	}
	if err := in.readAPIFields(); err != nil {
		return err
	}
	for key, value := range extra {
		if _, ok := in.extra[key]; !ok { // beside a field of the same name, it is only the old original
			in.extra[key] = value
		}
	}
	return nil
}

// sortOut reads a key of our format, and sets aside one of the API's in extra.
func (in *input) sortOut(key string, raw json.RawMessage) error {
	group, _, _ := strings.Cut(key, ".")
	isAPI := apiFields()[key] || slices.Contains(apiGroups(), group)
	if key == "priceGross" && !isComposite(raw) && !isNull(raw) {
		key = grossPrice
	}
	if short, ok := in.extra[key]; ok && !sameJSON(short, raw) {
		return disagreement(statement{name: group, raw: short}, statement{name: key, raw: raw})
	}
	// Both formats have a mileage and a status. Our mileage is an object, and so is the API's status.
	isOurs := key == "mileage" && isComposite(raw) || key == "status" && !isComposite(raw)
	if isAPI && !isOurs {
		in.extra[key] = raw
		return nil
	}
	value, err := readUserField(key, raw)
	if err == nil && (value != nil || string(raw) != "{}") {
		in.stated[key] = statement{key, raw, value}
	}
	return err
}

// readAPIFields reads the keys that were set aside, and checks them against the others.
func (in *input) readAPIFields() error {
	written := maps.Clone(in.extra)
	fields := absorb(in.extra)
	for _, m := range mappings() {
		if _, err := m.read(written); err != nil {
			return err
		}
		if s := m.statement(written, fields[m.path]); s.raw != nil {
			if err := in.merge(m, s); err != nil {
				return err
			}
		}
		in.settleOriginal(m, written[m.keys[0]])
	}
	for path, value := range fields { // the remainder
		if _, ok := in.stated[path]; !ok {
			in.stated[path] = statement{path, value, value}
		}
	}
	return in.checkClearedGroups()
}

// merge adds what the API's format says about a field to what ours does. When
// they agree ours stays, since it may have a unit or a currency.
func (in *input) merge(m mapping, s statement) error {
	ours, ok := in.stated[m.path]
	switch {
	case !ok, ours.value == nil && !in.nullClears:
		in.stated[m.path] = s
	case s.value == nil && !in.nullClears:
	case !bytes.EqualFold(m.stored(ours.value, nil), m.stored(s.value, nil)):
		return disagreement(ours, s)
	}
	return nil
}

// settleOriginal keeps a short form from being sent to the API as it was
// written. Where a dependent key is given, such as the net price, it adds the main
// key instead, so that the two are known to belong together.
func (in *input) settleOriginal(m mapping, written json.RawMessage) {
	main, value := m.keys[0], in.stated[m.path].value
	if isComposite(written) || isNull(written) {
		return
	}
	delete(in.extra, main)
	if value != nil && len(in.extra.pick(m.keys)) > 0 {
		maps.Copy(in.extra, m.write(value, nil).pick([]string{main}))
	}
}

// statement returns what the API's keys say about the field, or zero if they are silent.
func (m mapping) statement(api object, value json.RawMessage) statement {
	group, _, _ := strings.Cut(m.keys[0], ".")
	if isNull(api[group]) && value == nil {
		return statement{group, api[group], nil}
	}
	for i, key := range m.keys {
		if raw, ok := api[key]; ok && (i == 0 || value != nil) {
			return statement{key, raw, value}
		}
	}
	return statement{}
}

// checkClearedGroups refuses "engine": null beside a value for a part of the engine.
func (in *input) checkClearedGroups() error {
	for _, group := range userGroups() {
		cleared, ok := in.stated[group]
		for path, s := range in.stated {
			if ok && in.nullClears && s.value != nil && strings.HasPrefix(path, group+".") {
				return disagreement(cleared, s)
			}
		}
	}
	return nil
}

// readUserField returns the value of one path of a vehicle.
func readUserField(path string, raw json.RawMessage) (json.RawMessage, error) {
	want, err := userType(path)
	if err != nil {
		return nil, err
	}
	if number, ok := map[string]string{"price": "amount", "salePrice": "amount", "mileage": "value"}[path]; ok && !isNull(raw) {
		if raw, err = readQuantity(path, number, raw); err != nil {
			return nil, err
		}
	}
	v, err := object{path: respell(raw, want)}.vehicle()
	if err != nil {
		return nil, unreadable(path, raw, want)
	}
	fields, err := flatten(v)
	return fields[path], err
}

// readQuantity returns a price or mileage as an object. It insists on the
// number, which would otherwise be read as zero.
func readQuantity(path, number string, raw json.RawMessage) (json.RawMessage, error) {
	var quantity object
	if json.Unmarshal(raw, &quantity) != nil {
		quantity = object{number: raw}
	}
	n, err := get[*float64](object{path: quantity[number]}, path)
	if quantity[number] == nil || n == nil && err == nil {
		return nil, invalidf("%s is %.80s, and lacks its %s", path, raw, number)
	}
	return encode(quantity.set(number, n)), err
}

// userType returns the type of a path of a vehicle. The error lists the fields
// that there are at the point where the path goes astray.
func userType(path string) (reflect.Type, error) {
	t, walked := reflect.TypeFor[vehicle.Vehicle](), ""
	for name := range strings.SplitSeq(path, ".") {
		if walked != "" && !slices.Contains(userGroups(), walked) {
			return nil, invalidf("%.60q is not a field; give %s whole", path, walked)
		}
		names := jsonNames(t)
		i := slices.Index(names, name)
		if i < 0 {
			return nil, invalidf("%.60q is not a field; use %s", path, strings.Join(names, ", "))
		}
		t, walked = t.Field(i).Type, strings.TrimPrefix(walked+"."+name, ".")
	}
	return t, nil
}

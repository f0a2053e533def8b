package stockapi

import (
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// keyedField is a field of ours whose value Carspark holds as the key of a dictionary.
type keyedField struct {
	name, apiName, dictionary string
	value                     string
	meaning                   func(entry) string
}

func keyedFields(v *vehicle.Vehicle) []keyedField {
	class := url.PathEscape(strings.ToUpper(string(v.Class)))
	return []keyedField{
		{"body", "body", class + "/bodies", string(v.Body), meaningBy(vehicle.ParseBody)},
		{"fuel", "fuel", class + "/fuels", string(v.Fuel), meaningBy(vehicle.ParseFuel)},
		{"transmission", "gearbox", class + "/gears", string(v.Transmission), meaningBy(vehicle.ParseTransmission)},
		{"drive", "wheelFormula", "wheelformula", string(v.Drive), meaningBy(vehicle.ParseDrive)},
	}
}

func meaningBy[T ~string](parse func(string) (T, error)) func(entry) string {
	return func(e entry) string { return string(meaning(e, parse)) }
}

// spellKeys holds each key that has changed to Carspark's dictionary. The API
// publishes none of these keys, so those that package transform writes are a guess.
func (m market) spellKeys(ctx context.Context, v *vehicle.Vehicle, fields, before flat) error {
	for _, field := range keyedFields(v) {
		key := fields.key(field.apiName)
		if key == "" || key == before.key(field.apiName) {
			continue
		}
		entries, err := m.dictionary(ctx, field.dictionary)
		if err := unlessNotFound(err); err != nil {
			return err
		}
		if len(entries) == 0 { // the write itself will tell
			continue
		}
		found, err := field.among(entries, key)
		if err != nil {
			return err
		}
		if found.Name != key {
			fields[field.apiName] = json.RawMessage(found.json())
		}
	}
	return nil
}

// key returns the name in a field that holds an entry, or "".
func (f flat) key(field string) string {
	var e entry
	_ = json.Unmarshal(f[field], &e) // what is no entry has no key
	return e.Name
}

// among returns the entry that has the key, or else the only one that means the field's value.
func (f keyedField) among(entries []entry, key string) (entry, error) {
	var alike []entry
	for _, e := range entries {
		if strings.EqualFold(e.Name, key) {
			return e, nil
		}
		if strings.EqualFold(e.Description, f.value) || f.meaning(e) == f.value {
			alike = append(alike, e)
		}
	}
	switch len(alike) {
	case 0:
		return entry{}, invalidf("Carspark has no %s %.60q; give one of %.600s", f.name, f.value, keysOf(entries))
	case 1:
		return alike[0], nil
	}
	return entry{}, invalidf("Carspark has several keys for the %s %.60q; give one of %.600s", f.name, f.value, keysOf(alike))
}

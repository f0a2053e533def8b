package vin

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// findings are the rules that fit one VIN.
type findings []*rule

// withModels adds the fitting rules of a year's schemes that know the model.
// Where schemes overlap, those that also know the engine win: FW5L8 fits the
// F-550 as well as the F-150, but only the F-150 has an engine 8.
func (f findings) withModels(schemes []scheme, year int, vin string) findings {
	var doubtful findings
	for _, s := range schemes {
		if !s.covers(year) {
			continue
		}
		rules, before := s.rules(), len(f)
		if f = f.with(rules.models, vin); len(f) == before {
			continue
		}
		if f = f.with(rules.details, vin); rules.hasEngines && !slices.ContainsFunc(f[before:], (*rule).givesSize) {
			doubtful, f = append(doubtful, f[before:]...), f[:before]
		}
	}
	if len(f) == 0 {
		return append(f, doubtful...)
	}
	return f
}

// european falls back on the schemes that list no models, which hold for the maker's other cars.
func (f findings) european(schemes []scheme, vin string) findings {
	if f = f.withModels(schemes, 0, vin); len(f) > 0 {
		return f
	}
	for _, s := range schemes {
		if rules := s.rules(); len(rules.models) == 0 {
			f = f.with(rules.details, vin)
		}
	}
	return f
}

func (f findings) with(rules []rule, vin string) findings {
	for i := range rules {
		if fits(vin, rules[i].patterns) {
			f = append(f, &rules[i])
		}
	}
	return f
}

// only returns a field's value, or "" when the rules disagree on it.
func (f findings) only(field field) string {
	value := ""
	for _, r := range f {
		if r.field != field {
			continue
		}
		if value != "" && value != r.value {
			return ""
		}
		value = r.value
	}
	return value
}

func (f findings) fill(info *Info) {
	f.fillModel(info)
	info.Series, info.Trim, info.Badge = f.only(seriesField), f.only(trimField), f.only(badgeField)
	info.Body, info.Doors = vehicle.Body(f.only(bodyField)), number(f.only(doorsField))
	info.Fuel = f.fuel()
	info.Engine = vehicle.Engine{Size: number(f.only(sizeField)), Cylinders: number(f.only(cylindersField))}
}

// makes returns the makes of the models that fit, in the table's order.
func (f findings) makes() (makes []string) {
	for _, r := range f {
		if r.field != modelField {
			continue
		}
		names, _, _ := strings.Cut(r.value, "|")
		for name := range strings.SplitSeq(names, "/") {
			if !slices.Contains(makes, name) {
				makes = append(makes, name)
			}
		}
	}
	return makes
}

func (f findings) fillModel(info *Info) {
	var models []string
	for _, r := range f {
		if r.field == modelField {
			_, model, _ := strings.Cut(r.value, "|")
			models = append(models, model)
		}
	}
	slices.Sort(models)
	if models = slices.Compact(models); len(models) == 1 {
		info.Model = models[0]
	} else if len(models) > 1 {
		info.Models = slices.Clone(models)
	}
}

// fuel combines a car's fuels, as vPIC gives a hybrid two.
func (f findings) fuel() vehicle.Fuel {
	has := func(fuel vehicle.Fuel) bool {
		return slices.ContainsFunc(f, func(r *rule) bool { return r.field == fuelField && r.value == string(fuel) })
	}
	switch {
	case has(vehicle.Hydrogen):
		return vehicle.Hydrogen
	case has(vehicle.PlugInHybrid):
		return vehicle.PlugInHybrid
	case has(vehicle.Hybrid), has(vehicle.Electric) && (has(vehicle.Petrol) || has(vehicle.Diesel)):
		return vehicle.Hybrid
	}
	return vehicle.Fuel(f.only(fuelField))
}

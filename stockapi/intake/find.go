package intake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// retryWindow is how long an entry without a key counts as a retry of its twin.
const retryWindow = 10 * time.Minute

// Find returns the car, sold or not, that has an id, a VIN, a plate or a stock number.
// A key that fits several is a [vehicle.ErrConflict] that names them; say which kind it
// is by putting "id:", "vin:", "plate:" or "stock:" in front.
func (d *Desk) Find(ctx context.Context, scope vehicle.Scope, key string) (vehicle.Vehicle, error) {
	kinds, names, value := []string{"id", "vin", "plate", "stock"}, "id, VIN, plate or stock number", strings.TrimSpace(key)
	if kind, rest, ok := strings.Cut(value, ":"); ok && slices.Contains(kinds, kind) {
		kinds, names, value = []string{kind}, strings.NewReplacer("vin", "VIN", "stock", "stock number").Replace(kind), strings.TrimSpace(rest)
	}
	if value == "" {
		return vehicle.Vehicle{}, invalidf("name the car by its id, VIN, plate or stock number")
	}
	var found []vehicle.Vehicle
	var labels []string
	for _, kind := range kinds {
		cars, err := d.byKey(ctx, scope, kind, value)
		if err != nil {
			return vehicle.Vehicle{}, err
		}
		for _, v := range cars {
			if !slices.ContainsFunc(found, func(other vehicle.Vehicle) bool { return other.ID == v.ID }) {
				found, labels = append(found, v), append(labels, samecar.Label(&v))
			}
		}
	}
	switch len(found) {
	case 0:
		return vehicle.Vehicle{}, fmt.Errorf("%w: no car has the %s %.60q", vehicle.ErrNotFound, names, value)
	case 1:
		return found[0], nil
	}
	return vehicle.Vehicle{}, fmt.Errorf("%w: %.60q fits %s; name one by its id, as in id:%d", vehicle.ErrConflict, key, strings.Join(labels, " and "), found[0].ID)
}

func (d *Desk) byKey(ctx context.Context, scope vehicle.Scope, kind, value string) ([]vehicle.Vehicle, error) {
	if value = strings.TrimSpace(value); value == "" {
		return nil, nil
	}
	if kind != "id" {
		req := map[string]stockapi.ListRequest{"vin": {VIN: value}, "plate": {Plate: value}, "stock": {ExternalID: value}}[kind]
		page, err := d.stock.List(ctx, scope, req)
		return page.Vehicles, err
	}
	id, _ := strconv.ParseInt(value, 10, 64)
	if id <= 0 || strconv.FormatInt(id, 10) != value { // 007 is a stock number
		return nil, nil
	}
	v, err := d.stock.Get(ctx, scope, id)
	if errors.Is(err, vehicle.ErrNotFound) {
		return nil, nil
	}
	return []vehicle.Vehicle{v}, err
}

// identify returns the car in stock that an arrival is, or else the zero one, and what a person should know.
func (d *Desk) identify(ctx context.Context, scope vehicle.Scope, a *arrival) (known vehicle.Vehicle, warnings []string, err error) {
	v := &a.whole
	for _, key := range []struct{ kind, name, value string }{{"vin", "VIN", v.VIN}, {"stock", "stock number", v.ExternalID}} {
		holders, err := d.byKey(ctx, scope, key.kind, key.value)
		if err != nil {
			return known, nil, err
		}
		if len(holders) == 0 {
			continue
		}
		what := samecar.Differ(&holders[0], v)
		if what == "" && key.kind == "stock" && samecar.OtherPlate(&holders[0], v) {
			what = "plate"
		}
		if what != "" {
			return known, nil, samecar.Taken(&holders[0], key.name, key.value, what)
		}
		return holders[0], nil, nil
	}
	var plated []vehicle.Vehicle
	if samecar.Plate(v) != "" {
		if plated, err = d.byKey(ctx, scope, "plate", v.Plate); err != nil {
			return known, nil, err
		}
	}
	for _, other := range plated {
		if samecar.ByPlate(&other, v) {
			return other, nil, nil
		}
		if other.Status != vehicle.Sold {
			warnings = append(warnings, samecar.Label(&other)+" has the same plate")
		}
	}
	known, likely, err := d.lookAlikes(ctx, scope, a)
	return known, append(warnings, likely...), err
}

// lookAlikes returns the car of which a keyless arrival is a retry, or warns of those that it may be.
func (d *Desk) lookAlikes(ctx context.Context, scope vehicle.Scope, a *arrival) (twin vehicle.Vehicle, warnings []string, err error) {
	v := &a.whole
	if v.Make == "" || v.Model == "" {
		return twin, nil, nil
	}
	req := stockapi.ListRequest{Make: v.Make, Model: v.Model, Descending: true, Size: 100}
	if v.Mileage != nil && v.Mileage.Value > 0 { // within a hundredth, under any spelling of the model
		km := v.Mileage.In(vehicle.Kilometers)
		req.Model, req.MinKm, req.MaxKm = "", new(km-km/100), new(km+km/100)
	}
	page, err := d.stock.List(ctx, scope, req)
	if errors.Is(err, vehicle.ErrInvalid) { // adding will say what is wrong with the car, if anything is
		return twin, nil, nil
	}
	for _, other := range page.Vehicles {
		switch {
		case other.Status == vehicle.Sold, samecar.Differ(&other, v) != "", samecar.OtherPlate(&other, v), other.Year != v.Year:
		case !a.Another && d.opts.Now().Sub(other.CreatedAt) < retryWindow && d.repeats(scope, a, &other):
			return other, []string{"this repeats an entry of a moment ago, so no car is added; to add another like it, say so or give it a stock number"}, nil
		case len(warnings) < 3 && !a.Another && looksAlike(&other, v):
			warnings = append(warnings, samecar.Label(&other)+" may be the same car")
		}
	}
	return twin, warnings, err
}

// looksAlike is for two cars of one model, year and mileage. Nearly new ones all have that.
func looksAlike(a, b *vehicle.Vehicle) bool {
	if a.Mileage != nil && b.Mileage != nil && b.Mileage.Value > 1000 {
		return a.BaseColor == "" || b.BaseColor == "" || a.BaseColor == b.BaseColor
	}
	return keyless(a) && keyless(b) && parts.Equal(a, b, "catalog")
}

func keyless(v *vehicle.Vehicle) bool {
	return v.VIN == "" && v.ExternalID == "" && samecar.Plate(v) == ""
}

// repeats reports whether a car in stock is what an arrival would have made.
func (d *Desk) repeats(scope vehicle.Scope, a *arrival, other *vehicle.Vehicle) bool {
	patch, _ := d.complete(scope, other, vehicle.Patch{Set: a.given})
	again, err := patch.Apply(*other)
	if err != nil || !keyless(other) || !keyless(&a.whole) || len(parts.Changed(other, &again)) > 0 {
		return false
	}
	return !slices.ContainsFunc([]string{"price", "mileage", "color"}, func(part string) bool { return parts.Has(other, part) != parts.Has(&a.whole, part) }) &&
		other.Finish == a.whole.Finish && other.Catalog.ID == a.whole.Catalog.ID
}

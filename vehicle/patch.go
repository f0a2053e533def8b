package vehicle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Patch is a change to a [Vehicle]. What it does not name stays as it is.
type Patch struct {
	// Set holds the new values. Its zero fields change nothing, at any depth,
	// so setting Engine.Size leaves the power alone. A list is replaced whole,
	// Extra is merged key by key, and a price without a currency keeps the old one.
	// The times are ignored, so a vehicle that was read can be changed and used here.
	Set Vehicle `json:"set,omitzero"`
	// Clear lists the JSON paths to make unknown, such as "price", "engine.size"
	// or "extra.note". Clearing comes before setting.
	Clear []string `json:"clear,omitempty"`
}

// Apply returns the vehicle with the patch applied. The result shares no memory
// with either.
//
// Two pairs of fields stay consistent. A new power in kW or hp brings the other
// with it, and clearing one clears both. A new Color brings the BaseColor that
// it names, if any; a new BaseColor drops the old paint's name; and clearing
// one clears both. A car that goes back on sale loses the dates and the price
// of its reservation or sale, and one that gets a new Catalog trim loses its Review.
//
// An unknown path, another id, a value that [Vehicle.Normalize] would refuse,
// or clearing the make or model is an [ErrInvalid]. Only the new values are
// checked, so a vehicle that holds a wrong one can still be changed.
func (p Patch) Apply(v Vehicle) (Vehicle, error) {
	if p.Set.ID != 0 && p.Set.ID != v.ID {
		return Vehicle{}, fmt.Errorf("%w: the id of vehicle %d cannot be changed to %d", ErrInvalid, v.ID, p.Set.ID)
	}
	set := p.Set.Clone()
	set.CreatedAt, set.UpdatedAt = time.Time{}, time.Time{}
	if err := set.normalizeValues(cmp.Or(set.Year, v.Year)); err != nil {
		return Vehicle{}, err
	}

	v = v.Clone()
	for _, path := range p.Clear {
		if err := v.clear(path); err != nil {
			return Vehicle{}, err
		}
	}
	v.keepPairs(&set)
	v.keepSale(&set)
	overlay(reflect.ValueOf(&v).Elem(), reflect.ValueOf(set))
	if err := v.checkWhole(); err != nil {
		return Vehicle{}, err
	}
	return v, nil
}

// keepPairs completes set, and drops from v what set is about to make stale.
func (v *Vehicle) keepPairs(set *Vehicle) {
	if e := set.Engine; e.Power != 0 && e.Power != v.Engine.Power || e.PowerHP != 0 && e.PowerHP != v.Engine.PowerHP {
		set.Engine = e.WithBothPowers()
	}
	if set.Price != nil && v.Price != nil {
		set.Price.Currency = cmp.Or(set.Price.Currency, v.Price.Currency)
	}
	if set.Catalog.ID != "" && set.Catalog != v.Catalog { // a trim answers the question
		v.Review, set.Review = Review{}, Review{}
	}
	switch {
	case set.Color != "" && set.Color != v.Color:
		named, _ := Parse(set.Color) // a name that cannot be read has no base colour
		v.BaseColor = named.Color
	case set.BaseColor != "" && v.BaseColor != "" && set.BaseColor != v.BaseColor:
		v.Color = ""
	}
}

// keepSale does the same for what depends on the status.
func (v *Vehicle) keepSale(set *Vehicle) {
	if known := cmp.Or(v.SalePrice, set.Price, v.Price); set.SalePrice != nil && known != nil {
		set.SalePrice.Currency = cmp.Or(set.SalePrice.Currency, known.Currency)
	}
	status := cmp.Or(set.Status, v.Status, Available)
	if status == Sold {
		return
	}
	// A vehicle that was read and is written back still holds the old values.
	if v.SoldOn == set.SoldOn && reflect.DeepEqual(v.SalePrice, set.SalePrice) {
		set.SoldOn, set.SalePrice = "", nil
	}
	v.SoldOn, v.SalePrice = "", nil
	if status == Available {
		if v.ReservedOn == set.ReservedOn {
			set.ReservedOn = ""
		}
		v.ReservedOn = ""
	}
}

// clear makes the field at a JSON path unknown.
func (v *Vehicle) clear(path string) error {
	if key, ok := strings.CutPrefix(path, "extra."); ok {
		delete(v.Extra, key)
		return nil
	}
	switch path {
	case "id", "createdAt", "updatedAt":
		return fmt.Errorf("%w: %s is kept by the stock and cannot be cleared", ErrInvalid, path)
	case "color", "baseColor":
		v.Color, v.BaseColor = "", ""
	case "engine.power", "engine.powerHp":
		v.Engine.Power, v.Engine.PowerHP = 0, 0
	}
	field := reflect.ValueOf(v).Elem()
	for name := range strings.SplitSeq(path, ".") {
		if field = fieldNamed(field, name); !field.IsValid() {
			return fmt.Errorf("%w: cannot clear %.60q: a vehicle has no such field", ErrInvalid, path)
		}
	}
	field.SetZero()
	return nil
}

// fieldNamed returns a struct's field by its JSON name, or the invalid value.
func fieldNamed(v reflect.Value, name string) reflect.Value {
	if v.Kind() == reflect.Struct {
		for field, value := range v.Fields() {
			if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); tag == name && field.IsExported() {
				return value
			}
		}
	}
	return reflect.Value{}
}

// overlay copies what is not zero in src to dst.
func overlay(dst, src reflect.Value) {
	switch {
	case src.IsZero():
	case src.Kind() == reflect.Struct:
		for i := range src.NumField() {
			overlay(dst.Field(i), src.Field(i))
		}
	case src.Kind() == reflect.Map && !dst.IsNil():
		for key, value := range src.Seq2() {
			dst.SetMapIndex(key, value)
		}
	default:
		dst.Set(src)
	}
}

// Clone returns a copy that shares no memory with v.
func (v Vehicle) Clone() Vehicle {
	v.Mileage = clonePointer(v.Mileage)
	v.Price, v.SalePrice = clonePointer(v.Price), clonePointer(v.SalePrice)
	v.Review.State = slices.Clone(v.Review.State)
	v.Listing.Photos = slices.Clone(v.Listing.Photos)
	v.Listing.Features = slices.Clone(v.Listing.Features)
	v.Listing.Options = slices.Clone(v.Listing.Options)
	v.Listing.Dealer.Place = clonePointer(v.Listing.Dealer.Place)
	if extra := v.Extra; extra != nil {
		v.Extra = make(map[string]json.RawMessage, len(extra))
		for key, value := range extra {
			v.Extra[key] = slices.Clone(value)
		}
	}
	return v
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

package stockapi

import (
	"bytes"
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/vehicle"
)

// pairColors gives a changed colour its other half: Carspark requires a paint's
// name and an entry of its dictionary together, outside and inside.
func (m market) pairColors(ctx context.Context, v *vehicle.Vehicle, old vehicle.Vehicle) error {
	palette := sync.OnceValues(func() ([]entry, error) { return m.dictionary(ctx, "colors") })
	if (v.Color != old.Color || v.BaseColor != old.BaseColor) && (v.Color != "" || v.BaseColor != "") {
		base, err := baseColor(palette, cmp.Or(string(v.BaseColor), v.Color), "baseColor")
		if err != nil {
			return err
		}
		v.Color, v.BaseColor = cmp.Or(v.Color, base.Description, base.Name), vehicle.Color(base.Name)
	}

	const key = "internalColorBase"
	switch inside := v.Listing.InteriorColor; {
	case inside == old.Listing.InteriorColor:
	case inside == "":
		delete(v.Extra, key)
	case isUnknown(v.Extra[key]) || bytes.Equal(v.Extra[key], old.Extra[key]):
		base, err := baseColor(palette, inside, key)
		if err != nil {
			return err
		}
		setExtra(v, key, base.json())
	}
	return nil
}

// baseColor returns the entry that is spelt as the name, or else means the same colour.
func baseColor(palette func() ([]entry, error), name, field string) (entry, error) {
	entries, err := palette()
	if err != nil {
		return entry{}, err
	}
	for _, e := range entries {
		if strings.EqualFold(e.Name, name) || strings.EqualFold(e.Description, name) {
			return e, nil
		}
	}
	if family := colorIn(name); family != "" {
		for _, e := range entries {
			if colorIn(e.Name) == family || colorIn(e.Description) == family {
				return e, nil
			}
		}
	}
	return entry{}, invalidf("Carspark has no base colour for %.60q; give %s as one of %.600s", name, field, keysOf(entries))
}

func colorIn(text string) vehicle.Color {
	base, _ := vehicle.ParseColor(text) // text that cannot be read names no colour
	return base
}

package intake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// complete reads a patch as the dealer meant it, for a car that has the old values.
// The doubts are about what it could not read, which stays as it was given.
func (d *Desk) complete(scope vehicle.Scope, old *vehicle.Vehicle, patch vehicle.Patch) (_ vehicle.Patch, doubts []string) {
	patch.Set = patch.Set.Clone()
	fillUnits(country.Of(scope.Country), old, &patch.Set)
	doubts = d.readWords(old, &patch.Set)
	if _, carspark := d.stock.(*stockapi.Client); !carspark {
		doubts = append(doubts, readCarsparkStatus(old, &patch.Set)...)
	}
	return patch, doubts
}

// fillUnits gives figures the currency and the unit that they leave out.
func fillUnits(home country.Country, old, set *vehicle.Vehicle) {
	for _, price := range []*vehicle.Money{set.Price, set.SalePrice} {
		if price != nil {
			price.Currency = cmp.Or(price.Currency, cmp.Or(old.Price, price).Currency, home.Currency)
		}
	}
	if m := set.Mileage; m != nil && m.Unit == "" {
		if m.Unit = cmp.Or(old.Mileage, m).Unit; m.Unit == "" && home.Miles {
			m.Unit = vehicle.Miles
		}
	}
}

// readWords turns a value such as "usato" into ours. One that the car has already, or that
// is written as a provider's key, as HYBRID_PETROL is, must reach that provider unchanged.
func (d *Desk) readWords(old, set *vehicle.Vehicle) (doubts []string) {
	read := func(path string, field lexicon.Field, text *string, was string) {
		if *text == "" || *text == was {
			return
		}
		value := d.words.Value(field, *text).Exact()
		if value != "" && (!strings.Contains(*text, "_") || strings.EqualFold(*text, value)) {
			*text = value
			return
		}
		doubts = append(doubts, fmt.Sprintf("%s %.40q is not one of the usual values; it is stored as given, and filters will miss it", path, *text))
	}
	read("fuel", lexicon.FuelField, (*string)(&set.Fuel), string(old.Fuel))
	read("transmission", lexicon.GearboxField, (*string)(&set.Transmission), string(old.Transmission))
	read("body", lexicon.BodyField, (*string)(&set.Body), string(old.Body))
	read("drive", lexicon.DriveField, (*string)(&set.Drive), string(old.Drive))
	read("baseColor", lexicon.ColorField, (*string)(&set.BaseColor), string(old.BaseColor))
	read("condition", lexicon.ConditionField, (*string)(&set.Condition), string(old.Condition))
	read("vehicleClass", lexicon.ClassField, (*string)(&set.Class), string(old.Class))
	return doubts
}

// readCarsparkStatus acts on a status in Carspark's form, which another stock would keep
// in Extra while the car stayed on sale.
func readCarsparkStatus(old, set *vehicle.Vehicle) (doubts []string) {
	if set.Status != "" {
		return nil
	}
	const idle = "%s does not say whether the car is on sale; set status to AVAILABLE, RESERVED or SOLD"
	if given := set.Extra["status"]; given != nil {
		var entry struct{ Name string }
		_ = json.Unmarshal(given, &entry) // what is no entry has no name
		switch status, _ := vehicle.ParseStatus(entry.Name); status {
		case "":
			doubts = append(doubts, fmt.Sprintf(idle, "extra.status"))
		case sale.Status(old):
		default:
			set.Status = status
		}
	}
	for _, flag := range []string{"onSale", "visibility"} {
		if string(set.Extra[flag]) == "false" && set.Status == "" {
			doubts = append(doubts, fmt.Sprintf(idle, flag))
		}
	}
	return doubts
}

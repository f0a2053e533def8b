// Package samecar tells whether two names, or two records, can be of one car.
package samecar

import (
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// Differ names what shows that a record is not of the car in stock, as in "VIN",
// or returns "". A price or a mileage shows nothing, since it changes, and neither
// does a plate alone, since a car can get a new one.
func Differ(stocked, other *vehicle.Vehicle) string {
	lex := lexicon.Builtin()
	switch {
	case bothAndUnequal(stocked.VIN, other.VIN):
		return "VIN"
	case bothAndUnequal(stocked.Make, other.Make) && makes.Compare(makes.Read(lex, stocked.Make), makes.Read(lex, other.Make)) == makes.Different:
		return "make"
	case stocked.VIN != "" && other.VIN != "":
		return ""
	case bothAndUnequal(stocked.Model, other.Model) && !Model(stocked.Model, other.Model, stocked.Make):
		return "model"
	case OtherPlate(stocked, other) && bothAndUnequal(stocked.Year, other.Year):
		return "plate and year"
	}
	return ""
}

func bothAndUnequal[T comparable](a, b T) bool {
	var unknown T
	return a != unknown && b != unknown && a != b
}

// OtherPlate reports whether both have a plate, and not the same.
func OtherPlate(a, b *vehicle.Vehicle) bool {
	return bothAndUnequal(vehicle.NormalizePlate(a.Plate), vehicle.NormalizePlate(b.Plate))
}

// Plate returns the plate by which a car is known again. That is none for
// a word, such as NEW or TBC, that stands in for the plates of many.
func Plate(v *vehicle.Vehicle) string {
	if !strings.ContainsAny(v.Plate, digits[1:]) {
		return ""
	}
	return vehicle.NormalizePlate(v.Plate)
}

// ByPlate reports whether two records with one plate are of one car. They are
// unless they [Differ] or each has a stock number of its own.
func ByPlate(stocked, other *vehicle.Vehicle) bool {
	number := func(v *vehicle.Vehicle) string {
		if vehicle.NormalizePlate(v.ExternalID) == Plate(v) {
			return "" // a feed gives a car that has no other key its plate for a number
		}
		return v.ExternalID
	}
	return !bothAndUnequal(number(stocked), number(other)) && Differ(stocked, other) == ""
}

// CheckNumber refuses a record that has the stock number of another car.
func CheckNumber(holder, other *vehicle.Vehicle) error {
	if what := Differ(holder, other); what != "" {
		return Taken(holder, "stock number", holder.ExternalID, what)
	}
	return nil
}

// Taken is the [vehicle.ErrConflict] of a key that is another car's, which differs in what.
func Taken(holder *vehicle.Vehicle, key, value, what string) error {
	return fmt.Errorf("%w: the %s %q belongs to %s, which has another %s", vehicle.ErrConflict, key, value, Label(holder), what)
}

// Label names a car in stock for a message.
func Label(v *vehicle.Vehicle) string {
	return fmt.Sprintf("vehicle %d (%s %s)", v.ID, v.Make, v.Model)
}

// Number returns a car's stock number. For one that has no key at all it makes one
// up, by which a file can name the car; no car of another stock is likely to have it.
func Number(v *vehicle.Vehicle) string {
	if v.ExternalID != "" || v.VIN != "" || Plate(v) != "" {
		return v.ExternalID
	}
	return fmt.Sprintf(madeUp, v.ID, v.CreatedAt.Unix())
}

const madeUp = "TL-%d-%X"

// IDIn returns the id of the car that [Number] may have made a number up for, or 0.
func IDIn(number string) (id int64) {
	if strings.HasPrefix(number, "TL-") {
		_, _ = fmt.Sscanf(number, madeUp, &id, new(int64)) // any other number leaves it 0
	}
	return id
}

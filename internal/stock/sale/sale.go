// Package sale keeps the dates of a vehicle's status, the same in every stock.
package sale

import (
	"cmp"
	"time"

	"github.com/trimline-go/trimline/vehicle"
)

// Day returns a moment's day in UTC, as a vehicle holds it.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Status returns a vehicle's status, which is never empty.
func Status(v *vehicle.Vehicle) vehicle.Status { return cmp.Or(v.Status, vehicle.Available) }

// Stamp dates a reservation or a sale that is new and states no day, and drops
// the dates and the price that do not go with the status.
func Stamp(v *vehicle.Vehicle, was vehicle.Status, now time.Time) {
	if v.Status != vehicle.Sold {
		v.SoldOn, v.SalePrice = "", nil
	}
	switch v.Status {
	case "", vehicle.Available:
		v.ReservedOn = ""
	case was:
	case vehicle.Reserved:
		v.ReservedOn = cmp.Or(v.ReservedOn, Day(now))
	case vehicle.Sold:
		v.SoldOn = cmp.Or(v.SoldOn, Day(now))
	}
}

package intake

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/vehicle"
)

// Change applies a patch to a car: a new price, a reservation, a sale, or any other.
// A new price without a currency has the old one's or else the country's, and a
// mileage without a unit likewise. A value such as "usato" is read as ours. One that
// cannot be read, a price that falls by more than a third or more than doubles, an
// odometer that goes backwards, a date in the future and a VIN of another make are warnings.
//
//	desk.Change(ctx, scope, id, vehicle.Patch{Set: vehicle.Vehicle{Status: vehicle.Sold}})
func (d *Desk) Change(ctx context.Context, scope vehicle.Scope, id int64, patch vehicle.Patch) (Receipt, error) {
	return d.inTurn(ctx, vehicle.OperationChange, scope, func() (Receipt, error) {
		old, err := d.stock.Get(ctx, scope, id)
		if err != nil {
			return Receipt{}, err
		}
		return d.change(ctx, scope, old, patch)
	})
}

// change writes even a patch that changes nothing, since a dealer who confirms a value makes it their own.
func (d *Desk) change(ctx context.Context, scope vehicle.Scope, old vehicle.Vehicle, patch vehicle.Patch) (Receipt, error) {
	patch, doubts := d.complete(scope, &old, patch)
	v, err := d.stock.Update(ctx, scope, old.ID, patch)
	if err != nil {
		return Receipt{}, err
	}
	return receipt(old, v, append(doubts, d.oddDates(&old, &v)...)...), nil
}

// oddDates returns a warning for each new date of a car that has not come yet, and for a sale before its arrival.
func (d *Desk) oddDates(old, v *vehicle.Vehicle) (warnings []string) {
	now := d.opts.Now()
	latest := sale.Day(now.AddDate(0, 0, 1)) // it may be tomorrow where the dealer is
	for _, date := range []struct{ name, was, is string }{
		{"firstRegistration", old.FirstRegistration, v.FirstRegistration}, {"stockedOn", old.StockedOn, v.StockedOn},
		{"reservedOn", old.ReservedOn, v.ReservedOn}, {"soldOn", old.SoldOn, v.SoldOn},
	} {
		if date.is != date.was && date.is > latest {
			warnings = append(warnings, fmt.Sprintf("%s is %s, which is in the future", date.name, date.is))
		}
	}
	if v.Year != old.Year && v.Year > now.Year()+1 { // next year's models are on sale already
		warnings = append(warnings, fmt.Sprintf("year is %d, which is in the future", v.Year))
	}
	if v.SoldOn != "" && v.SoldOn < v.StockedOn && (v.SoldOn != old.SoldOn || v.StockedOn != old.StockedOn) {
		warnings = append(warnings, fmt.Sprintf("the car sold on %s, before it came into stock on %s", v.SoldOn, v.StockedOn))
	}
	return warnings
}

// AddPhotos puts photos after those that a car has, leaving out any that it has already.
func (d *Desk) AddPhotos(ctx context.Context, scope vehicle.Scope, id int64, urls []string) (Receipt, error) {
	return d.inTurn(ctx, vehicle.OperationChange, scope, func() (Receipt, error) {
		old, err := d.stock.Get(ctx, scope, id)
		if err != nil {
			return Receipt{}, err
		}
		return d.change(ctx, scope, old, vehicle.Patch{Set: vehicle.Vehicle{Listing: vehicle.Listing{Photos: distinct(old.Listing.Photos, urls)}}})
	})
}

// receipt compares a car in stock with what it was.
func receipt(old, v vehicle.Vehicle, doubts ...string) Receipt {
	r := Receipt{Outcome: Unchanged, Vehicle: v, Before: &old, Changed: parts.Changed(&old, &v), Warnings: doubts}
	if len(r.Changed) > 0 {
		r.Outcome = Updated
	}
	warn := func(format string, args ...any) { r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...)) }
	if isWild(old.Price, v.Price) {
		warn("the price goes from %s to %s", money(old.Price), money(v.Price))
	}
	if old.Status == vehicle.Sold && v.Status == vehicle.Sold && !parts.Equal(&old, &v, "price") {
		warn("the car is sold, so this is only its last asking price; what the buyer paid is salePrice")
	}
	if !parts.Equal(&old, &v, "salePrice") && isWild(v.Price, v.SalePrice) {
		warn("the car sold for %s, and its price was %s", money(v.SalePrice), money(v.Price))
	}
	// A reading that has been through whole miles may be one kilometre out.
	if a, b := old.Mileage, v.Mileage; a != nil && b != nil && b.In(vehicle.Kilometers) < a.In(vehicle.Kilometers)-1 {
		warn("the odometer goes backwards, from %d %s to %d %s", a.Value, a.Unit, b.Value, b.Unit)
	}
	if v.Catalog.ID != "" && v.Catalog == old.Catalog && (!samecar.Make(old.Make, v.Make) || !strings.EqualFold(old.Model, v.Model)) {
		warn("the car is now a %s %s, and keeps the catalogue's trim of a %s %s", v.Make, v.Model, old.Make, old.Model)
	}
	if v.VIN != old.VIN || v.Make != old.Make {
		if _, warning := fromVIN(v.VIN, v.Make, v.Year); warning != "" {
			warn("%s", warning)
		}
	}
	return r
}

func isWild(from, to *vehicle.Money) bool {
	return from != nil && to != nil && from.Amount > 0 &&
		(3*to.Amount < 2*from.Amount || to.Amount > 2*from.Amount || from.Currency != "" && to.Currency != from.Currency)
}

func money(m *vehicle.Money) string {
	return strings.TrimSpace(strconv.FormatFloat(m.Amount, 'f', -1, 64) + " " + m.Currency)
}

// Delete removes a car for good, and returns it as it was. To keep a car that has
// been sold, with its history, [Desk.Change] its status instead.
func (d *Desk) Delete(ctx context.Context, scope vehicle.Scope, id int64) (vehicle.Vehicle, error) {
	r, err := d.inTurn(ctx, vehicle.OperationDelete, scope, func() (Receipt, error) {
		v, err := d.stock.Get(ctx, scope, id)
		if err == nil {
			err = d.stock.Delete(ctx, scope, id)
		}
		if err != nil {
			return Receipt{}, err
		}
		return Receipt{Outcome: "deleted", Vehicle: v}, nil
	})
	return r.Vehicle, err
}

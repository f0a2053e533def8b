package intake

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// maxBulk is the most cars that one call changes.
const maxBulk = 1000

// Bulk is one change to many cars.
type Bulk struct {
	// Cars chooses them, up to 1,000. Its page and size do not matter.
	Cars stockapi.ListRequest
	// IDs chooses them in place of Cars.
	IDs   []int64
	Patch vehicle.Patch
	// Percent and then Amount are added to each price, so -5 and 0 take a twentieth off.
	// The result goes to the nearest multiple of RoundTo, by default a cent.
	Percent, Amount, RoundTo float64
	// Confirm is the token of this change's preview. Without it nothing is changed.
	Confirm string
}

// ChangeAll is [Desk.Change] for many cars, in two calls. The first returns the
// receipts as a preview, and a token. The second, with that token as [Bulk.Confirm], makes the change.
// It is a [vehicle.ErrConflict] if it would do anything but what was previewed, so a
// retry never cuts a price twice.
//
// If the change is wrong for any car, none is changed. If the stock fails halfway, the
// receipts so far come with an error that lists the cars which are left.
func (d *Desk) ChangeAll(ctx context.Context, scope vehicle.Scope, b Bulk) (receipts []Receipt, token string, err error) {
	if err := b.check(); err != nil {
		return nil, "", err
	}
	cars, err := d.chosen(ctx, scope, &b)
	if err != nil {
		return nil, "", err
	}
	receipts = make([]Receipt, len(cars))
	for i := range cars {
		if receipts[i], err = d.preview(scope, &b, &cars[i]); err != nil {
			return nil, "", fmt.Errorf("%s: %w", samecar.Label(&cars[i]), err)
		}
	}
	if token = tokenOf(receipts); b.Confirm == "" {
		return receipts, token, nil
	}
	if b.Confirm != token {
		return nil, "", fmt.Errorf("%w: this is not the change that was previewed: it has been made already, or the cars or the request differ; look at the cars before a new preview", vehicle.ErrConflict)
	}
	for i := range cars {
		if receipts[i].Outcome == Unchanged {
			continue
		}
		if receipts[i], err = d.Change(ctx, scope, cars[i].ID, b.patchOf(&cars[i])); err != nil {
			return receipts[:i], "", fmt.Errorf("the change stopped at %s, after %d cars, and did not reach the ids %v: %w", samecar.Label(&cars[i]), i, idsOf(cars[i+1:]), err)
		}
	}
	return receipts, token, nil
}

func (b *Bulk) check() error {
	switch set := &b.Patch.Set; {
	case set.VIN != "" || set.ExternalID != "" || set.Plate != "":
		return invalidf("a VIN, plate or stock number belongs to one car")
	case b.moves() && set.Price != nil || b.RoundTo < 0:
		return invalidf("give either a price, or how to move it with a rounding of 0 or more")
	case !b.moves() && len(parts.Of(set))+len(b.Patch.Clear) == 0:
		return invalidf("say what to change: some fields, or how to move the price")
	case len(b.IDs) > 0 && b.Cars != (stockapi.ListRequest{}):
		return invalidf("choose the cars either by their ids or by filters")
	}
	return nil
}

func (d *Desk) chosen(ctx context.Context, scope vehicle.Scope, b *Bulk) (cars []vehicle.Vehicle, err error) {
	ids := slices.Compact(slices.Sorted(slices.Values(b.IDs)))
	total := len(ids)
	if total == 0 {
		if cars, total, err = d.listAll(ctx, scope, b.Cars, maxBulk); err != nil {
			return nil, err
		}
	}
	if total > maxBulk {
		return nil, invalidf("this would change %d cars, and the limit is %d; narrow it", total, maxBulk)
	}
	for _, id := range ids {
		v, err := d.stock.Get(ctx, scope, id)
		if err != nil {
			return nil, err
		}
		cars = append(cars, v)
	}
	return cars, nil
}

func (d *Desk) preview(scope vehicle.Scope, b *Bulk, old *vehicle.Vehicle) (Receipt, error) {
	patch, doubts := d.complete(scope, old, b.patchOf(old))
	v, err := patch.Apply(*old)
	if err != nil {
		return Receipt{}, err
	}
	sale.Stamp(&v, old.Status, d.opts.Now())
	if b.moves() && old.Price == nil {
		doubts = append(doubts, "the car has no price to move")
	}
	return receipt(*old, v, append(doubts, d.oddDates(old, &v)...)...), nil
}

// tokenOf sums up which cars change, from what and to what. It is no secret, and grants nothing.
func tokenOf(receipts []Receipt) string {
	sum := sha256.New()
	for _, r := range receipts {
		before, after := parts.Pick(r.Before, r.Changed...), parts.Pick(&r.Vehicle, r.Changed...)
		before.ID = r.Before.ID
		_ = json.NewEncoder(sum).Encode([]vehicle.Vehicle{before, after}) // Apply has checked that it is JSON
	}
	return fmt.Sprintf("p%x", sum.Sum(nil)[:5])
}

func idsOf(cars []vehicle.Vehicle) (ids []int64) {
	for i := range cars {
		ids = append(ids, cars[i].ID)
	}
	return ids
}

func (b *Bulk) moves() bool { return b.Percent != 0 || b.Amount != 0 || b.RoundTo != 0 }

func (b *Bulk) patchOf(v *vehicle.Vehicle) vehicle.Patch {
	patch := b.Patch
	if b.moves() && v.Price != nil {
		step := cmp.Or(b.RoundTo, 0.01)
		amount := math.Round((v.Price.Amount*(1+b.Percent/100)+b.Amount)/step) * step
		patch.Set.Price = &vehicle.Money{Amount: math.Round(100*amount) / 100}
	}
	return patch
}

// listAll reads the pages of a request until it has the most cars asked for. It
// leaves out sold cars that were not, which Carspark lists all the same.
func (d *Desk) listAll(ctx context.Context, scope vehicle.Scope, req stockapi.ListRequest, most int) (cars []vehicle.Vehicle, total int, err error) {
	req.Page, req.Size = 0, 500
	if req, err = req.Normalize(); err != nil {
		return nil, 0, err
	}
	for ; req.Page*req.Size < most; req.Page++ {
		page, err := d.stock.List(ctx, scope, req)
		if err != nil {
			return nil, 0, err
		}
		for _, v := range page.Vehicles {
			if v.Status != vehicle.Sold || req.WithSold {
				cars = append(cars, v)
			}
		}
		if total = page.Total; (req.Page+1)*req.Size >= total {
			break
		}
	}
	return cars, total, nil
}

package sqlstock

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

const maxDescriptionBytes = 64 << 10

// Get returns a vehicle, or [vehicle.ErrNotFound] for an id that the tenant does not have.
func (s *Store) Get(ctx context.Context, scope vehicle.Scope, id int64) (vehicle.Vehicle, error) {
	c, err := s.reader(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	found, err := c.get(id)
	return found.Vehicle, err
}

// Add stores a vehicle, records its sources, and returns it with an id that is
// never used again. Adding an external id again returns the vehicle that has it.
// A second vehicle with one VIN is a [vehicle.ErrConflict], and so is the external
// id of a car with another VIN, make or model.
func (s *Store) Add(ctx context.Context, scope vehicle.Scope, req stockapi.AddRequest) (vehicle.Vehicle, error) {
	v, err := admit(req.Vehicle)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	if len(req.Description) > maxDescriptionBytes || !(0 <= req.Confidence && req.Confidence <= 1) {
		return vehicle.Vehicle{}, fmt.Errorf("%w: a description has at most %d bytes, and a confidence is from 0 to 1", vehicle.ErrInvalid, maxDescriptionBytes)
	}
	var added car
	err = s.write(ctx, scope, func(w *writer) error {
		if added, err = w.find(byExternalID, v.ExternalID); err != nil {
			return err
		} else if added.ID != 0 {
			return samecar.CheckNumber(&added.Vehicle, &v)
		}
		if err := w.checkFree(byVIN, v.VIN); err != nil {
			return err
		}
		added = car{v, origin{Description: req.Description, Trim: req.Trim, Confidence: req.Confidence}}
		for _, name := range parts.Of(&v) {
			if slices.Contains(req.Inferred, name) {
				added.origin.Inferred = append(added.origin.Inferred, name)
			} else {
				added.origin.Entered = append(added.origin.Entered, name)
			}
		}
		return w.save(car{}, &added)
	})
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return added.Vehicle, nil
}

// admit returns a vehicle checked, and without what only the stock gives.
func admit(v vehicle.Vehicle) (vehicle.Vehicle, error) {
	v.ID, v.CreatedAt, v.UpdatedAt = 0, time.Time{}, time.Time{}
	return v.Normalize()
}

// Update applies a patch to the vehicle as it is at that moment, records the
// edit, and returns the result. Taking another vehicle's VIN or external id is a
// [vehicle.ErrConflict]. No feed overwrites what a patch sets, until a patch
// clears it. A vehicle that was read and is written back whole, with its id,
// counts only where it differs.
func (s *Store) Update(ctx context.Context, scope vehicle.Scope, id int64, patch vehicle.Patch) (vehicle.Vehicle, error) {
	var edited car
	err := s.write(ctx, scope, func(w *writer) error {
		old, err := w.get(id)
		if err != nil {
			return err
		}
		var claim *evidence.Claim
		if edited, claim, err = old.edit(patch); err != nil || claim == nil {
			return err
		}
		return w.save(old, &edited, *claim)
	})
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return edited.Vehicle, nil
}

// Delete removes a vehicle and its [Store.Prices] for good, or returns [vehicle.ErrNotFound]. Its evidence stays.
func (s *Store) Delete(ctx context.Context, scope vehicle.Scope, id int64) error {
	return s.write(ctx, scope, func(w *writer) error {
		old, err := w.get(id)
		if err != nil {
			return err
		}
		w.touched = append(w.touched, id)
		w.count(old.Vehicle, -1)
		for _, table := range []string{"trimline_feed_rows", "trimline_prices"} {
			if err := w.exec(`DELETE FROM `+table+` WHERE vehicle_id = $1`, id); err != nil {
				return err
			}
		}
		return w.exec(`DELETE FROM trimline_vehicles WHERE id = $1`, id)
	})
}

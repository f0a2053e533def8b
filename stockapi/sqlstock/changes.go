package sqlstock

import (
	"context"
	"fmt"
	"slices"

	"github.com/trimline-go/trimline/vehicle"
)

const (
	// keptVersions is how many of a tenant's latest writes [Store.Changes] can tell of.
	keptVersions = 1000
	// maxChanges is the most vehicles that it returns.
	maxChanges = 10_000
)

// Version returns a number that rises with every change to the tenant's stock,
// by any process, and is 0 before the first. It costs one look-up, so a cache or
// an index can ask before each use.
func (s *Store) Version(ctx context.Context, scope vehicle.Scope) (int64, error) {
	c, err := s.reader(ctx, scope)
	if err != nil {
		return 0, err
	}
	return c.version()
}

func (c conn) version() (version int64, err error) {
	_, err = c.scan(`SELECT version FROM trimline_tenants WHERE tenant = $1`, args{c.scope.Tenant}, &version)
	return version, err
}

// Changes returns the vehicles that were written, and the ids of those that were
// deleted, after [Store.Version] returned since. Both are in the order of the ids,
// and as they were at the version returned. Its cost does not grow with the stock.
//
// It is a [vehicle.ErrNotFound] when since is more than 1,000 writes ago or no
// version of this stock, or when they touched more than 10,000 vehicles. Then read [Store.All].
func (s *Store) Changes(ctx context.Context, scope vehicle.Scope, since int64) (changed []vehicle.Vehicle, removed []int64, version int64, err error) {
	err = s.snapshot(ctx, scope, func(c conn) error {
		if version, err = c.version(); err != nil || version == since {
			return err
		}
		if removed, err = c.touchedBetween(since, version); err != nil {
			return err
		}
		for ids := range slices.Chunk(removed, 500) {
			list, values := inList(nil, ids)
			found, err := c.vehicles(`SELECT id, document FROM trimline_vehicles WHERE id IN `+list+` ORDER BY id`, values...)
			if err != nil {
				return err
			}
			changed = append(changed, found...)
		}
		return nil
	})
	if err != nil {
		return nil, nil, 0, err
	}
	return changed, without(removed, changed), version, nil
}

// without returns the ids that none of the vehicles has. Both are in order.
func without(ids []int64, vehicles []vehicle.Vehicle) (rest []int64) {
	for _, id := range ids {
		if len(vehicles) > 0 && vehicles[0].ID == id {
			vehicles = vehicles[1:]
		} else {
			rest = append(rest, id)
		}
	}
	return rest
}

// touchedBetween returns, in order, the ids that the versions after since touched.
func (c conn) touchedBetween(since, version int64) ([]int64, error) {
	unknown := fmt.Errorf("%w: the changes since version %d are too many or too old; read the whole stock", vehicle.ErrNotFound, since)
	var all []int64
	var document []byte
	reached := since
	err := c.each(`SELECT ids FROM trimline_changes WHERE tenant = $1 AND version > $2`, args{c.scope.Tenant, since}, args{&document}, func() error {
		ids, err := decode[[]int64](document)
		if all, reached = append(all, ids...), reached+1; len(all) > maxChanges {
			return unknown
		}
		return err
	})
	if err == nil && reached != version {
		return nil, unknown
	}
	slices.Sort(all)
	return slices.Compact(all), err
}

// advance raises the stock's version if a vehicle was touched, and notes which.
func (w *writer) advance() error {
	step := min(len(w.touched), 1)
	if step+w.newRecords == 0 {
		return nil
	}
	err := w.exec(`UPDATE trimline_tenants SET version = version + $1, records = records + $2 WHERE tenant = $3`, step, w.newRecords, w.scope.Tenant)
	if err != nil || step == 0 || len(w.touched) > maxChanges { // a version that the log lacks cannot be told of
		return err
	}
	ids, err := encode(w.touched)
	if err != nil {
		return err
	}
	w.queue(`INSERT INTO trimline_changes (tenant, version, ids) VALUES ?`, w.scope.Tenant, w.version+1, ids)
	return w.exec(`DELETE FROM trimline_changes WHERE tenant = $1 AND version <= $2`, w.scope.Tenant, w.version+1-keptVersions)
}

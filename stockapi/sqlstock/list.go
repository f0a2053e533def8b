package sqlstock

import (
	"context"
	"iter"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// List returns one page of the vehicles that meet the request, and their total at the same moment.
func (s *Store) List(ctx context.Context, scope vehicle.Scope, req stockapi.ListRequest) (stockapi.Page, error) {
	req, err := req.Normalize()
	if err != nil {
		return stockapi.Page{}, err
	}
	page := stockapi.Page{Vehicles: []vehicle.Vehicle{}, Page: req.Page, Size: req.Size}
	err = s.snapshot(ctx, scope, func(c conn) error {
		q := query{ListRequest: req, tenant: c.scope.Tenant, dialect: s.opts.Dialect, today: dayNumber(sale.Day(s.opts.Now())).Int64}
		if err := c.prepare(&q); err != nil || req.Make != "" && len(q.makes) == 0 {
			return err
		}
		statement := q.total()
		if _, err := c.scan(statement, q.values, &page.Total); err != nil || page.Total <= req.Page*req.Size {
			return err
		}
		q.values = nil
		statement = q.page(page.Total)
		page.Vehicles, err = c.vehicles(statement, q.values...)
		return err
	})
	if err != nil {
		return stockapi.Page{}, err
	}
	return page, nil
}

// prepare finds the makes that a query is about, and steers it to the right index.
func (c conn) prepare(q *query) error {
	// A plan that is cached for any bounds took three times as long as one made for these.
	if q.dialect == PostgreSQL && len(q.spans()) > 0 {
		if err := c.exec(`SET LOCAL plan_cache_mode = force_custom_plan`); err != nil {
			return err
		}
	}
	var stored string
	switch {
	case q.Make != "":
		isWanted := makes.Matcher(fold(q.Make))
		return c.each(storedMakes, args{q.tenant}, args{&stored}, func() error {
			if isWanted(stored) {
				q.makes = append(q.makes, stored)
			}
			return nil
		})
	case q.ModelContains != "" && !q.WithSold: // if one make alone has a "golf", its index serves in place of the whole stock's
		_, err := c.scan(`SELECT CASE WHEN MIN(make) = MAX(make) THEN MIN(make) ELSE '' END FROM trimline_tallies
			WHERE tenant = $1 AND REPLACE(model, $2, '') <> model AND vehicles > 0`, args{q.tenant, fold(q.ModelContains)}, &stored)
		if stored != "" {
			q.makes = []string{stored}
		}
		return err
	}
	return nil
}

// storedMakes selects a tenant's makes. They are compared in Go, so that nothing stored depends on the aliases of one release.
// A make whose vehicles are all sold has tallies of 0.
const storedMakes = `SELECT DISTINCT make FROM trimline_tallies WHERE tenant = $1`

// allBatch is how many vehicles [Store.All] reads at a time.
const allBatch = 1000

// All yields every vehicle, sold or not, oldest first, and stops at the first error. It
// holds no connection or lock while it yields, so the loop may use the store.
// A vehicle that is in stock throughout is yielded exactly once.
func (s *Store) All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	return func(yield func(vehicle.Vehicle, error) bool) {
		c, err := s.reader(ctx, scope)
		for after := int64(0); err == nil; {
			var batch []vehicle.Vehicle
			batch, err = c.vehicles(`SELECT id, document FROM trimline_vehicles WHERE tenant = $1 AND id > $2 ORDER BY id LIMIT $3`, c.scope.Tenant, after, allBatch)
			for _, v := range batch {
				if after = v.ID; !yield(v, nil) {
					return
				}
			}
			if err == nil && len(batch) < allBatch {
				return
			}
		}
		yield(vehicle.Vehicle{}, err)
	}
}

// vehicles runs a statement that selects ids and documents.
func (c conn) vehicles(statement string, values ...any) ([]vehicle.Vehicle, error) {
	var all []vehicle.Vehicle
	var id int64
	var document []byte
	err := c.each(statement, values, args{&id, &document}, func() error {
		v, err := decodeVehicle(id, document)
		all = append(all, v)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

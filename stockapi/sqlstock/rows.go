package sqlstock

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// car is a row of trimline_vehicles. An ID of 0 stands for no row.
type car struct {
	vehicle.Vehicle
	origin origin
}

// key is a column by which a tenant's vehicle is known.
type key string

const (
	byID         key = "id"
	byVIN        key = "vin"
	byExternalID key = "external_id"
	byPlate      key = "plate"
)

func (c conn) get(id int64) (car, error) {
	found, err := c.find(byID, id)
	if err == nil && found.ID == 0 {
		err = fmt.Errorf("%w: no vehicle has the id %d", vehicle.ErrNotFound, id)
	}
	return found, err
}

func (c conn) find(column key, value any) (car, error) {
	found, err := c.findAll(column, value)
	if len(found) == 0 {
		return car{}, err
	}
	return found[0], err
}

// findAll returns the cars that have a value. Only a plate can be that of several, and then of few.
func (c conn) findAll(column key, value any) (all []car, err error) {
	if value == "" {
		return nil, nil
	}
	var id int64
	var notes, document []byte
	err = c.each(`SELECT id, origin, document FROM trimline_vehicles WHERE tenant = $1 AND `+string(column)+` = $2 LIMIT 10`,
		args{c.scope.Tenant, value}, args{&id, &notes, &document}, func() error {
			v, err := decodeVehicle(id, document)
			from, originErr := decode[origin](notes)
			all = append(all, car{v, from})
			return cmp.Or(err, originErr)
		})
	if err != nil {
		return nil, err
	}
	return all, nil
}

func decodeVehicle(id int64, document []byte) (vehicle.Vehicle, error) {
	v, err := decode[vehicle.Vehicle](document)
	v.ID = id
	return v, err
}

// checkKeys refuses a change that takes another vehicle's VIN or external id.
func (c conn) checkKeys(old, changed car) error {
	if changed.VIN != old.VIN {
		if err := c.checkFree(byVIN, changed.VIN); err != nil {
			return err
		}
	}
	if changed.ExternalID != old.ExternalID {
		return c.checkFree(byExternalID, changed.ExternalID)
	}
	return nil
}

func (c conn) checkFree(column key, value string) error {
	holder, err := c.find(column, value)
	if err != nil || holder.ID == 0 {
		return err
	}
	name := "VIN"
	if column == byExternalID {
		name = "external id"
	}
	return fmt.Errorf("%w: vehicle %d (%s %s) already has the %s %q", vehicle.ErrConflict, holder.ID, holder.Make, holder.Model, name, value)
}

// save writes a car and its evidence, given the claim of whoever changed it. Old
// is the zero car for a new one, whose keys the caller has found to be free. Bad
// input is refused before the first write.
func (w *writer) save(old car, c *car, news ...evidence.Claim) error {
	if old.ID != 0 {
		if err := w.checkKeys(old, *c); err != nil {
			return err
		}
	}
	change, err := w.witness(old, *c, news...)
	if err != nil {
		return err
	}
	return w.put(old, c, change)
}

// put writes a car and the evidence that has been reconciled for it. A new car
// gets its id, its times and by default the scope's class.
func (w *writer) put(old car, c *car, change pending) error {
	if c.UpdatedAt = w.now; old.ID == 0 {
		c.Class, c.CreatedAt = cmp.Or(c.Class, w.scope.Class), w.now
	}
	sale.Stamp(&c.Vehicle, old.Status, w.now)
	values, err := c.columns()
	if err != nil {
		return err
	}
	if old.ID == 0 {
		c.ID, err = w.insert(append(values, w.scope.Tenant))
	} else {
		w.count(old.Vehicle, -1)
		w.notePrice(&old.Vehicle, &c.Vehicle)
		err = w.exec(updateCar, append(values, c.ID)...)
	}
	w.count(c.Vehicle, +1)
	w.touched = append(w.touched, c.ID)
	w.record(change)
	return err
}

func (w *writer) insert(values args) (id int64, err error) {
	if w.opts.Dialect == PostgreSQL {
		_, err = w.scan(insertCar+` RETURNING id`, values, &id)
		return id, err
	}
	result, err := w.db.ExecContext(w.ctx, insertCar, values...) // SQLite would make a table for RETURNING
	if err == nil {
		id, err = result.LastInsertId()
	}
	return id, failure(w.ctx, err)
}

const (
	carColumns = `plate, status, fuel, year, first_day, last_day, waiting,
		vin, external_id, make, model, condition, has_photos, price, km, origin, document`
	carValues = `$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17`
	insertCar = `INSERT INTO trimline_vehicles (` + carColumns + `, tenant) VALUES (` + carValues + `, $18)`
	updateCar = `UPDATE trimline_vehicles SET (` + carColumns + `) = (` + carValues + `) WHERE id = $18`
)

// columns returns the values of [carColumns].
func (c car) columns() (args, error) {
	c.ID = 0
	document, err := encode(&c.Vehicle)
	if err != nil {
		return nil, err
	}
	notes, err := encode(&c.origin)
	if err != nil {
		return nil, err
	}
	price, km := measures(c.Vehicle)
	t := tallyOf(c.Vehicle)
	return append(workflowColumns(&c.Vehicle),
		nullable(c.VIN), nullable(c.ExternalID), t.make, t.model, t.condition, t.hasPhotos, price, km, notes, document), nil
}

// workflowColumns returns the first seven, which migration 4 fills in too.
func workflowColumns(v *vehicle.Vehicle) args {
	return args{
		nullable(vehicle.NormalizePlate(v.Plate)), string(sale.Status(v)), string(v.Fuel), sql.NullInt64{Int64: int64(v.Year), Valid: v.Year != 0},
		dayNumber(cmp.Or(v.StockedOn, sale.Day(v.CreatedAt))), dayNumber(v.SoldOn), v.Review.Question != "",
	}
}

// dayNumber counts days from 1970, so that both databases can subtract them.
func dayNumber(day string) sql.NullInt64 {
	t, err := time.Parse(time.DateOnly, day)
	return sql.NullInt64{Int64: t.Unix() / (24 * 60 * 60), Valid: err == nil}
}

// measures returns the two numbers that a vehicle is filtered and sorted by.
func measures(v vehicle.Vehicle) (price, km sql.Null[float64]) {
	if v.Price != nil {
		price = sql.Null[float64]{V: v.Price.Amount, Valid: true}
	}
	if v.Mileage != nil {
		km = sql.Null[float64]{V: float64(v.Mileage.In(vehicle.Kilometers)), Valid: true}
	}
	return price, km
}

func nullable(s string) sql.NullString { return sql.NullString{String: s, Valid: s != ""} }

// fold returns a name as it is searched for. The databases' own LOWER differ beyond ASCII.
func fold(name string) string { return strings.ToLower(name) }

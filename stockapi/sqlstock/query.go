package sqlstock

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// fewMatches is the most vehicles that a page is sorted from. With more, it is
// quicker to walk the order's index until the page is full.
const fewMatches = 100

// query turns a normalised list request into SQL. Its methods that return SQL
// add to values, which must be emptied between statements.
type query struct {
	stockapi.ListRequest
	tenant  string
	makes   []string // as stored; none allows any
	dialect Dialect
	today   int64 // as [dayNumber] counts
	values  args
}

// isCommon reports whether the stored counts and the sorted indexes, which leave
// sold vehicles out, can answer. Any other request reads the one index that has every column.
func (q *query) isCommon() bool {
	return !q.WithSold && !q.Waiting && q.Status == "" && q.Fuel == "" && cmp.Or(q.MinYear, q.MaxYear, q.MinDays, q.MaxDays) == nil
}

// span is a condition on the price or the mileage, both ends included.
type span struct {
	column   string
	from, to float64
}

func (q *query) spans() []span {
	var spans []span
	if q.MinPrice != nil || q.MaxPrice != nil {
		spans = append(spans, span{"price", valueOr(q.MinPrice, 0), valueOr(q.MaxPrice, 1e15)})
	}
	if q.MinKm != nil || q.MaxKm != nil {
		spans = append(spans, span{"km", valueOr(q.MinKm, 0), valueOr(q.MaxKm, math.MaxInt32)})
	}
	return spans
}

func valueOr[N int | float64](n *N, otherwise float64) float64 {
	if n == nil {
		return otherwise
	}
	return float64(*n)
}

// keyColumn returns the column, if any, by which the request names one vehicle.
func (q *query) keyColumn() string {
	switch {
	case q.VIN != "":
		return "vin"
	case q.ExternalID != "":
		return "external_id"
	case q.Plate != "":
		return "plate"
	}
	return ""
}

// page selects the id and document of the vehicles on the page.
func (q *query) page(total int) string {
	column, direction := "id", " ASC"
	switch q.Sort {
	case stockapi.ByPrice:
		column = "price"
	case stockapi.ByMileage:
		column = "km"
	}
	if q.Descending {
		direction = " DESC"
	}
	order := "id" + direction
	if column != "id" {
		order = column + direction + " NULLS LAST, " + order
	}
	if total <= fewMatches {
		column = cmp.Or(q.narrowest(), column)
	}
	return fmt.Sprintf(`SELECT id, document FROM %s%s ORDER BY %s LIMIT %d OFFSET %d`,
		q.vehiclesBy(column), q.whereVehicles(q.spans()...), order, q.Size, q.Page*q.Size)
}

// narrowest returns the column, if any, whose index leads most directly to the matches.
func (q *query) narrowest() string {
	switch spans := q.spans(); {
	case q.Model != "":
		return "model"
	case len(spans) > 0:
		return spans[0].column
	}
	return ""
}

// vehiclesBy names the table, and for SQLite the index on a column. Left to
// choose without statistics, it took 217 ms for a page that needs 1.
func (q *query) vehiclesBy(column string) string {
	switch {
	case q.dialect == PostgreSQL:
		return "trimline_vehicles"
	case !q.isCommon():
		column = cmp.Or(q.keyColumn(), "id")
	case len(q.makes) > 0:
		column = "make_" + column
	}
	return "trimline_vehicles INDEXED BY trimline_vehicles_" + column
}

// whereVehicles is like [query.where], with the conditions that only vehicles have columns for.
func (q *query) whereVehicles(spans ...span) string {
	clause := q.where(spans...)
	if !q.WithSold {
		clause += " AND status <> 'SOLD'" // as the partial indexes spell it
	}
	if q.Waiting {
		clause += " AND waiting"
	}
	if q.MinYear != nil || q.MaxYear != nil {
		clause += q.and("year >= ?", int64(valueOr(q.MinYear, 0))) + q.and("year <= ?", int64(valueOr(q.MaxYear, 9999)))
	}
	days := fmt.Sprintf("COALESCE(last_day, %d) - first_day", q.today)
	if valueOr(q.MinDays, 0) > 0 { // a car that is yet to arrive has been in stock for 0 days
		clause += q.and(days+" >= ?", *q.MinDays)
	}
	if q.MaxDays != nil {
		clause += q.and(days+" <= ?", *q.MaxDays)
	}
	return clause
}

// where returns the request's conditions other than its spans, and the spans given.
func (q *query) where(spans ...span) string {
	clause := " WHERE tenant = " + q.bind(q.tenant)
	if len(q.makes) > 0 {
		var list string
		list, q.values = inList(q.values, q.makes)
		clause += " AND make IN " + list
	}
	for _, c := range []struct{ condition, value string }{
		{"model = ?", fold(q.Model)},
		{"REPLACE(model, ?, '') <> model", fold(q.ModelContains)}, // unlike LIKE, it has no wildcards
		{"condition = ?", string(q.Condition)},
		{"vin = ?", q.VIN},
		{"plate = ?", cmp.Or(vehicle.NormalizePlate(q.Plate), q.Plate)}, // "--" is no car's plate, and not every car's
		{"status = ?", string(q.Status)},
		{"fuel = ?", string(q.Fuel)},
		{"external_id = ?", q.ExternalID},
	} {
		if c.value != "" {
			clause += q.and(c.condition, c.value)
		}
	}
	if q.HasPhotos != nil {
		clause += q.and("has_photos = ?", *q.HasPhotos)
	}
	for _, s := range spans {
		clause += q.and(s.column+" >= ?", s.from) + q.and(s.column+" <= ?", s.to)
	}
	return clause
}

// and returns one more condition, in which ? stands for the value.
func (q *query) and(condition string, value any) string {
	return " AND " + strings.Replace(condition, "?", q.bind(value), 1)
}

func (q *query) bind(value any) string {
	q.values = append(q.values, value)
	return fmt.Sprint("$", len(q.values))
}

package sqlstock

import (
	"math"

	"github.com/trimline-go/trimline/vehicle"
)

// Counting a page's total row by row would take ten times as long in ten times
// the stock. So each write also keeps three small tables of counts: tallies by
// make and model, bands by price or by mileage, and cells by both.

// kind is what all three tables count apart.
type kind struct {
	condition string
	hasPhotos bool
}

// tally is the key of a row of trimline_tallies.
type tally struct {
	make, model string
	kind
}

// band is the key of a row of trimline_bands.
type band struct {
	measure string
	floor   float64
	kind
}

// cell is the key of a row of trimline_cells.
type cell struct {
	price, km float64
	kind
}

func tallyOf(v vehicle.Vehicle) tally {
	return tally{fold(v.Make), fold(v.Model), kind{string(v.Condition), len(v.Listing.Photos) > 0}}
}

// bandFloor returns the start of the band that holds x. Keeping five bits of the
// mantissa makes each band 2 to 3% wide, in any currency.
func bandFloor(x float64) float64 {
	return math.Float64frombits(math.Float64bits(x) &^ (1<<47 - 1))
}

// cellFloor returns the start of the cells that hold x. Cells as fine as bands
// would outnumber the vehicles, so they start at the round numbers that people
// filter by: 0, 1,000, 1,200, 1,500 and so on, in each power of ten.
func cellFloor(x float64) (floor float64) {
	for unit := 100.0; unit < 1e12; unit *= 10 {
		for _, round := range [...]float64{10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90} {
			if round*unit > x {
				return floor
			}
			floor = round * unit
		}
	}
	return floor
}

// count notes that a vehicle came (+1) or went (-1). Sold ones are not counted.
func (w *writer) count(v vehicle.Vehicle, change int) {
	t := tallyOf(v)
	if v.Status == vehicle.Sold {
		w.tallies[t] += 0 // but a list finds its make's spelling there
		return
	}
	w.tallies[t] += change
	price, km := measures(v)
	if price.Valid {
		w.bands[band{"price", bandFloor(price.V), t.kind}] += change
	}
	if km.Valid {
		w.bands[band{"km", bandFloor(km.V), t.kind}] += change
	}
	if price.Valid && km.Valid {
		w.cells[cell{cellFloor(price.V), cellFloor(km.V), t.kind}] += change
	}
}

// saveCounts brings the counts up to date.
func (w *writer) saveCounts() {
	for t, change := range w.tallies {
		w.queue(`INSERT INTO trimline_tallies (tenant, make, model, condition, has_photos, vehicles) VALUES ?
			ON CONFLICT (tenant, make, model, condition, has_photos) DO UPDATE SET vehicles = trimline_tallies.vehicles + excluded.vehicles`,
			w.scope.Tenant, t.make, t.model, t.condition, t.hasPhotos, change)
	}
	for b, change := range w.bands {
		if change != 0 {
			w.queue(`INSERT INTO trimline_bands (tenant, measure, floor, condition, has_photos, vehicles) VALUES ?
				ON CONFLICT (tenant, measure, floor, condition, has_photos) DO UPDATE SET vehicles = trimline_bands.vehicles + excluded.vehicles`,
				w.scope.Tenant, b.measure, b.floor, b.condition, b.hasPhotos, change)
		}
	}
	for c, change := range w.cells {
		if change != 0 {
			w.queue(`INSERT INTO trimline_cells (tenant, price, km, condition, has_photos, vehicles) VALUES ?
				ON CONFLICT (tenant, price, km, condition, has_photos) DO UPDATE SET vehicles = trimline_cells.vehicles + excluded.vehicles`,
				w.scope.Tenant, c.price, c.km, c.condition, c.hasPhotos, change)
		}
	}
}

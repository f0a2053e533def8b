package sqlstock

import "math"

// total selects the number of matches, from the stored counts where it can.
func (q *query) total() string {
	spans := q.spans()
	switch {
	case !q.isCommon(), len(spans) > 0 && (q.Make != "" || q.ModelContains != ""):
		return `SELECT COUNT(*) FROM ` + q.vehiclesBy(q.narrowest()) + q.whereVehicles(spans...)
	case len(spans) == 0:
		return `SELECT COALESCE(SUM(vehicles), 0) FROM trimline_tallies` + q.where()
	case len(spans) == 1:
		return q.totalOfBands(spans[0])
	}
	return q.totalOfCells(spans[0], spans[1])
}

func (q *query) totalOfBands(s span) string {
	counted := s.snapped(bandFloor)
	return `SELECT (SELECT COALESCE(SUM(vehicles), 0) FROM trimline_bands` + q.where(counted.on("floor")) +
		q.and("measure = ?", s.column) + `)` + q.correction(s, bandFloor)
}

// totalOfCells corrects the mileage within the counted prices, and then the price within the wanted mileages.
func (q *query) totalOfCells(price, km span) string {
	counted := price.snapped(cellFloor)
	// "+ 0" keeps PostgreSQL from the index of the wide span, which it cannot tell from the narrow one.
	return `SELECT (SELECT COALESCE(SUM(vehicles), 0) FROM trimline_cells` + q.where(counted, km.snapped(cellFloor)) + `)` +
		q.correction(km, cellFloor, counted.on("price + 0")) + q.correction(price, cellFloor, km.on("km + 0"))
}

// correction returns the terms that turn the count of a snapped span into that of
// the span itself: less the rows before its start, plus those up to its end.
func (q *query) correction(s span, floor func(float64) float64, within ...span) string {
	rows := func(from, to float64) string {
		return `(SELECT COUNT(*) FROM ` + q.vehiclesBy(s.column) + q.whereVehicles(append(within, span{s.column, from, to})...) + `)`
	}
	terms := ` + ` + rows(floor(s.to), s.to)
	if start := floor(s.from); start < s.from {
		terms += ` - ` + rows(start, justBelow(s.from))
	}
	return terms
}

// snapped moves both ends of a span down to where a stored count starts, and leaves the last count out.
func (s span) snapped(floor func(float64) float64) span {
	return span{s.column, floor(s.from), justBelow(floor(s.to))}
}

func (s span) on(column string) span { return span{column, s.from, s.to} }

func justBelow(x float64) float64 { return math.Nextafter(x, -1) }

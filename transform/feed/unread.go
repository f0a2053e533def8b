package feed

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/vehicle"
)

// A row takes a value back only with an empty cell in a column that holds it. All
// else that the vehicle lacks is unread, so that a stock keeps what it has.

// sourcesText has the fields whose columns hold each part of a vehicle.
const sourcesText = `
externalId: stock_number, id
plate: plate
vehicleClass: class
trim: trim, finish, style
finish: finish
year: year, registered
firstRegistration: registered
body: body
fuel: fuel
transmission: gearbox
drive: drive
engine.size: cc
engine.power: kw, hp, power
engine.cylinders: cylinders
doors: doors
seats: seats
color: color
condition: condition
mileage: mileage
price: price, sale_price
status: status
listing.photos: photos
listing.features: features
listing.options: options
listing.comments: comments, description
listing.url: url
listing.engine: engine
listing.interiorColor: interior_color
listing.mpgCity: mpg_city
listing.mpgHighway: mpg_highway
listing.dealer.id: dealer_id
listing.dealer.name: dealer
listing.dealer.phone: phone
listing.dealer.address: address
listing.dealer.city: city
listing.dealer.region: region
listing.dealer.postalCode: postal_code
listing.dealer.place: latitude, longitude
`

func (l *layout) findSources() {
	l.sources = map[string][]int{}
	for part, fields := range column.Entries(sourcesText) {
		for _, field := range fields {
			l.sources[part] = append(l.sources[part], l.columns.Indexes(column.Field(field))...)
		}
	}
}

// setAside notes the cells that look empty or whole and are not.
func (r *rowReader) setAside(record table.Row) {
	first := len(r.cells) - record.Missing
	switch {
	case record.Cut:
		first--
		r.cells = slices.Clone(r.cells)
		r.cells[first] = ""
		r.notef("the file ends within this line, so its last cell may be cut short and is not read")
	case record.Missing > 0:
		r.notef("the line has fewer cells than the header, and may be cut short")
	}
	for i, cell := range r.cells {
		if record.Unsaved(i) {
			r.notef("%s", column.UnsavedNote(r.header[i]))
		}
		if i >= first || record.Unsaved(i) || strings.HasPrefix(cell, "#") {
			r.unread = append(r.unread, i)
		}
	}
}

// unreadParts returns [Row.Unread].
func (r *rowReader) unreadParts(v *vehicle.Vehicle) []string {
	unread := make([]string, 0, len(parts.All())+1)
	for _, part := range parts.All() {
		if slices.Contains(r.namedByVIN, part) || !parts.Has(v, part) && !r.takesBack(part) {
			unread = append(unread, part)
		}
	}
	if v.Extra == nil {
		return append(unread, "extra")
	}
	return unread
}

func (r *rowReader) takesBack(part string) bool {
	if part == "price" && r.priceless || part == "status" && r.hasStatus {
		return true
	}
	return len(r.sources[part]) > 0 && !slices.ContainsFunc(r.sources[part], func(i int) bool {
		return slices.Contains(r.unread, i) || !column.Empty(column.Tidy(r.cells[i]))
	})
}

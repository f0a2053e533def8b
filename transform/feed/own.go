package feed

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/vehicle"
)

type car = vehicle.Vehicle

// ownColumns are those of an export. The last is for the [remainder].
func ownColumns() []outColumn {
	text := func(name string, cell func(v *car) string) outColumn { return outColumn{name: name, cell: cell} }
	figure := func(name string, cell func(v *car) string) outColumn {
		return outColumn{name: name, numeric: true, cell: cell}
	}
	return []outColumn{
		text("stock_number", func(v *car) string { return v.ExternalID }),
		text("vin", func(v *car) string { return v.VIN }),
		text("plate", func(v *car) string { return v.Plate }),
		text("status", func(v *car) string { return string(sale.Status(v)) }),
		text("stocked_on", func(v *car) string { return v.StockedOn }),
		text("vehicle_class", func(v *car) string { return string(v.Class) }),
		text("make", func(v *car) string { return v.Make }),
		text("model", func(v *car) string { return v.Model }),
		text("trim", func(v *car) string { return v.Trim }),
		text("finish", func(v *car) string { return v.Finish }),
		figure("year", func(v *car) string { return number(v.Year) }),
		text("first_registration", func(v *car) string { return v.FirstRegistration }),
		figure("price", amount),
		text("currency", func(v *car) string { return cmp.Or(v.Price, &vehicle.Money{}).Currency }),
		figure("mileage", distance),
		text("mileage_unit", unit),
		text("condition", func(v *car) string { return string(v.Condition) }),
		text("body", func(v *car) string { return string(v.Body) }),
		text("fuel", func(v *car) string { return string(v.Fuel) }),
		text("gearbox", func(v *car) string { return string(v.Transmission) }),
		text("drive", func(v *car) string { return string(v.Drive) }),
		figure("cc", func(v *car) string { return number(v.Engine.Size) }),
		figure("kw", func(v *car) string { return number(v.Engine.Power) }),
		figure("hp", func(v *car) string { return number(v.Engine.PowerHP) }),
		figure("cylinders", func(v *car) string { return number(v.Engine.Cylinders) }),
		figure("doors", func(v *car) string { return number(v.Doors) }),
		figure("seats", func(v *car) string { return number(v.Seats) }),
		text("color", paint),
		text(column.MatchTrim, func(v *car) string { return v.Catalog.ID }),
		text(column.MatchProvider, func(v *car) string { return v.Catalog.Provider }),
		text("engine", func(v *car) string { return v.Listing.Engine }),
		text("interior_color", func(v *car) string { return v.Listing.InteriorColor }),
		figure("mpg_city", func(v *car) string { return number(v.Listing.MPGCity) }),
		figure("mpg_highway", func(v *car) string { return number(v.Listing.MPGHighway) }),
		text("features", func(v *car) string { return strings.Join(v.Listing.Features, "|") }),
		text("options", func(v *car) string { return strings.Join(v.Listing.Options, "|") }),
		text("comments", func(v *car) string { return v.Listing.Comments }),
		text("url", func(v *car) string { return v.Listing.URL }),
		text("photos", func(v *car) string { return strings.Join(v.Listing.Photos, "|") }),
		text("dealer_id", func(v *car) string { return v.Listing.Dealer.ID }),
		text("dealer", func(v *car) string { return v.Listing.Dealer.Name }),
		text("phone", func(v *car) string { return v.Listing.Dealer.Phone }),
		text("address", func(v *car) string { return v.Listing.Dealer.Address }),
		text("city", func(v *car) string { return v.Listing.Dealer.City }),
		text("region", func(v *car) string { return v.Listing.Dealer.Region }),
		text("postal_code", func(v *car) string { return v.Listing.Dealer.PostalCode }),
		figure("latitude", latitude),
		figure("longitude", longitude),
		text("trimline", func(*car) string { return "" }),
	}
}

// number writes nothing for 0, which is unknown.
func number[N int | float64](n N) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(n), 'f', -1, 64)
}

func amount(v *car) string { return number(cmp.Or(v.Price, &vehicle.Money{}).Amount) }
func unit(v *car) string   { return string(cmp.Or(v.Mileage, &vehicle.Distance{}).Unit) }
func paint(v *car) string  { return cmp.Or(v.Color, string(v.BaseColor)) }
func latitude(v *car) string {
	return number(cmp.Or(v.Listing.Dealer.Place, &vehicle.Place{}).Latitude)
}
func longitude(v *car) string {
	return number(cmp.Or(v.Listing.Dealer.Place, &vehicle.Place{}).Longitude)
}

func distance(v *car) string {
	if v.Mileage == nil {
		return ""
	}
	return strconv.Itoa(v.Mileage.Value)
}

// settle takes from a vehicle what only its own stock can use. An open question is asked again by the next.
func settle(v *car) {
	if v.StockedOn = stockedOn(v); v.Status == vehicle.Available {
		v.Status = ""
	}
	v.Review = vehicle.Review{Declined: v.Review.Declined}
}

func stockedOn(v *car) string {
	if v.StockedOn != "" || v.CreatedAt.IsZero() {
		return v.StockedOn
	}
	return v.CreatedAt.UTC().Format(time.DateOnly)
}

// remainder is what an export's columns cannot say, such as a provider's own fields
// or an item of equipment with a semicolon in it. A value in Is holds for as long
// as the columns still read as Read, so a person's edit of a cell wins.
type remainder struct {
	Read car `json:"read,omitzero"`
	Is   car `json:"is,omitzero"`
}

// remainder returns the last cell of a row, found by reading the others back.
func (l *layout) remainder(cells []string, v *car) string {
	read, _ := (&rowReader{layout: l, cells: cells}).vehicle()
	lost := parts.Changed(&read, v)
	if len(lost) == 0 {
		return ""
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(remainder{parts.Pick(&read, lost...), parts.Pick(v, lost...)}) // a stock has held it as JSON
	return strings.TrimSpace(text.String())
}

// restore applies the row's remainder, if it has one.
func (r *rowReader) restore(v *car) {
	cell := cmp.Or(r.columns.Cells(r.cells, "trimline")...)
	if cell == "" {
		return
	}
	var rest remainder
	if err := json.Unmarshal([]byte(cell), &rest); err != nil {
		r.notef(`column "trimline" is not as an export wrote it, so it is left out`)
		return
	}
	for _, part := range parts.Of(&rest.Read, &rest.Is) {
		if parts.Equal(v, &rest.Read, part) {
			parts.Copy(v, &rest.Is, part)
		}
	}
	sale.Stamp(v, v.Status, time.Time{}) // a person may have changed the status
}

package feed

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/vehicle"
)

// The limits of Meta's catalogue. Google's feed gets the same.
const (
	maxPhotos      = 20
	maxDescription = 5000
)

func required(name string, cell func(v *car) string) outColumn {
	return outColumn{name: name, required: true, cell: cell}
}

func optional(name string, cell func(v *car) string) outColumn {
	return outColumn{name: name, cell: cell}
}

func (f *format) metaColumns() []outColumn {
	columns := []outColumn{
		required("vehicle_id", key),
		required("vin", func(v *car) string { return v.VIN }),
		required("title", title),
		required("description", description),
		required("url", func(v *car) string { return v.Listing.URL }),
		required("make", func(v *car) string { return v.Make }),
		required("model", func(v *car) string { return v.Model }),
		optional("trim", func(v *car) string { return v.Trim }),
		required("year", func(v *car) string { return number(v.Year) }),
		required("mileage.value", distance),
		optional("mileage.unit", func(v *car) string { return strings.ToUpper(unit(v)) }),
		required("price", f.price),
		required("state_of_vehicle", state),
		required("body_style", func(v *car) string {
			return oneOf(v.Body, map[vehicle.Body]string{vehicle.Estate: "WAGON", vehicle.Pickup: "TRUCK"}, "CONVERTIBLE COUPE HATCHBACK MINIVAN SEDAN SUV VAN")
		}),
		optional("fuel_type", func(v *car) string {
			return oneOf(v.Fuel, map[vehicle.Fuel]string{vehicle.Petrol: "GASOLINE", vehicle.PlugInHybrid: "PLUGIN_HYBRID"}, "DIESEL ELECTRIC HYBRID")
		}),
		optional("transmission", func(v *car) string { return oneOf(v.Transmission, nil, "AUTOMATIC MANUAL") }),
		optional("drivetrain", func(v *car) string { return oneOf(v.Drive, nil, "AWD FWD RWD") }),
		required("exterior_color", paint),
		optional("interior_color", func(v *car) string { return v.Listing.InteriorColor }),
		optional("availability", func(v *car) string {
			return cmp.Or(map[vehicle.Status]string{vehicle.Reserved: "PENDING", vehicle.Sold: "NOT_AVAILABLE"}[v.Status], "AVAILABLE")
		}),
		optional("date_first_on_lot", stockedOn),
		optional("dealer_id", func(v *car) string { return v.Listing.Dealer.ID }),
		optional("dealer_name", func(v *car) string { return v.Listing.Dealer.Name }),
		optional("dealer_phone", func(v *car) string { return v.Listing.Dealer.Phone }),
		required("address.addr1", func(v *car) string { return v.Listing.Dealer.Address }),
		required("address.city", func(v *car) string { return v.Listing.Dealer.City }),
		required("address.region", func(v *car) string { return v.Listing.Dealer.Region }),
		optional("address.postal_code", func(v *car) string { return v.Listing.Dealer.PostalCode }),
		required("address.country", f.country),
		{name: "latitude", numeric: true, required: true, cell: latitude},
		{name: "longitude", numeric: true, required: true, cell: longitude},
	}
	for i := range maxPhotos {
		columns = append(columns, outColumn{name: fmt.Sprintf("image[%d].url", i), required: i == 0, cell: func(v *car) string { return photos(v, i, i+1) }})
	}
	return columns
}

func (f *format) googleColumns() []outColumn {
	return []outColumn{
		required("vin", func(v *car) string { return v.VIN }),
		optional("id", key),
		required("store_code", func(v *car) string { return v.Listing.Dealer.ID }),
		required("dealership_name", func(v *car) string { return v.Listing.Dealer.Name }),
		required("dealership_address", func(v *car) string {
			d := &v.Listing.Dealer
			if slices.Contains([]string{d.Address, d.City, d.PostalCode, f.country(v)}, "") {
				return ""
			}
			return strings.Join([]string{d.Address, d.City, strings.TrimSpace(d.Region + " " + d.PostalCode), f.country(v)}, ", ")
		}),
		required("price", f.price),
		required("condition", func(v *car) string { return strings.ToLower(state(v)) }),
		required("make", func(v *car) string { return v.Make }),
		required("model", func(v *car) string { return v.Model }),
		optional("trim", func(v *car) string { return v.Trim }),
		required("year", func(v *car) string { return number(v.Year) }),
		{name: "mileage", required: true, excused: func(v *car) bool { return v.Condition == vehicle.ConditionNew }, cell: func(v *car) string {
			return strings.TrimSpace(distance(v) + " " + strings.Replace(unit(v), "mi", "miles", 1))
		}},
		optional("link", func(v *car) string { return v.Listing.URL }),
		optional("image_link", func(v *car) string { return photos(v, 0, 1) }),
		optional("additional_image_link", func(v *car) string { return photos(v, 1, maxPhotos) }),
		optional("date_in_stock", stockedOn),
		optional("exterior_color", paint),
		optional("interior_color", func(v *car) string { return v.Listing.InteriorColor }),
		optional("body_style", func(v *car) string { return strings.ToLower(string(v.Body)) }),
		optional("fuel", func(v *car) string { return strings.Replace(strings.ToLower(string(v.Fuel)), "petrol", "gasoline", 1) }),
		optional("transmission", func(v *car) string { return strings.ToLower(string(v.Transmission)) }),
		optional("seating_capacity", func(v *car) string { return number(v.Seats) }),
		optional("doors", func(v *car) string { return number(v.Doors) }),
		optional("title", title),
		optional("description", func(v *car) string { return column.Tidy(description(v)) }),
	}
}

// oneOf returns a portal's word for one of our values: another, the same, or OTHER.
func oneOf[T ~string](value T, renamed map[T]string, same string) string {
	if value == "" || slices.Contains(strings.Fields(same), string(value)) {
		return string(value)
	}
	return cmp.Or(renamed[value], "OTHER")
}

func key(v *car) string   { return cmp.Or(v.ExternalID, v.VIN, vehicle.NormalizePlate(v.Plate)) }
func title(v *car) string { return column.Join(number(v.Year), v.Make, v.Model, v.Trim, v.Finish) }

func description(v *car) string {
	text := []rune(cmp.Or(v.Listing.Comments, title(v)))
	return string(text[:min(len(text), maxDescription)])
}

// state counts a car that the dealer has registered as used, as its papers do.
func state(v *car) string {
	return map[vehicle.Condition]string{vehicle.ConditionNew: "NEW", vehicle.ConditionUsed: "USED", vehicle.ConditionKM0: "USED"}[v.Condition]
}

func photos(v *car, from, to int) string {
	all := v.Listing.Photos
	return strings.Join(all[min(from, len(all)):min(to, len(all))], ",")
}

func (f *format) price(v *car) string {
	if v.Price == nil || v.Price.Amount == 0 {
		return ""
	}
	currency := cmp.Or(v.Price.Currency, country.Of(f.Country).Currency)
	if currency == "" {
		return ""
	}
	return fmt.Sprintf("%.2f %s", v.Price.Amount, currency)
}

// country returns the dealer's, as ISO 3166 spells it.
func (f *format) country(*car) string {
	return strings.ToUpper(strings.Replace(f.Country, "uk", "gb", 1))
}

// link fills in the URL of the options. There is none for a car that lacks the key that it needs.
func (f *format) link(v *car) string {
	link := f.URL
	for place, key := range map[string]string{"{id}": strconv.FormatInt(v.ID, 10), "{vin}": v.VIN, "{stock}": v.ExternalID} {
		if key == "" && strings.Contains(link, place) {
			return ""
		}
		link = strings.ReplaceAll(link, place, strings.ReplaceAll(url.QueryEscape(key), "+", "%20"))
	}
	return link
}

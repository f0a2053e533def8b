package stockapi

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/vehicle"
)

// query returns the filters that the API has, but for make and model. It may
// let too many vehicles through, and never too few.
func (r ListRequest) query() url.Values {
	query := url.Values{"sort": {"creationDate;asc"}}
	if r.Descending {
		query.Set("sort", "creationDate;desc")
	}
	setText(query, "vin", r.VIN)
	setText(query, "numberPlate", r.Plate)
	setText(query, "externalId", r.ExternalID)
	setText(query, "vehicleType", string(r.Condition))
	if r.HasPhotos != nil {
		query.Set("hasImages", strconv.FormatBool(*r.HasPhotos))
	}
	if r.MinKm != nil {
		query.Set("kmMin", strconv.Itoa(*r.MinKm))
	}
	if r.MaxKm != nil {
		query.Set("kmMax", strconv.Itoa(*r.MaxKm))
	}
	return query
}

// isAnsweredBy reports whether the server's page for a query is the page asked for.
func (r ListRequest) isAnsweredBy(query url.Values) bool {
	return r.Sort == ByCreation && query.Has("make") == (r.Make != "") && query.Has("model") == (r.Model != "") &&
		cmp.Or(r.ModelContains, r.VIN, r.Plate, r.ExternalID) == "" &&
		cmp.Or(r.MinPrice, r.MaxPrice) == nil && cmp.Or(r.MinKm, r.MaxKm, r.MinYear, r.MaxYear, r.MinDays, r.MaxDays) == nil &&
		r.Fuel == "" && r.Status == "" && !r.Waiting
}

// filter returns a test for the vehicles that meet the request, with or without [ListRequest.WithSold].
func (r ListRequest) filter() func(vehicle.Vehicle) bool {
	is := func(want, got string) bool { return want == "" || strings.EqualFold(want, got) }
	isMake, now := makes.Matcher(r.Make), time.Now()
	return func(v vehicle.Vehicle) bool {
		return (r.Make == "" || isMake(v.Make)) && is(r.Model, v.Model) && is(r.VIN, v.VIN) &&
			is(cmp.Or(vehicle.NormalizePlate(r.Plate), r.Plate), vehicle.NormalizePlate(v.Plate)) &&
			is(string(r.Condition), string(v.Condition)) && is(string(r.Fuel), string(v.Fuel)) && is(string(r.Status), string(sale.Status(&v))) &&
			(!r.Waiting || v.Review.Question != "") && within(yearOf(v), r.MinYear, r.MaxYear) && within(new(v.DaysInStock(now)), r.MinDays, r.MaxDays) &&
			(r.ExternalID == "" || r.ExternalID == v.ExternalID) &&
			strings.Contains(strings.ToLower(v.Model), strings.ToLower(r.ModelContains)) &&
			(r.HasPhotos == nil || *r.HasPhotos == (len(v.Listing.Photos) > 0)) &&
			within(priceOf(v), r.MinPrice, r.MaxPrice) && within(kmOf(v), r.MinKm, r.MaxKm)
	}
}

func within[N int | float64](n, lowest, highest *N) bool {
	return (lowest == nil || n != nil && *n >= *lowest) && (highest == nil || n != nil && *n <= *highest)
}

func priceOf(v vehicle.Vehicle) *float64 {
	if v.Price == nil {
		return nil
	}
	return &v.Price.Amount
}

func yearOf(v vehicle.Vehicle) *int {
	if v.Year == 0 {
		return nil
	}
	return &v.Year
}

func kmOf(v vehicle.Vehicle) *int {
	if v.Mileage == nil {
		return nil
	}
	return new(v.Mileage.In(vehicle.Kilometers))
}

func (r ListRequest) compare(a, b vehicle.Vehicle) int {
	direction := 1
	if r.Descending {
		direction = -1
	}
	order := direction * a.CreatedAt.Compare(b.CreatedAt)
	switch r.Sort {
	case ByPrice:
		order = unknownLast(priceOf(a), priceOf(b), direction)
	case ByMileage:
		order = unknownLast(kmOf(a), kmOf(b), direction)
	}
	return cmp.Or(order, direction*cmp.Compare(a.ID, b.ID))
}

func unknownLast[N int | float64](a, b *N, direction int) int {
	switch {
	case a != nil && b != nil:
		return direction * cmp.Compare(*a, *b)
	case a != nil:
		return -1
	case b != nil:
		return 1
	}
	return 0
}

package stocktest

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// forecourt adds five cars, whose external ids are the letters a to e in order.
func (d dealer) forecourt() {
	for i, edit := range []func(*vehicle.Vehicle){
		func(v *vehicle.Vehicle) { v.VIN, v.Plate = someVIN, "FX123AB" }, // 21,500 euros, 84,000 km
		func(v *vehicle.Vehicle) {
			v.Model, v.Plate, v.Price = "Serie 3 GT", "FX123ABC", euros(9000)
			v.Mileage = &vehicle.Distance{Value: 60000, Unit: vehicle.Miles}
		},
		func(v *vehicle.Vehicle) {
			v.Make, v.Model, v.Condition, v.Price, v.Mileage = "Škoda", "Octavia", vehicle.ConditionNew, euros(30000), nil
		},
		func(v *vehicle.Vehicle) {
			v.Make, v.Model, v.Condition, v.Price, v.Mileage = "Fiat", "500", vehicle.ConditionKM0, euros(14999.5), km(0)
			v.Listing.Photos = []string{"https://photos.example/1.jpg"}
		},
		func(v *vehicle.Vehicle) {
			v.Make, v.Model, v.Price, v.Mileage = "Fiat", "500X", euros(15000), km(12000)
		},
	} {
		d.add(func(v *vehicle.Vehicle) {
			edit(v)
			v.ExternalID = string(rune('a' + i))
		})
	}
}

func letters(vehicles []vehicle.Vehicle) string {
	var ids strings.Builder
	for _, v := range vehicles {
		ids.WriteString(v.ExternalID)
	}
	return ids.String()
}

func filters(d dealer) {
	d.forecourt()
	for _, tc := range []struct {
		what string
		req  stockapi.ListRequest
		want string
	}{
		{"nothing", stockapi.ListRequest{}, "abcde"},
		{"make", stockapi.ListRequest{Make: "bmw"}, "ab"},
		{"accented make", stockapi.ListRequest{Make: "šKODA"}, "c"},
		{"unknown make", stockapi.ListRequest{Make: "Fia"}, ""},
		{"whole model", stockapi.ListRequest{Make: "BMW", Model: "SERIE 3"}, "a"},
		{"another make's model", stockapi.ListRequest{Make: "BMW", Model: "500"}, ""},
		{"part of a model", stockapi.ListRequest{ModelContains: "ERIE"}, "ab"},
		{"SQL wildcard", stockapi.ListRequest{ModelContains: "5_%"}, ""},
		{"VIN", stockapi.ListRequest{VIN: strings.ToLower(someVIN)}, "a"},
		{"part of a VIN", stockapi.ListRequest{VIN: someVIN[:9]}, ""},
		{"plate", stockapi.ListRequest{Plate: "fx123ab"}, "a"},
		{"external id", stockapi.ListRequest{ExternalID: "d"}, "d"},
		{"condition", stockapi.ListRequest{Condition: vehicle.ConditionUsed}, "abe"},
		{"photos", stockapi.ListRequest{HasPhotos: new(true)}, "d"},
		{"no photos", stockapi.ListRequest{HasPhotos: new(false)}, "abce"},
		{"price range", stockapi.ListRequest{MinPrice: new(15000.0), MaxPrice: new(21500.0)}, "ae"},
		{"highest price of zero", stockapi.ListRequest{MaxPrice: new(0.0)}, ""},
		{"lowest mileage", stockapi.ListRequest{MinKm: new(90000)}, "b"},
		{"highest mileage", stockapi.ListRequest{MaxKm: new(12000)}, "de"},
		{"several", stockapi.ListRequest{Make: "Fiat", Condition: vehicle.ConditionUsed, MaxPrice: new(20000.0)}, "e"},
	} {
		if page := d.list(tc.req); letters(page.Vehicles) != tc.want || page.Total != len(tc.want) {
			d.Errorf("filter on %s: got %q of %d, want %q", tc.what, letters(page.Vehicles), page.Total, tc.want)
		}
	}
}

func listedPhotos(d dealer) {
	photos := []string{"https://photos.example/2.jpg", "https://photos.example/1.jpg"}
	d.add(func(v *vehicle.Vehicle) { v.Listing.Photos = photos })
	listed := d.list(stockapi.ListRequest{}).Vehicles
	for v, err := range d.stock.All(d.Context(), d.scope) {
		wantKind(d.T, "All", err, nil)
		listed = append(listed, v)
	}
	if len(listed) != 2 || !slices.Equal(listed[0].Listing.Photos, photos) || !slices.Equal(listed[1].Listing.Photos, photos) {
		d.Errorf("List and All gave %+v, want the one vehicle with its photos from each", listed)
	}
}

func order(d dealer) {
	d.forecourt()
	for want, req := range map[string]stockapi.ListRequest{
		"edcba": {Descending: true},
		"bdeac": {Sort: stockapi.ByPrice},
		"caedb": {Sort: stockapi.ByPrice, Descending: true},
		"deabc": {Sort: stockapi.ByMileage},
		"baedc": {Sort: stockapi.ByMileage, Descending: true},
		"ea":    {Sort: stockapi.ByPrice, Page: 1, Size: 2},
	} {
		if got := letters(d.list(req).Vehicles); got != want {
			d.Errorf("List(%+v): got %q, want %q", req, got, want)
		}
	}
}

func paging(d dealer) {
	var want []int64
	for range 12 {
		want = append(want, d.add(nil).ID)
	}
	slices.Sort(want)
	wantEachOnce := func(what string, got []int64) {
		if slices.Sort(got); !slices.Equal(got, want) {
			d.Errorf("%s: got ids %v, want %v", what, got, want)
		}
	}

	for _, sort := range []stockapi.SortField{stockapi.ByCreation, stockapi.ByPrice} {
		var got []int64
		for number, length := range []int{10, 2, 0} {
			page := d.list(stockapi.ListRequest{Sort: sort, Page: number})
			if len(page.Vehicles) != length || page.Vehicles == nil || page.Total != 12 || page.Page != number || page.Size != 10 {
				d.Errorf("page %d by %s has %d vehicles (nil: %t) of %d, number %d and size %d",
					number, sort, len(page.Vehicles), page.Vehicles == nil, page.Total, page.Page, page.Size)
			}
			for _, v := range page.Vehicles {
				got = append(got, v.ID)
			}
		}
		wantEachOnce("pages by "+string(sort), got)
	}

	var got []int64
	for v, err := range d.stock.All(d.Context(), d.scope) {
		wantKind(d.T, "All", err, nil)
		got = append(got, v.ID)
	}
	wantEachOnce("All", got)
	for v, err := range d.stock.All(d.Context(), d.scope) {
		wantKind(d.T, "All", err, nil)
		d.wantStored(v) // the stock can be used inside the loop, and the loop left early
		break
	}
}

func badListRequests(d dealer) {
	for what, req := range map[string]stockapi.ListRequest{
		"a model and no make": {Model: "500"},
		"an unknown order":    {Sort: "price; --"},
		"a negative page":     {Page: -1},
		"a huge page":         {Size: 501},
		"a range upside down": {MinPrice: new(2.0), MaxPrice: new(1.0)},
	} {
		_, err := d.stock.List(d.Context(), d.scope, req)
		wantKind(d.T, "List with "+what, err, vehicle.ErrInvalid)
	}
}

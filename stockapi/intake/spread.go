package intake

import (
	"cmp"
	"context"
	"slices"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// maxCompared is how many of a make's newest cars a spread is drawn from.
const maxCompared = 5000

// Spread is what a dealer asks, and got, for cars like one. It is no market valuation.
type Spread struct {
	Currency string `json:"currency,omitempty"`
	InStock  Range  `json:"inStock"`
	// Sold takes the sale price, or for a car without one the last asking price.
	Sold Range `json:"sold"`
}

// Range sums up some prices. With a Count of 0 it says nothing.
type Range struct {
	Count  int     `json:"count"`
	Low    float64 `json:"low,omitempty"`
	Median float64 `json:"median,omitempty"`
	High   float64 `json:"high,omitempty"`
}

// Spread returns the prices of the other cars like one, which need not be in stock.
// Those are of its make and model and, where it states them, within a year of it,
// of its fuel, and within a quarter of its mileage or 20,000 km. They are in its
// currency, or else the country's, or else that of the newest.
func (d *Desk) Spread(ctx context.Context, scope vehicle.Scope, like vehicle.Vehicle) (Spread, error) {
	like, err := like.Normalize()
	if err != nil {
		return Spread{}, err
	}
	req := stockapi.ListRequest{Make: like.Make, Fuel: like.Fuel, WithSold: true, Descending: true}
	if like.Year != 0 {
		req.MinYear, req.MaxYear = new(like.Year-1), new(like.Year+1)
	}
	if like.Mileage != nil {
		km := like.Mileage.In(vehicle.Kilometers)
		margin := max(km/4, 20_000)
		req.MinKm, req.MaxKm = new(max(km-margin, 0)), new(km+margin)
	}
	cars, _, err := d.listAll(ctx, scope, req, maxCompared)
	if err != nil {
		return Spread{}, err
	}
	s := Spread{Currency: cmp.Or(cmp.Or(like.Price, &vehicle.Money{}).Currency, country.Of(scope.Country).Currency)}
	var asked, got []float64
	for _, v := range cars {
		price := cmp.Or(v.SalePrice, v.Price)
		if v.ID == like.ID || price == nil || price.Amount == 0 || !samecar.Model(v.Model, like.Model, like.Make) {
			continue
		}
		switch s.Currency = cmp.Or(s.Currency, price.Currency); {
		case cmp.Or(price.Currency, s.Currency) != s.Currency:
		case v.Status == vehicle.Sold:
			got = append(got, price.Amount)
		default:
			asked = append(asked, price.Amount)
		}
	}
	s.InStock, s.Sold = rangeOf(asked), rangeOf(got)
	return s, nil
}

func rangeOf(prices []float64) Range {
	n := len(prices)
	if n == 0 {
		return Range{}
	}
	slices.Sort(prices)
	return Range{n, prices[0], (prices[(n-1)/2] + prices[n/2]) / 2, prices[n-1]}
}

package inventory_test

import (
	"cmp"
	"flag"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

// The brute-force filter below is written from the documentation, and shares no code with the index.

var wordChoices = map[inventory.Field][]string{
	inventory.Make:         {"Ford", "FORD", "Kia", "Audi"},
	inventory.Model:        {"Focus", "Focus Active", "Ka"},
	inventory.BodyType:     {"SUV", "SEDAN", "COUPE"},
	inventory.Color:        {"RED", "BLUE"},
	inventory.FuelType:     {"DIESEL", "HYBRID"},
	inventory.Features:     {"sunroof", "bluetooth", "navigation"},
	inventory.SemanticTags: {"sporty", "luxury", "low-mileage"},
}

// Few values, so that they often fall on a bound.
var numberChoices = map[inventory.Field][]float64{
	inventory.Year:       {2016, 2018, 2019, 2020, 2022},
	inventory.Price:      {8000, 9999.99, 10_000, 12_500, 20_000},
	inventory.Miles:      {0, 1, 24_000, 30_000, 48_280},
	inventory.Kilometers: {0, 1, 30_000, 48_280},
}

// chosen draws one of the values or, sometimes, the zero value.
func chosen[T any](t *rapid.T, values []T) T {
	return rapid.SampledFrom(append(slices.Clone(values), *new(T))).Draw(t, "value")
}

var anyCar = rapid.Custom(func(t *rapid.T) vehicle.Vehicle {
	word := func(f inventory.Field) string { return chosen(t, wordChoices[f]) }
	v := vehicle.Vehicle{
		Make: word(inventory.Make), Model: word(inventory.Model), Year: int(chosen(t, numberChoices[inventory.Year])),
		Body: vehicle.Body(word(inventory.BodyType)), BaseColor: vehicle.Color(word(inventory.Color)), Fuel: vehicle.Fuel(word(inventory.FuelType)),
		Listing: chosen(t, []vehicle.Listing{at(0.1, 0), at(-0.5, 0), at(1, 0), at(3, 0)}),
	}
	v.Listing.Features = []string{word(inventory.Features), word(inventory.Features)}
	if price := chosen(t, numberChoices[inventory.Price]); price > 0 {
		v.Price = dollars(price)
	}
	if unit := chosen(t, []vehicle.DistanceUnit{vehicle.Miles, vehicle.Kilometers}); unit != "" {
		v.Mileage = &vehicle.Distance{Value: int(chosen(t, numberChoices[inventory.Miles])), Unit: unit}
	}
	return v
})

var anyCondition = rapid.Custom(func(t *rapid.T) inventory.Condition {
	f := rapid.SampledFrom(slices.DeleteFunc(inventory.Fields(), func(f inventory.FieldInfo) bool {
		return wordChoices[f.Name] == nil && numberChoices[f.Name] == nil
	})).Draw(t, "field")
	c := inventory.Condition{Field: f.Name, Operator: rapid.SampledFrom(f.Operators).Draw(t, "operator"), Level: rapid.IntRange(1, 5).Draw(t, "level")}
	if words := wordChoices[f.Name]; words != nil {
		c.Values = rapid.SliceOfN(rapid.SampledFrom(words), 1, 2).Draw(t, "values")
	} else {
		c.Number = rapid.SampledFrom(numberChoices[f.Name]).Draw(t, "number")
	}
	return c
})

var anyQuery = rapid.Custom(func(t *rapid.T) inventory.Query {
	return inventory.Query{
		Conditions: rapid.SliceOfNDistinct(anyCondition, 0, 5, inventory.Condition.String).Draw(t, "conditions"),
		Location:   chosen(t, []*inventory.Location{{Place: &vehicle.Place{}, Radius: 25}, nil}),
		Sort:       chosen(t, []inventory.Sort{inventory.Cheapest, inventory.MostExpensive, inventory.LowestMileage, inventory.Newest}),
		Strict:     rapid.Bool().Draw(t, "strict"),
		Limit:      rapid.IntRange(2, 9).Draw(t, "limit"),
	}
})

// numberOf returns NaN, which fails every comparison, for a value that is not stated.
func numberOf(v vehicle.Vehicle, f inventory.Field) float64 {
	switch {
	case f == inventory.Year && v.Year != 0:
		return float64(v.Year)
	case f == inventory.Price && v.Price != nil:
		return v.Price.Amount
	case f == inventory.Miles && v.Mileage != nil:
		return float64(v.Mileage.In(vehicle.Miles))
	case f == inventory.Kilometers && v.Mileage != nil:
		return float64(v.Mileage.In(vehicle.Kilometers))
	}
	return math.NaN()
}

func meets(v vehicle.Vehicle, c inventory.Condition) bool {
	if n := numberOf(v, c.Field); c.Values == nil {
		return map[inventory.Operator]bool{"=": n == c.Number, "<": n < c.Number, "<=": n <= c.Number, ">": n > c.Number, ">=": n >= c.Number}[c.Operator]
	}
	word, single := map[inventory.Field]string{
		inventory.Make: v.Make, inventory.Model: v.Model, inventory.BodyType: string(v.Body), inventory.Color: string(v.BaseColor), inventory.FuelType: string(v.Fuel),
	}[c.Field]
	tags := map[string]bool{"sporty": v.Body == vehicle.Coupe, "luxury": v.Make == "Audi", "low-mileage": numberOf(v, inventory.Miles) <= 30_000}
	hits := 0
	for _, value := range c.Values {
		if strings.EqualFold(word, value) || strings.HasPrefix(word, value+" ") || tags[value] || slices.Contains(v.Listing.Features, value) {
			hits++
		}
	}
	switch {
	case c.Operator == inventory.NotIn:
		return hits == 0 && (word != "" || !single)
	case single:
		return hits > 0
	}
	return hits == len(c.Values)
}

// bruteForce returns the ids that meet a query once the steps have been taken.
func bruteForce(stock cars, q inventory.Query, steps []inventory.Relaxation) (ids []int64) {
	bounds := make([][]inventory.Condition, len(q.Conditions))
	for i, c := range q.Conditions {
		bounds[i] = []inventory.Condition{c}
		for _, step := range steps {
			if step.Asked.String() == c.String() {
				bounds[i] = step.Widened
			}
		}
	}
	radius := 25.0
	if slices.ContainsFunc(steps, func(step inventory.Relaxation) bool { return step.Radius != nil }) {
		radius += 50
	}
	for i, v := range stock {
		const milesPerDegree = 69.1
		place := v.Listing.Dealer.Place
		near := q.Location == nil || place != nil && math.Abs(place.Latitude)*milesPerDegree <= radius
		if near && v.Status != vehicle.Sold && !slices.ContainsFunc(slices.Concat(bounds...), func(c inventory.Condition) bool { return !meets(v, c) }) {
			ids = append(ids, cmp.Or(v.ID, int64(i+1)))
		}
	}
	return ids
}

func seedRapid() {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", "1") // a number cannot be refused
	}
}

func TestSearchAgreesWithBruteForce(t *testing.T) {
	seedRapid()
	rapid.Check(t, func(rt *rapid.T) {
		stock := cars(rapid.SliceOfN(anyCar, 10, 50).Draw(rt, "stock"))
		s := newSearcher(t, stock, nil)
		for _, q := range rapid.SliceOfN(anyQuery, 10, 10).Draw(rt, "queries") {
			checkQuery(rt, s, stock, q)
		}
	})
}

func checkQuery(t *rapid.T, s *inventory.Searcher, stock cars, q inventory.Query) {
	first, err := s.Search(t.Context(), vehicle.Scope{}, q)
	if err != nil {
		if found := bruteForce(stock, q, nil); !strings.Contains(err.Error(), "contradictory") || found != nil {
			t.Fatalf("%v gives %v, but %v meet it", q, err, found)
		}
		return
	}
	all := allPages(t, s, q, first)
	want := bruteForce(stock, q, first.Relaxed)
	if got := ids(inventory.Result{Listings: all}); !slices.Equal(slices.Sorted(slices.Values(got)), want) || first.Summary.Total != len(want) {
		t.Fatalf("%v after %v finds %v with a total of %d, want %v", q, first.Relaxed, got, first.Summary.Total, want)
	}
	if n := len(first.Relaxed); n > 0 && (q.Strict || bruteForce(stock, q, first.Relaxed[:n-1]) != nil) {
		t.Fatalf("%v was relaxed further than needed: %v", q, first.Relaxed)
	}
	required := slices.DeleteFunc(slices.Clone(q.Conditions), func(c inventory.Condition) bool { return c.Level < inventory.Required })
	if last := bruteForce(stock, inventory.Query{Conditions: required, Location: q.Location}, first.Relaxed); want == nil && !q.Strict && last != nil {
		t.Fatalf("%v gave up, but %v meet all that is required", q, last)
	}
	for _, l := range all {
		for i, c := range q.Conditions {
			if ok := meets(l.Vehicle, c); ok != l.Fit.Parts[i].Met || !ok && c.Level == inventory.Required {
				t.Fatalf("%+v under %s at level %d: met is %t, and is reported as %+v", l.Vehicle, c, c.Level, ok, l.Fit.Parts[i])
			}
		}
	}
	if !slices.IsSortedFunc(all, func(a, b inventory.Hit) int { return cmp.Compare(sortValue(a, q.Sort), sortValue(b, q.Sort)) }) {
		t.Fatalf("%v is out of order: %+v", q, all)
	}
}

// allPages follows the cursors to the end, checking at each page that the one before can be had again.
func allPages(t *rapid.T, s *inventory.Searcher, q inventory.Query, page inventory.Result) []inventory.Hit {
	turn := func(cursor string) inventory.Result {
		q.Cursor = cursor
		r, err := s.Search(t.Context(), vehicle.Scope{}, q)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	all := page.Listings
	for page.Next != "" {
		next := turn(page.Next)
		if back := turn(next.Previous); next.Offset != len(all) || back.Offset != page.Offset || !slices.Equal(ids(back), ids(page)) {
			t.Fatalf("%v: from %v at %d, on to %v at %d and back to %v at %d", q, ids(page), page.Offset, ids(next), next.Offset, ids(back), back.Offset)
		}
		page, all = next, append(all, next.Listings...)
	}
	return all
}

func sortValue(l inventory.Hit, sort inventory.Sort) float64 {
	if sort == "" {
		return float64(-l.Fit.Score)
	}
	field, way, _ := strings.Cut(string(sort), "_")
	switch n := numberOf(l.Vehicle, inventory.Field(field)); {
	case math.IsNaN(n):
		return math.Inf(1)
	case way == "desc":
		return -n
	default:
		return n
	}
}

// Hundreds of equal cars fill the zones that a scan passes or fails as a whole.
func TestSummaryOfAFleetAgreesWithBruteForce(t *testing.T) {
	seedRapid()
	rapid.Check(t, func(rt *rapid.T) {
		var stock cars
		for _, v := range rapid.SliceOfN(anyCar, 2, 4).Draw(rt, "kinds") {
			stock = append(stock, slices.Repeat(cars{v}, rapid.SampledFrom([]int{256, 300, 1, 255}).Draw(rt, "copies"))...)
		}
		s := newSearcher(t, stock, nil)
		for _, q := range rapid.SliceOfN(anyQuery, 3, 3).Draw(rt, "queries") {
			r, err := s.Search(t.Context(), vehicle.Scope{}, q)
			want := bruteForce(stock, q, r.Relaxed)
			if r.Summary.Total != len(want) {
				rt.Fatalf("%v finds %d, %v; want %d", q, r.Summary.Total, err, len(want))
			}
			for field, got := range map[inventory.Field]*inventory.Range{
				inventory.Price: r.Summary.Price, inventory.Miles: r.Summary.Miles, inventory.Kilometers: r.Summary.Kilometers, inventory.Year: r.Summary.Year,
			} {
				if want := rangeOf(stock, want, field); !reflect.DeepEqual(got, want) {
					rt.Fatalf("%v has %s in %v, want %v", q, field, got, want)
				}
			}
		}
	})
}

func rangeOf(stock cars, ids []int64, f inventory.Field) *inventory.Range {
	var stated []float64
	for _, id := range ids {
		if n := numberOf(stock[id-1], f); !math.IsNaN(n) {
			stated = append(stated, n)
		}
	}
	if stated == nil {
		return nil
	}
	return &inventory.Range{Min: slices.Min(stated), Max: slices.Max(stated)}
}

// Thousands of distinct prices and mileages are scored in runs.
func TestLargeStockAgreesWithBruteForce(t *testing.T) {
	stock := carsOf(t, market(10_000))
	q := shopper{[3]string{"Make0", "Make1", "Make2"}, 2020, 35_000, 60_000}.query()
	q.Limit = inventory.MaxLimit
	s := newSearcher(t, stock, nil)
	page := search(t, s, q)
	got := ids(page)
	for q.Cursor = page.Next; q.Cursor != ""; q.Cursor = page.Next {
		page = search(t, s, q)
		got = append(got, ids(page)...)
	}
	if slices.Sort(got); len(got) <= q.Limit || !slices.Equal(got, bruteForce(stock, q, nil)) {
		t.Errorf("found %v, want %v", got, bruteForce(stock, q, nil))
	}
}

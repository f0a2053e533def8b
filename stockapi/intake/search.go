package intake

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	// maxSearched bounds the cars that are read for one search, and maxSought its text.
	maxSearched, maxSought = 20_000, 255
	// leastOfKey is the shortest part of a key that finds a car. Shorter ones are in most VINs.
	leastOfKey = 4
)

// Search is a dealer's search box: it lists the cars of a request that fit every word,
// as in "vw golf diesel 2018". A word may be the start of a name, a make in any spelling,
// a year, or a fuel, gearbox, body or colour in any known language. A VIN, plate or
// stock number finds its car too, as do four characters of one. For a buyer's
// wishes, see package inventory.
//
// With no words it is the stock's List. With some it reads every car of the
// request, and more than 20,000 is a [vehicle.ErrInvalid], as are more than 255 bytes of words.
func (d *Desk) Search(ctx context.Context, scope vehicle.Scope, words string, req stockapi.ListRequest) (stockapi.Page, error) {
	if len(words) > maxSought {
		return stockapi.Page{}, invalidf("a search of the stock has at most %d bytes", maxSought)
	}
	page, err := d.stock.List(ctx, scope, req)
	switch {
	case err != nil || strings.TrimSpace(words) == "":
		return page, err
	case page.Total > maxSearched:
		return stockapi.Page{}, invalidf("this would search %d cars, and the limit is %d; narrow it", page.Total, maxSearched)
	}
	cars, _, err := d.listAll(ctx, scope, req, maxSearched)
	if err != nil {
		return stockapi.Page{}, err
	}
	fits := fitting(words)
	cars = slices.DeleteFunc(cars, func(v vehicle.Vehicle) bool { return !fits(&v) })
	first := min(page.Page*page.Size, len(cars))
	page.Vehicles, page.Total = append([]vehicle.Vehicle{}, cars[first:min(first+page.Size, len(cars))]...), len(cars)
	return page, nil
}

// sought is one word of a search, with all that it may mean.
type sought struct {
	folded string
	isMake func(string) bool
	fuel   vehicle.Fuel
	gears  vehicle.Transmission
	body   vehicle.Body
	color  vehicle.Color
}

// fitting returns a test for the cars that some words find.
func fitting(text string) func(*vehicle.Vehicle) bool {
	var words []sought
	for _, word := range token.Words(text, token.Spaced) {
		w := sought{folded: word, isMake: makes.Matcher(word)}
		w.fuel, _ = vehicle.ParseFuel(word)           // a word that is none of these may still be a name
		if !strings.ContainsAny(word, "0123456789") { // A4 is a model, though a cell would mean four gears by it
			w.gears, _ = vehicle.ParseTransmission(word)
		}
		w.body, _ = vehicle.ParseBody(word)
		w.color, _ = vehicle.ParseColor(word)
		words = append(words, w)
	}
	whole := vehicle.NormalizePlate(text) // a key may be typed with spaces
	return func(v *vehicle.Vehicle) bool {
		names := strings.Join([]string{v.Make, v.Model, v.Trim, v.Finish, v.Color}, " ")
		parts := slices.Concat(token.Words(names, token.Spaced), token.Words(names, token.Joined)) // both "chr" and "benz"
		return hasKey(v, whole) || len(words) > 0 && !slices.ContainsFunc(words, func(w sought) bool { return !w.fits(v, parts) })
	}
}

func (w *sought) fits(v *vehicle.Vehicle, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, w.folded) }) ||
		v.Year != 0 && w.folded == strconv.Itoa(v.Year) || w.isMake(v.Make) || hasKey(v, vehicle.NormalizePlate(w.folded)) ||
		isKnownAs(w.fuel, v.Fuel) || isKnownAs(w.gears, v.Transmission) || isKnownAs(w.body, v.Body) || isKnownAs(w.color, v.BaseColor)
}

func isKnownAs[T ~string](meant, has T) bool { return meant != "" && meant == has }

// hasKey takes a key, or a part of one, in the form of [vehicle.NormalizePlate].
func hasKey(v *vehicle.Vehicle, part string) bool {
	return part != "" && slices.ContainsFunc([]string{v.VIN, v.Plate, v.ExternalID}, func(key string) bool {
		key = vehicle.NormalizePlate(key)
		return key == part || len(part) >= leastOfKey && strings.Contains(key, part)
	})
}

package inventory

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/vehicle"
)

// An address is what a buyer or a dealer says of where they are, with the
// currency of the prices there, which is a clue to the country.
type address struct{ postalCode, town, currency string }

type locator = func(country, name string) (vehicle.Place, bool)

// A placer puts the addresses of one scope on the map, with the user's locators.
type placer struct {
	country        string
	byCode, byTown locator
}

// place returns the place of the postal code or else of the town, or nil.
func (p placer) place(a address) *vehicle.Place {
	if place := p.locate(p.byCode, a.postalCode, a.currency); place != nil {
		return place
	}
	return p.locate(p.byTown, a.town, a.currency)
}

// locate places a name only in its own country. Where the scope names none, the
// locator assumes one, and its answer counts only if it is the same for a country
// that has the currency: among cars priced in euros, 80331 is not in Colorado.
func (p placer) locate(find locator, name, currency string) *vehicle.Place {
	if find == nil || strings.TrimSpace(name) == "" {
		return nil
	}
	place, found := find(p.country, name)
	if found && p.country == "" {
		candidates := slices.DeleteFunc(country.Familiar(), func(code string) bool { return country.Of(code).Currency != currency })
		found = len(candidates) == 0 || slices.ContainsFunc(candidates, func(code string) bool {
			there, known := find(code, name)
			return known && there == place
		})
	}
	if !found {
		return nil
	}
	return &place
}

// center returns the middle of a search of a stock whose prices are in a currency.
func (p placer) center(l Location, currency string) (vehicle.Place, error) {
	if l.Place != nil {
		return *l.Place, nil
	}
	if place := p.place(address{l.PostalCode, l.Town, currency}); place != nil {
		return *place, nil
	}
	const coordinates = "a latitude and a longitude"
	switch {
	case l.Town != "":
		return vehicle.Place{}, invalid("the town %.60q is not known for this country, or several have that name; give %s", l.Town, coordinates)
	case p.byTown != nil:
		return vehicle.Place{}, invalid("the postal code %.20q is not known for this country; give a town, or %s", l.PostalCode, coordinates)
	}
	return vehicle.Place{}, invalid("the postal code %.20q is not known for this country; give %s", l.PostalCode, coordinates)
}

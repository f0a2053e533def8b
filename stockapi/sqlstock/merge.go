package sqlstock

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

func (c *car) entered(name string) bool  { return slices.Contains(c.origin.Entered, name) }
func (c *car) inferred(name string) bool { return slices.Contains(c.origin.Inferred, name) }

// stated notes that somebody has stated the parts, which are then inferred no more.
func (c *car) stated(names ...string) {
	c.origin.Inferred = slices.DeleteFunc(slices.Clone(c.origin.Inferred), func(name string) bool { return slices.Contains(names, name) })
}

// edit returns the car after a dealer's patch, and the dealer's claim, which is
// nil if the patch brings nothing new. What it changes or confirms is the
// dealer's from now on, and what it clears is open to the feeds again.
func (c car) edit(patch vehicle.Patch) (car, *evidence.Claim, error) {
	v, err := patch.Apply(c.Vehicle)
	if err != nil {
		return car{}, nil, err
	}
	before := c.Clone()
	if patch.Set.ID == 0 { // with an id it is a whole vehicle written back, which confirms nothing
		parts.Clear(&before, slices.DeleteFunc(parts.Of(&patch.Set), c.entered)...)
	}
	news := parts.Changed(&before, &v)
	if len(news) == 0 {
		return c, nil, nil
	}
	edited := car{v, c.origin}
	edited.stated(news...)
	edited.origin.Entered = slices.DeleteFunc(parts.Of(&v), func(name string) bool {
		// A car that is back on sale may be reserved by a feed again.
		return !c.entered(name) && !slices.Contains(news, name) || name == "status" && v.Status == vehicle.Available
	})
	if v.Catalog != c.Catalog {
		edited.origin.Trim, edited.origin.Confidence = vehicle.Trim{}, 0
	}
	return edited, new(evidence.FromEdit(before, v)), nil
}

// carry returns what a feed says of a car in stock, given its new row and what
// it said before. Where the row was not read, the earlier word stands.
func carry(stock, before *vehicle.Vehicle, row *Row) vehicle.Vehicle {
	now := row.Vehicle.Clone()
	for _, name := range parts.Of(before, &now) {
		group, _, _ := strings.Cut(name, ".")
		if parts.Has(stock, name) && (slices.Contains(row.Unread, name) || slices.Contains(row.Unread, group)) {
			parts.Copy(&now, before, name)
		}
	}
	if now.Price != nil && now.Price.Currency == "" && stock.Price != nil {
		now.Price.Currency = stock.Price.Currency
	}
	return now
}

// merge takes into the car what a feed says now and did not say before. It returns
// the parts in which the dealer's value stood against a new one.
func (c *car) merge(before, now *vehicle.Vehicle, today time.Time) (kept []string) {
	was := c.Status
	for _, name := range parts.Changed(before, now) {
		ownValue := parts.Equal(&c.Vehicle, before, name)
		switch {
		case parts.Equal(&c.Vehicle, now, name): // nothing new
			c.stated(name)
		case !parts.Has(now, name) && (!ownValue || name == "vin"): // a feed takes back only its own word, and never the VIN
		case name == "externalId" && c.ExternalID != "" && !ownValue: // each feed may have its own stock numbers
		case name == "stockedOn" && c.StockedOn == "" && now.StockedOn == sale.Day(c.CreatedAt): // the same day, spelt out
		case name == "plate" && vehicle.NormalizePlate(c.Plate) == vehicle.NormalizePlate(now.Plate) && !ownValue:
		case c.entered(name) && (name != "status" || now.Status != vehicle.Sold): // a car that the dealer reserved is sold in the end
			kept = append(kept, name)
		default:
			c.take(now, name)
		}
	}
	sale.Stamp(&c.Vehicle, was, today)
	return kept
}

// take gives the car a part that a feed states. One that corrects the car's
// description makes all that was inferred from that stale.
func (c *car) take(from *vehicle.Vehicle, name string) {
	if parts.Has(&c.Vehicle, name) && describes(name) && !c.entered("catalog") || name == "catalog" {
		c.forgetInferred()
	}
	if name == "catalog" {
		c.Review = vehicle.Review{}
	}
	parts.Copy(&c.Vehicle, from, name)
	c.stated(name)
}

// describes reports whether a part is one that a car is matched by.
func describes(name string) bool {
	return slices.Contains([]string{"make", "model", "trim", "year", "body", "fuel", "transmission", "drive", "engine.size", "engine.power"}, name)
}

// forgetInferred spares the names, which a car must have, and the day of its arrival, which owes nothing to them.
func (c *car) forgetInferred() {
	stale := slices.DeleteFunc(slices.Clone(c.origin.Inferred), func(name string) bool {
		return name == "make" || name == "model" || name == "stockedOn"
	})
	parts.Clear(&c.Vehicle, stale...)
	c.stated(stale...)
}

// infer fills the car's gaps with what was inferred from a row. A trim replaces
// an open question or another inferred trim, but never what a person decided.
func (c *car) infer(row *Row) {
	from, open := row.Inferred, c.Review.Question != ""
	decided := c.entered("review") || c.Review.Declined || c.Catalog.ID != "" && !c.inferred("catalog")
	knowsLess := slices.ContainsFunc(row.Unread, func(name string) bool { return describes(name) && parts.Has(&c.Vehicle, name) && !c.inferred(name) })
	switch trim := cmp.Or(from.Catalog, row.Vehicle.Catalog); {
	case decided && trim.ID != "" && trim != c.Catalog, knowsLess && c.ID != 0 && (open || c.Catalog.ID != ""):
		from = parts.Pick(&from, "stockedOn") // the rest is about another trim, or rests on less than the car was matched by
	case decided, trim.ID == "" && c.Catalog.ID != "":
		from.Review = vehicle.Review{}
	case trim.ID != "" && trim != c.Catalog, open && parts.Has(&from, "review"):
		c.forgetInferred()
		c.Review = vehicle.Review{}
	}
	c.origin.Inferred = append(slices.Clip(c.origin.Inferred), parts.Fill(&c.Vehicle, &from)...)
	slices.Sort(c.origin.Inferred)
}

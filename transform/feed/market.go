package feed

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/vehicle"
)

// market is what a row's bare figures mean.
type market struct {
	country  string
	unit     vehicle.DistanceUnit
	currency string
	// because says how the country was inferred. It is empty when the caller gave it.
	because string
}

// marketOf returns the zero market for no country.
func marketOf(code, because string) market {
	switch c := country.Of(code); {
	case c.Code == "":
		return market{}
	case c.Miles:
		return market{c.Code, vehicle.Miles, c.Currency, because}
	default:
		return market{c.Code, vehicle.Kilometers, c.Currency, because}
	}
}

// countryNamed returns the code of a country that is given by its code or a usual name, or "".
func countryNamed(name string) string { return cmp.Or(country.Of(name).Code, lookUp("country", name)) }

func (o *Options) normalize() (Options, error) {
	if o == nil {
		return Options{}, nil
	}
	opts := *o
	if opts.Country = countryNamed(o.Country); opts.Country == "" && o.Country != "" {
		return opts, invalid("unknown country %.40q; use a two-letter code such as it, uk or nl", o.Country)
	}
	if o.MileageUnit != "" && o.MileageUnit != vehicle.Miles && o.MileageUnit != vehicle.Kilometers {
		return opts, invalid("the mileage unit %.40q is neither km nor mi", o.MileageUnit)
	}
	if opts.Currency = currencyCode(o.Currency); opts.Currency == "" && o.Currency != "" {
		return opts, invalid("the currency %.40q is not a code such as EUR", o.Currency)
	}
	return opts, nil
}

// currencyCode returns the ISO 4217 code that text is, in upper case, or "".
func currencyCode(text string) string {
	unit, err := currency.ParseISO(text)
	if err != nil {
		return ""
	}
	return unit.String()
}

// priceAndMarket reads the two together, since either may settle the other.
// home is the country of the row's address, if it has one.
func (r *rowReader) priceAndMarket(home string) (*vehicle.Money, market) {
	m := marketOf(r.opts.Country, "")
	if r.dealerCenter {
		m = cmp.Or(m, marketOf("us", "DealerCenter is an American system"))
	}
	m = cmp.Or(m, marketOf(home, "the dealer's country is "+strings.ToUpper(home)))

	price, bareDollars := r.price()
	if price != nil && price.Currency != "" {
		m = cmp.Or(m, marketOfCurrency(price.Currency))
	}
	m = cmp.Or(m, marketOfCurrency(r.currency))

	assumed := cmp.Or(r.opts.Currency, m.currency)
	otherDollars := bareDollars && slices.Contains([]string{"CAD", "AUD", "NZD", "MXN"}, assumed)
	if price != nil && (price.Currency == "" || otherDollars) {
		switch price.Currency = assumed; {
		case assumed == "" && m.country != "":
			r.notef("a price without a currency is kept without one, since that of %s is not known; set the currency", strings.ToUpper(m.country))
		case assumed == "":
			r.notef("a price without a currency is kept without one; set the country or the currency")
		case r.opts.Currency == "" && m.because != "":
			r.notef("a price without a currency is read as %s, because %s", assumed, m.because)
		}
	}
	return price, m
}

func marketOfCurrency(code string) market {
	// Every euro country counts as Germany does.
	home := map[string]string{"USD": "us", "GBP": "uk", "CAD": "ca", "EUR": "de"}[code]
	return marketOf(home, "prices in the file are in "+code)
}

// mileage settles the unit of a mileage that is known to be a number.
func (r *rowReader) mileage(m market) *vehicle.Distance {
	cell, context := r.text(column.Mileage), r.columns.Units(r.cells, column.Mileage, column.MileageUnit)
	if strings.HasPrefix(cell, "#") { // #DIV/0! is not 0 km.
		r.notef("the mileage is the spreadsheet error %.40q, so it is left out", cell)
		return nil
	}
	// A unit that is stated holds in any country.
	distance, _ := column.ParseMileage(cell, context, "us")
	if metric, _ := column.ParseMileage(cell, context, "de"); metric.Unit == distance.Unit {
		return distance
	}
	switch distance.Unit = cmp.Or(r.opts.MileageUnit, m.unit, vehicle.Kilometers); {
	case r.opts.MileageUnit != "":
	case m.unit == "":
		r.notef("a mileage without a unit is read as km; set the country or the mileage unit if that is wrong")
	case m.because != "":
		r.notef("a mileage without a unit is read as %s, because %s", m.unit, m.because)
	}
	return distance
}

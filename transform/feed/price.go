package feed

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// priceField returns where a row has what a buyer pays: the sale price if there is one, or
// else the price. The maker's price stands in for that of a new car, or in a file with no other.
func (r *rowReader) priceField() column.Field {
	switch {
	case column.HasAmount(r.text(column.SalePrice)):
		return column.SalePrice
	case !column.HasAmount(r.text(column.MSRP)), strings.Trim(r.text(column.Price), "0.,$€£ ") != "":
		return column.Price
	case r.condition() == vehicle.ConditionNew, !r.columns.Has(column.Price) && !r.columns.Has(column.SalePrice):
		return column.MSRP
	case !r.columns.Has(column.Price) && column.Key(r.columns.Header(r.cells, column.MSRP)) == "listprice": // what an American dealer asks before any sale
		return column.MSRP
	}
	return column.Price
}

// condition reads the status too, where most words are about something else.
func (r *rowReader) condition() vehicle.Condition {
	read := func(field column.Field) string { return r.words(lexicon.ConditionField, r.text(field)).Name }
	return vehicle.Condition(cmp.Or(read(column.Condition), read(column.Status)))
}

var (
	letterCode  = regexp.MustCompile(`\b[A-Z]{3}\b`)
	phoneNumber = regexp.MustCompile(`\d-\d`)
)

// price reads what a buyer pays. bareDollars reports that only a $ gave it its currency.
func (r *rowReader) price() (price *vehicle.Money, bareDollars bool) {
	field := r.priceField()
	cell, header, units := r.text(field), r.columns.Header(r.cells, field), r.columns.Units(r.cells, field, column.Currency)
	price, err := column.ParsePrice(cell, units)
	if err != nil {
		r.report(column.Problem(header, err))
		return nil, false
	}
	if price == nil && strings.HasPrefix(cell, "#") {
		r.notef("column %.40q: %.40q is a spreadsheet's error, so it is left out", header, cell)
		return nil, false
	}
	r.priceless = price == nil && cell != ""
	if phoneNumber.MatchString(cell) || price == nil && strings.ContainsFunc(cell, unicode.IsLetter) {
		r.notef("column %.40q: %.40q is not a price, so the car has none", header, cell)
		return nil, false
	}
	if price == nil {
		return nil, false
	}
	if field == column.MSRP {
		r.notef("the car has no asking price, so that of column %.40q stands in", header)
	}
	if code := cmp.Or(currencyCode(letterCode.FindString(cell)), currencyCode(r.text(column.Currency))); code != "" {
		price.Currency = code
		return price, false
	}
	return price, price.Currency == "USD" && !strings.Contains(strings.ToUpper(cell+units), "US")
}

// keepMSRP keeps the maker's price among the extras.
func (r *rowReader) keepMSRP(v *vehicle.Vehicle, m market) {
	header := r.columns.Header(r.cells, column.MSRP)
	msrp, err := column.ParsePrice(r.text(column.MSRP), r.columns.Units(r.cells, column.MSRP, column.Currency))
	switch {
	case err != nil:
		r.notef("%v, so it is left out", column.Problem(header, err))
		return
	case msrp == nil:
		return
	case v.Price == nil:
		r.notef("the car has no asking price, and that of column %.40q stands in only for a new car's", header)
		msrp.Currency = cmp.Or(msrp.Currency, r.opts.Currency, m.currency)
	case msrp.Currency == "" || msrp.Currency == "USD": // a bare $ is the price's kind of dollar
		msrp.Currency = v.Price.Currency
	}
	keep(v, "msrp", msrp)
}

// currencies has the currency of each way in which a file writes its prices, by the text without its figures.
type currencies map[string]string

func (seen currencies) add(l *layout, cells []string) {
	r := rowReader{layout: l, cells: cells}
	field := r.priceField()
	cell := r.text(field)
	if !column.HasAmount(cell) {
		return
	}
	words := strings.Join(strings.FieldsFunc(cell, unicode.IsDigit), "") + l.columns.Units(cells, field, column.Currency)
	if _, ok := seen[words]; !ok && len(seen) < 1000 {
		price, _ := r.price()
		seen[words] = cmp.Or(price, &vehicle.Money{}).Currency
	}
}

// sole returns the currency of a file's prices, or "" if they state none or
// several. It keeps a row without a price in the units of its neighbours.
func (seen currencies) sole() (sole string) {
	for _, currency := range seen {
		if sole != "" && currency != "" && currency != sole {
			return ""
		}
		sole = cmp.Or(sole, currency)
	}
	return sole
}

package feed

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/vehicle"
)

var (
	// Meta: {addr1: '100 Main St', city: 'Springfield', region: 'IL', postal_code: '62701', country: 'US'}
	addressPart = regexp.MustCompile(`(\w+)['"’”]?\s*:\s*['"‘’“](.*?)['"’”]\s*[,}]`)
	// Google: 100 Main Street, Ottawa, ON K1P 1J1, CA
	addressLine = regexp.MustCompile(`^(.+), ([^,]+), ([A-Z]{2}),? (\d{5}(?:-\d{4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d)(?:, ([^,]+))?$`)
)

// splitAddress names the parts of an address in one cell, as Meta names them.
func splitAddress(address string) map[string]string {
	if m := addressLine.FindStringSubmatch(address); m != nil {
		return map[string]string{"addr1": m[1], "city": m[2], "region": m[3], "postal_code": m[4], "country": m[5]}
	}
	if !strings.HasPrefix(address, "{") {
		return map[string]string{"addr1": address}
	}
	parts := map[string]string{}
	for _, m := range addressPart.FindAllStringSubmatch(address, -1) {
		parts[m[1]] = m[2]
	}
	return parts
}

// address splits the fullest address cell, since Meta may have the street in a column of its own too.
func (r *rowReader) address() (parts map[string]string) {
	for _, cell := range r.columns.Cells(r.cells, column.Address) {
		if split := splitAddress(column.Tidy(cell)); len(split) > len(parts) {
			parts = split
		}
	}
	return parts
}

var formattedNumber = regexp.MustCompile(`^(\d+|\d{1,3}(?:[ ,.]\d{3})+)(?:[.,]0)?$`)

// plainCode undoes what a program does to a code that it takes for a number, as in "92562.0" and "20.121".
func plainCode(code string) string {
	if !strings.ContainsAny(code, " ,.") {
		return code
	}
	if m := formattedNumber.FindStringSubmatch(code); m != nil {
		return strings.NewReplacer(" ", "", ",", "", ".", "").Replace(m[1])
	}
	return code
}

func (r *rowReader) dealer() (dealer vehicle.Dealer, country string) {
	parts := r.address()
	part := func(field column.Field) string { return cmp.Or(r.text(field), parts[string(field)]) }
	dealer = vehicle.Dealer{
		ID: plainCode(r.text("dealer_id")), Name: r.text("dealer"), Phone: r.text("phone"),
		Address: parts["addr1"], City: part("city"), Region: part("region"), PostalCode: plainCode(part("postal_code")),
	}
	place := vehicle.Place{Latitude: r.decimal("latitude", -90, 90), Longitude: r.decimal("longitude", -180, 180)}
	if place.Latitude != 0 && place.Longitude != 0 { // Feeds write 0 for a place that they do not know.
		dealer.Place = &place
	}
	if country = part("country"); country != "" {
		country = countryNamed(country)
	} else if r.hasStates || parts["region"] != "" {
		country = lookUp("state", dealer.Region)
	}
	if n := len(dealer.PostalCode); country == "us" && n >= 3 && n < 5 {
		dealer.PostalCode = "00"[:5-n] + dealer.PostalCode // A spreadsheet took it for a number.
	}
	return dealer, country
}

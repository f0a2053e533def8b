package feed

import (
	"cmp"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// all returns the filled cells of a listing field's columns, with their line breaks.
func (r *rowReader) all(field string) []string {
	var cells []string
	for _, i := range r.listing[field] {
		if filled(column.Tidy(r.cells[i])) != "" {
			cells = append(cells, r.cells[i])
		}
	}
	return cells
}

func (r *rowReader) first(field string) string { return column.Tidy(cmp.Or(r.all(field)...)) }

// readListing also returns the country of the dealer's address, if that tells it.
func (r *rowReader) readListing() (listing vehicle.Listing, country string) {
	listing = vehicle.Listing{
		Photos:        r.links("photos"),
		Features:      r.items("features"),
		Options:       r.items("options"),
		Comments:      cmp.Or(strings.Join(r.all("comments"), "\n"), r.text(column.Description)),
		URL:           cmp.Or(r.links("url")...),
		Engine:        r.text(column.Engine),
		InteriorColor: r.first("interior_color"),
		MPGCity:       r.decimal("mpg_city", 0, 1000),
		MPGHighway:    r.decimal("mpg_highway", 0, 1000),
	}
	names := r.text(column.Body) + " " + r.text(column.Model) + " " + r.text(column.Trim) + " " + r.text(column.Title)
	if cab := r.words(lexicon.CabField, names).Name; cab != "" {
		size := strings.TrimSuffix(cab, "_CAB")
		listing.BodySubtype = size[:1] + strings.ToLower(size[1:]) + " Cab"
	}
	listing.Dealer, country = r.dealer()
	return listing, country
}

// A URL may hold commas, so a list is split only where the next one starts.
var linkSeparator = regexp.MustCompile(`(?i)[\s,;|]+(https?://)`)

func (r *rowReader) links(field string) []string {
	var links []string
	for _, cell := range r.all(field) {
		for link := range strings.Lines(linkSeparator.ReplaceAllString(cell, "\n$1")) {
			link = strings.Trim(link, " \t\r\n,;|")
			if u, err := url.Parse(link); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
				links = append(links, link)
			} else if link != "" {
				r.notef("the %s column holds something other than http or https links, which is left out", field)
			}
		}
	}
	return distinct(links)
}

// A comma parts items unless it is in brackets or a figure: "ABS (front, rear),1,5 t hitch".
var commaItem = regexp.MustCompile(`(?:\([^)]*\)|\d,\d|[^,])+`)

// items splits lists of equipment at bars, semicolons or line breaks or, lacking those, at commas.
func (r *rowReader) items(field string) []string {
	var items []string
	for _, cell := range r.all(field) {
		parts := strings.FieldsFunc(cell, func(c rune) bool { return c == '|' || c == ';' || c == '\n' })
		if len(parts) == 1 {
			parts = commaItem.FindAllString(cell, -1)
		}
		for _, part := range parts {
			items = append(items, column.Tidy(part))
		}
	}
	return distinct(items)
}

// distinct keeps the first of each item that is not empty.
func distinct(items []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

func (r *rowReader) decimal(field string, low, high float64) float64 {
	cell := r.first(field)
	value, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(cmp.Or(cell, "0"), ",", "."), "−", "-"), 64)
	if err != nil || math.IsNaN(value) || value < low || value > high {
		r.notef("%.40q is not a possible %s, so it is left out", cell, field)
		return 0
	}
	return value
}

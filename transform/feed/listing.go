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

// readListing also returns the country of the dealer's address, if that tells it.
func (r *rowReader) readListing() (listing vehicle.Listing, country string) {
	listing = vehicle.Listing{
		Photos:        r.links(column.Photos),
		Features:      r.items(column.Features),
		Options:       r.items(column.Options),
		Comments:      cmp.Or(strings.Join(r.columns.Cells(r.cells, column.Comments), "\n"), r.text(column.Description)),
		Engine:        r.text(column.Engine),
		InteriorColor: r.text("interior_color"),
		MPGCity:       r.decimal("mpg_city", 0, 1000),
		MPGHighway:    r.decimal("mpg_highway", 0, 1000),
	}
	names := r.text(column.Body) + " " + r.text(column.Model) + " " + r.text(column.Trim) + " " + r.text(column.Title) + " " + r.text(column.Style)
	if cab := r.words(lexicon.CabField, names).Name; cab != "" {
		size := strings.TrimSuffix(cab, "_CAB")
		listing.BodySubtype = size[:1] + strings.ToLower(size[1:]) + " Cab"
	}
	listing.Dealer, country = r.dealer()
	// Google's link_template leaves the dealer's code to be filled in.
	listing.URL = strings.ReplaceAll(cmp.Or(r.links(column.URL)...), "{store_code}", url.QueryEscape(listing.Dealer.ID))
	return listing, country
}

// A URL may hold commas, so a list is split only where the next one starts.
var linkSeparator = regexp.MustCompile(`(?i)[\s,;|]+(https?://)`)

func (r *rowReader) links(field column.Field) []string {
	var links []string
	for _, cell := range r.columns.Cells(r.cells, field) {
		if listed, ok := listedIn(cell, "url", "href", "src", "ref", "contentUrl", "link", "uri", "large", "original"); ok {
			cell = strings.Join(listed, "\n")
		}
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
func (r *rowReader) items(field column.Field) []string {
	var items []string
	for _, cell := range r.columns.Cells(r.cells, field) {
		parts, ok := listedIn(cell, "value", "name", "label", "description", "text")
		if !ok {
			if parts = strings.FieldsFunc(cell, func(c rune) bool { return c == '|' || c == ';' || c == '\n' }); len(parts) == 1 {
				parts = commaItem.FindAllString(cell, -1)
			}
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

func (r *rowReader) decimal(field column.Field, low, high float64) float64 {
	cell := r.text(field)
	value, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(cmp.Or(cell, "0"), ",", "."), "−", "-"), 64)
	if err != nil || math.IsNaN(value) || value < low || value > high {
		r.notef("%.40q is not a possible %s, so it is left out", cell, field)
		return 0
	}
	return value
}

package vehicle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/power"
)

// The limits of a vehicle, all well above real use.
const (
	maxVehicleBytes = 512 << 10 // as JSON
	maxNameBytes    = 255
	maxLineBytes    = 2048 // a URL, or an item of equipment
	maxProseBytes   = 64 << 10
	maxListItems    = 1000
	maxExtraDepth   = 16
)

// firstVINYear is when chassis numbers became VINs of 17 characters.
const firstVINYear = 1981

// Normalize returns a copy of the vehicle that is fit to store: text trimmed,
// the VIN, plate, currency and enums in upper case, the class in lower case,
// a first registration such as "03/2019" as "2019-03", and a mileage without a
// unit in kilometres. Every stock calls it on what it adds.
//
// A vehicle without a make or a model is a [MissingFieldsError]. An impossible
// value, such as a negative price or powers in kW and hp that disagree, is an
// [ErrInvalid] that names the field. So is a vehicle past these limits: 255
// bytes in a name, 2 KiB in a URL or item of equipment, 1,000 items in a list,
// 64 KiB of comments, 16 levels of nesting in Extra, and 512 KiB of JSON in all.
func (v Vehicle) Normalize() (Vehicle, error) {
	v = v.Clone()
	if err := v.normalizeValues(v.Year); err != nil {
		return Vehicle{}, err
	}
	if err := v.checkWhole(); err != nil {
		return Vehicle{}, err
	}
	return v, nil
}

// checkWhole holds the rules that a part of a vehicle, as in a patch, need not meet.
func (v *Vehicle) checkWhole() error {
	var missing []string
	if v.Make == "" {
		missing = append(missing, "make")
	}
	if v.Model == "" {
		missing = append(missing, "model")
	}
	if missing != nil {
		return &MissingFieldsError{Fields: missing}
	}
	switch {
	case v.Status != Sold && (v.SoldOn != "" || v.SalePrice != nil):
		return fmt.Errorf("%w: soldOn and salePrice go with the status SOLD", ErrInvalid)
	case v.Status != Sold && v.Status != Reserved && v.ReservedOn != "":
		return fmt.Errorf("%w: reservedOn goes with the status RESERVED or SOLD", ErrInvalid)
	}
	if v.isSmall() {
		return nil
	}
	data, err := json.Marshal(v)
	if err != nil {
		return fmt.Errorf("%w: the vehicle cannot be written as JSON: %w", ErrInvalid, err)
	}
	if len(data) > maxVehicleBytes {
		return fmt.Errorf("%w: the vehicle takes %d bytes as JSON, and the limit is %d", ErrInvalid, len(data), maxVehicleBytes)
	}
	return nil
}

// isSmall spares most vehicles the cost of being written as JSON to be measured. The
// names and lines take under 20 KiB together, and JSON spells no byte with more than six.
func (v *Vehicle) isSmall() bool {
	size := 20<<10 + len(v.Listing.Comments) + len(v.Review.State)
	for _, list := range [...][]string{v.Listing.Photos, v.Listing.Features, v.Listing.Options} {
		for _, item := range list {
			size += len(item) + 1
		}
	}
	for key, value := range v.Extra {
		size += len(key) + len(value) + 1
	}
	return 6*size < maxVehicleBytes
}

// normalizeValues tidies and checks each value in place. The year decides what a VIN must look like.
func (v *Vehicle) normalizeValues(year int) error {
	var c valueChecker
	c.names(v)
	c.vin(v.VIN, year)
	c.figures(v)
	c.sale(v)
	c.listing(&v.Listing)
	c.extra(v.Extra)
	if v.Review.State != nil && !json.Valid(v.Review.State) {
		c.failf("review.state is not JSON")
	}
	return c.err
}

// valueChecker remembers the first fault it finds.
type valueChecker struct{ err error }

func (c *valueChecker) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
	}
}

func (c *valueChecker) names(v *Vehicle) {
	c.text("externalId", &v.ExternalID, maxNameBytes)
	c.text("make", &v.Make, maxNameBytes)
	c.text("model", &v.Model, maxNameBytes)
	c.text("trim", &v.Trim, maxLineBytes)
	c.text("finish", &v.Finish, maxNameBytes)
	c.text("color", &v.Color, maxNameBytes)
	c.text("catalog.provider", &v.Catalog.Provider, maxNameBytes)
	c.text("catalog.id", &v.Catalog.ID, maxLineBytes)
	c.text("review.question", &v.Review.Question, maxLineBytes)
	c.text("firstRegistration", &v.FirstRegistration, maxNameBytes)
	c.text("vehicleClass", (*string)(&v.Class), maxNameBytes)
	v.Class = Class(strings.ToLower(string(v.Class)))
	c.code("vin", &v.VIN)
	c.code("plate", &v.Plate)
	c.code("body", (*string)(&v.Body))
	c.code("fuel", (*string)(&v.Fuel))
	c.code("transmission", (*string)(&v.Transmission))
	c.code("drive", (*string)(&v.Drive))
	c.code("baseColor", (*string)(&v.BaseColor))
	c.code("condition", (*string)(&v.Condition))
}

func (c *valueChecker) vin(vin string, year int) {
	if vin == "" || year != 0 && year < firstVINYear {
		return
	}
	if len(vin) != 17 || strings.Trim(vin, "0123456789ABCDEFGHJKLMNPRSTUVWXYZ") != "" {
		c.failf("vin %.40q is not 17 letters and digits without I, O or Q", vin)
	}
}

func (c *valueChecker) figures(v *Vehicle) {
	if v.Year != 0 {
		c.within("year", float64(v.Year), 1885, 2100)
	}
	c.month("firstRegistration", &v.FirstRegistration)
	c.within("doors", float64(v.Doors), 0, 10)
	c.within("seats", float64(v.Seats), 0, 100)
	c.engine(v.Engine)
	if m := v.Mileage; m != nil {
		c.within("mileage", float64(m.Value), 0, 1e7)
		if m.Unit = cmp.Or(m.Unit, Kilometers); m.Unit != Kilometers && m.Unit != Miles {
			c.failf("mileage.unit %.40q is neither km nor mi", m.Unit)
		}
	}
	c.money("price", v.Price)
}

func (c *valueChecker) money(path string, m *Money) {
	if m == nil {
		return
	}
	c.within(path, m.Amount, 0, 1e12)
	c.code(path+".currency", &m.Currency)
	if m.Currency != "" && (len(m.Currency) != 3 || strings.Trim(m.Currency, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "") {
		c.failf("%s.currency %.40q is not a code such as EUR", path, m.Currency)
	}
}

func (c *valueChecker) sale(v *Vehicle) {
	status, err := ParseStatus(string(v.Status))
	v.Status, c.err = status, cmp.Or(c.err, err)
	c.day("stockedOn", &v.StockedOn)
	c.day("reservedOn", &v.ReservedOn)
	c.day("soldOn", &v.SoldOn)
	c.money("salePrice", v.SalePrice)
}

func (c *valueChecker) day(path string, day *string) {
	if *day = strings.TrimSpace(*day); *day == "" {
		return
	}
	if t, err := time.Parse(time.DateOnly, *day); err != nil || t.Year() < 1885 || t.Year() > 2100 {
		c.failf("%s %.40q is not a day such as 2026-03-25", path, *day)
	}
}

// month rewrites a month and its four-digit year, in either order, as in "2019-03".
func (c *valueChecker) month(field string, month *string) {
	if *month == "" {
		return
	}
	for _, layout := range []string{"2006-1", "2006/1", "1-2006", "1/2006", "1.2006"} {
		if t, err := time.Parse(layout, *month); err == nil && t.Year() >= 1885 && t.Year() <= 2100 {
			*month = t.Format("2006-01")
			return
		}
	}
	c.failf("%s %.40q is not a year and month such as 2019-03", field, *month)
}

func (c *valueChecker) engine(e Engine) {
	c.within("engine.size", float64(e.Size), 0, 30000)
	c.within("engine.power", float64(e.Power), 0, 3000)
	c.within("engine.powerHp", float64(e.PowerHP), 0, 4079)
	c.within("engine.cylinders", float64(e.Cylinders), 0, 24)
	if e.Power == 0 || e.PowerHP == 0 {
		return
	}
	// The margin covers rounding, and brake horsepower given for metric.
	if kw := float64(e.Power); math.Abs(power.Kilowatts(float64(e.PowerHP))-kw) > 1+0.05*kw {
		c.failf("engine.power %d kW and engine.powerHp %d disagree; give one, and the other follows", e.Power, e.PowerHP)
	}
}

func (c *valueChecker) listing(l *Listing) {
	c.list("listing.photos", l.Photos, c.link)
	c.list("listing.features", l.Features, c.line)
	c.list("listing.options", l.Options, c.line)
	c.text("listing.comments", &l.Comments, maxProseBytes)
	c.link("listing.url", &l.URL)
	c.line("listing.engine", &l.Engine)
	c.text("listing.bodySubtype", &l.BodySubtype, maxNameBytes)
	c.text("listing.interiorColor", &l.InteriorColor, maxNameBytes)
	c.code("listing.vat", (*string)(&l.VAT))
	c.text("listing.inspectionDue", &l.InspectionDue, maxNameBytes)
	c.within("listing.owners", float64(l.Owners), 0, 100)
	c.within("listing.batteryKwh", l.BatteryKWh, 0, 2000)
	c.within("listing.mpgCity", l.MPGCity, 0, 1000)
	c.within("listing.mpgHighway", l.MPGHighway, 0, 1000)

	d := &l.Dealer
	for _, s := range []*string{&d.ID, &d.Name, &d.Phone, &d.Address, &d.City, &d.Region, &d.PostalCode} {
		c.text("a field of listing.dealer", s, maxNameBytes)
	}
	if d.Place != nil {
		c.within("listing.dealer.place.latitude", d.Place.Latitude, -90, 90)
		c.within("listing.dealer.place.longitude", d.Place.Longitude, -180, 180)
	}
}

func (c *valueChecker) extra(fields map[string]json.RawMessage) {
	for key, value := range fields {
		c.text("a name in extra", new(key), maxNameBytes)
		if len(value) > maxVehicleBytes || !utf8.Valid(value) || !json.Valid(value) || nestedDeeper(value, maxExtraDepth) {
			c.failf("extra.%.60s is not JSON of at most %d bytes and %d levels", key, maxVehicleBytes, maxExtraDepth)
		}
	}
}

func nestedDeeper(data []byte, limit int) bool {
	tokens := json.NewDecoder(bytes.NewReader(data))
	tokens.UseNumber()
	for depth := 0; depth <= limit; {
		token, err := tokens.Token()
		switch {
		case err != nil:
			return false
		case token == json.Delim('{'), token == json.Delim('['):
			depth++
		case token == json.Delim('}'), token == json.Delim(']'):
			depth--
		}
	}
	return true
}

func (c *valueChecker) within(path string, n, lowest, highest float64) {
	if !(n >= lowest && n <= highest) { // written so to refuse NaN
		c.failf("%s is %.15g, and must be from %.15g to %.15g", path, n, lowest, highest)
	}
}

func (c *valueChecker) text(path string, s *string, limit int) {
	*s = strings.TrimSpace(*s)
	if len(*s) > limit {
		c.failf("%s takes %d bytes, and the limit is %d", path, len(*s), limit)
		return
	}
	unprintable := func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }
	if !utf8.ValidString(*s) || strings.ContainsFunc(*s, unprintable) {
		c.failf("%s is not plain text", path)
	}
}

func (c *valueChecker) code(path string, s *string) {
	c.text(path, s, maxNameBytes)
	*s = strings.ToUpper(*s)
}

func (c *valueChecker) line(path string, s *string) { c.text(path, s, maxLineBytes) }

func (c *valueChecker) link(path string, s *string) {
	if c.line(path, s); *s == "" {
		return
	}
	if u, err := url.Parse(*s); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		c.failf("%s holds %.60q, which is not an http or https URL", path, *s)
	}
}

func (c *valueChecker) list(path string, items []string, check func(string, *string)) {
	if len(items) > maxListItems {
		c.failf("%s has %d items, and the limit is %d", path, len(items), maxListItems)
		return
	}
	for i := range items {
		check(path, &items[i])
	}
}

package advert

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// The codes of doubts, which are the values of vehicle.DoubtCode.
const (
	competing      = "competing_values"
	unreadableVIN  = "unreadable_vin"
	assumedUnit    = "assumed_unit"
	assumedDay     = "assumed_day_first"
	unreadableJSON = "unreadable_json"
)

// maxRivals is the most values that compete. More are a list of something else, such as the prices of extras.
const maxRivals = 4

// strength is how good the evidence is that a value has a role.
type strength uint8

const (
	none     strength = iota
	weak              // it may well have another role
	plain             // nothing speaks for or against it
	marked            // it opens its clause, or a word such as "only" points at it
	headline          // it is in the title, or is the price that ends the text
	labelled
)

// claim is a value that may fill a field. It has a number, a date or a text.
type claim struct {
	role     lexicon.Roles
	strength strength
	stretch
	number float64
	unit   lexicon.Unit
	date   Date
	text   string
	// doubt is the code of what was assumed in reading it, if anything was.
	doubt string
}

func (a *Advert) claim(c claim) { a.claims, a.claimed = append(a.claims, c), a.claimed|c.role }

// String returns the value in a form that no language owns: "84000 km", "2019-03", "DIESEL".
func (c *claim) String() string {
	switch {
	case c.date.Year != 0:
		return c.date.String()
	case c.number == 0 && c.unit == 0:
		return c.text
	case c.unit == lexicon.Miles:
		return strconv.Itoa(int(c.number)) + " mi"
	}
	return strings.TrimSpace(strconv.FormatFloat(c.number, 'f', -1, 64) + " " + c.text + c.unit.String())
}

// size returns the number in one unit for each role.
func (c *claim) size() float64 {
	const kilometresPerMile = 1.609
	switch c.unit {
	case lexicon.Miles:
		return c.number * kilometresPerMile
	case lexicon.Kilowatts:
		return power.HP(c.number)
	}
	return c.number
}

// agrees reports whether two claims are one value, told more or less exactly.
func (c *claim) agrees(other *claim) bool {
	margin := 0.04
	switch c.role {
	case lexicon.AsMileage:
		if c.isExact() != other.isExact() && c.unit == other.unit && int(c.number/1000) == int(other.number/1000) { // "9k" for 9,905
			return true
		}
	case lexicon.AsPrice:
		margin = 0.01
	case lexicon.AsYear, lexicon.AsInspection:
		return c.date.overlaps(other.date)
	}
	return c.text == other.text && math.Abs(c.size()-other.size()) <= margin*max(c.size(), other.size())
}

// isExact reports whether the value is not a rounded one.
func (c *claim) isExact() bool { return c.date.Month != 0 || int(c.number)%1000 != 0 }

// rivals reports whether a claim counts beside the strongest. A headline does beside a label if it is
// of the same order: a title may have an old price, but its 300 € are those of the winter tyres.
func (c *claim) rivals(best *claim) bool {
	return c.role == best.role && (c.strength == best.strength ||
		c.strength == headline && c.number != 0 && 2*c.size() > best.size() && c.size() < 2*best.size())
}

// choose returns the strongest claim to a role, or nil. If its rivals disagree it returns
// nil and true, and reports them unless they are weaker than worthReporting.
func (a *Advert) choose(role lexicon.Roles, worthReporting strength) (best *claim, contested bool) {
	if !a.claimed.Has(role) {
		return nil, false
	}
	for i := range a.claims {
		if c := &a.claims[i]; c.role == role && c.strength > none && (best == nil || c.strength > best.strength) {
			best = c
		}
	}
	if best == nil {
		return nil, false
	}
	values := append(make([]*claim, 0, maxRivals+1), best)
	for i := range a.claims {
		c := &a.claims[i]
		if c == best || !c.rivals(best) {
			continue
		}
		if same := slices.IndexFunc(values, c.agrees); same < 0 && len(values) <= maxRivals {
			values = append(values, c)
		} else if same >= 0 && c.isExact() && !values[same].isExact() {
			values[same] = c
		}
	}
	if len(values) == 1 {
		return values[0], false
	}
	if best.strength >= worthReporting && (len(values) <= maxRivals || best.strength >= headline) {
		slices.SortFunc(values, func(x, y *claim) int { return x.from - y.from })
		a.doubt(competing, values...)
	}
	return nil, true
}

func (a *Advert) doubt(code string, about ...*claim) {
	d := Doubt{Code: code}
	for _, c := range about {
		d.Values, d.Spans = append(d.Values, c.String()), append(d.Spans, a.span(c))
	}
	a.Doubts = append(a.Doubts, d)
}

// accept notes where a claim that fills its field came from, and what it assumes.
func (a *Advert) accept(c *claim) {
	if a.Spans = append(a.Spans, a.span(c)); c.doubt != "" {
		a.doubt(c.doubt, c)
	}
}

// winner returns the claim that fills a role's field, or an empty one.
func (a *Advert) winner(role lexicon.Roles, worthReporting strength) *claim {
	c, _ := a.choose(role, worthReporting)
	if c == nil {
		return &a.noClaim
	}
	a.accept(c)
	return c
}

// settle fills the offer from the claims.
func (a *Advert) settle() {
	if len(a.claims) == 0 {
		return
	}
	a.dropImplausible()
	a.settlePrice()
	mileage := a.winner(lexicon.AsMileage, plain)
	a.Mileage, a.MileageUnit = int(mileage.number), mileage.unit
	a.VIN, a.Plate = a.winner(lexicon.AsVIN, weak).text, a.winner(lexicon.AsPlate, weak).text
	a.Paint, a.Inspection = a.winner(lexicon.AsPaint, labelled).text, a.winner(lexicon.AsInspection, weak).date
	a.Owners, a.Battery = int(a.winner(lexicon.AsOwners, weak).number), a.winner(lexicon.AsBattery, plain).number
}

func (a *Advert) span(c *claim) Span {
	start, end := a.rewritten.origin(a.Tokens[c.from].Start, a.Tokens[c.to-1].End)
	return Span{c.role.Field(), int(start), int(end)}
}

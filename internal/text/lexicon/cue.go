package lexicon

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
)

// Roles is a set of the parts that a figure or a word can play in an advert.
type Roles uint64

// The roles, in the order of their tags.
const (
	AsPrice Roles = 1 << iota
	AsMileage
	AsRegistration
	AsYear // of building, or of no stated kind
	AsModelYear
	AsInspection
	AsPaint
	AsVIN
	AsPlate
	AsOwners
	AsEquipment

	AsCost        // money that is not the asking price
	AsDistance    // a distance that is not the odometer's
	AsOtherDate   // a date that is not the car's own
	AsOtherColor  // of the seats or the wheels
	AsJob         // the bill, mileage or date of some work
	AsPast        // what the odometer showed once: "at 60,000 miles"
	AsPresent     // what it shows today, in spite of such a word: "now at"
	AsLikely      // probably the odometer's: "only", "covered"
	AsPeriod      // what makes a rate of a figure: the month of "£199 a month"
	AsSwap        // a car that is not for sale
	AsVATExtra    // a price to which VAT is added
	AsAlternative // what a denial also covers: "no sunroof or sat nav"

	AsMake
	AsModel
	AsVersion
	AsEngine
	AsFuel
	AsGearbox
	AsBody
	AsDrive
	AsCondition
	AsPower
	AsSize
	AsDoors
	AsSeats
	AsBattery
)

var roleTags = []string{
	"price", "mileage", "registration", "year", "model-year", "inspection", "paint", "vin", "plate", "owners", "equipment",
	"cost", "distance", "other-date", "other-color", "job", "past", "present", "likely", "period", "swap", "vat-extra", "alternative",
	"make", "model", "version", "engine", "fuel", "gearbox", "body", "drive", "condition", "power", "size", "doors", "seats", "battery",
}

// Field returns the value of the vehicle.Field that one role fills.
func (r Roles) Field() string {
	switch r {
	case AsRegistration:
		return "year"
	case AsPaint:
		return "color"
	case AsVATExtra:
		return "vat"
	case AsGearbox:
		return "transmission"
	case AsSize:
		return "engineSize"
	}
	return roleTags[bits.TrailingZeros64(uint64(r))]
}

// Has reports whether any of some roles is in the set.
func (r Roles) Has(some Roles) bool { return r&some != 0 }

// Cue is a phrase that tells what the figures and words around it mean. One
// that tells nothing hides the cues within it, as "long range" does.
type Cue struct {
	// Before and After are the roles of what the phrase stands directly before and
	// after, and Near those of what comes later in its clause.
	Before, After, Near Roles
	// Filler marks a phrase that may stand between a cue and its figure: "of", "about".
	Filler bool
	// Unit is the unit that the phrase names, and Implies that of a figure which has none beside this label.
	Unit, Implies Unit
	// Month is the month that the phrase names, and Count the number that it spells.
	Month, Count uint8
	// VAT holds the value of the vehicle package's enum.
	VAT string
}

// leads reports whether a cue can give a role by itself, in a line that is no list. The
// others only qualify it, or a sum or a distance, whose unit leads.
func (c *Cue) leads() bool {
	const leading = AsPrice | AsMileage | AsRegistration | AsYear | AsModelYear | AsInspection | AsOtherDate | AsJob |
		AsVIN | AsPlate | AsOwners | AsPaint | AsOtherColor | AsSwap | AsMake | AsModel
	return (c.Before | c.After | c.Near).Has(leading) || c.Month != 0 || c.VAT != "" ||
		c.Unit.IsMoney() || c.Unit.IsDistance() || c.Unit == Thousand || c.Unit == KilowattHours || c.Unit == Plate
}

// IsInert reports whether a cue gives no role to a number that it touches, as "kW" and "doors" in a title give none.
func (c *Cue) IsInert() bool { return c.Before|c.After == 0 && !c.Filler && c.Count == 0 && !c.leads() }

// HasLeadingCue reports whether some tokens have a cue that can give a role by itself. Most titles have none.
func (l *Lexicon) HasLeadingCue(tokens []token.Token) bool {
	for i := range tokens {
		if !l.leadingCues.MayHave(tokens[i].Key) {
			continue
		}
		if cue, _ := l.CueAt(tokens, i); cue != nil && cue.leads() {
			return true
		}
	}
	return false
}

// CueAt returns the longest cue that starts at token i and where it ends, or nil and i.
func (l *Lexicon) CueAt(tokens []token.Token, i int) (cue *Cue, end int) {
	end = i
	for to, key := i+1, tokens[i].Key; ; to++ {
		e := l.cues.place(key)
		if e.phrase != nil {
			cue, end = e.phrase, to
		}
		if e.key == 0 || to == len(tokens) || partsCue(&tokens[to]) {
			return cue, end
		}
		key = key.Then(tokens[to].Key)
	}
}

// partsCue reports whether no cue reaches over the gap before a token. One does over "inkl. 19% MwSt".
func partsCue(t *token.Token) bool {
	return t.Gap == token.Line || t.Gap > token.Joined && t.Mark != 0 && t.Mark != '.' && t.Mark != '%'
}

// cueTags returns those of a line's tags that make cues of its entries.
func cueTags(tags []string) (cues []string) {
	for _, tag := range tags {
		if tag == "registered" {
			cues = append(cues, "before=year")
		} else if strings.HasPrefix(tag, "unit=") {
			cues = append(cues, tag)
		}
	}
	return cues
}

// addCues adds the tags to what each entry already tells. A cue holds for every make.
func (r *fileReader) addCues(tags []string, entries string) error {
	var says Cue
	for _, tag := range tags {
		if !says.tag(tag) {
			return fmt.Errorf("unknown tag %q", tag)
		}
	}
	for text := range strings.FieldsFuncSeq(entries, func(c rune) bool { return c == ',' || c == '=' || c == '~' }) {
		// A plus is a token only after another.
		if r.tokens.Split("x " + text); len(r.tokens.Tokens) > 1 {
			if r.cue(r.tokens.Tokens[1:]).add(&says); says.leads() {
				r.leadingCues.Add(r.tokens.Tokens[1].Key)
			}
		}
	}
	return nil
}

// cue returns the cue for some tokens, adding it if it is new.
func (r *fileReader) cue(tokens []token.Token) *Cue {
	key := tokens[0].Key
	for _, t := range tokens[1:] {
		if _, ok := r.cues[key]; !ok {
			r.cues[key] = nil
		}
		key = key.Then(t.Key)
	}
	if r.cues[key] == nil {
		r.cues[key] = &Cue{}
	}
	return r.cues[key]
}

func (c *Cue) add(more *Cue) {
	c.Before, c.After, c.Near = c.Before|more.Before, c.After|more.After, c.Near|more.Near
	c.Filler, c.Unit, c.VAT = c.Filler || more.Filler, cmp.Or(more.Unit, c.Unit), cmp.Or(more.VAT, c.VAT)
	c.Implies, c.Month, c.Count = cmp.Or(more.Implies, c.Implies), cmp.Or(more.Month, c.Month), cmp.Or(more.Count, c.Count)
}

func (c *Cue) tag(tag string) bool {
	name, value, _ := strings.Cut(tag, "=")
	n, err := strconv.ParseUint(value, 10, 4)
	switch {
	case name == "before":
		return c.Before.add(value)
	case name == "after":
		return c.After.add(value)
	case name == "near":
		return c.Near.add(value)
	case name == "unit":
		return set(&c.Unit, unitTags, value)
	case name == "in":
		return set(&c.Implies, unitTags, value)
	case tag == "filler":
		c.Filler = true
	case name == "month" && err == nil && n <= 12:
		c.Month = uint8(n)
	case name == "count" && err == nil:
		c.Count = uint8(n)
	case name == "vat" && value != "":
		c.VAT = strings.ToUpper(value)
	default:
		return false
	}
	return true
}

// add adds the roles of tags such as "price+mileage", and reports whether it knows them.
func (r *Roles) add(tags string) bool {
	for tag := range strings.SplitSeq(tags, "+") {
		i := slices.Index(roleTags, tag)
		if i < 0 {
			return false
		}
		*r |= 1 << i
	}
	return true
}

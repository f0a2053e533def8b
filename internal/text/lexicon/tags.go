package lexicon

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The tags of each enum, in the order of its values.
var (
	fuelTags    = []string{"", "petrol", "diesel", "electric", "hydrogen"}
	assistTags  = []string{"", "hybrid", "mild-hybrid", "plug-in-hybrid", "lpg", "methane"}
	bodyTags    = []string{"", "sedan", "hatchback", "suv", "minivan", "estate", "coupe", "convertible", "van", "pickup"}
	gearboxTags = []string{"", "manual", "automatic"}
	driveTags   = []string{"", "2wd", "fwd", "rwd", "awd"}
	classTags   = []string{"noise", "talk", "", "engine", "minor", "finish", "style", "variant", "badge"}
	leadTags    = []string{"", "not", "skip", "mark"}
	unitTags    = []string{
		"", "hp", "bhp", "kw", "cc", "litres", "km", "miles", "thousand", "thousand-km",
		"EUR", "GBP", "USD", "PLN", "CHF", "doors", "seats", "gears", "kwh", "plate", "ordinal", "other",
	}
)

// String returns the fuel's tag.
func (f Fuel) String() string { return fuelTags[f] }

// String returns the assist's tag.
func (a Assist) String() string { return assistTags[a] }

// String returns the body's tag.
func (b Body) String() string { return bodyTags[b] }

// String returns the gearbox's tag.
func (g Gearbox) String() string { return gearboxTags[g] }

// String returns the drive's tag.
func (d Drive) String() string { return driveTags[d] }

// String returns the unit's tag, which for money is the currency's code.
func (u Unit) String() string { return unitTags[u] }

// The values of the vehicle package's enums, in the order of ours.
var (
	fuelNames    = []string{"", "PETROL", "DIESEL", "ELECTRIC", "HYDROGEN"}
	assistNames  = []string{"", "HYBRID", "", "PLUG_IN_HYBRID", "LPG", "METHANE"}
	bodyNames    = []string{"", "SEDAN", "HATCHBACK", "SUV", "MINIVAN", "ESTATE", "COUPE", "CONVERTIBLE", "VAN", "PICKUP"}
	gearboxNames = []string{"", "MANUAL", "AUTOMATIC"}
	driveNames   = []string{"", "", "FWD", "RWD", "AWD"}
)

// Names is a Build as values of the vehicle package's enums.
type Names struct{ Fuel, Body, Gearbox, Drive string }

// Names returns the build in the vehicle package's terms, where a mild hybrid
// counts as its fuel and "two-wheel drive" has no value.
func (b Build) Names() Names {
	n := Names{assistNames[b.Assist], bodyNames[b.Body], gearboxNames[b.Gearbox], driveNames[b.Drive]}
	if n.Fuel == "" {
		n.Fuel = fuelNames[b.Fuel]
	}
	return n
}

// Stated is like [Build.Names] for what a text says in so many words, where
// a mild hybrid whose fuel goes unsaid is a hybrid.
func (b Build) Stated() Names {
	n := b.Names()
	if b.Assist == Mild {
		n.Fuel = cmp.Or(n.Fuel, assistNames[Hybrid])
	}
	return n
}

// Build is the reverse of [Build.Names]. A value it does not know is unknown.
func (n Names) Build() (b Build) {
	set(&b.Fuel, fuelNames, n.Fuel)
	set(&b.Assist, assistNames, n.Fuel)
	set(&b.Body, bodyNames, n.Body)
	set(&b.Gearbox, gearboxNames, n.Gearbox)
	set(&b.Drive, driveNames, n.Drive)
	return b
}

// set gives an enum the value that name has among names, and reports whether it has one.
func set[E ~uint8](enum *E, names []string, name string) bool {
	if name == "" {
		return false
	}
	i := slices.IndexFunc(names, func(n string) bool { return len(n) == len(name) && strings.EqualFold(n, name) })
	if i >= 0 {
		*enum = E(i)
	}
	return i >= 0
}

func (m *Meaning) tag(tags []string) error {
	for _, tag := range tags {
		name, value, _ := strings.Cut(tag, "=")
		if value == "" && !m.flag(name) || value != "" && !m.property(name, value) {
			return fmt.Errorf("unknown tag %q", tag)
		}
	}
	return nil
}

func (m *Meaning) flag(name string) bool {
	switch name {
	case "suffix":
		m.Suffix = true
	case "late":
		m.Late = true
	case "fuzzy", "registered": // kept by the file's reader
	case "common":
		m.Common = true
	default:
		return set(&m.Class, classTags, name) || set(&m.Fuel, fuelTags, name) ||
			set(&m.Assist, assistTags, name) || set(&m.Body, bodyTags, name) ||
			set(&m.Gearbox, gearboxTags, name) || set(&m.Drive, driveTags, name) || set(&m.Lead, leadTags, name)
	}
	return true
}

func (m *Meaning) property(name, value string) bool {
	n, err := strconv.ParseUint(value, 10, 4)
	switch {
	case name == "unit":
		return set(&m.Unit, unitTags, value)
	case name == "color":
		m.Color = strings.ToUpper(value)
	case name == "condition":
		m.Condition = strings.ToUpper(value)
	case name == "doors" && err == nil:
		m.Doors = uint8(n)
	case name == "hp":
		hp, err := strconv.ParseUint(value, 10, 11)
		m.Powers = append(m.Powers, uint16(hp))
		return err == nil
	case name == "gears" && err == nil:
		m.Gears = uint8(n)
	case name == "generation" && err == nil:
		m.Generation = uint8(n)
	default:
		return false
	}
	return true
}

package starter

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/trimline-go/trimline/vehicle"
)

// appendRows adds a row for each body and drivetrain that a version had.
func (g *generation) appendRows(rows []vehicle.Trim, v *version) ([]vehicle.Trim, error) {
	for _, word := range v.bodies {
		if !slices.ContainsFunc(g.bodies, func(b body) bool { return b.isCalled(word) }) {
			return nil, fmt.Errorf("%q is no gearbox, range of years or body of this generation", word)
		}
	}
	before := len(rows)
	for _, b := range g.bodies {
		span, _ := g.years.within(b.years)
		span, overlap := span.within(v.years)
		if !overlap || len(v.bodies) > 0 && !slices.ContainsFunc(v.bodies, b.isCalled) {
			continue
		}
		for _, d := range v.drivetrains {
			rows = append(rows, g.row(v, b, d, span))
		}
	}
	if len(rows) == before {
		return nil, errors.New("no gearbox, or no year within the generation's")
	}
	return rows, nil
}

// isCalled reports whether a word is the body's key or the first of its name.
func (b body) isCalled(word string) bool {
	first, _, _ := strings.Cut(b.name, " ")
	return word == b.key || word == first
}

func (g *generation) row(v *version, b body, d drivetrain, span years) vehicle.Trim {
	name := g.rowName(v, b, d)
	return vehicle.Trim{
		ID:           slug(g.id, name), // without the battery, so that one can be added to a row
		Provider:     provider,
		Make:         g.makeName,
		Model:        g.model,
		Name:         v.name + spaced(v.battery) + name[len(v.name):],
		Generation:   g.name,
		YearFrom:     span.from,
		YearTo:       span.to,
		Fuel:         v.fuel,
		Body:         b.style,
		Transmission: d.gearbox,
		Drive:        cmp.Or(d.drive, g.drive),
		Engine:       vehicle.Engine{Size: v.size, PowerHP: int(math.Round(float64(v.hp) * g.metricHP))}.WithBothPowers(),
		Doors:        b.doors,
		Class:        g.class(b.style),
		EngineLevel:  true,
	}
}

// rowName returns a name such as "320d xDrive Touring 190 hp Automatic". The
// gearbox of an electric car or a full hybrid goes without saying.
func (g *generation) rowName(v *version, b body, d drivetrain) string {
	drive, power, gearbox := string(d.drive), "", g.manualWord
	if d.drive == vehicle.AWD {
		drive = g.awdWord
	}
	if strings.Contains(v.name, drive) {
		drive = ""
	}
	if v.hp != 0 {
		power = strconv.Itoa(v.hp) + " hp"
	}
	if d.gearbox == vehicle.Automatic {
		if gearbox = g.autoWord; electrified(v.fuel) {
			gearbox = ""
		}
	}
	return v.name + spaced(drive) + spaced(b.name) + spaced(power) + spaced(gearbox)
}

// spaced puts a space before a word, if there is one.
func spaced(word string) string {
	if word == "" {
		return ""
	}
	return " " + word
}

func electrified(fuel vehicle.Fuel) bool {
	return fuel == vehicle.Hybrid || fuel == vehicle.PlugInHybrid || fuel == vehicle.Electric || fuel == vehicle.Hydrogen
}

// class returns the class of a body, or none for one that serves both. Pickups are
// advertised as both. So is a model that is first of all a van but also carries
// passengers: among cars alone, a Transit Custom would be taken for the Kombi.
func (g *generation) class(style vehicle.Body) vehicle.Class {
	switch {
	case style == vehicle.Pickup, style == vehicle.Van && g.bodies[0].style == vehicle.Van && len(g.bodies) > 1:
		return ""
	case style == vehicle.Van:
		return vehicle.ClassLCV
	}
	return vehicle.ClassCar
}

// slug returns the prefix and then the words of the text in lower-case
// ASCII, joined by hyphens. It keeps dots and plus signs, which tell "1.6" from
// "16" and "Ka+" from "Ka".
func slug(prefix, text string) string {
	id := append(make([]byte, 0, 128), prefix...)
	gap := true
	for _, r := range text {
		if r >= utf8.RuneSelf {
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r))) // the letter without its accent
		}
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		kept := 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' || r == '+'
		if kept && gap && len(id) > 0 {
			id = append(id, '-')
		}
		if kept {
			id = append(id, byte(r))
		}
		gap = !kept
	}
	return string(id)
}

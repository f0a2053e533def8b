package picture

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// advertFacts returns the title of a page that names a car, and the facts that
// stand around it. Any other word may be a person's name or address, so it is left out.
func advertFacts(lines []Line, sureVIN string) []string {
	title, ok := findTitle(lines, sureVIN)
	if !ok {
		return nil
	}
	facts := []string{title.stretch()}
	var seen []vehicle.Field
	for _, span := range title.Spans {
		seen = append(seen, span.Field)
	}
	// What is nearest to the title is about its car, and not about the next one on the page.
	for _, l := range nearestFirst(lines, title.index) {
		p := parse(l.Text)
		if p.Model != "" || len(p.Words) > 3 { // another car, or prose
			continue
		}
		before := seen
		for _, span := range p.Spans {
			if isAdvertFact(span.Field) && !slices.Contains(before, span.Field) && !p.isStrayNumber(span) {
				facts, seen = append(facts, span.Text), append(seen, span.Field)
			}
		}
	}
	return facts
}

// isAdvertFact leaves out the fields whose words are also people's names, such as Brown and Allure.
func isAdvertFact(field vehicle.Field) bool {
	return slices.Contains([]vehicle.Field{
		vehicle.FieldYear, vehicle.FieldFuel, vehicle.FieldBody, vehicle.FieldTransmission, vehicle.FieldDrive, vehicle.FieldDoors,
		vehicle.FieldSeats, vehicle.FieldEngineSize, vehicle.FieldPower, vehicle.FieldMileage, vehicle.FieldPrice,
	}, field)
}

// parsed is a line and what it says.
type parsed struct {
	vehicle.Hints
	text  string
	index int
}

func parse(text string) parsed {
	hints, _ := vehicle.Parse(text) // An empty line says nothing.
	return parsed{Hints: hints, text: text}
}

// wordsFor returns the words that state a field, or "".
func (p parsed) wordsFor(field vehicle.Field) string {
	if i := slices.IndexFunc(p.Spans, func(s vehicle.Span) bool { return s.Field == field }); i >= 0 {
		return p.Spans[i].Text
	}
	return ""
}

// isStrayNumber is true of a number without a unit, unless it is a year among
// other facts or on its own. The one in "2019 Elm Road" is no year, and a postcode no mileage.
func (p parsed) isStrayNumber(span vehicle.Span) bool {
	if span.Field == vehicle.FieldYear {
		return len(p.Spans) == 1 && (len(p.Words) > 1 || len(p.text) > len(span.Text)+len("Erstzulassung: "))
	}
	return strings.Trim(span.Text, "0123456789., ") == ""
}

// stretch returns the text from the car's year or name to the last word about it.
func (p parsed) stretch() string {
	first := slices.IndexFunc(p.Spans, func(s vehicle.Span) bool {
		return s.Field == vehicle.FieldYear || s.Field == vehicle.FieldMake || s.Field == vehicle.FieldModel
	})
	return p.text[p.Spans[max(first, 0)].Start:p.Spans[len(p.Spans)-1].End]
}

// findTitle returns the line that best names a car: by its make as well as its
// model, and then in the largest print. Beside a VIN it must name a make that
// the VIN allows, since a sticker's codes can pass for a model.
func findTitle(lines []Line, sureVIN string) (title parsed, ok bool) {
	best := -1
	for i, l := range lines {
		p := parse(mendNames(l.Text))
		namesMake := p.wordsFor(vehicle.FieldMake) != ""
		switch {
		case p.Model == "" || len(p.Spans) == 0:
			continue
		case sureVIN != "" && (!namesMake || !vin.CanBe(sureVIN, p.Make)):
			continue
		case !namesMake && (len(p.Words) >= len(p.Spans) || !strings.ContainsFunc(p.Model, unicode.IsLetter)): // Leon Meyer is no SEAT, and 121 no Mazda.
			continue
		}
		merit := l.Box.Dy() * (10 + min(len(p.Spans), 4))
		if namesMake {
			merit = 2*merit + 1
		}
		if merit > best {
			title, title.index, best = p, i, merit
		}
	}
	return title, best >= 0
}

// nearestFirst orders the lines by their distance from one of them. What stands above it counts as farther.
func nearestFirst(lines []Line, from int) []Line {
	top := lines[from].Box.Min.Y
	distance := func(l Line) int { return max(l.Box.Min.Y-top, 3*(top-l.Box.Min.Y)) }
	others := slices.Concat(lines[from+1:], lines[:from])
	slices.SortStableFunc(others, func(a, b Line) int { return cmp.Compare(distance(a), distance(b)) })
	return others
}

// slips are a reader's usual faults in a car's name, with their repairs.
var slips = []struct {
	fault  *regexp.Regexp
	repair string
}{
	{regexp.MustCompile(`([A-Z])0([A-Z]|\b)`), "${1}O$2"},   // G0LF
	{regexp.MustCompile(`([A-Z]{2})[l1]\b`), "${1}I"},       // TDl
	{regexp.MustCompile(`([a-z]{2})([A-Z0-9])`), "${1} $2"}, // VolkswagenGolf
}

// mendNames makes each repair that turns unknown words into known ones.
func mendNames(text string) string {
	for _, s := range slips {
		if mended := s.fault.ReplaceAllString(text, s.repair); mended != text && len(parse(mended).Spans) > len(parse(text).Spans) {
			text = mended
		}
	}
	return text
}

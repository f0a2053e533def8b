package match

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/text/read"
)

func questionText(field read.Field, options int) string {
	switch {
	case field == engine.WholeTrim && options == 1:
		return "Is it this one?"
	case field == engine.WholeTrim:
		return "Which of these is it?"
	}
	return [...]string{
		read.Model: "Which model is it?", read.Generation: "Which generation is it?", read.Fuel: "Which fuel does it run on?",
		read.Body: "Which body does it have?", read.Gearbox: "Which gearbox does it have?", read.Drive: "Which wheels are driven?",
		read.Doors: "How many doors does it have?", read.Power: "How much power does it have?", read.Variant: "Which version is it?",
		read.Finish: "Which finish is it?",
	}[field]
}

func (s *search) label(g group, field read.Field) string {
	switch c := g.first; {
	case field == engine.WholeTrim:
		return trimLabel(c)
	case field == read.Model && s.Place.Family != nil:
		return c.Family.Model.Make.Text + " " + c.Family.Model.Text
	case field == read.Model:
		return c.Family.Model.Text
	case g.trait == 0:
		return blankAnswer(field)
	case field == read.Drive:
		return "four-wheel drive"
	case field == read.Power:
		return fmt.Sprintf("%d hp (%d kW)", engine.Horsepower(c.Facts()), engine.Kilowatts(c.Facts()))
	case field == read.Generation:
		return strings.TrimSuffix(cmp.Or(c.Row.Trim.Generation, "generation "+c.Value(field))+", "+c.Value(read.Year), ", ")
	default:
		return c.Value(field)
	}
}

// trimLabel is a trim's name, and whatever else may set it apart from a namesake.
func trimLabel(c engine.Car) string {
	var b strings.Builder
	t := c.Row.Trim
	b.Grow(len(t.Model) + len(t.Name) + 64)
	if !strings.HasPrefix(t.Name, t.Model) {
		b.WriteString(t.Model)
		b.WriteByte(' ')
	}
	if t.Generation != "" {
		b.WriteString(t.Generation)
		b.WriteByte(' ')
	}
	b.WriteString(t.Name)
	for _, field := range [...]read.Field{read.Fuel, read.Power, read.Gearbox, read.Doors, read.Year} {
		if value := c.Value(field); value != "" && !strings.Contains(t.Name, value) {
			b.WriteString(", ")
			b.WriteString(value)
		}
	}
	return b.String()
}

// blankAnswer is the label for cars that have nothing to say of a field, where that is an answer.
func blankAnswer(field read.Field) string {
	switch field {
	case read.Gearbox:
		return "manual"
	case read.Drive:
		return "two-wheel drive"
	case read.Body:
		return "the standard body"
	case read.Finish, read.Variant:
		return "none in particular"
	}
	return ""
}

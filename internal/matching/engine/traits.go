package engine

import (
	"cmp"
	"math"
	"strconv"

	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Facts returns what the car's name and columns say between them.
func (c Car) Facts() *read.Facts { return &c.Family.specs[c.Row.spec].Facts }

// Trait returns a key that is equal for cars that a person would give the same
// answer about, if asked for the field. Zero is the answer "none" or "I can't tell".
func (c Car) Trait(field read.Field) token.Key {
	s := &c.Family.specs[c.Row.spec]
	switch field {
	case read.Model:
		return c.Family.Model.Make.Key + c.Family.Model.Key
	case WholeTrim:
		return c.Family.carKeys[c.Row.Car]
	case read.Generation:
		return token.Key(s.Generation)
	case read.Fuel:
		if s.Assist == 0 || s.Assist == lexicon.Mild {
			return token.Key(s.Fuel)
		}
		return token.Key(s.Assist) << 8
	case read.Body:
		return token.Key(s.markedBody())
	case read.Gearbox:
		return token.Key(flag(s.Gearbox == lexicon.Automatic))
	case read.Drive:
		return token.Key(flag(s.Drive == lexicon.AllWheel))
	case read.Doors:
		return token.Key(s.Doors)
	case read.Power:
		return token.Key(Kilowatts(&s.Facts))
	}
	var sum token.Key
	for _, i := range c.Family.wordings[c.Row.wording].words {
		if w := &c.Family.vocabulary[i]; fieldOf(w.Class) == field && w.tells() {
			sum += w.Key
		}
	}
	return sum
}

// Value returns what the car has for a field, in words, or "".
func (c Car) Value(field read.Field) string {
	var words phrase
	switch field {
	case read.Year:
		return c.Family.periods[c.Row.period].String()
	case read.Badge:
		words.add(c.Family.specs[c.Row.spec].badge)
	case read.Variant, read.Finish:
	default:
		return describe(c.Facts(), field)
	}
	for _, i := range c.Family.wordings[c.Row.wording].words {
		if w := &c.Family.vocabulary[i]; fieldOf(w.Class) == field && (field == read.Badge || w.tells()) {
			words.add(w.Text)
		}
	}
	return string(words)
}

func (p period) String() string {
	switch {
	case p == period{}:
		return ""
	case p.to == 0:
		return "from " + strconv.Itoa(p.from)
	case p.from == 0:
		return "to " + strconv.Itoa(p.to)
	case p.from == p.to:
		return strconv.Itoa(p.from)
	}
	var room [24]byte
	return string(strconv.AppendInt(append(strconv.AppendInt(room[:0], int64(p.from), 10), '-'), int64(p.to), 10))
}

// Kilowatts returns the first of the powers in that unit, or 0.
func Kilowatts(f *read.Facts) int {
	return int(math.Round(power.Kilowatts(float64(f.Power[0]) / 10)))
}

// Horsepower returns the first of the powers in metric horsepower, or 0.
func Horsepower(f *read.Facts) int { return (int(f.Power[0]) + 5) / 10 }

func describe(f *read.Facts, field read.Field) string {
	switch field {
	case read.Generation:
		return counted(int(f.Generation), "")
	case read.Fuel:
		words := phrase(f.Fuel.String())
		words.add(f.Assist.String())
		return string(words)
	case read.Body:
		return f.Body.String()
	case read.Gearbox:
		return f.Gearbox.String()
	case read.Drive:
		return f.Drive.String()
	case read.Doors:
		return counted(int(f.Doors), " doors")
	case read.Seats:
		return counted(int(f.Seats), " seats")
	case read.Size:
		return counted(int(cmp.Or(f.Size[1], f.Size[0])), " cc")
	case read.Power:
		return cmp.Or(counted(Horsepower(f), " hp"), counted(int(f.Battery), " kWh"))
	}
	return ""
}

// counted returns a number with its unit, or "" for zero.
func counted(n int, unit string) string {
	if n == 0 {
		return ""
	}
	var room [24]byte
	return string(append(strconv.AppendInt(room[:0], int64(n), 10), unit...))
}

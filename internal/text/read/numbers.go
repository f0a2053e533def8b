package read

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// number reads the number at token i, with its unit if it has one, and returns where it ends.
func (r *Reader) number(i int) int {
	if r.afterGearbox == i+1 && r.gap(i) == token.Glued && r.Tokens[i].Len() == 1 { // "EAT8"
		r.Gears = uint8(r.Tokens[i].Value)
		return i + 1
	}
	if next, _ := r.meaning(i + 1); r.isDigit(i) && r.gap(i+1) == token.Glued && next != nil && next.Gearbox != 0 { // "6MT"
		r.Gears = uint8(r.Tokens[i].Value)
		return i + 1
	}
	if r.isDigit(i) && r.Tokens[i].Mark == '(' && strings.HasPrefix(r.Source[r.Tokens[i].End:], ")") { // a facelift, as in "III (2)"
		return i + 1
	}
	m, phraseEnd := r.meaning(i)
	if m != nil && phraseEnd > i+1 && !r.isMeasure(i, phraseEnd) { // 4x4, 16v, 4Matic, 7G
		r.use(m, i, phraseEnd)
		return phraseEnd
	}
	if end := r.tyre(i); end > i {
		return end
	}
	if end := r.date(i); end > i {
		return end
	}
	isBadge := m != nil && m.Class == lexicon.Badge && r.mayBeBadge(m, i)
	if end := r.measure(i, isBadge); end > i {
		return end
	}
	if end := r.size(i); end > i {
		r.afterNumber = end + 1
		return end
	}
	switch {
	case isBadge, m != nil && m.Class != lexicon.Badge && r.afterGearbox != i+1:
		r.use(m, i, i+1)
	case r.is(i, token.Integer):
		r.bare(i)
	}
	r.afterNumber = i + 2
	return i + 1
}

// isMeasure reports whether a phrase that starts with a number is better read as a number and its unit.
func (r *Reader) isMeasure(i, phraseEnd int) bool {
	_, end := r.unit(i + 1)
	return end > phraseEnd
}

// mayBeBadge reports whether a number that the make uses as a badge is one here.
// The first is; a second is the power unless it repeats the first, as in "120 Serie 1 120d".
func (r *Reader) mayBeBadge(m *lexicon.Meaning, i int) bool {
	if m.Model != nil && r.Model != nil && m.Model.Family != r.Model.Family {
		return false
	}
	if value := r.Tokens[i].Value; r.Badge != 0 {
		return value == int(r.Badge) || m.Model != nil && value%100 == int(r.Badge)
	}
	return !r.loose
}

// unit returns the unit that starts at token i, if any, and where it ends.
func (r *Reader) unit(i int) (lexicon.Unit, int) {
	if r.gap(i) >= token.Broken {
		return 0, i
	}
	for n := r.slots[i].longest; n > 0; n-- {
		p := r.phrase(i, n)
		if p == nil {
			continue
		}
		if p.General != nil && p.General.Unit != 0 {
			return p.General.Unit, i + n
		}
		if p.For(r.Make) != nil {
			break // "150 G-Tronic" is no weight
		}
	}
	return 0, i
}

// measure reads a number with a unit and returns where it ends, or i if the
// two do not go together: "320d" has no 320 doors.
func (r *Reader) measure(i int, isBadge bool) int {
	amount := r.Tokens[i].Value
	unit, end := r.unit(i + 1)
	if r.is(i, token.Decimal) {
		return r.fractionalMeasure(i, unit, end)
	}
	switch {
	case unit == lexicon.Horsepower && amount < 25: // French fiscal horsepower
	case unit == lexicon.Horsepower:
		r.addPower(float64(amount), i, end)
	case unit == lexicon.BrakeHorsepower:
		r.addPower(power.HPOfBrake(float64(amount)), i, end)
	case unit == lexicon.Kilowatts:
		r.addKilowatts(amount, i, end)
	case unit == lexicon.CubicCentimeters && 500 <= amount && amount < 9000:
		r.addSize(amount, i, end)
	case unit == lexicon.Liters && amount < 9:
		r.addSize(amount*1000, i, end)
	case unit.IsDistance(): // a range, in a catalogue's name
	case isBadge && unit != lexicon.KilowattHours:
		return i
	default:
		return r.count(i, unit, amount, end)
	}
	return end
}

func (r *Reader) fractionalMeasure(i int, unit lexicon.Unit, end int) int {
	value := float64(r.Tokens[i].Value) / 1000
	switch {
	case unit == lexicon.KilowattHours:
		r.Battery = uint16(math.Round(value))
	case unit == lexicon.Horsepower && value >= 25:
		r.addPower(value, i, end)
	case unit == lexicon.Kilowatts:
		r.addKilowatts(int(math.Round(value)), i, end)
	case unit == lexicon.Liters || unit == lexicon.CubicCentimeters:
		if r.size(i) == i {
			return i
		}
		r.afterNumber = end + 1
	default:
		return i
	}
	return end
}

// count reads a small number with a unit, and returns where it ends or i.
func (r *Reader) count(i int, unit lexicon.Unit, n, end int) int {
	switch {
	case unit == lexicon.DoorCount && 2 <= n && n <= 6:
		if r.Said(Doors) == "" {
			r.Doors = uint8(n)
			r.mention(Doors, i, end)
		}
	case unit == lexicon.SeatCount && 2 <= n && n <= 20, unit == lexicon.DoorCount && n == 7: // "7p" is plazas
		settle(r, &r.Seats, uint8(n), Seats, i, end)
	case unit == lexicon.GearCount && 4 <= n && n <= 10:
		r.Gears = uint8(n)
	case unit == lexicon.KilowattHours && n < 300:
		r.Battery = uint16(n)
	case unit == lexicon.Ordinal && 0 < n && n < 13:
		settle(r, &r.Generation, uint8(n), Generation, i, end)
	case unit == lexicon.Ignored && (r.Tokens[i+1].Len() > 1 || r.gap(i+1) == token.Glued):
	default:
		return i
	}
	return end
}

// size reads an engine size in litres, "1.6" or as some sites print it "1 6",
// and returns where it ends, or i.
func (r *Reader) size(i int) int {
	t := &r.Tokens[i]
	if t.Kind == token.Decimal && 600 <= t.Value && t.Value < 9000 {
		if r.isBedLength(i) {
			return i
		}
		r.addSize(t.Value, i, i+1)
		return i + 1
	}
	if !r.isDigit(i) || !r.isDigit(i+1) || r.Size[0] != 0 || r.gap(i+1) != token.Spaced || t.Value < 1 || t.Value > 5 || r.afterGearbox == i+1 {
		return i
	}
	unit, _ := r.unit(i + 2)
	spelledOut := unit != 0 && unit != lexicon.Liters && r.Tokens[i+2].Len() > 1
	if second := r.Tokens[i+1].Value; spelledOut || unit == lexicon.DoorCount && 3 <= second && second <= 5 && t.Value > 2 {
		return i // "Golf 4 5 Türer"
	}
	if r.isDatePart(i + 2) {
		return i // the "5 1/2 ft" of a pickup's bed
	}
	if i == r.modelAt.To && r.isDigit(i+2) && r.gap(i+2) == token.Spaced && !r.isUnit(i+3) {
		return i // "Golf 4 1 6"
	}
	r.addSize(t.Value*1000+r.Tokens[i+1].Value*100, i, i+2)
	return i + 2
}

// isBedLength reports whether a figure is the feet of a pickup's bed, as in "5.5' Box" and "6.5 ft bed".
func (r *Reader) isBedLength(i int) bool {
	const shortest = 4500
	if r.Tokens[i].Value < shortest {
		return false
	}
	if after := r.Source[r.Tokens[i].End:]; strings.HasPrefix(after, "'") || strings.HasPrefix(after, "’") {
		return true
	}
	return r.is(i+1, token.Word) && slices.Contains([]string{"ft", "foot", "feet", "box", "bed"}, string(r.Folded(i+1, i+2)))
}

func (r *Reader) isDigit(i int) bool {
	return r.is(i, token.Integer) && r.Tokens[i].Len() == 1 && !r.slots[i].taken
}

// tyre skips sizes such as "225/45" and "16/17/18", and returns where they end, or i.
func (r *Reader) tyre(i int) int {
	end := i + 1
	for r.is(end, token.Integer) && r.Tokens[end].Mark == '/' && r.Tokens[end].Len() == 2 {
		end++
	}
	if first := r.Tokens[i].Value; end > i+1 && (first >= 135 && first%10 == 5 || first > 12 && first < 24) {
		return end
	}
	return i
}

// bare reads a whole number that has no unit.
func (r *Reader) bare(i int) {
	t := &r.Tokens[i]
	switch n := t.Value; {
	case t.Len() == 1:
		if i == r.modelAt.To && t.Mark != '(' && n > 0 {
			settle(r, &r.Generation, uint8(n), Generation, i, i+1)
		}
	case r.loose || n < 24 || r.Model != nil && t.Key == r.Model.Family.Key:
	case 40 <= n && n <= 800:
		if r.FirstBare = cmp.Or(r.FirstBare, uint16(10*n)); r.Power[0] == 0 || r.Guessed && r.Power[2] == 0 {
			r.Guessed = true
			r.appendPower(float64(n), i, i+1)
		}
	case 900 <= n && n < 7000 && t.Len() == 4 && r.Size[0] == 0 && n%100 != 0 && n%10 != 0 && int(t.End-t.Start) == 4 && (n < 1900 || n > 2100):
		r.addSize(n, i, i+1)
	case n < 40:
		r.addTerm(lexicon.Term{Key: t.Key, Text: r.Text(i, i+1), Class: lexicon.Unknown}, i, i+1)
	}
}

func (r *Reader) addKilowatts(kw, from, to int) {
	if r.Kilowatts == 0 && 20 <= kw && kw < 1500 {
		r.Kilowatts = kw
	}
	r.addPower(power.HP(float64(kw)), from, to)
}

// addPower records a power that came with its unit, which replaces any guess.
func (r *Reader) addPower(hp float64, from, to int) {
	if hp < 25 || hp > 2000 {
		return
	}
	if r.Guessed {
		r.Guessed, r.Power = false, [3]uint16{}
		r.forget(Power)
	}
	r.appendPower(hp, from, to)
}

func (r *Reader) appendPower(hp float64, from, to int) {
	if Append(r.Power[:], uint16(math.Round(hp*10))) {
		r.mention(Power, from, to)
	}
}

func (r *Reader) addSize(cc, from, to int) {
	if Append(r.Size[:], uint16(cc)) {
		r.mention(Size, from, to)
	}
}

// Append puts a value in the first empty place of values, and reports whether
// it did: not when they are full or already hold it.
func Append(values []uint16, value uint16) bool {
	for i, v := range values {
		if v == 0 {
			values[i] = value
		}
		if v == 0 || v == value {
			return v == 0
		}
	}
	return false
}

func (r *Reader) forget(f Field) {
	kept := r.Mentions[:0]
	for _, m := range r.Mentions {
		if m.Field != f {
			kept = append(kept, m)
		}
	}
	r.Mentions = kept
}

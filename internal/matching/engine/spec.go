package engine

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// spec is a row's facts, from its name and its columns.
type spec struct {
	read.Facts
	// named and listed have a bit for each field that the name or a column gives.
	named, listed fields
	// The family has this engine with four-wheel drive, and without and with an automatic gearbox.
	hasAllWheelTwin, hasManualTwin, hasAutomaticTwin bool
	// values are the facts in the market's terms, and powerIndex places the power among the family's.
	values     Values
	powerIndex int
	// A column may overrule the name, but a seller who copies the name is not wrong: soldAssist is the
	// Hybrid of a plug-in, soldFuel the D of a Tesla 90D, and numbers have the 200 of a "200 MPI" of 150 hp, in tenths.
	soldAssist lexicon.Assist
	soldFuel   lexicon.Fuel
	numbers    [3]uint16
	kilowatts  int
	// badge is as the name spells it.
	badge string
}

type fields uint32

func bit(f read.Field, set bool) fields { return fields(flag(set)) << f }

func (s fields) has(f read.Field) bool { return s&(1<<f) != 0 }

// specOf joins what a trim's name says with its columns. The name wins, as it
// is what sellers copy and what catalogues get right more often.
func specOf(r *read.Reader, t *vehicle.Trim) spec {
	s := spec{Facts: r.Facts, badge: strings.Clone(r.Said(read.Badge))}
	for _, m := range r.Mentions {
		s.named |= 1 << m.Field
	}
	// French names give the fiscal horsepower too, which for a strong car is as much as a weak one really has.
	const mostFiscal = 450
	if s.Power[0] < mostFiscal && t.YearFrom >= 2005 {
		s.Power = [3]uint16{s.Power[1], s.Power[2]}
	}
	if s.soldAssist, s.numbers = s.Assist, s.Power; !s.Guessed && r.FirstBare != 0 { // the 60 of "Elroq 60 204 hp"
		read.Append(s.numbers[:], r.FirstBare)
	}
	if t.Fuel == vehicle.Electric {
		s.soldFuel = s.Fuel
	}
	if r.AnyBody {
		s.Body = 0
	}
	s.named &^= 1<<read.Year | 1<<read.Model | 1<<read.Color
	names := lexicon.Names{Fuel: string(t.Fuel), Body: string(t.Body), Gearbox: string(t.Transmission), Drive: string(t.Drive)}
	listed := FactsOf(names, t.Engine, t.Doors, t.Seats)
	s.listed = bit(read.Fuel, t.Fuel != "") | bit(read.Body, t.Body != "") | bit(read.Gearbox, t.Transmission != "") | bit(read.Drive, t.Drive != "")
	if s.Assist == lexicon.Hybrid && listed.Assist == lexicon.PlugIn {
		s.Assist = lexicon.PlugIn
	}
	if s.Fuel == lexicon.Electric && (listed.Assist != 0 || listed.Fuel != 0) || listed.Fuel == lexicon.Electric {
		s.Fuel = listed.Fuel
	}
	if s.Guessed && listed.Power[0] != 0 { // a bare number is the power only if the column bears it out
		guess := read.Facts{Power: [3]uint16{s.Power[0]}}
		if s.Guessed, s.Power = false, guess.Power; powerGap(&guess, &listed) > nearPower {
			s.Power[0] = 0
		}
	}
	Fill(&s.Facts, &listed)
	for _, size := range listed.Size {
		read.Append(s.Size[:], size)
	}
	if listed.Power[0] != 0 {
		read.Append(s.Power[:], listed.Power[0])
	}
	if s.Fuel == lexicon.Electric {
		s.Gearbox, s.Assist = lexicon.Automatic, 0
	}
	s.kilowatts = Kilowatts(&s.Facts)
	return s
}

// FactsOf converts the vehicle package's values.
func FactsOf(names lexicon.Names, e vehicle.Engine, doors, seats int) read.Facts {
	f := read.Facts{Build: names.Build(), Seats: uint8(within(seats, 99))}
	f.Doors = uint8(within(doors, 9))
	f.Size[0] = uint16(within(e.Size, 20_000))
	f.Power[0] = uint16(within(e.PowerHP, 3000) * 10)
	if f.Power[0] == 0 {
		f.Power[0] = uint16(math.Round(power.HP(float64(within(e.Power, 2000))) * 10))
	}
	return f
}

// FactsOfHints converts what a description said.
func FactsOfHints(h *vehicle.Hints) read.Facts {
	names := lexicon.Names{Fuel: string(h.Fuel), Body: string(h.Body), Gearbox: string(h.Transmission), Drive: string(h.Drive)}
	facts := FactsOf(names, h.Engine, h.Doors, h.Seats)
	if h.Generation != "" {
		if number, err := strconv.ParseUint(h.Generation, 10, 4); err == nil {
			facts.Generation = uint8(number)
		}
	}
	return facts
}

// within returns n, or unknown when no car could have it.
func within(n, most int) int {
	if n < 0 || n > most {
		return 0
	}
	return n
}

// Fill gives f the facts that it lacks and other has.
func Fill(f, other *read.Facts) {
	if f.Fuel != lexicon.Electric {
		f.Assist = cmp.Or(f.Assist, other.Assist)
	}
	if other.Fuel != lexicon.Electric || f.Assist == 0 {
		f.Fuel = cmp.Or(f.Fuel, other.Fuel)
	}
	f.Body = cmp.Or(f.Body, other.Body)
	f.Gearbox = cmp.Or(f.Gearbox, other.Gearbox)
	f.Drive = cmp.Or(f.Drive, other.Drive)
	f.Gears = cmp.Or(f.Gears, other.Gears)
	f.Doors = cmp.Or(f.Doors, other.Doors)
	f.Generation = cmp.Or(f.Generation, other.Generation)
	f.Seats = cmp.Or(f.Seats, other.Seats)
	f.Battery = cmp.Or(f.Battery, other.Battery)
	f.Badge = cmp.Or(f.Badge, other.Badge)
	f.Size = cmp.Or(f.Size, other.Size)
	if f.Power[0] == 0 {
		f.Power, f.Guessed = other.Power, other.Guessed
	}
}

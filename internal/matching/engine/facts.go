package engine

import (
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

const (
	// Makers round sizes freely: 1,248 cc is sold as 1.2, 1.25 and 1.3.
	sameSize, nearSize = 65, 125
	// A power differs by 1.4% between PS and bhp, and by a little more in makers' rounding.
	samePower, nearPower, offPower = 0.016, 0.036, 0.07
)

func (c *comparison) period(p period) {
	if c.FirstYear == 0 {
		return
	}
	before, after := p.from-c.LastYear, c.FirstYear-p.to
	if p.to == 0 {
		after = 0
	}
	switch gap := max(before, after); {
	case p == period{}:
		c.add(yearUnknown)
	case gap <= 0:
		c.add(yearInside)
	case gap == 1:
		c.either(after > 0, yearOneAfter, yearOneBefore)
		c.addTimes(yearMissedSparse, c.family.sparseness)
	case gap == 2:
		c.either(after > 0, yearTwoAfter, yearTwoBefore)
		c.addTimes(yearMissedSparse, 1.5*c.family.sparseness)
	default:
		c.add(yearFar)
		c.addTimes(yearFurther, float64(min(gap-3, 10)))
	}
}

func (c *comparison) spec(s *spec) {
	c.fuel(s)
	c.assist(s)
	c.gearbox(s)
	c.drive(s)
	c.body(s)
	c.doors(s)
	c.size(s)
	c.power(s)
	if c.Generation != 0 && s.Generation != 0 {
		c.either(c.Generation == s.Generation, generationSame, generationOther)
	}
	if c.Gears != 0 && s.Gears != 0 {
		c.either(c.Gears == s.Gears, gearsSame, gearsOther)
	}
	if c.Battery != 0 && s.Battery != 0 {
		c.either(distance(c.Battery, s.Battery) <= 2, batterySame, batteryOther)
	}
	switch {
	case c.Seats != 0 && s.Seats != 0:
		c.either(c.Seats == s.Seats, seatsSame, seatsOther)
	case s.named.has(read.Seats) && s.Seats != 5:
		c.omitted(seatsUnstated, 0.5)
	}
	c.badge(s)
	c.commonness(s)
}

func (c *comparison) badge(s *spec) {
	switch powers := c.Reader.BadgePowers; {
	case c.Badge == 0:
	case s.Badge != 0:
		c.either(c.Badge == s.Badge, badgeSame, badgeOther)
	case len(powers) == 0 || s.Power[0] == 0:
		c.add(badgeUnknown)
	default:
		fits := func(hp uint16) bool { return powerGap(&read.Facts{Power: [3]uint16{10 * hp}}, &s.Facts) <= nearPower }
		c.either(slices.ContainsFunc(powers, fits), badgePowerSame, badgePowerOther)
	}
}

func (c *comparison) fuel(s *spec) {
	switch {
	case c.Fuel != 0 && s.Fuel != 0:
		c.either(c.Fuel == s.Fuel || c.Fuel == s.soldFuel, fuelSame, fuelOther)
	case c.Fuel == lexicon.Electric && s.Assist != 0, c.Fuel == lexicon.Diesel && s.Assist >= lexicon.LPG:
		c.add(fuelOther)
	case c.Fuel == lexicon.Petrol && s.Assist != 0: // hybrids and gas cars burn petrol unless they say otherwise
	case c.Fuel != 0:
		c.add(fuelUnknown)
	case c.Battery > 30 && s.Fuel != lexicon.Electric && s.Assist != lexicon.PlugIn && (s.Fuel != 0 || s.Assist != 0):
		c.add(fuelOther)
	case s.Fuel == lexicon.Diesel && c.Stump != "": // its d may be typed next
	case s.Fuel == lexicon.Diesel && c.Badge != 0 && s.Badge != 0 && c.Assist == 0:
		c.add(dieselUnstated)
	case s.Fuel == lexicon.Diesel && (c.givesEngine || c.words.known[lexicon.Variant] > 0) && c.Assist == 0:
		c.add(dieselUnstatedSize)
	case s.Fuel == lexicon.Electric && (c.Size[0] != 0 || c.Assist != 0 && c.Assist != s.soldAssist):
		c.add(fuelOther)
	case s.Fuel == lexicon.Electric && c.Battery == 0:
		c.addTimes(electricUnstated, float64(1-c.family.electricShare))
	}
}

func (c *comparison) assist(s *spec) {
	switch {
	case c.Assist == 0:
		c.unstatedAssist(s)
	case c.Assist == s.Assist, c.Assist == s.soldAssist:
		c.add(assistSame)
	case s.Assist == 0 && c.Assist == lexicon.Hybrid:
		c.add(hybridMissing)
	case s.Assist == 0 && c.Assist == lexicon.Mild:
		c.add(mildMissing)
	case s.Assist == 0 && c.Assist == lexicon.LPG && s.Fuel <= lexicon.Petrol:
		c.add(gasMissing)
	default:
		c.either(min(c.Assist, s.Assist) == lexicon.Hybrid && max(c.Assist, s.Assist) <= lexicon.PlugIn, assistNear, assistOther)
	}
}

func (c *comparison) unstatedAssist(s *spec) {
	f := gasUnstated
	switch s.Assist {
	case 0:
		return
	case lexicon.Mild:
		f = mildUnstated
	case lexicon.PlugIn:
		f = plugInUnstated
	case lexicon.Hybrid:
		f = hybridUnstated
		if !s.named.has(read.Fuel) || s.Fuel != 0 {
			f = hybridUnnamed
		}
	}
	c.addTimes(f, float64(1-c.family.assistShare[s.Assist]))
}

func (c *comparison) gearbox(s *spec) {
	switch {
	case c.Gearbox != 0 && s.Gearbox != 0:
		c.either(c.Gearbox == s.Gearbox, gearboxSame, gearboxOther)
	case c.Gearbox == lexicon.Automatic:
		c.add(gearboxUnknown)
	case c.Gearbox == 0 && s.Gearbox == lexicon.Automatic && !s.alwaysAutomatic():
		c.addTimes(automaticUnstated, notable(c.family.automaticShare))
	}
}

func (s *spec) alwaysAutomatic() bool {
	return s.Fuel == lexicon.Electric || s.Assist == lexicon.PlugIn
}

func (s *spec) isHybrid() bool { return s.Assist == lexicon.Hybrid || s.Assist == lexicon.PlugIn }

func (c *comparison) drive(s *spec) {
	switch {
	case c.Drive != 0 && s.Drive != 0:
		c.either(sameDrive(c.Drive, s.Drive), driveSame, driveOther)
	case c.Drive == lexicon.AllWheel && c.family.allWheelShare > 0:
		c.either(s.hasAllWheelTwin, allWheelMissing, allWheelUnlisted)
	case c.Drive != 0:
		c.either(c.Drive == lexicon.AllWheel, allWheelForeign, driveUnknown)
	case s.Drive == lexicon.AllWheel:
		c.omitted(allWheelUnstated, notable(c.family.allWheelShare))
	}
}

func sameDrive(a, b lexicon.Drive) bool {
	return a == b || min(a, b) == lexicon.TwoWheel && max(a, b) != lexicon.AllWheel
}

func (c *comparison) size(s *spec) {
	if c.Size[0] == 0 {
		return
	}
	switch gap := sizeGap(&c.Facts, &s.Facts); {
	case s.Size[0] == 0:
		c.add(sizeUnknown)
	case gap <= sameSize:
		c.add(sizeSame)
		c.addTimes(sizeRenamed, one(renamed(c.Size[0], s)))
	default:
		c.either(gap <= nearSize, sizeNear, sizeOther)
	}
}

func (c *comparison) power(s *spec) {
	if c.Power[0] == 0 {
		return
	}
	_, reading, borneOut := c.bareNumber(s)
	switch gap := powerGap(&c.Facts, &s.Facts); {
	case borneOut && reading.Role != read.AsHorsepower:
		c.add(powerSame)
		c.addTimes(numberUnusual, -math.Log(reading.Strength))
	case s.Power[0] == 0:
		c.add(powerUnknown)
	case c.Power[0] == s.numbers[0] && s.isHybrid():
		c.add(powerSame)
	case gap <= nearPower:
		c.either(gap <= samePower, powerSame, powerNear)
	case gap <= offPower:
		c.add(powerOff)
	case s.isHybrid() && !s.named.has(read.Power):
		c.add(powerHybridOther)
	default:
		c.either(c.Guessed, powerGuessOther, powerOther)
	}
}

// bareNumber returns the text's number without a unit that a trim bears out, in its strongest reading.
func (c *comparison) bareNumber(s *spec) (number int, _ read.NumberReading, ok bool) {
	for i := 0; c.Guessed && i < len(read.NumberReadings); i++ {
		for _, tenths := range c.Power {
			if tenths != 0 && s.bearsOut(tenths, read.NumberReadings[i].Role) {
				return int(tenths / 10), read.NumberReadings[i], true
			}
		}
	}
	return 0, read.NumberReading{}, false
}

// bearsOut reports whether a number, in tenths, is the trim's figure for a role.
func (s *spec) bearsOut(tenths uint16, role read.Role) bool {
	switch role {
	case read.AsHorsepower:
		return powerGap(&read.Facts{Power: [3]uint16{tenths}}, &s.Facts) <= nearPower
	case read.AsName:
		return slices.Contains(s.numbers[:], tenths)
	case read.AsKilowatts:
		return int(tenths/10) == s.kilowatts
	}
	return s.Battery != 0 && distance(tenths/10, s.Battery) <= 1
}

// BareNumber returns the text's number without a unit that a car bears out, and how it reads.
func (k *Ranker) BareNumber(c Car) (number int, _ read.NumberReading, ok bool) {
	return k.bareNumber(&c.Family.specs[c.Row.spec])
}

// renamed reports whether a size in litres is not the one in a trim's name, as 1.5 is not 1.6 though 1,560 cc is near both.
func renamed(size uint16, s *spec) bool {
	return s.named.has(read.Size) && size%100 == 0 && s.Size[0]%100 == 0 && size != s.Size[0]
}

// OtherSize reports whether both give a size, and they cannot be one engine's.
func OtherSize(a, b *read.Facts) bool {
	return a.Size[0] != 0 && b.Size[0] != 0 && sizeGap(a, b) > nearSize
}

// sizeGap is the least difference in cc between any of a's sizes and any of b's.
func sizeGap(a, b *read.Facts) int {
	gap := math.MaxInt
	for _, x := range a.Size {
		for _, y := range b.Size {
			if x != 0 && y != 0 {
				gap = min(gap, distance(x, y))
			}
		}
	}
	return gap
}

// powerGap is the least relative difference between any of a's powers and any of b's.
func powerGap(a, b *read.Facts) float64 {
	gap := math.Inf(1)
	for i := 0; i < len(a.Power) && a.Power[i] != 0; i++ {
		for j := 0; j < len(b.Power) && b.Power[j] != 0; j++ {
			if g := float64(distance(a.Power[i], b.Power[j])) / float64(max(a.Power[i], b.Power[j])); g < gap {
				gap = g
			}
		}
	}
	return gap
}

func distance(a, b uint16) int { return int(max(a, b) - min(a, b)) }

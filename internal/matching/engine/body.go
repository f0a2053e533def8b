package engine

import (
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

func (c *comparison) body(s *spec) {
	has := s.markedBody()
	switch {
	case c.Body == 0:
		c.unstatedBody(has)
	case c.Body == s.Body:
		c.add(bodySame)
		c.addTimes(bodyListed, one(!s.named.has(read.Body)))
	case has != 0:
		c.either(isMarked(c.Body) || isMarked(has), bodyOther, bodyNear)
	case !c.family.marks(c.Body):
		c.add(bodyUnknown)
	case c.family.bodyShare[c.Body] > 0, c.Body == lexicon.Estate && c.Doors != 5 && (s.Body == lexicon.Hatchback || s.Body == lexicon.Sedan):
		c.add(bodyMissing)
	default:
		c.either(c.Body == lexicon.Estate && c.Doors == 5, estateForeign, bodyForeign)
	}
}

func (c *comparison) unstatedBody(has lexicon.Body) {
	switch share := c.family.bodyShare[has]; {
	case c.doorsImply(has):
		c.addTimes(convertibleUnstated, one(has == lexicon.Convertible)*notable(share))
	case isMarked(has):
		c.omitted(bodyUnstated, notable(share))
	case c.family.marks(has) && c.Doors != 4:
		c.omitted(sedanUnstated, 1)
	}
}

// marks reports whether sellers name a body when one of this family has it. They
// name a saloon only where it is the odd one out, as among A-Class hatchbacks.
func (f *Family) marks(b lexicon.Body) bool {
	return isMarked(b) || b == lexicon.Sedan && f.namedSedanShare > 0 && f.bodyShare[b] < f.bodyShare[0]+f.bodyShare[lexicon.Hatchback]
}

// doorsImply reports whether the number of doors names a body, as British titles have it:
// two are a coupé's or a convertible's, and five an estate's when the model is otherwise a saloon.
func (c *comparison) doorsImply(b lexicon.Body) bool {
	shares := &c.family.bodyShare
	switch b {
	case lexicon.Coupe:
		return c.Doors == 2 || c.Doors == 3 && shares[0]+shares[lexicon.Hatchback] == 0 || c.Doors == 4 && shares[lexicon.Sedan] == 0
	case lexicon.Convertible:
		return c.Doors == 2
	case lexicon.Estate:
		return c.Doors == 5 && shares[lexicon.Hatchback] == 0 && shares[0] < 2*c.family.fourDoorShare+shares[lexicon.Sedan]
	}
	return false
}

// usualDoors has a bit for each number of doors that a body comes with.
var usualDoors = [lexicon.Pickup + 1]uint8{
	lexicon.Sedan: 1 << 4, lexicon.Hatchback: 1<<3 | 1<<5, lexicon.Estate: 1 << 5,
	lexicon.Coupe: 1<<2 | 1<<3 | 1<<4, lexicon.Convertible: 1<<2 | 1<<3,
}

func (c *comparison) doors(s *spec) {
	usual := usualDoors[s.markedBody()]
	switch {
	case c.Doors == 0:
	case c.Doors == s.Doors, s.Doors == 0 && c.Doors == 4 && usual == 1<<4:
		c.add(doorsSame)
	case s.Doors != 0:
		c.either(c.Doors/2 == s.Doors/2, doorsNear, doorsOther) // 2 or 3, and 4 or 5, differ in whether the boot counts
	default:
		c.either(usual != 0 && usual&(1<<c.Doors) == 0, doorsUnlikely, doorsUnknown)
	}
}

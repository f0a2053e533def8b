package engine

import (
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// comparison scores one text against the rows of one family.
type comparison struct {
	tally
	*Query
	subject                  market.Subject
	family                   *Family
	severalFamilies          bool
	words                    boundWords
	outlook                  outlook
	givesEngine, givesFinish bool
	// fullness is how much the text says, from 0 to 3.
	fullness float64
}

// measureFullness notes how much the text says. The more it does, the more its
// silence about a body or a drive means. A word that cannot be read may have broken that silence.
func (c *comparison) measureFullness() {
	w := &c.words
	c.givesEngine = c.GivesEngine() || w.known[lexicon.Variant] > 0 && c.Fuel != 0
	c.givesFinish = w.known[lexicon.Finish]+w.foreign[lexicon.Finish]+w.known[lexicon.Unknown]+w.known[lexicon.Variant] > 0
	own, givesEngine := &c.Facts, c.givesEngine
	if c.Filter != nil { // who answers a question about the power says nothing by leaving out the drive
		own, givesEngine = &c.Reader.Facts, c.Reader.GivesEngine()
	}
	said := one(givesEngine) + one(c.givesFinish) + one(own.Power[0] != 0 || own.Drive != 0 || own.Body != 0 || own.Doors != 0)
	c.fullness = said / (1 + w.foreign[lexicon.Unknown]/4)
}

// omitted counts n marked things that the trim has and the text does not mention.
func (c *comparison) omitted(f Feature, n float64) {
	c.addTimes(f, n)
	c.addTimes(silenceFull, n*c.fullness)
}

// notable turns the share of a family's rows that have something into how much
// it is worth a mention: fully, unless nearly all of them have it.
func notable(share float32) float64 { return float64(min(max(1-share, 0)*4, 1)) }

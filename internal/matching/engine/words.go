package engine

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// repairs bounds how many unknown words of a text are tried as slips or stumps.
const repairs = 4

// counts has a number for each class of word.
type counts [lexicon.Badge]float64

// saying is how a text has one word of a family's vocabulary.
type saying uint8

const (
	unsaid saying = iota
	said
	saidLoosely
)

// boundWords is a text's words in terms of one family's vocabulary.
type boundWords struct {
	// sayings is indexed like the vocabulary.
	sayings []saying
	// known counts the firmly said words that the family has, and foreign those it lacks.
	known, foreign counts
	// foreignMarks counts the foreign words that are a part of the model's name.
	// boosts counts the known words for a turbo or a supercharger.
	loose, foreignMarks, boosts float64
	repaired                    []repair
}

// repair is some text that was read as a word it does not quite spell.
type repair struct {
	typed string
	word  int32
}

// bind looks up the text's words in the family.
func (c *comparison) bind() {
	f, w := c.family, &c.words
	*w = boundWords{sayings: zeroed(w.sayings, len(f.vocabulary)), repaired: w.repaired[:0]}
	terms, tries := c.Reader.Terms, repairs
	for i := 0; i < len(terms); i++ {
		t := &terms[i]
		word, ok := f.wordIndex[t.Key]
		if joined, both := c.joined(i); both && ok {
			c.say(joined, true) // the catalogue has both "Style Line" and "Styleline"
		} else if both {
			word, ok = joined, true
			i++
		} else if !ok && t.Class == lexicon.Unknown && !t.Loose && !c.Exact && tries > 0 {
			tries--
			if word, ok = c.repair(t); ok {
				w.repaired = append(w.repaired, repair{t.Text, word})
			}
		}
		if !ok {
			w.foreignMarks += one(t.From == t.To)
			w.foreign[t.Class] += one(!t.Loose && (t.Class != lexicon.Minor || c.followsFinish(i)))
			continue
		}
		// Among equipment, "Pack" or "Plus" belongs to no finish.
		if minor := f.vocabulary[word].Class == lexicon.Minor; !minor || !t.Loose {
			c.say(word, t.Loose || minor && !c.followsFinish(i))
		}
	}
	for i := 0; i < len(f.vocabulary) && c.Stump != ""; i++ {
		if strings.HasPrefix(f.vocabulary[i].folded, c.Stump) {
			c.say(int32(i), true)
		}
	}
	c.measureFullness()
	c.consultMarket()
}

func (c *comparison) say(word int32, loosely bool) {
	switch w := &c.words; {
	case w.sayings[word] != unsaid:
	case loosely:
		w.sayings[word] = saidLoosely
		w.loose++
	default:
		w.sayings[word] = said
		w.boosts += one(c.family.vocabulary[word].boosts)
		w.known[c.family.vocabulary[word].Class]++
	}
}

// followsFinish reports whether term i comes straight after a finish, as the Pack of Allure Pack does.
func (c *comparison) followsFinish(i int) bool {
	terms := c.Reader.Terms
	if i == 0 || terms[i-1].To != terms[i].From || c.Reader.Tokens[terms[i].From].Gap >= token.Broken {
		return false
	}
	return terms[i-1].Class != lexicon.Engine
}

// joined looks up terms i and i+1 as one word, for a catalogue that writes them so.
func (c *comparison) joined(i int) (word int32, ok bool) {
	terms := c.Reader.Terms
	if i+1 == len(terms) || terms[i].To != terms[i+1].From || terms[i].From == terms[i].To || terms[i+1].From == terms[i+1].To {
		return 0, false
	}
	word, ok = c.family.wordIndex[token.Seed.Add(c.Reader.Folded(terms[i].From, terms[i+1].To))]
	return word, ok
}

// repair finds the one word that a term misspells, is short for or, where a site cut the title short, begins.
func (c *comparison) repair(t *read.Term) (word int32, ok bool) {
	typed := c.Reader.Folded(t.From, t.To)
	if len(typed) < 3 {
		return 0, false
	}
	last := t.To >= len(c.Reader.Tokens)-1
	for i := range c.family.vocabulary {
		w := &c.family.vocabulary[i]
		stump := (last || len(typed) > 4) && len(typed) < len(w.folded) && strings.HasPrefix(w.folded, string(typed))
		slip := len(typed) > 4 && len(w.folded) > 3 && typed[0] == w.folded[0] && token.Distance(typed, w.folded, 1) <= 1
		if stump || slip || token.LooksShortened(typed) && token.Dropped(typed, w.folded) >= 0 {
			if ok {
				return 0, false
			}
			word, ok = int32(i), true
		}
	}
	return word, ok
}

// weight is how much it counts that a text omits the word.
func (w *word) weight() float64 {
	if w.Class == lexicon.Variant {
		return notable(1 - w.rarity)
	}
	return float64(w.rarity)
}

// mostForWords bounds what any row's words can score: all of the text's are there, and its finish is the commonest.
func (c *comparison) mostForWords() float64 {
	w, most := &c.words, 0.0
	for class, feature := range [...]Feature{lexicon.Unknown: wordSame, lexicon.Engine: engineWordSame, lexicon.Minor: minorSame,
		lexicon.Finish: finishSame, lexicon.Style: styleSame, lexicon.Variant: variantSame} {
		most += max(c.weights[feature], 0) * w.known[class]
	}
	const slack = 0.5 // for the features that are near zero, on either side
	return most + c.weights[finishSame]*w.loose/2 + c.weights[marketFinish]*c.outlook.commonestFinish + slack
}

// overlap is how a row's words and the text's compare, by class.
type overlap struct {
	// same are in both, missing in the text alone, and unstated in the row alone.
	same, missing, unstated counts
	// rarity sums the rarities of the unstated words.
	rarity counts
}

func (c *comparison) wording(w *wording) {
	o := overlap{missing: c.words.known}
	loose, boosts := c.words.loose, c.words.boosts
	for _, i := range w.words {
		word := &c.family.vocabulary[i]
		switch c.words.sayings[i] {
		case said:
			boosts -= one(word.boosts)
			o.same[word.Class]++
			o.missing[word.Class]--
		case saidLoosely:
			o.same[word.Class] += 0.5
			loose--
		default:
			if word.Key == edition && word.Class == lexicon.Minor {
				c.add(minorUnstated)
				continue
			}
			if word.Class == lexicon.Finish && o.unstated[word.Class] == 0 {
				c.addTimes(marketFinish, c.outlook.finishes[i])
			}
			o.unstated[word.Class]++
			o.rarity[word.Class] += word.weight()
			if word.namesModel {
				c.addTimes(modelUnstated, word.weight())
			}
			if word.boosts {
				c.omitted(boostUnstated, 0.5)
			}
			if word.Key == w.submodel {
				c.add(submodelUnstated)
			}
		}
	}
	c.addTimes(looseMissing, loose)
	c.addTimes(boostMissing, boosts)

	c.addTimes(engineWordSame, o.same[lexicon.Engine])
	c.addTimes(engineWordMissing, o.missing[lexicon.Engine])
	if o.same[lexicon.Engine] == 0 {
		c.addTimes(engineWordOther, min(o.missing[lexicon.Engine]+c.words.foreign[lexicon.Engine], o.unstated[lexicon.Engine], 1))
	}
	c.addTimes(engineWordUnstated, o.rarity[lexicon.Engine])

	c.addTimes(variantSame, o.same[lexicon.Variant])
	c.addTimes(variantMissing, o.missing[lexicon.Variant])
	c.addTimes(variantForeign, c.words.foreign[lexicon.Variant])
	c.addTimes(modelForeign, min(c.words.foreignMarks, 1))
	c.addTimes(variantUnstated, o.rarity[lexicon.Variant])

	c.addTimes(styleSame, o.same[lexicon.Style])
	c.addTimes(styleMissing, o.missing[lexicon.Style])
	c.addTimes(styleForeign, c.words.foreign[lexicon.Style])
	c.omitted(styleUnstated, o.rarity[lexicon.Style]*0.7*one(c.Doors != 5)) // five doors are how a Sportback is named

	c.addTimes(finishSame, o.same[lexicon.Finish])
	c.addTimes(finishSameRare, min(o.same[lexicon.Finish], 1)*float64(1-c.family.finishShare))
	c.addTimes(minorSame, o.same[lexicon.Minor])
	c.addTimes(wordSame, min(o.same[lexicon.Unknown], 1))
	if w.list && o.same[lexicon.Finish] > 0 {
		o.unstated = counts{}
	}
	c.finish(&o, w.engineLevel)
}

// finish weighs the finish words that only one side has. What they mean depends
// on whether the two share any: Allure against Allure Pack is a near miss, and
// against Active a different trim.
func (c *comparison) finish(o *overlap, engineLevel bool) {
	missing, foreign := min(o.missing[lexicon.Finish], 2), min(c.words.foreign[lexicon.Finish], 1)
	unstated := o.unstated[lexicon.Finish]
	shared := o.same[lexicon.Finish]+o.same[lexicon.Unknown] > 0
	switch {
	case engineLevel && !shared:
		c.addTimes(finishUnknown, min(missing+foreign, 1))
		c.addTimes(finishUnstated, min(unstated, 1))
		return
	case unstated > 0 && missing > 0:
		c.add(finishOther)
	case unstated > 0 && foreign > 0:
		c.add(finishForeign)
	case shared:
		c.addTimes(finishExtra, missing)
		c.addTimes(finishExtraForeign, foreign)
		c.addTimes(finishLonger, min(unstated, 2))
	case missing+foreign > 0:
		c.addTimes(finishMissing, float64(c.family.finishShare))
		c.addTimes(finishUnknown, float64(1-c.family.finishShare))
	case unstated > 0:
		c.add(finishUnstated)
	}
	if !shared && unstated == 0 { // the row names no finish, so its lack of a part of one says little
		o.missing[lexicon.Minor] *= float64(c.family.finishShare)
	}
	c.addTimes(wordMissing, o.missing[lexicon.Unknown])
	c.addTimes(wordForeign, min(c.words.foreign[lexicon.Unknown], 2)*float64(c.family.finishShare))
	c.addTimes(minorMissing, o.missing[lexicon.Minor])
	c.addTimes(minorForeign, min(c.words.foreign[lexicon.Minor], 1)*one(shared))
	if shared {
		c.addTimes(minorLonger, o.rarity[lexicon.Minor]*one(o.unstated[lexicon.Minor] > 0))
		c.addTimes(wordLonger, min(o.unstated[lexicon.Unknown], 2))
	} else {
		c.addTimes(minorUnstated, min(o.unstated[lexicon.Minor], 1))
		c.addTimes(wordUnstated, min(o.unstated[lexicon.Unknown], 1))
	}
}

// zeroed returns n zero values, in s's memory if there is room.
func zeroed[T saying | float64 | score | int32](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

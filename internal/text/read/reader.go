// Package read turns text about a car into typed facts and leftover words.
//
// Descriptions and catalogue names go through the same [Reader], so "150cv" on
// one side and "110 kW" on the other arrive as one fact. Where words can mean several
// things the reader lists the readings, each with its strength, and the caller
// lets a catalogue settle them. So reading takes three steps: [Reader.Start],
// choosing a [NameReading], and [Reader.Finish]. The first hands a description to
// package advert, which takes out the offer and whatever is not about the car.
package read

import (
	"slices"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/text/advert"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Field is one thing that a text can state.
type Field uint8

// The fields.
const (
	Make Field = iota
	Model
	Generation
	Year
	Fuel
	Body
	Gearbox
	Drive
	Doors
	Seats
	Size
	Power
	Badge
	Variant
	Finish
	Color
	Condition
	// Offer is whatever package advert has read, such as a price with its label.
	Offer
)

var fieldNames = [...]string{
	"make", "model", "generation", "year", "fuel", "body", "transmission", "drive", "doors", "seats",
	"engineSize", "power", "badge", "variant", "finish", "color", "condition", "offer",
}

// String returns the value of the matching vehicle.Field.
func (f Field) String() string { return fieldNames[f] }

// Mention is the tokens that gave a field its value, To being exclusive.
type Mention struct {
	Field    Field
	From, To int
}

// Facts is a car's specification. Zero means unknown throughout.
type Facts struct {
	lexicon.Build
	Seats uint8
	// Guessed says that Power comes from bare numbers, as in "PureTech 130".
	Guessed bool
	// Battery is in kWh.
	Battery uint16
	// Size is in cc and Power in tenths of metric horsepower. A text may give
	// each more than once, as in "1.6 1598 cc" or "110 kW (150 CV)".
	Size  [2]uint16
	Power [3]uint16
	// Badge is a badge's number, or a hash of it when it has letters.
	Badge uint16
}

// GivesEngine reports whether the facts hold a figure that tells one engine from another.
func (f *Facts) GivesEngine() bool {
	return f.Size[0] != 0 || f.Power[0] != 0 || f.Badge != 0 || f.Battery != 0
}

// Term is a word that is compared as a word.
type Term struct {
	lexicon.Term
	From, To int
	// Loose says that the word comes after sales talk or a list has begun.
	Loose bool
}

// Content is what a text says.
type Content struct {
	// NameReading is the one that was chosen.
	NameReading
	Facts
	advert.Date
	// Color and Condition hold values of the vehicle package's enums.
	Color, Condition string
	// Kilowatts is set when the text gave the power in that unit.
	Kilowatts int
	// FirstBare is the first number without a unit that could be a power, in tenths. It stays when a stated power replaces the guess.
	FirstBare uint16
	// BadgePowers are the powers, in metric horsepower, that the badge is known to stand for.
	BadgePowers []uint16
	// Talk counts the phrases of sales talk and equipment.
	Talk int
	// AnyBody is set when the text lists bodies, as in "Coupé & Convertible".
	AnyBody  bool
	Terms    []Term
	Mentions []Mention
	Slips    []Slip
}

// Reader reads one text at a time. It can be reused, and then allocates next to nothing.
type Reader struct {
	token.List
	Content
	// ThisYear and Country are those of an [advert.Setting].
	ThisYear int
	Country  country.Country
	// Advert has what a description says of the one car for sale.
	Advert advert.Advert
	// NoTypos turns off the correction of makes and models.
	NoTypos bool

	lex       *lexicon.Lexicon
	slots     []slot
	readings  []NameReading
	longSlips []longSlip
	state
}

// slot is what is known about the phrases that start at one token.
type slot struct {
	// phrases is indexed by a phrase's length in tokens, less one.
	phrases [lexicon.MaxPhrase]*lexicon.Phrase
	longest int
	taken   bool
}

// Start begins to read a description. Of a whole advert, the tokens are those that describe the car.
func (r *Reader) Start(lex *lexicon.Lexicon, text string) {
	r.Split(text)
	r.Advert.Read(lex, &r.List, r.setting())
	r.findPhrases(lex)
	r.isDescription = true
	for i := range r.Advert.Examined() {
		if !r.Advert.IsUsed(i) {
			continue
		}
		// A label that is also sales talk stays, as it tells where the trim's name ends.
		m, _ := r.meaning(i)
		r.slots[i].taken = m == nil || m.Class != lexicon.Talk || r.isNumber(i)
	}
}

func (r *Reader) setting() advert.Setting {
	return advert.Setting{ThisYear: r.ThisYear, Country: r.Country}
}

// startName begins to read a catalogue's name, which has no prose and no offer.
func (r *Reader) startName(lex *lexicon.Lexicon, name string) {
	r.Split(name)
	r.findPhrases(lex)
}

func (r *Reader) findPhrases(lex *lexicon.Lexicon) {
	r.lex, r.state = lex, state{}
	r.Content = Content{Terms: r.Terms[:0], Mentions: r.Mentions[:0], Slips: r.Slips[:0]}
	r.slots = slices.Grow(r.slots[:0], len(r.Tokens))[:len(r.Tokens)]
	for i := range r.Tokens {
		s, key := &r.slots[i], r.Tokens[i].Key
		*s = slot{}
		for n := 1; ; n++ {
			phrase, more := lex.Find(key)
			if phrase != nil && (n == 1 || r.spells(phrase, i, i+n)) {
				s.phrases[n-1], s.longest = phrase, n
			}
			if !more || n == lexicon.MaxPhrase || !r.continues(i+n) {
				break
			}
			key = key.Add(r.Folded(i+n, i+n+1))
		}
	}
}

// spells reports whether tokens that have a phrase's letters are that phrase.
// Spaces are mostly forgiven, as in "Confort Line", but short words run together
// by chance: "95 CV S&S" has no "cvs", and "1.2L 2" no "L2".
func (r *Reader) spells(p *lexicon.Phrase, from, to int) bool {
	const short = 4
	isShort := len(r.Folded(from, to)) <= short
	for i := from + 1; i < to; i++ {
		t := &r.Tokens[i]
		switch {
		case t.Gap != token.Spaced:
		case t.Kind == token.Symbol && r.is(i+1, token.Word): // "Tekna + GPS"
			return false
		case r.gap(from) == token.Glued && r.isNumber(i) && r.Tokens[from].Len() == 1:
			return false
		case t.Len() == 1 && r.isNumber(i) && r.startsWithSuffix(from, to): // "118 i 5p"
			return false
		case p.Breaks&(1<<len(r.Folded(from, i))) == 0 && (len(p.Models) == 0 || p.General != nil) && (isShort || t.Len() == 1):
			return false
		case p.Breaks == 0 && p.General != nil && p.General.Class == lexicon.Talk && r.statesBuild(from): // "Automatik Klima" lists two things
			return false
		}
	}
	return true
}

// startsWithSuffix reports whether a letter and a digit belong to their neighbours and not together.
func (r *Reader) startsWithSuffix(from, to int) bool {
	return to == from+2 && r.is(from, token.Word) && r.Tokens[from].Len() == 1 &&
		(r.gap(to) == token.Glued || r.isNumber(from-1) && r.Tokens[from-1].Len() == 3)
}

// Read reads a whole text with the lexicon alone.
func (r *Reader) Read(lex *lexicon.Lexicon, text string) {
	r.Start(lex, text)
	r.FindName()
	r.Finish()
}

// NameEnd returns the token that follows the make and the model.
func (r *Reader) NameEnd() int { return max(r.makeAt.To, r.modelAt.To) }

// MakeEnd returns the token that follows the make.
func (r *Reader) MakeEnd() int { return r.makeAt.To }

// InPlaceOfMake returns the unknown word that stands before a model whose make is only implied, or "".
func (r *Reader) InPlaceOfMake() string {
	if t := r.Terms; r.MakeNaming == Implied && r.Model != nil && len(t) > 0 && t[0].Class == lexicon.Unknown && t[0].To == r.modelAt.From {
		return r.Text(t[0].From, t[0].To)
	}
	return ""
}

// NamesEngine reports whether the text has a badge or an engine's name.
func (r *Reader) NamesEngine() bool {
	return r.Badge != 0 || slices.ContainsFunc(r.Terms, func(t Term) bool { return t.Class == lexicon.Engine })
}

// Said returns the words that first stated a field, or "".
func (r *Reader) Said(f Field) string {
	for _, m := range r.Mentions {
		if m.Field == f {
			return r.Text(m.From, m.To)
		}
	}
	if f == Year {
		return r.Source[r.yearAt.Start:r.yearAt.End]
	}
	return ""
}

// continues reports whether token i can be in one phrase with the token before.
// Two numbers cannot, or "30 8" would be a Peugeot, unless written as in "9-3" or "9 3".
func (r *Reader) continues(i int) bool {
	if i >= len(r.Tokens) || r.Tokens[i].Gap >= token.Broken {
		return false
	}
	return !r.isNumber(i) || !r.isNumber(i-1) || r.Tokens[i].Gap == token.Joined && r.Tokens[i].Mark == '-' ||
		r.Tokens[i].Len() == 1 && r.Tokens[i-1].Value == 9
}

func (r *Reader) isNumber(i int) bool { return r.is(i, token.Integer) || r.is(i, token.Decimal) }

func (r *Reader) is(i int, kind token.Kind) bool {
	return 0 <= i && i < len(r.Tokens) && r.Tokens[i].Kind == kind
}

// gap returns the gap before token i. Past the end it is a line's.
func (r *Reader) gap(i int) token.Gap {
	if i >= len(r.Tokens) {
		return token.Line
	}
	return r.Tokens[i].Gap
}

// phrase returns the phrase of n tokens at i, unless one of them is taken.
func (r *Reader) phrase(i, n int) *lexicon.Phrase {
	p := r.slots[i].phrases[n-1]
	if p == nil || !r.free(i, i+n) {
		return nil
	}
	return p
}

func (r *Reader) free(from, to int) bool {
	for i := from; i < to; i++ {
		if r.slots[i].taken {
			return false
		}
	}
	return true
}

func (r *Reader) take(from, to int) {
	for i := from; i < to; i++ {
		r.slots[i].taken = true
	}
}

func (r *Reader) mention(f Field, from, to int) {
	r.Mentions = append(r.Mentions, Mention{f, from, to})
}

// meaning returns what the longest phrase at token i means for this make, and where it ends.
func (r *Reader) meaning(i int) (*lexicon.Meaning, int) {
	if i >= len(r.Tokens) {
		return nil, i
	}
	for n := r.slots[i].longest; n > 0; n-- {
		if p := r.phrase(i, n); p != nil {
			if m := p.For(r.Make); m != nil {
				return m, i + n
			}
		}
	}
	return nil, i + 1
}

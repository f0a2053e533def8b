// Package advert reads what surrounds a car's name in a text: prose, lists,
// tables, registration certificates and schema.org data.
//
// It has two results. The [Offer] is what the text says of the one car for sale,
// such as its price and its plate. The excerpt is the words that describe the car
// itself, which package read then takes as it would a title. A title is its own excerpt.
//
// Every figure gets a role from the cues around it, which are in the lexicon: a
// label before it, a word after it, or one earlier in its clause. A figure that may be
// the price, say, is a claim to be so, and the strongest claim wins. Where the strongest
// disagree none does, and there is a [Doubt]. Each step looks a bounded way from
// its token, so the time is linear in the text.
package advert

import (
	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Offer is what a text says about the one car for sale. Zero means unknown.
type Offer struct {
	Price    float64
	Currency string
	// Mileage counts only when MileageUnit is set.
	Mileage     int
	MileageUnit lexicon.Unit
	// Paint and VAT hold values of the vehicle package's enums.
	Paint, VAT string
	VIN, Plate string
	Owners     int
	// Battery is in kWh.
	Battery    float64
	Inspection Date

	Spans  []Span
	Doubts []Doubt
}

// Span is the bytes of the text that gave a field its value. Field is the value of a vehicle.Field.
type Span struct {
	Field      string
	Start, End int
}

// Doubt is something that a text says and that cannot be relied on. Its parts are those of a vehicle.Doubt.
type Doubt struct {
	Code   string
	Values []string
	Spans  []Span
}

// Setting is what a text is read by, apart from the lexicon.
type Setting struct {
	// ThisYear bounds the years that can be a registration's.
	ThisYear int
	// Country gives the currency and unit of a bare figure, the order of a date and the form of a plate.
	Country country.Country
}

// Advert reads one text at a time. It can be reused, and then allocates next to nothing.
type Advert struct {
	Offer
	Setting

	lex *lexicon.Lexicon
	// List is all of the text, or of its rewritten form. It is the caller's list until an excerpt takes its place.
	*token.List
	spare     token.List
	rewritten rewriter

	words  []word
	claims []claim
	// described are the parts of the excerpt that follow the title.
	described []stretch
	layout
	// noCue and noClaim stand in for one that there is not, and stay zero.
	noCue   lexicon.Cue
	noClaim claim
}

// stretch is some tokens in a row, to being exclusive.
type stretch struct{ from, to int }

func (s stretch) has(i int) bool { return s.from <= i && i < s.to }

// Read reads the text that a list holds, and leaves the excerpt in the list.
func (a *Advert) Read(lex *lexicon.Lexicon, list *token.List, setting Setting) {
	if a.start(lex, list, setting); !a.isPlainTitle() {
		a.readInFull(list)
	}
}

func (a *Advert) start(lex *lexicon.Lexicon, list *token.List, setting Setting) {
	a.lex, a.Setting, a.List = lex, setting, list
	a.Offer = Offer{Spans: a.Spans[:0], Doubts: a.Doubts[:0]}
	a.claims, a.described, a.layout = a.claims[:0], a.described[:0], layout{}

	a.title, a.words = stretch{0, len(a.Tokens)}, a.words[:0]
	a.rewritten.reset(a.Source)
}

func (a *Advert) readInFull(list *token.List) {
	a.rewrite()
	a.findCues()
	a.hasCode = a.mayHoldVIN()
	a.findTitle()
	a.setAsideOtherCars()
	for i := 0; i < len(a.Tokens); {
		i = max(a.readAt(i), i+1)
	}
	if a.title.to < len(a.Tokens) {
		a.findRestatements()
	}
	a.settle()
	a.excerpt(list)
}

// readAt reads whatever starts at token i, and returns where that ends. It may return i.
func (a *Advert) readAt(i int) int {
	w := &a.words[i]
	if w.cue != nil && w.cue.VAT != "" && w.from == i && !w.aside {
		a.vat(i) // even if the price before it has used it
	}
	if w.used {
		return i
	}
	if a.hasCode || a.cuesSeen.Has(lexicon.AsVIN|lexicon.AsPlate) || a.startsLikePlate(i) {
		if end := a.identity(i); end > i {
			return end
		}
	}
	if a.isNumber(i) {
		return a.figure(i)
	}
	if w.cue != nil && w.from == i {
		if end := a.cued(i); end > i {
			return end
		}
	}
	if !a.title.has(i) || a.cuesSeen.Has(lexicon.AsPaint|lexicon.AsOtherColor) {
		return a.statement(i)
	}
	return i
}

// figure reads what starts with a number.
func (a *Advert) figure(i int) int {
	if a.title.has(i) && a.standsApart(i) {
		return i
	}
	if end := a.owners(i); end > i {
		return end
	}
	if end := a.date(i); end > i {
		return end
	}
	if end := a.amount(i); end > i {
		return end
	}
	return a.measure(i)
}

// cued reads what starts with a cue.
func (a *Advert) cued(i int) int {
	switch w := &a.words[i]; {
	case w.cue.Month != 0:
		return a.date(i)
	case w.cue.Count != 0:
		return a.owners(i)
	case w.cue.Before.Has(wordedFields):
		return a.field(i)
	}
	return i
}

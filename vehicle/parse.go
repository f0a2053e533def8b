package vehicle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/text/advert"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
)

// The limits on text.
const (
	// MaxDescriptionBytes is the longest description that is read, which is room for a whole advert.
	MaxDescriptionBytes = 32 << 10
	// MaxTextBytes is the longest of any other text: a name, a single value, or words to complete.
	MaxTextBytes = 4096
)

// ParserOptions adjusts a [Parser]. Nil and zero values mean the defaults.
type ParserOptions struct {
	// Words adds the caller's own aliases and words to the built-in ones, one
	// fact a line and up to 1 MiB in all. docs/words.md has the format.
	//
	//	automatic: slushbox
	//	[Volkswagen = Wolfsburg]
	//	model: Golf = Rabbit
	Words string
	// Now tells which numbers are too large to be a year. It defaults to [time.Now].
	Now func() time.Time
}

// Parser reads descriptions and single values. It is safe for concurrent use.
type Parser struct {
	lexicon *lexicon.Lexicon
	now     func() time.Time
	readers sync.Pool
}

// NewParser returns a parser with the caller's own words or clock. A line of
// words that cannot be read is an [ErrInvalid] that names it.
func NewParser(opts *ParserOptions) (*Parser, error) {
	o := *cmp.Or(opts, &ParserOptions{})
	lex, err := lexicon.New(o.Words)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Parser{lexicon: lex, now: o.Now}, nil
}

var defaultParser = sync.OnceValue(func() *Parser { return &Parser{lexicon: lexicon.Builtin(), now: time.Now} })

// Parse reads a description with the built-in words and no catalogue. It may be a
// title, a whole advert, a list or table, a registration certificate or schema.org
// JSON-LD, in English, Italian, German, French or Spanish. docs/reading.md says how each is read.
//
// It would rather leave a field out than guess it, and finding nothing is not an
// error. Where two values compete it fills neither, and lists them in [Hints.Doubts].
// Text that is empty, longer than [MaxDescriptionBytes] or not UTF-8 is an [ErrInvalid].
func Parse(text string) (Hints, error) { return defaultParser().Parse(text) }

// Parse is like the function [Parse], with the parser's words and clock.
func (p *Parser) Parse(text string) (Hints, error) { return p.ParseIn("", text) }

// ParseIn is like [Parser.Parse] for a text from a country, which is named as in a [Scope].
// That gives the currency and the unit of a bare figure, the order of a
// date's day and month, and the form of a plate. An unknown country is an [ErrInvalid].
func (p *Parser) ParseIn(countryCode, text string) (Hints, error) {
	var market country.Country
	if countryCode != "" {
		market = country.Of(countryCode)
	}
	switch {
	case market.Code == "" && strings.TrimSpace(countryCode) != "":
		_, err := Scope{Country: countryCode}.Normalize()
		return Hints{}, err
	case len(text) > MaxDescriptionBytes:
		return Hints{}, fmt.Errorf("%w: the description has %d bytes; the limit is %d", ErrInvalid, len(text), MaxDescriptionBytes)
	case !utf8.ValidString(text):
		return Hints{}, fmt.Errorf("%w: the description is not valid UTF-8", ErrInvalid)
	case strings.TrimSpace(text) == "":
		return Hints{}, fmt.Errorf("%w: the description is empty", ErrInvalid)
	}
	r, ok := p.readers.Get().(*read.Reader)
	if !ok {
		r = new(read.Reader)
	}
	defer p.readers.Put(r)
	r.ThisYear, r.Country = p.now().Year(), market
	r.Read(p.lexicon, text)

	h := specification(r)
	h.addOffer(r)
	h.addWords(r)
	return h, nil
}

func specification(r *read.Reader) Hints {
	names := r.Stated()
	h := Hints{
		Year:         r.Year,
		Fuel:         Fuel(names.Fuel),
		Body:         Body(names.Body),
		Transmission: Transmission(names.Gearbox),
		Drive:        Drive(names.Drive),
		Seats:        int(r.Seats),
		Engine:       engine(r),
		Badge:        r.Said(read.Badge),
	}
	if r.Make != nil {
		h.Make = r.Make.Text
	}
	if r.Model != nil {
		h.Model = r.Model.Text
	}
	if r.Said(read.Doors) != "" {
		h.Doors = int(r.Doors)
	}
	if r.Generation != 0 {
		h.Generation = strconv.Itoa(int(r.Generation))
		if said := r.Said(read.Generation); isCode(said) {
			h.Generation = strings.ToUpper(said)
		}
	}
	if r.Month != 0 {
		first := time.Date(r.Year, time.Month(r.Month), 1, 0, 0, 0, 0, time.UTC)
		h.Registered = Period{From: first.Format("2006-01"), To: first.AddDate(0, r.Months-1, 0).Format("2006-01")}
	}
	return h
}

// isCode reports whether s is a letter and then digits, as a maker's G20 or W205 is.
func isCode(s string) bool {
	return len(s) >= 3 && s[0] > '9' && strings.Trim(s[1:], "0123456789") == ""
}

func engine(r *read.Reader) Engine {
	e := Engine{Size: int(r.Size[0]), Power: r.Kilowatts}
	if exact := int(r.Size[1]); exact%100 != 0 {
		e.Size = exact // "1.6 1598 cc"
	}
	for _, tenths := range r.Power {
		// A figure typed in horsepower is whole; one converted from kW or bhp seldom is.
		if tenths != 0 && (e.PowerHP == 0 || e.Power != 0 && tenths%10 == 0) {
			e.PowerHP = (int(tenths) + 5) / 10
		}
	}
	return e.WithBothPowers()
}

func (h *Hints) addOffer(r *read.Reader) {
	offer := &r.Advert.Offer
	h.Color, h.Condition = Color(cmp.Or(offer.Paint, r.Color)), Condition(r.Condition)
	h.VIN, h.Plate, h.Owners, h.VAT, h.BatteryKWh = offer.VIN, offer.Plate, offer.Owners, VAT(offer.VAT), offer.Battery
	h.Equipment = r.Advert.Equipment().Names()
	switch offer.MileageUnit {
	case lexicon.Kilometers:
		h.Mileage = &Distance{Value: offer.Mileage, Unit: Kilometers}
	case lexicon.Miles:
		h.Mileage = &Distance{Value: offer.Mileage, Unit: Miles}
	}
	if offer.Price != 0 {
		h.Price = &Money{Amount: offer.Price, Currency: offer.Currency}
	}
	if offer.Inspection.Year != 0 {
		h.InspectionDue = offer.Inspection.String()
	}
	for _, d := range offer.Doubts {
		h.Doubts = append(h.Doubts, Doubt{Code: DoubtCode(d.Code), Field: Field(d.Spans[0].Field), Values: d.Values, Spans: appendSpans(nil, r.Source, d.Spans)})
	}
}

func appendSpans(spans []Span, text string, found []advert.Span) []Span {
	for _, s := range found {
		spans = append(spans, Span{Field: Field(s.Field), Start: s.Start, End: s.End, Text: text[s.Start:s.End]})
	}
	return spans
}

// addWords sorts the terms into finish, badge and the rest, and lists the spans.
func (h *Hints) addWords(r *read.Reader) {
	finish := r.FinishAt()
	if finish.To > 0 {
		h.Finish, r.Mentions = r.Spelled(finish.From, finish.To), append(r.Mentions, finish)
	}
	for i, t := range r.Terms {
		switch {
		case t.From == t.To, finish.From <= t.From && t.To <= finish.To:
		case t.Class == lexicon.Engine && h.Badge == "":
			h.Badge, r.Mentions = r.Text(t.From, t.To), append(r.Mentions, read.Mention{Field: read.Badge, From: t.From, To: t.To})
		default:
			h.Words = append(slices.Grow(h.Words, len(r.Terms)-i), r.Text(t.From, t.To))
		}
	}
	h.Spans = spans(r)
}

// spans merges the words of the specification and those of the offer, in the order of the text.
func spans(r *read.Reader) []Span {
	offer := r.Advert.Spans
	slices.SortStableFunc(offer, func(a, b advert.Span) int { return a.Start - b.Start })
	slices.SortStableFunc(r.Mentions, func(a, b read.Mention) int { return int(r.Tokens[a.From].Start - r.Tokens[b.From].Start) })
	all := make([]Span, 0, len(r.Mentions)+len(offer))
	for _, m := range r.Mentions {
		if m.Field == read.Offer || m.Field == read.Color && r.Advert.Paint != "" {
			continue
		}
		start, text := int(r.Tokens[m.From].Start), r.Text(m.From, m.To)
		for len(offer) > 0 && offer[0].Start < start {
			all, offer = appendSpans(all, r.Source, offer[:1]), offer[1:]
		}
		all = append(all, Span{Field: Field(m.Field.String()), Start: start, End: start + len(text), Text: text})
	}
	return appendSpans(all, r.Source, offer)
}

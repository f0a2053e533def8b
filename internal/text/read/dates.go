package read

import (
	"github.com/trimline-go/trimline/internal/text/advert"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Package advert has read the dates that have a label or a month. A title
// may still have several bare years. The highest rank wins, and then the first.
const (
	rankBare = iota + 1
	rankLast
	rankFirst
	rankPlate
)

func (r *Reader) isYear(i int) bool {
	return i < len(r.Tokens) && advert.IsYear(&r.Tokens[i], r.ThisYear)
}

// date reads the year at token i and returns where it ends, or i.
func (r *Reader) date(i int) int {
	d, end := r.dateAt(i)
	rank := rankBare
	switch {
	case d.Year == 0:
		return end
	case d.Month != 0:
		rank = rankPlate
	case i == 0:
		rank = rankFirst
	case r.gap(end) == token.Line:
		rank = rankLast
	}
	if rank > r.yearRank {
		r.Date, r.yearRank = d, rank
		r.forget(Year)
		r.mention(Year, i, end)
	}
	return end
}

// dateAt recognises 2019, '19 and the 69 of "2019 (69) Golf". It passes over the 05/2017 of a catalogue's name.
func (r *Reader) dateAt(i int) (advert.Date, int) {
	t := &r.Tokens[i]
	unit, _ := r.unit(i + 1)
	switch {
	case r.isYear(i) && unit != lexicon.CubicCentimeters:
		return advert.Date{Year: t.Value}, i + 1
	case t.Kind != token.Integer || t.Len() > 2:
	case r.isDatePart(i+1) && (r.isYear(i+1) || t.Value <= 12 && r.Tokens[i+1].Len() == 2 && r.Tokens[i+1].Mark == '/' || r.isDatePart(i+2)):
		return advert.Date{}, r.skip(i)
	case t.Len() == 2 && t.Mark == '(' && i > 0 && r.isYear(i-1):
		half := advert.HalfYear(t.Value, r.ThisYear)
		if year := r.Tokens[i-1].Value; half.Year == year || half.LastYear() == year {
			return half.Within(year), i + 1
		}
	case t.Len() == 2 && unit == 0 && t.Mark == '\'' && t.Gap != token.Joined:
		return advert.Date{Year: advert.FullYear(t.Value, r.ThisYear+1)}, i + 1
	}
	return advert.Date{}, i
}

// settleDate weighs the title's year against the advert's other dates.
func (r *Reader) settleDate() {
	if !r.Advert.HasDates() {
		return
	}
	var title advert.Span
	for _, m := range r.Mentions {
		if m.Field == Year {
			title.Start, title.End = int(r.Tokens[m.From].Start), int(r.Tokens[m.To-1].End)
		}
	}
	if r.Date, r.yearAt = r.Advert.Registered(r.Date, title); r.yearAt != title {
		r.forget(Year)
	}
}

func (r *Reader) isDatePart(i int) bool {
	if !r.is(i, token.Integer) || r.slots[i].taken {
		return false
	}
	t := &r.Tokens[i]
	return t.Mark == '/' && t.Gap <= token.Spaced || t.Gap == token.Joined && (t.Mark == '.' || t.Mark == '-')
}

// skip returns where the number or date at token i ends, with any letter glued to it: "6d", "06/17".
func (r *Reader) skip(i int) int {
	end := i + 1
	for r.isDatePart(end) || r.gap(end) == token.Glued && r.is(end, token.Word) && r.Tokens[end].Len() == 1 {
		end++
	}
	return end
}

package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/advert"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// state is what the reader remembers from one word to the next.
type state struct {
	// loose is set once the text has turned from the trim's name to talk or a list.
	loose bool
	// afterNumber, afterTalk and afterGearbox are the tokens that follow the last of each, plus one.
	afterNumber, afterTalk, afterGearbox int
	// fuelIsImplied says that the fuel came from an engine's name, which a stated fuel overrides.
	fuelIsImplied bool
	yearRank      int
	// isDescription tells a seller's text from a catalogue's name. Past its first line it may repeat itself.
	isDescription, isRestating bool
	// yearAt is where the date is, if that is not a title's bare year.
	yearAt advert.Span
}

// Finish reads whatever the make and the model have left.
func (r *Reader) Finish() {
	r.take(r.makeAt.From, r.makeAt.To)
	for i := 0; i < len(r.Tokens); {
		t := &r.Tokens[i]
		if t.Gap == token.Line {
			r.loose, r.isRestating = false, r.isDescription && i > 0
		} else if i > r.modelAt.To && r.startsList(i) {
			r.loose = true
		}
		switch {
		case r.slots[i].taken, r.joinsList(i), r.addsNumber(i):
			i++
		case r.isNumber(i):
			i = r.number(i)
		default:
			i = r.word(i)
		}
	}
	r.addMarks()
	if r.isDescription {
		r.settleDate()
		r.mentionOffer()
	}
}

// mentionOffer notes each run of tokens that package advert has read.
func (r *Reader) mentionOffer() {
	for i := 0; i < r.Advert.Examined(); i++ {
		from := i
		for r.Advert.IsUsed(i) {
			i++
		}
		if i > from {
			r.mention(Offer, from, i)
		}
	}
}

// startsList reports whether punctuation at token i turns the text into a list of equipment.
func (r *Reader) startsList(i int) bool {
	t := &r.Tokens[i]
	return t.Mark == '*' || t.Mark == '|' || t.Mark == '/' && t.Kind == token.Word && t.Len() > 1 || r.joinsList(i)
}

// joinsList reports whether token i is the plus of "Shine + GPS" or "NAVI+LED", not that of "Tekna+".
func (r *Reader) joinsList(i int) bool {
	return r.isPlus(i) && r.is(i+1, token.Word) && r.gap(i+1) < token.Broken &&
		(r.gap(i) != token.Glued || r.gap(i+1) == token.Glued) && !r.statesBuild(i+1)
}

// addsNumber reports whether token i is the plus of "125 + 95" or "5+2", not that of "VTR+ 5dr".
func (r *Reader) addsNumber(i int) bool {
	if !r.isPlus(i) || !r.isNumber(i+1) || r.isYear(i+1) {
		return false
	}
	return !r.is(i-1, token.Word) || r.gap(i) != token.Glued || r.gap(i+1) == token.Glued
}

func (r *Reader) isPlus(i int) bool { return r.is(i, token.Symbol) && r.Text(i, i+1) == "+" }

func (r *Reader) statesBuild(i int) bool {
	m, _ := r.meaning(i)
	return m != nil && m.Build != (lexicon.Build{})
}

// word reads the phrase at token i and returns where it ends.
func (r *Reader) word(i int) int {
	if end := r.led(i); end > i {
		return end
	}
	m, end := r.meaning(i)
	if whole := r.contracted(i); whole != nil {
		m, end = whole, i+2
	} else if m == nil {
		m = r.nearMeaning(i)
	}
	switch {
	case r.repeatsMake(i, end):
		return i + r.slots[i].longest
	case r.romanNumeral(i):
		return i + 1
	case m == nil, m.Suffix && r.afterNumber != i+1 && r.gap(end) == token.Glued, r.startsCode(m, i, end):
		return r.unknown(i)
	case m.Suffix && r.afterNumber != i+1, m.Late && (len(r.Mentions) == 0 || i < r.Mentions[0].From || r.afterTalk == i+1):
	case m.Common && r.isEveryday(i, end):
	case m.Text == "a" && r.endsRegistryName(i):
		settle(r, &r.Gearbox, lexicon.Automatic, Gearbox, i, end)
	case m.Text == "pack" && r.isTalk(end) && r.Tokens[end].Mark == 0: // "Pack Hiver" is equipment, not Allure Pack
	default:
		r.use(m, i, end)
	}
	return end
}

// isEveryday reports whether an abbreviation is the everyday word that it spells: the "at" of "at our
// showroom", but not that of "2.0 at" or "at Executive". Capitals and marks make it the abbreviation.
func (r *Reader) isEveryday(from, to int) bool {
	typed := r.Text(from, to)
	if to-from > 1 {
		return r.gap(from+1) == token.Spaced && r.gap(to) <= token.Joined // "Ibiza S A/C"
	}
	if !r.isDescription || typed == strings.ToUpper(typed) || r.gap(from) == token.Glued || r.gap(to) != token.Spaced || r.Tokens[to].Mark != 0 {
		return false
	}
	next, _ := r.meaning(to)
	if r.afterNumber == from+1 || next != nil && (next.Class > lexicon.Unknown || next.Build != (lexicon.Build{})) {
		return false
	}
	return r.is(to, token.Word) || r.slots[to].taken
}

// endsRegistryName reports whether the A at token i is the British registry's for an automatic: "FOCUS ZETEC TDCI A".
func (r *Reader) endsRegistryName(i int) bool {
	if !r.isDescription || r.gap(i+1) < token.Broken && !r.isYear(i+1) {
		return false
	}
	follows := func(m Mention) bool { return m.To == i && (m.Field == Fuel || m.Field == Drive || m.Field == Badge) }
	return slices.ContainsFunc(r.Mentions, follows) || len(r.Terms) > 0 && r.Terms[len(r.Terms)-1].To == i && r.Terms[len(r.Terms)-1].Class == lexicon.Engine
}

// startsCode reports whether a short known word is only the start of a code: the L of "L4H3", the "gx" of "GX4h".
func (r *Reader) startsCode(m *lexicon.Meaning, i, end int) bool {
	return end == i+1 && r.gap(end) == token.Glued && r.is(end, token.Integer) && r.Tokens[i].Len() <= 2 &&
		m.Gearbox == 0 && m.Drive == 0 && r.gap(i) != token.Glued && !r.leadsBadge(i) && r.Tokens[end].Len() <= 2
}

func (r *Reader) repeatsMake(i, end int) bool {
	p := r.longestPhrase(i)
	return p != nil && p.Make != nil && p.Make == r.Make && i+r.slots[i].longest >= end
}

func (r *Reader) isTalk(i int) bool {
	m, _ := r.meaning(i)
	return m != nil && m.Class == lexicon.Talk && r.gap(i) < token.Broken
}

// use records what a phrase means.
func (r *Reader) use(m *lexicon.Meaning, from, to int) {
	r.apply(m, from, to)
	if m.Gearbox != 0 {
		r.afterGearbox = to + 1
	}
	switch m.Class {
	case lexicon.Plain:
	case lexicon.Talk:
		r.afterTalk = to + 1
		r.Talk++
		r.loose = r.loose || from >= r.modelAt.To
	case lexicon.Badge:
		r.setBadge(m, from, to)
	default:
		r.addTerm(m.Term, from, to)
	}
}

func (r *Reader) addTerm(t lexicon.Term, from, to int) {
	if r.isRestating && slices.ContainsFunc(r.Terms, func(old Term) bool { return old.Key == t.Key }) {
		return
	}
	r.Terms = append(r.Terms, Term{Term: t, From: from, To: to, Loose: r.loose})
}

// unknown records the word at token i, with whatever is glued to it, and returns where it ends.
func (r *Reader) unknown(i int) int {
	end := i + 1
	for r.gap(end) == token.Glued && !r.slots[end].taken && (r.is(end, token.Word) || r.is(end, token.Integer) && r.Tokens[end].Len() <= 3) {
		if unit, _ := r.unit(end + 1); r.is(end, token.Integer) && unit != 0 && r.Tokens[end].Len() > 1 {
			break // "motor110cv"
		}
		end++
	}
	if !r.is(i, token.Symbol) {
		r.addTerm(lexicon.Term{Key: token.Seed.Add(r.Folded(i, end)), Text: r.Text(i, end), Class: lexicon.Unknown}, i, end)
	}
	return end
}

// apply records a phrase's facts. The first statement of each stands.
func (r *Reader) apply(m *lexicon.Meaning, from, to int) {
	if m.Build != (lexicon.Build{}) {
		r.applyFuel(m, from, to)
		r.AnyBody = r.AnyBody || m.Body != 0 && (r.followsAnd(from) || to < len(r.Tokens) && r.followsAnd(to))
		settle(r, &r.Body, m.Body, Body, from, to)
		settle(r, &r.Gearbox, m.Gearbox, Gearbox, from, to)
		settle(r, &r.Drive, m.Drive, Drive, from, to)
		settle(r, &r.Generation, m.Generation, Generation, from, to)
		r.Gears = cmp.Or(r.Gears, m.Gears)
		r.Doors = cmp.Or(r.Doors, m.Doors) // implied, so a stated count replaces it
	}
	settle(r, &r.Color, m.Color, Color, from, to)
	settle(r, &r.Condition, m.Condition, Condition, from, to)
}

func (r *Reader) followsAnd(i int) bool {
	return r.Tokens[i].Mark == '&' || i > 0 && string(r.Folded(i-1, i)) == "and"
}

// settle gives a field a value unless it has one.
func settle[T comparable](r *Reader, field *T, value T, f Field, from, to int) {
	var unknown T
	if *field == unknown && value != unknown {
		*field = value
		r.mention(f, from, to)
	}
}

func (r *Reader) applyFuel(m *lexicon.Meaning, from, to int) {
	implied := m.Class != lexicon.Plain || m.Suffix
	spelledOut := !implied && to-from == 1 && r.Tokens[from].Len() > 2 && !r.loose
	stated := false
	switch {
	case m.Fuel == 0:
	case m.Fuel == lexicon.Electric && (r.Fuel != 0 || r.Assist != 0 || r.loose): // a roof, or the other half of a hybrid
	case r.Fuel == 0, r.fuelIsImplied && spelledOut, r.Fuel == lexicon.Electric && r.modelAt.To <= from && r.ModelNaming != Stated:
		r.Fuel, r.fuelIsImplied, stated = m.Fuel, implied, true
	}
	if m.Assist != 0 && (r.Assist == 0 || r.Assist == lexicon.Hybrid && m.Assist != lexicon.Hybrid) {
		r.Assist, stated = m.Assist, true
		if r.Fuel == lexicon.Electric {
			r.Fuel = 0
		}
	}
	if stated {
		r.mention(Fuel, from, to)
	}
}

func (r *Reader) setBadge(m *lexicon.Meaning, from, to int) {
	r.afterNumber = to + 1
	if r.Badge != 0 {
		return
	}
	r.Badge, r.BadgePowers = uint16(m.Key)|1<<15, m.Powers
	if last := &r.Tokens[to-1]; last.Len() > 1 && last.Kind == token.Integer {
		r.Badge = uint16(last.Value)
		if m.Model != nil {
			r.Badge %= 100 // the hundreds are the model's
		}
	}
	if suffix, end := r.meaning(to); suffix != nil && r.gap(to) != token.Line && end == to+1 && r.Tokens[to].Len() <= 2 && suffix.Build != (lexicon.Build{}) && suffix.Body == 0 {
		to = end
	}
	r.mention(Badge, from, to)
}

// romanNumeral reads a generation in Roman numerals. I and V are also letters,
// so they count only straight after the model.
func (r *Reader) romanNumeral(i int) bool {
	n := roman(r.Folded(i, i+1))
	if n == 0 || r.gap(i) == token.Glued || r.gap(i+1) <= token.Joined && r.Tokens[i].Len() == 1 {
		return false
	}
	if r.Tokens[i].Len() == 1 && i != r.modelAt.To && r.gap(i) != token.Line && (r.afterNumber == i+1 || len(r.Terms) > 1) {
		return false
	}
	settle(r, &r.Generation, n, Generation, i, i+1)
	return true
}

func roman(word []byte) uint8 {
	if c := word[0]; c != 'i' && c != 'v' && c != 'x' {
		return 0
	}
	for i, numeral := range [...]string{"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "", "xi", "xii"} {
		if string(word) == numeral {
			return uint8(i + 1)
		}
	}
	return 0
}

// led reads a word that governs what follows it, and returns where that ends,
// or i if there is no such word.
func (r *Reader) led(i int) int {
	for n := r.slots[i].longest; n > 0; n-- {
		p := r.phrase(i, n)
		if p == nil || p.General == nil {
			continue
		}
		if end := r.follow(p.General, i, i+n); end > i+n {
			return end
		}
		break
	}
	return i
}

// follow reads what a leading word governs, from token next on, and returns where that ends.
func (r *Reader) follow(lead *lexicon.Meaning, from, next int) int {
	isSkippedOffer := lead.Lead == lexicon.Skip && r.isDescription && r.Advert.IsUsed(next) // the date of "TÜV 06/27"
	if r.gap(next) == token.Line || r.slots[next].taken && !isSkippedOffer {
		return next
	}
	switch {
	case lead.Lead == lexicon.Not && r.gap(next) < token.Broken && r.is(next, token.Word):
		r.loose = r.loose || lead.Class == lexicon.Talk && from >= r.modelAt.To
		denied, end := r.meaning(next)
		// The denial reaches over the word for a gearbox: "sans boîte automatique".
		if label, after := r.lex.CueAt(r.Tokens, next); label != nil && label.Before.Has(lexicon.AsGearbox) && after >= end && r.gap(after) < token.Broken {
			if kind, to := r.meaning(after); kind != nil && kind.Gearbox != 0 {
				denied, end = kind, to
			}
		}
		r.deny(denied, from, end)
		return end
	case lead.Lead == lexicon.Skip && r.isNumber(next) && !r.closesWithYear(next, lead):
		r.loose = r.loose || lead.Class == lexicon.Talk && from >= r.modelAt.To
		return r.skip(next)
	case lead.Lead == lexicon.Mark:
		n := roman(r.Folded(next, next+1))
		if t := &r.Tokens[next]; r.isNumber(next) && t.Len() <= 3 && t.Value < 10_000 {
			n = r.Folded(next, next+1)[0] - '0'
		}
		if n == 0 {
			return next
		}
		settle(r, &r.Generation, n, Generation, from, next+1)
		return next + 1
	}
	return next
}

// deny records what follows from the denial of a meaning, where only one thing can: "ohne Allrad", "no automatic".
func (r *Reader) deny(m *lexicon.Meaning, from, to int) {
	switch {
	case m == nil || m.Late:
	case m.Drive == lexicon.AllWheel:
		settle(r, &r.Drive, lexicon.TwoWheel, Drive, from, to)
	case m.Gearbox == lexicon.Automatic:
		settle(r, &r.Gearbox, lexicon.Manual, Gearbox, from, to)
	}
}

// closesWithYear reports whether the number after a leading word is the car's year
// after all, put at the end of the text. Nobody advertises an inspection that ran out years ago.
func (r *Reader) closesWithYear(i int, lead *lexicon.Meaning) bool {
	const lapsed = 3
	return i+1 == len(r.Tokens) && r.isYear(i) && (lead.Class != lexicon.Talk || r.Tokens[i].Value <= r.ThisYear-lapsed)
}

// FinishAt returns the first run of words that is a known finish, such as "Allure Pack". It may be empty.
func (r *Reader) FinishAt() Mention {
	at := Mention{Field: Finish}
	for _, t := range r.Terms {
		switch {
		case at.To == 0 && t.Class == lexicon.Finish && !t.Loose:
			at.From, at.To = t.From, t.To
		case at.To > 0 && t.From == at.To && r.gap(t.From) < token.Broken && (t.Class == lexicon.Finish || t.Class == lexicon.Minor):
			at.To = t.To
		}
	}
	return at
}

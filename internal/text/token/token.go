// Package token splits text about cars into words, numbers and a few symbols.
//
// Descriptions, catalogue names and the lexicon all pass through it, so letter
// case, accents and punctuation are settled here and nowhere else.
package token

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Kind is the shape of a token.
type Kind uint8

// The kinds of token.
const (
	Word    Kind = iota // a run of letters
	Integer             // "115", and "84.000" or "84,000" with their groups joined
	Decimal             // "1.6" or "1,6"
	Symbol              // a currency sign, a plus or an inch mark
)

// Gap says what separates a token from the one before.
type Gap uint8

// The gaps, from the closest to the widest.
const (
	Glued  Gap = iota // nothing, as in "320d"
	Joined            // one mark and no space, as in "C-HR" or "03/2019"
	Spaced
	Broken // a comma, star, bracket or the like: no phrase spans it
	Line   // the start of the text or of a line
)

// Token is one word, number or symbol. Letters and digits never share a token.
type Token struct {
	// Key is the hash of the folded text.
	Key Key
	// Value is an Integer's value, or a Decimal's in thousandths.
	Value int
	// Start and End are byte offsets into the source.
	Start, End int32
	from, to   int32 // offsets into List.folded
	Kind       Kind
	Gap        Gap
	// Mark is the last punctuation mark before the token, or 0.
	Mark byte
}

// Len is the length of the folded text, which for an Integer counts its digits.
func (t *Token) Len() int { return int(t.to - t.from) }

// List is the tokens of one text. It can be reused, and then allocates nothing.
type List struct {
	Source string
	Tokens []Token
	folded []byte
}

// Of returns the tokens of a text in a new list, with room for a short one from the start.
func Of(text string) *List {
	l := &List{Tokens: make([]Token, 0, 8), folded: make([]byte, 0, len(text))}
	l.Split(text)
	return l
}

// Folded returns tokens from to to (exclusive) in lower case, without accents or gaps.
func (l *List) Folded(from, to int) []byte {
	return l.folded[l.Tokens[from].from:l.Tokens[to-1].to]
}

// Text returns tokens from to to (exclusive) as they were typed. An excerpt's lines may be in any order.
func (l *List) Text(from, to int) string {
	return l.Source[l.Tokens[from].Start:max(l.Tokens[from].End, l.Tokens[to-1].End)]
}

// Fold returns the letters, digits and symbols of s in their normal form.
func Fold(s string) string {
	var l List
	l.Split(s)
	return string(l.folded)
}

// Contains reports whether one text holds another once both are folded. It overwrites the list.
func (l *List) Contains(text, part string) bool {
	l.Split(part)
	var room [64]byte
	wanted := append(room[:0], l.folded...)
	l.Split(text)
	return bytes.Contains(l.folded, wanted)
}

// Split replaces the list with the tokens of s.
func (l *List) Split(s string) {
	l.Reset(s)
	l.split(s)
}

func (l *List) split(s string) {
	l.Source = s
	gap, mark := Line, byte(0)
	for i := 0; i < len(s); {
		t := Token{Start: int32(i), from: int32(len(l.folded)), Gap: gap, Mark: mark}
		r, size := runeAt(s, i)
		switch {
		case isDigit(s[i]):
			i = l.number(&t, i)
		case isLetter(r):
			i = l.word(i)
		default:
			symbol, width := symbolAt(s, i, gap)
			if symbol == "" {
				gap, mark = widen(gap, mark, r)
				i += size
				continue
			}
			t.Kind, l.folded = Symbol, append(l.folded, symbol...)
			i += width
		}
		t.End, t.to = int32(i), int32(len(l.folded))
		t.Key = Seed.Add(l.folded[t.from:])
		l.Tokens = append(l.Tokens, t)
		gap, mark = Glued, 0
	}
}

// widen returns the gap and its last mark once it also holds r.
func widen(gap Gap, mark byte, r rune) (Gap, byte) {
	switch r {
	case '\n', '\r', '\u2028':
		return Line, 0
	case ',', '*', '|', ';', '!', '?', '(', ')', '[', ']', ':', '"', '+', '•':
		return max(gap, Broken), byte(min(r, '~'))
	case '’', '‘', '´', '`':
		r = '\''
	}
	if r <= ' ' || r == '_' || r >= utf8.RuneSelf {
		return max(gap, Spaced), mark
	}
	if gap == Glued {
		return Joined, byte(r)
	}
	return max(gap, Spaced), byte(r)
}

// symbolAt returns the symbol that starts at s[i], if any, and its width.
func symbolAt(s string, i int, gap Gap) (symbol string, width int) {
	r, size := runeAt(s, i)
	afterDigit := gap == Glued && isDigit(s[i-1])
	switch {
	case r == '€' || r == '£' || r == '$':
		return s[i : i+size], size
	case r == '+' && gap < Broken && byteAt(s, i+1) != '+':
		return "+", 1
	case afterDigit && (r == '"' || r == '”' || r == '″'):
		return `"`, size
	case afterDigit && r == '\'' && byteAt(s, i+1) == '\'':
		return `"`, 2
	}
	return "", 0
}

// word folds the letters that start at offset i and returns where they end.
func (l *List) word(i int) int {
	for s := l.Source; i < len(s); {
		if c := s[i] | 0x20; 'a' <= c && c <= 'z' {
			l.folded = append(l.folded, c)
			i++
			continue
		}
		r, size := runeAt(s, i)
		switch {
		case r == 'ß':
			l.folded = append(l.folded, "ss"...)
		case isLetter(r):
			if parts := norm.NFKD.PropertiesString(s[i:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
			l.folded = utf8.AppendRune(l.folded, unicode.ToLower(r))
		case r < utf8.RuneSelf || !unicode.Is(unicode.Mn, r):
			return i
		}
		i += size
	}
	return len(l.Source)
}

// number reads the number that starts at offset i into t and returns where it
// ends. A mark followed by three digits groups thousands, and by one or two is
// a decimal point, so "1.598" is an integer and "1,6" is not.
func (l *List) number(t *Token, i int) int {
	s := l.Source
	whole := digitsAt(s, i)
	t.Kind = Integer
	i = l.digits(t, i, whole)
	grouped := false
	for whole <= 3 && s[t.Start] != '0' && isPoint(byteAt(s, i)) && digitsAt(s, i+1) == 3 {
		i, grouped = l.digits(t, i+1, 3), true
	}
	decimals := 0
	if isPoint(byteAt(s, i)) {
		decimals = digitsAt(s, i+1)
	}
	next := i + 1 + decimals
	switch {
	case decimals == 0 || decimals > 2 || byteAt(s, next) == '.' && digitsAt(s, next+1) == 4: // the last is a date
	case grouped || whole > 3 && decimals == 2:
		i = next // cents
	case whole <= 2 || whole == 3 && s[i] == '.':
		t.Kind, l.folded = Decimal, append(l.folded, '.')
		i = l.digits(t, i+1, decimals)
		for range 3 - decimals {
			t.Value *= 10
		}
	}
	return i
}

// digits adds n digits at offset i to t. A value stops growing past any real one.
func (l *List) digits(t *Token, i, n int) int {
	const ceiling = 100_000_000
	for _, c := range []byte(l.Source[i : i+n]) {
		t.Value = min(t.Value, ceiling)*10 + int(c-'0')
		l.folded = append(l.folded, c)
	}
	return i + n
}

func digitsAt(s string, i int) (n int) {
	for isDigit(byteAt(s, i+n)) {
		n++
	}
	return n
}

func byteAt(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func runeAt(s string, i int) (r rune, size int) {
	if s[i] < utf8.RuneSelf {
		return rune(s[i]), 1
	}
	return utf8.DecodeRuneInString(s[i:])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isPoint(c byte) bool { return c == '.' || c == ',' }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return unicode.IsLetter(r)
}

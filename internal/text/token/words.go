package token

// Words returns the folded words of a text, with no symbol but the plus. A gap
// of apart or wider parts two words, so "C-HR 1.8h" has four with [Glued], three
// with [Joined] and two with [Spaced].
func Words(text string, apart Gap) []string {
	l := Of(text)
	folded := string(l.folded)
	words := make([]string, 0, len(l.Tokens))
	var from, to int32 // of the last word
	for _, t := range l.Tokens {
		switch {
		case t.Kind == Symbol && folded[t.from] != '+':
		case t.Gap < apart && t.from == to && len(words) > 0:
			words[len(words)-1], to = folded[from:t.to], t.to
		default:
			words, from, to = append(words, folded[t.from:t.to]), t.from, t.to
		}
	}
	return words
}

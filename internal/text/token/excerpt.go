package token

// Reset empties the list, to be filled with a text's tokens or with an excerpt of them.
func (l *List) Reset(source string) {
	l.Source, l.Tokens, l.folded = source, l.Tokens[:0], l.folded[:0]
}

// Copy adds some tokens of another list, on a line of their own.
func (l *List) Copy(other *List, from, to int) {
	if from == to {
		return
	}
	first, shift := len(l.Tokens), int32(len(l.folded))-other.Tokens[from].from
	l.Tokens, l.folded = append(l.Tokens, other.Tokens[from:to]...), append(l.folded, other.Folded(from, to)...)
	for i := first; i < len(l.Tokens); i++ {
		l.Tokens[i].from += shift
		l.Tokens[i].to += shift
	}
	l.Tokens[first].Gap = Line
}

// Paraphrase adds words that stand for a part of the source, on a line of their own.
func (l *List) Paraphrase(words string, start, end int32) {
	source, first := l.Source, len(l.Tokens)
	l.split(words)
	l.Source = source
	for i := first; i < len(l.Tokens); i++ {
		l.Tokens[i].Start, l.Tokens[i].End = start, end
	}
}

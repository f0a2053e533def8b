package lexicon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
)

// LongName is a model whose name has several words, filed under one of its tokens.
type LongName struct {
	Model *Model
	// Tokens is how many tokens the name has, and At which of them it is filed under.
	Tokens, At int
}

// LongNames returns the models of several words, which are recognised with one slip, that are filed under a token.
func (l *Lexicon) LongNames(key token.Key) []LongName {
	if !l.longNameKeys.MayHave(key) {
		return nil
	}
	return l.longNames[key]
}

// longNames files each model of several words under its first token and under
// its last. One slip leaves one of the two whole, so a look-up finds the name.
func longNames(makes []*Make) map[token.Key][]LongName {
	names := map[token.Key][]LongName{}
	var list token.List
	for _, mk := range makes {
		for _, model := range mk.Models {
			if !strings.Contains(model.Text, " ") {
				continue
			}
			list.Split(model.Text)
			n := len(list.Tokens)
			for _, at := range [...]int{0, n - 1} {
				key := list.Tokens[at].Key
				names[key] = append(names[key], LongName{model, n, at})
			}
		}
	}
	return names
}

// shortenable lists the long words for a finish, a body or a gearbox.
func shortenable(phrases map[token.Key]*Phrase) (names []Name) {
	const shortest = 5
	for key, p := range phrases {
		if p == nil || p.General == nil || p.General.Key != key || len(p.General.Text) < shortest {
			continue
		}
		if m := p.General; m.Class >= Finish && m.Class != Badge || m.Class == Plain && (m.Body != 0 || m.Gearbox != 0) {
			names = append(names, NewName(m.Text))
		}
	}
	slices.SortFunc(names, func(a, b Name) int { return cmp.Or(len(a.Folded)-len(b.Folded), strings.Compare(a.Folded, b.Folded)) })
	return names
}

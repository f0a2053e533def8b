package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/text/equipment"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// fold returns the folded words of a text, one space apart. A slash parts two
// words and other marks join them, so that "EX-L" does not hold the word "EX".
func fold(text string) string {
	return strings.ReplaceAll(strings.Join(token.Words(strings.ReplaceAll(text, "/", " "), token.Spaced), " "), ".", "")
}

func squeeze(folded string) string { return strings.ReplaceAll(folded, " ", "") }

// keyOf returns the form in which a field's values are compared, whether they
// come from a listing or from a condition.
func (f *field) keyOf(lex *lexicon.Lexicon, text string) string {
	if f.name == Make {
		return makes.Read(lex, text).Make.Folded
	}
	return fold(cmp.Or(f.meaning(lex, text), text))
}

// meaning returns which of the field's values a text stands for, or "".
func (f *field) meaning(lex *lexicon.Lexicon, text string) string {
	switch {
	case f.name == Features:
		phrase, _ := cutFeaturePrefix(text)
		return cmp.Or(equipment.Named(text), equipment.Named(phrase))
	case f.name == SemanticTags:
		if i := slices.IndexFunc(f.values, func(tag string) bool { return token.KeyOf(tag) == token.KeyOf(text) }); i >= 0 {
			return f.values[i]
		}
	case f.values != nil:
		return strings.ToLower(lex.Value(f.reads, text).Exact())
	}
	return ""
}

// cutFeaturePrefix returns "moonroof" for "has_moonroof", and whether there was such a prefix.
func cutFeaturePrefix(name string) (phrase string, found bool) {
	return strings.CutPrefix(strings.ToLower(strings.TrimSpace(name)), "has_")
}

// startsWith scores want as the first whole words of have. Where the spaces
// fall inside it does not matter: "rav 4" starts "rav4 le".
func startsWith(have, want string) score {
	for i := range len(want) {
		if want[i] == ' ' {
			continue
		}
		have = strings.TrimPrefix(have, " ")
		if have == "" || have[0] != want[i] {
			return missed
		}
		have = have[1:]
	}
	switch {
	case have == "":
		return perfect
	case have[0] == ' ':
		return partOfName
	}
	return missed
}

func sameName(have, want string) score {
	if startsWith(have, want) == perfect {
		return perfect
	}
	return missed
}

func contains(have, want string) score {
	for best, more := perfect, true; more; best = partOfName {
		if s := startsWith(have, want); s != missed {
			return min(s, best)
		}
		_, have, more = strings.Cut(have, " ")
	}
	return missed
}

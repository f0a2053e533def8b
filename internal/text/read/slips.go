package read

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

const (
	// typoTries bounds how many unknown words are tried as typos.
	typoTries = 6
	// nameTokens is how far into a text a name with a slip is looked for.
	nameTokens = 8
)

// misspeltMake looks for an unknown word that is nearly a make. When a model
// implies some makes, only those will do. Otherwise a short word must be
// followed by one of the make's models, or "fort" would be a Ford.
func (r *Reader) misspeltMake(implied []NameReading, extra ExtraMakes) NameReading {
	for i, tries := 0, typoTries; i < len(r.Tokens) && tries > 0; i++ {
		if !r.mayBeTypo(i) {
			continue
		}
		tries--
		near := nearest[lexicon.Make]{word: r.Folded(i, i+1)}
		for _, n := range implied {
			near.try(n.Make, n.Make.Folded)
		}
		if len(implied) == 0 {
			for _, mk := range r.lex.Makes {
				near.try(mk, mk.Folded)
			}
			for _, mk := range extra {
				near.try(mk, mk.Folded)
			}
		}
		if near.best != nil && (len(implied) > 0 || len(near.word) >= 6 || len(r.Tokens) == 1 || r.namesModel(i+1, near.best)) {
			return NameReading{Make: near.best, MakeNaming: Misspelt, Strength: 1, makeAt: Mention{Make, i, i + 1}}
		}
	}
	return NameReading{}
}

// findMisspeltModel tries the words just after the make.
func (r *Reader) findMisspeltModel(extra ExtraModels) bool {
	for i := r.makeAt.To; i < min(r.makeAt.To+2, len(r.Tokens)) && !r.NoTypos; i++ {
		if !r.mayBeTypo(i) {
			continue
		}
		near := nearest[lexicon.Model]{word: r.Folded(i, i+1)}
		for _, m := range r.Make.Models {
			near.try(m, m.Folded)
		}
		for _, m := range extra {
			near.try(m, m.Folded)
		}
		if near.best != nil {
			r.nameModel(near.best, i, i+1, Misspelt)
			return true
		}
	}
	return false
}

func (r *Reader) mayBeTypo(i int) bool {
	t := &r.Tokens[i]
	if t.Kind != token.Word || token.Typos(t.Len()) == 0 || r.slots[i].taken {
		return false
	}
	p := r.slots[i].phrases[0]
	return p == nil || p.Misspelt
}

// longSlip is a run of tokens that is one slip from a model's name of several words.
type longSlip struct {
	model *lexicon.Model
	at    Mention
}

// findLongSlips looks for names such as "Ranger Rover" and "Grand Cheroke". The
// word with the slip may be a known one, since the rest of the name speaks for it.
func (r *Reader) findLongSlips() {
	r.longSlips = r.longSlips[:0]
	for i := 0; i < min(len(r.Tokens), nameTokens) && !r.NoTypos; i++ {
		for _, name := range r.lex.LongNames(r.Tokens[i].Key) {
			at := Mention{Model, i - name.At, i - name.At + name.Tokens}
			if at.From >= 0 && at.To <= len(r.Tokens) && r.isSlipOf(at, name.Model.Folded) {
				r.longSlips = append(r.longSlips, longSlip{name.Model, at})
			}
		}
	}
}

// isSlipOf reports whether tokens are one slip from a name, and the slip is in a word long enough to bear one.
func (r *Reader) isSlipOf(at Mention, name string) bool {
	if token.Distance(r.Folded(at.From, at.To), name, 1) != 1 || r.gap(at.From) == token.Glued {
		return false
	}
	from, to := at.From, at.To
	for ; from < to-1 && r.Tokens[from].Len() < len(name) && string(r.Folded(from, from+1)) == name[:r.Tokens[from].Len()]; from++ {
		name = name[r.Tokens[from].Len():]
	}
	for i := at.From + 1; i < to; i++ {
		if !r.continues(i) {
			return false
		}
	}
	return r.is(from, token.Word) && token.Typos(r.Tokens[from].Len()) > 0
}

// preferLongSlip replaces the model that was found, if any, by a longer name that has a slip.
func (r *Reader) preferLongSlip() {
	for _, slip := range r.longSlips {
		if slip.model.Make == r.Make && r.words(slip.at) > r.words(r.modelAt) && (r.Model == nil || slip.at.From < r.modelAt.To) {
			r.nameModel(slip.model, slip.at.From, slip.at.To, Misspelt)
		}
	}
}

// nearest keeps the name that is fewest slips from a word. Ties go to the first in the alphabet.
type nearest[T lexicon.Make | lexicon.Model] struct {
	word     []byte
	best     *T
	name     string
	distance int
}

func (n *nearest[T]) try(candidate *T, name string) {
	limit := token.Typos(min(len(n.word), len(name)))
	if limit == 0 {
		return
	}
	d := token.Distance(n.word, name, limit)
	if d <= limit && (n.best == nil || d < n.distance || d == n.distance && name < n.name) {
		n.best, n.name, n.distance = candidate, name, d
	}
}

// Slip is a token, or two with a hyphen, read as a word which it does not quite spell. To is exclusive.
type Slip struct {
	At, To int
	Meant  *lexicon.Meaning
}

// nearMeaning returns the meaning of the word that token i is short for or, among
// the words for a fact, is one slip from. It may be nil.
func (r *Reader) nearMeaning(i int) *lexicon.Meaning {
	word, found := r.shortFor(i)
	if !found {
		word, found = r.slipOf(i)
	}
	if !found {
		return nil
	}
	p, _ := r.lex.Find(word.Key)
	m := p.For(r.Make)
	if m != nil {
		r.Slips = append(r.Slips, Slip{i, i + 1, m})
	}
	return m
}

// contracted returns the meaning of a word whose middle the British registry has
// replaced by a hyphen, as in "HIGH-NE" and "EXCL-VE", if there is one at token i.
func (r *Reader) contracted(i int) *lexicon.Meaning {
	const shortestStart, longestEnd = 3, 3
	if r.gap(i+1) != token.Joined || r.Tokens[i+1].Mark != '-' || !r.isDescription || r.slots[i].longest > 1 || r.gap(i+2) <= token.Joined {
		return nil
	}
	start, end := string(r.Folded(i, i+1)), string(r.Folded(i+1, i+2))
	if len(start) < shortestStart || len(end) < 2 || len(end) > longestEnd || r.slots[i+1].longest > 0 || !r.free(i, i+2) {
		return nil
	}
	for _, word := range r.lex.Shortenable {
		if len(word.Folded) > len(start)+len(end) && strings.HasPrefix(word.Folded, start) && strings.HasSuffix(word.Folded, end) {
			p, _ := r.lex.Find(word.Key)
			r.Slips = append(r.Slips, Slip{i, i + 2, p.General})
			return p.General
		}
	}
	return nil
}

func (r *Reader) slipOf(i int) (lexicon.Name, bool) {
	const shortest = 6
	if typed := r.Folded(i, i+1); !r.NoTypos && len(typed) >= shortest {
		for _, word := range r.lex.Fuzzy {
			if typed[0] == word.Folded[0] && token.Distance(typed, word.Folded, 1) <= 1 {
				return word, true
			}
		}
	}
	return lexicon.Name{}, false
}

// shortFor returns the word that loses the fewest consonants to become token i. A code such as "SHTR2" is no word.
func (r *Reader) shortFor(i int) (best lexicon.Name, found bool) {
	typed := r.Folded(i, i+1)
	if r.loose || !token.LooksShortened(typed) || r.gap(i) == token.Glued || r.gap(i+1) == token.Glued {
		return best, false
	}
	least := len(typed)
	for _, word := range r.lex.Shortenable {
		if dropped := token.Dropped(typed, word.Folded); dropped >= 0 && dropped < least {
			best, least, found = word, dropped, true
		}
	}
	return best, found
}

// Spelled returns some tokens as they were typed, but with each slip mended.
func (r *Reader) Spelled(from, to int) string {
	text := r.Text(from, to)
	for _, slip := range r.Slips {
		if from <= slip.At && slip.At < to {
			text = strings.Replace(text, r.Text(slip.At, slip.To), slip.Meant.Text, 1)
		}
	}
	return text
}

// Package equipment knows the phrases by which sellers list a car's features, in five languages.
package equipment

import (
	_ "embed"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/token"
)

// Set has a bit for each feature, in the order of [Names].
type Set uint64

// All has every feature.
const All = ^Set(0)

// maxPhrase is the most tokens that a phrase may have.
const maxPhrase = 6

//go:embed equipment.txt
var text string

// Phrase is what some words show, or rule out in the item that holds them.
type Phrase struct{ Shows, Denies Set }

type knowledge struct {
	names []string
	// phrases is keyed as [extend] keys, so "in" after "driver's" is not the Spanish "sin". It has an
	// empty phrase for the first words of a longer one, so that a look-up stops as soon as nothing can match.
	phrases map[token.Key]Phrase
	// starts has the first token of each phrase.
	starts token.Sieve
	// named has the one feature that a name or phrase asks for, however it is spaced.
	named map[token.Key]string
}

var known = sync.OnceValue(func() *knowledge {
	k := &knowledge{phrases: map[token.Key]Phrase{}, named: map[token.Key]string{}}
	for line := range strings.Lines(text) {
		if head, list, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			k.add(head, strings.Split(list, ","))
		}
	}
	return k
})

func (k *knowledge) add(head string, phrases []string) {
	var says Phrase
	switch name, denies := strings.CutPrefix(head, "not "); {
	case name == "anything":
		says.Denies = All
	case denies:
		says.Denies = 1 << slices.Index(k.names, name)
	default:
		says.Shows, k.names = 1<<len(k.names), append(k.names, name)
		for _, phrase := range slices.Concat(phrases, []string{name, strings.TrimPrefix(name, "has_")}) {
			k.named[token.KeyOf(phrase)] = name
		}
	}
	for _, phrase := range phrases {
		list, key := token.Of(phrase), token.Seed
		k.starts.Add(list.Tokens[0].Key)
		for i := range list.Tokens {
			key = extend(key, list, i)
			if _, ok := k.phrases[key]; !ok {
				k.phrases[key] = Phrase{}
			}
		}
		old := k.phrases[key]
		k.phrases[key] = Phrase{old.Shows | says.Shows, old.Denies | says.Denies}
	}
}

// extend adds token i to a phrase's key. An apostrophe, as in "driver's", parts no words.
func extend(key token.Key, list *token.List, i int) token.Key {
	if t := &list.Tokens[i]; key == token.Seed {
		return t.Key
	} else if t.Gap != token.Joined || t.Mark != '\'' {
		key = key.Add([]byte{' '})
	}
	return key.Add(list.Folded(i, i+1))
}

// Names returns the features' names, such as has_sunroof.
func Names() []string { return slices.Clone(known().names) }

// Names returns the names of the set's features.
func (s Set) Names() (names []string) {
	for ; s != 0; s &= s - 1 {
		names = append(slices.Grow(names, bits.OnesCount64(uint64(s))), known().names[bits.TrailingZeros64(uint64(s))])
	}
	return names
}

// Words returns a feature's name as an item of a seller's list, which [In] reads back: "heated seats".
func Words(name string) string { return strings.ReplaceAll(strings.TrimPrefix(name, "has_"), "_", " ") }

// Named returns the name of the feature that a buyer means by a name or a phrase, or "".
func Named(text string) string { return known().named[token.KeyOf(text)] }

// At returns all that the phrases which start at token i say, and where the longest ends, or i.
func At(list *token.List, i int) (all Phrase, end int) {
	phrases, key := known().phrases, token.Seed
	end = i
	for j := i; j < min(i+maxPhrase, len(list.Tokens)); j++ {
		key = extend(key, list, j)
		p, ok := phrases[key]
		if !ok && (j+1 == len(list.Tokens) || list.Tokens[j+1].Mark != '\'') {
			break
		}
		if p != (Phrase{}) {
			all, end = Phrase{all.Shows | p.Shows, all.Denies | p.Denies}, j+1
		}
	}
	return all, end
}

// Next returns the first token from i on at which a phrase may start, or the number of tokens.
func Next(list *token.List, i int) int {
	starts := &known().starts
	for i < len(list.Tokens) && !starts.MayHave(list.Tokens[i].Key) {
		i++
	}
	return i
}

// In returns the features that one item of a seller's list shows.
func In(item string) Set {
	list := token.Of(item)
	var shown, denied Set
	for i := range list.Tokens {
		p, _ := At(list, i)
		shown, denied = shown|p.Shows, denied|p.Denies
	}
	return shown &^ denied
}

// Package lexicon holds what Trimline knows about words: makes, models, engine
// badges, gearbox brands, finishes and sales talk, in five languages.
//
// Package read finds those words in a description, and package advert the cues around its figures.
// [Lexicon.Value] reads a text that is about one field, such as a cell, by the same words.
//
// The knowledge is the text in the words directory; docs/words.md describes
// its format, which is also the format of a user's own words.
package lexicon

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/trimline-go/trimline/internal/text/token"
)

// MaxPhrase is the most tokens that a phrase may have.
const MaxPhrase = 6

// MaxWordsBytes is the most that a user's own words may hold.
const MaxWordsBytes = 1 << 20

//go:embed words/*.txt
var files embed.FS

// Lexicon maps phrases to meanings. It never changes once built.
type Lexicon struct {
	Makes []*Make
	// Fuzzy are the words, for any make, that are also recognised with one slip.
	Fuzzy []Name
	// longNames has the models of several words, and longNameKeys the keys that they are filed under.
	longNames    map[token.Key][]LongName
	longNameKeys token.Sieve
	// Shortenable are the words that dealers' systems write without their vowels, the shortest first.
	Shortenable []Name
	// phrases has a key for every prefix of every phrase, with a nil value unless
	// the prefix is a phrase too, so a look-up stops as soon as nothing can match.
	phrases table[Phrase]
	// cues is like phrases. It is apart so that a cue changes nothing in how a trim's name is read.
	cues table[Cue]
	// leadingCues has the first token of each cue that leads.
	leadingCues token.Sieve
	// vocabularies has the phrases that give each field a value.
	vocabularies [Fields]vocabulary
}

// Phrase is every reading of one run of tokens.
type Phrase struct {
	// Make is the make that the phrase names, and Misspelt whether it does so by a typo.
	Make     *Make
	Misspelt bool
	// Models has a meaning for each make that has a model of this name.
	Models []*Meaning
	// General is what the phrase means for any make, or nil.
	General *Meaning
	// Breaks has a bit for each offset at which some spelling of the phrase starts a token.
	Breaks  uint64
	special []specialMeaning
	// modelMakes has the bit of each make in Models, which spares most look-ups that list.
	modelMakes uint64
}

type specialMeaning struct {
	of      *Make
	meaning *Meaning
}

// For returns what the phrase means when said of a make's cars, or nil.
func (p *Phrase) For(of *Make) *Meaning {
	for _, s := range p.special {
		if s.of == of {
			return s.meaning
		}
	}
	return p.General
}

// ModelOf returns the phrase's meaning as the name of one of a make's models, or nil.
func (p *Phrase) ModelOf(of *Make) *Meaning {
	if of == nil || p.modelMakes&of.bit() == 0 {
		return nil
	}
	for _, m := range p.Models {
		if m.of == of {
			return m
		}
	}
	return nil
}

// Implies returns the model that the phrase belongs to for some make, as 320 does to the 3 Series, or nil.
func (p *Phrase) Implies() *Model {
	for _, s := range p.special {
		if s.meaning.Model != nil {
			return s.meaning.Model
		}
	}
	return nil
}

// Find returns the phrase with the given key, if any, and whether a longer one may follow.
func (l *Lexicon) Find(key token.Key) (p *Phrase, more bool) {
	e := l.phrases.place(key)
	return e.phrase, e.key != 0
}

// Builtin returns the lexicon without a user's words.
func Builtin() *Lexicon { return builtin() }

var builtin = sync.OnceValue(func() *Lexicon {
	l, err := build("")
	if err != nil {
		panic(err) // The files are embedded, so every test would fail first.
	}
	return l
})

// New returns the built-in lexicon with a user's own words added.
// An error names the line at fault.
func New(words string) (*Lexicon, error) {
	if words == "" {
		return builtin(), nil
	}
	if len(words) > MaxWordsBytes {
		return nil, fmt.Errorf("words: more than %d bytes", MaxWordsBytes)
	}
	return build(words)
}

func build(words string) (*Lexicon, error) {
	r := fileReader{phrases: make(map[token.Key]*Phrase, 1<<14), cues: make(map[token.Key]*Cue, 1<<12)}
	entries, err := fs.ReadDir(files, "words")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		text, err := files.ReadFile("words/" + entry.Name())
		if err != nil {
			return nil, err
		}
		if err := r.read(entry.Name(), string(text)); err != nil {
			return nil, err
		}
	}
	if err := r.read("words", words); err != nil {
		return nil, err
	}
	l := &Lexicon{
		Makes: r.makes, Fuzzy: r.fuzzy, longNames: longNames(r.makes), Shortenable: shortenable(r.phrases),
		phrases: newTable(r.phrases), cues: newTable(r.cues), leadingCues: r.leadingCues, vocabularies: r.values,
	}
	for key := range l.longNames {
		l.longNameKeys.Add(key)
	}
	return l, nil
}

package lexicon

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/text/token"
)

// A file is read line by line:
//
//	# a comment
//	[Volkswagen = VW ~ folksvagen]    a make; the lines below apply to it alone
//	[*]                               the lines below apply to every make
//	tags: entry, entry                what each entry means
//	tags of Golf: entry               the same, for words that belong to a model
//
// An entry is a main spelling, then aliases after "=" and typos after "~". It may
// end with "> word", to be compared as that word without giving it the tags.
type fileReader struct {
	makes   []*Make
	fuzzy   []Name
	phrases map[token.Key]*Phrase
	cues    map[token.Key]*Cue
	// leadingCues is as in a [Lexicon].
	leadingCues token.Sieve
	values      [Fields]vocabulary
	section     *Make
	tokens      token.List
}

// spelling is one way to write an entry.
type spelling struct {
	Name
	misspelt bool
	breaks   uint64
}

func (r *fileReader) read(name, text string) error {
	r.section = nil
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if err := r.line(strings.TrimSpace(line)); err != nil {
			return fmt.Errorf("%s, line %d: %w", name, i+1, err)
		}
	}
	return nil
}

func (r *fileReader) line(line string) (err error) {
	switch {
	case line == "":
		return nil
	case !utf8.ValidString(line):
		return errors.New("not UTF-8")
	case line == "[*]":
		r.section = nil
		return nil
	case line[0] == '[' && line[len(line)-1] == ']':
		r.section, err = r.addMake(line[1 : len(line)-1])
		return err
	}
	head, entries, ok := strings.Cut(line, ":")
	if !ok {
		return errors.New(`want "tags: word, word = alias" or "[Make = alias]"`)
	}
	head, owner, _ := strings.Cut(strings.ToLower(head), " of ")
	tags := strings.Fields(head)
	if len(tags) == 0 {
		return errors.New("no tag before the colon")
	}
	if tags[0] == "cue" {
		return r.addCues(tags[1:], entries)
	}
	if cues := cueTags(tags); cues != nil {
		if err := r.addCues(cues, entries); err != nil {
			return err
		}
	}
	var of *Model
	if owner != "" {
		if of = r.findModel(owner); of == nil {
			return fmt.Errorf("no model %q under this make", owner)
		}
	}
	values, err := r.valueTags(tags)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, ",") {
		if err := r.entry(tags, &values, of, entry); err != nil {
			return err
		}
	}
	return nil
}

// valueTags reads what a line says about values. A cell has no make, so a make's own words give none.
func (r *fileReader) valueTags(tags []string) (valueTags, error) {
	if tags[0] == "model" || tags[0] == "kin" {
		return valueTags{}, nil
	}
	t, err := newValueTags(tags)
	if err != nil || r.section == nil {
		return t, err
	}
	if len(t.others) < len(tags) {
		return t, errors.New("words for cells apply to every make; put [*] above them")
	}
	return valueTags{others: tags}, nil
}

func (r *fileReader) entry(tags []string, values *valueTags, of *Model, entry string) error {
	if strings.TrimSpace(entry) == "" {
		return nil
	}
	if (tags[0] == "model" || tags[0] == "kin") && r.section == nil {
		return fmt.Errorf("%q belongs under a [Make] line", tags[0])
	}
	if tags[0] == "kin" {
		kin, err := r.addMake(entry)
		r.section.Kin = append(r.section.Kin, kin)
		return err
	}
	entry, standsFor, _ := strings.Cut(entry, ">")
	spellings, err := r.spellings(entry)
	if err != nil {
		return err
	}
	if tags[0] == "model" {
		return r.addModel(tags[1:], of, spellings)
	}
	if values.addTo(&r.values, spellings); values.valuesOnly() {
		return nil
	}
	return r.addWord(values.others, of, spellings, strings.TrimSpace(standsFor))
}

func (r *fileReader) spellings(entry string) ([]spelling, error) {
	var all []spelling
	for alias := range strings.SplitSeq(entry, "=") {
		for i, text := range strings.Split(alias, "~") {
			text = strings.TrimSpace(text)
			r.tokens.Split(text)
			n := len(r.tokens.Tokens)
			if text == "+" || text == `"` { // symbols that need a neighbour to be tokens
				all = append(all, spelling{Name: Name{text, text, token.Seed.Add([]byte(text))}})
				continue
			}
			if n == 0 || n > MaxPhrase {
				return nil, fmt.Errorf("%q must have from 1 to %d words or numbers", text, MaxPhrase)
			}
			folded := r.tokens.Folded(0, n)
			s := spelling{Name: Name{text, string(folded), token.Seed.Add(folded)}, misspelt: i > 0}
			for end := 1; end < n; end++ {
				s.breaks |= 1 << len(r.tokens.Folded(0, end))
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// phrase returns the phrase for a spelling, adding it if it is new.
func (r *fileReader) phrase(s spelling) *Phrase {
	if p := r.phrases[s.Key]; p != nil {
		p.Breaks |= s.breaks
		return p
	}
	key := token.Seed
	for i := range len(s.Folded) {
		key = key.Add([]byte{s.Folded[i]})
		if _, ok := r.phrases[key]; !ok {
			r.phrases[key] = nil
		}
	}
	p := &Phrase{Breaks: s.breaks}
	r.phrases[key] = p
	return p
}

func (r *fileReader) addMake(entry string) (*Make, error) {
	spellings, err := r.spellings(entry)
	if err != nil {
		return nil, err
	}
	mk := r.phrase(spellings[0]).Make
	if mk == nil {
		mk = &Make{Name: spellings[0].Name}
		r.makes = append(r.makes, mk)
	}
	for _, s := range spellings {
		p := r.phrase(s)
		p.Make, p.Misspelt = mk, s.misspelt
	}
	return mk, nil
}

func (r *fileReader) findModel(name string) *Model {
	if p := r.phrases[token.KeyOf(name)]; p != nil {
		if m := p.ModelOf(r.section); m != nil {
			return m.Model
		}
	}
	return nil
}

// addModel adds a model, or spellings to one. Under "of", an entry with tags of
// its own is a spelling that says more ("500C" is a 500 and a convertible), and
// an entry without is a member of that family.
func (r *fileReader) addModel(tags []string, of *Model, spellings []spelling) error {
	var meaning Meaning
	isDefault := slices.Equal(tags, []string{"default"})
	if !isDefault {
		if err := meaning.tag(tags); err != nil {
			return err
		}
	}
	if meaning.Model = r.findModel(spellings[0].Text); of != nil && meaning.Build != (Build{}) {
		meaning.Model = of
	}
	if meaning.Model == nil {
		meaning.Model = NewModel(r.section, spellings[0].Text)
		r.section.Models = append(r.section.Models, meaning.Model)
		if of != nil {
			meaning.Model.Family, meaning.Model.Marks = of.Family, marks(meaning.Model, of.Family)
		}
	}
	if isDefault {
		r.section.Default = meaning.Model
		return nil
	}
	for _, s := range spellings {
		p, m := r.phrase(s), meaning
		m.Misspelt, m.of, p.modelMakes = s.misspelt, r.section, p.modelMakes|r.section.bit()
		p.Models = append(slices.DeleteFunc(p.Models, func(old *Meaning) bool { return old.Model.Make == r.section }), &m)
	}
	return nil
}

// marks returns the words of a model's name without its family's: Grand and
// Picasso for a Grand C4 Picasso, and the whole name for an S3.
func marks(m, family *Model) []Term {
	words := []string{m.Text}
	if before, after, ok := strings.Cut(m.Text, family.Text); ok {
		words = strings.Fields(before + " " + after)
	}
	terms := make([]Term, len(words))
	for i, word := range words {
		terms[i] = Term{Key: token.KeyOf(word), Text: word, Class: Variant}
		if word == "+" {
			terms[i].Key = token.KeyOf("plus")
		}
	}
	return terms
}

// addWord adds the tags to what each spelling already means in this section.
func (r *fileReader) addWord(tags []string, of *Model, spellings []spelling, standsFor string) error {
	term := Term{Key: spellings[0].Key, Text: spellings[0].Text}
	if standsFor != "" {
		term = Term{Key: token.KeyOf(standsFor), Text: standsFor}
	}
	for _, s := range spellings {
		m := r.meaning(r.phrase(s))
		if err := m.tag(tags); err != nil {
			return err
		}
		if m.Text == "" || standsFor != "" || len(spellings) > 1 && m.Class > Talk {
			m.Key, m.Text = term.Key, term.Text
		}
		if slices.Contains(tags, "fuzzy") {
			r.fuzzy = append(r.fuzzy, s.Name)
		}
		if of != nil {
			m.Model = of
		}
	}
	return nil
}

// meaning returns the phrase's meaning in the current section, adding an empty one if need be.
func (r *fileReader) meaning(p *Phrase) *Meaning {
	if r.section == nil {
		if p.General == nil {
			p.General = &Meaning{}
		}
		return p.General
	}
	m := p.For(r.section)
	if m == p.General {
		m = &Meaning{}
		p.special = append(p.special, specialMeaning{r.section, m})
	}
	return m
}

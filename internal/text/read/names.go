package read

import (
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// StartName begins to read a catalogue's name for a model of the given make,
// and returns the model's family. For a name that the lexicon lacks it returns
// nil and the words that make one up: the first, and the next if that is a letter or a digit.
func (r *Reader) StartName(lex *lexicon.Lexicon, mk *lexicon.Make, name string) (model *lexicon.Model, words string) {
	r.startName(lex, name)
	r.Make = mk
	first := 0
	for r.gap(first+1) != token.Line && !r.namesOtherModel(first) {
		p := r.longestPhrase(first)
		if p == nil || p.Make != mk && (p.General == nil || p.General.Text != "new" && p.General.Text != "all new") {
			break
		}
		first += r.slots[first].longest
	}
	first = min(first, len(r.Tokens)-1)
	if first < 0 {
		return nil, ""
	}
	r.take(0, first)
	r.makeAt = Mention{Make, first, first}
	last := first + 1
	for last < first+3 && r.gap(last) != token.Line {
		last++
	}
	if r.scanModels(first, last, nil) {
		r.takeModel()
		return r.Model, ""
	}
	if m, _ := r.meaning(first); m != nil && m.Model != nil {
		r.Model = m.Model
		return r.Model, ""
	}
	if mk.Default != nil {
		r.Model = mk.Default
		return r.Model, ""
	}
	end := first + 1
	for r.extendsName(first, end) {
		end++
	}
	r.modelAt = Mention{Model, first, end}
	r.take(first, end)
	return nil, r.Text(first, end)
}

// extendsName reports whether token i belongs to an unknown model's name that starts at token first.
func (r *Reader) extendsName(first, i int) bool {
	if r.gap(i) <= token.Joined {
		return r.Tokens[i].Mark != '/'
	}
	afterLetter := i == first+1 && r.Tokens[first].Len() == 1
	return r.continues(i) && (afterLetter || r.isDigit(i) && !r.isUnit(i+1))
}

// ReadTrim reads a catalogue's names for a trim of the given family: the
// model's on the first line and the trim's on the second.
func (r *Reader) ReadTrim(lex *lexicon.Lexicon, family *lexicon.Model, names string) {
	if model, _ := r.StartName(lex, family.Make, names); model == nil || model.Family != family {
		r.setModel(family)
	}
	for from, to := r.modelAt.To, r.modelAt.To+1; to <= len(r.Tokens); to++ { // a name that the lexicon lacks, repeated
		if r.gap(to-1) == token.Line {
			from = to - 1
		}
		if r.gap(from) == token.Line && to-from <= lexicon.MaxPhrase && string(r.Folded(from, to)) == family.Folded {
			r.take(from, to)
		}
	}
	r.Finish()
}

// namesOtherModel reports whether a model other than the make's default starts at token i.
func (r *Reader) namesOtherModel(i int) bool {
	m, _ := r.modelPhrase(i, r.Make)
	return m != nil && m.Model != r.Make.Default
}

// OtherNames returns the names that follow a slash in a catalogue's name for a
// model, as Spark does in "Matiz / Spark". Without spaces around the slash only
// a known model counts, since the rest are bodies and finishes: "Saloon/Touring".
func (r *Reader) OtherNames(lex *lexicon.Lexicon, mk *lexicon.Make, name string) (others []string) {
	for before, rest, more := strings.Cut(name, "/"); more; {
		spaced := strings.HasSuffix(before, " ")
		before, rest, more = strings.Cut(rest, "/")
		r.startName(lex, before)
		if r.Make = mk; len(r.Tokens) == 0 {
			continue
		}
		if meaning, _ := r.meaning(0); r.namesModel(0, mk) && (spaced || r.standsAlone(0)) || spaced && meaning == nil && r.is(0, token.Word) && r.Tokens[0].Len() > 2 {
			others = append(others, strings.TrimSpace(before))
		}
	}
	return others
}

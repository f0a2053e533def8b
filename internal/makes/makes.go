// Package makes reads the name of a make that was given apart from any
// description, and tells how alike two such names are.
package makes

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Likeness says how near two names are. Each caller asks for the least that will do.
type Likeness int

// The likenesses, from the least.
const (
	Different Likeness = iota
	// Related makes sell some of the same cars, as Opel and Vauxhall do.
	Related
	// Implied is one make, which a name gives by a model or among other words: "Corvette", "Ford Trucks".
	Implied
	// Same is one make in two spellings, such as VW and Volkswagen.
	Same
)

// Name is a make as somebody wrote it.
type Name struct {
	// Make is the lexicon's, or is made up when the lexicon lacks it.
	Make *lexicon.Make
	// wording is the key of a text that only implies the make, and otherwise zero.
	wording token.Key
}

// Read finds the make that a text names, by any of its spellings, with a slip, or by a model.
func Read(lex *lexicon.Lexicon, text string) Name {
	name := lexicon.NewName(text)
	if p, _ := lex.Find(name.Key); p != nil && p.Make != nil {
		return Name{Make: p.Make}
	}
	var r read.Reader
	r.Read(lex, text)
	alone := len(r.Mentions) == 1 && !slices.ContainsFunc(r.Terms, func(t read.Term) bool { return t.To > t.From })
	switch {
	case r.Make == nil, r.MakeNaming == read.Implied && !alone: // a Polaris Ranger is no Ford
		if name.Folded == "" {
			name.Key = token.Seed.Add([]byte(strings.TrimSpace(text))) // or "?" would be "!"
		}
		return Name{Make: &lexicon.Make{Name: name}}
	case r.MakeNaming == read.Implied, !alone:
		return Name{Make: r.Make, wording: name.Key}
	}
	return Name{Make: r.Make}
}

// Compare tells how alike two names are.
func Compare(a, b Name) Likeness {
	switch {
	case a.Make.Key == b.Make.Key && a.wording == b.wording:
		return Same
	case a.Make.Key == b.Make.Key:
		return Implied
	case slices.Contains(a.Make.Kin, b.Make) || slices.Contains(b.Make.Kin, a.Make):
		return Related
	}
	return Different
}

// Matcher returns a test for the spellings of one make, by the built-in words.
func Matcher(name string) func(spelling string) bool {
	lex := lexicon.Builtin()
	want := Read(lex, name)
	return func(spelling string) bool { return spelling == name || Compare(want, Read(lex, spelling)) == Same }
}

package match

import (
	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// name is a make and a model's family as the lexicon has them. Either is nil when it was not given.
type name struct {
	make  *lexicon.Make
	model *lexicon.Model
}

// nameOf reads a make and a model that were given apart. What the lexicon lacks is made up.
func (s *search) nameOf(mk, model string) (n name) {
	r := &s.Spare
	if mk == "" {
		r.Read(s.Lexicon, model)
		n.make = r.Make
	} else {
		n.make = makes.Read(s.Lexicon, mk).Make
	}
	if n.make != nil && model != "" {
		found, words := r.StartName(s.Lexicon, n.make, model)
		if found == nil {
			found = lexicon.NewModel(n.make, words)
		}
		n.model = found.Family
	}
	return n
}

// sameMake reports whether the makes are the same, related or not both given.
func (n name) sameMake(other name) bool {
	return n.make == nil || other.make == nil || makes.Compare(makes.Name{Make: n.make}, makes.Name{Make: other.make}) >= makes.Related
}

// sameModel reports whether the models are of one family or not both given.
func (n name) sameModel(other name) bool {
	return n.model == nil || other.model == nil || n.model.Key == other.model.Key
}

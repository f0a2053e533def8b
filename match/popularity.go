package match

import (
	"cmp"
	"slices"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Popularity is how many of a trim, or of a model when TrimID is empty, were sold or are in stock.
type Popularity struct {
	Make, Model, TrimID string
	Count               int
}

// popularity holds counts under the lexicon's names, so "VW" counts for Volkswagen.
type popularity struct {
	trims map[string]int
	// names is keyed by make and model. A make's own total has no model.
	names map[[2]token.Key]int
}

func newPopularity(lex *lexicon.Lexicon, counts []Popularity) popularity {
	p := popularity{trims: map[string]int{}, names: map[[2]token.Key]int{}}
	r := read.Reader{NoTypos: true}
	for _, c := range counts {
		mk, model := token.KeyOf(c.Make), token.KeyOf(c.Model)
		if r.Read(lex, c.Make+" "+c.Model); r.Make != nil {
			mk = r.Make.Key
		}
		if r.Model != nil {
			model = r.Model.Family.Key
		}
		p.names[[2]token.Key{mk}] += c.Count
		p.names[[2]token.Key{mk, model}] += c.Count
		p.trims[c.TrimID] += c.Count
	}
	return p
}

func (p *popularity) ofMake(mk *lexicon.Make) int { return p.names[[2]token.Key{mk.Key}] }

func (p *popularity) ofModel(m *lexicon.Model) int { return p.names[[2]token.Key{m.Make.Key, m.Key}] }

// compare puts the commoner car first.
func (p *popularity) compare(a, b engine.Car) int {
	if len(p.names) == 0 {
		return 0
	}
	return cmp.Or(p.trims[b.Row.Trim.ID]-p.trims[a.Row.Trim.ID], p.ofModel(b.Family.Model)-p.ofModel(a.Family.Model))
}

// makes returns a copy with the commonest first: by the user's counts, and then by the market.
func (p *popularity) makes(makes []*index.Make) []*index.Make {
	return commonestFirst(makes, func(mk *index.Make) float64 { return float64(p.ofMake(mk.Make)) + mk.Share })
}

// families is like makes for models.
func (p *popularity) families(families []*index.Family) []*index.Family {
	return commonestFirst(families, func(f *index.Family) float64 {
		return float64(p.ofModel(f.Model)) + f.Share
	})
}

func commonestFirst[T *index.Make | *index.Family](items []T, howCommon func(T) float64) []T {
	sorted := slices.Clone(items)
	slices.SortStableFunc(sorted, func(a, b T) int { return cmp.Compare(howCommon(b), howCommon(a)) })
	return sorted
}

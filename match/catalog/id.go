package catalog

import (
	"cmp"
	_ "embed"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// newID returns the id of a trim that has none, or "" if it repeats an earlier one.
func (l *loader) newID(trim vehicle.Trim, forID *vehicle.Trim) string {
	content := contentID(trim)
	ref := vehicle.TrimRef{Provider: trim.Provider, ID: content}
	if forID != nil {
		ref.ID = contentID(*forID)
	}
	if l.Has(ref) && cmp.Or(l.contents[ref.ID], ref.ID) != content { // The rows differ by a word that the recipe lacks.
		ref.ID += "-" + content
	}
	if l.Has(ref) {
		return ""
	}
	if ref.ID != content {
		l.contents[ref.ID] = content
	}
	return ref.ID
}

// contentID hashes what a row says. Stock refers to these ids, so the recipe must never change.
func contentID(t vehicle.Trim) string {
	h := fnv.New64a()
	fmt.Fprintln(h, strings.ToUpper(t.Make+"|"+t.Model+"|"+t.Name+"|"+t.Generation), t.YearFrom, t.YearTo, t.Fuel, t.Body, t.Transmission, t.Drive,
		t.Engine.Size, t.Engine.Power, t.Engine.Cylinders, t.Doors, t.Seats, t.Class)
	return strconv.FormatUint(h.Sum64(), 36)
}

//go:embed id_recipe.txt
var idRecipe string

// recipeLine is a line of id_recipe.txt.
type recipeLine struct {
	value   string
	phrases []string
}

var recipeLines = sync.OnceValue(func() map[string][]recipeLine {
	byField := map[string][]recipeLine{}
	for head, phrases := range column.Entries(idRecipe) {
		field, value, _ := strings.Cut(head, " ")
		byField[field] = append(byField[field], recipeLine{value, phrases})
	}
	return byField
})

// valueInID returns what a cell adds to an id.
func valueInID(field lexicon.Field, cell string) string {
	words := strings.Join(token.Words(strings.ReplaceAll(cell, "+", " "), token.Glued), " ")
	words = strings.ReplaceAll(words, ".", " ")
	spaced, whole := " "+words+" ", "="+strings.Trim(words, "0123456789 ")
	inCell := func(phrase string) bool { return phrase == whole || strings.Contains(spaced, " "+phrase+" ") }
	for _, line := range recipeLines()[field.String()] {
		if slices.ContainsFunc(line.phrases, inCell) {
			return line.value
		}
	}
	return ""
}

// cellReader reads each distinct cell of a file once, by the lexicon and by the recipe for ids.
type cellReader struct {
	words column.Words
	seen  [lexicon.Fields]map[string]cellValues
	// forID turns it to the recipe, and differed records that a cell reads otherwise there.
	forID, differed bool
}

type cellValues struct {
	value lexicon.Value
	inID  string
}

func newCellReader(lex *lexicon.Lexicon) *cellReader {
	c := &cellReader{words: column.Words(lex.Value).Sure()}
	for field := range c.seen {
		c.seen[field] = map[string]cellValues{}
	}
	return c
}

func (c *cellReader) value(field lexicon.Field, cell string) lexicon.Value {
	v, ok := c.seen[field][cell]
	if !ok {
		v = cellValues{c.words(field, cell), valueInID(field, cell)}
		c.seen[field][strings.Clone(cell)] = v
	}
	if c.forID {
		return lexicon.Value{Name: v.inID, Known: true}
	}
	c.differed = c.differed || v.inID != v.value.Name
	return v.value
}

// fill reads a row, and reads it again for its id in the rare case that needs it.
func (c *cellReader) fill(row *readRow, read rowReader) {
	c.forID, c.differed = false, false
	if row.trim, row.problems = read(row.Cells); c.differed && row.trim.ID == "" {
		c.forID = true
		trim, _ := read(row.Cells)
		row.forID = &trim
	}
}

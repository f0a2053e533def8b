package column

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/token"
)

var (
	//go:embed lists.txt
	listsText string
	//go:embed qualifiers.txt
	qualifiersText string
)

// listWords is what lists.txt and qualifiers.txt say.
type listWords struct {
	// names has the meanings of each key, those of headers.txt first.
	names map[string][]meaning
	// sorted has the keys of names in order, to find those that start alike.
	sorted []string
	// around has the qualifiers by their first letter.
	around [256][]qualifier
	// fields and keys have the fields and the words of the other kinds of line.
	fields map[string][]Field
	keys   map[string][]string
}

// qualifier is a word that may stand around the names of some fields, or with none listed of any.
type qualifier struct {
	word   string
	fields []Field
}

func (q qualifier) allows(field Field) bool {
	return q.fields == nil || slices.Contains(q.fields, field)
}

var lists = sync.OnceValue(func() *listWords {
	w := &listWords{names: map[string][]meaning{}, fields: map[string][]Field{}, keys: map[string][]string{}}
	for key, m := range headers() {
		w.names[key] = []meaning{m}
	}
	rank := len(headers())
	for field, names := range Entries(listsText) {
		for _, name := range names {
			w.names[Key(name)], rank = append(w.names[Key(name)], meaning{field: Field(field), rank: rank}), rank+1
		}
	}
	w.sorted = slices.Sorted(maps.Keys(w.names))
	for head, words := range Entries(qualifiersText) {
		kind, rest, _ := strings.Cut(head, " ")
		var fields []Field
		for field := range strings.FieldsSeq(strings.TrimPrefix(rest, "*")) {
			fields = append(fields, Field(field))
		}
		w.fields[kind] = fields
		for _, word := range words {
			switch kind {
			case "around":
				w.addQualifier(runTogether(word), fields)
			case "beside":
				w.keys[kind+Key(rest)] = append(w.keys[kind+Key(rest)], Key(word))
			default:
				w.keys[kind] = append(w.keys[kind], Key(word))
			}
		}
	}
	return w
})

func (w *listWords) addQualifier(word string, fields []Field) {
	all := &w.around[word[0]]
	switch i := slices.IndexFunc(*all, func(q qualifier) bool { return q.word == word }); {
	case i < 0:
		*all = append(*all, qualifier{word, fields})
	case (*all)[i].fields != nil:
		(*all)[i].fields = slices.Concat((*all)[i].fields, fields)
	}
}

// is reports whether a text is among the words of a kind.
func (w *listWords) is(kind, text string) bool { return slices.Contains(w.keys[kind], Key(text)) }

// meanings returns what a header of a list may stand for, the likeliest first.
func (w *listWords) meanings(header string) []meaning {
	const deepest = 8
	if len(header) > maxHeaderBytes || strings.Count(header, ".") > deepest {
		return nil
	}
	found := w.meaningsOfName(header)
	for i := 0; i < len(header) && len(found) == 0; i++ {
		if header[i] != '.' || strings.ContainsAny(header[:i], "0123456789") || w.isOther(header[:i]) {
			continue
		}
		for _, m := range w.meaningsOfName(header[i+1:]) {
			if m.distance <= qualified && slices.Contains(w.fields["nested"], m.field) {
				found = append(found, meaning{m.field, m.rank, nested})
			}
		}
	}
	return found
}

// isOther reports whether a label or a path is about something else than the car on sale.
func (w *listWords) isOther(label string) bool {
	var spaced strings.Builder // "partExchange" has two words
	for i, r := range label {
		if i > 0 && 'A' <= r && r <= 'Z' && 'a' <= label[i-1] && label[i-1] <= 'z' {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return slices.ContainsFunc(token.Words(spaced.String(), token.Glued), func(word string) bool { return w.is("other", word) })
}

func (w *listWords) meaningsOfName(header string) []meaning {
	// In JSON-LD only a row's own "@type" is about the car.
	if header == "" || w.is("never", header) || strings.Contains(header, "@") && header != "@type" {
		return nil
	}
	words := strings.ReplaceAll(runTogether(header), ".", "")
	if m, ok := recognize(header); ok && w.names[Key(header)] == nil {
		return []meaning{m}
	}
	if found := w.search(words, strings.Contains(header, ".")); len(found) > 0 {
		return found
	}
	if untaxed := withTax.ReplaceAllString(words, ""); untaxed != words && w.means(untaxed, Price) {
		return []meaning{{Price, taxedRank, exact}}
	}
	for _, unit := range w.keys["unit"] {
		switch name, ok := strings.CutSuffix(words, unit); {
		case ok && (w.means(name, Mileage) || name == "distance"):
			return []meaning{{field: MileageUnit}}
		case ok && w.means(name, Power):
			return []meaning{{field: PowerUnit}}
		}
	}
	return nil
}

func (w *listWords) means(words string, field Field) bool {
	return slices.ContainsFunc(w.search(words, false), func(m meaning) bool { return m.field == field })
}

// peeling is one way to take qualifiers off an end of a header.
type peeling struct {
	size  int
	words []qualifier
}

func (p peeling) allows(field Field) bool {
	return !slices.ContainsFunc(p.words, func(q qualifier) bool { return !q.allows(field) })
}

// search finds the names that are left when qualifiers are taken off either end, and
// returns the meanings of the longest. With a dot in the header, a name may be cut short.
func (w *listWords) search(words string, dotted bool) []meaning {
	if found := w.names[plainLetters.Replace(words)]; found != nil {
		return found
	}
	const longestName = 40
	type hit struct {
		meaning
		size int
	}
	var hits []hit
	starts, ends := w.peel(words)
	for _, start := range starts {
		for _, end := range ends {
			if size := len(words) - start.size - end.size; size <= 0 || size > longestName {
				continue
			}
			name := words[start.size : len(words)-end.size]
			for _, m := range w.lookUp(name, dotted) {
				if start.allows(m.field) && end.allows(m.field) && m.field != YearFrom && m.field != YearTo {
					m.field = withPowerUnit(m.field, append(start.words, end.words...))
					hits = append(hits, hit{m, len(name)})
				}
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(int(a.distance-b.distance), b.size-a.size, a.rank-b.rank) })
	var found []meaning
	for _, h := range hits {
		if h.distance == hits[0].distance && !slices.ContainsFunc(found, func(m meaning) bool { return m.field == h.field }) {
			found = append(found, h.meaning)
		}
	}
	return found
}

// withPowerUnit makes kW or hp of a power that is qualified so.
func withPowerUnit(field Field, words []qualifier) Field {
	for _, q := range words {
		if field == Power || field == KW || field == HP {
			field = cmp.Or(withUnit(field, strings.Replace(q.word, "pk", "hp", 1)), field)
		}
	}
	if field == Power && slices.ContainsFunc(words, func(q qualifier) bool { return q.word == "din" }) {
		return HP
	}
	return field
}

// lookUp returns the meanings of a name or, failing any, of the names that it starts.
func (w *listWords) lookUp(name string, mayBeCut bool) (found []meaning) {
	const shortest = 3
	key := plainLetters.Replace(name)
	for _, m := range w.names[key] {
		found = append(found, meaning{m.field, m.rank, qualified})
	}
	if found != nil {
		return found
	}
	if m, ok := recognizeWords(name); ok {
		return []meaning{{m.field, m.rank, qualified}}
	}
	if !mayBeCut || len(key) < shortest {
		return nil
	}
	for i, _ := slices.BinarySearch(w.sorted, key); i < len(w.sorted) && strings.HasPrefix(w.sorted[i], key); i++ {
		for _, m := range w.names[w.sorted[i]] {
			if cellTests[m.field] != nil && m.field != Features {
				found = append(found, meaning{m.field, m.rank, abbreviated})
			}
		}
	}
	return found
}

// peel returns every way to take qualifiers off the start, and off the end.
func (w *listWords) peel(words string) (starts, ends []peeling) {
	const most = 32 // more than a real header has
	at := make([][]qualifier, len(words))
	for i := range len(words) {
		if rest := strings.TrimLeft(words[i:], "0123456789"); len(rest) < len(words)-i {
			at[i] = []qualifier{{words[i : len(words)-len(rest)], w.fields["numbered"]}}
		}
		for _, q := range w.around[words[i]] {
			if strings.HasPrefix(words[i:], q.word) {
				at[i] = append(at[i], q)
			}
		}
	}
	starts, ends = []peeling{{}}, []peeling{{}}
	for n := 0; n < min(len(starts), most); n++ {
		if p := starts[n]; p.size < len(words) {
			for _, q := range at[p.size] {
				starts = append(starts, p.with(q))
			}
		}
	}
	for n := 0; n < min(len(ends), most); n++ {
		p := ends[n]
		for i := range len(words) - p.size {
			for _, q := range at[i] {
				if i+len(q.word) == len(words)-p.size {
					ends = append(ends, p.with(q))
				}
			}
		}
	}
	return starts[:min(len(starts), most)], ends[:min(len(ends), most)]
}

func (p peeling) with(q qualifier) peeling {
	return peeling{p.size + len(q.word), slices.Clip(append(slices.Clip(p.words), q))}
}

package column

import (
	_ "embed"
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/token"
)

//go:embed headers.txt
var headersText string

// meaning is what a header stands for. Of two columns for one field the nearer wins, and then the lower rank.
type meaning struct {
	field    Field
	rank     int
	distance distance
}

// distance says how far a header is from the field's name.
type distance int

const (
	exact distance = iota
	qualified
	abbreviated
	nested
)

// Entries yields the head and the list of each "head: a, b, c" line.
func Entries(text string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for line := range strings.Lines(text) {
			head, list, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if ok && head[0] != '#' && !yield(head, strings.Split(list, ", ")) {
				return
			}
		}
	}
}

var headers = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for field, names := range Entries(headersText) {
		for _, name := range names {
			key := Key(name)
			if strings.Contains(name, ".") {
				key = name // a JSON path counts only as written
			}
			all[key] = meaning{field: Field(field), rank: len(all)}
		}
	}
	return all
})

const (
	maxHeaderBytes = 120
	units          = "kw bhp hp ps cv ch chdin kwps kwcv kwch kwhp pskw cvkw cc ccm cm3 cm l litres liters km mi miles eur euro gbp usd"
)

var plainLetters = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u", "+", "", ".", "")

// Key is the form in which headers are compared: "Türen", "TUEREN" and
// " turen:" have the same one.
func Key(header string) string { return plainLetters.Replace(runTogether(header)) }

// runTogether returns a header's words with nothing between them, so that "totalPrice",
// "TOTALPRICE" and "total_price" are the same.
func runTogether(header string) string { return strings.Join(token.Words(header, token.Glued), "") }

// recognize finds a header's field, with any unit at either end set aside.
func recognize(header string) (meaning, bool) {
	if len(header) > maxHeaderBytes {
		return meaning{}, false
	}
	if m, ok := headers()[header]; ok {
		return m, true
	}
	words := runTogether(header)
	m, ok := recognizeWords(words)
	if !ok && withTax.MatchString(words) {
		m, _ = recognizeWords(withTax.ReplaceAllString(words, ""))
		return meaning{field: Price, rank: taxedRank}, m.field == Price
	}
	return m, ok
}

// taxedRank is first, because beside a price that says it has the tax in it, one that does not say is likely to be without.
const taxedRank = -1

// withTax is how a header, its words run together, says that a price is what a buyer pays.
var withTax = regexp.MustCompile(`(including|inklusive|in[ck]l?\.?|with|mit|con)\d*(vat|taxes|tax|mwst|ust|iva|tva|btw)|` +
	`(vat|tax|iva|tva)(included|inclus[ae]|incluido|incl?|compresa|comprise)|ttc|brutto|gross|lordo|ivato`)

// recognizeWords makes a key only once the unit is off, or the o and e of "prezzo eur" would be an ö.
func recognizeWords(words string) (meaning, bool) {
	if m, ok := headers()[plainLetters.Replace(words)]; ok {
		return m, true
	}
	for unit := range strings.FieldsSeq(units) {
		if !strings.HasSuffix(words, unit) && !strings.HasPrefix(words, unit) {
			continue
		}
		for _, name := range []string{strings.TrimSuffix(words, "in"+unit), strings.TrimSuffix(words, "en"+unit), strings.TrimSuffix(words, unit), strings.TrimPrefix(words, unit)} {
			m, ok := headers()[plainLetters.Replace(name)]
			if m.field = withUnit(m.field, unit); ok && m.field != "" {
				return m, true
			}
		}
	}
	return meaning{}, false
}

// withUnit returns what a field becomes when its header has a unit, or "" if it takes none.
func withUnit(field Field, unit string) Field {
	switch power := field == Power || field == Engine || field == KW || field == HP; unit {
	case "kw":
		if field == HP {
			return Power
		} else if power {
			return KW
		}
	case "bhp", "hp", "ps", "cv", "ch", "chdin":
		if field == KW {
			return Power
		} else if power {
			return HP
		}
	case "kwps", "kwcv", "kwch", "kwhp", "pskw", "cvkw":
		if power {
			return Power
		}
	case "cc", "ccm", "cm3", "cm", "l", "litres", "liters":
		if field == CC || field == Engine {
			return CC
		}
	default:
		if field == Mileage || field == Price {
			return field
		}
	}
	return ""
}

// Known returns a test of whether a header of a catalogue names a field, or is mapped to one by hand.
func Known(byHand map[string]string) func(header string) bool {
	return orByHand(byHand, func(header string) bool {
		_, ok := recognize(header)
		return ok
	})
}

func orByHand(byHand map[string]string, known func(header string) bool) func(header string) bool {
	mapped := map[string]bool{}
	for _, name := range byHand {
		mapped[Key(name)] = true
	}
	delete(mapped, "")
	return func(header string) bool { return known(header) || len(mapped) > 0 && mapped[Key(header)] }
}

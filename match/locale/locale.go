// Package locale puts the matcher's questions, options and problems into the dealer's
// language: English, Italian, German, French or Spanish.
//
//	italian, err := locale.For("it-IT")
//	...
//	result = italian.Result(result)
//
// Only the wording changes. A question's field, an option's id and a problem's code
// stay as they are, so a question that was stored in English can be shown in any of them.
// It is a package of its own so that a program which needs only English stays small.
package locale

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

	"github.com/trimline-go/trimline/internal/text/phrase"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// maxLanguageBytes is well above any real Accept-Language header.
const maxLanguageBytes = 1024

// Translator words results in one language. The zero Translator leaves them in English. It is safe for concurrent use.
type Translator struct{ language language.Tag }

var messages = sync.OnceValue(func() *catalog.Builder {
	verbs := strings.NewReplacer("{field}", "%[1]s", "{stated}", "%[2]s", "{value}", "%[3]s", "#", "%s")
	b := catalog.NewBuilder(catalog.Fallback(language.English))
	for key, texts := range phrase.All() {
		for i, text := range texts {
			_ = b.SetString(language.MustParse(phrase.Languages[i]), key, verbs.Replace(text)) // it fails only for a message with cases
		}
	}
	return b
})

// For returns the translator for a language tag such as "de" or "fr-CH", or for the best language of an
// Accept-Language header. It is English for "" and for a language that is not among the five. Text that is no tag is a [vehicle.ErrInvalid].
func For(languages string) (Translator, error) {
	if len(languages) > maxLanguageBytes {
		return Translator{}, fmt.Errorf("%w: the language has more than %d bytes", vehicle.ErrInvalid, maxLanguageBytes)
	}
	wanted, _, err := language.ParseAcceptLanguage(languages)
	if err != nil {
		return Translator{}, fmt.Errorf("%w: %.40q is not a language tag; use one such as en, it, de, fr or es", vehicle.ErrInvalid, languages)
	}
	_, i, confidence := messages().Matcher().Match(wanted...)
	if best := messages().Languages()[i]; confidence != language.No && best != language.English {
		return Translator{best}, nil
	}
	return Translator{}, nil
}

// Result returns a copy with its questions and problems translated.
func (t Translator) Result(r match.Result) match.Result {
	r.Questions, r.Problems = each(r.Questions, t.Question), each(r.Problems, t.Problem)
	if r.Suggestions != nil {
		r.Suggestions = new(*r.Suggestions)
		r.Suggestions.Questions = each(r.Suggestions.Questions, t.Question)
	}
	return r
}

// Question returns a copy with its text and its answers' labels translated. A catalogue's own names stay as they are.
func (t Translator) Question(q match.Question) match.Question {
	answer := func(a match.Answer) match.Answer {
		a.Label = t.label(a.Label)
		return a
	}
	q.Text, q.Options, q.None, q.Unknown = t.word(q.Text), each(q.Options, answer), answer(q.None), answer(q.Unknown)
	return q
}

// Problem returns the problem with its message translated.
func (t Translator) Problem(p match.Problem) match.Problem {
	if _, known := phrase.All()[p.Code]; known && t != (Translator{}) {
		p.Message = t.printer().Sprintf(p.Code, t.word(string(p.Field)), t.label(p.Stated), t.label(p.Value))
	}
	return p
}

func (t Translator) printer() *message.Printer {
	return message.NewPrinter(t.language, message.Catalog(messages()))
}

var (
	// A label is parts between commas or after a colon: "1.6 TDI Life, diesel, 5 doors".
	part   = regexp.MustCompile(`[^,:\s][^,:]*`)
	number = regexp.MustCompile(`\d+`)
)

func (t Translator) label(label string) string {
	return part.ReplaceAllStringFunc(label, func(text string) string {
		// A fuel may be two words: "petrol hybrid".
		if first, second, ok := strings.Cut(text, " "); ok && isWord(first) && isWord(second) {
			return t.word(first) + " " + t.word(second)
		}
		return t.word(text)
	})
}

func isWord(text string) bool { return text != "" && phrase.All()[text][0] == text }

// word translates a phrase that has no code, or returns it as it is.
func (t Translator) word(text string) string {
	key := number.ReplaceAllString(text, "#")
	if !isWord(key) || t == (Translator{}) || strings.Contains(text, "#") {
		return text
	}
	numbers := append(number.FindAllString(text, -1), "", "")
	if strings.Count(key, "#") == 2 {
		return t.printer().Sprintf(key, numbers[0], numbers[1])
	}
	return t.printer().Sprintf(key, numbers[0])
}

func each[T match.Question | match.Answer | match.Problem](items []T, translate func(T) T) []T {
	items = slices.Clone(items)
	for i := range items {
		items[i] = translate(items[i])
	}
	return items
}

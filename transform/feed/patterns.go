package feed

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/trimline-go/trimline/internal/files/column"
)

//go:embed patterns.txt
var patternsText string

// meaning is a line of patterns.txt.
type meaning struct {
	value   string
	pattern *regexp.Regexp
}

var meanings = sync.OnceValue(func() map[string][]meaning {
	byKind := map[string][]meaning{}
	for line := range strings.Lines(patternsText) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		kind, pattern := words[0], strings.Join(words[2:], " ")
		if kind == "header" {
			pattern = "^(?:" + pattern + ")$"
		}
		byKind[kind] = append(byKind[kind], meaning{words[1], regexp.MustCompile("(?i)" + pattern)})
	}
	return byKind
})

// lookUp returns the value of the first line of a kind that fits the text, or "".
func lookUp(kind, text string) string {
	for _, m := range meanings()[kind] {
		if text != "" && m.pattern.MatchString(text) {
			return m.value
		}
	}
	return ""
}

// listingField returns the field that a header names, among those that only feeds have.
func listingField(header string) string {
	return lookUp("header", strings.Join(strings.FieldsFunc(column.Key(header), unicode.IsDigit), ""))
}

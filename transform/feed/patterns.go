package feed

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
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
		byKind[words[0]] = append(byKind[words[0]], meaning{words[1], regexp.MustCompile("(?i)" + strings.Join(words[2:], " "))})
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

// Package phrase holds what the matcher says to people, in five languages.
package phrase

import (
	_ "embed" // for the phrases
	"strings"
	"sync"
)

// Languages are those of a phrase's texts, in their order.
var Languages = [...]string{"en", "it", "de", "fr", "es"}

// Texts is one phrase in each language.
type Texts [len(Languages)]string

//go:embed phrases.txt
var file string

// All returns the phrases by their codes and, where they have none, by their English.
var All = sync.OnceValue(func() map[string]Texts {
	all := map[string]Texts{}
	for line := range strings.Lines(file) {
		if cells := strings.Split(strings.TrimSpace(line), " | "); line[0] != '#' && len(cells) > 1 {
			if cells[0] == "-" {
				cells[0] = cells[1]
			}
			all[cells[0]] = Texts(cells[1:])
		}
	}
	return all
})

// English returns the phrase of a code, with a problem's field and values in their places.
func English(code, field, stated, value string) string {
	var b strings.Builder
	for rest := All()[code][0]; rest != ""; {
		before, after, _ := strings.Cut(rest, "{")
		name, after, _ := strings.Cut(after, "}")
		b.WriteString(before)
		switch rest = after; name {
		case "field":
			b.WriteString(field)
		case "stated":
			b.WriteString(stated)
		case "value":
			b.WriteString(value)
		}
	}
	return b.String()
}

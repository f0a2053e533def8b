package match

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// wordsOf returns the runs of a text between spaces, commas and semicolons.
func wordsOf(text string) (words []vehicle.Span) {
	start := 0
	for end := 0; end <= len(text); end++ {
		if end < len(text) && strings.IndexByte(" \t\r\n,;", text[end]) < 0 {
			continue
		}
		if end > start {
			words = append(words, vehicle.Span{Start: start, End: end, Text: text[start:end]})
		}
		start = end + 1
	}
	return words
}

// addLines gives each completion its whole line.
func (c *completer) addLines() {
	said, _ := c.parser.ParseIn(c.scope.Country, c.Text) // an empty text has no spans
	words := wordsOf(c.Text)
	for i := range words {
		w := &words[i]
		if i := slices.IndexFunc(said.Spans, func(s vehicle.Span) bool { return s.Start < w.End && w.Start < s.End }); i >= 0 {
			w.Field, w.Text = said.Spans[i].Field, said.Spans[i].Text // so that the 5 of "5 doors" is not that of the 5 Series
		}
		w.Text = " " + strings.ToLower(w.Text)
	}
	for i := range c.found {
		c.found[i].Line = splice(c.Text, words, &c.found[i], c.nameStart)
	}
}

// splice puts a completion in place of the words that it stands for, and keeps the others. The words
// from the byte nameStart on are the name that is being typed.
func splice(typed string, words []vehicle.Span, offer *Completion, nameStart int) string {
	offered := " " + strings.ToLower(offer.Text) + " "
	line, kept := offer.Text, 0 // kept is where the text that is yet to be copied starts
	for _, w := range words {
		isLast := w.End == len(typed)
		isName := w.Field == vehicle.FieldMake || w.Field == vehicle.FieldModel
		isRepeated := w.Field != vehicle.FieldYear && (strings.Contains(offered, w.Text+" ") || isLast && strings.Contains(offered, w.Text))
		isHalfAName := w.Start >= nameStart && offer.Level != vehicle.FieldTrim
		switch {
		case !isName && !isRepeated && !isHalfAName:
		case kept == 0:
			line, kept = typed[:w.Start]+offer.Text, w.End
		default:
			line, kept = line+strings.TrimRight(typed[kept:w.Start], " "), w.End
		}
	}
	if kept == 0 {
		return strings.TrimSpace(strings.TrimSpace(typed) + " " + line)
	}
	return strings.TrimSpace(line + typed[kept:])
}

// Package preamble names what was pasted in front of JSON, so that an error can
// say what to remove.
package preamble

import "regexp"

// Window is how many bytes at the start of a text are searched.
const Window = 16 << 10

// opening is an object's first key, perhaps in a list. A cell of CSV that holds
// JSON does not fit, since its quotes are doubled.
const opening = `\s*(\[\s*)?\{\s*"[^"]`

var (
	comment = regexp.MustCompile(`^(\s*((#|//).*\n|/\*(?s:.*?)\*/))+` + opening)
	fence   = regexp.MustCompile("(?m)^[ \t]*(```|~~~)\\w*" + opening)
)

// Of returns "a comment" or "a code fence" if one stands before the JSON in a
// text, and "" otherwise.
func Of(text []byte) string {
	switch text = text[:min(len(text), Window)]; {
	case comment.Match(text):
		return "a comment"
	case fence.Match(text):
		return "a code fence"
	}
	return ""
}

package column

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// Tidy trims a cell, composes its accents, and turns each run of spaces and
// invisible characters into one space.
func Tidy(cell string) string {
	for i := range len(cell) {
		if c := cell[i]; c < ' ' || c >= utf8.RuneSelf || c == ' ' && (i == 0 || i == len(cell)-1 || cell[i-1] == ' ') {
			gap := func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }
			return strings.Join(strings.FieldsFunc(norm.NFC.String(cell), gap), " ")
		}
	}
	return cell
}

// Empty reports whether a cell is blank or one of the usual ways to say so.
func Empty(cell string) bool { return lexicon.Blank(cell) }

// Join joins the parts of a name with spaces. It leaves out a part that is
// [Empty], or whose words another part already has.
func Join(parts ...string) string {
	if parts = slices.DeleteFunc(parts, Empty); len(parts) < 2 {
		return strings.Join(parts, " ")
	}
	folded := make([][]byte, 0, 4)
	for _, part := range parts {
		folded = append(folded, spaced(part))
	}
	for i := len(parts) - 1; i >= 0; i-- {
		part := folded[i]
		folded[i] = nil
		if slices.ContainsFunc(folded, func(other []byte) bool { return bytes.Contains(other, part) }) {
			parts = slices.Delete(parts, i, i+1)
		} else {
			folded[i] = part
		}
	}
	return strings.Join(parts, " ")
}

// spaced returns the words of a text in lower case, with one space around each.
// It folds no further, since the ids of catalogue rows are made from joined names.
func spaced(text string) []byte {
	b := append(make([]byte, 0, len(text)+2), ' ')
	for _, r := range text + " " {
		if r != '-' && !unicode.IsSpace(r) {
			b = utf8.AppendRune(b, unicode.ToLower(r))
		} else if b[len(b)-1] != ' ' {
			b = append(b, ' ')
		}
	}
	return b
}

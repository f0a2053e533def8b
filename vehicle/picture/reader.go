package picture

import (
	"context"
	"image"
	"strings"
)

// Reader finds the text in a picture. Package ppocr has one. Your own may call
// a vision model, and answer a photograph of a car with a line that names it.
//
// Read is called once for each picture, from several goroutines at once, and
// must return soon after the context ends.
type Reader interface {
	Read(ctx context.Context, picture image.Image) ([]Line, error)
}

// Line is a run of text in a picture. Only Text is required.
type Line struct {
	Text string
	// Box is where the text stands once the page is upright, in any unit. It ties
	// a certificate's values to their codes. Without it, each line is a row of its own.
	Box image.Rectangle
	// Guesses gives, for a line that may hold a VIN, the probability of each way
	// to read it. Without them, a VIN is sure only when its check digit vouches for it.
	Guesses map[string]float64
}

// splitLines puts a reader's lines in the form that the rest expects: each of
// one row, with single spaces, and no more of them than a page has.
func splitLines(lines []Line) (rows []Line) {
	const maxRows, maxRowBytes = 1000, 300
	for _, l := range lines {
		for text := range strings.SplitSeq(l.Text, "\n") {
			if len(rows) == maxRows {
				return rows
			}
			text = strings.Join(strings.Fields(text), " ")
			rows = append(rows, Line{strings.ToValidUTF8(text[:min(len(text), maxRowBytes)], ""), l.Box, l.Guesses})
			l.Guesses = nil
		}
	}
	return rows
}

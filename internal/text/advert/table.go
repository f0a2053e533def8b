package advert

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// rewriteTable reads a row of labels above a row of values, with tabs, bars, semicolons or commas between the cells.
func (a *Advert) rewriteTable() bool {
	const linesAbove, leastLabels = 5, 3
	if strings.IndexByte(a.Source, '\n') < 0 && strings.IndexByte(a.Source, '\r') < 0 {
		return false
	}
	for n, start := 0, 0; n <= linesAbove && start < len(a.Source); n++ {
		header := a.row(start, "\t|;,")
		if len(header.cells) < leastLabels || 2*a.labelsIn(header) <= len(header.cells)+1 {
			start = header.end
			continue
		}
		a.rewritten.copy(0, start)
		end := a.rewriteRows(header)
		a.rewritten.copy(len(strings.TrimRight(a.Source[:end], "\n\r")), len(a.Source))
		return true
	}
	return false
}

// rewriteRows writes the rows under a header and returns where they end. Those of several cars compete, so a few will do.
func (a *Advert) rewriteRows(header tableRow) (end int) {
	end = header.end
	for rows := 0; rows < maxRivals && end < len(a.Source); {
		values := a.row(end, header.separator)
		if values.columns > header.columns { // a comma within a value has shifted them
			break
		}
		if len(values.cells) > 0 {
			rows++
		} else if rows > 0 && strings.TrimSpace(a.Source[end:values.end]) != "" {
			break
		}
		for _, cell := range values.cells {
			if i := slices.IndexFunc(header.cells, func(h tableCell) bool { return h.column == cell.column }); i >= 0 {
				a.rewritten.label(a.Source[header.cells[i].start:header.cells[i].end], cell.start, cell.end)
				a.rewritten.copy(cell.start, cell.end)
			}
		}
		end = values.end
	}
	return end
}

type tableRow struct {
	cells     []tableCell
	separator string
	columns   int
	// end is where the next line starts.
	end int
}

type tableCell struct{ column, start, end int }

// row returns the cells that hold something, of the line that starts at an offset. The first of some separators parts them.
func (a *Advert) row(start int, separators string) (r tableRow) {
	const mostColumns = 100
	line := a.Source[start:]
	if n := strings.IndexAny(line, "\n\r"); n >= 0 {
		line = line[:n]
	}
	r.end = min(start+len(line)+1, len(a.Source))
	at := strings.IndexAny(line, separators)
	if at < 0 {
		return r
	}
	cells := csv.NewReader(strings.NewReader(line))
	cells.Comma, cells.LazyQuotes = rune(line[at]), true
	texts, _ := cells.Read() // a line that is no row has no cells
	r.separator, r.columns = line[at:at+1], len(texts)
	for column, text := range texts[:min(len(texts), mostColumns)] {
		_, from := cells.FieldPos(column)
		if offset := strings.Index(line[from-1:], text); strings.Trim(text, " -:") != "" && 0 <= offset && offset <= 1 {
			r.cells = append(r.cells, tableCell{column, start + from - 1 + offset, start + from - 1 + offset + len(text)})
		}
	}
	return r
}

func (a *Advert) labelsIn(r tableRow) (n int) {
	const anyLabel = wordedFields | measuredFields | dateRoles&^(lexicon.AsJob|lexicon.AsOtherDate) |
		lexicon.AsPrice | lexicon.AsMileage | lexicon.AsVIN | lexicon.AsPlate
	for _, cell := range r.cells {
		if a.spare.Split(a.Source[cell.start:cell.end]); len(a.spare.Tokens) == 0 || strings.ContainsAny(a.spare.Source, "0123456789") {
			continue
		}
		if cue, end := a.lex.CueAt(a.spare.Tokens, 0); cue != nil && (cue.Before.Has(anyLabel) || cue.Unit != 0) && end >= len(a.spare.Tokens)-1 {
			n++
		}
	}
	return n
}

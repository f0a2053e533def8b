package table

import (
	"cmp"
	"strings"
)

// headerWindow is how many rows that are not empty are searched for the header.
const headerWindow = 30

// heading is a row that may be the header.
type heading struct {
	Row
	known, filled int
}

func (t *Table) rate(row Row) heading {
	h := heading{Row: row}
	for _, cell := range row.Cells {
		if strings.TrimSpace(cell) == "" {
			continue
		}
		h.filled++
		if t.opts.Known != nil && t.opts.Known(cell) {
			h.known++
		}
	}
	return h
}

func (h heading) beats(other heading) bool {
	return cmp.Or(h.known-other.known, h.filled-other.filled) > 0
}

// findHeading returns the best of the first rows, the earliest among equals,
// and the error that cut the search short, if any.
func (t *Table) findHeading(rows records) (best heading, err error) {
	seen := 0
	for row, err := range limited(rows) {
		if err != nil {
			return best, err
		}
		h := t.rate(row)
		if h.beats(best) {
			best = h
		}
		if seen += min(h.filled, 1); seen == headerWindow {
			break
		}
	}
	return best, nil
}

func (t *Table) use(h heading, rows records) error {
	if h.filled == 0 {
		return invalid("the file is empty")
	}
	t.Header, t.HeaderLine, t.records = h.Cells, h.Line, rows
	return nil
}

package table

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// headerWindow is how many rows that are not empty are searched for the header.
	headerWindow = 30
	// lateWindow is how many are searched for one that came too late, to say so.
	lateWindow = 2000
	// ratedCells is how many of a row's cells are looked up, which keeps a very wide file quick to refuse.
	ratedCells = 100
	// sureHeader is how many known cells tell a header from a title or a car.
	sureHeader = 2
)

// heading is a row, or two that are joined, that may be the header.
type heading struct {
	Row
	known, filled int
	// rows has the cells as written, which a printout repeats on each page.
	rows [][]string
}

func (t *Table) rate(row Row) heading {
	h := heading{Row: row, rows: [][]string{row.Cells}}
	for _, cell := range row.Cells {
		if strings.TrimSpace(cell) == "" {
			continue
		}
		if h.filled++; h.filled <= ratedCells && t.known(cell) {
			h.known++
		}
	}
	return h
}

// known asks the caller once about each name, since JSON and XML repeat theirs in every row.
func (t *Table) known(name string) bool {
	is, asked := t.asked[name]
	if !asked && t.opts.Known != nil {
		if is = t.opts.Known(name); len(t.asked) < 4*MaxColumns {
			t.asked[name] = is
		}
	}
	return is
}

// essential reports whether any of the names is one that only a row has.
func (t *Table) essential(names ...string) bool {
	return t.opts.Essential != nil && slices.ContainsFunc(names, func(name string) bool { return t.known(name) && t.opts.Essential(name) })
}

func (h heading) beats(other heading) bool {
	return cmp.Or(h.known-other.known, h.filled-other.filled) > 0
}

// firstRows returns up to count rows that are not empty, and the error that cut them short, if any.
func firstRows(rows records, count int) (first []Row, err error) {
	for row, err := range limited(rows) {
		if err != nil {
			return first, err
		}
		if !blank(row.Cells) {
			if first = append(first, row); len(first) == count {
				break
			}
		}
	}
	return first, nil
}

// findHeading returns the best of the first rows, the earliest among equals,
// and the error that cut the search short, if any.
func (t *Table) findHeading(rows records) (best heading, err error) {
	first, err := firstRows(rows, headerWindow)
	at := -1
	for i, row := range first {
		if h := t.rate(row); h.beats(best) {
			best, at = h, i
		}
	}
	if t.opts.Under == nil || best.known == 0 {
		return best, err
	}
	if at > 0 && first[at-1].Line == best.Line-1 && !blank(first[at-1].Cells[1:]) { // a lone first cell is a title
		// Groups may also make a name unknown, as "Purchase" does to "Price".
		if h := t.joined(first[at-1], best.Row); h.known > best.known || hasGroups(first[at-1].Cells) {
			return h, err
		}
	}
	if at+1 < len(first) && first[at+1].Line == best.Line+1 && len(best.Cells) > 1 {
		// A car's row would make the names unknown, as "Fiat" does to "Make".
		below := first[at+1]
		if h := t.joined(best.Row, below); h.known > best.known || h.known == best.known && t.qualifies(below.Cells, h.Cells) {
			return h, err
		}
	}
	return best, err
}

// joined reads two rows as one header. A merged cell has its text in the first of its columns.
func (t *Table) joined(upper, lower Row) heading {
	names := make([]string, max(len(upper.Cells), len(lower.Cells)))
	var group string
	for i := range names {
		above, below := cellAt(upper.Cells, i), cellAt(lower.Cells, i)
		switch group = cmp.Or(above, group); {
		case below == "":
			names[i], group = above, "" // it is merged downwards
		case group == "" || group == below:
			names[i] = below
		default:
			names[i] = t.opts.Under(group, below)
		}
	}
	h := t.rate(Row{Line: lower.Line, Cells: names})
	h.rows = [][]string{upper.Cells, lower.Cells}
	return h
}

func cellAt(cells []string, i int) string {
	if i >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[i])
}

// hasGroups reports whether a row has several labels, of which one spans columns, and no figure as a title's date would be.
func hasGroups(cells []string) bool {
	labels, spans := 0, false
	for i := range cells {
		if cell := cellAt(cells, i); cell != "" && (i == 0 || cell != cellAt(cells, i-1)) {
			labels, spans = labels+1, spans || i > labels
		}
	}
	return labels > 1 && spans && !hasFigure(cells)
}

// qualifies reports whether a row adds to known names, as a row of units does, and holds no figure.
func (t *Table) qualifies(cells, names []string) bool {
	for i := range cells {
		if cellAt(cells, i) != "" && t.known(names[i]) {
			return !hasFigure(cells)
		}
	}
	return false
}

// hasFigure passes over digits after letters, as in cm3 and CO2.
func hasFigure(cells []string) bool {
	return slices.ContainsFunc(strings.Fields(strings.Join(cells, " ")), func(word string) bool { return '0' <= word[0] && word[0] <= '9' })
}

func (t *Table) use(h heading, rows records) error {
	if h.filled == 0 {
		return invalid("the file is empty")
	}
	t.Header, t.HeaderLine, t.headerRows, t.records = h.Cells, h.Line, h.rows, rows
	return nil
}

// repeatsHeader reports whether a row is one of the header's, give or take empty cells at the end.
func (t *Table) repeatsHeader(cells []string) bool {
	return slices.ContainsFunc(t.headerRows, func(header []string) bool {
		n := min(len(header), len(cells))
		return slices.Equal(header[:n], cells[:n]) && blank(header[n:]) && blank(cells[n:])
	})
}

// Explain takes the caller's reason for refusing the header. If the real header
// is further down than was searched, it returns an error that says so instead.
func (t *Table) Explain(refusal error) error {
	if t.rate(Row{Cells: t.Header}).known >= sureHeader {
		return refusal
	}
	for _, rows := range t.readings {
		first, _ := firstRows(rows, lateWindow) // a fault further down is not the cause
		for _, row := range first[min(headerWindow, len(first)):] {
			if len(row.Cells) >= sureHeader && !hasFigure(row.Cells) && t.rate(row).known >= sureHeader {
				return invalid("line %d: the header is too far down; it must be among the first %d rows that are not empty, so delete those above it", row.Line, headerWindow)
			}
		}
	}
	return refusal
}

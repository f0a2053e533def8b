package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"strings"
)

// noSeparator stands in for the separator of a file with one column, whose rows
// may hold commas. No text that passes checkText has it.
const noSeparator = 0

// openDelimited takes the separator that gives the best header.
func (t *Table) openDelimited(text source) error {
	var best heading
	var failure, wide error
	for i, separator := range []byte{',', ';', '\t', '|'} {
		t.readings = append(t.readings, delimited(text, separator))
		h, err := t.findHeading(t.readings[i])
		if i == 0 || h.beats(best) {
			best, failure, t.Separator = h, err, separator
		}
		if errors.Is(err, errTooWide) { // which the wrong separators take for one column
			wide = err
		}
	}
	if err := cmp.Or(failure, wide); err != nil && best.known < sureHeader {
		return err // with a good header, Rows reports it: the caller may yet set the encoding
	}
	if len(best.Cells) == 1 {
		t.Separator = noSeparator
	}
	return t.use(best, delimited(text, t.Separator))
}

// delimited reads CSV. Package encoding/csv will not do: it either refuses the
// inch mark in 19" alloys or lets a stray quote swallow the rows after it, and
// it has no limit on a row's size.
func delimited(text source, separator byte) records {
	return func(yield func(Row, error) bool) {
		r, err := text()
		if err != nil {
			yield(Row{}, err)
			return
		}
		s := splitter{lines: bufio.NewScanner(r), separator: separator}
		s.lines.Buffer(make([]byte, 32<<10), MaxRowBytes)
		s.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			advance, line := scanLine(data, atEOF)
			s.unended = advance == len(line)
			return advance, line, nil
		})
		for s.nextRow() {
			row := s.row()
			if s.err != nil {
				break
			}
			if !yield(row, nil) {
				return
			}
		}
		if s.err != nil {
			yield(Row{}, s.err)
		}
	}
}

// scanLine splits at LF, CRLF or a lone CR.
func scanLine(data []byte, atEOF bool) (advance int, line []byte) {
	// Two vectorised searches are faster than bytes.IndexAny.
	first, _, found := bytes.Cut(data, []byte("\n"))
	i := bytes.IndexByte(first, '\r')
	if i < 0 && found {
		i = len(first)
	}
	switch {
	case i < 0 && atEOF && len(data) > 0:
		return len(data), data
	case i < 0, data[i] == '\r' && i+1 == len(data) && !atEOF:
		return 0, nil
	case bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2, data[:i]
	default:
		return i + 1, data[:i]
	}
}

type splitter struct {
	lines     *bufio.Scanner
	separator byte
	line      int    // the number of the last line read
	rest      string // what is left of that line
	start     int    // the line on which the row began
	size      int    // the row's bytes so far
	unended   bool   // the last line read had no line end
	err       error
}

func (s *splitter) nextRow() bool {
	s.start, s.size = s.line+1, 0
	return s.nextLine()
}

func (s *splitter) nextLine() bool {
	if !s.lines.Scan() {
		if err := s.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			s.err = rowTooLong(s.start)
		} else if err != nil {
			s.err = damaged(err)
		}
		return false
	}
	s.line++
	s.rest = s.lines.Text()
	s.size += len(s.rest) + 1
	s.err = checkText(s.lines.Bytes(), s.line)
	return s.err == nil
}

func (s *splitter) row() Row {
	cells := make([]string, 0, min(strings.Count(s.rest, string(s.separator))+1, MaxColumns))
	for s.err == nil {
		cells = append(cells, unguard(s.cell()))
		if len(cells) > MaxColumns {
			s.err = tooWide(s.start)
		}
		if s.rest == "" {
			break
		}
		s.rest = s.rest[1:]
	}
	return Row{Line: s.start, Cells: cells, Cut: s.unended}
}

// NeedsGuard reports whether a spreadsheet would run a cell of a text file as a
// formula, or would once the apostrophes in front were gone. A writer puts one more there.
func NeedsGuard(cell string) bool {
	text := strings.TrimLeft(strings.TrimLeft(cell, "'"), " \t\r\n")
	return text != "" && strings.ContainsAny(text[:1], "=+-@")
}

func unguard(cell string) string {
	if text, ok := strings.CutPrefix(cell, "'"); ok && NeedsGuard(text) {
		return text
	}
	text, _ := literal(cell)
	return text
}

// literal returns the text of a formula such as ="00123", by which an export keeps a
// spreadsheet from taking an id for a number. Any other cell it returns as it is.
func literal(cell string) (text string, ok bool) {
	if text, ok = strings.CutPrefix(cell, `="`); ok && text != "" && strings.IndexByte(text, '"') == len(text)-1 {
		return text[:len(text)-1], true
	}
	return cell, false
}

// cell reads up to the next separator or the end of the row.
func (s *splitter) cell() string {
	if text, ok := strings.CutPrefix(strings.TrimPrefix(s.rest, " "), `"`); ok {
		whole, line := s.rest, s.line
		cell, closed := s.quoted(text)
		if closed || s.err != nil {
			return cell
		}
		if s.line > line || s.rest == "" {
			s.err = invalid("line %d: a quote is opened and not closed", line)
			return ""
		}
		s.rest = whole // the quotes are part of the text, as in: "Fire" 1.2
	}
	end := strings.IndexByte(s.rest, s.separator)
	if end < 0 {
		end = len(s.rest)
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell
}

// quoted reads from after an opening quote, over line ends if need be, and
// reports whether the closing quote also ends the cell.
func (s *splitter) quoted(text string) (cell string, closed bool) {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, `"`)
		b.WriteString(before)
		switch {
		case !found:
			if s.rest = ""; s.size > MaxRowBytes || !s.nextLine() {
				return "", false
			}
			b.WriteByte('\n')
			text = s.rest
		case strings.HasPrefix(after, `"`):
			b.WriteByte('"')
			text = after[1:]
		default:
			s.rest = strings.TrimLeft(after, " ")
			return b.String(), s.rest == "" || s.rest[0] == s.separator
		}
	}
}

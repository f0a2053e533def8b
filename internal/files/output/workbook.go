package output

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	// choicesSheet is hidden, and has a row for each drop-down list. A list within
	// the rule itself may have only 255 characters, and no comma.
	choicesSheet = "answers"
	// maxDropDowns is the most that Excel opens.
	maxDropDowns = 65_534
)

// workbook is XLSX, where a cell typed as text is never run.
type workbook struct {
	w      *Writer
	book   *excelize.File
	stream *excelize.StreamWriter
	rows   int
	// styles has the id in this book of each format that was copied.
	styles    map[*excelize.Style]int
	dropDowns []*dropDown
	byChoices map[string]*dropDown
}

// dropDown is a list of choices, and the cells that offer it.
type dropDown struct{ choices, cells []string }

func newWorkbook(w *Writer, opts Options) (format, error) {
	b := &workbook{w: w, book: excelize.NewFile(), styles: map[*excelize.Style]int{nil: 0}, byChoices: map[string]*dropDown{}}
	err := b.book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &opts.From1904})
	if err == nil {
		b.stream, err = b.book.NewStreamWriter(b.book.GetSheetName(0))
	}
	if err != nil {
		return b, err
	}
	return b, b.write(w.header())
}

func (b *workbook) write(row Row) (err error) {
	if b.rows++; b.rows > excelize.TotalRows {
		return fmt.Errorf("%w: line %d: there are too many rows for XLSX; write CSV instead", vehicle.ErrInvalid, cmp.Or(row.From.Line, b.rows))
	}
	values := make([]any, len(row.Cells)) // as excelize takes them
	for i, cell := range row.Cells {
		if utf8.RuneCountInString(cell) > excelize.TotalCellChars {
			return fmt.Errorf("%w: line %d: a cell is too long for XLSX; write CSV instead", vehicle.ErrInvalid, cmp.Or(row.From.Line, b.rows))
		}
		if values[i], err = b.value(i, cell, row.From.Stored); err != nil {
			return err
		}
	}
	if len(row.Choices) > 0 {
		b.offer(row.Choices, row.ChoiceColumn)
	}
	return b.stream.SetRow("A"+strconv.Itoa(b.rows), values)
}

// whole leaves out what a spreadsheet would spoil: leading zeros, and codes too long to show.
var whole = regexp.MustCompile(`^(0|[1-9]\d{0,9})$`)

// value gives a cell from a workbook its own type, and guesses that of one from text.
func (b *workbook) value(i int, cell string, stored []table.Stored) (value any, err error) {
	copied := b.w.column(i).Copied
	switch typed := copied && i < len(stored); {
	case cell == "":
		return nil, nil
	case typed && stored[i].Kind == table.Truth:
		return stored[i].Number != 0, nil
	case typed && stored[i].Kind == table.Number:
		style, known := b.styles[stored[i].Format]
		if !known {
			style, err = b.book.NewStyle(stored[i].Format)
			b.styles[stored[i].Format] = style
		}
		return excelize.Cell{StyleID: style, Value: stored[i].Number}, err
	case b.w.numeric(i, cell), copied && !typed && whole.MatchString(cell):
		return strconv.ParseFloat(cell, 64)
	}
	return cell, nil
}

func (b *workbook) offer(choices []string, column int) {
	key := strings.Join(choices, "\n")
	list := b.byChoices[key]
	if list == nil {
		if len(b.dropDowns) == maxDropDowns {
			return
		}
		list = &dropDown{choices: choices}
		b.byChoices[key], b.dropDowns = list, append(b.dropDowns, list)
	}
	name, _ := excelize.CoordinatesToCellName(column+1, b.rows) // both are within the sheet
	list.cells = append(list.cells, name)
}

func (b *workbook) addDropDowns() error {
	if _, err := b.book.NewSheet(choicesSheet); err != nil {
		return err
	}
	for i, list := range b.dropDowns {
		last, _ := excelize.CoordinatesToCellName(len(list.choices), i+1, true) // both are within the sheet
		rule := excelize.NewDataValidation(true)
		rule.Sqref = strings.Join(list.cells, " ")
		rule.SetSqrefDropList(fmt.Sprintf("%s!$A$%d:%s", choicesSheet, i+1, last))
		if err := cmp.Or(b.book.SetSheetRow(choicesSheet, "A"+strconv.Itoa(i+1), &list.choices), b.book.AddDataValidation(b.stream.Sheet, rule)); err != nil {
			return err
		}
	}
	return b.book.SetSheetVisible(choicesSheet, false)
}

func (b *workbook) finish() error {
	if len(b.dropDowns) > 0 {
		if err := b.addDropDowns(); err != nil {
			return err
		}
	}
	if err := b.stream.Flush(); err != nil {
		return err
	}
	return b.book.Write(b.w.buffer)
}

func (b *workbook) close() error { return b.book.Close() }

package table

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Stored is how a workbook holds a cell. Package excelize shows a cell's text as it
// streams a sheet, but tells its type or formula only with the whole sheet in memory.
type Stored struct {
	Kind Kind
	// Number is the value of a [Number] or a [Truth], and Format how a number is shown, if it says.
	Number float64
	Format *excelize.Style
	// literal is the text of a formula such as ="00123", which needs no saved result.
	literal string
}

// Kind is the type of a workbook's cell.
type Kind int

// The kinds. A date is a number with a format.
const (
	Text Kind = iota
	Number
	Truth
	// Unsaved is a formula whose result is not in the file, as scripts write them. It is empty in the row.
	Unsaved
)

// storedRows reads a sheet's rows beside excelize.
type storedRows struct {
	*sheetFile
	xml *xml.Decoder
	// line is the number of the row in cells.
	line  int
	cells []Stored
}

func (f *sheetFile) rows() *storedRows {
	return &storedRows{sheetFile: f, xml: xml.NewDecoder(bytes.NewReader(f.content))}
}

// at returns the cells of a line. The lines must be asked for in order.
func (r *storedRows) at(line int) ([]Stored, error) {
	for r.line < line {
		token, err := r.xml.Token()
		if errors.Is(err, io.EOF) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "row" {
			if err := r.readRow(&start); err != nil {
				return nil, err
			}
		}
	}
	if r.line > line {
		return nil, nil
	}
	return r.cells, nil
}

// xmlCell is a cell as the file has it.
type xmlCell struct {
	Name    string  `xml:"r,attr"`
	Type    string  `xml:"t,attr"`
	Style   int     `xml:"s,attr"`
	Formula *string `xml:"f"`
	Value   *string `xml:"v"`
}

func (r *storedRows) readRow(start *xml.StartElement) error {
	var row struct {
		Line  int       `xml:"r,attr"`
		Cells []xmlCell `xml:"c"`
	}
	if err := r.xml.DecodeElement(&row, start); err != nil {
		return err
	}
	r.line, r.cells = cmp.Or(row.Line, r.line+1), nil
	for _, c := range row.Cells {
		column, _, _ := excelize.CellNameToCoordinates(c.Name) // a cell without a name follows the last
		if column > MaxColumns {
			break
		}
		r.cells = append(r.cells, make([]Stored, max(column-1-len(r.cells), 0))...)
		r.cells = append(r.cells, r.stored(c))
	}
	return nil
}

func (r *storedRows) stored(c xmlCell) Stored {
	if c.Formula != nil {
		if text, ok := literal("=" + strings.TrimPrefix(*c.Formula, "=")); ok {
			return Stored{literal: text}
		}
	}
	value := *cmp.Or(c.Value, new(""))
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case c.Formula != nil && (c.Value == nil || value == "" && c.Type != "str" || value == "0" && r.uncalculated):
		return Stored{Kind: Unsaved}
	case err == nil && c.Type == "b":
		return Stored{Kind: Truth, Number: number}
	case err == nil && (c.Type == "" || c.Type == "n"):
		return Stored{Kind: Number, Number: number, Format: r.format(c.Style)}
	}
	return Stored{}
}

func (f *sheetFile) format(style int) *excelize.Style {
	format, known := f.formats[style]
	if !known {
		if s, err := f.book.GetStyle(style); err == nil && (s.NumFmt != 0 || s.CustomNumFmt != nil) {
			format = &excelize.Style{NumFmt: s.NumFmt, DecimalPlaces: s.DecimalPlaces, CustomNumFmt: s.CustomNumFmt, NegRed: s.NegRed}
		}
		f.formats[style] = format
	}
	return format
}

package table

import (
	"bytes"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

// openWorkbook takes the visible sheet with the best header. It refuses to
// choose between sheets that both look like the table wanted.
func (t *Table) openWorkbook(r io.Reader) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return damaged(err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxFileBytes, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return damaged(err)
	}
	t.closers = append(t.closers, book)

	var best heading
	var chosen string
	var tables []string
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name)
		if named := strings.EqualFold(name, t.opts.Sheet); !named && (t.opts.Sheet != "" || !visible) {
			continue
		}
		h, err := t.findHeading(worksheet(book, name))
		if err != nil {
			return err
		}
		if chosen == "" || h.beats(best) {
			best, chosen = h, name
		}
		if h.known >= 2 {
			tables = append(tables, name)
		}
	}
	switch {
	case len(tables) > 1:
		return severalTables(tables)
	case chosen == "":
		return invalid("the workbook has no sheet %.60q, only %.60q", t.opts.Sheet, book.GetSheetList())
	}
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil {
		t.From1904 = *props.Date1904
	}
	file, err := findSheetFile(data, book, chosen)
	if err != nil { // its parts are not where every known program puts them, so only its text can be read
		return t.use(best, worksheet(book, chosen))
	}
	return t.use(best, t.withStored(worksheet(book, chosen), file))
}

// withStored adds how each cell is stored, if the caller asks or the sheet has formulas.
func (t *Table) withStored(rows records, file *sheetFile) records {
	hasFormulas := file.hasFormulas()
	return func(yield func(Row, error) bool) {
		if !hasFormulas && !t.KeepTypes {
			rows(yield)
			return
		}
		stored, err := file.rows()
		if err != nil {
			yield(Row{}, damaged(err))
			return
		}
		defer stored.Close()
		for row, err := range rows {
			if err == nil {
				if row.Stored, err = stored.at(row.Line); err != nil {
					err = damaged(err)
				}
			}
			for i := range row.Cells {
				if row.Unsaved(i) {
					row.Cells[i] = ""
				}
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// worksheet reads cells as the spreadsheet shows them. A formula gives its saved result.
func worksheet(book *excelize.File, name string) records {
	return func(yield func(Row, error) bool) {
		rows, err := book.Rows(name)
		if err != nil {
			yield(Row{}, damaged(err))
			return
		}
		defer rows.Close()
		for line := 1; rows.Next(); line++ {
			cells, err := rows.Columns()
			switch {
			case err != nil:
				err = damaged(err)
			case len(cells) > MaxColumns:
				err = tooWide(line)
			case size(cells) > MaxRowBytes:
				err = rowTooLong(line)
			}
			if !yield(Row{Line: line, Cells: cells}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(Row{}, damaged(err))
		}
	}
}

func size(cells []string) (bytes int) {
	for _, cell := range cells {
		bytes += len(cell)
	}
	return bytes
}

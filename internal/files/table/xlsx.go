package table

import (
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

// openWorkbook takes the visible sheet with the best header. It refuses to
// choose between sheets that both look like the table wanted.
func (t *Table) openWorkbook(r io.Reader) error {
	// With no part unzipped to a temporary file, an interrupted program leaves none behind.
	book, err := excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: MaxFileBytes, UnzipXMLSizeLimit: MaxFileBytes, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return damaged(err)
	}
	t.closers = append(t.closers, book)

	var best heading
	var chosen records
	var tables []string
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name)
		if named := strings.EqualFold(name, t.opts.Sheet); !named && (t.opts.Sheet != "" || !visible) {
			continue
		}
		rows, err := t.openSheet(book, name)
		if err != nil {
			return err
		}
		t.readings = append(t.readings, rows)
		h, err := t.findHeading(rows)
		if err != nil {
			return err
		}
		if chosen == nil || h.beats(best) {
			best, chosen = h, rows
		}
		if h.known >= sureHeader {
			tables = append(tables, name)
		}
	}
	switch {
	case len(tables) > 1:
		return severalTables(tables)
	case chosen == nil:
		return invalid("the workbook has no sheet %.60q, only %.60q", t.opts.Sheet, book.GetSheetList())
	}
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil {
		t.From1904 = *props.Date1904
	}
	return t.use(best, chosen)
}

func (t *Table) openSheet(book *excelize.File, name string) (records, error) {
	file, err := findSheetFile(book, name)
	if err != nil { // its parts are not where every known program puts them, so only its text can be read
		return worksheet(book, name), nil //nolint:nilerr // as said
	}
	if file.dropEmptyRows() > excelize.TotalRows {
		return nil, invalid("the sheet %.60q has more rows than a workbook's limit of %d", name, excelize.TotalRows)
	}
	return t.withStored(worksheet(book, name), file), nil
}

// withStored adds how each cell is stored, if the caller asks or the sheet has formulas.
func (t *Table) withStored(rows records, file *sheetFile) records {
	hasFormulas := file.hasFormulas()
	return func(yield func(Row, error) bool) {
		if !hasFormulas && !t.KeepTypes {
			rows(yield)
			return
		}
		stored := file.rows()
		for row, err := range rows {
			if err == nil {
				if row.Stored, err = stored.at(row.Line); err != nil {
					err = damaged(err)
				}
			}
			for i := range row.Cells {
				if i < len(row.Stored) && row.Stored[i].literal != "" {
					row.Cells[i] = row.Stored[i].literal
				} else if row.Unsaved(i) {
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
			for i, cell := range cells {
				cells[i], _ = literal(cell)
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

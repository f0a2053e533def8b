package table

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetFile is the XML of one sheet, as its workbook holds it.
type sheetFile struct {
	book    *excelize.File
	path    string
	content []byte
	formats map[int]*excelize.Style
	// uncalculated says that the workbook's writer put 0 in place of each formula's result.
	uncalculated bool
}

func part(book *excelize.File, path string) []byte {
	value, _ := book.Pkg.Load(path)
	content, _ := value.([]byte)
	return content
}

func findSheetFile(book *excelize.File, name string) (*sheetFile, error) {
	var workbook struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if err := cmp.Or(xml.Unmarshal(part(book, "xl/workbook.xml"), &workbook), xml.Unmarshal(part(book, "xl/_rels/workbook.xml.rels"), &links)); err != nil {
		return nil, err
	}
	f := &sheetFile{book: book, formats: map[int]*excelize.Style{}, uncalculated: workbook.Calculation.OnLoad}
	for _, sheet := range workbook.Sheets {
		for _, link := range links.Relationship {
			if sheet.Name == name && link.ID == sheet.ID {
				var absolute bool
				if f.path, absolute = strings.CutPrefix(link.Target, "/"); !absolute {
					f.path = path.Join("xl", f.path)
				}
			}
		}
	}
	if f.content = part(book, f.path); f.content == nil {
		return nil, errors.New("no such part")
	}
	return f, nil
}

var rowTag = regexp.MustCompile(`<(\w+:)?row[\s>/]`)

// dropEmptyRows takes out the rows that hold only formats, and returns how many rows there
// were. Formatting a whole column leaves a million, and parsing those would take most of a minute.
func (f *sheetFile) dropEmptyRows() (rows int) {
	first := rowTag.FindIndex(f.content)
	if first == nil {
		return 0
	}
	tag := bytes.Clone(f.content[first[0]:first[1]])
	kept, rest := f.content[:first[0]], f.content[first[0]:]
	for rows = 1; ; rows++ {
		size := bytes.Index(rest[len(tag):], tag) + len(tag)
		if size < len(tag) { // the last row, with all that follows it
			break
		}
		// A row without its number is needed to count the next.
		if row := rest[:size]; hasValue(row) || !bytes.Contains(row[:bytes.IndexByte(row, '>')+1], []byte(` r="`)) {
			kept = append(kept, row...)
		}
		rest = rest[size:]
	}
	kept = append(kept, rest...)
	f.content = kept
	f.book.Pkg.Store(f.path, f.content)
	return rows
}

// hasValue looks for the end of a value, a text or a formula. It may say true in vain.
func hasValue(row []byte) bool {
	return bytes.Contains(row, []byte("v>")) || bytes.Contains(row, []byte("t>")) || bytes.Contains(row, []byte("f>"))
}

// hasFormulas is quick, so that a sheet without any is not parsed twice. It may say true in vain.
func (f *sheetFile) hasFormulas() bool {
	return bytes.Contains(f.content, []byte("f>")) // even a shared formula is written out once
}

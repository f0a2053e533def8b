package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trimline-go/trimline/internal/files/preamble"
)

// source opens a file's bytes from the start.
type source func() (io.Reader, error)

// unpack looks through any compression and finds the header.
func (t *Table) unpack(content *io.SectionReader) error {
	fromStart := func() io.Reader { return io.NewSectionReader(content, 0, content.Size()) }
	magic, err := io.ReadAll(io.LimitReader(fromStart(), 4))
	t.Marked = bytes.HasPrefix(magic, []byte("\ufeff"))
	switch {
	case err != nil:
		return err
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		return t.unzip(content)
	case bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		return invalid("the workbook is an old .xls or has a password; save it as .xlsx or CSV without one")
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		return t.openText(func() (io.Reader, error) {
			r, err := gzip.NewReader(fromStart())
			return &capped{r: r, left: MaxFileBytes, err: tooLarge()}, err
		})
	}
	return t.openText(func() (io.Reader, error) { return fromStart(), nil })
}

func (t *Table) unzip(content *io.SectionReader) error {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return damaged(err)
	}
	// Package zip holds each file to its declared size, so the sum can be trusted.
	var size uint64
	for _, f := range archive.File {
		if size += min(f.UncompressedSize64, MaxFileBytes+1); size > MaxFileBytes {
			return tooLarge()
		}
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" }) {
		return t.openWorkbook(content)
	}
	f, err := t.member(archive.File)
	if err != nil {
		return err
	}
	if extension(f.Name) != ".xlsx" {
		return t.openText(func() (io.Reader, error) { return f.Open() })
	}
	r, err := f.Open()
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	return t.openWorkbook(r)
}

// member picks the one table in a zip. An .xml or a .txt file counts only when there is
// nothing else, since it is often a manifest or a note.
func (t *Table) member(files []*zip.File) (*zip.File, error) {
	for _, extensions := range [][]string{{".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx"}, {".xml"}, {".txt"}} {
		var found *zip.File
		var names []string
		for _, f := range files {
			base := path.Base(f.Name)
			if strings.HasPrefix(base, ".") || !slices.Contains(extensions, extension(base)) {
				continue
			}
			if t.opts.Sheet == f.Name || t.opts.Sheet == base {
				return f, nil
			}
			found, names = f, append(names, f.Name)
		}
		if len(names) > 1 {
			return nil, severalTables(names)
		} else if found != nil {
			return found, nil
		}
	}
	return nil, invalid("the zip holds no CSV, TSV, JSON, JSON Lines, XML or XLSX file")
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func severalTables(names []string) error {
	return invalid("the file holds several tables, %.60q; name one with the sheet option, as in --sheet %.60[2]q", names[:min(len(names), 10)], names[0])
}

var (
	jsonStart = regexp.MustCompile(`^\s*(\[\s*[][{]|\{\s*["}])`)
	xmlStart  = regexp.MustCompile(`^\s*<[?!\pL_]`)
)

func (t *Table) openText(raw source) error {
	text := func() (io.Reader, error) {
		r, err := raw()
		if err != nil {
			return nil, damaged(err)
		}
		return transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(t.encoding.NewDecoder())), nil
	}
	r, err := text()
	if err != nil {
		return err
	}
	start, err := io.ReadAll(io.LimitReader(r, preamble.Window))
	if err != nil {
		return damaged(err)
	}
	if jsonStart.Match(start) {
		return t.openJSON(text)
	}
	if xmlStart.Match(start) {
		if bytes.Contains(start, []byte(" encoding=")) {
			t.encoding = encoding.Nop // its own word counts
		}
		return t.openXML(text)
	}
	if what := preamble.Of(start); what != "" {
		return invalid("the JSON comes after %s; remove all that is not JSON", what)
	}
	return t.openDelimited(text)
}

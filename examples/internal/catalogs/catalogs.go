// Package catalogs gives the commands their catalogue flags.
package catalogs

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
)

// notesShown is how many rows of each kind are listed without --all-notes.
const notesShown = 5

// Flags choose a catalogue. Embed them in a kong command with `embed:""`.
type Flags struct {
	Catalog  []string `placeholder:"[CC=]FILE" sep:"none" help:"Catalogue file (CSV, TSV, JSON, JSON Lines or XLSX, zipped or not), or \"starter\", which is the default. Repeat it to combine several; CC= keeps one to a country."`
	Reading  `embed:""`
	AllNotes bool `help:"List every row that was skipped or read in part, not just the first five."`
}

// Reading says how to read a catalogue or any other table.
type Reading struct {
	Encoding string            `placeholder:"NAME" help:"Encoding of a text file, such as windows-1252. The default is UTF-8."`
	Sheet    string            `placeholder:"NAME" help:"Sheet of a workbook, or file in a zip, when there are several."`
	Column   map[string]string `placeholder:"FIELD=HEADER" mapsep:"none" help:"Column that holds a field, as in trim=Typ. May be repeated."`
}

// Open returns the chosen catalogue, or the starter when no file is named. It
// reads cells with the user's own words, and tells notes about anything in the files that was not used.
func (f Flags) Open(words string, notes io.Writer) (match.Catalog, error) {
	if len(f.Catalog) == 0 {
		return catalog.Starter(), nil
	}
	var parts []*catalog.Catalog
	for _, arg := range f.Catalog {
		part, err := f.open(arg, words)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	all, err := catalog.Combine(parts...)
	if err != nil {
		return nil, err
	}
	for _, report := range all.Reports() {
		f.list(notes, report, "skipped", report.Skipped)
		f.list(notes, report, "read in part", report.Incomplete)
		if len(report.UnusedColumns) > 0 {
			fmt.Fprintf(notes, "%s: columns not used: %q (map one with --column FIELD=HEADER)\n", report.File, report.UnusedColumns)
		}
	}
	return all, nil
}

// Reads reports whether a file is one of the catalogues, under any name.
func (f Flags) Reads(path string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(f.Catalog, func(arg string) bool {
		_, path := split(arg)
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}

func split(arg string) (country, path string) {
	if country, path, ok := strings.Cut(arg, "="); ok && len(country) == 2 {
		return country, path
	}
	return "", arg
}

func (f Flags) open(arg, words string) (*catalog.Catalog, error) {
	country, path := split(arg)
	if path == "starter" {
		return catalog.Starter().ForCountry(country)
	}
	c, err := catalog.Open(path, &catalog.Options{Encoding: f.Encoding, Sheet: f.Sheet, Columns: f.Column, Words: words})
	if err != nil {
		return nil, err
	}
	return c.ForCountry(country)
}

func (f Flags) list(w io.Writer, report catalog.Report, what string, notes []catalog.Note) {
	if len(notes) == 0 {
		return
	}
	fmt.Fprintf(w, "%s: %d of %d rows %s\n", report.File, len(notes), report.Rows, what)
	for i, note := range notes {
		if i == notesShown && !f.AllNotes {
			fmt.Fprintf(w, "  and %d more (list them with --all-notes)\n", len(notes)-i)
			break
		}
		fmt.Fprintf(w, "  %s\n", note)
	}
}

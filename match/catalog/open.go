package catalog

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/internal/matching/inmemory"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// Options adjusts how a file is read. Nil and zero values mean the defaults.
type Options struct {
	// Provider names the source of the trims. It defaults to the file's provider
	// column, then to its name without the extension, then to "catalog".
	Provider string
	// Encoding names the encoding of a text file, such as "windows-1252". It
	// defaults to UTF-8, or for an official file to its publisher's.
	Encoding string
	// Sheet names the sheet of a workbook, or the file in a zip, when several could be meant.
	Sheet string
	// Columns maps a field to the header of its column, as in {"trim": "Typ lang"},
	// for headers that are not recognised. An empty header leaves a field out.
	// The fields are id, provider, make, model, trim, finish, engine, generation,
	// year, year_from, year_to, fuel, gearbox, body, drive, cc, kw, hp,
	// cylinders, doors, seats and class. It does not apply to official files.
	Columns map[string]string
	// Words adds the caller's own words for what cells say, as in [vehicle.ParserOptions].
	Words string
}

// Open reads a catalogue from CSV, TSV, JSON, JSON Lines, XML or XLSX, zipped or not.
// The files of the UK's VCA, France's ADEME and the US EPA are recognised by their
// header. Any other needs a make and a model column, headed in English, Italian,
// German, French or Spanish. The catalogue serves every country.
//
// Ids are kept. A row without one gets an id made from its content, which stays
// the same when rows are added or moved, and whatever words are known.
//
// A bad row is skipped and noted in [Catalog.Reports]. A file that is broken, is
// past a limit or has no good row is a [vehicle.ErrInvalid] that names the line.
func Open(path string, opts *Options) (*Catalog, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	c, err := load(f, path, *cmp.Or(opts, &Options{}))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// Read is like [Open] for an upload or an embedded file.
func Read(r io.Reader, opts *Options) (*Catalog, error) {
	return load(r, "", *cmp.Or(opts, &Options{}))
}

// rowReader turns a row into a trim, and says what is wrong with its cells.
type rowReader func(cells []string) (vehicle.Trim, []error)

func load(r io.Reader, path string, opts Options) (*Catalog, error) {
	lex, err := lexicon.New(opts.Words)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", vehicle.ErrInvalid, err)
	}
	known := column.Known(opts.Columns)
	t, err := table.Read(r, table.Options{
		Encoding: opts.Encoding,
		Sheet:    opts.Sheet,
		Known:    func(header string) bool { return known(header) || officialHeader(header) },
	})
	if err != nil {
		return nil, err
	}
	defer t.Close()

	l := loader{Builder: inmemory.NewBuilder(expectedTrims(t)), provider: opts.Provider, fallback: providerOf(path), report: Report{File: path}}
	l.cells, l.contents = newCellReader(lex), map[string]string{}
	if official, ok := recognize(t.Header); ok {
		l.read, l.report.Layout = official.reader(t.Header, l.cells.value), official.name
		err = t.SetEncoding(cmp.Or(opts.Encoding, official.encoding))
	} else {
		l.read, l.report.UnusedColumns, err = ownLayout(t, opts.Columns, l.cells.value)
	}
	if err != nil {
		return nil, t.Explain(err)
	}
	return l.load(t)
}

// expectedTrims guesses from a file's size, at about 8 bytes a cell. The cap keeps a wrong guess cheap.
func expectedTrims(t *table.Table) int {
	return int(min(t.Size/int64(8*len(t.Header)), 50_000))
}

func ownLayout(t *table.Table, byHand map[string]string, words column.Words) (read rowReader, unused []string, err error) {
	layout, err := column.Place(t.Header, byHand, words)
	if err != nil {
		return nil, nil, err
	}
	for _, field := range []column.Field{column.Make, column.Model} {
		if !layout.Has(field) {
			return nil, nil, fmt.Errorf("%w: line %d: no column is known to hold the %s; map one by hand, as in --column %[3]s=HEADER; the columns are %s",
				vehicle.ErrInvalid, max(t.HeaderLine, 1), field, column.List(t.Header))
		}
	}
	return layout.Trim, layout.UnusedByTrim(), nil
}

func providerOf(path string) string {
	name := filepath.Base(path)
	if ext := strings.ToLower(filepath.Ext(name)); ext == ".zip" || ext == ".gz" {
		name = name[:len(name)-len(ext)]
	}
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), inmemory.DefaultProvider)
}

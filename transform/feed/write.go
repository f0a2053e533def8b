package feed

import (
	"cmp"
	"io"
	"iter"
	"strings"

	"github.com/trimline-go/trimline/internal/files/output"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/vehicle"
)

// Format is a kind of file that [Write] makes.
type Format string

// The formats. Reading one of the first three gives the same vehicles again.
const (
	CSV       Format = "csv"
	XLSX      Format = "xlsx"
	JSONLines Format = "jsonl"
	// Meta is the CSV of an automotive inventory catalogue.
	Meta Format = "meta"
	// Google is the TSV of a vehicle listings feed.
	Google Format = "google"
)

// WriteOptions says what to write. Nil and zero values mean the defaults.
type WriteOptions struct {
	// Format defaults to [CSV].
	Format Format
	// The rest is for [Meta] and [Google], which need an address and a link for every car.
	// Country is the dealer's, and Dealer fills the gaps of each car's own.
	Country string
	Dealer  vehicle.Dealer
	// URL is the page of a car that has none, with {id}, {vin} or {stock} where its key goes.
	URL string
}

// WriteReport says what was written.
type WriteReport struct {
	Written int
	// Lacking lists the vehicles that were left out.
	Lacking []Lack
}

// Lack is a vehicle that a format cannot take.
type Lack struct {
	Vehicle vehicle.Vehicle
	// Columns are the required ones, by the format's names, that it has no value for.
	Columns []string
}

// outColumn is a column of a format.
type outColumn struct {
	name              string
	numeric, required bool
	// excused, if set, names the vehicles of which a required column is not required.
	excused func(v *vehicle.Vehicle) bool
	cell    func(v *vehicle.Vehicle) string
}

// Write writes vehicles as a feed, and stops at the first error of the sequence.
// Nothing is invented: a vehicle that lacks what its format requires is left out
// and reported. Bad options are a [vehicle.ErrInvalid], before anything is written.
func Write(w io.Writer, vehicles iter.Seq2[vehicle.Vehicle, error], opts *WriteOptions) (report WriteReport, err error) {
	f, err := newFormat(*cmp.Or(opts, &WriteOptions{}))
	if err != nil {
		return report, err
	}
	columns := make([]output.Column, len(f.columns))
	for i, c := range f.columns {
		columns[i] = output.Column{Name: c.name, Numeric: c.numeric}
	}
	out, err := output.New(w, columns, f.file)
	if err != nil {
		return report, err
	}
	defer out.Close()
	for v, err := range vehicles {
		if err != nil {
			return report, err
		}
		cells, lacking := f.row(v.Clone())
		if lacking != nil {
			report.Lacking = append(report.Lacking, Lack{v, lacking})
			continue
		}
		if err := out.Write(output.Row{Cells: cells}); err != nil {
			return report, err
		}
		report.Written++
	}
	return report, out.Finish()
}

// format is how one kind of feed is written.
type format struct {
	WriteOptions
	file    output.Options
	columns []outColumn
	// own reads the rows back, for a format that must lose nothing.
	own *layout
}

func newFormat(opts WriteOptions) (f *format, err error) {
	f = &format{WriteOptions: opts}
	if f.Country = countryNamed(opts.Country); f.Country == "" && opts.Country != "" {
		return nil, invalid("unknown country %.40q; use a two-letter code such as it, uk or nl", opts.Country)
	}
	sample := vehicle.Vehicle{Make: "any", Model: "any", Listing: vehicle.Listing{URL: opts.URL, Dealer: opts.Dealer}}
	if _, err := sample.Normalize(); err != nil {
		return nil, err
	}
	switch kind := cmp.Or(opts.Format, CSV); kind {
	case Meta:
		f.file, f.columns = output.Options{Format: "csv", ForMachines: true}, f.metaColumns()
	case Google:
		f.file, f.columns = output.Options{Format: "tsv", ForMachines: true}, f.googleColumns()
	case CSV, XLSX, JSONLines:
		f.file, f.columns = output.Options{Format: string(kind)}, ownColumns()
		header := make([]string, len(f.columns))
		for i, c := range f.columns {
			header[i] = c.name
		}
		f.own, err = newLayout(header, nil, Options{})
	default:
		err = invalid("unknown format %.40q; use csv, xlsx, jsonl, meta or google", kind)
	}
	return f, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// row returns a vehicle's cells, or the required columns that it lacks.
func (f *format) row(v vehicle.Vehicle) (cells, lacking []string) {
	if v.ExternalID = samecar.Number(&v); f.own != nil {
		settle(&v)
	} else {
		parts.Fill(&v, &vehicle.Vehicle{Listing: vehicle.Listing{Dealer: f.Dealer, URL: f.link(&v)}})
	}
	for _, c := range f.columns {
		cell := lineEnds.Replace(c.cell(&v))
		if cells = append(cells, cell); cell == "" && c.required && (c.excused == nil || !c.excused(&v)) {
			lacking = append(lacking, c.name)
		}
	}
	if f.own != nil {
		cells[len(cells)-1] = f.own.remainder(cells, &v)
	}
	return cells, lacking
}

package sqlstock

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/vehicle"
)

// firstBatch is how many rows share an import's first transaction, few enough that the
// tenant's other writers hardly wait. Each commit writes most of every index
// again, so in a long feed the batches double up to largestBatch.
const firstBatch, largestBatch = 500, 2000

const maxSourceBytes = 128

// ImportRequest is a feed to load.
type ImportRequest struct {
	// Source names the feed, in any letter case, and must be the same each time
	// that feed is loaded. It defaults to "feed".
	Source string
	// Rows yields the feed. An error fails that row alone, under the row's Line.
	Rows iter.Seq2[Row, error]

	// Snapshot declares the feed complete, so that the cars which it listed before
	// and now leaves out become sold. One that is [ImportReport.Unusual] is a
	// [vehicle.ErrConflict] and changes nothing, unless it is Confirmed.
	Snapshot, Confirmed bool
	// DryRun reports what would change, and changes nothing.
	DryRun bool
	// Each, if set, is told of every row that changes a car or is about a sold one,
	// and with a zero row of every car that a snapshot retires. Before has no id for
	// a car that was not in stock. The change is not committed yet, and Each must not use the store.
	Each func(row Row, before, after vehicle.Vehicle)
}

// Row is one vehicle of a feed.
type Row struct {
	Vehicle vehicle.Vehicle
	// Raw is the row as the feed had it, kept as evidence. It defaults to the vehicle's JSON.
	Raw string
	// Line is where the row starts in its file.
	Line int
	// Unread lists the JSON paths, such as "price" or "extra", about which the row
	// says nothing. A car in stock keeps those values.
	Unread []string
	// Inferred has values that the feed did not state, such as a body read from the VIN.
	// They fill the car's gaps, and give way to any that a feed or the dealer states.
	// They are no evidence: what follows from a row is no second witness to it.
	Inferred vehicle.Vehicle
}

// ImportReport says what became of a feed's rows. Each row is in one of Added,
// Updated, Unchanged, Sold and Failed.
type ImportReport struct {
	Added, Updated, Unchanged int
	// Sold counts the rows that say that their car is sold, and Retired the cars that a snapshot left out.
	Sold, Retired int
	// Unusual is set for a snapshot that retires or reprices more than a quarter of
	// the feed's cars on sale, and more than one, or has no car at all. It says which.
	Unusual string
	// Failed lists the rows that were left out, in the feed's order.
	Failed []RowError
	// Kept lists the rows that brought a new value for something the dealer had entered.
	Kept []KeptFields
}

// RowError is why one row of a feed was left out.
type RowError struct {
	Line int
	Err  error
}

// Error gives the line and the reason.
func (e RowError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the reason.
func (e RowError) Unwrap() error { return e.Err }

// KeptFields names the dealer's own values that stood against one row of a feed.
type KeptFields struct {
	Line      int
	VehicleID int64
	// Fields are JSON paths in [vehicle.Vehicle], such as "price".
	Fields []string
}

// Import loads a feed. A row belongs to the vehicle with its VIN or, when one of
// the two has no VIN, with its external id or its plate; otherwise it adds a vehicle.
// A row with no such key fails, and so do one with the external id of another
// car and a second, different row for one vehicle.
//
// A feed changes only the fields in which it differs from its own last row for
// that vehicle. So an unchanged feed changes nothing, and between two feeds the
// latest change wins. No feed changes what the dealer gave to [Store.Add] or
// [Store.Update], adds a sold car, or puts one back on sale.
//
// Rows are committed in batches. If the database fails or the context ends,
// Import returns the error with the report of what was committed, and running it
// again completes the work. A snapshot or a dry run is one transaction instead,
// for which the tenant's other writers wait.
func (s *Store) Import(ctx context.Context, scope vehicle.Scope, req ImportRequest) (ImportReport, error) {
	source, err := feedSource(req.Source)
	if err != nil {
		return ImportReport{}, err
	}
	if req.Rows == nil {
		return ImportReport{}, fmt.Errorf("%w: an import needs rows", vehicle.ErrInvalid)
	}
	im := importer{ImportRequest: req, met: map[int64]sighting{}, seed: maphash.MakeSeed()}
	if im.Source = source; req.Snapshot || req.DryRun {
		return im.loadWhole(ctx, s, scope)
	}
	for batch := range batches(req.Rows) {
		committed := im.report
		if err := s.write(ctx, scope, func(w *writer) error { return im.load(w, batch) }); err != nil {
			return committed, err
		}
	}
	return im.report, nil
}

// checkedRow is a row with its vehicle normalised, or the reason that it cannot be.
type checkedRow struct {
	Row
	// document is the vehicle as JSON, and inference a hash of what was inferred, or 0 for nothing.
	document  string
	inference int64
	err       error
}

func check(row Row, err error) checkedRow {
	checked := checkedRow{Row: row, err: err}
	if err == nil {
		checked.err = checked.complete()
	}
	return checked
}

func (r *checkedRow) complete() (err error) {
	v, err := admit(r.Vehicle)
	if err != nil {
		return err
	}
	if v.VIN == "" && v.ExternalID == "" && samecar.Plate(&v) == "" {
		return fmt.Errorf("%w: the row has neither a VIN nor a stock number nor a plate, so it could not be recognised next time", vehicle.ErrInvalid)
	}
	r.Vehicle = v
	if r.document, err = encode(&r.Vehicle); err != nil {
		return err
	}
	inferred, err := encode(&r.Inferred)
	if inferred != "{}" {
		r.inference = int64(crc32.ChecksumIEEE([]byte(inferred))) + 1
	}
	return err
}

// batches reads and checks rows ahead of their transaction, so that a slow feed holds no lock.
func batches(rows iter.Seq2[Row, error]) iter.Seq[[]checkedRow] {
	return func(yield func([]checkedRow) bool) {
		batch := make([]checkedRow, 0, firstBatch)
		for row, err := range rows {
			if batch = append(batch, check(row, err)); len(batch) == cap(batch) {
				if !yield(batch) {
					return
				}
				batch = make([]checkedRow, 0, min(2*len(batch), largestBatch))
			}
		}
		yield(batch)
	}
}

func feedSource(name string) (string, error) {
	if len(name) > maxSourceBytes || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf("%w: a source's name is plain text of at most %d bytes", vehicle.ErrInvalid, maxSourceBytes)
	}
	return cmp.Or(fold(strings.TrimSpace(name)), "feed"), nil
}

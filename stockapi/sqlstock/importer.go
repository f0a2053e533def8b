package sqlstock

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// importer is one run of [Store.Import].
type importer struct {
	ImportRequest
	report ImportReport
	// met holds the vehicles that this run has had a row for, by id.
	met  map[int64]sighting
	seed maphash.Seed
	// ahead is what was prepared for the batch in hand.
	ahead *lookahead
	snapshotTally
}

// sighting is the line of a row and the hash of its document.
type sighting struct {
	line int
	hash uint64
}

// listed is a vehicle in stock as a feed knows it. An id of 0 stands for none.
type listed struct {
	id   int64
	vin  string
	sold bool
	// last is the feed's last document for it, or "{}", and inference is as in [checkedRow].
	last      string
	inference int64
}

// flushEvery is after how many rows the queued ones are written, so that this overlaps the [lookahead].
const flushEvery = 50

func (im *importer) load(w *writer, batch []checkedRow) (err error) {
	if im.ahead, err = im.lookAhead(w, batch); err != nil {
		return err
	}
	defer im.ahead.stop()
	for i := range batch {
		row, err := &batch[i], batch[i].err
		if err == nil {
			// A row is refused before its first write, so its failure leaves nothing to undo.
			err = im.loadRow(w, row)
			if err != nil && !errors.Is(err, vehicle.ErrInvalid) && !errors.Is(err, vehicle.ErrConflict) {
				return err
			}
		}
		if err != nil {
			im.report.Failed = append(im.report.Failed, RowError{row.Line, err})
			im.spare(row)
		}
		if i%flushEvery == flushEvery-1 {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return w.flush()
}

func (im *importer) loadRow(w *writer, row *checkedRow) error {
	known, err := im.identify(w, row)
	if err != nil {
		return err
	}
	this, sold := sighting{row.Line, maphash.String(im.seed, row.document)}, row.Vehicle.Status == vehicle.Sold
	count := &im.report.Unchanged
	switch first, repeated := im.met[known.id]; {
	case repeated && first.hash != this.hash:
		return fmt.Errorf("%w: line %d has the same vehicle with other values", vehicle.ErrConflict, first.line)
	case repeated, known.last == row.document && known.inference == row.inference && !known.sold && !sold:
	case known.id == 0 && sold:
		im.tell(&row.Row, vehicle.Vehicle{}, row.Vehicle)
	case known.id == 0:
		count = &im.report.Added
		known.id, err = im.add(w, row)
	default:
		count, err = im.update(w, known, row)
	}
	if err != nil {
		return err
	}
	if sold {
		count = &im.report.Sold
	}
	if *count++; known.id != 0 {
		im.met[known.id] = cmp.Or(im.met[known.id], this)
	}
	return nil
}

func (im *importer) tell(row *Row, before, after vehicle.Vehicle) {
	if im.Each != nil {
		im.Each(*row, before, after)
	}
}

// identify finds the vehicle in stock that a row is about.
func (im *importer) identify(w *writer, row *checkedRow) (known listed, err error) {
	v := &row.Vehicle
	if known, err = im.lookUp(w, byVIN, v.VIN); err != nil || known.id != 0 {
		return known, err
	}
	if known, err = im.lookUp(w, byExternalID, v.ExternalID); err != nil || known.last == row.document {
		return known, err
	}
	if known.id != 0 {
		holder, err := w.get(known.id)
		return known, cmp.Or(err, samecar.CheckNumber(&holder.Vehicle, v))
	}
	others, err := w.findAll(byPlate, samecar.Plate(v))
	i := slices.IndexFunc(others, func(c car) bool { return samecar.ByPlate(&c.Vehicle, v) })
	if id := samecar.IDIn(v.ExternalID); id != 0 && i < 0 && err == nil { // an export of a car that had no key
		others, err = w.findAll(byID, id)
		i = slices.IndexFunc(others, func(c car) bool { return samecar.Number(&c.Vehicle) == v.ExternalID })
	}
	if i >= 0 {
		err = im.listings(w, byID, args{others[i].ID}, func(l listed, _ string) { known = l })
	}
	return known, err
}

func (im *importer) lookUp(w *writer, column key, value string) (known listed, err error) {
	known, ok := im.ahead.take(column, value)
	if !ok && value != "" {
		err = im.listings(w, column, args{value}, func(l listed, _ string) { known = l })
	}
	return known, err
}

// listings visits the vehicles that have one of the values, each with its own.
func (im *importer) listings(w *writer, column key, values args, visit func(l listed, value string)) error {
	var l listed
	var value string
	list, values := inList(args{im.Source, w.scope.Tenant}, values)
	return w.each(`SELECT id, COALESCE(vin, ''), status = 'SOLD', COALESCE(f.document, '{}'), COALESCE(f.inferred, 0), `+string(column)+`
		FROM trimline_vehicles LEFT JOIN trimline_feed_rows f ON vehicle_id = id AND source = $1 WHERE tenant = $2 AND `+string(column)+` IN `+list,
		values, args{&l.id, &l.vin, &l.sold, &l.last, &l.inference, &value}, func() error {
			visit(l, value)
			return nil
		})
}

// remember stores what the feed now says about a vehicle.
func (im *importer) remember(w *writer, id int64, document string, inference int64) {
	w.queue(`INSERT INTO trimline_feed_rows (vehicle_id, source, document, inferred) VALUES ?
		ON CONFLICT (vehicle_id, source) DO UPDATE SET document = excluded.document, inferred = excluded.inferred`, id, im.Source, document, inference)
}

// newCar returns the car that a row adds.
func newCar(row *checkedRow) (c car, err error) {
	if c.Vehicle = row.Vehicle.Clone(); row.inference != 0 {
		c.infer(&row.Row)
		c.Vehicle, err = c.Normalize()
	}
	return c, err
}

func (im *importer) add(w *writer, row *checkedRow) (id int64, err error) {
	added, err := im.ahead.arrival(row)
	if errors.Is(err, errNotAhead) {
		if added.car, err = newCar(row); err == nil {
			added.evidence, err = w.witness(car{}, added.car, im.claim(row))
		}
	}
	if err != nil {
		return 0, err
	}
	if err := w.put(car{}, &added.car, added.evidence); err != nil {
		return 0, err
	}
	im.remember(w, added.ID, row.document, row.inference)
	im.tell(&row.Row, vehicle.Vehicle{}, added.Vehicle)
	return added.ID, nil
}

// update merges a row into its car, and returns the count that the row belongs to.
func (im *importer) update(w *writer, known listed, row *checkedRow) (count *int, err error) {
	count = &im.report.Unchanged
	old, err := w.get(known.id)
	if err != nil {
		return nil, err
	}
	if known.sold {
		im.tell(&row.Row, old.Vehicle, old.Vehicle)
		return count, nil
	}
	before, err := decode[vehicle.Vehicle]([]byte(known.last))
	if err != nil {
		return nil, err
	}
	now := carry(&old.Vehicle, &before, &row.Row)
	document, err := encode(&now)
	if err != nil {
		return nil, err
	}
	merged := car{old.Clone(), old.origin}
	kept := merged.merge(&before, &now, w.now)
	merged.infer(&row.Row)
	if merged.Vehicle, err = merged.Normalize(); err != nil {
		return nil, err
	}

	var claims []evidence.Claim
	if document != known.last {
		claims = append(claims, im.amendment(row, document, &before, &now))
	}
	changed := len(parts.Changed(&old.Vehicle, &merged.Vehicle)) > 0
	if changed || !slices.Equal(old.origin.Inferred, merged.origin.Inferred) {
		err = w.save(old, &merged, claims...)
	} else if len(claims) > 0 {
		err = w.note(old, claims[0])
	}
	if err != nil {
		return nil, err
	}
	im.remember(w, old.ID, document, row.inference)
	if len(kept) > 0 {
		im.report.Kept = append(im.report.Kept, KeptFields{row.Line, old.ID, kept})
	}
	if changed {
		count = &im.report.Updated
		im.notePrice(&old.Vehicle, &merged.Vehicle)
		im.tell(&row.Row, old.Vehicle, merged.Vehicle)
	}
	return count, nil
}

func (im *importer) claim(row *checkedRow) evidence.Claim {
	return evidence.FromFeed(im.Source, cmp.Or(row.Raw, row.document), row.Vehicle)
}

// amendment returns a row's claim. If some of the feed's earlier word stands, it
// supersedes only what the row states or takes back.
func (im *importer) amendment(row *checkedRow, document string, before, now *vehicle.Vehicle) evidence.Claim {
	claim := im.claim(row)
	if claim.Partial = document != row.document; claim.Partial {
		claim.Fields = evidence.FromEdit(*before, *now).Fields
	}
	return claim
}

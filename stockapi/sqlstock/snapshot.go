package sqlstock

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/vehicle"
)

// snapshotTally is what an import must remember to judge a snapshot.
type snapshotTally struct {
	repriced int
	// mentioned has the words of the rows that failed, in the form of a plate.
	// A car whose key is among them was not left out.
	mentioned map[string]bool
}

// batchesAhead is how many are read before the lock is taken, which is all of most feeds.
const batchesAhead = 14

var errDryRun = errors.New("a dry run is rolled back")

// loadWhole imports in one transaction, so that the outcome can be judged before anything has changed.
func (im *importer) loadWhole(ctx context.Context, s *Store, scope vehicle.Scope) (ImportReport, error) {
	next, stop := iter.Pull(batches(im.Rows))
	defer stop()
	var ready [][]checkedRow
	for batch, ok := next(); ok; batch, ok = next() {
		if ready = append(ready, batch); len(ready) == batchesAhead {
			break
		}
	}
	var refusal error
	err := s.write(ctx, scope, func(w *writer) error {
		w.trial, im.mentioned = im.DryRun, map[string]bool{}
		onSale, err := im.onSale(w)
		if err != nil {
			return err
		}
		for ; len(ready) > 0; ready = ready[1:] {
			if err := im.load(w, ready[0]); err != nil {
				return err
			}
			if batch, ok := next(); ok {
				ready = append(ready, batch)
			}
		}
		if im.Snapshot {
			if err := im.retire(w, onSale); err != nil {
				return err
			}
			im.report.Unusual = im.judge(len(onSale))
		}
		if im.DryRun {
			return errDryRun
		}
		if im.report.Unusual != "" && !im.Confirmed {
			refusal = fmt.Errorf("%w: %s, so nothing was changed; if the file is whole and right, confirm the import", vehicle.ErrConflict, im.report.Unusual)
		}
		return refusal
	})
	if err != nil && refusal == nil && !errors.Is(err, errDryRun) {
		return ImportReport{}, err
	}
	return im.report, refusal
}

// onSale returns the ids of the cars that the feed has listed and that are not sold.
func (im *importer) onSale(w *writer) (ids []int64, err error) {
	var id int64
	err = w.each(`SELECT id FROM trimline_vehicles WHERE tenant = $1 AND status <> 'SOLD'
		AND EXISTS (SELECT 1 FROM trimline_feed_rows WHERE vehicle_id = id AND source = $2) ORDER BY id`,
		args{w.scope.Tenant, im.Source}, args{&id}, func() error {
			ids = append(ids, id)
			return nil
		})
	return ids, err
}

// spare notes the words of a row that failed. Its cells may be in the wrong columns, so any may be a key.
func (im *importer) spare(row *checkedRow) {
	if !im.Snapshot {
		return
	}
	endsCell := func(r rune) bool { return strings.ContainsRune(`",;|`, r) || unicode.IsControl(r) }
	for _, word := range append(strings.FieldsFunc(row.Raw, endsCell), row.Vehicle.VIN, row.Vehicle.ExternalID, row.Vehicle.Plate) {
		if word = vehicle.NormalizePlate(word); word != "" {
			im.mentioned[word] = true
		}
	}
}

// retire marks as sold those of the cars that the feed has left out.
func (im *importer) retire(w *writer, ids []int64) error {
	for _, id := range ids {
		if _, met := im.met[id]; met {
			continue
		}
		old, err := w.get(id)
		if err != nil {
			return err
		}
		if slices.ContainsFunc([]string{old.VIN, old.ExternalID, old.Plate}, func(key string) bool { return im.mentioned[vehicle.NormalizePlate(key)] }) {
			continue
		}
		sold := old
		sold.Status = vehicle.Sold
		if err := w.put(old, &sold, pending{}); err != nil {
			return err
		}
		// If the dealer puts the car back on sale, it is not this feed's to retire again.
		if err := w.exec(`DELETE FROM trimline_feed_rows WHERE vehicle_id = $1 AND source = $2`, id, im.Source); err != nil {
			return err
		}
		im.report.Retired++
		im.tell(&Row{}, old.Vehicle, sold.Vehicle)
	}
	return nil
}

// notePrice counts a car whose price a row has changed or taken away.
func (t *snapshotTally) notePrice(old, v *vehicle.Vehicle) {
	if old.Price != nil && !parts.Equal(old, v, "price") {
		t.repriced++
	}
}

// judge says what is unusual about a snapshot of a feed that had so many cars on sale, if anything is.
func (im *importer) judge(onSale int) string {
	unusual := func(n int) bool { return n > 1 && 4*n > onSale }
	switch retired := im.report.Retired; {
	case unusual(retired), retired > 0 && len(im.met) == 0:
		return fmt.Sprintf("the snapshot leaves out %d of the feed's %d cars on sale", retired, onSale)
	case unusual(im.repriced):
		return fmt.Sprintf("the snapshot changes the price of %d of the feed's %d cars on sale", im.repriced, onSale)
	}
	return ""
}

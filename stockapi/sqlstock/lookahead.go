package sqlstock

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// lookahead is the work on a batch that need not wait for each row's turn. A few
// queries look up all its keys, and other goroutines reconcile the evidence
// of the new cars while the first writes them.
type lookahead struct {
	// found has each key of the batch, until a row uses it. That row may change what it leads to.
	found    map[key]map[string]listed
	arrivals map[*checkedRow]func() (arrival, error)
	// next is the first of their jobs that no goroutine has taken.
	next    atomic.Int64
	working sync.WaitGroup
}

// arrival is a new car and its evidence.
type arrival struct {
	car
	evidence pending
}

func (im *importer) lookAhead(w *writer, batch []checkedRow) (*lookahead, error) {
	a := &lookahead{found: map[key]map[string]listed{byVIN: {}, byExternalID: {}}, arrivals: map[*checkedRow]func() (arrival, error){}}
	for i := range batch {
		if v := &batch[i].Vehicle; batch[i].err == nil {
			a.found[byVIN][v.VIN], a.found[byExternalID][v.ExternalID] = listed{}, listed{}
		}
	}
	for column, found := range a.found {
		delete(found, "")
		for values := range slices.Chunk(keysOf(found), lookupSize) {
			if err := im.listings(w, column, values, func(l listed, value string) { found[value] = l }); err != nil {
				return nil, err
			}
		}
	}
	unseen, err := w.unseen(a.found[byVIN])
	if err != nil {
		return nil, err
	}
	var jobs []func() (arrival, error)
	for i := range batch {
		if row := &batch[i]; row.err == nil && unseen[row.Vehicle.VIN] && row.Vehicle.Status != vehicle.Sold {
			delete(unseen, row.Vehicle.VIN)
			a.arrivals[row] = sync.OnceValues(func() (arrival, error) { return im.prepare(w, row) })
			jobs = append(jobs, a.arrivals[row])
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(jobs), maxPreparers) {
		a.working.Go(func() {
			defer func() { _ = recover() }() // the row's turn calls the job again, which panics there with the same value
			for i := a.next.Add(1) - 1; i < int64(len(jobs)); i = a.next.Add(1) - 1 {
				_, _ = jobs[i]()
			}
		})
	}
	return a, nil
}

// maxPreparers is as many as the one writer can keep up with.
const maxPreparers = 4

// lookupSize is how many keys share a query. SQLite's driver binds them in quadratic time.
const lookupSize = 50

func keysOf[V any](m map[string]V) args {
	keys := make(args, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	return keys
}

// unseen returns the VINs that have neither a vehicle nor a record, and will get evidence.
func (w *writer) unseen(found map[string]listed) (map[string]bool, error) {
	unseen := map[string]bool{}
	for vin, known := range found {
		if known.id == 0 && w.keepsEvidence(vin) {
			unseen[vin] = true
		}
	}
	var vin string
	for vins := range slices.Chunk(keysOf(unseen), lookupSize) {
		list, values := inList(args{w.scope.Tenant}, vins)
		if err := w.each(`SELECT vin FROM trimline_records WHERE tenant = $1 AND vin IN `+list, values, args{&vin}, func() error {
			delete(unseen, vin)
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return unseen, nil
}

// prepare does not touch the database, since the car has no id and its VIN no record.
func (im *importer) prepare(w *writer, row *checkedRow) (a arrival, err error) {
	if a.car, err = newCar(row); err != nil {
		return a, err
	}
	claims, err := w.claims(car{}, a.car, []evidence.Claim{im.claim(row)})
	if err == nil {
		a.evidence, err = w.reconcile(evidence.Record{VIN: a.VIN}, w.now, claims)
	}
	return a, err
}

// take returns what a key led to when the batch began, if no row has used it since.
func (a *lookahead) take(column key, value string) (listed, bool) {
	known, ok := a.found[column][value]
	delete(a.found[column], value)
	return known, ok
}

var errNotAhead = errors.New("the row was not prepared")

// arrival returns the prepared car of a row, or [errNotAhead].
func (a *lookahead) arrival(row *checkedRow) (arrival, error) {
	if job := a.arrivals[row]; job != nil {
		return job()
	}
	return arrival{}, errNotAhead
}

func (a *lookahead) stop() {
	a.next.Store(int64(len(a.arrivals)))
	a.working.Wait()
}

package sqlstock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// ObserveRequest is what other sources, such as a register of stolen cars, say about one car.
type ObserveRequest struct {
	VIN    string
	Claims []evidence.Claim
	// AsOf is the time to reconcile at. It defaults to now.
	AsOf time.Time
}

// Observe adds claims to the evidence about a VIN, as [evidence.Rules.Apply]
// describes. The car need not be in stock, and the stock does not change.
// Recording an observation again is harmless, but giving its id to another
// payload or source is a [vehicle.ErrConflict].
func (s *Store) Observe(ctx context.Context, scope vehicle.Scope, req ObserveRequest) error {
	vin, err := evidence.NormalizeVIN(req.VIN)
	if err != nil {
		return err
	}
	return s.write(ctx, scope, func(w *writer) error {
		record, err := w.storedRecord(vin)
		if err != nil {
			return err
		}
		change, err := w.opts.Rules.Apply(record, cmp.Or(req.AsOf, w.now), req.Claims...)
		if err != nil {
			return err
		}
		if err := w.dropKnown(&change); err != nil {
			return err
		}
		rows, err := w.rowsOf(record, change)
		w.record(rows)
		return err
	})
}

// dropKnown takes out of the change the observations that are stored already.
// Only an id that the caller chose can be: the rules' own are unique.
func (w *writer) dropKnown(change *evidence.Change) error {
	var unknown []evidence.Observation
	for _, o := range change.Observations {
		known, err := w.observation(o.ID)
		switch {
		case errors.Is(err, vehicle.ErrNotFound):
			unknown = append(unknown, o)
		case err != nil:
			return err
		case known.PayloadHash != o.PayloadHash || known.Source != o.Source:
			return fmt.Errorf("%w: the id %s belongs to another observation", vehicle.ErrConflict, o.ID)
		}
	}
	change.Observations = unknown
	return nil
}

// storedRecord returns what the rules remember about a VIN, which may be nothing.
func (w *writer) storedRecord(vin string) (evidence.Record, error) {
	stored, err := documents[evidence.Record](w.conn, `SELECT document FROM trimline_records WHERE tenant = $1 AND vin = $2`, w.scope.Tenant, vin)
	if len(stored) == 0 {
		return evidence.Record{VIN: vin}, err
	}
	return stored[0], nil
}

// pending is the rows of evidence that has been reconciled and is yet to be written. The zero value is none.
type pending struct {
	observations     []args
	revision, record args
	// first says that the VIN had no record.
	first bool
}

// reconcile writes nothing, so that claims can be refused before anything is
// written. For a VIN that has no record it reads nothing either.
func (w *writer) reconcile(record evidence.Record, asOf time.Time, claims []evidence.Claim) (pending, error) {
	change, err := w.opts.Rules.Apply(record, asOf, claims...)
	if err != nil {
		return pending{}, err
	}
	return w.rowsOf(record, change)
}

func (w *writer) rowsOf(old evidence.Record, change evidence.Change) (pending, error) {
	if len(change.Observations) == 0 && change.Revision == nil {
		return pending{}, nil
	}
	p := pending{first: old.Revision == 0 && change.Revision != nil}
	for _, o := range change.Observations {
		row, err := w.observationRow(o, old)
		if err != nil {
			return pending{}, err
		}
		p.observations = append(p.observations, row)
	}
	record, err := encode(&change.Record)
	var summary string // none keeps the stored one
	if err == nil && change.Revision != nil {
		if p.revision, err = w.revisionRow(change.Revision); err == nil {
			summary, err = encode(change.Revision.Summary())
		}
	}
	if err != nil {
		return pending{}, err
	}
	p.record = args{w.scope.Tenant, change.Record.VIN, summary, record}
	return p, nil
}

// record queues a change. It may do so once for each VIN before a flush.
func (w *writer) record(p pending) {
	for _, row := range p.observations {
		w.queue(`INSERT INTO trimline_observations (tenant, id, document, payload, base) VALUES ?`, row...)
	}
	if p.revision != nil {
		w.queue(`INSERT INTO trimline_revisions (tenant, vin, number, document, delta) VALUES ?`, p.revision...)
	}
	if p.record != nil {
		w.queue(`INSERT INTO trimline_records (tenant, vin, summary, document) VALUES ? ON CONFLICT (tenant, vin)
			DO UPDATE SET summary = COALESCE(NULLIF(excluded.summary, ''), trimline_records.summary), document = excluded.document`, p.record...)
	}
	if p.first {
		w.newRecords++
	}
}

package sqlstock

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// Summaries lists the cars that have evidence, deleted ones included, in the order of their VINs.
func (s *Store) Summaries(ctx context.Context, scope vehicle.Scope, req evidence.ListRequest) (evidence.Page, error) {
	req, err := req.Normalize()
	if err != nil {
		return evidence.Page{}, err
	}
	var items []evidence.Summary
	var total int
	err = s.snapshot(ctx, scope, func(c conn) error {
		if _, err := c.scan(`SELECT records FROM trimline_tenants WHERE tenant = $1`, args{c.scope.Tenant}, &total); err != nil {
			return err
		}
		items, err = documents[evidence.Summary](c, `SELECT summary FROM trimline_records WHERE tenant = $1 ORDER BY vin LIMIT $2 OFFSET $3`,
			c.scope.Tenant, req.Limit, req.Offset)
		return err
	})
	if err != nil {
		return evidence.Page{}, err
	}
	return evidence.NewPage(req, items, total), nil
}

// Current returns the newest revision of the evidence about a VIN, or [vehicle.ErrNotFound].
func (s *Store) Current(ctx context.Context, scope vehicle.Scope, vin string) (evidence.Revision, error) {
	revisions, err := s.History(ctx, scope, evidence.HistoryRequest{VIN: vin, Limit: 1})
	if err != nil {
		return evidence.Revision{}, err
	}
	return revisions[0], nil
}

// History returns a VIN's revisions, newest first. Finding none is a
// [vehicle.ErrNotFound] only for a request without Before.
func (s *Store) History(ctx context.Context, scope vehicle.Scope, req evidence.HistoryRequest) ([]evidence.Revision, error) {
	req, err := req.Normalize()
	if err != nil {
		return nil, err
	}
	revisions, err := s.revisions(ctx, scope, req.VIN, `number < $3 ORDER BY number DESC LIMIT $4`, cmp.Or(req.Before, math.MaxInt), req.Limit)
	if err == nil && len(revisions) == 0 && req.Before == 0 {
		return nil, fmt.Errorf("%w: there is no evidence about the VIN %s", vehicle.ErrNotFound, req.VIN)
	}
	return revisions, err
}

// Revision returns one revision of the evidence about a VIN, or [vehicle.ErrNotFound].
func (s *Store) Revision(ctx context.Context, scope vehicle.Scope, vin string, number int) (evidence.Revision, error) {
	vin, err := evidence.NormalizeVIN(vin)
	if err != nil {
		return evidence.Revision{}, err
	}
	if number < 1 {
		return evidence.Revision{}, fmt.Errorf("%w: revisions count from 1", vehicle.ErrInvalid)
	}
	revisions, err := s.revisions(ctx, scope, vin, `number = $3`, number)
	if err != nil {
		return evidence.Revision{}, err
	}
	if len(revisions) == 0 {
		return evidence.Revision{}, fmt.Errorf("%w: the VIN %s has no revision %d", vehicle.ErrNotFound, vin, number)
	}
	return revisions[0], nil
}

func (s *Store) revisions(ctx context.Context, scope vehicle.Scope, vin, clauses string, values ...any) ([]evidence.Revision, error) {
	c, err := s.reader(ctx, scope)
	if err != nil {
		return nil, err
	}
	revisions := []evidence.Revision{}
	var document, delta []byte
	err = c.each(`SELECT CASE WHEN delta IS NULL THEN document ELSE (`+selectFirstRevision+`) END, delta
		FROM trimline_revisions WHERE tenant = $1 AND vin = $2 AND `+clauses,
		append(args{c.scope.Tenant, vin}, values...), args{&document, &delta}, func() error {
			revision, err := readRevision(document, delta)
			revisions = append(revisions, revision)
			return err
		})
	if err != nil {
		return nil, err
	}
	return revisions, nil
}

// Observation returns an observation with its raw payload, or [vehicle.ErrNotFound].
// One whose payload has lost its hash is withheld, as a [vehicle.ErrContract].
func (s *Store) Observation(ctx context.Context, scope vehicle.Scope, id string) (evidence.Observation, error) {
	id, err := evidence.NormalizeObservationID(id)
	if err != nil {
		return evidence.Observation{}, err
	}
	c, err := s.reader(ctx, scope)
	if err != nil {
		return evidence.Observation{}, err
	}
	return c.observation(id)
}

func (c conn) observation(id string) (evidence.Observation, error) {
	document, payload, err := c.observationText(id)
	if err != nil {
		return evidence.Observation{}, err
	}
	o, err := decode[evidence.Observation](document)
	o.RawPayload = string(payload)
	if err := cmp.Or(err, o.Verify()); err != nil {
		return evidence.Observation{}, err
	}
	return o, nil
}

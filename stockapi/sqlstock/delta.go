package sqlstock

import (
	"bytes"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// A new price makes a revision and an observation that repeat nearly all of the
// car's first ones. So only the first are stored whole, and later ones are
// deflated with those as the dictionary. No delta rests on another.

const selectFirstRevision = `SELECT document FROM trimline_revisions WHERE tenant = $1 AND vin = $2 AND number = 1`

// revisionRow returns the values of a row of trimline_revisions.
func (w *writer) revisionRow(r *evidence.Revision) (args, error) {
	document, err := encode(pack(r))
	if err != nil || r.Number == 1 {
		return args{w.scope.Tenant, r.VIN, r.Number, document, nil}, err
	}
	var first []byte
	if _, err := w.scan(selectFirstRevision, args{w.scope.Tenant, r.VIN}, &first); err != nil {
		return nil, err
	}
	return args{w.scope.Tenant, r.VIN, r.Number, "", w.deflate([]byte(document), first)}, nil
}

// readRevision takes a revision's own document or, with a delta, the first one's.
func readRevision(document, delta []byte) (_ evidence.Revision, err error) {
	if delta != nil {
		if document, err = inflate(delta, document); err != nil {
			return evidence.Revision{}, err
		}
	}
	packed, err := decode[packedRevision](document)
	if err != nil {
		return evidence.Revision{}, err
	}
	return packed.unpack()
}

// observationRow returns the values of a row of trimline_observations. Its base
// is that of what its source said before or, failing that, what any other said.
func (w *writer) observationRow(o evidence.Observation, record evidence.Record) (args, error) {
	payload := []byte(o.RawPayload)
	o.RawPayload = ""
	document, err := encode(&o)
	if err != nil || len(record.Claims) == 0 {
		return args{w.scope.Tenant, o.ID, document, payload, nil}, err
	}
	same := slices.IndexFunc(record.Claims, func(c evidence.Claim) bool { return c.Source == o.Source })
	if same < 0 && o.Source != evidence.SourceDealer { // a source's long rows resemble only its own
		return args{w.scope.Tenant, o.ID, document, payload, nil}, nil
	}
	id := record.Claims[max(same, 0)].ID
	base, err := w.storedObservation(id)
	if err == nil && base.base != "" {
		id = base.base
		base, err = w.storedObservation(id)
	}
	if errors.Is(err, vehicle.ErrNotFound) {
		return args{w.scope.Tenant, o.ID, document, payload, nil}, nil
	}
	return args{w.scope.Tenant, o.ID, "", w.deflate(observed{document: []byte(document), payload: payload}.text(), base.text()), id}, err
}

// observed is an observation as it is stored.
type observed struct {
	document, payload []byte
	base              string
}

func (o observed) text() []byte { return slices.Concat(o.document, []byte("\n"), o.payload) }

func (c conn) storedObservation(id string) (o observed, err error) {
	found, err := c.scan(`SELECT document, payload, COALESCE(base, '') FROM trimline_observations WHERE tenant = $1 AND id = $2`,
		args{c.scope.Tenant, id}, &o.document, &o.payload, &o.base)
	if err == nil && !found {
		err = fmt.Errorf("%w: no observation has the id %s", vehicle.ErrNotFound, id)
	}
	return o, err
}

// observationText returns an observation's document and payload, however they are stored.
func (c conn) observationText(id string) (document, payload []byte, err error) {
	o, err := c.storedObservation(id)
	if err != nil || o.base == "" {
		return o.document, o.payload, err
	}
	base, baseErr := c.storedObservation(o.base)
	text, err := inflate(o.payload, base.text())
	document, payload, _ = bytes.Cut(text, []byte("\n"))
	return document, payload, cmp.Or(baseErr, err)
}

// deflate compresses data with a dictionary. A compressor cannot be given a new
// one, so it reads the dictionary as text, and what it has written by then is dropped.
func (w *writer) deflate(data, dictionary []byte) []byte {
	var out bytes.Buffer
	packer, ok := w.packers.Get().(*flate.Writer)
	if !ok {
		packer, _ = flate.NewWriter(nil, flate.BestCompression) // fails only for an unknown level
	}
	defer w.packers.Put(packer)
	packer.Reset(&out)
	// Writes to memory cannot fail.
	_, _ = packer.Write(dictionary)
	_ = packer.Flush()
	out.Reset()
	_, _ = packer.Write(data)
	_ = packer.Close()
	return out.Bytes()
}

func inflate(delta, dictionary []byte) ([]byte, error) {
	data, err := io.ReadAll(flate.NewReaderDict(bytes.NewReader(delta), dictionary))
	if err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

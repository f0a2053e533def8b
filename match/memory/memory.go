// Package memory makes a catalogue from a slice of trims, ready for [match.New].
// It links no file reader. To open a file, or to join several catalogues, use
// match/catalog.
package memory

import (
	"github.com/trimline-go/trimline/internal/matching/inmemory"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// New returns a catalogue of a copy of the trims, the same for every tenant and
// country. It is safe for concurrent use, and is also a [match.TrimFinder].
//
// A trim that names no provider gets "catalog". One that lacks an id, a make or
// a model, or repeats an id of its provider, is a [vehicle.ErrInvalid].
func New(trims []vehicle.Trim) (match.Catalog, error) {
	held, err := inmemory.New(trims)
	if err != nil {
		return nil, err
	}
	return &held, nil
}

package engine

import (
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// Filter holds conditions that a candidate must meet. A zero field allows
// anything, and a row that does not give a fact passes.
type Filter struct {
	read.Facts
	// Year allows a registration one year outside a row's own.
	Year int
	// IDs, unless nil, are the trims that may be candidates: each a plain id, or a [FullID].
	IDs []string
}

// FullID returns a trim's id with its provider, which tells it from another catalogue's trim of that id.
func FullID(t *vehicle.Trim) string { return t.Provider + ":" + t.ID }

// IsZero reports whether the filter allows everything.
func (w *Filter) IsZero() bool { return w.Facts == read.Facts{} && w.Year == 0 && w.IDs == nil }

func (w *Filter) lists(t *vehicle.Trim) bool {
	return slices.ContainsFunc(w.IDs, func(id string) bool {
		return id == t.ID || len(id) == len(t.Provider)+1+len(t.ID) && id == FullID(t)
	})
}

// Allows reports whether a row meets the conditions. Every row meets nil.
func (w *Filter) Allows(f *Family, row *Row) bool {
	if w == nil {
		return true
	}
	s, p := &f.specs[row.spec], f.periods[row.period]
	switch {
	case w.Year != 0 && (w.Year < p.from-1 || p.to != 0 && w.Year > p.to+1):
	case w.Power[0] != 0 && s.Power[0] != 0 && powerGap(&w.Facts, &s.Facts) > nearPower:
	case w.Drive != 0 && s.Drive != 0 && !sameDrive(w.Drive, s.Drive):
	case !agree(w.Body, s.Body) || !agree(w.Gearbox, s.Gearbox) || !agree(w.Doors, s.Doors) || !w.allowsFuel(s):
	default:
		return w.IDs == nil || w.lists(row.Trim)
	}
	return false
}

// allowsFuel counts a mild hybrid both as its fuel and as a hybrid.
func (w *Filter) allowsFuel(s *spec) bool {
	switch {
	case w.Fuel == 0 && w.Assist == 0, s.Fuel == 0 && s.Assist == 0:
		return true
	case s.Assist == lexicon.Mild:
		return w.Assist == lexicon.Hybrid || w.Assist == 0 && w.Fuel != lexicon.Electric && agree(w.Fuel, s.Fuel)
	}
	return w.Assist == s.Assist && (w.Assist != 0 || w.Fuel == s.Fuel)
}

// OnSale reports whether any of the family's trims was on sale in a year.
func (f *Family) OnSale(year int) bool {
	return slices.ContainsFunc(f.periods, func(p period) bool { return p.from <= year && (p.to == 0 || year <= p.to) })
}

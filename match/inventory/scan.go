package inventory

import (
	"cmp"
	"iter"
	"slices"
)

// A judge scores the codes of a column for one condition.
type judge struct {
	*coding
	scoreOf func(code uint32) score
}

// A filter is a judge's verdict on every code.
type filter struct {
	coding
	scores   []score // by code
	passMark score
}

func (j judge) filter() *filter { return j.filterFrom(0) }

// filterFrom leaves the codes before first for the caller to score.
func (j judge) filterFrom(first int) *filter {
	f := &filter{coding: *j.coding, scores: make([]score, len(j.uses)), passMark: met}
	for code := first; code < len(f.scores); code++ {
		f.scores[code] = j.scoreOf(uint32(code))
	}
	return f
}

func (f *filter) score(row uint32) score { return f.scores[f.codes[row]] }

// rejects reports whether a whole zone is known to fail.
func (f *filter) rejects(zone uint32) bool {
	code := f.zones[zone]
	return code != mixed && f.scores[code] < f.passMark
}

// keep moves the rows that pass to the front. It stores every row and advances
// only past those, because a branch here could not be predicted.
func (f *filter) keep(rows []uint32) []uint32 {
	codes, scores, passMark := f.codes, f.scores, f.passMark
	kept := 0
	for _, row := range rows {
		rows[kept] = row
		passed := 0
		if scores[codes[row]] >= passMark {
			passed = 1
		}
		kept += passed
	}
	return rows[:kept]
}

// leniency counts the rows that pass in a small sample of the zones.
func (f *filter) leniency(zones []uint32) (passed int) {
	for i := 0; i < len(zones); i += len(zones)/32 + 1 {
		if f.score(zones[i]*zoneRows) >= f.passMark {
			passed++
		}
	}
	return passed
}

// scan yields, zone by zone, the rows below size that pass every filter. The
// strictest filter goes first, so the rest see few rows.
func scan(size int, filters []*filter) iter.Seq[[]uint32] {
	filters = slices.DeleteFunc(slices.Clone(filters), func(f *filter) bool { return f.passMark == missed })
	return func(yield func([]uint32) bool) {
		zones := sequence((size + zoneRows - 1) / zoneRows)
		for _, f := range filters {
			zones = slices.DeleteFunc(zones, f.rejects)
		}
		leniency := map[*filter]int{}
		for _, f := range filters {
			leniency[f] = f.leniency(zones)
		}
		slices.SortFunc(filters, func(a, b *filter) int { return cmp.Compare(leniency[a], leniency[b]) })

		var buffer [zoneRows]uint32
		for _, zone := range zones {
			first := int(zone) * zoneRows
			rows := buffer[:min(zoneRows, size-first)]
			for i := range rows {
				rows[i] = uint32(first + i)
			}
			for _, f := range filters {
				if f.zones[zone] == mixed {
					rows = f.keep(rows)
				}
			}
			if len(rows) > 0 && !yield(rows) {
				return
			}
		}
	}
}

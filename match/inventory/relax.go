package inventory

import "slices"

// A step of relaxing lowers one filter's pass mark.
type step struct {
	Relaxation
	filter   *filter
	passMark score
}

// steps lists every way in which the search may give way, in order. The list
// depends on the query alone, so a cursor can name a point in it.
func (s *search) steps() []step {
	if s.strict {
		return nil
	}
	var unreadable, tags, radius, others []step
	for level := 1; level < Required; level++ {
		var drops []step
		for i, c := range slices.Backward(s.criteria) {
			if c.Level != level {
				continue
			}
			drop := step{Relaxation{Action: Dropped, Asked: c.Condition}, s.filters[i], missed}
			switch {
			case c.unreadable:
				drop.Action = Ignored
				unreadable = append(unreadable, drop)
				continue
			case c.Field == SemanticTags:
				tags = append(tags, drop)
				continue
			case c.field.number != nil:
				widening := Relaxation{Action: Widened, Asked: c.Condition, Widened: conditionsOf(c.widened())}
				others = append(others, step{widening, s.filters[i], farMiss})
			}
			drops = append(drops, drop)
		}
		others = append(others, drops...)
	}
	if s.area != nil {
		radius = []step{{s.area.widening(), s.nearby(), farMiss}}
	}
	return slices.Concat(unreadable, tags, radius, others)
}

// relax takes steps until something matches or, on a later page, as many as the first page took.
func (s *search) relax() []Relaxation {
	var taken []Relaxation
	for i, step := range s.steps() {
		if s.cursor != nil && i == int(s.cursor.Steps) || s.cursor == nil && s.matchesAny() {
			break
		}
		step.filter.passMark = step.passMark
		taken = append(taken, step.Relaxation)
	}
	return taken
}

func (s *search) matchesAny() bool {
	for range s.ix.matches(s.filters) {
		return true
	}
	return false
}

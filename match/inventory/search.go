package inventory

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// A plan is a query that has been checked, which needs no stock.
type plan struct {
	criteria []criterion
	area     *area
	order    order
	strict   bool
	limit    int
	cursor   *cursor
	checksum uint32 // of all that a cursor depends on
}

func newPlan(scope vehicle.Scope, q Query, lex *lexicon.Lexicon) (p plan, err error) {
	p.strict, p.limit = q.Strict, cmp.Or(q.Limit, defaultLimit)
	if p.limit < 1 || p.limit > MaxLimit {
		return p, invalid("the limit runs from 1 to %d", MaxLimit)
	}
	if p.criteria, err = newCriteria(lex, q.Conditions); err != nil {
		return p, err
	}
	if clash := contradiction(p.criteria); clash != nil {
		return p, invalid("contradictory conditions: no vehicle can have %s", describe(conditionsOf(clash)))
	}
	if !q.Strict {
		p.criteria = partUnreadable(p.criteria)
	}
	if q.Location != nil {
		if p.area, err = newArea(*q.Location); err != nil {
			return p, err
		}
	}
	if p.order, err = newOrder(q.Sort, p.area != nil); err != nil {
		return p, err
	}
	identity := fmt.Sprintln(scope, p.area, p.order, p.strict)
	if l := q.Location; l != nil {
		identity += fmt.Sprintln(l.Place, fold(l.PostalCode), fold(l.Town))
	}
	for _, c := range p.criteria {
		identity += fmt.Sprintln(c.Field, c.Operator, c.Number, c.keys, c.Level)
	}
	p.checksum = checksum(identity)
	if q.Cursor != "" {
		p.cursor, err = parseCursor(q.Cursor, p.checksum)
	}
	return p, err
}

// A search is a plan at work on an index.
type search struct {
	plan
	ix               *index
	filters          []*filter // one for each criterion, then the area's
	distances        []float64 // by the code of a place
	prices, sortedBy *numberColumn
}

func (ix *index) search(p plan) (Result, error) {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	filters, err := ix.filters(p.criteria)
	if err != nil {
		return Result{}, err
	}
	s := &search{plan: p, ix: ix, filters: filters, prices: ix.numbers[Price], sortedBy: ix.numbers[p.order.field]}
	if p.area != nil {
		var nearby *filter
		nearby, s.distances = p.area.measure(ix.places)
		s.filters = append(s.filters, nearby)
	}
	relaxed := s.relax()
	tally, pager := newTally(ix), newPager(p.cursor, p.limit)
	for rows := range ix.matches(s.filters) {
		tally.add(rows)
		for _, row := range rows {
			if lead := s.leadingKey(row); pager.reaches(lead) {
				pager.offer(rankedRow{s.position(row, lead), row})
			}
		}
	}
	page, offset := pager.page(tally.total)
	result := Result{Summary: tally.summary(), Offset: offset, Relaxed: relaxed, Unstated: s.unstated()}
	if p.area != nil {
		result.Center = new(p.area.center)
	}
	result.Previous, result.Next = s.cursors(page, result)
	result.Listings, err = s.listings(page)
	return result, err
}

func (s *search) nearby() *filter { return s.filters[len(s.criteria)] }

func (s *search) distance(row uint32) float64 {
	if s.area == nil {
		return 0
	}
	return s.distances[s.ix.places.codes[row]]
}

// fit returns the mean of a row's scores, weighted by level.
func (s *search) fit(row uint32) float64 {
	if len(s.criteria) == 0 {
		return float64(perfect)
	}
	var sum, weight int
	for i := range s.criteria {
		sum += s.criteria[i].Level * int(s.filters[i].score(row))
		weight += s.criteria[i].Level
	}
	return float64(sum) / float64(weight)
}

// overshoot adds up how far a row lies outside the bounds that it misses. It
// orders the misses that scores, being whole numbers, cannot tell apart.
func (s *search) overshoot(row uint32) (sum float64) {
	for i, f := range s.filters[:len(s.criteria)] {
		if c := &s.criteria[i]; f.passMark < met && c.field.number != nil && f.score(row) < met {
			if n, stated := s.ix.numbers[c.Field].at(row); stated {
				sum += float64(c.Level) * math.Abs(n-c.Number) / c.slack()
			}
		}
	}
	return sum
}

// leadingKey returns the value that is sorted by, which alone keeps most rows off the page.
func (s *search) leadingKey(row uint32) float64 {
	switch {
	case s.order.field != "":
		return sortKey(s.sortedBy, row, s.order.sign)
	case s.order.nearest:
		return s.distance(row)
	}
	return -s.fit(row)
}

func (s *search) position(row uint32, lead float64) position {
	return position{Keys: [5]float64{lead, -s.fit(row), s.overshoot(row), s.distance(row), sortKey(s.prices, row, 1)}, ID: s.ix.ids[row]}
}

func sortKey(numbers *numberColumn, row uint32, sign float64) float64 {
	if n, stated := numbers.at(row); stated {
		return sign * n
	}
	return math.Inf(1)
}

func (s *search) cursors(page []rankedRow, r Result) (previous, next string) {
	if len(page) == 0 {
		return "", ""
	}
	steps := uint8(len(r.Relaxed))
	if r.Offset > 0 {
		previous = cursor{s.checksum, steps, true, page[0].position}.String()
	}
	if r.Offset+len(page) < r.Summary.Total {
		next = cursor{s.checksum, steps, false, page[len(page)-1].position}.String()
	}
	return previous, next
}

func (s *search) unstated() []Count {
	var counts []Count
	for i, f := range s.filters {
		count := Count{"location", int(f.uses[unstated])}
		if i < len(s.criteria) {
			count.Name = string(s.criteria[i].Field)
		}
		if count.Count > 0 && f.scores[unstated] < f.passMark && !slices.Contains(counts, count) {
			counts = append(counts, count)
		}
	}
	return counts
}

func (s *search) listings(page []rankedRow) ([]Hit, error) {
	listings := make([]Hit, len(page))
	vehicles := s.ix.vehicles.reader()
	for i, r := range page {
		v, err := vehicles.read(s.ix.slots[r.row])
		if err != nil {
			return nil, err
		}
		listings[i] = Hit{Vehicle: v, Fit: s.explain(r.row)}
		if s.area != nil {
			listings[i].Distance = s.area.rounded(s.distance(r.row))
		}
	}
	return listings, nil
}

func (s *search) explain(row uint32) Fit {
	fit := Fit{Score: int(math.Round(s.fit(row)))}
	for i, c := range s.criteria {
		got, silent := s.filters[i].score(row), s.filters[i].codes[row] == unstated || c.unreadable
		fit.Parts = append(fit.Parts, FitPart{
			Condition: c.Condition, Actual: s.ix.actual(c, row), Met: got >= met, Unstated: got < met && silent, Score: int(got),
		})
	}
	return fit
}

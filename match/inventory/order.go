package inventory

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
)

// An order is a [Sort] that has been checked. The zero order is [BestFit].
type order struct {
	nearest bool
	field   Field
	sign    float64 // -1 for the field's highest first
}

func newOrder(sort Sort, located bool) (order, error) {
	sort = cmp.Or(Sort(strings.ToLower(strings.TrimSpace(string(sort)))), BestFit)
	if sort == Nearest && !located {
		return order{}, invalid("sorting by distance needs a location")
	}
	if sort == BestFit || sort == Nearest {
		return order{nearest: sort == Nearest}, nil
	}
	name, way, _ := strings.Cut(string(sort), "_")
	f := fieldNamed(Field(name))
	switch {
	case f == nil || f.number == nil || !slices.Contains([]string{"", "asc", "desc"}, way):
		return order{}, invalid("unknown sort %.40q; use one of %s, or another numeric field with _asc or _desc",
			sort, join([]Sort{BestFit, Nearest, Cheapest, MostExpensive, LowestMileage, Newest}))
	case way == "desc" || way == "" && f.better == higher:
		return order{field: f.name, sign: -1}, nil
	}
	return order{field: f.name, sign: 1}, nil
}

// A position is where a listing stands in the order. It depends on nothing but
// the listing and the query, which is what keeps cursors stable.
type position struct {
	Keys [5]float64 // the sort's own value, fit, overshoot, distance, price: lowest first
	ID   int64
}

func (p *position) compare(q *position) int {
	for i := range p.Keys {
		if p.Keys[i] != q.Keys[i] {
			return cmp.Compare(p.Keys[i], q.Keys[i])
		}
	}
	return cmp.Compare(p.ID, q.ID)
}

// A cursor says where a page begins. A forged one can reach nothing that the query could not.
type cursor struct {
	Query    uint32 // a checksum
	Steps    uint8  // of relaxing, so that every page has the same conditions
	Backward bool
	From     position // not included
}

func (c cursor) String() string {
	data, _ := binary.Append(nil, binary.BigEndian, c) // a fixed size cannot fail
	return base64.RawURLEncoding.EncodeToString(data)
}

func parseCursor(text string, query uint32) (*cursor, error) {
	var c cursor
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err == nil {
		_, err = binary.Decode(data, binary.BigEndian, &c)
	}
	if err != nil || c.Query != query {
		return nil, invalid("the cursor is not from this search; send it with the same conditions, location and sort, or start again without it")
	}
	return &c, nil
}

type rankedRow struct {
	position
	row uint32
}

// A pager picks one page out of matches that come in any order.
type pager struct {
	from   *position // nil for the first page
	sign   int       // -1 when going backward
	limit  int
	best   []rankedRow // nearest to from first
	passed int         // matches on the other side of from
}

func newPager(c *cursor, limit int) *pager {
	p := &pager{sign: 1, limit: limit}
	if c != nil {
		p.from = &c.From
		if c.Backward {
			p.sign = -1
		}
	}
	return p
}

// reaches reports whether a row with this first key might belong on the page or before it.
func (p *pager) reaches(lead float64) bool {
	return len(p.best) < p.limit || p.sign*cmp.Compare(lead, p.best[p.limit-1].Keys[0]) <= 0
}

func (p *pager) offer(r rankedRow) {
	if p.from != nil && p.sign*r.compare(p.from) <= 0 {
		p.passed++
		return
	}
	i := len(p.best)
	for i > 0 && p.sign*r.compare(&p.best[i-1].position) < 0 {
		i--
	}
	if i < p.limit {
		p.best = slices.Insert(p.best[:min(len(p.best), p.limit-1)], i, r)
	}
}

// page returns the rows in order, and how many of all the matches come before them.
func (p *pager) page(total int) (rows []rankedRow, offset int) {
	if p.sign > 0 {
		return p.best, p.passed
	}
	slices.Reverse(p.best)
	return p.best, total - p.passed - len(p.best)
}

package inventory

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"reflect"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/trimline-go/trimline/internal/lazy"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// MaxListings is the size of the largest stock that can be searched.
const MaxListings = 5_000_000

// Source is a stock to search. Every stockapi.Reader is one.
type Source interface {
	// All yields every vehicle in scope. Those that are sold are left out of searches
	// and look-ups. Cursors rely on the vehicles' ids or, where there are none, on
	// the order staying the same.
	All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error]
}

// Versioned is an optional ability of a [Source], with which the next search
// sees every change and an unchanged stock is never read twice.
type Versioned interface {
	// Version returns a number that changes with each write to the scope's stock.
	// It is called for every search, so it should be cheap.
	Version(ctx context.Context, scope vehicle.Scope) (int64, error)
}

// Incremental is an optional ability of a [Versioned] source, with which a write
// costs the next search only the vehicles that it touched.
//
// A struct that embeds such a source is read whole, since it may filter in All what
// the embedded Changes would let through. To pass changes on, name the field.
type Incremental interface {
	Versioned
	// Changes returns all that happened in scope after Version returned since: the
	// vehicles that were written, as All would yield them, the ids of those that
	// All yields no more, and the version that this brings a reader to. If it
	// cannot tell, it returns [vehicle.ErrNotFound], and the stock is read whole.
	Changes(ctx context.Context, scope vehicle.Scope, since int64) (changed []vehicle.Vehicle, removed []int64, version int64, err error)
}

// Options adjusts a [Searcher]. Nil and zero values mean the defaults.
type Options struct {
	// Locate places a postal code, a buyer's or that of a dealer who has no
	// coordinates. The country is the scope's. Package uszip has one for the
	// United States; by default no code is known.
	Locate func(country, postalCode string) (vehicle.Place, bool)
	// LocateTown does the same for the name of a town, where there is no postal
	// code or Locate does not know it. Package eutown has one for Europe's five
	// largest markets.
	LocateTown func(country, town string) (vehicle.Place, bool)
	// MaxAge is how long a stock is kept when its source is not [Versioned]. It defaults to a minute.
	MaxAge time.Duration
	// MaxStocks is how many scopes' stocks are kept. The one unused for longest goes first. It defaults to 256.
	MaxStocks int
	// LoadTimeout bounds the reading of one stock. It defaults to five minutes.
	LoadTimeout time.Duration
	// Words adds the caller's own words for makes and values, in conditions and
	// in listings alike, as in [vehicle.ParserOptions].
	Words string
	// Observer is told of each search. The outcome is "found", "relaxed" or "none",
	// and the count is that of all the matches.
	Observer vehicle.Observer
}

// Searcher searches the stocks of a [Source]. It reads each on first use, once
// for all the callers who are waiting, and is safe for concurrent use. A panic in
// the source or in a locator is returned as an error.
type Searcher struct {
	source  Source
	changes Incremental // the source again, or nil
	options Options
	lex     *lexicon.Lexicon
	stocks  *lru.Cache[vehicle.Scope, *stock]
}

// A stock is the cache's entry for one scope.
type stock = lazy.Value[snapshot]

// A snapshot says how fresh an index is at least. Changes go into the index
// itself, so several snapshots may share one.
type snapshot struct {
	*index
	version int64
	loaded  time.Time
}

// New returns a searcher over source. A nil source, a negative option or a line
// of words that cannot be read is a [vehicle.ErrInvalid].
func New(source Source, options *Options) (*Searcher, error) {
	if source == nil {
		return nil, invalid("an inventory needs a stock to search")
	}
	o := *cmp.Or(options, &Options{})
	o.MaxAge, o.LoadTimeout = cmp.Or(o.MaxAge, time.Minute), cmp.Or(o.LoadTimeout, 5*time.Minute)
	stocks, err := lru.New[vehicle.Scope, *stock](cmp.Or(o.MaxStocks, 256))
	if err != nil || o.MaxAge < 0 || o.LoadTimeout < 0 {
		return nil, invalid("MaxAge, MaxStocks and LoadTimeout cannot be negative")
	}
	lex, err := lexicon.New(o.Words)
	if err != nil {
		return nil, invalid("%v", err)
	}
	return &Searcher{source: source, changes: ownChanges(source), options: o, lex: lex, stocks: stocks}, nil
}

// ownChanges returns a source that is [Incremental] in its own right, and nil for any other.
func ownChanges(source Source) Incremental {
	if t := reflect.Indirect(reflect.ValueOf(source)); t.Kind() == reflect.Struct {
		wanted := reflect.TypeFor[Incremental]()
		for _, field := range reflect.VisibleFields(t.Type()) {
			if field.Anonymous && (field.Type.Implements(wanted) || reflect.PointerTo(field.Type).Implements(wanted)) {
				return nil
			}
		}
	}
	changes, _ := source.(Incremental)
	return changes
}

// Search returns one page of the listings that meet the query. Finding none is
// not an error. An unknown field, operator or value is a [vehicle.ErrInvalid]
// that lists the right ones, and contradictory conditions are one that names
// them. If the stock cannot be read, the source's error is returned, never an
// older answer.
func (s *Searcher) Search(ctx context.Context, scope vehicle.Scope, q Query) (r Result, err error) {
	start := time.Now()
	if scope, err = scope.Normalize(); err == nil {
		r, err = s.search(ctx, scope, q)
	}
	if observe := s.options.Observer; observe != nil {
		observe(ctx, vehicle.Event{
			Operation: vehicle.OperationSearch, Scope: scope, Outcome: outcome(r, err), Count: r.Summary.Total, Duration: time.Since(start), Err: err,
		})
	}
	return r, err
}

func outcome(r Result, err error) string {
	switch {
	case err != nil:
		return ""
	case r.Summary.Total == 0:
		return "none"
	case len(r.Relaxed) > 0:
		return "relaxed"
	}
	return "found"
}

func (s *Searcher) search(ctx context.Context, scope vehicle.Scope, q Query) (Result, error) {
	p, err := newPlan(scope, q, s.lex)
	if err != nil {
		return Result{}, err
	}
	snap, err := s.current(ctx, scope)
	if err != nil {
		return Result{}, err
	}
	if q.Location != nil {
		snap.mu.RLock()
		currency := snap.currency()
		snap.mu.RUnlock()
		p.area.center, err = lazy.Contain("placing the location", func() (vehicle.Place, error) { return s.placer(scope).center(*q.Location, currency) })
		if err != nil {
			return Result{}, err
		}
	}
	return snap.search(p)
}

// ByVIN returns the vehicle in stock that has a VIN, or [vehicle.ErrNotFound].
// Case, spaces and hyphens are ignored.
func (s *Searcher) ByVIN(ctx context.Context, scope vehicle.Scope, vin string) (vehicle.Vehicle, error) {
	if vin = plainVIN(vin); vin == "" {
		return vehicle.Vehicle{}, invalid("the VIN is empty")
	}
	snap, err := s.current(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return snap.byVIN(vin)
}

// ByID returns the vehicle in stock that has an id, or [vehicle.ErrNotFound].
func (s *Searcher) ByID(ctx context.Context, scope vehicle.Scope, id int64) (vehicle.Vehicle, error) {
	snap, err := s.current(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return snap.byID(id)
}

// Invalidate makes the next search read a tenant's stock again, in every
// country and class. Call it after writing to a source that is not [Versioned].
// An [Incremental] source tells of its own changes, so for one it does nothing.
func (s *Searcher) Invalidate(tenant string) {
	if s.changes != nil {
		return
	}
	for _, scope := range s.stocks.Keys() {
		if scope.Tenant == tenant {
			s.stocks.Remove(scope)
		}
	}
}

func (s *Searcher) placer(scope vehicle.Scope) placer {
	return placer{scope.Country, s.options.Locate, s.options.LocateTown}
}

// current returns a snapshot that holds every write made before the call.
func (s *Searcher) current(ctx context.Context, scope vehicle.Scope) (*snapshot, error) {
	scope, err := scope.Normalize()
	if err != nil {
		return nil, err
	}
	version, err := s.version(ctx, scope)
	if err != nil {
		return nil, err
	}
	st, from := s.stockOf(scope), lazy.Source{Name: "reading the stock", Timeout: s.options.LoadTimeout}
	get := func() (*snapshot, error) {
		return st.GetFresh(ctx, from,
			func(snap *snapshot) bool { return s.fresh(snap, version) },
			func(ctx context.Context) (*snapshot, error) { return s.load(ctx, scope, st.Loaded()) })
	}
	snap, err := get()
	if err != nil || snap.version == version {
		return snap, err
	}
	// That load may have begun before the caller's last write. The next cannot have.
	return get()
}

func (s *Searcher) stockOf(scope vehicle.Scope) *stock {
	if st, found := s.stocks.Get(scope); found {
		return st
	}
	st := &stock{}
	earlier, _, _ := s.stocks.PeekOrAdd(scope, st)
	return cmp.Or(earlier, st)
}

func (s *Searcher) version(ctx context.Context, scope vehicle.Scope) (int64, error) {
	if source, ok := s.source.(Versioned); ok {
		return lazy.Contain("the stock's Version", func() (int64, error) { return source.Version(ctx, scope) })
	}
	return 0, nil
}

func (s *Searcher) fresh(snap *snapshot, version int64) bool {
	_, versioned := s.source.(Versioned)
	return snap != nil && snap.version == version && (versioned || time.Since(snap.loaded) < s.options.MaxAge)
}

// load brings the snapshot that is held up to date or, failing that, reads the stock.
func (s *Searcher) load(ctx context.Context, scope vehicle.Scope, held *snapshot) (*snapshot, error) {
	if s.changes != nil && held != nil {
		changed, removed, version, err := s.changes.Changes(ctx, scope, held.version)
		if err == nil {
			return &snapshot{held.index, version, time.Now()}, held.writer(s.placer(scope)).apply(ctx, changed, removed)
		}
		if !errors.Is(err, vehicle.ErrNotFound) {
			return nil, err
		}
	}
	// The version is read first, so a write during the load leads to another.
	version, err := s.version(ctx, scope)
	if err != nil || s.fresh(held, version) {
		return held, err
	}
	ix, err := newIndex(s.lex)
	if err != nil {
		return nil, err
	}
	err = ix.writer(s.placer(scope)).load(s.source.All(ctx, scope))
	return &snapshot{ix, version, time.Now()}, err
}

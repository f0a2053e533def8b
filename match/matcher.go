package match

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/trimline-go/trimline/internal/lazy"
	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// DefaultThreshold is the confidence above which a match is confident.
const DefaultThreshold = 0.85

const (
	defaultLoadTimeout = 30 * time.Second
	// maxScopes is how many scopes keep their index and selections in memory. The least used is loaded again.
	maxScopes = 1024
)

// Options adjusts a [Matcher]. Nil and zero values mean the defaults.
type Options struct {
	// Threshold defaults to [DefaultThreshold].
	Threshold float64
	// Words adds the caller's own aliases and words, as in [vehicle.ParserOptions].
	Words string
	// DecodeVIN lets a VIN in a description narrow the match. Pass vin.Hints.
	DecodeVIN func(vin string) vehicle.Hints
	// Selections keeps confirmed selections. The default is in memory.
	Selections SelectionStore
	// Market lays your own figures, from [Matcher.FitMarket], over the built-in ones on which cars are common.
	Market string
	// Popularity orders equally likely trims, and comes before the market in
	// suggestions and completions. It never changes a confidence.
	Popularity []Popularity
	// LoadTimeout bounds the loading of the makes, of one make's models, of
	// one model's trims or of a scope's selections. It defaults to 30 seconds.
	LoadTimeout time.Duration
	// Observer is told of each search. The outcome is its [Status], and the count that of its candidates.
	Observer vehicle.Observer
	// Now defaults to [time.Now].
	Now func() time.Time
}

// Matcher finds trims in one catalogue. It is safe for concurrent use.
//
// Its methods return [vehicle.ErrInvalid] for a bad request, [vehicle.ErrTimeout]
// for a slow catalogue, and otherwise what the catalogue or the store returned.
type Matcher struct {
	catalog Catalog
	settings

	indexes  *lru.Cache[vehicle.Scope, *index.Index]
	lessons  *lru.Cache[vehicle.Scope, *lazy.Value[lessons]]
	searches sync.Pool
}

// settings is what a matcher makes of its options.
type settings struct {
	opts    Options
	parser  *vehicle.Parser
	lexicon *lexicon.Lexicon
	weights *engine.Vector
	market  *market.Market
	popular popularity
}

// New returns a matcher over the catalogue. It loads nothing yet.
func New(catalog Catalog, opts *Options) (*Matcher, error) {
	if catalog == nil {
		return nil, fmt.Errorf("%w: the catalogue is nil", vehicle.ErrInvalid)
	}
	return newMatcher(catalog, *cmp.Or(opts, &Options{}))
}

func newMatcher(catalog Catalog, o Options) (m *Matcher, err error) {
	if err := checkThreshold(o.Threshold); err != nil {
		return nil, err
	}
	if o.LoadTimeout < 0 {
		return nil, fmt.Errorf("%w: the load timeout is negative", vehicle.ErrInvalid)
	}
	o.Threshold, o.LoadTimeout = cmp.Or(o.Threshold, DefaultThreshold), cmp.Or(o.LoadTimeout, defaultLoadTimeout)
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Selections == nil {
		o.Selections = &memoryStore{scopes: map[vehicle.Scope]map[string]Selection{}}
	}
	m = &Matcher{settings: settings{opts: o}}
	if m.parser, err = vehicle.NewParser(&vehicle.ParserOptions{Words: o.Words, Now: o.Now}); err != nil {
		return nil, err
	}
	if m.lexicon, err = lexicon.New(o.Words); err != nil {
		return nil, err
	}
	if m.weights, err = engine.Fitted(); err != nil {
		return nil, err
	}
	if m.market, err = market.Shipped().With(o.Market); err != nil {
		return nil, fmt.Errorf("%w: %w", vehicle.ErrInvalid, err)
	}
	m.popular = newPopularity(m.lexicon, o.Popularity)
	return m.over(catalog), nil
}

// over returns a matcher with the same options and words over a catalogue, with nothing loaded.
func (m *Matcher) over(catalog Catalog) *Matcher {
	other := &Matcher{catalog: catalog, settings: m.settings}
	// Both fail only for a size below 1.
	other.indexes, _ = lru.New[vehicle.Scope, *index.Index](maxScopes)
	other.lessons, _ = lru.New[vehicle.Scope, *lazy.Value[lessons]](maxScopes)
	return other
}

func checkThreshold(t float64) error {
	if t >= 0 && t <= 1 {
		return nil
	}
	return fmt.Errorf("%w: the threshold is %v; it must be from 0 to 1", vehicle.ErrInvalid, t)
}

// indexScope returns the scope under which a normalised scope's index is kept.
func (m *Matcher) indexScope(scope vehicle.Scope) vehicle.Scope {
	if s, ok := m.catalog.(Sharer); ok && s.Shared() {
		scope.Tenant = ""
	}
	return scope
}

// indexOf returns the index of a normalised scope.
func (m *Matcher) indexOf(scope vehicle.Scope) *index.Index {
	scope = m.indexScope(scope)
	if x, ok := m.indexes.Get(scope); ok {
		return x
	}
	x := &index.Index{Catalog: m.catalog, Scope: scope, Lexicon: m.lexicon, Market: m.market, Timeout: m.opts.LoadTimeout}
	if earlier, ok, _ := m.indexes.PeekOrAdd(scope, x); ok {
		return earlier
	}
	return x
}

// Warm loads the whole catalogue of a scope, so that no later search waits for it.
func (m *Matcher) Warm(ctx context.Context, scope vehicle.Scope) error {
	scope, err := scope.Normalize()
	if err != nil {
		return err
	}
	x := m.indexOf(scope)
	families, err := x.AllFamilies(ctx)
	if err == nil {
		_, err = x.AllTrims(ctx, nil, families)
	}
	return err
}

// Invalidate forgets what was loaded, for every scope. Call it when the catalogue has changed.
func (m *Matcher) Invalidate() {
	m.indexes.Purge()
	m.lessons.Purge()
}

// InvalidateScope is like [Matcher.Invalidate] for one tenant and country, and for both
// classes unless the scope names one. The tenants of a [Sharer] have one index, which they all lose.
func (m *Matcher) InvalidateScope(scope vehicle.Scope) error {
	normal, err := scope.Normalize()
	if err != nil {
		return err
	}
	for _, class := range [...]vehicle.Class{vehicle.ClassCar, vehicle.ClassLCV} {
		if one := normal; scope.Class == "" || class == normal.Class {
			one.Class = class
			m.indexes.Remove(m.indexScope(one))
			m.lessons.Remove(one)
		}
	}
	return nil
}

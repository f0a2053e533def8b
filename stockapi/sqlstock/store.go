// Package sqlstock keeps stock, its evidence and confirmed selections in SQLite
// or PostgreSQL, on the caller's [sql.DB]. It links no driver.
//
//	store := sqlstock.New(db, &sqlstock.Options{Dialect: sqlstock.PostgreSQL})
//	err := store.Migrate(ctx)
//
// A [Store] is a [stockapi.Stock], an [evidence.Reader] and a
// [match.SelectionStore], and loads dealers' feeds with [Store.Import]. Its
// tables all start with "trimline_", so they can share a database with others.
//
// Stock and evidence belong to a tenant, whatever the scope's country and class.
// One tenant's writes take turns, across all processes on the database, and each
// is one transaction that holds the change and its evidence. So no update is
// lost, and a write that has returned is as durable as the database makes it.
//
// A failure of the database is a [vehicle.ErrUnavailable], or a
// [vehicle.ErrTimeout] past the context's deadline. Its message holds no SQL or
// data; [errors.As] finds the driver's own error. A Store holds no connection
// between calls, and works again as soon as the database does.
package sqlstock

import (
	"database/sql"
	"maps"
	"sync"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

var (
	_ stockapi.Stock       = (*Store)(nil)
	_ evidence.Reader      = (*Store)(nil)
	_ match.SelectionStore = (*Store)(nil)
)

// Dialect says which database is behind a [sql.DB].
type Dialect int

// The dialects.
const (
	// SQLite is version 3.35 or later. Open it in WAL mode with a busy timeout.
	SQLite Dialect = iota
	// PostgreSQL is for several replicas on one database.
	PostgreSQL
)

// Options configure a [Store]. Nil and zero mean the defaults.
type Options struct {
	// Dialect defaults to [SQLite].
	Dialect Dialect
	// DecodeVIN makes what a VIN says a source of evidence. Pass vin.Hints.
	DecodeVIN func(vin string) vehicle.Hints
	// Rules give each source of evidence its authority.
	Rules evidence.Rules
	// NoEvidence stops adding, updating and importing from recording their sources.
	NoEvidence bool
	// Now defaults to [time.Now].
	Now func() time.Time
}

// Store is the stock of any number of tenants in one database. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	opts Options
	// turn queues this process's writers to SQLite, whose own lock is not fair.
	turn chan struct{}
	// packers holds compressors, which take a megabyte each to make.
	packers sync.Pool
}

// New returns a store on db, which stays the caller's to close. It does not
// touch the database: call [Store.Migrate] before anything else.
func New(db *sql.DB, opts *Options) *Store {
	s := &Store{db: db, turn: make(chan struct{}, 1)}
	if opts != nil {
		s.opts = *opts
		s.opts.Rules.Authority = maps.Clone(opts.Rules.Authority)
	}
	if s.opts.Now == nil {
		s.opts.Now = time.Now
	}
	return s
}

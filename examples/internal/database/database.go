// Package database opens the database that the example programs keep stock in.
// It shows the drivers and settings that suit [sqlstock].
package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // registers the driver "sqlite"

	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// Memory is the address of a new, empty database that lasts until it is closed.
const Memory = ":memory:"

const (
	maxConnections = 16
	connectTimeout = 5 * time.Second
	// A writer waits this long for another process. FULL makes a commit survive a power cut.
	// An import writes the same pages of the indexes over and over, so it gets 16 MiB of cache and 32 of log.
	// A car's evidence would fill little more than half of each page of the default size.
	sqliteSettings = "_busy_timeout=30000&_synchronous=FULL&_pragma=temp_store(MEMORY)&_pragma=page_size(16384)&_pragma=cache_size(-16384)&_pragma=wal_autocheckpoint(2000)"
)

// DB is a store together with its connections.
type DB struct {
	*sqlstock.Store
	pool *sql.DB
	// keeper keeps a database in memory alive while the pool's connections come and go.
	keeper *sql.Conn
}

// Open opens and migrates the database at an address: a postgres:// or
// postgresql:// URL, [Memory], or the path of a SQLite file, which is created if
// it does not exist. What a VIN says is recorded as evidence.
func Open(ctx context.Context, address string) (*DB, error) {
	return open(ctx, address, evidence.Rules{})
}

// OpenDemo opens a database in [Memory] that marks all its evidence as synthetic.
func OpenDemo(ctx context.Context) (*DB, error) {
	return open(ctx, Memory, evidence.Rules{Synthetic: true})
}

func open(ctx context.Context, address string, rules evidence.Rules) (*DB, error) {
	pool, dialect, err := openPool(address)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(maxConnections)
	pool.SetMaxIdleConns(maxConnections)
	db := &DB{Store: sqlstock.New(pool, &sqlstock.Options{Dialect: dialect, DecodeVIN: vin.Hints, Rules: rules}), pool: pool}
	if address == Memory {
		db.keeper, err = pool.Conn(ctx)
	}
	if err == nil {
		err = db.Migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func openPool(address string) (*sql.DB, sqlstock.Dialect, error) {
	scheme, _, isURL := strings.Cut(address, "://")
	switch {
	case isURL && (scheme == "postgres" || scheme == "postgresql"):
		pool, err := openPostgres(address)
		return pool, sqlstock.PostgreSQL, err
	case isURL, address == "":
		return nil, 0, fmt.Errorf("%w: a database is the path of a SQLite file or a postgres:// URL", vehicle.ErrInvalid)
	}
	pool, err := openSQLite(address)
	return pool, sqlstock.SQLite, err
}

func openPostgres(address string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil { // left out of the message, since it may quote the password
		return nil, fmt.Errorf("%w: the database URL is not of the form postgres://user:password@host:port/name", vehicle.ErrInvalid)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	return stdlib.OpenDB(*config), nil
}

func openSQLite(path string) (*sql.DB, error) {
	if path == Memory {
		return sql.Open("sqlite", "file:/"+rand.Text()+"?vfs=memdb&"+sqliteSettings)
	}
	// Escaped, a name that holds ? or # stays a name.
	return sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+"?_journal_mode=WAL&"+sqliteSettings)
}

// Ping returns an error unless the database answers a query on the stock's tables.
func (db *DB) Ping(ctx context.Context) error {
	_, err := db.Version(ctx, vehicle.Scope{})
	return err
}

// Close closes the connections.
func (db *DB) Close() error {
	var err error
	if db.keeper != nil {
		err = db.keeper.Close()
	}
	return errors.Join(err, db.pool.Close())
}

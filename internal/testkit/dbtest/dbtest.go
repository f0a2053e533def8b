// Package dbtest gives a test a database of its own, in SQLite or PostgreSQL.
//
//	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
//		store := db.Store(t, nil)
//	})
package dbtest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the driver "pgx"
	_ "modernc.org/sqlite"             // registers the driver "sqlite"

	"github.com/trimline-go/trimline/stockapi/sqlstock"
)

// PostgresVariable names the environment variable that holds the URL of a server to test on.
const PostgresVariable = "TRIMLINE_TEST_POSTGRES"

// Database is an empty database that is removed when its test ends.
type Database struct {
	Dialect sqlstock.Dialect
	// Address is a file's path or a postgres:// URL, as the commands' --db takes it.
	Address string
}

// Each runs test on a new database of each dialect, as the subtests "sqlite" and "postgres".
func Each(t *testing.T, test func(*testing.T, Database)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns a database in a temporary file.
func SQLite(t testing.TB) Database {
	return Database{sqlstock.SQLite, filepath.Join(t.TempDir(), "stock.db")}
}

// Postgres returns a new schema on the server in [PostgresVariable], and skips
// the test when that is not set.
func Postgres(t testing.TB) Database {
	t.Helper()
	server := os.Getenv(PostgresVariable)
	if server == "" {
		t.Skipf("set %s to a postgres:// URL to test on PostgreSQL", PostgresVariable)
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s is not a URL", PostgresVariable)
	}
	schema := "trimline_test_" + strings.ToLower(rand.Text())
	admin := Database{sqlstock.PostgreSQL, server}.Open(t)
	admin.SetMaxIdleConns(0) // so that it outlives a restart of the server
	if _, err := admin.Exec("CREATE SCHEMA " + schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := admin.Exec("DROP SCHEMA " + schema + " CASCADE"); err != nil {
			t.Error(err)
		}
	})
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return Database{sqlstock.PostgreSQL, address.String()}
}

// Open returns a new pool of connections, which is closed when the test ends.
func (d Database) Open(t testing.TB) *sql.DB {
	t.Helper()
	driver, name := "pgx", d.Address
	if d.Dialect == sqlstock.SQLite {
		driver, name = "sqlite", "file:"+url.PathEscape(d.Address)+"?_busy_timeout=60000&_journal_mode=WAL&_pragma=temp_store(MEMORY)"
	}
	db, err := sql.Open(driver, name)
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(8)
	db.SetMaxIdleConns(8)
	t.Cleanup(func() { db.Close() })
	return db
}

// Store returns a migrated store on a pool of its own, as one more replica would
// have. It fills in the options' dialect.
func (d Database) Store(t testing.TB, opts *sqlstock.Options) *sqlstock.Store {
	t.Helper()
	var own sqlstock.Options
	if opts != nil {
		own = *opts
	}
	own.Dialect = d.Dialect
	store := sqlstock.New(d.Open(t), &own)
	if err := store.Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	return store
}

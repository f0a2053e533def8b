// Package sqlstocktest gives a unit test a stock of its own, in one line:
//
//	stock := sqlstocktest.New(t)
//
// It links the SQLite driver modernc.org/sqlite, which registers the name "sqlite".
package sqlstocktest

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // registers the driver "sqlite"

	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// New returns an empty store that is thrown away when the test ends. It is the
// real one, on a SQLite file that is never synced, and records what VINs say.
func New(t testing.TB) *sqlstock.Store {
	t.Helper()
	path := url.PathEscape(filepath.ToSlash(filepath.Join(t.TempDir(), "stock.db")))
	db, err := sql.Open("sqlite", "file:"+path+"?_journal_mode=WAL&_busy_timeout=30000&_synchronous=OFF")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	store := sqlstock.New(db, &sqlstock.Options{DecodeVIN: vin.Hints})
	if err := store.Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	return store
}

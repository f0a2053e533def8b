package database_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trimline-go/trimline/examples/internal/database"
	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

var golf = stockapi.AddRequest{Vehicle: vehicle.Vehicle{Make: "Volkswagen", Model: "Golf"}}

func open(t *testing.T, address string) *database.DB {
	t.Helper()
	db, err := database.Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

func wantTotal(t *testing.T, db *database.DB, want int) {
	t.Helper()
	if page, err := db.List(t.Context(), vehicle.Scope{}, stockapi.ListRequest{}); err != nil || page.Total != want {
		t.Errorf("got %d vehicles and error %v, want %d", page.Total, err, want)
	}
}

func TestProgramsOpenANewDatabaseAtOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, fresh dbtest.Database) {
		var programs sync.WaitGroup
		for range 8 {
			programs.Go(func() {
				db, err := database.Open(t.Context(), fresh.Address)
				if err == nil {
					_, err = db.Add(t.Context(), vehicle.Scope{}, golf)
					err = errors.Join(err, db.Ping(t.Context()), db.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		programs.Wait()
		wantTotal(t, open(t, fresh.Address), 8)
	})
}

func TestPingFailsOnceClosed(t *testing.T) {
	db := open(t, database.Memory)
	if err := errors.Join(db.Close(), db.Ping(t.Context())); !errors.Is(err, vehicle.ErrUnavailable) {
		t.Errorf("got error %v, want ErrUnavailable", err)
	}
}

func TestAFileMayHaveAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "stock #1 50% é?mode=ro.db"
	open(t, name)
	if _, err := os.Stat(name); err != nil {
		t.Error(err)
	}
}

func TestMemoryIsPrivateAndOutlivesCancelledCalls(t *testing.T) {
	db := open(t, database.Memory)
	var clients sync.WaitGroup
	for i := range 16 {
		clients.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*100*time.Microsecond)
			defer cancel()
			_, _ = db.Add(ctx, vehicle.Scope{Tenant: "impatient"}, golf) // it may or may not be in time
			if _, err := db.Add(t.Context(), vehicle.Scope{}, golf); err != nil {
				t.Error(err)
			}
			if err := db.Ping(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
	wantTotal(t, db, 16)
	wantTotal(t, open(t, database.Memory), 0)
}

func TestDemoEvidenceIsMarked(t *testing.T) {
	db, err := database.OpenDemo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	req := golf
	req.Vehicle.VIN = "WVWZZZAUZJW000001"
	_, addErr := db.Add(t.Context(), vehicle.Scope{}, req)
	if revision, err := db.Current(t.Context(), vehicle.Scope{}, req.Vehicle.VIN); revision.SyntheticNotice == "" {
		t.Errorf("the revision has no notice; errors: %v, %v", addErr, err)
	}
}

func TestABadAddressNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	sheet, rows := filepath.Join(dir, "stock.csv"), strings.Repeat("make,model\n", 100)
	if err := os.WriteFile(sheet, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"":                                     "path of a SQLite file",
		"mysql://user:secret@127.0.0.1/stock":  "postgres:// URL",
		"postgres://user:secret@127.0.0.1:x/s": "not of the form",
		filepath.Join(dir, "none", "stock.db"): "cannot be opened",
		sheet:                                  "not a SQLite database",
	} {
		if _, err := database.Open(t.Context(), address); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Open(%q): got error %v, want one with %q and no password", address, err, want)
		}
	}
	if after, err := os.ReadFile(sheet); err != nil || string(after) != rows {
		t.Errorf("the file that is no database was changed; error: %v", err)
	}
}

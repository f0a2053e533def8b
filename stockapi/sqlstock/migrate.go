package sqlstock

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"strings"
	"text/template"

	"github.com/trimline-go/trimline/vehicle"
)

// migrations take the schema from one version to the next, in the order of
// their names. Each is a template for both dialects. A released one never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// schemaVersion is the number of migrations.
const schemaVersion = 4

const (
	createSchemaTable   = `CREATE TABLE IF NOT EXISTS trimline_schema (version INTEGER PRIMARY KEY)`
	selectSchemaVersion = `SELECT COALESCE(MAX(version), 0) FROM trimline_schema`
)

// Migrate creates the tables, or brings them up to this release, wholly or not
// at all. Any number of processes may call it at once. A database that is up to
// date is only read. One that a newer release has migrated is left alone, and is
// a [vehicle.ErrConflict].
func (s *Store) Migrate(ctx context.Context) error {
	// An error here is a new database, or one that the slow path will meet again.
	if version, err := storedSchemaVersion(conn{ctx: ctx, db: s.db}); err == nil && version >= schemaVersion {
		return refuseNewer(version)
	}

	// The key is "trimline" in ASCII.
	lock := `SELECT pg_advisory_xact_lock(8390884974435855973); ` + createSchemaTable
	if s.opts.Dialect == SQLite {
		// SQLite waits for its lock only if a transaction's first statement writes.
		lock = `DELETE FROM trimline_schema WHERE FALSE`
		if err := (conn{ctx: ctx, db: s.db}).exec(createSchemaTable); err != nil {
			return err
		}
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		c := conn{ctx: ctx, db: tx}
		if err := c.exec(lock); err != nil {
			return err
		}
		version, err := storedSchemaVersion(c)
		for ; err == nil && version < schemaVersion; version++ {
			err = s.migrateTo(c, version+1)
		}
		if err != nil {
			return err
		}
		return refuseNewer(version)
	})
}

func (s *Store) migrateTo(c conn, version int) error {
	source, err := template.ParseFS(migrations, fmt.Sprintf("migrations/%04d_*.sql", version))
	if err != nil {
		return err
	}
	var script strings.Builder
	if err := source.Execute(&script, struct{ Postgres bool }{s.opts.Dialect == PostgreSQL}); err != nil {
		return err
	}
	if err := c.exec(script.String()); err != nil {
		return err
	}
	if version == 4 {
		if err := fillWorkflowColumns(c); err != nil {
			return err
		}
	}
	return c.exec(`INSERT INTO trimline_schema (version) VALUES ($1)`, version)
}

// fillWorkflowColumns completes migration 4. It is Go because SQL cannot put a
// plate in its normal form, and PostgreSQL cannot read every document as JSON.
func fillWorkflowColumns(c conn) error {
	for after := int64(0); ; {
		batch, err := c.vehicles(`SELECT id, document FROM trimline_vehicles WHERE id > $1 ORDER BY id LIMIT $2`, after, allBatch)
		if len(batch) == 0 {
			return err
		}
		for _, v := range batch {
			after = v.ID
			if err := c.exec(`UPDATE trimline_vehicles SET (plate, status, fuel, year, first_day, last_day, waiting) = ($1, $2, $3, $4, $5, $6, $7)
				WHERE id = $8`, append(workflowColumns(&v), v.ID)...); err != nil {
				return err
			}
		}
	}
}

func storedSchemaVersion(c conn) (version int, err error) {
	_, err = c.scan(selectSchemaVersion, nil, &version)
	return version, err
}

func refuseNewer(version int) error {
	if version > schemaVersion {
		return fmt.Errorf("%w: the database has schema version %d and this release knows up to %d; upgrade Trimline",
			vehicle.ErrConflict, version, schemaVersion)
	}
	return nil
}

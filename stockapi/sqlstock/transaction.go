package sqlstock

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/trimline-go/trimline/vehicle"
)

// snapshot runs reads that all see the same state of the database.
func (s *Store) snapshot(ctx context.Context, scope vehicle.Scope, read func(conn) error) error {
	c, err := s.reader(ctx, scope)
	if err != nil {
		return err
	}
	tx, err := s.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return failure(ctx, err)
	}
	defer func() { _ = tx.Rollback() }()
	c.db = tx
	return read(c)
}

// transact commits what change does, unless it fails.
func (s *Store) transact(ctx context.Context, change func(*sql.Tx) error) error {
	if s.opts.Dialect == SQLite {
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-ctx.Done():
			return failure(ctx, ctx.Err())
		}
	}
	// A writer that waited for a lock must see what its holder committed, whatever the server's default.
	tx, err := s.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return failure(ctx, err)
	}
	defer func() { _ = tx.Rollback() }()
	if err := change(tx); err != nil {
		return err
	}
	return failure(ctx, tx.Commit())
}

// writer is a transaction that holds its tenant's lock, so what it has read stays true until it ends.
type writer struct {
	conn
	opts *Options
	now  time.Time
	// version is the stock's, as the transaction found it.
	version int64
	// trial says that nothing will be committed, so evidence is not worth making.
	trial   bool
	packers *sync.Pool
	// tallies, bands, cells and newRecords are what to add to the stored counts.
	tallies    map[tally]int
	bands      map[band]int
	cells      map[cell]int
	newRecords int
	// touched holds the ids of the vehicles that were written or deleted.
	touched []int64
	// queued holds the rows that each INSERT is to write before the commit.
	queued map[string][]args
}

// write runs change in a transaction under the tenant's lock.
func (s *Store) write(ctx context.Context, scope vehicle.Scope, change func(*writer) error) error {
	c, err := s.reader(ctx, scope)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		w := &writer{conn: c, opts: &s.opts, packers: &s.packers, tallies: map[tally]int{}, bands: map[band]int{}, cells: map[cell]int{}, queued: map[string][]args{}}
		w.db = tx
		if err := w.lock(); err != nil {
			return err
		}
		if s.opts.Dialect == SQLite {
			w.db = preparingTx{tx, map[string]*sql.Stmt{}}
		}
		w.now = s.opts.Now().UTC()
		if err := change(w); err != nil {
			return err
		}
		w.saveCounts()
		if err := w.advance(); err != nil {
			return err
		}
		return w.flush()
	})
}

// lock writes to the tenant's row, which locks that row in PostgreSQL and the
// file in SQLite. It also stops a replica that a newer one has migrated past.
func (w *writer) lock() error {
	if w.opts.Dialect == PostgreSQL {
		// A writer reads only by key. A scan that was planned while a table was
		// small would stay cached through an import, and make it quadratic. The
		// timeout frees the lock of a replica that has frozen or been cut off.
		if err := w.exec(`SET LOCAL enable_seqscan = off; SET LOCAL idle_in_transaction_session_timeout = '30s'`); err != nil {
			return err
		}
	}
	var schema int
	_, err := w.scan(`INSERT INTO trimline_tenants (tenant, version) VALUES ($1, 0)
		ON CONFLICT (tenant) DO UPDATE SET version = trimline_tenants.version
		RETURNING version, (`+selectSchemaVersion+`)`, args{w.scope.Tenant}, &w.version, &schema)
	if err != nil {
		return err
	}
	return refuseNewer(schema)
}

// queue holds a row back until the next flush or the commit, so that many share a round trip. In
// the statement, ? stands for the rows. Nothing may read the row before then.
func (w *writer) queue(insert string, row ...any) {
	w.queued[insert] = append(w.queued[insert], row)
}

func (w *writer) flush() error {
	size := 50
	if w.opts.Dialect == SQLite {
		size = 1 // it has no round trips to save
	}
	for insert, rows := range w.queued {
		var statement string
		for chunk := range slices.Chunk(rows, size) {
			if statement == "" || len(chunk) < size {
				statement = strings.Replace(insert, "?", placeholders(len(chunk), len(chunk[0])), 1)
			}
			if err := w.exec(statement, slices.Concat(chunk...)...); err != nil {
				return err
			}
		}
	}
	clear(w.queued)
	return nil
}

// placeholders returns "($1,$2),($3,$4)" for two rows of two columns.
func placeholders(rows, columns int) string {
	var text []byte
	for i := range rows * columns {
		separator := ",$"
		if i%columns == 0 {
			separator = "),($"
		}
		text = strconv.AppendInt(append(text, separator...), int64(i+1), 10)
	}
	return strings.TrimPrefix(string(text), "),") + ")"
}

// preparingTx compiles each statement once in a transaction. PostgreSQL's
// drivers do so by themselves; SQLite's do not. It also spares each statement the
// goroutine that watches its context, whose end rolls the transaction back anyway.
type preparingTx struct {
	tx         *sql.Tx
	statements map[string]*sql.Stmt
}

func (p preparingTx) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := p.statements[query]; ok {
		return statement, nil
	}
	statement, err := p.tx.PrepareContext(ctx, query) // closed with the transaction
	if err == nil {
		p.statements[query] = statement
	}
	return statement, err
}

func (p preparingTx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := p.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(context.WithoutCancel(ctx), args...)
}

func (p preparingTx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := p.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(context.WithoutCancel(ctx), args...)
}

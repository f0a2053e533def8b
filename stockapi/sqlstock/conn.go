package sqlstock

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// args are the values of a statement's $1, $2 and so on, a form that both dialects read.
type args = []any

// querier is a [sql.DB] or a [sql.Tx].
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// conn runs the statements of one call. Its errors have been through [failure].
type conn struct {
	ctx   context.Context
	db    querier
	scope vehicle.Scope
}

func (s *Store) reader(ctx context.Context, scope vehicle.Scope) (conn, error) {
	scope, err := scope.Normalize()
	return conn{ctx, s.db, scope}, err
}

func (c conn) exec(query string, values ...any) error {
	_, err := c.db.ExecContext(c.ctx, query, values...)
	return failure(c.ctx, err)
}

// each scans every row into dest and then calls visit.
func (c conn) each(query string, values args, dest args, visit func() error) error {
	rows, err := c.db.QueryContext(c.ctx, query, values...)
	if err != nil {
		return failure(c.ctx, err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return failure(c.ctx, err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return failure(c.ctx, rows.Err())
}

// scan reads the result of a query for at most one row.
func (c conn) scan(query string, values args, dest ...any) (found bool, err error) {
	err = c.each(query, values, dest, func() error {
		found = true
		return nil
	})
	return found, err
}

// inList adds items to a statement's values, and returns the "($2,$3)" that stands for them.
func inList[T any](values args, items []T) (string, args) {
	places := make([]string, len(items))
	for i, item := range items {
		values = append(values, item)
		places[i] = "$" + strconv.Itoa(len(values))
	}
	return "(" + strings.Join(places, ",") + ")", values
}

// documents decodes the one column of JSON that a query selects.
func documents[T any](c conn, query string, values ...any) ([]T, error) {
	all := []T{}
	var document []byte
	err := c.each(query, values, args{&document}, func() error {
		value, err := decode[T](document)
		all = append(all, value)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

func decode[T any](document []byte) (T, error) {
	var value T
	if err := json.Unmarshal(document, &value); err != nil {
		return value, damaged(err)
	}
	return value, nil
}

func encode[T any](value T) (string, error) {
	var document strings.Builder
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false) // a vehicle's Extra comes back as it was spelt
	if err := encoder.Encode(value); err != nil {
		return "", fmt.Errorf("%w: %w", vehicle.ErrInvalid, err)
	}
	return strings.TrimSuffix(document.String(), "\n"), nil
}

package sqlstock

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// databaseError keeps a driver's error, which may quote SQL, data or an
// address, out of the message but within reach of [errors.As].
type databaseError struct {
	kind   vehicle.ErrorKind
	reason string
	cause  error
}

func (e *databaseError) Error() string   { return string(e.kind) + ": " + e.reason }
func (e *databaseError) Unwrap() []error { return []error{e.kind, e.cause} }

func damaged(cause error) error {
	return &databaseError{vehicle.ErrContract, "a stored record is damaged", cause}
}

// failure turns an error from database/sql into one of ours. Nil stays nil.
func failure(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &databaseError{vehicle.ErrTimeout, "the database did not answer in time", ctx.Err()}
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return &databaseError{vehicle.ErrUnavailable, reason(err), err}
}

// reason names the faults that an operator can mend. It knows drivers only by their methods.
func reason(err error) string {
	var code string
	var extended int
	var postgres interface{ SQLState() string }
	var sqlite interface{ Code() int }
	switch {
	case errors.As(err, &postgres):
		code = "SQLSTATE " + postgres.SQLState()
	case errors.As(err, &sqlite):
		extended = sqlite.Code()
		code = fmt.Sprint("SQLite code ", extended&0xff)
	default:
		return "the database cannot be reached"
	}
	if code == "SQLSTATE 42P01" || strings.Contains(err.Error(), "no such table") {
		return "the database lacks Trimline's tables; run Migrate"
	}
	// Only a full disk has a code of its own. A quota or a limit on a file's size fails as any write does.
	const failedWrite, failedTruncate, failedSharedSize = 778, 1546, 4874
	if code == "SQLite code 13" || extended == failedWrite || extended == failedTruncate || extended == failedSharedSize ||
		code == "SQLSTATE 53100" || strings.Contains(err.Error(), "could not extend file") {
		return "the database cannot grow: its disk is full, or a quota or a limit on the file's size is reached"
	}
	switch code {
	case "SQLite code 5":
		return "the database is locked by another writer"
	case "SQLite code 8", "SQLSTATE 25006":
		return "the database is read-only"
	case "SQLite code 11", "SQLite code 26":
		return "the file is damaged or is not a SQLite database"
	case "SQLite code 14":
		return "the database file cannot be opened; check its folder and permissions"
	case "SQLSTATE 28000", "SQLSTATE 28P01":
		return "the database refused the user name or password"
	case "SQLSTATE 3D000":
		return "the server has no database of that name"
	}
	return "the database failed with " + code
}

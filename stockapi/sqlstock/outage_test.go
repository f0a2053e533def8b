package sqlstock_test

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
)

// Other tests share the server, so this one gives its own connections what a
// restart would: the server ends them, and for a while refuses new ones.
func TestTheStoreRecoversFromAnOutage(t *testing.T) {
	db := dbtest.Postgres(t)
	s := shop{t, db.Store(t, nil)}
	v := s.add(golf())

	config, err := pgx.ParseConfig(db.Address)
	s.must(err)
	name := config.RuntimeParams["search_path"]
	config.RuntimeParams["application_name"] = name
	var down atomic.Bool
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if down.Load() {
			return nil, syscall.ECONNREFUSED
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	pool := stdlib.OpenDB(*config)
	defer pool.Close()
	s.store = sqlstock.New(pool, &sqlstock.Options{Dialect: sqlstock.PostgreSQL})
	same(t, "car", s.only(), v)

	down.Store(true)
	_, err = db.Open(t).Exec(`SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = $1`, name)
	s.must(err)
	_, updateErr := s.store.Update(t.Context(), dealer, v.ID, vehicle.Patch{Set: car{Doors: 3}})
	_, listErr := s.store.List(t.Context(), dealer, stockapi.ListRequest{})
	_, currentErr := s.store.Current(t.Context(), dealer, golfVIN)
	for _, err := range []error{updateErr, listErr, currentErr} {
		if !errors.Is(err, vehicle.ErrUnavailable) || strings.Contains(err.Error(), config.Host) {
			t.Errorf("got error %v, want an ErrUnavailable without the address", err)
		}
	}
	wantKind(t, "the driver's error", currentErr, syscall.ECONNREFUSED)

	down.Store(false)
	s.update(v.ID, car{Doors: 5})
	same(t, "doors", s.only().Doors, 5)
}

package sqlstock_test

import (
	"strings"
	"sync"
	"testing"
	"text/template"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
)

func unmigrated(t *testing.T, db dbtest.Database) *sqlstock.Store {
	pool := db.Open(t)
	shop{TB: t}.must(pool.Ping())
	return sqlstock.New(pool, &sqlstock.Options{Dialect: db.Dialect})
}

func TestReplicasMigrateAtOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		var stores []*sqlstock.Store
		for range 8 {
			stores = append(stores, unmigrated(t, db))
		}
		var replicas sync.WaitGroup
		for _, store := range stores {
			replicas.Go(func() { wantKind(t, "Migrate", store.Migrate(t.Context()), nil) })
		}
		replicas.Wait()
		shop{t, stores[0]}.add(golf())
	})
}

func TestNothingWorksBeforeMigrate(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		_, err := unmigrated(t, db).Get(t.Context(), dealer, 1)
		if err == nil || !strings.HasSuffix(err.Error(), "run Migrate") {
			t.Errorf("got error %v, want one that names Migrate", err)
		}
	})
}

func TestAnOlderSchemaIsUpgradedWhollyOrNotAtAll(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		s, pool := shop{t, unmigrated(t, db)}, db.Open(t)
		first, err := template.ParseFiles("migrations/0001_stock.sql")
		s.must(err)
		var script strings.Builder
		s.must(first.Execute(&script, struct{ Postgres bool }{db.Dialect == sqlstock.PostgreSQL}))
		_, err = pool.Exec(script.String() + `
			CREATE TABLE trimline_schema (version INTEGER PRIMARY KEY); INSERT INTO trimline_schema VALUES (1);
			INSERT INTO trimline_vehicles (tenant, vin, plate, make, model, condition, has_photos, origin, document)
			VALUES ('dealer-7', 'WVWZZZAUZJW000001', 'M-AB 123', 'vw', 'golf', '', FALSE, '{}', '{"vin": "WVWZZZAUZJW000001", "plate": "M-AB 123",
				"make": "VW", "model": "Golf", "year": 2018, "fuel": "DIESEL", "createdAt": "2020-01-01T00:00:00Z", "extra": {"odd": "\u0000"}}');
			CREATE TABLE trimline_prices (x INTEGER)`)
		s.must(err)
		wantKind(t, "Migrate with a table in its way", s.store.Migrate(t.Context()), vehicle.ErrUnavailable)

		_, err = pool.Exec(`DROP TABLE trimline_prices`)
		s.must(err)
		s.store = db.Store(t, nil)
		v := s.only()
		for _, req := range []stockapi.ListRequest{{Plate: "M-AB 123"}, {Plate: "mab123"}, {Fuel: vehicle.Diesel, MinYear: new(2018), MinDays: new(365)}} {
			same(t, "found", s.list(req).Vehicles, []car{v})
		}
		s.update(v.ID, car{Doors: 5})
		same(t, "revision", s.current(golfVIN).Number, 1)
	})
}

func TestANewerSchemaIsRefused(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		s := shop{t, db.Store(t, nil)}
		_, err := db.Open(t).Exec(`INSERT INTO trimline_schema SELECT MAX(version) + 1 FROM trimline_schema`)
		s.must(err)
		wantKind(t, "Migrate", unmigrated(t, db).Migrate(t.Context()), vehicle.ErrConflict)
		_, err = s.store.Add(t.Context(), dealer, stockapi.AddRequest{Vehicle: golf()})
		wantKind(t, "Add by a replica that was running", err, vehicle.ErrConflict)
	})
}

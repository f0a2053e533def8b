package sqlstock_test

import (
	"testing"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
)

func TestChangesBringACopyUpToDate(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		s.loadRows("dms", fleet(4))
		before, since := s.all(), s.version()
		s.update(before[2].ID, car{Status: vehicle.Sold})
		s.update(before[0].ID, car{Doors: 3})
		s.update(before[0].ID, car{Doors: 5})
		s.must(s.store.Delete(s.Context(), dealer, before[1].ID))
		s.add(golf())
		_, err := s.store.Add(s.Context(), otherDealer, stockapi.AddRequest{Vehicle: golf()})
		s.must(err)

		changed, removed, version, err := s.store.Changes(s.Context(), dealer, since)
		s.must(err)
		after := s.all()
		same(s, "changed", changed, []car{after[0], after[1], after[3]})
		same(s, "removed", removed, []int64{before[1].ID})
		same(s, "version", version, s.version())

		changed, removed, again, err := s.store.Changes(s.Context(), dealer, version)
		s.must(err)
		same(s, "changes since the newest version", []int64{int64(len(changed) + len(removed)), again}, []int64{0, version})
		_, _, _, err = s.store.Changes(s.Context(), dealer, version+1)
		wantKind(s, "a version to come", err, vehicle.ErrNotFound)
	})
}

func TestOldChangesAreForgotten(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		s := shop{t, db.Store(t, &sqlstock.Options{NoEvidence: true})}
		v := s.add(golf())
		_, err := db.Open(t).Exec(`UPDATE trimline_tenants SET version = 1000`) // as after 999 more writes
		s.must(err)
		s.update(v.ID, car{Doors: 5})
		_, _, _, err = s.store.Changes(t.Context(), dealer, 999)
		wantKind(t, "a write that the log lacks", err, vehicle.ErrNotFound)
		var kept int
		s.must(db.Open(t).QueryRow(`SELECT COUNT(*) FROM trimline_changes`).Scan(&kept))
		same(t, "versions kept", kept, 1)
	})
}

package sqlstock_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
	"github.com/trimline-go/trimline/vehicle/evidence/evidencetest"
)

// decoding is a store for which every VIN is a Volkswagen of 2017.
var decoding = &sqlstock.Options{DecodeVIN: func(string) vehicle.Hints { return vehicle.Hints{Make: "VOLKSWAGEN", Year: 2017} }}

func describedGolf() stockapi.AddRequest {
	return stockapi.AddRequest{
		Vehicle:     golfWith(car{Trim: "1.6 TDI Highline", Fuel: vehicle.Diesel}),
		Description: "Golf 1.6 TDI Highline diesel 2018",
		Trim:        vehicle.Trim{ID: "g1", Make: "Volkswagen", Model: "Golf", Name: "1.6 TDI Highline", Fuel: vehicle.Diesel},
		Confidence:  0.9,
	}
}

// links returns one link of each source that the current revision names, in favour or against.
func (s shop) links(vin string) map[evidence.Source]evidence.Provenance {
	revision, links := s.current(vin), map[evidence.Source]evidence.Provenance{}
	for _, field := range revision.Provenance {
		for _, link := range field {
			links[link.Source] = link
		}
	}
	for _, conflict := range revision.Conflicts {
		for _, candidate := range conflict.Candidates {
			links[candidate.Provenance.Source] = candidate.Provenance
		}
	}
	return links
}

func (s shop) sources(vin string) []evidence.Source { return slices.Sorted(maps.Keys(s.links(vin))) }

func (s shop) payload(vin string, source evidence.Source) string {
	s.Helper()
	o, err := s.store.Observation(s.Context(), dealer, s.links(vin)[source].ObservationID)
	s.must(err)
	return o.RawPayload
}

func (s shop) explain(field string) evidence.Explanation {
	s.Helper()
	e, err := s.current(golfVIN).Explain(field)
	s.must(err)
	return e
}

func (s shop) history(req evidence.HistoryRequest) (numbers []int) {
	s.Helper()
	revisions, err := s.store.History(s.Context(), dealer, req)
	s.must(err)
	for _, r := range revisions {
		numbers = append(numbers, r.Number)
	}
	return numbers
}

func (s shop) observeScenarios() {
	for _, step := range evidencetest.Scenarios() {
		s.must(s.store.Observe(s.Context(), dealer, sqlstock.ObserveRequest{VIN: step.VIN, AsOf: step.AsOf, Claims: step.Claims}))
	}
}

func asJSON(t testing.TB, v any) string {
	text, err := json.MarshalIndent(v, "", "\t")
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func TestEverySourceIsRecorded(t *testing.T) {
	eachShop(t, decoding, func(s shop) {
		req := describedGolf()
		_, err := s.store.Add(s.Context(), dealer, req)
		s.must(err)
		const raw = "WVWZZZAUZJW000001;\"Golf\"\x00;<é>\r\n"
		s.loadRows("DMS", func(yield func(sqlstock.Row, error) bool) { yield(sqlstock.Row{Vehicle: golf(), Raw: raw}, nil) })

		same(s, "sources", s.sources(golfVIN),
			[]evidence.Source{evidence.SourceCatalog, evidence.SourceDealer, evidence.SourceDescription, "FEED:dms", evidence.SourceVIN})
		same(s, "description", s.payload(golfVIN, evidence.SourceDescription), req.Description)
		same(s, "feed row", s.payload(golfVIN, "FEED:dms"), raw)
		same(s, "the trim's authority, 80 times the match's confidence", s.explain("trim").Components.Authority, 72)
		same(s, "conflicts about the make's spelling", len(s.explain("make").Conflicts), 0)
		year := s.explain("year")
		same(s, "year on record", []any{year.Value, len(year.Conflicts)}, []any{evidence.Int(2017), 1})
		same(s, "year in stock", s.only().Year, 2018)
	})
}

func TestAVINThatComesLaterGetsTheWholeStory(t *testing.T) {
	eachShop(t, decoding, func(s shop) {
		req := describedGolf()
		req.Vehicle.VIN, req.Vehicle.ExternalID = "", "A1"
		v, err := s.store.Add(s.Context(), dealer, req)
		s.must(err)
		s.load("dms", golfWith(car{ExternalID: "A1", Seats: 5}, "vin"))
		for _, vin := range []string{fleetVIN(1), golfVIN} { // mistyped, and then corrected
			s.update(v.ID, car{VIN: vin, Doors: 3})
			same(s, "sources", s.sources(vin),
				[]evidence.Source{evidence.SourceCatalog, evidence.SourceDealer, evidence.SourceDescription, "FEED:dms", evidence.SourceVIN})
		}
		same(s, "who gave the seats", s.explain("seats").Provenance[0].Source, "FEED:dms")
		same(s, "who gave the doors", s.explain("doors").Provenance[0].Source, evidence.SourceDealer)
	})
}

func TestFeedsTieUntilTheDealerDecides(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		s.load("dms", golfWith(car{Make: "RAM", Doors: 3}))
		s.load("portal", golfWith(car{Make: "Ram", Doors: 5}))
		same(s, "conflicts about the make", len(s.explain("make").Conflicts), 0)
		same(s, "doors", s.explain("doors").Outcome, evidence.Unresolved)
		s.update(s.only().ID, car{Doors: 5}) // as the stock has it already
		same(s, "doors once confirmed", s.explain("doors").Value, evidence.Int(5))
		same(s, "rows held against it", len(s.load("dms", golfWith(car{Make: "RAM", Doors: 4})).Kept), 1)
	})
}

func TestAuthorityIsConfigurable(t *testing.T) {
	eachShop(t, &sqlstock.Options{Rules: evidence.Rules{Authority: map[evidence.Source]int{"FEED:dms": 70}}}, func(s shop) {
		s.load("dms", golfWith(car{Doors: 3}))
		s.load("portal", golfWith(car{Doors: 5}))
		same(s, "doors", s.explain("doors").Value, evidence.Int(3))
	})
}

func TestHistoryOutlivesTheCar(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		id := s.add(golf()).ID
		s.update(id, car{Price: euros(14000)})
		s.update(id, car{Listing: vehicle.Listing{Comments: "no fact changes"}})
		s.must(s.store.Delete(s.Context(), dealer, id))
		same(s, "history", s.history(evidence.HistoryRequest{VIN: strings.ToLower(golfVIN)}), []int{2, 1})
		s.add(golfWith(car{Mileage: km(99000)}))
		same(s, "history once the car is back", s.history(evidence.HistoryRequest{VIN: golfVIN}), []int{3, 2, 1})
		same(s, "a page of it", s.history(evidence.HistoryRequest{VIN: golfVIN, Before: 3, Limit: 1}), []int{2})
		same(s, "before the first", len(s.history(evidence.HistoryRequest{VIN: golfVIN, Before: 1})), 0)
		_, err := s.store.Revision(s.Context(), dealer, golfVIN, 1<<40)
		wantKind(s, "a revision to come", err, vehicle.ErrNotFound)
	})
}

func TestEvidenceCanBeTurnedOff(t *testing.T) {
	eachShop(t, &sqlstock.Options{NoEvidence: true}, func(s shop) {
		s.update(s.add(golf()).ID, car{Doors: 5})
		s.load("dms", golf())
		_, err := s.store.Current(s.Context(), dealer, golfVIN)
		wantKind(s, "Current", err, vehicle.ErrNotFound)
	})
}

func TestAStoppedClockLosesNoEdit(t *testing.T) {
	eachShop(t, &sqlstock.Options{Now: func() time.Time { return time.Unix(1e9, 0) }}, func(s shop) {
		id := s.add(golf()).ID
		for _, price := range []float64{1, 2, 1} {
			s.update(id, car{Price: euros(price)})
			same(s, "price", s.explain("asking_price_cents").Value, evidence.Int(int(price)*100))
		}
	})
}

func TestScenariosReadBackAsTheRulesGaveThem(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		s.observeScenarios()
		s.observeScenarios() // harmless
		records := map[string]evidence.Record{}
		for _, step := range evidencetest.Scenarios() {
			record := records[step.VIN]
			record.VIN = step.VIN
			want, err := evidence.Rules{}.Apply(record, step.AsOf, step.Claims...)
			s.must(err)
			records[step.VIN] = want.Record
			got, err := s.store.Revision(s.Context(), dealer, step.VIN, want.Revision.Number)
			s.must(err)
			same(s, got.ID, asJSON(s, got), asJSON(s, want.Revision))
			for _, want := range want.Observations {
				got, err := s.store.Observation(s.Context(), dealer, want.ID)
				s.must(err)
				same(s, want.ID, got, want)
			}
		}
		same(s, "history", s.history(evidence.HistoryRequest{VIN: evidencetest.Clean}), []int{2, 1})

		page, err := s.store.Summaries(s.Context(), dealer, evidence.ListRequest{Offset: 1, Limit: 2})
		s.must(err)
		same(s, "summaries", page, evidence.Page{
			Items: []evidence.Summary{s.current(evidencetest.Clean).Summary(), s.current(evidencetest.Unknown).Summary()},
			Total: 5, Offset: 1, Limit: 2, Disclaimer: evidence.SyntheticNotice,
		})
		page, err = s.store.Summaries(s.Context(), dealer, evidence.ListRequest{Offset: 1 << 40})
		s.must(err)
		same(s, "past the end", page, evidence.Page{Items: []evidence.Summary{}, Total: 5, Offset: 1 << 40, Limit: 20})
	})
}

func TestAnObservationIDIsTakenOnce(t *testing.T) {
	eachShop(t, nil, func(s shop) {
		observe := func(vin, payload string) error {
			claim := evidence.Claim{Observation: evidence.Observation{ID: "obs_1", Source: "DEALER_FEED", RawPayload: payload}}
			return s.store.Observe(s.Context(), dealer, sqlstock.ObserveRequest{VIN: vin, Claims: []evidence.Claim{claim}})
		}
		s.must(observe(golfVIN, "first"))
		wantKind(s, "another car's payload", observe(fleetVIN(1), "second"), vehicle.ErrConflict)
	})
}

func TestATamperedPayloadIsWithheld(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		s := shop{t, db.Store(t, nil)}
		s.load("dms", golf())
		_, err := db.Open(t).Exec(`UPDATE trimline_observations SET payload = $1`, []byte("forged"))
		s.must(err)
		o, err := s.store.Observation(t.Context(), dealer, s.links(golfVIN)["FEED:dms"].ObservationID)
		wantKind(t, "Observation", err, vehicle.ErrContract)
		same(t, "what is returned", o, evidence.Observation{})
	})
}

func TestACarAndItsEvidenceAreOneTransaction(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		s := shop{t, db.Store(t, nil)}
		_, err := db.Open(t).Exec(`ALTER TABLE trimline_revisions RENAME TO elsewhere`)
		s.must(err)
		_, err = s.store.Add(t.Context(), dealer, stockapi.AddRequest{Vehicle: golf()})
		wantKind(t, "Add", err, vehicle.ErrUnavailable)
		got, err := s.store.Import(t.Context(), dealer, sqlstock.ImportRequest{Rows: rowsOf(golf())})
		wantKind(t, "Import", err, vehicle.ErrUnavailable)
		same(t, "report", got, report{})
		same(t, "vehicles stored", len(s.all()), 0)
	})
}

package evidence_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// vin is European: its ninth character is no check digit.
const vin = "WVWZZZ1KZAW000001"

var now = time.Date(2026, time.August, 1, 12, 0, 0, 0, time.UTC)

// said returns a claim that was retrieved some days ago, with fields in JSON.
func said(source evidence.Source, id string, daysAgo int, fields string) evidence.Claim {
	c := evidence.Claim{Observation: evidence.Observation{Source: source, ID: id, RetrievedAt: now.AddDate(0, 0, -daysAgo)}}
	if err := json.Unmarshal([]byte(fields), &c.Fields); err != nil {
		panic(err)
	}
	return c
}

func amended(c evidence.Claim) evidence.Claim {
	c.Partial = true
	return c
}

func apply(t *testing.T, rec evidence.Record, asOf time.Time, claims ...evidence.Claim) evidence.Change {
	t.Helper()
	rec.VIN = vin
	change, err := evidence.Rules{}.Apply(rec, asOf, claims...)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func reconcile(t *testing.T, rules evidence.Rules, claims ...evidence.Claim) evidence.Revision {
	t.Helper()
	change, err := rules.Apply(evidence.Record{VIN: vin}, now, claims...)
	if err != nil {
		t.Fatal(err)
	}
	return *change.Revision
}

// outcomes gives each of the fields as "value/score", UNRESOLVED or ABSENT.
func outcomes(t *testing.T, rev evidence.Revision, fields string) string {
	t.Helper()
	var out []string
	for field := range strings.FieldsSeq(fields) {
		e, err := rev.Explain(field)
		if err != nil {
			t.Fatal(err)
		}
		if e.Outcome == evidence.Resolved {
			out = append(out, fmt.Sprintf("%s/%d", e.Value, *e.FieldScore))
		} else {
			out = append(out, string(e.Outcome))
		}
	}
	return strings.Join(out, " ")
}

func TestResolution(t *testing.T) {
	type claims = []evidence.Claim
	const x1, x2 = `{"x": 1}`, `{"x": 2}`
	for _, tt := range []struct {
		name      string
		authority map[evidence.Source]int
		claims    claims
		want      string
	}{
		{"authority beats a head count and recency", nil,
			claims{said("VIN_DECODE", "", 9, x1), said("FEED:a", "", 0, x2), said("FEED:b", "", 0, x2)}, "1/85 ABSENT"},
		{"feeds tie", nil, claims{said("FEED:a", "", 9, x1), said("FEED:b", "", 0, x2), said("FEED:c", "", 0, x2)}, "UNRESOLVED ABSENT"},
		{"a tie below the top is no tie", nil,
			claims{said("DEALER_EDIT", "", 0, `{"x": 3}`), said("FEED:a", "", 0, x1), said("FEED:b", "", 0, x2)}, "3/81 ABSENT"},
		{"one feed can be preferred", map[evidence.Source]int{"FEED:b": 70},
			claims{said("FEED:a", "", 0, x1), said("FEED:b", "", 0, x2)}, "2/73 ABSENT"},
		{"a family can be preferred", map[evidence.Source]int{evidence.SourceFeed: 95},
			claims{said("DEALER_EDIT", "", 0, x1), said("FEED:b", "", 0, x2)}, "2/83 ABSENT"},
		{"a source without authority offers nothing", nil, claims{said("NZTA_MVR", "", 0, x1)}, "ABSENT ABSENT"},
		{"null is no candidate", nil, claims{said("VIN_DECODE", "", 0, `{"x": null}`), said("FEED:a", "", 0, x2)}, "2/75 ABSENT"},
		{"key order does not matter", nil,
			claims{said("FEED:a", "", 0, `{"x": {"a":1,"b":2}}`), said("FEED:b", "", 0, `{"x": {"b": 2, "a": 1}}`)}, `{"a": 1, "b": 2}/84 ABSENT`},
		{"newer supersedes all of older", nil, claims{said("FEED:a", "", 1, `{"x": 1, "y": 1}`), said("FEED:a", "", 0, x2)}, "2/75 ABSENT"},
		{"an amendment supersedes only its fields", nil,
			claims{said("DEALER_EDIT", "", 1, `{"x": 1, "y": 1}`), amended(said("DEALER_EDIT", "", 0, x2))}, "2/87 1/87"},
		{"a withdrawal leaves other sources", nil,
			claims{said("DEALER_EDIT", "", 1, x1), amended(said("DEALER_EDIT", "", 0, `{"x": null}`)), said("FEED:a", "", 5, x2)}, "2/75 ABSENT"},
		{"fresh for 365 days", nil, claims{said("FEED:a", "", 365, x1), said("FEED:b", "", 366, `{"y": 1}`)}, "1/75 1/69"},
		{"stale after 730 days", nil, claims{said("FEED:a", "", 730, x1), said("FEED:b", "", 731, `{"y": 1}`)}, "1/69 1/63"},
		{"the newest support counts", nil, claims{said("FEED:a", "", 900, x1), said("FEED:b", "", 0, x1)}, "1/84 ABSENT"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := outcomes(t, reconcile(t, evidence.Rules{Authority: tt.authority}, tt.claims...), "x y"); got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestAEuropeanVINNamesOnlyTheFamily(t *testing.T) {
	for _, c := range []struct{ decoded, stated, want string }{
		{"GOLF", "GOLF PLUS", "GOLF PLUS"}, {"SCENIC", "GRAND SCENIC", "GRAND SCENIC"}, {"3 SERIES", "M3", "M3"},
		{"3 SERIES", "X3", "3 SERIES"}, {"GOLF", "POLO", "GOLF"}, {"GRAND SCENIC", "SCENIC", "GRAND SCENIC"},
	} {
		rev := reconcile(t, evidence.Rules{},
			said(evidence.SourceVIN, "", 0, `{"model": "`+c.decoded+`"}`), said("FEED:a", "", 0, `{"model": "`+c.stated+`"}`))
		if got := rev.Fields["model"].String(); got != c.want || (len(rev.Conflicts) == 0) != (c.want == c.stated) {
			t.Errorf("%+v: got %s with conflicts %v", c, got, rev.Conflicts)
		}
	}
}

func TestBands(t *testing.T) {
	// A lone source scores 51 and 0.4 of its authority, or 39 and that when stale.
	for _, tt := range []struct {
		authority, daysAgo, score int
		band                      evidence.Band
	}{{72, 0, 80, evidence.High}, {71, 0, 79, evidence.Medium}, {27, 800, 50, evidence.Medium}, {26, 800, 49, evidence.Low}} {
		rules := evidence.Rules{Authority: map[evidence.Source]int{"S": tt.authority}}
		if c := reconcile(t, rules, said("S", "", tt.daysAgo, `{"x": 1}`)).Confidence; c.Score != tt.score || c.Band != tt.band {
			t.Errorf("got %d %s, want %+v", c.Score, c.Band, tt)
		}
	}
}

func TestSyntheticNotice(t *testing.T) {
	genuine, loser := said("VIN_DECODE", "", 0, `{"x": 1}`), said("FEED:a", "", 0, `{"x": 2}`)
	loser.Synthetic = true
	if reconcile(t, evidence.Rules{}, genuine).SyntheticNotice != "" {
		t.Error("a real record has the notice")
	}
	if reconcile(t, evidence.Rules{}, genuine, loser).SyntheticNotice == "" {
		t.Error("a synthetic candidate gives no notice")
	}
	if reconcile(t, evidence.Rules{Synthetic: true}, genuine).SyntheticNotice == "" {
		t.Error("synthetic rules give no notice")
	}
}

func priced(amount float64) vehicle.Vehicle {
	return vehicle.Vehicle{Make: "Fiat", Price: &vehicle.Money{Amount: amount}}
}

func TestOnlyAChangeIsRecorded(t *testing.T) {
	var rec evidence.Record
	ids := map[string]bool{}
	for i, step := range []struct {
		price    float64
		revision int
	}{{100, 1}, {100, 1}, {90, 2}, {100, 3}, {100, 3}} {
		// The clock runs backwards, as another replica's may.
		change := apply(t, rec, now.Add(-time.Duration(i)*time.Second), evidence.FromFeed("dms", "", priced(step.price)))
		rec = change.Record
		for _, o := range change.Observations {
			ids[o.ID] = true
		}
		if rec.Revision != step.revision || len(ids) != step.revision || len(rec.Claims) != 1 {
			t.Fatalf("step %d: got revision %d, %d observations, %d claims", i, rec.Revision, len(ids), len(rec.Claims))
		}
		if rev := change.Revision; rev != nil && rev.Fields["asking_price_cents"] != evidence.Int(int(step.price)*100) {
			t.Errorf("step %d: got %v", i, rev.Fields)
		}
	}
}

func TestObservationWithoutRevision(t *testing.T) {
	rec := apply(t, evidence.Record{}, now, said("FEED:a", "", 1, `{"x": 1}`)).Record
	for name, change := range map[string]evidence.Change{
		"superseded on arrival": apply(t, rec, now, said("FEED:a", "", 2, `{"x": 2}`)),
		"judged in the past":    apply(t, rec, now.Add(-time.Hour), said("FEED:a", "", 0, `{"x": 2}`)),
	} {
		if change.Revision != nil || len(change.Observations) != 1 || change.Record.Revision != 1 {
			t.Errorf("%s: got %+v, want the observation alone", name, change)
		}
	}
}

func TestRepeatingHalfOfATieSettlesIt(t *testing.T) {
	rec := apply(t, evidence.Record{}, now, said("FEED:a", "", 1, `{"x": 1}`), said("FEED:a", "", 1, `{"x": 2}`)).Record
	if got := outcomes(t, *apply(t, rec, now, said("FEED:a", "", 0, `{"x": 1}`)).Revision, "x"); got != "1/75" {
		t.Errorf("got %s", got)
	}
}

func TestPayloadIsKeptAndChecked(t *testing.T) {
	change := apply(t, evidence.Record{}, now, evidence.FromDescription("secret \xff", vehicle.Hints{Year: 2019}))
	o := change.Observations[0]
	if o.RawPayload != "secret \uFFFD" || o.Verify() != nil {
		t.Errorf("got %+v", o)
	}
	if kept, err := json.Marshal([]any{change.Record, change.Revision}); err != nil || strings.Contains(string(kept), "secret") {
		t.Errorf("got %s, %v; want no payload", kept, err)
	}
	o.PayloadHash = "SHA256:" + strings.ToUpper(o.PayloadHash)
	if err := o.Verify(); err != nil {
		t.Error(err)
	}
	o.RawPayload += " "
	if err := o.Verify(); !errors.Is(err, vehicle.ErrContract) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestBadClaimsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*evidence.Claim){
		"no source":  func(c *evidence.Claim) { c.Source = "" },
		"plain text": func(c *evidence.Claim) { c.RecordID = "a\x00" },
		"an id":      func(c *evidence.Claim) { c.ID = "../x" },
		"more than":  func(c *evidence.Claim) { c.RawPayload = strings.Repeat("x", evidence.MaxPayloadBytes+1) },
		"SHA-256":    func(c *evidence.Claim) { c.PayloadHash = "00" },
		"confidence": func(c *evidence.Claim) { c.Doubt = math.NaN() },
		"authority":  func(c *evidence.Claim) { c.Source = "LOUD" },
		"field name": func(c *evidence.Claim) { c.Fields["Make"] = evidence.Int(1) },
	} {
		c := said("FEED:a", "", 0, `{"x": 1}`)
		spoil(&c)
		_, err := evidence.Rules{Authority: map[evidence.Source]int{"LOUD": 101}}.Apply(evidence.Record{VIN: vin}, now, c)
		if !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"short VIN":       second(evidence.Rules{}.Apply(evidence.Record{VIN: vin[1:]}, now)),
		"VIN with an O":   second(evidence.NormalizeVIN("WVWZZZ1KZAWO00001")),
		"too many claims": second(evidence.Rules{}.Apply(evidence.Record{VIN: vin}, now, make([]evidence.Claim, evidence.MaxClaims+1)...)),
		"field":           second(evidence.Revision{}.Explain("a b")),
		"observation id":  second(evidence.NormalizeObservationID(strings.Repeat("a", 129))),
		"limit":           second(evidence.ListRequest{Limit: 101}.Normalize()),
		"offset":          second(evidence.ListRequest{Offset: -1}.Normalize()),
		"before":          second(evidence.HistoryRequest{VIN: vin, Before: -1}.Normalize()),
	} {
		if !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnObservationNeverChanges(t *testing.T) {
	rec := apply(t, evidence.Record{}, now, said("FEED:a", "obs_1", 1, `{"x": 1}`)).Record
	if _, err := (evidence.Rules{}).Apply(rec, now, said("FEED:a", "obs_1", 0, `{"x": 2}`)); !errors.Is(err, vehicle.ErrConflict) {
		t.Errorf("got %v", err)
	}
}

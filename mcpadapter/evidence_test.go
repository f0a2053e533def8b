package mcpadapter_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/internal/testkit/pipelinetest"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/stockapi/pipeline"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
	"github.com/trimline-go/trimline/vehicle/evidence/evidencetest"
)

// xmlListing is the one observation whose payload holds xmlMarker.
const xmlListing, xmlMarker = `{"observation_id": "obs_dealer_feed_dealer_xml_LST_HYUNDAI_02"}`, "odometer km="

func evidenceOptions(r evidence.Reader) *mcpadapter.Options {
	return &mcpadapter.Options{Evidence: &mcpadapter.Evidence{Reader: r}}
}

func scenarioStore(t *testing.T, db dbtest.Database) *sqlstock.Store {
	store := db.Store(t, nil)
	for _, step := range evidencetest.Scenarios() {
		if err := store.Observe(t.Context(), vehicle.Scope{}, sqlstock.ObserveRequest{VIN: step.VIN, Claims: step.Claims, AsOf: step.AsOf}); err != nil {
			t.Fatal(err)
		}
	}
	return store
}

func pipelineOf(t *testing.T, handler http.Handler, opts *pipeline.Options) *pipeline.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := pipeline.New(server.URL, opts)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// aboutVIN returns the arguments of a call about one car.
func aboutVIN(vin string, more ...string) string {
	return "{" + strings.Join(append(more, fmt.Sprintf(`"vin": %q`, vin)), ", ") + "}"
}

func TestEvidenceDefinitions(t *testing.T) {
	checkDefinitions(t, "evidence", *evidenceOptions(&pipeline.Client{}))
}

func TestEvidenceListKeepsItsOldName(t *testing.T) {
	opts := evidenceOptions(pipelineOf(t, pipelinetest.Handler(t), nil))
	opts.Evidence.ListAsVehicles = true
	c := connect(t, opts)
	c.call("list_vehicles", `{}`, nil)
	if len(c.tools) != 6 || c.tools["list_vehicle_records"] != nil {
		t.Errorf("got the tools %v", c.tools)
	}
	if err := mcpadapter.Mount(newServer(), evidenceOptions(nil)); !errors.Is(err, vehicle.ErrInvalid) {
		t.Errorf("without a reader: got %v", err)
	}
}

func TestEvidenceScenarios(t *testing.T) {
	standIn := pipelineOf(t, pipelinetest.Handler(t), nil)
	check := func(t *testing.T, reader evidence.Reader) {
		c := connect(t, evidenceOptions(reader))
		checkEvidenceList(t, c)
		checkEvidenceFields(t, c)
		checkEvidenceHistory(t, c)
		checkEvidenceMisses(c)
	}
	t.Run("pipeline", func(t *testing.T) { check(t, standIn) })
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		store := scenarioStore(t, db)
		check(t, store)
		ours, theirs := connect(t, evidenceOptions(store)), connect(t, evidenceOptions(standIn))
		for tool, args := range everyEvidenceCall {
			if diff := cmp.Diff(theirs.call(tool, args, nil).StructuredContent, ours.call(tool, args, nil).StructuredContent); diff != "" {
				t.Errorf("%s (-pipeline +database):\n%s", tool, diff)
			}
		}
	})
}

var everyEvidenceCall = map[string]string{
	"list_vehicle_records":   `{}`,
	"lookup_vehicle":         aboutVIN(evidencetest.Parity),
	"explain_vehicle_field":  aboutVIN(evidencetest.Parity, `"field_name": "odometer_km"`),
	"get_vehicle_history":    aboutVIN(evidencetest.Parity),
	"get_vehicle_revision":   aboutVIN(evidencetest.Parity, `"revision_number": 1`),
	"get_source_observation": xmlListing,
}

func checkEvidenceList(t *testing.T, c *client) {
	var page evidence.Page
	result := c.call("list_vehicle_records", `{}`, &page)
	var got []string
	for _, s := range page.Items {
		var rev evidence.Revision
		c.call("lookup_vehicle", aboutVIN(" "+strings.ToLower(s.VIN)), &rev)
		got = append(got, fmt.Sprintln(s.Make, s.Model, s.Year, *s.Confidence, s.HasConflicts, s.Revision, rev.Confidence.Score, rev.Confidence.Band))
		if !s.Synthetic || rev.SyntheticNotice != evidence.SyntheticNotice {
			t.Errorf("%s has lost its notice", s.VIN)
		}
	}
	if diff := cmp.Diff([]string{
		"FORD MUSTANG 2018 0.75 false 1 75 MEDIUM\n",
		"HONDA ACCORD 2017 0.75 false 2 75 MEDIUM\n",
		"MAZDA MAZDA3 2016 0.75 false 1 75 MEDIUM\n",
		"HYUNDAI ELANTRA 2019 0.84 false 1 84 HIGH\n",
		"AUDI A4 2015 0 true 1 0 LOW\n",
	}, got); diff != "" {
		t.Error(diff)
	}
	if page.Disclaimer != evidence.SyntheticNotice || !strings.Contains(textOf(result), page.Disclaimer) {
		t.Errorf("the page has lost its disclaimer: %s", textOf(result))
	}

	var past json.RawMessage
	c.call("list_vehicle_records", `{"offset": 99, "limit": 2}`, &past)
	if want := `{"disclaimer":null,"items":[],"limit":2,"offset":99,"total":5}`; string(past) != want {
		t.Errorf("past the end: got %s, want %s", past, want)
	}
}

func checkEvidenceFields(t *testing.T, c *client) {
	nearMiss := c.try("explain_vehicle_field", aboutVIN(evidencetest.Clean, `"field_name": "cost"`))
	if text := nearMiss.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, "asking_price_cents") {
		t.Errorf("the summary of an absent field does not list the record's fields: %s", text)
	}
	for name, want := range map[string]string{"Price": "asking_price_cents is RESOLVED", "mileage": `odometer_km is RESOLVED as "52300"`} {
		wantIn(t, c.read("explain_vehicle_field", aboutVIN(evidencetest.Clean, `"field_name": "`+name+`"`), nil), want)
	}
	for vin, want := range map[string]string{
		evidencetest.Clean:    "RESOLVED NO_MATCH 1, RESOLVED NOT_LISTED 1, RESOLVED NONE 1, RESOLVED 52300 1",
		evidencetest.Risky:    "RESOLVED MATCH 1, RESOLVED LISTED 1, RESOLVED STATUTORY 1, ABSENT null 0",
		evidencetest.Unknown:  "RESOLVED UNKNOWN 1, RESOLVED UNKNOWN 1, RESOLVED UNKNOWN 1, ABSENT null 0",
		evidencetest.Conflict: "UNRESOLVED null 2, ABSENT null 0, ABSENT null 0, ABSENT null 0",
		evidencetest.Parity:   "ABSENT null 0, ABSENT null 0, ABSENT null 0, RESOLVED 62000 2",
	} {
		var got []string
		for _, field := range []string{" PPSR_result", "stolen_status", "writeoff_status", "odometer_km"} {
			var e evidence.Explanation
			c.call("explain_vehicle_field", aboutVIN(vin, `"field_name": "`+field+`"`), &e)
			got = append(got, fmt.Sprintf("%s %s %d", e.Outcome, e.Value, len(e.Provenance)))
			if (e.FieldScore == nil) != (e.Outcome == evidence.Absent) || e.SyntheticNotice == "" {
				t.Errorf("%s %s: got %+v", vin, field, e)
			}
			for _, link := range e.Provenance {
				var o evidence.Observation
				c.call("get_source_observation", `{"observation_id": "`+link.ObservationID+`"}`, &o)
				if o.Verify() != nil || o.Source != link.Source {
					t.Errorf("%+v leads to %+v", link, o)
				}
			}
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", vin, got, want)
		}
	}
}

func checkEvidenceHistory(t *testing.T, c *client) {
	for args, want := range map[string]string{
		`"before_revision": null`: "2 1995000 52300 NO_MATCH 0;1 2150000 48500 NO_MATCH 0;",
		`"limit": 1`:              "2 1995000 52300 NO_MATCH 0;",
		`"before_revision": 2`:    "1 2150000 48500 NO_MATCH 0;",
		`"before_revision": 1`:    "",
	} {
		var history struct{ Result []evidence.Revision }
		c.call("get_vehicle_history", aboutVIN(evidencetest.Clean, args), &history)
		got := ""
		for _, rev := range history.Result {
			got += fmt.Sprintf("%d %s %s %s %d;", rev.Number, rev.Fields["asking_price_cents"], rev.Fields["odometer_km"], rev.Fields["ppsr_result"], len(rev.Conflicts))
			var same evidence.Revision
			c.call("get_vehicle_revision", aboutVIN(rev.VIN, fmt.Sprint(`"revision_number": `, rev.Number)), &same)
			if diff := cmp.Diff(rev, same); diff != "" {
				t.Error(diff)
			}
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func checkEvidenceMisses(c *client) {
	const stranger = "1M8GDM9AXKP042788"
	c.fail("lookup_vehicle", aboutVIN(stranger), "VEHICLE_NOT_FOUND")
	c.fail("explain_vehicle_field", aboutVIN(stranger, `"field_name": "make"`), "VEHICLE_NOT_FOUND")
	c.fail("get_vehicle_history", aboutVIN(stranger), "VEHICLE_NOT_FOUND")
	c.call("get_vehicle_history", aboutVIN(stranger, `"before_revision": 5`), nil)
	c.fail("get_vehicle_revision", aboutVIN(stranger, `"revision_number": 1`), "REVISION_NOT_FOUND")
	c.fail("get_vehicle_revision", aboutVIN(evidencetest.Clean, `"revision_number": 99999999999`), "REVISION_NOT_FOUND")
	c.fail("get_source_observation", `{"observation_id": "obs_none"}`, "OBSERVATION_NOT_FOUND")
}

func TestEvidenceInputIsStrict(t *testing.T) {
	c := connect(t, evidenceOptions(pipelineOf(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("got a request for %s", r.URL)
	}), nil)))
	const vin = evidencetest.Clean
	for tool, bad := range map[string][]string{
		"list_vehicle_records":   {`{"limit": 0}`, `{"limit": 101}`, `{"limit": "5"}`, `{"limit": 1.5}`, `{"limit": null}`, `{"offset": -1}`, `{"make": "Ford"}`},
		"lookup_vehicle":         {`{}`, `{"vin": 12345678901234567}`, aboutVIN("1HGCR2F85HA00000O"), aboutVIN(vin + "0")},
		"explain_vehicle_field":  {aboutVIN(vin), aboutVIN(vin, `"field_name": "body type"`)},
		"get_vehicle_history":    {aboutVIN(vin, `"before_revision": 0`), aboutVIN(vin, `"before_revision": "2"`)},
		"get_vehicle_revision":   {aboutVIN(vin), aboutVIN(vin, `"revision_number": 0`), aboutVIN(vin, `"revision_number": true`)},
		"get_source_observation": {`{"observation_id": ""}`, `{"observation_id": "../health"}`},
	} {
		for _, args := range bad {
			c.fail(tool, args, "INVALID_INPUT")
		}
	}
}

// brokenEvidence fails with an error of no known kind.
type brokenEvidence struct{ evidence.Reader }

func (brokenEvidence) Observation(context.Context, vehicle.Scope, string) (evidence.Observation, error) {
	return evidence.Observation{}, errors.New("a bug")
}

func TestEvidenceFailures(t *testing.T) {
	answering := func(status int) evidence.Reader {
		return pipelineOf(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, xmlMarker, status) }), &pipeline.Options{MaxAttempts: 1})
	}
	stalled := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	tampering := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		honest := httptest.NewRecorder()
		pipelinetest.Handler(t).ServeHTTP(honest, r)
		fmt.Fprint(w, strings.Replace(honest.Body.String(), "62000", "26000", 1))
	})
	db := dbtest.SQLite(t)
	tampered := scenarioStore(t, db)
	if _, err := db.Open(t).Exec(`UPDATE trimline_observations SET payload = $1`, []byte(xmlMarker)); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		reader    evidence.Reader
		category  string
		retryable bool
	}{
		{answering(422), "INVALID_INPUT", false},
		{answering(503), "PIPELINE_UNAVAILABLE", true},
		{answering(500), "PIPELINE_CONTRACT_ERROR", false},
		{answering(200), "PIPELINE_CONTRACT_ERROR", false},
		{pipelineOf(t, stalled, &pipeline.Options{MaxAttempts: 1, ReadTimeout: time.Millisecond}), "PIPELINE_TIMEOUT", true},
		{pipelineOf(t, tampering, nil), "PIPELINE_CONTRACT_ERROR", false},
		{tampered, "PIPELINE_CONTRACT_ERROR", false},
		{brokenEvidence{}, "INTERNAL_ERROR", false},
	} {
		var log strings.Builder
		opts := evidenceOptions(tt.reader)
		opts.Logger = slog.New(slog.NewTextHandler(&log, nil))
		f := connect(t, opts).fail("get_source_observation", xmlListing, tt.category)
		if f.Retryable != tt.retryable || strings.Contains(fmt.Sprint(f, log.String()), xmlMarker) {
			t.Errorf("got %+v and the log %s", f, &log)
		}
	}
}

func TestRawPayloadAppearsInOneTool(t *testing.T) {
	var log strings.Builder
	opts := evidenceOptions(scenarioStore(t, dbtest.SQLite(t)))
	opts.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	c := connect(t, opts)
	for tool := range c.tools {
		var whole json.RawMessage
		convert(t, c.call(tool, everyEvidenceCall[tool], nil), &whole)
		if got := strings.Contains(string(whole), xmlMarker); got != (tool == "get_source_observation") {
			t.Errorf("%s: holds the payload: %t", tool, got)
		}
	}
	if log.Len() == 0 || strings.Contains(log.String(), xmlMarker) {
		t.Errorf("got the log %q", &log)
	}
}

func TestEvidenceStaysWithItsTenant(t *testing.T) {
	opts := evidenceOptions(scenarioStore(t, dbtest.SQLite(t)))
	connect(t, opts).fail("lookup_vehicle", aboutVIN(evidencetest.Clean, `"companyId": "other"`), "VEHICLE_NOT_FOUND")
	opts.Authorize = func(context.Context, mcp.Request) (mcpadapter.Grant, error) {
		return mcpadapter.Grant{Scope: vehicle.Scope{Tenant: "other"}}, nil
	}
	connect(t, opts).fail("get_source_observation", xmlListing, "OBSERVATION_NOT_FOUND")
}

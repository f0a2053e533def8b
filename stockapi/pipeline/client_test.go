package pipeline_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/internal/testkit/pipelinetest"
	"github.com/trimline-go/trimline/stockapi/pipeline"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
	"github.com/trimline-go/trimline/vehicle/evidence/evidencetest"
)

// revision is written from the pipeline's description, and not from our types.
//
//go:embed testdata/revision.json
var revision string

const (
	vin  = evidencetest.Clean
	page = `{"total": 1, "limit": 20, "offset": 0, "disclaimer": null, "items": [{"vin": "` + vin + `", "make": null, "model": null,
		"year": null, "registration_status": null, "confidence_score": 0.75, "has_conflicts": false, "revision_number": 1, "synthetic": false}]}`
	observation = `{"observation_id": "obs:1", "source_system": "S", "source_record_id": "r", "ingestion_run_id": "i", "raw_payload": "secret",
		"payload_hash_sha256": "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b", "retrieved_at": "2026-08-01T12:00:00Z", "synthetic": true}`
)

var anyone vehicle.Scope

// serve returns a client of a local server that is mounted under /base.
func serve(t *testing.T, opts *pipeline.Options, handler http.HandlerFunc) *pipeline.Client {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix("/base", handler))
	t.Cleanup(server.Close)
	c, err := pipeline.New(server.URL+"/base/", opts)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0.001")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// calls are the client's methods, each with a reply that it accepts.
var calls = map[string]struct {
	good string
	do   func(context.Context, *pipeline.Client) (any, error)
}{
	"summaries": {page, func(ctx context.Context, c *pipeline.Client) (any, error) {
		return c.Summaries(ctx, anyone, evidence.ListRequest{})
	}},
	"current": {revision, func(ctx context.Context, c *pipeline.Client) (any, error) { return c.Current(ctx, anyone, vin) }},
	"history": {"[" + revision + "]", func(ctx context.Context, c *pipeline.Client) (any, error) {
		return c.History(ctx, anyone, evidence.HistoryRequest{VIN: vin, Before: 4})
	}},
	"revision":    {revision, func(ctx context.Context, c *pipeline.Client) (any, error) { return c.Revision(ctx, anyone, vin, 3) }},
	"observation": {observation, func(ctx context.Context, c *pipeline.Client) (any, error) { return c.Observation(ctx, anyone, "obs:1") }},
}

// wantFailure checks the kind of an error, and that nothing of the reply got through.
func wantFailure(t *testing.T, what string, got any, err error, kind error) {
	t.Helper()
	if data := fmt.Sprint(got); !errors.Is(err, kind) || strings.Contains(data, vin) || strings.Contains(fmt.Sprint(data, err), "secret") {
		t.Errorf("%s: got %.200s, %v; want nothing and %v", what, data, err, kind)
	}
}

func TestRevisionArrivesUnchanged(t *testing.T) {
	rev, err := serve(t, nil, reply(200, revision)).Current(t.Context(), anyone, " "+strings.ToLower(vin))
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(rev)
	var got, want any
	if err := errors.Join(err, json.Unmarshal(data, &got), json.Unmarshal([]byte(revision), &want)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" || rev.Fields["displacement_l"] != evidence.Float(2) {
		t.Errorf("%v\n%s", rev.Fields, diff)
	}
}

func TestRoutes(t *testing.T) {
	for name, want := range map[string]string{
		"summaries":   "/v1/vehicles?limit=20&offset=0",
		"current":     "/v1/vehicles/" + vin,
		"history":     "/v1/vehicles/" + vin + "/history?before_revision=4&limit=20",
		"revision":    "/v1/vehicles/" + vin + "/revisions/3",
		"observation": "/v1/observations/obs%3A1",
	} {
		c := serve(t, nil, func(w http.ResponseWriter, r *http.Request) {
			if got := r.Method + " " + r.URL.String(); got != "GET "+want {
				t.Errorf("got %s, want GET %s", got, want)
			}
			reply(200, calls[name].good)(w, r)
		})
		if _, err := calls[name].do(t.Context(), c); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// TestEveryFieldIsChecked removes, nulls and mistypes each field of each reply in turn.
func TestEveryFieldIsChecked(t *testing.T) {
	const mapKeys, nullable, anyJSON = " displacement_l ", " disclaimer make model year registration_status confidence_score synthetic_notice ", " value winning_value "
	var body atomic.Value
	c := serve(t, nil, func(w http.ResponseWriter, r *http.Request) { reply(200, body.Load().(string))(w, r) })
	for name, call := range calls {
		var tree any
		if err := json.Unmarshal([]byte(call.good), &tree); err != nil {
			t.Fatal(err)
		}
		refused := func(how string) {
			data, err := json.Marshal(tree)
			if err != nil {
				t.Fatal(err)
			}
			body.Store(string(data))
			got, err := call.do(t.Context(), c)
			wantFailure(t, name+" "+how, got, err, vehicle.ErrContract)
		}
		eachField(tree, func(object map[string]any, key string) {
			in := func(list string) bool { return strings.Contains(list, " "+key+" ") }
			if in(mapKeys) {
				return
			}
			original := object[key]
			delete(object, key)
			refused("without " + key)
			if object[key] = nil; !in(nullable + anyJSON) {
				refused("with null for " + key)
			}
			if object[key] = []string{"secret"}; !in(anyJSON) {
				refused("with a list for " + key)
			}
			object[key], object["secret"] = original, 1
			refused("with an unknown field beside " + key)
			delete(object, "secret")
		})
	}
}

func eachField(tree any, visit func(object map[string]any, key string)) {
	switch v := tree.(type) {
	case []any:
		for _, item := range v {
			eachField(item, visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			visit(v, key)
			eachField(v[key], visit)
		}
	}
}

func TestWrongContentIsRefused(t *testing.T) {
	for _, tt := range []struct{ call, old, new string }{
		{"observation", `"secret"`, `"secret, tampered with"`},
		{"observation", "obs:1", "obs:2"},
		{"current", vin, evidencetest.Risky},
		{"current", `"revision_number": 3`, `"revision_number": 0`},
		{"current", `"revision_number": 3`, `"revision_number": 3.5`},
		{"current", `"score": 0`, `"score": 101`},
		{"current", `"score": 0`, `"score": "0"`},
		{"current", "91", "null"},
		{"current", "LOW", "secret"},
		{"current", "UNRESOLVED", "secret"},
		{"current", "2026-08-01T12:00:01Z", "secret"},
		{"current", "12:00:01Z", "12:00:01"},
		{"current", revision, "<html>secret"},
		{"current", revision, revision + "{}"},
		{"revision", `"revision_number": 3`, `"revision_number": 2`},
		{"history", `"revision_number": 3`, `"revision_number": 4`},
		{"history", revision, revision + "," + revision},
		{"history", vin, evidencetest.Risky},
		{"history", "[" + revision + "]", "null"},
		{"summaries", "0.75", "75"},
		{"summaries", `"offset": 0`, `"offset": 20`},
		{"summaries", vin, "secret"},
	} {
		call := calls[tt.call]
		got, err := call.do(t.Context(), serve(t, nil, reply(200, strings.Replace(call.good, tt.old, tt.new, 1))))
		wantFailure(t, fmt.Sprintf("%s with %.40s", tt.call, tt.new), got, err, vehicle.ErrContract)
	}
}

func TestStatuses(t *testing.T) {
	for _, tt := range []struct {
		status, attempts int
		kind             error
	}{
		{404, 1, vehicle.ErrNotFound}, {422, 1, vehicle.ErrInvalid},
		{429, 3, vehicle.ErrUnavailable}, {502, 3, vehicle.ErrUnavailable}, {503, 3, vehicle.ErrUnavailable}, {504, 3, vehicle.ErrUnavailable},
		{500, 1, vehicle.ErrContract}, {401, 1, vehicle.ErrContract}, {302, 1, vehicle.ErrContract}, {204, 1, vehicle.ErrContract},
	} {
		for name, call := range calls {
			var attempts atomic.Int32
			got, err := call.do(t.Context(), serve(t, nil, func(w http.ResponseWriter, r *http.Request) {
				attempts.Add(1)
				reply(tt.status, `{"detail": [{"msg": "secret"}]}`)(w, r)
			}))
			kind := tt.kind
			if name == "summaries" && tt.status == 404 {
				kind = vehicle.ErrContract
			}
			wantFailure(t, fmt.Sprint(name, " ", tt.status), got, err, kind)
			if int(attempts.Load()) != tt.attempts {
				t.Errorf("%s %d: %d attempts, want %d", name, tt.status, attempts.Load(), tt.attempts)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	stalled := serve(t, &pipeline.Options{ReadTimeout: time.Millisecond, MaxAttempts: 1}, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	got, err := stalled.Current(t.Context(), anyone, vin)
	wantFailure(t, "stalled", got, err, vehicle.ErrTimeout)

	got, err = serve(t, &pipeline.Options{MaxResponseBytes: 10240}, reply(200, revision+strings.Repeat(" ", 10240))).Current(t.Context(), anyone, vin)
	wantFailure(t, "oversize", got, err, vehicle.ErrContract)
}

func TestNothingIsServedWhileThePipelineIsDown(t *testing.T) {
	var down atomic.Bool
	up := pipelinetest.Handler(t)
	c := serve(t, &pipeline.Options{MaxAttempts: 1}, func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		up.ServeHTTP(w, r)
	})
	if rev, err := c.Current(t.Context(), anyone, vin); errors.Join(err, c.Ping(t.Context())) != nil || rev.Number != 2 {
		t.Fatalf("got revision %d, %v", rev.Number, err)
	}
	down.Store(true)
	got, err := c.Current(t.Context(), anyone, vin)
	wantFailure(t, "down", got, err, vehicle.ErrUnavailable)
	wantFailure(t, "ping", nil, c.Ping(t.Context()), vehicle.ErrUnavailable)
}

func TestBadInputMakesNoRequest(t *testing.T) {
	c := serve(t, nil, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("got a request for %s", r.URL) })
	ctx, second := t.Context(), func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"VIN":         second(c.Current(ctx, anyone, "../health")),
		"history":     second(c.History(ctx, anyone, evidence.HistoryRequest{VIN: vin, Limit: 101})),
		"number":      second(c.Revision(ctx, anyone, vin, 0)),
		"id":          second(c.Observation(ctx, anyone, "..")),
		"offset":      second(c.Summaries(ctx, anyone, evidence.ListRequest{Offset: -1})),
		"URL":         second(pipeline.New("http://me:secret@pipeline.test", nil)),
		"attempts":    second(pipeline.New("http://pipeline.test", &pipeline.Options{MaxAttempts: 6})),
		"low ceiling": second(pipeline.New("http://pipeline.test", &pipeline.Options{MaxResponseBytes: 10239})),
	} {
		wantFailure(t, name, nil, err, vehicle.ErrInvalid)
	}
}

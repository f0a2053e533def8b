// Package pipelinetest is a stand-in for an external evidence pipeline. It
// serves the scenarios of evidencetest, with the pipeline's own habits: nulls are
// spelt out, and the history of an unknown VIN is an empty list.
package pipelinetest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"testing"

	"github.com/trimline-go/trimline/vehicle/evidence"
	"github.com/trimline-go/trimline/vehicle/evidence/evidencetest"
)

type object = map[string]any

type pipeline struct {
	t            testing.TB
	histories    map[string][]evidence.Revision // newest first
	observations map[string]evidence.Observation
}

// Handler returns the stand-in's routes.
func Handler(t testing.TB) http.Handler {
	t.Helper()
	p := pipeline{t, map[string][]evidence.Revision{}, map[string]evidence.Observation{}}
	records := map[string]evidence.Record{}
	for _, step := range evidencetest.Scenarios() {
		rec := records[step.VIN]
		rec.VIN = step.VIN
		change, err := evidence.Rules{}.Apply(rec, step.AsOf, step.Claims...)
		if err != nil {
			t.Fatal(err)
		}
		records[step.VIN] = change.Record
		p.histories[step.VIN] = slices.Insert(p.histories[step.VIN], 0, *change.Revision)
		for _, o := range change.Observations {
			p.observations[o.ID] = o
		}
	}
	mux := http.NewServeMux()
	for path, find := range map[string]func(*http.Request) any{
		"/ready":                           func(*http.Request) any { return object{"status": "ready", "database": "connected"} },
		"/v1/vehicles":                     p.list,
		"/v1/vehicles/{vin}":               p.revision,
		"/v1/vehicles/{vin}/revisions/{n}": p.revision,
		"/v1/vehicles/{vin}/history":       p.history,
		"/v1/observations/{id}":            p.observation,
	} {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			reply := find(r)
			if reply == nil {
				w.WriteHeader(http.StatusNotFound)
				reply = object{"detail": "Not found"}
			}
			_ = json.NewEncoder(w).Encode(reply) // a client that hung up is the test's business
		})
	}
	return mux
}

func (p pipeline) list(r *http.Request) any {
	req := evidence.ListRequest{Limit: cmp.Or(number(r.FormValue("limit")), 20), Offset: number(r.FormValue("offset"))}
	var summaries []evidence.Summary
	items := []object{}
	for i, vin := range slices.Sorted(maps.Keys(p.histories)) {
		if i >= req.Offset && len(items) < req.Limit {
			summary := p.histories[vin][0].Summary()
			summaries, items = append(summaries, summary), append(items, p.withNull(summary, "registration_status"))
		}
	}
	page := p.withNull(evidence.NewPage(req, summaries, len(p.histories)), "disclaimer")
	page["items"] = items
	return page
}

func (p pipeline) revision(r *http.Request) any {
	for _, rev := range p.histories[r.PathValue("vin")] {
		if n := r.PathValue("n"); n == "" || number(n) == rev.Number {
			return rev
		}
	}
	return nil
}

func (p pipeline) history(r *http.Request) any {
	limit, before := cmp.Or(number(r.FormValue("limit")), 20), number(r.FormValue("before_revision"))
	history := []evidence.Revision{}
	for _, rev := range p.histories[r.PathValue("vin")] {
		if len(history) < limit && (before == 0 || rev.Number < before) {
			history = append(history, rev)
		}
	}
	return history
}

func (p pipeline) observation(r *http.Request) any {
	if o, ok := p.observations[r.PathValue("id")]; ok {
		return o
	}
	return nil
}

// withNull returns a struct as a JSON object in which the key is null if it was left out.
func (p pipeline) withNull(v any, key string) object {
	o := object{key: nil}
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &o)
	}
	if err != nil {
		p.t.Error(err)
	}
	return o
}

// number returns 0 for a parameter that was not given.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

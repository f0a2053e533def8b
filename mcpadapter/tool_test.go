package mcpadapter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

type sampleArgs struct {
	Name   string                     `json:"name"`
	Count  int                        `json:"count,omitempty" min:"1" max:"9" default:"5"`
	Before *int                       `json:"before"`
	Sure   bool                       `json:"sure,omitempty"`
	Fuel   vehicle.Fuel               `json:"fuel,omitempty" enum:"DIESEL,PETROL"`
	Tags   []string                   `json:"tags,omitempty" max:"2"`
	Engine vehicle.Engine             `json:"engine,omitzero"`
	Patch  map[string]json.RawMessage `json:"patch,omitempty"`
}

func TestArguments(t *testing.T) {
	const plain = `{"name":"a","count":5,"before":null}`
	tests := []struct {
		name, sent string
		want       string // the arguments as the handler gets them, or a part of the error
		strictToo  bool   // whether a strict reader does the same; otherwise it must refuse
	}{
		{"defaults", `{"name":"a"}`, plain, true},
		{"nullable", `{"name":"a","before":null}`, plain, true},
		{"whole float", `{"name":"a","count":5.0}`, plain, true},
		{"nulls in a free object", `{"name":"a","patch":{"price":null}}`, `"patch":{"price":null}`, true},
		{"null as absent", `{"name":"a","count":null,"engine":null}`, plain, false},
		{"empty as absent", `{"name":"a","count":"","fuel":""}`, plain, false},
		{"all as a string", `"{\"name\":\"a\"}"`, plain, false},
		{"object as a string", `{"name":"a","engine":"{\"size\":\"1598\"}"}`, `"engine":{"size":1598}`, false},
		{"number as a string", `{"name":"a","count":" 7 ","before":"3"}`, `"count":7,"before":3`, false},
		{"boolean as a string", `{"name":"a","sure":"true"}`, `"sure":true`, false},
		{"long id as a number", `{"name":100007665720180201}`, `"name":"100007665720180201"`, false},
		{"enum in lower case", `{"name":"a","fuel":"diesel"}`, `"fuel":"DIESEL"`, false},
		{"list as a string", `{"name":"a","tags":"[\"x\",\"y\"]"}`, `"tags":["x","y"]`, false},
		{"one item for a list", `{"name":"a","tags":"x"}`, `"tags":["x"]`, false},
		{"nothing", ``, "name is required", true},
		{"not an object", `[1]`, "the arguments must be a JSON object", true},
		{"code fence", "{\"name\":\"a\",\"engine\":\"```json\\n{\\\"size\\\":1}\\n```\"}", "engine must be a JSON object, without a code fence", true},
		{"unknown", `{"name":"a","engine":{"cc":1}}`, "engine.cc is not known; use size, power, powerHp, cylinders", true},
		{"other letter case", `{"name":"a","COUNT":1}`, "COUNT is not known", true},
		{"too low", `{"name":"a","count":0}`, "count must be 1 or more", true},
		{"too high", `{"name":"a","count":10}`, "count must be 9 or less", true},
		{"fraction", `{"name":"a","count":1.5}`, "count must be a whole number", true},
		{"overflow", `{"name":"a","before":1e30}`, "before has the wrong type or is out of range", true},
		{"infinite", `{"name":"a","before":1e999}`, "before is out of range", true},
		{"words for a number", `{"name":"a","count":"5 or 6"}`, "count must be a JSON integer", true},
		{"thousands with a dot", `{"name":"a","before":"84.000"}`, "before is \"84.000\", which may mean thousands", false},
		{"bad enum", `{"name":"a","fuel":"COAL"}`, "fuel must be one of DIESEL, PETROL", true},
		{"long list", `{"name":"a","tags":["x","y","z"]}`, "tags may have up to 2 items, not 3", true},
		{"bad item", `{"name":"a","tags":["x",{}]}`, "tags[1] must be a JSON string", true},
		{"oversize", `{"name":"` + strings.Repeat("a", maxArgumentBytes) + `"}`, "may take up to 1048576 bytes", true},
	}
	schema := schemaOf(reflect.TypeFor[sampleArgs](), inbound)
	for _, tt := range tests {
		for _, strict := range []bool{false, true} {
			var args sampleArgs
			err := argumentReader{strict: strict, lex: lexicon.Builtin()}.decode(json.RawMessage(tt.sent), schema, &args)
			got, _ := json.Marshal(args)
			if err != nil {
				got = []byte(err.Error())
			}
			switch {
			case err != nil && !errors.Is(err, vehicle.ErrInvalid):
				t.Errorf("%s: %v is not invalid input", tt.name, err)
			case strict && !tt.strictToo:
				if err == nil {
					t.Errorf("%s: a strict reader took it", tt.name)
				}
			case !strings.Contains(string(got), tt.want):
				t.Errorf("%s (strict: %t): got %s, want %s", tt.name, strict, got, tt.want)
			}
		}
	}
}

func TestNilListsAreSentEmpty(t *testing.T) {
	type row struct {
		List []int          `json:"list"`
		Map  map[string]int `json:"map"`
	}
	out := struct {
		Rows    []row           `json:"rows"`
		Maybe   *row            `json:"maybe"`
		Free    json.RawMessage `json:"free"`
		Precise int64           `json:"precise"`
	}{Rows: []row{{}}, Precise: 100007665720180201}
	got, err := encodeResult(out, schemaOf(reflect.TypeOf(out), outbound))
	if want := `{"free":null,"maybe":null,"precise":100007665720180201,"rows":[{"list":[],"map":{}}]}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestFailures(t *testing.T) {
	wrap := func(kind error) func() error {
		return func() error { return fmt.Errorf("%w: detail", kind) }
	}
	tests := []struct {
		run                    func() error
		category               string
		retryable, shown, logs bool // whether the detail reaches the model, and the log
	}{
		{wrap(vehicle.ErrInvalid), "INVALID_INPUT", false, true, false},
		{wrap(vehicle.ErrNotFound), "WHEEL_NOT_FOUND", false, true, false},
		{wrap(vehicle.ErrConflict), "CONFLICT", false, true, false},
		{wrap(vehicle.ErrUnauthorized), "NOT_AUTHORIZED", false, true, true},
		{wrap(vehicle.ErrTimeout), "GARAGE_TIMEOUT", true, true, true},
		{wrap(vehicle.ErrUnavailable), "GARAGE_UNAVAILABLE", true, true, true},
		{wrap(vehicle.ErrContract), "GARAGE_CONTRACT_ERROR", false, true, true},
		{wrap(context.DeadlineExceeded), "GARAGE_TIMEOUT", true, false, true},
		{wrap(context.Canceled), "CANCELLED", true, false, false},
		{wrap(errors.New("of no kind")), "INTERNAL_ERROR", false, false, true},
		{func() error { panic("detail") }, "INTERNAL_ERROR", false, false, true},
		{func() error { return &failure{Category: "OWN", Message: "detail", Remediation: "Do that."} }, "OWN", false, true, false},
	}
	for _, tt := range tests {
		var log bytes.Buffer
		m := &mounter{opts: Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}}
		addTool(toolset{mounter: m, service: "GARAGE"}, tool[struct{}, struct{}]{
			name: "sample", effect: reads, subject: "WHEEL",
			run: func(context.Context, *call, struct{}) (struct{}, error) { return struct{}{}, tt.run() },
		})
		result, err := m.tools[0].handler(t.Context(), &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{Name: "sample"}})
		if err != nil || !result.IsError {
			t.Fatalf("%s: got %+v, %v; want an error result", tt.category, result, err)
		}
		var got failure
		if err := json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &got); err != nil {
			t.Fatal(err)
		}
		if got.Category != tt.category || got.Retryable != tt.retryable || got.Remediation == "" || strings.Contains(got.Message, "detail") != tt.shown {
			t.Errorf("got %+v, want %+v", got, tt)
		}
		if !strings.Contains(log.String(), "outcome="+tt.category) || strings.Contains(log.String(), "detail") != tt.logs {
			t.Errorf("%s: logged %s", tt.category, &log)
		}
	}
}

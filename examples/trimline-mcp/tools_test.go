package main

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/testkit/picturetest"
)

const (
	stockedVIN = `"vin":"1HGCG1655YA010001"`
	accord     = `"basicData":{"make":"Honda","model":"Accord","year":2000,"price":3900,"fuel":"PETROL","transmission":"AUTOMATIC","condition":"USED",`
)

// toolCalls has a call for every tool, the writes last. They are aimed at what
// seed stores; a private one must answer differently to a tenant who did not seed.
var toolCalls = []struct {
	name, args string
	private    bool
}{
	{"find_vehicle_by_description", `{"description":"Golf 1.6 TDI"}`, true},
	{"find_vehicles_batch", `{"descriptions":["Golf 1.6 TDI","","Honda Accord"]}`, true},
	{"search_and_compile_vehicle", `{"makeNameOrId":"VW","modelNameOrId":"Golf","trimDescription":"1.6 TDI"}`, false},
	{"get_vehicle_suggestions", `{"partialInfo":{"make":"Hondda"},"reason":"no_matches"}`, false},
	{"validate_vehicle_selection", `{"trimId":"accord","description":"Accord diesel"}`, false},
	{"get_vehicle_version_template", `{"providerCode":"accord"}`, false},
	{"decode_vin", `{` + stockedVIN + `}`, false},
	{"identify_vehicle_from_image", `{"image":"STICKER"}`, false},
	{"get_vehicle", `{"vehicleId":1}`, true},
	{"list_vehicles", `{}`, true},
	{"get_price_range", `{"description":"Honda Accord"}`, true},
	{"list_vehicle_questions", `{}`, true},
	{"search_vehicles", `{"conditions":[{"field":"price","operator":"<","value":5000}]}`, true},
	{"get-vin-details", `{` + stockedVIN + `}`, true},
	{"list_vehicle_records", `{}`, true},
	{"lookup_vehicle", `{` + stockedVIN + `}`, true},
	{"explain_vehicle_field", `{` + stockedVIN + `,"field_name":"make"}`, true},
	{"get_vehicle_history", `{` + stockedVIN + `}`, true},
	{"get_vehicle_revision", `{` + stockedVIN + `,"revision_number":1}`, true},
	{"get_source_observation", `{"observation_id":"OBSERVATION"}`, true},
	{"confirm_vehicle_selection", `{"description":"Golf 1.6 TDI","trimId":"golf-high","undo":true}`, true},
	{"answer_vehicle_question", `{"vehicleId":2,"decline":true}`, true},
	{"update_vehicle", `{"vehicleId":1,"updates":{"seats":5}}`, true},
	{"update_vehicles", `{"percent":-5}`, true},
	{"update_vehicle_price", `{"vehicleId":1,"newPrice":3500}`, true},
	{"delete_vehicle", `{"vehicleId":1,"confirm":true}`, true},
	{"add_vehicle", `{` + accord + stockedVIN + `,"externalId":"A1"}}`, false},
}

// seed stocks a car and an unsure one, and confirms a selection. It returns the id of an observation.
func (s session) seed() string {
	s.expect("add_vehicle", `{`+accord+stockedVIN+`,"externalId":"A1","plate":"NORTH1"}}`, `"id":1,`)
	s.expect("add_vehicle", `{"description":"VW Golf 2018","keepIfUnsure":true}`, `"waiting"`)
	s.expect("confirm_vehicle_selection", `{"description":"Golf 1.6 TDI","trimId":"golf-high"}`, "confirmed")
	record := s.expect("lookup_vehicle", `{`+stockedVIN+`}`, "observation_id")
	return regexp.MustCompile(`"observation_id":"([^"]+)"`).FindStringSubmatch(record)[1]
}

// varying matches what differs between two runs: times, the ids and the hash that are
// made from them, and the ids that a database hands out.
var varying = regexp.MustCompile(`\b(obs|run)_\w+|material_hash\\?":\\?"\w+|\d{4}-\d\d-\d\dT[\d:.]+Z|"(id|vehicleId)\\?":\d+|vehicle \d+`)

// tour is one pass over all that a server offers.
type tour struct {
	observation string
	companyID   string // sent to each tool that takes one
	readOnly    bool
}

// fill puts values in the blanks of a call's arguments.
func (o tour) fill(t *testing.T, args string) string {
	if strings.Contains(args, "STICKER") {
		return strings.Replace(args, "STICKER", base64.StdEncoding.EncodeToString(picturetest.Sticker(t, "1HGCG1655YA010001").PNG()), 1)
	}
	return strings.Replace(args, "OBSERVATION", o.observation, 1)
}

// take returns each answer by the name of its tool or the URI of its resource,
// and the tools that failed.
func (o tour) take(s session) (answers map[string]string, failed []string) {
	s.t.Helper()
	answers = s.readResources()
	tools := s.tools()
	for _, call := range toolCalls {
		tool := tools[call.name]
		delete(tools, call.name)
		if o.readOnly && !tool.Annotations.ReadOnlyHint {
			continue
		}
		var args map[string]any
		if err := json.Unmarshal([]byte(o.fill(s.t, call.args)), &args); err != nil {
			s.t.Fatal(err)
		}
		if properties, _ := tool.InputSchema.(map[string]any)["properties"].(map[string]any); properties["companyId"] != nil {
			args["companyId"] = o.companyID
		}
		answer, ok := s.try(call.name, string(must(json.Marshal(args))))
		answers[call.name] = varying.ReplaceAllString(answer, "")
		if !ok {
			failed = append(failed, call.name)
		}
	}
	if len(tools) > 0 {
		s.t.Fatalf("toolCalls has no row for %q", slices.Sorted(maps.Keys(tools)))
	}
	return answers, failed
}

// readResources reads every resource and template, and completes every variable.
func (s session) readResources() map[string]string {
	ctx, answers := s.t.Context(), map[string]string{}
	read := func(uri string) {
		result, err := s.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
		if err != nil {
			s.t.Fatalf("%s: %v", uri, err)
		}
		answers[uri] = varying.ReplaceAllString(result.Contents[0].Text, "")
	}
	for _, resource := range must(s.ListResources(ctx, nil)).Resources {
		read(resource.URI)
	}
	values := map[string]string{"make": "Volkswagen", "model": "Golf", "trim": "TDI"}
	variable := regexp.MustCompile(`\{[^}]*\}`)
	for _, template := range must(s.ListResourceTemplates(ctx, nil)).ResourceTemplates {
		read(variable.ReplaceAllStringFunc(template.URITemplate, func(braced string) string {
			name := strings.Trim(braced, "{}")
			answers["completing "+name] = strings.Join(must(s.Complete(ctx, &mcp.CompleteParams{
				Ref:      &mcp.CompleteReference{Type: "ref/resource", URI: template.URITemplate},
				Argument: mcp.CompleteParamsArgument{Name: name},
				Context:  &mcp.CompleteContext{Arguments: values},
			})).Completion.Values, ", ")
			return values[name]
		}))
	}
	return answers
}

func TestStdioAndHTTPAgree(t *testing.T) {
	t.Parallel()
	stdio, web := connectStdio(t, nil, dealership(t)...), startReplica(t, dealership(t)...).connect(t, "")
	if diff := cmp.Diff(stdio.tools(), web.tools()); diff != "" {
		t.Errorf("the definitions differ (-stdio +HTTP):\n%s", diff)
	}
	overStdio, failed := tour{observation: stdio.seed()}.take(stdio)
	overHTTP, _ := tour{observation: web.seed()}.take(web)
	if failed != nil {
		t.Errorf("%q failed, so their agreement shows little", failed)
	}
	if diff := cmp.Diff(overStdio, overHTTP); diff != "" {
		t.Errorf("the answers differ (-stdio +HTTP):\n%s", diff)
	}
}

// South calls everything, claiming to be north. It must get what it would get
// from a server that north never used, and north must notice nothing.
func TestTenantsAreKeptApart(t *testing.T) {
	t.Parallel()
	tokens := tokensFlag(t, "north write", "south write")
	shared, unused := startReplica(t, dealership(t, tokens)...), startReplica(t, dealership(t, tokens)...)
	north := shared.connect(t, tokenOf("north write"))
	observation := north.seed()
	look := tour{observation: observation, readOnly: true}
	before, _ := look.take(north)

	asNorth := tour{observation: observation, companyID: "north"}
	got, _ := asNorth.take(shared.connect(t, tokenOf("south write")))
	want, _ := asNorth.take(unused.connect(t, tokenOf("south write")))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("south saw something of north's (-alone +beside north):\n%s", diff)
	}
	after, _ := look.take(north)
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("south changed something of north's (-before +after):\n%s", diff)
	}

	// North too names another company, so that the two get the same warning of that.
	own, _ := tour{observation: observation, companyID: "south"}.take(north)
	for _, call := range toolCalls {
		if call.private && own[call.name] == got[call.name] {
			t.Errorf("%s answers north as it does south, so a leak would not show", call.name)
		}
	}
}

func TestTheListOfToolsIsSmall(t *testing.T) {
	t.Parallel()
	s := connectStdio(t, nil, dealership(t)...)
	list := must(s.ListTools(t.Context(), nil))
	size := len(must(json.Marshal(list)))
	if t.Logf("%d tools take %d bytes", len(list.Tools), size); size >= 50_000 || len(list.Tools) != len(toolCalls) {
		t.Errorf("want all %d tools in under 50,000 bytes", len(toolCalls))
	}
	if whole := connectStdio(t, nil, dealership(t, "--full-schemas")...).tools(); len(must(json.Marshal(whole))) < 2*size {
		t.Error("--full-schemas adds little")
	}
}

// Some clients show a model only the text. A tool that has no compact view repeats its result there.
func TestTheTextHasTheResult(t *testing.T) {
	t.Parallel()
	s := connectStdio(t, nil, dealership(t)...)
	compact := map[string]string{"find_vehicles_batch": "golf-high", "list_vehicles": "NORTH1", "search_vehicles": "id 1,", "get-vin-details": "NORTH1"}
	tour := tour{observation: s.seed()}
	for _, call := range toolCalls {
		result := must(s.CallTool(t.Context(), &mcp.CallToolParams{Name: call.name, Arguments: json.RawMessage(tour.fill(t, call.args))}))
		text := result.Content[len(result.Content)-1].(*mcp.TextContent).Text
		var read any
		if want, ok := compact[call.name]; ok {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %s: %s", call.name, want, text)
			}
		} else if json.Unmarshal([]byte(text), &read) != nil || !cmp.Equal(read, result.StructuredContent) {
			t.Errorf("%s has the text %s", call.name, text)
		}
	}
}

func TestReadTokenCannotWrite(t *testing.T) {
	t.Parallel()
	server := startReplica(t, dealership(t, tokensFlag(t, "north write", "north read"))...)
	observation := server.connect(t, tokenOf("north write")).seed()
	reader := server.connect(t, tokenOf("north read"))
	answers, _ := tour{observation: observation}.take(reader)
	for name, tool := range reader.tools() {
		if refused := strings.Contains(answers[name], "NOT_AUTHORIZED"); refused == tool.Annotations.ReadOnlyHint {
			t.Errorf("%s (read-only: %t) answered %s", name, tool.Annotations.ReadOnlyHint, answers[name])
		}
	}
	reader.expect("get_vehicle", `{"vehicleId":1}`, "NORTH1")
}

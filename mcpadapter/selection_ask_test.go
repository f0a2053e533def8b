package mcpadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/mcpadapter"
)

// person answers forms with the first choice that holds one of their words, and counts them.
type person struct {
	t      *testing.T
	action string
	words  []string
	asked  int
}

func (p *person) answer(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	p.asked++
	var form struct {
		Properties struct{ Answer struct{ Enum []string } }
	}
	convert(p.t, req.Params.RequestedSchema, &form)
	for _, choice := range form.Properties.Answer.Enum {
		if slices.ContainsFunc(p.words, func(word string) bool { return strings.Contains(choice, word) }) {
			return &mcp.ElicitResult{Action: p.action, Content: map[string]any{"answer": choice}}, nil
		}
	}
	return &mcp.ElicitResult{Action: "decline"}, nil
}

func TestFindAsksThePerson(t *testing.T) {
	const older = "2025-11-25"
	tests := []struct {
		name, protocol string
		stateless      bool
		person         person
		wantTrim       string
		wantAsked      int
	}{
		{"answered", "", false, person{action: "accept", words: []string{"Prius"}}, "prius", 1},
		{"answered over stateless HTTP", "", true, person{action: "accept", words: []string{"Prius"}}, "prius", 1},
		{"older client", older, false, person{action: "accept", words: []string{"Prius"}}, "prius", 1},
		{"older client over stateless HTTP", older, true, person{action: "accept", words: []string{"Prius"}}, "", 0},
		{"declined", "", false, person{}, "", 1},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.person.t = t
			got := connectPerson(t, &tt.person, tt.protocol, tt.stateless).find(`{"description":"Toyota hybrid"}`)
			if got.Match.Trim.ID != tt.wantTrim || tt.person.asked != tt.wantAsked {
				t.Errorf("got the trim %q after %d questions, want %q after %d", got.Match.Trim.ID, tt.person.asked, tt.wantTrim, tt.wantAsked)
			}
			if tt.wantTrim == "" && len(got.RefinementSuggestions.Questions) == 0 {
				t.Error("the unanswered question did not come back as data")
			}
		})
	}
}

func TestAddAsksThePersonAndAddsOnce(t *testing.T) {
	for word, want := range map[string][]string{"Prius": {"Prius"}, "don't know": nil} {
		p := person{t: t, action: "accept", words: []string{word}}
		stock := &mcpadapter.Stock{Store: dbtest.SQLite(t).Store(t, nil), Matcher: newSelection(t).Matcher}
		c := connectAs(t, &mcpadapter.Options{Stock: stock, AllowWrites: true}, &mcp.ClientOptions{ElicitationHandler: p.answer})
		c.addVehicle(`{"description":"Toyota hybrid"}`)
		var stocked []string
		for _, v := range c.listStock(`{}`).Vehicles {
			stocked = append(stocked, v.Model)
		}
		if p.asked == 0 || !slices.Equal(stocked, want) {
			t.Errorf("after %d answers of %q the stock holds %q, want %q", p.asked, word, stocked, want)
		}
	}
}

// The call gives up after three questions, and the model can go on from where the person left off.
func TestThePersonsAnswersComeBackAsIDs(t *testing.T) {
	p := person{t: t, action: "accept", words: []string{"non lo so"}}
	c := connectAs(t, &mcpadapter.Options{Selection: selectionOver(t, catalog.Starter()), Language: "it"}, &mcp.ClientOptions{ElicitationHandler: p.answer})
	wantIn(t, c.read(findTool, `{"description": "Golf 2018"}`, nil), `answers: ["unknown","unknown","unknown","ID"]`)
}

const findTool = "find_vehicle_by_description"

var optionID = regexp.MustCompile(`(?m)^  \[(.+?)\] `)

// Every way through the questions, read from the text alone, ends in a trim or in no match.
func TestNoChainOfAnswersLoops(t *testing.T) {
	c := connectSelection(t)
	for _, tool := range []struct{ name, args string }{
		{findTool, `"description": "Toyota hybrid"`},
		{findTool, `"description": "VW Golf 1.6 TDI 2018 1HGCG1655YA010001"`},
		{"search_and_compile_vehicle", `"makeNameOrId": "VW", "modelNameOrId": "Golf", "trimDescription": "1.6 TDI"`},
	} {
		ends := map[string]int{}
		var walk func(answers, asked []string)
		walk = func(answers, asked []string) {
			var out struct {
				Status   string
				Question json.RawMessage
			}
			text := c.read(tool.name, fmt.Sprintf(`{%s, "answers": %s}`, tool.args, jsonText(t, answers)), &out)
			if ends[out.Status]++; slices.Contains(asked, string(out.Question)) {
				t.Fatalf("%s: after %q a question comes again: %s", tool.args, answers, out.Question)
			}
			for _, option := range optionID.FindAllStringSubmatch(text, -1) {
				wantIn(t, text, jsonText(t, append(slices.Clip(answers), "ID")))
				walk(append(slices.Clip(answers), option[1]), append(slices.Clip(asked), string(out.Question)))
			}
		}
		if walk(nil, nil); ends["high_confidence_match"] == 0 || ends["no_matches"] == 0 {
			t.Errorf("%s: the ways end in %v", tool.args, ends)
		}
	}
	wantIn(t, c.fail(findTool, `{"description": "Toyota hybrid", "answers": ["banana"]}`, "INVALID_INPUT").Message, "toyota-prius", "answers[0]")
}

func TestQuestionsAndProblemsInALanguage(t *testing.T) {
	c := connect(t, &mcpadapter.Options{Selection: newSelection(t), Language: "de"})
	wantIn(t, c.read(findTool, `{"description": "Toyota hybrid"}`, nil), "[unknown] weiß ich nicht")
	wantIn(t, c.read(findTool, `{"description": "Toyota hybrid", "language": "it-IT"}`, nil), "[unknown] non lo so")
	wantIn(t, textOf(c.call("find_vehicles_batch", `{"descriptions": ["Toyota hybrid"]}`, nil)), "[unknown] weiß ich nicht")
	c.fail(findTool, `{"description": "Golf", "language": "?"}`, "INVALID_INPUT")
	for tool, args := range map[string]string{findTool: `"description": "potatoes"`, "validate_vehicle_selection": `"trimId": "nothing"`} {
		var german, english struct{ Problems []match.Problem }
		c.read(tool, "{"+args+"}", &german)
		c.read(tool, "{"+args+`, "language": "en"}`, &english)
		if a, b := german.Problems[0], english.Problems[0]; a.Code == "" || a.Code != b.Code || a.Message == b.Message {
			t.Errorf("%s: got %+v and %+v", tool, a, b)
		}
	}
}

func connectPerson(t *testing.T, p *person, protocol string, stateless bool) *client {
	server := mounted(t, &mcpadapter.Options{Selection: newSelection(t)})
	as, session := &mcp.ClientOptions{ElicitationHandler: p.answer}, &mcp.ClientSessionOptions{ProtocolVersion: protocol}
	if !stateless {
		return dial(t, server, as, session)
	}
	return dialOver(t, serveStateless(t, server), as, session)
}

// serveStateless puts a server on loopback, and returns the way to it.
func serveStateless(t testing.TB, server *mcp.Server) mcp.Transport {
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(web.Close)
	return &mcp.StreamableClientTransport{Endpoint: web.URL}
}

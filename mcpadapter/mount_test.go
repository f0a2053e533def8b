package mcpadapter_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/vehicle"
)

func TestMountRefusesBadOptions(t *testing.T) {
	selection := newSelection(t)
	for name, opts := range map[string]*mcpadapter.Options{
		"nil":          nil,
		"no toolset":   {},
		"no matcher":   {Selection: &mcpadapter.Selection{}},
		"bad prefix":   {Selection: selection, Prefix: "my cars/"},
		"bad language": {Selection: selection, Language: "?"},
		"bad country":  {Selection: selection, Scope: vehicle.Scope{Country: "xx"}},
	} {
		if err := mcpadapter.Mount(newServer(), opts); !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("%s: got %v, want invalid input", name, err)
		}
	}
}

func TestPrefixFilterAndWrites(t *testing.T) {
	opts := &mcpadapter.Options{
		Selection: newSelection(t),
		Prefix:    "cars_",
		Filter:    func(name string) bool { return name == "decode_vin" || name == "confirm_vehicle_selection" },
	}
	for _, want := range [][]string{{"cars_decode_vin"}, {"cars_confirm_vehicle_selection", "cars_decode_vin"}} {
		c := connect(t, opts)
		if diff := cmp.Diff(want, slices.Sorted(maps.Keys(c.tools))); diff != "" {
			t.Errorf("tools with AllowWrites %t (-want +got):\n%s", opts.AllowWrites, diff)
		}
		if c.InitializeResult().Capabilities.Resources != nil {
			t.Error("the catalogue's resources are offered without the browsing tool")
		}
		opts.AllowWrites = true
	}
}

func TestUsersOwnToolsAreLeftAlone(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "theirs"}, &mcp.ServerOptions{
		CompletionHandler: func(context.Context, *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
			return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: []string{"theirs"}}}, nil
		},
	})
	type number struct {
		N int `json:"n"`
	}
	mcp.AddTool(server, &mcp.Tool{Name: "decode_vin"}, func(_ context.Context, _ *mcp.CallToolRequest, in number) (*mcp.CallToolResult, number, error) {
		return nil, in, nil
	})
	opts := &mcpadapter.Options{
		Selection: newSelection(t),
		Authorize: func(context.Context, mcp.Request) (mcpadapter.Grant, error) {
			return mcpadapter.Grant{}, vehicle.ErrUnauthorized
		},
	}
	if err := mcpadapter.Mount(server, opts); !errors.Is(err, vehicle.ErrInvalid) {
		t.Fatalf("mounting over the user's decode_vin: got %v, want invalid input", err)
	}
	if tools := dial(t, server, nil, nil).tools; len(tools) != 1 {
		t.Fatalf("a failed Mount left %d tools, want 1", len(tools))
	}

	opts.Prefix = "cars_"
	if err := mcpadapter.Mount(server, opts); err != nil {
		t.Fatal(err)
	}
	c := dial(t, server, nil, nil)
	if got := textOf(c.call("decode_vin", `{"n":3}`, nil)); got != `{"n":3}` {
		t.Errorf("the user's tool answered %s", got)
	}
	if !c.try("decode_vin", `{"n":"3"}`).IsError {
		t.Error("the arguments of the user's tool were repaired")
	}
	theirs, err := c.Complete(t.Context(), &mcp.CompleteParams{
		Ref: &mcp.CompleteReference{Type: "ref/prompt", Name: "greeting"}, Argument: mcp.CompleteParamsArgument{Name: "make"},
	})
	if err != nil || !slices.Equal(theirs.Completion.Values, []string{"theirs"}) {
		t.Errorf("the user's completions: got %v, %v", theirs, err)
	}
}

func TestInstructionsFitWhatIsMounted(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "theirs"}, &mcp.ServerOptions{Instructions: "Be brief."})
	if err := mcpadapter.Mount(server, &mcpadapter.Options{Selection: newSelection(t), Prefix: "cars_", Scope: vehicle.Scope{Country: "GB"}}); err != nil {
		t.Fatal(err)
	}
	for _, protocol := range []string{"", "2025-11-25"} {
		text := dial(t, server, nil, &mcp.ClientSessionOptions{ProtocolVersion: protocol}).InitializeResult().Instructions
		wantIn(t, text, "Be brief.\n", `"uk"`, "miles", "GBP", "cars_find_vehicle_by_description")
		if strings.Contains(text, "add_vehicle") || strings.Count(text, "GBP") != 1 {
			t.Errorf("got %s", text)
		}
	}
}

func TestScope(t *testing.T) {
	granting := func(scope vehicle.Scope) func(context.Context, mcp.Request) (mcpadapter.Grant, error) {
		return func(context.Context, mcp.Request) (mcpadapter.Grant, error) {
			return mcpadapter.Grant{Scope: scope}, nil
		}
	}
	const asked = `{"companyId":7,"country":"DE","vehicleClass":"lcv"}`
	tests := []struct {
		name, args string
		authorize  func(context.Context, mcp.Request) (mcpadapter.Grant, error)
		want       string
	}{
		{"defaults", `{}`, nil, "home it car"},
		{"asked", asked, nil, "7 de lcv"},
		{"granted tenant", asked, granting(vehicle.Scope{Tenant: "north"}), "north de lcv"},
		{"granted unnamed tenant", asked, granting(vehicle.Scope{}), "unnamed de lcv"},
		{"granted market", asked, granting(vehicle.Scope{Tenant: "north", Country: "fr", Class: vehicle.ClassCar}), "north fr car"},
	}
	for _, tt := range tests {
		c := connect(t, &mcpadapter.Options{
			Selection: selectionOver(t, scopeEcho{}),
			Scope:     vehicle.Scope{Tenant: "home", Country: "it"},
			Authorize: tt.authorize,
		})
		var menu browseResult
		c.call("search_and_compile_vehicle", tt.args, &menu)
		if got := menu.Makes[0].Name; got != tt.want {
			t.Errorf("%s: the catalogue was asked for %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestAuthorizeGuardsEverything(t *testing.T) {
	grant, refusal := mcpadapter.Grant{Scope: vehicle.Scope{Tenant: "north"}}, error(nil)
	c := connect(t, &mcpadapter.Options{
		Selection:   selectionOver(t, scopeEcho{}),
		AllowWrites: true,
		Authorize:   func(context.Context, mcp.Request) (mcpadapter.Grant, error) { return grant, refusal },
	})
	c.fail("confirm_vehicle_selection", `{"description":"a car","trimId":"1"}`, "NOT_AUTHORIZED")
	if got := c.readMenu("trimline://catalog/makes?country=de").Makes[0].Name; got != "north de car" {
		t.Errorf("the resource is that of %q", got)
	}
	if got := c.completions("make", "nor", map[string]string{"country": "de"}); !slices.Equal(got, []string{"north de car"}) {
		t.Errorf("the completions are %q", got)
	}

	refusal = fmt.Errorf("%w: sign in first", vehicle.ErrUnauthorized)
	for name := range c.tools {
		c.fail(name, `{}`, "NOT_AUTHORIZED")
	}
	if _, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "trimline://catalog/makes"}); err == nil {
		t.Error("a refused caller read a resource")
	}
	if _, err := c.Complete(t.Context(), completionRequest("make", "n", nil)); err == nil {
		t.Error("a refused caller got completions")
	}
}

// scopeEcho is a catalogue whose one make is named after the scope it is asked for.
type scopeEcho struct{}

func (scopeEcho) Makes(_ context.Context, s vehicle.Scope) ([]vehicle.Make, error) {
	if s.Tenant == "" {
		s.Tenant = "unnamed"
	}
	return []vehicle.Make{{Name: fmt.Sprintf("%s %s %s", s.Tenant, s.Country, s.Class)}}, nil
}

func (scopeEcho) Models(context.Context, vehicle.Scope, vehicle.Make) ([]vehicle.Model, error) {
	return nil, nil
}

func (scopeEcho) Trims(context.Context, vehicle.Scope, vehicle.Model) ([]vehicle.Trim, error) {
	return nil, nil
}

func TestToolsTakeAnyCountry(t *testing.T) {
	c := connect(t, &mcpadapter.Options{Selection: newSelection(t), Scope: vehicle.Scope{Country: "pl"}})
	c.call("find_vehicle_by_description", `{"description": "Golf", "country": "NL"}`, nil)
	if len(c.readMenu(makesURI+"?country=ke").Makes) == 0 {
		t.Error("a catalogue for every country has no makes in Kenya")
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("a fault in the log") }

// The SDK runs our handlers on goroutines of its own, where a panic would end the process.
func TestFaultsInCallbacksSpareTheServer(t *testing.T) {
	for name, authorize := range map[string]func(context.Context, mcp.Request) (mcpadapter.Grant, error){
		"a panic": func(context.Context, mcp.Request) (mcpadapter.Grant, error) { panic("a fault") },
		"a nil pointer": func(context.Context, mcp.Request) (mcpadapter.Grant, error) {
			return mcpadapter.Grant{}, (*fs.PathError)(nil)
		},
	} {
		logger := slog.New(slog.NewTextHandler(panickingWriter{}, nil))
		c := connect(t, &mcpadapter.Options{Selection: newSelection(t), Authorize: authorize, Logger: logger})
		c.fail("find_vehicle_by_description", `{"description": "Golf"}`, "INTERNAL_ERROR")
		_, ofRead := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: makesURI})
		_, ofCompletion := c.Complete(t.Context(), completionRequest("make", "V", nil))
		if ofRead == nil || ofCompletion == nil {
			t.Errorf("%s: reading gave %v and completing gave %v, want errors", name, ofRead, ofCompletion)
		}
	}
}

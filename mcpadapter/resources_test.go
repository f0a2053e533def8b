package mcpadapter_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/mcpadapter"
)

const makesURI = "trimline://catalog/makes"

func (c *client) readMenu(uri string) (menu browseResult) {
	c.t.Helper()
	result, err := c.ReadResource(c.t.Context(), &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		c.t.Fatalf("%s: %v", uri, err)
	}
	if result.CacheScope != "private" {
		c.t.Errorf("%s may be cached across tenants", uri)
	}
	convert(c.t, json.RawMessage(result.Contents[0].Text), &menu)
	return menu
}

func completionRequest(argument, typed string, earlier map[string]string) *mcp.CompleteParams {
	return &mcp.CompleteParams{
		Ref:      &mcp.CompleteReference{Type: "ref/resource", URI: makesURI + "/{make}/models/{model}/trims/{trim}{?country,vehicleClass}"},
		Argument: mcp.CompleteParamsArgument{Name: argument, Value: typed},
		Context:  &mcp.CompleteContext{Arguments: earlier},
	}
}

func (c *client) completions(argument, typed string, earlier map[string]string) []string {
	c.t.Helper()
	result, err := c.Complete(c.t.Context(), completionRequest(argument, typed, earlier))
	if err != nil {
		c.t.Fatalf("completing %s %q: %v", argument, typed, err)
	}
	return result.Completion.Values
}

func TestCatalogResources(t *testing.T) {
	c := connectSelection(t)
	if got := c.readMenu(makesURI); len(got.Makes) != 5 {
		t.Errorf("makes: got %+v", got)
	}
	if got := c.readMenu(makesURI + "/Toyota/models?country=it&vehicleClass=car"); len(got.Models) != 3 {
		t.Errorf("models: got %+v", got)
	}
	if got := c.readMenu(makesURI + "/BMW/models/Series%203/trims"); len(got.Trims) != 2 {
		t.Errorf("trims: got %+v", got)
	}
	if got := c.readMenu(makesURI + "/VW/models/Golf/trims/1.6%20TDI%20Highline"); got.Vehicle.Catalog.ID != "golf-tdi-high" {
		t.Errorf("trim: got %+v", got)
	}
	for _, path := range []string{"/Zzyzx/models", "/BMW/models/Zzyzx/trims", "/BMW/wheels", "?country=xx"} {
		if _, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: makesURI + path}); err == nil {
			t.Errorf("%s was read", path)
		}
	}
}

func TestCatalogCompletions(t *testing.T) {
	c := connectSelection(t)
	tests := []struct {
		argument, typed string
		earlier         map[string]string
		want            []string
	}{
		{"make", "", nil, []string{"BMW", "Honda", "Tesla", "Toyota", "Volkswagen"}},
		{"make", "volk", nil, []string{"Volkswagen"}},
		{"model", "", map[string]string{"make": "Toyota"}, []string{"C-HR", "Corolla", "Prius"}},
		{"model", "pri", map[string]string{"make": "Toyota"}, []string{"Prius"}},
		{"country", "p", nil, []string{"pl", "pt"}},
		{"country", "U", map[string]string{"country": "U"}, []string{"uk", "us"}},
		{"wheels", "", nil, nil},
	}
	for _, tt := range tests {
		if got := c.completions(tt.argument, tt.typed, tt.earlier); !slices.Equal(slices.Sorted(slices.Values(got)), tt.want) {
			t.Errorf("%s %q: got %q, want %q", tt.argument, tt.typed, got, tt.want)
		}
	}
	golf := map[string]string{"make": "Volkswagen", "model": "Golf"}
	if got := c.completions("trim", "1.6 TDI Hi", golf); slices.Index(got, "1.6 TDI Highline") != 0 {
		t.Errorf("a trim: got %q, want the Highline first", got)
	}
}

func TestCompletionsAreAdvertised(t *testing.T) {
	server := newServer()
	if err := mcpadapter.Mount(server, &mcpadapter.Options{Selection: newSelection(t)}); err != nil {
		t.Fatal(err)
	}
	for _, protocol := range []string{"2025-06-18", "2026-07-28"} {
		if dial(t, server, nil, &mcp.ClientSessionOptions{ProtocolVersion: protocol}).InitializeResult().Capabilities.Completions == nil {
			t.Errorf("not to a client of %s", protocol)
		}
	}
}

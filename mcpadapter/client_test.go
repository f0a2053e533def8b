package mcpadapter_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/mcpadapter"
)

// client is a real MCP client, connected in memory to a server with our tools.
type client struct {
	*mcp.ClientSession
	t     testing.TB
	tools map[string]*mcp.Tool
	// whole has the tools with their whole output schemas, where those are known.
	whole map[string]*mcp.Tool
}

// toolFailure is what an error result holds.
type toolFailure struct {
	Category    string `json:"category"`
	Message     string `json:"message"`
	Retryable   bool   `json:"retryable"`
	Remediation string `json:"remediation"`
}

func newServer() *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: "test-server", Version: "1"}, nil)
}

// connect mounts the options on a new server and connects a plain client to it.
func connect(t testing.TB, opts *mcpadapter.Options) *client {
	t.Helper()
	return connectAs(t, opts, nil)
}

// connectAs is connect for a client with handlers or capabilities of its own.
func connectAs(t testing.TB, opts *mcpadapter.Options, as *mcp.ClientOptions) *client {
	t.Helper()
	full := *opts
	full.FullSchemas = true
	c := dial(t, mounted(t, opts), as, nil)
	c.whole = dial(t, mounted(t, &full), nil, nil).tools
	return c
}

func mounted(t testing.TB, opts *mcpadapter.Options) *mcp.Server {
	t.Helper()
	server := newServer()
	if err := mcpadapter.Mount(server, opts); err != nil {
		t.Fatal(err)
	}
	return server
}

func dial(t testing.TB, server *mcp.Server, as *mcp.ClientOptions, session *mcp.ClientSessionOptions) *client {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	return dialOver(t, near, as, session)
}

func dialOver(t testing.TB, transport mcp.Transport, as *mcp.ClientOptions, session *mcp.ClientSessionOptions) *client {
	t.Helper()
	cs, err := mcp.NewClient(&mcp.Implementation{Name: "test-client", Version: "1"}, as).Connect(t.Context(), transport, session)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cs.Close() })
	c := &client{ClientSession: cs, t: t, tools: map[string]*mcp.Tool{}}
	for tool, err := range cs.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		c.tools[tool.Name] = tool
	}
	return c
}

// try calls a tool with arguments written as JSON, and returns whatever came back.
func (c *client) try(name, args string) *mcp.CallToolResult {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(args)})
	if err != nil {
		c.t.Fatalf("%s(%.200s): %v", name, args, err)
	}
	return result
}

// call calls a tool that must succeed, with a summary and with output that fits
// its schema. It decodes the output into out, unless that is nil.
func (c *client) call(name, args string, out any) *mcp.CallToolResult {
	c.t.Helper()
	result := c.try(name, args)
	if result.IsError || textOf(result) == "" {
		c.t.Fatalf("%s(%.200s) failed or has no summary: %s", name, args, textOf(result))
	}
	for _, tool := range []*mcp.Tool{c.tools[name], cmp.Or(c.whole[name], c.tools[name])} {
		var schema jsonschema.Schema
		convert(c.t, tool.OutputSchema, &schema)
		if err := must(schema.Resolve(nil))(c.t).Validate(result.StructuredContent); err != nil {
			c.t.Fatalf("%s(%.200s) breaks its output schema: %v", name, args, err)
		}
	}
	if out != nil {
		convert(c.t, result.StructuredContent, out)
	}
	return result
}

// read calls a tool that must succeed, as a model that sees only the text. It decodes
// the text's JSON into out, unless that is nil, and returns the summary.
func (c *client) read(name, args string, out any) string {
	c.t.Helper()
	content := c.call(name, args, nil).Content
	if out != nil {
		if err := json.Unmarshal([]byte(content[1].(*mcp.TextContent).Text), out); err != nil {
			c.t.Fatal(err)
		}
	}
	return content[0].(*mcp.TextContent).Text
}

// wantIn checks that a text has all the parts.
func wantIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// fail calls a tool that must fail in the given category.
func (c *client) fail(name, args, category string) toolFailure {
	c.t.Helper()
	result := c.try(name, args)
	var f toolFailure
	err := json.Unmarshal([]byte(textOf(result)), &f)
	if !result.IsError || err != nil || f.Category != category || f.Message == "" || f.Remediation == "" {
		c.t.Fatalf("%s(%.200s) = %s, want a failure of category %s", name, args, textOf(result), category)
	}
	return f
}

// textOf returns a result's text.
func textOf(result *mcp.CallToolResult) string {
	var text string
	for _, content := range result.Content {
		if part, ok := content.(*mcp.TextContent); ok {
			text += part.Text
		}
	}
	return text
}

// convert copies one value to another by way of JSON.
func convert(t testing.TB, from, to any) {
	t.Helper()
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, to)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// jsonText writes a value as JSON, for use within a call's arguments.
func jsonText(t testing.TB, value any) string {
	t.Helper()
	var text json.RawMessage
	convert(t, value, &text)
	return string(text)
}

package mcpadapter

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	appsExtension = "io.modelcontextprotocol/ui"
	sessionHeader = "Mcp-Session-Id"
	// widgetSession begins the session id of a client that hosts widgets.
	widgetSession = "widgets-"
	// maxGreetingBytes is how much of a request is searched for a client's capabilities.
	maxGreetingBytes = 64 << 10
)

// RememberWidgetHosts wraps a stateless Streamable HTTP handler, so that the
// [Inventory] tools know a client that shows widgets and spare its model the listings.
//
// Before protocol 2026-07-28 a client states its capabilities only once, and a
// stateless server forgets them. This gives such a client a session id that says
// what it is, and that it sends with each call. Nothing is stored, so any replica
// can take any request. The id grants nothing.
func RememberWidgetHosts(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.Header.Get(sessionHeader) != "" {
			next.ServeHTTP(w, r)
			return
		}
		var read bytes.Buffer
		var greeting struct {
			Method string
			Params struct{ Capabilities *mcp.ClientCapabilities }
		}
		err := json.NewDecoder(io.TeeReader(io.LimitReader(r.Body, maxGreetingBytes), &read)).Decode(&greeting)
		if err == nil && greeting.Method == "initialize" && hostsApps(greeting.Params.Capabilities) {
			w.Header().Set(sessionHeader, widgetSession+rand.Text())
		}
		whole := *r
		whole.Body = io.NopCloser(io.MultiReader(&read, r.Body))
		next.ServeHTTP(w, &whole)
	})
}

// showsWidgets reports whether the client has said that it hosts MCP Apps.
func showsWidgets(req *mcp.CallToolRequest) bool {
	return hostsApps(req.ClientCapabilities()) || req.Extra != nil && strings.HasPrefix(req.Extra.Header.Get(sessionHeader), widgetSession)
}

func hostsApps(c *mcp.ClientCapabilities) bool {
	return c != nil && c.Extensions[appsExtension] != nil
}

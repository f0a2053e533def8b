package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const pingRequest = `{"jsonrpc":"2.0","id":1,"method":"ping"}`

// handlerFor returns the routes of a server with no tools, which need no socket.
func handlerFor(ready error, args ...string) http.Handler {
	front := must(newHTTPFront(must(parseSettings(args)).HTTP, slog.New(slog.DiscardHandler)))
	return front.routes(newServer(""), func(context.Context) error { return ready })
}

// post sends a body to /mcp, with headers given as name and value in turn.
func post(h http.Handler, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, "http://127.0.0.1:8080/mcp", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	if host := r.Header.Get("Host"); host != "" {
		r.Host = host
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestHostAndOrigin(t *testing.T) {
	plain := handlerFor(nil)
	proxied := handlerFor(nil, "--allowed-hosts=cars.example, pinned.example:8443,any.example:*", "--allowed-origins=https://cars.example/,http://dev.example:*")
	tests := []struct {
		header, value  string
		plain, proxied bool
	}{
		{"Host", "localhost:8080", true, true},
		{"Host", "[::1]:8080", true, true},
		{"Host", "Cars.example", false, true},
		{"Host", "cars.example:443", false, true},
		{"Host", "pinned.example:8443", false, true},
		{"Host", "pinned.example:80", false, false},
		{"Host", "any.example:81", false, true},
		{"Host", "localhost.other.example", false, false},
		{"Origin", "http://localhost:6274", true, true},
		{"Origin", "https://cars.example", false, true},
		{"Origin", "http://cars.example", false, false},
		{"Origin", "http://dev.example:3000", false, true},
		{"Origin", "https://cars.example.other.example", false, false},
		{"Origin", "null", false, false},
	}
	status := map[bool]int{true: http.StatusOK, false: http.StatusForbidden}
	for _, tt := range tests {
		if got := post(plain, pingRequest, tt.header, tt.value).Code; got != status[tt.plain] {
			t.Errorf("%s: %s got %d by default", tt.header, tt.value, got)
		}
		if got := post(proxied, pingRequest, tt.header, tt.value).Code; got != status[tt.proxied] {
			t.Errorf("%s: %s got %d behind a proxy", tt.header, tt.value, got)
		}
	}
}

func TestAnOlderWidgetHostIsRemembered(t *testing.T) {
	const greeting = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","clientInfo":{"name":"host","version":"1"},"capabilities":%s}}`
	for capabilities, remembered := range map[string]bool{`{"extensions":{"io.modelcontextprotocol/ui":{}}}`: true, `{}`: false} {
		w := post(handlerFor(nil), fmt.Sprintf(greeting, capabilities))
		if id := w.Header().Get("Mcp-Session-Id"); w.Code != http.StatusOK || (id != "") != remembered {
			t.Errorf("%s got %d and the session id %q", capabilities, w.Code, id)
		}
	}
}

func TestBindNeedsTokensOrTheOverride(t *testing.T) {
	for args, allowed := range map[string]bool{
		"--http-host=::1":                           true,
		"--http-host=localhost":                     true,
		"--http-host=0.0.0.0":                       false,
		"--http-host=::":                            false,
		"--http-host=":                              false,
		"--http-host=0.0.0.0 --allow-insecure-bind": true,
		"--http-host=0.0.0.0 " + tokensFlag(t, "north read"): true,
	} {
		if _, err := newHTTPFront(must(parseSettings(strings.Fields(args))).HTTP, nil); (err == nil) != allowed {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestBearerTokens(t *testing.T) {
	const plain, hashed = "plain-token-for-tests", "hashed-token-for-tests"
	file := fmt.Sprintf("\ufeff# token, tenant, access\r\n\r\n%s, north, Write\r\nsha256:%X\tsouth\tread\r\n", plain, sha256.Sum256([]byte(hashed)))
	h := handlerFor(nil, "--tokens-file="+writeFile(t, file))
	for header, want := range map[string]int{
		"Bearer " + plain:       http.StatusOK,
		"bearer " + hashed:      http.StatusOK,
		"":                      http.StatusUnauthorized,
		"Bearer " + plain + "s": http.StatusUnauthorized,
		fmt.Sprintf("Bearer sha256:%X", sha256.Sum256([]byte(hashed))): http.StatusUnauthorized,
	} {
		got := post(h, pingRequest, "Authorization", header)
		if got.Code != want || want == http.StatusUnauthorized && got.Header().Get("WWW-Authenticate") == "" {
			t.Errorf("%q got %d with %v, want %d", header, got.Code, got.Header(), want)
		}
	}
}

func TestA401LeadsToTheAuthorizationServer(t *testing.T) {
	const issuer = "https://login.example/realm"
	base := []string{tokensFlag(t, "north read"), "--allowed-hosts=cars.example", "--authorization-server=" + issuer}
	for _, tt := range []struct{ flag, host, metadata, resource string }{
		{"--demo", "cars.example", "https://cars.example" + metadataPath + "/mcp", "https://cars.example/mcp"},
		{"--demo", "localhost:8080", "http://localhost:8080" + metadataPath + "/mcp", "http://localhost:8080/mcp"},
		{"--public-url=https://cars.example/stock/mcp", "localhost:8080", "https://cars.example" + metadataPath + "/stock/mcp", "https://cars.example/stock/mcp"},
	} {
		h := handlerFor(nil, append(base, tt.flag)...)
		refused := post(h, pingRequest, "Host", tt.host)
		challenges := must(oauthex.ParseWWWAuthenticate(refused.Header().Values("WWW-Authenticate")))
		if refused.Code != http.StatusUnauthorized || len(challenges) != 1 || challenges[0].Params["resource_metadata"] != tt.metadata {
			t.Errorf("%+v: got %d with %+v", tt, refused.Code, challenges)
		}
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, tt.metadata, nil))
		var got oauthex.ProtectedResourceMetadata
		if err := json.Unmarshal(w.Body.Bytes(), &got); err != nil || got.Resource != tt.resource || got.AuthorizationServers[0] != issuer {
			t.Errorf("%+v: got the metadata %s", tt, w.Body)
		}
	}
	for _, args := range [][]string{base[2:], {base[0], "--authorization-server=http://login.example"}, {"--public-url=https://cars.example/mcp"}} {
		if _, err := newHTTPFront(must(parseSettings(args)).HTTP, nil); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}

func TestBadTokensFile(t *testing.T) {
	const token = "secret-token-for-tests"
	for text, want := range map[string]string{
		"# nobody yet\n":                        "holds no token",
		"\n" + token + " north":                 "line 2: want three words",
		token + " north admin":                  "read or write",
		"secret north read":                     "16 characters",
		"sha256:secret north read":              "64 hexadecimal digits",
		token + " a read\n" + token + " b read": "line 2: an earlier line",
	} {
		if _, err := readTokens(writeFile(t, text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %q and no token", text, err, want)
		}
	}
}

func TestRateLimitIsPerTenant(t *testing.T) {
	h := handlerFor(nil, "--rate-limit=2", tokensFlag(t, "north read", "north write", "south read"))
	synctest.Test(t, func(t *testing.T) {
		expect := func(grant string, want int) {
			t.Helper()
			got := post(h, pingRequest, "Authorization", "Bearer "+tokenOf(grant))
			if got.Code != want || (want == http.StatusTooManyRequests) != (got.Header().Get("Retry-After") != "") {
				t.Errorf("%s got %d with %v, want %d", grant, got.Code, got.Header(), want)
			}
		}
		for range 4 {
			expect("north read", http.StatusOK)
		}
		expect("north write", http.StatusTooManyRequests)
		expect("south read", http.StatusOK)
		time.Sleep(time.Second)
		expect("north read", http.StatusOK)
	})
}

func TestBodyLimit(t *testing.T) {
	if got := post(handlerFor(nil), pingRequest+strings.Repeat(" ", 1<<20)).Code; got != http.StatusRequestEntityTooLarge {
		t.Errorf("got %d", got)
	}
}

func TestOnlyAPictureMayBeLarge(t *testing.T) {
	call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"arguments":{"image":"` + strings.Repeat("A", 3<<20) + `"},"name":"identify_vehicle_from_image"}}`
	if got := post(handlerFor(nil), call).Code; got != http.StatusOK {
		t.Errorf("got %d by default", got)
	}
	if got := post(handlerFor(nil, "--max-body-bytes=1048576"), call).Code; got != http.StatusRequestEntityTooLarge {
		t.Errorf("got %d past a limit that was set", got)
	}
}

func TestProbes(t *testing.T) {
	tests := []struct {
		route string
		ready error
		want  string
	}{
		{"/health", errors.New("down"), `200 {"status":"ok"}`},
		{"/ready", nil, `200 {"status":"ready"}`},
		{"/ready", errors.New("down"), `503 {"status":"unavailable"}`},
	}
	for _, tt := range tests {
		w := httptest.NewRecorder()
		handlerFor(tt.ready, tokensFlag(t, "north read")).ServeHTTP(w, httptest.NewRequest(http.MethodGet, tt.route, nil))
		if got := fmt.Sprint(w.Code, " ", strings.TrimSpace(w.Body.String())); got != tt.want {
			t.Errorf("%s with %v: got %s, want %s", tt.route, tt.ready, got, tt.want)
		}
	}
}

// slowPipeline is a pipeline that announces each request, and answers it with an empty page once released.
func slowPipeline(t *testing.T) (flag string, asked, release chan struct{}) {
	asked, release = make(chan struct{}, 8), make(chan struct{})
	pipeline := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		select {
		case <-release:
			fmt.Fprint(w, `{"items":[],"total":0,"limit":20,"offset":0,"disclaimer":null}`)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(pipeline.Close)
	return "--pipeline-base-url=" + pipeline.URL, asked, release
}

func TestCallTimeout(t *testing.T) {
	t.Parallel()
	pipeline, _, _ := slowPipeline(t)
	startReplica(t, pipeline, "--call-timeout=0.1", "--read-timeout=1h").connect(t, "").expect("list_vehicle_records", `{}`, "PIPELINE_TIMEOUT")
}

func TestStopLetsCallsFinish(t *testing.T) {
	t.Parallel()
	pipeline, asked, release := slowPipeline(t)
	server := startReplica(t, pipeline)
	stopped := make(chan error, 2)
	go func() {
		<-asked
		go func() { stopped <- server.stop(syscall.SIGTERM) }()
		for server.probe("/ready") == http.StatusOK {
			time.Sleep(10 * time.Millisecond)
		}
		close(release)
	}()
	server.connect(t, "").expect("list_vehicle_records", `{}`, `"total":0`)
	if err := <-stopped; err != nil {
		t.Errorf("the server ended with %v\n%s", err, &server.log)
	}
}

func TestLogsHoldNoSecretOrPayload(t *testing.T) {
	t.Parallel()
	server := startReplica(t, dealership(t, "--log-level=debug", tokensFlag(t, "north write"))...)
	north := server.connect(t, tokenOf("north write"))
	tour{observation: north.seed()}.take(north)
	north.expect("find_vehicle_by_description", `{"description":"Golf","country":"Atlantis"}`, "Atlantis")
	if _, err := newClient().Connect(t.Context(), server.transport(tokenOf("nobody"), http.DefaultTransport), nil); err == nil {
		t.Error("an unknown token was let in")
	}
	if err := server.stop(syscall.SIGTERM); err != nil {
		t.Error(err)
	}

	log := server.log.String()
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
	for _, wanted := range []string{`"tool":"add_vehicle","tenant":"north","outcome":"ok"`, `"outcome":"INVALID_INPUT"`, `"status":401`} {
		if !strings.Contains(log, wanted) {
			t.Errorf("the log lacks %s", wanted)
		}
	}
	for _, secret := range []string{tokenOf(""), "1HGCG", "NORTH1", "Golf", "Accord", "Atlantis"} {
		if strings.Contains(log, secret) {
			t.Errorf("the log holds %s:\n%s", secret, log)
		}
	}
}

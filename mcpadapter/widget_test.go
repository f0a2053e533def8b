package mcpadapter_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/vehicle"
)

// TestWidgetInChromium serves the real tools to .ci/browser/widget.test.js, which holds the checks.
func TestWidgetInChromium(t *testing.T) {
	const dir = "../.ci/browser"
	chromium, noBrowser := exec.LookPath("chromium")
	_, noPackages := os.Stat(dir + "/node_modules")
	if missing := cmp.Or(noBrowser, noPackages); missing != nil && os.Getenv("TRIMLINE_TEST_BROWSER") == "1" {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skipf("needs chromium, and npm install in .ci/browser: %v", missing)
	}
	if _, err := os.ReadDir(dir); err != nil { // so that go test's cache notices a change to the scripts
		t.Fatal(err)
	}

	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	defer site.Close()
	undeclared := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("%s was fetched from an origin that is not in PhotoOrigins", r.URL)
	}))
	defer undeclared.Close()

	cars := forecourt()
	cars[0].Listing.Photos = []string{site.URL + "/photos/teal", site.URL + "/photos/plum", site.URL + "/photos/tan"}
	cars[1].Listing.Photos = []string{undeclared.URL + "/photos/teal"}
	cars[2].Listing.Photos = []string{site.URL + "/gone.jpg"}
	opts, store := inventoryOver(t, append(cars, carOfMarkup()))
	addCars(t, store, "autohaus", autohaus())
	opts.Prefix, opts.Inventory.PhotoOrigins = "cars_", []string{site.URL}
	server := newServer()
	if err := mcpadapter.Mount(server, opts); err != nil {
		t.Fatal(err)
	}
	mux.Handle("/mcp", mcpadapter.RememberWidgetHosts(
		mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><title>Host</title>") })
	mux.HandleFunc("/photos/{color}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="5"><rect width="8" height="5" fill=%q/></svg>`, r.PathValue("color"))
	})

	node := exec.CommandContext(t.Context(), "node", "--test-reporter=spec", "widget.test.js")
	node.Dir, node.Env = dir, append(os.Environ(), "TRIMLINE_URL="+site.URL, "CHROMIUM="+chromium)
	output, err := node.CombinedOutput()
	t.Logf("%s", output)
	if err != nil {
		t.Fatal(err)
	}
}

func TestWidgetHasEveryPhraseInFiveLanguages(t *testing.T) {
	scripts, err := filepath.Glob("widget/*.js")
	if err != nil {
		t.Fatal(err)
	}
	var source string
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		source += string(text)
	}
	key := func(english string) string {
		return strings.NewReplacer("has_", "", " ", "", "_", "", "-", "").Replace(strings.ToLower(english))
	}
	marks := func(phrase string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(phrase, -1)))
	}
	known := map[string]bool{}
	for _, line := range regexp.MustCompile(`(?m)^  (\[".*"\]),$`).FindAllStringSubmatch(source, -1) {
		var row []string
		if err := json.Unmarshal([]byte(line[1]), &row); err != nil || len(row) != 5 || known[key(row[0])] ||
			slices.ContainsFunc(row, func(phrase string) bool { return !slices.Equal(marks(phrase), marks(row[0])) }) {
			t.Fatalf("%s is a second row for its phrase, or not five phrases with the same values: %v", line[1], err)
		}
		known[key(row[0])] = true
	}
	var needed []string
	for _, call := range regexp.MustCompile(`say\("([^"]+)"`).FindAllStringSubmatch(source, -1) {
		needed = append(needed, call[1])
	}
	for _, f := range inventory.Fields() {
		needed = append(needed, f.Values...)
	}
	for _, phrase := range needed {
		if !known[key(phrase)] {
			t.Errorf("widget/phrases.js has no row for %q", phrase)
		}
	}
}

// carOfMarkup has HTML wherever a seller can write.
func carOfMarkup() vehicle.Vehicle {
	const html = `</script><b id=x>"Tom & Jerry"</b><img src=x onerror=alert(1)>`
	return vehicle.Vehicle{
		Year: 1999, Make: html, Model: html, Trim: html, Color: html, ExternalID: html, Body: "constructor", Fuel: html,
		Listing: vehicle.Listing{
			Features: []string{html}, Options: []string{html}, Comments: html, Engine: html, InteriorColor: html, BodySubtype: html,
			Dealer: vehicle.Dealer{Name: html, Address: html, City: html, Phone: html},
		},
	}
}

package mcpadapter_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/mcpadapter"
)

var update = flag.Bool("update", false, "rewrite the tool snapshots")

// checkDefinitions holds each tool of one toolset to the rules, and to its
// snapshot in testdata/tools/TOOLSET. A snapshot without a tool fails too.
// The snapshots have the whole output schemas, so that they hold every field of a result.
func checkDefinitions(t *testing.T, toolset string, opts mcpadapter.Options) {
	t.Helper()
	opts.AllowWrites, opts.FullSchemas = true, true
	tools := connect(t, &opts).tools
	dir := filepath.Join("testdata", "tools", toolset)
	for name, tool := range tools {
		t.Run(name, func(t *testing.T) {
			checkRules(t, tool)
			checkSnapshot(t, filepath.Join(dir, name+".json"), tool)
		})
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if tools[strings.TrimSuffix(file.Name(), ".json")] == nil {
			t.Errorf("%s has no tool; agents may depend on it", filepath.Join(dir, file.Name()))
		}
	}
}

func checkSnapshot(t *testing.T, path string, tool *mcp.Tool) {
	var sorted map[string]any
	convert(t, tool, &sorted)
	var got strings.Builder
	encoder := json.NewEncoder(&got)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(sorted); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const advice = "if that is meant, run: go test ./mcpadapter -update"
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("the tool is new (%v); %s", err, advice)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("the tool changed (-snapshot +now):\n%s\n%s", diff, advice)
	}
}

func checkRules(t *testing.T, tool *mcp.Tool) {
	if !regexp.MustCompile(`^[a-z_-]{1,32}$`).MatchString(tool.Name) {
		t.Error("the name is not portable, or leaves no room for a prefix")
	}
	if tool.Title == "" || len(tool.Description) < 40 || len(tool.Description) > 2048 {
		t.Error("want a title, and a description of 40 to 2048 bytes that says when to use the tool")
	}
	if a := tool.Annotations; a == nil || a.DestructiveHint == nil || a.ReadOnlyHint && *a.DestructiveHint {
		t.Errorf("the hints are missing or contradict each other: %+v", a)
	}
	for side, schema := range map[string]any{"input": tool.InputSchema, "output": tool.OutputSchema} {
		top, _ := schema.(map[string]any)
		if top["type"] != "object" || top["oneOf"] != nil || top["anyOf"] != nil || top["allOf"] != nil {
			t.Errorf("the %s schema is not a plain object", side)
		}
		checkPortable(t, side, schema)
	}
	arguments, _ := tool.InputSchema.(map[string]any)["properties"].(map[string]any)
	for name, argument := range arguments {
		if argument.(map[string]any)["description"] == nil {
			t.Errorf("argument %s has no description", name)
		}
	}
}

// checkPortable refuses the schema shapes that some clients reject.
func checkPortable(t *testing.T, path string, schema any) {
	s, ok := schema.(map[string]any)
	if !ok {
		t.Errorf("%s is a bare %v", path, schema)
		return
	}
	choices, _ := s["anyOf"].([]any)
	if _, single := s["type"].(string); !single && choices == nil {
		t.Errorf("%s has the type %v, want a single one", path, s["type"])
	}
	for _, choice := range choices {
		checkPortable(t, path, choice)
	}
	properties, _ := s["properties"].(map[string]any)
	for name, property := range properties {
		checkPortable(t, path+"."+name, property)
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if inner, ok := s[keyword]; ok && inner != false {
			checkPortable(t, path+"[]", inner)
		}
	}
}

package project

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// packageRow is a row of the table in docs/architecture.md: a package, its job and its imports.
	packageRow = regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|[^|]+\\|([^|]*)\\|\r?$")
	quoted     = regexp.MustCompile("`([^`]+)`")
)

func under(dir, path string) bool { return path == dir || strings.HasPrefix(path, dir+"/") }

func isPublic(path string) bool { return !under("internal", path) && !under("examples", path) }

// arrows returns what the manual lets each public package import.
func arrows(t *testing.T) map[string][]string {
	allowed := map[string][]string{}
	for _, row := range packageRow.FindAllStringSubmatch(readFile(t, root+"/docs/architecture.md"), -1) {
		allowed[row[1]] = nil
		for _, name := range quoted.FindAllStringSubmatch(row[2], -1) {
			allowed[row[1]] = append(allowed[row[1]], name[1])
		}
	}
	return allowed
}

// ours keeps the module's own packages, by their paths within it.
func ours(imports []string) (paths []string) {
	for _, imported := range imports {
		if path, ok := strings.CutPrefix(imported, module); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// reached returns what a package imports, looking through internal packages to what they import.
func reached(all map[string]goPackage, from string) (paths []string) {
	for _, path := range ours(all[from].Imports) {
		if under("internal", path) {
			paths = append(paths, reached(all, path)...)
		} else {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func TestPublicPackagesFollowTheArrows(t *testing.T) {
	all, allowed := packages(t), arrows(t)
	for path := range allowed {
		if _, exists := all[path]; !exists {
			t.Errorf("docs/architecture.md lists %s, which does not exist", path)
		}
	}
	for path := range all {
		if !isPublic(path) {
			continue
		}
		if _, listed := allowed[path]; !listed {
			t.Errorf("%s has no row in docs/architecture.md", path)
		}
		for _, imported := range reached(all, path) {
			if !slices.Contains(allowed[path], imported) {
				t.Errorf("%s imports %s, which its row in docs/architecture.md does not allow", path, imported)
			}
		}
	}
}

func TestTopLevelIsFixed(t *testing.T) {
	fixed := []string{"vehicle", "match", "stockapi", "transform", "mcpadapter", "examples", "internal"}
	for path := range packages(t) {
		if top, _, _ := strings.Cut(path, "/"); !slices.Contains(fixed, top) {
			t.Errorf("%s is under none of %v", path, fixed)
		}
	}
}

func TestExamplesUseWhatAUserCan(t *testing.T) {
	for path, p := range packages(t) {
		for _, imported := range ours(p.Imports) {
			if under("examples", path) && under("internal", imported) {
				t.Errorf("%s imports %s", path, imported)
			}
			if path == "examples/backend" && !isPublic(imported) {
				t.Errorf("%s imports %s, so a copy of it would not build", path, imported)
			}
		}
	}
}

func TestMatchingLinksNothingHeavy(t *testing.T) {
	all := packages(t)
	for name, heavy := range map[string]string{
		"the MCP SDK":            "github.com/modelcontextprotocol",
		"an SQL driver":          "database/sql/driver", // every driver imports it
		"the spreadsheet reader": "github.com/xuri/excelize",
		"picture code":           "github.com/makiuchi-d/gozxing",
		"the VIN table":          module + "vehicle/vin",
	} {
		links := func(path string) bool {
			return slices.ContainsFunc(all[path].Deps, func(dep string) bool { return under(heavy, dep) })
		}
		if !links("examples/trimline-mcp") {
			t.Errorf("not even the MCP server links %s: has %s moved?", heavy, name)
		}
		for _, path := range []string{"vehicle", "match", "match/starter", "match/memory"} {
			if links(path) {
				t.Errorf("%s links %s", path, name)
			}
		}
	}
}

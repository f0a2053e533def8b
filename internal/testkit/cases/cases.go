// Package cases reads a test's cases from a table in a text file, so that a new case is one readable line.
package cases

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// Each calls check with the cells of each line that is not blank or a comment. Cells
// lie between bars. It reports the file and the line where check's got and want differ.
func Each(t *testing.T, path string, check func(cells []string) (got, want string)) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	found := false
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		found = true
		if got, want := check(cells); got != want {
			t.Errorf("%s:\n\t%s\n\tgot  %s\n\twant %s", fmt.Sprint(path, ":", i+1), line, got, want)
		}
	}
	if !found {
		t.Fatalf("%s has no cases", path)
	}
}

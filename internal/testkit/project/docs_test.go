package project

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^[ \t]*```(\\w*)[^\n]*\n(.*?)^[ \t]*```")
	codeSpan  = regexp.MustCompile("`[^`\n]*`")
	// link finds the target of [text](target), of [name]: target, and of an HTML href or src.
	link      = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]]+\]: +|\b(?:href|src)=")([^\s)"]+)`)
	heading   = regexp.MustCompile(`(?m)^#+ +(.*\S)`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
)

// pages returns the paths of the README and of the pages under docs.
func pages(t *testing.T) []string {
	top, _ := filepath.Glob(root + "/*.md") // fails only for a malformed pattern
	docs, _ := filepath.Glob(root + "/docs/*.md")
	if len(docs) == 0 {
		t.Fatal("docs has no pages")
	}
	return append(top, docs...)
}

// codeLines returns the lines that are not blank. Runs of space count as one,
// since gofmt aligns a line with neighbours that a snippet may leave out.
func codeLines(code string) (lines []string) {
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// linesFound counts the snippet's first lines that the file has in order.
func linesFound(snippet, file []string) (n int) {
	for _, line := range file {
		if n < len(snippet) && line == snippet[n] {
			n++
		}
	}
	return n
}

func TestSnippetsComeFromCompiledFiles(t *testing.T) {
	var files [][]string
	for _, p := range packages(t) {
		for _, name := range slices.Concat(p.GoFiles, p.TestGoFiles, p.XTestGoFiles) {
			files = append(files, codeLines(readFile(t, filepath.Join(p.Dir, name))))
		}
	}
	checked := 0
	for _, page := range pages(t) {
		for _, block := range codeBlock.FindAllStringSubmatch(readFile(t, page), -1) {
			if block[1] != "go" {
				continue
			}
			checked++
			snippet, most := codeLines(block[2]), 0
			for _, file := range files {
				most = max(most, linesFound(snippet, file))
			}
			if most < len(snippet) {
				t.Errorf("%s: no compiled file has the snippet that starts\n\t%s\nThe nearest lacks\n\t%s", page, snippet[0], snippet[most])
			}
		}
	}
	if checked == 0 {
		t.Error("found no Go snippet")
	}
}

func TestRelativeLinksResolve(t *testing.T) {
	checked := 0
	for _, page := range pages(t) {
		text := codeSpan.ReplaceAllString(prose(t, page), "")
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target, err := url.Parse(found[1])
			if err != nil {
				t.Errorf("%s: %v", page, err)
				continue
			}
			if target.IsAbs() {
				continue
			}
			checked++
			path := page
			if target.Path != "" {
				path = filepath.Join(filepath.Dir(page), target.Path)
			}
			if inside, _ := filepath.Rel(root, path); !filepath.IsLocal(inside) {
				t.Errorf("%s links to %s, which is outside the repository", page, target)
			} else if _, err := os.Stat(path); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if filepath.Ext(path) == ".md" && target.Fragment != "" && !slices.Contains(anchors(t, path), target.Fragment) {
				t.Errorf("%s links to %s, but there is no such heading", page, target)
			}
		}
	}
	if checked == 0 {
		t.Error("found no relative link")
	}
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(readFile(t, page), "")
}

// anchors returns a page's headings as GitHub writes them in a link.
func anchors(t *testing.T, page string) (slugs []string) {
	for _, found := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return slugs
}

package feed

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trimline-go/trimline/internal/files/table"
)

// The limits of XML, which is held in memory.
const (
	maxXMLBytes    = 128 << 20
	maxXMLElements = 5_000_000
)

// sniffXML reports whether r starts with a tag, and returns a reader that is still at the start.
func sniffXML(r io.Reader) (io.Reader, bool) {
	start, n := make([]byte, 256), 0
	if file, ok := r.(*os.File); ok {
		n, _ = file.ReadAt(start, 0) // It stays a file, which package table reads in place.
	}
	if n == 0 {
		buffered := bufio.NewReader(r)
		start, _ = buffered.Peek(len(start)) // The next read meets any error again.
		r = buffered
	}
	return r, bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff\xff\xfe\x00 \t\r\n"), []byte("<"))
}

// element is an XML element, or an attribute, which counts as a child.
type element struct {
	name     string
	line     int
	text     []byte
	children []*element
}

// readXML turns a document into a table. The rows are the elements with most
// children that are known, and the headers are paths such as "mileage.unit".
func readXML(r io.Reader, known func(string) bool) ([]string, iter.Seq2[table.Row, error], error) {
	root, err := parseXML(r)
	if err != nil {
		return nil, nil, err
	}
	records := root.named(root.recordName(known))
	var header []string
	index := map[string]int{}
	for _, record := range records {
		record.flatten("", func(path, _ string) {
			if _, ok := index[path]; !ok {
				index[path], header = len(header), append(header, path)
			}
		})
		if len(header) > table.MaxColumns {
			return nil, nil, invalid("line %d: there are more kinds of element than the limit of %d", record.line, table.MaxColumns)
		}
	}
	if len(header) == 0 {
		return nil, nil, invalid("the XML lists no cars: no element has children such as <make> and <model>")
	}
	return header, func(yield func(table.Row, error) bool) {
		for _, record := range records {
			values := make([][]string, len(header))
			record.flatten("", func(path, text string) { values[index[path]] = append(values[index[path]], text) })
			row := table.Row{Line: record.line, Cells: make([]string, len(header))}
			for i, repeats := range values {
				row.Cells[i] = strings.Join(repeats, "\n")
			}
			if !yield(row, nil) {
				return
			}
		}
	}, nil
}

func parseXML(r io.Reader) (*element, error) {
	limited := &io.LimitedReader{R: r, N: maxXMLBytes + 1}
	decoder := xml.NewDecoder(transform.NewReader(limited, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	decoder.Entity, decoder.CharsetReader = xml.HTMLEntity, decodeCharset
	open := []*element{{}}
	for elements := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		switch {
		case limited.N == 0 || elements > maxXMLElements:
			return nil, invalid("the XML is past the limit of %d MiB or %d elements", maxXMLBytes>>20, maxXMLElements)
		case len(open) > table.MaxDepth:
			return nil, invalid("line %d: elements are nested deeper than the limit of %d", line, table.MaxDepth)
		case errors.Is(err, io.EOF):
			return open[0], nil
		case err != nil:
			return nil, invalid("%.200s", err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := newElement(token, line)
			parent.children, open = append(parent.children, e), append(open, e)
			elements += 1 + len(e.children)
		case xml.EndElement:
			parent.text, open = bytes.TrimSpace(parent.text), open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
}

func decodeCharset(name string, r io.Reader) (io.Reader, error) {
	if strings.EqualFold(name, "utf-16") {
		return r, nil // Its byte order mark has had it decoded already.
	}
	charset, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	return charset.NewDecoder().Reader(r), nil
}

func newElement(start xml.StartElement, line int) *element {
	e := &element{name: start.Name.Local, line: line}
	for _, attr := range start.Attr {
		if attr.Name.Local == "name" && slices.Contains([]string{"component", "field"}, e.name) {
			e.name = attr.Value // <component name="city">
		} else {
			e.children = append(e.children, &element{name: attr.Name.Local, text: []byte(attr.Value)})
		}
	}
	return e
}

// recordName returns the name of the element with most kinds of known child.
func (e *element) recordName(known func(string) bool) string {
	best, most := "", 0
	isKnown := map[string]bool{}
	var visit func(*element)
	visit = func(e *element) {
		kinds := map[string]bool{}
		for _, child := range e.children {
			if _, seen := isKnown[child.name]; !seen {
				isKnown[child.name] = known(child.name)
			}
			// A list of <vehicle> elements is not itself a car with a title.
			if isKnown[child.name] && len(child.text) > 0 {
				kinds[child.name] = true
			}
			visit(child)
		}
		if len(kinds) > most {
			best, most = e.name, len(kinds)
		}
	}
	visit(e)
	return best
}

// named returns the outermost elements below e that have the name and any children.
func (e *element) named(name string) []*element {
	var found []*element
	for _, child := range e.children {
		if child.name == name && len(child.children) > 0 {
			found = append(found, child)
		} else {
			found = append(found, child.named(name)...)
		}
	}
	return found
}

func (e *element) flatten(prefix string, cell func(path, text string)) {
	for _, child := range e.children {
		path := prefix + child.name
		if len(child.text) > 0 || len(child.children) == 0 {
			cell(path, string(child.text))
		}
		child.flatten(path+".", cell)
	}
}

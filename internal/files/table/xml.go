package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlSample is how many bytes at the start of a document are searched for the element that is a row.
const xmlSample = 2 * MaxRowBytes

// element is an XML element, or an attribute, which counts as a child.
type element struct {
	name        string
	text        []byte
	children    []*element
	isAttribute bool
}

// openXML streams a document. The headers are paths below the element that is
// a row, such as "mileage.unit". Rows may leave elements out, so one whole pass collects them.
func (t *Table) openXML(text source) error {
	d, err := newXMLDecoder(text)
	if err != nil {
		return err
	}
	document := &element{}
	if d.input.left = xmlSample; !d.fill(document, 0) && !errors.Is(d.err, errRowTooLong) && !errors.Is(d.err, io.EOF) {
		return d.explain(1)
	}
	rowName, coreName := t.findRow(document)
	if rowName == "" {
		return invalid("the XML lists no cars: no element has children such as <make> and <model>")
	}
	return t.collectKeys(func(yield func(keyed, error) bool) {
		d, err := newXMLDecoder(text)
		if err == nil {
			err = d.each(rowName, func(e *element, line int) bool {
				row := keyed{Row: Row{Line: line}, cells: e.flatten(nil, "")}
				if n := e.count(coreName); n > 1 && rowName != coreName {
					row.Err = fmt.Errorf("<%s> holds %d of <%s>, where those before it hold one", rowName, n, coreName)
				}
				return yield(row, nil)
			})
		}
		if err != nil {
			yield(keyed{}, err)
		}
	})
}

// findRow returns the name of the core, which is the element with most kinds of known
// child. The row is the widest element around it that holds no other, as an advert holds its car.
func (t *Table) findRow(document *element) (rowName, coreName string) {
	var around []*element
	most := 0
	document.walk(nil, func(e *element, ancestors []*element) {
		kinds := map[string]bool{}
		for _, child := range e.children {
			// A list of <vehicle> elements is not itself a car with a title.
			if t.known(child.name) && (len(child.text) > 0 || len(child.children) > 0 && child.children[0].isAttribute && !t.essential(child.childNames()...)) {
				kinds[child.name] = true
			}
		}
		score := len(kinds)
		if t.essential(slices.Collect(maps.Keys(kinds))...) {
			score += MaxColumns
		}
		if score > most {
			coreName, most, around = e.name, score, slices.Clone(ancestors)
		}
	})
	rowName = coreName
	for _, outer := range slices.Backward(around[min(2, len(around)):]) { // neither the document nor its root
		holdsMore := outer.name == "channel" // which has the title of an RSS feed, even if that lists one car
		document.walk(nil, func(e *element, _ []*element) { holdsMore = holdsMore || e.name == outer.name && e.count(coreName) > 1 })
		if holdsMore {
			break
		}
		rowName = outer.name
	}
	return rowName, coreName
}

// walk visits every element, each after its children.
func (e *element) walk(ancestors []*element, visit func(e *element, ancestors []*element)) {
	for _, child := range e.children {
		child.walk(append(ancestors, e), visit)
	}
	visit(e, ancestors)
}

func (e *element) childNames() (names []string) {
	for _, child := range e.children {
		names = append(names, child.name)
	}
	return names
}

// count returns how many of the outermost elements below e have the name and any children.
func (e *element) count(name string) (n int) {
	for _, child := range e.children {
		if child.name == name && len(child.children) > 0 {
			n++
		} else {
			n += child.count(name)
		}
	}
	return n
}

func (e *element) flatten(cells []keyedCell, prefix string) []keyedCell {
	for _, child := range e.children {
		path := prefix + child.name
		if len(child.text) > 0 || len(child.children) == 0 {
			cells = append(cells, keyedCell{path, string(child.text)})
		}
		if len(child.children) > 0 {
			cells = child.flatten(cells, path+".")
		}
	}
	return cells
}

// xmlDecoder is an XML decoder that bounds each row and keeps its first error.
type xmlDecoder struct {
	*xml.Decoder
	input capped
	err   error
}

func newXMLDecoder(text source) (*xmlDecoder, error) {
	r, err := text()
	if err != nil {
		return nil, err
	}
	d := &xmlDecoder{input: capped{r: r, left: MaxRowBytes, err: errRowTooLong}}
	d.Decoder = xml.NewDecoder(bufio.NewReader(&d.input))
	d.Entity, d.CharsetReader = xml.HTMLEntity, decodeCharset
	return d, nil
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

// each calls visit with every outermost element of the name that has children, until it returns false.
func (d *xmlDecoder) each(name string, visit func(e *element, line int) bool) error {
	for depth := 0; ; {
		d.input.left = MaxRowBytes
		line, _ := d.InputPos()
		var token xml.Token
		if token, d.err = d.Token(); errors.Is(d.err, io.EOF) {
			return nil
		} else if d.err != nil {
			return d.explain(line)
		}
		switch token := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if e := newElement(token); e.name != name {
				if depth++; depth > MaxDepth {
					return tooDeep(line)
				}
			} else if !d.fill(e, depth+1) {
				return d.explain(line)
			} else if len(e.children) > 0 && !visit(e, line) {
				return nil
			}
		}
	}
}

// fill reads the content of an element that has been opened, and reports whether it reached its end.
func (d *xmlDecoder) fill(e *element, depth int) bool {
	if line, _ := d.InputPos(); depth > MaxDepth {
		d.err = tooDeep(line)
	}
	for d.err == nil {
		var token xml.Token
		switch token, d.err = d.Token(); token := token.(type) {
		case xml.StartElement:
			child := newElement(token)
			e.children = append(e.children, child)
			d.fill(child, depth+1)
		case xml.CharData:
			if len(e.text) > 0 || len(bytes.TrimSpace(token)) > 0 {
				e.text = append(e.text, token...)
			}
		case xml.EndElement:
			e.text = bytes.TrimSpace(e.text)
			return true
		}
	}
	return false
}

// explain words the decoder's error. line is where the row starts.
func (d *xmlDecoder) explain(line int) error {
	if errors.Is(d.err, errRowTooLong) {
		return rowTooLong(line)
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](d.err); ok {
		if strings.Contains(syntax.Msg, "UTF-8") {
			return notUTF8(syntax.Line)
		}
		return invalid("line %d: the XML is broken: %.200s", syntax.Line, syntax.Msg)
	}
	return damaged(d.err)
}

// namedByAttribute are the elements whose real name is an attribute, as in <component name="city">.
var namedByAttribute = []string{"component", "field", "param", "attribute", "property", "column"}

func newElement(start xml.StartElement) *element {
	e := &element{name: start.Name.Local}
	for _, attr := range start.Attr {
		switch {
		case cmp.Or(attr.Name.Space, attr.Name.Local) == "xmlns":
		case attr.Name.Local == "name" && slices.Contains(namedByAttribute, start.Name.Local):
			e.name = attr.Value
		default:
			e.children = append(e.children, &element{name: attr.Name.Local, text: []byte(attr.Value), isAttribute: true})
		}
	}
	return e
}

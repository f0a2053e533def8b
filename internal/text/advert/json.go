package advert

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/text/token"
)

// The limits of JSON: how deep it may be nested, and among how many documents the car is looked for.
const maxDepth, maxDocuments = 32, 32

//go:embed schema.txt
var schemaText string

type schema struct {
	properties []property
	units      map[string]string
}

type property struct {
	label string
	path  []string
}

var carSchema = sync.OnceValue(func() *schema {
	s := &schema{units: map[string]string{}}
	for line := range strings.Lines(schemaText) {
		head, list, ok := strings.Cut(line, ":")
		for item := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
			if unit, isUnit := strings.CutPrefix(head, "unit "); isUnit {
				s.units[token.Fold(item)] = unit
			} else if ok && line[0] != '#' {
				s.properties = append(s.properties, property{head, strings.Split(item, ".")})
			}
		}
	}
	return s
})

// node is a JSON value that knows its place in the text.
type node struct {
	key, text  string
	start, end int
	children   []node
	isList     bool
}

// child returns the value under a key, or nil. Of a list it takes the first item.
func (n *node) child(key string) *node {
	if n == nil {
		return nil
	}
	i := slices.IndexFunc(n.children, func(c node) bool { return c.key == key })
	switch {
	case i < 0:
		return nil
	case n.children[i].isList && len(n.children[i].children) > 0:
		return &n.children[i].children[0]
	}
	return &n.children[i]
}

// rewriteJSON reads the first car in schema.org JSON-LD, with or without its script tag.
func (a *Advert) rewriteJSON() bool {
	if strings.IndexByte(a.Source, '{') < 0 || !strings.Contains(a.Source, `"@`) {
		return false
	}
	for start, tries := 0, maxDocuments; ; tries-- {
		next := strings.IndexByte(a.Source[start:], '{')
		if next < 0 || tries == 0 {
			return false
		}
		start += next
		d := jsonReader{json.NewDecoder(strings.NewReader(a.Source[start:])), a.Source, start}
		d.UseNumber()
		root, err := d.node("", 0)
		end := max(d.offset(), start+1)
		car, offer := findCar(&root, nil, "Car", "Vehicle")
		if car == nil {
			car, offer = findCar(&root, nil, "Product")
		}
		if err != nil && (car != nil || len(root.children) > 0) {
			a.reportFault(start, end)
		}
		if car != nil {
			a.rewriteCar(car, offer, start, end, err == nil)
		}
		if start = end; car != nil || err != nil && len(root.children) > 0 {
			return car != nil
		}
	}
}

// reportFault reports JSON that breaks off, by the last words that were read.
func (a *Advert) reportFault(start, end int) {
	const shown = 24
	start = max(start, end-shown)
	for !utf8.RuneStart(a.Source[start]) {
		start++
	}
	a.Doubts = append(a.Doubts, Doubt{unreadableJSON, []string{a.Source[start:end]}, []Span{{"trim", start, end}}})
}

type jsonReader struct {
	*json.Decoder
	source string
	base   int
}

func (d jsonReader) offset() int { return d.base + int(d.InputOffset()) }

// node reads the next value. With an error it returns what came before the fault.
func (d jsonReader) node(key string, depth int) (node, error) {
	n := node{key: key, start: d.offset()}
	t, err := d.Token()
	if err != nil {
		return n, err
	}
	n.end = d.offset()
	n.start = n.end - len(strings.TrimLeft(d.source[n.start:n.end], ":, \t\r\n"))
	switch t := t.(type) {
	case string:
		n.text, n.start, n.end = t, n.start+1, n.end-1
	case json.Number:
		n.text = t.String()
	case json.Delim:
		if n.isList = t == '['; depth == maxDepth {
			return n, errors.New("nested too deep")
		}
		return n, d.children(&n, depth+1)
	}
	return n, nil
}

func (d jsonReader) children(n *node, depth int) error {
	for d.More() {
		var key json.Token
		if !n.isList {
			var err error
			if key, err = d.Token(); err != nil {
				return err
			}
		}
		name, _ := key.(string)
		child, err := d.node(name, depth)
		if n.children = append(n.children, child); err != nil {
			return err
		}
	}
	_, err := d.Token()
	return err
}

// findCar returns the first node that is of one of some types, and the offer that holds it, if one does.
func findCar(n, parent *node, types ...string) (car, offer *node) {
	isType := func(n node) bool { return slices.Contains(types, n.text[strings.LastIndexAny(n.text, "/:")+1:]) }
	if slices.ContainsFunc(n.children, func(c node) bool { return c.key == "@type" && (isType(c) || slices.ContainsFunc(c.children, isType)) }) {
		if n.key != "itemOffered" {
			parent = nil
		}
		return n, parent
	}
	for i := 0; i < len(n.children) && car == nil; i++ {
		car, offer = findCar(&n.children[i], n, types...)
	}
	return car, offer
}

// rewriteCar writes a car's properties in the place of the JSON. Text around it stays, unless it is markup or the rest of broken JSON.
func (a *Advert) rewriteCar(car, offer *node, start, end int, isWhole bool) {
	w := &a.rewritten
	if !strings.ContainsAny(a.Source[:start], "<{[") {
		w.copy(0, start)
	}
	for _, p := range carSchema().properties {
		holder, value := car, car
		for _, key := range p.path {
			holder, value = value, value.child(key)
		}
		if value == nil && p.path[0] == "price" {
			holder, value = offer, offer.child("price")
		}
		a.rewriteProperty(p.label, holder, value)
	}
	if isWhole && !strings.ContainsAny(a.Source[end:], "<{]") {
		w.copy(end, len(a.Source))
	}
}

func (a *Advert) rewriteProperty(label string, holder, value *node) {
	if value != nil && value.text == "" {
		holder, value = value, cmp.Or(value.child("name"), value.child("value"), value.child("@value"), value.child("@id"))
	}
	if value == nil || value.text == "" {
		return
	}
	text, unit := value.text, ""
	if code := cmp.Or(holder.child("unitCode"), holder.child("unitText")); code != nil {
		unit = cmp.Or(carSchema().units[token.Fold(code.text)], code.text)
	} else if currency := holder.child("priceCurrency"); currency != nil && label == "price" {
		unit = currency.text
	}
	w := &a.rewritten
	if label == "title" || label == "text" {
		w.add("\n", value.start, value.end)
	} else {
		w.label(label, value.start, value.end)
	}
	if strings.Contains(text, "schema.org/") {
		w.add(text[strings.LastIndexByte(text, '/')+1:], value.start, value.end)
	} else {
		w.unescape(value.start, value.end)
	}
	w.unit(unit, value.start, value.end)
}

// unescape adds the inside of a JSON string word by word, so that each keeps its own place.
func (w *rewriter) unescape(start, end int) {
	for word := range strings.SplitAfterSeq(w.source[start:end], " ") {
		text, typed := word, strings.TrimSuffix(word, " ")
		if strings.Contains(word, `\`) && json.Unmarshal([]byte(`"`+word+`"`), &text) == nil {
			w.add(text, start, start+len(typed))
		} else {
			w.copy(start, start+len(word))
		}
		start += len(word)
	}
}

package advert

import (
	"slices"
)

// rewriter puts a certificate, a table or JSON into lines of "label: value", and remembers where each part came from.
type rewriter struct {
	source        string
	text          []byte
	parts         []origin
	isCertificate bool
}

// origin says that the rewritten text from one offset on stands for some bytes of the source.
type origin struct {
	at, start, end int32
	verbatim       bool
}

func (w *rewriter) reset(source string) {
	*w = rewriter{source: source, text: w.text[:0], parts: w.parts[:0]}
}

func (w *rewriter) isUsed() bool { return len(w.parts) > 0 }

// copy adds a part of the source.
func (w *rewriter) copy(start, end int) { w.add(w.source[start:end], start, end) }

// add adds a text that stands for a part of the source.
func (w *rewriter) add(text string, start, end int) {
	w.parts = append(w.parts, origin{int32(len(w.text)), int32(start), int32(end), text == w.source[start:end]})
	w.text = append(w.text, text...)
}

// label starts a line for the value at some bytes of the source, and unit ends it.
func (w *rewriter) label(label string, start, end int) { w.add("\n"+label+": ", start, end) }
func (w *rewriter) unit(unit string, start, end int)   { w.add(" "+unit+"\n", start, end) }

// origin returns the bytes of the source that some of the rewritten text stands for.
func (w *rewriter) origin(start, end int32) (int32, int32) {
	if !w.isUsed() {
		return start, end
	}
	first, last := w.partAt(start), w.partAt(end-1)
	from, to := first.start, last.end
	if first.verbatim {
		from += start - first.at
	}
	if last.verbatim {
		to = last.start + end - last.at
	}
	if from >= to { // the parts are in another order than the source's
		return first.start, first.end
	}
	return from, to
}

func (w *rewriter) partAt(offset int32) origin {
	i, _ := slices.BinarySearchFunc(w.parts, offset+1, func(o origin, at int32) int { return int(o.at - at) })
	return w.parts[i-1]
}

// rewrite replaces the text, if it is in one of the forms that have their labels apart from their values or in code.
func (a *Advert) rewrite() {
	w := &a.rewritten
	if a.rewriteJSON() || a.rewriteCertificate() || a.rewriteTable() {
		a.spare.Split(string(w.text))
		a.List = &a.spare
	}
}

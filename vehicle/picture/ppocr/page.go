package ppocr

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/trimline-go/trimline/internal/pictures/gray"
	"github.com/trimline-go/trimline/vehicle/picture"
)

// How many pixels the detector looks at.
const (
	// A glance finds the large letters of a close-up.
	glancePixels = 250_000
	// A study finds small print.
	studyPixels = 1_500_000
)

const (
	// manyLines is more than a plate or a sticker's corner has.
	manyLines = 20
	// muchText is more characters than a close-up of a VIN has.
	muchText = 60
	// maxLines is more than any certificate has.
	maxLines = 400
)

// page is the lines found in one look at a picture, and the angle at which most of them run.
type page struct {
	lines []line
	angle float64
}

// look is one way to show a picture to the detector.
type look struct {
	pixels float64
	evened bool
}

// read looks at a picture until it has found a sure VIN or a page of text.
// Glare hides a line from one look and not from the next, and so does its size.
func (m *models) read(ctx context.Context, shown *image.Gray) ([]picture.Line, error) {
	var p page
	for i, l := range []look{{glancePixels, false}, {studyPixels, false}, {glancePixels, true}, {glancePixels / 4, false}} {
		boxes, err := m.detect(ctx, shown, p.angle, l)
		if err != nil {
			return nil, err
		}
		next := page{}
		if next.angle, err = m.upright(ctx, shown, boxes); err != nil {
			return nil, err
		}
		if i == 0 && len(boxes) >= manyLines {
			p.angle = next.angle // The study will read them, with the page upright.
			continue
		}
		if next.lines, err = m.readLines(ctx, shown, boxes, next.angle); err != nil {
			return nil, err
		}
		if err := m.guessVINs(ctx, shown, next); err != nil {
			return nil, err
		}
		if p = p.or(next); p.vote().Sure || i > 0 && legible(p.lines) >= muchText {
			break
		}
	}
	return p.export(), nil
}

// or returns the more legible of two looks at a picture, with the other's guesses at a VIN.
func (p page) or(other page) page {
	if legible(other.lines) > legible(p.lines) {
		p, other = other, p
	}
	for _, l := range other.lines {
		if l.guesses != nil {
			p.lines = append(p.lines, line{box: l.box, guesses: l.guesses})
		}
	}
	return p
}

func legible(lines []line) (count float64) {
	for _, l := range lines {
		count += l.legible()
	}
	return count
}

// readLines reads the boxes of a page whose text runs at an angle, and drops those that hold none.
func (m *models) readLines(ctx context.Context, shown *image.Gray, boxes []gray.Box, angle float64) ([]line, error) {
	lines, err := each(boxes[:min(len(boxes), maxLines)], func(b gray.Box) (line, error) {
		switch agreement := math.Cos(b.Angle - angle); {
		case math.Abs(agreement) < 0.5: // Stickers have lines that run up their side.
			return m.readEitherWay(ctx, shown, b)
		case agreement < 0:
			b.Angle += math.Pi
		}
		return m.readLine(ctx, shown, b)
	})
	return slices.DeleteFunc(lines, func(l line) bool { return l.legible() < 0.3*float64(max(len(l.letters), 1)) }), err
}

// upright returns the angle at which the page's text runs.
func (m *models) upright(ctx context.Context, shown *image.Gray, boxes []gray.Box) (float64, error) {
	longest := slices.SortedFunc(slices.Values(boxes), func(a, b gray.Box) int { return cmp.Compare(b.Width, a.Width) })
	lines, err := each(longest[:min(len(longest), 4)], func(b gray.Box) (line, error) { return m.readEitherWay(ctx, shown, b) })
	var x, y float64
	for _, l := range lines {
		x, y = x+l.legible()*math.Cos(l.box.Angle), y+l.legible()*math.Sin(l.box.Angle)
	}
	// The lines that disagree with most have had their vote, and must not tilt the result.
	rough := math.Atan2(y, x)
	x, y = 0, 0
	for _, l := range lines {
		if math.Cos(l.box.Angle-rough) > 0.7 {
			x, y = x+l.legible()*math.Cos(l.box.Angle), y+l.legible()*math.Sin(l.box.Angle)
		}
	}
	return math.Atan2(y, x), err
}

func (m *models) readEitherWay(ctx context.Context, shown *image.Gray, b gray.Box) (line, error) {
	l, err := m.readLine(ctx, shown, b)
	if err != nil || l.legible() > 0.97*float64(max(len(l.letters), 8)) {
		return l, err
	}
	b.Angle += math.Pi
	turned, err := m.readLine(ctx, shown, b)
	if turned.legible() > l.legible() {
		l = turned
	}
	return l, err
}

func (p page) export() []picture.Line {
	lines := make([]picture.Line, len(p.lines))
	for i, l := range p.lines {
		x, y := gray.Box{Angle: p.angle}.Offset(l.box.X, l.box.Y)
		w, h := l.box.Width/2, l.box.Height/2
		if math.Abs(math.Cos(l.box.Angle-p.angle)) < 0.5 {
			w, h = h, w
		}
		lines[i] = picture.Line{Text: l.text(), Box: image.Rect(int(x-w), int(y-h), int(x+w), int(y+h)), Guesses: l.guesses}
	}
	return lines
}

// each does some work for every item, on several threads.
func each[Item, Result any](items []Item, work func(Item) (Result, error)) ([]Result, error) {
	results := make([]Result, len(items))
	var group errgroup.Group
	group.SetLimit(threads())
	for i, item := range items {
		group.Go(func() (err error) {
			results[i], err = work(item)
			return err
		})
	}
	return results, group.Wait()
}

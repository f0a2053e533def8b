package ppocr

import (
	"context"
	"image"
	"math"

	"github.com/trimline-go/trimline/internal/pictures/gray"
)

// detect returns a box for each line of text in a picture, which it first turns
// back by an angle. A box may be upside down.
func (m *models) detect(ctx context.Context, picture *image.Gray, angle float64, l look) (boxes []gray.Box, err error) {
	const mostEnlarged = 2.8
	part := gray.Around(picture, angle)
	scale := min(math.Sqrt(l.pixels/float64(len(picture.Pix))), mostEnlarged)
	if limit := math.Sqrt(1.5 * l.pixels / (part.Width * part.Height)); scale > limit { // Turning adds empty corners.
		scale = limit
	}
	// The model takes sides that are multiples of 32.
	side := func(length float64) int { return 32 * min(max(int(length*scale/32+0.5), 1), 128) }
	w, h := side(part.Width), side(part.Height)
	view := gray.Cut(picture, part, w, h)
	if l.evened {
		view = gray.Even(view, max(w, h)/12)
	}
	err = m.detector.run(ctx, planes(view), w, h, func(text []float32) {
		for _, blob := range blobs(text, w) {
			points := make([]gray.Point, len(blob))
			for i, pixel := range blob {
				points[i].X = ((float64(pixel%w)+0.5)/float64(w) - 0.5) * part.Width
				points[i].Y = ((float64(pixel/w)+0.5)/float64(h) - 0.5) * part.Height
			}
			b := enclose(points, part.Height/float64(h))
			b.X, b.Y = part.At(b.X, b.Y)
			b.Angle += part.Angle
			boxes = append(boxes, b)
		}
	})
	return boxes, err
}

// blobs returns the pixels of each connected patch that is likely to be text. It uses up the map.
func blobs(text []float32, width int) (found [][]int) {
	const edge, likely, fewestPixels = 0.3, 0.5, 12
	for start := range text {
		if text[start] < edge {
			continue
		}
		blob, sum := []int{start}, text[start]
		text[start] = 0
		for i := 0; i < len(blob); i++ {
			at := blob[i]
			for _, next := range [...]int{at - width, at + width, at - min(at%width, 1), at + min(width-1-at%width, 1)} {
				if next >= 0 && next < len(text) && text[next] >= edge {
					blob, sum = append(blob, next), sum+text[next]
					text[next] = 0
				}
			}
		}
		if len(blob) >= fewestPixels && sum >= likely*float32(len(blob)) {
			found = append(found, blob)
		}
	}
	return found
}

// enclose returns the box of the text whose core the points are, each a pixel of the given size.
func enclose(points []gray.Point, pixel float64) gray.Box {
	var b gray.Box
	for _, p := range points {
		b.X, b.Y = b.X+p.X/float64(len(points)), b.Y+p.Y/float64(len(points))
	}
	var xx, xy, yy float64
	for _, p := range points {
		x, y := p.X-b.X, p.Y-b.Y
		xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
	}
	if b = gray.Enclose(points, math.Atan2(2*xy, xx-yy)/2); b.Width < 3*b.Height { // A letter or two show no direction.
		b = gray.Enclose(points, 0)
	}
	b.Width, b.Height = b.Width+pixel, b.Height+pixel
	// The model was taught to mark a line shrunk by this much on every side.
	margin := 1.6 * b.Width * b.Height / (2 * (b.Width + b.Height))
	b.Width, b.Height = b.Width+2*margin, b.Height+2*margin
	return b
}

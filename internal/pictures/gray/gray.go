// Package gray cuts turned rectangles out of grey pictures, and evens out their light.
package gray

import (
	"image"
	"image/draw"
	"math"
)

// From returns a picture in grey, with its corner at the origin.
func From(picture image.Image) *image.Gray {
	rgba, ok := picture.(*image.RGBA)
	if size := picture.Bounds().Size(); !ok || rgba.Rect.Min != (image.Point{}) {
		rgba = image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(rgba, rgba.Rect, picture, picture.Bounds().Min, draw.Src)
	}
	out := image.NewGray(rgba.Rect)
	for y := range out.Rect.Dy() {
		row := rgba.Pix[y*rgba.Stride:]
		for x := range out.Stride {
			out.Pix[y*out.Stride+x] = uint8((77*int(row[4*x]) + 150*int(row[4*x+1]) + 29*int(row[4*x+2])) >> 8)
		}
	}
	return out
}

// Box is a rectangle around the point X, Y, turned clockwise by Angle radians.
type Box struct {
	X, Y, Width, Height, Angle float64
}

// Around returns the smallest box at an angle that holds the whole picture.
func Around(picture *image.Gray, angle float64) Box {
	w, h := float64(picture.Rect.Dx()), float64(picture.Rect.Dy())
	sin, cos := math.Abs(math.Sin(angle)), math.Abs(math.Cos(angle))
	return Box{w / 2, h / 2, w*cos + h*sin, w*sin + h*cos, angle}
}

// Point is a place in a picture.
type Point struct{ X, Y float64 }

// Enclose returns the smallest box at an angle that holds the points.
func Enclose(points []Point, angle float64) Box {
	sin, cos := math.Sincos(angle)
	left, right, top, bottom := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, p := range points {
		along, across := p.X*cos+p.Y*sin, p.Y*cos-p.X*sin
		left, right, top, bottom = min(left, along), max(right, along), min(top, across), max(bottom, across)
	}
	x, y := Box{Angle: angle}.At((left+right)/2, (top+bottom)/2)
	return Box{x, y, right - left, bottom - top, angle}
}

// At returns the point that lies along and across the box from its centre.
func (b Box) At(along, across float64) (x, y float64) {
	sin, cos := math.Sincos(b.Angle)
	return b.X + along*cos - across*sin, b.Y + along*sin + across*cos
}

// Offset is the reverse of [Box.At].
func (b Box) Offset(x, y float64) (along, across float64) {
	sin, cos := math.Sincos(b.Angle)
	return (x-b.X)*cos + (y-b.Y)*sin, (y-b.Y)*cos - (x-b.X)*sin
}

// Cut returns what lies in a box, upright and at the given size. Beyond the
// picture's edge its outermost pixels go on.
func Cut(picture *image.Gray, b Box, width, height int) *image.Gray {
	out := image.NewGray(image.Rect(0, 0, width, height))
	// Several samples for each pixel keep thin strokes when shrinking.
	nx, ny := int(b.Width/float64(width)+0.5), int(b.Height/float64(height)+0.5)
	nx, ny = max(nx, 1), max(ny, 1)
	stepX, stepY := b.Width/float64(width*nx), b.Height/float64(height*ny)
	sin, cos := math.Sincos(b.Angle)
	sums := make([]float64, width)
	for row := range height {
		clear(sums)
		for i := range ny {
			x, y := b.At((stepX-b.Width)/2, (float64(row*ny+i)+0.5)*stepY-b.Height/2)
			for column := range sums {
				for range nx {
					sums[column] += sample(picture, x-0.5, y-0.5)
					x, y = x+stepX*cos, y+stepX*sin
				}
			}
		}
		for column, sum := range sums {
			out.Pix[row*width+column] = uint8(sum/float64(nx*ny) + 0.5)
		}
	}
	return out
}

// sample interpolates between the four pixels around a point.
func sample(picture *image.Gray, x, y float64) float64 {
	x0, x1, right := between(x, picture.Rect.Max.X-1)
	y0, y1, down := between(y, picture.Rect.Max.Y-1)
	above, below := picture.Pix[y0*picture.Stride:], picture.Pix[y1*picture.Stride:]
	top := float64(above[x0]) + right*(float64(above[x1])-float64(above[x0]))
	bottom := float64(below[x0]) + right*(float64(below[x1])-float64(below[x0]))
	return top + down*(bottom-top)
}

func between(position float64, last int) (before, after int, share float64) {
	switch before = int(position); {
	case position <= 0:
		return 0, 0, 0
	case before >= last:
		return last, last, 0
	}
	return before, before + 1, position - float64(before)
}

// Even gives every part of a picture the same brightness and contrast, judged
// over a square of the given side. Letters under glare come out like those in shade.
func Even(picture *image.Gray, side int) *image.Gray {
	// noise is the contrast below which a part counts as blank, and is not raised further.
	const noise, contrast = 4, 56
	w, h := picture.Rect.Dx(), picture.Rect.Dy()
	detail := make([]float32, w*h)
	for i, level := range picture.Pix {
		detail[i] = float32(level)
	}
	energy := blur(detail, w, h, side/2)
	for i, mean := range energy {
		detail[i] -= mean
		energy[i] = detail[i] * detail[i]
	}
	out := image.NewGray(picture.Rect)
	for i, variance := range blur(energy, w, h, side/2) {
		level := 128 + contrast*float64(detail[i])/(math.Sqrt(float64(max(variance, 0)))+noise)
		out.Pix[i] = uint8(min(max(level, 0), 255))
	}
	return out
}

// blur returns the mean of the values within a radius of each.
func blur(values []float32, w, h, radius int) []float32 {
	return blurAndTranspose(blurAndTranspose(values, w, h, radius), h, w, radius)
}

func blurAndTranspose(values []float32, w, h, radius int) []float32 {
	out, sums := make([]float32, len(values)), make([]float64, w+1)
	for y := range h {
		for x, value := range values[y*w : (y+1)*w] {
			sums[x+1] = sums[x] + float64(value)
		}
		for x := range w {
			from, to := max(x-radius, 0), min(x+radius+1, w)
			out[x*h+y] = float32((sums[to] - sums[from]) / float64(to-from))
		}
	}
	return out
}

// Invert returns a picture's negative.
func Invert(picture *image.Gray) *image.Gray {
	out := image.NewGray(picture.Rect)
	for i, level := range picture.Pix {
		out.Pix[i] = 255 - level
	}
	return out
}

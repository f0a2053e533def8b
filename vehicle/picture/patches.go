package picture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/pictures/gray"
)

// edges sums up the changes of brightness in a part of a picture. It is the
// structure tensor: x and y hold their direction at twice its angle, so that the
// two sides of a bar add up and do not cancel.
type edges struct{ x, y, strength float64 }

func (e edges) plus(other edges) edges {
	return edges{e.x + other.x, e.y + other.y, e.strength + other.strength}
}

// alignment is 1 for parallel bars, and near 0 for a chequered square.
func (e edges) alignment() float64 { return math.Hypot(e.x, e.y) / e.strength }

// tiles is a picture's edges, square by square.
type tiles struct {
	edges         []edges
	columns, side int
}

// findPatches returns the largest patches that may be barcodes: those of
// parallel stripes, each with its bars upright, and those with edges all ways.
func findPatches(shown *image.Gray) (striped, chequered []gray.Box) {
	t := newTiles(shown)
	var mean float64
	for _, e := range t.edges {
		mean += e.strength / float64(len(t.edges))
	}
	striped = t.patches(func(e edges) bool { return e.strength > mean/2 && e.alignment() > 0.75 })
	chequered = t.patches(func(e edges) bool { return e.strength > mean })
	chequered = slices.DeleteFunc(chequered, func(b gray.Box) bool { return b.Width > 2*b.Height || b.Height > 2*b.Width })
	const most = 6
	return striped[:min(len(striped), most)], chequered[:min(len(chequered), most)]
}

func newTiles(shown *image.Gray) tiles {
	w, h := shown.Rect.Dx(), shown.Rect.Dy()
	side := max(8, max(w, h)/80)
	t := tiles{make([]edges, (w/side+1)*(h/side+1)), w/side + 1, side}
	for y := 1; y < h-1; y++ {
		above, row, below := shown.Pix[(y-1)*w:], shown.Pix[y*w:], shown.Pix[(y+1)*w:]
		for x := 1; x < w-1; x++ {
			// Scharr's weights give the direction of even thin bars truly.
			dx := float64(3*(int(above[x+1])-int(above[x-1])+int(below[x+1])-int(below[x-1])) + 10*(int(row[x+1])-int(row[x-1])))
			dy := float64(3*(int(below[x-1])-int(above[x-1])+int(below[x+1])-int(above[x+1])) + 10*(int(below[x])-int(above[x])))
			tile := &t.edges[y/side*t.columns+x/side]
			*tile = tile.plus(edges{dx*dx - dy*dy, 2 * dx * dy, dx*dx + dy*dy})
		}
	}
	return t
}

// patches joins the neighbouring tiles that are wanted, and returns their boxes, the largest first.
func (t tiles) patches(wanted func(edges) bool) []gray.Box {
	var found [][]int
	seen := make([]bool, len(t.edges))
	for start, first := range t.edges {
		if seen[start] || !wanted(first) {
			continue
		}
		patch := []int{start}
		seen[start] = true
		for i := 0; i < len(patch); i++ {
			for _, next := range [...]int{patch[i] - t.columns, patch[i] + t.columns, patch[i] - 1, patch[i] + 1} {
				if next >= 0 && next < len(seen) && !seen[next] && wanted(t.edges[next]) && t.runTogether(patch[i], next) {
					patch, seen[next] = append(patch, next), true
				}
			}
		}
		if len(patch) >= 6 {
			found = append(found, patch)
		}
	}
	slices.SortStableFunc(found, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	boxes := make([]gray.Box, len(found))
	for i, patch := range found {
		boxes[i] = t.box(patch)
	}
	return boxes
}

// runTogether is false for two tiles of stripes that cross, as a barcode and its label's border do.
func (t tiles) runTogether(i, j int) bool {
	a, b := t.edges[i], t.edges[j]
	return a.x*b.x+a.y*b.y > -0.5*a.strength*b.strength
}

func (t tiles) box(patch []int) gray.Box {
	var sum edges
	centres := make([]gray.Point, len(patch))
	side := float64(t.side)
	for i, tile := range patch {
		sum = sum.plus(t.edges[tile])
		centres[i] = gray.Point{X: (float64(tile%t.columns) + 0.5) * side, Y: (float64(tile/t.columns) + 0.5) * side}
	}
	b := gray.Enclose(centres, math.Atan2(sum.y, sum.x)/2)
	b.Width, b.Height = b.Width+side, b.Height+side
	return b
}

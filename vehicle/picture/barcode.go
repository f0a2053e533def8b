package picture

import (
	"context"
	"image"
	"iter"
	"math"
	"regexp"
	"slices"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/datamatrix"
	"github.com/makiuchi-d/gozxing/oned"
	"github.com/makiuchi-d/gozxing/qrcode"

	"github.com/trimline-go/trimline/internal/pictures/gray"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// encodedVIN finds a VIN among a barcode's fields. An American label may put an I for "import" before it.
var encodedVIN = regexp.MustCompile(`(?:\b|_)I?([A-HJ-NPR-Z0-9]{13}[0-9]{4})\b`)

// barcodeVIN returns the VIN that a barcode in the picture holds, or "". The
// rest of a barcode is dropped: a certificate's may name the owner.
func barcodeVIN(ctx context.Context, shown *image.Gray) string {
	hints := map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_TRY_HARDER: true}
	for view, readers := range barcodeViews(shown) {
		if ctx.Err() != nil {
			break
		}
		w, h := view.Rect.Dx(), view.Rect.Dy()
		source, err := gozxing.NewPlanarYUVLuminanceSource(view.Pix, w, h, 0, 0, w, h, false)
		if err != nil {
			continue
		}
		bitmap, err := gozxing.NewBinaryBitmap(gozxing.NewHybridBinarizer(source))
		if err != nil {
			continue
		}
		for _, reader := range readers {
			result, err := reader.Decode(bitmap, hints)
			if err != nil { // It holds no such code.
				continue
			}
			for _, found := range encodedVIN.FindAllStringSubmatch(result.GetText(), -1) {
				// A part number may have 17 characters too.
				if info := vin.Decode(found[1]); info.Valid && info.Manufacturer != "" {
					return info.VIN
				}
			}
		}
	}
	return ""
}

// barcodeViews yields the parts of a picture in which to look, with the readers for each.
// The readers of bars need them upright, and that of Data Matrix needs its square in the middle.
func barcodeViews(shown *image.Gray) iter.Seq2[*image.Gray, []gozxing.Reader] {
	bars := []gozxing.Reader{oned.NewCode39Reader(), oned.NewCode128Reader()}
	squares := []gozxing.Reader{qrcode.NewQRCodeReader(), datamatrix.NewDataMatrixReader()}
	return func(yield func(*image.Gray, []gozxing.Reader) bool) {
		striped, chequered := findPatches(shown)
		for _, b := range striped {
			// Twice the width places the edges of thin bars more exactly, and few rows average out noise.
			b.Width *= 1.5
			view := gray.Cut(shown, b, int(min(2*b.Width, 4000)), 32)
			if !yield(view, bars) || !yield(onWhite(view), bars) || !yield(onWhite(gray.Invert(view)), bars) {
				return
			}
		}
		if !yield(shown, slices.Concat(squares, bars)) {
			return
		}
		for _, b := range chequered {
			side := 1.6 * math.Max(b.Width, b.Height)
			view := gray.Cut(shown, gray.Box{X: b.X, Y: b.Y, Width: side, Height: side}, 400, 400)
			if !yield(view, squares) || !yield(gray.Invert(view), squares) {
				return
			}
		}
	}
}

// onWhite keeps what is dark and no wider than a bar, and whitens the rest. That
// takes out glare, and gives a label on a dark door the margin that its reader asks for.
func onWhite(view *image.Gray) *image.Gray {
	out, reach := image.NewGray(view.Rect), max(view.Stride/120, 2)
	near := func(row []uint8, x int) []uint8 { return row[max(x-reach, 0):min(x+reach+1, len(row))] }
	lightest := make([]uint8, view.Stride)
	for y := range view.Rect.Dy() {
		row := view.Pix[y*view.Stride:][:view.Stride]
		for x := range row {
			lightest[x] = slices.Max(near(row, x))
		}
		for x, level := range row {
			out.Pix[y*out.Stride+x] = 255 - (slices.Min(near(lightest, x)) - level)
		}
	}
	return out
}

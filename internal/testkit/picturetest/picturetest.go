// Package picturetest draws pictures of invented certificates, plates and barcodes for tests.
package picturetest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/datamatrix"
	"github.com/makiuchi-d/gozxing/oned"
	"github.com/makiuchi-d/gozxing/qrcode"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/trimline-go/trimline/internal/pictures/gray"
)

// Sheet is a white page to draw on.
type Sheet struct {
	*image.Gray
	tb testing.TB
}

// NewSheet returns an empty sheet.
func NewSheet(tb testing.TB, width, height int) Sheet {
	return Sheet{gray.Invert(image.NewGray(image.Rect(0, 0, width, height))), tb}
}

// Write draws text from the left end of its baseline, in letters so many pixels high.
func (s Sheet) Write(x, y int, size float64, text string) Sheet {
	typeface, err := opentype.Parse(gomedium.TTF)
	s.check(err)
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
	s.check(err)
	(&font.Drawer{Dst: s.Gray, Src: image.Black, Face: face, Dot: fixed.P(x, y)}).DrawString(text)
	return s
}

// Barcode draws a Code 39, Code 128, Data Matrix or QR code in a box.
func (s Sheet) Barcode(box image.Rectangle, format gozxing.BarcodeFormat, text string) Sheet {
	writer := map[gozxing.BarcodeFormat]gozxing.Writer{
		gozxing.BarcodeFormat_CODE_39:     oned.NewCode39Writer(),
		gozxing.BarcodeFormat_CODE_128:    oned.NewCode128Writer(),
		gozxing.BarcodeFormat_DATA_MATRIX: datamatrix.NewDataMatrixWriter(),
		gozxing.BarcodeFormat_QR_CODE:     qrcode.NewQRCodeWriter(),
	}[format]
	code, err := writer.Encode(text, format, box.Dx(), box.Dy(), nil)
	s.check(err)
	draw.Draw(s.Gray, box, code, image.Point{}, draw.Src)
	return s
}

// Turned returns the sheet as a camera sees it that is turned by some degrees.
func (s Sheet) Turned(degrees float64) Sheet {
	box := gray.Around(s.Gray, degrees*math.Pi/180)
	return Sheet{gray.Cut(s.Gray, box, int(box.Width+0.5), int(box.Height+0.5)), s.tb}
}

// PNG returns the sheet as a file.
func (s Sheet) PNG() []byte {
	var file bytes.Buffer
	s.check(png.Encode(&file, s.Gray))
	return file.Bytes()
}

// Sticker returns a picture of a VIN's barcode, which needs no text reader.
func Sticker(tb testing.TB, vin string) Sheet {
	return NewSheet(tb, 900, 300).Barcode(image.Rect(30, 100, 870, 190), gozxing.BarcodeFormat_CODE_39, vin)
}

func (s Sheet) check(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

package picture_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/gif"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/makiuchi-d/gozxing"

	"github.com/trimline-go/trimline/internal/pictures/gray"
	"github.com/trimline-go/trimline/internal/testkit/picturetest"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/vin"
)

const (
	accord = "1HGCG1655YA010001"
	golf   = "WVWZZZAUZJW012345"
)

type readerFunc func(context.Context, image.Image) ([]picture.Line, error)

func (f readerFunc) Read(ctx context.Context, shown image.Image) ([]picture.Line, error) {
	return f(ctx, shown)
}

func seeing(lines ...picture.Line) *picture.Scanner {
	return picture.New(&picture.Options{Reader: readerFunc(func(context.Context, image.Image) ([]picture.Line, error) { return lines, nil })})
}

func blank(tb testing.TB) []byte { return picturetest.NewSheet(tb, 8, 8).PNG() }

func scan(t *testing.T, scanner *picture.Scanner, file []byte) picture.Reading {
	t.Helper()
	reading, err := scanner.Scan(t.Context(), bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestBarcodesNeedNoReader(t *testing.T) {
	bars, square := image.Rect(40, 420, 880, 500), image.Rect(700, 60, 860, 220)
	for _, c := range []struct {
		format     gozxing.BarcodeFormat
		box        image.Rectangle
		text, want string
	}{
		{gozxing.BarcodeFormat_CODE_39, bars, "I" + accord, accord},
		{gozxing.BarcodeFormat_CODE_128, bars, golf, golf},
		{gozxing.BarcodeFormat_DATA_MATRIX, square, accord, accord},
		{gozxing.BarcodeFormat_QR_CODE, square, "Erika Muster;" + golf + ";Lindenweg 4", golf},
		{gozxing.BarcodeFormat_CODE_128, bars, "1HGCG1654YA010001", ""}, // a wrong check digit
		{gozxing.BarcodeFormat_CODE_128, bars, "00012345678901234", ""}, // a part number
	} {
		for _, degrees := range []float64{0, 17, 90, 215} {
			t.Run(fmt.Sprint(c.format, " at ", degrees), func(t *testing.T) {
				sheet := picturetest.NewSheet(t, 920, 600).Write(40, 120, 30, "GVWR 2150 KG").Barcode(c.box, c.format, c.text)
				if got := scan(t, picture.New(nil), sheet.Turned(degrees).PNG()); got.Hints.VIN != c.want || got.Text != c.want {
					t.Errorf("got %+v, want %q", got, c.want)
				}
			})
		}
	}
}

func TestLightBarsOnADarkLabel(t *testing.T) {
	sheet := picturetest.Sticker(t, accord)
	sheet.Gray = gray.Invert(sheet.Gray)
	if got := scan(t, picture.New(nil), sheet.PNG()); got.Hints.VIN != accord {
		t.Errorf("got %+v", got)
	}
}

// sticker.webp is picturetest.Sticker of the Accord, saved by cwebp.
func TestWebP(t *testing.T) {
	file, err := os.ReadFile("testdata/sticker.webp")
	if err != nil {
		t.Fatal(err)
	}
	if got := scan(t, picture.New(nil), file); got.Hints.VIN != accord {
		t.Errorf("got %+v", got)
	}
}

func chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

func TestEXIFOrientation(t *testing.T) {
	// The stored picture is 64 by 32, with a dark corner at its top left.
	stored := picturetest.NewSheet(t, 64, 32)
	for y := range 16 {
		clear(stored.Pix[y*64:][:16])
	}
	var asJPEG bytes.Buffer
	if err := jpeg.Encode(&asJPEG, stored.Gray, nil); err != nil {
		t.Fatal(err)
	}
	for orientation, dark := range map[byte]image.Point{1: {4, 4}, 2: {60, 4}, 3: {60, 28}, 4: {4, 28}, 5: {4, 4}, 6: {28, 4}, 7: {28, 60}, 8: {4, 60}, 9: {4, 4}} {
		exif := []byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00")
		const afterPNGHeader = 33
		for format, file := range map[string][]byte{
			"JPEG": slices.Insert(bytes.Clone(asJPEG.Bytes()), 2, append([]byte("\xff\xe1\x00\x22Exif\x00\x00"), exif...)...),
			"PNG":  slices.Insert(stored.PNG(), afterPNGHeader, chunk("eXIf", exif)...),
		} {
			var shown *image.Gray
			scan(t, picture.New(&picture.Options{Reader: readerFunc(func(_ context.Context, got image.Image) ([]picture.Line, error) {
				shown = gray.From(got)
				return nil, nil
			})}), file)
			if isTall := shown.Rect.Dy() == 64; isTall != (5 <= orientation && orientation <= 8) || shown.GrayAt(dark.X, dark.Y).Y > 50 {
				t.Errorf("%s with orientation %d: it is %v, and not dark at %v", format, orientation, shown.Rect, dark)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	var animation bytes.Buffer
	if err := gif.Encode(&animation, image.NewGray(image.Rect(0, 0, 4, 4)), nil); err != nil {
		t.Fatal(err)
	}
	sticker := picturetest.Sticker(t, accord).PNG()
	for want, file := range map[string][]byte{
		"is empty":                nil,
		"not a JPEG, PNG or WebP": []byte("%PDF-1.7"),
		"not a JPEG":              animation.Bytes(),
		"HEIC":                    []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00"),
		"over 20 MB":              append(blank(t), make([]byte, picture.MaxBytes)...),
		"damaged":                 sticker[:len(sticker)/2],
		// It has a header and no pixels, so decoding it would call it damaged.
		"10000 by 5001 pixels": append([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", []byte("\x00\x00\x27\x10\x00\x00\x13\x89\x08\x02\x00\x00\x00"))...),
	} {
		if _, err := picture.New(nil).Scan(t.Context(), bytes.NewReader(file)); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFailedReaderMattersOnlyWithoutABarcode(t *testing.T) {
	scanner := picture.New(&picture.Options{Reader: readerFunc(func(context.Context, image.Image) ([]picture.Line, error) {
		return nil, vehicle.ErrUnavailable
	})})
	if _, err := scanner.Scan(t.Context(), bytes.NewReader(blank(t))); !errors.Is(err, vehicle.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
	if got := scan(t, scanner, picturetest.Sticker(t, accord).PNG()); got.Hints.VIN != accord || !strings.Contains(got.Note, "unavailable") {
		t.Errorf("got %+v", got)
	}
}

func TestScansTakeTurnsAndRunOutOfTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var done, late atomic.Int32
		scanner := picture.New(&picture.Options{AtOnce: 2, Timeout: 25 * time.Second, Reader: readerFunc(func(ctx context.Context, _ image.Image) ([]picture.Line, error) {
			select {
			case <-time.After(10 * time.Second):
				return nil, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		})})
		var group sync.WaitGroup
		for range 7 {
			group.Go(func() {
				if _, err := scanner.Scan(t.Context(), bytes.NewReader(blank(t))); err == nil {
					done.Add(1)
				} else if errors.Is(err, vehicle.ErrTimeout) {
					late.Add(1)
				}
			})
		}
		if group.Wait(); done.Load() != 4 || late.Load() != 3 {
			t.Errorf("%d were read and %d timed out, want 4 and 3", done.Load(), late.Load())
		}
	})
}

func TestABarcodeAndATextThatDisagreeAreBothDoubtful(t *testing.T) {
	got := scan(t, seeing(picture.Line{Guesses: map[string]float64{golf: 1}}), picturetest.Sticker(t, accord).PNG())
	if got.Hints.VIN != "" || !slices.Equal(got.DoubtfulVINs, []string{accord, golf}) {
		t.Errorf("got %+v", got)
	}
}

func TestSearch(t *testing.T) {
	matcher, err := match.New(starter.Catalog(), &match.Options{DecodeVIN: vin.Hints})
	if err != nil {
		t.Fatal(err)
	}
	search := func(text string, lines ...picture.Line) picture.Result {
		result, err := seeing(lines...).Search(t.Context(), matcher, match.Query{Text: text}, bytes.NewReader(blank(t)))
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	if got := search(""); got.Status != match.NoMatches || !strings.Contains(got.Suggestions.Action, "shape") {
		t.Errorf("an empty picture gave %+v", got)
	}
	if got := search("1.6 TDI", picture.Line{Guesses: map[string]float64{golf: 1}}); got.Hints.VIN != golf || got.Candidates[0].Trim.Fuel != vehicle.Diesel {
		t.Errorf("a sure VIN and some words gave %+v", got)
	}
	got := search("", picture.Line{Text: golf})
	if got.Hints.VIN != "" || got.Hints.Model != "Golf" || len(got.Problems) != 1 || !strings.Contains(got.Problems[0].Message, golf) {
		t.Errorf("a doubtful VIN gave %+v", got)
	}
}

func FuzzScan(f *testing.F) {
	f.Add(blank(f), "D.1 FIAT\nD.3 Panda\nP.1 1242\nE "+golf)
	f.Add(picturetest.NewSheet(f, 1, 90).PNG(), "Golf 1.6 TDI "+accord+" 2018\n84.000 km")
	f.Add(picturetest.NewSheet(f, 60, 60).Barcode(image.Rect(0, 0, 60, 60), gozxing.BarcodeFormat_QR_CODE, golf).PNG(), "")
	f.Fuzz(func(t *testing.T, file []byte, text string) {
		got, err := seeing(picture.Line{Text: text}).Scan(t.Context(), bytes.NewReader(file))
		if err != nil && !errors.Is(err, vehicle.ErrInvalid) {
			t.Error(err)
		}
		if got.Hints.VIN != "" && (!vin.Decode(got.Hints.VIN).Valid || got.DoubtfulVINs != nil) {
			t.Errorf("%+v contradicts itself", got)
		}
	})
}

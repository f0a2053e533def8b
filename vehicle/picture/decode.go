package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"math"
	"slices"

	"github.com/bep/imagemeta"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp" // registers the format

	"github.com/trimline-go/trimline/vehicle"
)

// The largest picture that is read.
const (
	MaxBytes  = 20 << 20
	MaxPixels = 50_000_000
)

// workingPixels keeps the smallest print of an A4 page legible. A larger picture is shrunk to it.
const workingPixels = 5_000_000

// file is a picture that is within the limits, and not yet decoded.
type file struct {
	data   []byte
	format imagemeta.ImageFormat
}

// open refuses what it can tell from a file's size and header.
func open(r io.Reader) (file, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	switch {
	case err != nil:
		return file{}, fmt.Errorf("reading the picture: %w", err)
	case len(data) == 0:
		return file{}, invalid("the picture is empty")
	case len(data) > MaxBytes:
		return file{}, invalid("the picture is over %d MB; send a smaller copy", MaxBytes>>20)
	case isHEIC(data):
		return file{}, invalid(`the picture is HEIC; save it as JPEG, or set an iPhone's camera to "Most Compatible"`)
	}
	config, name, err := image.DecodeConfig(bytes.NewReader(data))
	format, known := map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "webp": imagemeta.WebP}[name]
	switch {
	case !known:
		return file{}, invalid("the file is not a JPEG, PNG or WebP picture")
	case err != nil:
		return file{}, invalid("the picture is damaged: %v", err)
	case config.Width == 0 || config.Height == 0:
		return file{}, invalid("the picture has no pixels")
	case int64(config.Width)*int64(config.Height) > MaxPixels:
		return file{}, invalid("the picture has %d by %d pixels, which is over %d megapixels; send a smaller copy", config.Width, config.Height, MaxPixels/1_000_000)
	}
	return file{data, format}, nil
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", vehicle.ErrInvalid, fmt.Sprintf(format, args...))
}

func isHEIC(data []byte) bool {
	return len(data) >= 12 && string(data[4:8]) == "ftyp" &&
		slices.Contains([]string{"heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"}, string(data[8:12]))
}

// decode returns the picture as a viewer shows it: on white, turned as its
// EXIF data says, and no larger than is of use.
func (f file) decode(ctx context.Context) (*image.RGBA, error) {
	stored, _, err := image.Decode(interruptible{ctx, bytes.NewReader(f.data)})
	if err != nil {
		return nil, invalid("the picture is damaged: %v", err)
	}
	size := stored.Bounds().Size()
	scale := min(1, math.Sqrt(workingPixels/float64(size.X*size.Y)))
	w, h := math.Ceil(float64(size.X)*scale), math.Ceil(float64(size.Y)*scale)
	x, y := w/float64(size.X), h/float64(size.Y)
	orientation := f.orientation()
	toShown := [...]f64.Aff3{
		1: {x, 0, 0, 0, y, 0}, 2: {-x, 0, w, 0, y, 0}, 3: {-x, 0, w, 0, -y, h}, 4: {x, 0, 0, 0, -y, h},
		5: {0, y, 0, x, 0, 0}, 6: {0, -y, h, x, 0, 0}, 7: {0, -y, h, -x, 0, w}, 8: {0, y, 0, -x, 0, w},
	}[orientation]
	if orientation >= 5 {
		w, h = h, w
	}
	shown := image.NewRGBA(image.Rect(0, 0, int(w), int(h)))
	draw.Draw(shown, shown.Rect, image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Transform(shown, toShown, stored, stored.Bounds(), draw.Over, nil)
	return shown, nil
}

// orientation returns the EXIF orientation, from 1 to 8.
func (f file) orientation() uint16 {
	orientation := uint16(1)
	// Like a viewer, we show a picture whose EXIF data is damaged as it is stored.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(f.data), ImageFormat: f.format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if value, _ := tag.Value.(uint16); 1 <= value && value <= 8 {
				orientation = value
			}
			return imagemeta.ErrStopWalking
		},
	})
	return orientation
}

// interruptible stops a decoder, which takes no context, when the time is up.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// Package ppocr reads the text in a picture with PaddleOCR's PP-OCRv4 models,
// on the CPU and with no network. It is a [picture.Reader]:
//
//	scanner := picture.New(&picture.Options{Reader: ppocr.New(nil)})
//
// The models and ONNX Runtime are not part of the module. "trimline
// setup-pictures", or [Install], fetches them once. Running them needs cgo:
// without it the package builds, and every read is an error that says so.
//
// One model finds where text is, and the other reads a line. A page may be
// turned by any angle. A line that looks like a VIN is read several times, cut
// and lit in different ways, since the model is sure of itself even when it is
// wrong, but is seldom wrong in the same way each time.
package ppocr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/trimline-go/trimline/internal/pictures/gray"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
)

// Reader reads text with the PP-OCR models. It is safe for concurrent use.
type Reader struct {
	opts Options

	mu     sync.Mutex
	loaded *models
}

// New returns a reader that loads its models when it is first used.
func New(opts *Options) *Reader { return &Reader{opts: *cmp.Or(opts, &Options{})} }

// Read returns the lines of text in a picture. When the models or the runtime
// cannot be loaded it returns a [vehicle.ErrUnavailable] that names the remedy,
// and tries again at the next call.
func (r *Reader) Read(ctx context.Context, shown image.Image) ([]picture.Line, error) {
	m, err := r.models()
	if err != nil || shown.Bounds().Empty() {
		return nil, err
	}
	return m.read(ctx, gray.From(shown))
}

// Close frees the models' memory. No Read may be running.
func (r *Reader) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.loaded
	if r.loaded = nil; m == nil {
		return nil
	}
	return errors.Join(m.detector.close(), m.recognizer.close())
}

func (r *Reader) models() (*models, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.loaded != nil {
		return r.loaded, nil
	}
	var err error
	switch r.loaded, err = load(&r.opts); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf(`%w: the text reader is not set up; run "trimline setup-pictures"`, vehicle.ErrUnavailable)
	case err != nil:
		return nil, fmt.Errorf(`%w: the text reader, which "trimline setup-pictures" installs, cannot start: %w`, vehicle.ErrUnavailable, err)
	}
	return r.loaded, nil
}

// models are the two networks, and the characters that the second one's outputs stand for.
type models struct {
	detector, recognizer *model
	alphabet             alphabet
}

// threads is how many cores one picture uses. The models are too small to gain from more.
func threads() int { return min(runtime.GOMAXPROCS(0), 4) }

func load(opts *Options) (*models, error) {
	o, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, name := range []string{detectorFile, recognizerFile, charactersFile} {
		if files[name], err = os.ReadFile(filepath.Join(o.Dir, name)); err != nil {
			return nil, err
		}
	}
	if err := startRuntime(cmp.Or(o.Runtime, filepath.Join(o.Dir, runtimeFile))); err != nil {
		return nil, err
	}
	m := &models{alphabet: newAlphabet(string(files[charactersFile]))}
	if m.detector, err = loadModel(files[detectorFile], "sigmoid_0.tmp_0", threads()); err != nil {
		return nil, err
	}
	// Lines are read side by side, each on one thread.
	if m.recognizer, err = loadModel(files[recognizerFile], "softmax_11.tmp_0", 1); err != nil {
		return nil, errors.Join(err, m.detector.close())
	}
	return m, nil
}

// planes returns a picture as the models take it: three equal colours, from -1 to 1.
func planes(picture *image.Gray) []float32 {
	n := len(picture.Pix)
	values := make([]float32, 3*n)
	for i, level := range picture.Pix {
		values[i] = float32(level)/127.5 - 1
	}
	copy(values[n:], values[:n])
	copy(values[2*n:], values[:n])
	return values
}

//go:build !cgo

package ppocr

import (
	"context"
	"errors"
)

var errNoCgo = errors.New("this program was built without cgo; build it with CGO_ENABLED=1 and a C compiler")

func startRuntime(string) error { return errNoCgo }

type model struct{}

func loadModel([]byte, string, int) (*model, error) { return nil, errNoCgo }

func (*model) run(context.Context, []float32, int, int, func([]float32)) error { return errNoCgo }

func (*model) close() error { return nil }

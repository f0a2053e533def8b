//go:build cgo

package ppocr

import (
	"context"
	"errors"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

// starting guards the binding's one environment for the whole process, which it does not guard itself.
var starting sync.Mutex

// startRuntime loads ONNX Runtime, unless the program has done so already.
func startRuntime(library string) error {
	starting.Lock()
	defer starting.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	ort.SetSharedLibraryPath(library)
	return ort.InitializeEnvironment(ort.WithLogLevelFatal())
}

// model is a network with one input and one output.
type model struct{ session *ort.DynamicAdvancedSession }

func loadModel(data []byte, output string, threads int) (*model, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer free(options)
	err = errors.Join(
		options.SetIntraOpNumThreads(threads),
		// Threads that spin while they wait take the cores from the rest of the program.
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
		// Each input has another size, so a plan of memory would never be used again.
		options.SetMemPattern(false),
	)
	if err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(data, []string{"x"}, []string{output}, options)
	return &model{session}, err
}

// run hands the output for a picture of three planes to use, which must not keep it.
func (m *model) run(ctx context.Context, planes []float32, width, height int, use func([]float32)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	input, err := ort.NewTensor(ort.NewShape(1, 3, int64(height), int64(width)), planes)
	if err != nil {
		return err
	}
	defer free(input)
	outputs := []ort.Value{nil}
	if err := m.session.Run([]ort.Value{input}, outputs); err != nil {
		return err
	}
	defer free(outputs[0])
	use(outputs[0].(*ort.Tensor[float32]).GetData())
	return nil
}

func (m *model) close() error { return m.session.Destroy() }

// free gives back the runtime's memory, which fails only for what was given back before.
func free(value interface{ Destroy() error }) { _ = value.Destroy() }

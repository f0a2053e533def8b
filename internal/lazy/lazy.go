// Package lazy loads a value from a user's code when it is first needed, once for all who are waiting.
package lazy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trimline-go/trimline/vehicle"
)

// Source says where a value comes from.
type Source struct {
	// Name, such as "the catalogue", goes into errors.
	Name string
	// Timeout bounds one load, which then fails with [vehicle.ErrTimeout].
	Timeout time.Duration
}

// Value is loaded on first use. Callers that arrive meanwhile share the load,
// which goes on if the one who began it gives up. A failure is not remembered.
type Value[T any] struct {
	latest atomic.Pointer[T]
	mu     sync.Mutex
	load   *load[T]
}

type load[T any] struct {
	done  chan struct{}
	value *T
	err   error
}

// Loaded returns what was last loaded, or nil.
func (v *Value[T]) Loaded() *T { return v.latest.Load() }

// Get returns the value, loading it unless that has been done.
func (v *Value[T]) Get(ctx context.Context, from Source, fetch func(context.Context) (*T, error)) (*T, error) {
	return v.GetFresh(ctx, from, func(*T) bool { return true }, fetch)
}

// GetFresh is like [Value.Get], and loads again if the value is not fresh. It
// may join a load that began before the call, whose value it returns untested.
func (v *Value[T]) GetFresh(ctx context.Context, from Source, fresh func(*T) bool, fetch func(context.Context) (*T, error)) (*T, error) {
	seen := v.latest.Load()
	if seen != nil && fresh(seen) {
		return seen, nil
	}
	v.mu.Lock()
	if newer := v.latest.Load(); newer != seen {
		v.mu.Unlock()
		return newer, nil
	}
	if v.load == nil {
		v.load = &load[T]{done: make(chan struct{})}
		go v.run(context.WithoutCancel(ctx), from, v.load, fetch)
	}
	current := v.load
	v.mu.Unlock()

	select {
	case <-current.done:
		return current.value, current.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (v *Value[T]) run(ctx context.Context, from Source, current *load[T], fetch func(context.Context) (*T, error)) {
	ctx, cancel := context.WithTimeout(ctx, from.Timeout)
	defer cancel()
	// Whichever comes first settles the load, so a source that ignores its context holds nobody up.
	var once sync.Once
	settle := func(value *T, err error) {
		once.Do(func() {
			if errors.Is(err, context.DeadlineExceeded) {
				err = fmt.Errorf("%w: %s took more than %s", vehicle.ErrTimeout, from.Name, from.Timeout)
			}
			v.mu.Lock()
			defer v.mu.Unlock()
			if current.err, v.load = err, nil; err == nil {
				current.value = value
				v.latest.Store(value)
			}
			close(current.done)
		})
	}
	defer context.AfterFunc(ctx, func() { settle(nil, ctx.Err()) })()
	settle(Contain(from.Name, func() (*T, error) { return fetch(ctx) }))
}

// Contain turns a panic into an error. Use it around a user's code on any
// goroutine of ours: nobody else could recover there, and the process would end.
func Contain[T any](name string, call func() (T, error)) (value T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %v", name, cause)
		}
	}()
	return call()
}

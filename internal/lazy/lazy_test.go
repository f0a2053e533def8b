package lazy_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trimline-go/trimline/internal/lazy"
	"github.com/trimline-go/trimline/vehicle"
)

var source = lazy.Source{Name: "the shelf", Timeout: time.Minute}

func TestCallersShareALoadUntilItIsStale(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var value lazy.Value[int]
		loads := 0
		count := func(ctx context.Context) (*int, error) {
			time.Sleep(time.Second)
			loads++
			return new(loads), ctx.Err()
		}
		for want := 1; want <= 2; want++ {
			var callers sync.WaitGroup
			for range 4 {
				callers.Go(func() {
					if got, err := value.GetFresh(t.Context(), source, func(n *int) bool { return *n >= want }, count); err != nil || *got != want {
						t.Errorf("got %v, %v; want load %d", got, err, want)
					}
				})
			}
			callers.Wait()
		}
	})
}

func TestAFaultySourceIsAnErrorAndIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var value lazy.Value[int]
		_, err := value.Get(t.Context(), source, func(context.Context) (*int, error) { panic("dropped") })
		if err == nil || !strings.Contains(err.Error(), "the shelf panicked: dropped") {
			t.Errorf("a panic: got %v", err)
		}
		_, err = value.Get(t.Context(), source, func(context.Context) (*int, error) {
			time.Sleep(time.Hour)
			return new(1), nil
		})
		if time.Sleep(time.Hour); !errors.Is(err, vehicle.ErrTimeout) || value.Loaded() != nil {
			t.Errorf("a source that ignores its context: got %v, and kept %v", err, value.Loaded())
		}
		if got, err := value.Get(t.Context(), source, func(context.Context) (*int, error) { return new(2), nil }); err != nil || *got != 2 {
			t.Errorf("afterwards: got %v, %v", got, err)
		}
	})
}

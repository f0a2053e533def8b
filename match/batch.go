package match

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"github.com/trimline-go/trimline/internal/lazy"
)

// readAhead is how many queries may wait for their turn to be yielded.
const readAhead = 256

// job is one query of a batch, and then its outcome.
type job struct {
	query  Query
	result Result
	err    error
	done   chan struct{}
}

// SearchAll searches on all cores and yields one result or error for each query,
// in order. A query that fails does not stop the rest; the end of the context
// does, with its error as the last.
//
// It draws the queries on the caller's goroutine, at most 256 ahead of the
// results, so its memory does not grow with their number.
func (m *Matcher) SearchAll(ctx context.Context, queries iter.Seq[Query]) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		work := make(chan *job, readAhead)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer close(work)
		defer cancel()
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				for j := range work {
					j.result, j.err = lazy.Contain("the search", func() (Result, error) { return m.Search(ctx, j.query) })
					close(j.done)
				}
			})
		}

		waiting := make(chan *job, readAhead)
		yieldOldest := func() bool {
			j := <-waiting
			<-j.done
			if err := ctx.Err(); err != nil {
				yield(Result{}, err)
				return false
			}
			return yield(j.result, j.err)
		}
		for q := range queries {
			j := &job{query: q, done: make(chan struct{})}
			waiting <- j
			work <- j
			if len(waiting) == readAhead && !yieldOldest() {
				return
			}
		}
		for more := true; more && len(waiting) > 0; {
			more = yieldOldest()
		}
	}
}

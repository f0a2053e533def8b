package vehicle

import (
	"context"
	"time"
)

// Observer is told of each search and write once it has ended, for your metrics.
// Give the same one to the options of the matcher, the inventory searcher and
// the intake desk. It is called on the goroutine that did the work, from several
// at once, so it must be quick and safe for concurrent use.
type Observer func(ctx context.Context, e Event)

// Event is one search or write. It holds nothing that a user typed, except in Err.
type Event struct {
	Operation Operation
	Scope     Scope
	// Outcome is one of a few words, fit to be a metric's label, such as the status
	// of a match or "created". It is empty when Err is set.
	Outcome string
	// Count is how many trims or vehicles were found or written.
	Count    int
	Duration time.Duration
	Err      error
}

// Operation is what an [Event] is about.
type Operation string

// The operations.
const (
	OperationMatch  Operation = "match"  // a search for a trim
	OperationSearch Operation = "search" // a buyer's search of the stock
	OperationTake   Operation = "take"
	OperationAnswer Operation = "answer"
	OperationChange Operation = "change"
	OperationDelete Operation = "delete"
	OperationImport Operation = "import"
)

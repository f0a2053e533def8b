// Package intake is a dealer's day with the stock: take a car in, review the
// unsure ones, keep in step with a feed, change prices, sell, and hand the stock on.
//
//	desk := intake.New(stock, &intake.Options{Matcher: matcher})
//	receipt, err := desk.Take(ctx, scope, intake.Entry{Text: "Golf 1.6 TDI 2018, 84.000 km"})
//
// What the dealer gave always stands. The VIN, a confident trim and the matcher's
// sure facts only fill its gaps, and a catalogue's price is never one of them. A car
// whose trim is unsure is stored all the same, with its question: see [Desk.Waiting].
// What is odd but possible, such as a price cut by nine tenths, is done and
// comes back as a warning.
//
// A [Desk] works over any [stockapi.Stock]. Only [Desk.Import] needs more, which
// package sqlstock has.
package intake

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// Options adjusts a [Desk]. Nil and zero values mean the defaults.
type Options struct {
	// Matcher finds trims. Without it, cars are stored as given, with what their VINs add.
	// Give it the stock as its Selections, so that what answers teach is kept.
	Matcher *match.Matcher
	// Words adds the caller's own words for values such as a fuel, as in [vehicle.ParserOptions].
	// If they are faulty, every write of a car says so.
	Words string
	// Observer is told of each write.
	Observer vehicle.Observer
	// Now defaults to [time.Now].
	Now func() time.Time
}

// Desk does a dealer's work on a stock. It is safe for concurrent use, and its
// calls for one tenant take turns, so that a double click adds one car. Desks in
// other processes are held apart only by VINs and stock numbers.
//
// Its methods return [vehicle.ErrInvalid] for a bad request, [vehicle.ErrNotFound]
// for an unknown car, and otherwise what the stock or the matcher returned.
type Desk struct {
	stock stockapi.Stock
	opts  Options
	turns [64]chan struct{}
	// words are the built-in ones if the caller's are faulty.
	words       *lexicon.Lexicon
	faultyWords error
}

// New returns a desk over a stock.
func New(stock stockapi.Stock, opts *Options) *Desk {
	d := &Desk{stock: stock, opts: *cmp.Or(opts, &Options{})}
	if d.opts.Now == nil {
		d.opts.Now = time.Now
	}
	var err error
	if d.words, err = lexicon.New(d.opts.Words); err != nil {
		d.words, d.faultyWords = lexicon.Builtin(), invalidf("%v", err)
	}
	for i := range d.turns {
		d.turns[i] = make(chan struct{}, 1)
	}
	return d
}

// Outcome is what a call did to a car.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
	// Waiting means that the car is in stock, and that its trim hangs on [Receipt.Question].
	Waiting Outcome = "waiting"
)

// Receipt says what became of one car.
type Receipt struct {
	Outcome Outcome `json:"outcome"`
	// Vehicle is the car as it is in stock, and Before as it was, if it was there.
	Vehicle vehicle.Vehicle  `json:"vehicle"`
	Before  *vehicle.Vehicle `json:"before,omitempty"`
	// Changed lists the JSON paths, such as "price", in which the two differ.
	Changed []string `json:"changed,omitempty"`
	// Question is set when the outcome is [Waiting]. Pass the id of an answer to [Desk.Answer].
	Question *match.Question `json:"question,omitempty"`
	// Warnings are what a person should look at, in words fit to show.
	Warnings []string `json:"warnings,omitempty"`
}

// inTurn runs a write of one car under its tenant's lock, and reports it.
func (d *Desk) inTurn(ctx context.Context, op vehicle.Operation, scope vehicle.Scope, write func() (Receipt, error)) (Receipt, error) {
	start := time.Now()
	r, err := func() (Receipt, error) {
		if d.faultyWords != nil {
			return Receipt{}, d.faultyWords
		}
		turn := d.turns[crc32.ChecksumIEEE([]byte(scope.Tenant))%uint32(len(d.turns))]
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
			return write()
		case <-ctx.Done():
			return Receipt{}, ctx.Err()
		}
	}()
	written := 1
	if r.Before != nil && len(r.Changed) == 0 {
		written = 0
	}
	d.observe(ctx, vehicle.Event{Operation: op, Scope: scope, Outcome: string(r.Outcome), Count: written, Err: err}, start)
	return r, err
}

func (d *Desk) observe(ctx context.Context, e vehicle.Event, start time.Time) {
	if e.Duration = time.Since(start); e.Err != nil {
		e.Outcome, e.Count = "", 0
	}
	if d.opts.Observer != nil {
		d.opts.Observer(ctx, e)
	}
}

func invalidf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", vehicle.ErrInvalid, fmt.Sprintf(format, args...))
}

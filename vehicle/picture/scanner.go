package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trimline-go/trimline/internal/pictures/gray"
	"github.com/trimline-go/trimline/vehicle"
)

// Options adjusts a [Scanner]. Nil and zero values mean the defaults.
type Options struct {
	// Reader finds the text. Without one, only barcodes are read.
	Reader Reader
	// Timeout limits one scan, with its wait for a turn. It defaults to 30 seconds.
	Timeout time.Duration
	// AtOnce is how many pictures are read at a time, while the others wait. It defaults to 2.
	AtOnce int
}

// Scanner reads pictures. It is safe for concurrent use.
type Scanner struct {
	reader  Reader
	timeout time.Duration
	turns   *semaphore.Weighted
}

// New returns a scanner.
func New(opts *Options) *Scanner {
	o := cmp.Or(opts, &Options{})
	return &Scanner{o.Reader, cmp.Or(max(o.Timeout, 0), 30*time.Second), semaphore.NewWeighted(int64(cmp.Or(max(o.AtOnce, 0), 2)))}
}

// Reading is what a picture says about a car.
type Reading struct {
	// Text describes the car, for a search. It is empty when the picture says nothing of one.
	Text string `json:"text"`
	// Hints is what the text says. Its VIN is set only when it is sure.
	Hints vehicle.Hints `json:"hints"`
	// DoubtfulVINs are what a VIN that is not sure may be, the likeliest first.
	// Show them to a person beside the picture, and store none unchecked.
	DoubtfulVINs []string `json:"doubtfulVins,omitempty"`
	// Note says why the text was not read, when only a barcode was.
	Note string `json:"note,omitempty"`
}

// Scan reads a JPEG, PNG or WebP picture. Finding nothing in it is not an error.
//
// A file that is no such picture, or is over [MaxBytes] or [MaxPixels], is a
// [vehicle.ErrInvalid], and a scan that runs out of time a [vehicle.ErrTimeout].
// The reader's error is returned unless a barcode gave the VIN.
func (s *Scanner) Scan(ctx context.Context, picture io.Reader) (Reading, error) {
	f, err := open(picture)
	if err != nil {
		return Reading{}, err
	}
	limited, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	reading, err := s.scan(limited, f)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return Reading{}, ctx.Err()
	case limited.Err() != nil:
		return Reading{}, fmt.Errorf("%w: the picture was not read in time; try again, or send a closer one: %w", vehicle.ErrTimeout, limited.Err())
	}
	return reading, err
}

func (s *Scanner) scan(ctx context.Context, f file) (Reading, error) {
	if err := s.turns.Acquire(ctx, 1); err != nil {
		return Reading{}, err
	}
	defer s.turns.Release(1)
	shown, err := f.decode(ctx)
	if err != nil {
		return Reading{}, err
	}
	encoded := barcodeVIN(ctx, gray.From(shown))
	var lines []Line
	note := "only barcodes were read, since there is no text reader"
	if s.reader != nil {
		switch lines, err = s.reader.Read(ctx, shown); {
		case err == nil:
			note = ""
		case encoded == "":
			return Reading{}, fmt.Errorf("reading the picture's text: %w", err)
		default:
			lines, note = nil, "only the barcode was read: "+err.Error()
		}
	}
	reading, err := interpret(lines, encoded)
	reading.Note = note
	return reading, err
}

// interpret picks out what the lines and a barcode's VIN say about the car.
func interpret(lines []Line, encoded string) (reading Reading, err error) {
	lines = splitLines(lines)
	number := chooseVIN(lines, encoded)
	var facts []string
	if isCertificate(lines) {
		var printed string
		if facts, printed = readCertificate(lines); number.sure == "" && len(number.doubtful) == 0 && printed != "" {
			number.doubtful = []string{printed}
		}
	} else {
		facts = advertFacts(lines, number.sure)
	}
	if len(facts) == 0 && number.car != "" {
		facts = append(facts, number.car)
	}
	// The VIN comes first, since after a code it would be part of that field.
	reading.Text = strings.TrimSpace(number.sure + "\n" + withoutVINs(strings.Join(facts, "\n")))
	reading.DoubtfulVINs = number.doubtful
	if reading.Text != "" {
		reading.Hints, err = vehicle.Parse(reading.Text)
	}
	return reading, err
}

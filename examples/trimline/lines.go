package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// descriptions is the argument and the flags of a command that reads descriptions.
type descriptions struct {
	Text []string `arg:"" help:"The description, or - to read one a line from standard input. There, a carriage return is a line break within a description."`
	JSON bool     `help:"Print one JSON object for each description."`
}

// failure stands in for the answer to a line that was refused.
type failure struct {
	Status     match.Status      `json:"status"`
	Error      string            `json:"error"`
	Confidence float64           `json:"confidence"`
	Candidates []match.Candidate `json:"candidates"`
}

// each calls answer with every description. In a stream, bad input fails only
// its own line, which gets an answer too.
func (d descriptions) each(con console, answer func(text string, out *bufio.Writer) error) error {
	out := bufio.NewWriter(con.out)
	if text := strings.Join(d.Text, " "); text != "-" {
		return errors.Join(answer(text, out), out.Flush())
	}
	// A line that fills the buffer is past the limit, and the rest of it is dropped.
	in := bufio.NewReaderSize(con.in, 2*vehicle.MaxDescriptionBytes)
	for n := 1; ; n++ {
		line, more, err := in.ReadLine()
		if errors.Is(err, io.EOF) {
			return out.Flush()
		}
		if more {
			err = fmt.Errorf("%w: the description has %d bytes or more; the limit is %d", vehicle.ErrInvalid, len(line), vehicle.MaxDescriptionBytes)
		} else if err == nil {
			err = answer(string(line), out)
		}
		if errors.Is(err, vehicle.ErrInvalid) {
			err = d.refuse(out, n, err)
		}
		for more && err == nil {
			if _, more, err = in.ReadLine(); errors.Is(err, io.EOF) {
				return out.Flush()
			}
		}
		if err != nil || in.Buffered() == 0 { // whoever is typing wants the answer now
			if err := errors.Join(err, out.Flush()); err != nil {
				return err
			}
		}
	}
}

func (d descriptions) refuse(out io.Writer, line int, why error) error {
	if d.JSON {
		return json.NewEncoder(out).Encode(failure{Status: failed, Error: why.Error(), Candidates: []match.Candidate{}})
	}
	_, err := fmt.Fprintf(out, "Line %d: %v\n\n", line, why)
	return err
}

// ownWords is the flag for a file of the user's own words.
type ownWords struct {
	Words string `placeholder:"FILE" help:"File of your own aliases and words."`
}

func (w ownWords) read() (string, error) {
	if w.Words == "" {
		return "", nil
	}
	text, err := os.ReadFile(w.Words)
	return string(text), err
}

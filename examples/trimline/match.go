package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/locale"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// matching is the flags that set up a matcher.
type matching struct {
	Country   string               `placeholder:"CC" help:"Market, as a two-letter code such as it or uk. Without it, a catalogue serves any."`
	Class     vehicle.Class        `placeholder:"car|lcv" help:"Vehicle class. Without it, cars, and vans for a text that is about one."`
	Threshold float64              `default:"0.85" help:"Confidence above which a match is confident."`
	Market    kong.FileContentFlag `placeholder:"FILE" help:"Your own figures on which cars are common, from fit-market."`
	ownWords
	Catalogs catalogs.Flags `embed:"" group:"Catalogue"`
}

func (f *matching) scope() (vehicle.Scope, error) {
	scope, err := vehicle.Scope{Country: f.Country, Class: f.Class}.Normalize()
	if f.Class == "" {
		scope.Class = ""
	}
	return scope, err
}

func (f *matching) matcher(notes io.Writer) (*match.Matcher, error) {
	words, err := f.read()
	if err != nil {
		return nil, err
	}
	trims, err := f.Catalogs.Open(words, notes)
	if err != nil {
		return nil, err
	}
	return match.New(trims, &match.Options{Threshold: f.Threshold, Words: words, Market: string(f.Market), DecodeVIN: vin.Hints})
}

type matchCommand struct {
	Text     []string `arg:"" optional:"" help:"The description, or - to read one a line from standard input."`
	JSON     bool     `help:"Print one JSON object for each description."`
	Language string   `placeholder:"TAG" help:"Language of questions and problems: en, it, de, fr or es."`
	Picture  string   `placeholder:"FILE" help:"JPEG, PNG or WebP of a registration certificate, a VIN or an advert, or - for standard input. A description adds to it."`
	matching
}

// Validate asks for the description that a picture makes optional.
func (c *matchCommand) Validate() error {
	switch {
	case c.Picture == "" && len(c.Text) == 0:
		return errors.New(`expected "<text> ..." or --picture`)
	case c.Picture != "" && slices.Equal(c.Text, []string{"-"}):
		return errors.New("--picture goes with one description, not with lines from standard input")
	}
	return nil
}

func (c *matchCommand) Run(ctx context.Context, con console) error {
	scope, err := c.scope()
	if err != nil {
		return err
	}
	matcher, err := c.matcher(con.err)
	if err != nil {
		return err
	}
	translator, err := locale.For(c.Language)
	if err != nil {
		return err
	}
	if c.Picture != "" {
		return c.matchPicture(ctx, con, matcher, translator, match.Query{Scope: scope, Text: strings.Join(c.Text, " ")})
	}
	return descriptions{Text: c.Text, JSON: c.JSON}.each(con, func(text string, out *bufio.Writer) error {
		result, err := matcher.Search(ctx, match.Query{Scope: scope, Text: text})
		switch result = translator.Result(result); {
		case err != nil:
			return err
		case c.JSON:
			return json.NewEncoder(out).Encode(result)
		}
		printResult(out, &result)
		return nil
	})
}

func printResult(w io.Writer, r *match.Result) {
	switch r.Status {
	case match.HighConfidence:
		fmt.Fprintf(w, "%s\nConfidence %.2f\n", trimLine(&r.Candidates[0].Trim), r.Confidence)
		printReasons(w, r)
	case match.MultipleCandidates:
		fmt.Fprintf(w, "Not sure. The likeliest is %s\nConfidence %.2f\n", trimLine(&r.Candidates[0].Trim), r.Confidence)
		printReasons(w, r)
		fmt.Fprintln(w, r.Questions[0].Text)
		for _, o := range append(slices.Clip(r.Questions[0].Options), r.Questions[0].None) {
			if o.Probability >= 0.005 {
				fmt.Fprintf(w, "  %3.0f%%  %s\n", 100*o.Probability, o.Label)
			}
		}
	default:
		fmt.Fprintln(w, "No match.", r.Suggestions.Action)
	}
	printFacts(w, r.Facts)
	for _, c := range r.Corrections {
		fmt.Fprintf(w, "Read %q as %s.\n", c.From, c.To)
	}
	for _, p := range r.Problems {
		fmt.Fprintf(w, "Problem: %s.\n", p.Message)
	}
	fmt.Fprintln(w)
}

// printFacts gives each field's likeliest value, and how sure it is unless the text states it.
func printFacts(w io.Writer, facts []match.Fact) {
	var words []string
	for i, f := range facts {
		if f.Field == vehicle.FieldPower {
			f.Value += " kW"
		}
		switch {
		case i > 0 && f.Field == facts[i-1].Field:
		case f.Stated && f.Probability >= match.DefaultBar:
			words = append(words, f.Value)
		default:
			words = append(words, fmt.Sprintf("%s (%.0f%%)", f.Value, min(100*f.Probability, 99)))
		}
	}
	if len(words) > 0 {
		fmt.Fprintf(w, "Facts: %s.\n", strings.Join(words, ", "))
	}
}

func printReasons(w io.Writer, r *match.Result) {
	for _, part := range r.Candidates[0].Fit.Parts {
		fmt.Fprintln(w, " ", part)
	}
	for _, a := range r.Assumptions {
		fmt.Fprintf(w, "  %s: assumed %s, as the text does not say\n", a.Field, strings.ToLower(a.Value))
	}
}

func trimLine(t *vehicle.Trim) string {
	name := strings.Join(strings.Fields(t.Make+" "+t.Model+" "+t.Generation+" "+strings.TrimPrefix(t.Name, t.Model+" ")), " ")
	return fmt.Sprintf("%s [%s: %s]", name, t.Provider, t.ID)
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/trimline-go/trimline/match"
)

type evalCommand struct {
	Cases  string `arg:"" help:"JSON Lines of {\"text\", \"verdict\", \"ids\"}. The verdict is one, several or absent."`
	JSON   bool   `help:"Print the figures as JSON."`
	Misses bool   `help:"List wrong first picks and wrong confident answers on standard error."`
	matching
}

func (c *evalCommand) Run(ctx context.Context, con console) error {
	file, err := os.Open(c.Cases)
	if err != nil {
		return err
	}
	defer file.Close()
	cases, err := match.ReadCases(file)
	if err != nil {
		return fmt.Errorf("%s, %w", c.Cases, err)
	}
	scope, err := c.scope()
	if err != nil {
		return err
	}
	matcher, err := c.matcher(con.err)
	if err != nil {
		return err
	}
	e, err := matcher.Evaluate(ctx, scope, cases)
	if err != nil {
		return err
	}
	if unknown := e.UnknownIDs; len(unknown) > 0 {
		fmt.Fprintf(con.err, "note: the catalogue lacks %d of the cases' ids, so no answer can match them: %.60q\n", len(unknown), unknown[:min(len(unknown), 5)])
	}
	for i := 0; c.Misses && i < len(e.Misses); i++ {
		miss := &e.Misses[i]
		fmt.Fprintf(con.err, "%s, %s at %.2f: %s\n", miss.Case.Label, miss.Result.Status, miss.Result.Confidence, miss.Case.Text)
	}
	if c.JSON {
		return json.NewEncoder(con.out).Encode(figuresOf(&e))
	}
	return figuresOf(&e).print(con.out)
}

type figure struct {
	Name string `json:"name"`
	match.Figure
	Meaning string `json:"meaning"`
}

type figures struct {
	Figures     []figure               `json:"figures"`
	Calibration []match.CalibrationBin `json:"calibration"`
}

func figuresOf(e *match.Evaluation) figures {
	return figures{Calibration: e.Calibration, Figures: []figure{
		{"top1", e.Top1, "settled cases with a right trim first"},
		{"top5", e.Top5, "or among the first five"},
		{"precision", e.Precision, "confident answers that are right"},
		{"coverage", e.Coverage, "settled cases with a confident, right answer"},
		{"asks", e.Asks, "open cases with a question, and a fitting trim first"},
		{"refuses", e.Refuses, "absent cars with no confident answer"},
		{"refuses_removed", e.RefusesRemoved, "settled cases with no confident answer once their trims are removed"},
		{"questions", e.Questions, "questions that an open case takes, answered truthfully"},
		{"settles", e.Settles, "open cases that then end on the true trim"},
		{"ece", e.CalibrationError, "expected calibration error"},
	}}
}

func (f figures) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, x := range f.Figures {
		if x.Of > 0 {
			fmt.Fprintf(table, "%s\t%.3f\tof %d\t%s\n", x.Name, x.Value, x.Of, x.Meaning)
		}
	}
	fmt.Fprint(table, "\nconfidence\tcases\tmean\tright\n")
	for _, bin := range f.Calibration {
		fmt.Fprintf(table, "%.1f to %.1f\t%d\t%.2f\t%.2f\n", bin.From, bin.From+0.1, bin.Cases, bin.Confidence, bin.Right)
	}
	return table.Flush()
}

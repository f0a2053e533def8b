package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/trimline-go/trimline/vehicle/evidence"
)

type explainCommand struct {
	stockFlags
	Revision int  `placeholder:"N" help:"Show this revision and not the newest."`
	JSON     bool `help:"Print JSON."`

	VIN   string `arg:"" name:"vin" help:"The car's VIN."`
	Field string `arg:"" optional:"" help:"One field to explain in full, such as year."`
}

func (c *explainCommand) Run(ctx context.Context, term console) error {
	rev, err := c.read(ctx)
	if err != nil {
		return err
	}
	fields := []string{c.Field}
	if c.Field == "" {
		fields = rev.FieldNames()
	}
	explained := make([]evidence.Explanation, len(fields))
	for i, field := range fields {
		if explained[i], err = rev.Explain(field); err != nil {
			return err
		}
	}
	switch {
	case c.JSON && c.Field == "":
		return json.NewEncoder(term.out).Encode(rev)
	case c.JSON:
		return json.NewEncoder(term.out).Encode(explained[0])
	}

	w := tabwriter.NewWriter(term.out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s, revision %d of %s\n", rev.VIN, rev.Number, rev.AsOf.Format(time.DateOnly))
	if rev.SyntheticNotice != "" {
		fmt.Fprintln(w, rev.SyntheticNotice)
	}
	fmt.Fprintf(w, "Confidence %d (%s). %s\n\n", rev.Confidence.Score, rev.Confidence.Band, rev.Confidence.Explanation)
	if c.Field == "" {
		printEvidenceTable(w, explained)
	} else {
		printExplanation(w, explained[0])
	}
	return w.Flush()
}

func (c *explainCommand) read(ctx context.Context) (evidence.Revision, error) {
	db, err := c.open(ctx)
	if err != nil {
		return evidence.Revision{}, err
	}
	defer db.Close()
	if c.Revision != 0 {
		return db.Revision(ctx, c.scope(), c.VIN, c.Revision)
	}
	return db.Current(ctx, c.scope(), c.VIN)
}

func printEvidenceTable(w io.Writer, fields []evidence.Explanation) {
	fmt.Fprintln(w, "FIELD\tVALUE\tSCORE\tSOURCES")
	for _, e := range fields {
		value, dissent := string(e.Outcome), []string(nil)
		var sources []string
		if e.Outcome == evidence.Resolved {
			value = shownValue(e.Value)
			for _, link := range e.Provenance {
				sources = append(sources, string(link.Source))
			}
		}
		for _, c := range rivals(e) {
			dissent = append(dissent, fmt.Sprintf("%s says %s", c.Provenance.Source, shownValue(c.Value)))
		}
		if len(sources) > 0 && len(dissent) > 0 {
			dissent[0] = "but " + dissent[0]
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", e.Field, value, *e.FieldScore, strings.Join(append(slices.Compact(sources), dissent...), ", "))
	}
}

func printExplanation(w io.Writer, e evidence.Explanation) {
	if e.Outcome == evidence.Absent {
		fmt.Fprintf(w, "%s is %s. %s\nThe record has: %s.\n", e.Field, e.Outcome, e.Rationale, strings.Join(e.AvailableFields, ", "))
		return
	}
	outcome := string(e.Outcome)
	if e.Outcome == evidence.Resolved {
		outcome = shownValue(e.Value)
	}
	parts := e.Components
	fmt.Fprintf(w, "%s is %s. %s\n", e.Field, outcome, e.Rationale)
	fmt.Fprintf(w, "Score %d: authority %d, agreement %d, freshness %d, validation %d.\n\n",
		*e.FieldScore, parts.Authority, parts.Agreement, parts.Freshness, parts.Validation)

	fmt.Fprintln(w, "VALUE\tSOURCE\tRETRIEVED\tOBSERVATION")
	row := func(v evidence.Value, link evidence.Provenance) {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", shownValue(v), link.Source, link.RetrievedAt.Format(time.RFC3339), link.ObservationID)
	}
	if e.Outcome == evidence.Resolved {
		for _, link := range e.Provenance {
			row(e.Value, link)
		}
	}
	for _, c := range rivals(e) {
		row(c.Value, c.Provenance)
	}
}

// rivals returns the candidates that did not win: all of them, after a tie.
func rivals(e evidence.Explanation) []evidence.Candidate {
	var losers []evidence.Candidate
	for _, conflict := range e.Conflicts {
		for _, c := range conflict.Candidates {
			supports := func(link evidence.Provenance) bool { return link.ObservationID == c.Provenance.ObservationID }
			if e.Outcome == evidence.Unresolved || !slices.ContainsFunc(e.Provenance, supports) {
				losers = append(losers, c)
			}
		}
	}
	return losers
}

// shownValue quotes a value that could otherwise steer the terminal.
func shownValue(v evidence.Value) string {
	text := v.String()
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

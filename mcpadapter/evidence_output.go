package mcpadapter

import (
	"fmt"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/trimline-go/trimline/vehicle/evidence"
)

// The outputs are the library's types, except that agents of these tools expect
// null where the library leaves a key out.

type recordPage struct {
	evidence.Page
	Items      []recordSummary `json:"items"`
	Disclaimer *string         `json:"disclaimer"`
}

type recordSummary struct {
	evidence.Summary
	Make               *string  `json:"make"`
	Model              *string  `json:"model"`
	Year               *int     `json:"year"`
	RegistrationStatus *string  `json:"registration_status"`
	Confidence         *float64 `json:"confidence_score"`
}

func newRecordPage(page evidence.Page) recordPage {
	out := recordPage{Page: page, Disclaimer: orNull(page.Disclaimer)}
	for _, s := range page.Items {
		out.Items = append(out.Items, recordSummary{s, orNull(s.Make), orNull(s.Model), orNull(s.Year), orNull(s.RegistrationStatus), s.Confidence})
	}
	return out
}

func (p recordPage) summary() string {
	return withNotice(p.Page.Disclaimer, "%d of %d vehicle records, from offset %d.", len(p.Items), p.Total, p.Offset)
}

type revisionOutput struct {
	evidence.Revision
	SyntheticNotice *string `json:"synthetic_notice"`
}

func newRevisionOutput(rev evidence.Revision) revisionOutput {
	return revisionOutput{rev, orNull(rev.SyntheticNotice)}
}

func (r revisionOutput) summary() string {
	conflicts := "No source disagrees."
	if len(r.Conflicts) > 0 {
		var fields []string
		for _, c := range r.Conflicts {
			fields = append(fields, fmt.Sprintf("%s (%s)", c.Field, c.State))
		}
		conflicts = "Sources disagree on " + strings.Join(fields, ", ") + "."
	}
	return withNotice(r.Revision.SyntheticNotice, "Revision %d of %s, with confidence %d (%s) in the evidence. %s",
		r.Number, r.VIN, r.Confidence.Score, r.Confidence.Band, conflicts)
}

type explanationOutput struct {
	evidence.Explanation
	SyntheticNotice *string `json:"synthetic_notice"`
}

func (e explanationOutput) summary() string {
	outcome := string(e.Outcome)
	if e.Outcome == evidence.Resolved {
		outcome += fmt.Sprintf(" as %.100q", e.Value)
	}
	why := e.Rationale
	if e.Outcome == evidence.Absent { // The name may be a near miss.
		why += " The record has: " + strings.Join(e.AvailableFields, ", ") + "."
	}
	return withNotice(e.Explanation.SyntheticNotice, "%s is %s. %s", e.Field, outcome, why)
}

type historyOutput struct {
	Result []revisionOutput `json:"result"`
}

func (h historyOutput) summary() string {
	if len(h.Result) == 0 {
		return "There is no earlier revision."
	}
	newest, oldest := h.Result[0].Revision, h.Result[len(h.Result)-1].Revision
	return withNotice(newest.SyntheticNotice, "History of %s, from revision %d back to %d.", newest.VIN, newest.Number, oldest.Number)
}

func summarizeObservation(o evidence.Observation) string {
	var notice string
	if o.Synthetic {
		notice = evidence.SyntheticNotice
	}
	return withNotice(notice, "Observation %s from %s, retrieved %s. Its payload has the recorded SHA-256.",
		o.ID, o.Source, o.RetrievedAt.Format(time.RFC3339))
}

func withNotice(notice, format string, args ...any) string {
	return strings.TrimSpace(fmt.Sprintf(format, args...) + " " + notice)
}

func orNull[T comparable](v T) *T {
	if v == *new(T) {
		return nil
	}
	return &v
}

// openValues makes each evidence.Value in a schema any JSON value. schemaOf sees
// a struct without fields there.
func openValues(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if s.Properties != nil && len(s.Properties) == 0 {
		*s = *anyValue(outbound)
	}
	for _, property := range s.Properties {
		openValues(property)
	}
	openValues(s.Items)
	openValues(s.AdditionalProperties)
}

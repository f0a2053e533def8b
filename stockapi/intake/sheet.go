package intake

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/transform/sheet"
	"github.com/trimline-go/trimline/vehicle"
)

// failed is the status of a row that could not be searched.
const failed match.Status = "error"

// SheetReport counts the rows of a list by their outcomes.
type SheetReport struct {
	Rows, Confident, Unsure, Unmatched, Failed int
	// Noted counts those that could not be read in full, and FirstNote says why for the first.
	Noted     int
	FirstNote Note
}

// MatchSheet writes a list to a path, as [sheet.List.Create] does, with each row's trim,
// its sure facts, and for an unsure row its question and a cell for the answer. Given
// its own output, it applies the answers and renews its columns. It needs no stock:
// [Desk.Import] takes the result. Progress, which may be nil, is called after each row.
//
// A bad row fails alone. The file appears only when it is whole.
func MatchSheet(ctx context.Context, m *match.Matcher, scope vehicle.Scope, list *sheet.List, path string, progress func()) (report SheetReport, err error) {
	out, err := list.Create(path, addedColumns()...)
	if err != nil {
		return report, err
	}
	defer out.Close()
	err = searchRows(ctx, m, scope, list, func(row *searchedRow) error {
		if report.add(row); progress != nil {
			progress()
		}
		return out.WriteChoices(row.Row, slices.Index(column.MatchColumns(), column.MatchAnswer), row.choices(), row.values()...)
	})
	if err != nil {
		return report, err
	}
	return report, out.Commit()
}

func (r *SheetReport) add(row *searchedRow) {
	r.Rows++
	switch row.result.Status {
	case match.HighConfidence:
		r.Confident++
	case match.MultipleCandidates:
		r.Unsure++
	case match.NoMatches:
		r.Unmatched++
	default:
		r.Failed++
	}
	if len(row.Notes) > 0 {
		r.Noted, r.FirstNote = r.Noted+1, cmp.Or(r.FirstNote, Note{row.Line, row.Notes[0]})
	}
}

// searchedRow is a row, its search, and the ids of the answers that narrowed that.
type searchedRow struct {
	sheet.Row
	query    match.Query
	result   match.Result
	answered []string
}

// searchRows calls each with every row, in order. A row that cannot be searched has
// the status failed, and the reason among its notes.
func searchRows(ctx context.Context, m *match.Matcher, scope vehicle.Scope, list *sheet.List, each func(*searchedRow) error) error {
	var waiting []*searchedRow // asked about and not yet answered
	var readErr error
	queries := func(yield func(match.Query) bool) {
		for row, err := range list.Rows() {
			if readErr = err; err != nil {
				return
			}
			query := match.Query{Scope: scope, Text: row.Text, Hints: row.Hints}
			query.Scope.Class = cmp.Or(row.Class, scope.Class)
			if waiting = append(waiting, &searchedRow{Row: row, query: query}); !yield(query) {
				return
			}
		}
	}
	for result, err := range m.SearchAll(ctx, queries) {
		if err != nil && !errors.Is(err, vehicle.ErrInvalid) {
			return err
		}
		row := waiting[0]
		waiting, row.result = waiting[1:], result
		if err := cmp.Or(row.Err, err); err != nil {
			row.result, row.Notes = match.Result{Status: failed}, append([]string{err.Error()}, row.Notes...)
		} else if err := row.applyAnswers(ctx, m); err != nil {
			return err
		}
		if err := each(row); err != nil {
			return err
		}
	}
	return cmp.Or(readErr, ctx.Err())
}

func (row *searchedRow) applyAnswers(ctx context.Context, m *match.Matcher) (err error) {
	var problem string
	if row.answered, problem, err = replay(ctx, m, &row.query, &row.result, row.Answers); problem != "" {
		row.Notes = append(row.Notes, problem)
	}
	return err
}

func factFields() [8]vehicle.Field {
	return [...]vehicle.Field{
		vehicle.FieldMake, vehicle.FieldModel, vehicle.FieldFuel, vehicle.FieldTransmission,
		vehicle.FieldPower, vehicle.FieldBody, vehicle.FieldDrive, vehicle.FieldFinish,
	}
}

func addedColumns() (columns []sheet.Column) {
	for _, name := range column.MatchColumns() {
		columns = append(columns, sheet.Column{Name: name, Numeric: name == "confidence"})
	}
	for _, field := range factFields() {
		name := column.FactPrefix + string(field)
		if field == vehicle.FieldPower {
			columns = append(columns, sheet.Column{Name: name + "_kw", Numeric: true})
		} else {
			columns = append(columns, sheet.Column{Name: name})
		}
		columns = append(columns, sheet.Column{Name: name + "_certainty", Numeric: true})
	}
	return columns
}

// values returns the cells of [addedColumns].
func (row *searchedRow) values() []string {
	probability := func(p float64) string { return strconv.FormatFloat(p, 'f', 3, 64) }
	var trim vehicle.Trim
	var confidence, question string
	result := &row.result
	if len(result.Candidates) > 0 {
		trim, confidence = result.Candidates[0].Trim, probability(result.Confidence)
	}
	if choices := row.choices(); choices != nil {
		question = result.Questions[0].Text + " " + strings.Join(choices[:len(result.Questions[0].Options)], " | ")
	}
	notes := row.Notes
	for _, problem := range result.Problems {
		notes = append(notes, problem.Message)
	}
	values := []string{
		string(result.Status), confidence, trim.Make, trim.Model, trim.Name, trim.ID, trim.Provider, question, strings.Join(notes, "; "),
		"", strings.Join(row.answered, column.AnswerSeparator),
	}
	for _, field := range factFields() {
		if fact := result.Fact(field); fact.Probability >= match.DefaultBar {
			values = append(values, fact.Value, probability(fact.Probability))
		} else {
			values = append(values, "", "")
		}
	}
	return values
}

// choices returns the labels of all the answers to the row's question, if it has one.
func (row *searchedRow) choices() (labels []string) {
	if row.result.Status == match.MultipleCandidates {
		for _, answer := range answersOf(&row.result.Questions[0]) {
			labels = append(labels, answer.Label)
		}
	}
	return labels
}

package picture

import (
	"context"
	"io"
	"strings"

	"github.com/trimline-go/trimline/internal/text/phrase"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// Result is a search's result, and what the picture gave to it.
type Result struct {
	match.Result
	Picture Reading `json:"picture"`
}

// Search scans a picture and finds the trim of the car in it. The query's text
// may be empty, or add what a person knows besides, such as the finish.
//
// A picture that says nothing of a car is [match.NoMatches], and a doubtful VIN
// is among the problems. The errors are those of [Scanner.Scan] and [match.Matcher.Search].
func (s *Scanner) Search(ctx context.Context, matcher *match.Matcher, query match.Query, picture io.Reader) (result Result, err error) {
	if result.Picture, err = s.Scan(ctx, picture); err != nil {
		return Result{}, err
	}
	if query.Text = strings.TrimSpace(query.Text + "\n" + result.Picture.Text); query.Text == "" {
		result.Result = match.Result{Status: match.NoMatches, Candidates: []match.Candidate{}, Facts: []match.Fact{}, Path: []match.Step{}, Suggestions: &match.Suggestions{
			Action: "The picture does not say which car it is. Photograph the registration certificate or the VIN, close up and sharp: a car is not recognised by its shape.",
		}}
	} else if result.Result, err = matcher.Search(ctx, query); err != nil {
		return Result{}, err
	}
	if doubtful := result.Picture.DoubtfulVINs; len(doubtful) > 0 && result.Hints.VIN == "" {
		const code = "doubtful_vin"
		vins := strings.Join(doubtful, " / ")
		result.Problems = append(result.Problems, match.Problem{Field: vehicle.FieldVIN, Code: code, Stated: vins, Message: phrase.English(code, "", vins, "")})
	}
	return result, nil
}

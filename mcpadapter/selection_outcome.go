package mcpadapter

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// searchOutcome is a match.Result in the shape that agents already read.
type searchOutcome struct {
	Status match.Status `json:"status" enum:"high_confidence_match,multiple_candidates,no_matches"`

	Vehicle      *vehicle.Vehicle `json:"vehicle,omitempty"`
	Match        *confidentMatch  `json:"match,omitempty"`
	Alternatives []trimChoice     `json:"alternatives,omitempty"`

	Candidates     []scoredTrim `json:"candidates,omitempty"`
	Recommendation string       `json:"recommendation,omitempty"`
	Recommended    *scoredTrim  `json:"recommended,omitempty" jsonschema:"The likeliest candidate. It is not sure."`
	Question       *question    `json:"question,omitempty"`
	Answers        []string     `json:"answers,omitempty" jsonschema:"Those so far. Add the id of the next, and pass them as answers."`
	Refinement     *refinement  `json:"refinementSuggestions,omitempty"`

	Facts          []match.Fact     `json:"facts,omitempty"`
	PartialVehicle *vehicle.Vehicle `json:"partialVehicle,omitempty" jsonschema:"What is sure when the trim is not."`
	OpenFields     []vehicle.Field  `json:"openFields,omitempty" jsonschema:"The facts that partialVehicle leaves out."`

	Suggestions *searchAdvice `json:"suggestions,omitempty"`

	Corrections    []match.Correction `json:"corrections,omitempty" jsonschema:"Typos, and what they were read as."`
	PossibleIssues []string           `json:"possibleIssues,omitempty"`
	Problems       []match.Problem    `json:"problems,omitempty" jsonschema:"The same, each with a stable code."`
	SearchPath     []searchStep       `json:"searchPath"`
}

type confidentMatch struct {
	Confidence  float64            `json:"confidence" jsonschema:"The probability that this is the car."`
	Trim        vehicle.Trim       `json:"trim"`
	Details     attributeMatches   `json:"matchDetails"`
	Caveats     []string           `json:"caveats,omitempty" jsonschema:"The attributes that do not speak for the trim."`
	Assumptions []match.Assumption `json:"assumptions,omitempty" jsonschema:"What was taken for granted because the text is silent."`
}

// attributeMatches holds the attributes on which a trim and a description agree.
type attributeMatches map[vehicle.Field]attributeMatch

type attributeMatch struct {
	Confidence float64       `json:"confidence"`
	MatchType  match.Verdict `json:"matchType" enum:"exact,fuzzy,partial,inferred"`
	Details    string        `json:"details"`
}

type scoredTrim struct {
	Trim  vehicle.Trim `json:"trim"`
	Score trimScore    `json:"score"`
}

type trimScore struct {
	Total      float64                   `json:"total" jsonschema:"How well the trim fits the text, from 0 to 1, whatever its rivals."`
	Breakdown  map[vehicle.Field]float64 `json:"breakdown"`
	Confidence float64                   `json:"confidence" jsonschema:"The probability that this is the car."`
	Matches    attributeMatches          `json:"matches"`
	Caveats    []string                  `json:"caveats,omitempty"`
}

// trimChoice is a candidate without its reasons.
type trimChoice struct {
	Trim       vehicle.Trim `json:"trim"`
	Confidence float64      `json:"confidence"`
}

type refinement struct {
	Questions []string       `json:"questions" jsonschema:"Best first."`
	Filters   []filterAnswer `json:"filters" jsonschema:"The answers to the questions, in the same order."`
}

type filterAnswer struct {
	ID          string        `json:"id,omitempty"`
	Field       vehicle.Field `json:"field"`
	Label       string        `json:"label"`
	Probability float64       `json:"probability"`
	Filter      trimFilters   `json:"filter" jsonschema:"Pass this as filters to give this answer."`
}

type searchAdvice struct {
	SimilarMakes       []similarName      `json:"similarMakes"`
	SimilarModels      []similarName      `json:"similarModels,omitempty"`
	CommonMisspellings []match.Correction `json:"commonMisspellings"`
	AvailableOptions   availableOptions   `json:"availableOptions"`
	Refinement         *refinement        `json:"refinementSuggestions,omitempty"`
	RecommendedAction  string             `json:"recommendedAction"`
}

type similarName struct {
	match.Similar
	Suggestion string `json:"suggestion"`
}

type availableOptions struct {
	Make         string   `json:"make"`
	ModelCount   int      `json:"modelCount"`
	SampleModels []string `json:"sampleModels"`
	SampleMakes  []string `json:"sampleMakes,omitempty"`
}

type searchStep struct {
	match.Step
	Timestamp time.Time `json:"timestamp"`
}

// outcomeOf reshapes a result, and compiles the vehicle of a confident one, or else what is sure.
func (s selectionTools) outcomeOf(ctx context.Context, c *call, r match.Result, opts searchOptions) (searchOutcome, error) {
	out := searchOutcome{Status: r.Status, Answers: c.answers, Facts: r.Facts, Corrections: r.Corrections, SearchPath: searchSteps(r.Path)}
	out.addProblems(c, r.Problems)
	if sure, open, _ := r.CompileFacts(0); r.Status != match.HighConfidence && sure.Make != "" { // only a bar can be wrong
		out.PartialVehicle, out.OpenFields = &sure, open
	}
	switch r.Status {
	case match.HighConfidence:
		best := r.Candidates[0]
		compiled, err := s.matcher.Compile(ctx, match.CompileRequest{Scope: c.scope, Trim: best.Trim.Ref(), Hints: r.Hints})
		if err != nil {
			return out, err
		}
		score := scoreOf(best)
		out.Vehicle, out.Alternatives = &compiled, opts.alternatives(r.Candidates)
		out.Match = &confidentMatch{Confidence: r.Confidence, Trim: best.Trim, Details: score.Matches, Caveats: score.Caveats, Assumptions: r.Assumptions}
	case match.MultipleCandidates:
		for _, candidate := range r.Candidates {
			out.Candidates = append(out.Candidates, scoredTrim{candidate.Trim, scoreOf(candidate)})
		}
		out.Recommended, out.Question, out.Refinement = &out.Candidates[0], c.questionOf(&r.Questions[0]), c.refinementOf(r.Questions)
		labels := mapped(out.Question.Options, func(o option) string { return o.Label })
		out.Recommendation = fmt.Sprintf("Ask the person: %s (%s)", out.Question.Text, strings.Join(labels, " | "))
	default:
		out.Suggestions = new(c.adviceOf(*r.Suggestions))
	}
	return out, nil
}

func (out *searchOutcome) addProblems(c *call, problems []match.Problem) {
	out.Problems = append(out.Problems, mapped(problems, c.translator.Problem)...)
	out.PossibleIssues = problemMessages(out.Problems)
}

func scoreOf(c match.Candidate) trimScore {
	score := trimScore{Total: c.Fit.Total, Confidence: c.Confidence, Breakdown: map[vehicle.Field]float64{}, Matches: attributeMatches{}}
	for _, part := range c.Fit.Parts {
		score.Breakdown[part.Field] = part.Score
		if part.Verdict.Agrees() {
			score.Matches[part.Field] = attributeMatch{Confidence: part.Score, MatchType: part.Verdict, Details: part.String()}
		} else {
			score.Caveats = append(score.Caveats, part.String())
		}
	}
	return score
}

func (c *call) refinementOf(questions []match.Question) *refinement {
	if len(questions) == 0 {
		return nil
	}
	var r refinement
	for _, q := range mapped(questions, c.translator.Question) {
		r.Questions = append(r.Questions, q.Text)
		for _, o := range q.Options {
			if slices.ContainsFunc(r.Filters, func(earlier filterAnswer) bool { return earlier.ID == o.ID }) {
				o.ID = "" // it would answer the earlier question
			}
			r.Filters = append(r.Filters, filterAnswer{o.ID, q.Field, o.Label, o.Probability, filtersOf(o.Filter)})
		}
	}
	return &r
}

func (c *call) adviceOf(s match.Suggestions) searchAdvice {
	offer := func(s match.Similar) similarName { return similarName{s, "Did you mean " + s.Name + "?"} }
	return searchAdvice{
		SimilarMakes:       mapped(s.SimilarMakes, offer),
		SimilarModels:      mapped(s.SimilarModels, offer),
		CommonMisspellings: s.Corrections,
		AvailableOptions:   availableOptions{s.Make, s.ModelCount, s.SampleModels, s.SampleMakes},
		Refinement:         c.refinementOf(s.Questions),
		RecommendedAction:  s.Action,
	}
}

func searchSteps(path []match.Step) []searchStep {
	now := time.Now().UTC().Truncate(time.Millisecond)
	return mapped(path, func(step match.Step) searchStep { return searchStep{step, now} })
}

func trimChoices(candidates []match.Candidate) []trimChoice {
	return mapped(candidates, func(c match.Candidate) trimChoice { return trimChoice{c.Trim, c.Confidence} })
}

func problemMessages(problems []match.Problem) []string {
	return mapped(problems, func(p match.Problem) string { return p.Message })
}

// summary gives a client that reads only text enough to go on with.
func (out searchOutcome) summary() string {
	var lines []string
	switch out.Status {
	case match.HighConfidence:
		lines = append(lines, fmt.Sprintf("Matched %s, confidence %.2f.", trimLabel(out.Match.Trim), hundredths(out.Match.Confidence)))
		for _, a := range out.Match.Assumptions {
			lines = append(lines, fmt.Sprintf("Assumed %s: %s.", a.Field, a.Value))
		}
	case match.MultipleCandidates:
		likeliest := out.Recommended
		lines = append(lines, "No trim is sure. Ask the person: "+out.Question.summary(),
			"Then call again with the same arguments and answers: "+jsonOf(append(slices.Clip(out.Answers), "ID"))+", where ID is the id in brackets.",
			fmt.Sprintf("The likeliest is %s, confidence %.2f.", trimLabel(likeliest.Trim), hundredths(likeliest.Score.Confidence)))
	default:
		lines = append(lines, "No match. "+out.Suggestions.RecommendedAction)
	}
	return joinLines(append(lines, out.remarks())...)
}

// remarks are the lines on the facts, the typos and the problems.
func (out searchOutcome) remarks() string {
	lines := []string{labelled("Facts:", factsText(out.Facts))}
	for _, c := range out.Corrections {
		lines = append(lines, fmt.Sprintf("Read %q as %s.", c.From, c.To))
	}
	return joinLines(append(lines, mapped(out.Problems, problemLine)...)...)
}

func problemLine(p match.Problem) string {
	return fmt.Sprintf("Problem (%s): %s.", p.Code, oneLine(p.Message))
}

func factsText(facts []match.Fact) string {
	return strings.Join(mapped(facts, func(f match.Fact) string {
		if f.Field == vehicle.FieldPower {
			f.Value += " kW"
		}
		source := "inferred"
		if f.Stated {
			source = "stated"
		}
		return fmt.Sprintf("%s %s (%.2f, %s)", f.Field, f.Value, hundredths(f.Probability), source)
	}), ", ")
}

// hundredths rounds a probability, but never up to certainty.
func hundredths(p float64) float64 {
	if p < 1 {
		p = min(p, 0.99)
	}
	return math.Round(100*p) / 100
}

// listChoices starts a new line for each of the first few trims.
func listChoices(choices []trimChoice) string {
	var list strings.Builder
	for _, c := range choices[:min(5, len(choices))] {
		fmt.Fprintf(&list, "\n- %s, confidence %.2f", trimLabel(c.Trim), hundredths(c.Confidence))
	}
	return list.String()
}

func trimLabel(t vehicle.Trim) string {
	return fmt.Sprintf("%s (trim id %s)", joinWords(t.Make, t.Model, t.Name), t.ID)
}

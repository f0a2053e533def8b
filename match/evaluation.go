package match

import (
	"math"
	"slices"
)

const calibrationBins = 10

// Evaluation is how well a matcher did on some labelled cases.
type Evaluation struct {
	// Top1 and Top5 are the settled cases with a right trim first, or among the first five.
	Top1 Figure `json:"top1"`
	Top5 Figure `json:"top5"`
	// Precision is the confident answers that are right, and Coverage the settled cases that got one.
	Precision Figure `json:"precision"`
	Coverage  Figure `json:"coverage"`
	// Asks is the open cases that got a question, with a fitting trim first.
	Asks Figure `json:"asks"`
	// Refuses is the absent cars with no confident answer. RefusesRemoved is the
	// same for the settled cases, once their trims are taken out of the catalogue.
	Refuses        Figure `json:"refuses"`
	RefusesRemoved Figure `json:"refusesRemoved"`
	// Questions is how many an open case takes when they are answered truthfully,
	// and Settles the open cases that then end on the true trim.
	Questions Figure `json:"questions"`
	Settles   Figure `json:"settles"`
	// CalibrationError is the mean gap between confidence and truth over the bins of Calibration.
	CalibrationError Figure           `json:"calibrationError"`
	Calibration      []CalibrationBin `json:"calibration"`
	// Misses are the wrong confident answers, and the settled cases with a wrong trim first.
	Misses []Miss `json:"misses,omitempty"`
	// UnknownIDs are the cases' ids that the catalogue lacks, which no answer can match.
	UnknownIDs []string `json:"unknownIds,omitempty"`
}

// Figure is a mean over some of the cases. It is zero when there are none.
type Figure struct {
	Value float64 `json:"value"`
	// Of is how many cases the value is the mean of.
	Of int `json:"of"`
}

// CalibrationBin compares confidence with truth for the cases whose confidence is within a tenth above From.
type CalibrationBin struct {
	From       float64 `json:"from"`
	Cases      int     `json:"cases"`
	Confidence float64 `json:"confidence"`
	// Right counts an open case as a fair draw among its trims.
	Right float64 `json:"right"`
}

// Miss is a case, and the wrong answer that it got.
type Miss struct {
	Case   Case   `json:"case"`
	Result Result `json:"result"`
}

func (f *Figure) add(x float64) {
	f.Of++
	f.Value += (x - f.Value) / float64(f.Of)
}

func (f *Figure) count(success bool) {
	if success {
		f.add(1)
	} else {
		f.add(0)
	}
}

// tally adds up the outcomes of the cases.
type tally struct {
	Evaluation
	confidence, truth [calibrationBins]Figure
}

func (t *tally) add(c Case, r *Result) {
	first := len(r.Candidates) > 0 && c.names(r.Candidates[0])
	sure, right := r.Status == HighConfidence, first && c.Label == LabelOne
	truth := 0.0
	switch c.Label {
	case LabelOne:
		t.Top1.count(first)
		t.Top5.count(slices.ContainsFunc(r.Candidates[:min(len(r.Candidates), 5)], c.names))
		t.Coverage.count(first && sure)
		truth = 1
	case LabelSeveral:
		t.Asks.count(first && !sure)
		truth = 1 / float64(len(c.IDs))
	default:
		t.Refuses.count(!sure)
	}
	if sure {
		t.Precision.count(right)
	}
	if !first {
		truth = 0
	}
	bin := min(int(r.Confidence*calibrationBins), calibrationBins-1)
	t.confidence[bin].add(r.Confidence)
	t.truth[bin].add(truth)
	if !right && (sure || c.Label == LabelOne) {
		t.Misses = append(t.Misses, Miss{c, *r})
	}
}

func (t *tally) calibrate() {
	for i, said := range t.confidence {
		for range said.Of {
			t.CalibrationError.add(math.Abs(said.Value - t.truth[i].Value))
		}
		if said.Of > 0 {
			t.Calibration = append(t.Calibration, CalibrationBin{float64(i) / calibrationBins, said.Of, said.Value, t.truth[i].Value})
		}
	}
}

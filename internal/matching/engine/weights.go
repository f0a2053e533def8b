package engine

import (
	_ "embed" // for the weights
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Vector holds a number for each feature.
type Vector [Features]float64

// Dot returns the sum of the products of v and w.
func (v *Vector) Dot(w *Vector) (sum float64) {
	for i := range v {
		sum += v[i] * w[i]
	}
	return sum
}

//go:embed weights.txt
var fitted string

// Fitted returns what each feature counts for, in log odds, as internal/matching/fit last wrote it.
var Fitted = sync.OnceValues(func() (*Vector, error) { return ParseWeights(fitted) })

// Priors returns what each feature is believed to count for before any case is seen.
func Priors() (w *Vector) {
	w = new(Vector)
	for f := range features {
		w[f] = features[f].prior
	}
	return w
}

// ParseWeights reads lines of a feature's name and its weight. It wants every feature.
func ParseWeights(text string) (*Vector, error) {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(l string) bool { return l == "" || l[0] == '#' })
	if len(lines) != Features {
		return nil, fmt.Errorf("weights: %d lines for %d features", len(lines), Features)
	}
	var w Vector
	for f, line := range lines {
		name, weight, _ := strings.Cut(line, " ")
		var err error
		if w[f], err = strconv.ParseFloat(strings.TrimSpace(weight), 64); err != nil || name != Feature(f).String() {
			return nil, fmt.Errorf("weights: got %q, want %s and a number", line, Feature(f))
		}
	}
	return &w, nil
}

// String returns the weights in the form that [ParseWeights] reads.
func (v *Vector) String() string {
	var b strings.Builder
	for f, weight := range v {
		fmt.Fprintf(&b, "%-20s %6.2f\n", Feature(f), weight)
	}
	return b.String()
}

// isConflict is 1 for each feature that is one, so that the hottest loop can sum them without a branch.
var isConflict = func() (is [Features]float64) {
	for f := range features {
		is[f] = one(features[f].verdict == Conflict)
	}
	return is
}()

// tally adds up the features of one comparison.
type tally struct {
	weights *Vector
	// conflicts is above zero if one of the features is one.
	sum, conflicts float64
	// found, when set, also keeps the features themselves.
	found *Vector
}

func (t *tally) add(f Feature) { t.addTimes(f, 1) }

func (t *tally) addTimes(f Feature, n float64) {
	t.sum += t.weights[f] * n
	t.conflicts += isConflict[f] * n
	if t.found != nil {
		t.found[f] += n
	}
}

// take returns the sum so far, and begins another.
func (t *tally) take() score {
	s := score{t.sum, t.conflicts > 0, true}
	t.sum, t.conflicts = 0, 0
	return s
}

// score is a sum of weighted features.
type score struct {
	odds            float64
	conflict, taken bool
}

// either adds one feature or the other.
func (t *tally) either(condition bool, yes, no Feature) {
	if condition {
		no = yes
	}
	t.add(no)
}

// one is the size of a feature that either holds or does not.
func one(holds bool) float64 { return float64(flag(holds)) }

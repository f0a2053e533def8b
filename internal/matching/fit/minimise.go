package main

import (
	"math"

	"github.com/trimline-go/trimline/internal/matching/engine"
)

// A loss adds the gradient of one case's negative log likelihood at w.
type loss func(w, gradient *engine.Vector)

// features is a vector with its zeros left out.
type features []feature

type feature struct {
	index engine.Feature
	value float64
}

// sparse returns the values that are not zero, the first of them being of the given feature.
func sparse(values []float64, first engine.Feature) (f features) {
	for i, value := range values {
		if value != 0 {
			f = append(f, feature{first + engine.Feature(i), value})
		}
	}
	return f
}

func (f features) dot(w *engine.Vector) (sum float64) {
	for _, x := range f {
		sum += x.value * w[x.index]
	}
	return sum
}

func (f features) addTo(v *engine.Vector, times float64) {
	for _, x := range f {
		v[x.index] += x.value * times
	}
}

// rival is one of the things that a case chooses among. It is as good as the best of its rows.
type rival struct {
	rows []features
	// likelihood is the chance of the label, or of the site's fields, if this is the one.
	likelihood float64
}

// choiceLoss is a softmax over the rivals. If even is set, the likely ones should
// share the probability evenly; otherwise any of them will do.
func choiceLoss(rivals []rival, even bool) loss {
	best, odds := make([]features, len(rivals)), make([]float64, len(rivals))
	return func(w, gradient *engine.Vector) {
		var total, seen, likely float64
		for i, r := range rivals {
			top := math.Inf(-1)
			for _, row := range r.rows {
				if score := row.dot(w); score > top {
					best[i], top = row, score
				}
			}
			odds[i] = math.Exp(top)
			total, seen, likely = total+odds[i], seen+odds[i]*r.likelihood, likely+r.likelihood
		}
		for i, r := range rivals {
			wanted := odds[i] * r.likelihood / seen
			if even {
				wanted = r.likelihood / likely
			}
			best[i].addTo(gradient, odds[i]/total-wanted)
		}
	}
}

// presenceLoss scores the first car's confidence, its share times the presence, against the chance that it is right.
func presenceLoss(found features, share, truth, weight float64) loss {
	return func(w, gradient *engine.Vector) {
		presence := engine.Logistic(found.dot(w))
		confidence := share * presence
		found.addTo(gradient, weight*(confidence-truth)*(1-presence)/max(1-confidence, 1e-9))
	}
}

// minimise runs Adam on the sum of the losses plus a pull towards the priors, and moves the weights that are free.
// What a prior holds against a trim may weaken, but never comes to speak for it.
func minimise(w *engine.Vector, free func(engine.Feature) bool, pull float64, losses []loss) {
	const steps, rate, keepMean, keepSquare = 150, 0.15, 0.8, 0.99
	prior := engine.Priors()
	var mean, square engine.Vector
	for step := range steps {
		var gradient engine.Vector
		for _, add := range losses {
			add(w, &gradient)
		}
		for i, g := range gradient {
			if !free(engine.Feature(i)) {
				continue
			}
			g += pull * (w[i] - prior[i])
			mean[i] = keepMean*mean[i] + (1-keepMean)*g
			square[i] = keepSquare*square[i] + (1-keepSquare)*g*g
			unbiased := square[i] / (1 - math.Pow(keepSquare, float64(step+1)))
			if w[i] -= rate * (1 - float64(step)/steps) * mean[i] / (math.Sqrt(unbiased) + 1e-6); prior[i] < 0 {
				w[i] = min(w[i], 0)
			}
		}
	}
}

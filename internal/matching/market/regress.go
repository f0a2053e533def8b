package market

import (
	"math"
	"math/rand/v2"
	"slices"
)

// choiceCase is one car's choice among the values of a fact.
type choiceCase struct {
	lines []int32
	// base has the log odds that the figures below give.
	base []Choice
	// value is the one that was seen, and likelihood the chance of seeing that if the car really has v.
	value      Value
	likelihood func(v Value) float64
	// wrong is how often the value that was seen is not the real one.
	wrong float64
}

// figure names one weight.
type figure struct {
	line  int32
	value Value
}

// term is a weight that counts for one of a case's choices.
type term struct{ choice, weight int32 }

// regression is a logistic regression with a weight for each group and each value that it often has.
type regression struct {
	figures []figure
	// byLine lists each line's weights, and uses counts the cases that each is in.
	byLine                    map[int32][]int32
	uses, weights, curvatures []float32
}

// regress returns the weights that best explain the cases of a fact, or of a mention if f is Facts. For an open fact a case chooses among
// the values that its groups have weights for, and zero, which stands for any other.
func (ft *fitter) regress(cases []choiceCase, f Fact) map[figure]float32 {
	isOpen := Power <= f && f < Facts
	r := regression{byLine: map[int32][]int32{}}
	counts := map[figure]int{}
	see := func(at figure) {
		if counts[at]++; counts[at] == fewest {
			r.byLine[at.line] = append(r.byLine[at.line], int32(len(r.figures)))
			r.figures = append(r.figures, at)
		}
	}
	for _, c := range cases {
		for _, l := range c.lines {
			if len(c.base) == 2 && !isOpen { // of two values, one figure says all
				see(figure{l, c.base[1].Value})
				continue
			}
			// The groups of any car would list every power and model, so they have only zero.
			if !isOpen || f == Make || ft.lines[l].section != anyCar {
				see(figure{l, c.value})
			}
			if isOpen && ft.lines[l].isWhole {
				see(figure{l, 0})
			}
		}
	}
	// Most figures explain next to nothing. Without them the file is half the size, and the rest take up their work.
	for _, part := range [...]float32{0.3, 1} {
		if len(ft.samples) >= many {
			r.descend(cases, isOpen, pulls[f], 2)
			r.prune(part*worth[f], func(at figure) bool {
				return isOpen && ft.lines[at.line].isWhole && (f != Finish || counts[at] > 3*fewest)
			})
		}
	}
	r.descend(cases, isOpen, pulls[f], 6)
	weights := map[figure]float32{}
	for _, kept := range r.byLine {
		for _, w := range kept {
			weights[r.figures[w]] = r.weights[w]
		}
	}
	return weights
}

// prune drops each weight whose loss would cost less than so much log likelihood. It spares
// those that list a value: without one an open fact would not have that value at all.
func (r *regression) prune(worth float32, lists func(figure) bool) {
	for l, weights := range r.byLine {
		r.byLine[l] = slices.DeleteFunc(weights, func(w int32) bool { return r.weights[w]*r.weights[w]*r.curvatures[w]/2 < worth && !lists(r.figures[w]) })
	}
}

type preparedCase struct {
	base       []Choice
	likelihood []float64
	terms      []term
}

func (r *regression) prepare(c *choiceCase, isOpen bool) preparedCase {
	p := preparedCase{base: slices.Clone(c.base)}
	for _, l := range c.lines {
		for _, w := range r.byLine[l] {
			i := indexOf(p.base, r.figures[w].value)
			if i < 0 {
				i, p.base = len(p.base), append(p.base, Choice{Value: r.figures[w].value})
			}
			p.terms = append(p.terms, term{int32(i), w})
			r.uses[w]++
		}
	}
	for _, choice := range p.base {
		p.likelihood = append(p.likelihood, c.likelihood(choice.Value))
	}
	if isOpen {
		Spread(p.likelihood, 0, c.wrong)
	}
	return p
}

// descend runs AdaGrad over the cases, in an order that is random but always the same.
func (r *regression) descend(all []choiceCase, isOpen bool, pull float32, passes int) {
	const rate, leastSteps = 0.35, 20_000
	r.uses = make([]float32, len(r.figures))
	cases := make([]preparedCase, len(all))
	for i := range all {
		cases[i] = r.prepare(&all[i], isOpen)
	}
	if r.weights == nil {
		r.weights = make([]float32, len(r.figures))
	}
	weights, squares := r.weights, make([]float32, len(r.figures))
	random := rand.New(rand.NewPCG(1, 1))
	var choices []Choice
	passes = max(passes, leastSteps/max(len(cases), 100))
	for pass := range passes {
		r.curvatures = make([]float32, len(r.figures))
		step := rate * (1 - float32(pass)/float32(passes))
		for _, i := range random.Perm(len(cases)) {
			c := &cases[i]
			choices = append(choices[:0], c.base...)
			for _, t := range c.terms {
				choices[t.choice].Probability += float64(weights[t.weight])
			}
			softmax(choices)
			seen := 1e-12
			for j := range choices {
				seen += choices[j].Probability * c.likelihood[j]
			}
			for _, t := range c.terms {
				p := choices[t.choice].Probability
				gradient := float32(p*(1-c.likelihood[t.choice]/seen)) + pull*weights[t.weight]/r.uses[t.weight]
				r.curvatures[t.weight] += float32(p * (1 - p))
				squares[t.weight] += gradient * gradient
				weights[t.weight] -= step * gradient / float32(math.Sqrt(float64(squares[t.weight]+0.02)))
			}
		}
	}
}

package inventory

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// A score says how well a value meets a condition. The bands do not overlap, so
// one number both ranks and filters, and relaxing only lowers the pass mark.
type score uint8

const (
	missed     score = 0
	wideMiss   score = 19 // just past a widened bound, falling to 1
	farMiss    score = 20 // at the end of a widened bound
	nearMiss   score = 60 // just outside a bound
	met        score = 70 // on a bound
	partOfName score = 90
	perfect    score = 100
)

// A criterion is a condition that has been checked, with its default filled in.
type criterion struct {
	Condition
	field *field
	keys  []string // of Values
	// meanings has which of the field's own values each of Values is, or "".
	meanings []string
	// unreadable marks features that no listing can be seen to have or to lack.
	unreadable bool
}

func newCriteria(lex *lexicon.Lexicon, conditions []Condition) ([]criterion, error) {
	if len(conditions) > MaxConditions {
		return nil, invalid("a search takes at most %d conditions", MaxConditions)
	}
	criteria := make([]criterion, len(conditions))
	for i, c := range conditions {
		var err error
		if criteria[i], err = newCriterion(lex, c); err != nil {
			return nil, err
		}
	}
	return criteria, nil
}

func newCriterion(lex *lexicon.Lexicon, c Condition) (criterion, error) {
	f := fieldNamed(c.Field)
	if f == nil {
		var names []Field
		for _, f := range fields() {
			names = append(names, f.name)
		}
		return criterion{}, invalid("unknown field %.40q; use one of %s", c.Field, join(names))
	}
	c.Field, c.Level = f.name, cmp.Or(c.Level, f.level)
	c.Operator = Operator(strings.ToLower(strings.TrimSpace(string(c.Operator))))
	switch {
	case !slices.Contains(f.operators(), c.Operator):
		return criterion{}, invalid("%s does not take the operator %.20q; use one of %s", f.name, c.Operator, join(f.operators()))
	case c.Level < 1 || c.Level > Required:
		return criterion{}, invalid("the preference level of %s is %d; use 1 (a plus) to 5 (non-negotiable)", f.name, c.Level)
	case f.number != nil && (len(c.Values) > 0 || !(c.Number >= 0 && c.Number <= 1e15)):
		return criterion{}, invalid("%s takes one plain number, zero or more; a range is two conditions", f.name)
	case f.number == nil && (len(c.Values) == 0 || len(c.Values) > MaxValues):
		return criterion{}, invalid("%s takes a list of 1 to %d values", f.name, MaxValues)
	}
	keys, meanings := make([]string, len(c.Values)), make([]string, len(c.Values))
	for i, value := range c.Values {
		if len(value) > MaxValueBytes || fold(value) == "" {
			return criterion{}, invalid("%.40q is no value of %s; a value is a word or name of at most %d bytes", value, f.name, MaxValueBytes)
		}
		keys[i], meanings[i] = f.keyOf(lex, value), f.meaning(lex, value)
	}
	return criterion{Condition: c, field: f, keys: keys, meanings: meanings}, nil
}

// partUnreadable moves the features that are named like ours, but that we cannot
// read from a listing, to criteria of their own, for relaxing to set aside. Any
// other unknown value is more likely a slip, and stays to be refused.
func partUnreadable(criteria []criterion) (parted []criterion) {
	for _, c := range criteria {
		if c.Field != Features || c.Level == Required {
			parted = append(parted, c)
			continue
		}
		known := criterion{Condition: Condition{Field: c.Field, Operator: c.Operator, Level: c.Level}, field: c.field}
		unknown := known
		unknown.unreadable = true
		for i, value := range c.Values {
			part := &known
			if _, named := cutFeaturePrefix(value); named && c.meanings[i] == "" {
				part = &unknown
			}
			part.Values, part.keys, part.meanings = append(part.Values, value), append(part.keys, c.keys[i]), append(part.meanings, c.meanings[i])
		}
		parted = append(parted, known, unknown)
	}
	return slices.DeleteFunc(parted, func(c criterion) bool { return c.Field == Features && c.Values == nil })
}

// span returns the lowest and highest numbers that meet the criterion.
func (c criterion) span() Range {
	span := Range{0, math.Inf(1)}
	switch c.Operator {
	case Equal:
		span = Range{c.Number, c.Number}
	case Below:
		span.Max = math.Nextafter(c.Number, -1)
	case AtMost:
		span.Max = c.Number
	case Above:
		span.Min = math.Nextafter(c.Number, span.Max)
	case AtLeast:
		span.Min = c.Number
	}
	if !c.field.fractional {
		span = Range{math.Ceil(span.Min), math.Floor(span.Max)}
	}
	return span
}

// slack is how far the bound moves when it is widened.
func (c criterion) slack() float64 {
	return cmp.Or(c.field.slack, max(1, math.Round(c.Number/4)))
}

// widened returns the bounds that the criterion has after widening: one, or two for [Equal].
func (c criterion) widened() []criterion {
	low, high := c, c
	low.Number, high.Number = max(0, c.Number-c.slack()), c.Number+c.slack()
	switch c.Operator {
	case Below, AtMost:
		return []criterion{high}
	case Above, AtLeast:
		return []criterion{low}
	}
	low.Operator, high.Operator = AtLeast, AtMost
	return []criterion{low, high}
}

// numberScorer gives full marks from two slacks inside the bound. A bound
// that faces the field's worse side, such as a lowest price, only filters.
func (c criterion) numberScorer() func(float64) score {
	span, wide := c.span(), commonSpan(c.widened())
	bound, perSlack := c.Number, 1/c.slack()
	graded := c.field.better == lower && (c.Operator == Below || c.Operator == AtMost) ||
		c.field.better == higher && (c.Operator == Above || c.Operator == AtLeast)
	return func(n float64) score {
		slacks := math.Abs(n-bound) * perSlack
		switch inside := span.holds(n); {
		case inside && (!graded || slacks >= 2):
			return perfect
		case inside:
			return met + score(slacks/2*float64(perfect-met))
		case wide.holds(n):
			return nearMiss - score(slacks*float64(nearMiss-farMiss))
		}
		return max(1, score(float64(wideMiss)/max(1, slacks)))
	}
}

func (c criterion) scoreWord(key string) score {
	best := missed
	for _, want := range c.keys {
		best = max(best, c.field.match(key, want))
	}
	return c.applyOperator(best)
}

// scoreModel also takes a value that starts with the car's make, as "Ram 1500" and "Mazda3" do.
func (c criterion) scoreModel(makeKey, modelKey string) score {
	best := missed
	for _, want := range c.keys {
		afterMake := strings.TrimPrefix(squeeze(want), squeeze(makeKey))
		best = max(best, c.field.match(modelKey, want), c.field.match(modelKey, cmp.Or(afterMake, want)))
	}
	return c.applyOperator(best)
}

// applyOperator turns the best match with any of the values into a score.
func (c criterion) applyOperator(best score) score {
	switch {
	case c.Operator == In:
		return best
	case best == missed:
		return perfect
	}
	return missed
}

// flags returns the features or tags that the criterion names, leaving out unknown ones.
func (c criterion) flags() flags {
	var set flags
	for _, meaning := range c.meanings {
		if meaning != "" {
			set |= c.field.flag(meaning)
		}
	}
	return set
}

// flagScorer gives some credit for a part of the list, which counts once the criterion is dropped.
func (c criterion) flagScorer() func(flags) score {
	want := c.flags()
	return func(have flags) score {
		if c.Operator == NotIn {
			have = ^have
		}
		switch {
		case c.unreadable:
			return missed
		case have&want == want:
			return perfect
		}
		return score(int(nearMiss) * bits.OnesCount64(uint64(have&want)) / bits.OnesCount64(uint64(want)))
	}
}

func (r Range) holds(n float64) bool { return r.Min <= n && n <= r.Max }

// commonSpan returns the numbers that meet all the criteria.
func commonSpan(criteria []criterion) Range {
	common := Range{0, math.Inf(1)}
	for _, c := range criteria {
		span := c.span()
		common = Range{max(common.Min, span.Min), min(common.Max, span.Max)}
	}
	return common
}

func conditionsOf(criteria []criterion) []Condition {
	conditions := make([]Condition, len(criteria))
	for i, c := range criteria {
		conditions[i] = c.Condition
	}
	return conditions
}

func describe(conditions []Condition) string {
	texts := make([]string, len(conditions))
	for i, c := range conditions {
		texts[i] = c.String()
	}
	return strings.Join(texts, " and ")
}

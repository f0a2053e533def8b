package market

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

const (
	// fewest is how many cars must have a value before a group gets a figure for it, so that no figure is about one advert.
	fewest = 3
	// many is how many samples it takes before the figures are worth pruning, and rounding to one decimal.
	many = 20_000
)

// pulls say how hard a weight is drawn towards zero, as the inverse of a variance. Cross-validation chose them.
var pulls = [Facts + 1]float32{Fuel: 0.5, Assist: 1, Gearbox: 1.8, Drive: 0.7, Body: 0.8, Power: 0.2, Finish: 1, Model: 1, Make: 1, Facts: 2}

// worth is the log likelihood that a weight must explain to be kept. It sets the size of the file.
var worth = [Facts + 1]float32{Fuel: 0.04, Assist: 0.25, Gearbox: 0.03, Drive: 0.1, Body: 1, Power: 0.06, Finish: 2.5, Model: 1.5, Make: 0.1, Facts: 0.5}

// Sample is one car to learn from.
type Sample struct {
	Subject
	Truth
	Make  *lexicon.Make
	Model *lexicon.Model
	// Advert says that a seller wrote the text, so that its silences tell something.
	Advert bool
}

// stated returns the text's value if it is one that the market has.
func (s *Sample) stated(f Fact) Value {
	v := s.Stated[f]
	if f == Drive && v == Value(lexicon.TwoWheel) || f == Assist && v == Value(lexicon.Mild) || f == Fuel && v == Value(lexicon.Hydrogen) {
		return 0
	}
	return v
}

// named returns the sample's value of an open fact, with its name.
func (s *Sample) named(f Fact) (Value, string) {
	switch {
	case f == Power && s.Gives(Power):
		return Value(s.Kilowatts), ""
	case f == Finish:
		return s.Stated[Finish], s.finish
	case f == Model && s.Model != nil:
		return s.Model.Family.Key, s.Model.Family.Text
	case f == Make && s.Make != nil:
		return s.Make.Key, s.Make.Text
	}
	return 0, ""
}

// fitter works out one layer of figures.
type fitter struct {
	base    *Market
	samples []Sample
	// lines are the groups that the samples belong to, and memberships the lines of each sample's groups.
	lines       []line
	memberships [][]int32
	names       map[Value]string
}

// line is a group and its figures.
type line struct {
	section, title string
	isWhole        bool // the group is its whole section
	weights        []weight
}

// Fit returns the figures that, laid over the base, best explain the samples. The same samples give the same text.
func Fit(base *Market, samples []Sample) string {
	ft := fitter{base: base, samples: samples, names: map[Value]string{}}
	ft.findLines()
	for f := range Facts {
		ft.fitShares(f)
	}
	for i := range slots {
		ft.fitMention(i)
	}
	return ft.text()
}

func (ft *fitter) findLines() {
	places := map[[2]token.Key]int32{}
	for i := range ft.samples {
		s := &ft.samples[i]
		keys, of := sectionKeys(s.Make, s.Model), make([]int32, len(s.groups))
		for j, g := range s.groups {
			key := [2]token.Key{keys[g.section], g.key}
			if of[j] = -1; g.section != ofAny && key[0] == 0 {
				continue
			}
			if _, seen := places[key]; !seen {
				places[key] = int32(len(ft.lines))
				ft.lines = append(ft.lines, line{section: s.sectionTitle(g.section), title: s.title(g), isWhole: g.key == 0})
			}
			of[j] = places[key]
		}
		ft.memberships = append(ft.memberships, of)
	}
}

func (s *Sample) sectionTitle(section int) string {
	switch section {
	case ofMake:
		return s.Make.Text
	case ofModel:
		return s.Make.Text + ": " + s.Model.Family.Text
	}
	return anyCar
}

// linesOf returns the lines of a sample's groups that have figures for some facts.
func (ft *fitter) linesOf(sample int, about facts) (lines []int32) {
	for j, g := range ft.samples[sample].groups {
		if l := ft.memberships[sample][j]; l >= 0 && g.bears&about != 0 {
			lines = append(lines, l)
		}
	}
	return lines
}

// fitShares fits how common each value of a fact is.
func (ft *fitter) fitShares(f Fact) {
	var cases []choiceCase
	var e Expectation
	for i := range ft.samples {
		s := &ft.samples[i]
		value, name := s.named(f)
		if f < Power && !s.Gives(f) || f >= Power && value == 0 {
			continue
		}
		ft.base.Expect(&e, &s.Subject, s.Make, s.Model)
		c := choiceCase{lines: ft.linesOf(i, 1<<f), base: e.logOdds(nil, f), value: value, wrong: s.Errors[f]}
		switch {
		case f > Power:
			ft.names[value] = name
			c.likelihood = func(v Value) float64 { return one(v == value) }
		case f < Body && s.stated(f) != 0, f == Assist && s.Stated[f] != 0: // the seller's word is better than the site's
			c.value, c.likelihood = s.stated(f), func(v Value) float64 { return one(v == s.stated(f)) }
		default:
			c.value, c.likelihood = s.value(f), func(v Value) float64 { return s.Likelihood(f, v) }
		}
		if f == Fuel && c.value == 0 {
			c.value = Value(lexicon.Petrol)
		}
		cases = append(cases, c)
	}
	for at, odds := range ft.regress(cases, f) {
		w := weight{value: at.value, odds: odds, outcome: outcomeOf(f)}
		if f < Power {
			w = weight{odds: odds, outcome: outcome(slotOf(f, at.value))}
		}
		ft.lines[at.line].add(w)
	}
}

// fitMention fits how often sellers mention one value when their car has it.
func (ft *fitter) fitMention(i int) {
	const silent, said = 0, 1
	f, value := slots[i].fact, slots[i].value
	var cases []choiceCase
	for j := range ft.samples {
		s := &ft.samples[j]
		if s.Advert && value != 0 && s.Stated[f] == s.stated(f) && s.Gives(f) && cmp.Or(s.stated(f), s.value(f)) == value {
			says := Value(one(s.Stated[f] != 0))
			cases = append(cases, choiceCase{
				lines: ft.linesOfMention(j, f), base: []Choice{{Value: silent}, {Value: said}},
				value: says, likelihood: func(v Value) float64 { return one(v == says) },
			})
		}
	}
	for at, odds := range ft.regress(cases, Facts) {
		ft.lines[at.line].add(weight{odds: odds, outcome: mentionOf(i)})
	}
}

// linesOfMention leaves out the groups that give the fact away.
func (ft *fitter) linesOfMention(sample int, f Fact) (lines []int32) {
	s := &ft.samples[sample]
	for j, g := range s.groups {
		tells := s.parts[g.of[0]].tells | s.parts[g.of[1]].tells
		if l := ft.memberships[sample][j]; l >= 0 && g.bears&says != 0 && tells&(1<<f) == 0 && (f != Assist || tells&fuels == 0) {
			lines = append(lines, l)
		}
	}
	return lines
}

func (l *line) add(w weight) { l.weights = append(l.weights, w) }

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// text writes the sections and their groups in the order of the alphabet.
func (ft *fitter) text() string {
	slices.SortFunc(ft.lines, func(a, b line) int {
		return cmp.Or(strings.Compare(a.section, b.section), int(one(b.isWhole)-one(a.isWhole)), strings.Compare(a.title, b.title))
	})
	var b strings.Builder
	section, decimals, slight := "", 2, 0.01
	if len(ft.samples) >= many {
		decimals, slight = 1, 0.1
	}
	for _, l := range ft.lines {
		l.weights = slices.DeleteFunc(l.weights, func(w weight) bool { return math.Abs(float64(w.odds)) < slight && (!l.isWhole || w.value == 0) })
		if len(l.weights) == 0 {
			continue
		}
		if l.section != section {
			section = l.section
			fmt.Fprintf(&b, "\n[%s]\n", section)
		}
		slices.SortFunc(l.weights, func(a, b weight) int {
			return cmp.Or(int(a.outcome)-int(b.outcome), cmp.Compare(b.odds, a.odds), cmp.Compare(a.value, b.value))
		})
		b.WriteString(l.title + ":")
		for _, w := range l.weights {
			fmt.Fprintf(&b, " %s %+.*f", w.label(ft.names[w.value]), decimals, w.odds)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

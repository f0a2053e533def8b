// Package market knows how common each kind of car is, and how often sellers mention what a car has.
//
// A car belongs to many groups at once: Italian cars, Golfs, Golfs of 2016 to 2018,
// Volkswagen's 1.6 diesels. Each group adds a little to the log odds of some values,
// such as an automatic gearbox or 85 kW. A group that was never seen adds nothing,
// so an unknown model gets what its make, age and engine suggest.
//
// The figures are text, which [Fit] writes. Those in figures.txt ship with the
// library, and a user's own are laid over them.
package market

import (
	"cmp"
	_ "embed" // for the figures
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Fact is something about a car that the market has figures for.
type Fact uint8

// The facts. Those before Power have a few values, those of the lexicon's enums.
const (
	Fuel Fact = iota
	Assist
	Gearbox
	Drive
	Body
	Power // in kW
	Finish
	Model
	Make
	// Facts is how many facts there are.
	Facts
)

// Value is one value of a fact: an enum's, a number of kW, or the key of a name. For the
// facts from Power on, zero stands for all the values that are too rare to be listed.
type Value = token.Key

// A slot is one value of the facts that have few.
type slot struct {
	fact  Fact
	value Value
	name  string
}

var slots = func() (all []slot) {
	add := func(fact Fact, value uint8, name string) { all = append(all, slot{fact, Value(value), name}) }
	for f := lexicon.Petrol; f <= lexicon.Electric; f++ {
		add(Fuel, uint8(f), f.String())
	}
	add(Assist, 0, "one-fuel")
	for _, a := range [...]lexicon.Assist{lexicon.Hybrid, lexicon.PlugIn, lexicon.LPG, lexicon.Methane} {
		add(Assist, uint8(a), a.String())
	}
	for g := lexicon.Manual; g <= lexicon.Automatic; g++ {
		add(Gearbox, uint8(g), g.String())
	}
	for d := lexicon.Front; d <= lexicon.AllWheel; d++ {
		add(Drive, uint8(d), d.String())
	}
	for b := lexicon.Sedan; b <= lexicon.Pickup; b++ {
		add(Body, uint8(b), b.String())
	}
	return all
}()

func slotOf(f Fact, v Value) int {
	return slices.IndexFunc(slots, func(s slot) bool { return s.fact == f && s.value == v })
}

// Name returns one of the few values of a fact in words, or "".
func Name(f Fact, v Value) string {
	if i := slotOf(f, v); i >= 0 {
		return slots[i].name
	}
	return ""
}

// slotCount is the length of slots. An outcome below it is a slot's value, and one
// from it to twice it is the mention of that value. After those come the other facts.
const slotCount = 22

type outcome uint8

func mentionOf(slot int) outcome { return outcome(slotCount + slot) }
func outcomeOf(f Fact) outcome   { return outcome(2*slotCount + f - Power) }

// weight is what a group adds to the log odds of one outcome.
type weight struct {
	value   Value // for the facts from Power on
	odds    float32
	outcome outcome
}

// section is the groups about one model, one make, or any car. It is a hash table with linear
// probing, its weights in one block: a search looks up fifty groups, and with maps that took a tenth of its time.
type section struct {
	groups  []entry
	weights []weight
}

// entry places a group's weights. It is empty if it has none.
type entry struct {
	key      token.Key
	from, to int32
}

// place returns the entry that holds a key, or the empty one where it would go.
func (s *section) place(key token.Key) *entry {
	for i := int(key ^ key>>32); ; i++ {
		if e := &s.groups[i&(len(s.groups)-1)]; e.key == key || e.to == 0 {
			return e
		}
	}
}

// find returns a group's weights, or nil. The section may be nil.
func (s *section) find(key token.Key) []weight {
	if s == nil {
		return nil
	}
	if e := s.place(key); e.to != 0 {
		return s.weights[e.from:e.to]
	}
	return nil
}

// layer is one file of figures. A section is read when it is first needed.
type layer map[token.Key]func() *section

// Market is some layers of figures. It never changes, and the zero Market knows nothing.
type Market struct{ layers []layer }

//go:embed figures.txt
var shipped string

// Shipped returns the figures that come with the library.
var Shipped = sync.OnceValue(func() *Market { return &Market{[]layer{split(shipped)}} })

// With returns the market with more figures laid over it. An error names the line at fault.
func (m *Market) With(figures string) (*Market, error) {
	if figures == "" {
		return m, nil
	}
	if err := check(figures); err != nil {
		return nil, err
	}
	return &Market{append(slices.Clip(m.layers), split(figures))}, nil
}

// label returns an outcome as the file spells it. The name is that of a finish, a model or a make.
func (w weight) label(name string) string {
	switch o := int(w.outcome); {
	case o < slotCount:
		return slots[o].name
	case o < 2*slotCount:
		return "says-" + slots[o-slotCount].name
	case w.outcome == outcomeOf(Power) && w.value != 0:
		return strconv.Itoa(int(w.value)) + "kW"
	}
	return openNames[w.outcome-outcomeOf(Power)] + "=" + cmp.Or(strings.ReplaceAll(name, " ", "_"), "*")
}

var openNames = [...]string{"power", "finish", "model", "make"}

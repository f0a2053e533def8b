package market

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/token"
)

// A file of figures is read line by line:
//
//	# a comment
//	[Volkswagen: Golf]                     the groups below are of one model; [Volkswagen] is a make, [*] any car
//	it: automatic -0.4 diesel +0.6         a group, and what it adds to the log odds of some outcomes
//	1600 cc, diesel: 77kW +2.1 85kW +1.3
//	gives power: says-automatic +0.9       how much likelier an automatic is to be mentioned
//
// A group's name is its circumstances between commas, and * is the whole section.

// MaxBytes is the most that a file of figures may hold.
const MaxBytes = 16 << 20

// maxOdds bounds a weight, so that no sum of them overflows.
const maxOdds = 20

const anyCar = "*"

func sectionKey(mk, model token.Key) token.Key { return mk*31 + model }

// split finds the sections of a file that is known to be sound.
func split(text string) layer {
	l := layer{}
	var names token.List
	key := func(name string) token.Key {
		if names.Split(name); len(names.Tokens) > 0 {
			return token.Seed.Add(names.Folded(0, len(names.Tokens)))
		}
		return 0
	}
	for part := range strings.SplitSeq("\n"+strings.TrimPrefix(text, "\uFEFF"), "\n[") {
		if title, body, ok := strings.Cut(part, "]"); ok && !strings.Contains(title, "\n") {
			mk, model, _ := strings.Cut(title, ": ")
			l[sectionKey(key(mk), key(model))] = sync.OnceValue(func() *section { return readSection(body) })
		}
	}
	return l
}

func readSection(text string) *section {
	s := &section{groups: make([]entry, 2<<bits.Len(uint(strings.Count(text, "\n"))))}
	for line := range strings.Lines(text) {
		if key, weights, _ := readGroup(line); weights != nil {
			from := len(s.weights)
			s.weights = append(s.weights, weights...)
			*s.place(key) = entry{key, int32(from), int32(len(s.weights))}
		}
	}
	return s
}

// check reads every line of a file, so that a fault shows at once.
func check(text string) error {
	if len(text) > MaxBytes {
		return fmt.Errorf("the market's figures have more than %d bytes", MaxBytes)
	}
	number, sections := 0, map[string]bool{}
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		number++
		var weights []weight
		var err error
		switch title := strings.TrimSpace(line); {
		case strings.Contains(title, "\r"):
			err = errors.New("a line must end with a line feed, not a carriage return alone")
		case line[0] != '[':
			if _, weights, err = readGroup(line); weights != nil && len(sections) == 0 {
				err = errors.New("a group belongs under a line such as [*]")
			}
		case sections[title] || strings.Index(title, "]") != len(title)-1:
			err = errors.New(`want "[Make]" or "[Make: Model]", once for each`)
		default:
			sections[title] = true
		}
		if err != nil {
			return fmt.Errorf("the market's figures, line %d: %w", number, err)
		}
	}
	return nil
}

// readGroup returns no weights for a blank line or a comment.
func readGroup(line string) (key token.Key, weights []weight, err error) {
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return 0, nil, nil
	}
	name, list, _ := strings.Cut(line, ": ")
	fields := strings.Fields(list)
	if len(fields) == 0 || len(fields)%2 != 0 {
		return 0, nil, errors.New(`want "group: outcome +0.5 outcome -0.2"`)
	}
	for part := range strings.SplitSeq(name, ", ") {
		if part != anyCar {
			key = join(key, token.Seed.Add([]byte(part)))
		}
	}
	weights = make([]weight, 0, len(fields)/2)
	for pair := range slices.Chunk(fields, 2) {
		w, known := readOutcome(pair[0])
		odds, err := strconv.ParseFloat(pair[1], 32)
		if !known || err != nil || !(math.Abs(odds) <= maxOdds) {
			return 0, nil, fmt.Errorf("%.40q is not an outcome with log odds from -%d to %[2]d", pair[0]+" "+pair[1], maxOdds)
		}
		w.odds = float32(odds)
		weights = append(weights, w)
	}
	slices.SortStableFunc(weights, func(a, b weight) int { return int(a.outcome) - int(b.outcome) })
	return key, weights, nil
}

// readOutcome is the reverse of [weight.label].
func readOutcome(label string) (weight, bool) {
	if fact, name, ok := strings.Cut(label, "="); ok {
		i := slices.Index(openNames[:], fact)
		w := weight{outcome: outcomeOf(Power) + outcome(i)}
		if name != anyCar {
			w.value = token.KeyOf(name)
		}
		return w, i > 0 || i == 0 && name == anyCar
	}
	if number, ok := strings.CutSuffix(label, "kW"); ok {
		kw, err := strconv.ParseUint(number, 10, 11)
		return weight{outcome: outcomeOf(Power), value: Value(kw)}, err == nil
	}
	name, isMention := strings.CutPrefix(label, "says-")
	i := slices.IndexFunc(slots, func(s slot) bool { return s.name == name })
	if isMention {
		return weight{outcome: mentionOf(i)}, i >= 0
	}
	return weight{outcome: outcome(i)}, i >= 0
}

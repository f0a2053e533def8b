package ppocr

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/pictures/vinvote"
)

// symbols returns a frame in a VIN's alphabet. The model spreads a little doubt
// over every frame, however clear, and squaring takes that out.
func (f frame) symbols() frame {
	merged, total := frame{}, 0.0
	for r, p := range f {
		if r != blank {
			r = vinvote.Symbol(r)
		}
		merged[r] += p
	}
	for _, p := range merged {
		total += p * p
	}
	for r, p := range merged {
		if merged[r] = p * p / total; merged[r] < negligible {
			delete(merged, r)
		}
	}
	if len(merged) == 0 {
		return frame{' ': 1} // a Chinese character
	}
	return merged
}

// spellings returns the likeliest texts that the frames spell, in a VIN's
// alphabet. It is the prefix beam search of connectionist temporal
// classification: a text's probability is the sum over all the ways to spread it
// over the frames, where only a blank between them keeps two equal characters apart.
func spellings(frames []frame) map[string]float64 {
	const beamWidth = 40
	// A prefix is open while the next frame may go on with its last character.
	type prefix struct {
		text string
		open bool
	}
	beam := map[prefix]float64{{}: 1}
	for _, f := range frames {
		next := map[prefix]float64{}
		for r, q := range f.symbols() {
			for before, p := range beam {
				after := prefix{before.text, r != blank}
				s := string(r)
				if goesOn := (before.open || s == " ") && strings.HasSuffix(before.text, s); r != blank && !goesOn {
					after.text += s
				}
				next[after] += p * q
			}
		}
		ranked := slices.SortedFunc(maps.Keys(next), func(a, b prefix) int { return cmp.Or(cmp.Compare(next[b], next[a]), cmp.Compare(a.text, b.text)) })
		for _, unlikely := range ranked[min(len(ranked), beamWidth):] {
			delete(next, unlikely)
		}
		beam = next
	}
	texts := map[string]float64{}
	for end, p := range beam {
		texts[strings.TrimSpace(end.text)] += p
	}
	return texts
}

// Package vinvote decides which VIN a set of uncertain readings stands for, and whether that is sure.
//
// Each reading votes for the VINs that it holds, or would hold after a small
// repair. A vote is the reading's probability, times how likely the fault is,
// times how much the result looks like a real VIN. The winner is sure when it
// has enough votes, and far more than all its rivals together.
package vinvote

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Length is the number of characters in a VIN.
const Length = 17

const (
	// enough is the vote that a sure VIN needs, from each line that bears on it.
	enough = 0.55
	// lead is how many times the rivals' votes it needs.
	lead = 12
	// lesserRival is how much a rival of no known model counts against a winner of one: a misreading seldom makes a model.
	lesserRival = 0.1
	// worthOffering is the least vote, and the least share of the winner's, for which a person is asked to look.
	worthOffering, shareWorthOffering = 0.002, 0.03
	maxOffered                        = 3
)

// Result is the outcome of a vote.
type Result struct {
	// VINs are the likeliest, best first. There is only one when it is sure.
	VINs []string
	Sure bool
	// Strength is the winner's vote over what it needs, so a sure VIN has 1 or more.
	Strength float64
}

// Count takes, for each line, the probability of each way to read it, in [Symbol]s.
func Count(lines ...map[string]float64) Result {
	votes, witnesses, weights := map[string]float64{}, map[string]float64{}, weights{}
	for _, guesses := range lines {
		own := map[string]float64{}
		for text, probability := range guesses {
			for vin, likelihood := range weights.candidates(text) {
				own[vin] += probability * likelihood
			}
		}
		for vin, vote := range own {
			votes[vin] += vote
			witnesses[vin]++
		}
	}
	ranked := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b)) })
	if len(ranked) == 0 {
		return Result{}
	}
	best, rivals := votes[ranked[0]], 0.0
	for _, vin := range ranked[1:] {
		if weights.of(ranked[0]).hasModel && !weights.of(vin).hasModel {
			rivals += votes[vin] * lesserRival
		} else {
			rivals += votes[vin]
		}
	}
	strength := best / max(enough*witnesses[ranked[0]], lead*rivals)
	if strength >= 1 {
		return Result{ranked[:1], true, strength}
	}
	ranked = slices.DeleteFunc(ranked, func(vin string) bool { return votes[vin] < max(worthOffering, shareWorthOffering*best) })
	return Result{ranked[:min(len(ranked), maxOffered)], false, strength}
}

// Symbol returns the character of a VIN that r may be a reading of, or else a space.
func Symbol(r rune) rune {
	switch {
	case strings.ContainsRune("OQoq", r):
		return '0'
	case strings.ContainsRune("Iil", r):
		return '1'
	case '0' <= r && r <= '9' || 'A' <= r && r <= 'Z':
		return r
	case 'a' <= r && r <= 'z':
		return r - 'a' + 'A'
	}
	return ' '
}

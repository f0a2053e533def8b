package token

import "math/bits"

// longestCompared bounds the work that Distance does. No name is longer.
const longestCompared = 40

// Distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b. It gives up with limit+1 once past limit.
// Unlike plain Levenshtein distance it counts a swap, the commonest typo, as one.
func Distance(a []byte, b string, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit || len(b) > longestCompared {
		return limit + 1
	}
	// What the two start and end with takes no edit.
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	// Each letter that only one side has takes an edit, which rules out most pairs at a glance.
	var inA, inB uint64
	for _, c := range a {
		inA |= 1 << (c % 64)
	}
	for i := range len(b) {
		inB |= 1 << (b[i] % 64)
	}
	if max(bits.OnesCount64(inA&^inB), bits.OnesCount64(inB&^inA)) > limit {
		return limit + 1
	}
	var rows [3][longestCompared + 1]int16
	older, old, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		old[j] = int16(j)
	}
	for i := 1; i <= len(a); i++ {
		row[0] = int16(i)
		least := row[0]
		for j := 1; j <= len(b); j++ {
			cost := old[j-1]
			if a[i-1] != b[j-1] {
				cost = min(cost, old[j], row[j-1]) + 1
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost = min(cost, older[j-2]+1)
			}
			row[j], least = cost, min(least, cost)
		}
		if int(least) > limit {
			return limit + 1
		}
		older, old, row = old, row, older
	}
	return min(int(old[len(b)]), limit+1)
}

// Typos is how many slips a word of n letters can hold and still be recognised.
func Typos(n int) int {
	switch {
	case n < 4:
		return 0
	case n < 9:
		return 1
	}
	return 2
}

// Similarity is the share of letters that two texts have in place, or 0 if that is under 0.6.
func Similarity(a []byte, b string) float64 {
	longer := max(len(a), len(b))
	limit := longer * 2 / 5
	d := Distance(a, b, limit)
	if d > limit || longer == 0 {
		return 0
	}
	return 1 - float64(d)/float64(longer)
}

// Starts reports whether a name begins with typed, give or take some slips. The first letter must be right.
func Starts(name string, typed []byte, slips int) bool {
	if len(typed) <= len(name) && name[:len(typed)] == string(typed) {
		return true
	}
	for n := max(len(typed)-slips, 1); slips > 0 && n <= min(len(typed)+slips, len(name)) && name[0] == typed[0]; n++ {
		if Distance(typed, name[:n], slips) <= slips {
			return true
		}
	}
	return false
}

package vinvote

import "strings"

const alphabet = "0123456789ABCDEFGHJKLMNPRSTUVWXYZ"

// How likely each fault is, beside a reading that has none.
const (
	// A label such as "VIN" or an emblem runs into the start, or a word into the end.
	runsOn = 0.3
	// One more character at the end may as well be one too many in the middle.
	oneTooMany = 0.03
	// Glare or the picture's edge takes the first letter, or changes it.
	firstLost, firstWrong = 0.8, 0.1
	// A fault in the maker's code or in ZZZ has one repair, which the table shows.
	forcedSlip = 0.4
	// Elsewhere one repair in eleven fits the check digit by chance, so it can be offered but is never sure.
	otherSlip = 0.005
)

// lookAlikes are the groups of characters that a reader takes for each other.
const lookAlikes = "0D 0G 0U 8B 5S 2Z 7Z 6G 1T 1L 4A VW VY UV HM MN EF"

// candidates returns the VINs that a text may stand for, each with its likelihood.
func (w weights) candidates(text string) map[string]float64 {
	found := map[string]float64{}
	offer := func(vin string, likelihood float64) {
		if likelihood *= w.of(vin).weight; likelihood > found[vin] {
			found[vin] = likelihood
		}
	}
	characters, isEdge := join(text)
	for start := range len(characters) {
		if end := start + Length - 1; end <= len(characters) && isEdge[start] && isEdge[end] && isSerial(characters[start:end]) {
			w.mendLost(characters[start:end], offer)
		}
		end := start + Length
		if end > len(characters) || !isSerial(characters[start:end]) {
			continue
		}
		if !w.standsApart(characters[start:end], text, isEdge[start] && isEdge[end]) {
			continue
		}
		likelihood := 1.0
		if !isEdge[start] {
			likelihood *= runsOn
		}
		if !isEdge[end] && !isDigit(characters[end]) && !isEdge[end+1] {
			likelihood *= runsOn
		} else if !isEdge[end] {
			likelihood *= oneTooMany
		}
		offer(characters[start:end], likelihood)
		if likelihood == 1 {
			w.mendWrong(characters[start:end], offer)
		}
	}
	return found
}

// standsApart tells a VIN from other words and numbers, such as an address.
// The less the table knows of it, the more it must look like a word of its own.
func (w weights) standsApart(vin, text string, hasEdges bool) bool {
	switch v, isUnbroken := w.of(vin), strings.Contains(text, vin); {
	case v.hasModel:
		return true
	case v.hasMaker:
		return hasEdges || isUnbroken
	default:
		return hasEdges && isUnbroken
	}
}

// join returns a text without its spaces, and the positions at which a word starts or ends.
func join(text string) (characters string, isEdge map[int]bool) {
	words := strings.Fields(text)
	isEdge = map[int]bool{0: true}
	end := 0
	for _, word := range words {
		end += len(word)
		isEdge[end] = true
	}
	return strings.Join(words, ""), isEdge
}

// isSerial reports whether a text ends in four digits, as ISO 3779 has every VIN do.
func isSerial(text string) bool { return strings.Trim(text[len(text)-4:], "0123456789") == "" }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// mendLost offers the VINs of which 16 characters were read. A reader tends to
// see ZZ for ZZZ. No other lost character can be told from the rest.
func (w weights) mendLost(text string, offer func(string, float64)) {
	if !w.of(text + "0").hasMaker { // or else it is the end that is lost
		w.mendFirst(text, firstLost, offer)
	}
	if vin := text[:3] + "Z" + text[3:]; hasFiller(vin) && w.of(vin).hasModel {
		offer(vin, forcedSlip)
	}
}

// mendFirst tries every first letter. Some always fit the check digit, so only a known model counts.
func (w weights) mendFirst(rest string, likelihood float64, offer func(string, float64)) {
	for _, first := range alphabet {
		if vin := string(first) + rest; w.of(vin).hasModel {
			offer(vin, likelihood)
		}
	}
}

// mendWrong offers the VINs that differ from a text in one character, and are far more like a VIN.
func (w weights) mendWrong(text string, offer func(string, float64)) {
	better := func(vin string, likelihood float64) {
		if w.of(vin).weight > 10*w.of(text).weight {
			offer(vin, likelihood)
		}
	}
	if !w.of(text).hasMaker {
		w.mendFirst(text[1:], firstWrong, better)
	}
	if vin := text[:3] + "ZZZ" + text[6:]; hasBrokenFiller(text) && w.of(vin).hasModel {
		better(vin, forcedSlip)
	}
	for pair := range strings.FieldsSeq(lookAlikes) {
		for i := range Length {
			side := strings.IndexByte(pair, text[i])
			if side < 0 {
				continue
			}
			if vin := text[:i] + string(pair[1-side]) + text[i+1:]; i < 3 && !w.of(text).hasModel && w.of(vin).hasModel {
				offer(vin, forcedSlip)
			} else {
				better(vin, otherSlip)
			}
		}
	}
}

package column

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// The columns that matching adds to a list, which are read back.
const (
	MatchStatus   = "status"
	MatchTrim     = "trim_id"
	MatchProvider = "trim_provider"
	// MatchAnswer is where a person answers the question, and MatchAnswered holds the earlier answers.
	MatchAnswer   = "answer"
	MatchAnswered = "answered"
	// AnswerSeparator parts those.
	AnswerSeparator = " > "
)

// MatchColumns returns all that matching adds, in order, but for those of the facts.
func MatchColumns() []string {
	return []string{MatchStatus, "confidence", "matched_make", "matched_model", "matched_trim", MatchTrim, MatchProvider, "question", "note", MatchAnswer, MatchAnswered}
}

// FactPrefix starts the names of the columns of facts.
const FactPrefix = "fact_"

// Matched has the position of each column that matching added to a list, by its name without a suffix.
type Matched map[string]int

// FindMatched returns none for a list that was not matched. A list's own "status"
// or "note" stands to the left of ours, which then has a suffix, as in "status_2".
func FindMatched(header []string) Matched {
	found, names := Matched{}, MatchColumns()
	for i, name := range header {
		name = strings.ToLower(strings.TrimSpace(name))
		if cut := strings.LastIndexByte(name, '_'); cut > 0 {
			if _, err := strconv.Atoi(name[cut+1:]); err == nil {
				name = name[:cut]
			}
		}
		if slices.Contains(names, name) || strings.HasPrefix(name, FactPrefix) {
			found[name] = i
		}
	}
	for _, name := range []string{MatchStatus, "matched_trim", MatchTrim} {
		if _, ok := found[name]; !ok {
			return nil
		}
	}
	// A person may have deleted some of ours, and the list's own must not stand in for them.
	for _, name := range []string{"confidence", "question", "note"} {
		if found[name] < found[MatchStatus] {
			delete(found, name)
		}
	}
	return found
}

// Hide returns the header with the names of the added columns blanked.
func (m Matched) Hide(header []string) []string {
	header = slices.Clone(header)
	for _, i := range m {
		header[i] = ""
	}
	return header
}

func (m Matched) cell(cells []string, name string) string {
	if i, ok := m[name]; ok {
		return Tidy(cells[i])
	}
	return ""
}

// Trim returns a row's trim, unless that was only a guess.
func (m Matched) Trim(cells []string) vehicle.TrimRef {
	if id := m.cell(cells, MatchTrim); id != "" && strings.EqualFold(m.cell(cells, MatchStatus), "high_confidence_match") {
		return vehicle.TrimRef{Provider: m.cell(cells, MatchProvider), ID: id}
	}
	return vehicle.TrimRef{}
}

// Names returns the make and model of that trim.
func (m Matched) Names(cells []string) (maker, model string) {
	if m.Trim(cells).ID == "" {
		return "", ""
	}
	return m.cell(cells, "matched_make"), m.cell(cells, "matched_model")
}

// Answers returns a row's earlier answers, and then the new one.
func (m Matched) Answers(cells []string) []string {
	if m == nil {
		return nil
	}
	answers := append(strings.Split(m.cell(cells, MatchAnswered), AnswerSeparator), m.cell(cells, MatchAnswer))
	return slices.DeleteFunc(answers, func(answer string) bool { return answer == "" })
}

package mcpadapter

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// joinWords joins the words that are not empty.
func joinWords(words ...string) string { return joinGiven(" ", words) }

// joinLines joins the lines that are not empty.
func joinLines(lines ...string) string { return joinGiven("\n", lines) }

func joinGiven(separator string, texts []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), separator)
}

// oneLine joins texts with single spaces, so that a seller's line break cannot pass for another car.
func oneLine(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

// labelled returns a value after its label, or "" for a zero value.
func labelled[T comparable](label string, value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprint(label, " ", value)
}

// amountText shows cents only where there are some.
func amountText(amount float64) string { return strings.TrimSuffix(fmt.Sprintf("%.2f", amount), ".00") }

func warningLine(warning string) string { return "Warning: " + oneLine(warning) + "." }

// jsonOf is for a value that holds only strings and booleans, or was read from JSON, and so cannot fail.
func jsonOf(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

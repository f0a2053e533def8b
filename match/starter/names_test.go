package starter_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

// The measurements must tell which of the starter's models a text names without
// asking the matcher. They compare plain words, from the start of the text.

// rowsByModel returns a country's rows by the key of their model.
func rowsByModel(t *testing.T, country string) map[string][]vehicle.Trim {
	models := map[string][]vehicle.Trim{}
	for _, row := range walk(t, starter.Catalog(), country) {
		key := modelKey(row.Make, row.Model)
		models[key] = append(models[key], row)
	}
	return models
}

// longestModel returns the key of the longest model that the text begins with, or "".
func longestModel(models map[string][]vehicle.Trim, text string) string {
	var key, longest string
	for _, word := range modelWords(text) {
		if key += word; models[key] != nil {
			longest = key
		}
	}
	if longest == "" && strings.HasPrefix(key, "mini") {
		return miniModel(key)
	}
	return longest
}

// miniModel allows for MINI's habit of naming the engine first, as in "MINI
// Cooper S Countryman", and the hatchback not at all.
func miniModel(key string) string {
	for _, body := range []string{"countryman", "clubman", "paceman", "convertible"} {
		if strings.Contains(strings.ReplaceAll(key, "cabrio", "convertible"), body) {
			return "mini" + body
		}
	}
	return "minihatch"
}

func modelKey(makeName, model string) string {
	return strings.Join(modelWords(makeName+" "+model), "")
}

// modelInBadge finds the 3 in "BMW 320d" and the C in "Mercedes C220".
var modelInBadge = regexp.MustCompile(`^(bmw-)m?(\d)(?:\d\d|er)[a-z]*|^(mercedes-(?:benz-)?)([a-z]+)\d+[a-z]*`)

// modelWords drops what differs between "Mercedes-Benz C-Class" and
// "MERCEDES Classe C", or between "Mazda Mazda3" and "Mazda 3".
func modelWords(text string) []string {
	slug := modelInBadge.ReplaceAllString(strings.ReplaceAll(starter.Slug("", text), ".", ""), "$1$2$3$4")
	var words []string
	for word := range strings.SplitSeq(slug, "-") {
		switch word {
		case "benz", "class", "classe", "clase", "klasse", "serie", "series", "automobiles", "motor", "motors", "all", "new", "1500":
			continue
		case "vauxhall":
			word = "opel"
		case "vw":
			word = "volkswagen"
		}
		if len(words) > 0 {
			word = strings.TrimPrefix(word, words[0])
		}
		words = append(words, word)
	}
	return words
}

package token

import (
	"bytes"
	"strings"

	"github.com/lithammer/fuzzysearch/fuzzy"
)

const vowels = "aeiou"

// LooksShortened reports whether a word has lost its vowels, as in dealers' systems: "hghln", "bsns".
func LooksShortened(typed []byte) bool {
	const shortest = 4
	return len(typed) >= shortest && !bytes.ContainsAny(typed[1:], vowels)
}

// Dropped counts the consonants that were left out of a word to give typed. It is
// -1 unless typed has the word's letters in order, and two thirds of its consonants.
func Dropped(typed []byte, word string) int {
	if len(word) <= len(typed) || typed[0] != word[0] || !fuzzy.Match(string(typed), word) {
		return -1
	}
	consonants := 1
	for _, c := range word[1:] {
		if !strings.ContainsRune(vowels, c) {
			consonants++
		}
	}
	if 3*len(typed) < 2*consonants {
		return -1
	}
	return consonants - len(typed)
}

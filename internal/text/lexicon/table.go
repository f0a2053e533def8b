package lexicon

import (
	"math/bits"

	"github.com/trimline-go/trimline/internal/text/token"
)

// table is a fixed hash table with linear probing. Its keys are hashes already,
// which a Go map would hash again, and reading a text is mostly look-ups.
type table[T Phrase | Cue] struct {
	entries []entry[T]
	shift   int
}

type entry[T Phrase | Cue] struct {
	key    token.Key
	phrase *T
}

func newTable[T Phrase | Cue](phrases map[token.Key]*T) table[T] {
	size := bits.Len(uint(3 * len(phrases) / 2)) // A fuller table is probed longer, and an emptier one misses the cache.
	t := table[T]{make([]entry[T], 1<<size), 64 - size}
	for key, phrase := range phrases {
		*t.place(key) = entry[T]{key, phrase}
	}
	return t
}

// place returns the entry that holds a key, or the empty one where it would go.
func (t *table[T]) place(key token.Key) *entry[T] {
	const mix = 0x9E3779B97F4A7C15 // FNV's top bits hardly depend on the last letter
	for i := int(key * mix >> t.shift); ; i = (i + 1) & (len(t.entries) - 1) {
		if e := &t.entries[i]; e.key == key || e.key == 0 {
			return e
		}
	}
}

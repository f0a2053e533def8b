package token

// Key identifies folded text by its 64-bit FNV-1a hash. Gaps are not hashed,
// so "S tronic", "S-Tronic" and "stronic" have one key, and words from
// different catalogues compare as integers with no shared dictionary to lock.
type Key uint64

// Seed is the key of the empty text.
const Seed Key = 14695981039346656037

const prime = 1099511628211

// Add returns the key of k's text followed by more.
func (k Key) Add(more []byte) Key {
	for _, c := range more {
		k = (k ^ Key(c)) * prime
	}
	return k
}

// KeyOf returns the key of text as it was typed.
func KeyOf(text string) Key { return Seed.Add([]byte(Fold(text))) }

// Then returns a key for two words in a row. Unlike [Key.Add] it tells "a t" from "at".
func (k Key) Then(next Key) Key { return k*prime ^ next }

// Sieve is a set of keys that may err only towards yes. It is small enough to stay in the
// processor's cache, so it spares most words of a title the look-up in a table that is not.
type Sieve [256]uint64

// Add puts a key in the set.
func (s *Sieve) Add(k Key) { s[k>>6%256] |= 1 << (k % 64) }

// MayHave reports whether a key may be in the set.
func (s *Sieve) MayHave(k Key) bool { return s[k>>6%256]>>(k%64)&1 != 0 }

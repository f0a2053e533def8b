package vehicle

import "github.com/trimline-go/trimline/internal/text/advert"

// NormalizePlate returns a number plate of any country in the one form in which
// plates are compared: its letters and digits, in upper case. "fg 123 hk" and
// "FG-123-HK" are both "FG123HK".
//
// Two German plates can share that form, as M-AB 123 and MA-B 123 do.
func NormalizePlate(plate string) string { return advert.CompactPlate(plate) }

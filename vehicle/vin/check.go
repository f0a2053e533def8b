package vin

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/checkdigit"
)

const (
	length = 17
	// maxTextBytes leaves room for a VIN with any amount of spacing that a person types.
	maxTextBytes = 256
)

// clean undoes the ways in which people write a VIN to make it readable.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isAlphanumeric(r):
			return r
		case unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf):
			return -1
		}
		return unicode.ToUpper(r)
	}, text)
}

func isAlphanumeric(r rune) bool { return '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' }

// lookAlike returns the digit that a letter which no VIN holds is mistaken for.
func lookAlike(r rune) rune {
	switch r {
	case 'I':
		return '1'
	case 'O', 'Q':
		return '0'
	}
	return r
}

// malformed says why text cannot be a VIN, or returns "".
func malformed(vin string) string {
	if n := utf8.RuneCountInString(vin); n != length {
		return fmt.Sprintf("a VIN has %d characters, and this has %d", length, n)
	}
	for i, r := range vin {
		if digit := lookAlike(r); digit != r {
			return fmt.Sprintf("a VIN never holds I, O or Q, so the %c at position %d may be a %c", r, i+1, digit)
		}
		if !isAlphanumeric(r) {
			return fmt.Sprintf("a VIN holds only letters and digits, not %q (position %d)", r, i+1)
		}
	}
	return ""
}

// wrongCheckDigit says how a well-formed VIN fails a mandatory check, or returns "".
func wrongCheckDigit(vin string) string {
	if vin[8] == checkdigit.Of(vin) || !checkIsMandatory(vin) {
		return ""
	}
	return fmt.Sprintf("a character is mistyped: the check digit (position 9) is %c, but the rest give %c", vin[8], checkdigit.Of(vin))
}

// checkIsMandatory reports whether a VIN is from North America or China and made for that market.
func checkIsMandatory(vin string) bool {
	_, country := origin(vin)
	switch country {
	case "United States", "Canada", "Mexico", "China":
		return !hasFiller(vin) && !builtForEurope(vin)
	}
	return false
}

// builtForEurope reports whether a European scheme says that the VIN has no check digit.
func builtForEurope(vin string) bool {
	m := findMaker(vin)
	return m != nil && findings{}.withModels(m.european(), 0, vin).only(checkField) != ""
}

// hasFiller reports whether a VIN has the ZZZ that the Volkswagen group writes
// where North America requires a description of the car.
func hasFiller(vin string) bool { return vin[3:6] == "ZZZ" }

package vehicle

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trimline-go/trimline/internal/country"
)

const maxTenantBytes = 128

// Class tells cars from vans.
type Class string

// The vehicle classes.
const (
	ClassCar Class = "car"
	ClassLCV Class = "lcv" // light commercial vehicles
)

// Scope says whose data a call may see, and for which market. It goes with
// every catalogue, stock and store call. The zero Scope is valid: the unnamed
// tenant, no particular country, cars.
type Scope struct {
	// Tenant is the dealer or company, in up to 128 bytes. Tenants never see each other's data.
	Tenant string `json:"tenant,omitempty"`
	// Country is a two-letter code of ISO 3166-1, such as it or nl, or empty for any.
	// The United Kingdom is "uk".
	Country string `json:"country,omitempty"`
	// Class defaults to [ClassCar].
	Class Class `json:"vehicleClass,omitempty"`
}

// Normalize returns the scope with its country and class in lower case, "gb"
// read as "uk", and the class filled in. An unknown country or class, or a
// tenant that is too long or not plain text, is an [ErrInvalid].
func (s Scope) Normalize() (Scope, error) {
	code := country.Of(s.Country).Code
	if code == "" && strings.TrimSpace(s.Country) != "" {
		return Scope{}, fmt.Errorf("%w: unknown country %.40q; use a two-letter code such as it, uk or nl", ErrInvalid, s.Country)
	}
	s.Country = code
	switch class := Class(strings.ToLower(strings.TrimSpace(string(s.Class)))); class {
	case "", ClassCar:
		s.Class = ClassCar
	case ClassLCV:
		s.Class = ClassLCV
	default:
		return Scope{}, fmt.Errorf("%w: unknown vehicle class %.40q; use car or lcv", ErrInvalid, s.Class)
	}
	if len(s.Tenant) > maxTenantBytes || !utf8.ValidString(s.Tenant) || strings.ContainsFunc(s.Tenant, unicode.IsControl) {
		return Scope{}, fmt.Errorf("%w: a tenant is plain text of at most %d bytes", ErrInvalid, maxTenantBytes)
	}
	return s, nil
}

package evidence

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// The sizes of a page of summaries or revisions.
const (
	DefaultLimit = 20
	MaxLimit     = 100
)

// Reader serves one tenant's records. A bad argument is a [vehicle.ErrInvalid],
// and a car, revision or observation that it lacks is a [vehicle.ErrNotFound].
type Reader interface {
	// Summaries lists cars in the order of their VINs. Past the end, the page is empty.
	Summaries(ctx context.Context, scope vehicle.Scope, req ListRequest) (Page, error)
	// Current returns a car's newest revision.
	Current(ctx context.Context, scope vehicle.Scope, vin string) (Revision, error)
	// History returns a car's revisions, newest first. Finding none is an error
	// only for a request without Before.
	History(ctx context.Context, scope vehicle.Scope, req HistoryRequest) ([]Revision, error)
	// Revision returns one revision of a car.
	Revision(ctx context.Context, scope vehicle.Scope, vin string, number int) (Revision, error)
	// Observation returns an observation that has passed [Observation.Verify].
	Observation(ctx context.Context, scope vehicle.Scope, id string) (Observation, error)
}

// ListRequest selects a page of summaries.
type ListRequest struct {
	// Limit defaults to [DefaultLimit] and may be up to [MaxLimit].
	Limit  int
	Offset int
}

// Normalize returns the request with its default filled in, or a [vehicle.ErrInvalid].
func (r ListRequest) Normalize() (ListRequest, error) {
	if r.Offset < 0 {
		return ListRequest{}, fmt.Errorf("%w: the offset is 0 or more", vehicle.ErrInvalid)
	}
	var err error
	r.Limit, err = normalizeLimit(r.Limit)
	return r, err
}

// HistoryRequest selects a page of one car's revisions.
type HistoryRequest struct {
	VIN string
	// Limit defaults to [DefaultLimit] and may be up to [MaxLimit].
	Limit int
	// Before, unless it is 0, keeps only the revisions with a lower number.
	Before int
}

// Normalize returns the request with its VIN normalised and its default filled
// in, or a [vehicle.ErrInvalid].
func (r HistoryRequest) Normalize() (HistoryRequest, error) {
	if r.Before < 0 {
		return HistoryRequest{}, fmt.Errorf("%w: revisions count from 1", vehicle.ErrInvalid)
	}
	var err error
	if r.VIN, err = NormalizeVIN(r.VIN); err != nil {
		return HistoryRequest{}, err
	}
	r.Limit, err = normalizeLimit(r.Limit)
	return r, err
}

func normalizeLimit(limit int) (int, error) {
	if limit < 0 || limit > MaxLimit {
		return 0, fmt.Errorf("%w: the limit is from 1 to %d", vehicle.ErrInvalid, MaxLimit)
	}
	return cmp.Or(limit, DefaultLimit), nil
}

// Page is one page of summaries.
type Page struct {
	Items []Summary `json:"items"`
	// Total counts the cars on all pages.
	Total  int `json:"total"`
	Limit  int `json:"limit"`
	Offset int `json:"offset"`
	// Disclaimer is set when an item is synthetic.
	Disclaimer string `json:"disclaimer,omitempty"`
}

// NewPage returns the page that answers a normalised request, with its disclaimer.
func NewPage(req ListRequest, items []Summary, total int) Page {
	page := Page{Items: append([]Summary{}, items...), Total: total, Limit: req.Limit, Offset: req.Offset}
	if slices.ContainsFunc(items, func(s Summary) bool { return s.Synthetic }) {
		page.Disclaimer = SyntheticNotice
	}
	return page
}

const (
	digits            = "0123456789"
	lowerCase         = "abcdefghijklmnopqrstuvwxyz"
	observationIDForm = "1 to 128 letters, digits, underscores, colons and hyphens"
	fieldNameForm     = "1 to 64 lower-case letters, digits and underscores"
)

// NormalizeVIN trims a VIN and puts it in upper case, or returns a
// [vehicle.ErrInvalid]. It asks for no check digit, since many European VINs have none.
func NormalizeVIN(vin string) (string, error) {
	vin = strings.TrimSpace(vin)
	if len(vin) != 17 || !consistsOf(vin, digits+"ABCDEFGHJKLMNPRSTUVWXYZabcdefghjklmnprstuvwxyz", 17) {
		return "", fmt.Errorf("%w: a VIN is 17 letters and digits, without I, O or Q", vehicle.ErrInvalid)
	}
	return strings.ToUpper(vin), nil
}

// NormalizeObservationID trims an observation's id, or returns a [vehicle.ErrInvalid].
func NormalizeObservationID(id string) (string, error) {
	if id = strings.TrimSpace(id); !isObservationID(id) {
		return "", fmt.Errorf("%w: an observation id is %s", vehicle.ErrInvalid, observationIDForm)
	}
	return id, nil
}

// NormalizeField trims a field's name and puts it in lower case, or returns a
// [vehicle.ErrInvalid].
func NormalizeField(name string) (string, error) {
	if name = strings.ToLower(strings.TrimSpace(name)); !isFieldName(name) {
		return "", fmt.Errorf("%w: a field name is %s", vehicle.ErrInvalid, fieldNameForm)
	}
	return name, nil
}

func isObservationID(s string) bool {
	return consistsOf(s, digits+lowerCase+"ABCDEFGHIJKLMNOPQRSTUVWXYZ_:-", 128)
}

func isFieldName(s string) bool {
	return s != "" && len(s) <= 64 && !strings.ContainsFunc(s, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' })
}

func consistsOf(s, alphabet string, maxLength int) bool {
	return s != "" && len(s) <= maxLength && strings.TrimLeft(s, alphabet) == ""
}

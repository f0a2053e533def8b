package vehicle

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
)

// Status says whether a vehicle can be bought. The empty status means [Available].
// Unlike the other enums it is closed: [Vehicle.Normalize] refuses any other value.
type Status string

// The statuses.
const (
	Available Status = "AVAILABLE"
	Reserved  Status = "RESERVED"
	Sold      Status = "SOLD"
)

//go:embed statuses.txt
var statusesText string

// statusPhrase is a phrase of statuses.txt, as [spacedWords] gives it.
type statusPhrase struct {
	words  string
	status Status
}

var statusPhrases = sync.OnceValue(func() (all []statusPhrase) {
	for line := range strings.Lines(statusesText) {
		if status, phrases, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
			for phrase := range strings.SplitSeq(phrases, ",") {
				all = append(all, statusPhrase{spacedWords(phrase), Status(status)})
			}
		}
	}
	return all
})

func spacedWords(text string) string {
	return " " + strings.Join(token.Words(text, token.Glued), " ") + " "
}

// ParseStatus is like [ParseFuel] for a text such as "Venduta", "Sale pending" or "In stock".
func ParseStatus(text string) (Status, error) {
	if len(text) <= MaxTextBytes {
		if lexicon.Blank(strings.TrimSpace(text)) {
			return "", nil
		}
		words := spacedWords(text)
		for _, p := range statusPhrases() {
			if strings.Contains(words, p.words) {
				return p.status, nil
			}
		}
	}
	return "", fmt.Errorf("%w: %.40q is not a known status; use available, reserved or sold", ErrInvalid, text)
}

// DaysInStock counts the days from StockedOn, or else from CreatedAt, to the day
// of sale, or else to now. Days are those of UTC. It is 0 for a vehicle that has neither.
func (v Vehicle) DaysInStock(now time.Time) int {
	first, err := time.Parse(time.DateOnly, cmp.Or(v.StockedOn, v.CreatedAt.UTC().Format(time.DateOnly)))
	if err != nil || first.IsZero() {
		return 0
	}
	if sold, err := time.Parse(time.DateOnly, v.SoldOn); err == nil {
		now = sold
	}
	return max(0, int(now.Sub(first).Hours()/24))
}

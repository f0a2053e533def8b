package sqlstock

import (
	"slices"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// origin is how a car's values came about. It stays with the row because the
// VIN, and with it the car's evidence, may come later.
type origin struct {
	Description string       `json:"description,omitempty"`
	Trim        vehicle.Trim `json:"trim,omitzero"`
	Confidence  float64      `json:"confidence,omitempty"`
	// Entered names the parts that the dealer gave, which no feed changes.
	Entered []string `json:"entered,omitempty"`
	// Inferred names those that nobody stated, which give way to anybody who does.
	Inferred []string `json:"inferred,omitempty"`
}

// witness reconciles the evidence about a car that is about to be written, given
// the claim of whoever changed it, if any. Old is the zero car for a new one.
func (w *writer) witness(old, c car, news ...evidence.Claim) (pending, error) {
	if !w.keepsEvidence(c.VIN) {
		return pending{}, nil
	}
	claims, err := w.claims(old, c, news)
	if err != nil {
		return pending{}, err
	}
	record, err := w.storedRecord(c.VIN)
	if err != nil {
		return pending{}, err
	}
	return w.reconcile(record, w.now, claims)
}

// claims returns all that is new about a car. It reads the database only for a car that has an id.
func (w *writer) claims(old, c car, news []evidence.Claim) (claims []evidence.Claim, err error) {
	if c.VIN != old.VIN {
		if claims, err = w.everythingSaid(c); err != nil {
			return nil, err
		}
	}
	for _, claim := range news {
		// An amendment adds nothing to the dealer's whole entry. A feed's row replaces its last.
		said := slices.IndexFunc(claims, func(c evidence.Claim) bool { return c.Source == claim.Source })
		switch {
		case said < 0:
			claims = append(claims, claim)
		case claim.Source != evidence.SourceDealer:
			claims[said] = claim
		}
	}
	return claims, nil
}

// note records a claim about a car whose row stays as it is.
func (w *writer) note(c car, claim evidence.Claim) error {
	change, err := w.witness(c, c, claim)
	w.record(change)
	return err
}

// keepsEvidence is false for a car without a VIN, or with an old one's chassis number.
func (w *writer) keepsEvidence(vin string) bool {
	_, err := evidence.NormalizeVIN(vin)
	return err == nil && !w.opts.NoEvidence && !w.trial
}

// everythingSaid returns the claims of all a car's sources, for a VIN that is new to it.
func (w *writer) everythingSaid(c car) ([]evidence.Claim, error) {
	claims := c.dealersClaims()
	if w.opts.DecodeVIN != nil {
		if decoded := evidence.FromVIN(w.opts.DecodeVIN(c.VIN)); len(decoded.Fields) > 0 {
			claims = append(claims, decoded)
		}
	}
	if c.ID == 0 {
		return claims, nil
	}
	var source string
	var document []byte
	err := w.each(`SELECT source, document FROM trimline_feed_rows WHERE vehicle_id = $1`, args{c.ID}, args{&source, &document}, func() error {
		v, err := decode[vehicle.Vehicle](document)
		claims = append(claims, evidence.FromFeed(source, string(document), v))
		return err
	})
	return claims, err
}

// dealersClaims returns the description, the catalogue's trim and what the dealer entered besides.
func (c car) dealersClaims() []evidence.Claim {
	var claims []evidence.Claim
	if text := c.origin.Description; text != "" {
		hints, _ := vehicle.Parse(text) // a text that cannot be read is kept all the same, and states nothing
		claims = append(claims, evidence.FromDescription(text, hints))
	}
	if c.origin.Trim.ID != "" {
		claims = append(claims, evidence.FromTrim(c.origin.Trim, c.origin.Confidence))
	}
	if len(c.origin.Entered) == 0 {
		return claims
	}
	return append(claims, evidence.FromEntry(parts.Pick(&c.Vehicle, c.origin.Entered...), claims...))
}

package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

const resolutionRule = "resolution-v1"

// Rules say how far each source is believed. The zero value holds the defaults.
type Rules struct {
	// Authority replaces the default authority, from 0 to 100, of a source or of
	// a family of sources. The defaults are listed with [SourceVIN]; besides, an
	// external pipeline's NHTSA_VPIC has 100, and its DEALER_FEED, PPSR_SYNTHETIC,
	// STOLEN_SYNTHETIC and WRITEOFF_SYNTHETIC have 60. Any other source has 0,
	// which means that its observations are kept but offer no values.
	Authority map[Source]int
	// Synthetic marks every new observation as demonstration data.
	Synthetic bool
}

func (r Rules) authority(s Source) int {
	if authority, ok := r.Authority[s]; ok {
		return authority
	}
	if authority, ok := r.Authority[s.family()]; ok {
		return authority
	}
	return s.defaultAuthority()
}

// standing returns what is left of the claims, by source and then id, once each
// source's newer ones have superseded its older ones. Claims retrieved at the
// same instant all stand: a register that returns two records has said both.
func standing(claims []Claim) []Claim {
	left := make([]Claim, 0, len(claims))
	for _, c := range claims {
		if c, ok := c.after(claims); ok {
			c.RawPayload = ""
			left = append(left, c)
		}
	}
	slices.SortFunc(left, func(a, b Claim) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
	})
	return left
}

// after returns the part of the claim that none of the others supersedes. A
// whole claim stays even when amendments have replaced all its fields, since it
// still supersedes anything older that arrives late.
func (c Claim) after(others []Claim) (_ Claim, stands bool) {
	for _, newer := range others {
		if newer.Source != c.Source || !newer.RetrievedAt.After(c.RetrievedAt) {
			continue
		}
		if !newer.Partial {
			return Claim{}, false
		}
		c.Fields = maps.Clone(c.Fields)
		for field := range newer.Fields {
			delete(c.Fields, field)
		}
	}
	return c, !c.Partial || len(c.Fields) > 0
}

// offer is one claim's value for one field.
type offer struct {
	field     string
	value     Value
	authority int
	claim     *Claim
}

// offers returns every value that the claims state, by field, and within a
// field in the order of the claims.
func (r Rules) offers(claims []Claim) []offer {
	all := make([]offer, 0, 32)
	for i := range claims {
		c := &claims[i]
		full := r.authority(c.Source)
		if full == 0 {
			continue
		}
		authority := int(math.Round(float64(full) * (1 - c.Doubt)))
		for field, value := range c.Fields {
			if !value.IsZero() {
				all = append(all, offer{field, value, authority, c})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b offer) int { return strings.Compare(a.field, b.field) })
	return all
}

// reconcile turns standing claims into a revision that has no number yet.
func (r Rules) reconcile(vin string, claims []Claim, asOf time.Time) Revision {
	offers := r.offers(claims)
	rev := Revision{
		VIN: vin, AsOf: asOf, PublishedAt: asOf, Conflicts: []Conflict{},
		Fields:     make(Fields, len(offers)),
		Provenance: make(map[string][]Provenance, len(offers)),
	}
	if slices.ContainsFunc(offers, func(o offer) bool { return o.claim.Synthetic }) {
		rev.SyntheticNotice = SyntheticNotice
	}
	components := make(map[string]Components, len(offers))
	for len(offers) > 0 {
		n := 1
		for n < len(offers) && offers[n].field == offers[0].field {
			n++
		}
		components[offers[0].field] = rev.resolve(offers[:n])
		offers = offers[n:]
	}
	rev.Confidence = rate(components)
	rev.MaterialHash = rev.materialHash()
	return rev
}

// resolve settles one field and returns the components of its score.
func (r *Revision) resolve(offers []offer) Components {
	if offers[0].field == fieldModel {
		offers = withoutFamilyName(r.VIN, offers)
	}
	camps := campsOf(offers, r.Fields[fieldMake]) // fields come in order, so the make is settled before the model
	winners, contested := camps[0], len(camps) > 1
	best := winners[0]
	if contested {
		conflict := conflictOf(offers, best, camps[1][0])
		r.Conflicts = append(r.Conflicts, conflict)
		if conflict.State == Unresolved {
			return Components{}
		}
	}
	links, fresh := make([]Provenance, 0, len(winners)), 0
	for _, o := range offers {
		if slices.Contains(winners, o) {
			links = append(links, o.claim.provenance())
			fresh = max(fresh, freshness(r.AsOf.Sub(o.claim.RetrievedAt)))
		}
	}
	r.Fields[best.field], r.Provenance[best.field] = best.value, links
	return Components{Authority: best.authority, Agreement: agreement(len(winners), contested), Freshness: fresh, Validation: 100}
}

// campsOf groups the offers that all agree with each other. The strongest camp
// comes first, and within a camp the strongest offer, whose spelling is used.
func campsOf(offers []offer, maker Value) [][]offer {
	if len(offers) == 1 {
		return [][]offer{offers}
	}
	ranked := slices.Clone(offers)
	slices.SortStableFunc(ranked, func(a, b offer) int { return b.authority - a.authority })
	var camps [][]offer
	for _, o := range ranked {
		var agreed Value // names are costly to compare, and most members repeat one
		disagrees := func(member offer) bool {
			if member.value != agreed && !agree(o.field, member.value, o.value, maker) {
				return true
			}
			agreed = member.value
			return false
		}
		if i := slices.IndexFunc(camps, func(camp []offer) bool { return !slices.ContainsFunc(camp, disagrees) }); i >= 0 {
			camps[i] = append(camps[i], o)
		} else {
			camps = append(camps, []offer{o})
		}
	}
	return camps
}

func conflictOf(offers []offer, best, rival offer) Conflict {
	c := Conflict{Field: best.field, RuleVersion: resolutionRule}
	for _, o := range offers {
		c.Candidates = append(c.Candidates, Candidate{Field: o.field, Value: o.value, Provenance: o.claim.provenance()})
	}
	if best.authority == rival.authority {
		c.State = Unresolved
		c.Rationale = fmt.Sprintf("Observations of equal authority (%d) disagree, so no value is chosen.", best.authority)
		return c
	}
	c.State, c.Winner = Resolved, best.value
	c.Rationale = fmt.Sprintf("%s (authority %d) outranks %s (%d).", best.claim.Source, best.authority, rival.claim.Source, rival.authority)
	return c
}

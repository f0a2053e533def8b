package sqlstock

import (
	"fmt"
	"maps"
	"slices"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// packedRevision is a revision as it is stored. A revision names each field in four
// maps, and repeats a few links under every one; as a list it is much smaller, and quicker to write.
type packedRevision struct {
	evidence.Revision
	Links  []evidence.Provenance `json:"links"`
	Packed []packedField         `json:"packed,omitempty"`
	// Up to schema 3 the revision has its values and scores, and these have the rest of each field.
	Support map[string][]int  `json:"support,omitempty"`
	Parts   map[string][4]int `json:"parts,omitempty"`
}

type packedField struct {
	Name  string         `json:"n"`
	Value evidence.Value `json:"v,omitzero"`
	Score int            `json:"s"`
	// Parts are the score's components, and Support has indexes into the links.
	Parts   [4]int `json:"p"`
	Support []int  `json:"l,omitempty"`
}

func pack(r *evidence.Revision) *packedRevision {
	p := &packedRevision{Revision: *r, Packed: make([]packedField, 0, len(r.Confidence.FieldComponents))}
	p.Fields, p.Provenance, p.Confidence.FieldScores, p.Confidence.FieldComponents = nil, nil, nil, nil
	for _, name := range slices.Sorted(maps.Keys(r.Confidence.FieldComponents)) { // in one order, so that two revisions differ little
		c := r.Confidence.FieldComponents[name]
		f := packedField{name, r.Fields[name], r.Confidence.FieldScores[name], [4]int{c.Authority, c.Agreement, c.Freshness, c.Validation}, nil}
		for _, link := range r.Provenance[name] {
			i := slices.Index(p.Links, link)
			if i < 0 {
				i, p.Links = len(p.Links), append(p.Links, link)
			}
			f.Support = append(f.Support, i)
		}
		p.Packed = append(p.Packed, f)
	}
	return p
}

func (p packedRevision) unpack() (evidence.Revision, error) {
	for name, parts := range p.Parts {
		p.Packed = append(p.Packed, packedField{name, p.Fields[name], p.Confidence.FieldScores[name], parts, p.Support[name]})
	}
	p.Fields, p.Provenance = evidence.Fields{}, map[string][]evidence.Provenance{}
	p.Confidence.FieldScores, p.Confidence.FieldComponents = map[string]int{}, map[string]evidence.Components{}
	for _, f := range p.Packed {
		if !f.Value.IsZero() {
			p.Fields[f.Name] = f.Value
		}
		p.Confidence.FieldScores[f.Name] = f.Score
		p.Confidence.FieldComponents[f.Name] = evidence.Components{Authority: f.Parts[0], Agreement: f.Parts[1], Freshness: f.Parts[2], Validation: f.Parts[3]}
		for _, i := range f.Support {
			if i < 0 || i >= len(p.Links) {
				return evidence.Revision{}, fmt.Errorf("%w: a stored revision is damaged", vehicle.ErrContract)
			}
			p.Provenance[f.Name] = append(p.Provenance[f.Name], p.Links[i])
		}
	}
	return p.Revision, nil
}

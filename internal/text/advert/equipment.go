package advert

import (
	"github.com/trimline-go/trimline/internal/text/equipment"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// Equipment returns the features that the text gives the car, and adds a span for the first mention of each.
func (a *Advert) Equipment() (all equipment.Set) {
	for i := equipment.Next(a.List, 0); i < len(a.Tokens); i = equipment.Next(a.List, i+1) {
		p, end := equipment.At(a.List, i)
		if p.Shows&^all == 0 {
			continue
		}
		if len(a.words) == 0 { // a plain title
			a.findCues()
		}
		if a.words[i].aside || a.until(comma, i, end-i) < end {
			continue
		}
		at := stretch{i, end}
		if shown := p.Shows &^ a.denied(at) &^ all; shown != 0 {
			all |= shown
			a.accept(&claim{role: lexicon.AsEquipment, stretch: at})
		} else {
			i = end - 1 // the words within it are denied too
		}
	}
	return all
}

// denied returns the features that the words around a phrase rule out: "no sunroof
// or sat nav", "Navi: nein", "leather steering wheel". A "no" after it may belong to what follows.
func (a *Advert) denied(at stretch) (denied equipment.Set) {
	const near = 3
	for i, unknown := at.from, 0; i > 0 && at.from-i < reach && unknown < 2 && !a.opensClause(i); {
		i--
		p, end := equipment.At(a.List, i)
		if p.Denies == equipment.All || at.from-i <= 1 {
			denied |= p.Denies
		}
		if end == i && !a.joins(i) && !a.isWithinEquipment(i) {
			unknown += 2
		}
	}
	for i := at.to; i < at.to+near && !a.opensClause(i); i++ {
		p, end := equipment.At(a.List, i)
		if p.Denies != equipment.All || i == at.to && (a.opensClause(end) || a.pause(i) == colon) {
			denied |= p.Denies
		}
		if p.Shows != 0 {
			break
		}
	}
	return denied
}

// joins reports whether token i is a small word that a denial reaches over, as in "pas de GPS" and "no sunroof or sat nav".
func (a *Advert) joins(i int) bool {
	cue := a.words[i].cue
	return cue != nil && (cue.Filler || cue.Before.Has(lexicon.AsAlternative))
}

// isWithinEquipment reports whether token i is part of a phrase for a feature or a denial that starts before it.
func (a *Advert) isWithinEquipment(i int) bool {
	const before = 3 // tokens of "doesn't come with"
	for from := max(i-before, 0); from < i; from++ {
		if p, end := equipment.At(a.List, from); end > i && (from == i-1 || p.Denies == equipment.All) {
			return true
		}
	}
	return false
}

package engine

import (
	"math"
	"slices"

	"github.com/trimline-go/trimline/internal/text/read"
)

// Presence is the probability that the catalogue has a trim for the text's car, if its unstated facts are as the trims give them.
func (k *Ranker) Presence() float64 {
	return Logistic(k.PresenceFeatures().Dot(k.weights))
}

// Logistic turns log odds into a probability.
func Logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// misfits says which feature of presence a conflict in each field counts towards.
var misfits = [read.Finish + 1]Feature{
	read.Year: misfitYear, read.Generation: misfitYear,
	read.Fuel: misfitEngine, read.Size: misfitEngine, read.Power: misfitEngine, read.Badge: misfitEngine,
	read.Gearbox: misfitBuild, read.Drive: misfitBuild, read.Body: misfitBuild, read.Doors: misfitBuild, read.Seats: misfitBuild,
	read.Variant: misfitWords, read.Finish: misfitWords,
}

// PresenceFeatures returns what presence is judged on: how ill the first of the
// sorted cars fits, by the weights that ranked it, and what no trim of its model has.
func (k *Ranker) PresenceFeatures() *Vector {
	const unit = -5 // of log odds, about one conflict
	top := k.Cars[0]
	found, sparse := *k.Compare(top.Family, top.Row), top.Family.sparseness
	v := &k.found
	*v = Vector{}
	for feature, n := range found[:FirstOfMarket] {
		if about := &features[feature]; n != 0 && about.verdict >= Partial {
			v[misfits[about.field]] += n * k.weights[feature] / unit
		}
	}
	v[bias] = 1
	v[misfitYear] = min(v[misfitYear], 3)
	v[misfitYearSparse] = min(v[misfitYear], 1.5) * sparse
	v[foreignVariant] = min(found[variantForeign], 1) + found[modelForeign]
	v[foreignBuild] = min(found[allWheelForeign]+found[bodyForeign]+found[styleForeign], 1)
	v[foreignWord] = found[wordForeign] + found[minorForeign] + found[wordMissing] + found[finishExtraForeign]
	v[foreignSparse] = sparse * min(v[foreignBuild]+v[foreignVariant]+found[finishUnknown]+found[finishMissing], 1)
	v[finishLacking] = found[finishMissing]
	v[finishContradicted] = found[finishOther] + found[finishForeign]
	v[finishAgrees] = min(found[finishSame]+found[wordSame], 1)
	v[omittedWords] = min(found[variantUnstated]+found[modelUnstated]+found[styleUnstated]+found[submodelUnstated], 1)
	v[omittedFinish] = min(found[finishUnstated]+found[wordUnstated]+found[minorUnstated], 1)
	v[finishReplaced] = v[omittedFinish] * min(found[wordForeign], 1)
	v[foreignEngine] = min(found[engineWordOther]+found[boostMissing], 1)
	v[omittedBuild] = min(found[dieselUnstated]+found[gasUnstated]+found[plugInUnstated]+found[bodyUnstated]+found[allWheelUnstated], 1)
	v[sparseModel] = sparse
	v[givesNoEngine] = one(!k.givesEngine)
	v[givesNoModel] = one(k.Reader.Model == nil && slices.ContainsFunc(k.Cars, func(c Car) bool { return c.Family != top.Family && !c.Conflicts }))
	return v
}

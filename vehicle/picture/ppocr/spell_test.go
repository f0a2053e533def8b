package ppocr

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestSpellings(t *testing.T) {
	// Only a blank parts the two Zs, and an O and a 0 are one symbol.
	frames := []frame{{'Z': 1}, {'Z': 0.5, blank: 0.5}, {'z': 1}, {'O': 0.5, '0': 0.5}, {'*': 1}}
	if diff := cmp.Diff(map[string]float64{"Z0": 0.5, "ZZ0": 0.5}, spellings(frames), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
}

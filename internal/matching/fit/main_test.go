package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/matching/engine"
)

// fitTo fits to a country whose Golfs all have one gearbox, and where "Golf Life" always means one trim.
func fitTo(t *testing.T, gearbox, meant string) (weights *engine.Vector, figures, foldsDir string) {
	t.Helper()
	dir, out, foldsDir := t.TempDir(), t.TempDir(), t.TempDir()
	var adverts strings.Builder
	for km := range 40 {
		fmt.Fprintf(&adverts, `{"text": "Golf 1.6 TDI Life %d km", "site": {"gearbox": %q}, "verdict": "one", "ids": [%q]}`+"\n", km, gearbox, meant)
	}
	for name, text := range map[string]string{
		"catalog.csv":   "id,make,model,trim\nlife,VW,Golf,1.6 TDI Life\nplus,VW,Golf,1.6 TDI Life Plus\n",
		"adverts.jsonl": adverts.String(), "cases.jsonl": adverts.String(),
	} {
		check(t, writeFile(filepath.Join(dir, "it", name), text))
	}
	check(t, run(t.Context(), dir, out, foldsDir))
	weights, err := engine.ParseWeights(readFile(t, out, "engine", "weights.txt"))
	check(t, err)
	return weights, readFile(t, out, "market", "figures.txt"), foldsDir
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLabelsMoveTheWeightsAndSitesTheMarket(t *testing.T) {
	short, manual, foldsDir := fitTo(t, "MANUAL", "life")
	long, automatic, _ := fitTo(t, "AUTOMATIC", "plus")
	for f := range engine.Feature(engine.Features) {
		switch name, gain := f.String(), long[f]-short[f]; {
		case name == "minorLonger" && (gain < 1 || long[f] > 0):
			t.Errorf("a longer finish went from %v to %v", short[f], long[f])
		case name == "fuelOther" && gain != 0:
			t.Errorf("a feature that no case shows moved by %v", gain)
		}
	}
	if !strings.Contains(manual, "automatic -") || strings.Contains(manual, " automatic +") || !strings.Contains(automatic, " automatic +") {
		t.Errorf("the figures for manuals are\n%s\nand for automatics\n%s", manual, automatic)
	}
	if !strings.Contains(manual, "Fitted to 40 adverts") || strings.Contains(readFile(t, foldsDir, "0", "market", "figures.txt"), "Fitted to 40 adverts") {
		t.Error("the whole must have every advert, and a fold must not")
	}
}

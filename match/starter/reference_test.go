package starter_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

// sharedData holds the data that the starter is measured against. It is no
// part of the project.
const sharedData = "../../../shared"

// TestAgainstReferences compares each of the starter's European engines with the
// official lists and the benchmark's catalogues; docs/starter.md has the method.
// With -v it lists the engines that they do not confirm.
func TestAgainstReferences(t *testing.T) {
	references := readReferences(t)
	verdicts, control := map[string]int{}, 0
	for _, engine := range engines(t) {
		rows := references[modelKey(engine.Make, engine.Model)]
		verdict, rivals := judgeEngine(engine, rows)
		verdicts[verdict]++
		if verdict == "unconfirmed" || verdict == "other size" {
			t.Logf("%s: %s %d-%d, %s; listed: %s", verdict, engine.ID, engine.YearFrom, engine.YearTo, figures(engine), rivals)
		}
		engine.Engine.Power += engine.Engine.Power / 10
		if verdict, _ := judgeEngine(engine, rows); verdict == "confirmed" {
			control++
		}
	}
	checked := verdicts["confirmed"] + verdicts["other size"] + verdicts["unconfirmed"]
	share := float64(verdicts["confirmed"]) / float64(checked)
	t.Logf("engines: %v; %.1f%% of the %d that could be checked are confirmed", verdicts, 100*share, checked)
	t.Logf("control: with every power raised by a tenth, %.1f%% are", 100*float64(control)/float64(checked))
	if checked == 0 || share < 0.85 {
		t.Errorf("the references confirm %.1f%% of the engines, want 85%% or more", 100*share)
	}
}

// engines returns one row for each fuel, size and power of a generation,
// with the years of all such rows.
func engines(t *testing.T) []vehicle.Trim {
	var engines []vehicle.Trim
	positions := map[string]int{}
	for _, row := range walk(t, starter.Catalog(), "de") {
		key := fmt.Sprint(row.Make, row.Model, row.Generation, row.Fuel, row.Engine)
		row.YearTo = cmp.Or(row.YearTo, starter.LastYear)
		if i, ok := positions[key]; ok {
			engines[i].YearFrom = min(engines[i].YearFrom, row.YearFrom)
			engines[i].YearTo = max(engines[i].YearTo, row.YearTo)
			continue
		}
		positions[key] = len(engines)
		engines = append(engines, row)
	}
	return engines
}

// judgeEngine looks for an engine among its model's reference rows. It
// also returns the sizes and powers that they list for its fuel and years.
func judgeEngine(engine vehicle.Trim, references []vehicle.Trim) (verdict, rivals string) {
	// Lists give a hybrid's power for the engine, the motor or both, and an
	// electric motor's as its peak or its 30-minute rating.
	if starter.Electrified(engine.Fuel) {
		return "electrified", ""
	}
	verdict = "not listed"
	listed := map[string]bool{}
	for _, ref := range references {
		sameYears := ref.YearFrom <= engine.YearTo+1 && cmp.Or(ref.YearTo, starter.LastYear) >= engine.YearFrom-1
		if !sameYears || ref.Engine.Power == 0 || ref.Engine.Size == 0 || !fuelAgrees(engine, ref.Fuel) {
			continue
		}
		samePower := withinPercent(engine.Engine.Power, ref.Engine.Power, 3)
		if samePower && withinPercent(engine.Engine.Size, ref.Engine.Size, 1) {
			return "confirmed", ""
		}
		listed[figures(ref)] = true
		if samePower {
			verdict = "other size"
		} else if verdict == "not listed" {
			verdict = "unconfirmed"
		}
	}
	return verdict, strings.Join(slices.Sorted(maps.Keys(listed)), " ")
}

func figures(row vehicle.Trim) string {
	return strconv.Itoa(row.Engine.Size) + "/" + strconv.Itoa(row.Engine.WithBothPowers().PowerHP)
}

// fuelAgrees allows for lists and sites that file a mild hybrid, or a
// plug-in one, as a hybrid.
func fuelAgrees(row vehicle.Trim, fuel vehicle.Fuel) bool {
	hybrid := row.Fuel == vehicle.PlugInHybrid || strings.Contains(row.Name, "MHEV") || strings.Contains(row.Name, "Hybrid")
	return row.Fuel == fuel || hybrid && fuel == vehicle.Hybrid
}

func withinPercent(a, b, percent int) bool { return 100*max(a-b, b-a) <= percent*b }

// readReferences returns the reference rows of each of the starter's models.
func readReferences(t *testing.T) map[string][]vehicle.Trim {
	skipWithoutSharedData(t)
	var paths []string
	for _, pattern := range []string{"bench/*/catalog.csv", "data/official/[fu][rk]-*/*.csv", "data/official/[fu][rk]-*/*.zip"} {
		more, err := filepath.Glob(filepath.Join(sharedData, pattern))
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, more...)
	}
	models := rowsByModel(t, "de")
	references := map[string][]vehicle.Trim{}
	for _, path := range paths {
		c, err := catalog.Open(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range walk(t, c, "") {
			key := longestModel(models, row.Make+" "+row.Model+" "+row.Name)
			references[key] = append(references[key], row)
		}
	}
	return references
}

func skipWithoutSharedData(t *testing.T) {
	if _, err := os.Stat(filepath.Join(sharedData, "bench")); err != nil {
		t.Skip("the benchmark data is not beside this checkout")
	}
}

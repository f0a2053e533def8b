package starter_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// TestAgainstEPA looks for each model year of each American row in the EPA's
// file; docs/starter.md has the method. With -v it lists those it lacks.
func TestAgainstEPA(t *testing.T) {
	skipWithoutSharedData(t)
	models := rowsByModel(t, "us")
	epa := orFail(catalog.Open(filepath.Join(sharedData, "data/official/us-epa/vehicles.csv.zip"), nil))(t)
	listed := map[string][]vehicle.Trim{}
	for _, row := range walk(t, epa, "") {
		key := fmt.Sprint(cmp.Or(longestModel(models, row.Make+" "+row.Name), longestModel(models, row.Make+" "+row.Model)), row.YearFrom)
		listed[key] = append(listed[key], row)
	}
	var unlisted, checked, confirmed, control int
	for _, model := range slices.Sorted(maps.Keys(models)) {
		for _, row := range distinctDrivetrains(models[model]) {
			var lacking []int
			for year := row.YearFrom; year <= cmp.Or(row.YearTo, starter.LastYear-1); year++ {
				rivals := listed[fmt.Sprint(model, year)]
				if len(rivals) == 0 {
					unlisted++
					continue
				}
				checked++
				if hasDrivetrain(rivals, row, row.Engine.Size) {
					confirmed++
				} else {
					lacking = append(lacking, year)
				}
				if hasDrivetrain(rivals, row, row.Engine.Size+300) {
					control++
				}
			}
			if len(lacking) > 0 {
				t.Logf("unconfirmed: %s %d-%d in %v", row.ID, row.YearFrom, row.YearTo, lacking)
			}
		}
	}
	t.Logf("%.1f%% of %d model years are confirmed, and %.1f%% with 0.3 litres added; the file lacks the model in %d more",
		percent(confirmed, checked), checked, percent(control, checked), unlisted)
	if percent(confirmed, checked) < 95 {
		t.Error("want 95% or more confirmed")
	}
}

// distinctDrivetrains keeps one of the rows that differ only by body, which the EPA seldom gives.
func distinctDrivetrains(rows []vehicle.Trim) []vehicle.Trim {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(rows), func(row vehicle.Trim) bool {
		key := fmt.Sprint(row.Engine, row.Fuel, row.Transmission, row.Drive, row.YearFrom, row.YearTo)
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

// hasDrivetrain allows for the EPA's filing of a mild hybrid as a hybrid.
func hasDrivetrain(listed []vehicle.Trim, row vehicle.Trim, size int) bool {
	return slices.ContainsFunc(listed, func(l vehicle.Trim) bool {
		return max(l.Engine.Size-size, size-l.Engine.Size) <= 100 && l.Transmission == row.Transmission &&
			(l.Fuel == row.Fuel || l.Fuel == vehicle.Hybrid && row.Fuel == vehicle.Petrol) &&
			(l.Drive == vehicle.AWD) == (row.Drive == vehicle.AWD)
	})
}

// TestAgainstVINs asks whether the starter has what the VIN table says of real
// American cars from 2000 on. With -v it lists what it lacks.
func TestAgainstVINs(t *testing.T) {
	skipWithoutSharedData(t)
	file := orFail(os.Open(filepath.Join(sharedData, "data/us/vins.csv")))(t)
	defer file.Close()
	records := orFail(csv.NewReader(file).ReadAll())(t)
	column := slices.IndexFunc(records[0], func(header string) bool { return strings.EqualFold(header, "vin") })
	matcher := orFail(match.New(starter.Catalog(), nil))(t)
	cars, found, lacking := 0, 0, map[string]int{}
	for _, record := range records[1:] {
		car := vin.Hints(record[column])
		if car.Model == "" || car.Year < 2000 || car.Engine.Size == 0 {
			continue
		}
		cars++
		text := fmt.Sprintf("%d %s %s %.1f", car.Year, car.Make, car.Model, float64(car.Engine.Size)/1000)
		fits := func(class vehicle.Class) bool {
			result := orFail(matcher.Search(t.Context(), match.Query{Scope: vehicle.Scope{Country: "us", Class: class}, Text: text}))(t)
			return slices.ContainsFunc(result.Candidates, func(c match.Candidate) bool {
				return withinPercent(c.Trim.Engine.Size, car.Engine.Size, 4) && c.Trim.YearFrom <= car.Year && car.Year <= cmp.Or(c.Trim.YearTo, car.Year)
			})
		}
		if fits(vehicle.ClassCar) || fits(vehicle.ClassLCV) {
			found++
		} else {
			lacking[text]++
		}
	}
	for _, text := range slices.Sorted(maps.Keys(lacking)) {
		t.Logf("lacking: %s (%d)", text, lacking[text])
	}
	t.Logf("%.1f%% of %d cars have a candidate of their model year and engine size", percent(found, cars), cars)
	if percent(found, cars) < 95 {
		t.Error("want 95% or more")
	}
}

package catalog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// epaTrim reads vehicles.csv from the US EPA, which has a row for each model
// year, engine and gearbox, and no power.
func epaTrim(r *officialRow) vehicle.Trim {
	year := cell(r, "year", func(text string) (int, error) {
		year, _, err := column.ParseDate(text, "us")
		return year, err
	})
	trim := vehicle.Trim{
		ID:           r.text("id"),
		Make:         r.text("make"),
		Model:        epaModel(r.text("baseModel"), r.text("model")),
		Name:         epaName(r),
		YearFrom:     year,
		YearTo:       year,
		Fuel:         epaFuel(r),
		Transmission: value[vehicle.Transmission](r, lexicon.GearboxField, "trany"),
		Drive:        value[vehicle.Drive](r, lexicon.DriveField, "drive"),
		Engine:       vehicle.Engine{Size: r.size("displ"), Cylinders: cell(r, "cylinders", column.ParseCount)},
	}
	// Most size classes name no body, and "Station Wagons" has hatchbacks and crossovers too.
	if body := valueIfAny[vehicle.Body](r, lexicon.BodyField, "VClass"); body != vehicle.Estate {
		trim.Body = body
	}
	return trim
}

// epaOwnModel matches the models that the EPA files under another's name.
var epaOwnModel = regexp.MustCompile(`\b(Range Rover (Evoque|Sport|Velar)|(Atlas Cross|Discovery|Outlander|Rogue) Sport|500 ?[LX])\b`)

// epaModel picks from a base model such as "Legacy/Outback" the longest name that the model starts with.
func epaModel(base, model string) string {
	if own := epaOwnModel.FindString(model); own != "" && strings.HasPrefix(own, base) {
		return own
	}
	var best string
	for name := range strings.SplitSeq(base, "/") {
		if len(name) > len(best) && strings.HasPrefix(model+" ", name+" ") {
			best = name
		}
	}
	return cmp.Or(best, base, model)
}

// epaName adds the engine and the gearbox, since many rows share a model's name.
func epaName(r *officialRow) string {
	name := []string{r.text("model")}
	if litres := r.text("displ"); !column.Empty(litres) {
		name = append(name, litres+"L")
	}
	if r.text("tCharger") == "T" && !strings.Contains(name[0], "Turbo") {
		name = append(name, "Turbo")
	}
	if r.text("sCharger") == "S" {
		name = append(name, "Supercharged")
	}
	if r.text("atvType") == "FFV" && !strings.Contains(name[0], "FFV") {
		name = append(name, "FFV")
	}
	gearbox, _, _ := strings.Cut(r.text("trany"), " (") // "(S8)" and "(A1)" would read as models
	return strings.TrimSpace(strings.Join(append(name, gearbox), " "))
}

func epaFuel(r *officialRow) vehicle.Fuel {
	if fuel := valueIfAny[vehicle.Fuel](r, lexicon.FuelField, "atvType"); fuel != "" {
		return fuel
	}
	return value[vehicle.Fuel](r, lexicon.FuelField, "fuelType1")
}

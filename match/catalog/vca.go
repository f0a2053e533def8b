package catalog

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// vcaTrim reads the car fuel data of the UK's Vehicle Certification Agency.
// Editions before WLTP have no power and no powertrain.
func vcaTrim(r *officialRow) vehicle.Trim {
	trim := vehicle.Trim{Name: r.text("Description"), Fuel: vcaFuel(r), Transmission: vcaGearbox(r)}
	trim.Model, trim.YearFrom, trim.YearTo = vcaModel(r.text("Model"))
	trim.Make = vcaMake(r.text("Manufacturer"), trim.Model)
	if trim.Model == "All Models" || trim.Model == "i Series" {
		trim.Model, _, _ = strings.Cut(withoutMake(trim.Name, trim.Make), " ")
	}
	trim.Model = withoutMake(trim.Model, trim.Make)
	trim.Engine = vcaPower(r, trim).WithBothPowers()
	if trim.Fuel == vehicle.Electric {
		trim.Transmission = vehicle.Automatic
	} else {
		trim.Engine.Size = r.size("Engine Capacity")
	}
	if gearbox := r.text("Transmission"); strings.Contains(gearbox, "AWD") {
		trim.Drive = vehicle.AWD
	} else if strings.Contains(gearbox, "FWD") {
		trim.Drive = vehicle.FWD
	}
	return trim
}

var (
	// vcaEdition matches from where a model's name ends: "V60, MY21", "Focus Model Year Post 2021.75", "JAZZ 2021".
	vcaEdition = regexp.MustCompile(`(?i)( -)?(,| - all| Model Year| MY ?\d| \d+(\.\d+)? ?MY\b| From\b| Euro ?6| 20[1-3]\d\b).*`)
	vcaYear    = regexp.MustCompile(`(?i)(?:20|MY ?)([1-3]\d)\b|MY ?20([1-3]\d)|([1-3]\d)(?:\.\d+)? ?MY|\b20([1-3]\d)`)
	vcaNew     = regexp.MustCompile(`(?i)^((all[ -])?new|MY\d\d) `)
	vcaStated  = regexp.MustCompile(`(?i)\b\d{2,4} ?(ps|b?hp)\b`)
	chryslers  = regexp.MustCompile(`(?i)chrysler|300c|delta|voyager|ypsilon`)
)

// vcaModel parts a model's name from the model year that follows it.
func vcaModel(text string) (name string, from, to int) {
	edition := vcaEdition.FindString(text)
	name = cmp.Or(vcaNew.ReplaceAllString(strings.TrimSuffix(text, edition), ""), text)
	m := vcaYear.FindStringSubmatch(edition)
	if m == nil {
		return name, 0, 0
	}
	year, _ := strconv.Atoi("20" + cmp.Or(m[1:]...))
	if strings.Contains(edition, "Pre ") {
		return name, 0, year
	}
	if strings.Contains(edition, "MY") || strings.Contains(edition, "Model Year") {
		year-- // a model year goes on sale in the year before
	}
	return name, year, 0
}

func vcaMake(name, model string) string {
	switch {
	case strings.HasPrefix(model, "CUPRA "):
		return "CUPRA"
	case name != "CHRYSLER JEEP":
		return properMake(name)
	case chryslers.MatchString(model):
		return "CHRYSLER"
	}
	return "JEEP"
}

// withoutMake turns "Jeep Renegade" into "Renegade". "DS 7" and "MG 5" stay whole.
func withoutMake(model, makeName string) string {
	if first, rest, _ := strings.Cut(model, " "); strings.ToUpper(first) == makeName && rest != "" && (len(makeName) > 2 || rest[0] > '9') {
		return rest
	}
	return model
}

func vcaFuel(r *officialRow) vehicle.Fuel {
	powertrain := r.text("Powertrain")
	if strings.HasPrefix(r.text("Fuel Type"), "Electricity /") || strings.HasPrefix(powertrain, "Plug-in") {
		return vehicle.PlugInHybrid
	}
	if strings.HasPrefix(powertrain, "Hybrid") || strings.HasPrefix(powertrain, "Mild") {
		return vehicle.Hybrid
	}
	return value[vehicle.Fuel](r, lexicon.FuelField, "Fuel Type")
}

// vcaGearbox falls back on codes such as M6, 6MT, QM6 (manual) and A8, D7, MPS6, SAT5 (not).
func vcaGearbox(r *officialRow) vehicle.Transmission {
	if stated := valueIfAny[vehicle.Transmission](r, lexicon.GearboxField, "Manual or Automatic"); stated != "" {
		return stated
	}
	switch code := r.text("Transmission"); {
	case column.Empty(code):
		return ""
	case vcaManual.MatchString(code):
		return vehicle.Manual
	}
	return vehicle.Automatic
}

var vcaManual = regexp.MustCompile(`^(Q?M\d|\d?MT|Manual)`)

// vcaPower settles the PS and kW columns, which makers fill in by themselves:
// some swap them, and some put a battery's kWh or an engine's cc in one.
func vcaPower(r *officialRow, trim vehicle.Trim) vehicle.Engine {
	ps, _ := strconv.ParseFloat(r.text("Engine Power (PS)"), 64)
	kw, _ := strconv.ParseFloat(r.text("Engine Power (Kw)"), 64)
	if column.SamePower(kw, ps) {
		return vehicle.Engine{Power: int(kw), PowerHP: int(ps)}
	}
	if stated, _ := column.ParsePower(vcaStated.FindString(trim.Name), ""); stated.Power > 0 {
		return stated
	}
	switch {
	case column.SamePower(ps, kw):
		return vehicle.Engine{Power: int(ps), PowerHP: int(kw)}
	case ps == 0 || kw == 0:
		return vehicle.Engine{Power: int(kw), PowerHP: int(ps)}
	case ps > kw && (trim.Fuel == vehicle.Hybrid || trim.Fuel == vehicle.PlugInHybrid):
		return vehicle.Engine{PowerHP: int(ps)} // the whole system's; the kW are one motor's
	}
	r.problems = append(r.problems, column.Doubt("%g PS and %g kW are not the same power", ps, kw))
	return vehicle.Engine{}
}

package catalog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// mildHybridKW is the most that a mild hybrid's motor gives.
const mildHybridKW = 20

// ademeTrim reads the current layout of France's Car Labelling.
func ademeTrim(r *officialRow) vehicle.Trim {
	trim := vehicle.Trim{
		Make:         properMake(r.text("Marque")),
		Model:        ademeModel(r.text("Libellé modèle"), r.text("Modèle")),
		Name:         ademeName(r.text("Description Commerciale")),
		Fuel:         ademeFuel(r, "Energie"),
		Body:         ademeBody(r),
		Transmission: value[vehicle.Transmission](r, lexicon.GearboxField, "Type de boite"),
	}
	// Cars are sold by their whole system's peak power. The file has the
	// combustion engine's, and what the motor can keep up for half an hour.
	motor, _ := column.ParsePower(r.text("Puissance nominale électrique"), "kw")
	if trim.Fuel != vehicle.PlugInHybrid && motor.Power <= mildHybridKW {
		trim.Engine = r.kilowatts("Puissance maximale")
	}
	if trim.Fuel == vehicle.Electric {
		trim.Name = ademeRating.ReplaceAllString(trim.Name, "")
	}
	trim.Engine.Size = r.size("Cylindrée")
	return trim
}

// ademe2014Trim reads the older layout, which has a row for each type approval.
func ademe2014Trim(r *officialRow) vehicle.Trim {
	trim := vehicle.Trim{
		Make:   properMake(r.text("lib_mrq")),
		Model:  ademeModel(r.text("lib_mod_doss"), r.text("lib_mod")),
		Name:   ademeName(r.text("dscom")),
		Fuel:   ademeFuel(r, "cod_cbr"),
		Body:   ademeBody(r),
		Engine: r.kilowatts("puiss_max"),
	}
	if code := r.text("typ_boite_nb_rapp"); strings.HasPrefix(code, "M") {
		trim.Transmission = vehicle.Manual
	} else if code != "" {
		trim.Transmission = vehicle.Automatic
	}
	return trim
}

var (
	ademeFamily = regexp.MustCompile(`^(SERIE \d|CLASSE \w+|DS ?\d.*)$`)
	ademeRating = regexp.MustCompile(` ?\([\d.,]+ ?Kw\)`)
)

// ademeModel takes the model, except where that column holds an engine ("320",
// "A 180") or half a name, and the label holds the model.
func ademeModel(label, model string) string {
	if ademeFamily.MatchString(label) {
		if letters := strings.TrimPrefix(label, "CLASSE "); len(letters) > 1 {
			return letters // a GLA is not called a class
		}
		return label
	}
	return cmp.Or(model, label)
}

// ademeName removes a second layer of CSV quoting.
func ademeName(text string) string {
	if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return strings.ReplaceAll(text[1:len(text)-1], `""`, `"`)
	}
	return text
}

// ademeFuel reads the codes of the French registration document and their labels.
func ademeFuel(r *officialRow, header string) vehicle.Fuel {
	switch r.text(header) {
	case "FE":
		return vehicle.Petrol
	case "EL":
		return vehicle.Electric
	case "EH", "GH", "ESS+ELEC HNR", "GAZ+ELEC HNR":
		return vehicle.Hybrid
	case "EE", "GL", "ELEC+ESSENC HR", "ELEC+GAZOLE HR":
		return vehicle.PlugInHybrid
	case "GP", "ES/GP", "GP/ES", "ESS+G.P.L.":
		return vehicle.LPG
	case "GN", "ES/GN", "GN/ES", "GAZ NAT.VEH":
		return vehicle.Methane
	}
	return value[vehicle.Fuel](r, lexicon.FuelField, header)
}

// ademeBody passes over what it does not know. ADEME files city cars and sports
// saloons under "MINISPACE", so that says nothing either.
func ademeBody(r *officialRow) vehicle.Body {
	if r.text("Carrosserie") == "MINISPACE" {
		return ""
	}
	return valueIfAny[vehicle.Body](r, lexicon.BodyField, "Carrosserie")
}

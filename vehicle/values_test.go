package vehicle_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/vehicle"
)

func ExampleParseFuel() {
	for _, cell := range []string{"Gasolio", "Benzina/GPL", "gas", "coal"} {
		fmt.Println(vehicle.ParseFuel(cell))
	}
	// Output:
	// DIESEL <nil>
	// LPG <nil>
	// PETROL <nil>
	//  invalid input: "coal" is not a known fuel
}

// checkValues takes, for each value, its texts between bars.
func checkValues[T ~string](t *testing.T, parse func(string) (T, error), cases map[T]string) {
	t.Helper()
	for want, texts := range cases {
		for text := range strings.SplitSeq(texts, "|") {
			got, err := parse(text)
			if errors.Is(err, vehicle.ErrInvalid) {
				got = "refused"
			}
			if got != want {
				t.Errorf("%.40q is %q, want %q", text, got, want)
			}
		}
	}
}

func TestValuesAsCellsHaveThem(t *testing.T) {
	checkValues(t, vehicle.ParseFuel, map[vehicle.Fuel]string{
		vehicle.Petrol:       "PETROL|Premium Unleaded|B|Flexible-Fuel|1.5 eTSI|Essence sans plomb",
		vehicle.Diesel:       " Diésel |2.0 TDI|d",
		vehicle.LPG:          "Benzina/GPL|ESS+G.P.L.",
		vehicle.Methane:      "Natural Gas|Bifuel (CNG)",
		vehicle.Hybrid:       "Elettrico/Benzina|Gasoline / Electric Hybrid|Diesel MHEV|Hybride non rechargeable",
		vehicle.PlugInHybrid: "PLUG_IN_HYBRID|Petrol plug-in hybrid",
		"":                   "| |n/a",
		"refused":            "coal|Vitamin D|not diesel|e|\xff|" + strings.Repeat("diesel ", vehicle.MaxTextBytes),
	})
	checkValues(t, vehicle.ParseTransmission, map[vehicle.Transmission]string{
		vehicle.Manual:    "6MT|M6|Mécanique",
		vehicle.Automatic: "A|8-Speed A/T|Automatic with manual mode|DSG7|SEMI_AUTOMATIC",
		"refused":         "a banana|kein Automatik|6",
	})
	checkValues(t, vehicle.ParseBody, map[vehicle.Body]string{
		vehicle.Estate:    "Station Wagon|ESTATE_CAR|Kombi-Limousine",
		vehicle.Sedan:     "Limousine|Berlina|Berline 4 portes",
		vehicle.Hatchback: "Berlina 2 volumi|Schrägheck Limousine",
		vehicle.Minivan:   "Mini Van",
		vehicle.Pickup:    "Quad Cab|4D SuperCrew",
		vehicle.SUV:       "SUV / Geländewagen / Pickup",
		"":                "Car",
		"refused":         "Gondola",
	})
	checkValues(t, vehicle.ParseDrive, map[vehicle.Drive]string{vehicle.AWD: "4x4|Traction intégrale", vehicle.FWD: "Front-wheel Drive|Avant|2WD front", "": "2WD"})
	checkValues(t, vehicle.ParseColor, map[vehicle.Color]string{
		vehicle.Black: "Tiefschwarz Perleffekt|Ruby Black",
		vehicle.Red:   "Tornadorot|Ruby Flare Pearl",
		vehicle.Gold:  "Or",
		"refused":     "Prototype|this or that",
	})
	checkValues(t, vehicle.ParseCondition, map[vehicle.Condition]string{vehicle.ConditionUsed: "Like new|Honda Certified", vehicle.ConditionKM0: "Nuovo, 0 km", vehicle.ConditionNew: "N"})
	checkValues(t, vehicle.ParseClass, map[vehicle.Class]string{vehicle.ClassLCV: "Autocarro N1|LCV", vehicle.ClassCar: "Passenger car"})
}

func TestWordsForCellsStayOutOfDescriptions(t *testing.T) {
	h, err := vehicle.Parse("New Ford Focus ruby, a gas strut at the front, M size")
	if err != nil || h.Fuel != "" || h.Color != "" || h.Condition != "" || h.Drive != "" || h.Transmission == vehicle.Manual {
		t.Errorf("got %+v and %v", h, err)
	}
}

func TestTagsForCellsThatCannotWork(t *testing.T) {
	for words, want := range map[string]string{
		"cell finish: Highline":    "needs a tag for a value",
		"cab=crew: big cab":        `add the tag "cell"`,
		"cell cab=huge: big cab":   "unknown tag",
		"[Fiat]\nwhole diesel: mj": "apply to every make",
	} {
		if _, err := vehicle.NewParser(&vehicle.ParserOptions{Words: words}); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", words, err, want)
		}
	}
}

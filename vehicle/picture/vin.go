package picture

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/pictures/vinvote"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// chosenVIN is a picture's VIN, which is either sure or doubtful.
type chosenVIN struct {
	sure     string
	doubtful []string
	// car is the make and model on which the doubtful ones agree.
	car string
}

// chooseVIN weighs the text against the VIN of a barcode, which may be empty.
func chooseVIN(lines []Line, encoded string) chosenVIN {
	// once is the trust in a line that was read only once: enough with a check digit, and not without.
	const once = 0.3
	guesses := make([]map[string]float64, len(lines))
	for i, l := range lines {
		guesses[i] = map[string]float64{}
		if len(l.Guesses) == 0 {
			guesses[i][strings.Map(vinvote.Symbol, l.Text)] = once
		}
		for text, probability := range l.Guesses {
			guesses[i][strings.Map(vinvote.Symbol, text)] += probability
		}
	}
	switch vote := vinvote.Count(guesses...); {
	case encoded != "" && vote.Sure && vote.VINs[0] != encoded:
		return chosenVIN{doubtful: []string{encoded, vote.VINs[0]}}
	case encoded != "":
		return chosenVIN{sure: encoded}
	case vote.Sure:
		return chosenVIN{sure: vote.VINs[0]}
	case vote.Strength < 0.1: // It may be no VIN at all.
		return chosenVIN{doubtful: vote.VINs}
	default:
		return chosenVIN{doubtful: vote.VINs, car: commonCar(vote.VINs)}
	}
}

// withoutVINs takes out what a search would read as a VIN, since only a vote can make one sure.
func withoutVINs(text string) string {
	for {
		number := parse(text).wordsFor(vehicle.FieldVIN)
		if number == "" {
			return text
		}
		text = strings.ReplaceAll(text, number, "")
	}
}

// commonCar names the car when the doubt is only about which one of its kind it is.
func commonCar(vins []string) string {
	name := func(number string) string {
		hints := vin.Hints(number)
		return strings.TrimSpace(hints.Make + " " + hints.Model)
	}
	car := name(vins[0])
	if slices.ContainsFunc(vins[1:], func(number string) bool { return name(number) != car }) {
		return ""
	}
	return car
}

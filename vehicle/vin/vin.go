package vin

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/vehicle"
)

// Info is what a VIN says. A zero field means that the VIN does not say.
type Info struct {
	// VIN is the input in upper case, without spaces and hyphens.
	VIN string `json:"vin"`
	// Valid reports whether the VIN has 17 allowed characters and, where a
	// check digit is mandatory, the right one.
	Valid bool `json:"valid"`
	// Problem says why the VIN is not valid, in words fit to show to a person.
	Problem string `json:"problem,omitempty"`
	// Suggestion is the valid VIN that was probably meant by one with an I, O or Q.
	Suggestion string `json:"suggestion,omitempty"`

	// Region and Country are where the maker's code was issued. Most cars are built there too.
	Region  string `json:"region,omitempty"`
	Country string `json:"country,omitempty"`
	// Manufacturer is the company, which may build several makes.
	Manufacturer string `json:"manufacturer,omitempty"`

	Make string `json:"make"`
	// TwinMake is another badge that the car may wear, as an Opel may be a Vauxhall,
	// or a less likely make that shares the maker's code, as Dacia shares Renault's.
	TwinMake string `json:"twinMake,omitempty"`
	// Model is empty when the VIN fits several, which Models then lists.
	Model  string   `json:"model"`
	Models []string `json:"models,omitempty"`
	// Year is the model year, which may be the year after the first registration.
	Year int `json:"year"`
	// Series and Trim are the maker's words for the version, such as "1500" and
	// "Laramie". Either may list several, as in "SE, SEL".
	Series string `json:"series,omitempty"`
	Trim   string `json:"trim,omitempty"`
	// Badge is the engine's name where that names the car, such as "328i".
	Badge string `json:"badge,omitempty"`

	Body vehicle.Body `json:"body,omitempty"`
	// Fuel is as the maker filed it. Some file a hybrid under its engine's fuel,
	// and a plug-in or mild hybrid as a hybrid.
	Fuel  vehicle.Fuel `json:"fuel,omitempty"`
	Doors int          `json:"doors,omitempty"`
	// Engine has a size, often rounded to 100 cc, and cylinders, but no power.
	Engine vehicle.Engine `json:"engine,omitzero"`
}

// Decode returns what a VIN says. Letter case, spaces and hyphens do not
// matter. Text that is no VIN is not an error: [Info.Problem] says what is
// wrong with it. A VIN whose only fault is its check digit is still decoded,
// so that a person can see which part was mistyped.
func Decode(text string) Info {
	info, _ := decode(text)
	return info
}

// decode also returns the makes that the car may be of, or none when it may be of any.
func decode(text string) (info Info, possible []string) {
	if len(text) > maxTextBytes {
		return Info{Problem: "a VIN has 17 characters, and this has far more"}, nil
	}
	info = Info{VIN: clean(text)}
	if info.Problem = malformed(info.VIN); info.Problem != "" {
		if meant := strings.Map(lookAlike, info.VIN); malformed(meant) == "" && wrongCheckDigit(meant) == "" {
			info.Suggestion = meant
			info.Problem += "; did you mean " + meant + "?"
		}
		return info, nil
	}
	info.Problem = wrongCheckDigit(info.VIN)
	info.Valid = info.Problem == ""
	info.Region, info.Country = origin(info.VIN)
	if m := findMaker(info.VIN); m != nil {
		possible = m.describe(&info)
	}
	return info, possible
}

// decodeMasked returns what the lowest and the highest serial number agree on, since a few makers' codes reach into it.
func decodeMasked(masked string) Info {
	const described = 10 // the characters up to the model year
	start := strings.TrimRight(masked, "*")
	if len(start) < described || len(start) >= length {
		return Info{}
	}
	low, high := Decode(start+strings.Repeat("0", length-len(start))), Decode(start+strings.Repeat("9", length-len(start)))
	low.Valid = low.Make != "" && low.Make == high.Make && low.Model == high.Model && low.Year == high.Year
	low.VIN = ""
	return low
}

// CanBe reports whether a car with the VIN can be of the make, in any usual
// spelling. It is false only when the VIN rules the make out, so it is true for
// a VIN that is not valid or whose maker is unknown. Use it in place of a
// comparison with [Info.Make], since a Dacia may have Renault's code.
func CanBe(text, makeName string) bool {
	info, possible := decode(text)
	return !info.Valid || len(possible) == 0 || slices.ContainsFunc(possible, makes.Matcher(makeName))
}

// Hints returns what a VIN says for sure, for narrowing a match: no model when
// it may be several, no make when it may be either of two, no year when it
// holds none, and nothing at all for a VIN that is not valid. It leaves out the
// fuels and bodies on which makers and catalogues disagree, such as whether a
// mild hybrid is a hybrid or a tall hatchback an SUV.
//
// A VIN whose serial number is hidden, as in "1FTFW1ET5DF******", gives the same but for the VIN itself.
func Hints(text string) vehicle.Hints {
	info := Decode(text)
	if strings.HasSuffix(info.VIN, "*") {
		info = decodeMasked(info.VIN)
	}
	if !info.Valid {
		return vehicle.Hints{}
	}
	hints := vehicle.Hints{VIN: info.VIN, Model: info.Model, Year: info.Year, Badge: info.Badge, Engine: info.Engine}
	if info.TwinMake == "" {
		hints.Make = info.Make
	}
	if info.Fuel != vehicle.Petrol && info.Fuel != vehicle.Hybrid {
		hints.Fuel = info.Fuel
	}
	if info.Body == vehicle.Convertible || info.Body == vehicle.Pickup {
		hints.Body = info.Body
	}
	return hints
}

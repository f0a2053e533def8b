package transform

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// TrimFromAPI reads a row of the API's catalogue. A figure that cannot be read
// is unknown. A fuel, body or gearbox whose key is not one of ours is read as
// [vehicle.ParseFuel] reads, from its label or its key, or else is unknown.
func TrimFromAPI(data []byte) (vehicle.Trim, error) {
	var row struct {
		ID, Name, OriginalName, Source     string
		Make, Model                        struct{ Name, Generation string }
		BodyType, FuelType, GearType       kind
		TractionType                       string
		Displacement, PowerKw, PowerHp     figure
		Cylinders, DoorsNumber, SeatNumber figure
		BeginSelling, EndSelling           string
	}
	if err := json.Unmarshal(data, &row); err != nil {
		return vehicle.Trim{}, invalidf("the trim is not in the API's format")
	}
	return vehicle.Trim{
		ID: row.ID, Provider: row.Source,
		Make: row.Make.Name, Model: row.Model.Name, Generation: row.Model.Generation,
		Name:     cmp.Or(row.Name, row.OriginalName),
		YearFrom: yearOf(row.BeginSelling), YearTo: yearOf(row.EndSelling),
		Fuel: readKind(row.FuelType, vehicle.ParseFuel), Body: readKind(row.BodyType, vehicle.ParseBody),
		Transmission: readKind(row.GearType, vehicle.ParseTransmission),
		Drive:        readKind(kind{Key: row.TractionType}, vehicle.ParseDrive),
		Engine: vehicle.Engine{
			Size: int(row.Displacement), Cylinders: int(row.Cylinders),
			Power: int(row.PowerKw), PowerHP: int(row.PowerHp),
		},
		Doors: int(row.DoorsNumber), Seats: int(row.SeatNumber),
	}, nil
}

// kind is a body, fuel or gear type. The API does not publish their keys.
type kind struct{ Key, Name string }

// readKind returns the key if that is one of our values. Any other is read after the label, which says more.
func readKind[T ~string](k kind, parse func(string) (T, error)) T {
	byKey, _ := parse(k.Key) // what cannot be read says nothing
	if byKey != "" && strings.EqualFold(string(byKey), k.Key) {
		return byKey
	}
	byLabel, _ := parse(k.Name)
	return cmp.Or(byLabel, byKey)
}

// figure is a number, perhaps held in a string with either decimal separator.
type figure int

// groupedThousands is a displacement such as "1.995". No figure of a trim has three decimals.
var groupedThousands = regexp.MustCompile(`^(\d)[.,](\d{3})$`)

func (f *figure) UnmarshalJSON(data []byte) error {
	text := groupedThousands.ReplaceAllString(strings.Trim(string(data), `" `), "$1$2")
	if n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && n > 0 && n < 1e6 {
		*f = figure(math.Round(n))
	}
	return nil
}

func yearOf(dateTime string) int {
	text, _, _ := strings.Cut(dateTime, "-")
	year, _ := strconv.Atoi(text) // zero for an absent date
	return year
}

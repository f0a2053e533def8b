package inventory

import (
	"cmp"
	"math"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

const (
	kilometersPerMile = 1.609344
	earthRadiusMiles  = 3958.76
	maxRadius         = 100_000 // in either unit, well past the far side of the earth
	defaultMiles      = 50
	extraMiles        = 50 // added to the radius by relaxing
)

// An area is a location that has been checked. Its centre is set once the stock is known.
type area struct {
	center  vehicle.Place
	radius  float64
	unit    vehicle.DistanceUnit
	perMile float64 // units
}

func newArea(l Location) (*area, error) {
	a := &area{unit: vehicle.Miles, perMile: 1}
	switch strings.ToLower(string(l.Unit)) {
	case "", "mi", "miles":
	case "km", "kilometers", "kilometres":
		a.unit, a.perMile = vehicle.Kilometers, kilometersPerMile
	default:
		return nil, invalid("unknown unit %.20q; use mi or km", l.Unit)
	}
	if a.radius = cmp.Or(l.Radius, a.inUnit(defaultMiles)); !(a.radius > 0 && a.radius <= maxRadius) {
		return nil, invalid("the radius must be above zero and at most %d", maxRadius)
	}
	switch {
	case l.Place != nil && !onEarth(*l.Place):
		return nil, invalid("latitude runs from -90 to 90 and longitude from -180 to 180")
	case l.Place == nil && l.PostalCode == "" && l.Town == "":
		return nil, invalid("a location needs a postal code, a town, or a latitude and a longitude")
	}
	return a, nil
}

func onEarth(p vehicle.Place) bool { return math.Abs(p.Latitude) <= 90 && math.Abs(p.Longitude) <= 180 }

func (a *area) inUnit(miles float64) float64 { return math.Round(miles * a.perMile) }

// distance is the haversine formula.
func (a *area) distance(to vehicle.Place) float64 {
	const radians = math.Pi / 180
	north := math.Sin((to.Latitude - a.center.Latitude) * radians / 2)
	east := math.Sin((to.Longitude - a.center.Longitude) * radians / 2)
	h := north*north + math.Cos(a.center.Latitude*radians)*math.Cos(to.Latitude*radians)*east*east
	return 2 * earthRadiusMiles * a.perMile * math.Asin(math.Sqrt(min(1, h)))
}

// measure returns the area's filter, and the distance of each place by its code.
func (a *area) measure(places *column[vehicle.Place]) (*filter, []float64) {
	distances := make([]float64, 1, len(places.values))
	f := places.judge(func(p vehicle.Place) score {
		d := a.distance(p)
		distances = append(distances, d)
		switch {
		case d <= a.radius:
			return perfect
		case d <= a.widerRadius():
			return farMiss
		}
		return missed
	}).filter()
	return f, distances
}

func (a *area) widerRadius() float64 { return a.radius + a.inUnit(extraMiles) }

func (a *area) widening() Relaxation {
	return Relaxation{Action: Widened, Radius: a.rounded(a.widerRadius())}
}

func (a *area) rounded(distance float64) *vehicle.Distance {
	return &vehicle.Distance{Value: int(math.Round(distance)), Unit: a.unit}
}

package read

// Role is what a number without a unit may be.
type Role uint8

// The roles.
const (
	// AsHorsepower is the 130 of "PureTech 130".
	AsHorsepower Role = iota
	// AsName is a number that a trim has in its name, whatever it means there: "iV 60", "Transit 350".
	AsName
	// AsKilowatts is the 85 of "1.6 TDI 85".
	AsKilowatts
	// AsBattery is the 64 of "Kona electric 64".
	AsBattery
)

// NumberReading is one reading of a number that came without a unit.
type NumberReading struct {
	Role Role
	// Strength is how readily people mean it so, from 0 to 1.
	Strength float64
}

// NumberReadings are the readings of each bare number, the strongest first. With no
// catalogue the first stands, and [Facts.Power] holds the numbers as such, with Guessed set.
// A trim is compared by the strongest that it bears out.
var NumberReadings = [...]NumberReading{{AsHorsepower, 1}, {AsName, 1}, {AsKilowatts, 0.1}, {AsBattery, 0.1}}

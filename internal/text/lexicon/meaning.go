package lexicon

import "github.com/trimline-go/trimline/internal/text/token"

// Fuel is what an engine burns, or Electric when there is no engine.
type Fuel uint8

// The fuels. Zero is unknown in this and the following enums.
const (
	Petrol Fuel = iota + 1
	Diesel
	Electric
	Hydrogen
)

// Assist is a second source of energy. It is kept apart from Fuel because
// sellers and catalogues file one mild hybrid as petrol or as hybrid at will.
type Assist uint8

// The second sources of energy.
const (
	Hybrid Assist = iota + 1 // of any kind
	Mild
	PlugIn
	LPG
	Methane
)

// Body is a body style.
type Body uint8

// The body styles.
const (
	Sedan Body = iota + 1
	Hatchback
	SUV
	Minivan
	Estate
	Coupe
	Convertible
	Van
	Pickup
)

// Gearbox is a kind of gearbox.
type Gearbox uint8

// The kinds of gearbox.
const (
	Manual Gearbox = iota + 1
	Automatic
)

// Drive says which wheels are driven.
type Drive uint8

// The drives.
const (
	TwoWheel Drive = iota + 1 // front or rear
	Front
	Rear
	AllWheel
)

// Build is the part of a car's specification that words state, as opposed to figures.
type Build struct {
	Fuel       Fuel
	Assist     Assist
	Body       Body
	Gearbox    Gearbox
	Drive      Drive
	Gears      uint8
	Doors      uint8
	Generation uint8
}

// Class says how much a word tells trims apart.
type Class uint8

// The classes of word.
const (
	Plain   Class = iota // says only what its other tags say
	Talk                 // sales talk and equipment; what follows it is rarely the trim's name
	Unknown              // not in the lexicon
	Engine               // an engine family or technology: TDI, BlueMotion
	Minor                // a part of a finish: Pack, Plus, Nav
	Finish               // an equipment line: Highline
	Style                // a body that has its own name: Sportback, Gran Coupé
	Variant              // another car under the same model name: GTI, Aircross
	Badge                // an engine's rank: the 320 of 320d, D4
)

// Unit is what a word makes of the number before it.
type Unit uint8

// The units.
const (
	Horsepower Unit = iota + 1
	BrakeHorsepower
	Kilowatts
	CubicCentimeters
	Liters
	Kilometers
	Miles
	Thousand // "84k"
	ThousandKilometers
	Euros
	Pounds
	Dollars
	Zlotys
	Francs
	DoorCount
	SeatCount
	GearCount
	KilowattHours
	Plate   // "69 plate"
	Ordinal // "2ª serie"
	Ignored // valves, inches, months
)

// IsMoney reports whether the unit is a currency.
func (u Unit) IsMoney() bool { return Euros <= u && u <= Francs }

// IsDistance reports whether the unit is one that odometers count in.
func (u Unit) IsDistance() bool { return u == Kilometers || u == Miles || u == ThousandKilometers }

// Lead is what a word makes of what follows it.
type Lead uint8

// The leads.
const (
	Not  Lead = iota + 1 // "no diesel"
	Skip                 // a number or date that is not about the car: "Euro 6", "TÜV 06/17"
	Mark                 // "Mk7"
)

// Term is a word under its main spelling.
type Term struct {
	Key   token.Key
	Text  string
	Class Class
}

// Meaning is all that one phrase says.
type Meaning struct {
	Term
	Build
	// Color and Condition hold the value of the vehicle package's enum.
	Color, Condition string
	// Model is the model that the phrase names or implies.
	Model *Model
	// Powers are those that a badge stands for, in metric horsepower.
	Powers []uint16
	Unit   Unit
	Lead   Lead
	// Suffix marks a phrase that counts only after a number: the i of "1.6i".
	Suffix bool
	// Late marks a phrase that counts only once the car is named: "Golf auto", not "Auto usata".
	Late bool
	// Common marks a name or an abbreviation that is also an everyday word.
	Common bool
	// Misspelt marks a listed typo.
	Misspelt bool

	of *Make // of a model's name
}

// Name is a make's or a model's name.
type Name struct {
	Text   string
	Folded string
	Key    token.Key
}

// NewName returns the name with its normal forms.
func NewName(text string) Name {
	folded := token.Fold(text)
	return Name{Text: text, Folded: folded, Key: token.Seed.Add([]byte(folded))}
}

// Make is a maker.
type Make struct {
	Name
	Models []*Model
	// Kin are makes that sell or sold some of the same cars, as Vauxhall does Opel's.
	Kin []*Make
	// Default is the model meant when none is named, as for Mini.
	Default *Model
}

func (m *Make) bit() uint64 { return 1 << (m.Key % 64) }

// Model is a model. Catalogues disagree on whether a Tiguan Allspace is a model
// or a trim of the Tiguan, so such models share a family, which is searched as
// a whole, and differ by their marks.
type Model struct {
	Name
	Make *Make
	// Family is the model itself or the one it derives from.
	Family *Model
	// Marks are the words that set the model apart within its family.
	Marks []Term
}

// NewModel returns a model that is a family of its own.
func NewModel(of *Make, name string) *Model {
	m := &Model{Name: NewName(name), Make: of}
	m.Family = m
	return m
}

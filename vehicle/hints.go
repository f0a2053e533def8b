package vehicle

// Field names one thing that a description can say about a car.
type Field string

// The fields.
const (
	FieldMake         Field = "make"
	FieldModel        Field = "model"
	FieldGeneration   Field = "generation"
	FieldYear         Field = "year"
	FieldFuel         Field = "fuel"
	FieldBody         Field = "body"
	FieldTransmission Field = "transmission"
	FieldDrive        Field = "drive"
	FieldDoors        Field = "doors"
	FieldSeats        Field = "seats"
	FieldEngineSize   Field = "engineSize"
	FieldPower        Field = "power"
	FieldBadge        Field = "badge"
	FieldVariant      Field = "variant" // GTI, Sportback, Allspace
	FieldFinish       Field = "finish"
	FieldMileage      Field = "mileage"
	FieldPrice        Field = "price"
	FieldColor        Field = "color"
	FieldCondition    Field = "condition"
	FieldVIN          Field = "vin"
	FieldPlate        Field = "plate"
	FieldEquipment    Field = "equipment"
	FieldOwners       Field = "owners"
	FieldVAT          Field = "vat"
	FieldBattery      Field = "battery"
	FieldInspection   Field = "inspection"
	// FieldTrim stands for the trim's name as a whole.
	FieldTrim Field = "trim"
)

// Span points at the words that gave a field its value.
type Span struct {
	Field Field `json:"field"`
	// Start and End are byte offsets into the description, and Text is what lies between them.
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Period is a range of months, both ends included, each written as "2019-09".
type Period struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Hints is what a description says about a car. A zero field was not stated.
type Hints struct {
	Make  string `json:"make,omitempty"`
	Model string `json:"model,omitempty"`
	// Generation is a number ("7" for Mk7 or VII) or a maker's code ("G20").
	Generation string `json:"generation,omitempty"`
	Year       int    `json:"year,omitempty"`
	// Registered is set when the text gives more than a year: one month for
	// "03/2019", six for a British "69 plate".
	Registered Period `json:"registered,omitzero"`

	Fuel         Fuel         `json:"fuel,omitempty"`
	Body         Body         `json:"body,omitempty"`
	Transmission Transmission `json:"transmission,omitempty"`
	Drive        Drive        `json:"drive,omitempty"`
	Doors        int          `json:"doors,omitempty"`
	Seats        int          `json:"seats,omitempty"`
	Engine       Engine       `json:"engine,omitzero"`
	// Badge is the engine's name as typed, such as "320d" or "TDI".
	Badge string `json:"badge,omitempty"`
	// Finish is the equipment line as typed, such as "Highline".
	Finish string `json:"finish,omitempty"`

	Mileage   *Distance `json:"mileage,omitempty"`
	Price     *Money    `json:"price,omitempty"`
	Color     Color     `json:"color,omitempty"`
	Condition Condition `json:"condition,omitempty"`
	VIN       string    `json:"vin,omitempty"`
	// Plate is in the form of [NormalizePlate].
	Plate string `json:"plate,omitempty"`

	// Equipment has the features' names as inventory search knows them, such as "has_sunroof".
	Equipment []string `json:"equipment,omitempty"`
	// Owners, VAT, BatteryKWh and InspectionDue are as in a [Listing].
	Owners        int     `json:"owners,omitempty"`
	VAT           VAT     `json:"vat,omitempty"`
	BatteryKWh    float64 `json:"batteryKwh,omitempty"`
	InspectionDue string  `json:"inspectionDue,omitempty"`

	// Doubts are what the text says that cannot be relied on.
	Doubts []Doubt `json:"doubts,omitempty"`
	// Words are the words that gave no field, sales talk left out.
	Words []string `json:"words,omitempty"`
	// Spans say which words gave which field, in the order of the text.
	Spans []Span `json:"spans,omitempty"`
}

package vehicle

// Listing is what an advert says beyond the car's specification.
type Listing struct {
	// Photos are URLs, the main picture first.
	Photos []string `json:"photos,omitempty"`
	// Features are standard equipment and Options are extras, in the seller's words.
	Features []string `json:"features,omitempty"`
	Options  []string `json:"options,omitempty"`
	// Comments is the seller's free text.
	Comments string `json:"comments,omitempty"`
	// URL is the advert's own page.
	URL string `json:"url,omitempty"`
	// Engine is the engine in the seller's words.
	Engine string `json:"engine,omitempty"`
	// BodySubtype is the cab of a pickup or chassis cab, such as "Crew Cab".
	BodySubtype   string `json:"bodySubtype,omitempty"`
	InteriorColor string `json:"interiorColor,omitempty"`
	// MPGCity and MPGHighway are in miles per US gallon.
	MPGCity    float64 `json:"mpgCity,omitempty"`
	MPGHighway float64 `json:"mpgHighway,omitempty"`
	// Owners is how many have owned the car, as the seller counts them.
	Owners int `json:"owners,omitempty"`
	VAT    VAT `json:"vat,omitempty"`
	// BatteryKWh is the size of the battery that drives the car.
	BatteryKWh float64 `json:"batteryKwh,omitempty"`
	// InspectionDue is when the roadworthiness test (MOT, TÜV, ITV) runs out, as in "2027-06" or "2027".
	InspectionDue string `json:"inspectionDue,omitempty"`
	Dealer        Dealer `json:"dealer,omitzero"`
}

// VAT is what a seller says about the value added tax on a car.
type VAT string

// The VAT statuses.
const (
	VATIncluded   VAT = "INCLUDED"   // it is in the price, and nothing more is said
	VATDeductible VAT = "DEDUCTIBLE" // a business can reclaim it
	VATMargin     VAT = "MARGIN"     // there is none to reclaim
	VATExcluded   VAT = "EXCLUDED"   // it comes on top of the price
)

// Dealer is who sells a vehicle, and where.
type Dealer struct {
	ID         string `json:"id,omitempty"`
	Name       string `json:"name,omitempty"`
	Phone      string `json:"phone,omitempty"`
	Address    string `json:"address,omitempty"`
	City       string `json:"city,omitempty"`
	Region     string `json:"region,omitempty"`
	PostalCode string `json:"postalCode,omitempty"`
	Place      *Place `json:"place,omitempty"`
}

// Place is a point on the map, in degrees.
type Place struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

package vehicle

import (
	"encoding/json"
	"time"
)

// Vehicle is one car, in the format that every Trimline package takes and
// returns. A zero field means unknown; where zero is a real value, as for the
// mileage of a new car, the field is a pointer.
type Vehicle struct {
	// ID is given by the stock that holds the vehicle.
	ID int64 `json:"id,omitempty"`
	// ExternalID is the dealer's own key, such as a stock number. It makes adding idempotent.
	ExternalID string `json:"externalId,omitempty"`
	VIN        string `json:"vin,omitempty"`
	Plate      string `json:"plate,omitempty"`

	Class Class  `json:"vehicleClass,omitempty"`
	Make  string `json:"make,omitempty"`
	Model string `json:"model,omitempty"`
	// Trim is the version's name.
	Trim string `json:"trim,omitempty"`
	// Finish is the equipment line as a description stated it, when the catalogue's trim has none.
	Finish string `json:"finish,omitempty"`
	// Catalog is the catalogue row that the vehicle was compiled from.
	Catalog TrimRef `json:"catalog,omitzero"`
	// Review is set for a car whose trim is not settled.
	Review Review `json:"review,omitzero"`

	Year int `json:"year,omitempty"`
	// FirstRegistration is a year and month, as in "2019-03".
	FirstRegistration string `json:"firstRegistration,omitempty"`

	Body         Body         `json:"body,omitempty"`
	Fuel         Fuel         `json:"fuel,omitempty"`
	Transmission Transmission `json:"transmission,omitempty"`
	Drive        Drive        `json:"drive,omitempty"`
	Engine       Engine       `json:"engine,omitzero"`
	Doors        int          `json:"doors,omitempty"`
	Seats        int          `json:"seats,omitempty"`

	// Color is the paint's name, and BaseColor its family.
	Color     string    `json:"color,omitempty"`
	BaseColor Color     `json:"baseColor,omitempty"`
	Condition Condition `json:"condition,omitempty"`
	Mileage   *Distance `json:"mileage,omitempty"`
	Price     *Money    `json:"price,omitempty"`

	// Status is empty or [Available] for a car that can be bought.
	Status Status `json:"status,omitempty"`
	// StockedOn, ReservedOn and SoldOn are days, as in "2026-03-25". Trimline's own
	// stocks fill in the last two when the status changes. Without StockedOn, a car
	// has been in stock since CreatedAt.
	StockedOn  string `json:"stockedOn,omitempty"`
	ReservedOn string `json:"reservedOn,omitempty"`
	SoldOn     string `json:"soldOn,omitempty"`
	// SalePrice is what the buyer paid, if the dealer said. Price stays the last asking price.
	SalePrice *Money `json:"salePrice,omitempty"`

	// Listing is what an advert adds to the car itself.
	Listing Listing `json:"listing,omitzero"`

	CreatedAt time.Time `json:"createdAt,omitzero"`
	UpdatedAt time.Time `json:"updatedAt,omitzero"`

	// Extra holds a provider's fields that have no place above, so that they
	// survive a read and a write.
	Extra map[string]json.RawMessage `json:"extra,omitempty"`
}

// Review is where the search for a vehicle's trim stands. Package intake keeps it.
type Review struct {
	// Question is set while the car waits for a person's answer.
	Question string `json:"question,omitempty"`
	// Declined says that the car stays as the dealer gave it, with no trim and no question.
	Declined bool `json:"declined,omitempty"`
	// State lets the search go on. Its form may change between releases.
	State json.RawMessage `json:"state,omitempty"`
}

// Package column gives meaning to the cells of a table about cars: it places
// headers written in English, Italian, German, French, Spanish or Dutch, and
// reads values as people type them.
//
//	layout, err := column.PlaceList(t.Header, t.Sample(), nil, lexicon.Builtin().Value)
//	...
//	hints, problems := layout.Hints(row.Cells, "it")
//
// Every Parse function gives the zero value and no error for an [Empty] cell.
// Its errors quote the cell and leave the line and the error kind to the caller.
package column

// Field is what a column holds. Its value is the name by which a user maps it.
type Field string

// The fields.
const (
	ID          Field = "id"
	Provider    Field = "provider"
	Make        Field = "make"
	Model       Field = "model"
	Trim        Field = "trim"
	Finish      Field = "finish"
	Engine      Field = "engine" // in words, such as "1.6 TDI"
	Generation  Field = "generation"
	Title       Field = "title"
	Description Field = "description"
	Year        Field = "year" // one, or a range
	YearFrom    Field = "year_from"
	YearTo      Field = "year_to"
	Registered  Field = "registered"
	Fuel        Field = "fuel"
	Gearbox     Field = "gearbox"
	Body        Field = "body"
	Drive       Field = "drive"
	CC          Field = "cc"
	Cylinders   Field = "cylinders"
	Doors       Field = "doors"
	Seats       Field = "seats"
	Class       Field = "class"
	KW          Field = "kw"
	HP          Field = "hp"
	Power       Field = "power" // each cell states its unit
	VIN         Field = "vin"
	Plate       Field = "plate"
	StockNumber Field = "stock_number"
	Price       Field = "price"
	Mileage     Field = "mileage"
	Color       Field = "color"
	Condition   Field = "condition"
)

// The fields that only a list of cars has. More, about its adverts, are named in lists.txt.
const (
	Style       Field = "style"
	SalePrice   Field = "sale_price"
	MSRP        Field = "msrp"
	Currency    Field = "currency"
	MileageUnit Field = "mileage_unit"
	PowerUnit   Field = "power_unit"
	Status      Field = "status"
	Photos      Field = "photos"
	Features    Field = "features"
	Options     Field = "options"
	Comments    Field = "comments"
	URL         Field = "url"
	Address     Field = "address"
)

package column

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// Name joins a row's engine, trim and finish into the name of a version.
func (l *Layout) Name(cells []string) string {
	return Join(l.Cell(cells, Engine), l.Cell(cells, Trim), l.Cell(cells, Finish))
}

// ProseBytes is the length past which a description is an advert and not a name.
const ProseBytes = 160

// Describe returns the text that a row's car is matched by. It leaves a description
// out when the other columns name the car, since it is then likely to be about
// equipment, finance or the dealer.
func (l *Layout) Describe(cells []string) string {
	cell := func(field Field) string { return l.Cell(cells, field) }
	text, model, description := Join(cell(Title)), Join(cell(Model)), cell(Description)
	named := model != "" && (cell(Trim) != "" || cell(Style) != "" || len(description) > ProseBytes)
	if l.MappedByHand(Description) || text == "" && !named {
		text = description
	}
	return Join(cell(Make), model, text, l.Name(cells), cell(Style))
}

// Trim reads a row of a catalogue. A cell with a problem leaves its field zero.
func (l *Layout) Trim(cells []string) (vehicle.Trim, []error) {
	r := row{Layout: l, cells: cells}
	for _, c := range l.columns {
		if cell := Tidy(cells[c.index]); c.field == Generation {
			r.trim.Generation = cell // not to be taken for empty: "NA" and "ND" are MX-5s
		} else if !Empty(cell) {
			r.note(c, r.readVersion(c, cell))
		}
	}
	r.settlePower()
	if r.trim.Name = l.Name(cells); !l.Has(Trim) {
		r.trim.Name = Join(cmp.Or(l.Cell(cells, Title), l.Cell(cells, Description)), r.trim.Name)
	}
	if t := &r.trim; t.YearTo != 0 && t.YearFrom > t.YearTo {
		r.problems = append(r.problems, fmt.Errorf("the years end in %d, before they start in %d", t.YearTo, t.YearFrom))
	}
	return r.trim, r.problems
}

// Hints reads a row about one car. The country, which may be empty, settles the
// order of a date and the unit of a bare mileage. A cell with a problem leaves
// its field zero.
func (l *Layout) Hints(cells []string, country string) (vehicle.Hints, []error) {
	r := row{Layout: l, cells: cells}
	var h vehicle.Hints
	for _, c := range l.columns {
		c = l.in(cells, c.field)
		if cell := Tidy(cells[c.index]); !Empty(cell) {
			r.note(c, r.readCar(&h, c, cell, country))
		}
	}
	r.settlePower()
	t := &r.trim
	if t.Doors == 0 {
		t.Doors = doorsOfBody(l.Cell(cells, Body))
	}
	h.Make, h.Model, h.Engine, h.Doors, h.Seats = t.Make, t.Model, t.Engine, t.Doors, t.Seats
	h.Fuel, h.Body, h.Transmission, h.Drive = t.Fuel, t.Body, t.Transmission, t.Drive
	return h, r.problems
}

// doorsOfBody reads the American way to name a body, as in "4D SuperCrew" and "2dr Car".
func doorsOfBody(cell string) int {
	if len(cell) > 2 && '2' <= cell[0] && cell[0] <= '5' {
		if word, _, _ := strings.Cut(strings.TrimLeft(cell[1:], " -"), " "); slices.Contains([]string{"d", "dr", "door"}, strings.ToLower(word)) {
			return int(cell[0] - '0')
		}
	}
	return 0
}

// Class reads a row's class.
func (l *Layout) Class(cells []string) (vehicle.Class, error) {
	cell := l.Cell(cells, Class)
	if cell == "" || lists().is("either", cell) {
		return "", nil
	}
	return ParseValue[vehicle.Class](l.words, lexicon.ClassField, cell)
}

// row collects what the cells of one row say, and what is wrong with them.
type row struct {
	*Layout
	cells    []string
	trim     vehicle.Trim
	kw, hp   vehicle.Engine
	power    string // the cell of a power column that has no unit
	problems []error
}

func (r *row) note(c *placed, err error) {
	if err != nil {
		r.problems = append(r.problems, Problem(c.header, err))
	}
}

// readSpec reads the fields that catalogues and stock lists share.
func (r *row) readSpec(c *placed, cell string) (err error) {
	switch t := &r.trim; c.field {
	case Make:
		t.Make = cell
	case Model:
		t.Model = cell
	case Fuel:
		t.Fuel, err = ParseValue[vehicle.Fuel](r.words, lexicon.FuelField, cell)
	case Body:
		t.Body, err = ParseValue[vehicle.Body](r.words, lexicon.BodyField, cell)
	case Gearbox:
		t.Transmission, err = ParseValue[vehicle.Transmission](r.words, lexicon.GearboxField, cell)
	case Drive:
		t.Drive, err = ParseValue[vehicle.Drive](r.words, lexicon.DriveField, cell)
	case Doors:
		t.Doors, err = ParseCount(cell)
	case Seats:
		t.Seats, err = ParseCount(cell)
	case Cylinders:
		t.Engine.Cylinders, err = ParseCount(cell)
	case CC:
		t.Engine.Size, err = ParseSize(cell, c.lower)
	case KW:
		r.kw, err = ParsePower(cell, "kw")
	case HP:
		if strings.Contains(c.lower, "bhp") {
			r.hp, err = ParsePower(cell, "bhp")
		} else {
			r.hp, err = ParsePower(cell, "hp")
		}
	case Power:
		r.power = cell
	}
	return err
}

// settlePower prefers each unit's own column to a conversion.
func (r *row) settlePower() {
	if r.kw.Power == 0 && r.hp.Power == 0 && r.power != "" {
		var err error
		r.kw, err = ParsePower(r.power, strings.Replace(strings.ToLower(r.Cell(r.cells, PowerUnit)), "kwt", "kw", 1)) // schema.org's code
		r.note(r.in(r.cells, Power), err)
	}
	r.trim.Engine.Power, r.trim.Engine.PowerHP = cmp.Or(r.kw.Power, r.hp.Power), cmp.Or(r.hp.PowerHP, r.kw.PowerHP)
}

// readVersion reads a cell of a catalogue.
func (r *row) readVersion(c *placed, cell string) (err error) {
	switch t := &r.trim; c.field {
	case ID:
		t.ID, err = cell, CheckID(cell)
	case Provider:
		t.Provider = cell
	case Class:
		t.Class, err = ParseValue[vehicle.Class](r.words, lexicon.ClassField, cell)
	case YearFrom:
		t.YearFrom, _, err = ParseDate(cell, "")
	case YearTo:
		t.YearTo, err = parseLastYear(cell)
	case Year:
		var from, to int
		from, to, err = ParseYears(cell)
		t.YearFrom, t.YearTo = cmp.Or(t.YearFrom, from), cmp.Or(t.YearTo, to)
	default:
		err = r.readSpec(c, cell)
	}
	return err
}

// readCar reads a cell of a stock list.
func (r *row) readCar(h *vehicle.Hints, c *placed, cell, country string) (err error) {
	switch c.field {
	case Generation:
		h.Generation = cell
	case VIN:
		h.VIN = strings.ToUpper(BareVIN(cell))
	case Color:
		h.Color = vehicle.Color(r.words(lexicon.ColorField, cell).Name) // Many a paint's name holds no colour.
	case Condition:
		h.Condition, err = ParseValue[vehicle.Condition](r.words, lexicon.ConditionField, cell)
	case Price:
		h.Price, err = ParsePrice(cell, r.Units(r.cells, Price, Currency))
	case Mileage:
		h.Mileage, err = ParseMileage(cell, r.Units(r.cells, Mileage, MileageUnit), country)
	case Doors: // whose words, as in "FOUR_OR_FIVE", are no sign of shifted columns
		if err = r.readSpec(c, cell); err != nil {
			err = Doubt("%v", err)
		}
	case Year, Registered:
		var year, month int
		if year, month, err = ParseDate(cell, country); h.Year == 0 || c.field == Year && year != 0 {
			h.Year = year
		}
		if month != 0 {
			date := fmt.Sprintf("%d-%02d", year, month)
			h.Registered = vehicle.Period{From: date, To: date}
		}
	default:
		err = r.readSpec(c, cell)
	}
	return err
}

// UnusedByTrim lists the headers of the columns that [Layout.Trim] does not read.
func (l *Layout) UnusedByTrim() []string {
	used := []Field{
		ID, Provider, Make, Model, Trim, Finish, Engine, Generation, Year, YearFrom, YearTo,
		Fuel, Gearbox, Body, Drive, CC, Cylinders, Doors, Seats, Class, KW, HP, Power,
	}
	if !l.Has(Trim) {
		used = append(used, Title, Description)
	}
	return l.Unused(func(field Field) bool { return slices.Contains(used, field) })
}

// UnusedByHints lists the headers of the columns that neither [Layout.Describe] nor [Layout.Hints] reads.
func (l *Layout) UnusedByHints() []string {
	used := []Field{
		Make, Model, Trim, Finish, Style, Engine, Generation, Title, Description, Year, Registered, Fuel, Gearbox, Body, Drive,
		CC, Cylinders, Doors, Seats, Class, KW, HP, Power, PowerUnit, VIN, Color, Condition, Price, Currency, Mileage, MileageUnit,
	}
	return l.Unused(func(field Field) bool { return slices.Contains(used, field) })
}

// Problem adds the column's header to the error of one of its cells.
func Problem(header string, err error) error { return fmt.Errorf("column %.40q: %w", header, err) }

// Reasons puts a row's problems on one line.
func Reasons(problems []error) string {
	reasons := make([]string, len(problems))
	for i, problem := range problems {
		reasons[i] = problem.Error()
	}
	return strings.Join(reasons, "; ")
}

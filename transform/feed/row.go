package feed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/files/table"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/vehicle"
)

// rowReader reads the cells of one row, and collects its notes and faults.
type rowReader struct {
	*layout
	cells  []string
	notes  []string
	faults []error
	// unread has the columns whose cells say nothing, and priceless says that the price's says that there is none.
	unread    []int
	priceless bool
	// hasStatus says that a cell gave the status.
	hasStatus bool
	// namedByVIN lists the names that no cell gave.
	namedByVIN []string
}

func (l *layout) read(record table.Row) Row {
	row := Row{Line: record.Line, Raw: l.raw(record.Cells)}
	if record.Err != nil {
		row.Err = invalid("%v", record.Err)
		return row
	}
	if l.columns.IsTotal(record.Cells) {
		row.Err, row.Totals = column.ErrTotal, true
		return row
	}
	if row.Err = l.columns.CheckIsCar(record.Cells); row.Err != nil {
		return row
	}
	r := &rowReader{layout: l, cells: record.Cells}
	r.setAside(record)
	v, hints := r.vehicle()
	if row.Sold = v.Status == vehicle.Sold; len(r.faults) > 0 {
		row.Err = invalid("%s", column.Reasons(r.faults))
	} else if row.Vehicle, row.Err = v.Normalize(); row.Err == nil {
		row.DaysInStock, row.Unread, row.Answers = r.daysInStock(), r.unreadParts(&row.Vehicle), l.matched.Answers(r.cells)
		row.Text, row.Hints, row.Notes = cmp.Or(l.columns.Describe(r.cells), column.Join(v.Make, v.Model)), hints, r.notes
	}
	return row
}

func (r *rowReader) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

// report fails the row for words where a figure belongs, which is the sign of
// shifted columns, and leaves a note for a value that is only in doubt.
func (r *rowReader) report(problem error) {
	if column.Doubtful(problem) {
		r.notef("%v, so it is left out", problem)
	} else if !slices.ContainsFunc(r.faults, func(e error) bool { return e.Error() == problem.Error() }) {
		r.faults = append(r.faults, problem)
	}
}

func (r *rowReader) text(field column.Field) string { return filled(r.columns.Cell(r.cells, field)) }

func filled(cell string) string {
	if column.Empty(cell) {
		return ""
	}
	return cell
}

// vehicle also returns the hints to match by, which leave out a body that is only a guess.
func (r *rowReader) vehicle() (vehicle.Vehicle, vehicle.Hints) {
	listing, country := r.readListing()
	price, market := r.priceAndMarket(country)
	hints := r.hints(market)
	v := vehicle.Vehicle{
		Plate: r.text(column.Plate), Make: hints.Make, Model: hints.Model,
		Trim: r.text(column.Trim), Finish: r.text(column.Finish),
		Year: hints.Year, FirstRegistration: hints.Registered.From,
		Body: hints.Body, Fuel: hints.Fuel, Transmission: hints.Transmission, Drive: hints.Drive,
		Engine: withWordedEngine(hints.Engine, listing.Engine), Doors: hints.Doors, Seats: hints.Seats,
		Color: r.text(column.Color), BaseColor: hints.Color, Condition: r.condition(),
		Price: price, Listing: listing,
	}
	if hints.Mileage != nil {
		v.Mileage = r.mileage(market)
	}
	v.Class, _ = r.columns.Class(r.cells) // Many a list has its own kinds here, so one that is not known needs no note.
	r.identify(&v)
	r.name(&v)
	r.nameVersion(&v)
	r.keepMSRP(&v, market)
	r.useMaskedVIN(&v, &hints)
	r.readStatus(&v, market.country)
	r.restore(&v)
	if hints.Body != "" && r.words(lexicon.BodyField, r.text(column.Body)).Guess {
		hints.Body = ""
	}
	hints.VIN, hints.Price, hints.Mileage = v.VIN, v.Price, v.Mileage
	return v, hints
}

// readStatus leaves the status of a car that is available empty.
func (r *rowReader) readStatus(v *vehicle.Vehicle, country string) {
	// Italian and Spanish sheets have one word for a car's condition and its status.
	for _, cell := range append(r.columns.Cells(r.cells, column.Status), r.text(column.Condition)) {
		if status, _ := vehicle.ParseStatus(cell); status != "" && v.Status != vehicle.Sold { // most other words are about something else
			v.Status, r.hasStatus = status, true
		}
	}
	if v.Status == vehicle.Available {
		v.Status = ""
	}
	if v.StockedOn = r.day("stocked_on", country); v.Status == vehicle.Sold {
		v.SoldOn = r.day("sold_on", country)
	}
}

func (r *rowReader) day(field column.Field, country string) string {
	day, err := column.ParseDay(r.text(field), country)
	if err != nil {
		r.report(column.Problem(r.columns.Header(r.cells, field), err))
	}
	return day
}

func (r *rowReader) daysInStock() *int {
	cell := r.text("days_in_stock")
	days, err := strconv.Atoi(plainCode(cell))
	if err == nil && days >= 0 && days < 20_000 {
		return &days
	}
	if cell != "" {
		r.notef("%.40q is not a possible number of days in stock, so it is left out", cell)
	}
	return nil
}

// hints reads what any table about cars may have.
func (r *rowReader) hints(m market) vehicle.Hints {
	hints, problems := r.columns.Hints(r.cells, m.country)
	for _, problem := range problems {
		r.report(problem)
	}
	if note := r.columns.DateNote(r.cells, m.country); note != "" {
		r.notef("%s", note)
	}
	if date := r.text(column.Registered); hints.Registered.From == "" && fullDate.MatchString(date) {
		r.notef("column %q: day and month could be either way round, so only the year is kept; set the country, or write dates as 2019-03-25", r.columns.Header(r.cells, column.Registered))
	}
	return hints
}

var (
	fullDate  = regexp.MustCompile(`^\d\d?\D\d\d?\D\d\d`)
	litres    = regexp.MustCompile(`(?:^|\s)(\d)[.,](\d)(?:\D|$)`)
	cylinders = regexp.MustCompile(`(?i)\b[VIHW]-?([2-68]|1[026])\b|\b([2-68]|1[026])[ -]?cyl`)
)

// withWordedEngine fills in size and cylinders from words such as "3.5L V6 24V".
func withWordedEngine(engine vehicle.Engine, words string) vehicle.Engine {
	if m := litres.FindStringSubmatch(words); m != nil && engine.Size == 0 {
		engine.Size, _ = strconv.Atoi(m[1] + m[2] + "00")
	}
	if m := cylinders.FindStringSubmatch(words); m != nil && engine.Cylinders == 0 {
		engine.Cylinders, _ = strconv.Atoi(m[1] + m[2])
	}
	return engine
}

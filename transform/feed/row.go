package feed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	if l.car.IsTotal(record.Cells) {
		row.Err, row.Totals = column.ErrTotal, true
		return row
	}
	r := &rowReader{layout: l, cells: record.Cells}
	r.setAside(record)
	v, hints := r.vehicle()
	if row.Sold = v.Status == vehicle.Sold; len(r.faults) > 0 {
		row.Err = invalid("%s", column.Reasons(r.faults))
	} else if row.Vehicle, row.Err = v.Normalize(); row.Err == nil {
		row.DaysInStock, row.Unread, row.Answers = r.daysInStock(), r.unreadParts(&row.Vehicle), l.matched.Answers(r.cells)
		row.Text, row.Hints, row.Notes = cmp.Or(l.car.Describe(r.cells), column.Join(v.Make, v.Model)), hints, r.notes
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

func (r *rowReader) text(field column.Field) string { return filled(r.car.Cell(r.cells, field)) }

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
		Color: r.text(column.Color), BaseColor: hints.Color, Condition: hints.Condition,
		Price: price, Listing: listing,
	}
	if v.Trim == "" {
		v.Trim, v.Finish = v.Finish, ""
	}
	if v.Condition == "" {
		v.Condition = vehicle.Condition(r.words(lexicon.ConditionField, r.first("status")).Name) // Most statuses are about something else.
	}
	if hints.Mileage != nil {
		v.Mileage = r.mileage(market)
	}
	// Meta's "car_truck" and the like say nothing, so an unknown class needs no note.
	v.Class, _ = r.car.Class(r.cells)
	r.identify(&v)
	r.name(&v)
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
	for _, cell := range append(r.all("status"), r.text(column.Condition)) {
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

func (r *rowReader) day(field, country string) string {
	day, err := column.ParseDay(r.first(field), country)
	if err != nil {
		r.report(column.Problem(r.header[r.listing[field][0]], err))
	}
	return day
}

func (r *rowReader) daysInStock() *int {
	cell := r.first("days_in_stock")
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
	hints, problems := r.car.Hints(r.cells, m.country)
	for _, problem := range problems {
		r.report(problem)
	}
	if note := r.car.DateNote(r.cells, m.country); note != "" {
		r.notef("%s", note)
	}
	if date := r.text(column.Registered); hints.Registered.From == "" && fullDate.MatchString(date) {
		r.notef("column %q: day and month could be either way round, so only the year is kept; set the country, or write dates as 2019-03-25", r.car.Header(column.Registered))
	}
	return hints
}

var (
	fullDate = regexp.MustCompile(`^\d\d?\D\d\d?\D\d\d`)
	// A Japanese car built for its home market has a frame number, such as BNR32-213660, and no VIN.
	frameNumber = regexp.MustCompile(`^[A-Z]{1,5}\d{1,3}[A-Z]?\d{6,7}$`)
	litres      = regexp.MustCompile(`(?:^|\s)(\d)[.,](\d)(?:\D|$)`)
	cylinders   = regexp.MustCompile(`(?i)\b[VIHW]-?([2-68]|1[026])\b|\b([2-68]|1[026])[ -]?cyl`)
)

// identify sets the keys by which a stock knows the car again.
func (r *rowReader) identify(v *vehicle.Vehicle) {
	v.VIN = compact(r.text(column.VIN))
	v.ExternalID = cmp.Or(r.text(column.StockNumber), r.text(column.ID))
	if v.Catalog = r.matched.Trim(r.cells); r.ownTrim != nil && column.Tidy(r.cells[r.ownTrim[0]]) != "" {
		v.Catalog = vehicle.TrimRef{ID: column.Tidy(r.cells[r.ownTrim[0]]), Provider: column.Tidy(r.cells[r.ownTrim[1]])}
	}
	for _, id := range []string{r.text(column.VIN), v.ExternalID, v.Catalog.ID} {
		if err := column.CheckID(id); err != nil {
			r.report(err)
		}
	}
	if frameNumber.MatchString(v.VIN) && v.Year > 1980 {
		r.notef("%s is a frame number and not a VIN, so it is kept as extra.frameNumber", v.VIN)
		v.Extra = map[string]json.RawMessage{"frameNumber": json.RawMessage(strconv.Quote(v.VIN))}
		v.VIN, v.ExternalID = "", cmp.Or(v.ExternalID, v.VIN)
	}
	if v.VIN == "" && v.ExternalID == "" {
		v.ExternalID = compact(v.Plate)
	}
}

func compact(code string) string {
	return strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(code, " ", ""), "-", ""))
}

// name finds make and model in the title or the VIN, for a file without their columns.
func (r *rowReader) name(v *vehicle.Vehicle) {
	if r.car.Has(column.Make) && r.car.Has(column.Model) {
		return
	}
	title := column.Join(v.Make, v.Model, cmp.Or(r.text(column.Title), r.text(column.Description)))
	hints, err := r.parser.Parse(title)
	source := "description"
	if maker, model := r.matched.Names(r.cells); hints.Model == "" && model != "" {
		hints.Make, hints.Model, err = maker, model, nil
	}
	if i := slices.IndexFunc(hints.Spans, func(s vehicle.Span) bool { return s.Field == vehicle.FieldModel }); i > 0 && title == v.Model {
		// The one column has the make before the model, and perhaps the version after it.
		v.Model, v.Trim = hints.Model, cmp.Or(v.Trim, strings.TrimSpace(title[hints.Spans[i].End:]))
	}
	if (err != nil || hints.Model == "") && r.opts.DecodeVIN != nil {
		hints, source = r.opts.DecodeVIN(v.VIN), "VIN"
		for name, said := range map[string]string{"make": v.Make, "model": v.Model} {
			if said == "" {
				r.namedByVIN = append(r.namedByVIN, name)
			}
		}
	}
	v.Make, v.Model = cmp.Or(v.Make, hints.Make), cmp.Or(v.Model, hints.Model)
	r.notef("the file lacks a column for make or model, so the %s names the car", source)
}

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

package feed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/vehicle"
)

// A Japanese car built for its home market has a frame number, such as BNR32-213660, and no VIN.
var frameNumber = regexp.MustCompile(`^[A-Z]{1,5}\d{1,3}[A-Z]?\d{6,7}$`)

// identify sets the keys by which a stock knows the car again.
func (r *rowReader) identify(v *vehicle.Vehicle) {
	v.VIN = r.vin()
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
		keep(v, "frameNumber", v.VIN)
		v.VIN, v.ExternalID = "", cmp.Or(v.ExternalID, v.VIN)
	}
	if column.Masked(v.VIN) {
		r.notef("the end of the VIN is hidden, so it is kept as extra.maskedVin")
		keep(v, "maskedVin", v.VIN)
		if v.ExternalID == "" && v.Plate == "" {
			// Cars of one type and year share the rest of the VIN. One at auction is not driven, so its mileage stays.
			r.notef("the row has no stock or lot number, so one is made of the VIN, the mileage and the colour")
			v.ExternalID = strings.TrimRight(fmt.Sprintf("%s-%d-%s", strings.TrimRight(v.VIN, "*"), cmp.Or(v.Mileage, &vehicle.Distance{}).Value, v.BaseColor), "-")
		}
		v.VIN = ""
	}
	if v.VIN == "" && v.ExternalID == "" {
		v.ExternalID = compact(v.Plate)
	}
}

func (r *rowReader) vin() string { return compact(column.BareVIN(r.text(column.VIN))) }

func compact(code string) string {
	return strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(code, " ", ""), "-", ""))
}

// keep puts a value that has no field of its own among a vehicle's extras.
func keep[T string | *vehicle.Money](v *vehicle.Vehicle, name string, value T) {
	if v.Extra == nil {
		v.Extra = map[string]json.RawMessage{}
	}
	v.Extra[name], _ = json.Marshal(value) // neither type can fail
}

// useMaskedVIN fills a car's gaps from the part of its VIN that is not hidden. A whole VIN is left to package intake.
func (r *rowReader) useMaskedVIN(v *vehicle.Vehicle, hints *vehicle.Hints) {
	masked := r.vin()
	if !column.Masked(masked) || r.opts.DecodeVIN == nil {
		return
	}
	said := r.opts.DecodeVIN(masked)
	if said.Make != "" && !makes.Matcher(v.Make)(said.Make) {
		r.notef("VIN %s is of the make %s, not %s", masked, said.Make, v.Make)
		return
	}
	known := vehicle.Vehicle{Year: said.Year, Fuel: said.Fuel, Body: said.Body, Engine: said.Engine}
	parts.Fill(v, &known)
	hints.Year, hints.Fuel, hints.Body, hints.Engine = v.Year, v.Fuel, cmp.Or(hints.Body, said.Body), v.Engine
}

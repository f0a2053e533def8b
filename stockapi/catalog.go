package stockapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/httpx"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	// trimsPerPage is more than a model has, so that one request is enough
	// unless the server has a smaller limit of its own.
	trimsPerPage = 10_000
	maxTrimPages = 200
	// defaultProvider serves a trim that names no source.
	defaultProvider = "datak"
)

// Makes lists the makes of the scope's class.
func (c *Client) Makes(ctx context.Context, scope vehicle.Scope) ([]vehicle.Make, error) {
	m, err := c.market(scope)
	if err != nil {
		return nil, err
	}
	rows, err := fetch[[]named](ctx, m, "/vehicle/makes", url.Values{"vehicleClass": {string(m.class)}})
	if errors.Is(err, vehicle.ErrNotFound) {
		return nil, contractf("it has no list of makes at this URL")
	}
	var makes []vehicle.Make
	for _, row := range rows {
		makes = append(makes, vehicle.Make{ID: formatID(row.ID), Name: row.Name})
	}
	return makes, err
}

// Models lists the models of a make, which it finds by name.
func (c *Client) Models(ctx context.Context, scope vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error) {
	m, err := c.market(scope)
	if err != nil {
		return nil, err
	}
	rows, err := fetch[[]struct {
		named
		Generation string `json:"generation"`
	}](ctx, m, "/vehicle/models", url.Values{"vehicleClass": {string(m.class)}, "make": {of.Name}})
	var models []vehicle.Model
	for _, row := range rows {
		if row.Name != "" {
			models = append(models, vehicle.Model{ID: formatID(row.ID), Make: of, Name: row.Name, Generation: row.Generation})
		}
	}
	return models, unlessNotFound(err)
}

// Trims lists the trims of a model, which it finds by id, from all their pages.
func (c *Client) Trims(ctx context.Context, scope vehicle.Scope, of vehicle.Model) ([]vehicle.Trim, error) {
	m, err := c.market(scope)
	if err != nil {
		return nil, err
	}
	query := url.Values{"modelId": {of.ID}, "size": {strconv.Itoa(trimsPerPage)}}
	if m.company != 0 {
		query.Set("companyId", formatID(m.company))
	}
	var rows []json.RawMessage
	for number := range maxTrimPages {
		query.Set("page", strconv.Itoa(number))
		page, err := fetch[struct {
			Content            []json.RawMessage
			Number, TotalPages int
		}](ctx, m, "/vehicle/trims", query)
		switch {
		case number == 0 && errors.Is(err, vehicle.ErrNotFound):
			return nil, nil
		case err != nil:
			return nil, err
		case page.Content == nil || page.Number != number:
			return nil, contractf("page %d of a model's trims is missing", number)
		}
		if rows = append(rows, page.Content...); number+1 >= page.TotalPages {
			return readTrims(rows, of)
		}
	}
	return nil, contractf("a model has more than %d pages of trims", maxTrimPages)
}

// Identify lists the trims that the car with a VIN or number plate may be.
func (c *Client) Identify(ctx context.Context, scope vehicle.Scope, car match.Identity) ([]vehicle.Trim, error) {
	query := url.Values{}
	setText(query, "vin", strings.ToUpper(strings.TrimSpace(car.VIN)))
	setText(query, "plate", strings.ToUpper(strings.TrimSpace(car.Plate)))
	if len(query) == 0 {
		return nil, invalidf("a VIN or a number plate is needed")
	}
	m, err := c.companyMarket(ctx, scope)
	if err != nil {
		return nil, err
	}
	query.Set("companyId", formatID(m.company))
	query.Set("vehicleClass", string(m.class))
	reply, err := fetch[struct {
		Vehicle        struct{ Make, Model string }
		CandidateTrims []json.RawMessage
	}](ctx, m, "/vehicle/getVehicleWithCandidateTrims", query)
	if err != nil {
		return nil, unlessNotFound(err)
	}
	return readTrims(reply.CandidateTrims, vehicle.Model{Make: vehicle.Make{Name: reply.Vehicle.Make}, Name: reply.Vehicle.Model})
}

// readTrims leaves out a row that has no id, since it could not be compiled.
func readTrims(rows []json.RawMessage, of vehicle.Model) ([]vehicle.Trim, error) {
	var trims []vehicle.Trim
	for _, row := range rows {
		trim, err := transform.TrimFromAPI(row)
		if err != nil {
			return nil, contractf("a trim does not have the described form")
		}
		if of.ID != "" { // a listed model, whose names the matcher already knows
			trim.Make, trim.Model = of.Make.Name, of.Name
		}
		trim.Make, trim.Model = cmp.Or(trim.Make, of.Make.Name), cmp.Or(trim.Model, of.Name)
		trim.Generation, trim.Provider = cmp.Or(trim.Generation, of.Generation), cmp.Or(trim.Provider, defaultProvider)
		if trim.ID != "" {
			trims = append(trims, trim)
		}
	}
	return trims, nil
}

// Compile returns Carspark's draft of a vehicle of one trim, with its equipment,
// emissions and provider codes. It has no asking price, and puts nothing in stock.
func (c *Client) Compile(ctx context.Context, scope vehicle.Scope, ref vehicle.TrimRef) (vehicle.Vehicle, error) {
	m, err := c.companyMarket(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	ref.Provider = cmp.Or(ref.Provider, defaultProvider)
	v, err := m.callForVehicle(ctx, httpx.Request{Path: "/vehicle/compileByTrim", Query: url.Values{
		"companyId": {formatID(m.company)}, "vehicleClass": {string(m.class)},
		"providerCode": {ref.ID}, "provider": {ref.Provider},
	}})
	switch {
	case errors.Is(err, vehicle.ErrNotFound):
		return vehicle.Vehicle{}, fmt.Errorf("%w: Carspark has no trim %.60q", vehicle.ErrNotFound, ref.ID)
	case err != nil:
		return vehicle.Vehicle{}, err
	case v.Make == "" || v.Model == "":
		return vehicle.Vehicle{}, contractf("a compiled trim has no make or model")
	}
	v.ID, v.CreatedAt, v.UpdatedAt = 0, time.Time{}, time.Time{}
	v.Catalog = cmp.Or(v.Catalog, ref)
	v.Price = nil // the field is required, so a draft holds zero or the list price, and neither is what the dealer asks
	delete(v.Extra, "priceNet.consumerPrice")
	return v, nil
}

func unlessNotFound(err error) error {
	if errors.Is(err, vehicle.ErrNotFound) {
		return nil
	}
	return err
}

func setText(query url.Values, key, value string) {
	if value != "" {
		query.Set(key, value)
	}
}

package stockapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/internal/httpx"
	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	scanPageSize = 100
	// maxScanned bounds the vehicles that are read to answer one list request.
	maxScanned = 20_000
)

// Get returns one vehicle. Another company's is a [vehicle.ErrNotFound], even
// when the credentials cover that company.
func (c *Client) Get(ctx context.Context, scope vehicle.Scope, id int64) (vehicle.Vehicle, error) {
	m, err := c.companyMarket(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return m.get(ctx, id)
}

func (m market) get(ctx context.Context, id int64) (vehicle.Vehicle, error) {
	v, err := m.callForVehicle(ctx, httpx.Request{Path: vehiclePath(id)})
	switch {
	case err == nil && v.ID != id:
		return vehicle.Vehicle{}, contractf("its reply is not vehicle %d", id)
	case errors.Is(err, vehicle.ErrNotFound), err == nil && !m.owns(v):
		return vehicle.Vehicle{}, fmt.Errorf("%w: there is no vehicle %d", vehicle.ErrNotFound, id)
	}
	return v, err
}

func vehiclePath(id int64) string { return "/vehicle/" + formatID(id) }

func (m market) owns(v vehicle.Vehicle) bool { return extraID(v, "companyId") == m.company }

// extraID returns an id that Extra holds, or zero.
func extraID(v vehicle.Vehicle, key string) int64 {
	id, _ := strconv.ParseInt(strings.Trim(string(v.Extra[key]), `"`), 10, 64)
	return id
}

func (m market) callForVehicle(ctx context.Context, req httpx.Request) (vehicle.Vehicle, error) {
	body, err := m.call(ctx, req)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return m.decode(body)
}

func (m market) decode(data []byte) (vehicle.Vehicle, error) {
	v, err := transform.FromAPI(data)
	if err != nil {
		return vehicle.Vehicle{}, contractf("a vehicle is not a JSON object of at most %d bytes", transform.MaxBytes)
	}
	if v.Price != nil {
		v.Price.Currency = m.currency()
	}
	readStatus(&v)
	return v, nil
}

// currency is implied by the country: the API has no field for it.
func (m market) currency() string { return country.Of(m.country).Currency }

// All yields the company's vehicles, oldest first, reading a page at a time. The
// API pages by offset, so a deletion meanwhile can hide another vehicle.
func (c *Client) All(ctx context.Context, scope vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	return func(yield func(vehicle.Vehicle, error) bool) {
		m, err := c.companyMarket(ctx, scope)
		if err == nil {
			err = m.scan(ctx, url.Values{"sort": {"creationDate;asc"}}, func(v vehicle.Vehicle, _ int) bool { return yield(v, nil) })
		}
		if err != nil {
			yield(vehicle.Vehicle{}, err)
		}
	}
}

// List returns one page of the company's stock.
//
// The API cannot filter on price, fuel, year or status, nor sort by price or mileage, and does not say
// how it compares text or treats a missing mileage. For any such request the
// client reads every vehicle that the other filters leave, and finishes the job
// itself. More than 20,000 of them is a [vehicle.ErrInvalid]. So that a plain
// page costs one request, it has the sold vehicles too, unless the request names a status.
func (c *Client) List(ctx context.Context, scope vehicle.Scope, req ListRequest) (Page, error) {
	req, err := req.Normalize()
	if err != nil {
		return Page{}, err
	}
	m, err := c.companyMarket(ctx, scope)
	if err != nil {
		return Page{}, err
	}
	page, err := m.list(ctx, req)
	if err != nil {
		return Page{}, err
	}
	page.Vehicles = append([]vehicle.Vehicle{}, page.Vehicles...)
	page.Page, page.Size = req.Page, req.Size
	return page, nil
}

func (m market) list(ctx context.Context, req ListRequest) (Page, error) {
	query := req.query()
	if inStock, err := m.addNameFilters(ctx, query, req); !inStock {
		return Page{}, err
	}
	first, matches := req.Page*req.Size, req.filter()
	if req.isAnsweredBy(query) {
		page, err := m.page(ctx, query, req.Page, req.Size)
		// A server that caps the size, or overlooks a filter, has sent some other page.
		stray := func(v vehicle.Vehicle) bool { return !m.owns(v) || !matches(v) }
		isWhole := len(page.Vehicles) == min(req.Size, max(page.Total-first, 0))
		if err != nil || isWhole && !slices.ContainsFunc(page.Vehicles, stray) {
			return page, err
		}
	}

	page, err := m.sift(ctx, query, req)
	if err != nil || page.Total > 0 || req.Plate == "" {
		return page, err
	}
	// The API compares plates as they were typed, so another spelling takes a search without it, where that is possible.
	query.Del("numberPlate")
	if page, err = m.sift(ctx, query, req); errors.Is(err, vehicle.ErrInvalid) {
		return Page{}, nil
	}
	return page, err
}

// sift reads all that a query finds, and makes the page from that.
func (m market) sift(ctx context.Context, query url.Values, req ListRequest) (Page, error) {
	first, matches := req.Page*req.Size, req.filter()
	var found []vehicle.Vehicle
	var tooMany error
	err := m.scan(ctx, query, func(v vehicle.Vehicle, total int) bool {
		if total > maxScanned {
			tooMany = invalidf("this request means reading %d vehicles from Carspark, and the limit is %d; filter by make or condition too", total, maxScanned)
		} else if matches(v) {
			found = append(found, v)
		}
		return tooMany == nil
	})
	slices.SortFunc(found, req.compare)
	return Page{Vehicles: found[min(first, len(found)):min(first+req.Size, len(found))], Total: len(found)}, cmp.Or(err, tooMany)
}

// addNameFilters adds the ids of the make and model, which the API takes in place
// of names. It reports whether such vehicles are in stock at all.
func (m market) addNameFilters(ctx context.Context, query url.Values, req ListRequest) (bool, error) {
	path := "/vehicle"
	for _, level := range []struct {
		key, name string
		is        func(name string) bool
	}{
		{"make", req.Make, makes.Matcher(req.Make)},
		{"model", req.Model, func(name string) bool { return strings.EqualFold(name, req.Model) }},
	} {
		if level.name == "" {
			break
		}
		path += "/" + level.key
		rows, err := fetch[[]named](ctx, m, path, nil)
		rows = slices.DeleteFunc(rows, func(row named) bool { return !level.is(row.Name) })
		if len(rows) == 0 {
			return false, err
		}
		if len(rows) > 1 { // as with a make's spellings or a model's generations; the client then filters by name
			break
		}
		query.Set(level.key, formatID(rows[0].ID))
		path += "/" + formatID(rows[0].ID)
	}
	return true, nil
}

func (m market) page(ctx context.Context, query url.Values, number, size int) (Page, error) {
	query.Set("companyId", formatID(m.company))
	query.Set("withGallery", "true") // or the vehicles come without their photos
	query.Set("page", strconv.Itoa(number))
	query.Set("size", strconv.Itoa(size))
	reply, err := fetch[struct {
		Vehicles      []json.RawMessage
		TotalVehicles *int
	}](ctx, m, "/vehicle", query)
	if err != nil {
		return Page{}, err
	}
	if reply.TotalVehicles == nil {
		return Page{}, contractf("a page of stock has no total")
	}
	page := Page{Total: *reply.TotalVehicles}
	for _, data := range reply.Vehicles {
		v, err := m.decode(data)
		if err != nil {
			return Page{}, err
		}
		page.Vehicles = append(page.Vehicles, v)
	}
	return page, nil
}

// scan visits each of the company's vehicles that the query finds, with their
// number, until visit returns false.
func (m market) scan(ctx context.Context, query url.Values, visit func(v vehicle.Vehicle, total int) bool) error {
	seen := map[int64]bool{}
	for number := 0; ; number++ {
		page, err := m.page(ctx, query, number, scanPageSize)
		if err != nil {
			return err
		}
		before := len(seen)
		for _, v := range page.Vehicles {
			if !seen[v.ID] && m.owns(v) && !visit(v, page.Total) {
				return nil
			}
			seen[v.ID] = true
		}
		switch {
		case len(page.Vehicles) == 0 || len(seen) >= page.Total:
			return nil
		case len(seen) == before:
			return contractf("page %d of the stock repeats an earlier one", number)
		}
	}
}

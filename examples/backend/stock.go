package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
)

// listRequest reads a query such as status=SOLD&sort=price:asc&page=0&size=10.
// Without one it asks for the newest 20 cars on sale.
func listRequest(r *http.Request) (stockapi.ListRequest, error) {
	page, badPage := strconv.Atoi(cmp.Or(r.FormValue("page"), "0"))
	size, badSize := strconv.Atoi(cmp.Or(r.FormValue("size"), "20"))
	sort, direction, _ := strings.Cut(r.FormValue("sort"), ":")
	if badPage != nil || badSize != nil || direction != "" && direction != "asc" && direction != "desc" {
		return stockapi.ListRequest{}, fmt.Errorf("%w: page and size are whole numbers, and a sort ends in :asc or :desc", vehicle.ErrInvalid)
	}
	return stockapi.ListRequest{
		Status: vehicle.Status(r.FormValue("status")),
		Sort:   stockapi.SortField(sort), Descending: direction != "asc", Page: page, Size: size,
	}, nil
}

// carID returns the id in a path. What is no number gives 0, which no car has.
func carID(r *http.Request) int64 {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
	return id
}

func (d *dealer) list(r *http.Request) (stockapi.Page, error) {
	req, err := listRequest(r)
	if err != nil {
		return stockapi.Page{}, err
	}
	return d.desk.Search(r.Context(), d.scopeOf(r), r.FormValue("words"), req)
}

// change takes the fields that change, as in {"status": "SOLD"}. A null clears one.
func (d *dealer) change(r *http.Request) (intake.Receipt, error) {
	var fields json.RawMessage
	if err := decode(r, &fields); err != nil {
		return intake.Receipt{}, err
	}
	patch, err := transform.ParsePatch(fields)
	if err != nil {
		return intake.Receipt{}, err
	}
	return d.desk.Change(r.Context(), d.scopeOf(r), carID(r), patch)
}

func (d *dealer) remove(r *http.Request) (vehicle.Vehicle, error) {
	return d.desk.Delete(r.Context(), d.scopeOf(r), carID(r))
}

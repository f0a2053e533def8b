package stocktest

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

func (s *Server) catalogRoutes() []route {
	return []route{
		{"GET /company", "", s.companies},
		{"GET /company/{id}/dealer", "", s.dealers},
		{"GET /vehicle/makes", "vehicleClass*", s.makes},
		{"GET /vehicle/models", "vehicleClass* make*", s.models},
		{"GET /vehicle/trims", "modelId* companyId page size", s.trims},
		{"GET /vehicle/compileByTrim", "companyId* providerCode* vehicleClass* provider", s.compile},
		{"GET /vehicle/getVehicleWithCandidateTrims", "companyId* vehicleClass* vin plate", s.candidates},
	}
}

func (s *Server) companies(*http.Request) reply {
	var rows []record
	for _, id := range s.opts.Companies {
		rows = append(rows, record{"id": id, "name": fmt.Sprint("Company ", id)})
	}
	return ok(rows)
}

func (s *Server) dealers(r *http.Request) reply {
	company := number(r.PathValue("id"))
	if !slices.Contains(s.opts.Companies, company) {
		return refuse(http.StatusForbidden)
	}
	return ok([]record{{"id": dealerOf(company), "companyId": company, "name": "Showroom"}})
}

func dealerOf(company int64) int64 { return 10 * company }

// named returns a make or a model, the first of the names. The others tell it
// from its namesakes. It gets an id when it is first seen.
func (s *Server) named(names ...string) record {
	key := strings.Join(names, "\n")
	if !slices.Contains(s.names, key) {
		s.names = append(s.names, key)
	}
	return record{"id": slices.Index(s.names, key) + 1, "name": names[0]}
}

func (s *Server) modelOf(t vehicle.Trim) record {
	model := s.named(t.Model, t.Make, t.Generation+string(t.Class))
	model["generation"] = t.Generation
	return model
}

// distinct adds a row to a list that lacks its id.
func distinct(rows []record, row record) []record {
	if slices.ContainsFunc(rows, func(r record) bool { return r["id"] == row["id"] }) {
		return rows
	}
	return append(rows, row)
}

func inClass(r *http.Request, t vehicle.Trim) bool {
	return t.Class == "" || string(t.Class) == r.FormValue("vehicleClass")
}

func (s *Server) makes(r *http.Request) reply {
	rows := []record{}
	for _, t := range s.opts.Trims {
		if inClass(r, t) {
			rows = distinct(rows, s.named(t.Make))
		}
	}
	return ok(rows)
}

func (s *Server) models(r *http.Request) reply {
	rows := []record{}
	for _, t := range s.opts.Trims {
		if inClass(r, t) && t.Make == r.FormValue("make") {
			rows = distinct(rows, s.modelOf(t))
		}
	}
	return ok(rows)
}

func (s *Server) trims(r *http.Request) reply {
	var rows []record
	for _, t := range s.opts.Trims {
		if number(s.modelOf(t)["id"]) == number(r.FormValue("modelId")) {
			rows = append(rows, s.trimRow(t))
		}
	}
	page, pages := s.pageOf(r, rows, math.MaxInt32)
	current := int(number(r.FormValue("page")))
	return ok(record{"content": page, "number": current, "totalElements": len(rows), "totalPages": pages, "last": current+1 >= pages})
}

func (s *Server) candidates(r *http.Request) reply {
	ids := slices.Concat(s.opts.Cars[r.FormValue("vin")], s.opts.Cars[r.FormValue("plate")])
	var rows []record
	for _, t := range s.opts.Trims {
		if inClass(r, t) && slices.Contains(ids, t.ID) {
			rows = append(rows, s.trimRow(t))
		}
	}
	if rows == nil {
		return refuse(http.StatusNotFound)
	}
	return ok(record{"vehicle": record{"vin": r.FormValue("vin"), "plateNumber": r.FormValue("plate")}, "candidateTrims": rows})
}

func sourceOf(t vehicle.Trim) string { return cmp.Or(t.Provider, "datak") }

func (s *Server) trimRow(t vehicle.Trim) record {
	return record{
		"id": t.ID, "name": t.Name, "source": sourceOf(t), "make": s.named(t.Make), "model": s.modelOf(t),
		"bodyType": keyed("key", t.Body), "fuelType": keyed("key", t.Fuel), "gearType": keyed("key", t.Transmission),
		"tractionType": unlessZero(t.Drive, apiKey(t.Drive)),
		"displacement": inString(t.Engine.Size), "powerKw": inString(t.Engine.Power), "powerHp": inString(t.Engine.PowerHP),
		"cylinders": count(t.Engine.Cylinders), "doorsNumber": count(t.Doors), "seatNumber": count(t.Seats),
		"beginSelling": unlessZero(t.YearFrom, fmt.Sprintf("%d-01-01T00:00:00.000+00:00", t.YearFrom)),
		"endSelling":   unlessZero(t.YearTo, fmt.Sprintf("%d-12-31T00:00:00.000+00:00", t.YearTo)),
	}
}

// compile gives every draft the same list price, emissions and equipment.
func (s *Server) compile(r *http.Request) reply {
	i := slices.IndexFunc(s.opts.Trims, func(t vehicle.Trim) bool {
		return t.ID == r.FormValue("providerCode") && sourceOf(t) == r.FormValue("provider") && inClass(r, t)
	})
	if i < 0 {
		return refuse(http.StatusNotFound)
	}
	t := s.opts.Trims[i]
	engine := t.Engine.WithBothPowers()
	return ok(withNulls(record{
		"companyId": number(r.FormValue("companyId")), "vehicleClass": keyed("name", strings.ToUpper(r.FormValue("vehicleClass"))),
		"make": s.named(t.Make), "model": s.named(t.Model, t.Make), "version": record{"id": nil, "code": nil, "name": t.Name},
		"body": keyed("name", t.Body), "fuel": keyed("name", t.Fuel), "gearbox": keyed("name", t.Transmission), "wheelFormula": keyed("name", t.Drive),
		"cubicCapacity": count(engine.Size), "power": count(engine.Power), "powerHp": count(engine.PowerHP),
		"cylinders": count(engine.Cylinders), "doors": count(t.Doors), "seat": count(t.Seats),
		"priceGross": record{"consumerPrice": nil, "listPrice": 40000}, "co2": 120.5,
		"equipmentStandard": []record{{"id": 1, "code": "ABS", "name": "ABS", "price": 0}},
		"providerCodes": []record{
			{"providerName": "JATO", "providerCode": "J" + t.ID, "type": "TRIM", "usedForEnrichment": false},
			{"providerName": strings.ToUpper(sourceOf(t)), "providerCode": t.ID, "type": "TRIM", "usedForEnrichment": true},
		},
	}))
}

func apiKey[T ~string](value T) string {
	return cmp.Or(map[T]string{"ESTATE": "ESTATE_CAR", "FWD": "FRONT", "AWD": "PERMANENT_4WD"}[value], string(value))
}

func keyed[T ~string](key string, value T) any { return unlessZero(value, record{key: apiKey(value)}) }
func count(n int) any                          { return unlessZero(n, n) }
func inString(n int) any                       { return unlessZero(n, strconv.Itoa(n)) }

// unlessZero returns what to write for a value, which for an unknown one is null.
func unlessZero[T comparable](value T, written any) any {
	if value == *new(T) {
		return nil
	}
	return written
}

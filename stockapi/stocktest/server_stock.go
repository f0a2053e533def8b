package stocktest

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (s *Server) stockRoutes() []route {
	const filters = "make model modelName vin numberPlate externalId kmMin kmMax vehicleType companyId hasImages"
	return []route{
		{"GET /vehicle", filters + " withGallery page size sort", s.list},
		{"GET /vehicle/make", "", func(r *http.Request) reply { return s.inStock(r, "make") }},
		{"GET /vehicle/make/{make}/model", "", func(r *http.Request) reply { return s.inStock(r, "model") }},
		{"POST /vehicle", "", s.create},
		{"GET /vehicle/{id}", "", s.onVehicle(func(_ *http.Request, i int) reply { return ok(s.stock[i].fields) })},
		{"PUT /vehicle/{id}", "", s.onVehicle(s.replace)},
		{"DELETE /vehicle/{id}", "", s.onVehicle(s.remove)},
	}
}

// stocked is a vehicle in one country's stock.
type stocked struct {
	country string
	fields  record
}

// onVehicle finds the place in the stock of the vehicle that a path names.
func (s *Server) onVehicle(serve func(r *http.Request, i int) reply) func(*http.Request) reply {
	return func(r *http.Request) reply {
		for i, v := range s.stock {
			if v.country == r.PathValue("country") && number(v.fields["vehicleId"]) == number(r.PathValue("id")) {
				return serve(r, i)
			}
		}
		return refuse(http.StatusNotFound)
	}
}

func (s *Server) create(r *http.Request) reply {
	v, answer := s.accept(r)
	if v != nil {
		s.lastID++
		v["vehicleId"], v["creationDate"] = s.lastID, v["modificationDate"]
		s.stock = append(s.stock, stocked{r.PathValue("country"), v})
	}
	return answer
}

func (s *Server) replace(r *http.Request, i int) reply {
	v, answer := s.accept(r)
	if old := s.stock[i].fields; v != nil {
		v["vehicleId"], v["creationDate"] = old["vehicleId"], old["creationDate"]
		s.stock[i].fields = v
	}
	return answer
}

func (s *Server) remove(_ *http.Request, i int) reply {
	s.stock = slices.Delete(s.stock, i, i+1)
	return ok(nil)
}

// accept returns a request's vehicle as the server stores it, or nil, and the reply.
func (s *Server) accept(r *http.Request) (record, reply) {
	if r.Header.Get("Content-Type") != "application/json" {
		return nil, refuse(http.StatusUnsupportedMediaType)
	}
	var v record
	decoder := json.NewDecoder(r.Body)
	decoder.UseNumber()
	if decoder.Decode(&v) != nil {
		return nil, refuse(http.StatusBadRequest)
	}
	s.bind(v, "make")
	s.bind(v, "model", text(v, "make", "name"))
	if wrong := s.wrongFields(v); len(wrong) > 0 {
		return nil, refuse(http.StatusBadRequest, wrong...)
	}
	v["vehicleClass"] = record{"name": strings.ToUpper(text(v, "vehicleClass", "name"))}
	v["modificationDate"] = time.Now().UTC().Format("2006-01-02T15:04:05.000-07:00")
	return v, ok(withNulls(v))
}

// bind settles a make or model by its id, and only failing that by its name.
func (s *Server) bind(v record, key string, parents ...string) {
	name := text(v, key, "name")
	if id := number(at(v, key, "id")); id > 0 && id <= int64(len(s.names)) {
		name, _, _ = strings.Cut(s.names[id-1], "\n")
	}
	if name != "" {
		v[key] = s.named(append([]string{name}, parents...)...)
	}
}

// withNulls adds some of the nulls that a real reply is full of.
func withNulls(v record) record {
	for key := range strings.FieldsSeq("vehicleId vin numberPlate externalId mileage firstRegistration constructionYear color colorBase priceNet visibility tags gallery") {
		if _, has := v[key]; !has {
			v[key] = nil
		}
	}
	return v
}

var yearAndMonth = regexp.MustCompile(`^\d{4}(0[1-9]|1[0-2])$`)

func (s *Server) wrongFields(v record) (wrong []string) {
	check := func(keys string, right func(value any) bool) {
		for key := range strings.FieldsSeq(keys) {
			if !right(v[key]) {
				wrong = append(wrong, key)
			}
		}
	}
	optional := func(right func(any) bool) func(any) bool {
		return func(value any) bool { return value == nil || right(value) }
	}
	isNamed := func(value any) bool { return text(value, "name") != "" }
	isNumber := func(value any) bool { _, is := value.(json.Number); return is }
	isWhole := func(value any) bool {
		n, _ := value.(json.Number)
		_, err := strconv.ParseInt(string(n), 10, 32)
		return err == nil
	}
	isMonth := func(value any) bool { return yearAndMonth.MatchString(text(value)) }

	check("engine seats transmission drive trim plate year price baseColor listing catalog extra", func(value any) bool { return value == nil })
	check("companyId", func(value any) bool { return slices.Contains(s.opts.Companies, number(value)) })
	check("dealerId", func(value any) bool { return value != nil && number(value) == dealerOf(number(v["companyId"])) })
	check("make model vehicleClass status condition", isNamed)
	for _, field := range []string{"body", "fuel", "gearbox", "wheelFormula"} {
		check(field, func(value any) bool { return isListed(field, value) })
	}
	check("version", optional(isNamed))
	check("priceGross", func(value any) bool { return isNumber(at(value, "consumerPrice")) })
	check("power powerHp", isWhole)
	check("cubicCapacity cylinders seat doors", optional(isWhole))
	check("constructionYear", optional(func(value any) bool { return len(text(value)) == 4 }))
	if text(v, "condition", "name") == "NEW" {
		isWhole, isMonth = optional(isWhole), optional(isMonth)
	}
	check("mileage", isWhole)
	check("firstRegistration", isMonth)
	for _, paint := range []string{"color", "internalColor"} {
		check(paint+"Base", func(base any) bool {
			return v[paint] == nil && base == nil || text(v, paint) != "" && isListed("colorBase", base)
		})
	}
	return wrong
}

func (s *Server) inStock(r *http.Request, key string) reply {
	rows := []record{}
	for _, v := range s.stock {
		if v.country == r.PathValue("country") && (key == "make" || number(at(v.fields, "make", "id")) == number(r.PathValue("make"))) {
			rows = distinct(rows, v.fields[key].(record))
		}
	}
	return ok(rows)
}

func (s *Server) list(r *http.Request) reply {
	var rows []record
	for _, v := range s.stock {
		if v.country == r.PathValue("country") && passes(v.fields, r) {
			rows = append(rows, inList(v.fields, r.FormValue("withGallery") == "true"))
		}
	}
	switch r.FormValue("sort") {
	case "", "creationDate;asc":
	case "creationDate;desc":
		slices.Reverse(rows)
	default:
		return refuse(http.StatusBadRequest, "sort")
	}
	page, pages := s.pageOf(r, rows, 10)
	return ok(record{"vehicles": page, "totalVehicles": len(rows), "totalPages": pages})
}

// inList returns a vehicle as a list has it: without its images, and with a gallery only on request.
func inList(v record, withGallery bool) record {
	row := maps.Clone(v)
	delete(row, "images")
	if row["gallery"] = nil; withGallery {
		row["gallery"] = at(v, "images", "GALLERY_ITEM")
	}
	return row
}

// passes takes a missing mileage for zero.
func passes(v record, r *http.Request) bool {
	for param, values := range r.URL.Query() {
		passed := true
		switch want := values[0]; param {
		case "companyId":
			passed = number(v[param]) == number(want)
		case "make", "model":
			passed = number(at(v, param, "id")) == number(want)
		case "modelName":
			passed = strings.Contains(text(v, "model", "name"), want)
		case "vin", "numberPlate", "externalId":
			passed = strings.Contains(text(v, param), want)
		case "vehicleType":
			passed = slices.Contains(values, text(v, "condition", "name"))
		case "kmMin":
			passed = number(v["mileage"]) >= number(want)
		case "kmMax":
			passed = number(v["mileage"]) <= number(want)
		case "hasImages":
			passed = strconv.FormatBool(at(v, "images", "GALLERY_ITEM") != nil) == want
		}
		if !passed {
			return false
		}
	}
	return true
}

package mcpadapter_test

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/transform/sheet"
	"github.com/trimline-go/trimline/vehicle"
)

// These tests are here because this package alone may import every way in.

// spelling is one way to write a value. The field is named as in a vehicle's JSON.
type spelling struct {
	text, field, value string
	tags               []string
}

func (s spelling) is(tag string) bool { return slices.Contains(s.tags, tag) }

// valueOfTags says, apart from the lexicon's code, what a line's tags give each field.
func valueOfTags(tags []string) map[string]string {
	values := map[string]string{}
	for field, known := range map[string]string{ // Of two on one line, the later counts.
		"fuel":         "mild-hybrid petrol diesel electric hydrogen hybrid plug-in-hybrid lpg methane",
		"transmission": "manual automatic",
		"body":         "sedan hatchback suv minivan estate coupe convertible van pickup chassis-cab",
		"drive":        "fwd rwd awd",
	} {
		for tag := range strings.FieldsSeq(known) {
			if slices.Contains(tags, tag) {
				values[field] = strings.ToUpper(strings.ReplaceAll(strings.TrimPrefix(tag, "mild-"), "-", "_"))
			}
		}
	}
	for _, tag := range tags {
		switch name, value, _ := strings.Cut(tag, "="); name {
		case "color":
			values["baseColor"] = strings.ToUpper(value)
		case "condition":
			values["condition"] = strings.ToUpper(value)
		case "class":
			values["vehicleClass"] = value
		}
	}
	return values
}

// spellingsIn lists the spellings of values in a text of words, leaving out a make's own.
func spellingsIn(words string) (all []spelling) {
	forEveryMake := true
	for line := range strings.Lines(words) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
		if strings.HasPrefix(line, "[") {
			forEveryMake = line == "[*]"
		}
		head, entries, _ := strings.Cut(line, ":")
		tags := strings.Fields(head)
		if !forEveryMake || slices.Contains(tags, "suffix") {
			continue
		}
		for field, value := range valueOfTags(tags) {
			for _, text := range regexp.MustCompile(`[,=~]`).Split(entries, -1) {
				text, _, _ = strings.Cut(text, ">")
				all = append(all, spelling{strings.TrimSpace(text), field, value, tags})
			}
		}
	}
	return all
}

func TestEverySpellingHasOneValue(t *testing.T) {
	files, _ := filepath.Glob("../internal/text/lexicon/words/*.txt")
	var all []spelling
	for _, file := range files {
		all = append(all, spellingsIn(string(must(os.ReadFile(file))(t)))...)
	}
	if len(all) < 900 {
		t.Fatalf("found only %d spellings", len(all))
	}
	checkSpellings(t, "", all)
}

func TestOwnWordsApplyEverywhere(t *testing.T) {
	const words = `
		diesel: derv
		whole lpg: gas   # Against the built-in petrol.
		automatic: slushbox
		estate: load lugger
		cell awd: all paw
		color=green: british racing
		condition=used: pre-loved
		whole class=lcv: white van`
	checkSpellings(t, words, spellingsIn(words))
}

func TestArgumentsThatAreNotOneValue(t *testing.T) {
	c := connect(t, &mcpadapter.Options{Stock: &mcpadapter.Stock{Store: echoStock{}}, AllowWrites: true})
	for _, text := range []string{"new or used", "not new", "certified", "diesel", "n/a"} {
		c.fail("list_vehicles", fmt.Sprintf(`{"vehicleType": %q}`, text), "INVALID_INPUT")
	}
	for _, text := range []string{"HYBRID_PETROL", "petrol or diesel", "coal"} {
		var v vehicle.Vehicle
		if c.call("update_vehicle", fmt.Sprintf(`{"vehicleId": 1, "updates": {"fuel": %q}}`, text), &v); string(v.Fuel) != text {
			t.Errorf("the fuel %q reached the stock as %q", text, v.Fuel)
		}
	}
}

func TestBadWordsAreRefusedEverywhere(t *testing.T) {
	const words = "diesel: derv\nweasel: stoat"
	_, ofParser := vehicle.NewParser(&vehicle.ParserOptions{Words: words})
	_, ofCatalog := catalog.Read(strings.NewReader("make,model\nFiat,Uno"), &catalog.Options{Words: words})
	_, ofFeed := feed.Read(strings.NewReader("make,model\nFiat,Uno"), &feed.Options{Words: words})
	_, ofSheet := sheet.Open("cars.csv", &sheet.Options{Words: words})
	_, ofInventory := inventory.New(echoStock{}, &inventory.Options{Words: words})
	ofMount := mcpadapter.Mount(newServer(), &mcpadapter.Options{Stock: &mcpadapter.Stock{Store: echoStock{}}, Words: words})
	for i, err := range []error{ofParser, ofCatalog, ofFeed, ofSheet, ofInventory, ofMount} {
		if !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("way %d: got %v, want an ErrInvalid that names line 2", i, err)
		}
	}
}

func checkSpellings(t *testing.T, words string, all []spelling) {
	ways := newWaysIn(t, words, all)
	for row, s := range all {
		check := func(way, got string) {
			if got != s.value {
				t.Errorf("%s %q in %s is %q, want %s", s.field, s.text, way, got, s.value)
			}
		}
		check("a parser", ways.parsed(s))
		check("a feed's cell", ways.field(ways.fed[row], s.field))
		if !s.is("cell") && !s.is("whole") {
			check("a description", ways.described(s))
		}
		if !s.is("guess") {
			check("a stock list's cell", ways.field(ways.listed[row], s.field))
		}
		if !s.is("guess") && s.field != "baseColor" && s.field != "condition" {
			check("a catalogue's cell", ways.inCatalog(row, s))
		}
		if s.is("partial") {
			continue
		}
		check("a tool's vehicle", ways.written(s))
		if s.field != "baseColor" && s.value != "CHASSIS_CAB" {
			check("a tool's filter", ways.filtered(s))
		}
		if s.field != "vehicleClass" {
			check("a search's condition", ways.searched(s))
		}
	}
}

// waysIn has a method for each way in which a spelling reaches the library.
type waysIn struct {
	t        *testing.T
	words    string
	parser   *vehicle.Parser
	searcher *inventory.Searcher
	tools    *client
	// fed, listed and trims are what each reader made of a table with a row for each spelling.
	fed, listed []vehicle.Vehicle
	trims       *catalog.Catalog
}

func newWaysIn(t *testing.T, words string, all []spelling) *waysIn {
	w := &waysIn{t: t, words: words, parser: must(vehicle.NewParser(&vehicle.ParserOptions{Words: words}))(t)}
	var stock echoStock
	var trims []vehicle.Trim
	for _, s := range all {
		var v vehicle.Vehicle
		convert(t, map[string]string{"model": s.field + " " + s.value, s.field: s.value}, &v)
		if !slices.ContainsFunc(stock.vehicles, func(other vehicle.Vehicle) bool { return other.Model == v.Model }) {
			stock.vehicles = append(stock.vehicles, v)
			trims = append(trims, vehicle.Trim{ID: v.Model, Make: "Lada", Model: s.field, Fuel: v.Fuel, Body: v.Body, Transmission: v.Transmission, Drive: v.Drive})
		}
	}
	trims = slices.DeleteFunc(trims, func(t vehicle.Trim) bool { return t.Body == "CHASSIS_CAB" }) // It would pass any filter.
	w.searcher = must(inventory.New(stock, &inventory.Options{Words: words}))(t)
	w.tools = connect(t, &mcpadapter.Options{
		Selection: &mcpadapter.Selection{Matcher: must(match.New(must(catalog.New(trims))(t), nil))(t)},
		Stock:     &mcpadapter.Stock{Store: stock}, AllowWrites: true, Words: words,
	})
	w.readTables(all)
	return w
}

// readTables writes a row for each spelling, and reads the table in all three ways.
func (w *waysIn) readTables(all []spelling) {
	t, fields := w.t, []string{"fuel", "transmission", "body", "drive", "baseColor", "condition", "vehicleClass"}
	rows := [][]string{{"fuel", "gearbox", "body", "drive", "colour", "condition", "vehicle class", "make", "model", "id"}}
	for i, s := range all {
		row := append(make([]string, len(fields)), "Lada", "Niva", fmt.Sprint(i))
		row[slices.Index(fields, s.field)] = s.text
		rows = append(rows, row)
	}
	var text strings.Builder
	path := filepath.Join(t.TempDir(), "cars.csv")
	if err := errors.Join(csv.NewWriter(&text).WriteAll(rows), os.WriteFile(path, []byte(text.String()), 0o600)); err != nil {
		t.Fatal(err)
	}

	f := must(feed.Open(path, &feed.Options{Words: w.words}))(t)
	defer f.Close()
	for row, err := range f.Rows() {
		w.fed = append(w.fed, must(row, err)(t).Vehicle)
	}
	list := must(sheet.Open(path, &sheet.Options{Words: w.words}))(t)
	defer list.Close()
	for row, err := range list.Rows() {
		v := vehicleOf(must(row, err)(t).Hints)
		v.Class = row.Class
		w.listed = append(w.listed, v)
	}
	w.trims = must(catalog.Open(path, &catalog.Options{Words: w.words}))(t)
}

func vehicleOf(h vehicle.Hints) vehicle.Vehicle {
	return vehicle.Vehicle{Fuel: h.Fuel, Transmission: h.Transmission, Body: h.Body, Drive: h.Drive, BaseColor: h.Color, Condition: h.Condition}
}

// field returns a field of a vehicle or a trim, by its name in JSON.
func (w *waysIn) field(of any, name string) string {
	var fields map[string]any
	convert(w.t, of, &fields)
	value, _ := fields[name].(string)
	return value
}

func (w *waysIn) parsed(s spelling) string {
	p := w.parser
	return map[string]string{
		"fuel": orEmpty(p.ParseFuel(s.text)), "transmission": orEmpty(p.ParseTransmission(s.text)), "body": orEmpty(p.ParseBody(s.text)),
		"drive": orEmpty(p.ParseDrive(s.text)), "baseColor": orEmpty(p.ParseColor(s.text)),
		"condition": orEmpty(p.ParseCondition(s.text)), "vehicleClass": orEmpty(p.ParseClass(s.text)),
	}[s.field]
}

func orEmpty[T ~string](value T, _ error) string { return string(value) }

func (w *waysIn) described(s spelling) string {
	return w.field(vehicleOf(must(w.parser.Parse("Lada Niva 1.7 "+s.text))(w.t)), s.field)
}

func (w *waysIn) inCatalog(row int, s spelling) string {
	scope := vehicle.Scope{}
	if s.field == "vehicleClass" {
		scope.Class = vehicle.Class(s.value)
	}
	return w.field(must(w.trims.Trim(w.t.Context(), scope, vehicle.TrimRef{ID: fmt.Sprint(row)}))(w.t), s.field)
}

// searched returns the value of the one vehicle that a condition finds.
func (w *waysIn) searched(s spelling) string {
	field := map[string]inventory.Field{
		"fuel": inventory.FuelType, "transmission": inventory.Transmission, "body": inventory.BodyType,
		"drive": inventory.Drivetrain, "baseColor": inventory.Color, "condition": inventory.NewOrUsed,
	}[s.field]
	query := inventory.Query{Strict: true, Conditions: []inventory.Condition{{Field: field, Operator: inventory.In, Values: []string{s.text}}}}
	result, err := w.searcher.Search(w.t.Context(), vehicle.Scope{}, query)
	if err != nil || len(result.Listings) != 1 {
		return fmt.Sprint(len(result.Listings), " vehicles, ", err)
	}
	return w.field(result.Listings[0].Vehicle, s.field)
}

func (w *waysIn) written(s spelling) string {
	return w.field(w.tools.try("update_vehicle", fmt.Sprintf(`{"vehicleId": 1, "updates": {%q: %q}}`, s.field, s.text)).StructuredContent, s.field)
}

// filtered returns what an argument with an enum makes of a spelling. A search's
// filter shows in the one trim that it leaves, and a list's in the stock's echo.
func (w *waysIn) filtered(s spelling) string {
	var out struct {
		Vehicle  vehicle.Vehicle
		Vehicles []vehicle.Vehicle
	}
	switch name := map[string]string{"fuel": "fuelType", "body": "bodyType", "condition": "vehicleType"}[s.field]; s.field {
	case "condition", "vehicleClass":
		w.tools.call("list_vehicles", fmt.Sprintf(`{%q: %q}`, cmp.Or(name, s.field), s.text), &out)
		return w.field(out.Vehicles[0], s.field)
	default:
		args := fmt.Sprintf(`{"makeNameOrId": "Lada", "modelNameOrId": %q, "filters": {%q: %q}}`, s.field, cmp.Or(name, s.field), s.text)
		convert(w.t, w.tools.try("search_and_compile_vehicle", args).StructuredContent, &out)
		return w.field(out.Vehicle, s.field)
	}
}

// echoStock has some vehicles to search, and answers a list or an update with what it was asked.
type echoStock struct {
	stockapi.Stock
	vehicles []vehicle.Vehicle
}

func (s echoStock) All(context.Context, vehicle.Scope) iter.Seq2[vehicle.Vehicle, error] {
	return func(yield func(vehicle.Vehicle, error) bool) {
		for _, v := range s.vehicles {
			if !yield(v, nil) {
				return
			}
		}
	}
}

func (echoStock) List(_ context.Context, scope vehicle.Scope, req stockapi.ListRequest) (stockapi.Page, error) {
	return stockapi.Page{Vehicles: []vehicle.Vehicle{{Class: scope.Class, Condition: req.Condition}}}, nil
}

func (echoStock) Update(_ context.Context, _ vehicle.Scope, _ int64, patch vehicle.Patch) (vehicle.Vehicle, error) {
	return patch.Set, nil
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (echoStock) Get(context.Context, vehicle.Scope, int64) (vehicle.Vehicle, error) {
	return vehicle.Vehicle{}, nil
}

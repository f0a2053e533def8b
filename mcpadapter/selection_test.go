package mcpadapter_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// lenient is a threshold that a lone trim passes and one of two equal rivals does
// not, however the matcher's weights are fitted.
const lenient = 0.6

// newSelection returns the toolset over a small catalogue.
func newSelection(t testing.TB) *mcpadapter.Selection {
	t.Helper()
	return selectionAt(t, smallCatalog(t), lenient)
}

func smallCatalog(t testing.TB) match.Catalog {
	t.Helper()
	trims, err := catalog.Open("testdata/selection.csv", &catalog.Options{Provider: "test"})
	if err != nil {
		t.Fatal(err)
	}
	return trims
}

func selectionOver(t testing.TB, trims match.Catalog) *mcpadapter.Selection {
	t.Helper()
	return selectionAt(t, trims, match.DefaultThreshold)
}

func selectionAt(t testing.TB, trims match.Catalog, threshold float64) *mcpadapter.Selection {
	t.Helper()
	matcher, err := match.New(trims, &match.Options{Threshold: threshold, DecodeVIN: vin.Hints})
	if err != nil {
		t.Fatal(err)
	}
	return &mcpadapter.Selection{Matcher: matcher}
}

func connectSelection(t testing.TB) *client {
	t.Helper()
	return connect(t, &mcpadapter.Options{Selection: newSelection(t), AllowWrites: true})
}

// findResult is what an agent reads from a search, declared apart from the adapter's own types.
type findResult struct {
	Status  string
	Vehicle vehicle.Vehicle
	Match   struct {
		Confidence   float64
		Trim         struct{ ID, Name, Provider string }
		MatchDetails map[string]struct {
			Confidence         float64
			MatchType, Details string
		}
	}
	Alternatives []struct{ Trim vehicle.Trim }
	Candidates   []struct {
		Trim  vehicle.Trim
		Score struct {
			Total, Confidence float64
			Breakdown         map[string]float64
			Matches           map[string]any
		}
	}
	Recommendation        string
	RefinementSuggestions struct {
		Questions []string
		Filters   []struct {
			Field, Label string
			Filter       map[string]any
		}
	}
	Suggestions    adviceResult
	Corrections    []match.Correction
	PossibleIssues []string
	SearchPath     []struct {
		Level, Input, Result string
		Timestamp            time.Time
	}
}

type adviceResult struct {
	SimilarMakes []struct {
		Name, Suggestion string
		Similarity       float64
	}
	AvailableOptions struct {
		Make         string
		ModelCount   int
		SampleModels []string
	}
	RefinementSuggestions struct{ Questions []string }
	RecommendedAction     string
}

type browseResult struct {
	findResult
	Makes      []vehicle.Make
	Models     []vehicle.Model
	Trims      []vehicle.Trim
	TotalTrims int
}

func (c *client) find(args string) (found findResult) {
	c.t.Helper()
	c.call("find_vehicle_by_description", args, &found)
	return found
}

func TestSelectionDefinitions(t *testing.T) {
	selection := newSelection(t)
	selection.Pictures = picture.New(nil)
	checkDefinitions(t, "selection", mcpadapter.Options{Selection: selection})
}

func TestFindConfidentMatch(t *testing.T) {
	const args = `{"description":"2019 BMW 3 series diesel automatic"}`
	got := connect(t, &mcpadapter.Options{Selection: selectionOver(t, smallCatalog(t))}).find(args)
	if got.Status != "high_confidence_match" || got.Match.Confidence <= 0.85 || got.Match.Trim.ID != "bmw-320d" || got.Match.Trim.Provider != "test" {
		t.Fatalf("got %+v", got)
	}
	for attribute, want := range map[string]string{"make": "exact", "model": "fuzzy", "transmission": "inferred"} {
		if detail := got.Match.MatchDetails[attribute]; detail.MatchType != want || detail.Confidence == 0 || detail.Details == "" {
			t.Errorf("%s: got %+v, want a match that is %s", attribute, detail, want)
		}
	}
	if v := got.Vehicle; v.Make != "BMW" || v.Year != 2019 || v.Engine.Power != 140 {
		t.Errorf("compiled %+v", v)
	}
	var levels []string
	for _, step := range got.SearchPath {
		if step.Result != "" && !step.Timestamp.IsZero() {
			levels = append(levels, step.Level)
		}
	}
	if !slices.Equal(levels, []string{"make", "model", "trim"}) {
		t.Errorf("the search path is %+v", got.SearchPath)
	}

	full := connect(t, &mcpadapter.Options{Selection: selectionOver(t, catalog.Starter())}).find(args)
	if full.Status != "multiple_candidates" || len(full.RefinementSuggestions.Questions) == 0 {
		t.Errorf("on a full catalogue: got %s, want a question", full.Status)
	}
}

func TestFindAsksAboutTheModel(t *testing.T) {
	c := connectSelection(t)
	got := c.find(`{"description":"Toyota hybrid"}`)
	models := map[string]bool{}
	for _, candidate := range got.Candidates {
		models[candidate.Trim.Model] = true
		if s := candidate.Score; s.Total == 0 || s.Confidence == 0 || s.Breakdown["make"] != 1 || s.Matches["fuel"] == nil {
			t.Errorf("%s has the score %+v", candidate.Trim.ID, s)
		}
	}
	refine := got.RefinementSuggestions
	if got.Status != "multiple_candidates" || len(models) < 3 || got.Recommendation == "" || !strings.Contains(refine.Questions[0], "model") {
		t.Fatalf("got %+v", got)
	}
	for _, answer := range refine.Filters {
		if answer.Field != "model" {
			continue
		}
		next := c.find(fmt.Sprintf(`{"description":"Toyota hybrid","filters":%s}`, jsonText(t, answer.Filter)))
		if next.Vehicle.Model == "" || !strings.Contains(answer.Label, next.Vehicle.Model) {
			t.Errorf("answering %q gave %s %q", answer.Label, next.Status, next.Vehicle.Model)
		}
	}
	if few := c.find(`{"description":"Toyota hybrid","options":"{\"maxCandidates\":\"2\"}"}`); len(few.Candidates) != 2 {
		t.Errorf("got %d candidates, want 2", len(few.Candidates))
	}
}

func TestAnUnsureSearchSaysWhatIsSure(t *testing.T) {
	var got struct {
		findResult
		Recommended    struct{ Trim vehicle.Trim }
		Facts          []match.Fact
		PartialVehicle vehicle.Vehicle
		OpenFields     []string
	}
	text := connectSelection(t).read(findTool, `{"description": "VW Golf 1.6 TDI 2018, 84.000 km"}`, &got)
	wantIn(t, text, "fuel DIESEL (0.99, stated)", got.Candidates[0].Trim.ID)
	if v := got.PartialVehicle; got.Recommended.Trim != got.Candidates[0].Trim || got.Vehicle.Make != "" || len(got.Facts) == 0 ||
		v.Fuel != vehicle.Diesel || v.Mileage.Value != 84000 || v.Catalog.ID != "" || !slices.Contains(got.OpenFields, "finish") {
		t.Errorf("got %+v", got)
	}
}

func TestAVanNeedsNoClass(t *testing.T) {
	c := connect(t, &mcpadapter.Options{Selection: selectionOver(t, catalog.Starter()), AllowWrites: true})
	advert := `{"description": "Fiat Ducato 2.3 Multijet 130cv manuale 2018\n` + strings.Repeat("Chiamate per un appuntamento. ", 1000) + `"`
	van := c.find(advert + `}`)
	if van.Vehicle.Class != vehicle.ClassLCV || c.find(advert+`, "vehicleClass": "car"}`).Vehicle.Class == vehicle.ClassLCV {
		t.Fatalf("got %s %+v", van.Status, van.Vehicle)
	}
	wantIn(t, c.read("get_vehicle_version_template", fmt.Sprintf(`{"providerCode": %q}`, van.Match.Trim.ID), nil), "Ducato")
	c.call("confirm_vehicle_selection", fmt.Sprintf(`{"description": "Fiat Ducato", "trimId": %q}`, van.Match.Trim.ID), nil)
	if got := c.find(`{"description": "Fiat Ducato"}`); got.Match.Trim.ID != van.Match.Trim.ID {
		t.Errorf("after confirming the van: got %s", got.Status)
	}
}

func TestFindCorrectsATypoUnlessExact(t *testing.T) {
	c := connectSelection(t)
	var got findResult
	summary := textOf(c.call("find_vehicle_by_description", `{"description":"Tezla Model 3"}`, &got))
	if got.Vehicle.Make != "Tesla" || len(got.Corrections) != 1 || got.Corrections[0].To != "Tesla" || !strings.Contains(summary, `"Tezla" as Tesla`) {
		t.Errorf("got %+v with the summary %q", got, summary)
	}

	got = c.find(`{"description":"Tezla Model 3","options":{"requireExactMatch":true}}`)
	similar := got.Suggestions.SimilarMakes
	if got.Status != "no_matches" || len(similar) == 0 || similar[0].Name != "Tesla" || similar[0].Similarity == 0 || similar[0].Suggestion == "" {
		t.Fatalf("with requireExactMatch: got %+v", got)
	}
	if got.Suggestions.RecommendedAction == "" || len(got.PossibleIssues) == 0 || len(got.SearchPath) == 0 {
		t.Errorf("with requireExactMatch there is no advice: %+v", got)
	}
}

func TestFindAlternatives(t *testing.T) {
	c := connectSelection(t)
	const golf = `{"description":"VW Golf 1.6 TDI Highline 2018"`
	if got := c.find(golf + `}`); got.Match.Trim.ID != "golf-tdi-high" || len(got.Alternatives) == 0 || len(got.Alternatives) > 2 {
		t.Errorf("got %s with %d alternatives", got.Match.Trim.ID, len(got.Alternatives))
	}
	if got := c.find(golf + `,"options":{"includeAlternatives":false}}`); got.Match.Trim.ID != "golf-tdi-high" || len(got.Alternatives) != 0 {
		t.Errorf("without alternatives: got %s with %d", got.Match.Trim.ID, len(got.Alternatives))
	}
}

func TestFindRefusesBadInput(t *testing.T) {
	c := connectSelection(t)
	for args, want := range map[string]string{
		`{}`:                  "description is required",
		`{"description":" "}`: "empty",
		`{"description":"` + strings.Repeat("a", 32769) + `"}`:                         "32768",
		`{"description":"Golf","country":"xx"}`:                                        "unknown country",
		`{"description":"Golf","filters":{"year":"recent"}}`:                           "filters.year",
		`{"description":"Golf","filters":{"manufactureDate":"13-2019"}}`:               "filters.manufactureDate",
		`{"description":"Golf","filters":{"year":"2018","manufactureDate":"03-2019"}}`: "give one of them",
	} {
		if got := c.fail("find_vehicle_by_description", args, "INVALID_INPUT"); !strings.Contains(got.Message, want) {
			t.Errorf("%.60s: the message %q lacks %q", args, got.Message, want)
		}
	}
	if got := c.find(`{"description":"two kilos of potatoes"}`); got.Status != "no_matches" {
		t.Errorf("text that is no car: got %s", got.Status)
	}
}

// brokenCatalog cannot be reached.
type brokenCatalog struct{ scopeEcho }

func (brokenCatalog) Makes(context.Context, vehicle.Scope) ([]vehicle.Make, error) {
	return nil, vehicle.ErrUnavailable
}

func TestFindReportsAFailedLoad(t *testing.T) {
	c := connect(t, &mcpadapter.Options{Selection: selectionOver(t, brokenCatalog{})})
	if got := c.fail("find_vehicle_by_description", `{"description":"VW Golf"}`, "CATALOG_UNAVAILABLE"); !got.Retryable {
		t.Errorf("got %+v, want it retryable", got)
	}
}

func TestBatch(t *testing.T) {
	progress := make(chan float64, 5)
	c := connectAs(t, &mcpadapter.Options{Selection: newSelection(t)}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
			progress <- req.Params.Progress / req.Params.Total
		},
	})
	const args = `{"descriptions":["Tesla Model 3","","Toyota hybrid",null,"two kilos of potatoes"]}`
	var out struct {
		Results []struct {
			Index            int
			Status, Question string
			Trim             vehicle.Trim
			Error            toolFailure
		}
	}
	wantIn(t, textOf(c.call("find_vehicles_batch", args, &out)), "trim id tesla-3", "[toyota-prius] Prius", "fuel HYBRID", "INVALID_INPUT", "no_make")
	var got []string
	for _, r := range out.Results {
		got = append(got, fmt.Sprintln(r.Index, r.Status, r.Trim.ID+r.Error.Category, r.Question != ""))
	}
	want := []string{
		"0 high_confidence_match tesla-3 false\n", "1 error INVALID_INPUT false\n", "2 multiple_candidates  true\n",
		"3 error INVALID_INPUT false\n", "4 no_matches  false\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}

	params := &mcp.CallToolParams{Name: "find_vehicles_batch", Arguments: map[string]any{"descriptions": []string{"Golf", "Prius"}}}
	params.SetProgressToken("batch")
	if _, err := c.CallTool(t.Context(), params); err != nil {
		t.Fatal(err)
	}
	if first, second := <-progress, <-progress; first != 0.5 || second != 1 {
		t.Errorf("progress went %v, %v", first, second)
	}

	c.fail("find_vehicles_batch", `{"descriptions":[]}`, "INVALID_INPUT")
	c.fail("find_vehicles_batch", `{"descriptions":["Golf"`+strings.Repeat(`,"Golf"`, 100)+`]}`, "INVALID_INPUT")
}

func TestBrowse(t *testing.T) {
	c := connectSelection(t)
	const golf = `"makeNameOrId":"vw","modelNameOrId":"golf"`
	for args, want := range map[string]string{
		``:                        "select_make 5 0 0 ",
		`"makeNameOrId":"toyata"`: "select_model 0 3 0 ",
		`"makeNameOrId":"Zzyzx"`:  "select_make 5 0 0 ",
		golf:                      "select_trim 0 0 4 ",
		golf + `,"filters":{"fuelType":"DIESEL","year":2018}`:                 "select_trim 0 0 2 ",
		golf + `,"filters":{"fuelType":"DIESEL","manufactureDate":"3/2018"}`:  "select_trim 0 0 2 ",
		golf + `,"trimDescription":"1.6 TDI"`:                                 "multiple_candidates 0 0 0 ",
		golf + `,"trimDescription":"1.6 TDI Highline"`:                        "high_confidence_match 0 0 0 golf-tdi-high",
		golf + `,"filters":{"fuelType":"PETROL","manufactureDate":"03-2023"}`: "high_confidence_match 0 0 0 golf-8",
	} {
		var menu browseResult
		c.call("search_and_compile_vehicle", "{"+args+"}", &menu)
		if got := fmt.Sprint(menu.Status, " ", len(menu.Makes), len(menu.Models), len(menu.Trims), " ", menu.Vehicle.Catalog.ID); got != want {
			t.Errorf("{%s}: got %q, want %q", args, got, want)
		}
		if unknown := strings.Contains(args, "Zzyzx"); unknown != (len(menu.PossibleIssues) > 0) {
			t.Errorf("{%s}: the issues are %q", args, menu.PossibleIssues)
		}
	}
}

func TestBrowsePagesThroughManyTrims(t *testing.T) {
	var trims []vehicle.Trim
	for i := range 120 {
		trims = append(trims, vehicle.Trim{ID: fmt.Sprint(i), Make: "Fiat", Model: "Panda", Name: fmt.Sprint("Edition ", i)})
	}
	many, err := catalog.New(trims)
	if err != nil {
		t.Fatal(err)
	}
	c, seen := connect(t, &mcpadapter.Options{Selection: selectionOver(t, many)}), map[string]bool{}
	for page, want := range []int{50, 50, 20, 0} {
		var menu browseResult
		c.call("search_and_compile_vehicle", fmt.Sprintf(`{"makeNameOrId":"Fiat","modelNameOrId":"Panda","page":%d}`, page), &menu)
		if len(menu.Trims) != want || menu.TotalTrims != len(trims) {
			t.Errorf("page %d has %d of %d trims", page, len(menu.Trims), menu.TotalTrims)
		}
		for _, trim := range menu.Trims {
			seen[trim.ID] = true
		}
	}
	if whole := c.readMenu(makesURI + "/Fiat/models/Panda/trims").Trims; len(seen) != len(trims) || len(whole) != len(trims) {
		t.Errorf("the pages hold %d trims and the resource %d, want %d", len(seen), len(whole), len(trims))
	}
}

func TestSuggestions(t *testing.T) {
	c := connectSelection(t)
	var typo, many adviceResult
	c.call("get_vehicle_suggestions", `{"partialInfo":{"make":"Toyata"},"reason":"no_matches"}`, &typo)
	if len(typo.SimilarMakes) == 0 || typo.SimilarMakes[0].Name != "Toyota" || typo.AvailableOptions.ModelCount != 3 {
		t.Errorf("for a typo: got %+v", typo)
	}
	c.call("get_vehicle_suggestions", `{"partialInfo":{"make":"VW","model":"Golf","year":"2018"},"reason":"too_many_matches"}`, &many)
	if len(many.RefinementSuggestions.Questions) == 0 || many.RecommendedAction == typo.RecommendedAction {
		t.Errorf("for too many matches: got %+v", many)
	}
	c.call("get_vehicle_suggestions", `{}`, nil)
}

func TestValidate(t *testing.T) {
	c := connectSelection(t)
	for args, valid := range map[string]bool{
		`{"trimId":"golf-tdi-high"}`: true,
		`{"trimId":"golf-tdi-high","provider":"test","description":"Golf diesel 2018"}`: true,
		`{"trimId":"golf-tdi-high","description":"Golf petrol"}`:                        false,
		`{"trimId":"golf-tdi-high","description":"Golf 2009"}`:                          false,
		`{"trimId":"golf-tdi-high","vin":"1HGCG1655YA010001"}`:                          false,
		`{"trimId":"nothing"}`: false,
	} {
		var got match.Validation
		c.call("validate_vehicle_selection", args, &got)
		if got.Valid != valid || valid != (len(got.Problems) == 0) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestConfirmAndUndo(t *testing.T) {
	c := connectSelection(t)
	const (
		golf   = `{"description":"VW Golf 1.6 TDI","companyId":`
		choice = golf + `"north","trimId":"golf-tdi-comfort"`
	)
	c.call("confirm_vehicle_selection", choice+`}`, nil)
	if got := c.find(golf + `"north"}`); got.Match.Trim.ID != "golf-tdi-comfort" {
		t.Errorf("after confirming: got %s", got.Status)
	}
	if got := c.find(golf + `"south"}`); got.Status != "multiple_candidates" {
		t.Errorf("for another company: got %s", got.Status)
	}
	c.call("confirm_vehicle_selection", choice+`,"undo":true}`, nil)
	if got := c.find(golf + `"north"}`); got.Status != "multiple_candidates" {
		t.Errorf("after undoing: got %s", got.Status)
	}
	c.fail("confirm_vehicle_selection", choice+`,"undo":true}`, "SELECTION_NOT_FOUND")
	c.fail("confirm_vehicle_selection", golf+`"north","trimId":"nothing"}`, "TRIM_NOT_FOUND")
}

func TestTemplate(t *testing.T) {
	c := connectSelection(t)
	var got vehicle.Vehicle
	c.call("get_vehicle_version_template", `{"providerCode":"golf-tdi-high"}`, &got)
	if got.Trim != "1.6 TDI Highline" || got.Engine.Size != 1598 || got.Catalog.Provider != "test" {
		t.Errorf("got %+v", got)
	}
	c.fail("get_vehicle_version_template", `{"providerCode":"nothing"}`, "TRIM_NOT_FOUND")
}

func TestDecodeVIN(t *testing.T) {
	c := connectSelection(t)
	var got struct {
		vin.Info
		Candidates []struct{ Trim vehicle.Trim }
	}
	c.call("decode_vin", `{"vin":"1hgcg1655-ya010001"}`, &got)
	if !got.Valid || got.Year != 2000 || len(got.Candidates) == 0 || got.Candidates[0].Trim.ID != "accord-2000" {
		t.Errorf("got %+v", got)
	}
	c.call("decode_vin", `{"vin":"1HGCG1655YAO10001"}`, &got)
	if got.Valid || got.Problem == "" || len(got.Candidates) != 0 {
		t.Errorf("with an O for a zero: got %+v", got)
	}
}

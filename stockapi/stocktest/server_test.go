package stocktest_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

// send makes a request by hand, and returns the status line and the body.
func send(t *testing.T, server *stocktest.Server, method, path, body string) string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, server.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = http.Header{"Authorization": {stocktest.APIKey}, "Content-Type": {"application/json"}}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	reply, err := io.ReadAll(res.Body)
	if err != nil {
		t.Fatal(err)
	}
	return res.Status + " " + string(reply)
}

// required has the 14 fields that every vehicle needs.
const required = `{"companyId":1,"dealerId":10,"make":{"name":"Fiat"},"model":{"name":"Panda"},"vehicleClass":{"name":"car"},
	"status":{"name":"FREE"},"condition":{"name":"NEW"},"body":{"name":"HATCHBACK"},"fuel":{"name":"PETROL"},"gearbox":{"name":"MANUAL"},
	"wheelFormula":{"name":"FRONT"},"priceGross":{"consumerPrice":1},"power":51,"powerHp":69}`

func TestServerRefusesBadVehicles(t *testing.T) {
	server := stocktest.NewServer(nil)
	defer server.Close()
	if got := send(t, server, http.MethodPost, "/it/vehicle", required); !strings.HasPrefix(got, "200") {
		t.Fatal(got)
	}
	faults := map[string]string{ // a later key replaces an earlier one
		`"engine":{"size":1242}`:        "engine",
		`"condition":{"name":"USED"}`:   "mileage",
		`"condition":{"name":"KM0"}`:    "firstRegistration",
		`"firstRegistration":"2019-03"`: "firstRegistration",
		`"color":"Rosso"`:               "colorBase",
		`"colorBase":{"name":"RED"}`:    "colorBase",
		`"constructionYear":2019`:       "constructionYear",
		`"body":"SEDAN"`:                "body",
		`"body":{"name":"ESTATE"}`:      "body",
		`"fuel":{"name":"COAL"}`:        "fuel",
		`"wheelFormula":{"name":"FWD"}`: "wheelFormula",
		`"dealerId":20`:                 "dealerId",
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(required), &fields); err != nil {
		t.Fatal(err)
	}
	for key := range fields {
		faults[`"`+key+`":null`] = key
	}
	for fault, field := range faults {
		for method, path := range map[string]string{http.MethodPost: "/it/vehicle", http.MethodPut: "/it/vehicle/1"} {
			got := send(t, server, method, path, strings.TrimSuffix(required, "}")+","+fault+"}")
			if !strings.HasPrefix(got, "400") || !strings.Contains(got, `"field":"`+field+`"`) {
				t.Errorf("%s with %s: %s", method, fault, got)
			}
		}
	}
}

func TestServerListsPhotosOnlyOnRequest(t *testing.T) {
	server := stocktest.NewServer(nil)
	defer server.Close()
	send(t, server, http.MethodPost, "/it/vehicle", strings.TrimSuffix(required, "}")+`,"images":{"GALLERY_ITEM":[{"url":"front.jpg","main":true}]}}`)
	for path, want := range map[string]bool{"/it/vehicle/1": true, "/it/vehicle?hasImages=true": false, "/it/vehicle?withGallery=true": true} {
		if got := send(t, server, http.MethodGet, path, ""); !strings.Contains(got, "Panda") || strings.Contains(got, "front.jpg") != want {
			t.Errorf("%s: got %s, want the car, and its photo: %t", path, got, want)
		}
	}
}

func TestServerQueries(t *testing.T) {
	server := stocktest.NewServer(&stocktest.ServerOptions{Trims: []vehicle.Trim{{ID: "1", Make: "Fiat", Model: "Panda", Engine: vehicle.Engine{Size: 1242}}}})
	defer server.Close()
	for path, want := range map[string]string{
		"/it/vehicle/makes":            `"field":"vehicleClass"`,
		"/it/vehicle?maxPrice=1":       `"field":"maxPrice"`,
		"/it/vehicle?sort=price%3Basc": `"field":"sort"`,
		"/us/vehicle":                  "404",
		"/it/vehicle/trims?modelId=1":  `"displacement":"1242"`,
	} {
		if got := send(t, server, http.MethodGet, path, ""); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

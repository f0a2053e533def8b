package stockapi_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
)

const create = "POST /it/vehicle"

func patchOf(fields string) vehicle.Patch { return must(transform.ParsePatch([]byte(fields))) }

// add adds the sample car with some fields changed.
func add(t *testing.T, client *stockapi.Client, fields string) (vehicle.Vehicle, error) {
	return client.Add(t.Context(), italy, stockapi.AddRequest{Vehicle: must(patchOf(fields).Apply(stocktest.Vehicle()))})
}

func TestCreateIsNeverRepeated(t *testing.T) {
	for name, tc := range map[string]struct {
		fault   stocktest.Fault
		fields  string
		stocked int
		err     string // its end
	}{
		"lost reply":              {stocktest.Fault{AfterActing: true}, `{}`, 1, "look in the stock before adding it again"},
		"lost reply, external id": {stocktest.Fault{AfterActing: true}, `{"externalId":"A"}`, 1, "<nil>"},
		"504 after acting":        {stocktest.Fault{Status: 504, AfterActing: true}, `{"externalId":"A"}`, 1, "<nil>"},
		"another process won":     {stocktest.Fault{Status: 409, AfterActing: true}, `{"externalId":"A"}`, 1, "<nil>"},
		"503, external id":        {stocktest.Fault{Status: 503}, `{"externalId":"A"}`, 0, "status 503"},
		"429":                     {stocktest.Fault{Status: 429}, `{}`, 0, "status 429"},
	} {
		t.Run(name, func(t *testing.T) {
			server := newServer(t, nil)
			client := server.Client()
			tc.fault.Request = create
			server.Fail(tc.fault)
			v, err := add(t, client, tc.fields)
			if !strings.HasSuffix(fmt.Sprint(err), tc.err) || (v.ID == 0) != (err != nil) {
				t.Errorf("got vehicle %d and error %v, want %q", v.ID, err, tc.err)
			}
			posts := strings.Count(fmt.Sprint(server.Requests()), create)
			if total := must(client.List(t.Context(), italy, stockapi.ListRequest{})).Total; posts != 1 || total != tc.stocked {
				t.Errorf("%d creates left %d vehicles, want 1 and %d", posts, total, tc.stocked)
			}
		})
	}
}

func TestDeleteSurvivesALostReply(t *testing.T) {
	server := newServer(t, nil)
	client := server.Client()
	id := must(add(t, client, `{}`)).ID
	server.Fail(stocktest.Fault{Request: "DELETE", AfterActing: true})
	if err := client.Delete(t.Context(), italy, id); err != nil {
		t.Error(err)
	}
}

func TestNothingIsInvented(t *testing.T) {
	server := newServer(t, nil)
	client := server.Client()
	_, err := client.Add(t.Context(), italy, stockapi.AddRequest{Vehicle: vehicle.Vehicle{Make: "Fiat", Model: "Panda", Year: 2019}})
	want := []string{"body", "fuel", "transmission", "drive", "engine.power", "condition", "price", "mileage", "firstRegistration"}
	if missing, ok := errors.AsType[*vehicle.MissingFieldsError](err); !ok || !slices.Equal(missing.Fields, want) {
		t.Errorf("got %v, want %v to be missing", err, want)
	}
	wantRequests(t, server)

	v := must(add(t, client, `{}`))
	for _, key := range []string{"vatRate", "onSale", "negotiable", "constructionDate", "priceNet.consumerPrice", "additionalFields"} {
		if value, ok := v.Extra[key]; ok {
			t.Errorf("%s was sent as %s", key, value)
		}
	}
	_, err = client.Update(t.Context(), italy, v.ID, patchOf(`{"price":null}`))
	wantError(t, err, vehicle.ErrInvalid, "lacks price")
}

func TestPriceIsInTheCountrysCurrency(t *testing.T) {
	client, uk := newServer(t, nil).Client(), vehicle.Scope{Tenant: "1", Country: "uk"}
	req := stockapi.AddRequest{Vehicle: stocktest.Vehicle()}
	_, err := client.Add(t.Context(), uk, req)
	wantError(t, err, vehicle.ErrInvalid, "the price is in EUR, and Carspark's prices in uk are in GBP")
	req.Vehicle.Price.Currency = ""
	if got := must(client.Add(t.Context(), uk, req)).Price.Currency; got != "GBP" {
		t.Errorf("got currency %q", got)
	}
}

func TestUpdateWritesTheWholeVehicleBack(t *testing.T) {
	client := newServer(t, nil).Client()
	before := must(add(t, client, `{"priceGross":{"listPrice":50000},"priceNet":{"consumerPrice":17200},"co2":120.5,"plate":"X1"}`))
	after := must(client.Update(t.Context(), italy, before.ID, patchOf(`{"price":10750,"plate":null,"companyId":2}`)))

	want := before.Clone()
	want.Price.Amount, want.Plate, want.UpdatedAt = 10750, "", after.UpdatedAt
	want.Extra["priceGross.consumerPrice"], want.Extra["priceNet.consumerPrice"], want.Extra["numberPlate"] = []byte("10750"), []byte("8600"), []byte("null")
	if diff := cmp.Diff(want, after); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestClearedFieldsAreSentAsNull(t *testing.T) {
	var sent []byte
	client := scripted(stockapi.ClientOptions{}, func(w http.ResponseWriter, r *http.Request) {
		sent = must(io.ReadAll(r.Body))
		_, _ = io.WriteString(w, `{"vehicleId":1,"companyId":1,"dealerId":10,"make":{"name":"a"},"model":{"name":"b"},"seat":5}`)
	})
	must(client.Update(t.Context(), italy, 1, patchOf(`{"seats":null}`)))
	if want := `{"companyId":1,"dealerId":10,"make":{"name":"a"},"model":{"name":"b"},"seat":null,"vehicleId":1}`; string(sent) != want {
		t.Errorf("sent %s, want %s", sent, want)
	}
}

func TestColorsStayPaired(t *testing.T) {
	client := newServer(t, nil).Client()
	v := must(add(t, client, `{"internalColor":"nero"}`))
	for _, step := range []struct{ patch, want string }{
		{`{"color":"verde"}`, "verde GREEN BLACK"},
		{`{"color":"Midnight Blue"}`, "Midnight Blue BLUE BLACK"},
		{`{"colorBase":{"name":"WHITE"}}`, "Bianco WHITE BLACK"},
		{`{"color":"Zzyzx","baseColor":"PINK"}`, "Zzyzx PINK BLACK"},
		{`{"listing":{"interiorColor":"Pelle grigio chiaro"}}`, "Zzyzx PINK GREY"},
		{`{"internalColor":"Zzyzx","internalColorBase":{"name":"RED"}}`, "Zzyzx PINK RED"},
		{`{"color":null,"internalColor":null}`, "  "},
	} {
		v, err := client.Update(t.Context(), italy, v.ID, patchOf(step.patch))
		var inside struct{ Name string }
		_ = json.Unmarshal(v.Extra["internalColorBase"], &inside)
		if got := fmt.Sprint(v.Color, " ", v.BaseColor, " ", inside.Name); got != step.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", step.patch, got, err, step.want)
		}
	}
	_, err := client.Update(t.Context(), italy, v.ID, patchOf(`{"color":"Zzyzx"}`))
	wantError(t, err, vehicle.ErrInvalid, "give baseColor as one of BLACK, WHITE")
}

func TestKeysAreHeldToTheDictionaries(t *testing.T) {
	var sent string
	client := scripted(stockapi.ClientOptions{CompanyID: 1, MaxAttempts: 1}, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			sent = string(must(io.ReadAll(r.Body)))
		}
		reply, ok := map[string]string{
			"/it/vehicle/1":            `{"vehicleId":1,"companyId":1,"dealerId":10,"vehicleClass":{"name":"LCV"},"make":{"name":"a"},"model":{"name":"b"},"body":{"name":"RETIRED"}}`,
			"/it/refdata/LCV/bodies":   `{"values":[{"name":"STATION_WAGON"},{"name":"B7","description":"Furgone"},{"name":"TIPPER","description":"Ribaltabile"}]}`,
			"/it/refdata/LCV/fuels":    `{"values":[{"name":"Diesel"},{"name":"HYBRID_PETROL"},{"name":"HYBRID_DIESEL"}]}`,
			"/it/refdata/wheelformula": `[{"name":"FRONT"},{"name":"REAR"},{"name":"INSERTABLE_4WD"}]`,
		}[r.URL.Path]
		if !ok {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, reply)
	})
	for patch, want := range map[string]string{
		`{"body":"ESTATE"}`:        `"body":{"name":"STATION_WAGON"}`,
		`{"body":"VAN"}`:           `"body":{"name":"B7","description":"Furgone"}`,
		`{"body":"ribaltabile"}`:   `"body":{"name":"TIPPER"`,
		`{"fuel":"DIESEL"}`:        `"fuel":{"name":"Diesel"}`,
		`{"fuel":"HYBRID_DIESEL"}`: `"fuel":{"name":"HYBRID_DIESEL"}`,
		`{"drive":"FWD"}`:          `"wheelFormula":{"name":"FRONT"}`,
		`{"drive":"RWD"}`:          `"wheelFormula":{"name":"REAR"}`,
		`{"drive":"AWD"}`:          `"wheelFormula":{"name":"INSERTABLE_4WD"}`,
		`{"transmission":"CVT"}`:   `"gearbox":{"name":"CVT"}`,  // there is no such dictionary
		`{"seats":3}`:              `"body":{"name":"RETIRED"}`, // what has not changed is not checked
	} {
		if _, err := client.Update(t.Context(), italy, 1, patchOf(patch)); err != nil || !strings.Contains(sent, want) {
			t.Errorf("%s: sent %s with error %v, want %s", patch, sent, err, want)
		}
	}
	for patch, want := range map[string]string{
		`{"body":"COUPE"}`:          `no body "COUPE"; give one of STATION_WAGON, B7, TIPPER`,
		`{"fuel":"PLUG_IN_HYBRID"}`: `no fuel "PLUG_IN_HYBRID"`,
		`{"fuel":"HYBRID"}`:         `several keys for the fuel "HYBRID"; give one of HYBRID_PETROL, HYBRID_DIESEL`,
	} {
		sent = ""
		_, err := client.Update(t.Context(), italy, 1, patchOf(patch))
		if wantError(t, err, vehicle.ErrInvalid, want); sent != "" {
			t.Errorf("%s: sent %s", patch, sent)
		}
	}
}

func TestNoWriteGoesUncheckedWhileADictionaryIsDown(t *testing.T) {
	server := newServer(t, nil)
	server.Fail(slices.Repeat([]stocktest.Fault{{Request: "GET /it/refdata/CAR/fuels", Status: 503}}, 3)...)
	_, err := add(t, server.Client(), `{}`)
	if wantError(t, err, vehicle.ErrUnavailable, "503"); slices.Contains(server.Requests(), create) {
		t.Error("the vehicle was sent")
	}
}

func TestDealerIsNeverGuessed(t *testing.T) {
	const several = `[{"id":11},{"id":12}]`
	for _, tc := range []struct {
		dealers, fields string
		option          int64
		want            string
	}{
		{several, `{}`, 0, "among those of company 1: [11 12]"},
		{several, `{"dealerId":20}`, 0, "among those of company 1"},
		{`[{"id":11}]`, `{}`, 20, "among those of company 1"},
		{several, `{}`, 12, "dealer 12"},
		{several, `{"dealerId":11}`, 12, "dealer 11"},
		{`[{"id":11},{"id":12,"main":true}]`, `{}`, 0, "dealer 12"},
	} {
		client := scripted(stockapi.ClientOptions{CompanyID: 1, DealerID: tc.option}, func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/it/refdata/colors":
				_, _ = io.WriteString(w, `[{"name":"RED"}]`)
			case "/it/vehicle":
				_, _ = io.WriteString(w, `{"vehicleId":1,`+string(must(io.ReadAll(r.Body))[1:]))
			case "/it/company/1/dealer":
				_, _ = io.WriteString(w, tc.dealers)
			default:
				http.NotFound(w, r)
			}
		})
		v, err := add(t, client, tc.fields)
		if got := fmt.Sprintf("dealer %s, %v", v.Extra["dealerId"], err); !strings.Contains(got, tc.want) {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

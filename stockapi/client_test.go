package stockapi_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got error %v, want %q with %q", err, kind, words)
	}
}

func wantRequests(t *testing.T, server *stocktest.Server, want ...string) {
	t.Helper()
	if got := server.Requests(); !slices.Equal(got, want) {
		t.Errorf("got requests %q, want %q", got, want)
	}
}

// newClient is for options that [stocktest.Server.Client] does not set.
func newClient(url string, opts stockapi.ClientOptions) *stockapi.Client {
	opts.PoolTimeout, opts.ConnectTimeout, opts.RetryWait = time.Minute, time.Minute, time.Millisecond
	return must(stockapi.NewClient(url, &opts))
}

// inProcess is a transport that calls a handler, for replies that the fake never gives.
type inProcess http.HandlerFunc

func (h inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	h(w, r)
	return w.Result(), nil
}

func scripted(opts stockapi.ClientOptions, handler inProcess) *stockapi.Client {
	opts.HTTPClient = &http.Client{Transport: handler}
	return must(stockapi.NewClient("http://carspark.test", &opts))
}

func replying(status int, body string) *stockapi.Client {
	return scripted(stockapi.ClientOptions{MaxAttempts: 1, MaxResponseBytes: 1000}, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

const getMakes, logIn = "GET /it/vehicle/makes", "POST /token"

func TestNewRefuses(t *testing.T) {
	const url = "https://carspark.test"
	_, err := stockapi.NewClient("", &stockapi.ClientOptions{APIKey: "k"})
	wantError(t, err, vehicle.ErrInvalid, "URL with a host")
	for words, opts := range map[string]*stockapi.ClientOptions{
		"needs an API key":     nil,
		"not both":             {APIKey: "k", Login: &stockapi.Login{}},
		"line break":           {APIKey: "k\n"},
		"a password":           {Login: &stockapi.Login{TokenURL: url, ClientID: "c", Username: "u"}},
		"login service needs":  {Login: &stockapi.Login{ClientID: "c", Username: "u", Password: "p"}},
		"not us":               {APIKey: "k", Country: "US"},
		"cannot be negative":   {APIKey: "k", CompanyID: -1},
		"from 1 to 5 attempts": {APIKey: "k", MaxAttempts: 6},
	} {
		_, err := stockapi.NewClient(url, opts)
		wantError(t, err, vehicle.ErrInvalid, words)
	}
}

func TestCountryReachesTheURL(t *testing.T) {
	server := newServer(t, nil)
	client := newClient(server.URL, stockapi.ClientOptions{APIKey: stocktest.APIKey, Country: "de"})
	must(client.Makes(t.Context(), vehicle.Scope{}))
	must(client.Makes(t.Context(), vehicle.Scope{Country: "GB"}))
	wantRequests(t, server, "GET /de/vehicle/makes", "GET /uk/vehicle/makes")
}

func TestCompany(t *testing.T) {
	client := newServer(t, nil).Client()
	_, err := client.List(t.Context(), vehicle.Scope{}, stockapi.ListRequest{})
	wantError(t, err, vehicle.ErrInvalid, "cover 2 companies")
	for _, tenant := range []string{"dealer-7", "01", "+1", "0"} {
		_, err = client.Get(t.Context(), vehicle.Scope{Tenant: tenant}, 1)
		wantError(t, err, vehicle.ErrInvalid, "not a Carspark company id")
	}
	_, err = client.List(t.Context(), vehicle.Scope{Tenant: "3"}, stockapi.ListRequest{})
	wantError(t, err, vehicle.ErrUnauthorized, "403")

	server := newServer(t, &stocktest.ServerOptions{Companies: []int64{5}})
	client = server.Client()
	for range 2 {
		must(client.List(t.Context(), vehicle.Scope{}, stockapi.ListRequest{}))
	}
	wantRequests(t, server, "GET /it/company", "GET /it/vehicle", "GET /it/vehicle")
}

func TestLoginIsSharedAndRenewedOnce(t *testing.T) {
	server := newServer(t, nil)
	client := newClient(server.URL, stockapi.ClientOptions{Login: &server.Login})
	for _, when := range []string{"at first", "after the token expired"} {
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() { must(client.Makes(t.Context(), italy)) })
		}
		group.Wait()
		if logins := strings.Count(fmt.Sprint(server.Requests()), logIn); logins != 1 {
			t.Errorf("%d logins %s, want 1", logins, when)
		}
		server.ExpireToken()
	}

	server.Fail(stocktest.Fault{Request: logIn, Status: 503}, stocktest.Fault{Request: getMakes, Status: 401}, stocktest.Fault{Request: getMakes, Status: 401})
	_, err := client.Makes(t.Context(), italy)
	wantError(t, err, vehicle.ErrUnauthorized, "401")
	wantRequests(t, server, getMakes, logIn, logIn, getMakes)
}

func TestTokenIsReplacedAMinuteBeforeItExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var logins []time.Duration
		login := &stockapi.Login{TokenURL: "http://carspark.test/token", ClientID: "c", Username: "u", Password: "p"}
		client := scripted(stockapi.ClientOptions{Login: login}, func(w http.ResponseWriter, r *http.Request) {
			reply := "[]"
			if r.URL.Path == "/token" {
				logins, reply = append(logins, time.Since(start)), `{"access_token":"t","expires_in":300}`
			}
			_, _ = io.WriteString(w, reply)
		})
		for _, pause := range []time.Duration{0, 239 * time.Second, 2 * time.Second} {
			time.Sleep(pause)
			must(client.Makes(t.Context(), italy))
		}
		if want := []time.Duration{0, 241 * time.Second}; !slices.Equal(logins, want) {
			t.Errorf("logged in at %v, want %v", logins, want)
		}
	})
}

func TestErrorsHoldNoSecret(t *testing.T) {
	server := newServer(t, nil)
	login := server.Login
	login.Password = "hunter2"
	for _, client := range []*stockapi.Client{
		newClient(server.URL, stockapi.ClientOptions{Login: &login}),
		newClient(server.URL, stockapi.ClientOptions{APIKey: "hunter2"}),
		replying(401, `{"message":"bad key hunter2","errors":[{"field":"Bearer hunter2","rejectedValue":"hunter2"}]}`),
	} {
		_, err := client.Makes(t.Context(), italy)
		if text := fmt.Sprintf("%v %#v", err, err); !errors.Is(err, vehicle.ErrUnauthorized) || strings.Contains(text, "hunter2") {
			t.Errorf("got %s", text)
		}
	}
}

func TestRepliesBecomeKinds(t *testing.T) {
	for _, tc := range []struct {
		status int
		body   string
		kind   error
		words  string
	}{
		{400, `{"errors":[{"field":"priceGross.consumerPrice","rejectedValue":[1]}]}`, vehicle.ErrInvalid, "rejected priceGross.consumerPrice"},
		{409, ``, vehicle.ErrConflict, "409"},
		{500, `<html>`, vehicle.ErrUnavailable, "500"},
		{501, ``, vehicle.ErrContract, "501"},
		{404, ``, vehicle.ErrContract, "no list of makes"},
		{200, `<html>`, vehicle.ErrContract, "described form"},
		{200, `null`, vehicle.ErrContract, "described form"},
		{200, "[" + strings.Repeat(" ", 1000) + "]", vehicle.ErrContract, "more than 1000 bytes"},
	} {
		_, err := replying(tc.status, tc.body).Makes(t.Context(), italy)
		wantError(t, err, tc.kind, tc.words)
	}
}

// A failed or cut-off list must never pass for a short one.
func TestIncompleteListsAreErrors(t *testing.T) {
	for _, body := range []string{`{}`, `{"content":[{"id":"1"}],"number":0,"totalPages":2}`, `{"content":[5],"totalPages":1}`} {
		_, err := replying(200, body).Trims(t.Context(), italy, vehicle.Model{ID: "1"})
		wantError(t, err, vehicle.ErrContract, "trim")
	}
	cheap := stockapi.ListRequest{MaxPrice: new(1.0)}
	_, err := replying(200, `{}`).List(t.Context(), italy, cheap)
	wantError(t, err, vehicle.ErrContract, "no total")
	_, err = replying(200, `{"vehicles":[{"vehicleId":1,"companyId":1}],"totalVehicles":2}`).List(t.Context(), italy, cheap)
	wantError(t, err, vehicle.ErrContract, "repeats")
	_, err = replying(200, `{"vehicles":[{"vehicleId":1,"companyId":1}],"totalVehicles":20001}`).List(t.Context(), italy, cheap)
	wantError(t, err, vehicle.ErrInvalid, "the limit is 20000")
}

func TestListDropsWhatTheServerShouldHave(t *testing.T) {
	client := replying(200, `{"totalVehicles":3,"vehicles":[{"vehicleId":1,"companyId":2,"condition":{"name":"NEW"}},
		{"vehicleId":2,"companyId":1,"condition":{"name":"USED"}},{"vehicleId":3,"companyId":1,"condition":{"name":"NEW"}}]}`)
	if page := must(client.List(t.Context(), italy, stockapi.ListRequest{Condition: vehicle.ConditionNew})); page.Total != 1 || page.Vehicles[0].ID != 3 {
		t.Errorf("got %+v, want vehicle 3 alone", page)
	}
}

func TestReadsAreRetried(t *testing.T) {
	server := newServer(t, nil)
	client := server.Client()
	server.Fail(stocktest.Fault{}, stocktest.Fault{Status: 429, RetryAfter: "0.05"})
	start := time.Now()
	must(client.Makes(t.Context(), italy))
	if waited := time.Since(start); waited < 50*time.Millisecond {
		t.Errorf("called again after %v, sooner than asked", waited)
	}
	wantRequests(t, server, getMakes, getMakes, getMakes)

	server.Fail(slices.Repeat([]stocktest.Fault{{Status: 503}}, 3)...)
	_, err := client.Makes(t.Context(), italy)
	wantError(t, err, vehicle.ErrUnavailable, "503")
	wantRequests(t, server, getMakes, getMakes, getMakes)

	server.Fail(stocktest.Fault{Status: 429, RetryAfter: "120"})
	_, err = client.Makes(t.Context(), italy)
	if refusal, ok := errors.AsType[*stockapi.APIError](err); !ok || refusal.RetryAfter != 2*time.Minute {
		t.Errorf("got %v, want a wait of two minutes", err)
	}
	wantRequests(t, server, getMakes)
}

func TestSlowReplyTimesOut(t *testing.T) {
	slow := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer slow.Close()
	_, err := newClient(slow.URL, stockapi.ClientOptions{APIKey: "k", ReadTimeout: time.Millisecond}).Makes(t.Context(), italy)
	wantError(t, err, vehicle.ErrTimeout, "did not answer within 1ms")
}

func TestListFindsEverySpellingOfAMake(t *testing.T) {
	client := newServer(t, nil).Client()
	for _, name := range []string{"VW", "Citroën", "Volkswagen"} {
		must(add(t, client, `{"make":"`+name+`"}`))
	}
	for name, want := range map[string]string{"volkswagen": "[VW Volkswagen]", "citroen": "[Citroën]", "Audi": "[]"} {
		page := must(client.List(t.Context(), italy, stockapi.ListRequest{Make: name}))
		var got []string
		for _, v := range page.Vehicles {
			got = append(got, v.Make)
		}
		if fmt.Sprint(got) != want || page.Total != len(got) {
			t.Errorf("%s: got %v of %d, want %s", name, got, page.Total, want)
		}
	}
}

func TestCountriesThatCarsparkLacks(t *testing.T) {
	server := stocktest.NewServer(nil)
	defer server.Close()
	for _, country := range []string{"us", "nl"} {
		_, err := server.Client().Makes(t.Context(), vehicle.Scope{Country: country})
		if !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), "and not "+country) {
			t.Errorf("%s: got %v, want an ErrInvalid that names it", country, err)
		}
	}
}

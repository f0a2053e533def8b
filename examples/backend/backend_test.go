package main

import (
	"bufio"
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
)

const golf = "Golf 7 1.6 tdi 115cv dsg highline 2018, 84.000 km, € 14.900"

func TestMain(m *testing.M) {
	if os.Getenv("BACKEND_TEST_MAIN") == "1" {
		main()
		return
	}
	m.Run()
}

// site is the service on loopback, over an empty stock.
type site struct {
	*testing.T
	url string
	db  *sql.DB
}

func newSite(t *testing.T) site {
	db, err := openSQLite(filepath.Join(t.TempDir(), "stock.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	d, err := newDealer(t.Context(), db, "")
	if err != nil {
		t.Fatal(err)
	}
	const patience = time.Hour // a loaded machine must not fail a test
	d.scanner = picture.New(&picture.Options{Timeout: patience})
	server := httptest.NewServer(guard("localhost", patience, d.routes()))
	t.Cleanup(server.Close)
	return site{t, server.URL, db}
}

// send makes a request such as "GET /", with headers given as names and values.
func (s site) send(route, body string, headers ...string) (status int, header http.Header, reply string) {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		s.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		s.Fatal(err)
	}
	return resp.StatusCode, resp.Header, string(text)
}

// call makes a request that must succeed.
func call[T any](s site, route, body string) (value T) {
	s.Helper()
	status, _, reply := s.send(route, body)
	if err := json.Unmarshal([]byte(reply), &value); err != nil || status != http.StatusOK {
		s.Fatalf("%s: status %d, %s", route, status, reply)
	}
	return value
}

func toJSON[T any](value T) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// firstChoice returns the body that adds a description's likeliest trim.
func (s site) firstChoice(said description) string {
	s.Helper()
	result := call[match.Result](s, "POST /api/search", toJSON(said))
	if len(result.Candidates) == 0 {
		s.Fatalf("%q has no candidate", said.Text)
	}
	return fmt.Sprintf(`{"text": %q, "filter": %s, "trim": %s}`, said.Text, toJSON(said.Filter), toJSON(result.Candidates[0].Trim.Ref()))
}

func (s site) stock() stockapi.Page {
	s.Helper()
	return call[stockapi.Page](s, "GET /api/stock", "")
}

func TestCompletions(t *testing.T) {
	got := call[[]match.Completion](newSite(t), "GET /api/completions?text=volkswagen+gol", "")
	if len(got) == 0 || got[0].Text != "Volkswagen Golf" {
		t.Errorf("got %+v, want Volkswagen Golf first", got)
	}
}

func TestAddedCarHasTheTrimAndWhatTheTextSaid(t *testing.T) {
	s := newSite(t)
	car := call[vehicle.Vehicle](s, "POST /api/stock", s.firstChoice(description{Text: golf}))
	got := fmt.Sprintln(car.Year, car.Make, car.Model, car.Finish, car.Fuel, car.Transmission, car.Mileage, car.Price)
	if want := "2018 Volkswagen Golf highline DIESEL AUTOMATIC &{84000 km} &{14900 EUR}\n"; !strings.EqualFold(got, want) {
		t.Errorf("got %swant %s", got, want)
	}
	newer := call[vehicle.Vehicle](s, "POST /api/stock", s.firstChoice(description{Text: "Fiat Panda 1.2 2017"}))
	if got, want := toJSON(s.stock().Vehicles), toJSON([]vehicle.Vehicle{newer, car}); got != want {
		t.Errorf("the stock is %s, want %s", got, want)
	}
}

func TestAnswersLeadToOneTrim(t *testing.T) {
	s, said := newSite(t), description{Text: "BMW 320d 2019"}
	result := call[match.Result](s, "POST /api/search", toJSON(said))
	if result.Status != match.MultipleCandidates {
		t.Fatalf("the status is %s, want a question", result.Status)
	}
	for answers := 0; result.Status == match.MultipleCandidates && answers < 5; answers++ {
		said.Filter = result.Questions[0].Options[0].Filter
		result = call[match.Result](s, "POST /api/search", toJSON(said))
	}
	if result.Status != match.HighConfidence {
		t.Fatalf("after the answers the status is %s", result.Status)
	}
	car := call[vehicle.Vehicle](s, "POST /api/stock", s.firstChoice(said))
	if want := result.Candidates[0].Trim.Ref(); car.Catalog != want {
		t.Errorf("added %v, want %v", car.Catalog, want)
	}
}

func TestTrimThatAPersonChoseIsCertainEvidence(t *testing.T) {
	s := newSite(t)
	car := call[vehicle.Vehicle](s, "POST /api/stock", s.firstChoice(description{Text: "VW Golf 2018 WVWZZZAUZJW000001"}))
	revision, err := sqlstock.New(s.db, nil).Current(t.Context(), vehicle.Scope{Tenant: "demo"}, car.VIN)
	if err != nil {
		t.Fatal(err)
	}
	if got := revision.Confidence.FieldComponents["trim"].Authority; got != 80 {
		t.Errorf("the trim has the authority %d, want the catalogue's full 80", got)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	s := newSite(t)
	valid, withVIN := s.firstChoice(description{Text: golf}), s.firstChoice(description{Text: golf + " WVWZZZAUZJW000001"})
	for range 2 { // as when the first reply is lost
		call[vehicle.Vehicle](s, "POST /api/stock", withVIN)
	}
	for _, c := range []struct {
		name, route, body string
		headers           []string
		status            int
		says              string
	}{
		{"no text", "POST /api/search", `{}`, nil, 400, "empty"},
		{"long text", "GET /api/completions?text=" + strings.Repeat("a", vehicle.MaxTextBytes+1), "", nil, 400, "4096"},
		{"broken JSON", "POST /api/stock", valid + "}", nil, 400, "invalid character"},
		{"large body", "POST /api/stock", valid + strings.Repeat(" ", maxRequestBytes), nil, 413, "256 KiB"},
		{"another car's trim", "POST /api/stock", strings.Replace(valid, golf, "Fiat Panda 1.2 2017", 1), nil, 400, "not among the matches"},
		{"another car's VIN", "POST /api/stock", s.firstChoice(description{Text: "Fiat Panda 1.2 2017 WVWZZZAUZJW000001"}), nil, 409, "VIN"},
		{"long advert", "POST /api/search", toJSON(description{Text: strings.Repeat("a", vehicle.MaxDescriptionBytes+1)}), nil, 400, "32768"},
		{"an answer that was not offered", "POST /api/search", `{"text": "Fiat Panda 2017", "answers": ["blue"]}`, nil, 400, "blue"},
		{"endless answers", "POST /api/search", toJSON(description{Text: golf, Answers: make([]string, maxAnswers+1)}), nil, 400, "100 answers"},
		{"no make", "POST /api/stock", `{"text": "nice car", "asTyped": {}}`, nil, 400, "make"},
		{"a page in words", "GET /api/stock?page=two", "", nil, 400, "whole numbers"},
		{"an unknown order", "GET /api/stock?sort=price:up", "", nil, 400, ":asc"},
		{"an unknown field", "PATCH /api/stock/1", `{"prize": 1}`, nil, 400, "prize"},
		{"an unknown car", "PATCH /api/stock/99", `{"status": "SOLD"}`, nil, 404, "99"},
		{"no id", "DELETE /api/stock/first", "", nil, 404, "not found"},
		{"no open question", "POST /api/review/1", `{"answer": "none"}`, nil, 409, "no open question"},
		{"another method", "DELETE /api/stock", "", nil, 405, "Method"},
		{"another site", "POST /api/stock", valid, []string{"Sec-Fetch-Site", "cross-site"}, 403, "cross-origin"},
		{"another origin", "POST /api/stock", valid, []string{"Origin", "https://other.example"}, 403, "cross-origin"},
		{"another host", "GET /api/stock", "", []string{"Host", "other.example"}, 403, "-host"},
	} {
		status, header, reply := s.send(c.route, c.body, c.headers...)
		if status != c.status || !strings.Contains(reply, c.says) || !strings.HasPrefix(header.Get("Content-Type"), "text/plain") {
			t.Errorf("%s: got %d %q as %s, want %d and %q as text", c.name, status, reply, header.Get("Content-Type"), c.status, c.says)
		}
	}
	if total := s.stock().Total; total != 1 {
		t.Errorf("the stock has %d cars, want 1", total)
	}
}

func TestPageRunsOnlyItsOwnScripts(t *testing.T) {
	status, header, page := newSite(t).send("GET /", "", "Host", "LocalHost:8080")
	policy := header.Get("Content-Security-Policy")
	if status != http.StatusOK || !strings.Contains(page, "<h1>Add a car</h1>") || !strings.HasPrefix(policy, "default-src 'self'") {
		t.Errorf("got status %d under the policy %q:\n%s", status, policy, page)
	}
}

func TestMatchingOutlivesTheDatabase(t *testing.T) {
	s := newSite(t)
	s.firstChoice(description{Text: "Fiat Panda"}) // the first search reads what answers have taught
	s.db.Close()
	if status, _, reply := s.send("POST /api/stock", s.firstChoice(description{Text: golf})); status != http.StatusServiceUnavailable {
		t.Errorf("got %d %q, want 503", status, reply)
	}
}

func TestProgramKeepsItsStockOverARestart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "lot #2?.db")
	for want := 1; want <= 2; want++ {
		program := exec.CommandContext(t.Context(), os.Args[0], "-addr", "127.0.0.1:0", "-db", file, "-country", "GB")
		program.Env = append(os.Environ(), "BACKEND_TEST_MAIN=1")
		logs, err := program.StderrPipe()
		if err := cmp.Or(err, program.Start()); err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(logs).ReadString('\n')
		_, address, started := strings.Cut(strings.TrimSpace(line), " open ")
		if !started {
			t.Fatalf("the program said %q", line)
		}
		s := site{T: t, url: address}
		car := call[vehicle.Vehicle](s, "POST /api/stock", s.firstChoice(description{Text: fmt.Sprint("VW Golf 2018, mileage 42000, price 9995, WVWZZZAUZJW00000", want)}))
		if got := fmt.Sprint(car.Mileage, car.Price); got != "&{42000 mi} &{9995 GBP}" {
			t.Errorf("the bare figures are %s, want them in the country's units", got)
		}
		if total := s.stock().Total; total != want {
			t.Errorf("the stock has %d cars, want %d", total, want)
		}
		if err := cmp.Or(program.Process.Signal(syscall.SIGTERM), program.Wait()); err != nil {
			t.Fatalf("stopping: %v", err)
		}
	}
	if _, err := os.Stat(file); err != nil {
		t.Error(err)
	}
}

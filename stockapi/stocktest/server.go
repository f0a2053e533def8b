package stocktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// APIKey is the key that a [Server] accepts.
const APIKey = "stocktest-key"

const (
	basePath  = "/stock/api"
	tokenPath = "/realms/stocktest/protocol/openid-connect/token"
)

// ServerOptions adjusts a [Server]. Nil and zero values mean the defaults.
type ServerOptions struct {
	// Trims are the catalogue, the same in every country.
	Trims []vehicle.Trim
	// Cars gives, for a VIN or number plate, the ids of the trims that the car may be.
	Cars map[string][]string
	// Companies default to 1 and 2. Each has one dealer, whose id is ten times its own.
	Companies []int64
	// MaxPageSize silently caps the pages of trims and of stock. The default is no cap.
	MaxPageSize int
}

// Server is a fake Carspark on loopback, written from the API's published description.
//
// It refuses what the real one is said to: a vehicle without a required field,
// with half a colour, with a key that its dictionaries lack, or with a field of our
// own format such as "engine". It also refuses a query parameter that it does not act
// on, and its lists have photos only with withGallery=true. Where the description is
// silent it does what is least convenient: text filters match a part, a PUT erases
// what it leaves out, and nothing checks for a duplicate.
type Server struct {
	// URL is the base URL for [stockapi.NewClient].
	URL string
	// Login is the password grant that the server accepts.
	Login stockapi.Login

	http *httptest.Server
	opts ServerOptions

	mu       sync.Mutex
	token    string
	logins   int
	faults   []Fault
	requests []string
	names    []string  // of makes and models, each of whose id is its place here plus one
	stock    []stocked // oldest first
	lastID   int64
}

// NewServer starts a server with an empty stock. Close it when done.
func NewServer(opts *ServerOptions) *Server {
	s := &Server{opts: *cmp.Or(opts, &ServerOptions{})}
	if len(s.opts.Companies) == 0 {
		s.opts.Companies = []int64{1, 2}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+tokenPath, s.logIn)
	for _, r := range slices.Concat(dictionaryRoutes(), s.catalogRoutes(), s.stockRoutes()) {
		method, path, _ := strings.Cut(r.pattern, " ")
		mux.Handle(method+" "+basePath+"/{country}"+path, s.handler(r))
	}
	s.http = httptest.NewServer(s.withFaults(mux))
	s.URL = s.http.URL + basePath
	s.Login = stockapi.Login{TokenURL: s.http.URL + tokenPath, ClientID: "stocktest", Username: "dealer", Password: "stocktest-password"}
	return s
}

// Close stops the server.
func (s *Server) Close() { s.http.Close() }

// Client returns a client that has the server's [APIKey] and retries without delay.
func (s *Server) Client() *stockapi.Client {
	const patience = time.Minute // a loaded machine must not fail a test
	client, err := stockapi.NewClient(s.URL, &stockapi.ClientOptions{
		APIKey: APIKey, HTTPClient: s.http.Client(), RetryWait: time.Millisecond,
		PoolTimeout: patience, ConnectTimeout: patience, WriteTimeout: patience, ReadTimeout: patience,
	})
	if err != nil {
		panic(err) // only if URL was changed
	}
	return client
}

// Fault is one failed reply.
type Fault struct {
	// Request is how the request to fail starts, as [Server.Requests] writes it.
	// Empty means the next one.
	Request string
	// Status is the reply's, such as 429 or 503. Zero drops the connection.
	Status int
	// RetryAfter is the value of that header.
	RetryAfter string
	// AfterActing carries the request out first, as when a reply is lost.
	AfterActing bool
}

// Fail queues faults, each for one request.
func (s *Server) Fail(faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, faults...)
}

// ExpireToken makes the server refuse the token that it last gave out.
func (s *Server) ExpireToken() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.token = ""
}

// Requests returns the requests since it was last called, as in
// "GET /it/vehicle/makes". A login is "POST /token".
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

// withFaults serves one request at a time, and records it.
func (s *Server) withFaults(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		request := r.Method + " " + strings.NewReplacer(basePath, "", tokenPath, "/token").Replace(r.URL.Path)
		s.requests = append(s.requests, request)
		i := slices.IndexFunc(s.faults, func(f Fault) bool { return strings.HasPrefix(request, f.Request) })
		if i < 0 {
			next.ServeHTTP(w, r)
			return
		}
		fault := s.faults[i]
		s.faults = slices.Delete(s.faults, i, i+1)
		if fault.AfterActing {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		if fault.Status == 0 {
			panic(http.ErrAbortHandler)
		}
		if fault.RetryAfter != "" {
			w.Header().Set("Retry-After", fault.RetryAfter)
		}
		refuse(fault.Status).send(w)
	}
}

func (s *Server) logIn(w http.ResponseWriter, r *http.Request) {
	given := stockapi.Login{
		TokenURL: s.Login.TokenURL, ClientID: r.PostFormValue("client_id"),
		Username: r.PostFormValue("username"), Password: r.PostFormValue("password"),
	}
	if given != s.Login || r.PostFormValue("grant_type") != "password" {
		refuse(http.StatusUnauthorized).send(w)
		return
	}
	if s.token == "" { // otherwise two clients would expire each other's
		s.logins++
		s.token = fmt.Sprint("stocktest-token-", s.logins)
	}
	ok(record{"access_token": s.token, "expires_in": 300}).send(w)
}

// record is a JSON object. The fake shares no code with package transform, so
// that a mistake there cannot cancel itself out.
type record = map[string]any

type route struct {
	pattern string
	// params are the query's parameters, with a star after those that are required.
	params string
	serve  func(*http.Request) reply
}

func (s *Server) handler(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Authorization")
		wrong := route.wrongParams(r)
		switch {
		case key != APIKey && (s.token == "" || key != "Bearer "+s.token):
			refuse(http.StatusUnauthorized).send(w)
		case !slices.Contains([]string{"it", "uk", "de", "fr", "es"}, r.PathValue("country")):
			refuse(http.StatusNotFound).send(w)
		case len(wrong) > 0:
			refuse(http.StatusBadRequest, wrong...).send(w)
		case r.URL.Query().Has("companyId") && !slices.Contains(s.opts.Companies, number(r.FormValue("companyId"))):
			refuse(http.StatusForbidden).send(w)
		default:
			route.serve(r).send(w)
		}
	}
}

// wrongParams lists the parameters that are missing or unknown.
func (route route) wrongParams(r *http.Request) (wrong []string) {
	query := r.URL.Query()
	for param := range strings.FieldsSeq(route.params) {
		name, required := strings.CutSuffix(param, "*")
		if required && query.Get(name) == "" {
			wrong = append(wrong, name)
		}
		query.Del(name)
	}
	return append(wrong, slices.Sorted(maps.Keys(query))...)
}

type reply struct {
	status int
	body   any
}

func ok(body any) reply { return reply{http.StatusOK, body} }

func refuse(status int, fields ...string) reply {
	errs := []record{}
	for _, field := range fields {
		errs = append(errs, record{"field": field, "message": "is not acceptable"})
	}
	return reply{status, record{"message": http.StatusText(status), "errors": errs}}
}

// send declares no JSON content type, since the description promises none.
func (r reply) send(w http.ResponseWriter) {
	w.WriteHeader(r.status)
	if r.body != nil {
		_ = json.NewEncoder(w).Encode(r.body) // the client has gone
	}
}

// pageOf returns the page that a request asks for, and the number of pages.
func (s *Server) pageOf(r *http.Request, rows []record, defaultSize int) (page []record, pages int) {
	size := cmp.Or(int(max(number(r.FormValue("size")), 0)), defaultSize)
	size = min(size, cmp.Or(s.opts.MaxPageSize, size))
	first := min(int(max(number(r.FormValue("page")), 0))*size, len(rows))
	return append([]record{}, rows[first:min(first+size, len(rows))]...), (len(rows) + size - 1) / size
}

// number returns the whole number that a value is or spells, or zero.
func number(value any) int64 {
	n, _ := strconv.ParseInt(fmt.Sprint(value), 10, 64)
	return n
}

// text returns the string at a path of keys, or "".
func text(value any, path ...string) string {
	s, _ := at(value, path...).(string)
	return s
}

func at(value any, path ...string) any {
	for _, key := range path {
		object, _ := value.(record)
		value = object[key]
	}
	return value
}

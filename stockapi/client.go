package stockapi

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trimline-go/trimline/internal/httpx"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// ClientOptions adjusts a [Client]. It needs an APIKey, a Login or an HTTPClient;
// other zero values mean the defaults.
type ClientOptions struct {
	// APIKey is sent, as it is, in the Authorization header.
	APIKey string
	// Login gets tokens with an OAuth2 password grant.
	Login *Login
	// HTTPClient is the caller's own, which may do the authentication. The limits
	// below apply to it too.
	HTTPClient *http.Client

	// Country serves a scope that has none. It defaults to "it".
	Country string
	// CompanyID serves a scope that has no tenant. It defaults to the only company
	// that the credentials may use.
	CompanyID int64
	// DealerID is the dealer that new vehicles go to, in the company that has it.
	// It defaults to a company's only dealer, or else its main one.
	DealerID int64

	// The timeouts of one attempt default to 2, 2, 5 and 10 seconds. They cover the
	// wait for a free connection, making one, sending, and the whole of the reply.
	PoolTimeout, ConnectTimeout, WriteTimeout, ReadTimeout time.Duration
	// MaxResponseBytes defaults to 32 MiB.
	MaxResponseBytes int64
	// MaxAttempts bounds the tries of any request but a create, which gets one. It
	// defaults to 3 and may be up to 5.
	MaxAttempts int
	// RetryWait is the pause after a first failure, and half the pause after later
	// ones. It defaults to 1 second. A Retry-After of up to 10 seconds replaces
	// it, and a longer one ends the attempts.
	RetryWait time.Duration
}

// Client is a Carspark account, as a [Stock] and as a catalogue for the matcher.
// A scope's tenant is a company's id. It is safe for concurrent use.
//
// A reply that refuses a request is an [APIError]. No error holds a credential,
// a URL or the text of a reply.
type Client struct {
	api      *httpx.Client
	apiKey   string
	tokens   *tokenSource // nil without a Login
	country  string
	company  atomic.Int64 // the default one; zero until it is known
	dealerID int64
	// writing serialises each company's writes, which read and then write. The API
	// has no transaction or version that could do so.
	writing [16]*semaphore.Weighted
}

var (
	_ Stock            = (*Client)(nil)
	_ match.Catalog    = (*Client)(nil)
	_ match.Compiler   = (*Client)(nil)
	_ match.Identifier = (*Client)(nil)
)

// NewClient returns a client of the API at baseURL, which has no default and stops
// before the country. It makes no request. A bad URL or option is a
// [vehicle.ErrInvalid].
func NewClient(baseURL string, opts *ClientOptions) (*Client, error) {
	switch {
	case opts == nil || opts.APIKey == "" && opts.Login == nil && opts.HTTPClient == nil:
		return nil, invalidf("Carspark needs an API key, a login or an HTTP client")
	case opts.APIKey != "" && opts.Login != nil:
		return nil, invalidf("give Carspark an API key or a login, not both")
	case !isHeaderValue(opts.APIKey):
		return nil, invalidf("the Carspark API key holds a line break or another character that cannot be sent")
	case opts.CompanyID < 0 || opts.DealerID < 0 || opts.RetryWait < 0:
		return nil, invalidf("a Carspark company id, dealer id or retry wait cannot be negative")
	}
	c := &Client{apiKey: opts.APIKey, country: "it", dealerID: opts.DealerID}
	home, err := c.market(vehicle.Scope{Country: opts.Country})
	if err != nil {
		return nil, err
	}
	c.country = home.country
	c.company.Store(opts.CompanyID)
	for i := range c.writing {
		c.writing[i] = semaphore.NewWeighted(1)
	}
	if c.api, err = httpx.New(baseURL, opts.plumbing("Carspark")); err != nil {
		return nil, err
	}
	if opts.Login != nil {
		if c.tokens, err = newTokenSource(*opts.Login, opts.plumbing("Carspark's login service")); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (o *ClientOptions) plumbing(service string) httpx.Options {
	wait := cmp.Or(o.RetryWait, time.Second)
	return httpx.Options{
		Service:          service,
		HTTPClient:       o.HTTPClient,
		Timeouts:         httpx.Timeouts{Pool: o.PoolTimeout, Connect: o.ConnectTimeout, Write: o.WriteTimeout, Read: o.ReadTimeout},
		MaxResponseBytes: cmp.Or(o.MaxResponseBytes, 32<<20),
		Retry: httpx.Retry{
			MaxAttempts:    o.MaxAttempts,
			Waits:          []time.Duration{wait, 2 * wait},
			MaxRetryAfter:  10 * time.Second,
			ObeyRetryAfter: true,
		},
	}
}

// market is the client within one scope.
type market struct {
	client  *Client
	country string
	class   vehicle.Class
	company int64 // zero until it is known
}

// market makes no request, so the company may be left unknown.
func (c *Client) market(scope vehicle.Scope) (market, error) {
	scope, err := scope.Normalize()
	if err != nil {
		return market{}, err
	}
	if !slices.Contains([]string{"", "it", "uk", "de", "fr", "es"}, scope.Country) {
		return market{}, invalidf("Carspark serves it, uk, de, fr and es, and not %s", scope.Country)
	}
	m := market{c, cmp.Or(scope.Country, c.country), scope.Class, c.company.Load()}
	if scope.Tenant != "" {
		// One spelling only, or the tenants "7" and "07" would share a stock.
		if m.company, _ = strconv.ParseInt(scope.Tenant, 10, 64); m.company <= 0 || formatID(m.company) != scope.Tenant {
			return market{}, invalidf("the company %.40q is not a Carspark company id, which is a number", scope.Tenant)
		}
	}
	return m, nil
}

// companyMarket is [Client.market] with the company settled.
func (c *Client) companyMarket(ctx context.Context, scope vehicle.Scope) (market, error) {
	m, err := c.market(scope)
	if err != nil || m.company != 0 {
		return m, err
	}
	companies, err := fetch[[]named](ctx, m, "/company", nil)
	if err != nil {
		return market{}, err
	}
	if len(companies) != 1 || companies[0].ID <= 0 {
		return market{}, invalidf("the Carspark credentials cover %d companies; give a company id", len(companies))
	}
	m.company = companies[0].ID
	c.company.Store(m.company)
	return m, nil
}

// named is the part of a company, make or model that identifies it.
type named struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

func formatID(id int64) string { return strconv.FormatInt(id, 10) }

// call sends a request under the country's path, and returns the body of a
// success. After a 401 it logs in again and repeats the request, once.
func (m market) call(ctx context.Context, req httpx.Request) ([]byte, error) {
	req.Path = "/" + m.country + req.Path
	for rejected := ""; ; {
		authorization, err := m.client.authorization(ctx, rejected)
		if err != nil {
			return nil, err
		}
		if authorization != "" {
			req.Header = http.Header{"Authorization": {authorization}}
		}
		res, err := m.client.api.Do(ctx, req)
		switch {
		case res.Status == 0:
			return nil, err
		case res.Status/100 == 2:
			return res.Body, nil
		case res.Status != http.StatusUnauthorized || m.client.tokens == nil || rejected != "":
			return nil, newAPIError(res)
		}
		rejected = authorization
	}
}

func (c *Client) authorization(ctx context.Context, rejected string) (string, error) {
	if c.tokens == nil {
		return c.apiKey, nil
	}
	return c.tokens.header(ctx, rejected)
}

// fetch gets a route and decodes its reply, whatever content type that declares.
func fetch[T any](ctx context.Context, m market, path string, query url.Values) (reply T, err error) {
	body, err := m.call(ctx, httpx.Request{Path: path, Query: query})
	if err != nil {
		return reply, err
	}
	var decoded *T
	if json.Unmarshal(body, &decoded) != nil || decoded == nil {
		return reply, contractf("its reply to %s does not have the described form", path)
	}
	return *decoded, nil
}

func contractf(format string, args ...any) error {
	return fmt.Errorf("%w from Carspark: %s", vehicle.ErrContract, fmt.Sprintf(format, args...))
}

package main

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"golang.org/x/time/rate"
)

// maxRatedCallers bounds the memory of the rate limit. The caller who was quiet longest is forgotten.
const maxRatedCallers = 10_000

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// checkHostAndOrigin keeps out web pages: one that has pointed its own name at
// this address fails on Host, and one that simply calls across fails on Origin.
func (s httpSettings) checkHostAndOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !s.allowsHost(r.Host):
			refuseHost(w)
		case origin != "" && !s.allowsOrigin(origin):
			http.Error(w, "this Origin is not among the server's --allowed-origins", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func refuseHost(w http.ResponseWriter) {
	http.Error(w, "this Host is not among the server's --allowed-hosts", http.StatusForbidden)
}

func (s httpSettings) allowsHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return isLoopback(name) || listed(s.AllowedHosts, host, name, name+":*")
}

func (s httpSettings) allowsOrigin(origin string) bool {
	u, err := url.Parse(origin)
	return err == nil && (isLoopback(u.Hostname()) || listed(s.AllowedOrigins, origin, u.Scheme+"://"+u.Hostname()+":*"))
}

// listed reports whether a setting's list has one of the spellings.
func listed(list []string, spellings ...string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		entry = strings.TrimSuffix(strings.TrimSpace(entry), "/")
		return entry != "" && slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, entry) })
	})
}

// limitRate allows each tenant, or without tokens each address, perSecond
// requests a second and a burst of two seconds' worth.
func limitRate(perSecond uint, next http.Handler) http.Handler {
	limiters, _ := lru.New[string, *rate.Limiter](maxRatedCallers) // fails only for a size below 1
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, _, _ := net.SplitHostPort(r.RemoteAddr)
		if token := auth.TokenInfoFromContext(r.Context()); token != nil {
			caller = token.UserID
		}
		limiters.ContainsOrAdd(caller, rate.NewLimiter(rate.Limit(perSecond), 2*int(perSecond)))
		if limiter, ok := limiters.Get(caller); ok && !limiter.Allow() {
			w.Header().Set("Retry-After", "1")
			http.Error(w, "too many requests", http.StatusTooManyRequests)
			return
		}
		next.ServeHTTP(w, r)
	})
}

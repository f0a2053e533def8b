package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// metadataPath, followed by a resource's own path, is where RFC 9728 puts the resource's metadata.
const metadataPath = "/.well-known/oauth-protected-resource"

func (s httpSettings) checkMetadata() error {
	switch {
	case s.AuthorizationServer == "" && s.PublicURL != "":
		return errors.New("--public-url goes with --authorization-server")
	case s.AuthorizationServer != "" && s.TokensFile == "":
		return errors.New("--authorization-server needs --tokens-file, which is what tokens are checked against")
	}
	for _, setting := range [][2]string{{"--authorization-server", s.AuthorizationServer}, {"--public-url", s.PublicURL}} {
		if flag, address := setting[0], setting[1]; address != "" && !isPublishable(address) {
			return fmt.Errorf("%s must be an https URL with no login, query or fragment", flag)
		}
	}
	return nil
}

func isPublishable(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && u.User == nil && u.RawQuery == "" && u.Fragment == "" &&
		(u.Scheme == "https" || u.Scheme == "http" && isLoopback(u.Hostname()))
}

// resource is the address of /mcp as a request's client knows it. Beyond loopback, a proxy has given it TLS.
func (s httpSettings) resource(r *http.Request) *url.URL {
	if public, _ := url.Parse(s.PublicURL); s.PublicURL != "" { // checked at the start
		return public
	}
	u := &url.URL{Scheme: "https", Host: r.Host, Path: "/mcp"}
	if isLoopback(u.Hostname()) {
		u.Scheme = "http"
	}
	return u
}

// challenge is the WWW-Authenticate header of a 401.
func (s httpSettings) challenge(r *http.Request) string {
	if s.AuthorizationServer == "" {
		return "Bearer"
	}
	u := s.resource(r)
	u.Path = metadataPath + u.Path
	return fmt.Sprintf("Bearer resource_metadata=%q", u)
}

// serveMetadata needs no token and allows any Origin, since clients read it to learn how to get one.
func (s httpSettings) serveMetadata(w http.ResponseWriter, r *http.Request) {
	if !s.allowsHost(r.Host) {
		refuseHost(w)
		return
	}
	auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               s.resource(r).String(),
		ResourceName:           "Trimline",
		AuthorizationServers:   []string{s.AuthorizationServer},
		BearerMethodsSupported: []string{"header"},
	}).ServeHTTP(w, r)
}

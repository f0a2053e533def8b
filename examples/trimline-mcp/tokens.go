package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	minTokenBytes = 16
	readAccess    = "read"
	writeAccess   = "write"
)

// tokens are the bearer tokens, by their SHA-256: the time that a look-up takes
// then says nothing about any token.
type tokens map[[sha256.Size]byte]*auth.TokenInfo

// readTokens reads lines of "TOKEN TENANT read|write". No message quotes the file.
func readTokens(path string) (tokens, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("reading the tokens: %w", err)
	}
	all := tokens{}
	for i, line := range strings.Split(text, "\n") {
		fields := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		if err := all.add(fields); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s holds no token", path)
	}
	return all, nil
}

func (t tokens) add(fields []string) error {
	if len(fields) != 3 {
		return errors.New("want three words: the token, its tenant, and read or write")
	}
	token, tenant, access := fields[0], fields[1], strings.ToLower(fields[2])
	if access != readAccess && access != writeAccess {
		return errors.New("the third word must be read or write; start a heading with #")
	}
	if _, err := (vehicle.Scope{Tenant: tenant}).Normalize(); err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(token))
	if text, hashed := strings.CutPrefix(strings.ToLower(token), "sha256:"); hashed {
		given, err := hex.DecodeString(text)
		if err != nil || len(given) != sha256.Size {
			return errors.New("sha256: must be followed by 64 hexadecimal digits")
		}
		digest = [sha256.Size]byte(given)
	}
	switch {
	case len(token) < minTokenBytes:
		return fmt.Errorf("a token needs %d characters or more", minTokenBytes)
	case t[digest] != nil:
		return errors.New("an earlier line has the same token")
	}
	t[digest] = &auth.TokenInfo{UserID: tenant, Scopes: []string{access}}
	return nil
}

// tenants lists the tenants that have a token, each once.
func (t tokens) tenants() []string {
	var names []string
	for _, info := range t {
		names = append(names, info.UserID)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// require turns away the requests that have no known token, with the challenge that a 401 must have.
func (t tokens) require(challenge func(*http.Request) string, next http.Handler) http.Handler {
	verify := func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		if info := t[sha256.Sum256([]byte(token))]; info != nil {
			return info, nil
		}
		return nil, auth.ErrInvalidToken
	}
	guarded := auth.RequireBearerToken(verify, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("WWW-Authenticate", challenge(r)) // the SDK can send only a fixed one, and only for OAuth
		guarded.ServeHTTP(w, r)
	})
}

// grantOfToken gives a request its token's tenant and access.
func grantOfToken(_ context.Context, req mcp.Request) (mcpadapter.Grant, error) {
	extra := req.GetExtra()
	if extra == nil || extra.TokenInfo == nil {
		return mcpadapter.Grant{}, fmt.Errorf("%w: the request has no bearer token", vehicle.ErrUnauthorized)
	}
	return mcpadapter.Grant{
		Scope:    vehicle.Scope{Tenant: extra.TokenInfo.UserID},
		MayWrite: slices.Contains(extra.TokenInfo.Scopes, writeAccess),
	}, nil
}

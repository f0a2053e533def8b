package stockapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trimline-go/trimline/internal/httpx"
	"github.com/trimline-go/trimline/vehicle"
)

// Login is an OAuth2 password grant. All its fields are required.
type Login struct {
	TokenURL, ClientID, Username, Password string
}

// renewalMargin is how long before its expiry a token is replaced.
const renewalMargin = time.Minute

// tokenSource logs in when it must, once for all who are waiting.
//
// It is not golang.org/x/oauth2, whose token source cannot do what this login needs.
// That renews only by a refresh token and never by repeating the password grant,
// cannot drop a token that a 401 has rejected, and takes no context, so a caller
// could not give up. Its request alone would be no shorter than ours, and would lose
// the timeouts and retries of httpx and put the reply's text into errors.
type tokenSource struct {
	service *httpx.Client
	grant   []byte

	busy    *semaphore.Weighted // guards what follows; unlike a mutex, it heeds a context
	current string
	renewAt time.Time // zero for a token that states no lifetime
}

func newTokenSource(login Login, plumbing httpx.Options) (*tokenSource, error) {
	if login.ClientID == "" || login.Username == "" || login.Password == "" {
		return nil, invalidf("a Carspark login needs a client id, a user name and a password")
	}
	service, err := httpx.New(login.TokenURL, plumbing)
	if err != nil {
		return nil, err
	}
	grant := url.Values{
		"grant_type": {"password"}, "client_id": {login.ClientID},
		"username": {login.Username}, "password": {login.Password},
	}
	return &tokenSource{service: service, grant: []byte(grant.Encode()), busy: semaphore.NewWeighted(1)}, nil
}

// header returns an Authorization header other than the one that was rejected.
func (s *tokenSource) header(ctx context.Context, rejected string) (string, error) {
	if err := acquire(ctx, s.busy); err != nil {
		return "", err
	}
	defer s.busy.Release(1)
	if s.current == "" || s.current == rejected || !s.renewAt.IsZero() && time.Now().After(s.renewAt) {
		if err := s.logIn(ctx); err != nil {
			return "", loginError{err}
		}
	}
	return s.current, nil
}

func (s *tokenSource) logIn(ctx context.Context) error {
	res, err := s.service.Do(ctx, httpx.Request{
		Method: http.MethodPost, Repeatable: true, Body: s.grant,
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
	})
	var token struct {
		AccessToken string  `json:"access_token"`
		ExpiresIn   float64 `json:"expires_in"`
	}
	switch {
	case err != nil:
		return err
	case res.Status == http.StatusBadRequest || res.Status == http.StatusUnauthorized || res.Status == http.StatusForbidden:
		return fmt.Errorf("%w: Carspark refused the client id, user name or password", vehicle.ErrUnauthorized)
	case res.Status >= http.StatusInternalServerError:
		return fmt.Errorf("%w: Carspark's login service answered with status %d", vehicle.ErrUnavailable, res.Status)
	case json.Unmarshal(res.Body, &token) != nil || token.AccessToken == "" || !isHeaderValue(token.AccessToken):
		return contractf("its login service answered with status %d and no token", res.Status)
	}
	s.current, s.renewAt = "Bearer "+token.AccessToken, time.Time{}
	if life := time.Duration(min(token.ExpiresIn, 1e9) * float64(time.Second)); life > 0 {
		s.renewAt = time.Now().Add(max(life-renewalMargin, life/2))
	}
	return nil
}

// loginError marks a failure that came before the request itself was sent.
type loginError struct{ error }

func (e loginError) Unwrap() error { return e.error }

func isHeaderValue(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' })
}

// acquire waits its turn. It reports a passed deadline as a request would.
func acquire(ctx context.Context, turn *semaphore.Weighted) error {
	err := turn.Acquire(ctx, 1)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%w: waiting for another call to Carspark (%w)", vehicle.ErrTimeout, err)
	}
	return err
}

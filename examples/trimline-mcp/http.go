package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/mcpadapter"
)

const (
	headerTimeout  = 5 * time.Second
	requestTimeout = 30 * time.Second // for the headers and the body
	idleTimeout    = 2 * time.Minute
	readyTimeout   = 2 * time.Second
	// replyMargin is the time to send a reply after a call has used all of its own.
	replyMargin    = 5 * time.Second
	maxHeaderBytes = 32 << 10
)

// httpFront is the Streamable HTTP transport with its guards. It keeps no
// session, so any replica can take any request.
type httpFront struct {
	httpSettings
	tokens tokens // nil without a tokens file
	log    *slog.Logger
}

func newHTTPFront(s httpSettings, log *slog.Logger) (f *httpFront, err error) {
	f = &httpFront{httpSettings: s, log: log}
	if s.TokensFile != "" {
		if f.tokens, err = readTokens(s.TokensFile); err != nil {
			return nil, err
		}
	}
	if err := s.checkMetadata(); err != nil {
		return nil, err
	}
	if !isLoopback(s.HTTPHost) && f.tokens == nil && !s.AllowInsecureBind {
		return nil, fmt.Errorf("refusing to listen on %q without authentication: give --tokens-file or, if something else guards the server, --allow-insecure-bind", s.HTTPHost)
	}
	return f, nil
}

// serve listens until the context ends, then lets the calls under way finish.
func (f *httpFront) serve(ctx context.Context, server *mcp.Server, ready func(context.Context) error) error {
	listener, err := net.Listen("tcp", net.JoinHostPort(f.HTTPHost, strconv.Itoa(int(f.HTTPPort))))
	if err != nil {
		return err
	}
	web := &http.Server{
		Handler:           f.routes(server, ready),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      time.Duration(f.CallTimeout) + replyMargin,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(f.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	f.log.Info("listening", "url", "http://"+listener.Addr().String()+"/mcp", "tokens", len(f.tokens))

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	f.log.Info("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), web.WriteTimeout)
	defer cancel()
	if err := web.Shutdown(grace); err != nil {
		return errors.Join(fmt.Errorf("some requests were cut short: %w", err), web.Close())
	}
	return nil
}

func (f *httpFront) routes(server *mcp.Server, ready func(context.Context) error) http.Handler {
	server.AddReceivingMiddleware(f.withDeadline)
	var calls http.Handler = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		MaxRequestBodyBytes:          *cmp.Or(f.MaxBodyBytes, new(int64(pictureRequestBytes))),
		PropagateRequestCancellation: true,
		DisableLocalhostProtection:   true, // checkHostAndOrigin does this, and knows about proxies
	})
	calls = mcpadapter.RememberWidgetHosts(calls)
	if f.MaxBodyBytes == nil {
		calls = limitPlainRequests(calls)
	}
	if f.RateLimit > 0 {
		calls = limitRate(f.RateLimit, calls)
	}
	if f.tokens != nil {
		calls = f.tokens.require(f.challenge, calls)
	}

	// The probes are unguarded: they tell nothing, and orchestrators send any Host.
	mux := http.NewServeMux()
	mux.Handle("/mcp", f.logRefusals(f.checkHostAndOrigin(calls)))
	if f.AuthorizationServer != "" {
		mux.HandleFunc(metadataPath, f.serveMetadata)
		mux.HandleFunc(metadataPath+"/", f.serveMetadata)
	}
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) { writeStatus(w, http.StatusOK, "ok") })
	mux.HandleFunc("GET /ready", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		if err := ready(ctx); err != nil {
			f.log.Warn("not ready", "error", err.Error())
			writeStatus(w, http.StatusServiceUnavailable, "unavailable")
			return
		}
		writeStatus(w, http.StatusOK, "ready")
	})
	return mux
}

func writeStatus(w http.ResponseWriter, code int, status string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	fmt.Fprintf(w, "{\"status\":%q}\n", status)
}

// withDeadline bounds each call. Stdio goes without, since a call there may be waiting for a person's answer.
func (f *httpFront) withDeadline(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Duration(f.CallTimeout))
		defer cancel()
		return next(ctx, method, req)
	}
}

// logRefusals logs the requests that never reach a tool, which logs the others.
func (f *httpFront) logRefusals(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		recorder := &statusRecorder{ResponseWriter: w}
		next.ServeHTTP(recorder, r)
		// Older clients try GET for a stream as a matter of course.
		if recorder.status >= http.StatusBadRequest && recorder.status != http.StatusMethodNotAllowed {
			f.log.Warn("request refused", "status", recorder.status, "remote", r.RemoteAddr)
		}
	})
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (r *statusRecorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap lets progress notifications be flushed as they happen.
func (r *statusRecorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

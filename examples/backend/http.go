package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/trimline-go/trimline/vehicle"
)

const (
	maxRequestBytes = 256 << 10 // a whole advert, however JSON escapes it
	requestTimeout  = 10 * time.Second
	pictureTimeout  = time.Minute // a phone may be slow to send one
)

// guard bounds each request in size and time, and keeps other sites' pages out:
// one that posts across fails on its origin, and one that has pointed its own
// name at this address fails on Host.
func guard(host string, timeout time.Duration, next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name := (&url.URL{Host: r.Host}).Hostname(); !strings.EqualFold(name, host) && net.ParseIP(name) == nil {
			http.Error(w, "this server answers to its address and to the name given with -host", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		limit := max(timeout, pictureTimeout)
		if r.URL.Path != picturePath { // the scanner has its own limit of size
			limit, r.Body = timeout, http.MaxBytesReader(w, r.Body, maxRequestBytes)
		}
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func decode[T any](r *http.Request, into *T) error {
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, into)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", vehicle.ErrInvalid, err)
	}
	return nil
}

// reply sends what a function returns as JSON, and its error as text.
func reply[T any](answer func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := answer(r)
		if err != nil {
			fail(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(value) // fails only when the browser has gone
	}
}

// fail turns a kind of error into a status. An error of a known kind is worded
// for the person who asked; any other goes to the log alone.
func fail(w http.ResponseWriter, r *http.Request, err error) {
	switch {
	case errors.Is(err, context.Canceled): // the browser has gone
	case errors.As(err, new(*http.MaxBytesError)):
		http.Error(w, fmt.Sprintf("the request is larger than %d KiB", maxRequestBytes>>10), http.StatusRequestEntityTooLarge)
	case errors.Is(err, vehicle.ErrInvalid):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case errors.Is(err, vehicle.ErrNotFound):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, vehicle.ErrConflict):
		http.Error(w, err.Error(), http.StatusConflict)
	case errors.Is(err, vehicle.ErrUnavailable), errors.Is(err, vehicle.ErrTimeout):
		log.Printf("%s: %v", r.Pattern, err)
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	default:
		log.Printf("%s: %v", r.Pattern, err)
		http.Error(w, "something went wrong on our side", http.StatusInternalServerError)
	}
}

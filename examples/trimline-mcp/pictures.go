package main

import (
	"bytes"
	"io"
	"net/http"

	"github.com/trimline-go/trimline/vehicle/picture"
)

const (
	// plainRequestBytes is the default limit of a request that holds no picture.
	plainRequestBytes = 1 << 20
	// pictureRequestBytes holds a picture somewhat over the limit, in base64, so that it is the tool that refuses it and says why.
	pictureRequestBytes = 2 * picture.MaxBytes
)

// limitPlainRequests lets only a request with a picture be large. It looks for
// the tool's name or its argument, since either may come first. That spares
// memory and guards nothing: each tool has its own limit.
func limitPlainRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, _ := io.ReadAll(io.LimitReader(r.Body, plainRequestBytes)) // The handler meets the same error, and reports it.
		r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
		if !bytes.Contains(start, []byte(`identify_vehicle_from_image"`)) && !bytes.Contains(start, []byte(`"image"`)) {
			r.Body = http.MaxBytesReader(w, r.Body, plainRequestBytes)
		}
		next.ServeHTTP(w, r)
	})
}

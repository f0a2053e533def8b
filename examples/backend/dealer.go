package main

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/locale"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
)

//go:embed page
var files embed.FS

// picturePath takes a picture as the whole body of a request.
const picturePath = "/api/picture"

// dealer answers the page's requests. One matcher and one desk serve them all.
type dealer struct {
	country string
	matcher *match.Matcher
	scanner *picture.Scanner
	desk    *intake.Desk
}

func (d *dealer) routes() http.Handler {
	page, _ := fs.Sub(files, "page") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))

	mux.Handle("GET /api/completions", reply(d.complete))
	mux.Handle("POST "+picturePath, reply(d.scan))
	mux.Handle("POST /api/search", reply(d.search))
	mux.Handle("POST /api/stock", reply(d.add))

	mux.Handle("GET /api/stock", reply(d.list))
	mux.Handle("PATCH /api/stock/{id}", reply(d.change))
	mux.Handle("DELETE /api/stock/{id}", reply(d.remove))

	mux.Handle("GET /api/review", reply(d.waiting))
	mux.Handle("POST /api/review/{id}", reply(d.answer))
	mux.Handle("DELETE /api/review/{id}", reply(d.decline))
	return mux
}

// scopeOf says whose stock a request may see. Take the tenant from your login,
// never from anything that the browser can choose. With no class, it finds vans too.
func (d *dealer) scopeOf(*http.Request) vehicle.Scope {
	return vehicle.Scope{Tenant: "demo", Country: d.country}
}

// languageOf words questions and problems in the browser's language.
func languageOf(r *http.Request) locale.Translator {
	translator, _ := locale.For(r.Header.Get("Accept-Language")) // a header that cannot be read leaves English
	return translator
}

func (d *dealer) complete(r *http.Request) ([]match.Completion, error) {
	return d.matcher.Complete(r.Context(), match.CompleteRequest{Scope: d.scopeOf(r), Text: r.FormValue("text"), Limit: 6})
}

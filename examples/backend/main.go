// Backend is a small dealer's service to copy and make your own. On its one page
// you type, paste or photograph a car, answer the matcher's question now or later,
// and search, edit and sell the stock.
//
//	go run ./examples/backend -country it
//
// dealer.go lists the routes, and each of them is a call or two of the library.
//
// It has no login, so it listens on loopback. Put yours in scopeOf before you
// open it to a network.
package main

import (
	"context"
	"database/sql"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"syscall"
	"time"

	_ "modernc.org/sqlite" // registers the driver "sqlite"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/picture/ppocr"
	"github.com/trimline-go/trimline/vehicle/vin"
)

func main() {
	address := flag.String("addr", "127.0.0.1:8080", "`address` to listen on")
	host := flag.String("host", "localhost", "`name` that browsers may call this server by")
	file := flag.String("db", "stock.db", "SQLite `file` for the stock, created if it does not exist")
	country := flag.String("country", "", "two-letter `code` of the market, which gives bare figures their currency and unit")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, *address, *host, *file, *country); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, address, host, file, country string) error {
	scope, err := vehicle.Scope{Country: country}.Normalize()
	if err != nil {
		return err
	}
	db, err := openSQLite(file)
	if err != nil {
		return err
	}
	defer db.Close()
	d, err := newDealer(ctx, db, scope.Country)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return serve(ctx, address, guard(host, requestTimeout, d.routes()))
}

func openSQLite(file string) (*sql.DB, error) {
	return sql.Open("sqlite", "file:"+url.PathEscape(file)+"?_journal_mode=WAL&_busy_timeout=5000")
}

// newDealer sets the library up. For your own trims, use package match/catalog in place of the starter.
func newDealer(ctx context.Context, db *sql.DB, country string) (*dealer, error) {
	stock := sqlstock.New(db, &sqlstock.Options{DecodeVIN: vin.Hints})
	if err := stock.Migrate(ctx); err != nil {
		return nil, err
	}
	matcher, err := match.New(starter.Catalog(), &match.Options{DecodeVIN: vin.Hints, Selections: stock})
	if err != nil {
		return nil, err
	}
	return &dealer{
		country: country,
		matcher: matcher,
		scanner: picture.New(&picture.Options{Reader: ppocr.New(nil)}),
		desk:    intake.New(stock, &intake.Options{Matcher: matcher}),
	}, nil
}

// serve listens until the context ends, then lets the requests under way finish.
func serve(ctx context.Context, address string, handler http.Handler) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: requestTimeout,
		ReadTimeout:       pictureTimeout,
		WriteTimeout:      2 * pictureTimeout,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    maxRequestBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Printf("open http://%s", listener.Addr())

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx)) // the timeouts bound the wait
	}
}

// Trimline-mcp serves Trimline's tools over the Model Context Protocol, on
// standard input and output or on Streamable HTTP.
//
//	trimline-mcp --demo
//	trimline-mcp --catalog trims.csv --db stock.db --allow-writes
//	trimline-mcp --transport http --tokens-file tokens.txt --db postgres://...
//
// Run "trimline-mcp --help" for every setting.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/examples/internal/version"
	"github.com/trimline-go/trimline/mcpadapter"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "trimline-mcp:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) (err error) {
	s, err := parseSettings(args)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: s.LogLevel}))

	front := &httpFront{}
	if s.Transport == "http" {
		if front, err = newHTTPFront(s.HTTP, log); err != nil {
			return err
		}
	}
	from, err := openSources(ctx, s, front.tokens.tenants(), log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, from.close()) }()

	opts, err := from.toolsets(s)
	if err != nil {
		return err
	}
	opts.Logger = log
	if front.tokens != nil {
		opts.Authorize = grantOfToken
	}
	server := newServer(s.instructions())
	if err := mcpadapter.Mount(server, opts); err != nil {
		return err
	}

	log.Info("starting", "version", version.String(), "transport", s.Transport, "writes", s.AllowWrites)
	if s.Transport == "http" {
		return front.serve(ctx, server, from.ready)
	}
	return serveStdio(ctx, server)
}

// instructions say what only this program knows. The adapter adds the market and the order of calls.
func (s settings) instructions() string {
	own := slices.ContainsFunc(s.Catalogs.Catalog, func(file string) bool { return file != "starter" })
	text := "Trimline matches descriptions of cars to catalogue trims, and keeps a dealer's stock. The catalogue is "
	switch {
	case own:
		text += "the operator's own."
	case len(s.Catalogs.Catalog) == 0 && s.Carspark.APIURL != "":
		text += "Carspark's, which serves it (the default), uk, de, fr and es."
	default:
		text += "the built-in starter, which has engines, gearboxes and bodies but few finishes, and lacks some cars."
	}
	if s.Demo {
		text += " The stock is made up, American and priced in USD, and changes to it are not kept."
	}
	return text
}

func newServer(instructions string) *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: "trimline", Title: "Trimline", Version: version.String()}, &mcp.ServerOptions{
		Instructions: instructions,
		// Stated in full, to leave out logging and notices of change: the lists are fixed.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{}},
	})
}

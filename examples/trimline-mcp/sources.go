package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/trimline-go/trimline/examples/internal/database"
	"github.com/trimline-go/trimline/examples/internal/demo"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/match/inventory/eutown"
	"github.com/trimline-go/trimline/match/inventory/uszip"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/pipeline"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/picture/ppocr"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// sources are what the toolsets serve. All but the catalogue may be nil.
type sources struct {
	words      string // the user's own
	catalog    match.Catalog
	db         *database.DB
	stock      stockapi.Stock
	records    evidence.Reader
	selections match.SelectionStore
}

// openSources opens what the settings name. A demonstration is filled for the
// tenants that have tokens, or else for the default one.
func openSources(ctx context.Context, s settings, tenants []string, log *slog.Logger) (from *sources, err error) {
	from = &sources{}
	if s.Words != "" {
		if from.words, err = readText(s.Words); err != nil {
			return nil, fmt.Errorf("reading the words: %w", err)
		}
	}
	if from.catalog, err = s.Catalogs.Open(from.words, slog.NewLogLogger(log.Handler(), slog.LevelWarn).Writer()); err != nil {
		return nil, err
	}
	if s.Carspark != (carsparkSettings{}) {
		client, err := newCarspark(s)
		if err != nil {
			return nil, err
		}
		from.stock = client
		if len(s.Catalogs.Catalog) == 0 {
			from.catalog = client
		}
	}
	if s.Upstream.PipelineBaseURL != "" {
		if from.records, err = newPipeline(s.Upstream); err != nil {
			return nil, err
		}
		if len(tenants) > 1 {
			log.Warn("a pipeline knows no tenants, so every token sees all its records")
		}
	}

	switch {
	case s.Demo:
		if len(tenants) == 0 {
			tenants = []string{s.CompanyID}
		}
		from.db, err = openDemo(ctx, tenants)
	case s.DB != "":
		from.db, err = database.Open(ctx, s.DB)
	}
	if from.db != nil {
		from.selections = from.db
		from.stock = cmp.Or[stockapi.Stock](from.stock, from.db.Store)
		from.records = cmp.Or[evidence.Reader](from.records, from.db)
	}
	return from, err
}

func newCarspark(s settings) (*stockapi.Client, error) {
	c, u := s.Carspark, s.Upstream
	if c.APIURL == "" {
		return nil, errors.New("some Carspark settings are given but not its address: set STOCKSPARK_API_URL or VEHICLE_API_ENDPOINT")
	}
	opts := &stockapi.ClientOptions{
		APIKey: c.APIKey, Country: s.Country, DealerID: c.DealerID, MaxAttempts: u.MaxAttempts,
		PoolTimeout: time.Duration(u.PoolTimeout), ConnectTimeout: time.Duration(u.ConnectTimeout),
		WriteTimeout: time.Duration(u.WriteTimeout), ReadTimeout: time.Duration(u.ReadTimeout),
	}
	if s.CompanyID != "" {
		var err error
		if opts.CompanyID, err = strconv.ParseInt(s.CompanyID, 10, 64); err != nil {
			return nil, fmt.Errorf("the company id is %q, and Carspark's are numbers", s.CompanyID)
		}
	}
	if login := (stockapi.Login{TokenURL: c.AuthURL, ClientID: c.ClientID, Username: c.Username, Password: c.Password}); login != (stockapi.Login{}) {
		opts.Login = &login
	}
	return stockapi.NewClient(c.APIURL, opts)
}

func newPipeline(u upstreamSettings) (*pipeline.Client, error) {
	return pipeline.New(u.PipelineBaseURL, &pipeline.Options{
		MaxAttempts: u.MaxAttempts, MaxResponseBytes: u.MaxResponseBytes,
		PoolTimeout: time.Duration(u.PoolTimeout), ConnectTimeout: time.Duration(u.ConnectTimeout),
		WriteTimeout: time.Duration(u.WriteTimeout), ReadTimeout: time.Duration(u.ReadTimeout),
	})
}

func openDemo(ctx context.Context, tenants []string) (*database.DB, error) {
	db, err := database.OpenDemo(ctx)
	if err != nil {
		return nil, err
	}
	for _, tenant := range tenants {
		if err := demo.Fill(ctx, db.Store, vehicle.Scope{Tenant: tenant}); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return db, nil
}

// ready reports whether the database answers. Carspark and the pipeline do not
// count: when they are down, no other replica would do better.
func (from *sources) ready(ctx context.Context) error {
	if from.db == nil {
		return nil
	}
	return from.db.Ping(ctx)
}

func (from *sources) close() error {
	if from.db == nil {
		return nil
	}
	return from.db.Close()
}

// toolsets chooses the toolsets that the settings name, or all that have a source.
func (from *sources) toolsets(s settings) (*mcpadapter.Options, error) {
	switch {
	case from.stock == nil && (s.names("stock") || s.names("inventory")):
		return nil, errors.New("the stock and inventory toolsets need --db, --demo or the Carspark settings")
	case from.records == nil && s.names("evidence"):
		return nil, errors.New("the evidence toolset needs --db, --demo or --pipeline-base-url")
	}
	matcher, err := match.New(from.catalog, &match.Options{Threshold: s.Threshold, Words: from.words, Market: string(s.Market), DecodeVIN: vin.Hints, Selections: from.selections})
	if err != nil {
		return nil, err
	}
	wanted := func(toolset string) bool { return len(s.Toolsets) == 0 || s.names(toolset) }
	opts := &mcpadapter.Options{
		Words:       from.words,
		AllowWrites: s.AllowWrites,
		FullSchemas: s.FullSchemas,
		Language:    s.Language,
		Scope:       vehicle.Scope{Tenant: s.CompanyID, Country: s.Country, Class: vehicle.Class(s.VehicleClass)},
	}
	if wanted("selection") {
		opts.Selection = &mcpadapter.Selection{Matcher: matcher, Pictures: picture.New(&picture.Options{Reader: ppocr.New(nil)})}
	}
	if wanted("stock") && from.stock != nil {
		opts.Stock = &mcpadapter.Stock{Store: from.stock, Matcher: matcher}
	}
	if wanted("inventory") && from.stock != nil {
		searcher, err := inventory.New(from.stock, &inventory.Options{Locate: uszip.Locate, LocateTown: eutown.Locate, Words: from.words})
		if err != nil {
			return nil, err
		}
		opts.Inventory = &mcpadapter.Inventory{Searcher: searcher, PhotoOrigins: s.PhotoOrigins}
	}
	if wanted("evidence") && from.records != nil {
		alone := opts.Selection == nil && opts.Stock == nil && opts.Inventory == nil
		opts.Evidence = &mcpadapter.Evidence{Reader: from.records, ListAsVehicles: alone}
	}
	return opts, nil
}

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

// bench is all that is fitted to.
type bench struct {
	adverts, cases []advert
	// errors are those of all the sites, but for the power.
	errors market.Errors
	// markets has one for each fold, fitted without it.
	markets  [folds]*market.Market
	resolver resolve.Resolver
}

// advert is a text with its site's fields, and perhaps a label.
type advert struct {
	match.Case
	Site struct {
		Fuel, Gearbox, Body, Drive string
		KW, Year                   int
	}
	truth   market.Truth
	country string
	// catalog is the country's own, or else the starter too.
	catalog, starter *index.Index
}

func (a *advert) fold() int { return int(crc32.ChecksumIEEE([]byte(a.Text)) % folds) }

func readBench(dir string) (*bench, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	b := &bench{resolver: resolve.Resolver{Lexicon: lexicon.Builtin()}}
	for _, entry := range entries {
		if entry.IsDir() {
			if err := b.readCountry(filepath.Join(dir, entry.Name())); err != nil {
				return nil, err
			}
		}
	}
	if len(b.adverts) == 0 {
		return nil, fmt.Errorf("%s has no country with an adverts.jsonl", dir)
	}
	return b, nil
}

func (b *bench) readCountry(dir string) error {
	of := advert{country: filepath.Base(dir)}
	indexOf := func(trims match.Catalog) *index.Index {
		return &index.Index{Catalog: trims, Scope: vehicle.Scope{Country: of.country, Class: vehicle.ClassCar}, Lexicon: lexicon.Builtin(), Market: new(market.Market), Timeout: time.Minute}
	}
	of.starter = indexOf(starter.Catalog())
	of.catalog = of.starter
	if trims, err := catalog.Open(filepath.Join(dir, "catalog.csv"), nil); err == nil {
		of.catalog = indexOf(trims)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(
		readAdverts(&b.adverts, of, filepath.Join(dir, "adverts.jsonl")),
		readAdverts(&b.adverts, of, filepath.Join(dir, "more.jsonl")),
		readAdverts(&b.cases, of, filepath.Join(dir, "cases.jsonl")))
}

func readAdverts(all *[]advert, like advert, path string) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(text) {
		a := like
		if number++; json.Unmarshal(line, &a) != nil {
			return fmt.Errorf("%s, line %d: want a JSON object with a text and a site", path, number)
		}
		site := &a.Site
		build := lexicon.Names{Fuel: site.Fuel, Gearbox: site.Gearbox, Body: site.Body, Drive: site.Drive}.Build()
		a.truth = market.Truth{Build: build, Kilowatts: site.KW, Year: site.Year}
		*all = append(*all, a)
	}
	return err
}

// samples reads each advert, with no catalogue.
func (b *bench) samples() []market.Sample {
	samples, r := make([]market.Sample, len(b.adverts)), &b.resolver.Reader
	for i, a := range b.adverts {
		b.resolver.Reset(time.Now().Year(), a.country)
		r.Read(lexicon.Builtin(), a.Text)
		samples[i] = market.Sample{Truth: a.truth, Make: r.Make, Model: r.Model, Advert: true}
		country := a.country
		if i%10 == 0 && country != "us" { // these stand for a search that names no country, which is taken to be in Europe
			country = ""
		}
		samples[i].Describe(country, r.Year, &r.Facts, r)
	}
	for from, to := 0, 0; from < len(samples); from = to {
		for to < len(samples) && b.adverts[to].country == b.adverts[from].country {
			to++
		}
		market.FillBodyGaps(samples[from:to])
	}
	for i := range samples {
		b.adverts[i].truth = samples[i].Truth
	}
	return samples
}

// measureErrors finds how often the sites are wrong. The benchmark drops a power that contradicts
// a figure with its unit, so the power's rate comes from bare numbers that a trim bears out.
// It differs tenfold between countries, so each has its own.
func (b *bench) measureErrors(ctx context.Context, samples []market.Sample) error {
	b.errors = market.MeasureErrors(samples)
	for fold := range b.markets {
		b.markets[fold] = new(market.Market)
	}
	stated, wrong := map[string]float64{}, map[string]float64{}
	for i, w := 0, engine.Priors(); i < len(b.adverts); i++ {
		a := &b.adverts[i]
		s, err := b.resolve(ctx, a, a.catalog, w, resolve.Request{})
		if err != nil {
			return err
		}
		if k := &s.Ranker; len(k.Cars) > 0 && !k.Cars[0].Conflicts && a.truth.Gives(market.Power) {
			if _, reading, ok := k.BareNumber(k.Cars[0]); ok && reading.Role == read.AsHorsepower {
				stated[a.country]++
				wrong[a.country] += 1 - a.truth.Likelihood(market.Power, k.Cars[0].Values()[market.Power])
			}
		}
	}
	const usual, weight = 0.02, 400 // what a country with few such texts is drawn to, and how hard
	for _, all := range [][]advert{b.adverts, b.cases} {
		for i := range all {
			a := &all[i]
			a.truth.Errors = b.errors
			a.truth.Errors[market.Power] = (wrong[a.country] + usual*weight) / (stated[a.country] + weight)
		}
	}
	for i := range samples {
		samples[i].Truth = b.adverts[i].truth
	}
	return nil
}

// resolve takes a text down the path of a search, with the market that has not seen it.
func (b *bench) resolve(ctx context.Context, a *advert, in *index.Index, w *engine.Vector, req resolve.Request) (*resolve.Resolver, error) {
	s := &b.resolver
	s.Reset(time.Now().Year(), a.country)
	s.Index, s.Market, s.Weights, req.Text = in, b.markets[a.fold()], w, a.Text
	return s, s.Resolve(ctx, &req)
}

// told is the request for a labelled case. The labels take a silent title for a manual, which
// is not so in the world, so the case is told its site's gearbox. That leaves silence to the adverts.
func (a *advert) told() resolve.Request {
	return resolve.Request{Hints: vehicle.Hints{Transmission: vehicle.Transmission(a.Site.Gearbox)}}
}

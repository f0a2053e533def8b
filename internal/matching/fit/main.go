// Fit fits the market's figures and the engine's weights to a benchmark.
//
//	go run ./internal/matching/fit DIR
//
// DIR has a folder for each country. In it, adverts.jsonl and more.jsonl have
// texts with their sites' fields, cases.jsonl has labelled texts, and catalog.csv
// the trims. Any may be missing; without a catalogue the starter serves.
//
// With -folds, it also writes five pairs of files, each fitted without a fifth of the
// texts, chosen by their hash. Scoring each fifth with its own pair cross-validates the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/trimline-go/trimline/internal/matching/market"
)

const (
	folds = 5
	// noFold leaves nothing out.
	noFold = -1
)

const weightsHeader = `# What each feature counts for, in log odds. Written by internal/matching/fit: do not edit.
`

const marketHeader = `# What each group of cars adds to the log odds of a value, or of its mention by a seller.
# Fitted to %d adverts by internal/matching/fit: do not edit. format.go has the format.
# Sites were taken to be wrong where they contradict the seller: fuel %.3f, gearbox %.3f.
`

func main() {
	out := flag.String("out", "internal/matching", "folder that has the engine and the market")
	foldsTo := flag.String("folds", "", "folder to write the files of each fold to")
	flag.Parse()
	if err := run(context.Background(), flag.Arg(0), *out, *foldsTo); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir, out, foldsTo string) error {
	if dir == "" {
		return errors.New("usage: fit [-out DIR] [-folds DIR] DIR")
	}
	b, err := readBench(dir)
	if err != nil {
		return err
	}
	samples := b.samples()
	if err := b.measureErrors(ctx, samples); err != nil {
		return err
	}
	figures := func(without int) string {
		var kept []market.Sample
		for i := range samples {
			if b.adverts[i].fold() != without {
				kept = append(kept, samples[i])
			}
		}
		header := fmt.Sprintf(marketHeader, len(kept), b.errors[market.Fuel], b.errors[market.Gearbox])
		return header + market.Fit(new(market.Market), kept)
	}
	// The weights must learn how far to trust a market that has not seen the text.
	var ofFold [folds]string
	for fold := range folds {
		ofFold[fold] = figures(fold)
		if b.markets[fold], err = new(market.Market).With(ofFold[fold]); err != nil {
			return err
		}
	}
	write := func(to, figures string, without int) error {
		weights, err := b.fitWeights(ctx, without)
		if err != nil {
			return err
		}
		return errors.Join(writeFile(filepath.Join(to, "market", "figures.txt"), figures), writeFile(filepath.Join(to, "engine", "weights.txt"), weightsHeader+weights.String()))
	}
	for fold := 0; fold < folds && foldsTo != ""; fold++ {
		if err := write(filepath.Join(foldsTo, fmt.Sprint(fold)), ofFold[fold], fold); err != nil {
			return err
		}
	}
	return write(out, figures(noFold), noFold)
}

func writeFile(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600))
}

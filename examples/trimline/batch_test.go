package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform/sheet"
	"github.com/trimline-go/trimline/vehicle"
)

// longList returns a command for a list of its own, and that list, open.
func longList(tb testing.TB, rows int) (*batchCommand, *sheet.List) {
	cars := []string{
		"Volkswagen;Golf;1.6 TDI Business DSG;Diesel;Automatico;115",
		"Fiat;Panda;1.2 Easy;Benzina;Manuale;69",
		"BMW;Serie 3;320d xDrive Touring Msport;Gasolio;Automatico;190",
		"Peugeot;3008;BlueHDi 130 Allure;Diesel;;",
		"Renault;Clio;;Benzina;;",
	}
	content := []byte("Rif;Marca;Modello;Versione;Alimentazione;Cambio;CV;Anno;Km;Prezzo\n")
	for i := range rows {
		content = fmt.Appendf(content, "%d;%s;%d;%d;%d\n", i, cars[i%len(cars)], 2017+i%3, 10_000+i, 9_000+i%9_000)
	}
	dir := tb.TempDir()
	c := &batchCommand{In: filepath.Join(dir, "in.csv"), Out: filepath.Join(dir, "out.csv")}
	if err := os.WriteFile(c.In, content, 0o600); err != nil {
		tb.Fatal(err)
	}
	list, err := sheet.Open(c.In, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { list.Close() })
	return c, list
}

func starterMatcher(tb testing.TB) *match.Matcher {
	matcher, err := new(matching).matcher(io.Discard)
	if err != nil {
		tb.Fatal(err)
	}
	return matcher
}

func TestBatchMemoryDoesNotGrowWithRows(t *testing.T) {
	const rows = 20_000
	c, list := longList(t, rows)
	var heap []int64
	done := 0
	_, err := intake.MatchSheet(t.Context(), starterMatcher(t), vehicle.Scope{}, list, c.Out, func() {
		if done++; done == 1000 || done == rows-1000 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap = append(heap, int64(stats.HeapAlloc))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("live heap near the first and the last row: %d bytes", heap)
	// The results that wait their turn come to a megabyte or two, and keeping the rows would take over ten.
	if grown := heap[1] - heap[0]; grown > 3<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

func TestInterruptedBatchLeavesNoFile(t *testing.T) {
	c, _ := longList(t, 1000)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := c.Run(ctx, console{out: io.Discard, err: io.Discard}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
	if files, _ := os.ReadDir(filepath.Dir(c.In)); len(files) != 1 {
		t.Errorf("the folder holds %v, want the input alone", files)
	}
}

// BenchmarkBatch runs the command from file to file, beside SearchAll on the same queries in memory.
func BenchmarkBatch(b *testing.B) {
	const rows = 100_000
	c, list := longList(b, rows)
	b.Run("command", func(b *testing.B) {
		for b.Loop() {
			if err := c.Run(b.Context(), console{out: io.Discard, err: io.Discard}); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(b.N*rows)/b.Elapsed().Seconds(), "rows/s")
	})
	b.Run("library", func(b *testing.B) {
		var queries []match.Query
		for row, err := range list.Rows() {
			if err != nil {
				b.Fatal(err)
			}
			queries = append(queries, match.Query{Text: row.Text, Hints: row.Hints})
		}
		matcher := starterMatcher(b)
		for b.Loop() {
			for _, err := range matcher.SearchAll(b.Context(), slices.Values(queries)) {
				if err != nil {
					b.Fatal(err)
				}
			}
		}
		b.ReportMetric(float64(b.N*len(queries))/b.Elapsed().Seconds(), "rows/s")
	})
}

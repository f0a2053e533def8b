package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/trimline-go/trimline/vehicle/vin"
)

// realFeed writes the real listings, over again with other serial numbers until there are enough.
func realFeed(b *testing.B, cars int) string {
	data, err := os.ReadFile("../../../shared/data/us/inventory.csv")
	if err != nil {
		b.Skip("the real listings are not beside the repository")
	}
	listings, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		b.Fatal(err)
	}
	rows := [][]string{listings[0]}
	for i := range cars {
		row := slices.Clone(listings[1+i%(len(listings)-1)])
		for _, check := range "0123456789X" {
			if row[0] = fmt.Sprintf("%s%c%s%06d", row[0][:8], check, row[0][9:11], i*386117%1000000); vin.Decode(row[0]).Valid {
				break
			}
		}
		rows = append(rows, row)
	}
	var file bytes.Buffer
	path := filepath.Join(b.TempDir(), "feed.csv")
	if err := cmp.Or(csv.NewWriter(&file).WriteAll(rows), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkImport loads 20,000 cars into a new SQLite file, in turns with the
// build of the command that TRIMLINE_BENCH_PEER names, such as an earlier release.
func BenchmarkImport(b *testing.B) {
	const cars = 20_000
	peer := os.Getenv("TRIMLINE_BENCH_PEER")
	if peer == "" {
		b.Skip("set TRIMLINE_BENCH_PEER to another build of trimline")
	}
	feed := realFeed(b, cars)
	var elapsed, busy [2]time.Duration
	for b.Loop() {
		for i, program := range []string{"trimline", peer} {
			command := exec.CommandContext(b.Context(), program, "import", "--db", filepath.Join(b.TempDir(), "stock.db"), "--country", "us", feed)
			start := time.Now()
			if out, err := command.Output(); err != nil || !bytes.HasPrefix(out, fmt.Append(nil, cars, " added")) {
				b.Fatalf("%s: %v: %s", program, err, out)
			}
			elapsed[i] += time.Since(start)
			busy[i] += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*cars)/elapsed[0].Seconds(), "cars/s")
	b.ReportMetric(float64(b.N*cars)/elapsed[1].Seconds(), "peer-cars/s")
	b.ReportMetric(float64(elapsed[1])/float64(elapsed[0]), "times-as-fast")
	b.ReportMetric(float64(busy[0])/float64(busy[1]), "share-of-peer-cpu")
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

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

// BenchmarkLargeFiles imports files that are hard to read, with this build and then with the peer.
// Each has one car or is refused at its end, so that the reading is what is timed.
func BenchmarkLargeFiles(b *testing.B) {
	peer := os.Getenv("TRIMLINE_BENCH_PEER")
	if peer == "" {
		b.Skip("set TRIMLINE_BENCH_PEER to another build of trimline")
	}
	const listing = "<car><id>1</id><make>Fiat</make><model>Panda</model><price>8500 EUR</price><description>One owner, and serviced every year</description></car>\n"
	for _, file := range []struct {
		name    string
		content func() string
	}{
		{"empty-rows.xlsx", func() string { return oneCarAboveEmptyRows(b) }},
		{"too-many-rows.csv", func() string { return "id,make,model,price\n" + strings.Repeat("1,Fiat,Panda,€ 8.500\n", 2_000_001) }},
		{"cut-off-84MB.xml", func() string { return "<cars>" + strings.Repeat(listing, 84_000_000/len(listing)) }},
	} {
		b.Run(file.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), file.name)
			if err := os.WriteFile(path, []byte(file.content()), 0o600); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				for prefix, program := range map[string]string{"": "trimline", "peer-": peer} {
					start := time.Now()
					out, _ := exec.CommandContext(b.Context(), program, "import", "--db", filepath.Join(b.TempDir(), "stock.db"), path).CombinedOutput()
					if !regexp.MustCompile(`1 added|than the limit|unexpected EOF`).Match(out) {
						b.Fatalf("%s: %s", program, out)
					}
					b.ReportMetric(time.Since(start).Seconds(), prefix+"seconds")
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func oneCarAboveEmptyRows(b *testing.B) string {
	book := excelize.NewFile()
	defer book.Close()
	bold, styleErr := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	rows, err := book.NewStreamWriter("Sheet1")
	if err = cmp.Or(err, styleErr); err == nil {
		err = cmp.Or(rows.SetRow("A1", []any{"id", "make", "model"}), rows.SetRow("A2", []any{1, "Fiat", "Panda"}))
	}
	for line := 3; line <= 1_000_002 && err == nil; line++ {
		err = rows.SetRow(fmt.Sprint("A", line), slices.Repeat([]any{excelize.Cell{StyleID: bold}}, 8))
	}
	var content strings.Builder
	if err != nil || rows.Flush() != nil || book.Write(&content) != nil {
		b.Fatal("cannot write the workbook: ", err)
	}
	return content.String()
}

func TestCtrlCEndsTheWaitForAFile(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := interruptible(ctx, func() (int, error) {
		interrupt()
		<-t.Context().Done() // as a long read would
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package starter_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle"
)

// searchVariable holds "COUNTRY|TEXT" in a process that the benchmark starts.
const searchVariable = "TRIMLINE_FIRST_SEARCH"

func TestMain(m *testing.M) {
	country, text, ok := strings.Cut(os.Getenv(searchVariable), "|")
	if !ok {
		os.Exit(m.Run())
	}
	start := time.Now()
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := matcher.Search(context.Background(), match.Query{Scope: vehicle.Scope{Country: country}, Text: text}); err != nil {
		log.Fatal(err)
	}
	fmt.Print(time.Since(start))
}

// BenchmarkFirstSearch times making a matcher and one search, each time in a new
// process, so that the words and the starter are both still unread.
func BenchmarkFirstSearch(b *testing.B) {
	for _, test := range []struct{ name, search string }{
		{"europe", "it|Golf 7 1.6 tdi 115cv dsg Highline 2018"},
		{"america", "us|2018 Ford F-150 XLT SuperCrew 5.0 4x4"},
		{"no country", "|BMW 320d Touring 2018"},
		{"only a make", "|Mercedes diesel 2018"},
		{"no car", "|a tidy runabout"},
	} {
		b.Run(test.name, func(b *testing.B) {
			var total time.Duration
			for b.Loop() {
				process := exec.CommandContext(b.Context(), os.Args[0])
				process.Env = append(os.Environ(), searchVariable+"="+test.search)
				total += orFail(time.ParseDuration(string(orFail(process.Output())(b))))(b)
			}
			b.ReportMetric(float64(total)/float64(b.N), "ns/op")
		})
	}
}

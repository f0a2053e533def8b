package stocktest_test

import (
	"testing"

	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

// The manual quotes these. They are tests because a suite needs a *testing.T, which an Example lacks.

func TestMyStock(t *testing.T) {
	stocktest.RunStock(t, func(t *testing.T) stockapi.Stock {
		server := stocktest.NewServer(nil) // open an empty stock of your own here
		t.Cleanup(server.Close)
		return server.Client()
	})
}

func TestMyCatalog(t *testing.T) {
	stocktest.RunCatalog(t, starter.Catalog(), vehicle.Scope{Country: "it"})
}

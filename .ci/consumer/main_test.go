package main

import (
	"testing"

	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func TestCarReachesTheFakeCarspark(t *testing.T) {
	server := stocktest.NewServer(nil)
	defer server.Close()
	stock, scope := server.Client(), vehicle.Scope{Tenant: "1", Country: "it"}

	car, err := identify(t.Context(), "Golf 7 1.6 tdi 115cv dsg highline 03/2018, usata, 84.000 km, € 14.900")
	if err != nil {
		t.Fatal(err)
	}
	added, err := stock.Add(t.Context(), scope, stockapi.AddRequest{Vehicle: car})
	if err != nil {
		t.Fatal(err)
	}
	got, err := stock.Get(t.Context(), scope, added.ID)
	if err != nil || got.Model != "Golf" || got.Mileage.Value != 84000 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCatalogContract(t *testing.T) {
	stocktest.RunCatalog(t, starter.Catalog(), vehicle.Scope{})
}

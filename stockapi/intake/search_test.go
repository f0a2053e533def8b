package intake_test

import (
	"strings"
	"testing"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func TestSearchFindsCarsByEveryWord(t *testing.T) {
	eachShop(t, func(s shop) {
		s.take(golfText+", rossa", car{ExternalID: "a", VIN: golfVIN})
		s.take("Fiat Panda 1.2 Easy manuale 05/2019, usata, 40.000 km, € 8.500", car{ExternalID: "b", Plate: "FG 123 HK"})
		for number, name := range map[string][2]string{"c": {"Mercedes-Benz", "Classe E"}, "d": {"Škoda", "Octavia"}} {
			v := stocktest.Vehicle()
			v.ExternalID, v.Make, v.Model, v.Trim, v.Year, v.FirstRegistration = number, name[0], name[1], "", 2021, "2021-01"
			if v.Price = euros(30000); number == "d" {
				v.Status = vehicle.Sold
			}
			s.take("", v)
		}
		search := func(words string, req stockapi.ListRequest) (numbers string, total int) {
			page := must(s.Search(s.Context(), italy, words, req))(s)
			for _, v := range page.Vehicles {
				numbers += v.ExternalID
			}
			return numbers, page.Total
		}
		for words, want := range map[string]string{
			"vw GOL": "a", "golf 1.6 business 2018": "a", "golf 2019": "", "golf banana": "", "classe e": "c", "mercedes-benz": "c",
			"gasolio": "ac", "red manual": "a", "kombi": "c", "fg-123 hk": "b", "panda FG123HK": "b", "jw000001": "a", "001": "",
			"skoda": "", "a4": "", "%": "",
		} {
			got, _ := search(words, stockapi.ListRequest{})
			same(s, words, got, want)
		}
		got, _ := search("skoda", stockapi.ListRequest{Status: vehicle.Sold})
		same(s, "among the sold", got, "d")
		got, total := search("diesel", stockapi.ListRequest{Sort: stockapi.ByPrice, Descending: true, Page: 1, Size: 1})
		same(s, "the second dearest diesel", got, "a")
		same(s, "the diesels", total, 2)
		got, _ = search(" ", stockapi.ListRequest{Size: 2})
		same(s, "no words", got, "ab")
		_, err := s.Search(s.Context(), italy, strings.Repeat("golf ", 60), stockapi.ListRequest{})
		wantKind(s, "a long search", err, vehicle.ErrInvalid)
	})
}

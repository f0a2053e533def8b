package intake_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock/sqlstocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func TestOneCarHoweverOftenItComesIn(t *testing.T) {
	eachShop(t, func(s shop) {
		first := s.take(golfText, car{Plate: "fx 123 ab"})
		same(s, "first", []any{first.Outcome, first.Vehicle.Catalog.ID, first.Vehicle.Price, first.Vehicle.Body}, []any{intake.Created, "1", euros(14500), vehicle.Hatchback})
		wantWarning(s, first, "")
		same(s, "a retry", s.take(golfText, car{Plate: "fx 123 ab"}).Outcome, intake.Unchanged)
		later := s.take("", car{Plate: "FX123AB", VIN: golfVIN, ExternalID: "A1"})
		same(s, "with its VIN", []any{later.Outcome, later.Vehicle.ID, later.Vehicle.VIN}, []any{intake.Updated, first.Vehicle.ID, golfVIN})
		same(s, "by its number alone", s.take("", car{ExternalID: "A1", Price: &vehicle.Money{Amount: 14000}}).Vehicle.Price, euros(14000))

		for what, v := range map[string]car{"stock number": {ExternalID: "A1"}, "VIN": {VIN: golfVIN}} {
			_, err := s.Take(s.Context(), italy, intake.Entry{Text: pandaText + " Easy", Vehicle: v})
			wantKind(s, "another car's "+what, err, vehicle.ErrConflict)
		}
		sold := s.change(first.Vehicle.ID, car{Status: vehicle.Sold})
		_, err := s.Take(s.Context(), italy, intake.Entry{Text: golfText, Vehicle: car{VIN: golfVIN}})
		wantKind(s, "a sold car", err, vehicle.ErrConflict)
		back := s.take("", car{VIN: golfVIN, Status: vehicle.Available})
		same(s, "sold and bought back", []any{sold.Vehicle.Status, sold.Vehicle.SoldOn != "", back.Vehicle.SoldOn, len(s.all())}, []any{vehicle.Sold, true, "", 1})
	})
}

func TestADoubleClickAddsOneCar(t *testing.T) {
	eachShop(t, func(s shop) {
		var clicks sync.WaitGroup
		for range 4 {
			clicks.Go(func() {
				_, err := s.Take(s.Context(), italy, intake.Entry{Text: golfText})
				wantKind(s, "Take", err, nil)
			})
		}
		clicks.Wait()
		same(s, "cars", len(s.all()), 1)
		twin := must(s.Take(s.Context(), italy, intake.Entry{Text: golfText, Another: true}))(s)
		same(s, "a twin", twin.Outcome, intake.Created)
	})
}

func TestWhatIsOddIsPointedOut(t *testing.T) {
	tomorrow := func() time.Time { return time.Now().AddDate(0, 0, 1) }
	s := newShop(t, sqlstocktest.New(t), nil, intake.Options{Now: tomorrow})
	golf := s.take(golfText, car{}).Vehicle
	wantWarning(t, s.take(golfText, car{}), "vehicle 1 (Volkswagen Golf) may be the same car")
	wantWarning(t, s.take(pandaText+" Easy", car{VIN: golfVIN}), "is of the make Volkswagen, not Fiat")
	wantWarning(t, s.take("Toyota Yaris 2019", car{Plate: "AB123CD"}), "no trim that fits")
	wantWarning(t, s.take("Kia Picanto 2019", car{Plate: "AB 123 CD"}), "has the same plate")

	wantWarning(t, s.change(golf.ID, car{Price: euros(13900)}), "")
	wantWarning(t, s.change(golf.ID, car{Price: euros(13.9)}), "from 13900 EUR to 13.9 EUR")
	s.change(golf.ID, car{Mileage: &vehicle.Distance{Value: 53000, Unit: vehicle.Miles}})
	wantWarning(t, s.change(golf.ID, car{Mileage: &vehicle.Distance{Value: 20000}}), "backwards, from 53000 mi to 20000 mi")

	wantWarning(t, s.change(golf.ID, car{StockedOn: "2024-05-01", Year: time.Now().Year() + 1}), "")
	wantWarning(t, s.change(golf.ID, car{Year: 2099}), "year is 2099, which is in the future")
	wantWarning(t, s.change(golf.ID, car{Status: vehicle.Sold, SoldOn: "2099-05-01"}), "soldOn is 2099-05-01, which is in the future")
	wantWarning(t, s.change(golf.ID, car{Status: vehicle.Sold, SoldOn: "2023-05-01"}), "before it came into stock on 2024-05-01")
	wantWarning(t, s.change(golf.ID, car{Color: "red"}), "")
	wantWarning(t, s.change(golf.ID, car{Model: "Polo"}), "keeps the catalogue's trim")
}

func TestAVINIsEnough(t *testing.T) {
	desk := intake.New(sqlstocktest.New(t), nil)
	v := must(desk.Take(t.Context(), vehicle.Scope{}, intake.Entry{Vehicle: car{VIN: "1hgcg1655ya010001"}}))(t).Vehicle
	same(t, "car", fmt.Sprint(v.Year, " ", v.Make, " ", v.Model, " ", v.Body), "2000 Honda Accord SEDAN")
	_, err := desk.Take(t.Context(), vehicle.Scope{}, intake.Entry{Text: "garden shed"})
	wantKind(t, "no car", err, vehicle.ErrInvalid)
}

// pricedCatalog compiles every trim with its list price.
type pricedCatalog struct{ match.Catalog }

func (pricedCatalog) Compile(_ context.Context, _ vehicle.Scope, ref vehicle.TrimRef) (car, error) {
	return car{Make: "Volkswagen", Model: "Golf", Catalog: ref, Seats: 4, Price: euros(31000)}, nil
}

func TestAListPriceIsNoAskingPriceAndBlocksNoFeed(t *testing.T) {
	s := newShop(t, sqlstocktest.New(t), pricedCatalog{must(memory.New(trims()))(t)}, intake.Options{})
	same(t, "price", s.take("VW Golf 1.6 TDI Business 115cv manuale 2018", car{ExternalID: "A1"}).Vehicle.Price, nil)
	s.load("Rif,Marca,Modello,Prezzo,Posti\nA1,Volkswagen,Golf,14500,5\n", nil)
	v := s.all()[0]
	same(t, "after the feed", []any{v.Price, v.Seats, v.Catalog.ID}, []any{euros(14500), 5, "1"})
}

func TestReview(t *testing.T) {
	eachShop(t, func(s shop) {
		var ids []int64
		for i := range 3 {
			r := s.take(pandaText, car{ExternalID: fmt.Sprint("P", i), Body: vehicle.Hatchback, Drive: vehicle.FWD})
			if ids = append(ids, r.Vehicle.ID); r.Outcome != intake.Waiting || r.Vehicle.Catalog.ID != "" || r.Vehicle.Fuel != vehicle.Petrol {
				s.Fatalf("got %+v", r)
			}
		}
		waiting, total, err := s.Waiting(s.Context(), italy, stockapi.ListRequest{Size: 2})
		same(s, "waiting", []any{len(waiting), total, err}, []any{2, 3, nil})

		_, err = s.Answer(s.Context(), italy, ids[0], "banana")
		wantKind(s, "an answer that was not offered", err, vehicle.ErrInvalid)
		lounge := must(s.Answer(s.Context(), italy, ids[0], "lounge"))(s).Vehicle
		same(s, "answered", []any{lounge.Catalog.ID, lounge.Trim, lounge.Seats, lounge.Review}, []any{"3", "1.2 Lounge", 5, vehicle.Review{}})
		_, err = s.Answer(s.Context(), italy, ids[0], "easy")
		wantKind(s, "a second answer", err, vehicle.ErrConflict)
		same(s, "taught", s.take(pandaText, car{ExternalID: "P9"}).Vehicle.Catalog.ID, "3")
		same(s, "the lesson takes no answer from a car that waits", must(s.Answer(s.Context(), italy, ids[1], "Easy"))(s).Vehicle.Catalog.ID, "2")

		must(s.Decline(s.Context(), italy, ids[2]))(s)
		again := s.take(pandaText, car{ExternalID: "P2"}).Vehicle
		same(s, "declined for good", []any{again.Catalog.ID, again.Review}, []any{"", vehicle.Review{Declined: true}})
	})
}

func TestNoneOfTheseLeavesTheCarAsItIs(t *testing.T) {
	for _, answer := range []string{match.AnswerNone, match.AnswerUnknown} {
		s := oneShop(t)
		r := s.take(pandaText, car{})
		for i := 0; r.Outcome == intake.Waiting && i < 5; i++ {
			r = must(s.Answer(t.Context(), italy, r.Vehicle.ID, answer))(t)
		}
		same(t, answer, []any{r.Vehicle.Catalog.ID, r.Vehicle.Review, r.Vehicle.Price}, []any{"", vehicle.Review{Declined: true}, euros(8500)})
	}
}

func TestFind(t *testing.T) {
	eachShop(t, func(s shop) {
		golf := s.take(golfText, car{VIN: golfVIN, Plate: "M-AB 123", ExternalID: "A1"}).Vehicle
		id := fmt.Sprint(golf.ID)
		panda := s.take(pandaText+" Easy", car{ExternalID: id}).Vehicle
		for key, want := range map[string]int64{"wvwzzzauzjw000001": golf.ID, "mab123": golf.ID, "A1": golf.ID, "id:" + id: golf.ID, "stock:" + id: panda.ID} {
			same(s, key, must(s.Find(s.Context(), italy, key))(s).ID, want)
		}
		for key, kind := range map[string]error{id: vehicle.ErrConflict, "--": vehicle.ErrNotFound, "vin:A1": vehicle.ErrNotFound, " ": vehicle.ErrInvalid} {
			_, err := s.Find(s.Context(), italy, key)
			wantKind(s, key, err, kind)
		}
	})
}

func TestBulkChangeAndSpread(t *testing.T) {
	eachShop(t, func(s shop) {
		var golfs []car
		for i, price := range []float64{14000, 15000, 17000, 16000} {
			golfs = append(golfs, s.take(golfText, car{ExternalID: fmt.Sprint("G", i), Price: euros(price)}).Vehicle)
		}
		s.take(golfText, car{ExternalID: "worn", Mileage: &vehicle.Distance{Value: 250000}, Price: euros(5000)})
		s.take(pandaText+" Easy", car{})
		s.change(golfs[3].ID, car{Status: vehicle.Sold, SalePrice: &vehicle.Money{Amount: 15500}})
		same(s, "spread", must(s.Spread(s.Context(), italy, golfs[0]))(s),
			intake.Spread{Currency: "EUR", InStock: intake.Range{Count: 2, Low: 15000, Median: 16000, High: 17000}, Sold: intake.Range{Count: 1, Low: 15500, Median: 15500, High: 15500}})

		prices := func(cars []car) (all []float64) {
			for _, v := range cars {
				all = append(all, v.Price.Amount)
			}
			return all
		}
		before := prices(s.all())
		diesels := stockapi.ListRequest{Fuel: vehicle.Diesel}
		for what, b := range map[string]intake.Bulk{
			"a cut that one car cannot take": {Cars: diesels, Amount: -6000},
			"no change":                      {Cars: diesels},
			"ids and filters":                {Cars: diesels, IDs: []int64{golfs[0].ID}, Amount: -1},
		} {
			_, _, err := s.ChangeAll(s.Context(), italy, b)
			wantKind(s, what, err, vehicle.ErrInvalid)
		}
		changeAll := func(b intake.Bulk) ([]intake.Receipt, string) {
			receipts, token, err := s.ChangeAll(s.Context(), italy, b)
			return must(receipts, err)(s), token
		}
		cut := intake.Bulk{Cars: diesels, Percent: -3, RoundTo: 100}
		preview, token := changeAll(cut)
		same(s, "preview", []any{len(preview), preview[0].Before.Price, preview[0].Vehicle.Price, prices(s.all())}, []any{4, euros(14000), euros(13600), before})
		_, _, err := s.ChangeAll(s.Context(), italy, intake.Bulk{Cars: diesels, Percent: -30, Confirm: token})
		wantKind(s, "another change than the previewed one", err, vehicle.ErrConflict)
		cut.Confirm = token
		changeAll(cut)
		_, _, err = s.ChangeAll(s.Context(), italy, cut)
		wantKind(s, "a retry", err, vehicle.ErrConflict)

		two := intake.Bulk{IDs: []int64{golfs[2].ID, golfs[0].ID, golfs[2].ID}, Amount: 100}
		_, two.Confirm = changeAll(two)
		changeAll(two)
		same(s, "applied", prices(s.all()), []float64{13700, 14600, 16600, 16000, 4900, 8500})
	})
}

func TestTheObserverHearsOfEachSearchAndWrite(t *testing.T) {
	var heard []string
	s := newShop(t, sqlstocktest.New(t), nil, intake.Options{Observer: func(_ context.Context, e vehicle.Event) {
		heard = append(heard, fmt.Sprintf("%s %s %s %d %t", e.Scope.Tenant, e.Operation, e.Outcome, e.Count, e.Err != nil))
	}})
	id := s.take(pandaText, car{}).Vehicle.ID
	must(s.Answer(t.Context(), italy, id, "easy"))(t)
	s.change(id, car{Price: euros(8500)})
	s.load("Rif,Marca,Modello\nA1,Kia,Rio\nA2,Kia,Rio\n", nil)
	for range 2 {
		_, _ = s.Delete(t.Context(), italy, id)
	}
	same(t, "events", heard, []string{
		"1 match multiple_candidates 2 false", "1 take waiting 1 false", "1 match high_confidence_match 1 false", "1 answer updated 1 false",
		"1 change unchanged 0 false", "1 match no_matches 0 false", "1 match no_matches 0 false",
		"1 import imported 2 false", "1 delete deleted 1 false", "1 delete  0 true",
	})
}

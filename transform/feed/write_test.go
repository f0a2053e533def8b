package feed_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
)

func each(cars ...vehicle.Vehicle) iter.Seq2[vehicle.Vehicle, error] {
	return func(yield func(vehicle.Vehicle, error) bool) {
		for _, v := range cars {
			if !yield(v, nil) {
				return
			}
		}
	}
}

func written(t *testing.T, opts *feed.WriteOptions, cars ...vehicle.Vehicle) (string, feed.WriteReport) {
	t.Helper()
	var file bytes.Buffer
	report, err := feed.Write(&file, each(cars...), opts)
	if err != nil {
		t.Fatal(err)
	}
	return file.String(), report
}

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// awkward returns a car whose values are the kind that a column reads as something else.
func awkward(t *testing.T, r *rand.Rand) vehicle.Vehicle {
	word := func() string {
		return pick(r, "", "", "Crew Cab", "=1+1", "'-3", "+34 91 555", "007", "n/a", "a;b, c|d", `19" "x"`, "two\r\nlines", "Škoda  ×", "3.5L V6", "1.000", "#1", "_x000D_")
	}
	list := func() []string { return pick(r, nil, []string{"ABS, ESP"}, []string{"x" + word(), "y" + word()}) }
	v, err := vehicle.Vehicle{
		ExternalID: "S" + word(), VIN: pick(r, "", "WVWZZZAUZJW000001"), Plate: word(), Class: pick[vehicle.Class](r, "car", "lcv", "bus"),
		Make: pick(r, "Fiat", "VW"), Model: pick(r, "500", "NA", "Golf"), Trim: word(), Finish: word(),
		Catalog: pick(r, vehicle.TrimRef{}, vehicle.TrimRef{ID: "007"}, vehicle.TrimRef{Provider: "p", ID: "a b"}), Review: vehicle.Review{Declined: r.IntN(4) == 0},
		Year: pick(r, 0, 2018), FirstRegistration: pick(r, "", "2019-03"), Body: pick(r, "", vehicle.Estate, "LIMOUSINE"),
		Fuel: pick(r, "", vehicle.PlugInHybrid, "GASOLIO", "COAL"), Transmission: pick(r, "", vehicle.Manual), Drive: pick(r, "", vehicle.AWD),
		Engine: pick(r, vehicle.Engine{}, vehicle.Engine{Size: 1598, Power: 85, Cylinders: 4}, vehicle.Engine{Size: 2, PowerHP: 12}), Doors: r.IntN(6), Seats: r.IntN(40),
		Color: word(), BaseColor: pick(r, "", vehicle.Red), Condition: pick(r, "", vehicle.ConditionKM0, vehicle.ConditionUsed),
		Mileage: pick(r, nil, &vehicle.Distance{}, &vehicle.Distance{Value: 52000, Unit: vehicle.Miles}),
		Price:   pick(r, nil, &vehicle.Money{Currency: "EUR"}, &vehicle.Money{Amount: 14999.5, Currency: "EUR"}, &vehicle.Money{Amount: 123.456, Currency: "KWD"}),
		Status:  pick(r, "", vehicle.Reserved), StockedOn: "2026-03-01",
		Listing: vehicle.Listing{
			Photos: pick(r, nil, []string{"https://a.example/1,2.jpg", "https://a.example/3.jpg"}), Features: list(), Options: list(),
			Comments: word(), Engine: word(), BodySubtype: word(), InteriorColor: word(), MPGCity: pick(r, 0, 19.5),
			Dealer: vehicle.Dealer{
				ID: word(), Name: word(), Phone: word(), Address: word(), City: word(), Region: word(), PostalCode: word(),
				Place: pick(r, nil, &vehicle.Place{Latitude: 40.416775123456, Longitude: -3.70379}, &vehicle.Place{Latitude: 51.5}),
			},
		},
		Extra: pick(r, nil, map[string]json.RawMessage{"note": []byte(`{"a":"<b>","n":null}`)}),
	}.Normalize()
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestWritingAndReadingLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cars := make([]vehicle.Vehicle, 300)
	for i := range cars {
		cars[i] = awkward(t, random)
	}
	for _, format := range []feed.Format{feed.CSV, feed.XLSX, feed.JSONLines} {
		file, _ := written(t, &feed.WriteOptions{Format: format}, cars...)
		for i, row := range mustRead(t, file, &feed.Options{Country: "us"}) {
			if diff := cmp.Diff(cars[i], row.Vehicle, cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%s, car %d: %v (-written +read):\n%s", format, i, row.Err, diff)
			}
		}
	}
}

func TestAnEditedCellWinsOverTheRemainder(t *testing.T) {
	file, _ := written(t, nil, vehicle.Vehicle{ExternalID: "A1", Make: "Fiat", Model: "Panda", Fuel: "GASOLIO"})
	if got := mustRead(t, strings.Replace(file, ",GASOLIO,", ",petrol,", 1), nil)[0].Vehicle.Fuel; got != vehicle.Petrol {
		t.Errorf("got %q", got)
	}
}

func TestPortalsGetWhatTheyRequire(t *testing.T) {
	golf := vehicle.Vehicle{
		ExternalID: "A 1", VIN: "WVWZZZAUZJW000001", Make: "Volkswagen", Model: "Golf", Year: 2018, Body: vehicle.Estate, Fuel: vehicle.Petrol,
		BaseColor: vehicle.Red, Condition: vehicle.ConditionKM0, Mileage: &vehicle.Distance{Value: 10, Unit: vehicle.Miles}, Price: &vehicle.Money{Amount: 14500},
		Listing: vehicle.Listing{Photos: []string{"https://a.example/1.jpg", "https://a.example/2.jpg"}, Comments: "=HYPERLINK(1)"},
	}
	bare := golf
	bare.VIN, bare.Price = "", nil
	opts := feed.WriteOptions{Country: "uk", URL: "https://a.example/cars/{stock}", Dealer: vehicle.Dealer{
		ID: "d1", Name: "Example Cars", Phone: "+44 20 7946 0000", Address: "1 High St", City: "Leeds", Region: "Yorkshire", PostalCode: "LS1 1AA",
		Place: &vehicle.Place{Latitude: 53.8, Longitude: -1.55},
	}}
	for format, want := range map[feed.Format]string{
		feed.Meta:   ",14500.00 GBP,USED,WAGON,GASOLINE,,,RED,,AVAILABLE,,d1,Example Cars,+44 20 7946 0000,1 High St,Leeds,Yorkshire,LS1 1AA,GB,53.8,-1.55,",
		feed.Google: "\t1 High St, Leeds, Yorkshire LS1 1AA, GB\t14500.00 GBP\tused\tVolkswagen\tGolf\t\t2018\t10 miles\thttps://a.example/cars/A%201\t",
	} {
		opts.Format = format
		file, report := written(t, &opts, golf, bare)
		if !strings.Contains(file, want) || !strings.Contains(file, "'=HYPERLINK") || report.Written != 1 || !cmp.Equal(report.Lacking[0].Columns, []string{"vin", "price"}) {
			t.Errorf("%s: got %+v and\n%s", format, report, file)
		}
		if v := mustRead(t, file, nil)[0].Vehicle; v.Body != golf.Body || *v.Mileage != *golf.Mileage || len(v.Listing.Photos) != 2 {
			t.Errorf("%s reads back as %+v", format, v)
		}
	}
	for _, opts := range []feed.WriteOptions{{Format: "pdf"}, {Country: "narnia"}, {URL: "javascript:x"}} {
		if _, err := feed.Write(new(bytes.Buffer), each(), &opts); !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("%+v gave %v", opts, err)
		}
	}
}

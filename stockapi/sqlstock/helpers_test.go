package sqlstock_test

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/evidence"
)

// golfVIN is European, and has no check digit.
const golfVIN = "WVWZZZAUZJW000001"

var dealer = vehicle.Scope{Tenant: "dealer-7"}

func golf() vehicle.Vehicle {
	return vehicle.Vehicle{VIN: golfVIN, Make: "Volkswagen", Model: "Golf", Year: 2018, Price: euros(15000), Mileage: km(84000)}
}

// golfWith returns the Golf with a patch applied.
func golfWith(set vehicle.Vehicle, unset ...string) vehicle.Vehicle {
	v, err := vehicle.Patch{Set: set, Clear: unset}.Apply(golf())
	if err != nil {
		panic(err)
	}
	return v
}

func euros(amount float64) *vehicle.Money { return &vehicle.Money{Amount: amount, Currency: "EUR"} }
func km(n int) *vehicle.Distance          { return &vehicle.Distance{Value: n, Unit: vehicle.Kilometers} }

// shop is one dealer's view of a store, in which any error fails the test.
type shop struct {
	testing.TB
	store *sqlstock.Store
}

// eachShop runs a test on an empty store of each dialect.
func eachShop(t *testing.T, opts *sqlstock.Options, test func(shop)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		t.Parallel()
		test(shop{t, db.Store(t, opts)})
	})
}

func (s shop) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err, ": ", errors.Join(causes(err)...))
	}
}

// causes returns what a store's error keeps out of its message.
func causes(err error) []error {
	var wrapper interface{ Unwrap() []error }
	if errors.As(err, &wrapper) {
		return wrapper.Unwrap()
	}
	return nil
}

func (s shop) add(v vehicle.Vehicle) vehicle.Vehicle {
	s.Helper()
	v, err := s.store.Add(s.Context(), dealer, stockapi.AddRequest{Vehicle: v})
	s.must(err)
	return v
}

func (s shop) update(id int64, set vehicle.Vehicle, unset ...string) {
	s.Helper()
	_, err := s.store.Update(s.Context(), dealer, id, vehicle.Patch{Set: set, Clear: unset})
	s.must(err)
}

func (s shop) load(source string, cars ...vehicle.Vehicle) sqlstock.ImportReport {
	s.Helper()
	return s.loadRows(source, rowsOf(cars...))
}

func (s shop) loadRows(source string, rows iter.Seq2[sqlstock.Row, error]) sqlstock.ImportReport {
	s.Helper()
	report, err := s.store.Import(s.Context(), dealer, sqlstock.ImportRequest{Source: source, Rows: rows})
	s.must(err)
	return report
}

func (s shop) all() []vehicle.Vehicle {
	s.Helper()
	var all []vehicle.Vehicle
	for v, err := range s.store.All(s.Context(), dealer) {
		s.must(err)
		all = append(all, v)
	}
	return all
}

// only returns the one vehicle in stock.
func (s shop) only() vehicle.Vehicle {
	s.Helper()
	all := s.all()
	if len(all) != 1 {
		s.Fatalf("the stock has %d vehicles, want 1", len(all))
	}
	return all[0]
}

func (s shop) list(req stockapi.ListRequest) stockapi.Page {
	s.Helper()
	page, err := s.store.List(s.Context(), dealer, req)
	s.must(err)
	return page
}

func (s shop) version() int64 {
	s.Helper()
	version, err := s.store.Version(s.Context(), dealer)
	s.must(err)
	return version
}

func (s shop) current(vin string) evidence.Revision {
	s.Helper()
	revision, err := s.store.Current(s.Context(), dealer, vin)
	s.must(err)
	return revision
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantKind(t testing.TB, what string, err error, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("%s: got error %v, want %v", what, err, kind)
	}
}

// rowsOf is a feed whose first vehicle is on line 1.
func rowsOf(cars ...vehicle.Vehicle) iter.Seq2[sqlstock.Row, error] {
	return func(yield func(sqlstock.Row, error) bool) {
		for i, v := range cars {
			if !yield(sqlstock.Row{Vehicle: v, Line: i + 1}, nil) {
				return
			}
		}
	}
}

// fleet is a feed of n invented cars, the same on every call, of 20 makes with 8 models each.
func fleet(n int) iter.Seq2[sqlstock.Row, error] {
	return func(yield func(sqlstock.Row, error) bool) {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range n {
			maker := random.IntN(20)
			v := vehicle.Vehicle{
				VIN: fleetVIN(i), Make: fmt.Sprint("Make ", maker), Model: fmt.Sprintf("Model %d-%d", maker, random.IntN(8)),
				Trim: "2.0 Touring Sport", Year: 2010 + random.IntN(15), Color: "Granite Metallic", BaseColor: vehicle.Grey,
				Fuel: vehicle.Petrol, Transmission: vehicle.Automatic, Drive: vehicle.FWD, Engine: vehicle.Engine{Size: 2400, Cylinders: 4},
				Condition: []vehicle.Condition{vehicle.ConditionNew, vehicle.ConditionUsed, vehicle.ConditionUsed}[random.IntN(3)],
				Listing:   vehicle.Listing{InteriorColor: "Black", Dealer: vehicle.Dealer{Name: "Example Motors", Region: "CA", PostalCode: "92562"}},
			}
			if random.IntN(20) > 0 {
				v.Price, v.Mileage = euros(float64(3000+10*random.IntN(5700))), km(random.IntN(200000))
			}
			if random.IntN(4) > 0 {
				v.Listing.Photos = []string{"https://photos.example/" + v.VIN + ".jpg"}
			}
			raw := fmt.Sprint(v.VIN, ",", v.Year, ",", v.Make, ",", v.Model, ",", v.Trim, ",", v.Condition, ",", v.Price, ",", v.Mileage,
				",Granite Metallic,Black,Front-wheel Drive,Gasoline,8-Speed Automatic,2.4L I4,Example Motors,CA,92562,", v.Listing.Photos)
			if !yield(sqlstock.Row{Vehicle: v, Raw: raw, Line: i + 1}, nil) {
				return
			}
		}
	}
}

// fleetVIN returns a million different VINs, in no order, as a real feed has them.
func fleetVIN(i int) string { return fmt.Sprintf("1HGCR2F85HA%06d", i*386117%1000000) }

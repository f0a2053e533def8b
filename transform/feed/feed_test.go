package feed_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func readAll(r io.Reader, opts *feed.Options) ([]feed.Row, error) {
	f, err := feed.Read(r, opts)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var rows []feed.Row
	for row, err := range f.Rows() {
		if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func mustRead(tb testing.TB, text string, opts *feed.Options) []feed.Row {
	tb.Helper()
	rows, err := readAll(strings.NewReader(text), opts)
	if err != nil || len(rows) == 0 {
		tb.Fatalf("got %d rows and the error %v", len(rows), err)
	}
	return rows
}

func contents(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(path, "/shared/") {
		tb.Skip("the real feeds are not beside the repository")
	}
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func fixtures(t *testing.T) []string {
	paths, _ := filepath.Glob("testdata/*")
	if len(paths) == 0 {
		t.Fatal("testdata is empty")
	}
	return slices.DeleteFunc(paths, func(path string) bool { return filepath.Ext(path) == ".golden" })
}

// TestLayouts compares each file in testdata with its golden file, which -update rewrites.
func TestLayouts(t *testing.T) {
	for _, path := range fixtures(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var got bytes.Buffer
			encoder := json.NewEncoder(&got)
			encoder.SetEscapeHTML(false)
			opts := &feed.Options{DecodeVIN: vin.Hints}
			f, err := feed.Open(path, opts)
			if err != nil {
				t.Fatal(err)
			}
			defer f.Close()
			fmt.Fprintf(&got, "not read: %q\n", f.UnusedColumns())
			for _, row := range mustRead(t, contents(t, path), opts) {
				fmt.Fprintf(&got, "line %d, sold %t, error %v\n", row.Line, row.Sold, row.Err)
				for _, note := range row.Notes {
					fmt.Fprintln(&got, "note:", note)
				}
				if err := encoder.Encode(row.Vehicle); err != nil {
					t.Fatal(err)
				}
			}
			if *update {
				if err := os.WriteFile(path+".golden", got.Bytes(), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(contents(t, path+".golden"), got.String()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestUnitsAreNeverGuessedSilently(t *testing.T) {
	for _, c := range []struct {
		name, header, cells string
		opts                feed.Options
		want                string
		notes               int
	}{
		{"stated in cells", "mileage,price", "5 mi,9 CHF", feed.Options{Country: "it"}, "5 mi 9 CHF", 0},
		{"stated in headers", "km,price (GBP)", "5,9", feed.Options{Country: "us"}, "5 km 9 GBP", 0},
		{"stated in columns", "mileage,odometer unit,price,currency", "5,miles,9,sek", feed.Options{}, "5 mi 9 SEK", 0},
		{"any currency code", "km,price", "5,9 PLN", feed.Options{Country: "de"}, "5 km 9 PLN", 0},
		{"a word that is no code", "km,price", "5,£9 ONO", feed.Options{}, "5 km 9 GBP", 0},
		{"the caller's country", "mileage,price", "5,9", feed.Options{Country: "GB"}, "5 mi 9 GBP", 0},
		{"the caller's units", "mileage,price", "5,9", feed.Options{Country: "uk", MileageUnit: vehicle.Kilometers, Currency: "chf"}, "5 km 9 CHF", 0},
		{"a euro country", "mileage,price", "5,9", feed.Options{Country: "nl"}, "5 km 9 EUR", 0},
		{"a currency of its own", "mileage,price", "5,9 zł", feed.Options{Country: "pl"}, "5 km 9 PLN", 0},
		{"a country whose currency is not known", "mileage,price", "5,9", feed.Options{Country: "ke"}, "5 km 9 ", 1},
		{"the dealer's country", "mileage,price,country", "5,9,CH", feed.Options{}, "5 km 9 CHF", 2},
		{"dollars in Canada", "mileage,price", "5,$9", feed.Options{Country: "ca"}, "5 km 9 CAD", 0},
		{"dollars in Italy", "mileage,price", "5,$9", feed.Options{Country: "it"}, "5 km 9 USD", 0},
		{"a state", "mileage,price,state", "5,9,MI", feed.Options{}, "5 mi 9 USD", 2},
		{"a Canadian province", "mileage,price,state", "5,$9,ON", feed.Options{}, "5 km 9 CAD", 2},
		{"Milan is not Michigan", "mileage,price,provincia", "5,9,MI", feed.Options{}, "5 km 9 ", 2},
		{"the price's currency", "mileage,price", "5,$9", feed.Options{}, "5 mi 9 USD", 1},
		{"the other rows' currency", "mileage,price", "5,9\nKia,Rio,6,£8", feed.Options{}, "5 mi 9 GBP", 2},
		{"other rows that differ", "mileage,price", "5,9\nKia,Rio,6,£8\nKia,Rio,6,€8", feed.Options{}, "5 km 9 ", 2},
		{"nothing", "mileage,price", "5,9", feed.Options{}, "5 km 9 ", 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			row := mustRead(t, "make,model,"+c.header+"\nFiat,Panda,"+c.cells, &c.opts)[0]
			v := row.Vehicle
			if got := fmt.Sprint(v.Mileage.Value, " ", v.Mileage.Unit, " ", v.Price.Amount, " ", v.Price.Currency); got != c.want || len(row.Notes) != c.notes {
				t.Errorf("got %q with the notes %q, want %q with %d", got, row.Notes, c.want, c.notes)
			}
		})
	}
}

func TestRawIgnoresOrder(t *testing.T) {
	one := mustRead(t, "make,model,lot\nFiat,Panda,<7>\nKia,Rio,\n", nil)[0]
	other := mustRead(t, "lot;model;make\n;Rio;Kia\n<7>;Panda;Fiat\n", nil)[1]
	if want := `{"lot":"<7>","make":"Fiat","model":"Panda"}`; one.Raw != want || other.Raw != want {
		t.Errorf("got %s and %s", one.Raw, other.Raw)
	}
}

func TestColumnsByHand(t *testing.T) {
	opts := &feed.Options{Columns: map[string]string{"make": "Who", "photos": "Snaps", "sale_price": "", "trim": "Notes"}}
	got := mustRead(t, "Who,model,Snaps,price,sale_price,Notes\nFiat,Panda,https://example.com/a,€9,€8,Easy", opts)[0].Vehicle
	want := vehicle.Vehicle{
		Make: "Fiat", Model: "Panda", Trim: "Easy", Price: &vehicle.Money{Amount: 9, Currency: "EUR"},
		Listing: vehicle.Listing{Photos: []string{"https://example.com/a"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTrimIDIsNoStockNumber(t *testing.T) {
	for _, header := range []string{"trim_id", "CAP ID", "CAP Code", "Catalogue ID", "Derivative ID", "Codice allestimento"} {
		text := "Make,Model,Plate," + header + "\nFiat,Panda,FX123AB,77\n"
		if got := mustRead(t, text, nil)[0].Vehicle.ExternalID; got != "FX123AB" {
			t.Errorf("beside %s the stock number is %q, want the plate", header, got)
		}
		byHand := &feed.Options{Columns: map[string]string{"stock_number": header}}
		if got := mustRead(t, text, byHand)[0].Vehicle.ExternalID; got != "77" {
			t.Errorf("with %s mapped by hand the stock number is %q, want 77", header, got)
		}
	}
	if got := mustRead(t, "Make,Model,CAP ID,Codice\nFiat,Panda,77,A1\n", nil)[0].Vehicle.ExternalID; got != "A1" {
		t.Errorf("the stock number is %q, want the car's own code", got)
	}
}

func TestVINNamesTheCar(t *testing.T) {
	row := mustRead(t, "VIN,Price\n1FTFW5L80RFB10001,$9", &feed.Options{DecodeVIN: vin.Hints})[0]
	if v := row.Vehicle; v.Make != "Ford" || v.Model != "F-150" || len(row.Notes) != 1 {
		t.Errorf("got %+v", row)
	}
}

func TestStatusMayHoldTheCondition(t *testing.T) {
	rows := mustRead(t, "make,model,status\nFiat,Panda,Used\nKia,Rio,In stock", nil)
	if rows[0].Vehicle.Condition != vehicle.ConditionUsed || rows[1].Vehicle.Condition != "" || rows[1].Notes != nil {
		t.Errorf("got %+v", rows)
	}
}

func TestSpreadsheetErrorIsNoMileage(t *testing.T) {
	if row := mustRead(t, "make,model,km\nFiat,Panda,#DIV/0!", nil)[0]; row.Vehicle.Mileage != nil || row.Err == nil && row.Notes == nil {
		t.Errorf("got %+v", row)
	}
}

func TestPostalCodeTakenForANumber(t *testing.T) {
	for cell, want := range map[string]string{
		"92562.0": "92562", "2134.0": "02134", "92.562": "92562", "92 562": "92562", "92562-1234": "92562-1234", "K1P 1J1": "K1P 1J1",
	} {
		if got := mustRead(t, "make,model,state,zip\nKia,Rio,CA,"+cell, nil)[0].Vehicle.Listing.Dealer.PostalCode; got != want {
			t.Errorf("%q is read as %q, want %q", cell, got, want)
		}
	}
}

func TestFullestAddressWinsInAnyOrder(t *testing.T) {
	const whole = `"{addr1: '1 Elm St', city: 'Salem', region: 'OR', postal_code: '97301'}"`
	want := vehicle.Dealer{Address: "1 Elm St", City: "Salem", Region: "OR", PostalCode: "97301"}
	for _, file := range []string{
		"make,model,address,address.addr1\nKia,Rio," + whole + ",1 Elm St",
		"make,model,address.addr1,address\nKia,Rio,1 Elm St," + whole,
	} {
		if got := mustRead(t, file, nil)[0].Vehicle.Listing.Dealer; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestXMLDialects(t *testing.T) {
	const plain = `<cars><car><make>Citroën</make><model>C3</model><price>9 EUR</price></car></cars>`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
	if err != nil {
		t.Fatal(err)
	}
	want := vehicle.Vehicle{Make: "Citroën", Model: "C3", Price: &vehicle.Money{Amount: 9, Currency: "EUR"}}
	for name, text := range map[string]string{
		"byte order mark": "\ufeff\n" + plain,
		"UTF-16":          wide,
		"Latin-1":         `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.Replace(plain, "ë", "\xeb", 1),
		"attributes":      `<stock><vehicle make="Citro&euml;n" model="C3"><price currency="EUR">9</price></vehicle></stock>`,
		"RSS": `<rss xmlns:g="http://example.com/ns"><channel><title>Cars</title><link>https://example.com</link><description>Ours</description>
			<item><g:brand>Citroën</g:brand><g:model>C3</g:model><g:price>9 EUR</g:price></item></channel></rss>`,
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, mustRead(t, text, nil)[0].Vehicle); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestStreamsAreRead(t *testing.T) {
	for _, text := range []string{"make,model\nFiat,Panda", "<car><make>Fiat</make><model>Panda</model></car>", `[{"make":"Fiat","model":"Panda"}]`} {
		rows, err := readAll(io.MultiReader(strings.NewReader(text)), nil)
		if err != nil || len(rows) != 1 || rows[0].Vehicle.Model != "Panda" {
			t.Errorf("%s gave %+v, %v", text, rows, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	const sound = "make,model\nFiat,Panda"
	var wide strings.Builder
	for i := range 2001 {
		fmt.Fprintf(&wide, "<c%d/>", i)
	}
	for _, c := range []struct {
		text string
		opts feed.Options
		want string
	}{
		{"", feed.Options{}, "empty"},
		{"price,colour\n1,red", feed.Options{}, `the columns are "price", "colour"`},
		{"make,model\nFiat,Panda\nCitro\xebn,C3", feed.Options{}, "line 3"},
		{"<cars>\n<car><make>Fiat</make>\n</cars>", feed.Options{}, "line 3"},
		{"<html><body>Please sign in</body></html>", feed.Options{}, "no "},
		{strings.Repeat("<a>", 100), feed.Options{}, "nested deeper"},
		{"<car><make>Fiat</make>" + wide.String() + "</car>", feed.Options{}, "limit of 2000"},
		{`<!DOCTYPE a [<!ENTITY b "Fiat">]><car><make>&b;</make></car>`, feed.Options{}, "entity"},
		{strings.Repeat("Terms of sale\n", 40) + "make;model\nFiat;Panda", feed.Options{}, "line 41: the header is too far down"},
		{"make;model" + strings.Repeat(";x", 2000) + "\nFiat;Panda", feed.Options{}, "more columns than the limit"},
		{"<cars><car><make>Fiat</make><model>" + strings.Repeat("x", 3<<20) + "</model></car></cars>", feed.Options{}, "longer than the limit"},
		{sound, feed.Options{Country: "zz"}, "unknown country"},
		{sound, feed.Options{Currency: "euros"}, "not a code"},
		{sound, feed.Options{MileageUnit: "ft"}, "neither km nor mi"},
		{sound, feed.Options{Columns: map[string]string{"photos": "Snaps"}}, `no column "Snaps"`},
	} {
		if _, err := readAll(strings.NewReader(c.text), &c.opts); !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q gave %v, want %q", c.text, err, c.want)
		}
	}
}

const shared = "../../../shared/data/"

// TestRealFeeds reads dealers' own files, which are kept outside the repository.
func TestRealFeeds(t *testing.T) {
	for name, want := range map[string]int{
		"feeds/dealercenter.csv": 25, "feeds/google.tsv": 25, "feeds/meta.csv": 25, "feeds/meta.xml": 25, "us/inventory.csv": 10762,
	} {
		t.Run(name, func(t *testing.T) {
			rows := slices.DeleteFunc(mustRead(t, contents(t, shared+name), nil), func(row feed.Row) bool { return row.Err != nil })
			if len(rows) != want {
				t.Errorf("%d rows are sound, want %d", len(rows), want)
			}
			paints, placed := 0, 0
			for _, row := range rows {
				paints += min(len(row.Vehicle.Color), 1)
				placed += min(len(row.Vehicle.BaseColor), 1)
			}
			t.Logf("%d rows; %d of %d paints have a base colour", len(rows), placed, paints)
		})
	}
}

func BenchmarkRead(b *testing.B) {
	text := contents(b, shared+"us/inventory.csv")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		mustRead(b, text, nil)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"meta.xml", "meta.csv", "it.csv", "google.tsv"} {
		f.Add(contents(f, "testdata/"+name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := readAll(strings.NewReader(text), nil)
		for _, row := range rows {
			if row.Err != nil && !errors.Is(row.Err, vehicle.ErrInvalid) || !json.Valid([]byte(row.Raw)) {
				t.Errorf("got %+v", row)
			}
		}
		if err != nil && !errors.Is(err, vehicle.ErrInvalid) {
			t.Error(err)
		}
	})
}

func TestDayAndMonthFollowTheCountry(t *testing.T) {
	for country, want := range map[string]string{"us": "2021-01", "fr": "2021-02", "nl": "2021-02", "ca": "", "ke": "", "": ""} {
		row := mustRead(t, "make,model,first registration\nKia,Rio,01/02/2021", &feed.Options{Country: country})[0]
		if v := row.Vehicle; v.Year != 2021 || v.FirstRegistration != want || (want == "") != (len(row.Notes) == 1) {
			t.Errorf("in %q: got %+v", country, row)
		}
	}
}

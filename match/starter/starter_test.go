package starter_test

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

var (
	countries = []string{"", "it", "de", "fr", "es", "uk", "us"}
	classes   = []vehicle.Class{vehicle.ClassCar, vehicle.ClassLCV}
)

func finder() match.TrimFinder { return starter.Catalog().(match.TrimFinder) }

func TestContract(t *testing.T) {
	for _, country := range []string{"", "uk", "us"} {
		stocktest.RunCatalog(t, starter.Catalog(), vehicle.Scope{Country: country})
	}
}

func TestWhatIsListedIsFoundUnchanged(t *testing.T) {
	for _, country := range []string{"", "es", "uk", "us"} {
		rows := walk(t, starter.Catalog(), country)
		makes, models := map[string]bool{}, map[string]bool{}
		for _, row := range rows {
			makes[row.Make], models[row.Make+" "+row.Model] = true, true
			if got, err := finder().Trim(t.Context(), vehicle.Scope{Country: country, Class: row.Class}, row.Ref()); got != row {
				t.Fatalf("%q lists %+v but finds %+v, %v", country, row, got, err)
			}
		}
		t.Logf("%q: %d makes, %d models, %d rows", country, len(makes), len(models), len(rows))
	}
}

// Stock and confirmed selections store ids. The file has each id that was released, and its class if it had one.
func TestReleasedIDsStay(t *testing.T) {
	file := orFail(os.Open("testdata/released-ids.txt.gz"))(t)
	defer file.Close()
	lines, read := bufio.NewScanner(orFail(gzip.NewReader(file))(t)), 0
	for ; lines.Scan(); read++ {
		id, only, _ := strings.Cut(lines.Text(), " ")
		for _, class := range classes {
			if only != "" && only != string(class) {
				continue
			}
			for _, country := range countries {
				if _, err := finder().Trim(t.Context(), vehicle.Scope{Country: country, Class: class}, vehicle.TrimRef{Provider: "starter", ID: id}); err != nil {
					t.Fatalf("country %q, class %s: %v", country, class, err)
				}
			}
		}
	}
	if lines.Err() != nil || read == 0 {
		t.Errorf("read %d ids: %v", read, lines.Err())
	}
}

func TestTrimKeepsToItsClassAndProvider(t *testing.T) {
	const golf, van = "volkswagen-golf-vii-5g-1.6-tdi-variant-115-hp-dsg", "volkswagen-caddy-v-sb-2.0-tdi-cargo-102-hp"
	for ref, class := range map[vehicle.TrimRef]vehicle.Class{
		{ID: golf}:                          vehicle.ClassLCV,
		{ID: van}:                           vehicle.ClassCar,
		{ID: golf, Provider: "other"}:       vehicle.ClassCar,
		{ID: "volkswagen-golf-vii-5g-1.6-"}: vehicle.ClassCar,
		{ID: strings.Repeat("us-", 9999)}:   vehicle.ClassCar,
	} {
		if _, err := finder().Trim(t.Context(), vehicle.Scope{Class: class}, ref); !errors.Is(err, vehicle.ErrNotFound) {
			t.Errorf("%.60v as %s: %v, want %v", ref, class, err, vehicle.ErrNotFound)
		}
	}
}

func TestFirstCandidate(t *testing.T) {
	matcher := orFail(match.New(starter.Catalog(), nil))(t)
	cases := strings.Split(strings.TrimSpace(string(orFail(os.ReadFile("testdata/cases.txt"))(t))), "\n")
	for number, line := range cases {
		fields := strings.Split(line, "|")
		if line == "" || line[0] == '#' {
			continue
		}
		country, class, _ := strings.Cut(strings.TrimSpace(fields[0]), " ")
		scope := vehicle.Scope{Country: country, Class: vehicle.Class(class)}
		result := orFail(matcher.Search(t.Context(), match.Query{Scope: scope, Text: fields[1]}))(t)
		got := "nothing"
		if len(result.Candidates) > 0 {
			car := orFail(matcher.Compile(t.Context(), match.CompileRequest{Scope: scope, Trim: result.Candidates[0].Trim.Ref(), Hints: result.Hints}))(t)
			got = fmt.Sprintf("%s %s %s [%s]", car.Make, car.Model, car.Trim, car.Finish)
		}
		// Each part between dots must be there, in order.
		rest := got
		for part := range strings.SplitSeq(fields[2], "...") {
			var ok bool
			if _, rest, ok = strings.Cut(rest, strings.TrimSpace(part)); !ok {
				t.Errorf("cases.txt:%d: %s\n\tgot %s", number+1, line, got)
				break
			}
		}
	}
}

func TestEachRegionKeepsItsCars(t *testing.T) {
	accord := vehicle.Model{Make: vehicle.Make{Name: "Honda"}, Name: "Accord"}
	for _, test := range []struct {
		country    string
		year       int
		wantOrigin string
	}{
		{"it", 2010, "europe"}, {"us", 2010, "america"}, {"", 2010, "europe"},
		{"it", 2020, ""}, {"us", 2020, "america"}, {"", 2020, "america"},
		{"pl", 2020, ""}, {"ca", 2010, "america"}, {"jp", 2010, "europe"}, {"jp", 2020, "america"},
	} {
		var origins []string
		for _, row := range orFail(starter.Catalog().Trims(t.Context(), vehicle.Scope{Country: test.country}, accord))(t) {
			if row.YearFrom <= test.year && (row.YearTo == 0 || test.year <= row.YearTo) {
				origins = append(origins, map[bool]string{true: "america", false: "europe"}[strings.HasPrefix(row.ID, "us-")])
			}
		}
		if got := strings.Join(slices.Compact(origins), " "); got != test.wantOrigin {
			t.Errorf("Accords of %d in %q are from %q, want %q", test.year, test.country, got, test.wantOrigin)
		}
	}
}

func TestCombinedForCountries(t *testing.T) {
	britain, italy := orFail(catalog.Starter().ForCountry("uk"))(t), orFail(catalog.Starter().ForCountry("it"))(t)
	both := orFail(catalog.Combine(britain, italy))(t)
	corsa := vehicle.TrimRef{ID: "opel-corsa-e-1.2-70-hp"}
	for country, want := range map[string]string{"uk": "Vauxhall", "it": "Opel", "": "Vauxhall"} {
		if got := orFail(both.Trim(t.Context(), vehicle.Scope{Country: country}, corsa))(t); got.Make != want {
			t.Errorf("in %q the make is %s, want %s", country, got.Make, want)
		}
	}
	impostor := orFail(catalog.New([]vehicle.Trim{{Provider: "starter", ID: corsa.ID, Make: "Fiat", Model: "Panda"}}))(t)
	for _, pair := range [][]*catalog.Catalog{{britain, impostor}, {impostor, britain}} {
		if _, err := catalog.Combine(pair...); !errors.Is(err, vehicle.ErrConflict) {
			t.Errorf("another trim under the starter's id: %v, want %v", err, vehicle.ErrConflict)
		}
	}
}

package catalogs_test

import (
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

func open(t *testing.T, args string) (c match.Catalog, notes string) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"a,b.csv":   "make,model\nFiat,Uno\n",
		"latin.csv": "Marque;Nom;Avis\nCitro\xebn;C3;bon\n" + strings.Repeat("DS;;\n", 6),
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var flags catalogs.Flags
	if _, err := kong.Must(&flags).Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	c, err := flags.Open("", &said)
	if err != nil {
		t.Fatal(err)
	}
	return c, said.String()
}

func TestEachCatalogServesItsCountry(t *testing.T) {
	c, _ := open(t, "--catalog it=a,b.csv --catalog uk=starter")
	count := func(country string) int {
		makes, err := c.Makes(t.Context(), vehicle.Scope{Country: country})
		if err != nil {
			t.Fatal(err)
		}
		return len(makes)
	}
	if it, uk, de := count("it"), count("uk"), count("de"); it != 1 || uk < 10 || de != 0 {
		t.Errorf("it has %d makes, uk %d and de %d; want one, many and none", it, uk, de)
	}
}

func TestNotes(t *testing.T) {
	const args = "--catalog latin.csv --encoding latin1 --column model=Nom"
	_, got := open(t, args)
	want := `latin.csv: 6 of 7 rows skipped
  line 3: the model is empty
  line 4: the model is empty
  line 5: the model is empty
  line 6: the model is empty
  line 7: the model is empty
  and 1 more (list them with --all-notes)
latin.csv: columns not used: ["Avis"] (map one with --column FIELD=HEADER)
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, got := open(t, args+" --all-notes"); !strings.Contains(got, "line 8:") {
		t.Errorf("--all-notes left out the last row:\n%s", got)
	}
}

package catalog_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"

	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

func read(content string, opts *catalog.Options) (*catalog.Catalog, error) {
	return catalog.Read(strings.NewReader(content), opts)
}

func TestOneTrimInEveryLayout(t *testing.T) {
	want := vehicle.Trim{
		ID: "007", Provider: "catalog", Make: "Citroën", Model: "C4", Name: "1.6 THP Shine", YearFrom: 2018, YearTo: 2021,
		Fuel: vehicle.Petrol, Transmission: vehicle.Manual, Engine: vehicle.Engine{Size: 1598, Power: 110, PowerHP: 150}, Doors: 5,
	}
	book := excelize.NewFile()
	err := errors.Join(
		book.SetSheetRow("Sheet1", "B2", &[]any{"ID", "Make", "Model", "Trim", "Years", "Fuel", "Gearbox", "cc", "kW", "Doors"}),
		book.SetSheetRow("Sheet1", "B3", &[]any{"007", "Citroën", "C4", "1.6 THP Shine", "2018-2021", "Petrol", "Manual", 1598, 110.3, 5}),
	)
	if err != nil {
		t.Fatal(err)
	}
	const french = "Code\tMarque\tModèle\tMotorisation\tFinition\tAnnées\tÉnergie\tBoîte de vitesses\tCylindrée\tPuissance\tPortes\n" +
		"007\tCitroën\tC4\t1.6 THP\tShine\t2018 – 2021\tEssence\tBVM6\t1 598\t150 ch\t5\n"

	tests := map[string]struct {
		content string
		opts    *catalog.Options
	}{
		"English": {content: "id,make,model,trim,year_from,year_to,fuel,gearbox,body,cc,kw,doors\n007,Citroën,C4,1.6 THP Shine,2018,2021,PETROL,MANUAL,,1598,110,5"},
		"Italian": {content: "\ufeffListino 2026\n\nALLESTIMENTO;MARCA;MODELLO;CODICE;ANNI;ALIMENTAZIONE;CAMBIO;CILINDRATA;POTENZA (kW);PORTE\n;;;\n" +
			"1.6 THP Shine;Citroën;C4;007;2018-2021;Benzina;Manuale;1.598;110,3;5\n"},
		"German":       {content: "ID;Marke;Modell;Ausführung;Baujahr von;Baujahr bis;Kraftstoff;Getriebe;Hubraum;PS;Türen\n007;Citroën;C4;1.6  THP Shine ;03/2018;06/2021;Benzin;Schaltgetriebe;1.598 ccm;150;4/5"},
		"French":       {content: french},
		"Spanish":      {content: "Código;Marca;Modelo;Versión;Desde;Hasta;Combustible;Cambio;Cilindrada;Potencia CV;Puertas\n007;Citroën;C4;1.6 THP Shine;2018;2021;Gasolina;Manual;1598;150;5"},
		"Windows":      {orFail(charmap.Windows1252.NewEncoder().String(french))(t), &catalog.Options{Encoding: "windows-1252"}},
		"our own JSON": {content: string(orFail(json.Marshal([]vehicle.Trim{want}))(t))},
		"XLSX":         {content: orFail(book.WriteToBuffer())(t).String()},
		"mapped by hand": {
			"id,A,B,C,year,fuel,gearbox,cc,Power,doors\n007,Citroën,C4,1.6 THP Shine,2018/21,petrol,m,1598,150,5",
			&catalog.Options{Columns: map[string]string{"make": "a", "model": "B", "trim": "C", "hp": "Power"}},
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			c := orFail(read(tt.content, tt.opts))(t)
			if diff := cmp.Diff([]vehicle.Trim{want}, walk(t, c, vehicle.Scope{})); diff != "" {
				t.Error(diff)
			}
			if diff := cmp.Diff([]catalog.Report{{Rows: 1, Trims: 1}}, c.Reports()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOwnJSONLosesNothing(t *testing.T) {
	want := []vehicle.Trim{{
		ID: "1", Provider: "mine", Make: "Mazda", Model: "MX-5", Name: "2.0", Generation: "ND", YearFrom: 2015, Fuel: vehicle.PlugInHybrid,
		Body: vehicle.Convertible, Transmission: vehicle.Automatic, Drive: vehicle.RWD, Doors: 2, Seats: 2, Class: vehicle.ClassCar,
		Engine: vehicle.Engine{Size: 1998, Power: 135, PowerHP: 184, Cylinders: 4},
	}}
	c := orFail(read(string(orFail(json.Marshal(want))(t)), nil))(t)
	if diff := cmp.Diff(want, walk(t, c, vehicle.Scope{})); diff != "" {
		t.Error(diff)
	}
}

func TestEveryRowIsAccountedFor(t *testing.T) {
	c := orFail(read(`id,make,model,year,cc,power,remark
1,Fiat,Panda,2018,1242,69 CV,
2,,Panda,2018,,,
1,Fiat,Uno,1990,,,

3,Fiat,Uno,soon,,,
4,Fiat,Uno,1990,1,1,45,x
5,Fiat,Tipo,2020,19997,95,
6,Fiat,Tipo
,Fiat,Bravo,2010,,,red
,Fiat,Bravo,2010,,,blue
`, nil))(t)
	want := []catalog.Report{{
		Rows: 9, Trims: 4, Repeats: 1, UnusedColumns: []string{"remark"},
		Skipped: []catalog.Note{
			{Line: 3, Reason: "the make is empty"},
			{Line: 4, Reason: `the id "1" is used twice`},
			{Line: 6, Reason: `column "year": "soon" is not a year or a date`},
			{Line: 7, Reason: "the row has 8 cells and the header 7"},
		},
		Incomplete: []catalog.Note{
			{Line: 8, Reason: `column "cc": "19997" is not a possible engine size; ` +
				`column "power": "95" could be kW or hp; put the unit in the header, or map the column to kw or hp`},
			{Line: 9, Reason: "the row has 3 cells and the header 7"},
		},
	}}
	if diff := cmp.Diff(want, c.Reports()); diff != "" {
		t.Error(diff)
	}
}

// Users store generated ids, so this one must be the same in every release.
func TestGeneratedIDsAreStable(t *testing.T) {
	for _, content := range []string{
		"make,model,trim,kw\nFiat,Panda,1.2 Easy,51\n",
		"kW;Versione;Modello;Marca\n70;1.4;Tipo;Fiat\n51,0;1.2 EASY;Panda;FIAT\n",
	} {
		if got, want := walk(t, orFail(read(content, nil))(t), vehicle.Scope{})[0].ID, "2fylwidx3upmw"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Users have stored these ids, though the recipe lacks some of the words and reads others otherwise.
func TestGeneratedIDsDoNotDependOnWords(t *testing.T) {
	const content = "make,model,fuel,gearbox,body,drive\n" +
		"Audi,A4,TDI,Multitronic,Avant,Syncro\n" +
		"Audi,A5,Elettrico/Benzina,M6,Limousine,2WD\n" +
		"Audi,A6,gas,8-Speed A/T,Station Wagon,Traction intégrale\n" +
		"Audi,A4,TSI,Multitronic,Avant,Syncro\n" + // Only a word that the recipe lacks tells it from the first.
		"Audi,A4,TDI,Multitronic,Avant,Syncro\n" +
		"Audi,A4,TSI,Multitronic,Avant,Syncro\n"
	c := orFail(read(content, &catalog.Options{Words: "whole lpg: gas"}))(t)
	var got []string
	for _, trim := range walk(t, c, vehicle.Scope{}) {
		got = append(got, fmt.Sprint(trim.ID, " ", trim.Fuel, " ", trim.Body))
	}
	want := []string{"2b5zxqcjm6ngn DIESEL ESTATE", "2b5zxqcjm6ngn-2d6ar019sgqzu PETROL ESTATE", "33z00dpa9uah3 HYBRID ", "1d4u7i8a0olqg LPG ESTATE"}
	if diff := cmp.Diff(want, got); diff != "" || c.Reports()[0].Repeats != 2 {
		t.Errorf("%d repeats, want 2\n%s", c.Reports()[0].Repeats, diff)
	}
}

func TestBrokenFiles(t *testing.T) {
	for content, want := range map[string]string{
		"":                                  "the file is empty",
		"make,model\n":                      "no rows below the header",
		"\nmake,Sorte\nFiat,Uno":            `line 2: no column is known to hold the model; map one by hand, as in --column model=HEADER; the columns are "make", "Sorte"`,
		"make,model\nFiat,\n":               "no row can be used: line 2: the model is empty",
		"make,model\nFiat,Uno\nFiat,\"Tipo": "line 3: a quote is opened",
		"make,model\nCitro\xebn,C3":         "line 2: the text is not UTF-8; name its encoding with the encoding option",
	} {
		_, err := read(content, nil)
		wantError(t, err, vehicle.ErrInvalid, want)
	}
}

func TestProviderIsTheFileName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "listino.v2.csv")
	if err := os.WriteFile(path, []byte("make,model\nFiat,Uno"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, opts := range map[string]*catalog.Options{"listino.v2": nil, "mine": {Provider: "mine"}} {
		if got := walk(t, orFail(catalog.Open(path, opts))(t), vehicle.Scope{})[0].Provider; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// BenchmarkOpen loads 30,000 trims, beside encoding/csv splitting the same bytes into strings.
func BenchmarkOpen(b *testing.B) {
	content := []byte("id,make,model,trim,year_from,year_to,fuel,gearbox,body,cc,kw,doors\n")
	for i := range 30_000 {
		content = fmt.Appendf(content, "id-%08d,Make %d,Model %d,1.6 TDI %d Business Edition,2018,2021,DIESEL,MANUAL,ESTATE,1598,85,5\n", i, i/600, i/30, i%30)
	}
	path := filepath.Join(b.TempDir(), "trims.csv")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		b.Fatal(err)
	}
	b.Run("catalog", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			orFail(catalog.Open(path, nil))(b)
		}
	})
	b.Run("encoding-csv", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			orFail(csv.NewReader(bytes.NewReader(content)).ReadAll())(b)
		}
	})
}

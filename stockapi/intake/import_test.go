package intake_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/memory"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock/sqlstocktest"
	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/transform/sheet"
	"github.com/trimline-go/trimline/vehicle"
)

const yesterday = "Stock,VIN,Make,Model,Version,Year,Km,Price\nA1," + golfVIN + ",VW,Golf 7,1.6 TDI Business 115cv manuale,2018,84000,14500\n"

// workbook returns an XLSX file of rows, in which a cell that starts with = is a formula with no saved result.
func workbook(t *testing.T, rows ...[]any) *excelize.File {
	book := excelize.NewFile()
	for y, row := range rows {
		for x, value := range row {
			name := must(excelize.CoordinatesToCellName(x+1, y+1))(t)
			if text, _ := value.(string); strings.HasPrefix(text, "=") {
				wantKind(t, name, book.SetCellFormula("Sheet1", name, text[1:]), nil)
			} else {
				wantKind(t, name, book.SetCellValue("Sheet1", name, value), nil)
			}
		}
	}
	return book
}

func TestAnImportNeverDamagesStock(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(yesterday, from, to, 1) }
	formula := workbook(t, []any{"Stock", "Make", "Model", "Price"}, []any{"A1", "VW", "Golf 7", "=14000+500"})
	for what, c := range map[string]struct{ file, said string }{
		"a header that says more":     {edit("Price", "Price incl. VAT"), ""},
		"a header that is not known":  {edit("Price", "Price ex VAT"), ""},
		"columns that are absent":     {"VIN,Km\n" + golfVIN + ",84000\n", "the VIN names the car"},
		"a formula without a result":  {must(formula.WriteToBuffer())(t).String(), `line 2: column "Price": the cell is a formula`},
		"a formula that failed":       {edit("14500", "#REF!"), "#REF!"},
		"an instalment in Italian":    {edit("14500", "199 €/mese"), "is an instalment"},
		"an instalment in German":     {edit("14500", "ab 199 € mtl."), "is an instalment"},
		"an instalment in English":    {edit("14500", "$299/mo"), "is an instalment"},
		"a price after an instalment": {edit("14500", "199 €/mese o 14.500 €"), ""},
		"a look-up that failed":       {edit("14500", "#N/A"), ""},
		"a file that ends in a cell":  {edit("84000,14500\n", "84"), "may be cut short"},
		"an id that was rounded":      {yesterday + "1.23457E+11,,Fiat,Panda,,2018,1,2\n", "line 3: invalid input: \"1.23457E+11\" is an id that a spreadsheet"},
		"a row of totals":             {yesterday + "Total,,2,cars,,,,21000\n", "line 3: the row holds totals"},
		"another car with its number": {edit(golfVIN+",VW,Golf 7", ",Toyota,Camry"), "which has another make"},
	} {
		t.Run(what, func(t *testing.T) {
			s := oneShop(t)
			s.load(yesterday, nil)
			before := s.all()
			r := s.load(c.file, &intake.ImportOptions{Snapshot: true})
			same(t, "stock", s.all(), before)
			said := fmt.Sprint(r.Failed)
			for _, note := range r.Notes {
				said += fmt.Sprintf("\nline %d: %s", note.Line, note.Text)
			}
			if !strings.Contains(said, c.said) {
				t.Errorf("got %s, want %q", said, c.said)
			}
		})
	}
}

func TestAFeedStillChangesWhatItStates(t *testing.T) {
	s := oneShop(t)
	s.load(yesterday, nil)
	for _, c := range []struct {
		header, cell string
		want         *vehicle.Money
	}{{"Prezzo IVA inclusa (EUR)", "13.900", euros(13900)}, {"Price", "", nil}, {"Preis inkl. 19% MwSt.", "900 VB", euros(900)}, {"Price incl. VAT", "950", euros(950)}, {"Price", "POA", nil}} {
		s.load(strings.NewReplacer("Price", c.header, "14500", c.cell).Replace(yesterday), nil)
		same(t, c.header+" "+c.cell, s.all()[0].Price, c.want)
	}
}

func TestStatusAndDaysComeFromTheFeed(t *testing.T) {
	now := time.Now()
	s := newShop(t, sqlstocktest.New(t), nil, intake.Options{Now: func() time.Time { return now }})
	const header = "Rif;Marca;Modello;Disponibilità;Giorni in stock;Data vendita\n"
	s.load(header+"A1;Kia;Rio;Prenotata;40;\n", nil)
	v := s.all()[0]
	same(t, "reserved", []any{v.Status, v.ReservedOn != "", v.DaysInStock(now)}, []any{vehicle.Reserved, true, 40})
	now = now.AddDate(0, 0, 3)
	s.load(header+"A1;Kia;Rio;Disponibile;40;\n", nil)
	v = s.all()[0]
	same(t, "free again, in a file that is three days old", []any{v.Status, v.ReservedOn, v.DaysInStock(now)}, []any{vehicle.Status(""), "", 43})
	s.change(v.ID, car{Status: vehicle.Reserved})
	s.load(header+"A1;Kia;Rio;Venduta;43;02/03/2031\n", nil)
	v = s.all()[0]
	same(t, "sold", []any{v.Status, v.SoldOn}, []any{vehicle.Sold, "2031-03-02"})
}

// brokenCatalog fails to load any Fiat.
type brokenCatalog struct{ match.Catalog }

func (c brokenCatalog) Models(ctx context.Context, scope vehicle.Scope, of vehicle.Make) ([]vehicle.Model, error) {
	if of.Name == "Fiat" {
		return nil, vehicle.ErrUnavailable
	}
	return c.Catalog.Models(ctx, scope, of)
}

func TestAnImportThatCannotGoOnRetiresNothing(t *testing.T) {
	const file = yesterday + "A2,,Fiat,Panda,1.2,2018,40000,8500\n"
	s := oneShop(t)
	s.load(file, nil)
	before := s.all()
	server := stocktest.NewServer(nil)
	defer server.Close()
	for kind, desk := range map[error]shop{
		vehicle.ErrUnavailable: newShop(t, s.stock, brokenCatalog{must(memory.New(trims()))(t)}, intake.Options{}),
		vehicle.ErrInvalid:     newShop(t, server.Client(), nil, intake.Options{}),
	} {
		_, err := desk.Import(t.Context(), italy, must(feed.Read(strings.NewReader(file), nil))(t), &intake.ImportOptions{Snapshot: true, Confirmed: true})
		wantKind(t, "Import", err, kind)
	}
	same(t, "stock", s.all(), before)
}

func TestACarWithoutAKeySurvivesAnExport(t *testing.T) {
	s, other := oneShop(t), oneShop(t)
	s.take(golfText, car{})
	var file bytes.Buffer
	must(s.Export(t.Context(), italy, &file, nil))(t)
	s.load(file.String(), nil)
	other.load(file.String(), nil)
	same(t, "cars", []int{len(s.all()), len(other.all())}, []int{1, 1})
}

func TestAWorkbookKeepsItsTypesAndOffersTheAnswers(t *testing.T) {
	dir := t.TempDir()
	in, out, again := filepath.Join(dir, "in.xlsx"), filepath.Join(dir, "out.xlsx"), filepath.Join(dir, "again.xlsx")
	book := workbook(t, []any{"Stock", "Title", "Price", "First registration", "Checked"},
		[]any{"1042", "Fiat Panda 1.2 benzina 69cv manuale", 8500.5, time.Date(2018, time.May, 4, 0, 0, 0, 0, time.UTC), true})
	style := must(book.NewStyle(&excelize.Style{CustomNumFmt: new(`#,##0.00 "EUR"`)}))(t)
	wantKind(t, "saving", errors.Join(book.SetCellStyle("Sheet1", "C2", "C2", style), book.SaveAs(in)), nil)
	matcher := must(match.New(must(memory.New(trims()))(t), nil))(t)
	run := func(from, to string) (intake.SheetReport, *excelize.File) {
		list := must(sheet.Open(from, nil))(t)
		defer list.Close()
		return must(intake.MatchSheet(t.Context(), matcher, italy, list, to, nil))(t), must(excelize.OpenFile(to))(t)
	}
	cells := func(b *excelize.File) (all []string) {
		for _, name := range []string{"A2", "C2", "D2", "E2"} {
			kind := must(b.GetCellType("Sheet1", name))(t)
			isText := kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString
			all = append(all, fmt.Sprint(isText, must(b.GetCellValue("Sheet1", name))(t), must(b.GetCellValue("Sheet1", name, excelize.Options{RawCellValue: true}))(t)))
		}
		return all
	}
	_, matched := run(in, out)
	same(t, "cells", cells(matched), cells(book))
	rules := must(matched.GetDataValidations("Sheet1"))(t)
	if len(rules) != 1 || !slices.Contains(must(matched.GetRows("answers"))(t)[0], "Lounge") {
		t.Fatalf("got the drop-down lists %+v", rules)
	}
	wantKind(t, "answering", errors.Join(matched.SetCellValue("Sheet1", rules[0].Sqref, "Lounge"), matched.Save()), nil)
	report, settled := run(out, again)
	same(t, "report", report, intake.SheetReport{Rows: 1, Confident: 1})
	same(t, "cells after the answer", cells(settled), cells(book))
	same(t, "header", must(settled.GetRows("Sheet1"))(t)[0], must(matched.GetRows("Sheet1"))(t)[0])
}

func TestRealListingsGetTheirBodies(t *testing.T) {
	f, err := feed.Open("../../../shared/data/us/inventory.csv", &feed.Options{Country: "us"})
	if errors.Is(err, fs.ErrNotExist) || !testing.Verbose() {
		t.Skip("this measures, so it needs -v and the real listings beside the repository")
	}
	defer must(f, err)(t).Close()
	without := 0
	for row, err := range f.Rows() {
		if must(row, err)(t).Vehicle.Body == "" {
			without++
		}
	}
	s := newShop(t, sqlstocktest.New(t), starter.Catalog(), intake.Options{})
	r := must(s.Import(t.Context(), vehicle.Scope{Tenant: italy.Tenant, Country: "us"}, f, nil))(t)
	left := len(slices.DeleteFunc(s.all(), func(v car) bool { return v.Body != "" }))
	t.Logf("%d added, %d with a trim, %d with a question; %d rows have no body, and %d cars", r.Added, r.Matched, r.Waiting, without, left)
	if left > without/50 {
		t.Error("want a body for 98 in 100")
	}
}

package feed_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

func delimited(separator rune, rows [][]string) string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma, w.UseCRLF = separator, true
	_ = w.WriteAll(rows) // into memory
	return text.String()
}

func workbook(t *testing.T, rows [][]string) string {
	book := excelize.NewFile()
	var err error
	for i, row := range rows {
		for j, cell := range row {
			name, _ := excelize.CoordinatesToCellName(j+1, i+1)
			if strings.HasPrefix(cell, `="`) {
				err = errors.Join(err, book.SetCellFormula("Sheet1", name, cell[1:]))
			} else {
				err = errors.Join(err, book.SetCellStr("Sheet1", name, cell))
			}
		}
	}
	content, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

// keyed writes each row with its own headers, as JSON Lines and as XML.
func keyed(rows [][]string) (asJSON, asXML string) {
	var lines, elements bytes.Buffer
	for _, row := range rows[1:] {
		object := map[string]string{}
		elements.WriteString("<row>")
		for i, name := range rows[0] {
			object[name] = row[i]
			fmt.Fprintf(&elements, `<field name="%s">`, name)
			_ = xml.EscapeText(&elements, []byte(row[i]))
			elements.WriteString("</field>")
		}
		elements.WriteString("</row>")
		_ = json.NewEncoder(&lines).Encode(object)
	}
	return lines.String(), "<rows>" + elements.String() + "</rows>"
}

func cars(t *testing.T, text string) (all []vehicle.Vehicle) {
	t.Helper()
	for _, row := range mustRead(t, text, &feed.Options{DecodeVIN: vin.Hints}) {
		all = append(all, row.Vehicle)
	}
	return all
}

func TestSameCarsHoweverSaved(t *testing.T) {
	for _, path := range fixtures(t) {
		text := contents(t, path)
		r := csv.NewReader(strings.NewReader(text))
		r.LazyQuotes = true
		switch first, _, _ := strings.Cut(text, "\n"); {
		case filepath.Ext(path) == ".tsv":
			r.Comma = '\t'
		case filepath.Ext(path) != ".csv":
			continue
		case strings.Contains(first, ";"):
			r.Comma = ';'
		}
		rows, err := r.ReadAll()
		if err != nil {
			continue // its point is a row of another width
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			saved := map[string]string{
				"commas": delimited(',', rows), "semicolons and a mark": "\ufeff" + delimited(';', rows), "tabs": delimited('\t', rows),
				"a title": delimited(',', slices.Concat([][]string{{"Stock list", "", "Lakeside Cars"}, {""}}, rows)), "a workbook": workbook(t, rows),
			}
			if !slices.Contains(rows[0], "") {
				saved["JSON"], saved["XML"] = keyed(rows)
				for i := range rows[0] {
					rows[0][i] = strings.ToUpper(rows[0][i])
				}
				saved["capitals"] = delimited(',', rows)
			}
			want := cars(t, text)
			for way, text := range saved {
				if diff := cmp.Diff(want, cars(t, text)); diff != "" {
					t.Errorf("with %s: %s", way, diff)
				}
			}
		})
	}
}

func TestHeadersOnSeveralLevels(t *testing.T) {
	want := []vehicle.Vehicle{{Make: "Fiat", Model: "Panda", Engine: vehicle.Engine{Power: 51, PowerHP: 69}, Price: &vehicle.Money{Amount: 8500, Currency: "EUR"}}}
	for name, text := range map[string]string{
		"groups above":     "Car,,Engine,Purchase,Sale\nMake,Model,kW,Price,Price (EUR)\nFiat,Panda,51,6000,8500",
		"labels repeated":  "Car,Car,Car,Purchase,Sale\nMake,Model,kW,Price,Price (EUR)\nFiat,Panda,51,6000,8500",
		"parts below":      "Marca,Modello,Potenza,,Prezzo,\n,,kW,CV,Acquisto,Vendita\nFiat,Panda,51,69,6000 €,8500 €",
		"units below":      "Make,Model,Power,Price\n,,kW,EUR\nFiat,Panda,51,8500",
		"again on a page":  "Make,Model,Power,Price\n,,kW,EUR\nFiat,Panda,51,8500\nMake,Model,Power,Price\n,,kW,EUR",
		"a title is none":  "Purchase list,,,\nMake,Model,kW,Price\nFiat,Panda,51,8500 €",
		"nor is its date":  "Customer copy,,,1 March 2026\nMake,Model,kW,Price\nFiat,Panda,51,8500 €",
		"nested, unknown":  `[{"rec": {"core": {"make": "Fiat", "model": "Panda", "kw": 51}, "price": "8500 EUR"}}]`,
		"one car in JSON":  `{"make": "Fiat", "model": "Panda", "kw": 51, "offers": [{"price": 8500, "priceCurrency": "EUR"}]}`,
		"values as labels": `<ads><ad><vehicle><make key="Fiat"/><model key="Panda"/><kw value="51"/></vehicle><price currency="EUR" value="8500"/></ad></ads>`,
	} {
		if diff := cmp.Diff(want, cars(t, text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestMaskedVINsAloneKeepCarsApart(t *testing.T) {
	got := cars(t, "VIN,Odometer,Color\n1FTFW5L80RF******,7560,Red\n1FTFW5L80RF******,12000,Red")
	if got[0].Model != "F-150" || got[0].Year != 2024 || got[0].VIN != "" || got[0].ExternalID != "1FTFW5L80RF-7560-RED" || got[1].ExternalID == got[0].ExternalID {
		t.Errorf("got %+v", got)
	}
}

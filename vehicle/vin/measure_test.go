package vin

import (
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// labelled reads a file of real VINs that is kept outside the repository, as a map for each row.
func labelled(tb testing.TB, name string) []map[string]string {
	tb.Helper()
	file, err := os.Open("../../../shared/data/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		tb.Skip("the labelled VINs are not beside the repository")
	}
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

type judge func(got Info, row map[string]string) bool

func rightMake(got Info, row map[string]string) bool { return fold(got.Make) == fold(row["make"]) }

func rightYear(got Info, row map[string]string) bool { return strconv.Itoa(got.Year) == row["year"] }

// A model is right when the seller's contains ours, case and punctuation aside.
func rightModel(got Info, row map[string]string) bool {
	return got.Model != "" && strings.Contains(fold(row["model"]), fold(got.Model))
}

func noWrongModel(got Info, row map[string]string) bool {
	return got.Model == "" || rightModel(got, row)
}

// TestAccuracy compares with what sellers wrote.
func TestAccuracy(t *testing.T) {
	for _, measure := range []struct {
		market, name string
		target       float64
		right        judge
	}{
		{"us", "make", 0.99, rightMake},
		{"us", "year", 0.995, rightYear},
		{"us", "model", 0.91, rightModel},
		{"eu", "make", 0.99, rightMake},
		{"eu", "model", 0.85, rightModel},
		{"eu", "no wrong model", 0.98, noWrongModel},
		{"eu", "valid", 1, func(got Info, _ map[string]string) bool { return got.Valid }},
	} {
		rows, right := labelled(t, measure.market+"/vins.csv"), 0
		for _, row := range rows {
			if measure.right(Decode(row["vin"]), row) {
				right++
			}
		}
		share := float64(right) / float64(len(rows))
		t.Logf("%s, %s: %.4f of %d", measure.market, measure.name, share, len(rows))
		if share < measure.target {
			t.Errorf("%s, %s is below its target of %v", measure.market, measure.name, measure.target)
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	var vins []string
	for _, row := range labelled(b, "us/vins.csv") {
		vins = append(vins, Decode(row["vin"]).VIN)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		Decode(vins[i%len(vins)])
	}
}

// BenchmarkFirstUse unpacks the table for one VIN, of the make with the largest file.
func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		loadMakers()["1FT"].describe(&Info{VIN: "1FTFW5L80RFB10001"})
	}
}

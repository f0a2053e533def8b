package table

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/trimline-go/trimline/vehicle"
)

func known(cell string) bool { return cell == "make" || cell == "model" }

// readAll gives the header, and then each row as "line: cell¦cell".
func readAll(content string, opts Options) ([]string, error) {
	opts.Known = known
	t, err := Read(strings.NewReader(content), opts)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	got := []string{strings.Join(t.Header, "¦")}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		text := fmt.Sprintf("%d: %s", row.Line, strings.Join(row.Cells, "¦"))
		if row.Err != nil {
			text += " ! " + row.Err.Error()
		} else if row.Missing > 0 {
			text += fmt.Sprintf(" ! %d missing", row.Missing)
		}
		got = append(got, text)
	}
	return got, nil
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func zipped(t *testing.T, namesAndContents ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for pair := range slices.Chunk(namesAndContents, 2) {
		f, err := w.Create(pair[0])
		must(t, err)
		_, err = io.WriteString(f, pair[1])
		must(t, err)
	}
	must(t, w.Close())
	return b.String()
}

func gzipped(t *testing.T, content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := io.WriteString(w, content)
	must(t, err, w.Close())
	return b.String()
}

// workbook has a cover sheet, and then the same table on each named one.
func workbook(t *testing.T, sheets ...string) string {
	book := excelize.NewFile()
	must(t, book.SetCellStr("Sheet1", "A1", "Read me first"))
	date, err := book.NewStyle(&excelize.Style{NumFmt: 14})
	must(t, err)
	for _, name := range sheets {
		_, err := book.NewSheet(name)
		must(t, err, book.SetCellStr(name, "A1", "Price list"),
			book.SetSheetRow(name, "A3", &[]any{"make", "model", "since"}),
			book.SetSheetRow(name, "A5", &[]any{name, 500, time.Date(2019, 3, 2, 0, 0, 0, 0, time.UTC)}),
			book.SetCellStyle(name, "C5", "C5", date),
			book.SetSheetRow(name, "A6", &[]any{name, "Uno"}))
	}
	b, err := book.WriteToBuffer()
	must(t, err)
	return b.String()
}

func TestFormats(t *testing.T) {
	const plain, head = "make,model\nFiat,Panda\n", "make¦model"
	panda := []string{head, "2: Fiat¦Panda"}
	book := []string{"make¦model¦since", "5: Fiat¦500¦2019-03-02", "6: Fiat¦Uno¦"}
	tests := []struct {
		name, content string
		opts          Options
		want          []string
	}{
		{"commas", plain, Options{}, panda},
		{"semicolons and decimal commas", "make;model\nFiat;1,2, 1,4\n", Options{}, []string{head, "2: Fiat¦1,2, 1,4"}},
		{"tabs", "make\tmodel\r\nFiat\tPanda", Options{}, panda},
		{"pipes and old Mac line ends", "make|model\rFiat|Panda\r", Options{}, panda},
		{"byte-order mark", "\ufeff\"make\",model\nFiat,Panda\n", Options{}, panda},
		{"title, empty rows and a repeated header", "sep=;\nList, March, 2026, final\n\nmake;model\n;\nmake;model\nFiat;Panda\n\n", Options{}, []string{head, "7: Fiat¦Panda"}},
		{"no known header", "Cars\na;b\n1;2\n", Options{}, []string{"a¦b", "3: 1¦2"}},
		{"one column", "model\nGolf 1,6 TDI; 2018\n\"Polo, red\"\n", Options{}, []string{"model", "2: Golf 1,6 TDI; 2018", "3: Polo, red"}},
		{"quotes", "make,model\n\"a\r\n\"\"b\"\"\", \"c,d\" \nMini,17\" alloys\n\"Fire\" 1.2,\"\"\n", Options{}, []string{head, "2: a\n\"b\"¦c,d", "4: Mini¦17\" alloys", "5: \"Fire\" 1.2¦"}},
		{"ragged rows", "make,model\nFiat\nFiat,Panda,,\nFiat,1,2\n", Options{}, []string{head, "2: Fiat¦ ! 1 missing", "3: Fiat¦Panda", "4: Fiat¦1¦2 ! the row has 3 cells and the header 2"}},
		{"guarded ids", "make,model\n=\"007\",\"=\"\"0,8\"\"\"\n=\"a\"&\"b\",=1\n", Options{}, []string{head, "2: 007¦0,8", `3: ="a"&"b"¦=1`}},
		{"XML", "<r>\n<c make='Fiat'><model>Panda</model><p><u>1</u><u>2</u></p></c>\n<c><model>Uno</model></c></r>", Options{}, []string{"make¦model¦p.u", "2: Fiat¦Panda¦1\n2", "3: ¦Uno¦"}},
		{"zipped XML", zipped(t, "a.xml", "<r>\n<c><make>Fiat</make><model>Panda</model></c></r>"), Options{}, panda},
		{"JSON with marks in its strings", `{"make": "a\"}:,\\", "m\u006fdel": {}, "model" : [1, {"x": "]"}] }`, Options{}, []string{head, `1: a"}:,\¦[1, {"x": "]"}]`}},
		{"named encoding", "make,model\nCitro\xebn,C3\n", Options{Encoding: "latin1"}, []string{head, "2: Citroën¦C3"}},
		{"title in brackets", "[Export]\n" + plain, Options{}, []string{head, "3: Fiat¦Panda"}},
		{"JSON list", "[\n {\"make\": \"Fiat\",\n  \"model\": 500},\n\n {\"engine\": {\"kw\": 51.5}, \"model\": null, \"tags\": [\"a\", \"b\"]},\n 7]", Options{},
			[]string{"make¦model¦engine.kw¦tags", "2: Fiat¦500¦¦", "5: ¦¦51.5¦a|b", "6: ¦¦¦ ! the row is not a JSON object"}},
		{"JSON in a wrapper", `{"tags": ["x"], "data": {"trims": [` + "\n" + `{"make": "Fiat", "model": "Panda"}]}, "n": 1}`, Options{}, panda},
		{"two lists in a wrapper", `{"cars": [{"model": "Uno"}], "vans": [{"model": "Doblo"}]}`, Options{}, []string{"model", "1: Uno", "1: Doblo"}},
		{"JSON Lines", "{\"make\":\"Fiat\",\"p\":[{\"u\":1}]}\r\n\r\n{\"model\":\"Uno\"}", Options{}, []string{"make¦p¦model", `1: Fiat¦[{"u":1}]¦`, "3: ¦¦Uno"}},
		{"one JSON line", `{"make":"Fiat","p":[{"u":1}]}`, Options{}, []string{"make¦p", `1: Fiat¦[{"u":1}]`}},
		{"zip", zipped(t, "README.txt", "hello", "__MACOSX/._a.csv", "x", "d/a.CSV", plain), Options{}, panda},
		{"zip of several", zipped(t, "a.csv", "x", "b.csv", plain), Options{Sheet: "b.csv"}, panda},
		{"gzip", gzipped(t, plain), Options{}, panda},
		{"workbook", workbook(t, "Fiat"), Options{}, book},
		{"named sheet", workbook(t, "Seat", "Fiat"), Options{Sheet: "fiat"}, book},
		{"zipped workbook", zipped(t, "a.xlsx", workbook(t, "Fiat")), Options{}, book},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := readAll(tt.content, tt.opts)
			must(t, err)
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const head = "make,model\n"
	long := strings.Repeat("x", MaxRowBytes+1)
	var huge bytes.Buffer
	w := zip.NewWriter(&huge)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "a.csv", UncompressedSize64: MaxFileBytes + 1})
	must(t, err, w.Close())
	packed := gzipped(t, head+strings.Repeat("Fiat,Panda\n", 999))

	tests := []struct {
		name, content string
		opts          Options
		want          string
	}{
		{"empty", " \n\n", Options{}, "the file is empty"},
		{"not UTF-8", head + "Fiat,Uno\nCitro\xebn,C3\n", Options{}, "line 3: the text is not UTF-8; name its encoding"},
		{"not UTF-8 although named so", head + "\xeb,C3\n", Options{Encoding: "utf8"}, "line 2: the text is not UTF-8"},
		{"not UTF-8 after its mark", "\ufeff" + head + "\xeb,C3\n", Options{}, "line 2: the text is not UTF-8"},
		{"not UTF-8 in JSON", "[{},\n{\"make\":\"\xeb\"}]", Options{}, "line 2: the text is not UTF-8"},
		{"unknown encoding", head, Options{Encoding: "klingon"}, `unknown encoding "klingon"`},
		{"open quote", head + "Fiat,\"Panda\nFiat,Uno\n", Options{}, "line 2: a quote is opened and not closed"},
		{"open quote before another", head + "Fiat,\"Panda\nFiat,\"Uno\"\n", Options{}, "line 2: a quote is opened and not closed"},
		{"long row", head + long, Options{}, "line 2: the row is longer than the limit"},
		{"long JSON row", "{}\n{\"make\":\"" + long + long + "\"}", Options{}, "line 2: the row is longer than the limit"},
		{"many rows", head + strings.Repeat("a\n", headerWindow) + strings.Repeat("\n", MaxRows), Options{}, "more rows than the limit"},
		{"wide row", head + strings.Repeat(",", MaxColumns), Options{}, "line 2: there are more columns"},
		{"deep JSON", strings.Repeat(`{"a":`, 40) + "1" + strings.Repeat("}", 40), Options{}, "line 1: objects or elements are nested deeper"},
		{"broken JSON line", "{\"make\":1}\n\n{make:2}\n", Options{}, "line 3: the JSON is broken"},
		{"cut JSON", "[{\"make\":1},\n{\"make\":2}", Options{}, "line 2: the JSON ends too soon"},
		{"two JSON lists", "[{\"make\":1}]\n[{\"make\":2}]", Options{}, "each must be a JSON object"},
		{"JSON after a comment", "// trims\n[{\"make\":1}]", Options{}, "the JSON comes after a comment"},
		{"JSON in a code fence", "\ufeff```json\n[{\"make\":1}]\n```\n", Options{}, "the JSON comes after a code fence"},
		{"no JSON rows", "[]", Options{}, "the file has no rows"},
		{"large when unzipped", huge.String(), Options{}, "larger than the limit of 512 MiB"},
		{"cut zip", zipped(t, "a.csv", head)[:40], Options{}, "damaged"},
		{"cut gzip", packed[:len(packed)-9], Options{}, "damaged"},
		{"zip without a table", zipped(t, "a.pdf", "x"), Options{}, "the zip holds no"},
		{"zip of several", zipped(t, "a.csv", head, "b.csv", head), Options{}, `--sheet "a.csv"`},
		{"several sheets", workbook(t, "Fiat", "Seat"), Options{}, `several tables, ["Fiat" "Seat"]`},
		{"missing sheet", workbook(t, "Fiat"), Options{Sheet: "Kia"}, `no sheet "Kia"`},
		{"old workbook", "\xd0\xcf\x11\xe0\xa1\xb1", Options{}, "save it as .xlsx"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			_, err := readAll(tt.content, tt.opts)
			if !errors.Is(err, vehicle.ErrInvalid) || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want an ErrInvalid with %q", err, tt.want)
			}
		})
	}
}

func TestFormattedEmptyRowsKeepTheLines(t *testing.T) {
	book := excelize.NewFile()
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	must(t, err, book.SetCellStyle("Sheet1", "A1", "B900", bold),
		book.SetSheetRow("Sheet1", "A2", &[]string{"make", "model"}), book.SetSheetRow("Sheet1", "A500", &[]string{"Fiat", "Panda"}))
	content, err := book.WriteToBuffer()
	must(t, err)
	if got, err := readAll(content.String(), Options{}); !slices.Equal(got, []string{"make¦model", "500: Fiat¦Panda"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

// Rows far past the part in which the row's element is sought are read too.
func TestLongXML(t *testing.T) {
	const row = "<ad><car><make>Fiat</make><model>Panda</model></car></ad>\n"
	count := 2 * xmlSample / len(row)
	got, err := readAll("<ads>"+strings.Repeat(row, count)+"<ad><car><make>Kia</make></car><car><make>Seat</make></car></ad></ads>", Options{})
	if err != nil || len(got) != count+2 || !strings.Contains(got[count+1], "holds 2 of <car>") {
		t.Errorf("got %d rows of %d, and %v", len(got)-1, count+1, err)
	}
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse.csv")
	must(t, os.WriteFile(path, nil, 0o600), os.Truncate(path, MaxFileBytes+1))
	if _, err := Open(path, Options{}); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Errorf("got %v, want the size limit", err)
	}
}

// Whatever encoding/csv writes comes back unchanged.
func TestAgreesWithEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("aé ,;\t|\"\n")
	for i := range 500 {
		var b strings.Builder
		w := csv.NewWriter(&b)
		w.Comma = rune(",;\t|"[i%4])
		cells := []string{"x", "", ""}
		for range 12 {
			cells[random.IntN(3)] += string(alphabet[random.IntN(len(alphabet))])
		}
		must(t, w.WriteAll([][]string{{"make", "model", "note"}, cells}))
		got, err := readAll(b.String(), Options{})
		if want := []string{"make¦model¦note", "2: " + strings.Join(cells, "¦")}; !slices.Equal(got, want) {
			t.Fatalf("%q gave %q, %v", b.String(), got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"make;model\n\"a\"\"\n\";b", `{"a":[{"make":{"b":[1]}}]}`, "{}\n[", "<a><b make='1'><model>2</model></b></a>", "PK\x03\x04"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := readAll(content, Options{}); err != nil && !errors.Is(err, vehicle.ErrInvalid) {
			t.Errorf("%v has no kind", err)
		}
	})
}

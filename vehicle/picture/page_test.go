package picture_test

import (
	"encoding/json"
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
)

var cell = regexp.MustCompile(`\S+(?: \S+)*`)

// layOut gives each run of words in a drawing of a page the box in which it stands. Two spaces end a run.
func layOut(page string) (lines []picture.Line) {
	for y, row := range strings.Split(page, "\n") {
		for _, at := range cell.FindAllStringIndex(row, -1) {
			lines = append(lines, picture.Line{Text: row[at[0]:at[1]], Box: image.Rect(12*at[0], 30*y, 12*at[1], 30*y+24)})
		}
	}
	return lines
}

func TestPages(t *testing.T) {
	march := vehicle.Period{From: "2019-03", To: "2019-03"}
	diesel := vehicle.Hints{
		Make: "Volkswagen", Model: "Golf", Year: 2019, Registered: march, Fuel: vehicle.Diesel, Seats: 5, Engine: vehicle.Engine{Size: 1598, Power: 85},
	}
	for _, c := range []struct {
		name, page string
		want       vehicle.Hints
	}{
		{"Italian", `
(A) FG123HK                          (D.1) VOLKSWAGEN
(B) 15.03.2019                       (D.2) AU AC4DDYAX0
(C.2.1) MUSTER                       (D.3) G0LF
(C.2.2) MERCEDES                     (P.1) 1598,00 (P.2) 085,00 (P.3) GASOLIO
(C.2.3) VIA LINDEN 4, 20121 MILANO   (S.1) 5`, diesel},
		{"French", `
A. AB-123-CD     B 15/03/2019
C.1  MUSTER
C.3  4 RUE LINDEN 75011
D.1  VOLKSWAGEN
D.3  GOLF
P.1  1598    P.2  85    P.3  GAZOLE    P.6  6
Q            S.1  5     S.2`, diesel},
		{"French, with codes lost and misread", `
A. AB-123-CD     815/03/2019
D.1  ERIKA MUSTER
D.3  GOLF
     1598    P.285    P.3  GAZOLE
Q            S.1  5     S.2`, diesel},
		{"British", `
B: Date of first registration     15 03 2019
D.1: Make                         VOLKSWAGEN
D.3: Model                        GOLF
P.1: Cylinder capacity (cc)       1598 CC
P.2: Max. net power (kW)          85
P.3: Type of fuel                 DIESEL
S.1: Number of seats, including driver  5
C.1.1  ERIKA MUSTER
Flat D3 Linden Court`, diesel},
		{"German, whose small codes were not read", `
Zulassungsbescheinigung Teil I    15.03.2019    0603    BXY00123       2    1    0085/03250    198
                                  M1            AC
                                  WVWZZZAUZKW012345
                                  VOLKSWAGEN, VW
                                  AU
                                  AC4DDYAX0

                                  FM5FM5A4
                                  GOLF                                 S.1 5
C.1.1 Name oder Firmenname        VOLKSWAGEN-VW
Muster                            Fz.z.Pers.bef.b. 8 Spl.
Erika                             Schraeghecklimousine
Lindenweg 4                       715/2007*2017/1347AG
03/2022                           EURO6
                                  Diesel                               B  23.04.2015
                                  0002        36AG          1598`, diesel},
		{"fields left blank beside the owner's", `
D.1  FIAT                     C.1.1  MUSTER
D.3                           Erika Muster
P.1      P.2  51    P.3    S.1`, vehicle.Hints{Make: "Fiat", Engine: vehicle.Engine{Power: 51}}},
		{"an advert", `
Erika Muster Cars
Used VolkswagenGolf 1.6 TDI from Muster
Mileage        Gearbox
84,000 km      Automatic
2019 Linden Road, Muster Town
Call Erika on 07700 900123
Ford Focus 2012, 150,000 km`, vehicle.Hints{
			Make: "Volkswagen", Model: "Golf", Fuel: vehicle.Diesel, Badge: "TDI", Engine: vehicle.Engine{Size: 1600},
			Transmission: vehicle.Automatic, Mileage: &vehicle.Distance{Value: 84000, Unit: vehicle.Kilometers},
		}},
		{"a certificate with no code read", "Fiat 500\n00800\ne3*2007/46*0064\n1.1", vehicle.Hints{}},
		{"an advert's stray numbers", "Fiat Panda\n20121\n4.8\n2016", vehicle.Hints{Make: "Fiat", Model: "Panda", Year: 2016}},
		{"a letter", "Leon Muster\nLindenweg 4 1234 Muster 5678\n121-CD\nErika Ford", vehicle.Hints{}},
		{"a sticker's other codes", "MFD BY HONDA 02/08\nTYPE 500\nV.I.N.:" + accord + " TYPE: MPV", vehicle.Hints{VIN: accord}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := scan(t, seeing(layOut(c.page)...), blank(t))
			loose := cmp.Options{cmpopts.IgnoreFields(vehicle.Hints{}, "Spans", "Words"), cmpopts.IgnoreFields(vehicle.Engine{}, "PowerHP")}
			if diff := cmp.Diff(c.want, got.Hints, loose); diff != "" {
				t.Errorf("from %q:\n%s", got.Text, diff)
			}
			all, err := json.Marshal(got)
			if private := regexp.MustCompile(`(?i)muster|er[i1]ka|mercedes|l[i1]nden|900123`).Find(all); private != nil || err != nil {
				t.Errorf("%s holds %q: %v", all, private, err)
			}
		})
	}
}

func TestAReaderWithoutBoxes(t *testing.T) {
	got := scan(t, seeing(picture.Line{Text: "C.1 Erika Muster\nD.1 FIAT\nD.3 FIAT PANDA\nP.2 51\nE 12345ABCDE6789X"}), blank(t))
	if got.Hints.Model != "Panda" || got.Hints.Engine.Power != 51 || got.Hints.VIN != "" || !slices.Equal(got.DoubtfulVINs, []string{"12345ABCDE6789X"}) {
		t.Errorf("got %+v", got)
	}
}

func TestADoubtfulVINStaysOutOfATitle(t *testing.T) {
	got := scan(t, seeing(picture.Line{Text: "VW Golf " + golf + " 1.6 TDI"}), blank(t))
	if strings.Contains(got.Text, golf) || got.Hints.Badge != "TDI" || !slices.Equal(got.DoubtfulVINs, []string{golf}) {
		t.Errorf("got %+v", got)
	}
}

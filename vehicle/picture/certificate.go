package picture

import (
	"regexp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// The member states print the same codes beside a certificate's fields, after
// Directive 1999/37/EC. The patterns below read rows, which have a tab between their cells.
const (
	// label is the words that some countries print after a code.
	label  = `(?:\pL{3}(?:[^\d\t]|cm3){0,45}\s*)?`
	date   = `\d\d?[-./ ]\d\d?[-./ ](?:19|20)\d\d`
	amount = `(?:[.,]\d\d?)?(?:[^\d.,*]|$)`
	words  = `([\pL\d][^\t]{0,59})`
)

// field is one thing that a certificate says about the car. The owner's fields are not listed, so they are never read.
type field struct {
	code string
	// pattern finds the code in a row, and captures its value.
	pattern *regexp.Regexp
	// unit follows the value in the description.
	unit string
}

var fields = []field{
	newField("D.1", `(?i:(?:make|marke|marque|marca|merk)\b:?\s*)?`+words, ""),
	newField("D.3", `(?i:(?:model[oe]?|handels\pL+|d.nomination commerciale|denomina\pL+ comm?ercial\pL*)(?::|\t| {1}:)\s*)?`+words, ""),
	newField("B", label+`(`+date+`)`, ""),
	newField("P.1", label+`0*([1-9]\d{2,3})`+amount, " cc"),
	newField("P.2", label+`0*([1-9]\d{1,2})`+amount, " kW"),
	newField("P.3", `(?i:(?:type of fuel|antriebsart|kraftstoff\pL*|brandstof)\b:?\s*)?(\pL{2}[^\t]{0,39})`, ""),
	newField("S.1", label+`0*([1-9])(?:\D|$)`, " seats"),
}

// newField allows for the ways in which a code is printed and misread: (P.1),
// P.1:, P,1, P1 and P.l. Before words, a code without its dot must stand alone
// in its cell, or the address "Flat D3 Ocean View" would be a model.
func newField(code, value, unit string) field {
	letter, digit, _ := strings.Cut(strings.Replace(code, "1", "[1Il]", 1), ".")
	printed := letter + `[.,] ?` + digit + `\)?[.:]?\s*`
	if strings.HasPrefix(code, "D") || code == "P.3" {
		printed = `(?:` + printed + `|` + letter + digit + `\)?\t)`
	} else {
		printed = `(?i:` + letter + `)[.,]?` + digit + `\)?[.:]?\s*`
	}
	return field{code, regexp.MustCompile(`(?:^|[\s(])` + printed + value), unit}
}

var (
	anyCode = regexp.MustCompile(`(?:^|[\s(])[CDFJOPSUV]\.\d(?:\.\d)?\b`)
	// hallmark is a certificate's heading, or the number of a type approval such as e1*2007/46*0623.
	hallmark = regexp.MustCompile(`(?i)^(?:zulassungsbescheinigung|certificat ?d.?immatriculation|carta ?di ?circolazione|permiso ?de ?circulaci|kentekenbewijs).{0,12}$|e\d\d?\*\d+/\d+`)
)

// isCertificate errs towards yes: read as an advert, a certificate's many numbers would give wrong facts.
func isCertificate(lines []Line) bool {
	codes := 0
	for _, l := range lines {
		codes += len(anyCode.FindAllString(l.Text, -1))
	}
	return codes >= 3 || slices.ContainsFunc(lines, func(l Line) bool { return hallmark.MatchString(l.Text) })
}

// printedVIN finds what stands in field E, which need not be a valid VIN.
var printedVIN = regexp.MustCompile(`(?:^|[\s(])E[).:\s]+([A-Z0-9]{15,19})\b`)

// readCertificate returns the car's name and its other fields, one a line with its code, and what stands for its VIN.
func readCertificate(lines []Line) (facts []string, number string) {
	// The German places come first, since a tiny 6 or 8 may have been read as the code B.
	rows := germanRows(lines)
	for _, row := range joinRows(lines) {
		rows = append(rows, mendCodes(row))
	}
	values := map[string]string{}
	for _, f := range fields {
		values[f.code] = f.find(rows)
	}
	values["B"] = strings.NewReplacer(" ", ".", "/", ".", "-", ".").Replace(values["B"])
	// Were a C ever misread as D, this would be the owner. So only a known make counts.
	values["D.1"] = parse(values["D.1"]).wordsFor(vehicle.FieldMake)
	// Many a model is entered with its make, and the two belong on one line.
	name := values["D.3"]
	if !strings.HasPrefix(strings.ToUpper(name), strings.ToUpper(values["D.1"])) {
		name = values["D.1"] + " " + name
	}
	if name = strings.TrimSpace(name); name != "" {
		facts = append(facts, mendNames(name))
	}
	for _, f := range fields {
		if value := values[f.code]; value != "" && !strings.HasPrefix(f.code, "D") {
			facts = append(facts, f.code+" "+value+f.unit)
		}
	}
	if found := printedVIN.FindStringSubmatch(strings.Join(rows, " | ")); found != nil {
		number = found[1]
	}
	return facts, number
}

var (
	eightForB       = regexp.MustCompile(`^8 ?(\d\d[-./]\d\d[-./]\d{4})`)
	sizeBeforePower = regexp.MustCompile(`^\d{3,4}\tP[.,]?2`)
)

// mendCodes restores a code that its place shows: no day has three digits, and P.1 stands just before P.2.
func mendCodes(row string) string {
	return sizeBeforePower.ReplaceAllString(eightForB.ReplaceAllString(row, "B $1"), "P.1 $0")
}

// nextCode finds where another field starts in a value, as it does when one is left blank.
var nextCode = regexp.MustCompile(`(?:^|\s)(?:\(?[A-Z]\.\d|\([A-Z]\)|E[.:]\s*(?:\w{17}|$))`)

func (f field) find(rows []string) string {
	for _, row := range rows {
		found := f.pattern.FindStringSubmatch(row)
		if found == nil {
			continue
		}
		if value := strings.TrimSpace(nextCode.Split(found[1], 2)[0]); value != "" {
			return value
		}
	}
	return ""
}

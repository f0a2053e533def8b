package vin

import (
	"archive/zip"
	_ "embed"
	"io/fs"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// vpicZip is made by internal/vingen from NHTSA's vPIC database. Its makers.txt
// has a line for each maker's code, with tabs between the code, the company,
// the make (if it has only one) and the files that hold its schemes. Those files
// have the format that europe.txt describes, with model years after each code:
//
//	scheme	1FT:2024-2024 1FD:2024-2025
//	model	Ford|F-150	*F1 *W[1-7]
//	size	3500	****[48D]
//
//go:embed vpic.zip
var vpicZip string

//go:embed europe.txt
var europeText string

// maker is what a world manufacturer identifier, the start of a VIN, stands for.
type maker struct {
	company string
	// make is empty for a maker of any make, and holds a slash between two.
	make string
	// american returns the schemes filed with NHTSA, and european our own.
	american, european func() []scheme
}

// scheme is what a maker's VINs meant in some model years.
type scheme struct {
	from, to int
	rules    func() *rules
}

// rules are a scheme's statements. The details count only where a model fits.
type rules struct {
	models, details []rule
	hasEngines      bool
}

// field is what a rule speaks of.
type field uint8

const (
	modelField field = iota
	yearField
	seriesField
	trimField
	badgeField
	bodyField
	doorsField
	fuelField
	sizeField
	cylindersField
	checkField
)

func fieldNamed(name string) field {
	i := slices.Index([]string{"model", "year", "series", "trim", "badge", "body", "doors", "fuel", "size", "cylinders", "check"}, name)
	if i < 0 {
		panic("vin: the embedded table has the unknown field " + name)
	}
	return field(i)
}

// rule says that the VINs which fit any of the patterns have a value for a field.
type rule struct {
	field           field
	value, patterns string
}

func (r *rule) givesSize() bool { return r.field == sizeField }

var makers = sync.OnceValue(loadMakers)

func loadMakers() map[string]*maker {
	archive := must(zip.NewReader(strings.NewReader(vpicZip), int64(len(vpicZip))))
	read := func(name string) string { return string(must(fs.ReadFile(archive, name))) }
	files := map[string]schemeFile{}
	for _, f := range archive.File {
		files[f.Name] = newSchemeFile(func() string { return read(f.Name) })
	}

	all := map[string]*maker{}
	europe := newSchemeFile(func() string { return europeText })
	add := func(code, company, makeName, fileNames string) {
		all[code] = &maker{
			company:  company,
			make:     makeName,
			european: func() []scheme { return europe()[code] },
			american: sync.OnceValue(func() (schemes []scheme) {
				for name := range strings.FieldsSeq(fileNames) {
					schemes = append(schemes, files[name]()[code]...)
				}
				return schemes
			}),
		}
	}
	filed := map[string]string{}
	for row := range rows(read("makers.txt")) {
		add(row[0], row[1], row[2], row[3])
		filed[row[0]] = row[3]
	}
	for row := range rows(europeText) {
		if row[0] == "maker" {
			for code := range strings.FieldsSeq(row[1]) {
				add(code, row[3], row[2], filed[code])
			}
		}
	}
	return all
}

// findMaker returns nil for a code that we do not know. A small maker shares a
// code that ends in 9, and is told apart by positions 12 to 14.
func findMaker(vin string) *maker {
	if vin[2] == '9' {
		if m := makers()[vin[:3]+vin[11:14]]; m != nil {
			return m
		}
	}
	return makers()[vin[:3]]
}

// schemeFile returns a file's schemes by maker's code.
type schemeFile func() map[string][]scheme

// newSchemeFile reads a file when it is first needed, and each scheme's rules
// when they are, so that one VIN costs a small part of the table.
func newSchemeFile(read func() string) schemeFile {
	return sync.OnceValue(func() map[string][]scheme {
		byCode := map[string][]scheme{}
		for _, text := range strings.Split("\n"+read(), "\nscheme\t")[1:] {
			heading, body, _ := strings.Cut(text, "\n")
			rules := sync.OnceValue(func() *rules { return parseRules(body) })
			for use := range strings.FieldsSeq(heading) {
				code, years, _ := strings.Cut(use, ":")
				from, to, _ := strings.Cut(years, "-")
				byCode[code] = append(byCode[code], scheme{number(from), number(to), rules})
			}
		}
		return byCode
	})
}

func parseRules(text string) *rules {
	var result rules
	for row := range rows(text) {
		if row[0] == "maker" {
			continue
		}
		r := rule{fieldNamed(row[0]), row[1], row[2]}
		if r.field == modelField {
			result.models = append(result.models, r)
		} else {
			result.details = append(result.details, r)
		}
		result.hasEngines = result.hasEngines || r.givesSize()
	}
	result.details = slices.Clone(result.details) // without spare capacity, since it is kept
	return &result
}

// rows yields the first four cells of each line that is not empty or a comment.
func rows(text string) iter.Seq[[4]string] {
	return func(yield func([4]string) bool) {
		for line := range strings.SplitSeq(text, "\n") {
			if line = strings.TrimSuffix(line, "\r"); line == "" || line[0] == '#' {
				continue
			}
			var row [4]string
			for i := range row {
				row[i], line, _ = strings.Cut(line, "\t")
			}
			if !yield(row) {
				return
			}
		}
	}
}

// number reads a number of the table, where nothing means unknown.
func number(text string) int {
	if text == "" {
		return 0
	}
	return must(strconv.Atoi(text))
}

// must is for reading the embedded table, all of which the tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic("vin: the embedded table is damaged: " + err.Error())
	}
	return value
}

package feed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// name finds make and model in the title or the VIN, for a file without their columns.
func (r *rowReader) name(v *vehicle.Vehicle) {
	if model, ok := strings.CutPrefix(v.Model, v.Make+" "); ok && column.Key(r.columns.Header(r.cells, column.Model)) == "handelsbenaming" {
		v.Model = model // the Dutch register repeats some makes there
	}
	if r.columns.Has(column.Make) && r.columns.Has(column.Model) {
		return
	}
	title := column.Join(v.Make, v.Model, cmp.Or(r.text(column.Title), r.text(column.Description)))
	hints, err := r.parser.Parse(title)
	source := "description"
	if maker, model := r.matched.Names(r.cells); hints.Model == "" && model != "" {
		hints.Make, hints.Model, err = maker, model, nil
	}
	if i := slices.IndexFunc(hints.Spans, func(s vehicle.Span) bool { return s.Field == vehicle.FieldModel }); i > 0 && title == v.Model {
		// The one column has the make before the model, and perhaps the version after it.
		v.Model, v.Trim = hints.Model, cmp.Or(v.Trim, strings.TrimSpace(title[hints.Spans[i].End:]))
	}
	if (err != nil || hints.Model == "") && r.opts.DecodeVIN != nil {
		hints, source = r.opts.DecodeVIN(r.vin()), "VIN"
		for name, said := range map[string]string{"make": v.Make, "model": v.Model} {
			if said == "" {
				r.namedByVIN = append(r.namedByVIN, name)
			}
		}
	}
	v.Make, v.Model = cmp.Or(v.Make, hints.Make), cmp.Or(v.Model, hints.Model)
	r.notef("the file lacks a column for make or model, so the %s names the car", source)
}

// nameVersion finds the trim of a row that has no cell for it.
func (r *rowReader) nameVersion(v *vehicle.Vehicle) {
	if style := r.text(column.Style); style != "" && v.Trim == "" {
		if v.Trim = style; strings.ContainsAny(style, "*|") || strings.HasPrefix(style, v.Model+" ") { // as a title may be written
			v.Trim, _ = r.afterNames(style, v)
		}
	} else if style != "" && style != v.Trim {
		keep(v, "style", style)
	}
	if v.Trim == "" {
		v.Trim, v.Finish = v.Finish, ""
	}
	title := r.text(column.Title)
	if description := r.text(column.Description); title == "" && len(description) <= column.ProseBytes {
		title = description
	}
	if v.Trim == "" && title != "" {
		v.Trim = r.versionIn(title, v)
	}
}

// afterVersion is where a title turns to something else, as in "1.2 Lounge - one owner".
var afterVersion = regexp.MustCompile(`\s[-–—/]+\s|[|*!;•]|[,.]\s`)

// ofVersions are the fields that a version's name is made of.
var ofVersions = []vehicle.Field{
	vehicle.FieldEngineSize, vehicle.FieldPower, vehicle.FieldBadge, vehicle.FieldVariant, vehicle.FieldFinish,
	vehicle.FieldFuel, vehicle.FieldTransmission, vehicle.FieldDrive, vehicle.FieldBody, vehicle.FieldDoors, vehicle.FieldBattery,
}

// versionIn returns the words of a title that name the version: those after the
// make and model, up to the year, the mileage or the sales talk. It is "" if there are none.
func (r *rowReader) versionIn(title string, v *vehicle.Vehicle) string {
	names := v.Make + " " + v.Model + " "
	rest, namesCar := r.afterNames(title, v)
	said, _ := r.parser.Parse(names + rest) // a title that is too long says nothing
	from, to := 0, 0
	for _, span := range said.Spans {
		if span.End -= len(names); span.End <= 0 {
			continue
		}
		if span.Field == vehicle.FieldModel || slices.Contains(ofVersions, span.Field) {
			to = span.End
			continue
		}
		if to > 0 {
			break
		}
		from = span.End
	}
	// A name that the reader does not know is still the version, when it is all that follows the car's in a title.
	left, unknown := strings.Fields(rest[max(from, to):]), strings.Fields(strings.Join(said.Words, " "))
	isKnown := func(word string) bool { return !slices.Contains(unknown, word) }
	if namesCar && r.text(column.Title) != "" && len(left) <= 3 && !slices.ContainsFunc(left, isKnown) {
		to = len(rest)
	}
	return strings.Trim(rest[min(from, to):to], " ,")
}

// afterNames returns what follows the car's make and model in a text, up to any break, and whether it names either.
func (r *rowReader) afterNames(text string, v *vehicle.Vehicle) (rest string, namesCar bool) {
	start, namesCar := afterWords(text, v.Model)
	if !namesCar {
		start, namesCar = afterWords(text, v.Make)
	}
	if !namesCar { // it may have another spelling of the make
		if said, _ := r.parser.Parse(text); len(said.Spans) > 0 && said.Spans[0].Field == vehicle.FieldMake {
			start, namesCar = said.Spans[0].End, true
		}
	}
	rest = strings.TrimLeft(text[start:], " ,:-–—|")
	if at := afterVersion.FindStringIndex(rest); at != nil {
		rest = rest[:at[0]]
	}
	return strings.TrimSpace(rest), namesCar
}

// afterWords returns where a name ends in a text, whatever its case and punctuation.
func afterWords(text, name string) (end int, found bool) {
	list, wanted := token.Of(text), token.Fold(name)
	for from := range list.Tokens {
		for to := from + 1; to <= len(list.Tokens) && len(list.Folded(from, to)) <= len(wanted); to++ {
			if string(list.Folded(from, to)) == wanted && (to == len(list.Tokens) || list.Tokens[to].Gap != token.Glued) {
				return int(list.Tokens[to-1].End), true
			}
		}
	}
	return 0, false
}

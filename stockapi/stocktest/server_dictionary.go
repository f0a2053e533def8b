package stocktest

import (
	"net/http"
	"slices"
	"strings"
)

// dictionaries has each one's path and its keys, some with a label, by the field that holds them.
// The API publishes few keys, so most are a guess.
func dictionaries() map[string]struct{ path, entries string } {
	return map[string]struct{ path, entries string }{
		"colorBase":    {"colors", "BLACK:Nero WHITE:Bianco GREY:Grigio BLUE:Blu RED:Rosso GREEN:Verde PINK:Rosa"},
		"status":       {"vehiclestatuses", "FREE RESERVED SOLD"},
		"body":         {"{class}/bodies", "SEDAN:Berlina HATCHBACK SUV ESTATE_CAR COUPE CONVERTIBLE:Cabrio VAN:Furgone MINIVAN:Monovolume PICKUP"},
		"fuel":         {"{class}/fuels", "PETROL:Benzina DIESEL:Diesel ELECTRIC:Elettrica HYBRID:Ibrida PLUG_IN_HYBRID LPG:GPL METHANE:Metano HYDROGEN:Idrogeno"},
		"gearbox":      {"{class}/gears", "MANUAL:Manuale AUTOMATIC:Automatico SEMI_AUTOMATIC CVT"},
		"wheelFormula": {"wheelformula", "FRONT RWD PERMANENT_4WD INSERTABLE_4WD"},
	}
}

func dictionaryRoutes() (routes []route) {
	for field, dictionary := range dictionaries() {
		routes = append(routes, route{"GET /refdata/" + dictionary.path, "", func(r *http.Request) reply {
			if !slices.Contains([]string{"", "CAR", "LCV"}, r.PathValue("class")) {
				return refuse(http.StatusBadRequest, "vehicleClass")
			}
			return ok(record{"values": entriesOf(field)})
		}})
	}
	return routes
}

func entriesOf(field string) (entries []record) {
	for entry := range strings.FieldsSeq(dictionaries()[field].entries) {
		name, label, _ := strings.Cut(entry, ":")
		entries = append(entries, record{"name": name, "description": unlessZero(label, label)})
	}
	return entries
}

// isListed reports whether a field's value is an entry of its dictionary.
func isListed(field string, value any) bool {
	return slices.ContainsFunc(entriesOf(field), func(entry record) bool { return entry["name"] == text(value, "name") })
}

package starter

import (
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// The countries that see one region's cars alone.
const (
	europeanCountries = "ad al at ba be bg ch cy cz de dk ee es fi fr gr hr hu ie is it li lt lu lv mc md me mk mt nl no pl pt ro rs se si sk sm ua uk"
	americanCountries = "ca pr us"
)

// source decides which cars a scope sees, and under which names. It reads a region when a scope first needs it.
type source struct {
	europe, america func() *region
}

// regions returns the regions that a country sees, with the one that takes precedence first.
func (s *source) regions(country string) []*region {
	switch {
	case hasWord(europeanCountries, country):
		return []*region{s.europe()}
	case hasWord(americanCountries, country):
		return []*region{s.america()}
	}
	return []*region{s.europe(), s.america()}
}

func hasWord(words, word string) bool {
	for each := range strings.FieldsSeq(words) {
		if each == word {
			return true
		}
	}
	return false
}

func (s *source) Makes(scope vehicle.Scope) (makes []vehicle.Make) {
	for _, r := range s.regions(scope.Country) {
		for name := range r.byMake {
			for g := range r.listed(scope, name) {
				makes = append(makes, vehicle.Make{Name: g.called(scope.Country, g.makeName)})
				break
			}
		}
	}
	return makes
}

func (s *source) Models(scope vehicle.Scope, of vehicle.Make) (models []vehicle.Model) {
	for _, r := range s.regions(scope.Country) {
		for g := range r.listed(scope, of.Name) {
			models = append(models, vehicle.Model{
				Make: vehicle.Make{Name: g.called(scope.Country, g.makeName)},
				Name: g.called(scope.Country, g.model),
			})
		}
	}
	return models
}

// Trims leaves out a second region's row if the first had the model in all its
// years. Both Golfs in one list would be rivals that no text tells apart.
func (s *source) Trims(scope vehicle.Scope, of vehicle.Model) (trims []vehicle.Trim) {
	var covered []years
	for _, r := range s.regions(scope.Country) {
		taken := covered
		for g := range r.listed(scope, of.Make.Name) {
			if !strings.EqualFold(g.called(scope.Country, g.model), of.Name) {
				continue
			}
			covered = append(covered, g.years)
			for _, row := range g.rows() {
				if serves(row.Class, scope.Class) && !(years{row.YearFrom, row.YearTo}).coveredBy(taken) {
					trims = append(trims, g.localized(scope.Country, row))
				}
			}
		}
	}
	return trims
}

// Find looks beyond the cars that the country lists, since stock keeps ids and cars cross borders.
func (s *source) Find(scope vehicle.Scope, ref vehicle.TrimRef) []vehicle.Trim {
	if ref.Provider != "" && ref.Provider != provider {
		return nil
	}
	home := s.europe
	if strings.HasPrefix(ref.ID, americanPrefix+"-") {
		home = s.america
	}
	for g := range home().withID(ref.ID) {
		rows := g.rows()
		for i := range rows {
			if rows[i].ID == ref.ID && serves(rows[i].Class, scope.Class) {
				return []vehicle.Trim{g.localized(scope.Country, rows[i])}
			}
		}
	}
	return nil
}

func serves(class, wanted vehicle.Class) bool { return class == "" || class == wanted }

// soldIn reports whether a country lists the generation.
func (g *generation) soldIn(country string) bool {
	return (g.onlyIn == "" || hasWord(g.onlyIn, country)) && !hasWord(g.notIn, country)
}

// called returns a name as a country has it.
func (g *generation) called(country, name string) string {
	for _, r := range g.renamings {
		if r.country == country {
			name = strings.ReplaceAll(name, r.from, r.to)
		}
	}
	return name
}

// localized returns a row under a country's names. Its id is the same everywhere.
func (g *generation) localized(country string, row vehicle.Trim) vehicle.Trim {
	row.Make, row.Model, row.Name = g.called(country, row.Make), g.called(country, row.Model), g.called(country, row.Name)
	return row
}

package starter

import (
	"embed"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

//go:embed data
var files embed.FS

// americanPrefix begins the ids of America's rows. Europe's have none.
const americanPrefix = "us"

// rules are a region's conventions. A make's or a generation's options may change its words.
type rules struct {
	idPrefix string
	// metricHP is how many metric horsepower make one of the region's.
	metricHP float64
	// countsTailgate is whether a hatchback has five doors. Americans say four or five, so it is left unknown.
	countsTailgate bool
	// These go into a row's name, unless they are empty because the thing goes without saying.
	manualWord, autoWord, awdWord string
}

func europeanRules() rules {
	return rules{metricHP: 1, countsTailgate: true, autoWord: "Automatic", awdWord: "4x4"}
}

func americanRules() rules {
	return rules{idPrefix: americanPrefix, metricHP: 1.01387, manualWord: "Manual", awdWord: "AWD"}
}

// region is the outline of a directory of data: its generations, with their engines still unread.
type region struct {
	// byMake has a make's generations under each of its names, in upper case.
	byMake map[string][]*generation
	// byID has them by what their rows' ids begin with.
	byID map[string][]*generation
}

func readRegion(dir string, conventions rules) (*region, error) {
	entries, err := files.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	r := &region{byMake: map[string][]*generation{}, byID: map[string][]*generation{}}
	for _, entry := range entries {
		name := dir + "/" + entry.Name()
		text, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		generations, err := readOutline(string(text), conventions)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, g := range generations {
			r.add(g)
		}
	}
	return r, nil
}

func (r *region) add(g *generation) {
	r.byID[g.id] = append(r.byID[g.id], g)
	names := []string{g.makeName}
	for _, renamed := range g.renamings {
		if renamed.from == g.makeName {
			names = append(names, renamed.to)
		}
	}
	for _, name := range names {
		key := strings.ToUpper(name)
		r.byMake[key] = append(r.byMake[key], g)
	}
}

// listed yields the generations that a scope sees under a make's name.
func (r *region) listed(scope vehicle.Scope, makeName string) iter.Seq[*generation] {
	return func(yield func(*generation) bool) {
		for _, g := range r.byMake[strings.ToUpper(makeName)] {
			hasClass := slices.ContainsFunc(g.bodies, func(b body) bool { return serves(g.class(b.style), scope.Class) })
			if hasClass && g.soldIn(scope.Country) && strings.EqualFold(g.called(scope.Country, g.makeName), makeName) && !yield(g) {
				return
			}
		}
	}
}

// withID yields the generations that may have a row with the id.
func (r *region) withID(id string) iter.Seq[*generation] {
	const longestGenerationID = 100
	return func(yield func(*generation) bool) {
		for end := range min(len(id), longestGenerationID) {
			if id[end] != '-' {
				continue
			}
			for _, g := range r.byID[id[:end]] {
				if !yield(g) {
					return
				}
			}
		}
	}
}

// Package starter is the catalogue that needs no set-up. It links no file reader.
//
//	matcher, err := match.New(starter.Catalog(), nil)
//
// The data is model-written and checked against official lists and adverts;
// docs/starter.md says how well it agrees.
package starter

import (
	"sync"

	"github.com/trimline-go/trimline/internal/matching/inmemory"
	"github.com/trimline-go/trimline/match"
)

const provider = "starter"

// Catalog returns the cars and vans commonly traded in Europe and in the United
// States, from 2000 on, with the commonest of the 1990s. It is the same for every
// tenant, is safe for concurrent use and is also a [match.TrimFinder].
//
// A scope's country chooses the cars and their names: a Vauxhall in Britain, an
// F-150 in America. With no country, or one outside Europe and North America, it
// has Europe's cars, and America's for the models and years that Europe lacks.
//
// A row is one body, engine, gearbox and drive, and stands for every finish. Its
// provider is "starter". The contents may improve between releases, but an id
// stays, and is found in every country.
//
// A model's rows are read when they are first asked for.
func Catalog() match.Catalog { return shared() }

var shared = sync.OnceValue(newCatalog)

func newCatalog() *inmemory.Catalog {
	held := inmemory.Of(&source{
		europe:  sync.OnceValue(func() *region { return must(readRegion("data/europe", europeanRules())) }),
		america: sync.OnceValue(func() *region { return must(readRegion("data/america", americanRules())) }),
	})
	return &held
}

// must panics on a fault in the data, which is embedded and which the tests read in full.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

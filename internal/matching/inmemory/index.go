package inmemory

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/vehicle"
)

// Index is the trims of one file or slice. It never changes once built.
type Index struct {
	makes map[string]*maker
	// ids leads from a provider and an id to the model that holds the trim.
	ids map[string]map[string]*model
}

type maker struct {
	name   string
	models map[string]*model
}

// model keeps its trims in the order cars, either class, vans, so that each
// class is one run of the slice.
type model struct {
	make, name string
	trims      []vehicle.Trim
	cars, vans int // how many trims serve that class alone
}

// key is the form in which names are compared.
func key(name string) string { return strings.ToUpper(name) }

func (m *model) of(class vehicle.Class) []vehicle.Trim {
	if class == vehicle.ClassLCV {
		return m.trims[m.cars:]
	}
	return m.trims[:len(m.trims)-m.vans]
}

// Makes implements [Source].
func (x *Index) Makes(scope vehicle.Scope) []vehicle.Make {
	var makes []vehicle.Make
	for _, maker := range x.makes {
		for _, m := range maker.models {
			if len(m.of(scope.Class)) > 0 {
				makes = append(makes, vehicle.Make{Name: maker.name})
				break
			}
		}
	}
	return makes
}

// Models implements [Source].
func (x *Index) Models(scope vehicle.Scope, of vehicle.Make) []vehicle.Model {
	maker := x.makes[key(of.Name)]
	if maker == nil {
		return nil
	}
	var models []vehicle.Model
	for _, m := range maker.models {
		if len(m.of(scope.Class)) > 0 {
			models = append(models, vehicle.Model{Make: vehicle.Make{Name: m.make}, Name: m.name})
		}
	}
	return models
}

// Trims implements [Source].
func (x *Index) Trims(scope vehicle.Scope, of vehicle.Model) []vehicle.Trim {
	if maker := x.makes[key(of.Make.Name)]; maker != nil {
		if m := maker.models[key(of.Name)]; m != nil {
			return m.of(scope.Class)
		}
	}
	return nil
}

// Find implements [Source].
func (x *Index) Find(scope vehicle.Scope, ref vehicle.TrimRef) []vehicle.Trim {
	var found []vehicle.Trim
	for provider, ids := range x.ids {
		m := ids[ref.ID]
		if m == nil || ref.Provider != "" && ref.Provider != provider {
			continue
		}
		if t := m.trim(vehicle.TrimRef{Provider: provider, ID: ref.ID}); t.Class == "" || t.Class == scope.Class {
			found = append(found, t)
		}
	}
	return found
}

// clash returns a reference that stands for another trim in the other source.
func (x *Index) clash(other Source, country string) (vehicle.TrimRef, bool) {
	for provider, ids := range x.ids {
		for id, m := range ids {
			ref := vehicle.TrimRef{Provider: provider, ID: id}
			for _, class := range []vehicle.Class{vehicle.ClassCar, vehicle.ClassLCV} {
				if theirs := other.Find(vehicle.Scope{Country: country, Class: class}, ref); len(theirs) > 0 && theirs[0] != m.trim(ref) {
					return ref, true
				}
			}
		}
	}
	return vehicle.TrimRef{}, false
}

// trim returns a trim that the model is known to hold.
func (m *model) trim(ref vehicle.TrimRef) vehicle.Trim {
	return m.trims[slices.IndexFunc(m.trims, func(t vehicle.Trim) bool { return t.Ref() == ref })]
}

// Builder makes an index. Files list a model's trims together, so it gathers
// each run in one reused buffer and then allocates just what the run needs.
type Builder struct {
	index *Index
	last  *model
	run   []vehicle.Trim
	// expected is about how many trims will come, or 0. Growing the map of ids takes a fifth of a load.
	expected int
}

// NewBuilder returns a builder for about that many trims, or 0 if it is not known.
func NewBuilder(expected int) *Builder {
	return &Builder{index: &Index{makes: map[string]*maker{}, ids: map[string]map[string]*model{}}, expected: expected}
}

// Add files a trim, or says why it cannot.
func (b *Builder) Add(t vehicle.Trim) error {
	switch {
	case t.Make == "":
		return errors.New("the make is empty")
	case t.Model == "":
		return errors.New("the model is empty")
	case t.ID == "":
		return errors.New("the id is empty")
	case t.Class != "" && t.Class != vehicle.ClassCar && t.Class != vehicle.ClassLCV:
		return fmt.Errorf("the class %.40q is neither car nor lcv", t.Class)
	}
	ids := b.index.ids[t.Provider]
	if ids == nil {
		ids = make(map[string]*model, b.expected)
		b.index.ids[t.Provider], b.expected = ids, 0
	} else if ids[t.ID] != nil {
		return fmt.Errorf("the id %.80q is used twice", t.ID)
	}
	if b.last == nil || b.last.make != t.Make || b.last.name != t.Model {
		b.flush()
		b.last = b.model(t.Make, t.Model)
	}
	t.Make, t.Model = b.last.make, b.last.name
	b.run = append(b.run, t)
	ids[t.ID] = b.last
	return nil
}

// Has reports whether a trim was added.
func (b *Builder) Has(ref vehicle.TrimRef) bool { return b.index.ids[ref.Provider][ref.ID] != nil }

// model finds or starts a model. The first spelling of a name is kept.
func (b *Builder) model(makeName, name string) *model {
	mk := b.index.makes[key(makeName)]
	if mk == nil {
		mk = &maker{name: strings.Clone(makeName), models: map[string]*model{}}
		b.index.makes[key(mk.name)] = mk
	}
	m := mk.models[key(name)]
	if m == nil {
		m = &model{make: mk.name, name: strings.Clone(name)}
		mk.models[key(m.name)] = m
	}
	return m
}

func (b *Builder) flush() {
	if b.last != nil {
		b.last.trims = append(b.last.trims, b.run...)
		b.run = b.run[:0]
	}
}

// Index ends the building.
func (b *Builder) Index() *Index {
	b.flush()
	for _, maker := range b.index.makes {
		for _, m := range maker.models {
			m.sortByClass()
		}
	}
	return b.index
}

func (m *model) sortByClass() {
	for i := range m.trims {
		switch m.trims[i].Class {
		case vehicle.ClassCar:
			m.cars++
		case vehicle.ClassLCV:
			m.vans++
		}
	}
	if m.cars+m.vans > 0 {
		order := []vehicle.Class{vehicle.ClassCar, "", vehicle.ClassLCV}
		slices.SortStableFunc(m.trims, func(a, b vehicle.Trim) int {
			return slices.Index(order, a.Class) - slices.Index(order, b.Class)
		})
	}
}

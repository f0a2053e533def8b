package match

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lithammer/fuzzysearch/fuzzy"

	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

const defaultCompletions, maxCompletions = 10, 100

// CompleteRequest is what has been typed so far.
type CompleteRequest struct {
	Scope vehicle.Scope
	Text  string
	// Level, when set, keeps only makes, models or trims.
	Level vehicle.Field
	// Limit defaults to 10 and may be up to 100.
	Limit int
}

// Completion is one way to go on.
type Completion struct {
	Level vehicle.Field `json:"level"`
	// Text names the make, the model or the trim in full.
	Text string `json:"text"`
	// Line is what the input box should hold once this is picked. It keeps the words that
	// Text does not stand for: "2018 golf tdi" becomes "2018 Volkswagen Golf 1.6 TDI 115 hp".
	Line  string `json:"line"`
	Make  string `json:"make"`
	Model string `json:"model,omitempty"`
	// Trim is set at the trim level.
	Trim *vehicle.Trim `json:"trim,omitempty"`
}

// completer gathers the completions of one request.
type completer struct {
	*search
	CompleteRequest
	found []Completion
	// begun are the trims whose names start with what was typed in place of a model.
	begun []*vehicle.Trim
	// nameStart is the byte at which the half-typed make or model starts, if there is one.
	nameStart int
}

// Complete offers makes, models or trims for a half-typed description, the
// likeliest first. It forgives a typo, and letters that were left out, as in "gr cherok".
func (m *Matcher) Complete(ctx context.Context, req CompleteRequest) ([]Completion, error) {
	switch {
	case req.Limit < 0 || req.Limit > maxCompletions:
		return nil, fmt.Errorf("%w: the limit is %d; the range is 1 to %d", vehicle.ErrInvalid, req.Limit, maxCompletions)
	case !slices.Contains([]vehicle.Field{"", vehicle.FieldMake, vehicle.FieldModel, vehicle.FieldTrim}, req.Level):
		return nil, fmt.Errorf("%w: unknown level %.40q; use make, model or trim", vehicle.ErrInvalid, req.Level)
	}
	s, err := m.begin(ctx, req.Scope)
	if err != nil {
		return nil, err
	}
	defer s.done()
	if err := s.checkText(req.Text); err != nil {
		return nil, err
	}
	if err := s.Read(ctx, &resolve.Request{Text: req.Text}); err != nil {
		return nil, err
	}
	req.Limit = cmp.Or(req.Limit, defaultCompletions)
	c := completer{search: s, CompleteRequest: req, found: make([]Completion, 0, req.Limit), nameStart: len(req.Text)}
	for _, add := range []func(context.Context) error{c.addMakes, c.addModels, c.addTrims} {
		if err := add(ctx); err != nil {
			return nil, err
		}
	}
	c.addLines()
	return c.found, nil
}

func (c *completer) wants(level vehicle.Field) bool {
	return len(c.found) < c.Limit && (c.Level == "" || c.Level == level)
}

// typed returns the folded text from a token on.
func (c *completer) typed(from int) []byte {
	if r := &c.Reader; from < len(r.Tokens) {
		return r.Folded(from, len(r.Tokens))
	}
	return nil
}

// afterYear returns the token at which a name starts, if no make has been read.
func (c *completer) afterYear() int {
	if r := &c.Reader; len(r.Tokens) > 1 && r.Tokens[0].Value == r.Year && r.Year != 0 {
		return 1
	}
	return 0
}

// takeAsName notes that the text from a token on is the name that is being typed.
func (c *completer) takeAsName(from int) {
	if r := &c.Reader; from < len(r.Tokens) {
		c.nameStart = min(c.nameStart, int(r.Tokens[from].Start))
	}
}

// isOpen reports whether the last word may not be finished yet.
func (c *completer) isOpen() bool {
	tokens := c.Reader.Tokens
	return len(tokens) > 0 && int(tokens[len(tokens)-1].End) == len(c.Text)
}

func (c *completer) addMakes(ctx context.Context) error {
	mk := c.Place.Make
	if !c.wants(vehicle.FieldMake) || c.Level == "" && mk != nil && c.Reader.MakeEnd() > 0 {
		return nil
	}
	makes, err := c.Index.Makes(ctx)
	if err != nil {
		return err
	}
	found := startingWith(c.typed(c.afterYear()), makes.All, func(m *index.Make) string { return m.Folded })
	if len(found) > 0 {
		c.takeAsName(c.afterYear())
	} else if mk != nil && c.Level != "" {
		found = append(found, mk) // by an alias
	}
	for _, mk := range first(c.popular.makes(found), c.Limit) {
		c.found = append(c.found, Completion{Level: vehicle.FieldMake, Text: mk.Text, Make: mk.Text})
	}
	return nil
}

func (c *completer) addModels(ctx context.Context) (err error) {
	r, settled := &c.Reader, c.Place.Family
	if !c.wants(vehicle.FieldModel) && (settled != nil || !c.wants(vehicle.FieldTrim)) || c.Level == "" && settled != nil && !c.isOpen() {
		return nil
	}
	if c.Level == "" && settled != nil && r.NameEnd() < len(r.Tokens) {
		return c.addLongerModels(ctx)
	}
	families, found, err := c.modelsBegun(ctx, c.Found)
	if len(found) == 0 && settled == nil && c.Vans != nil && err == nil {
		_, found, err = c.modelsBegun(ctx, c.Vans())
	}
	if len(found) == 0 && settled != nil {
		found = append(found, settled) // by an alias
	}
	if len(found) == 0 && err == nil && c.Place.Make != nil && r.MakeEnd() > 0 {
		found, err = c.withTrimsBegun(ctx, families)
		c.takeAsName(r.MakeEnd())
	}
	for _, f := range first(c.popular.families(found), c.Limit) {
		c.addModel(f)
	}
	return err
}

func (c *completer) addModel(f *index.Family) {
	if c.wants(vehicle.FieldModel) {
		c.found = append(c.found, Completion{Level: vehicle.FieldModel, Text: f.Of.Text + " " + f.Text, Make: f.Of.Text, Model: f.Text})
	}
}

// addLongerModels adds the models whose names go on as the text does after a whole name: "Range Rover Sp".
func (c *completer) addLongerModels(ctx context.Context) error {
	families, err := c.Found.Families(ctx, c.Place.Make)
	typed := string(c.typed(cmp.Or(c.Reader.MakeEnd(), c.afterYear())))
	for _, f := range withMembers(families) {
		if strings.HasPrefix(f.Folded, typed) {
			c.addModel(f)
		}
	}
	return err
}

func withMembers(families []*index.Family) []*index.Family {
	named := slices.Clip(families)
	for _, f := range families {
		named = append(named, f.Members...)
	}
	return named
}

// modelsBegun returns the models of the make that was typed, or of all, and those of them whose names the text begins.
func (c *completer) modelsBegun(ctx context.Context, in *index.Index) (all, found []*index.Family, _ error) {
	r := &c.Reader
	makes, err := in.Makes(ctx)
	switch {
	case err != nil || len(r.Tokens) == 0:
	case r.MakeEnd() == 0:
		all, err = in.AllFamilies(ctx)
	case in == c.Found && c.Place.Make != nil: // which may be a related make
		all, err = in.Families(ctx, c.Place.Make)
	case makes.Of(r.Make) != nil:
		all, err = in.Families(ctx, makes.Of(r.Make))
	}
	from := cmp.Or(r.MakeEnd(), c.afterYear())
	if found = startingWith(c.typed(from), withMembers(all), func(f *index.Family) string { return f.Folded }); len(found) > 0 {
		c.takeAsName(from)
	}
	return all, found, err
}

// withTrimsBegun returns the models that have a trim whose name starts with what
// follows the make, as the 3 Series has for "bmw 32", and notes those trims.
func (c *completer) withTrimsBegun(ctx context.Context, families []*index.Family) (found []*index.Family, _ error) {
	typed := c.typed(c.Reader.MakeEnd())
	loaded, err := c.Found.AllTrims(ctx, nil, families)
	for i, f := range loaded {
		before, name := len(c.begun), &c.Spare.List
		for _, row := range f.Rows {
			if text := row.Trim.Name; text == "" || len(typed) > 0 && !bytes.EqualFold([]byte(text[:1]), typed[:1]) {
				continue // without the cost of splitting it
			}
			if name.Split(row.Trim.Name); len(name.Tokens) > 0 && bytes.HasPrefix(name.Folded(0, len(name.Tokens)), typed) {
				c.begun = append(c.begun, row.Trim)
			}
		}
		if len(c.begun) > before {
			found = append(found, families[i])
		}
	}
	return found, err
}

func (c *completer) addTrims(ctx context.Context) error {
	if !c.wants(vehicle.FieldTrim) || c.Place.Family == nil {
		for _, t := range c.begun {
			c.addTrim(t)
		}
		return nil
	}
	r := &c.Reader
	last := len(r.Tokens) - 1
	var stump string
	if c.isOpen() && last >= r.NameEnd() {
		stump = string(r.Folded(last, last+1))
	}
	if err := c.Load(ctx); err != nil {
		return err
	}
	c.Rank(&resolve.Request{Stump: stump, Shown: c.Limit})
	for _, car := range c.Ranker.Cars {
		c.addTrim(car.Row.Trim)
	}
	return nil
}

func (c *completer) addTrim(t *vehicle.Trim) {
	if !c.wants(vehicle.FieldTrim) {
		return
	}
	text := t.Make + " " + t.Model + " " + strings.TrimPrefix(t.Name, t.Model+" ")
	if !slices.ContainsFunc(c.found, func(earlier Completion) bool { return earlier.Text == text }) {
		c.found = append(c.found, Completion{Level: vehicle.FieldTrim, Text: text, Make: t.Make, Model: t.Model, Trim: new(*t)})
	}
}

// startingWith returns the items whose name starts with what was typed. Failing that it
// returns those that start one slip from it, and failing that those that it is short for.
func startingWith[T *index.Make | *index.Family](typed []byte, items []T, name func(T) string) (found []T) {
	const shortest = 3
	letters := string(typed)
	for _, fits := range [...]func(name string) bool{
		func(name string) bool { return strings.HasPrefix(name, letters) },
		func(name string) bool { return token.Typos(len(typed)) > 0 && token.Starts(name, typed, 1) },
		func(name string) bool { return name != "" && name[0] == typed[0] && fuzzy.Match(letters, name) },
		func(name string) bool { return len(name) == len(typed) && token.Starts(name, typed, 1) }, // "bwm"
	} {
		for _, item := range items {
			if fits(name(item)) {
				found = append(found, item)
			}
		}
		if len(found) > 0 || len(typed) < shortest || typed[0] <= '9' { // a number with a slip is another number
			break
		}
	}
	return found
}

package resolve

import (
	"cmp"
	"context"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/index"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/vehicle"
)

// Read reads a text and finds its place in the catalogue, or else among its vans.
func (s *Resolver) Read(ctx context.Context, req *Request) error {
	s.Reader.NoTypos, s.Spare.NoTypos, s.confined = req.Exact, req.Exact, false
	if err := s.readIn(ctx, s.Index, req); err != nil || s.Vans == nil || !s.mayBeVan(req) {
		return err
	}
	if makes, err := s.Vans().Makes(ctx); err != nil || len(makes.All) == 0 {
		return err
	}
	if err := s.readIn(ctx, s.Vans(), req); err != nil || s.Place.Family != nil {
		return err
	}
	return s.readIn(ctx, s.Index, req)
}

// mayBeVan reports whether the text says so, or has a name that the cars lack.
func (s *Resolver) mayBeVan(req *Request) bool {
	r := &s.Reader
	if r.Body == lexicon.Van || r.Body == 0 && req.Hints.Body == vehicle.Van || req.Filter.Body == lexicon.Van {
		return true
	}
	if cmp.Or(r.Body, req.Filter.Body) == 0 && req.Hints.Body == "" && req.Hints.Seats <= vanSeats && hasOnlyVanSize(r) {
		return true
	}
	return s.Place.Family == nil && (r.Model != nil || s.Place.Make == nil || len(r.Terms) > 0 && r.Terms[0].Class == lexicon.Unknown)
}

// vanSeats is the most seats that a van has in its cab.
const vanSeats = 3

// hasOnlyVanSize reports whether the text has a roof's height as vans do, as in "L2H1",
// and nothing that may name the passenger version: more seats, a style or an unknown word.
func hasOnlyVanSize(r *read.Reader) (found bool) {
	for _, t := range r.Terms {
		isSize := t.Class == lexicon.Style && len(t.Text) == 2 && strings.ContainsAny(t.Text[1:], "1234")
		if !isSize && (t.Class == lexicon.Style || t.Class == lexicon.Unknown && !t.Loose) {
			return false
		}
		found = found || isSize && strings.EqualFold(t.Text[:1], "h")
	}
	return found && r.Seats <= vanSeats
}

// readIn reads the text, and reads it again if the caller knows a model or words
// that it lacks. Those go on lines of their own, above and below it.
func (s *Resolver) readIn(ctx context.Context, x *index.Index, req *Request) error {
	s.Found = x
	r, text := &s.Reader, req.Text
	given, err := s.makeNamed(ctx, req.Hints.Make)
	if err != nil {
		return err
	}
	if err := s.readText(ctx, text, given); err != nil {
		return err
	}
	overruled := s.Place.Overruled
	if more := missingWords(r, &req.Hints); more != "" {
		text += "\n" + more
	}
	if r.Model == nil || r.Model == r.Make.Default && r.ModelNaming == read.Implied {
		mk := req.Fallback.Make
		if r.Make != nil {
			mk = r.Make.Text
		}
		if model := cmp.Or(req.Hints.Model, req.Fallback.Model); model != "" {
			text = mk + " " + model + "\n" + text
		}
	}
	if len(text) > len(req.Text) {
		err = s.readText(ctx, text, given)
		s.Place.Overruled = overruled
	}
	if req.Exact && r.InPlaceOfMake() != "" { // it is a make that is misspelt or unknown, and so not the implied one
		s.Place = index.Place{}
	}
	return err
}

func (s *Resolver) readText(ctx context.Context, text string, given *lexicon.Make) (err error) {
	s.Reader.Start(s.Lexicon, text)
	if s.Place, err = s.Found.Locate(ctx, &s.Reader, given); err == nil {
		s.Reader.Finish()
	}
	return err
}

// makeNamed returns the make that a name stands for, or nil.
func (s *Resolver) makeNamed(ctx context.Context, name string) (*lexicon.Make, error) {
	if name == "" {
		return nil, nil
	}
	_, err := s.find(ctx, s.Found, name)
	return s.Spare.Make, err
}

// Find returns the place of a make's or a model's name, which it reads with the spare reader.
func (s *Resolver) Find(ctx context.Context, name string) (index.Place, error) {
	return s.find(ctx, s.Index, name)
}

func (s *Resolver) find(ctx context.Context, x *index.Index, name string) (index.Place, error) {
	s.Spare.Start(s.Lexicon, name)
	return x.Locate(ctx, &s.Spare, nil)
}

// Confine drops the other makes that the text could be about, and reports whether it belongs under these names.
func (s *Resolver) Confine(ctx context.Context, names Names) (bool, error) {
	if s.confined = names.Make != ""; !s.confined && s.Reader.Make != nil {
		names.Make = s.Reader.Make.Text
	}
	place, err := s.find(ctx, s.Found, names.Make+" "+names.Model)
	return place.Make == s.Place.Make && (names.Model == "" || place.Family != nil && place.Family == s.Place.Family), err
}

// missingWords returns the hints' words about the trim that a text has no counterpart of. The text may be nil.
func missingWords(r *read.Reader, h *vehicle.Hints) string {
	var words []string
	if h.Generation != "" && engine.FactsOfHints(h).Generation == 0 && (r == nil || r.Generation == 0) {
		words = append(words, h.Generation)
	}
	if h.Badge != "" && (r == nil || !r.NamesEngine()) {
		words = append(words, h.Badge)
	}
	if h.Finish != "" && (r == nil || r.FinishAt().To == 0) {
		words = append(words, h.Finish)
	}
	return strings.Join(append(words, h.Words...), " ")
}

// ReadHints reads hints as words about one model, with no catalogue. It leaves
// out the names, which the caller judges apart, and no family to rank.
func (s *Resolver) ReadHints(of *lexicon.Model, hints *vehicle.Hints) {
	r := &s.Reader
	r.ReadTrim(s.Lexicon, of, hints.Model+"\n"+missingWords(nil, hints))
	stated := engine.FactsOfHints(hints)
	engine.Fill(&stated, &r.Facts)
	r.Make, r.Model, r.Facts, s.Families = nil, nil, stated, s.Families[:0]
}

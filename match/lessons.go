package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trimline-go/trimline/internal/lazy"
	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/internal/matching/resolve"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	// lessonsLast is how long selections are used before the store is asked again,
	// and so how long another replica's confirmation may take to show.
	lessonsLast = 5 * time.Second
	// taughtShare leaves a little doubt, since people confirm wrongly too.
	taughtShare = 0.99
)

// lessons are a scope's selections, read and filed.
type lessons struct {
	loaded    time.Time
	byWording map[string]vehicle.TrimRef
	byGist    map[token.Key][]lesson // the newest first
}

type lesson struct {
	facts read.Facts
	year  int
	trim  vehicle.TrimRef
	// ownNumber says that the wording has a number of the dealer's own.
	ownNumber bool
}

// gist hashes the names, the telling words and the dealer's own numbers of a
// text, in any order. It is zero if the text has nothing but a make, a model and facts.
func gist(r *read.Reader) (sum token.Key, ownNumber bool) {
	for _, t := range r.Terms {
		if t.Class != lexicon.Engine && (!t.Loose || t.Class > lexicon.Minor || r.Model == nil) {
			sum += t.Key
		}
	}
	for i := range r.Tokens {
		if isOwnNumber(r, i) {
			sum, ownNumber = sum+r.Tokens[i].Key, true
		}
	}
	if sum != 0 && r.Make != nil {
		sum += r.Make.Key
	}
	if sum != 0 && r.Model != nil {
		sum += r.Model.Key
	}
	return sum, ownNumber
}

// isOwnNumber reports whether token i may be a fleet or stock number. Where no
// model is named any number without a unit may be, even one that looks like a year or a power.
func isOwnNumber(r *read.Reader, i int) bool {
	if t := &r.Tokens[i]; t.Kind != token.Integer || t.Len() < 3 && r.Model != nil {
		return false
	}
	return !slices.ContainsFunc(r.Mentions, func(m read.Mention) bool {
		isBareSize := m.Field == read.Size && m.To == m.From+1
		return m.From <= i && i < m.To && (r.Model != nil && !isBareSize || m.To > m.From+1)
	})
}

// recall adds the trim that was confirmed for the text or for one like it, if any.
func (s *search) recall(ctx context.Context, known *knowledge, said *vehicle.Hints) error {
	all, err := s.loadLessons(ctx)
	if err != nil || len(all.byWording) == 0 {
		return err
	}
	r := &s.Spare
	r.Read(s.Lexicon, known.Text)
	ref, found := all.byWording[wordingOf(&r.List)]
	if !found {
		like := all.nearest(r)
		if like == nil {
			return nil
		}
		ref, known.vague = like.trim, !like.ownNumber && !like.facts.GivesEngine() && r.Model != nil
	}
	text := withoutOwnNumbers(r)
	trim, err := s.trim(ctx, ref)
	if errors.Is(err, vehicle.ErrNotFound) {
		return nil // it has left the catalogue
	} else if err != nil {
		return err
	}
	known.taught, known.Fallback = &trim, resolve.Names{Make: trim.Make, Model: trim.Model}
	if text != known.Text {
		known.Text = text
		if *said, err = s.parser.ParseIn(s.scope.Country, text); err != nil {
			*said = vehicle.Hints{} // it was nothing but the number
		}
	}
	return nil
}

// withoutOwnNumbers blanks the dealer's own numbers, so that none is taken for a year or an engine's figure.
func withoutOwnNumbers(r *read.Reader) string {
	text := []byte(r.Source)
	for i, t := range r.Tokens {
		if isOwnNumber(r, i) {
			blank(text[t.Start:t.End])
		}
	}
	return string(text)
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// nearest returns the lesson that a text repeats most closely, or nil.
func (all *lessons) nearest(r *read.Reader) (best *lesson) {
	key, _ := gist(r)
	alike := all.byGist[key]
	for i := range alike {
		l := &alike[i]
		if l.facts.Guessed && r.Guessed && l.facts.Power != r.Power {
			continue // "pool car 150" is not "pool car 151", though the powers would agree
		}
		if engine.Repeats(&r.Facts, &l.facts) && (best == nil || l.distance(r) < best.distance(r)) {
			best = l
		}
	}
	return best
}

// distance orders lessons: first those with the very same facts, then by how near the year is.
func (l *lesson) distance(r *read.Reader) int {
	years := max(l.year-r.Year, r.Year-l.year)
	if l.facts != r.Facts {
		return 10_000 + years
	}
	return years
}

func (s *search) loadLessons(ctx context.Context) (*lessons, error) {
	m, scope := s.Matcher, s.scope
	kept, ok := m.lessons.Get(scope)
	if !ok {
		// It is filed before it is filled, so that a confirmation made meanwhile discards it.
		kept = new(lazy.Value[lessons])
		m.lessons.Add(scope, kept)
	}
	fresh := func(l *lessons) bool { return m.opts.Now().Sub(l.loaded) < lessonsLast }
	if l := kept.Loaded(); l != nil && fresh(l) {
		return l, nil
	}
	from := lazy.Source{Name: "the store of selections", Timeout: m.opts.LoadTimeout}
	return kept.GetFresh(ctx, from, fresh, func(ctx context.Context) (*lessons, error) { return m.readLessons(ctx, scope) })
}

func (m *Matcher) readLessons(ctx context.Context, scope vehicle.Scope) (*lessons, error) {
	selections, err := m.opts.Selections.Selections(ctx, scope)
	if err != nil {
		return nil, fmt.Errorf("loading the confirmed selections: %w", err)
	}
	all := &lessons{loaded: m.opts.Now(), byWording: map[string]vehicle.TrimRef{}, byGist: map[token.Key][]lesson{}}
	r := read.Reader{ThisYear: all.loaded.Year()}
	for _, chosen := range slices.SortedFunc(slices.Values(selections), func(a, b Selection) int { return b.ConfirmedAt.Compare(a.ConfirmedAt) }) {
		r.Read(m.lexicon, chosen.Text)
		all.byWording[wordingOf(&r.List)] = chosen.Trim
		if key, ownNumber := gist(&r); key != 0 {
			all.byGist[key] = append(all.byGist[key], lesson{r.Facts, r.Year, chosen.Trim, ownNumber})
		}
	}
	return all, nil
}

// favour puts a taught trim first, unless the text or an answer rules it out. A vague
// lesson counts only for a word of the dealer's own: "Golf Highline" is many cars.
func (s *search) favour(known *knowledge) bool {
	if known.taught == nil {
		return false
	}
	car, found := s.Car(known.taught.Ref())
	if !found || !known.Filter.Allows(car.Family, car.Row) || car.Gives(known.Declined) ||
		s.Ranker.Contradicts(car.Family, car.Row) || known.vague && !s.Ranker.HasForeignWord(car.Family) {
		return false
	}
	s.Ranker.Favour(car.Family, car.Row, taughtShare)
	return true
}

package match

import (
	"context"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

// ConfirmRequest says that a description meant this trim.
type ConfirmRequest struct {
	Scope vehicle.Scope
	Text  string
	Trim  vehicle.TrimRef
}

// Confirm teaches the matcher one tenant's choice. From then on that wording
// resolves to the trim in that scope, unless the text contradicts the trim.
//
// So do wordings like it, if it says enough to stand for one trim: a word or a
// number of the dealer's own, or both an engine and a finish. Those are the same
// words and numbers in another order or spelling, with other sales talk, mileage,
// price or year, or with more facts. A trim that the catalogue lacks is a [vehicle.ErrNotFound].
func (m *Matcher) Confirm(ctx context.Context, req ConfirmRequest) (Selection, error) {
	s, err := m.begin(ctx, req.Scope)
	if err != nil {
		return Selection{}, err
	}
	defer s.done()
	wording, err := s.wording(req.Text)
	if err != nil {
		return Selection{}, err
	}
	trim, err := s.trim(ctx, req.Trim)
	if err != nil {
		return Selection{}, err
	}
	defer m.lessons.Remove(s.scope)
	selection := Selection{Wording: wording, Text: req.Text, Trim: trim.Ref(), ConfirmedAt: m.opts.Now().UTC()}
	if err := m.opts.Selections.SaveSelection(ctx, s.scope, selection); err != nil {
		return Selection{}, err
	}
	return selection, nil
}

// Forget undoes the confirmation of a description, or returns [vehicle.ErrNotFound].
func (m *Matcher) Forget(ctx context.Context, scope vehicle.Scope, text string) error {
	s, err := m.begin(ctx, scope)
	if err != nil {
		return err
	}
	defer s.done()
	wording, err := s.wording(text)
	if err != nil {
		return err
	}
	defer m.lessons.Remove(s.scope)
	return m.opts.Selections.DeleteSelection(ctx, s.scope, wording)
}

// wording returns a text's stored key. It owes nothing to the lexicon, so it stays the same from release to release.
func (s *search) wording(text string) (string, error) {
	if _, err := s.parser.Parse(text); err != nil {
		return "", err
	}
	s.Spare.Split(text)
	if len(s.Spare.Tokens) == 0 {
		return "", fmt.Errorf("%w: the description has no words", vehicle.ErrInvalid)
	}
	return wordingOf(&s.Spare.List), nil
}

func wordingOf(l *token.List) string {
	words := make([]string, len(l.Tokens))
	for i := range words {
		words[i] = string(l.Folded(i, i+1))
	}
	return strings.Join(words, " ")
}

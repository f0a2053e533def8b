package read

import (
	"testing"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// No built-in word may shadow a model: each is found both in a description and as a catalogue's name.
func TestEveryKnownModelIsFound(t *testing.T) {
	lex, err := lexicon.New("")
	if err != nil {
		t.Fatal(err)
	}
	r, models := Reader{ThisYear: 2026}, 0
	for _, mk := range lex.Makes {
		for _, model := range mk.Models {
			models++
			if r.Read(lex, mk.Text+" "+model.Text); r.Make != mk || r.Model != model {
				t.Errorf("%s %s was read as %+v", mk.Text, model.Text, r.Model)
			}
			if found, _ := r.StartName(lex, mk, model.Text); found != model {
				t.Errorf("the catalogue's %s %s was filed under %+v", mk.Text, model.Text, found)
			}
		}
	}
	if models == 0 {
		t.Error("the lexicon has no models")
	}
}

package read

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/testkit/cases"
	"github.com/trimline-go/trimline/internal/text/lexicon"
)

func TestNameReadings(t *testing.T) {
	lex, r := lexicon.Builtin(), Reader{ThisYear: 2026}
	cases.Each(t, "testdata/names.txt", func(cells []string) (got, want string) {
		r.Read(lex, cells[1])
		given := r.Make
		r.Start(lex, cells[0])
		readings := r.NameReadings(nil, given)
		for i := range readings {
			r.FindModel(&readings[i], nil)
		}
		var all []string
		for i, n := range readings {
			name := n.Make.Text
			if n.Model != nil {
				name += " " + n.Model.Text
			}
			if i == Strongest(readings) {
				name = "*" + name
			}
			all = append(all, fmt.Sprintf("%s %.1f", name, n.Strength))
		}
		return strings.Join(all, ", "), cells[2]
	})
}

func TestWordsTakeTheirFields(t *testing.T) {
	r := Reader{ThisYear: 2026}
	cases.Each(t, "testdata/fields.txt", func(cells []string) (got, want string) {
		r.Read(lexicon.Builtin(), cells[0])
		var all []string
		for _, m := range r.Mentions {
			all = append(all, m.Field.String()+"="+r.Text(m.From, m.To))
		}
		for _, term := range r.Terms {
			if term.Loose {
				term.Text = "(" + term.Text + ")"
			}
			all = append(all, term.Text)
		}
		return strings.Join(all, ", "), cells[1]
	})
}

package column

import "github.com/trimline-go/trimline/internal/text/lexicon"

// Words reads a cell about a field that has a short list of values, as [lexicon.Lexicon.Value] does.
type Words func(field lexicon.Field, cell string) lexicon.Value

// Sure returns the words without their guesses, for a table that trims are chosen
// by. "Berlina" is a hatchback as often as a saloon, so there it gives no body.
func (w Words) Sure() Words {
	return func(field lexicon.Field, cell string) lexicon.Value {
		if value := w(field, cell); !value.Guess {
			return value
		}
		return lexicon.Value{Known: true}
	}
}

// ParseValue reads a cell such as "Benzina/GPL", "8-Speed Automatic" or "Usato".
func ParseValue[T ~string](words Words, field lexicon.Field, cell string) (T, error) {
	value := words(field, cell)
	if !value.Known {
		return "", Doubt("%.40q is not a known %s", cell, field)
	}
	return T(value.Name), nil
}

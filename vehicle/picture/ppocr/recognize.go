package ppocr

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/trimline-go/trimline/internal/pictures/gray"
)

// lineHeight is the height at which the model reads a line.
const lineHeight = 48

// negligible is a probability that is not worth keeping.
const negligible = 0.001

// blank is the model's output between characters.
const blank rune = 0

// alphabet maps the model's outputs to characters. It leaves out the Chinese
// ones, which are most, so that a smudge is never read as one.
type alphabet struct {
	outputs int
	used    []int
	runes   []rune
}

func newAlphabet(list string) alphabet {
	characters := slices.Concat([]string{string(blank)}, strings.Split(strings.TrimRight(list, "\n"), "\n"), []string{" "})
	a := alphabet{outputs: len(characters)}
	for i, character := range characters {
		// NFKC gives full-width punctuation its usual form.
		if r := []rune(norm.NFKC.String(character)); len(r) == 1 && (r[0] <= unicode.MaxLatin1 || r[0] == '€') {
			a.used, a.runes = append(a.used, i), append(a.runes, r[0])
		}
	}
	return a
}

// frame is what the model sees in one narrow slice of a line: the probability of each likely character.
type frame map[rune]float64

func (f frame) likeliest() (best rune) {
	for r, p := range f {
		if p > f[best] || p == f[best] && r < best {
			best = r
		}
	}
	return best
}

// recognize returns the frames of a picture of one line, from left to right.
func (m *models) recognize(ctx context.Context, line *image.Gray) (frames []frame, err error) {
	err = m.recognizer.run(ctx, planes(line), line.Rect.Dx(), lineHeight, func(output []float32) {
		for probabilities := range slices.Chunk(output, m.alphabet.outputs) {
			f := frame{}
			for i, index := range m.alphabet.used {
				if p := probabilities[index]; p > negligible {
					f[m.alphabet.runes[i]] += float64(p)
				}
			}
			frames = append(frames, f)
		}
	})
	return frames, err
}

// letter is one character of a line.
type letter struct {
	rune
	probability float64
	// along is its distance from the centre of the line's box.
	along float64
}

// line is a box and what it holds.
type line struct {
	box     gray.Box
	letters []letter
	guesses map[string]float64
}

func (m *models) readLine(ctx context.Context, picture *image.Gray, b gray.Box) (line, error) {
	frames, err := m.recognize(ctx, gray.Cut(picture, b, stripWidth(b.Width/b.Height*lineHeight), lineHeight))
	return newLine(b, frames), err
}

// stripWidth rounds a width to whole frames, and keeps it within what the model reads in good time.
func stripWidth(pixels float64) int {
	const frameWidth = 8
	return frameWidth * min(max(int(pixels/frameWidth+0.5), 3), 200)
}

// newLine takes the likeliest character of each frame.
func newLine(b gray.Box, frames []frame) line {
	l, previous, space := line{box: b}, blank, 0.0
	for i, f := range frames {
		r, along := f.likeliest(), ((float64(i)+0.5)/float64(len(frames))-0.5)*b.Width
		switch {
		case r == blank || r == ' ':
			space = max(space, f[' '])
		case r != previous:
			// The model learnt from Chinese, which has no spaces, and is too slow to see one.
			if space > 0.1 && len(l.letters) > 0 {
				l.letters = append(l.letters, letter{' ', 1, (along + l.letters[len(l.letters)-1].along) / 2})
			}
			l.letters, space = append(l.letters, letter{r, f[r], along}), 0
		}
		previous = r
	}
	return l
}

func (l line) text() string {
	var text strings.Builder
	for _, c := range l.letters {
		text.WriteRune(c.rune)
	}
	return text.String()
}

// legible counts the letters and digits that the model is sure of. It tells a line from the same one upside down.
func (l line) legible() (count float64) {
	for _, c := range l.letters {
		if unicode.IsLetter(c.rune) || unicode.IsDigit(c.rune) {
			count += c.probability * c.probability * c.probability
		}
	}
	return count
}

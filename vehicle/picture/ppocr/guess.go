package ppocr

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/trimline-go/trimline/internal/pictures/gray"
	"github.com/trimline-go/trimline/internal/pictures/vinvote"
)

const (
	// maxCodes is how many lines of a page are read again.
	maxCodes = 4
	// beyondDoubt is the strength of a vote at which the first views need no others.
	beyondDoubt = 1.6
)

// view is one way to show a line to the model.
type view struct {
	// height is a share of the box's.
	height float64
	// margin is added at both ends, in characters.
	margin float64
	// pitch is how many pixels wide a character is made.
	pitch            float64
	evened, inverted bool
}

func firstViews() []view {
	return []view{
		{height: 1.15, margin: 0.7, pitch: 19},
		{height: 1, margin: 1.2, pitch: 26, evened: true, inverted: true},
		{height: 1.35, margin: 1, pitch: 21, evened: true},
	}
}

func furtherViews() []view {
	return []view{
		{height: 0.95, margin: 0.5, pitch: 28},
		{height: 1.2, margin: 0.6, pitch: 17, evened: true, inverted: true},
		{height: 1.4, margin: 1.5, pitch: 24, inverted: true},
	}
}

// guessVINs gives guesses to the lines of a page that look most like a VIN.
func (m *models) guessVINs(ctx context.Context, shown *image.Gray, p page) (err error) {
	codes := make([]line, len(p.lines))
	var order []int
	for i, l := range p.lines {
		if codes[i] = l.code(); len(codes[i].letters) >= vinvote.Length/3 {
			order = append(order, i)
		}
	}
	promise := func(i int) float64 {
		vote := vinvote.Count(map[string]float64{strings.Map(vinvote.Symbol, codes[i].text()): 1})
		return 100*min(vote.Strength, 1) - math.Abs(float64(len(codes[i].letters)-vinvote.Length))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(promise(b), promise(a)) })
	for n, i := range order[:min(len(order), maxCodes)] {
		// Past the first, a line is worth the time if it may be a second car's VIN, or if all is still open.
		if n > 0 && promise(i) < 10 && (len(p.lines) >= manyLines || p.vote().Sure) {
			break
		}
		if p.lines[i].guesses, err = m.guess(ctx, shown, codes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p page) vote() vinvote.Result {
	var guesses []map[string]float64
	for _, l := range p.lines {
		guesses = append(guesses, l.guesses)
	}
	return vinvote.Count(guesses...)
}

// guess returns the probability of each way to read a code, or nil when it is too short or too long for a VIN.
func (m *models) guess(ctx context.Context, shown *image.Gray, code line) (map[string]float64, error) {
	var readings []map[string]float64
	var err error
	if len(code.letters) >= vinvote.Length {
		if readings, err = m.readViews(ctx, shown, code, firstViews()); err != nil || vinvote.Count(mean(readings)).Strength >= beyondDoubt {
			return mean(readings), err
		}
	}
	better, err := m.reframe(ctx, shown, code)
	if n := len(better.letters); err != nil || n < vinvote.Length-2 || n > 2*vinvote.Length {
		return nil, err
	}
	views := furtherViews()
	if readings == nil || better.box != code.box {
		readings, views = nil, append(views, firstViews()...)
	}
	further, err := m.readViews(ctx, shown, better, views)
	return mean(append(readings, further...)), err
}

func mean(readings []map[string]float64) map[string]float64 {
	guesses := map[string]float64{}
	for _, reading := range readings {
		for text, p := range reading {
			guesses[text] += p / float64(len(readings))
		}
	}
	return guesses
}

// code returns the longest part of a line that may be a VIN or a piece of one,
// in a box that runs from its first character's centre to its last one's.
func (l line) code() line {
	var best, run []letter
	for _, c := range append(slices.Clip(l.letters), letter{rune: '.'}) {
		switch {
		case c.rune == ' ' && len(run) < vinvote.Length-1: // A VIN may be printed in groups.
		case vinvote.Symbol(c.rune) == ' ':
			if len(run) > len(best) && isCode(run) {
				best = run
			}
			run = nil
		default:
			run = append(run, c)
		}
	}
	if len(best) < 2 {
		return line{}
	}
	b, first, last := l.box, best[0].along, best[len(best)-1].along
	b.X, b.Y = b.At((first+last)/2, 0)
	b.Width = last - first
	return line{box: b, letters: best}
}

// isCode tells a code from words, which have few digits or many small letters.
func isCode(letters []letter) bool {
	digits, small := 0, 0
	for _, c := range letters {
		if unicode.IsDigit(c.rune) {
			digits++
		} else if unicode.IsLower(c.rune) {
			small++
		}
	}
	return digits >= len(letters)/5 && small <= len(letters)/4
}

func (l line) pitch() float64 { return l.box.Width / float64(len(l.letters)-1) }

// reframe looks for a better box for a code. The detector stops short at
// glare, and takes in a barcode that is printed close above or below.
func (m *models) reframe(ctx context.Context, shown *image.Gray, code line) (line, error) {
	wide := code.box
	wide.Width += 2 * float64(max(vinvote.Length-len(code.letters), 0)+2) * code.pitch()
	boxes := []gray.Box{wide}
	for _, shift := range []float64{-0.22, 0.22} {
		part := wide
		part.X, part.Y = wide.At(0, shift*wide.Height)
		part.Height *= 0.65
		boxes = append(boxes, part)
	}
	others, err := each(boxes, func(b gray.Box) (line, error) {
		frames, err := m.recognize(ctx, view{pitch: 21, evened: true}.strip(shown, b, code.pitch()))
		return newLine(b, frames).code(), err
	})
	// Characters past the seventeenth are no gain, and neither is a small one.
	merit := func(l line) float64 { return l.legible() * min(1, vinvote.Length/float64(len(l.letters)+1)) }
	best, toBeat := code, merit(code)+0.5
	for _, other := range others {
		if merit(other) > toBeat {
			best, toBeat = other, merit(other)
		}
	}
	return best, err
}

func (m *models) readViews(ctx context.Context, shown *image.Gray, code line, views []view) ([]map[string]float64, error) {
	return each(views, func(v view) (map[string]float64, error) {
		b := code.box
		b.Width, b.Height = b.Width+(1+2*v.margin)*code.pitch(), v.height*b.Height
		frames, err := m.recognize(ctx, v.strip(shown, b, code.pitch()))
		return spellings(frames), err
	})
}

// strip returns what is in a box whose characters are so many pixels apart.
func (v view) strip(shown *image.Gray, b gray.Box, pitch float64) *image.Gray {
	strip := gray.Cut(shown, b, stripWidth(b.Width/pitch*v.pitch), lineHeight)
	if v.evened {
		strip = gray.Even(strip, lineHeight)
	}
	if v.inverted {
		strip = gray.Invert(strip)
	}
	return strip
}

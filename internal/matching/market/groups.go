package market

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/trimline-go/trimline/internal/power"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// A circumstance is one thing that a text tells about its car, or about its own manner.
type circumstance uint8

const (
	none circumstance = iota
	country
	year
	era // three years, as in "2016+3"
	age // six years
	fuel
	size
	sizeBand
	output
	outputBand
	badge
	gearbox
	gears
	drive
	body
	doors
	// The manner of the text, which bears on what it mentions.
	figures
	length
	talk
	// word is each of the lexicon's words in turn. There is room for maxWords of them.
	word
)

const maxWords = 4

// anywhere stands for the country when none is named, or one that has no figures.
const anywhere = "anywhere"

var anywhereKey = token.Seed.Add([]byte(anywhere))

// facts is a set of facts, and of the mentions of their values.
type facts uint16

const (
	fuels   facts = 1<<Fuel | 1<<Assist
	builds  facts = fuels | 1<<Gearbox | 1<<Drive | 1<<Body
	engines facts = builds | 1<<Power
	says    facts = 1 << Facts
)

// Where a group's section is.
const (
	ofAny = iota
	ofMake
	ofModel
)

// kinds lists the kinds of group, and the facts that each has figures for.
var kinds = [...]struct {
	section int
	of      [3]circumstance
	bears   facts
}{
	{ofAny, [3]circumstance{}, engines | 1<<Finish | 1<<Model | 1<<Make | says},
	{ofAny, [3]circumstance{country}, builds | 1<<Make | says},
	{ofAny, [3]circumstance{year}, builds},
	{ofAny, [3]circumstance{country, era}, builds | says},
	{ofAny, [3]circumstance{country, fuel}, builds | says},
	{ofAny, [3]circumstance{country, sizeBand}, builds},
	{ofAny, [3]circumstance{size, fuel}, builds},
	{ofAny, [3]circumstance{size}, fuels},
	{ofAny, [3]circumstance{outputBand}, builds},
	{ofAny, [3]circumstance{country, outputBand}, builds},
	{ofAny, [3]circumstance{gearbox}, builds},
	{ofAny, [3]circumstance{gears}, builds},
	{ofAny, [3]circumstance{drive}, builds},
	{ofAny, [3]circumstance{body}, builds},
	{ofAny, [3]circumstance{country, doors}, builds | says},
	{ofAny, [3]circumstance{word}, builds},
	{ofAny, [3]circumstance{figures}, says},
	{ofAny, [3]circumstance{country, figures}, says},
	{ofAny, [3]circumstance{country, length}, says},
	{ofAny, [3]circumstance{country, talk}, says},

	{ofMake, [3]circumstance{}, builds | 1<<Model | says},
	{ofMake, [3]circumstance{country}, builds | 1<<Model | says},
	{ofMake, [3]circumstance{age}, builds | 1<<Model},
	{ofMake, [3]circumstance{fuel}, builds | 1<<Model},
	{ofMake, [3]circumstance{size}, fuels},
	{ofMake, [3]circumstance{size, fuel}, engines},
	{ofMake, [3]circumstance{size, fuel, age}, 1 << Power},
	{ofMake, [3]circumstance{output}, builds},
	{ofMake, [3]circumstance{badge, fuel}, engines},
	{ofMake, [3]circumstance{word}, builds},
	{ofMake, [3]circumstance{figures}, says},

	{ofModel, [3]circumstance{}, engines | 1<<Finish | says},
	{ofModel, [3]circumstance{country}, engines | 1<<Finish},
	{ofModel, [3]circumstance{era}, engines | 1<<Finish},
	{ofModel, [3]circumstance{fuel}, engines},
	{ofModel, [3]circumstance{size}, fuels},
	{ofModel, [3]circumstance{size, fuel}, engines},
	{ofModel, [3]circumstance{size, fuel, era}, 1 << Power},
	{ofModel, [3]circumstance{output}, builds},
	{ofModel, [3]circumstance{badge}, fuels},
	{ofModel, [3]circumstance{badge, fuel}, engines},
	{ofModel, [3]circumstance{badge, fuel, era}, 1 << Power},
	{ofModel, [3]circumstance{gearbox}, 1 << Power},
	{ofModel, [3]circumstance{drive}, engines},
	{ofModel, [3]circumstance{doors}, 1 << Body},
	{ofModel, [3]circumstance{word}, engines},
	{ofModel, [3]circumstance{word, size}, 1 << Power},
}

// Subject is what a text says of a car, in the market's terms. It can be reused, and then allocates nothing.
type Subject struct {
	// Stated has the values that the text gives. A power without its unit is not among them.
	Stated [Facts]Value
	// unread counts the words that are not known, and so may have been mentions.
	unread int
	finish string

	parts  [word + maxWords]part
	text   []byte
	groups []group
}

// part is a circumstance's value. It is zero when the text does not give one.
type part struct {
	key token.Key
	// from and to place its name in the subject's text.
	from, to int
	// tells are the facts that it gives away, which its groups must not learn.
	tells facts
}

// group is one that the subject belongs to.
type group struct {
	// keyAnywhere is the key with the country left open.
	key, keyAnywhere token.Key
	section          int
	of               [3]circumstance
	bears            facts
}

func join(key, part token.Key) token.Key { return key*1099511628211 + part }

// Describe makes the subject of a text that r has read, with the given facts and year.
func (s *Subject) Describe(market string, registered int, f *read.Facts, r *read.Reader) {
	s.Stated, s.unread, s.parts, s.text = [Facts]Value{}, 0, [len(s.parts)]part{}, s.text[:0]
	s.Stated[Fuel], s.Stated[Gearbox], s.Stated[Body] = Value(f.Fuel), Value(f.Gearbox), Value(f.Body)
	s.Stated[Assist], s.Stated[Drive] = Value(f.Assist), Value(f.Drive)
	if !f.Guessed {
		s.Stated[Power] = Value(math.Round(kilowatts(f)))
	}
	s.name(country, 0, cmp.Or(market, anywhere))
	if registered != 0 {
		s.number(year, 0, "", registered, "")
		s.number(era, 0, "", registered/3*3, "+3")
		s.number(age, 0, "", registered/6*6, "+6")
	}
	s.describeEngine(f)
	s.name(gearbox, 1<<Gearbox, f.Gearbox.String())
	s.name(drive, 1<<Drive, f.Drive.String())
	s.name(body, 1<<Body, f.Body.String())
	s.number(gears, 1<<Gearbox, "", int(f.Gears), " gears")
	s.number(doors, 0, "", int(f.Doors), " doors")
	s.describeWords(f, r)
	s.findGroups()
}

func (s *Subject) describeEngine(f *read.Facts) {
	switch {
	case f.Assist != 0 && f.Fuel == lexicon.Diesel:
		s.name(fuel, fuels, "diesel ", f.Assist.String())
	case f.Assist != 0:
		s.name(fuel, fuels, f.Assist.String())
	case f.Fuel == lexicon.Diesel: // which all but rules out a second fuel
		s.name(fuel, 1<<Fuel, f.Fuel.String())
	case f.Fuel != 0:
		s.name(fuel, fuels, f.Fuel.String())
	default:
		s.name(fuel, fuels, "no fuel")
	}
	if tenths := int(f.Size[0]+50) / 100; tenths != 0 {
		s.number(size, 0, "", tenths*100, " cc")
		s.number(sizeBand, 0, "from ", min(tenths, 40)/3*300, " cc")
	}
	if kw := kilowatts(f); kw > 0 {
		logPower := math.Log(kw)
		step := func(logRatio float64) int { return int(math.Round(math.Exp(math.Round(logPower/logRatio) * logRatio))) }
		s.number(output, 1<<Power, "", step(0.03), " kW")
		s.number(outputBand, 1<<Power, "about ", step(0.14), " kW")
	}
	s.number(badge, 0, "badge ", int(f.Badge), "")
}

func kilowatts(f *read.Facts) float64 { return power.Kilowatts(float64(f.Power[0]) / 10) }

func (s *Subject) describeWords(f *read.Facts, r *read.Reader) {
	next := word
	for _, t := range r.Terms {
		if t.Class == lexicon.Unknown && !t.Loose {
			s.unread++
		}
		if t.Class <= lexicon.Unknown || t.Loose || next == word+maxWords {
			continue
		}
		var tells facts
		if t.Class == lexicon.Finish {
			if tells = 1 << Finish; s.Stated[Finish] == 0 {
				s.Stated[Finish], s.finish = t.Key, t.Text
			}
		} else if t.Class != lexicon.Minor {
			tells = implied(r, t)
		}
		s.name(next, tells, "'", t.Text, "'")
		next++
	}
	gives := func(given bool, name string) string {
		if given {
			return name
		}
		return ""
	}
	s.name(figures, 0, "gives name", gives(f.Size[0] != 0, "+size"), gives(f.Power[0] != 0, "+power"), gives(f.Guessed, "?"), gives(s.Stated[Finish] != 0, "+finish"))
	s.name(talk, 0, [...]string{"no talk", "some talk", "some talk", "much talk"}[min(r.Talk, 3)])
	s.number(length, 0, "up to ", min(len(r.Terms), 5)+1, " words")
}

// implied returns the facts that a word gave along with itself, as TDI gives diesel.
func implied(r *read.Reader, t read.Term) (tells facts) {
	for _, m := range r.Mentions {
		switch {
		case m.From != t.From:
		case m.Field == read.Fuel:
			tells |= fuels
		case m.Field == read.Drive:
			tells |= 1 << Drive
		case m.Field == read.Body:
			tells |= 1 << Body
		}
	}
	return tells
}

func (s *Subject) name(c circumstance, tells facts, pieces ...string) {
	from := len(s.text)
	for _, piece := range pieces {
		s.text = append(s.text, piece...)
	}
	s.close(c, tells, from)
}

func (s *Subject) number(c circumstance, tells facts, before string, n int, after string) {
	if from := len(s.text); n != 0 {
		s.text = append(strconv.AppendInt(append(s.text, before...), int64(n), 10), after...)
		s.close(c, tells, from)
	}
}

func (s *Subject) close(c circumstance, tells facts, from int) {
	if len(s.text) > from {
		s.parts[c] = part{token.Seed.Add(s.text[from:]), from, len(s.text), tells}
	}
}

// findGroups lists a group of each kind whose circumstances the subject has.
func (s *Subject) findGroups() {
	s.groups = s.groups[:0]
	for i := range kinds {
		kind := &kinds[i]
		g := group{section: kind.section, of: kind.of, bears: kind.bears}
		for s.addGroup(g) && g.of[0] >= word && g.of[0] < word+maxWords-1 {
			g.of[0]++
		}
	}
}

func (s *Subject) addGroup(g group) bool {
	for _, c := range g.of {
		if c == none {
			break
		}
		p := &s.parts[c]
		if p.key == 0 {
			return false
		}
		g.key, g.bears = join(g.key, p.key), g.bears&^p.tells
		if c == country {
			g.keyAnywhere = anywhereKey
		} else {
			g.keyAnywhere = join(g.keyAnywhere, p.key)
		}
	}
	s.groups = append(s.groups, g)
	return true
}

// title returns a group's name in a file.
func (s *Subject) title(g group) string {
	var name []byte
	for _, c := range slices.DeleteFunc(g.of[:], func(c circumstance) bool { return c == none }) {
		name = append(append(name, ", "...), s.text[s.parts[c].from:s.parts[c].to]...)
	}
	if name == nil {
		return anyCar
	}
	return string(name[len(", "):])
}

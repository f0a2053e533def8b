package starter

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/vehicle"
)

// The starter's files have three kinds of line, besides blanks and # comments:
//
//	[Volkswagen] auto DSG; awd 4MOTION
//	Golf / VII 5G: 12-20; hatch3/5, estate Variant 13-
//		1.6 TDI: D 1598 105 MA M4 -15, 115 MA 17-
//
// They are a make, a generation of a model, and an engine with its versions,
// commonest first, since the matcher settles a tie by the order of the rows.
// docs/starter.md has the whole format.

// generation is what the engine lines below a generation line share.
type generation struct {
	rules
	makeName, model, name string
	id                    string // what its rows' ids begin with
	years                 years
	bodies                []body
	drive                 vehicle.Drive
	onlyIn, notIn         string // countries, between spaces
	renamings             []renaming
	// engines is the text below the generation's line, and rows reads it once.
	engines string
	rows    func() []vehicle.Trim
}

// renaming is a word that one country has in place of another.
type renaming struct{ country, from, to string }

type body struct {
	key, name string // as written: "estate", "Variant"
	style     vehicle.Body
	doors     int
	years     years
}

// version is an engine at one power.
type version struct {
	name        string
	fuel        vehicle.Fuel
	size, hp    int
	battery     string // as in "52 kWh"
	drivetrains []drivetrain
	years       years
	bodies      []string // keys or names; none means all
}

type drivetrain struct {
	gearbox vehicle.Transmission
	drive   vehicle.Drive // empty for the generation's own
}

// years is a range of years, open at an end that is zero.
type years struct{ from, to int }

// readOutline reads a file's makes and generations, and sets their engine lines aside.
func readOutline(text string, conventions rules) ([]*generation, error) {
	var all []*generation
	var maker generation
	for text != "" {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		var err error
		switch content := strings.TrimSpace(line); {
		case content == "" || strings.HasPrefix(content, "# "): // without the space, #1 is a smart
		case content[0] == '[':
			maker, err = parseMake(content, conventions)
		case line[0] == '\t':
			err = errors.New("an engine belongs straight below its generation")
		default:
			var g generation
			g, err = parseGeneration(maker, content)
			g.engines, text = cutIndented(text)
			g.rows = sync.OnceValue(func() []vehicle.Trim { return must(g.readEngines()) })
			all = append(all, &g)
		}
		if err != nil {
			return nil, fmt.Errorf("%q: %w", line, err)
		}
	}
	return all, nil
}

// cutIndented parts the first lines that begin with a tab from the rest.
func cutIndented(text string) (indented, rest string) {
	for rest = text; strings.HasPrefix(rest, "\t"); {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return text[:len(text)-len(rest)], rest
}

// parseMake returns the defaults for the make's generations.
func parseMake(line string, conventions rules) (generation, error) {
	name, options, ok := strings.Cut(line[1:], "]")
	if !ok {
		return generation{}, errors.New("want [MAKE]")
	}
	g := generation{rules: conventions, makeName: name, drive: vehicle.FWD}
	err := g.setOptions(options)
	return g, err
}

func parseGeneration(g generation, line string) (generation, error) {
	names, rest, _ := strings.Cut(line, ": ")
	span, rest, ok := strings.Cut(rest, "; ")
	if !ok || g.makeName == "" {
		return g, errors.New("want MODEL / GENERATION: YEARS; BODIES, below a make")
	}
	g.model, g.name, _ = strings.Cut(names, " / ")
	g.id = slug(g.idPrefix, g.makeName+" "+names)
	if g.years, ok = parseYears(span); !ok {
		return g, fmt.Errorf("%q is not a range of years", span)
	}
	bodies, options, _ := strings.Cut(rest, ";")
	for text := range strings.SplitSeq(bodies, ", ") {
		body, err := parseBody(text)
		if err != nil {
			return g, err
		}
		if body.doors%2 == 1 && !g.countsTailgate {
			body.doors = 0
		}
		g.bodies = append(g.bodies, body)
	}
	err := g.setOptions(options)
	return g, err
}

func (g *generation) setOptions(options string) error {
	for option := range strings.SplitSeq(options, ";") {
		switch key, word, _ := strings.Cut(strings.TrimSpace(option), " "); key {
		case "":
		case "auto":
			g.autoWord = word
		case "awd":
			g.awdWord = word
		case "FWD", "RWD", "AWD":
			g.drive = vehicle.Drive(key)
		case "only":
			g.onlyIn = word
		case "not":
			g.notIn = word
		case "in":
			country, pair, _ := strings.Cut(word, " ")
			from, to, ok := strings.Cut(pair, " is ")
			if !ok {
				return errors.New("want in COUNTRY NAME is NAME")
			}
			g.renamings = append(slices.Clip(g.renamings), renaming{country, from, to})
		default:
			return fmt.Errorf("unknown option %q", key)
		}
	}
	return nil
}

// parseBody reads "sedan", "hatch3/5" or "estate Sports Tourer 13-".
func parseBody(text string) (body, error) {
	var b body
	if i := strings.LastIndexByte(text, ' '); i >= 0 {
		if years, ok := parseYears(text[i+1:]); ok {
			b.years, text = years, text[:i]
		}
	}
	b.key, b.name, _ = strings.Cut(text, " ")
	style := strings.TrimRight(b.key, "2345/")
	if b.style, b.doors = styleOf(style); b.style == "" {
		return b, fmt.Errorf("unknown body %q", b.key)
	}
	if doors := b.key[len(style):]; doors != "" {
		b.doors, _ = strconv.Atoi(doors) // a choice such as 3/5 leaves the doors unknown
	}
	return b, nil
}

// styleOf returns a body style and its usual number of doors.
func styleOf(word string) (vehicle.Body, int) {
	switch word {
	case "hatch":
		return vehicle.Hatchback, 5
	case "sedan":
		return vehicle.Sedan, 4
	case "estate":
		return vehicle.Estate, 5
	case "suv":
		return vehicle.SUV, 5
	case "mpv":
		return vehicle.Minivan, 5
	case "coupe":
		return vehicle.Coupe, 2
	case "cabrio":
		return vehicle.Convertible, 2
	case "van":
		return vehicle.Van, 0
	case "pickup":
		return vehicle.Pickup, 0
	}
	return "", 0
}

// readEngines returns the rows that the generation's engine lines describe.
func (g *generation) readEngines() (rows []vehicle.Trim, err error) {
	for line := range strings.Lines(g.engines) {
		line = strings.TrimSpace(line)
		if rows, err = g.appendEngine(rows, line); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", g.id, line, err)
		}
	}
	return rows, nil
}

func (g *generation) appendEngine(rows []vehicle.Trim, line string) ([]vehicle.Trim, error) {
	name, rest, ok := strings.Cut(line, ": ")
	if !ok {
		return nil, errors.New("want ENGINE: FUEL SIZE VERSIONS")
	}
	code, rest, _ := strings.Cut(rest, " ")
	base := version{name: name, fuel: fuelOf(code)}
	if base.fuel == "" {
		return nil, fmt.Errorf("unknown fuel %q", code)
	}
	if base.fuel != vehicle.Electric && base.fuel != vehicle.Hydrogen {
		var size string
		size, rest, _ = strings.Cut(rest, " ")
		if base.size, ok = parseSize(size); !ok {
			return nil, fmt.Errorf("%q is no size in cc or litres", size)
		}
	}
	base.drivetrains = make([]drivetrain, 0, 4) // each version in turn fills it
	for text := range strings.SplitSeq(rest, ", ") {
		v, err := parseVersion(base, text)
		if err == nil {
			rows, err = g.appendRows(rows, &v)
		}
		if err != nil {
			return nil, fmt.Errorf("version %q: %w", text, err)
		}
	}
	return rows, nil
}

// parseSize reads "1598" or "5.0" as cc.
func parseSize(text string) (int, bool) {
	size, err := strconv.ParseFloat(text, 64)
	if strings.Contains(text, ".") {
		size *= 1000
	}
	return int(math.Round(size)), err == nil
}

func fuelOf(code string) vehicle.Fuel {
	switch code {
	case "P":
		return vehicle.Petrol
	case "D":
		return vehicle.Diesel
	case "E":
		return vehicle.Electric
	case "H":
		return vehicle.Hybrid
	case "PH":
		return vehicle.PlugInHybrid
	case "LPG":
		return vehicle.LPG
	case "CNG":
		return vehicle.Methane
	case "H2":
		return vehicle.Hydrogen
	}
	return ""
}

// parseVersion adds "150 MA A4 17- estate" to an engine: the power, then
// in any order drivetrains, years, bodies and a battery. A power that is not known is "?".
func parseVersion(v version, text string) (version, error) {
	power, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	var err error
	if v.hp, err = strconv.Atoi(power); err != nil && power != "?" {
		return v, errors.New("want the power first")
	}
	for rest != "" {
		var word string
		word, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
		if years, ok := parseYears(word); ok {
			v.years = years
		} else if size, ok := strings.CutSuffix(word, "kWh"); ok {
			v.battery = size + " kWh"
		} else if !v.addDrivetrains(word) {
			v.bodies = append(v.bodies, word)
		}
	}
	return v, nil
}

// addDrivetrains reads M, A or MA, followed by 4, f or r for a drive that is
// not the generation's own. It reports whether the word was of that form.
func (v *version) addDrivetrains(word string) bool {
	gearboxes, drive := word[:len(word)-1], vehicle.Drive("")
	switch word[len(word)-1] {
	case '4':
		drive = vehicle.AWD
	case 'f':
		drive = vehicle.FWD
	case 'r':
		drive = vehicle.RWD
	default:
		gearboxes = word
	}
	manual, automatic := gearboxes == "M" || gearboxes == "MA", gearboxes == "A" || gearboxes == "MA"
	if manual {
		v.drivetrains = append(v.drivetrains, drivetrain{vehicle.Manual, drive})
	}
	if automatic {
		v.drivetrains = append(v.drivetrains, drivetrain{vehicle.Automatic, drive})
	}
	return manual || automatic
}

// parseYears reads "12-20", "17-" or "-15".
func parseYears(text string) (years, bool) {
	first, last, ok := strings.Cut(text, "-")
	from, fromOK := parseYear(first)
	to, toOK := parseYear(last)
	return years{from, to}, ok && fromOK && toOK
}

func parseYear(text string) (int, bool) {
	if len(text) != 2 || text[0] < '0' || text[0] > '9' {
		return 0, text == ""
	}
	year, err := strconv.Atoi(text)
	if year >= 50 {
		return 1900 + year, err == nil
	}
	return 2000 + year, err == nil
}

// within returns the years that both ranges have, and whether there are any.
func (y years) within(other years) (years, bool) {
	both := years{max(y.from, other.from), min(cmp.Or(y.to, other.to), cmp.Or(other.to, y.to))}
	return both, both.to == 0 || both.from <= both.to
}

// coveredBy reports whether each year of a range that has a start is in one of the others.
func (y years) coveredBy(others []years) bool {
	for year := y.from; y.to == 0 || year <= y.to; {
		i := slices.IndexFunc(others, func(o years) bool { return o.from <= year && (o.to == 0 || year <= o.to) })
		if i < 0 {
			return false
		}
		if others[i].to == 0 {
			break
		}
		year = others[i].to + 1
	}
	return true
}

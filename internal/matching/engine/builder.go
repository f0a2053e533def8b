package engine

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

var boosters = [...]token.Key{token.KeyOf("turbo"), token.KeyOf("biturbo"), token.KeyOf("kompressor"), token.KeyOf("supercharged")}

// Builder reads trims into a [Family].
type Builder struct {
	family   Family
	lex      *lexicon.Lexicon
	reader   read.Reader
	periods  map[period]int32
	specs    map[spec]int32
	wordings map[string]int32
	words    []int32
	key      []byte
	// generation is the last trim's, and generationNumber what it was read as.
	generation       string
	generationNumber uint8
}

// builders keeps their grown tables and buffers from one family to the next.
var builders = sync.Pool{New: func() any {
	return &Builder{
		// Any year in a trim's name is a model year, and none is a size.
		reader:   read.Reader{ThisYear: 2100, NoTypos: true},
		periods:  map[period]int32{},
		specs:    map[spec]int32{},
		wordings: map[string]int32{},
	}
}}

// NewBuilder starts the family of a model.
func NewBuilder(lex *lexicon.Lexicon, model *lexicon.Model) *Builder {
	b, _ := builders.Get().(*Builder)
	clear(b.periods)
	clear(b.specs)
	clear(b.wordings)
	old := &b.family
	b.family = Family{
		Model: model, wordIndex: map[token.Key]int32{},
		Rows: old.Rows[:0], periods: old.periods[:0], specs: old.specs[:0], wordings: old.wordings[:0], vocabulary: old.vocabulary[:0],
	}
	b.lex, b.generation, b.generationNumber = lex, "", 0
	return b
}

// release returns a copy of the family that has no spare capacity, and gives up the builder.
func (b *Builder) release() *Family {
	f := b.family
	f.Rows, f.periods, f.specs = slices.Clone(f.Rows), slices.Clone(f.periods), slices.Clone(f.specs)
	f.wordings, f.vocabulary = slices.Clone(f.wordings), slices.Clone(f.vocabulary)
	builders.Put(b)
	return &f
}

// Add reads a trim, which the family keeps a pointer to.
func (b *Builder) Add(t *vehicle.Trim) {
	r, f := &b.reader, &b.family
	// Of a generation only the number counts: in "F30 F31" the estate's code does not make the row an estate.
	if t.Generation != b.generation {
		r.ReadTrim(b.lex, f.Model, f.Model.Text+" "+t.Generation)
		b.generation, b.generationNumber = t.Generation, r.Generation
	}
	r.ReadTrim(b.lex, f.Model, t.Model+"\n"+t.Name)
	r.Generation = cmp.Or(b.generationNumber, r.Generation)
	f.Mixed = f.Mixed || len(f.Rows) > 0 && f.Rows[0].Trim.Provider != t.Provider
	f.Rows = append(f.Rows, Row{
		Trim:    t,
		period:  intern(b.periods, &f.periods, period{t.YearFrom, t.YearTo}),
		spec:    intern(b.specs, &f.specs, specOf(r, t)),
		wording: b.wording(len(t.Model), t.EngineLevel),
	})
}

func intern[T comparable](index map[T]int32, all *[]T, value T) int32 {
	i, ok := index[value]
	if !ok {
		i = int32(len(*all))
		index[value], *all = i, append(*all, value)
	}
	return i
}

// wording returns the index of the words just read. Those within the first
// modelBytes of the text are from the model's name.
func (b *Builder) wording(modelBytes int, engineLevel bool) int32 {
	r := &b.reader
	w := wording{engineLevel: engineLevel}
	b.words = b.words[:0]
	finishes := 0
	for _, t := range r.Terms {
		inModel := t.From < t.To && int(r.Tokens[t.From].End) <= modelBytes
		if t.Loose && (inModel || t.Class == lexicon.Unknown) {
			continue // another market's name, as in "Note / Versa", or equipment
		}
		if inModel && t.Class == lexicon.Unknown && r.Tokens[t.From].Kind == token.Word && r.Tokens[t.From].Len() > 2 {
			t.Class = lexicon.Variant
		}
		// A code of letters and digits (R90, A17DTR) is seldom a finish, and nor is the stump of a name that was cut short.
		if _, isStump := b.lex.Find(t.Key); t.Class == lexicon.Unknown && (t.To > t.From+1 || isStump && t.To == len(r.Tokens)) {
			t.Class = lexicon.Engine
		}
		if inModel && (t.Class == lexicon.Finish || t.Class == lexicon.Minor) {
			w.submodel = t.Key
		}
		if t.Class == lexicon.Finish {
			finishes++
			w.list = w.list || finishes > 3 || finishes > 1 && (r.Tokens[t.From].Mark == ',' || r.Tokens[t.From].Mark == '/' || r.Tokens[t.From].Mark == '&')
		}
		if t.From < t.To {
			t.Text = r.Text(t.From, t.To) // as the catalogue spells it
		}
		if i := b.word(t); !slices.Contains(b.words, i) {
			b.words = append(b.words, i)
		}
	}

	b.key = append(b.key[:0], flag(w.list), flag(engineLevel), byte(w.submodel))
	for _, i := range b.words {
		b.key = append(b.key, byte(i), byte(i>>8), byte(i>>16))
	}
	i, ok := b.wordings[string(b.key)]
	if !ok {
		i, w.words = int32(len(b.family.wordings)), slices.Clone(b.words)
		b.wordings[string(b.key)], b.family.wordings = i, append(b.family.wordings, w)
	}
	return i
}

func flag(b bool) byte {
	if b {
		return 1
	}
	return 0
}

func (b *Builder) word(t read.Term) int32 {
	f := &b.family
	i, ok := f.wordIndex[t.Key]
	if !ok {
		i, t.Text = int32(len(f.vocabulary)), strings.Clone(t.Text)
		f.wordIndex[t.Key], f.vocabulary = i, append(f.vocabulary, word{Term: t.Term, folded: token.Fold(t.Text), rarity: 1})
		f.vocabulary[i].boosts = t.Class == lexicon.Engine && slices.Contains(boosters[:], t.Key)
	}
	f.vocabulary[i].namesModel = f.vocabulary[i].namesModel || t.From == t.To
	f.vocabulary[i].Class = max(f.vocabulary[i].Class, t.Class)
	return i
}

// Family finishes the family. The builder is not used again.
func (b *Builder) Family() *Family {
	f := b.release()
	each := 1 / float32(max(len(f.Rows), 1))
	for _, row := range f.Rows {
		s, w := &f.specs[row.spec], &f.wordings[row.wording]
		f.bodyShare[s.Body] += each
		f.assistShare[s.Assist] += each
		f.allWheelShare += each * float32(flag(s.Drive == lexicon.AllWheel))
		f.automaticShare += each * float32(flag(s.Gearbox == lexicon.Automatic))
		f.namedSedanShare += each * float32(flag(s.markedBody() == lexicon.Sedan))
		f.fourDoorShare += each * float32(flag(s.Doors == 4 && s.Body == 0))
		f.electricShare += each * float32(flag(s.Fuel == lexicon.Electric))
		f.finishShare += each * float32(flag(slices.ContainsFunc(w.words, f.isFinish)))
		for _, i := range w.words {
			f.vocabulary[i].rarity -= each
		}
	}
	f.shareSizes()
	f.findTwins()
	f.findCars()
	f.findValues()
	f.groupRows()
	return f
}

// groupRows lists the rows of each spec, in one block.
func (f *Family) groupRows() {
	counts, block := make([]int, len(f.specs)), make([]int32, len(f.Rows))
	for _, row := range f.Rows {
		counts[row.spec]++
	}
	f.rowsOf = make([][]int32, len(f.specs))
	for i, n := range counts {
		f.rowsOf[i], block = block[:0:n], block[n:]
	}
	for i, row := range f.Rows {
		f.rowsOf[row.spec] = append(f.rowsOf[row.spec], int32(i))
	}
}

// shareSizes gives a row that lacks a size the one that all its siblings of the same fuel and power have.
func (f *Family) shareSizes() {
	type engine struct {
		fuel lexicon.Fuel
		hp   int
	}
	const several = 1
	sizes := map[engine]uint16{}
	for i := range f.specs {
		s := &f.specs[i]
		if e := (engine{s.Fuel, Horsepower(&s.Facts)}); e.hp != 0 && s.Size[0] != 0 {
			if sizes[e] = cmp.Or(sizes[e], s.Size[0]); distance(sizes[e], s.Size[0]) > sameSize {
				sizes[e] = several
			}
		}
	}
	for i := range f.specs {
		s := &f.specs[i]
		if size := sizes[engine{s.Fuel, Horsepower(&s.Facts)}]; s.Size[0] == 0 && size > several {
			s.Size[0] = size
		}
	}
}

// findTwins notes which engines also come with four-wheel drive, and with either gearbox.
func (f *Family) findTwins() {
	type engine struct {
		fuel   lexicon.Fuel
		assist lexicon.Assist
		badge  uint16
		hp     int
	}
	type offer struct{ allWheel, manual, manualAllWheel, automatic bool }
	engineOf := func(s *spec) engine { return engine{s.Fuel, s.Assist, s.Badge, Horsepower(&s.Facts)} }
	offers := map[engine]offer{}
	for i := range f.specs {
		s := &f.specs[i]
		o, allWheel, manual := offers[engineOf(s)], s.Drive == lexicon.AllWheel, s.Gearbox != lexicon.Automatic
		offers[engineOf(s)] = offer{o.allWheel || allWheel, o.manual || manual, o.manualAllWheel || manual && allWheel, o.automatic || !manual}
	}
	for i := range f.specs {
		s := &f.specs[i]
		o := offers[engineOf(s)]
		s.hasAutomaticTwin = o.automatic
		s.hasAllWheelTwin, s.hasManualTwin = o.allWheel, o.manualAllWheel || o.manual && s.Drive != lexicon.AllWheel
	}
}

// Lone returns a family of one trim. With no siblings to show what goes without
// saying, everything that the trim has counts as worth a mention.
func Lone(lex *lexicon.Lexicon, model *lexicon.Model, t *vehicle.Trim) *Family {
	b := NewBuilder(lex, model)
	b.Add(t)
	b.family.Cars = 1
	f := b.release()
	f.findValues()
	return f
}

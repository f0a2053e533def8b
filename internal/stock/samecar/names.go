package samecar

import (
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/makes"
	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/internal/text/token"
	"github.com/trimline-go/trimline/vehicle"
)

const digits = "0123456789"

// Make reports whether two names, such as VW and Volkswagen, give one make.
func Make(a, b string) bool {
	if sameWords(words(a), words(b)) {
		return true
	}
	lex := lexicon.Builtin()
	return makes.Compare(makes.Read(lex, a), makes.Read(lex, b)) >= makes.Implied
}

// Model reports whether two names give one model, or one a version of the other,
// which is how sellers and VINs usually differ. The make, if known, helps to read them.
//
//	Silverado       Silverado 2500HD  same: the name goes on
//	3 Series        330i xDrive       same: the parser knows the badge
//	G Sedan         G37               same: a family and one of its numbers
//	Corolla         Corolla Cross     not: the parser knows both as models
//	Silverado 1500  Silverado 2500    not: each is a version
//	Cherokee        Grand Cherokee    not
func Model(a, b, maker string) bool {
	x, y := words(a), words(b)
	if sameWords(x, y) {
		return true
	}
	modelA, modelB := read(maker+" "+a).Model, read(maker+" "+b).Model
	if modelA != "" && modelB != "" {
		if modelA != modelB {
			return false
		}
		if model := words(modelA); sameWords(model, x) || sameWords(model, y) {
			return true
		}
	}
	return startsWith(x, y) || startsWith(y, x) || inFamily(x, y) || inFamily(y, x)
}

// Member reports whether a model's name is a family's with more in it, as Grand Scenic is to Scenic, or M3 to 3 Series.
func Member(model, family string) bool {
	short := slices.DeleteFunc(token.Words(family, token.Glued), func(word string) bool { return word == "series" })
	long := token.Words(model, token.Glued)
	if len(short) == 1 && strings.ContainsAny(short[0], digits) {
		return slices.Equal(long, []string{"m", short[0]})
	}
	return len(long) > len(short) && includes(long, short)
}

// Trim reports whether one name's words are all in the other: a feed's "XLT" is
// the catalogue's "XLT SuperCrew 4WD", said briefly.
func Trim(a, b string) bool {
	x, y := words(a), words(b)
	return sameWords(x, y) || includes(x, y) || includes(y, x)
}

// inFamily reports whether a model is the letters of a family followed by a
// number. The family's name may go on with "Series", "Class" or a body.
func inFamily(model, family []string) bool {
	if len(family) == 0 || strings.ContainsAny(family[0], digits) {
		return false
	}
	number, found := strings.CutPrefix(strings.Join(model, ""), family[0])
	saysMore := func(word string) bool { return word != "series" && word != "class" && read(word).Body == "" }
	return found && strings.IndexAny(number, digits) == 0 && !slices.ContainsFunc(family[1:], saysMore)
}

// read returns no hints for a name that is too long to read.
func read(name string) vehicle.Hints {
	hints, _ := vehicle.Parse(name)
	return hints
}

// sameWords reports whether two names differ only in spacing or word order.
func sameWords(x, y []string) bool {
	return strings.Join(x, "") == strings.Join(y, "") || includes(x, y) && includes(y, x)
}

// startsWith reports whether the first words of long spell short.
func startsWith(long, short []string) bool {
	want := strings.Join(short, "")
	for n := range long {
		if strings.Join(long[:n+1], "") == want {
			return true
		}
	}
	return false
}

// words splits a name into folded words.
func words(name string) []string {
	return token.Words(strings.ReplaceAll(name, "&", " and "), token.Joined)
}

func includes(all, some []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
}

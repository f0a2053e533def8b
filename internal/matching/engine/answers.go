package engine

import (
	"slices"
	"strconv"

	"github.com/trimline-go/trimline/internal/matching/market"
	"github.com/trimline-go/trimline/internal/text/read"
	"github.com/trimline-go/trimline/internal/text/token"
)

// WholeTrim stands in for a field in the question that lists the trims themselves.
const WholeTrim read.Field = 255

// Askable are the fields that a question may be about, the easiest to answer first.
var Askable = [...]read.Field{
	read.Model, read.Gearbox, read.Fuel, read.Body, read.Drive, read.Doors, read.Finish, read.Power, read.Variant, read.Generation, WholeTrim,
}

// AnswerID names the answer that the car would give about a field, such as
// "diesel" or "85kw". It depends on the car alone, so it is the same in every search.
func (c Car) AnswerID(field read.Field) string {
	trait, facts := c.Trait(field), c.Facts()
	switch {
	case field == WholeTrim:
		const digits = 36 * 36 * 36 * 36 * 36
		return "t" + strconv.FormatUint(uint64(trait)%digits, 36)
	case field == read.Model:
		return c.Family.Model.Make.Folded + "-" + c.Family.Model.Folded
	case field == read.Gearbox && trait == 0:
		return "manual"
	case field == read.Drive && trait == 0:
		return "2wd"
	case trait == 0:
		return "plain-" + field.String()
	case field == read.Fuel && trait < 1<<8:
		return facts.Fuel.String()
	case field == read.Fuel:
		return facts.Assist.String()
	case field == read.Power:
		return counted(Kilowatts(facts), "kw")
	case field == read.Doors:
		return counted(int(facts.Doors), "-doors")
	case field == read.Generation:
		return "mk" + c.Value(field)
	case field == read.Finish, field == read.Variant:
		return token.Fold(c.Value(field))
	}
	return c.Value(field)
}

// Gives reports whether the car would give one of the answers.
func (c Car) Gives(ids []string) bool {
	return len(ids) > 0 && slices.ContainsFunc(Askable[:], func(field read.Field) bool { return slices.Contains(ids, c.AnswerID(field)) })
}

// valueID is the id of the answer that is one value of a fact.
func valueID(fact market.Fact, v market.Value) string {
	switch {
	case v == Unlisted:
		return ""
	case fact == market.Power:
		return counted(int(v), "kw")
	}
	return market.Name(fact, v)
}

// Decline drops the cars that would give a declined answer, and returns the share that the rest had.
func (k *Ranker) Decline() (left float64) {
	k.Cars = slices.DeleteFunc(k.Cars, func(c Car) bool { return c.Gives(k.Declined) })
	return k.rescale()
}

// Package match finds the catalogue trim that a description of a car means,
// says how sure it is and why, and compiles a vehicle from it.
//
//	matcher, err := match.New(starter.Catalog(), nil)
//	...
//	result, err := matcher.Search(ctx, match.Query{Text: "Golf 7 1.6 tdi 115cv dsg highline 2018"})
//
// A search has one of three outcomes: a [HighConfidence] pick, [MultipleCandidates]
// with a question that tells them apart, or [NoMatches] with advice. Each has
// [Fact]s about the real car, whether or not the catalogue has it. Finding
// nothing is not an error, and a catalogue that fails to load always is.
// To search cars for sale by a buyer's wishes, see package inventory.
//
// # What wins
//
// The description and every trim's name are read alike, into facts and leftover
// words, so "150cv" meets "110 kW" and "DSG" meets "automatic". Each fact then
// agrees, conflicts or is unknown, and fitted weights add them up:
//
//   - A stated fact outweighs any wording. "Golf 2.0 TDI Highline" prefers a
//     2.0 TDI Comfortline to a 1.6 TDI Highline, and is sure of neither.
//   - What is left unsaid goes by the market: how common each kind of car is, and
//     how often sellers would mention it. A "Panda 1.2" is a manual and a "520d
//     Touring" an automatic. [Matcher.FitMarket] adds what your own stock shows.
//   - A finish must be whole. "Allure" prefers Allure to Allure Pack.
//   - Rows that are one car, listed once per wheel size or model year, are one
//     candidate and do not split its probability.
//
// # Confidence
//
// A confidence is a probability: the candidate's share among its rivals, times
// the chance that the catalogue has the car at all, less where the market expects
// an engine or a gearbox that the catalogue lacks. A wrong confident answer
// puts a wrong car on sale and a question costs five seconds, so in doubt the
// matcher asks. [Score] is different: it grades one trim and knows no rivals.
//
// Equal candidates go by [Options.Popularity] and then by catalogue order.
// Confidences and wording may improve between releases; the shapes of results do not change.
package match

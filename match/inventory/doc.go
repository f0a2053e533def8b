// Package inventory searches a dealer's stock by preference.
//
//	searcher, err := inventory.New(stock, nil)
//	result, err := searcher.Search(ctx, scope, inventory.Query{Conditions: []inventory.Condition{
//		{Field: inventory.BodyType, Operator: inventory.In, Values: []string{"suv"}},
//		{Field: inventory.Price, Operator: inventory.AtMost, Number: 30000, Level: inventory.Required},
//	}})
//
// It finds cars that are for sale. To find the catalogue trim that a text
// describes, use package match.
//
// # Conditions
//
// Every [Condition] filters. A listing that does not state a value meets no
// condition on it, not even [NotIn]: leaving out a car that might do is the
// lesser mistake, and [Result.Unstated] counts them. A price of zero is no price,
// and zero miles is a mileage.
//
// # Fit
//
// Each condition gives a listing a score from 0 to 100, and [Fit] is their mean,
// weighted by preference level. A number scores 70 at its bound and up to 100
// well inside it, so under "price <= 30000" a car at 24,000 beats one at 29,900.
// A whole name scores 100 and a part of one 90, so the model "Corolla" ranks a
// Corolla above a Corolla Cross. Ties go to the smaller miss of a bound, then to
// the nearer car, the cheaper one and the lower id. Scores may improve between
// releases.
//
// # Relaxing
//
// When nothing matches, the search gives way one step at a time until
// something does. It ignores features that it cannot read from listings, drops
// semantic tags, then looks 50 miles further, then works up from the lowest
// level, widening that level's numbers by a quarter before it drops its
// conditions, last first. A [Required] condition never gives way. Fit is always
// scored against the conditions as they were asked.
//
// # The index
//
// A stock is read once and held in columns. A column lists its distinct values
// and has one small code for each listing, so a condition is judged once per
// distinct value, and filtering and scoring are look-ups in that table. Like
// cars lie together, so a condition on body, make, model or year passes over
// most of them unread. The listings themselves are compressed, and only those
// on the page are unpacked.
//
// A write to an [Incremental] source marks the car's old row as gone and adds a
// new one at the end, under a lock that searches share. Once an eighth of the
// stock has been written, the rows are sorted again, in memory.
package inventory

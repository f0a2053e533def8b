package intake

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trimline-go/trimline/internal/files/column"
	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// Entry is a car as the dealer gives it: in words, as values, or both. For a row
// of a feed, give its Text and its Vehicle.
type Entry struct {
	Text string
	// Vehicle wins over the text. A VIN is enough, where it names the model. Its Catalog
	// chooses the trim, and its Review.Declined takes the car as it is, with none.
	Vehicle vehicle.Vehicle
	// Clear lists JSON paths to leave unknown, as in [vehicle.Patch].
	Clear []string
	// Match, if set, is the result of a search for [Entry.Query], such as one that a
	// person has narrowed by answering. It takes the place of the desk's own.
	Match *match.Result
	// Another says that a car with no VIN, plate or stock number is not a retry,
	// though one just like it came in within the last ten minutes.
	Another bool
}

// Query returns the search that finds the entry's trim. It has no text if the entry names no car.
func (e Entry) Query(scope vehicle.Scope) match.Query {
	v := &e.Vehicle
	q := match.Query{Scope: scope, Text: e.Text, Hints: hintsOf(v)}
	class, _ := vehicle.ParseClass(string(v.Class)) // one that is not known is warned of later
	if q.Scope.Class = cmp.Or(class, scope.Class); strings.TrimSpace(e.Text) == "" {
		decoded, _ := fromVIN(v.VIN, v.Make, v.Year)
		q.Text = column.Join(cmp.Or(v.Make, decoded.Make), cmp.Or(v.Model, decoded.Model), v.Listing.Engine, v.Trim, v.Finish)
	}
	return q
}

// Take puts a car in stock: it matches the entry, fills its gaps from the trim, the
// sure facts and the VIN, and stores it. A car that is there already, by its VIN,
// stock number or plate, takes the entry's values. So a retry adds nothing twice,
// and a car that came in by its plate and later with its VIN too is one car.
//
// A key that belongs to another car is a [vehicle.ErrConflict], and so is a car
// that was sold, unless the entry gives it a status. An entry that leaves the make or
// model unknown is a [vehicle.MissingFieldsError]. A likely duplicate, a VIN of
// another make and a car that the catalogue lacks are warnings.
func (d *Desk) Take(ctx context.Context, scope vehicle.Scope, e Entry) (Receipt, error) {
	a, err := d.read(ctx, scope, e) // out of turn, since a catalogue may be slow
	return d.inTurn(ctx, vehicle.OperationTake, scope, func() (Receipt, error) {
		if err != nil {
			return Receipt{}, err
		}
		known, notes, err := d.identify(ctx, scope, &a)
		if err != nil {
			return Receipt{}, err
		}
		var r Receipt
		if known.ID != 0 {
			r, err = d.takeAgain(ctx, scope, known, &a)
		} else {
			r, err = d.add(ctx, scope, &a)
		}
		if err != nil {
			return Receipt{}, err
		}
		r.Warnings = distinct(a.warnings, notes, r.Warnings)
		return r, nil
	})
}

// Read returns the car that an entry is, with its gaps filled as [Desk.Take] fills them.
// It stores nothing, so it suits a car that is only on offer, as for [Desk.Spread].
func (d *Desk) Read(ctx context.Context, scope vehicle.Scope, e Entry) (vehicle.Vehicle, error) {
	a, err := d.read(ctx, scope, e)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	patch, _ := d.complete(scope, &a.finding.Vehicle, vehicle.Patch{Set: a.given, Clear: a.Clear})
	return patch.Apply(a.finding.Vehicle)
}

// arrival is an entry that has been read.
type arrival struct {
	Entry
	// given is what the dealer gave, in words or as values, and whole has the gaps filled.
	given, whole vehicle.Vehicle
	finding
	unmatched bool
}

func (d *Desk) read(ctx context.Context, scope vehicle.Scope, e Entry) (a arrival, err error) {
	a.Entry, a.given = e, e.Vehicle.Clone()
	a.given.ID, a.given.Review = 0, vehicle.Review{Declined: a.given.Review.Declined}
	q, result := e.Query(scope), e.Match
	if result == nil && d.opts.Matcher != nil && q.Text != "" {
		found, err := d.opts.Matcher.Search(ctx, q)
		if result = &found; err != nil {
			return a, err
		}
	}
	var said vehicle.Hints
	if result != nil {
		said = result.Hints
	} else if strings.TrimSpace(e.Text) != "" {
		parser, _ := vehicle.NewParser(nil) // only a caller's own words can be wrong
		if said, err = parser.ParseIn(scope.Country, e.Text); err != nil {
			return a, err
		}
	}
	if e.Text != "" || e.Match != nil {
		parts.Fill(&a.given, new(stated(&said)))
	}
	a.given.VIN = strings.ToUpper(strings.TrimSpace(a.given.VIN))
	if a.finding, err = d.infer(ctx, &a.given, &q, result); err != nil {
		return a, err
	}
	for _, doubt := range said.Doubts {
		a.warnings = append(a.warnings, doubt.String())
	}
	a.Make, a.Model = cmp.Or(a.Make, said.Make), cmp.Or(a.Model, said.Model)
	a.unmatched = result != nil && result.Status == match.NoMatches && a.given.Catalog.ID == "" && !a.given.Review.Declined
	a.whole = a.given.Clone()
	parts.Fill(&a.whole, &a.finding.Vehicle)
	return a, nil
}

func (d *Desk) add(ctx context.Context, scope vehicle.Scope, a *arrival) (Receipt, error) {
	req := stockapi.AddRequest{Description: a.Text, Trim: a.trim, Confidence: a.confidence}
	var err error
	patch, doubts := d.complete(scope, &a.finding.Vehicle, vehicle.Patch{Set: a.given, Clear: a.Clear})
	if req.Vehicle, err = patch.Apply(a.finding.Vehicle); err != nil {
		return Receipt{}, err
	}
	req.Inferred = slices.DeleteFunc(parts.Lacking(&a.given, &req.Vehicle), func(part string) bool {
		// The names that a dealer's words lead to are the dealer's.
		return a.Text != "" && slices.Contains([]string{"make", "model", "trim", "finish", "catalog"}, part)
	})
	added, err := d.stock.Add(ctx, scope, req)
	if err == nil { // a stock returns the holder of a stock number, which another process may just have added
		err = samecar.CheckNumber(&added, &req.Vehicle)
	}
	if err != nil {
		return Receipt{}, err
	}
	r := Receipt{Outcome: Created, Vehicle: added, Warnings: doubts}
	if a.unmatched {
		r.Warnings = append(r.Warnings, "the catalogue has no trim that fits, so the car is stored without one")
	}
	return withQuestion(r), nil
}

// takeAgain gives a car in stock an entry's values, and fills its gaps. A trim that
// is settled changes only if the entry names another.
func (d *Desk) takeAgain(ctx context.Context, scope vehicle.Scope, old vehicle.Vehicle, a *arrival) (Receipt, error) {
	if old.Status == vehicle.Sold && a.given.Status == "" {
		return Receipt{}, fmt.Errorf("%w: this car is %s, which is sold; to sell it again, give it the status AVAILABLE", vehicle.ErrConflict, samecar.Label(&old))
	}
	patch, found := vehicle.Patch{Set: a.given.Clone(), Clear: a.Clear}, a.finding.Vehicle
	var warnings []string
	switch settled := old.Catalog.ID != "" || old.Review.Declined; {
	case a.given.Catalog.ID != "":
		patch.Set.Trim = cmp.Or(patch.Set.Trim, found.Trim)
	case a.given.Review.Declined && old.Catalog.ID != "":
		patch.Set.Review = vehicle.Review{}
	case a.given.Review.Declined:
		patch.Clear = append(slices.Clip(patch.Clear), "review")
	case settled && found.Catalog.ID != "" && found.Catalog != old.Catalog:
		warnings = append(warnings, fmt.Sprintf("this entry matches the trim %q, but the car stays as it was settled", found.Trim))
		found = vehicle.Vehicle{}
	case settled:
		found.Review = vehicle.Review{}
	}
	gaps := slices.DeleteFunc(parts.Lacking(&old, &found), func(part string) bool { return slices.Contains(a.Clear, part) })
	parts.Fill(&patch.Set, new(parts.Pick(&found, gaps...)))
	r, err := d.change(ctx, scope, old, patch)
	if err != nil {
		return Receipt{}, err
	}
	r.Warnings = append(r.Warnings, warnings...)
	return withQuestion(r), nil
}

// distinct joins lists, and keeps the first of each text.
func distinct(lists ...[]string) (all []string) {
	seen := map[string]bool{}
	for _, text := range slices.Concat(lists...) {
		if !seen[text] {
			all, seen[text] = append(all, text), true
		}
	}
	return all
}

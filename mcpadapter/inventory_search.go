package mcpadapter

import (
	"context"
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

// inventorySummary is what the model learns of a search.
type inventorySummary struct {
	Total      int               `json:"total"`
	Price      *inventory.Range  `json:"price_range,omitempty"`
	Currency   string            `json:"currency,omitempty"`
	Miles      *inventory.Range  `json:"miles_range,omitempty"`
	Kilometers *inventory.Range  `json:"kilometers_range,omitempty"`
	Year       *inventory.Range  `json:"year_range,omitempty"`
	Makes      []inventory.Count `json:"top_makes"`
	Models     []inventory.Count `json:"top_models"`

	Relaxed  []string          `json:"relaxed"`
	Unstated []inventory.Count `json:"unstated,omitempty" jsonschema:"Vehicles in stock left out for not stating a field."`
	Center   *vehicle.Place    `json:"center,omitempty"`
	Offset   int               `json:"offset"`
	Next     string            `json:"next_cursor,omitempty"`
	Previous string            `json:"previous_cursor,omitempty"`
	Listings []compactListing  `json:"listings,omitempty"`
}

type compactListing struct {
	carFacts
	FitScore int      `json:"fit_score" jsonschema:"From 0 to 100."`
	Fit      []string `json:"fit_details,omitempty"`
	Distance string   `json:"distance,omitempty"`

	misses []string // those of Fit that are not met
}

func (t inventoryTools) search(ctx context.Context, c *call, in inventoryArgs) (inventorySummary, error) {
	q, err := in.query()
	if err != nil {
		return inventorySummary{}, err
	}
	r, err := t.searcher.Search(ctx, c.scope, q)
	if err != nil {
		return inventorySummary{}, err
	}
	c.meta = widgetView{Search: &widgetSearch{Tool: t.name(searchVehiclesName), Arguments: in, Result: r}}.meta()
	s := r.Summary
	out := inventorySummary{
		Total: s.Total, Price: s.Price, Currency: s.Currency, Miles: s.Miles, Kilometers: s.Kilometers, Year: s.Year, Makes: s.Makes, Models: s.Models,
		Unstated: r.Unstated, Center: r.Center, Offset: r.Offset, Next: r.Next, Previous: r.Previous,
	}
	for _, step := range r.Relaxed {
		out.Relaxed = append(out.Relaxed, step.String())
	}
	if !showsWidgets(c.req) {
		for _, listing := range r.Listings {
			out.Listings = append(out.Listings, compact(listing))
		}
	}
	return out, nil
}

func compact(l inventory.Hit) compactListing {
	c := compactListing{carFacts: factsOf(l.Vehicle), FitScore: l.Fit.Score}
	for _, part := range l.Fit.Parts {
		switch {
		case part.Unstated:
			c.Fit = append(c.Fit, fmt.Sprintf("%s: not stated", part.Condition))
		case !part.Met:
			c.Fit = append(c.Fit, fmt.Sprintf("%s: not met, scores %d", part.Condition, part.Score))
		case part.Score < 100:
			c.Fit = append(c.Fit, fmt.Sprintf("%s: met, scores %d", part.Condition, part.Score))
		}
		if !part.Met {
			c.misses = append(c.misses, c.Fit[len(c.Fit)-1])
		}
	}
	if l.Distance != nil {
		c.Distance = fmt.Sprint(l.Distance.Value, " ", l.Distance.Unit)
	}
	return c
}

func (c compactListing) line() string {
	line := c.carFacts.line()
	if c.Distance != "" {
		line += ", " + c.Distance + " away"
	}
	line += fmt.Sprint(", fit ", c.FitScore)
	if len(c.misses) > 0 {
		line += " (" + strings.Join(c.misses, "; ") + ")"
	}
	return line
}

func (s inventorySummary) text() string {
	lines := []string{fmt.Sprintf("Vehicles found: %d.", s.Total)}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if s.Center != nil {
		add("Searched near latitude %.2f, longitude %.2f.", s.Center.Latitude, s.Center.Longitude)
	}
	if len(s.Relaxed) > 0 {
		add("Nothing met every condition, so the search %s.", strings.Join(s.Relaxed, ", then "))
	}
	if s.Price != nil {
		add("Price: %s.", oneLine(amountText(s.Price.Min), "to", amountText(s.Price.Max), s.Currency))
	}
	if s.Year != nil {
		add("Year: %.0f to %.0f.", s.Year.Min, s.Year.Max)
	}
	if s.Miles != nil {
		add("Mileage: %.0f to %.0f mi (%.0f to %.0f km).", s.Miles.Min, s.Miles.Max, s.Kilometers.Min, s.Kilometers.Max)
	}
	if len(s.Makes) > 0 {
		add("Top makes: %s. Top models: %s.", countsText(s.Makes), countsText(s.Models))
	}
	if len(s.Unstated) > 0 {
		add("Left out for not stating a field: %s.", countsText(s.Unstated))
	}
	for i, l := range s.Listings {
		add("%d. %s", s.Offset+i+1, l.line())
	}
	if s.Next != "" {
		add("For more, repeat the call with the cursor %s", s.Next)
	}
	if s.Previous != "" {
		add("For the page before, use the cursor %s", s.Previous)
	}
	return strings.Join(lines, "\n")
}

func countsText(counts []inventory.Count) string {
	texts := make([]string, len(counts))
	for i, c := range counts {
		texts[i] = fmt.Sprintf("%s (%d)", oneLine(c.Name), c.Count)
	}
	return strings.Join(texts, ", ")
}

package main

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/picture"
)

// maxAnswers bounds the searches of one request.
const maxAnswers = 100

// description is what a person has said about a car so far.
type description struct {
	Text   string       `json:"text"`
	Filter match.Filter `json:"filter"`
	// Answers are the ids of their answers, in order.
	Answers []string `json:"answers"`
}

// resolve searches for a description, and again after each answer. The server keeps nothing between requests.
func (d *dealer) resolve(r *http.Request, said description) (match.Result, error) {
	if len(said.Answers) > maxAnswers {
		return match.Result{}, fmt.Errorf("%w: there are more than %d answers", vehicle.ErrInvalid, maxAnswers)
	}
	query := match.Query{Scope: d.scopeOf(r), Text: said.Text, Filter: said.Filter}
	for _, id := range said.Answers {
		result, err := d.matcher.Search(r.Context(), query)
		if err != nil {
			return match.Result{}, err
		}
		answer, err := result.Answer(id)
		if err != nil {
			return match.Result{}, err
		}
		query.Filter = answer.Filter
	}
	return d.matcher.Search(r.Context(), query)
}

// found is a result, with the fields whose facts are too unsure to be stored.
type found struct {
	match.Result
	Open []vehicle.Field `json:"open,omitempty"`
}

func (d *dealer) search(r *http.Request) (found, error) {
	var said description
	if err := decode(r, &said); err != nil {
		return found{}, err
	}
	result, err := d.resolve(r, said)
	if err != nil {
		return found{}, err
	}
	_, open, err := result.CompileFacts(match.DefaultBar)
	return found{languageOf(r).Result(result), open}, err
}

// choice is a car to add. With neither Trim nor AsTyped, an unsure one waits in the review list.
type choice struct {
	description
	Trim vehicle.TrimRef `json:"trim"`
	// AsTyped takes the car under these names, with no trim of the catalogue.
	AsTyped *struct{ Make, Model, Trim string } `json:"asTyped"`
	// Another says that this is a second car like the last, and no retry.
	Another bool `json:"another"`
}

// added is a car that was taken in.
type added struct {
	vehicle.Vehicle
	// Known says that it was in stock already, and Changed which of its fields the entry changed.
	Known    bool     `json:"known,omitempty"`
	Changed  []string `json:"changed,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// add puts a car in stock. It searches again, so that the facts and the confidence
// on record are the matcher's and not the browser's. Sending it twice adds one car.
func (d *dealer) add(r *http.Request) (added, error) {
	var chosen choice
	if err := decode(r, &chosen); err != nil {
		return added{}, err
	}
	result, err := d.resolve(r, chosen.description)
	if err != nil {
		return added{}, err
	}
	entry := intake.Entry{Text: chosen.Text, Match: &result, Another: chosen.Another}
	switch names := chosen.AsTyped; {
	case names != nil:
		entry.Vehicle = vehicle.Vehicle{Make: names.Make, Model: names.Model, Trim: names.Trim, Review: vehicle.Review{Declined: true}}
	case slices.ContainsFunc(result.Candidates, func(c match.Candidate) bool { return c.Trim.Ref() == chosen.Trim }):
		entry.Vehicle.Catalog = chosen.Trim
	case chosen.Trim.ID != "":
		return added{}, fmt.Errorf("%w: that trim is not among the matches for this description", vehicle.ErrInvalid)
	}
	receipt, err := d.desk.Take(r.Context(), d.scopeOf(r), entry)
	return added{receipt.Vehicle, receipt.Before != nil, receipt.Changed, receipt.Warnings}, err
}

// scan reads a picture and keeps nothing of it. The page puts its text in the
// box, where a person sees it before anything is stored.
func (d *dealer) scan(r *http.Request) (picture.Reading, error) {
	return d.scanner.Scan(r.Context(), r.Body)
}

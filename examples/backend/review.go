package main

import (
	"net/http"

	"github.com/trimline-go/trimline/stockapi/intake"
)

// reviewPage is a page of the cars that wait for an answer.
type reviewPage struct {
	Cars  []intake.Pending `json:"cars,omitempty"`
	Total int              `json:"totalVehicles"`
}

func (d *dealer) waiting(r *http.Request) (reviewPage, error) {
	req, err := listRequest(r)
	if err != nil {
		return reviewPage{}, err
	}
	cars, total, err := d.desk.Waiting(r.Context(), d.scopeOf(r), req)
	language := languageOf(r)
	for i := range cars {
		cars[i].Question = language.Question(cars[i].Question)
	}
	return reviewPage{cars, total}, err
}

// answer takes an answer's id. One that settles the trim also teaches the matcher that wording.
func (d *dealer) answer(r *http.Request) (intake.Receipt, error) {
	var said struct{ Answer string }
	if err := decode(r, &said); err != nil {
		return intake.Receipt{}, err
	}
	return d.desk.Answer(r.Context(), d.scopeOf(r), carID(r), said.Answer)
}

func (d *dealer) decline(r *http.Request) (intake.Receipt, error) {
	return d.desk.Decline(r.Context(), d.scopeOf(r), carID(r))
}

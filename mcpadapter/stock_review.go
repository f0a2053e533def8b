package mcpadapter

import (
	"context"
	"fmt"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
)

type reviewListInput struct {
	pageArgs
	languageArgs
	scopeArgs
}

type reviewListOutput struct {
	Vehicles []waitingVehicle `json:"vehicles"`
	Total    int              `json:"totalVehicles"`
}

type waitingVehicle struct {
	VehicleID int64    `json:"vehicleId"`
	Label     string   `json:"label"`
	Text      string   `json:"text" jsonschema:"What the car was matched by."`
	Question  question `json:"question"`
}

func (s stockTools) listQuestions() tool[reviewListInput, reviewListOutput] {
	return tool[reviewListInput, reviewListOutput]{
		name:        "list_vehicle_questions",
		title:       "List the cars that wait for an answer",
		description: "List the cars in stock whose trim is unsure, each with its question. Put the questions to the person, and never guess.",
		effect:      reads,
		run: func(ctx context.Context, c *call, in reviewListInput) (reviewListOutput, error) {
			cars, total, err := s.desk.Waiting(ctx, c.scope, stockapi.ListRequest{Page: in.Page, Size: in.Size})
			return reviewListOutput{mapped(cars, func(car intake.Pending) waitingVehicle {
				return waitingVehicle{car.Vehicle.ID, stockLabel(car.Vehicle), car.Text, *c.questionOf(&car.Question)}
			}), total}, err
		},
		summary: func(out reviewListOutput) string {
			return fmt.Sprintf("Waiting for an answer: %d, of which %d are listed. Give each option's id to answer_vehicle_question.", out.Total, len(out.Vehicles))
		},
	}
}

type answerInput struct {
	carKeys
	Answer  string `json:"answer,omitempty" jsonschema:"The id of the option that the person chose."`
	Decline bool   `json:"decline,omitempty" jsonschema:"In place of an answer: keep the car as it is, with no trim."`
	languageArgs
	scopeArgs
}

type answerOutput struct {
	VehicleID int64           `json:"vehicleId"`
	Label     string          `json:"label"`
	Trim      vehicle.TrimRef `json:"trim,omitzero" jsonschema:"Set once the trim is settled."`
	Outcome   intake.Outcome  `json:"outcome,omitempty" enum:"created,updated,unchanged,waiting"`
	Question  *question       `json:"question,omitempty" jsonschema:"Set while the car waits for an answer."`
	history
}

func (s stockTools) answerQuestion() tool[answerInput, answerOutput] {
	return tool[answerInput, answerOutput]{
		name:  "answer_vehicle_question",
		title: "Answer the question about a car",
		description: "Give the person's answer to the open question about a car in stock. That settles its trim, " +
			"or brings the next question.",
		effect: adds,
		run: func(ctx context.Context, c *call, in answerInput) (answerOutput, error) {
			if in.Decline == (in.Answer != "") {
				return answerOutput{}, badArgument("", "must have exactly one of answer and decline")
			}
			var r intake.Receipt
			out, err := s.write(ctx, c, in.carKeys, func(id int64) (_ intake.Receipt, err error) {
				if in.Decline {
					r, err = s.desk.Decline(ctx, c.scope, id)
				} else {
					r, err = s.desk.Answer(ctx, c.scope, id, in.Answer)
				}
				return r, err
			})
			return answerOutput{out.ID, stockLabel(out.Vehicle), out.Catalog, r.Outcome, c.questionOf(r.Question), out.history}, err
		},
		summary: func(out answerOutput) string {
			switch {
			case out.Question != nil:
				return joinLines("Answered: "+out.Label, out.Question.inStock())
			case out.Trim.ID == "":
				return "Kept as it is, with no trim: " + out.Label
			}
			return "The trim is settled: " + out.Label
		},
	}
}

// inStock words the question about a car that is stored.
func (q *question) inStock() string {
	return "Its trim is open. Ask the person, and give the id in brackets to answer_vehicle_question: " + q.summary()
}

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
)

// decline is the answer that keeps a car as it is.
const decline = "decline"

type reviewCommand struct {
	stockFlags
	Car    string `arg:"" optional:"" help:"The car's VIN, plate, stock number or id. Without it, list the cars that wait."`
	Answer string `arg:"" optional:"" help:"The id of an option, or decline to keep the car as it is."`
	Ask    bool   `help:"Put each question to you in turn."`
	Limit  int    `default:"50" help:"How many cars to list or ask about, up to 500."`
	JSON   bool   `help:"Print one JSON object for each car."`
	catalogFlags
}

// Validate refuses a car without its answer.
func (c *reviewCommand) Validate() error {
	if c.Car != "" && (c.Answer == "" || c.Ask) {
		return errors.New("give a car and an answer, or neither")
	}
	return nil
}

func (c *reviewCommand) Run(ctx context.Context, con console) error {
	if err := c.check(); err != nil {
		return err
	}
	desk, db, err := c.openDesk(ctx, c.DB, con.err)
	if err != nil {
		return err
	}
	defer db.Close()
	if c.Car != "" {
		v, err := desk.Find(ctx, c.scope(), c.Car)
		if err == nil {
			_, err = c.answer(ctx, con, desk, v.ID, c.Answer)
		}
		return err
	}
	cars, total, err := desk.Waiting(ctx, c.scope(), stockapi.ListRequest{Size: c.Limit})
	if err != nil {
		return err
	}
	if c.Ask {
		return c.ask(ctx, con, desk, cars)
	}
	for _, car := range cars {
		if car.Vehicle.Review.State = nil; !c.JSON {
			printPending(con.out, &car)
		} else if err := json.NewEncoder(con.out).Encode(car); err != nil {
			return err
		}
	}
	if !c.JSON {
		fmt.Fprintf(con.out, "%d waiting, %d shown\n", total, len(cars))
	}
	return nil
}

func printPending(w io.Writer, car *intake.Pending) {
	fmt.Fprintln(w, carLine(&car.Vehicle))
	printQuestion(w, &car.Question)
}

func (c *reviewCommand) answer(ctx context.Context, con console, desk *intake.Desk, id int64, answer string) (r intake.Receipt, err error) {
	if strings.EqualFold(answer, decline) {
		r, err = desk.Decline(ctx, c.scope(), id)
	} else {
		r, err = desk.Answer(ctx, c.scope(), id, answer)
	}
	switch {
	case err != nil:
	case c.JSON:
		err = json.NewEncoder(con.out).Encode(r)
	default:
		printReceipt(con, &r)
	}
	return r, err
}

// ask goes on until the cars or the input end.
func (c *reviewCommand) ask(ctx context.Context, con console, desk *intake.Desk, cars []intake.Pending) error {
	lines := make(chan string)
	go func() { // a read cannot be interrupted, so it ends with the program
		for in := bufio.NewScanner(con.in); in.Scan(); {
			lines <- strings.TrimSpace(in.Text())
		}
		close(lines)
	}()
	for _, car := range cars {
		printPending(con.out, &car)
		for {
			fmt.Fprintln(con.out, "Type an id, or decline, or nothing to skip the car.")
			var line string
			var more bool
			select {
			case line, more = <-lines:
			case <-ctx.Done():
			}
			if !more {
				return ctx.Err()
			}
			if line == "" {
				break
			}
			r, err := c.answer(ctx, con, desk, car.Vehicle.ID, line)
			if errors.Is(err, vehicle.ErrInvalid) {
				fmt.Fprintln(con.err, err)
				continue
			}
			if err != nil {
				return err
			}
			if r.Outcome != intake.Waiting {
				break
			}
		}
	}
	return nil
}

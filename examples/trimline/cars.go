package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/trimline-go/trimline/examples/internal/database"
	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
)

type addCommand struct {
	stockFlags
	Text    []string `arg:"" optional:"" help:"The car in words. Its mileage, price and colour are read too."`
	Stock   string   `placeholder:"NUMBER" help:"Its stock number."`
	VIN     string   `name:"vin" help:"Its VIN, which may be all that you give."`
	Plate   string   `help:"Its number plate."`
	Another bool     `help:"Add it even if one just like it, with no VIN, plate or stock number, came in a moment ago."`
	Country string   `placeholder:"CC" help:"Market, as a two-letter code such as it or uk."`
	catalogFlags
}

func (c *addCommand) Run(ctx context.Context, con console) error {
	desk, db, err := c.openDesk(ctx, c.DB, con.err)
	if err != nil {
		return err
	}
	defer db.Close()
	r, err := desk.Take(ctx, vehicle.Scope{Tenant: c.Tenant, Country: c.Country}, intake.Entry{
		Text: strings.Join(c.Text, " "), Vehicle: vehicle.Vehicle{ExternalID: c.Stock, VIN: c.VIN, Plate: c.Plate}, Another: c.Another,
	})
	if err == nil {
		printReceipt(con, &r)
	}
	return err
}

type listCommand struct {
	stockFlags
	Status  vehicle.Status `placeholder:"STATUS" help:"Only those that are available, reserved or sold. By default all but the sold."`
	Make    string         `help:"Only those of this make."`
	MinDays *int           `placeholder:"N" help:"Only those that have been in stock for so many days."`
	JSON    bool           `help:"Print one JSON object for each car."`
}

func (c *listCommand) Run(ctx context.Context, con console) error {
	db, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	if !c.JSON {
		fmt.Fprintln(table, "CAR\tSTATUS\tDAYS\tPRICE\tSOLD FOR")
	}
	for req := (stockapi.ListRequest{Status: c.Status, Make: c.Make, MinDays: c.MinDays, Size: 500}); ; req.Page++ {
		page, err := db.List(ctx, c.scope(), req)
		if len(page.Vehicles) == 0 {
			return errors.Join(err, table.Flush())
		}
		for _, v := range page.Vehicles {
			if !c.JSON {
				fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", carLine(&v), status(&v), v.DaysInStock(time.Now()), price(v.Price), strings.TrimSuffix(price(v.SalePrice), "none"))
			} else if err := json.NewEncoder(con.out).Encode(v); err != nil {
				return err
			}
		}
	}
}

// oneCar names a car in stock.
type oneCar struct {
	stockFlags
	Car string `arg:"" help:"The car's VIN, plate, stock number or id. If that fits two, write it as id:12 or stock:12."`
}

func (c oneCar) with(ctx context.Context, do func(*database.DB, *intake.Desk, vehicle.Vehicle) error) error {
	db, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	desk := intake.New(db, nil)
	v, err := desk.Find(ctx, c.scope(), c.Car)
	if err != nil {
		return err
	}
	return do(db, desk, v)
}

func (c oneCar) change(ctx context.Context, con console, set vehicle.Vehicle, unset ...string) error {
	return c.with(ctx, func(_ *database.DB, desk *intake.Desk, v vehicle.Vehicle) error {
		r, err := desk.Change(ctx, c.scope(), v.ID, vehicle.Patch{Set: set, Clear: unset})
		if err == nil {
			printReceipt(con, &r)
		}
		return err
	})
}

// amount is a price as it is typed on the command line.
type amount struct{ *vehicle.Money }

var plainAmount = regexp.MustCompile(`^(\d+(?:\.\d\d?)?) ?([A-Za-z]{3})?$`)

// UnmarshalText refuses 14.500, which is as likely to be thousands as a fraction.
func (a *amount) UnmarshalText(text []byte) (err error) {
	m := plainAmount.FindStringSubmatch(string(text))
	if m == nil {
		return fmt.Errorf("%.40q is not a price such as 14500, 14500.50 or 14500EUR", text)
	}
	a.Money = &vehicle.Money{Currency: m[2]}
	a.Amount, err = strconv.ParseFloat(m[1], 64)
	return err
}

type priceCommand struct {
	oneCar
	Price amount `arg:"" optional:"" help:"The new price, such as 14500. Without it, show the car's prices so far and those of cars like it."`
}

func (c *priceCommand) Run(ctx context.Context, con console) error {
	if c.Price.Money != nil {
		return c.change(ctx, con, vehicle.Vehicle{Price: c.Price.Money})
	}
	return c.with(ctx, func(db *database.DB, desk *intake.Desk, v vehicle.Vehicle) error {
		changes, err := db.Prices(ctx, c.scope(), v.ID)
		if err != nil {
			return err
		}
		spread, err := desk.Spread(ctx, c.scope(), v)
		if err != nil {
			return err
		}
		fmt.Fprintf(con.out, "%s: %s, price %s\n", carLine(&v), status(&v), price(v.Price))
		for _, change := range changes {
			fmt.Fprintf(con.out, "  %s  from %s to %s\n", change.At.Format(time.DateOnly), price(change.From), price(change.To))
		}
		fmt.Fprintf(con.out, "Like it in stock: %s\nLike it and sold: %s\n", rangeLine(spread.InStock), rangeLine(spread.Sold))
		return nil
	})
}

func rangeLine(r intake.Range) string {
	if r.Count == 0 {
		return "none"
	}
	return fmt.Sprintf("%d, from %.0f to %.0f with a median of %.0f", r.Count, r.Low, r.High, r.Median)
}

type markCommand struct {
	oneCar
	Status     vehicle.Status `arg:"" help:"available, reserved or sold."`
	Price      amount         `placeholder:"AMOUNT" help:"What a sold car fetched."`
	On         string         `placeholder:"YYYY-MM-DD" help:"The day of the sale or the reservation. The default is today."`
	FreeNumber bool           `help:"Take the car's stock number off it, so that another car may have it."`
}

func (c *markCommand) Run(ctx context.Context, con console) error {
	status, err := vehicle.ParseStatus(string(c.Status))
	if err != nil {
		return err
	}
	set := vehicle.Vehicle{Status: status, SalePrice: c.Price.Money, SoldOn: c.On}
	if status != vehicle.Sold {
		set.ReservedOn, set.SoldOn = c.On, ""
	}
	if c.FreeNumber {
		return c.change(ctx, con, set, "externalId")
	}
	return c.change(ctx, con, set)
}

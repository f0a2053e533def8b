package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/examples/internal/database"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/vehicle"
	"github.com/trimline-go/trimline/vehicle/vin"
)

// stockFlags say whose stock a command works on.
type stockFlags struct {
	DB     string `required:"" placeholder:"DB" help:"A SQLite file or a postgres:// URL."`
	Tenant string `help:"The dealer whose stock it is."`
}

func (f stockFlags) scope() vehicle.Scope { return vehicle.Scope{Tenant: f.Tenant} }

// check refuses a mistyped path, where opening would create an empty database.
func (f stockFlags) check() (err error) {
	if !strings.Contains(f.DB, "://") {
		_, err = os.Stat(f.DB)
	}
	return err
}

func (f stockFlags) open(ctx context.Context) (*database.DB, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	return database.Open(ctx, f.DB)
}

// catalogFlags choose the catalogue of a command whose plain --encoding, --sheet and --column are about another file.
type catalogFlags struct {
	Threshold      float64              `group:"Catalogue" default:"0.85" help:"Confidence above which a match is confident."`
	Catalog        []string             `group:"Catalogue" placeholder:"[CC=]FILE" sep:"none" help:"Catalogue file, in place of the starter. May be repeated."`
	CatalogReading catalogs.Reading     `group:"Catalogue" embed:"" prefix:"catalog-"`
	Market         kong.FileContentFlag `group:"Catalogue" placeholder:"FILE" help:"Your own figures on which cars are common, from fit-market."`
	AllNotes       bool                 `group:"Catalogue" help:"List every catalogue row that was skipped or read in part."`
	ownWords
}

func (f *catalogFlags) catalogs() catalogs.Flags {
	return catalogs.Flags{Catalog: f.Catalog, Reading: f.CatalogReading, AllNotes: f.AllNotes}
}

// openCatalog returns a way to make a matcher, so that a bad catalogue is met before a database is created.
func (f *catalogFlags) openCatalog(notes io.Writer) (func(match.SelectionStore) (*match.Matcher, error), error) {
	rename := strings.NewReplacer("--encoding", "--catalog-encoding", "--sheet", "--catalog-sheet", "--column", "--catalog-column")
	words, err := f.read()
	if err != nil {
		return nil, err
	}
	var said strings.Builder
	trims, err := f.catalogs().Open(words, &said)
	if err != nil {
		return nil, errors.New(rename.Replace(err.Error()))
	}
	fmt.Fprint(notes, rename.Replace(said.String()))
	return func(selections match.SelectionStore) (*match.Matcher, error) {
		return match.New(trims, &match.Options{Threshold: f.Threshold, Words: words, Market: string(f.Market), DecodeVIN: vin.Hints, Selections: selections})
	}, nil
}

// openDesk opens a database, and a desk whose matcher keeps there what it is taught.
func (f *catalogFlags) openDesk(ctx context.Context, address string, notes io.Writer) (*intake.Desk, *database.DB, error) {
	newMatcher, err := f.openCatalog(notes)
	if err != nil {
		return nil, nil, err
	}
	db, err := database.Open(ctx, address)
	if err != nil {
		return nil, nil, err
	}
	matcher, err := newMatcher(db)
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return intake.New(db, &intake.Options{Matcher: matcher}), db, nil
}

// carLine names a car in one line.
func carLine(v *vehicle.Vehicle) string {
	words := []string{v.Make, v.Model, v.Trim}
	if v.Year != 0 {
		words = append([]string{strconv.Itoa(v.Year)}, words...)
	}
	var keys []string
	if v.ID != 0 {
		keys = append(keys, fmt.Sprint("id:", v.ID))
	}
	if key := cmp.Or(v.ExternalID, v.Plate, v.VIN); key != "" {
		keys = append(keys, key)
	}
	return plain(strings.Join(words, " ") + " (" + strings.Join(keys, ", ") + ")")
}

// plain keeps a dealer's text on one line, and from steering the terminal.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }), " ")
}

func price(m *vehicle.Money) string {
	if m == nil {
		return "none"
	}
	return strings.TrimSpace(strconv.FormatFloat(m.Amount, 'f', -1, 64) + " " + m.Currency)
}

func status(v *vehicle.Vehicle) string {
	return strings.ToLower(string(cmp.Or(v.Status, vehicle.Available)))
}

// receiptLine says what happened to a car.
func receiptLine(r *intake.Receipt) string {
	var changes []string
	for _, path := range r.Changed {
		switch path {
		case "price":
			changes = append(changes, "price from "+price(r.Before.Price)+" to "+price(r.Vehicle.Price))
		case "status":
			changes = append(changes, status(&r.Vehicle))
		case "review", "soldOn", "reservedOn":
		default:
			changes = append(changes, plain(path))
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%s %s: %s", r.Outcome, carLine(&r.Vehicle), strings.Join(changes, ", ")), ": ")
}

func printReceipt(con console, r *intake.Receipt) {
	fmt.Fprintln(con.out, receiptLine(r))
	if r.Question != nil {
		printQuestion(con.out, r.Question)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(con.err, "warning:", plain(warning))
	}
}

func printQuestion(w io.Writer, q *match.Question) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, " ", plain(q.Text))
	for _, o := range q.Options {
		fmt.Fprintf(table, "    %s\t%3.0f%%\t%s\n", plain(o.ID), 100*o.Probability, plain(o.Label))
	}
	fmt.Fprintf(table, "    %s\t\t%s\n    %s\t\t%s\n", q.None.ID, q.None.Label, q.Unknown.ID, q.Unknown.Label)
	_ = table.Flush() // as with any other line of output
}

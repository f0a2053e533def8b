package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
)

type exportCommand struct {
	stockFlags
	Out    string      `required:"" placeholder:"FILE" help:"File to write."`
	Format feed.Format `placeholder:"NAME" help:"csv, xlsx, jsonl, meta (a CSV file) or google (a TSV file). The default is the file's extension."`

	Country string `group:"Meta and Google" placeholder:"CC" help:"The dealer's country, as a two-letter code."`
	Dealer  string `group:"Meta and Google" placeholder:"FILE" help:"JSON with the id, name, phone, address, city, region, postalCode and place of cars that have none."`
	URL     string `group:"Meta and Google" name:"url" help:"The page of a car that has none, with {id}, {vin} or {stock} where its key goes."`
}

func (c *exportCommand) Run(ctx context.Context, con console) error {
	opts, err := c.options()
	if err != nil {
		return err
	}
	db, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	var report feed.WriteReport
	err = c.replace(func(file io.Writer) error {
		if report, err = intake.New(db, nil).Export(ctx, c.scope(), file, opts); err != nil {
			return err
		}
		for _, lack := range report.Lacking {
			fmt.Fprintf(con.err, "%s is left out: it lacks %s\n", carLine(&lack.Vehicle), strings.Join(lack.Columns, ", "))
		}
		if report.Written == 0 && len(report.Lacking) > 0 { // a portal would take an empty feed for an empty forecourt
			return errors.New("no car has all that the format requires, so nothing was written; --country, --dealer and --url fill in what is the same for all")
		}
		return nil
	})
	if err == nil {
		fmt.Fprintf(con.out, "Wrote %s to %s, and left out %d.\n", rowCount(report.Written), c.Out, len(report.Lacking))
	}
	return err
}

func (c *exportCommand) options() (*feed.WriteOptions, error) {
	extension := feed.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(c.Out), ".")))
	opts := &feed.WriteOptions{Format: cmp.Or(c.Format, extension, "none"), Country: c.Country, URL: c.URL}
	if c.Dealer == "" {
		return opts, nil
	}
	data, err := os.ReadFile(c.Dealer)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&opts.Dealer); err != nil {
		return nil, fmt.Errorf("%w: %s: %w", vehicle.ErrInvalid, c.Dealer, err)
	}
	return opts, nil
}

// replace puts the file in place only when it is whole, since a portal may fetch it at any time.
func (c *exportCommand) replace(write func(io.Writer) error) error {
	mode := os.FileMode(0o666)
	if old, err := os.Stat(c.Out); err == nil {
		if db, err := os.Stat(c.DB); err == nil && os.SameFile(db, old) || !old.Mode().IsRegular() {
			return fmt.Errorf("%w: %s is the database or no regular file; write to another", vehicle.ErrInvalid, c.Out)
		}
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(c.Out), ".trimline-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", c.Out, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), c.Out)
}

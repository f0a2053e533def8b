package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/locale"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/picture/ppocr"
)

// matchPicture answers "match --picture". The description, if there is one, adds to the picture.
func (c *matchCommand) matchPicture(ctx context.Context, con console, matcher *match.Matcher, translator locale.Translator, query match.Query) error {
	in := con.in
	if c.Picture != "-" {
		file, err := os.Open(c.Picture)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	result, err := picture.New(&picture.Options{Reader: ppocr.New(nil)}).Search(ctx, matcher, query, in)
	if err != nil {
		return err
	}
	result.Result = translator.Result(result.Result)
	if result.Picture.Note != "" {
		fmt.Fprintf(con.err, "Note: %s.\n", result.Picture.Note)
	}
	if c.JSON {
		return json.NewEncoder(con.out).Encode(result)
	}
	if result.Picture.Text != "" {
		fmt.Fprintf(con.out, "The picture says: %s\n", strings.ReplaceAll(result.Picture.Text, "\n", ", "))
	}
	printResult(con.out, &result.Result)
	return nil
}

type setupPicturesCommand struct{}

func (setupPicturesCommand) Run(ctx context.Context, con console) error {
	dir, err := ppocr.Install(ctx, nil, con.err)
	if err == nil {
		_, err = fmt.Fprintln(con.out, "The text reader is in", dir)
	}
	return err
}

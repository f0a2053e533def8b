package mcpadapter

import (
	"bytes"
	"context"
	"encoding/base64"
	"strings"

	"github.com/trimline-go/trimline/vehicle/picture"
)

type identifyInput struct {
	Image       string `json:"image" jsonschema:"A JPEG, PNG or WebP of up to 20 MB in base64, not a path or URL."`
	Description string `json:"description,omitempty" jsonschema:"Anything else that is known of the car."`
	searchArgs
}

type identifyOutput struct {
	searchOutcome
	Picture picture.Reading `json:"picture" jsonschema:"What the picture says about the car. Its hints have a vin only when that is sure."`
}

func (s selectionTools) identify(scanner *picture.Scanner) tool[identifyInput, identifyOutput] {
	return tool[identifyInput, identifyOutput]{
		name:  "identify_vehicle_from_image",
		title: "Identify a vehicle from a picture",
		description: "Find a car's trim from a photograph of its registration certificate, of its VIN on a windscreen, plate or sticker, or from an advert's " +
			"screenshot. It does not recognise a car by its shape. To go on, pass picture.text to find_vehicle_by_description, " +
			"and do not send the image again. Never store one of picture.doubtfulVins that the person has not checked.",
		effect:  reads,
		subject: "TRIM",
		// Base64 takes four bytes for three, and some clients break it into lines.
		extraBytes: picture.MaxBytes * 3 / 2,
		run: func(ctx context.Context, c *call, in identifyInput) (identifyOutput, error) {
			query, err := in.query(c.scope, in.Description)
			if err != nil {
				return identifyOutput{}, err
			}
			file, err := decodeImage(in.Image)
			if err != nil {
				return identifyOutput{}, err
			}
			result, err := scanner.Search(ctx, s.matcher, query, bytes.NewReader(file))
			if err != nil {
				return identifyOutput{}, err
			}
			outcome, err := s.outcomeOf(ctx, c, result.Result, in.Options)
			return identifyOutput{outcome, result.Picture}, err
		},
		summary: identifyOutput.summary,
	}
}

// decodeImage takes base64 with or without its padding, and with the start that makes it a data URL.
func decodeImage(text string) ([]byte, error) {
	if _, data, ok := strings.Cut(text, ";base64,"); ok && strings.HasPrefix(text, "data:") {
		text = data
	}
	file, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n"))
	if err != nil {
		return nil, badArgument("image", "must be the picture's bytes in base64; a path or a web address is not opened")
	}
	return file, nil
}

func (out identifyOutput) summary() string {
	summary := out.searchOutcome.summary()
	if out.Picture.Text != "" {
		summary = "The picture says: " + strings.ReplaceAll(out.Picture.Text, "\n", ", ") + "\n" + summary
	}
	if out.Question != nil {
		summary += "\nMake that call to find_vehicle_by_description, with picture.text as the description, after any that you gave."
	}
	if out.Picture.Note != "" {
		summary += "\nNote: " + out.Picture.Note + "."
	}
	return summary
}

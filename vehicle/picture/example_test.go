package picture_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/vehicle/picture"
	"github.com/trimline-go/trimline/vehicle/picture/ppocr"
	"github.com/trimline-go/trimline/vehicle/vin"
)

func ExampleScanner_Search() {
	ctx := context.Background()
	matcher, err := match.New(starter.Catalog(), &match.Options{DecodeVIN: vin.Hints})
	if err != nil {
		log.Fatal(err)
	}
	file, err := os.Open("testdata/sticker.webp")
	if err != nil {
		log.Fatal(err)
	}

	scanner := picture.New(&picture.Options{Reader: ppocr.New(nil)})
	result, err := scanner.Search(ctx, matcher, match.Query{}, file)
	file.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Hints.VIN, result.Hints.Make, result.Hints.Model)
	// Output: 1HGCG1655YA010001 Honda Accord
}

// visionModel stands for a client of a model that describes pictures.
type visionModel struct{}

func (visionModel) Read(context.Context, image.Image) ([]picture.Line, error) {
	return []picture.Line{{Text: "I see a Honda Accord coupe outside a house"}}, nil
}

func ExampleReader() {
	file, err := os.Open("testdata/sticker.webp")
	if err != nil {
		log.Fatal(err)
	}
	reading, err := picture.New(&picture.Options{Reader: visionModel{}}).Scan(context.Background(), file)
	file.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reading.Text)
	// Output:
	// 1HGCG1655YA010001
	// Honda Accord coupe
}

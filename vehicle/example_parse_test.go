package vehicle_test

import (
	"fmt"
	"log"

	"github.com/trimline-go/trimline/vehicle"
)

func ExampleParse() {
	hints, err := vehicle.Parse("Golf 7 1.6 TDI 115cv DSG 2018, 84.000 km")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hints.Make, hints.Model, hints.Fuel, hints.Engine.Power, "kW")
	for _, span := range hints.Spans[3:6] {
		fmt.Printf("%s: %q at %d\n", span.Field, span.Text, span.Start)
	}
	// Output:
	// Volkswagen Golf DIESEL 85 kW
	// fuel: "TDI" at 11
	// badge: "TDI" at 11
	// power: "115cv" at 15
}

func ExampleNewParser() {
	parser, err := vehicle.NewParser(&vehicle.ParserOptions{Words: `
		automatic: slushbox
		[Volkswagen = Wolfsburg]
		model: Golf = Rabbit
	`})
	if err != nil {
		log.Fatal(err)
	}
	hints, err := parser.Parse("Wolfsburg Rabbit with slushbox")
	fmt.Println(hints.Make, hints.Model, hints.Transmission, err)
	// Output: Volkswagen Golf AUTOMATIC <nil>
}

func ExampleParser_ParseIn() {
	parser, err := vehicle.NewParser(nil)
	if err != nil {
		log.Fatal(err)
	}
	hints, err := parser.ParseIn("uk", `Ford Puma 1.0 EcoBoost ST-Line, AB21 CDE
		Mileage 31,200, serviced at 28,000 miles. Heated seats, no tow bar.
		From £219 a month, or cash price £15,495. Price: £14,995.`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hints.Model, hints.Plate, hints.Registered, *hints.Mileage, hints.Equipment, hints.Price)
	fmt.Println(hints.Doubts[0])
	// Output:
	// Puma AB21CDE {2021-03 2021-08} {31200 mi} [has_heated_seats] <nil>
	// price: the text gives 15495 GBP and 14995 GBP, so none was taken
}

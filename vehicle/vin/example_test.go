package vin_test

import (
	"fmt"

	"github.com/trimline-go/trimline/vehicle/vin"
)

func ExampleDecode() {
	info := vin.Decode("1FTFW5L80RFB10001")
	fmt.Println(info.Valid, info.Year, info.Make, info.Model, info.Engine.Size)
	// Output: true 2024 Ford F-150 3500
}

func ExampleDecode_severalModels() {
	info := vin.Decode("vf3 mrhnyh hs010001")
	fmt.Printf("%s %q %v\n", info.Make, info.Model, info.Models)
	// Output: Peugeot "" [3008 5008]
}

func ExampleDecode_mistyped() {
	fmt.Println(vin.Decode("1HGCG1655YAO10001").Problem)
	// Output: a VIN never holds I, O or Q, so the O at position 12 may be a 0; did you mean 1HGCG1655YA010001?
}

func ExampleCanBe() {
	const duster = "VF1HJD40X61010001"
	fmt.Println(vin.CanBe(duster, "Dacia"), vin.CanBe(duster, "Renault"), vin.CanBe(duster, "Fiat"))
	// Output: true true false
}

func ExampleHints() {
	hints := vin.Hints("WDD2470031J010001")
	fmt.Println(hints.Make, hints.Model, hints.Year)
	// Output: Mercedes-Benz B-Class 0
}

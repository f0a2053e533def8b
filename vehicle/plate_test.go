package vehicle_test

import (
	"fmt"

	"github.com/trimline-go/trimline/vehicle"
)

func ExampleNormalizePlate() {
	for _, plate := range []string{"fg 123 hk", "AB-123-CD", "tü·ab 12e", " 1234\u00a0BCD "} {
		fmt.Println(vehicle.NormalizePlate(plate))
	}
	// Output:
	// FG123HK
	// AB123CD
	// TÜAB12E
	// 1234BCD
}

// Package checkdigit computes the check digit of a VIN.
package checkdigit

// Of returns position 9 of a well-formed VIN as 49 CFR 565.15 defines it.
func Of(vin string) byte {
	const letterValues = "12345678.12345.7.923456789" // A to Z
	sum := 0
	for i, weight := range [...]int{8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2} {
		c := vin[i]
		if c >= 'A' {
			c = letterValues[c-'A']
		}
		sum += weight * int(c-'0')
	}
	return "0123456789X"[sum%11]
}

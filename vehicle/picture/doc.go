// Package picture turns a photograph into a description of a car: of its
// registration certificate, its VIN on a windscreen, plate or sticker, or an
// advert's screenshot. The usual search does the rest.
//
//	scanner := picture.New(&picture.Options{Reader: ppocr.New(nil)})
//	result, err := scanner.Search(ctx, matcher, match.Query{}, file)
//
// It does not recognise a car by its shape. Barcodes are read in pure Go, and
// text by a [Reader]: the one in package ppocr, or your own.
//
// It would rather doubt a VIN than give a wrong one. Only a sure VIN enters the
// text and the hints; any other is listed apart, for a person to check.
//
// A certificate holds its owner's name and address, and an advert its seller's.
// A [Reading] holds only what is known to be about the car, no error quotes the
// picture, and nothing is logged or kept.
package picture

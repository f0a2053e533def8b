// Package feed reads dealers' stock files into vehicles, and writes them with [Write].
//
//	f, err := feed.Open("stock.csv", nil)
//	...
//	defer f.Close()
//	for row, err := range f.Rows() { ... }
//
// It reads what dealers' systems export, the feeds of Meta and Google, and
// ordinary stock sheets, as CSV, TSV, XML, JSON or XLSX. Headers may be in English,
// Italian, German, French, Spanish or Dutch, and be cut short or nested. The format is told
// from the content. Worded values become the enums of package vehicle, and
// photos, equipment and the dealer go into [vehicle.Listing].
//
// A row with a fault fails alone. A value that is merely not understood is left
// out with a note, and so is never replaced by a guess. Where a figure lacks its
// unit or currency, a note says which was taken and why.
//
// The package takes names as the dealer wrote them. To match them to a
// catalogue's trims and keep a stock in step, use package intake.
package feed

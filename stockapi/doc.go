// Package stockapi defines what a dealer's stock can do, as a [Reader] and a
// [Writer], and has a [Client] of the Carspark (StockSpark) Stock API.
//
// The client follows the API's published description and has not met the live
// service. Package sqlstock is a stock in a database of your own, package intake has a
// dealer's workflows over either, and package stocktest has a fake Carspark and
// the contract suite that both pass.
package stockapi

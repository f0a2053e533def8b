package starter

// The measurements open files with match/catalog, which imports this package, so they test it from outside.
var (
	Slug        = slug
	Electrified = electrified
)

const LastYear = lastYear

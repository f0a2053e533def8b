// Package mcpadapter offers Trimline to language models as Model Context
// Protocol tools, on a server of your own:
//
//	err := mcpadapter.Mount(server, &mcpadapter.Options{
//		Selection: &mcpadapter.Selection{Matcher: matcher},
//	})
//
// There are four toolsets: [Selection], [Stock], [Inventory] and [Evidence].
// The package holds their schemas and wording, and decides nothing about cars:
// a program that needs no model should call the other packages directly.
//
// Every tool returns structured content, and text that is enough by itself: a
// summary, any warnings, and the result as JSON. A failure is an error result
// whose text is the JSON object {category, message, retryable, remediation}.
// Tools that write are mounted only with [Options.AllowWrites].
// To serve several tenants, set [Options.Authorize].
package mcpadapter

package mcpadapter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/vehicle"
)

// failure is an error as a model sees it. A handler may return one as its
// error when no vehicle.ErrorKind gives the category it needs.
type failure struct {
	Category    string `json:"category"`
	Message     string `json:"message"`
	Retryable   bool   `json:"retryable"`
	Remediation string `json:"remediation"`
	// Warnings are the call's, which may explain the failure.
	Warnings []string `json:"warnings,omitempty"`

	callersFault bool
}

func (f *failure) Error() string { return f.Message }

// describe words an error for a model. Only the message of a known kind is
// passed on, since any other may hold a secret. The service and subject are
// those of the toolset and the tool.
func describe(err error, service, subject string) (described *failure) {
	described = &failure{"INTERNAL_ERROR", "the server could not complete the call", false, "Tell the server's operator, whose log has the cause.", nil, false}
	defer containPanic(new(error)) // The error may be a user's nil pointer, whose methods panic.
	if f, ok := errors.AsType[*failure](err); ok {
		worded := *f
		worded.callersFault = !f.Retryable
		return &worded
	}
	kind, known := errors.AsType[vehicle.ErrorKind](err)
	message := err.Error()
	if !known && errors.Is(err, context.DeadlineExceeded) {
		kind, message = vehicle.ErrTimeout, "the call took too long"
	}
	const later = "Try again in a few seconds."
	switch {
	case kind == vehicle.ErrInvalid:
		return &failure{"INVALID_INPUT", message, false, "Correct the arguments as the message says and call again.", nil, true}
	case kind == vehicle.ErrNotFound:
		return &failure{cmp.Or(subject, "VEHICLE") + "_NOT_FOUND", message, false, "Check the identifier, or search or list to find the right one.", nil, true}
	case kind == vehicle.ErrConflict:
		return &failure{"CONFLICT", message, false, "Read what is stored, and change that instead.", nil, true}
	case kind == vehicle.ErrUnauthorized:
		return &failure{"NOT_AUTHORIZED", message, false, "Ask the server's operator for credentials that allow this.", nil, false}
	case kind == vehicle.ErrTimeout:
		return &failure{service + "_TIMEOUT", message, true, later, nil, false}
	case kind == vehicle.ErrUnavailable:
		return &failure{service + "_UNAVAILABLE", message, true, later, nil, false}
	case kind == vehicle.ErrContract:
		return &failure{service + "_CONTRACT_ERROR", message, false, "Tell the server's operator; calling again will not help.", nil, false}
	case errors.Is(err, context.Canceled):
		return &failure{"CANCELLED", "the call was cancelled", true, "Call again if the result is still wanted.", nil, true}
	}
	return described
}

// result holds the failure as JSON text. It is not structured content, which
// clients check against the tool's output schema.
func (f *failure) result() *mcp.CallToolResult {
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: jsonOf(f)}}}
}

// protocolError is the failure of a resource read or a completion, which have no error result.
func (f *failure) protocolError() error {
	data, _ := json.Marshal(f) // strings and a bool cannot fail
	code := int64(jsonrpc.CodeInternalError)
	if f.callersFault {
		code = jsonrpc.CodeInvalidParams
	}
	return &jsonrpc.Error{Code: code, Message: f.Message, Data: data}
}

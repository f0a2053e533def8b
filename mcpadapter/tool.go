package mcpadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"runtime/debug"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match/locale"
	"github.com/trimline-go/trimline/vehicle"
)

// effect is what a tool does to the user's data. It has no zero value, so
// every tool must state one.
type effect int

const (
	reads      effect = iota + 1
	adds              // writes, and loses nothing
	overwrites        // changes or deletes what was there; repeating the call does no more
)

// toolset is what the tools of one set have in common.
type toolset struct {
	*mounter
	// service names what stands behind the tools in error categories: "PIPELINE"
	// gives PIPELINE_TIMEOUT, PIPELINE_UNAVAILABLE and PIPELINE_CONTRACT_ERROR.
	service string
	// strict takes arguments only in the JSON types of the schema.
	strict bool
}

// tool describes one tool. Its schemas come from the structs In and Out, as
// told at schemaOf. An In that embeds scopeArgs lets the model choose the scope.
type tool[In, Out any] struct {
	name, title, description string
	effect                   effect
	// subject names what a vehicle.ErrNotFound is about: "TRIM" gives TRIM_NOT_FOUND.
	subject string
	// meta is the _meta of the tool's definition.
	meta mcp.Meta
	// extraBytes is how far the arguments may go past maxArgumentBytes.
	extraBytes int
	// refine, when set, adds to the input schema what struct tags cannot say.
	refine func(input *jsonschema.Schema)

	run func(ctx context.Context, c *call, in In) (Out, error)
	// summary is the text that goes with the structured result.
	summary func(out Out) string
	// compact, when set, gives what follows the summary as JSON, in place of a result that may be long.
	compact func(out Out) any
	// summaryIsAll leaves the JSON out of the text, since the summary says as much in fewer bytes.
	summaryIsAll bool
}

// call is one call of a tool.
type call struct {
	req *mcp.CallToolRequest
	// scope is authorised, and normalised but for a class that nobody named.
	scope vehicle.Scope
	// translator words questions and problems.
	translator locale.Translator
	// answers are the ids of those that the search has followed.
	answers []string
	// warnings go with the result, in its text and as its field "warnings".
	warnings []string
	// meta, when a handler sets it, is the result's _meta, which hosts give to
	// a widget and not to the model.
	meta mcp.Meta
	// ask, when a handler sets it, is sent in place of the result.
	ask *mcp.CallToolResult
	// subject starts as the tool's. A handler that looks up several things may change it.
	subject string
}

// addTool offers a tool, unless the user's filter or the lack of AllowWrites leaves it out.
func addTool[In, Out any](set toolset, t tool[In, Out]) {
	if !set.keeps(t.name) || t.effect != reads && !set.opts.AllowWrites {
		return
	}
	h := &handler[In, Out]{
		tool:   t,
		set:    set,
		input:  schemaOf(reflect.TypeFor[In](), inbound),
		output: schemaOf(reflect.TypeFor[Out](), outbound),
	}
	if t.refine != nil {
		t.refine(h.input)
	}
	if t.effect != reads {
		h.output.Properties[warningsKey] = schemaOf(reflect.TypeFor[[]string](), outbound)
	}
	set.tools = append(set.tools, mountedTool{
		handler: h.serve,
		definition: &mcp.Tool{
			Name:         set.name(t.name),
			Title:        t.title,
			Description:  t.description,
			Meta:         t.meta,
			InputSchema:  h.input,
			OutputSchema: h.output,
			Annotations: &mcp.ToolAnnotations{
				ReadOnlyHint:    t.effect == reads,
				DestructiveHint: new(t.effect == overwrites),
				IdempotentHint:  t.effect != adds,
				OpenWorldHint:   new(false),
			},
		},
	})
}

type handler[In, Out any] struct {
	tool[In, Out]
	set           toolset
	input, output *jsonschema.Schema
}

// serve answers a call, turning every failure into a result that a model can act on.
func (h *handler[In, Out]) serve(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	start := time.Now()
	c := &call{req: req, subject: h.subject}
	result, err := h.answer(ctx, c)

	level, outcome, cause := slog.LevelInfo, "ok", slog.Attr{}
	if err != nil {
		f := describe(err, h.set.service, c.subject)
		f.Warnings = c.warnings
		result, outcome = f.result(), f.Category
		// The message of a caller's mistake may quote the arguments, so it is not logged.
		if !f.callersFault {
			level, cause = slog.LevelError, slog.String("error", fmt.Sprint(err))
		}
	}
	h.set.log(ctx, level, "tool call",
		slog.String("tool", req.Params.Name), slog.String("tenant", c.scope.Tenant),
		slog.String("outcome", outcome), slog.Duration("duration", time.Since(start)), cause)
	return result, nil
}

func (h *handler[In, Out]) answer(ctx context.Context, c *call) (_ *mcp.CallToolResult, err error) {
	defer containPanic(&err)
	in, err := h.admit(ctx, c)
	if err != nil {
		return nil, err
	}
	if inventory := h.set.opts.Inventory; inventory != nil && h.effect != reads {
		defer inventory.Searcher.Invalidate(c.scope.Tenant) // a stock with no version would show this write only later
	}
	out, err := h.run(ctx, c, in)
	if err != nil {
		return nil, err
	}
	if c.ask != nil {
		return c.ask, nil
	}
	return h.result(c, out)
}

// result has the data twice, since some clients show a model only the text, and some only the structured content.
func (h *handler[In, Out]) result(c *call, out Out) (*mcp.CallToolResult, error) {
	structured, err := encodeResult(out, h.output)
	if err != nil {
		return nil, err
	}
	structured = withWarnings(structured, c.warnings)
	summary := joinLines(h.summary(out), joinLines(mapped(c.warnings, warningLine)...))
	result := &mcp.CallToolResult{Meta: c.meta, Content: []mcp.Content{&mcp.TextContent{Text: summary}}, StructuredContent: structured}
	if h.summaryIsAll {
		return result, nil
	}
	if h.compact != nil {
		if structured, err = json.Marshal(h.compact(out)); err != nil {
			return nil, err
		}
		structured = withWarnings(structured, c.warnings)
	}
	result.Content = append(result.Content, &mcp.TextContent{Text: string(structured)})
	return result, nil
}

const warningsKey = "warnings"

// withWarnings adds any warnings to a JSON object that has other fields.
func withWarnings(object json.RawMessage, warnings []string) json.RawMessage {
	if len(warnings) == 0 {
		return object
	}
	return fmt.Appendf(nil, "{%q:%s,%s", warningsKey, jsonOf(warnings), object[1:])
}

// admit authorises a call, reads its arguments and sets its scope.
func (h *handler[In, Out]) admit(ctx context.Context, c *call) (in In, err error) {
	grant, err := h.set.grant(ctx, c.req)
	if err != nil {
		return in, err
	}
	if h.effect != reads && !grant.MayWrite {
		return in, fmt.Errorf("%w: these credentials may read but not write", vehicle.ErrUnauthorized)
	}
	if err := (argumentReader{strict: h.set.strict, lex: h.set.lex, extraBytes: h.extraBytes}).decode(c.req.Params.Arguments, h.input, &in); err != nil {
		return in, err
	}
	var asked vehicle.Scope
	if asker, ok := any(in).(scopeAsker); ok {
		asked = asker.askedScope()
	}
	if c.scope, err = h.set.scope(grant, asked); err != nil {
		return in, err
	}
	c.warnings = h.set.companyDoubts(ctx, c.scope, asked.Tenant)
	c.translator = h.set.translator
	if asker, ok := any(in).(languageAsker); ok && asker.askedLanguage() != "" {
		c.translator, err = locale.For(asker.askedLanguage())
	}
	return in, err
}

// log writes a record. A fault in the user's log handler costs that record and no more.
func (m *mounter) log(ctx context.Context, level slog.Level, message string, attrs ...slog.Attr) {
	defer containPanic(new(error))
	m.opts.Logger.LogAttrs(ctx, level, message, attrs...)
}

// containPanic, when deferred, makes a panic an error of no known kind. The
// SDK would let it end the user's process.
func containPanic(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}

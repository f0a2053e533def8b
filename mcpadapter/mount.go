package mcpadapter

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/text/lexicon"
	"github.com/trimline-go/trimline/match/locale"
	"github.com/trimline-go/trimline/vehicle"
)

// Options says what [Mount] adds to a server. Set at least one toolset; other
// zero values mean the defaults.
type Options struct {
	// The toolsets. A nil one is left out.
	Selection *Selection
	Stock     *Stock
	Inventory *Inventory
	Evidence  *Evidence

	// Prefix goes before the name of every tool, as in "cars_".
	Prefix string
	// Filter, when set, keeps the tools for which it returns true. It is given
	// the name without the prefix.
	Filter func(name string) bool
	// AllowWrites mounts the tools that change data.
	AllowWrites bool

	// FullSchemas lists each tool's whole output schema, as a program that generates
	// types needs. By default only a result's own fields are listed, to spare a model's context.
	FullSchemas bool

	// Scope fills in the tenant, country and class that a call leaves out. Where
	// neither names a class, the matcher tells vans from cars.
	Scope vehicle.Scope
	// Language words the questions and problems of a call that names none, as in [locale.For].
	Language string
	// Authorize, when set, is asked before every tool call, resource read and
	// completion. Return an error that wraps [vehicle.ErrUnauthorized] to refuse.
	// Without it, a caller may name any tenant in the companyId argument.
	Authorize func(ctx context.Context, req mcp.Request) (Grant, error)

	// Words adds the caller's own words for the values that arguments take, as in
	// [vehicle.ParserOptions]. Give the matcher, the searcher and your own desk the same.
	Words string

	// Logger gets one record for each tool call, without its arguments or
	// result. The default discards them.
	Logger *slog.Logger
}

// Grant is what one request may do.
type Grant struct {
	// Scope overrides what the model sent: the tenant always, even when it is
	// empty, and the country and class when they are set.
	Scope vehicle.Scope
	// MayWrite permits the tools that [Options.AllowWrites] mounted.
	MayWrite bool
}

// Mount adds the chosen toolsets to a server. Call it before the server takes
// connections and after adding your own tools: it lists those over a passing
// in-memory session, and a name that is taken is an error. On an error, which
// wraps [vehicle.ErrInvalid], it adds nothing.
//
// The server's own instructions gain a few lines on the default country and the
// usual order of calls. Say in yours which catalogue it has.
func Mount(server *mcp.Server, opts *Options) error {
	m, err := newMounter(opts)
	if err != nil {
		return err
	}
	if err := m.mountToolsets(); err != nil {
		return err
	}
	if err := cmp.Or(m.checkNames(toolNames(server)), m.encodeSchemas()); err != nil {
		return err
	}
	for _, t := range m.tools {
		server.AddTool(t.definition, t.handler)
	}
	for _, add := range m.extras {
		add(server)
	}
	server.AddReceivingMiddleware(m.withInstructions)
	return nil
}

// mounter collects what the toolsets offer, so that nothing reaches the server
// until all of it is known to be sound.
type mounter struct {
	opts       Options
	lex        *lexicon.Lexicon
	translator locale.Translator
	tools      []mountedTool
	extras     []func(*mcp.Server)
	// stocked holds the tenants that were seen to have vehicles.
	stocked sync.Map
}

type mountedTool struct {
	definition *mcp.Tool
	handler    mcp.ToolHandler
}

// portablePrefix keeps the longest name within the 64 characters that model providers allow.
var portablePrefix = regexp.MustCompile(`^[A-Za-z0-9_-]{0,32}$`)

func newMounter(opts *Options) (*mounter, error) {
	if opts == nil || opts.Selection == nil && opts.Stock == nil && opts.Inventory == nil && opts.Evidence == nil {
		return nil, fmt.Errorf("%w: choose at least one toolset", vehicle.ErrInvalid)
	}
	if !portablePrefix.MatchString(opts.Prefix) {
		return nil, fmt.Errorf("%w: a prefix is up to 32 letters, digits, hyphens and underscores", vehicle.ErrInvalid)
	}
	if _, err := opts.Scope.Normalize(); err != nil {
		return nil, err
	}
	translator, err := locale.For(opts.Language)
	if err != nil {
		return nil, err
	}
	lex, err := lexicon.New(opts.Words)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", vehicle.ErrInvalid, err)
	}
	m := &mounter{opts: *opts, lex: lex, translator: translator}
	m.opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	return m, nil
}

func (m *mounter) mountToolsets() error {
	var errs [4]error
	if s := m.opts.Selection; s != nil {
		errs[0] = s.mount(m)
	}
	if s := m.opts.Stock; s != nil {
		errs[1] = s.mount(m)
	}
	if s := m.opts.Inventory; s != nil {
		errs[2] = s.mount(m)
	}
	if s := m.opts.Evidence; s != nil {
		errs[3] = s.mount(m)
	}
	return cmp.Or(errs[:]...)
}

// toolNames returns the names of the tools that a server already has, which
// the SDK would replace without a word. Only a client can list them; if the
// server's middleware turns that client away, they stay unknown.
func toolNames(server *mcp.Server) map[string]bool {
	ctx, names := context.Background(), map[string]bool{}
	near, far := mcp.NewInMemoryTransports()
	serving, err := server.Connect(ctx, far, nil)
	if err != nil {
		return names
	}
	defer serving.Close()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "mcpadapter.Mount"}, nil).Connect(ctx, near, nil)
	if err != nil {
		return names
	}
	defer session.Close()
	for tool, err := range session.Tools(ctx, nil) {
		if err == nil {
			names[tool.Name] = true
		}
	}
	return names
}

func (m *mounter) checkNames(taken map[string]bool) error {
	for _, t := range m.tools {
		if taken[t.definition.Name] {
			return fmt.Errorf("%w: two tools would be named %s; set a Prefix or a Filter", vehicle.ErrInvalid, t.definition.Name)
		}
		taken[t.definition.Name] = true
	}
	return nil
}

// encodeSchemas writes each schema as JSON once. The SDK would do so for every
// listing and, on HTTP, for every call.
func (m *mounter) encodeSchemas() error {
	for _, t := range m.tools {
		if !m.opts.FullSchemas {
			t.definition.OutputSchema = outline(t.definition.OutputSchema.(*jsonschema.Schema))
		}
		for _, schema := range []*any{&t.definition.InputSchema, &t.definition.OutputSchema} {
			data, err := json.Marshal(*schema)
			if err != nil {
				return err
			}
			*schema = json.RawMessage(data)
		}
	}
	return nil
}

// name returns a tool's name as clients see it.
func (m *mounter) name(tool string) string { return m.opts.Prefix + tool }

// keeps reports whether the user's filter lets a tool through.
func (m *mounter) keeps(tool string) bool { return m.opts.Filter == nil || m.opts.Filter(tool) }

// addResource adds a resource that is the same for every tenant, such as the widget.
func (m *mounter) addResource(r *mcp.Resource, read mcp.ResourceHandler) {
	m.extras = append(m.extras, func(server *mcp.Server) {
		server.AddResource(r, func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			if err := m.guard(ctx, req, vehicle.Scope{}, func(vehicle.Scope) error { return nil }); err != nil {
				return nil, err
			}
			return read(ctx, req)
		})
	})
}

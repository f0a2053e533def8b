package mcpadapter

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/internal/country"
	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/vehicle"
)

// maxCompletions is the most values that the protocol allows in one reply.
const maxCompletions = 100

// catalogResources serves the cascade of search_and_compile_vehicle as resources.
type catalogResources struct {
	*mounter
	selectionTools
}

// root starts every URI. It holds the prefix, so that two catalogues can share a server.
func (r catalogResources) root() string { return "trimline://" + r.name("catalog") + "/makes" }

func (r catalogResources) addTo(server *mcp.Server) {
	const mimeType = "application/json"
	server.AddResource(&mcp.Resource{
		URI: r.root(), Name: r.name("makes"), MIMEType: mimeType, Description: "The catalogue's makes.",
	}, r.read)
	for _, t := range []struct{ name, path, description string }{
		{"makes", "", "The makes of one market."},
		{"models", "/{make}/models", "The models of a make."},
		{"trims", "/{make}/models/{model}/trims", "The trims of a model."},
		{"trim", "/{make}/models/{model}/trims/{trim}", "The trim of that name, compiled; or the candidates, if several have it."},
	} {
		server.AddResourceTemplate(&mcp.ResourceTemplate{
			URITemplate: r.root() + t.path + "{?country,vehicleClass}", Name: r.name(t.name), MIMEType: mimeType, Description: t.description,
		}, r.read)
	}
	server.AddReceivingMiddleware(r.withCompletions)
}

func (r catalogResources) read(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	path, rawQuery, _ := strings.Cut(strings.TrimPrefix(req.Params.URI, r.root()), "?")
	query, err := url.ParseQuery(rawQuery)
	var names [3]string // make, model and trim, which alternate with fixed words
	for i, segment := range strings.Split(path, "/") {
		if i%2 == 1 && err == nil {
			names[i/2], err = url.PathUnescape(segment)
		}
	}
	if err != nil {
		return nil, mcp.ResourceNotFoundError(req.Params.URI)
	}

	var text []byte
	asked := vehicle.Scope{Country: query.Get("country"), Class: vehicle.Class(query.Get("vehicleClass"))}
	err = r.guard(ctx, req, asked, func(scope vehicle.Scope) error {
		out, err := r.walk(ctx, &call{scope: scope, translator: r.translator}, match.BrowseRequest{Make: names[0], Model: names[1], Trim: names[2]}, nil)
		if err == nil {
			text, err = json.Marshal(out)
		}
		if err == nil && (out.Status == match.NoMatches || names[0] != "" && out.Make == "" || names[1] != "" && out.Model == "") {
			return vehicle.ErrNotFound
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &mcp.ReadResourceResult{
		Contents:  []*mcp.ResourceContents{{Text: string(text)}},
		Cacheable: mcp.Cacheable{CacheScope: "private"}, // one URI means another catalogue to another tenant
	}, nil
}

// withCompletions completes our templates and passes everything else on. A
// server's own completion handler is fixed when it is built, and is the user's.
func (r catalogResources) withCompletions(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if c, ok := req.(*mcp.CompleteRequest); ok && c.Params.Ref != nil && strings.HasPrefix(c.Params.Ref.URI, r.root()) {
			return r.complete(ctx, c)
		}
		result, err := next(ctx, method, req)
		if err != nil {
			return nil, err
		}
		switch greeting := result.(type) {
		case *mcp.InitializeResult:
			greeting.Capabilities.Completions = &mcp.CompletionCapabilities{}
		case *mcp.DiscoverResult:
			greeting.Capabilities.Completions = &mcp.CompletionCapabilities{}
		}
		return result, nil
	}
}

func (r catalogResources) complete(ctx context.Context, req *mcp.CompleteRequest) (mcp.Result, error) {
	var earlier map[string]string
	if req.Params.Context != nil {
		earlier = req.Params.Context.Arguments
	}
	values := []string{}
	asked := vehicle.Scope{Country: earlier["country"], Class: vehicle.Class(earlier["vehicleClass"])}
	argument := req.Params.Argument
	if words, fixed := map[string][]string{"country": country.Familiar(), "vehicleClass": {"car", "lcv"}}[argument.Name]; fixed {
		asked = vehicle.Scope{} // the earlier values may hold the half-typed one
		values = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, strings.ToLower(argument.Value)) })
	}
	err := r.guard(ctx, req, asked, func(scope vehicle.Scope) error {
		names, err := r.completeName(ctx, scope, argument, earlier)
		values = append(values, names...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: values, HasMore: len(values) == maxCompletions}}, nil
}

// completeName completes a make, a model or a trim, within what was chosen earlier.
func (r catalogResources) completeName(ctx context.Context, scope vehicle.Scope, argument mcp.CompleteParamsArgument, earlier map[string]string) ([]string, error) {
	req := match.CompleteRequest{Scope: scope, Level: vehicle.Field(argument.Name), Limit: maxCompletions}
	var name func(match.Completion) string
	switch req.Level {
	case vehicle.FieldMake:
		req.Text, name = argument.Value, func(c match.Completion) string { return c.Make }
	case vehicle.FieldModel:
		req.Text, name = earlier["make"]+" "+argument.Value, func(c match.Completion) string { return c.Model }
	case vehicle.FieldTrim:
		req.Text, name = earlier["make"]+" "+earlier["model"]+" "+argument.Value, func(c match.Completion) string { return c.Trim.Name }
	default:
		return nil, nil
	}
	completions, err := r.matcher.Complete(ctx, req)
	var names []string
	for _, c := range completions {
		if !slices.Contains(names, name(c)) {
			names = append(names, name(c))
		}
	}
	return names, err
}

package mcpadapter_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/vehicle"
)

func ExampleMount() {
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "my-dealership", Version: "1.0.0"}, nil)
	err = mcpadapter.Mount(server, &mcpadapter.Options{
		Selection: &mcpadapter.Selection{Matcher: matcher},
		Prefix:    "cars_",
		Scope:     vehicle.Scope{Country: "it"},
	})
	if err != nil {
		log.Fatal(err)
	}

	// A program would now run the server on a transport. Here a client calls it in memory.
	result := callInMemory(server, "cars_find_vehicle_by_description", map[string]any{"description": "Toyota hybrid"})
	fmt.Println(result.StructuredContent.(map[string]any)["status"])
	// Output: multiple_candidates
}

// With several tenants, the callback decides whose data a request sees. This
// one trusts what the SDK's auth.RequireBearerToken has verified.
func ExampleMount_tenants() {
	matcher, err := match.New(starter.Catalog(), nil)
	if err != nil {
		log.Fatal(err)
	}
	opts := &mcpadapter.Options{Selection: &mcpadapter.Selection{Matcher: matcher}, AllowWrites: true}
	opts.Authorize = func(_ context.Context, req mcp.Request) (mcpadapter.Grant, error) {
		extra := req.GetExtra()
		if extra == nil || extra.TokenInfo == nil {
			return mcpadapter.Grant{}, fmt.Errorf("%w: sign in first", vehicle.ErrUnauthorized)
		}
		return mcpadapter.Grant{
			Scope:    vehicle.Scope{Tenant: extra.TokenInfo.UserID},
			MayWrite: slices.Contains(extra.TokenInfo.Scopes, "write"),
		}, nil
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "my-dealership", Version: "1.0.0"}, nil)
	if err := mcpadapter.Mount(server, opts); err != nil {
		log.Fatal(err)
	}

	result := callInMemory(server, "search_and_compile_vehicle", map[string]any{"companyId": "dealer-7"})
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
	// Output:
	// {"category":"NOT_AUTHORIZED","message":"not authorized: sign in first","retryable":false,"remediation":"Ask the server's operator for credentials that allow this."}
}

func callInMemory(server *mcp.Server, tool string, args map[string]any) *mcp.CallToolResult {
	ctx := context.Background()
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, far, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1.0.0"}, nil).Connect(ctx, near, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	session.Close()
	if err != nil {
		log.Fatal(err)
	}
	return result
}

package mcpadapter

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

// scopeArgs is embedded in the input of a tool that lets the model choose its
// scope. Handlers do not read it: they use call.scope, which has the last word.
// Its descriptions are short since nearly every tool repeats them; the server's instructions say more.
type scopeArgs struct {
	Country      string        `json:"country,omitempty" jsonschema:"As in it or uk."`
	VehicleClass vehicle.Class `json:"vehicleClass,omitempty" enum:"car,lcv" jsonschema:"lcv is vans."`
	CompanyID    string        `json:"companyId,omitempty" jsonschema:"Rarely needed."`
}

func (a scopeArgs) askedScope() vehicle.Scope {
	return vehicle.Scope{Tenant: a.CompanyID, Country: a.Country, Class: a.VehicleClass}
}

// scopeAsker is an input that names a scope.
type scopeAsker interface{ askedScope() vehicle.Scope }

// languageArgs is embedded in the input of a tool that words questions or problems. Handlers use call.translator.
type languageArgs struct {
	Language string `json:"language,omitempty" jsonschema:"en, it, de, fr or es."`
}

func (a languageArgs) askedLanguage() string { return a.Language }

// languageAsker is an input that names a language.
type languageAsker interface{ askedLanguage() string }

// grant asks the user's callback what a request may do. Without one, anything mounted is allowed.
func (m *mounter) grant(ctx context.Context, req mcp.Request) (Grant, error) {
	if m.opts.Authorize == nil {
		return Grant{MayWrite: true}, nil
	}
	return m.opts.Authorize(ctx, req)
}

// scope settles a request's scope: the grant, then what was asked for, then the defaults.
func (m *mounter) scope(grant Grant, asked vehicle.Scope) (vehicle.Scope, error) {
	scope := vehicle.Scope{
		Tenant:  grant.Scope.Tenant,
		Country: cmp.Or(grant.Scope.Country, asked.Country, m.opts.Scope.Country),
		Class:   cmp.Or(grant.Scope.Class, asked.Class, m.opts.Scope.Class),
	}
	if m.opts.Authorize == nil {
		scope.Tenant = cmp.Or(asked.Tenant, m.opts.Scope.Tenant)
	}
	normal, err := scope.Normalize()
	if scope.Class == "" {
		normal.Class = "" // so that the matcher looks among the vans too
	}
	return normal, err
}

// companyDoubts warns of a companyId that is not used, or that may be mistyped. A stock has
// no list of companies, so one without vehicles is not refused: it may be adding its first.
func (m *mounter) companyDoubts(ctx context.Context, scope vehicle.Scope, asked string) []string {
	switch _, stocked := m.stocked.Load(asked); {
	case asked == "":
		return nil
	case asked != scope.Tenant:
		return []string{"companyId is ignored, since these credentials are for another company"}
	case stocked || asked == m.opts.Scope.Tenant || m.opts.Authorize != nil || m.opts.Stock == nil:
		return nil
	}
	page, err := m.opts.Stock.Store.List(ctx, scope, stockapi.ListRequest{WithSold: true, Size: 1})
	if err != nil { // the call itself will meet the fault, if it matters
		return nil
	}
	if page.Total > 0 {
		m.stocked.Store(asked, nil)
		return nil
	}
	return []string{fmt.Sprintf("the stock had no vehicle of the company %q before this call; check companyId, or leave it out", asked)}
}

// guard does for a resource read or a completion what a tool's handler does
// for a call: it authorises, settles the scope, and words any failure.
func (m *mounter) guard(ctx context.Context, req mcp.Request, asked vehicle.Scope, serve func(vehicle.Scope) error) (err error) {
	defer func() {
		if err == nil {
			return
		}
		f := describe(err, catalogService, "RESOURCE")
		if !f.callersFault {
			m.log(ctx, slog.LevelError, "resource request", slog.String("outcome", f.Category), slog.String("error", fmt.Sprint(err)))
		}
		err = f.protocolError()
	}()
	defer containPanic(&err)
	grant, err := m.grant(ctx, req)
	if err != nil {
		return err
	}
	scope, err := m.scope(grant, asked)
	if err != nil {
		return err
	}
	return serve(scope)
}

package mcpadapter

import (
	"context"
	"embed"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

const appsMIMEType = "text/html;profile=mcp-app"

// widgetFiles are joined into one page by index.html, since a host loads a single resource.
//
//go:embed widget
var widgetFiles embed.FS

// widgetView is what the widget shows. It travels in a result's _meta, which the model does not see.
type widgetView struct {
	Search  *widgetSearch    `json:"search,omitempty"`
	Vehicle *vehicle.Vehicle `json:"vehicle,omitempty"`
	InStock bool             `json:"inStock,omitempty"`
}

// widgetSearch holds the call as well as its result, so that the widget can ask for other pages.
type widgetSearch struct {
	Tool      string           `json:"tool"`
	Arguments inventoryArgs    `json:"arguments"`
	Result    inventory.Result `json:"result"`
}

func (v widgetView) meta() mcp.Meta { return mcp.Meta{"trimline/view": v} }

// photoOrigin admits nothing that could end a source in the host's content security policy.
var photoOrigin = regexp.MustCompile(`^https?://(\*\.)?[A-Za-z0-9.-]+(:[0-9]+)?$`)

// addWidget offers the widget, and returns the _meta that ties a tool to it.
func addWidget(m *mounter, photoOrigins []string) (mcp.Meta, error) {
	origins := []string{}
	for _, origin := range photoOrigins {
		if origin = strings.TrimSuffix(strings.TrimSpace(origin), "/"); !photoOrigin.MatchString(origin) {
			return nil, fmt.Errorf("%w: the photo origin %.80q is not a scheme and host such as https://cdn.example.com", vehicle.ErrInvalid, origin)
		}
		origins = append(origins, origin)
	}
	var page strings.Builder
	if err := template.Must(template.ParseFS(widgetFiles, "widget/*")).ExecuteTemplate(&page, "index.html", nil); err != nil {
		return nil, err
	}
	uri := "ui://trimline/" + m.name("inventory.html")
	meta := mcp.Meta{"ui": map[string]any{"prefersBorder": true, "csp": map[string]any{"resourceDomains": origins}}}
	m.addResource(
		&mcp.Resource{URI: uri, Name: m.name("inventory"), Title: "Vehicles for sale", MIMEType: appsMIMEType, Meta: meta},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: appsMIMEType, Text: page.String(), Meta: meta}}}, nil
		})
	return mcp.Meta{"ui": map[string]any{"resourceUri": uri}, "ui/resourceUri": uri}, nil
}

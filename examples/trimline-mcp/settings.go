package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding/unicode"

	"github.com/trimline-go/trimline/examples/internal/catalogs"
	"github.com/trimline-go/trimline/examples/internal/version"
)

// envPrefix and a flag's name, in capitals, give its environment variable.
const envPrefix = "VEHICLE_MCP"

type settings struct {
	Transport   string   `default:"stdio" enum:"stdio,http" help:"stdio, or http for Streamable HTTP at /mcp."`
	Toolsets    []string `placeholder:"NAME" enum:"selection,stock,inventory,evidence" help:"Any of selection, stock, inventory and evidence. The default is all that have something to serve."`
	AllowWrites bool     `help:"Offer the tools that change stock or teach the matcher."`
	FullSchemas bool     `help:"List each tool's whole output schema, in place of its top level."`
	DB          string   `placeholder:"FILE|URL" help:"SQLite file or postgres:// URL for stock, evidence and confirmed selections."`
	Demo        bool     `help:"Serve made-up stock and records from memory, and call no other service."`

	Country      string               `placeholder:"CC" env:"VEHICLE_MCP_COUNTRY,STOCKSPARK_COUNTRY" help:"Market of a call that names none: a two-letter code such as it or uk."`
	VehicleClass string               `placeholder:"CLASS" help:"Class of a call that names none: car or lcv. Without it, the matcher tells vans from cars."`
	Language     string               `placeholder:"TAG" help:"Language of questions and problems in a call that names none: en, it, de, fr or es."`
	CompanyID    string               `placeholder:"ID" env:"VEHICLE_MCP_COMPANY_ID,STOCKSPARK_COMPANY_ID" help:"Tenant of a call that names none and has no token."`
	Threshold    float64              `default:"0.85" help:"Confidence above which a match is confident."`
	Words        string               `placeholder:"FILE" help:"File of your own aliases and words."`
	Market       kong.FileContentFlag `placeholder:"FILE" help:"Your own figures on which cars are common, from trimline fit-market."`
	PhotoOrigins []string             `placeholder:"ORIGIN" help:"Where the widget may load photos from, as in https://cdn.example.com."`

	LogLevel slog.Level       `default:"info" help:"debug, info, warn or error. Logs are JSON lines on standard error."`
	Version  kong.VersionFlag `env:"-" help:"Print the version."`

	Catalogs catalogs.Flags   `embed:"" group:"Catalogue"`
	HTTP     httpSettings     `embed:"" group:"HTTP"`
	Carspark carsparkSettings `embed:"" group:"Carspark, in place of the starter catalogue and the database's stock"`
	Upstream upstreamSettings `embed:"" group:"Calls to Carspark and the evidence pipeline"`
}

type httpSettings struct {
	HTTPHost            string   `name:"http-host" default:"127.0.0.1" help:"Address to listen on."`
	HTTPPort            uint16   `name:"http-port" default:"8080" env:"VEHICLE_MCP_HTTP_PORT,MCP_PORT" help:"Port to listen on; 0 takes a free one."`
	AllowedHosts        []string `placeholder:"HOST" help:"Host headers to accept besides loopback, with or without a port."`
	AllowedOrigins      []string `placeholder:"ORIGIN" help:"Origin headers to accept besides loopback."`
	TokensFile          string   `placeholder:"FILE" help:"Bearer tokens, one a line: TOKEN TENANT read|write."`
	AuthorizationServer string   `placeholder:"URL" help:"Issuer of those tokens, which a 401 then leads clients to (RFC 9728)."`
	PublicURL           string   `name:"public-url" placeholder:"URL" help:"Address of /mcp as clients see it, for that metadata. Without it, https and the request's Host."`
	AllowInsecureBind   bool     `help:"Listen beyond loopback without tokens."`
	RateLimit           uint     `default:"200" help:"Requests a second for each tenant, or without tokens each address; 0 is no limit."`
	MaxBodyBytes        *int64   `placeholder:"BYTES" help:"Largest request. Without it, 1 MiB, or 40 MiB with a picture."`
	CallTimeout         seconds  `default:"60" help:"Seconds that one call may take."`
}

type carsparkSettings struct {
	APIURL   string `name:"api-url" placeholder:"URL" env:"STOCKSPARK_API_URL,VEHICLE_API_ENDPOINT" help:"Base URL, without the country."`
	APIKey   string `name:"api-key" placeholder:"KEY" env:"VEHICLE_API_KEY" help:"API key, if there is no login."`
	AuthURL  string `name:"auth-url" placeholder:"URL" env:"STOCKSPARK_AUTH_URL" help:"Token URL of the login."`
	ClientID string `placeholder:"ID" env:"STOCKSPARK_CLIENT_ID" help:"OAuth client of the login."`
	Username string `placeholder:"NAME" env:"STOCKSPARK_USERNAME" help:"User of the login."`
	Password string `placeholder:"SECRET" env:"STOCKSPARK_PASSWORD" help:"Password of the login. Prefer the variable: other users can see flags."`
	DealerID int64  `placeholder:"ID" env:"STOCKSPARK_DEALER_ID" help:"Dealer that new vehicles go to."`
}

type upstreamSettings struct {
	PipelineBaseURL  string  `name:"pipeline-base-url" placeholder:"URL" env:"VEHICLE_MCP_PIPELINE_BASE_URL,PIPELINE_BASE_URL" help:"External evidence pipeline, in place of the database's records."`
	ConnectTimeout   seconds `default:"2" help:"Seconds to make a connection."`
	PoolTimeout      seconds `default:"2" help:"Seconds to wait for a free connection."`
	ReadTimeout      seconds `default:"10" help:"Seconds to read a reply."`
	WriteTimeout     seconds `default:"5" help:"Seconds to send a request."`
	MaxAttempts      int     `default:"3" enum:"1,2,3,4,5" help:"Tries of a read that fails in passing, from 1 to 5."`
	MaxResponseBytes int64   `default:"1048576" help:"Largest reply from the pipeline, from 10 KiB to 10 MiB."`
}

// parseSettings reads the flags and, for those not given, the environment.
func parseSettings(args []string) (settings, error) {
	// Hosts' configuration files often leave a variable empty, which kong would take as its value.
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" {
			os.Unsetenv(name)
		}
	}
	var s settings
	parser, err := kong.New(&s,
		kong.Name("trimline-mcp"),
		kong.Description("Serve Trimline's tools over the Model Context Protocol."),
		kong.DefaultEnvars(envPrefix),
		kong.Vars{"version": "trimline-mcp " + version.String()},
	)
	if err != nil {
		return s, err
	}
	if _, err := parser.Parse(args); err != nil {
		return s, err
	}
	switch {
	case s.HTTP.MaxBodyBytes != nil && *s.HTTP.MaxBodyBytes < 1<<10:
		return s, errors.New("--max-body-bytes must be 1024 or more")
	case s.Upstream.MaxResponseBytes < 10<<10 || s.Upstream.MaxResponseBytes > 10<<20:
		return s, errors.New("--max-response-bytes must be from 10240 to 10485760")
	case s.Demo && s.DB != "":
		return s, errors.New("--demo and --db can't be used together")
	case s.Demo:
		s.Carspark, s.Upstream.PipelineBaseURL = carsparkSettings{}, ""
	}
	return s, nil
}

// names reports whether the user asked for a toolset by name.
func (s settings) names(toolset string) bool { return slices.Contains(s.Toolsets, toolset) }

// seconds is a duration written as a number of seconds, or with a unit as in "500ms".
type seconds time.Duration

func (s *seconds) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if err != nil {
		d, err = time.ParseDuration(string(text) + "s")
	}
	if err != nil || d <= 0 {
		return fmt.Errorf("%q is not a number of seconds above 0", text)
	}
	*s = seconds(d)
	return nil
}

// readText reads a file that a setting names, without the byte order mark that some editors write.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return unicode.UTF8BOM.NewDecoder().String(string(data))
}

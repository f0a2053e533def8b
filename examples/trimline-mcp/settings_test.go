package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trimline-go/trimline/stockapi/stocktest"
	"github.com/trimline-go/trimline/vehicle"
)

func TestEnvironment(t *testing.T) {
	tests := []struct {
		env, args string
		holds     func(settings) bool
	}{
		{"MCP_PORT=1", "", func(s settings) bool { return s.HTTP.HTTPPort == 1 }},
		{"MCP_PORT=1 VEHICLE_MCP_HTTP_PORT=2", "", func(s settings) bool { return s.HTTP.HTTPPort == 2 }},
		{"MCP_PORT=1 VEHICLE_MCP_HTTP_PORT=", "", func(s settings) bool { return s.HTTP.HTTPPort == 1 }},
		{"VEHICLE_MCP_HTTP_PORT=2", "--http-port=3", func(s settings) bool { return s.HTTP.HTTPPort == 3 }},
		{"VEHICLE_MCP_TRANSPORT=http VEHICLE_MCP_HTTP_HOST=::1 VEHICLE_MCP_TOKENS_FILE=t VEHICLE_MCP_ALLOW_INSECURE_BIND=true", "", func(s settings) bool {
			return s.Transport == "http" && s.HTTP.HTTPHost == "::1" && s.HTTP.TokensFile == "t" && s.HTTP.AllowInsecureBind
		}},
		{"VEHICLE_MCP_ALLOWED_HOSTS=a,b VEHICLE_MCP_ALLOWED_ORIGINS=c", "", func(s settings) bool {
			return slices.Equal(slices.Concat(s.HTTP.AllowedHosts, s.HTTP.AllowedOrigins), []string{"a", "b", "c"})
		}},
		{"PIPELINE_BASE_URL=a", "", func(s settings) bool { return s.Upstream.PipelineBaseURL == "a" }},
		{"PIPELINE_BASE_URL=a VEHICLE_MCP_PIPELINE_BASE_URL=b", "", func(s settings) bool { return s.Upstream.PipelineBaseURL == "b" }},
		{"VEHICLE_MCP_CONNECT_TIMEOUT=1 VEHICLE_MCP_POOL_TIMEOUT=2.5 VEHICLE_MCP_READ_TIMEOUT=3ms VEHICLE_MCP_WRITE_TIMEOUT=4 " +
			"VEHICLE_MCP_MAX_ATTEMPTS=5 VEHICLE_MCP_MAX_RESPONSE_BYTES=10240", "", func(s settings) bool {
			const ms = seconds(time.Millisecond)
			return s.Upstream == upstreamSettings{"", 1000 * ms, 2500 * ms, 3 * ms, 4000 * ms, 5, 10240}
		}},
		{"VEHICLE_MCP_DB=a VEHICLE_MCP_DEMO=false VEHICLE_MCP_VERSION=1", "", func(s settings) bool { return s.DB == "a" }},
		{"PIPELINE_BASE_URL=a STOCKSPARK_API_URL=b", "--demo", func(s settings) bool {
			return s.Upstream.PipelineBaseURL == "" && s.Carspark == carsparkSettings{}
		}},
	}
	for _, tt := range tests {
		t.Run(tt.env, func(t *testing.T) {
			for variable := range strings.FieldsSeq(tt.env) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			if s, err := parseSettings(strings.Fields(tt.args)); err != nil || !tt.holds(s) {
				t.Errorf("got %+v, %v", s, err)
			}
		})
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	t.Parallel()
	page := string(must(os.ReadFile("../../docs/production.md")))
	help := must(command("trimline-mcp", "--help").Output())
	for _, flag := range regexp.MustCompile(`(?m)^ +(--[a-z-]+)`).FindAllSubmatch(help, -1) {
		if name := string(flag[1]); name != "--version" && !strings.Contains(page, "`"+name+"`") {
			t.Errorf("%s is not in docs/production.md", name)
		}
	}
}

func TestToolsets(t *testing.T) {
	t.Parallel()
	db := "--db=" + filepath.Join(t.TempDir(), "stock.db")
	for args, want := range map[string]string{
		"":                          "decode_vin",
		"--allow-writes":            "confirm_vehicle_selection decode_vin",
		db:                          "decode_vin get_vehicle list_vehicle_records list_vehicles search_vehicles",
		db + " --toolsets=evidence": "list_vehicles",
		db + " --toolsets=stock,evidence --allow-writes": "add_vehicle get_vehicle list_vehicle_records list_vehicles",
	} {
		telling := strings.Fields("add_vehicle confirm_vehicle_selection decode_vin get_vehicle list_vehicle_records list_vehicles search_vehicles")
		offered := slices.Sorted(maps.Keys(connectStdio(t, nil, strings.Fields(args)...).tools()))
		offered = slices.DeleteFunc(offered, func(name string) bool { return !slices.Contains(telling, name) })
		if got := strings.Join(offered, " "); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestMatcherSettings(t *testing.T) {
	t.Parallel()
	words := "--words=" + writeFile(t, "\ufeff[Volkswagen = Wolfsburg]\r\n")
	s := connectStdio(t, nil, "--catalog=testdata/trims.csv", "--threshold=0.05", words)
	s.expect("find_vehicle_by_description", `{"description":"Golf 1.6 TDI"}`, "high_confidence_match")
	s.expect("search_and_compile_vehicle", `{"makeNameOrId":"Wolfsburg"}`, `"make":"Volkswagen"`)
}

func TestMarketAndLanguageSettings(t *testing.T) {
	t.Parallel()
	const golf = `{"description":"VW Golf 2018"}`
	connectStdio(t, nil).expect("find_vehicle_by_description", golf, "transmission MANUAL (0.")
	s := connectStdio(t, []string{"VEHICLE_MCP_MARKET=" + writeFile(t, "[*]\n*: automatic +9\n")}, "--language=fr")
	if text := s.expect("find_vehicle_by_description", golf, "je ne sais pas"); strings.Contains(text, "transmission MANUAL (0.") {
		t.Errorf("a market of automatics left the facts as they were: %s", text)
	}
}

func TestWordsReachArgumentsAndConditions(t *testing.T) {
	t.Parallel()
	s := connectStdio(t, nil, "--demo", "--words="+writeFile(t, "condition=used: pre-loved"))
	s.expect("list_vehicles", `{"vehicleType":"pre-loved"}`, `"condition":"USED"`)
	s.expect("search_vehicles", `{"relax":false,"conditions":[{"field":"condition","operator":"in","value":["pre-loved"]}]}`, "USED")
}

func TestStockAndSelectionsOutliveARestart(t *testing.T) {
	t.Parallel()
	args := dealership(t)
	first := connectStdio(t, nil, args...)
	first.seed()
	if err := first.Close(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	second := connectStdio(t, nil, args...)
	second.expect("get_vehicle", `{"vehicleId":1}`, "NORTH1")
	second.expect("find_vehicle_by_description", `{"description":"Golf 1.6 TDI"}`, "high_confidence_match")
}

func TestDemoServesEachTokensTenant(t *testing.T) {
	t.Parallel()
	north := startReplica(t, "--demo", tokensFlag(t, "north read")).connect(t, tokenOf("north read"))
	north.expect("search_vehicles", `{"conditions":[{"field":"year","operator":">","value":2000}],"location":{"zip":"10001","radius":3000}}`, `"listings":[{`)
	north.expect("lookup_vehicle", `{"vin":"1HGCR2F85HA000000"}`, `"synthetic":true`)
}

func TestCarspark(t *testing.T) {
	t.Parallel()
	fake := stocktest.NewServer(&stocktest.ServerOptions{Trims: []vehicle.Trim{{
		ID: "100", Provider: "datak", Make: "Fiat", Model: "Panda", Name: "1.2 Easy", Fuel: vehicle.Petrol, Body: vehicle.Hatchback,
		Transmission: vehicle.Manual, Drive: vehicle.FWD, Engine: vehicle.Engine{Size: 1242, Power: 51, PowerHP: 69},
	}}})
	t.Cleanup(fake.Close)
	company := []string{"STOCKSPARK_COUNTRY=de", "STOCKSPARK_COMPANY_ID=2", "STOCKSPARK_DEALER_ID=20"}
	login := connectStdio(t, append(company, "STOCKSPARK_API_URL="+fake.URL, "STOCKSPARK_AUTH_URL="+fake.Login.TokenURL,
		"STOCKSPARK_CLIENT_ID="+fake.Login.ClientID, "STOCKSPARK_USERNAME="+fake.Login.Username, "STOCKSPARK_PASSWORD="+fake.Login.Password,
	), "--allow-writes")
	login.expect("add_vehicle", `{"description":"Fiat Panda 1.2 Easy","userOverrides":{"price":14000,"condition":"NEW"}}`, `"status":"added"`)
	if requests := fake.Requests(); !slices.Contains(requests, "POST /de/vehicle") {
		t.Errorf("Carspark got %q", requests)
	}

	key := connectStdio(t, append(company, "VEHICLE_API_ENDPOINT="+fake.URL, "VEHICLE_API_KEY="+stocktest.APIKey))
	key.expect("list_vehicles", `{}`, "Panda")
	key.expect("list_vehicles", `{"companyId":1}`, `"totalVehicles":0`)
}

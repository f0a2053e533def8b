package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/vehicle"
)

const (
	soakClients, soakTenants = 64, 8
	// carsPerClient keeps the stock's size steady, so that the heap's should be too.
	carsPerClient = 3
	heapSlack     = 2 << 20
)

// TestSoak runs two replicas on a PostgreSQL of its own. Under load the database
// crashes and comes back, and then one replica is killed.
func TestSoak(t *testing.T) {
	length, err := time.ParseDuration(os.Getenv("TRIMLINE_TEST_SOAK"))
	if err != nil {
		t.Skip("set TRIMLINE_TEST_SOAK to a duration, such as 1m, to run the soak")
	}
	db := startCluster(t)
	var grants []string
	for i := range soakTenants {
		grants = append(grants, fmt.Sprintf("dealer%d write", i))
	}
	args := []string{"--catalog=testdata/trims.csv", "--allow-writes", "--db=" + db.url, "--rate-limit=10000", tokensFlag(t, grants...)}
	s := &soak{t: t, replicas: [2]*replica{startReplica(t, args...), startReplica(t, args...)}, web: &http.Transport{MaxIdleConnsPerHost: soakClients}}
	doomed, survivor := s.replicas[0], s.replicas[1]
	for i := range soakClients {
		s.clients = append(s.clients, &dealer{soak: s, name: fmt.Sprint("client", i), token: tokenOf(grants[i%soakTenants])})
	}

	s.during(func() { time.Sleep(length / 6) })
	before := survivor.settledUsage()
	s.during(func() {
		time.Sleep(length / 6)
		db.control("stop", "-m", "immediate")
		await(t, "a replica to see the database down", func() bool { return survivor.probe("/ready") == http.StatusServiceUnavailable })
		db.start()
		s.awaitWrites(0, "after the database's restart")
		s.awaitWrites(1, "after the database's restart")
		time.Sleep(length / 3)
		t.Logf("one replica ended: %v", doomed.stop(os.Kill))
		s.awaitWrites(1, "after the other's death")
		time.Sleep(length / 3)
	})

	s.audit()
	after := survivor.settledUsage()
	t.Logf("%d calls answered, %d of them writes; %d met an outage", s.answered.Load(), s.writes[0].Load()+s.writes[1].Load(), s.outages.Load())
	t.Logf("the survivor at rest: %+v after the warm-up, %+v at the end", before, after)
	if after.Goroutines > before.Goroutines || after.HeapBytes > before.HeapBytes+heapSlack {
		t.Error("the survivor leaks")
	}
	if err := survivor.stop(syscall.SIGTERM); err != nil {
		t.Errorf("the survivor ended with %v", err)
	}
}

type soak struct {
	t                 *testing.T
	replicas          [2]*replica
	web               *http.Transport
	clients           []*dealer
	writes            [2]atomic.Int64 // acknowledged, by replica
	answered, outages atomic.Int64
}

// during keeps every client busy while the events unfold.
func (s *soak) during(events func()) {
	var over atomic.Bool
	var clients sync.WaitGroup
	for _, d := range s.clients {
		clients.Go(func() {
			for !over.Load() {
				d.work()
			}
			d.hangUp()
		})
	}
	defer s.web.CloseIdleConnections()
	defer clients.Wait()
	defer over.Store(true)
	events()
}

func (s *soak) awaitWrites(replica int, when string) {
	enough := s.writes[replica].Load() + soakClients
	await(s.t, fmt.Sprint("replica ", replica, " to take writes ", when), func() bool {
		return s.writes[replica].Load() > enough && s.replicas[replica].probe("/ready") == http.StatusOK
	})
}

// audit checks, with the load over, that each tenant's stock is what its clients were told.
func (s *soak) audit() {
	defer s.web.CloseIdleConnections()
	for _, d := range s.clients {
		var page stockapi.Page
		if err := d.callOn(1, "list_vehicles", fmt.Sprintf(`{"make":%q,"size":50}`, d.name), &page); err != nil {
			s.t.Fatalf("listing on the survivor: %v", err)
		}
		stocked := map[int64]vehicle.Vehicle{}
		for _, v := range page.Vehicles {
			stocked[v.ID] = v
		}
		for _, c := range d.cars {
			d.check(c, stocked[c.id])
			delete(stocked, c.id)
		}
		for _, v := range stocked {
			if v.ID != d.deleting && v.ExternalID != d.nextKey() {
				s.t.Errorf("%s: vehicle %d was deleted or added twice, yet is in stock", d.name, v.ID)
			}
		}
		d.hangUp()
	}
}

// dealer is one client. It alone writes to its cars, and their prices only rise.
type dealer struct {
	*soak
	name, token string
	sessions    [2]*mcp.ClientSession
	cars        []car // acknowledged, oldest first
	added       int
	deleting    int64 // a car whose deletion has not been acknowledged
}

type car struct {
	id    int64
	price float64
}

func (d *dealer) nextKey() string { return fmt.Sprint(d.name, "-", d.added) }

func (d *dealer) check(c car, stocked vehicle.Vehicle) {
	if stocked.Price == nil || stocked.Price.Amount < c.price {
		d.t.Errorf("%s: vehicle %d was acknowledged at %v, but is %+v", d.name, c.id, c.price, stocked)
	}
}

// work does one round. After an outage the next round repeats the step that met it.
func (d *dealer) work() {
	var v vehicle.Vehicle
	switch {
	case d.deleting != 0:
		if err := d.call("delete_vehicle", fmt.Sprintf(`{"vehicleId":%d,"confirm":true}`, d.deleting), nil); !errors.Is(err, vehicle.ErrUnavailable) {
			d.deleting = 0
		}
	case len(d.cars) < carsPerClient:
		var out struct{ Vehicle vehicle.Vehicle }
		// A retry must be of the same car, so its VIN follows from its key.
		args := fmt.Sprintf(`{%s"externalId":%q},"userOverrides":{"make":%q,"vin":"S0AK%013d"}}`, accord, d.nextKey(), d.name, crc32.ChecksumIEEE([]byte(d.nextKey())))
		if d.call("add_vehicle", args, &out) == nil {
			d.cars, d.added = append(d.cars, car{out.Vehicle.ID, out.Vehicle.Price.Amount}), d.added+1
		}
	default:
		i := rand.IntN(len(d.cars))
		c := &d.cars[i]
		if errors.Is(d.call("get_vehicle", fmt.Sprintf(`{"vehicleId":%d}`, c.id), &v), vehicle.ErrUnavailable) {
			return
		}
		d.check(*c, v)
		if i == 0 {
			d.deleting, d.cars = c.id, d.cars[1:]
		} else if d.call("update_vehicle_price", fmt.Sprintf(`{"vehicleId":%d,"newPrice":%v}`, c.id, c.price+1), nil) == nil {
			c.price++
		}
		read := toolCalls[rand.IntN(len(toolCalls))]
		if !strings.Contains(read.args, "vehicleId") && !strings.Contains(read.args, "STICKER") && read.name != "add_vehicle" {
			_ = d.call(read.name, read.args, nil) // only for the load
		}
	}
}

func (d *dealer) call(name, args string, out any) error {
	return d.callOn(rand.IntN(len(d.replicas)), name, args, out)
}

// callOn returns nil, vehicle.ErrNotFound, or vehicle.ErrUnavailable for an
// outage. Any other failure fails the test.
func (d *dealer) callOn(replica int, name, args string, out any) error {
	ctx, cancel := context.WithTimeout(d.t.Context(), time.Minute)
	defer cancel()
	var result *mcp.CallToolResult
	var err error
	if d.sessions[replica] == nil {
		d.sessions[replica], err = newClient().Connect(ctx, d.replicas[replica].transport(d.token, d.web), nil)
	}
	if err == nil {
		result, err = d.sessions[replica].CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(args)})
	}
	var failure string
	if err != nil {
		if replica == 1 {
			d.t.Errorf("the replica that was not killed failed %s: %v", name, err)
		}
		d.hangUpOn(replica)
	} else if result.IsError {
		failure = result.Content[0].(*mcp.TextContent).Text
	}
	if err != nil || strings.Contains(failure, `"retryable":true`) {
		d.outages.Add(1)
		time.Sleep(20 * time.Millisecond)
		return vehicle.ErrUnavailable
	}

	d.answered.Add(1)
	if failure != "" {
		if !strings.Contains(failure, "_NOT_FOUND") {
			d.t.Errorf("%s(%s): %s", name, args, failure)
		}
		return vehicle.ErrNotFound
	}
	if name == "add_vehicle" || name == "update_vehicle_price" || name == "delete_vehicle" {
		d.writes[replica].Add(1)
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(must(json.Marshal(result.StructuredContent)), out)
}

func (d *dealer) hangUp() {
	for replica := range d.sessions {
		d.hangUpOn(replica)
	}
}

func (d *dealer) hangUpOn(replica int) {
	if d.sessions[replica] != nil {
		d.sessions[replica].Close()
		d.sessions[replica] = nil
	}
}

// settledUsage returns the least that an idle replica holds over a few seconds, as its connections close.
func (r *replica) settledUsage() usage {
	http.DefaultClient.CloseIdleConnections()
	var least usage
	for i := range 10 {
		time.Sleep(200 * time.Millisecond)
		var now usage
		must(fmt.Fprintln(r.in))
		must(fmt.Fscanln(r.out, &now.Goroutines, &now.HeapBytes))
		if i == 0 {
			least = now
		}
		least = usage{min(least.Goroutines, now.Goroutines), min(least.HeapBytes, now.HeapBytes)}
	}
	return least
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited a minute for %s", what)
		}
	}
}

// cluster is a PostgreSQL server that belongs to one test.
type cluster struct {
	t             *testing.T
	bin, dir, url string
	port          int
}

func startCluster(t *testing.T) *cluster {
	programs := must(filepath.Glob("/usr/lib/postgresql/*/bin/pg_ctl")) // Debian keeps them off the PATH
	if onPath, err := exec.LookPath("pg_ctl"); err == nil {
		programs = append(programs, onPath)
	}
	if programs == nil {
		t.Fatal("the soak needs PostgreSQL's pg_ctl")
	}
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	free.Close()
	c := &cluster{t: t, bin: programs[len(programs)-1], port: free.Addr().(*net.TCPAddr).Port, url: fmt.Sprintf("postgres://postgres@%s/postgres", free.Addr())}
	c.dir = c.run("mktemp", "-d", "/tmp/trimline-soak.XXXXXX")
	t.Cleanup(func() { os.RemoveAll(c.dir) })
	c.control("initdb", "-o", "-U postgres -A trust -E UTF8 --no-sync")
	c.start()
	t.Cleanup(func() { c.control("stop", "-m", "immediate") })
	return c
}

func (c *cluster) start() {
	c.control("start", "-l", filepath.Join(c.dir, "server.log"), "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k %s", c.port, c.dir))
}

func (c *cluster) control(args ...string) {
	c.run(append([]string{c.bin, "-w", "-D", c.dir}, args...)...)
}

// run runs a program as the cluster's owner, who may not be root.
func (c *cluster) run(args ...string) string {
	if os.Geteuid() == 0 {
		args = append([]string{"runuser", "-u", "postgres", "--"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = "/"
	output, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("%q: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

package main

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainTimeout is how long the calls under way get once the input has ended or a signal has come.
const drainTimeout = 10 * time.Second

// serveStdio serves one client until its input or the context ends.
func serveStdio(ctx context.Context, server *mcp.Server) error {
	messages, sifted := io.Pipe()
	go func() { sifted.CloseWithError(siftLines(os.Stdin, sifted, os.Stdout)) }()
	return server.Run(context.WithoutCancel(ctx), drainingTransport{&mcp.IOTransport{Reader: messages, Writer: os.Stdout, MaxLineLength: -1}, ctx})
}

// drainingTransport answers the requests it has read before it reports the end
// of its input. The SDK would drop them: a write cut short, or nothing at all in
// reply to requests piped in from a file.
type drainingTransport struct {
	mcp.Transport
	reading context.Context
}

func (t drainingTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &drainingConn{Connection: conn, reading: t.reading, answered: make(chan struct{}, 1)}, err
}

type drainingConn struct {
	mcp.Connection
	reading  context.Context
	open     sync.Map      // the ids of the requests that have no response yet
	answered chan struct{} // signalled after each response
}

func (c *drainingConn) Read(context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(c.reading)
	if err != nil {
		c.drain()
		if c.reading.Err() != nil {
			err = io.EOF
		}
		return nil, err
	}
	// A subscription is answered only when it ends.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.open.Store(request.ID, nil)
	}
	return message, nil
}

func (c *drainingConn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		c.open.Delete(response.ID)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}

func (c *drainingConn) drain() {
	deadline := time.After(drainTimeout)
	for id := range c.open.Range {
		for _, open := c.open.Load(id); open; _, open = c.open.Load(id) {
			select {
			case <-c.answered:
			case <-deadline:
				return
			}
		}
	}
}

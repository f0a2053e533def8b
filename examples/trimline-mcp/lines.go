package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// siftLines passes on the lines that are JSON-RPC messages, and answers each other
// with an error. The SDK would end the session at the first of those.
//
// A reply is one Write, so on a file it never lands inside one of the SDK's.
func siftLines(in io.Reader, messages, replies io.Writer) error {
	lines := bufio.NewReaderSize(in, 64<<10)
	for {
		line, err := readLine(lines)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if fault := faultOf(line); fault != nil {
			_, err = fmt.Fprintf(replies, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", fault.Code, fault.Message)
		} else {
			_, err = messages.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
	}
}

// readLine keeps no more of a line than shows that it is past the limit.
func readLine(r *bufio.Reader) (line []byte, err error) {
	for more := true; more && err == nil; {
		var part []byte
		if part, more, err = r.ReadLine(); len(line) <= pictureRequestBytes {
			line = append(line, part...)
		}
	}
	if len(line) > 0 {
		return line, nil // the error, if any, comes again
	}
	return nil, err
}

func faultOf(line []byte) *jsonrpc.Error {
	if len(line) > pictureRequestBytes {
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("a message may take up to %d bytes", pictureRequestBytes)}
	}
	if !json.Valid(line) {
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not JSON; send each message on one line"}
	}
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "the line is not a JSON-RPC 2.0 message"}
		}
	}
	return nil
}

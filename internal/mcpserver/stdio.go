package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Stdio returns a transport over two streams. The SDK's own ends the server at a line that is no
// message, and drops the answers that are still due when its input ends.
func Stdio(in io.Reader, out io.Writer) mcp.Transport {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, mcp.DefaultMaxLineLength)
	return &stdio{lines: lines, out: out, due: map[jsonrpc.ID]bool{}, answered: make(chan struct{}, 1)}
}

type stdio struct {
	lines    *bufio.Scanner
	answered chan struct{}

	mu  sync.Mutex
	out io.Writer
	due map[jsonrpc.ID]bool
}

func (s *stdio) Connect(context.Context) (mcp.Connection, error) { return s, nil }
func (s *stdio) SessionID() string                               { return "" }
func (s *stdio) Close() error                                    { return nil }

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	for s.lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(s.lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
		if err != nil {
			if err := s.refuse(line); err != nil {
				return nil, err
			}
			continue
		}
		// A subscription has no answer before its end.
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
			s.mu.Lock()
			s.due[request.ID] = true
			s.mu.Unlock()
		}
		return message, nil
	}
	s.awaitAnswers()
	switch err := s.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("a message is larger than %d MiB", mcp.DefaultMaxLineLength>>20)
	case err != nil:
		return nil, err
	}
	return nil, io.EOF
}

func (s *stdio) refuse(line []byte) error {
	code := jsonrpc.CodeParseError
	if json.Valid(line) {
		code = jsonrpc.CodeInvalidRequest
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := fmt.Fprintf(s.out, `{"jsonrpc":"2.0","error":{"code":%d,"message":"the line is not one JSON-RPC message"}}`+"\n", code)
	return err
}

// awaitAnswers gives up when none comes for a while, since a cancelled request may get none.
func (s *stdio) awaitAnswers() {
	const patience = 10 * time.Second
	for {
		s.mu.Lock()
		due := len(s.due)
		s.mu.Unlock()
		if due == 0 {
			return
		}
		select {
		case <-s.answered:
		case <-time.After(patience):
			return
		}
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err = s.out.Write(append(line, '\n'))
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(s.due, response.ID)
		select {
		case s.answered <- struct{}{}:
		default:
		}
	}
	return err
}

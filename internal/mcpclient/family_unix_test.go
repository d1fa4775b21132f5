//go:build unix

package mcpclient

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"docsite/internal/tree"
)

func TestNoProcessIsLeftBehind(t *testing.T) {
	for name, rest := range map[string]string{"ends": command("sdk"), "ignores signals": "sleep 60"} {
		t.Run(name, func(t *testing.T) {
			// Every process of the family holds this pipe open, so it ends when the last of them does.
			pipe := filepath.Join(t.TempDir(), "alive")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			gone := make(chan struct{})
			go func() {
				defer close(gone)
				if alive, err := os.Open(pipe); err == nil {
					defer alive.Close()
					if name != "ends" {
						interrupt()
					}
					_, _ = io.Copy(io.Discard, alive)
				}
			}()
			_, err := ListTools(ctx, Server{Command: "trap '' TERM; exec 3>'" + pipe + "'; (sleep 60 & sleep 60) & " + rest})
			if (err == nil) != (name == "ends") {
				t.Errorf("error: %v", err)
			}
			select {
			case <-gone:
			case <-time.After(20 * time.Second):
				t.Error("a process is still running")
			}
		})
	}
}

func TestACallEndsWhenTheServerStopsReading(t *testing.T) {
	const answer = `{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18","capabilities":{}}}`
	c, err := Connect(t.Context(), Server{Command: "read line; echo '" + answer + "'; sleep 60", Revision: "2025-06-18", Timeout: time.Second})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	_, err = c.Call(t.Context(), "tool", tree.NewMap().With("text", tree.NewString(strings.Repeat("x", 1<<20))), nil)
	if err == nil || !strings.Contains(err.Error(), "did not answer tools/call within 1s") {
		t.Error(err)
	}
}

package mcpclient

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// grace is how long a server gets for each step of shutting down.
const grace = 500 * time.Millisecond

// process is a link over the standard streams of a command and whatever that starts.
type process struct {
	mcp.IOTransport
	stdin  io.WriteCloser
	family *family
	stderr tail
	exited chan struct{}
	status string // set before exited closes
	fault  atomic.Pointer[error]
}

func startProcess(line string) (*process, error) {
	command := shellCommand(line)
	p := &process{exited: make(chan struct{})}
	// Wait would close a pipe of package exec's before its last lines are read.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	command.Stdout, command.Stderr, command.WaitDelay = childStdout, &p.stderr, grace/5
	if p.stdin, err = command.StdinPipe(); err == nil {
		p.family, err = startFamily(command)
	}
	if err != nil {
		stdout.Close()
		return nil, fmt.Errorf("cannot start the server: %w", err)
	}
	go func() {
		_ = command.Wait() // the state says all that the error would
		p.family.kill()
		p.status = command.ProcessState.String()
		close(p.exited)
	}()
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, MaxMessage)
	p.Reader, p.Writer, p.MaxLineLength = &messageReader{Closer: stdout, lines: lines, process: p}, p.stdin, -1
	return p, nil
}

func (p *process) agreed(string) {}

func (p *process) abandonWrites() { _ = p.stdin.Close() }

func (p *process) explain(err error) error {
	if fault := p.fault.Load(); fault != nil {
		return *fault
	}
	if !p.exitsSoon() {
		return err
	}
	if said := p.stderr.String(); said != "" {
		return fmt.Errorf("the server ended (%s), and its last words were: %s", p.status, said)
	}
	return fmt.Errorf("the server ended (%s)", p.status)
}

func (p *process) exitsSoon() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		return false
	}
}

func (p *process) close(endSession func()) {
	p.abandonWrites()
	if !p.exitsSoon() {
		p.family.askToEnd()
		if !p.exitsSoon() {
			p.family.kill()
			p.exitsSoon()
		}
	}
	_ = p.Reader.Close()
	endSession()
}

// messageReader passes on the lines of a server's stdout, and says what is wrong with one that is no message.
type messageReader struct {
	io.Closer
	lines   *bufio.Scanner
	pending bytes.Buffer
	process *process
}

func (r *messageReader) Read(buffer []byte) (int, error) {
	for r.pending.Len() == 0 {
		more := r.lines.Scan()
		line := bytes.TrimSpace(r.lines.Bytes())
		var fault error
		switch {
		case errors.Is(r.lines.Err(), bufio.ErrTooLong):
			fault = errTooLarge
		case !more:
			return 0, io.EOF
		case len(line) == 0:
			continue
		case line[0] != '{' || !bytes.Contains(line, []byte(`"jsonrpc"`)):
			fault = fmt.Errorf("the server wrote something other than a message to stdout (logs belong on stderr): %s", lastWords(string(line)))
		}
		if fault != nil {
			r.process.fault.Store(&fault)
			return 0, fault
		}
		r.pending.Write(line)
		r.pending.WriteByte('\n')
	}
	return r.pending.Read(buffer)
}

// tail keeps the end of a server's stderr.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	const kept = 16 << 10
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text[max(0, len(t.text)-kept):], text...)
	return len(text), nil
}

func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return lastWords(string(t.text))
}

// lastWords returns the end of a text on one line. It masks first and cuts between words, since
// half a credential would escape a later mask.
func lastWords(text string) string {
	const longest = 600
	words := strings.Fields(NewMask().Text(text[max(0, len(text)-32<<10):]))
	first := len(words)
	for length := 0; first > 0 && length+len(words[first-1]) <= longest; first-- {
		length += len(words[first-1]) + 1
	}
	if first > 0 {
		return strings.Join(append([]string{"…"}, words[first:]...), " ")
	}
	return strings.Join(words, " ")
}

package bot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"pong/internal/plain"
)

const (
	keptErrorBytes = 16 << 10
	// leavingTime is how long a bot has to end by itself, once its input has.
	leavingTime = time.Second / 2
)

// Process is a bot's command line, running.
type Process struct {
	Input  io.WriteCloser
	Output io.ReadCloser

	cmd    *exec.Cmd
	errors tail
	stop   sync.Once
	exit   error
}

// Start runs a line for the shell. Its standard error is kept, and it cannot reach the terminal.
func Start(line string) (*Process, error) {
	p := &Process{cmd: shell(line)}
	p.cmd.Stderr = &p.errors
	p.cmd.WaitDelay = leavingTime
	var inErr, outErr error
	p.Input, inErr = p.cmd.StdinPipe()
	p.Output, outErr = p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return p, p.cmd.Start()
}

// Stop ends the process and all that it has started, which also ends any read or write. It returns once they have gone.
func (p *Process) Stop() {
	p.stop.Do(func() {
		_ = p.Input.Close()
		overdue := time.AfterFunc(leavingTime, func() { killAll(p.cmd.Process) })
		p.exit = p.cmd.Wait()
		overdue.Stop()
		killAll(p.cmd.Process)
	})
}

// IgnoreErrors keeps nothing more of the process's standard error.
func (p *Process) IgnoreErrors() { p.errors.isFinal.Store(true) }

// Errors returns the end of what the process wrote to standard error, as lines that are safe to show. Call it after Stop.
func (p *Process) Errors() (lines []string) {
	for line := range strings.Lines(string(p.errors.kept)) {
		lines = append(lines, strings.TrimRight(plain.Text(line), " "))
	}
	return lines
}

// Explain adds to a fault how the process ended, if that was the fault. Call it after Stop.
func (p *Process) Explain(fault error) error {
	if !errors.Is(fault, errGone) {
		return fault
	}
	fault = fmt.Errorf("%w (%w)", fault, cmp.Or(p.exit, errors.New("exit status 0")))
	if lines := p.Errors(); len(lines) > 0 {
		return fmt.Errorf("%w: %s", fault, plain.Line(lines[len(lines)-1], 200))
	}
	return fault
}

// tail keeps the last of what is written to it.
type tail struct {
	kept    []byte
	isFinal atomic.Bool
}

func (t *tail) Write(text []byte) (int, error) {
	if !t.isFinal.Load() {
		t.kept = append(t.kept, text...)
		t.kept = t.kept[max(0, len(t.kept)-keptErrorBytes):]
	}
	return len(text), nil
}

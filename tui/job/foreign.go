package job

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/term"
)

// foreign is a job that we did not start. It takes no input, and a signal only ends the wait for it.
type foreign struct {
	job     *Job
	endOnce sync.Once
}

func newForeign(name string, options Options) (*foreign, error) {
	f := &foreign{job: newJob(name, options)}
	f.job.process = f
	return f, f.job.view.open()
}

func (f *foreign) end(exit Exit, err error) { f.endOnce.Do(func() { f.job.end(exit, err) }) }

// Write does what the terminal would have done with the keys that send signals.
func (f *foreign) Write(keys []byte) (int, error) {
	for _, key := range keys {
		switch key {
		case ctrlC:
			f.job.noteInterrupted()
			f.signal(syscall.SIGINT)
		case ctrlBackslash:
			f.signal(syscall.SIGQUIT)
		case ctrlZ:
			f.job.noteStopped()
		}
	}
	return len(keys), nil
}

func (f *foreign) signal(s syscall.Signal) {
	if s == syscall.SIGINT || s == syscall.SIGTERM || s == syscall.SIGHUP || s == syscall.SIGQUIT {
		f.end(killedBy(s), nil)
	}
}

func (*foreign) isListening() bool { return false }
func (*foreign) drain()            {}
func (*foreign) release()          {}

const ctrlC, ctrlZ, ctrlBackslash = 0x03, 0x1a, 0x1c

func killedBy(s syscall.Signal) Exit { return Exit{Known: true, Code: 128 + int(s), Signal: s} }

// ReadPipe returns a job that passes standard input on to standard output, until it closes.
func ReadPipe(options Options) (*Job, error) {
	f, err := newForeign("the pipe", options)
	if err != nil {
		return nil, err
	}
	signal.Ignore(syscall.SIGPIPE) // It would kill us with the game on the screen.
	var to io.Writer = f.job.output
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		to = passThrough{os.Stdout, f.job.output}
	}
	go func() {
		// Hiding the file keeps io.Copy from splicing it past our writer.
		_, err := io.CopyBuffer(to, struct{ io.Reader }{os.Stdin}, make([]byte, chunkSize))
		_ = os.Stdin.Close() // If our reader has gone, as with "| head", this tells the writer the same way.
		if errors.Is(err, syscall.EPIPE) {
			err = nil
		}
		f.end(Exit{}, err)
	}()
	return f.job, nil
}

// passThrough writes at once, and lets the top line show the last of it.
type passThrough struct {
	to     io.Writer
	output *output
}

func (p passThrough) Write(data []byte) (int, error) {
	p.output.noteRecent(data)
	return p.to.Write(data)
}

// FollowProcess returns a job that ends when the process with the given ID does.
func FollowProcess(pid int, options Options) (*Job, error) {
	wait, err := WatchProcess(pid)
	if err != nil {
		return nil, err
	}
	f, err := newForeign(processName(pid), options)
	if err != nil {
		return nil, err
	}
	go func() {
		wait()
		f.end(Exit{}, nil)
	}()
	return f.job, nil
}

// processName has the command line too, on systems that show it in /proc.
func processName(pid int) string {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return fmt.Sprintf("process %d %s", pid, bytes.ReplaceAll(line, []byte{0}, []byte{' '}))
}

func noSuchProcess(pid int, cause error) error {
	return fmt.Errorf("cannot wait for process %d: %w", pid, cause)
}

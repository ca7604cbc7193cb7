// Package job runs a command behind the game. It holds the command's output back
// until the terminal is free, and then passes it on whole and in order.
package job

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"pong/internal/plain"
)

// linger is how long the pipes are read once the command has ended and the game is
// over. A process that the command left running may hold them open for ever.
const linger = 300 * time.Millisecond

// Status is how the command is getting on. Its text is safe to show.
type Status struct {
	Command       string
	LastLine      string
	Elapsed       time.Duration
	Ended         bool
	Code          int  // as a shell would report it
	WantsTerminal bool // it is stopped until Attach
}

// Job is a running command.
type Job struct {
	control   control
	output    *spool
	pipes     []*os.File
	copying   sync.WaitGroup
	started   time.Time
	ended     chan struct{}
	lingering atomic.Bool

	mu     sync.Mutex
	status Status
}

// StartFailure returns the exit status that a shell gives for an error from Start or Exec.
func StartFailure(err error) int {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return 127
	}
	return 126
}

// Start runs the command, keeping its output in a nameless file in dir.
func Start(argv []string, dir string) (*Job, error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	j := &Job{started: time.Now(), ended: make(chan struct{})}
	j.status.Command = plain.Line(strings.Join(argv, " "), 120)
	// If both streams lead to one place, one pipe keeps them in their exact order.
	writeEnds := make([]*os.File, 2)
	out, outErr := os.Stdout.Stat()
	if errs, err := os.Stderr.Stat(); err == nil && outErr == nil && os.SameFile(out, errs) {
		writeEnds = writeEnds[:1]
	}
	for stream := range writeEnds {
		read, write, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer write.Close()
		j.pipes = append(j.pipes, read)
		writeEnds[stream] = write
	}
	cmd.Stdout = writeEnds[0]
	cmd.Stderr = writeEnds[len(writeEnds)-1]
	if err := j.control.start(cmd); err != nil {
		return nil, err
	}

	j.output = newSpool(dir)
	for stream, pipe := range j.pipes {
		j.copying.Go(func() { j.copy(stream, pipe) })
	}
	go func() {
		code := j.control.wait(func() { j.change(func(s *Status) { s.WantsTerminal = true }) })
		j.change(func(s *Status) {
			s.Ended = true
			s.Code = code
			s.Elapsed = time.Since(j.started)
		})
		close(j.ended)
	}()
	return j, nil
}

func (j *Job) change(change func(*Status)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.status)
}

// Status returns how the command is getting on.
func (j *Job) Status() Status {
	j.mu.Lock()
	status := j.status
	j.mu.Unlock()
	status.LastLine = j.output.lastLine()
	if !status.Ended {
		status.Elapsed = time.Since(j.started)
	}
	return status
}

func (j *Job) copy(stream int, pipe *os.File) {
	// If our own reader has gone, as with "| head", closing tells the command the same way.
	defer pipe.Close()
	buf := make([]byte, chunkSize)
	for renewed := false; ; {
		if !renewed && j.lingering.Load() { // the time may have gone on a slow terminal, with output still to read
			renewed = pipe.SetReadDeadline(time.Now().Add(linger)) == nil
		}
		n, err := pipe.Read(buf)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			bequeath(pipe, j.output.out[stream])
		}
		if n > 0 && j.output.write(stream, buf[:n]) != nil || err != nil {
			return
		}
	}
}

// bequeath leaves a pipe that is still open to cat, which outlives us. Closing it
// would kill whatever the command left running, at its next line of output.
func bequeath(pipe *os.File, to io.Writer) {
	cat := exec.Command("cat")
	cat.Stdin = pipe
	cat.Stdout = to
	_ = cat.Start()
}

// Attach gives the terminal to the command: its output so far, then the rest as it
// comes. It returns the exit status, and any error that cost some of the output.
func (j *Job) Attach() (code int, err error) {
	release := j.control.attach()
	j.output.release([2]io.Writer{os.Stdout, os.Stderr})
	release()
	<-j.ended
	j.lingering.Store(true)
	for _, pipe := range j.pipes {
		_ = pipe.SetReadDeadline(time.Now().Add(linger)) // not on Windows, where we wait for the end
	}
	j.copying.Wait()
	j.control.finish()
	return j.Status().Code, j.output.failure()
}

// Signal sends a signal to the command and all that it has started, unless it has ended.
func (j *Job) Signal(signal os.Signal) {
	if !j.Status().Ended {
		j.control.signal(signal)
	}
}

// Suspend stops the command for as long as away runs.
func (j *Job) Suspend(away func()) {
	if !j.Status().Ended {
		defer j.control.pause()()
	}
	away()
}

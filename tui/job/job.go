// Package job is something that runs behind the game: a command that we start, a pipe that
// we read, or another process. It keeps what the job would have put on the terminal until Show.
package job

import (
	"io"
	"sync"
	"syscall"
	"time"

	"pong/internal/plain"
)

// Status is how a job is getting on. Its text is safe to show.
type Status struct {
	Name     string
	LastLine string
	Elapsed  time.Duration
	Ended    bool
	Exit     Exit

	WantsTerminal bool  // It is at a prompt, or is a full-screen program.
	AwaitsAnswer  bool  // It has just asked its terminal a question.
	HeldUp        error // It cannot go on, as there is nowhere to keep its output.
}

// Exit is how a job ended.
type Exit struct {
	Known  bool           // Only a command that we started has a status.
	Code   int            // as a shell would report it
	Signal syscall.Signal // the one that killed it, if any
}

// Job is a running job.
type Job struct {
	name    string
	started time.Time
	process process
	output  *output
	view    view
	drained bool // All its output has been shown.

	ended   chan struct{}
	stopped chan struct{} // has a value when the job has been stopped, as by Ctrl-Z

	mu          sync.Mutex
	exit        Exit
	elapsed     time.Duration
	err         error
	interrupted bool // Ctrl-C was pressed.
}

// process is what differs between the kinds of job.
type process interface {
	// Write takes what is typed while the job is shown.
	io.Writer
	// isListening reports whether the job is reading its terminal, or has set it up to.
	isListening() bool
	signal(syscall.Signal)
	// drain is called once the job has ended. It returns when the last of its output has been written.
	drain()
	// release is called last, when the terminal is the shell's again.
	release()
}

// Options is what every kind of job needs.
type Options struct {
	SpoolDir string // for output that does not fit in memory
	// Wake is called, from any goroutine, when the job needs attention at once.
	Wake func()
}

func newJob(name string, options Options) *Job {
	const widestName = 120
	return &Job{
		name:    plain.Line(name, widestName),
		started: time.Now(),
		output:  newOutput(options),
		ended:   make(chan struct{}),
		stopped: make(chan struct{}, 1),
	}
}

// end is called once, with any error that cost some of the output.
func (j *Job) end(exit Exit, err error) {
	j.mu.Lock()
	j.exit = exit
	j.err = err
	j.elapsed = time.Since(j.started)
	j.mu.Unlock()
	close(j.ended)
	j.output.wake()
}

func (j *Job) noteStopped() {
	select {
	case j.stopped <- struct{}{}:
	default:
	}
}

// HasEnded reports whether the job is over.
func (j *Job) HasEnded() bool {
	select {
	case <-j.ended:
		return true
	default:
		return false
	}
}

// Status returns how the job is getting on.
func (j *Job) Status() Status {
	recent := j.output.recent()
	status := Status{Name: j.name, LastLine: recent.lastLine(), Ended: j.HasEnded(), HeldUp: recent.heldUp}
	if status.Ended {
		status.Exit = j.exit
		status.Elapsed = j.elapsed
		return status
	}
	status.Elapsed = time.Since(j.started)
	listening := j.process.isListening()
	status.AwaitsAnswer = listening && recent.hasFreshQuestion()
	status.WantsTerminal = listening || len(j.stopped) > 0 || j.view.takesInput && recent.endsInPrompt()
	return status
}

// TakeUrgent reports, at no cost, whether something has happened since the last call that should not wait for the next Status.
func (j *Job) TakeUrgent() bool { return j.output.urgent.Swap(false) }

// Signal passes on a signal that was sent to us, unless the job has ended.
func (j *Job) Signal(signal syscall.Signal) {
	if !j.HasEnded() {
		j.process.signal(signal)
	}
}

func (j *Job) drain() {
	j.process.drain()
	j.output.withScreen((*screen).flush)
	j.drained = true
}

// Finish follows a Show that returned Ended. It returns how the job ended, whether the user
// pressed Ctrl-C on the way, and any error that cost some of the output.
func (j *Job) Finish() (exit Exit, interrupted bool, err error) {
	j.process.release()
	j.output.close()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err == nil {
		j.err = j.output.failure()
	}
	return j.exit, j.interrupted, j.err
}

func (j *Job) noteInterrupted() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.interrupted = true
}

// Reason is why a job is being shown.
type Reason uint8

// The reasons.
const (
	ForGood      Reason = iota // There is no game to go back to.
	ForKey                     // The player asked.
	ForPrompt                  // It wants the terminal.
	ForQuestion                // It waits for its terminal's answer, and may then need no more.
	ForInterrupt               // Ctrl-C was pressed in the game.
	ForQuit                    // Ctrl-\ was pressed in the game.
	ForSuspend                 // Ctrl-Z was pressed in the game.
)

// Outcome is why Show returned.
type Outcome uint8

// The outcomes.
const (
	Ended    Outcome = iota // The job is over, and all its output has been shown.
	Flipped                 // The player wants the game back.
	Answered                // The job only had a question.

	stoppedWhileShown
)

// Showing says how to show a job.
type Showing struct {
	Reason   Reason
	Steering SteeringGuard
	// StopSelf does what Ctrl-Z does to our own process, and returns when that goes on.
	StopSelf func()
}

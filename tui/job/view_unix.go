//go:build unix

package job

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/unix"

	"pong/internal/termios"
	"pong/tui/terminal"
)

// view is the real terminal, for while it shows the job.
type view struct {
	takesInput bool // The job has a terminal of its own, which also turns its line ends into the real one's.

	tty        *os.File
	device     tcell.Tty // for raw mode, and a read that can be interrupted
	keys       chan []byte
	needRedraw bool
}

func (v *view) open() (err error) {
	v.tty, err = os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	v.device, err = tcell.NewDevTty()
	return err
}

// Show gives the terminal to the job: its output so far, the rest as it comes, and the keys.
func (j *Job) Show(showing Showing) Outcome {
	if j.drained {
		return Ended
	}
	switch showing.Reason {
	case ForInterrupt:
		j.send([]byte{ctrlC})
	case ForQuit:
		j.send([]byte{ctrlBackslash})
	case ForSuspend:
		j.send([]byte{ctrlZ})
	default:
	}
	for {
		if !terminal.InForeground() && j.showInBackground(showing.StopSelf) {
			return Ended
		}
		if outcome := j.showInForeground(&showing); outcome != stoppedWhileShown {
			return outcome
		}
		// Whatever stops the job stops us too, so that the shell gets its terminal back.
		showing.StopSelf()
		j.Signal(syscall.SIGCONT)
		if showing.Reason == ForSuspend && terminal.InForeground() {
			return Flipped
		}
	}
}

// send passes keys on in order, without waiting for a job that is not reading them.
func (j *Job) send(keys []byte) {
	if j.view.keys == nil {
		const mostReads = 4096
		j.view.keys = make(chan []byte, mostReads)
		go func() {
			for keys := range j.view.keys {
				_, _ = j.process.Write(keys)
			}
		}()
	}
	select {
	case j.view.keys <- keys:
	case <-j.ended:
	}
}

// showInBackground is for after "bg", when the terminal may be written to and no more, and for when it has gone.
// A job that wants more stops us, as the kernel would have stopped it, so output is looked at before it is let through.
func (j *Job) showInBackground(stopSelf func()) (ended bool) {
	j.setValve(openValve)
	defer j.setValve(closeValve)
	for !terminal.InForeground() { // Nothing tells a running job that "fg" has been typed.
		select {
		case <-j.ended:
			j.output.show(j.view.tty, false, nil)
			j.drain()
			return true
		case <-time.After(100 * time.Millisecond):
		}
		if terminal.InForeground() {
			break
		}
		if j.process.isListening() {
			stopSelf()
			continue
		}
		j.output.show(j.view.tty, false, nil)
		j.output.hide()
	}
	return false
}

// makeRaw passes every key and byte as it is, as the job's own terminal has already dealt with them.
func (v *view) makeRaw() error {
	if err := v.device.Start(); err != nil {
		return err
	}
	if v.takesInput && !isPipe(os.Stdout) && !isPipe(os.Stderr) {
		return nil
	}
	// Lines that come from no terminal, such as those of the rest of a pipeline, still need their carriage returns.
	if modes, err := termios.Get(v.tty); err == nil {
		modes.Oflag |= unix.OPOST
		_ = termios.Set(v.tty, modes)
	}
	return nil
}

func isPipe(stream *os.File) bool {
	info, err := stream.Stat()
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// readKeys sends what is typed until stop is called.
func (v *view) readKeys() (reads <-chan []byte, stop func()) {
	chunks := make(chan []byte)
	go func() {
		defer close(chunks)
		for {
			buf := make([]byte, 4096)
			n, err := v.device.Read(buf)
			if err != nil {
				return
			}
			chunks <- buf[:n]
		}
	}()
	return chunks, func() {
		_ = v.device.Drain()
		for range chunks {
			continue // Only the closing matters.
		}
	}
}

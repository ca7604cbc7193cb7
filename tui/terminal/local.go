package terminal

import (
	"errors"
	"os"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"
)

// ErrNoTerminal means that the program is not being run from a terminal.
var ErrNoTerminal = errors.New("no terminal: run pong in a terminal window (over SSH, use ssh -t)")

// Local is the terminal that the program was started in, not yet taken over.
type Local struct {
	device  tcell.Tty
	profile Profile
}

// FindLocal checks that there is a terminal to play in, and changes nothing.
func FindLocal() (Local, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) && !IsStdout() && !term.IsTerminal(int(os.Stderr.Fd())) {
		return Local{}, ErrNoTerminal
	}
	device, err := openDevice()
	if err != nil {
		return Local{}, ErrNoTerminal
	}
	profile, err := Detect(os.Getenv)
	return Local{device: device, profile: profile}, err
}

// IsStdout reports whether standard output is a terminal.
func IsStdout() bool { return term.IsTerminal(int(os.Stdout.Fd())) }

// Open takes over the terminal. It changes the environment, so start any child process first.
func (l Local) Open() (*Terminal, error) {
	t, err := OpenScreen(l.device, l.profile)
	if err == nil {
		t.xKeys.display = os.Getenv("DISPLAY")
	}
	return t, err
}

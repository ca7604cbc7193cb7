//go:build unix

// Package termios reads and sets a tty's modes.
package termios

import (
	"os"

	"golang.org/x/sys/unix"
)

// Get returns the tty's modes.
func Get(tty *os.File) (unix.Termios, error) {
	modes, err := unix.IoctlGetTermios(int(tty.Fd()), getModes)
	if err != nil {
		return unix.Termios{}, err
	}
	return *modes, nil
}

// Set changes the tty's modes at once.
func Set(tty *os.File, modes unix.Termios) error {
	return unix.IoctlSetTermios(int(tty.Fd()), setModes, &modes)
}

// MarkAsGames leaves a mark on raw modes that the game does not mind, and that
// any program wanting raw modes for itself would wipe: Enter reads as a line feed.
func MarkAsGames(tty *os.File) error {
	modes, err := Get(tty)
	if err != nil {
		return err
	}
	modes.Iflag |= unix.ICRNL
	return Set(tty, modes)
}

// AreGames reports whether the modes are, or were copied from, those that MarkAsGames left.
func AreGames(modes unix.Termios) bool {
	return modes.Iflag&unix.ICRNL != 0 && modes.Oflag&unix.OPOST == 0 && modes.Lflag&unix.ISIG == 0
}

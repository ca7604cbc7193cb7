//go:build unix

// Package termios reads and sets a tty's modes.
package termios

import (
	"os"

	"golang.org/x/sys/unix"
)

// Get returns the tty's modes.
func Get(tty *os.File) (modes unix.Termios, err error) {
	err = Control(tty, func(fd int) error {
		got, err := unix.IoctlGetTermios(fd, getModes)
		if err == nil {
			modes = *got
		}
		return err
	})
	return modes, err
}

// Set changes the tty's modes at once.
func Set(tty *os.File, modes unix.Termios) error {
	return Control(tty, func(fd int) error { return unix.IoctlSetTermios(fd, setModes, &modes) })
}

// Control runs a system call on a file's descriptor. Unlike Fd, it never makes the file blocking.
func Control(file *os.File, call func(fd int) error) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	var callErr error
	if err := raw.Control(func(fd uintptr) { callErr = call(int(fd)) }); err != nil {
		return err
	}
	return callErr
}

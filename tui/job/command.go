package job

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
)

// Command is a program and its arguments, or else a line for the shell.
type Command struct {
	Argv []string
	Line string
}

func (c Command) String() string { return cmp.Or(c.Line, strings.Join(c.Argv, " ")) }

// StartFailure returns the exit status that a shell gives for an error from Start or Exec.
func StartFailure(err error) int {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return 127
	}
	return 126
}

// lookPath finds a program as a shell does, which unlike Go accepts a relative folder in PATH.
func lookPath(name string) (string, error) {
	path, err := exec.LookPath(name)
	if errors.Is(err, exec.ErrDot) {
		return path, nil
	}
	if lookErr, ok := errors.AsType[*exec.Error](err); ok {
		return "", fmt.Errorf("%s: %w", name, lookErr.Err)
	}
	return path, err
}

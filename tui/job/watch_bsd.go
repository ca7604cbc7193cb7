//go:build unix && !linux

package job

import (
	"errors"
	"syscall"
	"time"
)

// WatchProcess returns a function that waits for a process to end.
func WatchProcess(pid int) (wait func(), err error) {
	isGone := func() bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
	if isGone() {
		return nil, noSuchProcess(pid, syscall.ESRCH)
	}
	return func() {
		for !isGone() {
			time.Sleep(200 * time.Millisecond)
		}
	}, nil
}

// leadsToTerminal cannot tell here, so a pipe is left as it is.
func leadsToTerminal() bool { return false }

// hasBlockedReader cannot tell here, so a plain prompt is known only by how it looks.
func hasBlockedReader(int) bool { return false }

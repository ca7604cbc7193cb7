package job

import (
	"errors"

	"golang.org/x/sys/unix"
)

// WatchProcess returns a function that waits for a process to end, even if its parent never collects it.
func WatchProcess(pid int) (wait func(), err error) {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return nil, noSuchProcess(pid, err)
	}
	return func() {
		defer unix.Close(fd)
		for {
			if _, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1); !errors.Is(err, unix.EINTR) {
				return
			}
		}
	}, nil
}

// hasBlockedReader reports whether some process is waiting in a read of the terminal that
// probe is open on, without blocking. Such a read holds a lock that even a read of nothing needs.
func hasBlockedReader(probe int) bool {
	_, err := unix.Read(probe, nil)
	return errors.Is(err, unix.EAGAIN)
}
